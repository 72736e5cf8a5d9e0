"""Rock, as map makers draw it: small bundles of strokes, each at its own angle, packed along the walls."""

from functools import cache
from itertools import pairwise
from typing import NamedTuple

from ..chance import Stream
from .geometry import Line, Point, between, circle, distance, unit
from .ink import Mark

PITCH = 0.56  # between bundles
GAP = 0.162  # between strokes
PERIOD = 17  # bundles before the pattern repeats


class Bundle(NamedTuple):
    middle: Point
    strokes: list[Line]
    reach: float


def hatching(walls: list[Line]) -> list[Mark]:
    """The pattern is fixed to the paper, so the walls alone decide which bundles are drawn."""
    pattern = _pattern()
    chosen: dict[tuple[int, int], bool] = {}
    for wall in walls:
        for x, y in _outside(wall):
            column, row = round(x / PITCH), round(y / PITCH)
            for i in (column - 1, column, column + 1):
                for j in (row - 1, row, row + 1):
                    if not chosen.get((i, j)):
                        (u, v), _, reach = pattern[i % PERIOD, j % PERIOD]
                        away = distance((i * PITCH + u, j * PITCH + v), (x, y))
                        if away < reach:
                            chosen[i, j] = True
                        elif away < 0.56 and reach < 0.36:
                            chosen[i, j] = False
    drawn = []
    for (i, j), whole in sorted(chosen.items()):
        (u, v), strokes, reach = pattern[i % PERIOD, j % PERIOD]
        x, y = i * PITCH, j * PITCH
        if whole:
            drawn += [Mark("hatch", [(x + a, y + b) for a, b in stroke]) for stroke in strokes]
        else:  # a pebble at the fringe
            drawn.append(Mark("hatch", circle(x + u, y + v, 0.03 + (reach - 0.34) * 3)[::2]))
    return drawn


def _outside(wall: Line) -> list[Point]:
    """Points a little way into the rock."""
    points = []
    for a, b in pairwise(wall):
        length = distance(a, b)
        if length > 0.01:
            dx, dy = (b[1] - a[1]) / length * 0.17, (a[0] - b[0]) / length * 0.17
            pieces = int(length / 0.3) + 1
            shares = (n / pieces for n in range(pieces + (length > 0.5)))
            points += [(x + dx, y + dy) for x, y in (between(a, b, share) for share in shares)]
    return points


@cache
def _pattern() -> dict[tuple[int, int], Bundle]:
    stream = Stream("hatching")
    cells = [(i, j) for i in range(PERIOD) for j in range(PERIOD)]
    middles = {cell: ((stream.random() - 0.5) * 0.34, (stream.random() - 0.5) * 0.34) for cell in cells}
    pattern = {}
    for i, j in cells:
        x, y = middles[i, j]
        others = [
            (di * PITCH + u - x, dj * PITCH + v - y)
            for di in (-1, 0, 1)
            for dj in (-1, 0, 1)
            if di or dj
            for u, v in [middles[(i + di) % PERIOD, (j + dj) % PERIOD]]
        ]
        # Neighbors turn well apart, or their strokes would run together.
        dx, dy = unit(0.06 + i * 0.2 + j * 0.32 + stream.random() * 0.12)
        strokes = []
        for n in (-1.5, -0.5, 0.5, 1.5):
            u, v = -dy * n * GAP, dx * n * GAP
            low, high = _chord((u, v), (dx, dy), others)
            if high - low > 0.12:
                strokes.append([(x + u + dx * t, y + v + dy * t) for t in (low, high)])
        pattern[i, j] = Bundle((x, y), strokes, 0.34 + stream.random() * 0.1)
    return pattern


def _chord(start: Point, way: Point, others: list[Point]) -> tuple[float, float]:
    """How far a stroke runs each way before it is nearer to another bundle's middle than to its own."""
    low, high = -0.4, 0.4
    for x, y in others:
        room = (x * x + y * y) * 0.54 - start[0] * x - start[1] * y
        closing = way[0] * x + way[1] * y
        if closing > 0:
            high = min(high, room / closing)
        elif closing < 0:
            low = max(low, room / closing)
    return low, high
