"""Trees from above. Crowns that touch are drawn as one wood."""

from collections.abc import Sequence
from typing import NamedTuple

from .ink import SHADOW, Ink
from .vectors import Line, dot, heading, jitter, sides, unit

_CELL = 40


class Tree(NamedTuple):
    center: complex
    radius: float
    conifer: bool = False


def draw_trees(ink: Ink, trees: Sequence[Tree], rich: bool) -> None:
    cells: dict[tuple[int, int], list[int]] = {}
    for index, tree in enumerate(trees):
        cells.setdefault((int(tree.center.real // _CELL), int(tree.center.imag // _CELL)), []).append(index)
    ink.new_layer()
    for (column, row), indexes in cells.items():
        near = [n for x in (-1, 0, 1) for y in (-1, 0, 1) for n in cells.get((column + x, row + y), ())]
        for index in indexes:
            center, radius, conifer = tree = trees[index]
            touching = [
                (n > index, trees[n])
                for n in near
                if n != index and abs(trees[n].center - center) < radius + trees[n].radius
            ]
            if conifer:
                _conifer(ink, tree, rich)
            else:
                _crown(ink, tree, touching, rich)


def _crown(ink: Ink, tree: Tree, touching: list[tuple[bool, Tree]], rich: bool) -> None:
    """Draw the scallops that show: all round the edge of a wood, and within it those on the shaded side."""
    center, radius, _ = tree
    stream = ink.stream
    count, start = round(4.6 + radius * 0.3), stream.random()
    rays = (heading(start + (n + stream.uniform(-0.2, 0.2)) / count) for n in range(count))
    cusps = [center + ray * radius * stream.uniform(0.8, 0.92) for ray in rays]
    if not touching and radius > 7.7:
        ink.shape("floor", [center + (cusp - center) * 1.08 for cusp in cusps])
    strokes: list[tuple[bool, Line]] = []
    for a, b in sides(cusps):
        lobe = scallop(a, b)
        shaded = dot(unit(a + b - 2 * center), SHADOW)
        covered = [any(abs(p - other.center) < other.radius * 0.88 for _, other in touching) for p in lobe]
        if all(covered[1:-1]):
            above = any(
                over and abs(lobe[2] - other.center) < other.radius * 0.85 for over, other in touching
            )
            if above or shaded < (0.3 if rich else 0.75) or not ink.art:
                continue
            heavy = False
        else:
            lobe = lobe[1 if covered[1] else 0 : -1 if covered[-2] else None]
            heavy = shaded > -0.1 and ink.art
        if strokes and strokes[-1][0] == heavy and strokes[-1][1][-1] == lobe[0]:
            strokes[-1][1].extend(lobe[1:])
        else:
            strokes.append((heavy, lobe))
        if rich and heavy and shaded > 0.35 and radius > 9:
            for share in (0.25, 0.7):
                foot = a + (b - a) * share
                ink.line("crack", [foot, foot + unit(center - foot) * radius * stream.uniform(0.16, 0.34)])
    for heavy, line in strokes:
        ink.line("door" if heavy else "fine", line)
    if ink.art and not touching:
        top = center + jitter(stream, radius * 0.15)
        if radius > 9:
            ink.line("crack", scallop(top + radius * (0.28 - 0.12j), top + radius * (-0.12 + 0.22j)))
        else:
            ink.dot("fine", top)


def scallop(a: complex, b: complex) -> Line:
    """Return an arc that bulges to the left. A small one needs fewer points."""
    side = b - a
    if abs(side) < 9.5:
        return [a, a + side * (0.27 - 0.3j), a + side * (0.73 - 0.3j), b]
    return [a, a + side * (0.16 - 0.25j), a + side * (0.5 - 0.36j), a + side * (0.84 - 0.25j), b]


def _conifer(ink: Ink, tree: Tree, rich: bool) -> None:
    center, radius, _ = tree
    stream = ink.stream
    start = stream.random()
    rays = [heading(start + n / 16) for n in range(16)]
    star = [center + ray * radius * (stream.uniform(0.9, 1.1), 0.62)[n % 2] for n, ray in enumerate(rays)]
    ink.shape("object", star)
    for point in star[1::2]:
        if ink.art and dot(point - center, SHADOW) > (0 if rich else radius * 0.4):
            ink.line("fine", [point, center + (point - center) * 0.15])
