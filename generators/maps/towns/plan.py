"""A settlement's geometry as it is saved. Places are in feet from its northwest corner; y runs south."""

from collections.abc import Iterable
from typing import Annotated, Literal

from msgspec import Meta, Struct

from ..hexes import Bearing

TownSize = Literal["village", "town", "ward"]
Siting = Literal["center", "junction", "street", "edge", "water"]
Outskirts = Literal["plains", "hills", "forest", "swamp", "mountain"]
LandUse = Literal["green", "square", "garden", "strips", "pasture", "orchard", "block", "court"]

_Feet = Annotated[int, Meta(ge=-1000, le=2000)]
_Width = Annotated[int, Meta(ge=2, le=80)]
# Points in a row: x, y, x, y and so on.
Path = Annotated[tuple[_Feet, ...], Meta(max_length=200)]
Outline = Annotated[tuple[_Feet, ...], Meta(max_length=48)]


class Building(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A convex roof, and perhaps a second that joins it. A keyed place has a number."""

    roof: Outline
    wing: Outline = ()
    number: Annotated[int, Meta(ge=0, le=99)] = 0


class Way(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A lane or, with a bearing, a road. A road that stops short of the plan's edge goes on by boat."""

    line: Path
    width: _Width
    bearing: Bearing | None = None


class River(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """Its line runs downstream."""

    line: Path
    width: _Width
    spring: bool = False


class Crossing(Struct, frozen=True, forbid_unknown_fields=True):
    kind: Literal["bridge", "ford", "jetty"]
    line: tuple[_Feet, _Feet, _Feet, _Feet]
    width: _Width


class Plot(Struct, frozen=True, forbid_unknown_fields=True):
    use: LandUse
    outline: Outline


class TownPlan(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """All that a GM might point at. Trees, hills and the pen's unsteadiness follow from `wobble`.

    `core` is the close-built part, whose streets are the gaps between its buildings. `sea` is an outline,
    and a wall has a tower at each of its points.
    """

    size: TownSize
    width: Annotated[int, Meta(ge=400, le=1000)]
    height: Annotated[int, Meta(ge=300, le=1000)]
    terrain: Outskirts
    wobble: Annotated[int, Meta(ge=0, le=9999)]
    buildings: Annotated[tuple[Building, ...], Meta(max_length=400)]
    ways: Annotated[tuple[Way, ...], Meta(max_length=30)]
    plots: Annotated[tuple[Plot, ...], Meta(max_length=150)] = ()
    core: Outline = ()
    walls: Annotated[tuple[Outline, ...], Meta(max_length=20)] = ()
    river: River | None = None
    sea: Path = ()
    crossings: Annotated[tuple[Crossing, ...], Meta(max_length=40)] = ()


def keyed_numbers(plan: TownPlan) -> list[int]:
    """Return the numbers on a plan, in order."""
    return sorted(building.number for building in plan.buildings if building.number)


def packed(points: Iterable[complex]) -> tuple[int, ...]:
    return tuple(round(part) for point in points for part in (point.real, point.imag))


def unpacked(path: tuple[int, ...]) -> list[complex]:
    return [complex(x, y) for x, y in zip(path[::2], path[1::2], strict=True)]
