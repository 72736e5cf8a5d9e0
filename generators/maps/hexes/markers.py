"""The sites on a hex map."""

from typing import Literal, NamedTuple

MarkerKind = Literal["village", "town", "dungeon", "lair", "landmark", "seat"]


class Marker(NamedTuple):
    """A site to draw. Its key is the caller's own, and is never drawn."""

    hex: str
    kind: MarkerKind
    label: str = ""
    key: str = ""
