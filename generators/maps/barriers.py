"""What stops sight and movement on a virtual tabletop: walls, and a door in each gap that has one."""

from collections.abc import Iterable
from itertools import groupby, pairwise
from typing import NamedTuple

from .geometry import Point, Polyline, crossings, distance, interpolate
from .plan import Door, Passage, Plan
from .walls import Stonework, door_place

_SAME_POINT = 0.02  # Squares. Ends that are this close are made one, so that no light slips between them.
_DIGITS = 3


class DoorLeaf(NamedTuple):
    state: Door
    ends: tuple[Point, Point]


class Barriers(NamedTuple):
    """Every line ends at the very point where another does, even after its numbers are rounded."""

    walls: list[Polyline]
    doors: list[DoorLeaf]


def barriers(plan: Plan, origin: Point = (0, 0)) -> Barriers:
    """Return the walls and doors, in squares from the `origin`. A secret passage has a door at each end."""
    stonework = Stonework(plan, open_secrets=True)
    walls, doors = [*stonework.walls, stonework.way_in], []
    for passage in plan.passages:
        start, end = stonework.jambs[passage]
        if passage.door == "secret":
            doors += [DoorLeaf("secret", ends) for ends in (start, end)]
        elif passage.door != "none":
            ends = _cut_for_door(passage, stonework.sides.get(passage, []), walls)
            doors.append(DoorLeaf(passage.door, ends or start))
    weld = _Welder(origin)
    lines = [[weld(line[0]), *map(weld.moved, line[1:-1]), weld(line[-1])] for line in walls]
    # Where two rooms share a wall, both ends of a secret passage are one door.
    leaves = {frozenset(map(weld, door.ends)): door for door in doors}
    return Barriers(
        [line for line in map(_without_repeats, lines) if len(line) > 1],
        [DoorLeaf(state, (weld(one), weld(other))) for state, (one, other) in leaves.values()],
    )


def _cut_for_door(
    passage: Passage, sides: list[Polyline], walls: list[Polyline]
) -> tuple[Point, Point] | None:
    """Divide a corridor's two walls where its door is drawn, and return those points if both reach so far."""
    middle, step = door_place(passage)
    axis = 0 if step[0] else 1
    cuts = []
    for side in sides:
        hits = [hit for hit in crossings(side, axis, middle[axis]) if abs(hit[0] - middle[1 - axis]) < 1]
        if hits:
            _, place = min(hits, key=lambda hit: abs(hit[0] - middle[1 - axis]))
            index = min(int(place), len(side) - 2)
            cuts.append((side, index, interpolate(side[index], side[index + 1], place - index)))
    if len(cuts) < 2:
        return None
    for side, index, point in cuts:
        walls.remove(side)
        walls += [[*side[: index + 1], point], [point, *side[index + 1 :]]]
    return cuts[0][2], cuts[1][2]


class _Welder:
    """Called with the end of a line, it returns the first end that it saw at that place."""

    def __init__(self, origin: Point) -> None:
        self._origin = origin
        self._seen: dict[tuple[int, int], list[Point]] = {}

    def moved(self, point: Point) -> Point:
        return round(point[0] - self._origin[0], _DIGITS), round(point[1] - self._origin[1], _DIGITS)

    def __call__(self, point: Point) -> Point:
        point = self.moved(point)
        x, y = round(point[0]), round(point[1])
        near = (
            each for dx in (-1, 0, 1) for dy in (-1, 0, 1) for each in self._seen.get((x + dx, y + dy), ())
        )
        if known := next((each for each in near if distance(each, point) < _SAME_POINT), None):
            return known
        self._seen.setdefault((x, y), []).append(point)
        return point


def _without_repeats(line: Iterable[Point]) -> Polyline:
    return [point for point, _ in groupby(line)]


def segments(walls: Iterable[Polyline]) -> list[tuple[Point, Point]]:
    return [segment for line in walls for segment in pairwise(line)]
