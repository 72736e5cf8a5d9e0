"""Rock, as map makers draw it: small bundles of strokes, each at its own angle, packed along the walls."""

from functools import cache
from itertools import pairwise
from typing import NamedTuple

from ..chance import Stream
from .geometry import Point, Polyline, circle, distance, interpolate, unit_vector
from .svg import Figure

_BUNDLE_SPACING = 0.56  # between bundles
_STROKE_SPACING = 0.162  # between strokes
_PERIOD = 17  # bundles before the pattern repeats


class _StrokeBundle(NamedTuple):
    middle: Point
    strokes: list[Polyline]
    reach: float  # It is drawn if it lies this near a wall.


def draw_hatching(walls: list[Polyline]) -> list[Figure]:
    """Return the hatching. Its pattern is fixed to the paper, so the walls alone decide what is drawn."""
    pattern = _pattern()
    chosen: dict[tuple[int, int], bool] = {}  # True for a whole bundle, False for a pebble.
    for wall in walls:
        for x, y in _points_in_rock(wall):
            column, row = round(x / _BUNDLE_SPACING), round(y / _BUNDLE_SPACING)
            for i in (column - 1, column, column + 1):
                for j in (row - 1, row, row + 1):
                    if not chosen.get((i, j)):
                        (u, v), _, reach = pattern[i % _PERIOD, j % _PERIOD]
                        gap = distance((i * _BUNDLE_SPACING + u, j * _BUNDLE_SPACING + v), (x, y))
                        if gap < reach:
                            chosen[i, j] = True
                        elif gap < 0.56 and reach < 0.36:
                            chosen[i, j] = False
    drawn = []
    for (i, j), whole in sorted(chosen.items()):
        (u, v), strokes, reach = pattern[i % _PERIOD, j % _PERIOD]
        x, y = i * _BUNDLE_SPACING, j * _BUNDLE_SPACING
        if whole:
            drawn += [Figure("hatch", [(x + a, y + b) for a, b in stroke]) for stroke in strokes]
        else:  # a pebble at the fringe
            drawn.append(Figure("hatch", circle(x + u, y + v, 0.03 + (reach - 0.34) * 3)[::2]))
    return drawn


def _points_in_rock(wall: Polyline) -> list[Point]:
    """Return points a little way into the rock."""
    points = []
    for a, b in pairwise(wall):
        length = distance(a, b)
        if length > 0.01:
            dx, dy = (b[1] - a[1]) / length * 0.17, (a[0] - b[0]) / length * 0.17
            pieces = int(length / 0.3) + 1
            count = pieces + 1 if length > 0.5 else pieces  # Only a long side gets a point at its end.
            shares = (n / pieces for n in range(count))
            points += [(x + dx, y + dy) for x, y in (interpolate(a, b, share) for share in shares)]
    return points


@cache
def _pattern() -> dict[tuple[int, int], _StrokeBundle]:
    stream = Stream("hatching")
    cells = [(i, j) for i in range(_PERIOD) for j in range(_PERIOD)]
    middles = {cell: ((stream.random() - 0.5) * 0.34, (stream.random() - 0.5) * 0.34) for cell in cells}
    pattern = {}
    for i, j in cells:
        x, y = middles[i, j]
        others = [
            (di * _BUNDLE_SPACING + u - x, dj * _BUNDLE_SPACING + v - y)
            for di in (-1, 0, 1)
            for dj in (-1, 0, 1)
            if di or dj
            for u, v in [middles[(i + di) % _PERIOD, (j + dj) % _PERIOD]]
        ]
        # Neighbors turn well apart, or their strokes would run together.
        dx, dy = unit_vector(0.06 + i * 0.2 + j * 0.32 + stream.random() * 0.12)
        strokes = []
        for n in (-1.5, -0.5, 0.5, 1.5):
            u, v = -dy * n * _STROKE_SPACING, dx * n * _STROKE_SPACING
            low, high = _stroke_extent((u, v), (dx, dy), others)
            if high - low > 0.12:
                strokes.append([(x + u + dx * t, y + v + dy * t) for t in (low, high)])
        pattern[i, j] = _StrokeBundle((x, y), strokes, 0.34 + stream.random() * 0.1)
    return pattern


def _stroke_extent(start: Point, along: Point, others: list[Point]) -> tuple[float, float]:
    """Return how far a stroke runs each way before another bundle's middle is nearer than its own."""
    low, high = -0.4, 0.4
    for x, y in others:
        slack = (x * x + y * y) * 0.54 - start[0] * x - start[1] * y
        closing = along[0] * x + along[1] * y
        if closing > 0:
            high = min(high, slack / closing)
        elif closing < 0:
            low = max(low, slack / closing)
    return low, high
