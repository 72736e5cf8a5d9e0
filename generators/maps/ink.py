"""Marks on paper. All that are drawn alike become one SVG path, since WeasyPrint is slow per element."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from .geometry import Box, Line, bounds, overlap

UNITS = 100  # to a square
SANS = "'Alegreya Sans', sans-serif"
SERIF = "Spectral, serif"

Pen = Literal[
    "hatch", "floor", "shade", "grid", "crack", "fine", "thing", "wall", "leaf", "solid", "white", "bold"
]

# From the bottom up: fill, stroke, and the stroke's width in units.
PENS: dict[Pen, tuple[str, str, float]] = {
    "hatch": ("none", "#000", 2.5),
    "floor": ("#fff", "none", 0),
    "shade": ("#e9e9e9", "none", 0),
    "grid": ("none", "#b8b8b8", 2.2),
    "crack": ("none", "#000", 2.5),
    "thing": ("#fff", "#000", 4.5),
    "fine": ("none", "#000", 3.2),
    "wall": ("none", "#000", 12.5),
    "leaf": ("#fff", "#000", 6),
    "solid": ("#000", "none", 0),
    "white": ("#fff", "none", 0),
    "bold": ("none", "#000", 8),
}


class Mark(NamedTuple):
    pen: Pen
    line: Line


def marks(pen: Pen, lines: Iterable[Line]) -> list[Mark]:
    return [Mark(pen, line) for line in lines]


def within(drawn: Iterable[Mark], window: Box) -> list[Mark]:
    return [mark for mark in drawn if overlap(bounds(mark.line, 0.1), window)]


def paths(drawn: Iterable[Mark]) -> str:
    strokes: dict[Pen, list[str]] = {pen: [] for pen in PENS}
    for pen, line in drawn:
        strokes[pen].append("M" + "L".join([f"{round(x * UNITS)} {round(y * UNITS)}" for x, y in line]))
    return "".join(
        f'<path fill="{fill}" stroke="{stroke}" stroke-width="{width}" stroke-linecap="round" '
        f'stroke-linejoin="round" d="{"".join(strokes[pen])}"/>'
        for pen, (fill, stroke, width) in PENS.items()
        if strokes[pen]
    )


def text(words: str, x: float, y: float, size: float, style: str, upright: bool = True) -> str:
    """Our own words, never a user's. Capitals are centered on y, which renderers do not agree how to do."""
    place = f'x="{round(x * UNITS)}" y="{round((y + size * 0.32) * UNITS)}"'
    if not upright:
        place = f'transform="translate({round((x + size * 0.32) * UNITS)} {round(y * UNITS)}) rotate(-90)"'
    return f'<text {place} font-size="{round(size * UNITS)}" {style}>{words}</text>'


def view_box(box: Box) -> str:
    left, top, right, bottom = (round(edge * UNITS) for edge in box)
    return f"{left} {top} {right - left} {bottom - top}"
