"""Peaks, hills, trees and tufts, lit from the left. Each stands on the origin, and no two are quite alike."""

from collections.abc import Callable
from itertools import pairwise

from ...chance import Stream
from ..geometry import Point, Polyline, closed, interpolate, unit_vector
from ..svg import Figure, figures
from .curves import brushed, curve

Draw = Callable[[Stream, float, bool], list[Figure]]  # from a stream, a size and whether to shade


def _x_at(slope: Polyline, y: float) -> float:
    """Return where a line that runs downward is at this height."""
    for a, b in pairwise(slope):
        if y <= b[1]:
            return interpolate(a, b, (y - a[1]) / (b[1] - a[1]))[0]
    return slope[-1][0]


def _slope(stream: Stream, top: Point, foot: float) -> Polyline:
    """Return a mountain's side from its top down: steep, then a shoulder, and flaring at its foot."""
    shoulder = stream.uniform(0.3, 0.52)
    shares = [
        (shoulder * 0.36, shoulder * stream.uniform(0.4, 0.6)),
        (shoulder * 0.7, shoulder),
        (shoulder * 0.7 + stream.uniform(0.09, 0.15), shoulder + stream.uniform(0.02, 0.07)),
        (stream.uniform(0.7, 0.76), 0.82),
        (1, 1),
    ]
    return [top, *((top[0] + (foot - top[0]) * across, top[1] * (1 - down)) for across, down in shares)]


def peak(stream: Stream, size: float, is_shaded: bool) -> list[Figure]:
    height = size * stream.uniform(1.12, 1.4)
    top = size * stream.uniform(-0.14, 0.14), -height
    left, right = _slope(stream, top, -size), _slope(stream, top, size)
    turns = ((-0.05, 0.22), (0.07, 0.4), (-0.07, 0.6), (0.1, 0.8), (0.06, 1.03))
    ridge = [top] + [
        (
            top[0] + size * (dx + stream.uniform(-0.04, 0.04)),
            height * (down - 1 + stream.uniform(-0.04, 0.04)),
        )
        for dx, down in turns
    ]
    drawn = [
        Figure("floor", [*left[::-1], *right[1:], ridge[-1]]),
        Figure("solid", brushed(left[::-1] + right[1:], 0.042, 0.55)),
        Figure("fine", ridge),
    ]
    if not is_shaded:
        return drawn
    drawn.append(Figure("solid", brushed(ridge, 0.036, 0.3)))
    y = top[1] + 0.13
    while y < -0.06:
        x = _x_at(ridge, y)
        # Each stroke runs down the shaded face, and stops at its edge or its foot.
        drop = min(-y + 0.02, (_x_at(right, y) - x) * 1.15) * stream.uniform(0.8, 1)
        drawn.append(Figure("fine", [(x, y), (min(x + drop * 1.25, _x_at(right, y + drop)), y + drop)]))
        y += 0.088
    x, y = left[3]
    drawn.append(Figure("crack", [left[2], (x + 0.17 * size, y + 0.14 * size), (x + 0.1 * size, y * 0.4)]))
    return drawn


def hill(stream: Stream, size: float, is_shaded: bool) -> list[Figure]:
    half, height, lean = 0.68 * size, size * stream.uniform(0.38, 0.5), stream.uniform(-0.14, 0.08)
    shape = ((-1, 0), (-0.55 + lean, 0.66), (lean, 1), (0.52 + lean, 0.7), (1, 0))
    line = curve([(x * half, -y * height) for x, y in shape], 0.16 * size)
    drawn = [Figure("floor", line), Figure("solid", brushed(line, 0.034, 0.6))]
    if is_shaded:
        for n in range(4):
            x, y = interpolate((half * (lean + 0.22), -height * 0.76), (half * 0.74, -height * 0.2), n / 3)
            length = height * (0.5 - 0.1 * n)
            drawn.append(
                Figure(
                    "crack", [(x, y), (x - 0.25 * length, y + length * 0.6), (x - 0.7 * length, y + length)]
                )
            )
    return drawn


def tree(stream: Stream, size: float, is_shaded: bool) -> list[Figure]:
    radius, lobes, start = 0.3 * size, stream.between(5, 6), stream.uniform(-0.13, -0.05)
    middle = -0.14 - radius * 0.85
    crown = []
    for lobe in range(lobes):
        bulge = stream.uniform(0.98, 1.12)
        for share, reach in ((0, 0.86), (0.17, bulge - 0.04), (0.5, bulge + 0.02), (0.83, bulge - 0.04)):
            dx, dy = unit_vector(start + (lobe + share) / lobes)
            crown.append((dx * reach * radius, middle + dy * reach * radius * 0.92))
    drawn = [Figure("object", closed(crown)), Figure("door", [(0, -0.14), (0, 0)])]
    if is_shaded:
        inner = [(0.14 * radius, middle + 0.64 * radius), (0.62 * radius, middle + 0.3 * radius)]
        drawn.append(Figure("solid", crown[: 2 * lobes + 1] + inner))
    return drawn


def fir(stream: Stream, size: float, is_shaded: bool) -> list[Figure]:
    height, half = size * stream.uniform(0.72, 0.86), 0.25 * size
    tiers = ((0.52, 0.36), (0.26, 0.35), (0.8, 0.68), (0.46, 0.66), (1.08, 1))
    right = [(0.0, -height), *((x * half, -height + y * (height - 0.12)) for x, y in tiers)]
    left = [(-x, y) for x, y in right[::-1]]
    drawn = [Figure("object", right + left), Figure("door", [(0, -0.12), (0, 0)])]
    return [*drawn, Figure("solid", [*right, (0.15 * half, -0.12)])] if is_shaded else drawn


def reeds(stream: Stream, size: float, is_shaded: bool) -> list[Figure]:
    stalks = []
    for n in (-2, -1, 0, 1, 2):
        height = size * (0.42 - 0.09 * abs(n)) * stream.uniform(0.85, 1.15)
        stalks.append([(0.05 * n * size, 0), (0.07 * n * size, -height * 0.6), (0.125 * n * size, -height)])
    drawn = figures("fine", [*stalks, [(-0.36 * size, 0), (0.36 * size, 0)]])
    if is_shaded:
        shift = stream.uniform(-0.14, 0.14)
        drawn.append(Figure("crack", [(shift - 0.18 * size, 0.1), (shift + 0.18 * size, 0.1)]))
        if stream.chance(55):
            x, y = stalks[2][-1]
            drawn.append(Figure("bold", [(x, y + 0.04), (x, y - 0.06)]))
    return drawn


def puddle(stream: Stream, size: float, is_shaded: bool) -> list[Figure]:
    shift = stream.uniform(-0.15, 0.15)
    return figures(
        "crack", [[(-0.26 * size, -0.09), (0.26 * size, -0.09)], [(shift - 0.14, 0), (shift + 0.14, 0)]]
    )


def grass(stream: Stream, size: float, is_shaded: bool) -> list[Figure]:
    blades = [
        [(0.065 * n, 0.0), (0.115 * n + 0.01, -size * (0.19 - 0.06 * abs(n)) * stream.uniform(0.8, 1.2))]
        for n in (-1, 0, 1)
    ]
    side = stream.pick((-1, 1))
    specks = [[(side * x, 0.0), (side * (x + 0.02), 0.0)] for x in (0.2, 0.31)[: stream.between(0, 2)]]
    return figures("crack", blades + specks if is_shaded else blades)


def wave(stream: Stream, size: float, is_shaded: bool) -> list[Figure]:
    swell = ((0, -0.1), (0.07, -0.025), (0.15, 0), (0.23, -0.025))
    line = [((x + 0.3 * n - 0.3) * size, y * size) for n in range(2) for x, y in swell]
    return [
        Figure(
            "crack",
            [
                (-0.42 * size, -0.01),
                (-0.35 * size, -0.04),
                *line,
                (0.3 * size, -0.1 * size),
                (0.35 * size, -0.04),
                (0.42 * size, -0.01),
            ],
        )
    ]
