"""What can be wrong with a town's plan that was edited by hand."""

from collections import Counter
from collections.abc import Iterator

import msgspec

from .plan import TownPlan, keyed_numbers, unpacked
from .vectors import area, sides

_MAX_AREA = {"building": 20_000, "plot": 60_000}  # square feet
_MAX_LENGTH = 6000  # feet


def town_faults(plan: TownPlan) -> list[str]:
    """Return the faults that would keep a plan from being drawn, each as a sentence."""
    try:
        msgspec.convert(msgspec.to_builtins(plan), TownPlan)
    except msgspec.ValidationError as error:
        return [f"The plan has a wrong value: {error}."]
    repeated = [number for number, count in Counter(keyed_numbers(plan)).items() if count > 1]
    return [
        *(fault for part in _parts(plan) if (fault := _fault(*part))),
        *(f"More than one building on the plan has the number {number}." for number in repeated),
    ]


def _parts(plan: TownPlan) -> Iterator[tuple[str, str, tuple[int, ...], int]]:
    """Yield each part's kind, its name, its numbers, and the fewest points that it needs."""
    for n, building in enumerate(plan.buildings, 1):
        yield "building", f"building {n}", building.roof, 3
        if building.wing:
            yield "building", f"the wing of building {n}", building.wing, 3
    for n, plot in enumerate(plan.plots, 1):
        yield "plot", f"plot {n}", plot.outline, 3
    for n, way in enumerate(plan.ways, 1):
        yield "way", f"way {n}", way.line, 2
    for n, wall in enumerate(plan.walls, 1):
        yield "wall", f"wall {n}", wall, 2
    for n, crossing in enumerate(plan.crossings, 1):
        yield "crossing", f"crossing {n}", crossing.line, 2
    if plan.river:
        yield "river", "the river", plan.river.line, 2
    for name, outline in (("sea", plan.sea), ("core", plan.core)):
        if outline:
            yield name, f"the {name}", outline, 3


def _fault(kind: str, name: str, path: tuple[int, ...], least: int) -> str:
    if len(path) % 2 or len(set(unpacked(path))) < least:
        return f"On the plan, {name} needs at least {least} different points, each an x and a y."
    points = unpacked(path)
    if least > 2 and not area(points):
        return f"On the plan, {name} has no area."
    too_long = sum(abs(b - a) for a, b in sides(points)) > _MAX_LENGTH
    if too_long or (kind in _MAX_AREA and abs(area(points)) > _MAX_AREA[kind]):
        return f"On the plan, {name} is too large."
    return ""
