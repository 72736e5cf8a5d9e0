"""Rays and hatching, which several drawings share. Each returns shapes for `Ink`."""

import math
from collections.abc import Iterator
from random import Random

from .ink import Point, line, polar, polygon


class Wobble:
    """The unevenness of a hand, the same in every build. Only `random()` is stable across Pythons."""

    def __init__(self, seed: int) -> None:
        self._random = Random(seed)

    def __call__(self, low: float, high: float) -> float:
        return low + (high - low) * self._random.random()


def spikes(
    center: Point, count: int, inner: float, outer: float, width: float, squash: float = 1
) -> list[str]:
    """Return rays to fill, long and short in turn, which taper outwards. `squash` lowers their ends."""
    shapes = []
    for step in range(count):
        angle, inset = 360 * step / count, (0, (outer - inner) * 0.24)[step % 2]
        base = polar(center, inner + inset, angle)
        x, y = polar(center, outer - inset, angle)
        tip = (x, center[1] + (y - center[1]) * squash)
        heading = math.degrees(math.atan2(tip[1] - base[1], tip[0] - base[0]))
        shapes.append(
            polygon(polar(base, width / 2, heading - 90), tip, polar(base, width / 2, heading + 90))
        )
    return shapes


def spokes(center: Point, count: int, inner: float, outer: float) -> list[str]:
    angles = (360 * (step + 0.5) / count for step in range(count))
    return [line(polar(center, inner, angle), polar(center, outer, angle)) for angle in angles]


def hatching(angle: float, spacing: float) -> list[str]:
    """Return parallel lines over the whole square."""
    middles = (
        polar((50, 50), step * spacing, angle + 90) for step in range(int(-72 / spacing), int(72 / spacing))
    )
    return [line(polar(middle, 72, angle), polar(middle, -72, angle)) for middle in middles]


def rubble(center: Point, across: float, up: float, seed: int) -> Iterator[str]:
    """Yield tufts of three strokes within an ellipse, as a dungeon's map shows rock."""
    wobble, pitch = Wobble(seed), 6.3
    for row in range(18):
        for column in range(17):
            x, y = (column + row % 2 / 2) * pitch + wobble(-0.5, 0.5), row * pitch * 0.88 + wobble(-0.5, 0.5)
            angle = (column + 2 * (row % 2)) % 3 * 60 + wobble(-22, 22)
            if math.hypot((x - center[0]) / across, (y - center[1]) / up) < wobble(0.93, 1):
                for offset in (-1.6, 0, 1.6):
                    middle, half = polar((x, y), offset, angle + 90), wobble(2.1, 2.9)
                    yield line(polar(middle, half, angle), polar(middle, -half, angle))


def star(center: Point, radius: float, points: int = 4, waist: float = 0.27) -> str:
    radii = [radius, radius * waist] * points
    return polygon(*(polar(center, each, 180 * step / points - 90) for step, each in enumerate(radii)))
