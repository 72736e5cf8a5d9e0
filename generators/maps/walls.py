"""Floors, their grid, and walls with a gap wherever a passage comes in."""

from collections.abc import Iterator
from itertools import pairwise
from math import ceil, floor

from ..chance import Stream
from .geometry import Point, Polyline, bounds, closed, crossings, distance, interpolate
from .plan import Passage, Plan, Square, Stairs, direction, flight_squares, path_squares
from .shapes import outline

_EPSILON = 0.001  # Keeps a probing line off the corners of an outline.


class Stonework:
    def __init__(self, plan: Plan, *, open_secrets: bool = False) -> None:
        """With `open_secrets`, a secret door has a gap too."""
        self._open_secrets = open_secrets
        self._outlines = {room.id: outline(room) for room in plan.rooms}
        self._caves = {room.id for room in plan.rooms if room.shape == "cave"}
        self._gaps: dict[int, list[tuple[float, float]]] = {room.id: [] for room in plan.rooms}
        self.floors = list(self._outlines.values())
        self.secret_floors: list[Polyline] = []
        self.walls: list[Polyline] = []
        self.thresholds: dict[Passage, tuple[Point, Point]] = {}
        # The two ends of the opening in each of a passage's rooms, and its two walls if it has any length.
        self.jambs: dict[Passage, tuple[tuple[Point, Point], tuple[Point, Point]]] = {}
        self.sides: dict[Passage, list[Polyline]] = {}
        for passage in plan.passages:
            self._add_passage(passage)
        self.way_in = self._add_stairs(plan.entrance, dead_end=False)
        if plan.stairs:
            self._add_stairs(plan.stairs, dead_end=True)
        for room, line in self._outlines.items():
            self.walls += _cut_gaps(line, self._gaps[room])

    def _open_wall(self, room: int, square: Square, step: Square, cut: bool = True) -> tuple[Point, Point]:
        """Return where a passage's walls meet a room's: on the left and the right of someone leaving.

        With `cut`, the room's wall gets a gap between them.
        """
        line = self._outlines[room]
        axis = 1 if step[0] else 0
        jambs = []
        places = []
        for hand in (1, -1):
            across = hand * (step[1], -step[0])[axis]
            edge = square[axis] + 0.5 + across / 2
            sill = square[1 - axis] + 0.5 + step[1 - axis] / 2
            hits = crossings(line, axis, edge - across * _EPSILON)
            depth, place = min(hits, key=lambda hit: abs(hit[0] - sill), default=(sill, None))
            jambs.append((depth, edge) if axis else (edge, depth))
            if place is not None:
                places.append(place)
        if cut and len(places) == 2:
            self._gaps[room].append((places[0], places[1]))
        return jambs[0], jambs[1]

    def _add_passage(self, passage: Passage) -> None:
        start_room, end_room = passage.rooms
        path = passage.path
        secret = passage.door == "secret"
        cut = self._open_secrets or not secret
        steps = [direction(*leg) for leg in pairwise(path)]
        start = self._open_wall(start_room, path[0], steps[0], cut)
        end = self._open_wall(end_room, path[-1], direction(path[-1], path[-2]), cut)
        self.jambs[passage] = start, end
        self.thresholds[passage] = interpolate(*start, 0.5), interpolate(*end, 0.5)
        left, right = [start[0]], [start[1]]
        for (x, y), (before, after) in zip(path[1:-1], pairwise(steps), strict=True):
            if before != after:
                dx, dy = (before[1] + after[1]) / 2, -(before[0] + after[0]) / 2
                left.append((x + 0.5 + dx, y + 0.5 + dy))
                right.append((x + 0.5 - dx, y + 0.5 - dy))
        sides = [[*left, end[1]], [end[0], *reversed(right)]]
        if all(distance(side[0], side[-1]) < _EPSILON for side in sides):
            return
        if end_room in self._caves:
            if start_room not in self._caves:
                built = 1.2
            elif passage.door in ("none", "secret"):
                built = 0
            else:
                built = 2
            sides = [_roughen(sides[0], built), _roughen(sides[1][::-1], built)[::-1]]
        self.sides[passage] = sides
        self.walls += sides
        self.floors.append(closed(sides[0] + sides[1]))
        if secret:
            self.secret_floors.append(self.floors[-1])

    def _add_stairs(self, stairs: Stairs, dead_end: bool) -> Polyline:
        """Return the line across their far end."""
        square = stairs.x, stairs.y
        x, y = flight_squares(stairs)[-1]
        dx, dy = direction(square, (x, y))
        left, right = self._open_wall(stairs.room, square, (dx, dy))
        far = [(x + 0.5 + (dx + hand * dy) / 2, y + 0.5 + (dy - hand * dx) / 2) for hand in (1, -1)]
        self.walls += [[left, *far, right]] if dead_end else [[left, far[0]], [far[1], right]]
        self.floors.append(closed([left, *far, right]))
        return far


def door_place(passage: Passage) -> tuple[Point, Square]:
    """Return the middle of a door that is not secret, and the step that leads through it."""
    first, second, *rest = path_squares(passage.path)
    step = direction(first, second)
    # In a corridor's first square, unless that is a bend or the next room.
    share = 1 if rest and direction(second, rest[0]) == step else 0.5
    x, y = interpolate(first, second, share)
    return (x + 0.5, y + 0.5), step


def _cut_gaps(line: Polyline, gaps: list[tuple[float, float]]) -> list[Polyline]:
    """Return what is left of an outline between its gaps."""
    if not gaps:
        return [line]
    sides = len(line) - 1
    gaps = sorted(gaps)
    walls = []

    def point_at(place: float) -> Point:
        index = int(place) % sides
        return interpolate(line[index], line[index + 1], place % 1)

    for (gap_start, start), (end, _) in pairwise([*gaps, (gaps[0][0] + sides, 0)]):
        if start < gap_start:  # The gap spans the outline's first point.
            start += sides
        if start < end:
            walls.append(
                [
                    point_at(start),
                    *(line[n % sides] for n in range(int(start) + 1, int(end) + 1)),
                    point_at(end),
                ]
            )
    return walls


def _roughen(wall: Polyline, built: float) -> Polyline:
    """Return a tunnel's wall, which is straight for its first `built` squares and rounds its corners."""
    stream = Stream("tunnel", *(round(coordinate * 10) for coordinate in wall[0]))
    points = [wall[0]]
    covered = 0.0
    for a, b in pairwise(wall):
        length = distance(a, b)
        pieces = max(1, round(length / 0.42))
        for n in range(1, pieces):
            x, y = interpolate(a, b, n / pieces)
            sway = 0.3 if covered + length * n / pieces > built else 0
            points.append((x + (stream.random() - 0.5) * sway, y + (stream.random() - 0.5) * sway))
        covered += length
    return [*points, wall[-1]]


def grid_lines(floors: list[Polyline]) -> Iterator[Polyline]:
    for line in floors:
        box = bounds(line)
        for axis in (0, 1):
            # A floor also rules its west and north edges, which shows where they are open.
            for value in range(ceil(box[axis] - _EPSILON), floor(box[axis + 2] - _EPSILON) + 1):
                hits = sorted(hit for hit, _ in crossings(line, axis, value + _EPSILON))
                for start, end in zip(hits[::2], hits[1::2], strict=True):
                    yield [(start, value), (end, value)] if axis else [(value, start), (value, end)]
