"""Floors, their grid, and walls with a gap wherever a passage comes in."""

from collections.abc import Iterator
from itertools import pairwise
from math import ceil, floor

from ..chance import Stream
from .geometry import Line, Point, between, bounds, closed, crossings, distance
from .plan import Passage, Plan, Square, Stairs, flight, heading
from .shapes import outline

HAIR = 0.001


class Stonework:
    def __init__(self, plan: Plan) -> None:
        self._outlines = {room.id: outline(room) for room in plan.rooms}
        self._caves = {room.id for room in plan.rooms if room.shape == "cave"}
        self._gaps: dict[int, list[tuple[float, float]]] = {room.id: [] for room in plan.rooms}
        self.floors = list(self._outlines.values())
        self.secret_floors: list[Line] = []
        self.walls: list[Line] = []
        self.thresholds: dict[Passage, tuple[Point, Point]] = {}
        for passage in plan.passages:
            self._passage(passage)
        self._flight(plan.entrance, dead_end=False)
        if plan.stairs:
            self._flight(plan.stairs, dead_end=True)
        for room, line in self._outlines.items():
            self.walls += _cut(line, self._gaps[room])

    def _mouth(self, room: int, square: Square, step: Square, cut: bool = True) -> tuple[Point, Point]:
        """Where a passage's walls meet a room's: on the left and the right of someone leaving."""
        line, axis = self._outlines[room], 1 if step[0] else 0
        jambs, places = [], []
        for hand in (1, -1):
            across = hand * (step[1], -step[0])[axis]
            edge = square[axis] + 0.5 + across / 2
            sill = square[1 - axis] + 0.5 + step[1 - axis] / 2
            hits = crossings(line, axis, edge - across * HAIR)
            depth, place = min(hits, key=lambda hit: abs(hit[0] - sill), default=(sill, None))
            jambs.append((depth, edge) if axis else (edge, depth))
            places += [] if place is None else [place]
        if cut and len(places) == 2:
            self._gaps[room].append((places[0], places[1]))
        return jambs[0], jambs[1]

    def _passage(self, passage: Passage) -> None:
        (a, b), path, secret = passage.rooms, passage.path, passage.door == "secret"
        steps = [heading(*leg) for leg in pairwise(path)]
        start = self._mouth(a, path[0], steps[0], not secret)
        end = self._mouth(b, path[-1], heading(path[-1], path[-2]), not secret)
        self.thresholds[passage] = between(*start, 0.5), between(*end, 0.5)
        left, right = [start[0]], [start[1]]
        for (x, y), (before, after) in zip(path[1:-1], pairwise(steps), strict=True):
            if before != after:
                dx, dy = (before[1] + after[1]) / 2, -(before[0] + after[0]) / 2
                left.append((x + 0.5 + dx, y + 0.5 + dy))
                right.append((x + 0.5 - dx, y + 0.5 - dy))
        sides = [[*left, end[1]], [end[0], *reversed(right)]]
        if all(distance(side[0], side[-1]) < HAIR for side in sides):
            return
        if b in self._caves:
            built = 1.2 if a not in self._caves else 0 if passage.door in ("none", "secret") else 2
            sides = [_rough(sides[0], built), _rough(sides[1][::-1], built)[::-1]]
        self.walls += sides
        self.floors.append(closed(sides[0] + sides[1]))
        if secret:
            self.secret_floors.append(self.floors[-1])

    def _flight(self, stairs: Stairs, dead_end: bool) -> None:
        square, (x, y) = (stairs.x, stairs.y), flight(stairs)[-1]
        dx, dy = heading(square, (x, y))
        left, right = self._mouth(stairs.room, square, (dx, dy))
        far = [(x + 0.5 + (dx + hand * dy) / 2, y + 0.5 + (dy - hand * dx) / 2) for hand in (1, -1)]
        self.walls += [[left, *far, right]] if dead_end else [[left, far[0]], [far[1], right]]
        self.floors.append(closed([left, *far, right]))


def _cut(line: Line, gaps: list[tuple[float, float]]) -> list[Line]:
    """What is left of an outline between its gaps."""
    if not gaps:
        return [line]
    sides, gaps, walls = len(line) - 1, sorted(gaps), []

    def at(place: float) -> Point:
        index = int(place) % sides
        return between(line[index], line[index + 1], place % 1)

    for (begun, start), (end, _) in pairwise([*gaps, (gaps[0][0] + sides, 0)]):
        start += sides if start < begun else 0
        if start < end:
            walls.append(
                [at(start), *(line[n % sides] for n in range(int(start) + 1, int(end) + 1)), at(end)]
            )
    return walls


def _rough(wall: Line, built: float) -> Line:
    """A tunnel's wall, which is straight for its first `built` squares and rounds its corners."""
    stream = Stream("tunnel", *(round(at * 10) for at in wall[0]))
    points, gone = [wall[0]], 0.0
    for a, b in pairwise(wall):
        length = distance(a, b)
        pieces = max(1, round(length / 0.42))
        for n in range(1, pieces):
            x, y = between(a, b, n / pieces)
            sway = 0.3 if gone + length * n / pieces > built else 0
            points.append((x + (stream.random() - 0.5) * sway, y + (stream.random() - 0.5) * sway))
        gone += length
    return [*points, wall[-1]]


def grid(floors: list[Line]) -> Iterator[Line]:
    for line in floors:
        box = bounds(line)
        for axis in (0, 1):
            # A floor also rules its west and north edges, which shows where they are open.
            for at in range(ceil(box[axis] - HAIR), floor(box[axis + 2] - HAIR) + 1):
                hits = sorted(hit for hit, _ in crossings(line, axis, at + HAIR))
                for start, end in zip(hits[::2], hits[1::2], strict=True):
                    yield [(start, at), (end, at)] if axis else [(at, start), (at, end)]
