"""Merging layers: maps merge, lists and scalars replace, and removal is explicit."""

from dataclasses import replace
from functools import reduce
from itertools import takewhile
from typing import Any, TypeVar, cast

from .. import validation
from ..errors import KeyPath, Location, Problem, suggest
from ..model.rulebook import FolderInfo
from .layers import Layer, RulesFile

T = TypeVar("T")

_ABOUT = frozenset(FolderInfo.__struct_fields__)


class MergedRules:
    """The raw rules so far, and which file last spoke of each key."""

    def __init__(self) -> None:
        self.data: dict[str, Any] = {}
        self.files: list[RulesFile] = []
        self.problems: list[Problem] = []
        self._dropped: list[KeyPath] = []

    def add(self, layer: Layer, files: list[RulesFile]) -> None:
        for path in layer.about.remove:
            if not path.startswith("tables."):
                self._remove(layer, path)
        self.add_files(files)

    def add_files(self, files: list[RulesFile]) -> None:
        for file in files:
            _merge(self.data, {key: value for key, value in file.data.items() if key not in _ABOUT})
        self.files += files

    def _remove(self, layer: Layer, path: str) -> None:
        holder: Any = self.data
        steps = path.split(".")
        for depth, step in enumerate(steps, 1):
            if not isinstance(holder, dict) or step not in holder:
                if layer.own:
                    hint = suggest(step, holder if isinstance(holder, dict) else ())
                    cause = f"there is no '{path}' to remove."
                    self.problems.append(Problem(cause, hint, location=layer.locate("remove")))
                return
            holder = holder.pop(step) if depth == len(steps) else holder[step]

    def validated(self, raw: dict[str, Any], kind: type[T]) -> T | None:
        """Convert to `kind`. A key of the wrong shape is reported and dropped, so deeper faults show."""
        restored: set[KeyPath] = set()
        while problems := validation.find_problems(raw, kind):
            for problem in problems:
                self.report(problem)
            places = [problem.location.keys for problem in problems]
            self._dropped += places
            if () in places:
                return None
            for place in places:
                keys = tuple(takewhile(lambda step: isinstance(step, str), place))
                _drop(raw, keys, None if keys in restored else self._inherited(keys))
                restored.add(keys)
        converted: T = validation.convert(raw, kind)
        return converted

    def _inherited(self, keys: KeyPath) -> Any:
        """What our own files say there."""
        said: dict[str, Any] = {}
        for file in self.files:
            if not file.own and _depth(file.data, keys) == len(keys):
                _merge(said, {"value": reduce(lambda data, key: data[key], keys, cast(Any, file.data))})
        return said.get("value")

    def source(self, place: KeyPath) -> RulesFile:
        """The last of the files that hold the most of this place."""
        return max(reversed(self.files), key=lambda file: _depth(file.data, place))

    def is_ours(self, place: KeyPath) -> bool:
        return not self.source(place).own

    def report(self, problem: Problem) -> None:
        """Keep a problem, with the file and line of its keys."""
        if any(_follows_from(dropped, problem) for dropped in self._dropped):
            return
        keys = problem.outermost.keys
        file, homebrew = self.source(keys), [each for each in self.files if each.own]
        # Ours were valid until the user's were merged in, so that is where the change must be made.
        is_inherited = not file.own and homebrew
        location = (
            Location(homebrew[-1].path, keys=keys, inherited=True) if is_inherited else file.locate(keys)
        )
        if problem.via:
            self.problems.append(replace(problem, via=(location, *problem.via[1:])))
        else:
            self.problems.append(replace(problem, location=location))


def _follows_from(dropped: KeyPath, problem: Problem) -> bool:
    """Return whether a problem arises only because a faulty key was dropped."""
    keys = problem.location.keys
    is_emptied = problem.code == "empty" and keys == dropped[: len(keys)]
    return is_emptied or any(name in dropped for name in problem.names)


def _drop(raw: Any, keys: KeyPath, stand_in: object) -> None:
    """Take out a faulty key, or the whole list that a faulty entry is in."""
    for key in keys[:-1]:
        raw = raw.get(key, {})
    raw.pop(keys[-1], None)
    if stand_in is not None:
        raw[keys[-1]] = stand_in


def _merge(into: dict[str, Any], new: dict[str, Any]) -> None:
    for key, value in new.items():
        if isinstance(value, dict):
            if not isinstance(into.get(key), dict):
                into[key] = {}
            _merge(into[key], value)
        else:
            into[key] = value


def _depth(data: Any, place: KeyPath) -> int:
    for depth, step in enumerate(place):
        if not isinstance(data, dict) or step not in data:
            return depth
        data = data[step]
    return len(place)
