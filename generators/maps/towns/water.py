"""Rivers and shores, and what crosses them or floats on them."""

from itertools import pairwise

from .ground import Ground
from .ink import SHADOW, Ink
from .plan import Crossing, River, TownPlan, unpacked
from .vectors import (
    Line,
    Shape,
    beside,
    chord,
    clockwise,
    dot,
    gap_to,
    heading,
    jitter,
    oblong,
    ring,
    runs,
    smoothed,
    stepped,
    strip,
    tangents,
    unit,
)


def draw_water(ink: Ink, plan: TownPlan, ground: Ground) -> None:
    """Draw the banks first and the water over them, so that a river opens into the sea."""
    sea = clockwise(unpacked(plan.sea))
    coasts = runs(sea, (ground.shows(point, -70) for point in sea))
    outlines = [[point + jitter(ink.stream, 0.8) for point in _soft(sea)]] if sea else []
    if plan.river:
        outlines.append(_river_outline(ink, plan.river))
    ink.new_layer()
    for outline in outlines:
        ink.shape("wall" if ink.art and plan.size == "village" else "bold", outline)
    for outline in outlines:
        ink.new_layer()
        ink.shape("shade" if ink.art else "floor", outline)
    ink.new_layer()
    for coast in coasts:
        for offset, longest, percent in ((5, 20, 100), (11, 9, 100), (19, 5, 85), (31, 3, 55)):
            ripple = smoothed(beside(coast, offset))
            for run in runs(ripple, (offset > 20 or not _in_river(plan.river, point) for point in ripple)):
                ink.lines("crack", ink.dashes(run, 10, longest, percent))
    if sea:
        _waves(ink, sea, ground)
    if plan.river:
        line = smoothed(unpacked(plan.river.line))
        for share, longest, percent in ((-0.31, 10, 100), (0.31, 10, 100), (-0.1, 3, 50), (0.1, 3, 50)):
            course = beside(line, plan.river.width * share)[16 if plan.river.spring else 0 :]
            for run in runs(course, (not ground.is_sea(point) for point in course)):
                ink.lines("crack", ink.dashes(run, 10, longest, percent))
        if plan.river.spring:
            _spring(ink, plan.river)


def _in_river(river: River | None, point: complex) -> bool:
    return river is not None and gap_to(unpacked(river.line), point) < river.width / 2


def _soft(sea: Shape) -> Shape:
    """Return the sea with its short sides smoothed. The long ones lie off the plan."""
    points = []
    for a, b in pairwise(sea + sea[:1]):
        points += [a + (b - a) / 4, b - (b - a) / 4] if abs(b - a) < 60 else [a, b]
    return points


def _river_outline(ink: Ink, river: River) -> Shape:
    line = smoothed(unpacked(river.line))
    swell = ink.stream.random()
    banks: tuple[Line, Line] = [], []
    for n, (point, along) in enumerate(zip(line, tangents(line), strict=True)):
        grown = min(1, 0.15 + n / 18) if river.spring else 1
        # A young brook wanders within the bed that it will fill.
        point += along * 1j * (1 - grown) * river.width * 0.45 * heading(n / 5).imag
        for hand, bank in zip((-1, 1), banks, strict=True):
            half = (river.width / 2 + 1.6 * heading(swell * hand + n / (10 + 2 * hand)).real) * grown
            bank.append(point + along * 1j * hand * half + jitter(ink.stream, 0.5))
    return smoothed(banks[0]) + smoothed(banks[1])[::-1] if river.spring else banks[0] + banks[1][::-1]


def _spring(ink: Ink, river: River) -> None:
    """Draw the rocks that a brook rises among."""
    source, below, *_ = unpacked(river.line)
    for place, size in ((-3, 6), (1 + 8j, 4.4), (2 - 8j, 4), (-10 + 6j, 3), (-9 - 7j, 2.4), (10 + 9j, 2)):
        corners = ring(source + unit(below - source) * place, size, 6, ink.stream.random())
        ink.new_layer()
        ink.shape("door", [corner + jitter(ink.stream, size / 4) for corner in corners])


def _waves(ink: Ink, sea: Shape, ground: Ground) -> None:
    crests = (0, 2.5 + 0.8j, 5 - 1.4j, 7.5 + 0.8j, 10 + 0.8j, 12.5 - 1.4j, 15 + 0.8j, 17.5)
    drawn: Line = []
    for _ in range(160 if ink.art else 0):
        point = complex(ink.stream.random() * ground.width, ink.stream.random() * ground.height)
        if ground.is_sea(point) and gap_to(sea, point) > 58 and all(abs(point - p) > 30 for p in drawn):
            drawn.append(point)
            ink.line("crack", [point + each for each in crests])


def draw_crossings(ink: Ink, plan: TownPlan, ground: Ground) -> None:
    ink.new_layer()
    for way in plan.ways:
        end = unpacked(way.line)[-1]
        if way.bearing and ground.shows(end) and plan.sea:
            _ferry(ink, [end, leaving_point(plan, way.line)])
    ink.new_layer()
    for crossing in plan.crossings:
        {"bridge": _bridge, "ford": _ford, "jetty": _jetty}[crossing.kind](ink, crossing)


def leaving_point(plan: TownPlan, path: tuple[int, ...]) -> complex:
    """Return where a road meets the plan's edge, by land or by boat."""
    line = unpacked(path)
    frame = oblong(complex(plan.width, plan.height) / 2, 1, plan.width, plan.height)
    for a, b in pairwise(line):
        if not (0 < b.real < plan.width and 0 < b.imag < plan.height):
            return (chord(frame, a, unit(b - a)) or [b])[-1]
    return (chord(frame, line[-1], unit(line[-1] - line[0])) or line)[-1]


def _ferry(ink: Ink, line: Line) -> None:
    points = stepped(line, 5)
    ink.lines("door", (points[n : n + 2] for n in range(2, len(points), 2)))


def _bridge(ink: Ink, crossing: Crossing) -> None:
    a, b = unpacked(crossing.line)
    along, half = unit(b - a), crossing.width / 2
    a, b = a - along * 2, b + along * 2
    deck = strip(a, b, crossing.width)
    ink.shape("floor", strip(a, b, crossing.width, 2))
    ink.lines("crack", ink.ruled(deck, along * 1j, 3.4))
    for out in (along * 1j, along * -1j):
        rail = [
            a + out * (half + 4) - along * 5,
            a + out * half,
            b + out * half,
            b + out * (half + 4) + along * 5,
        ]
        ink.line("wall" if dot(out, SHADOW) > 0 else "bold", rail)


def _ford(ink: Ink, crossing: Crossing) -> None:
    a, b = unpacked(crossing.line)
    across = unit(b - a) * 1j * crossing.width / 2
    points = stepped([a, b], 3.5)
    for side in (across, -across):
        ink.lines("fine", ([p + side for p in points[n : n + 2]] for n in range(1, len(points), 2)))
    for point in stepped([a, b], 6.5)[1:-1]:
        stone = [corner + jitter(ink.stream, 0.5) for corner in ring(point + jitter(ink.stream, 1.2), 2.4, 6)]
        ink.shape("object", stone)


def _jetty(ink: Ink, crossing: Crossing) -> None:
    a, b = unpacked(crossing.line)
    along, stream = unit(b - a), ink.stream
    deck = strip(a, b, crossing.width)
    ink.shape("object", deck)
    ink.lines("fine", ink.ruled(deck, along * 1j, 3.2))
    for point in stepped([a, b], 15)[1:]:
        for hand in (1j, -1j):
            ink.dot("wall", point + along * hand * crossing.width / 2)
    for hand in stream.pick(((1j,), (-1j,), (1j, -1j))):
        center = b - along * stream.uniform(2, 12) + along * hand * (crossing.width / 2 + 7.5)
        _boat(ink, center, along * heading(stream.uniform(-0.025, 0.025)))


def _boat(ink: Ink, center: complex, along: complex) -> None:
    side = [13, 9 + 2.6j, 3 + 4.2j, -4 + 4.2j, -10 + 2.6j]
    hull = side + [point.conjugate() for point in side[:0:-1]]
    ink.shape("object", [center + along * point for point in hull])
    ink.lines("fine", ([center + along * complex(x, y) for y in (-4, 4)] for x in (-4, 3)))
