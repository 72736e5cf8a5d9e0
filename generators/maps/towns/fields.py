"""Worked land: strips, pastures, orchards, gardens, the green and the square."""

from itertools import pairwise

from .ink import SHADOW, Ink
from .plan import Plot, unpacked
from .trees import Tree, scallop
from .vectors import (
    Shape,
    area,
    clockwise,
    extent,
    grain,
    halves,
    heading,
    holds,
    inset,
    jitter,
    middle,
    oblong,
    ring,
    rounded,
    sides,
    stepped,
    unit,
)


def draw_plot(ink: Ink, plot: Plot) -> list[Tree]:
    """Draw a plot, and return the trees that grow in it."""
    draw = {
        "green": _green,
        "square": _square,
        "garden": _garden,
        "strips": _strips,
        "pasture": _pasture,
        "orchard": _orchard,
        "block": _block,
        "court": _court,
    }[plot.use]
    return draw(ink, clockwise(unpacked(plot.outline)))


def tuft(ink: Ink, point: complex, height: float = 3.4) -> None:
    for lean in (-0.55, 0, 0.55):
        foot = point + lean * 2.2
        ink.line("crack", [foot, foot + complex(lean, abs(lean) * 0.5 - 1) * height])


def _scattered(ink: Ink, shape: Shape, room: float) -> list[complex]:
    """Return points strewn over a shape, about one to each `room` square feet."""
    if not shape or not ink.art:
        return []
    (left, right), (top, bottom) = extent(shape, 1), extent(shape, 1j)
    count = min(200, round((right - left) * (bottom - top) / room))
    points = (complex(ink.stream.uniform(left, right), ink.stream.uniform(top, bottom)) for _ in range(count))
    return [point for point in points if holds(shape, point)]


def _fence(ink: Ink, shape: Shape) -> None:
    ink.line("crack", ink.shaky(shape + shape[:1], 22))
    for a, b in sides(shape) if ink.art else ():
        for post in stepped([a, b], 13)[1:]:
            ink.dot("bold", post)


def _hedge(ink: Ink, a: complex, b: complex) -> None:
    out = unit(b - a) * -1.1j
    for start, end in ((a + out, b + out), (b - out, a - out)):
        points = ink.shaky([start, end], 8, 1.1)
        ink.line("fine", [start, *(point for ends in pairwise(points) for point in scallop(*ends)[1:])])


def _hedgerows(ink: Ink, shape: Shape, percent: float) -> None:
    """Bound a field with plain lines that overshoot or, on a side in shade, perhaps with a hedge."""
    for a, b in sides(shape):
        if ink.art and 25 < abs(b - a) < 130 and ((b - a) / SHADOW).imag > 0 and ink.stream.chance(percent):
            _hedge(ink, a, b)
        else:
            over = unit(b - a) * 1.2
            ink.line("crack", ink.shaky([a - over, b + over], 28, 0.8))


def _strips(ink: Ink, shape: Shape) -> list[Tree]:
    """Draw long strips side by side: plowed, sown and fallow."""
    stream = ink.stream
    along = grain(shape) * stream.pick((1, 1, 1j))
    rest = inset(shape, 3.5)
    crop = stream.between(0, 3)
    while area(rest) > 60 and ink.art:
        low, high = extent(rest, along * 1j)
        width = stream.uniform(20, 36)
        band, rest = (rest, []) if high - low < width + 14 else halves(rest, along * 1j, low + width)
        crop = (crop + stream.pick((1, 1, 2))) % 4
        if crop == 3:
            for point in _scattered(ink, inset(band, 5), 900):
                tuft(ink, point)
            continue
        for a, b in ink.ruled(band, along, (4.6, 7.5, 6.5)[crop]):
            if crop == 1:
                ink.lines("hatch", ([d[0], d[-1]] for d in ink.dashes([a, b], 3.6, 7)))
            else:
                ink.line(
                    "hatch", ink.shaky([a + along * stream.random() * 2, b - along * stream.random() * 2], 55)
                )
    _hedgerows(ink, shape, 30)
    return []


def _pasture(ink: Ink, shape: Shape) -> list[Tree]:
    inner = inset(shape, 9)
    for point in _scattered(ink, inner, 650):
        tuft(ink, point)
    _fence(ink, shape)
    return [Tree(point, ink.stream.uniform(9, 13)) for point in _scattered(ink, inset(shape, 18), 2500)[:1]]


def _orchard(ink: Ink, shape: Shape) -> list[Tree]:
    ink.line("fine", ink.shaky(shape + shape[:1]))
    along = grain(shape)
    rows = list(ink.ruled(shape, along, 10))[::2]
    points = [p for a, b in rows if abs(b - a) > 18 for p in stepped([a + along * 9, b - along * 9], 20)]
    roomy = inset(shape, 6)
    return [
        Tree(p + jitter(ink.stream, 0.8), ink.stream.uniform(6.4, 7.6)) for p in points if holds(roomy, p)
    ]


def _garden(ink: Ink, shape: Shape) -> list[Tree]:
    stream, along = ink.stream, grain(shape)
    _hedgerows(ink, shape, 30)
    low, high = extent(shape, along)
    beds = halves(inset(shape, 3.5), along, low + (high - low) * stream.uniform(0.38, 0.62), 2)
    spacing = 3.8 if area(shape) < 2600 else 5.4
    trees = []
    for bed, way in zip(stream.shuffled(beds), (along, along * 1j), strict=True):
        if area(bed) < 60 or not ink.art:
            continue
        if way == along:
            ink.lines("hatch", ink.ruled(bed, way, spacing))
        elif inset(bed, 7) and stream.chance(45):
            trees.append(Tree(middle(bed), stream.uniform(7, 9)))
        else:
            for row in ink.ruled(bed, way, spacing * 1.5):
                for plant in stepped(row, spacing * 1.5)[1:-1]:
                    ink.dot("door", plant)
    return trees


def _well(ink: Ink, center: complex, radius: float) -> None:
    ink.shape("door", ring(center, radius, 14))
    ink.shape("solid", ring(center, radius * 0.52, 10))


def _green(ink: Ink, shape: Shape) -> list[Tree]:
    stream = ink.stream
    ink.shape("fine", rounded(shape))
    center, along = middle(shape), heading(stream.uniform(-0.08, 0.08)) * stream.pick((1, -1))
    tree, well = Tree(center + along * 11, stream.uniform(16, 19)), center - along * 21
    _well(ink, well, 5)
    for point in _scattered(ink, inset(shape, 5), 190):
        if abs(point - well) > 10 and abs(point - tree.center) > tree.radius + 4:
            tuft(ink, point)
    return [tree]


def _square(ink: Ink, shape: Shape) -> list[Tree]:
    """Draw a fountain, striped stalls and patches of cobbles."""
    stream, center, along = ink.stream, middle(shape), grain(shape)
    ink.shape("fine", ring(center, 11.5, 8, 1 / 16))
    _well(ink, center, 7)
    taken = [center]
    for a, b in sides(inset(shape, 17)):
        for point in stepped([a, b], 20)[1:-1]:
            if stream.chance(62) and abs(point - center) > 21 and all(abs(point - p) > 17 for p in taken):
                way = unit(b - a) * heading(stream.uniform(-0.02, 0.02))
                taken.append(point)
                ink.shape("object", oblong(point, way, 14, 9))
                for shift in (-4, 0, 4):
                    ink.shape("solid", oblong(point + way * shift, way, 1.8, 9))
    for point in _scattered(ink, shape, 260):
        if abs(point - center) > 16 and all(abs(point - p) > 12 for p in taken):
            ink.lines("crack", ([point + along * s, point + along * (s + 2.4)] for s in (0, 1.5 + 2j)))
    return []


def _block(ink: Ink, shape: Shape) -> list[Tree]:
    """Draw the yard walls that close the gaps between a block's houses."""
    ink.shape("crack", shape)
    return []


def _court(ink: Ink, shape: Shape) -> list[Tree]:
    for point in _scattered(ink, shape, 170):
        ink.dot("fine", point)
    if inset(shape, 6):
        return [Tree(middle(shape), 12 if inset(shape, 11) else 8)]
    return []
