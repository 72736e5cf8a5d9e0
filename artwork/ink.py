"""Drawing in black and white. A font has only filled outlines, so strokes and erasures become those."""

import math
from collections.abc import Iterable, Sequence
from typing import Any

from fontTools.svgLib.path import parse_path
from pathops import LineCap, LineJoin, Path, PathOp, op

Point = tuple[float, float]
# Skia flattens curves to a quarter of a unit, so all is drawn this many times larger.
MAGNIFIED = 40


def polar(center: Point, radius: float, degrees: float) -> Point:
    """Return the point at this distance and angle. Angles go clockwise from the right."""
    angle = math.radians(degrees)
    return center[0] + radius * math.cos(angle), center[1] + radius * math.sin(angle)


def line(*points: Point) -> str:
    return "M" + "L".join(f"{x:.3f} {y:.3f}" for x, y in points)


def polygon(*points: Point) -> str:
    return line(*points) + "Z"


def box(left: float, top: float, right: float, bottom: float) -> str:
    return polygon((left, top), (right, top), (right, bottom), (left, bottom))


def circle(center: Point, radius: float) -> str:
    x, y = center
    half = f"A{radius} {radius} 0 0 1"
    return f"M{x - radius} {y}{half} {x + radius} {y}{half} {x - radius} {y}Z"


def mirrored(points: Sequence[Point], axis: float = 50) -> list[Point]:
    return [(2 * axis - x, y) for x, y in points]


def _path(data: str | Iterable[str]) -> Any:
    path = Path()
    parse_path("".join(data), path.getPen())
    return path.transform(MAGNIFIED, 0, 0, MAGNIFIED, 0, 0)


class Ink:
    """What has been drawn so far. Shapes are SVG's path data, and a later one lies over an earlier."""

    def __init__(self) -> None:
        self._black = Path()

    def _combine(self, path: Any, how: Any) -> "Ink":
        self._black = op(self._black, path, how)
        return self

    def fill(self, shape: str | Iterable[str]) -> "Ink":
        return self._combine(_path(shape), PathOp.UNION)

    def erase(self, shape: str | Iterable[str]) -> "Ink":
        return self._combine(_path(shape), PathOp.DIFFERENCE)

    def keep(self, shape: str | Iterable[str]) -> "Ink":
        """Erase all that lies outside a shape."""
        return self._combine(_path(shape), PathOp.INTERSECTION)

    def stroke(self, shape: str | Iterable[str], width: float, *, white: bool = False) -> "Ink":
        path = _path(shape)
        path.stroke(width * MAGNIFIED, LineCap.BUTT_CAP, LineJoin.MITER_JOIN, 3)
        path.convertConicsToQuads()
        return self._combine(path, PathOp.DIFFERENCE if white else PathOp.UNION)

    def solid(self, shape: str, width: float) -> "Ink":
        """Draw a white shape with a black edge, which hides what is behind it."""
        return self.erase(shape).stroke(shape, width)

    def add(self, other: "Ink") -> "Ink":
        return self._combine(other._black, PathOp.UNION)

    def draw(self, pen: Any) -> None:
        self._black.draw(pen)
