"""Buildings and walls from above."""

from cmath import phase
from collections.abc import Sequence
from itertools import pairwise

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
    sides,
    stepped,
    strip,
    uniform,
    unit,
)


def draw_buildings(ink: Ink, buildings: Sequence[Building], numbers: bool) -> None:
    """Draw every roof, and those of keyed places in black."""
    parts = [
        (clockwise(unpacked(each.roof)), clockwise(unpacked(each.wing)), numbers and each.number > 0)
        for each in buildings
    ]
    ink.new_layer()
    for roof, wing, _ in parts if ink.art else ():
        for shape in (roof, wing):
            ink.shape("solid", [corner + SHADOW * 1.9 for corner in shape])
    ink.new_layer()
    for roof, wing, keyed in parts:
        _roof(ink, roof, grain(roof), keyed, plain=bool(wing))
    ink.new_layer()
    for roof, wing, keyed in parts:
        if wing:
            out = grain(roof) * 1j
            out *= 1 if dot(middle(wing) - middle(roof), out) > 0 else -1
            _roof(ink, _joined(roof, wing, out), out, keyed, plain=True)


def _joined(roof: Shape, wing: Shape, out: complex) -> Shape:
    """Return a wing whose ridge runs up into the main roof between two valleys."""
    outer = clipped(wing, out, extent(roof, out)[1])
    if len(outer) < 3:
        return wing
    points = outer + chord(wing, middle(wing), out)[:1]
    center = middle(points)
    return sorted(points, key=lambda point: phase(point - center))


def _roof(ink: Ink, shape: Shape, along: complex, keyed: bool, plain: bool) -> None:
    stream = ink.stream
    dark = along * (1j if dot(along * 1j, SHADOW) > 0 else -1j)
    low, high = extent(shape, dark)
    at, half = (low + high) / 2, (high - low) / 2
    ink.shape("object", shape)
    ridge = chord(shape, dark * at, along)
    if not ridge:
        return
    slope = clipped(shape, dark, at)
    if keyed:
        _black_roof(ink, shape, ridge, dark)
        return
    if not plain and len(shape) == 4 and abs(ridge[1] - ridge[0]) > half * 2.6 and stream.chance(35):
        ridge = [ridge[0] + along * half * 0.8, ridge[1] - along * half * 0.8]
        for corner in shape:
            ink.line("fine", [corner, min(ridge, key=lambda end: abs(end - corner))])
        slope = sorted(
            ridge + [p for p in shape if dot(p, dark) > at], key=lambda p: phase(p - middle(slope))
        )
    elif ink.art and stream.chance(40):
        place = ridge[0] + (ridge[1] - ridge[0]) * stream.pick((0.22, 0.78)) - dark * half * 0.4
        ink.shape("solid", oblong(place, along, 3.2, 3.2))
    ink.line("fine", ridge)
    if ink.art:
        for top, eave in ink.ruled(slope, dark, 3.1):
            ink.line("fine", [top, eave + (top - eave) * uniform(stream, 0, 0.22)])


def _black_roof(ink: Ink, shape: Shape, ridge: Line, dark: complex) -> None:
    """Draw a roof that shows from across a table: one slope black, and the other closely hatched."""
    at = dot(ridge[0], dark)
    ink.shape("solid", clipped(shape, dark, at))
    ink.lines("fine", ink.ruled(clipped(shape, -dark, -at), dark, 1.9))
    ink.shape("bold", shape)


def draw_walls(ink: Ink, walls: Sequence[Line]) -> None:
    """Draw battlements with round towers, and a square one at each gate or water's edge."""
    ink.new_layer()
    for wall in walls:
        for a, b in pairwise(wall):
            ink.shape("solid" if ink.art else "object", strip(a, b, 7.5))
    ink.new_layer()
    for wall in walls if ink.art else ():
        for a, b in pairwise(wall):
            along = unit(b - a)
            for point in stepped([a, b], 7)[1:-1]:
                ink.shape("floor", oblong(point + along * 0.6j, along, 4.6, 3))
    ink.new_layer()
    for wall in walls:
        side = TOWER_RADIUS * 1.65
        towers = [oblong(a, unit(b - a), side, side) for a, b in (wall[:2], wall[:-3:-1])]
        for tower in towers + [ring(point, TOWER_RADIUS - 1, 16) for point in wall[1:-1]]:
            center = middle(tower)
            ink.shape("object", tower)
            ink.shape("wall", tower)
            top = [center + (corner - center) * 0.56 for corner in tower]
            ink.shape("fine", top)
            for a, b in sides(top):
                if dot(a + b - 2 * center, SHADOW) > 0:
                    ink.shape("solid", [center, a, b])
