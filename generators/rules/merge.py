"""Merging layers: maps merge, lists and scalars replace, and removal is explicit."""

from functools import reduce
from itertools import takewhile
from typing import Any, TypeVar, cast

from .. import shapes
from ..errors import suggest
from .layers import Layer, RulesFile
from .schema import About

T = TypeVar("T")

_ABOUT = frozenset(About.__struct_fields__)


class Merged:
    """The raw rules so far, and which file last spoke of each key."""

    def __init__(self) -> None:
        self.data: dict[str, Any] = {}
        self.files: list[RulesFile] = []
        self.problems: list[str] = []
        self._dropped: list[shapes.Place] = []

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
                    mend = suggest(step, holder if isinstance(holder, dict) else ())
                    self.problems.append(f"{layer.locate('remove')}: there is no '{path}' to remove. {mend}")
                return
            holder = holder.pop(step) if depth == len(steps) else holder[step]

    def sound(self, raw: dict[str, Any], kind: type[T]) -> T | None:
        """Report each key of the wrong shape, and go on without it, so that deeper faults show too."""
        restored: set[shapes.Place] = set()
        while faults := shapes.problems(raw, kind):
            for place, cause in faults:
                self.report(place, cause)
            self._dropped += [place for place, _ in faults]
            if any(not place for place, _ in faults):
                return None
            for place, _ in faults:
                keys = tuple(takewhile(lambda step: isinstance(step, str), place))
                _drop(raw, keys, None if keys in restored else self._inherited(keys))
                restored.add(keys)
        sound: T = shapes.convert(raw, kind)
        return sound

    def _inherited(self, keys: shapes.Place) -> Any:
        """What our own files say there."""
        said: dict[str, Any] = {}
        for file in self.files:
            if not file.own and _depth(file.data, keys) == len(keys):
                _merge(said, {"value": reduce(lambda data, key: data[key], keys, cast(Any, file.data))})
        return said.get("value")

    def source(self, place: shapes.Place) -> RulesFile:
        """The last of the files that hold the most of this place."""
        return max(reversed(self.files), key=lambda file: _depth(file.data, place))

    def is_ours(self, place: shapes.Place) -> bool:
        return not self.source(place).own

    def report(self, place: shapes.Place, cause: str) -> None:
        if any(self._follows_from(gone, place, cause) for gone in self._dropped):
            return
        file = self.source(place)
        mine = [each for each in self.files if each.own]
        if not file.own and mine:
            # Ours were sound until the user's were merged in, so that is where the mend goes.
            where = f"{mine[-1].path}: {shapes.dotted(place)}".removesuffix(": ")
            self.problems.append(f"{where} (inherited): {cause}")
        else:
            self.problems.append(f"{file.locate(place)}: {cause}")

    @staticmethod
    def _follows_from(gone: shapes.Place, place: shapes.Place, cause: str) -> bool:
        """Whether a fault is only the echo of a key that was dropped."""
        named = [step for step in gone if isinstance(step, str) and f"'{step}'" in cause]
        return bool(named) or (place == gone[: len(place)] and "at least one" in cause)


def _drop(raw: Any, keys: shapes.Place, stand_in: object) -> None:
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


def _depth(data: Any, place: shapes.Place) -> int:
    for depth, step in enumerate(place):
        if not isinstance(data, dict) or step not in data:
            return depth
        data = data[step]
    return len(place)
