"""Points and polygons, in squares. Outlines run clockwise, so the rock is on a wall's left."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from math import cos, sin, sqrt, tau

Point = tuple[float, float]
Line = list[Point]
Box = tuple[float, float, float, float]


def unit(turns: float) -> Point:
    """The direction so far clockwise from east, rounded because platforms differ in the last digit."""
    return round(cos(turns * tau), 6), round(sin(turns * tau), 6)


def distance(a: Point, b: Point) -> float:
    dx, dy = b[0] - a[0], b[1] - a[1]
    return sqrt(dx * dx + dy * dy)


def between(a: Point, b: Point, share: float) -> Point:
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share


def closed(polygon: Sequence[Point]) -> Line:
    return [*polygon, polygon[0]]


def rectangle(left: float, top: float, right: float, bottom: float) -> Line:
    return closed([(left, top), (right, top), (right, bottom), (left, bottom)])


def oval(x: float, y: float, rx: float, ry: float, start: float = 0, turns: float = 1) -> Line:
    steps = max(4, round(min(64, 10 + 26 * max(rx, ry)) * turns / 4) * 4)
    rays = (unit(start + turns * n / steps) for n in range(steps + 1))
    return [(x + dx * rx, y + dy * ry) for dx, dy in rays]


def circle(x: float, y: float, radius: float) -> Line:
    return oval(x, y, radius, radius)


def bounds(points: Iterable[Point], margin: float = 0) -> Box:
    xs, ys = zip(*points, strict=True)
    return min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin


def overlap(a: Box, b: Box) -> bool:
    return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]


def crossings(outline: Line, axis: int, at: float) -> Iterator[tuple[float, float]]:
    """Where an outline meets the line x = at (axis 0) or y = at.

    Each is the other coordinate, and the place on the outline as a side's index plus a share of it.
    """
    for index, (a, b) in enumerate(pairwise(outline)):
        if (a[axis] <= at) != (b[axis] <= at):
            share = (at - a[axis]) / (b[axis] - a[axis])
            yield between(a, b, share)[1 - axis], index + share


def inside(outline: Line, point: Point) -> bool:
    return sum(y < point[1] for y, _ in crossings(outline, 0, point[0])) % 2 == 1


def holds(outline: Line, box: Box) -> bool:
    return all(inside(outline, corner) for corner in rectangle(*box)[:4])
