"""Buildings and walls from above."""

from cmath import phase
from collections.abc import Sequence
from itertools import pairwise
from math import inf
from typing import NamedTuple

from ..svg import Pen
from .ground import TOWER_RADIUS
from .ink import SHADOW, Ink
from .plan import Building, unpacked
from .vectors import (
    Line,
    Shape,
    chord,
    clipped,
    clockwise,
    dot,
    extent,
    grain,
    middle,
    oblong,
    ring,
    stepped,
    strip,
    unit,
)


class _Style(NamedTuple):
    outline: Pen
    strokes: Pen
    spacing: float
    fading: float  # the share of a slope that a stroke may leave bare
    shadow: float


# By the most buildings on a plan: the more there are, the less ink each one gets.
_STYLES = (
    (50, _Style("object", "fine", 3.1, 0.22, 2)),
    (110, _Style("fine", "crack", 4, 0.4, 2)),
    (inf, _Style("fine", "crack", 5, 0.5, 1.3)),
)


def draw_buildings(ink: Ink, buildings: Sequence[Building], numbers: bool) -> None:
    """Draw every roof, and those of keyed places in black."""
    style = next(style for most, style in _STYLES if len(buildings) <= most)
    parts = [
        (clockwise(unpacked(each.roof)), clockwise(unpacked(each.wing)), numbers and each.number > 0)
        for each in buildings
    ]
    ink.new_layer()
    for roof, wing, _ in parts if ink.art else ():
        for shape in (roof, wing):
            ink.line("solid", [corner + SHADOW * style.shadow for corner in shape])
    ink.new_layer()
    for roof, wing, keyed in parts:
        _roof(ink, roof, grain(roof), style, keyed=keyed, gabled=bool(wing))
    ink.new_layer()
    for roof, wing, keyed in parts:
        if wing:
            out = grain(roof) * 1j
            out *= 1 if dot(middle(wing) - middle(roof), out) > 0 else -1
            _roof(ink, _joined(roof, wing, out), out, style, keyed=keyed, gabled=True)


def _joined(roof: Shape, wing: Shape, out: complex) -> Shape:
    """Return a wing whose ridge runs up into the main roof between two valleys."""
    outer = clipped(wing, out, extent(roof, out)[1])
    if len(outer) < 3:
        return wing
    points = outer + chord(wing, middle(wing), out)[:1]
    center = middle(points)
    return sorted(points, key=lambda point: phase(point - center))


def _roof(ink: Ink, shape: Shape, along: complex, style: _Style, *, keyed: bool, gabled: bool) -> None:
    stream = ink.stream
    dark = along * (1j if dot(along * 1j, SHADOW) > 0 else -1j)
    low, high = extent(shape, dark)
    at, half = (low + high) / 2, (high - low) / 2
    if style.outline == "fine" or not ink.art:
        ink.line("floor", shape)
    ink.shape(style.outline if ink.art else "fine", shape)
    ridge = chord(shape, dark * at, along)
    if not ridge:
        return
    slope = clipped(shape, dark, at)
    if keyed:
        _black_roof(ink, shape, ridge, dark)
        return
    if not gabled and len(shape) == 4 and abs(ridge[1] - ridge[0]) > half * 2.6 and stream.chance(35):
        ridge = [ridge[0] + along * half * 0.8, ridge[1] - along * half * 0.8]
        for corner in shape:
            ink.line(style.strokes, [corner, min(ridge, key=lambda end: abs(end - corner))])
        slope = sorted(
            ridge + [p for p in shape if dot(p, dark) > at], key=lambda p: phase(p - middle(slope))
        )
    elif ink.art and stream.chance(30):
        place = ridge[0] + (ridge[1] - ridge[0]) * stream.pick((0.22, 0.78)) - dark * half * 0.4
        ink.line("solid", oblong(place, along, 2.8, 2.8))
    ink.line(style.strokes, ridge)
    if ink.art:
        for top, eave in ink.ruled(slope, dark, style.spacing):
            ink.line(style.strokes, [top, eave + (top - eave) * stream.uniform(0.03, style.fading)])


def _black_roof(ink: Ink, shape: Shape, ridge: Line, dark: complex) -> None:
    """Draw a roof that shows from across a table: one slope black, and the other closely hatched."""
    at = dot(ridge[0], dark)
    ink.shape("solid", clipped(shape, dark, at))
    if ink.art:
        ink.lines("fine", ink.ruled(clipped(shape, -dark, -at), dark, 2.8))
    ink.shape("bold" if ink.art else "fine", shape)


def draw_walls(ink: Ink, walls: Sequence[Line]) -> None:
    """Draw battlements with round towers, and a square one at each gate or water's edge."""
    ink.new_layer()
    for wall in walls:
        for a, b in pairwise(wall):
            along = unit(b - a)
            ink.shape("door", strip(a, b, 7.5))
            # The core runs clockwise, so the battlements are on the left.
            for point in stepped([a, b], 10.5)[1:-1] if ink.art else ():
                ink.line("solid", oblong(point - along * 2.4j, along, 5.6, 3.6))
    ink.new_layer()
    for wall in walls:
        side = TOWER_RADIUS * 1.65
        towers = [oblong(a, unit(b - a), side, side) for a, b in (wall[:2], wall[:-3:-1])]
        for tower in towers + [ring(point, TOWER_RADIUS - 1, 14) for point in wall[1:-1]]:
            center = middle(tower)
            ink.line("floor", tower)
            ink.shape("bold", tower)
            if ink.art:
                top = [center + (corner - center) * 0.62 for corner in tower]
                ink.shape("crack", top)
                ink.lines(
                    "crack", ([center, p] for p in top if dot(p - center, SHADOW) > -2.5 or len(top) == 4)
                )
