"""Points and polygons, in squares. Outlines run clockwise, so the rock is on a wall's left."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from math import cos, sin, sqrt, tau

Point = tuple[float, float]
Polyline = list[Point]
Box = tuple[float, float, float, float]  # left, top, right, bottom


def unit_vector(turns: float) -> Point:
    """Return the direction `turns` clockwise from east, rounded as platforms differ in the last digit."""
    return round(cos(turns * tau), 6), round(sin(turns * tau), 6)


def distance(a: Point, b: Point) -> float:
    dx, dy = b[0] - a[0], b[1] - a[1]
    return sqrt(dx * dx + dy * dy)


def interpolate(a: Point, b: Point, share: float) -> Point:
    """Return the point that lies `share` of the way from a to b."""
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share


def turned(line: Iterable[Point], position: Point, east: Point) -> Polyline:
    """Return a line about the origin moved to a position, and turned so that its east points this way."""
    (x, y), (dx, dy) = position, east
    return [(x + u * dx - v * dy, y + u * dy + v * dx) for u, v in line]


def closed(polygon: Sequence[Point]) -> Polyline:
    return [*polygon, polygon[0]]


def rectangle(left: float, top: float, right: float, bottom: float) -> Polyline:
    return closed([(left, top), (right, top), (right, bottom), (left, bottom)])


def oval(x: float, y: float, rx: float, ry: float, start: float = 0, turns: float = 1) -> Polyline:
    """Return an ellipse or an arc of one. `start` and `turns` are shares of a turn, clockwise from east."""
    steps = max(4, round(min(64, 10 + 26 * max(rx, ry)) * turns / 4) * 4)
    rays = (unit_vector(start + turns * n / steps) for n in range(steps + 1))
    return [(x + dx * rx, y + dy * ry) for dx, dy in rays]


def circle(x: float, y: float, radius: float) -> Polyline:
    return oval(x, y, radius, radius)


def bounds(points: Iterable[Point], margin: float = 0) -> Box:
    xs, ys = zip(*points, strict=True)
    return min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin


def middle(box: Box) -> Point:
    return (box[0] + box[2]) / 2, (box[1] + box[3]) / 2


def grown(box: Box, margin: float) -> Box:
    return box[0] - margin, box[1] - margin, box[2] + margin, box[3] + margin


def overlaps(a: Box, b: Box) -> bool:
    return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]


def crossings(outline: Polyline, axis: int, value: float) -> Iterator[tuple[float, float]]:
    """Yield where an outline meets the line x = value (axis 0) or y = value.

    Each is the other coordinate, and the place on the outline as a side's index plus a share of it.
    """
    for index, (a, b) in enumerate(pairwise(outline)):
        if (a[axis] <= value) != (b[axis] <= value):
            share = (value - a[axis]) / (b[axis] - a[axis])
            yield interpolate(a, b, share)[1 - axis], index + share


def contains_point(outline: Polyline, point: Point) -> bool:
    return sum(y < point[1] for y, _ in crossings(outline, 0, point[0])) % 2 == 1


def contains_box(outline: Polyline, box: Box) -> bool:
    return all(contains_point(outline, corner) for corner in rectangle(*box)[:4])
