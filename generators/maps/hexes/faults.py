"""What can be wrong with hexes that were edited by hand."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

import msgspec

from .grid import MAX_RADIUS, hexagon, neighbors
from .land import OUT, Hex, HexById, by_id

_MAX_HEXES = len(hexagon(MAX_RADIUS))
_LAST = 2 * MAX_RADIUS + 1  # column or row


def land_faults(hexes: Sequence[Hex]) -> list[str]:
    """Return the faults that would stop hexes from being drawn, each as a sentence."""
    if not 1 <= len(hexes) <= _MAX_HEXES:
        return [f"A map must have from 1 to {_MAX_HEXES} hexes, not {len(hexes):,}."]
    try:
        msgspec.convert(msgspec.to_builtins(hexes), list[Hex])
    except msgspec.ValidationError as error:
        return [f"The map has a wrong value: {error}."]
    return list(_id_faults(hexes)) or list(_link_faults(by_id(hexes))) or list(_loop_faults(by_id(hexes)))


def _quoted(text: str) -> str:
    return f'"{text}"' if len(text) <= 20 else f'"{text[:20]}…"'


def _id_faults(hexes: Sequence[Hex]) -> Iterator[str]:
    for hex_id, count in Counter(one.id for one in hexes).items():
        parts = re.fullmatch("([0-9]{2})([0-9]{2})", hex_id)
        if not parts or not all(1 <= int(part) <= _LAST for part in parts.groups()):
            yield (
                f"{_quoted(hex_id)} is not the id of a hex, which is a column and a row "
                f'from 01 to {_LAST}, such as "0203".'
            )
        elif count > 1:
            yield f"{count} hexes have the id {hex_id}."


def _link_faults(hexes: HexById) -> Iterator[str]:
    for one in hexes.values():
        around = sorted(other for other in neighbors(one.id) if other in hexes)
        ends = [("A road", other) for other in dict.fromkeys(one.roads)]
        if one.river_to is not None and one.river_to != OUT:
            ends.insert(0, ("The river", one.river_to))
        for what, other in [end for end in ends if end[1] not in around][:6]:
            cause = "is not next to it" if other in hexes else "is not on the map"
            choices = f" Its neighbors are {', '.join(around)}." if around else ""
            yield f"{what} of hex {one.id} leads to {_quoted(other)}, which {cause}.{choices}"


def _loop_faults(hexes: HexById) -> Iterator[str]:
    for start in hexes:
        course = [start]
        while (lower := hexes[course[-1]].river_to) and lower != OUT and lower not in course:
            course.append(lower)
        if lower == start == min(course):
            yield f"A river runs in a circle through hexes {', '.join(course)}."
