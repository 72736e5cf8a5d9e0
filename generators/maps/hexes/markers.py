"""The sites on a hex map, and their symbols. These are heavier than the terrain's, so that they stand out."""

from functools import cache
from typing import Literal, NamedTuple

from ..geometry import Box, Point, Polyline, bounds, circle, closed, oval, rectangle, unit_vector
from ..svg import Figure, figures
from ..symbols import place

MarkerKind = Literal["village", "town", "dungeon", "lair", "landmark", "seat"]
# The first get the best places.
KINDS: tuple[MarkerKind, ...] = ("town", "village", "dungeon", "seat", "lair", "landmark")
SETTLED: tuple[MarkerKind, ...] = ("town", "village")
NAMED: tuple[MarkerKind, ...] = (*SETTLED, "dungeon")


class Marker(NamedTuple):
    """A site to draw."""

    hex: str
    kind: MarkerKind
    label: str = ""


Layers = list[list[Figure]]  # from back to front


def stack(layers: Layers, symbol: Layers, point: Point) -> None:
    """Add a symbol to the layers of others that it does not touch."""
    layers += [[] for _ in symbol[len(layers) :]]
    for layer, drawn in zip(layers, symbol, strict=False):
        layer += place(drawn, point)


def _doorway(x: float, foot: float, half: float, height: float) -> Polyline:
    return [(x - half, foot), *oval(x, foot - height + half, half, half, 0.5, 0.5), (x + half, foot)]


def _house(x: float, foot: float, size: float) -> list[Figure]:
    """Return a cottage with its gable to the left, under a black roof."""

    def at(*points: tuple[float, float]) -> Polyline:
        return closed([(x + u * size, foot + v * size) for u, v in points])

    return [
        Figure("object", at((-0.3, 0), (-0.3, -0.25), (-0.16, -0.48), (0.3, -0.25), (0.3, 0))),
        Figure("fine", at((-0.02, 0), (-0.02, -0.25))),
        Figure("solid", at((-0.18, -0.51), (0.21, -0.51), (0.38, -0.22), (-0.03, -0.22))),
        Figure("solid", at((-0.21, 0), (-0.21, -0.19), (-0.11, -0.19), (-0.11, 0))),
        Figure("solid", at((0.1, -0.08), (0.1, -0.16), (0.19, -0.16), (0.19, -0.08))),
    ]


def _turret(x: float, foot: float, half: float, height: float, roof: float) -> list[Figure]:
    eaves = foot - height
    return [
        Figure("object", rectangle(x - half, eaves, x + half, foot)),
        Figure(
            "solid",
            closed([(x - half - 0.06, eaves + 0.02), (x, eaves - roof), (x + half + 0.06, eaves + 0.02)]),
        ),
        Figure("solid", rectangle(x - 0.03, eaves + 0.08, x + 0.03, eaves + 0.2)),
    ]


def _battlements(half: float, top: float, merlons: int) -> Polyline:
    step = 2 * half / (2 * merlons - 1)
    return [
        (-half + step * (n + end), top + 0.08 * (n % 2)) for n in range(2 * merlons - 1) for end in (0, 1)
    ]


def _village() -> Layers:
    return [_house(0.02, -0.3, 0.9), _house(-0.32, 0, 0.9) + _house(0.33, 0.05, 0.85)]


def _town() -> Layers:
    wall = closed([(-0.5, 0), *_battlements(0.5, -0.36, 6), (0.5, 0)])
    return [
        _turret(0.04, -0.2, 0.11, 0.6, 0.4),
        _house(-0.27, -0.3, 0.85) + _house(0.28, -0.26, 0.8),
        [Figure("object", wall), Figure("solid", _doorway(0, 0, 0.1, 0.23))],
        _turret(-0.58, 0.03, 0.11, 0.48, 0.27) + _turret(0.58, 0.03, 0.11, 0.48, 0.27),
    ]


def _dungeon() -> Layers:
    """Return a black doorway in an arch of stones, with steps."""
    stones = [
        rectangle(side * 0.26, top, side * wide, top + 0.2)
        for side in (-1, 1)
        for top, wide in ((-0.4, 0.42), (-0.2, 0.47))
    ]
    for n, reach in enumerate((0.47, 0.43, 0.53, 0.43, 0.47)):
        (ax, ay), (bx, by) = unit_vector(0.5 + n / 10), unit_vector(0.6 + n / 10)
        corners = ((ax, ay, 0.26), (ax, ay, reach), (bx, by, reach), (bx, by, 0.26))
        stones.append(closed([(dx * length, dy * length - 0.4) for dx, dy, length in corners]))
    return [
        figures("object", stones),
        [
            Figure("solid", _doorway(0, 0, 0.28, 0.68)),
            *figures(
                "white",
                (
                    rectangle(-half, y, half, y + 0.055)
                    for half, y in ((0.21, -0.1), (0.15, -0.2), (0.09, -0.3))
                ),
            ),
            Figure("bold", [(-0.55, 0), (0.55, 0)]),
        ],
    ]


def _seat() -> Layers:
    tower = closed(
        [
            (-0.22, 0),
            (-0.17, -0.4),
            (-0.24, -0.46),
            *_battlements(0.24, -0.64, 3),
            (0.24, -0.46),
            (0.17, -0.4),
            (0.22, 0),
        ]
    )
    flag = closed([(0, -1), (0.36, -0.9), (0, -0.77)])
    return [
        [
            Figure("object", [(0, -0.6), (0, -1)]),
            *figures("solid", [tower, flag]),
            Figure("white", _doorway(0, -0.04, 0.065, 0.24)),
        ]
    ]


def _lair() -> Layers:
    """Return a cave mouth with two eyes in it."""
    rock = [
        (-0.42, 0.0),
        (-0.36, -0.27),
        (-0.2, -0.48),
        (0.04, -0.56),
        (0.27, -0.44),
        (0.37, -0.22),
        (0.42, 0.0),
    ]
    eyes = (
        [(side * 0.23, -0.33), (side * 0.04, -0.22), (side * 0.12, -0.165), (side * 0.21, -0.21)]
        for side in (-1, 1)
    )
    return [[Figure("solid", closed(rock)), *figures("white", eyes), Figure("door", [(-0.5, 0), (0.5, 0)])]]


def _landmark() -> Layers:
    """Return a standing stone."""
    stone = [(-0.15, 0.0), (-0.12, -0.42), (0.0, -0.58), (0.11, -0.46), (0.16, 0.0)]
    shadow = [(0.0, -0.58), *stone[3:], (0.02, 0.0), (0.035, -0.4)]
    pebble = circle(0.25, -0.04, 0.045)
    return [[*figures("door", [stone, [(-0.27, 0), (0.3, 0)]]), *figures("solid", [shadow, pebble])]]


_DRAW = {
    "village": _village,
    "town": _town,
    "dungeon": _dungeon,
    "seat": _seat,
    "lair": _lair,
    "landmark": _landmark,
}


@cache
def marker_symbol(kind: MarkerKind, size: float) -> tuple[Layers, Box]:
    """Return a symbol about the origin, and its box."""
    layers = _DRAW[kind]()
    left, top, right, bottom = bounds(point for layer in layers for figure in layer for point in figure.line)
    x, y = (left + right) / 2, (top + bottom) / 2
    half_x, half_y = (right - x) * size + 0.05, (bottom - y) * size + 0.05
    return [
        [Figure(pen, [((u - x) * size, (v - y) * size) for u, v in line]) for pen, line in layer]
        for layer in layers
    ], (-half_x, -half_y, half_x, half_y)
