"""Merging layers: maps merge, lists and scalars replace, and removal is explicit."""

from dataclasses import replace
from itertools import takewhile
from typing import Any, TypeVar

from .. import validation
from ..errors import KeyPath, Location, Problem, suggest
from ..model.rulebook import FolderInfo
from ..model.tone import TONES
from .layers import Layer, RulesFile

T = TypeVar("T")

_FOLDER_INFO_KEYS = frozenset(FolderInfo.__struct_fields__)
# A creature's keys for every tone, and the lists in a tone's block that each takes the place of.
_TONE_LISTS = {"look": ("looks",), "wants": ("wants", "hungers"), "signs": ("signs",), "doing": ("doing",)}


class MergedRules:
    """The raw rules merged so far, the files that they came from, and the problems found."""

    def __init__(self) -> None:
        self.data: dict[str, Any] = {}
        self.files: list[RulesFile] = []
        self.problems: list[Problem] = []
        self._dropped: list[KeyPath] = []

    def add(self, layer: Layer, files: list[RulesFile]) -> None:
        for path in layer.info.remove:
            if path.partition(".")[0] != "tables":
                self._remove(layer, path)
        self.add_files(files)

    def add_files(self, files: list[RulesFile]) -> None:
        for file in files:
            creatures = file.data.get("creatures")
            for key, creature in creatures.items() if isinstance(creatures, dict) else ():
                for name in creature if isinstance(creature, dict) else ():
                    self._remove_tone_lists(key, name)
            _merge_into(
                self.data, {key: value for key, value in file.data.items() if key not in _FOLDER_INFO_KEYS}
            )
        self.files += files

    def _remove_tone_lists(self, creature: str, key: str) -> bool:
        """Take out the texts that a key such as `look` overrides, and return whether there were any."""
        if key not in _TONE_LISTS:
            return False
        paths = [("creatures", creature, tone, name) for tone in TONES for name in _TONE_LISTS[key]]
        found = [path for path in paths if _matching_depth(self.data, path) == len(path)]
        for path in found:
            _drop(self.data, path, None)
        return bool(found)

    def _remove(self, layer: Layer, path: str) -> None:
        parent: Any = self.data
        steps = path.split(".")
        if len(steps) > 2 and steps[1] == "*":  # Of every entry that has the key.
            section = self.data.get(steps[0])
            paths = [(steps[0], key, *steps[2:]) for key in (section if isinstance(section, dict) else ())]
            found = [each for each in paths if _matching_depth(self.data, each) == len(each)]
            for each in found:
                _drop(self.data, each, None)
            if found:
                return
        is_of_creature = len(steps) == 3 and steps[0] == "creatures"
        if is_of_creature and self._remove_tone_lists(*steps[1:]) and _matching_depth(parent, (*steps,)) < 3:
            return
        for depth, step in enumerate(steps, 1):
            if not isinstance(parent, dict) or step not in parent:
                if layer.own:
                    known = [*parent] if isinstance(parent, dict) else []
                    hint = suggest(step, [*known, "tables"] if depth == 1 else known)
                    cause = f"there is no '{path}' to remove."
                    self.problems.append(Problem(cause, hint, location=layer.locate("remove")))
                return
            parent = parent.pop(step) if depth == len(steps) else parent[step]

    def validate(self, raw: dict[str, Any], kind: type[T]) -> T | None:
        """Convert to `kind`. A key of the wrong shape is reported and dropped, so deeper faults show."""
        restored: set[KeyPath] = set()
        while problems := validation.find_problems(raw, kind):
            for problem in problems:
                self.report(problem)
            key_paths = [problem.location.keys for problem in problems]
            self._dropped += key_paths
            if () in key_paths:
                return None
            for key_path in key_paths:
                keys = tuple(takewhile(lambda step: isinstance(step, str), key_path))
                _drop(raw, keys, None if keys in restored else self._built_in_value(keys))
                restored.add(keys)
        converted: T = validation.convert(raw, kind)
        return converted

    def _built_in_value(self, keys: KeyPath) -> Any:
        """Return the value that the built-in files give these keys, or None."""
        merged: dict[str, Any] = {}
        for file in self.files:
            if not file.own and _matching_depth(file.data, keys) == len(keys):
                value: Any = file.data
                for key in keys:
                    value = value[key]
                _merge_into(merged, {"value": value})
        return merged.get("value")

    def source_of(self, key_path: KeyPath) -> RulesFile:
        """Return the last of the files that hold the most of this key path."""
        return max(reversed(self.files), key=lambda file: _matching_depth(file.data, key_path))

    def is_built_in(self, key_path: KeyPath) -> bool:
        return not self.source_of(key_path).own

    def is_set_by_user(self, key_path: KeyPath) -> bool:
        return any(file.own and _matching_depth(file.data, key_path) == len(key_path) for file in self.files)

    def report(self, problem: Problem) -> None:
        """Keep a problem, with the file and line of its keys."""
        if any(_follows_from(dropped, problem) for dropped in self._dropped):
            return
        keys = problem.outermost.keys
        file = self.source_of(keys)
        homebrew = [each for each in self.files if each.own]
        if homebrew and not file.own:
            # The built-in files were valid until the user's were merged in, so the fix belongs in those.
            location = Location(homebrew[-1].path, keys=keys, inherited=True)
        else:
            location = file.locate(keys)
        if problem.via:
            self.problems.append(replace(problem, via=(location, *problem.via[1:])))
        else:
            self.problems.append(replace(problem, location=location))


def _follows_from(dropped: KeyPath, problem: Problem) -> bool:
    """Return whether a problem arises only because a faulty key was dropped."""
    keys = problem.location.keys
    is_emptied = problem.code == "empty" and keys == dropped[: len(keys)]
    return is_emptied or any(name in dropped for name in problem.names)


def _drop(raw: Any, keys: KeyPath, replacement: object) -> None:
    """Take out a faulty key, or the whole list that a faulty entry is in."""
    for key in keys[:-1]:
        raw = raw.get(key, {})
    raw.pop(keys[-1], None)
    if replacement is not None:
        raw[keys[-1]] = replacement


def _merge_into(into: dict[str, Any], new: dict[str, Any]) -> None:
    for key, value in new.items():
        if isinstance(value, dict):
            if not isinstance(into.get(key), dict):
                into[key] = {}
            _merge_into(into[key], value)
        else:
            into[key] = value


def _matching_depth(data: Any, key_path: KeyPath) -> int:
    """Return how many of the key path's first steps the data has."""
    for depth, step in enumerate(key_path):
        if not isinstance(data, dict) or step not in data:
            return depth
        data = data[step]
    return len(key_path)
