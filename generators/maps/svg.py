"""Figures and text as SVG. Figures of one pen become one SVG path, since WeasyPrint is slow per element."""

import re
from collections.abc import Iterable
from html import escape
from typing import Literal, NamedTuple

from .geometry import Box, Polyline, bounds, overlaps
from .lettering import one_line

_UNITS_PER_SQUARE = 100
SANS = "'Alegreya Sans', sans-serif"
SERIF = "Spectral, serif"
LABEL_STYLE = f'font-family="{SANS}"'
CAPTION_STYLE = f'font-family="{SANS}" font-style="italic" text-anchor="middle"'
NUMBER_STYLE = f'font-family="{SERIF}" font-weight="700" text-anchor="middle"'

Pen = Literal[
    "hatch", "floor", "shade", "grid", "crack", "fine", "object", "wall", "door", "solid", "white", "bold"
]

# From the bottom up: fill, stroke, and the stroke's width in units.
_PENS: dict[Pen, tuple[str, str, float]] = {
    "hatch": ("none", "#000", 2.5),
    "floor": ("#fff", "none", 0),
    "shade": ("#e9e9e9", "none", 0),
    "grid": ("none", "#b8b8b8", 2.2),
    "crack": ("none", "#000", 2.5),
    "object": ("#fff", "#000", 4.5),
    "fine": ("none", "#000", 3.2),
    "wall": ("none", "#000", 12.5),
    "door": ("#fff", "#000", 6),
    "solid": ("#000", "none", 0),
    "white": ("#fff", "none", 0),
    "bold": ("none", "#000", 8),
}
# The first pen's path. Cracks are drawn alike, but no floor follows them.
_HATCHING = re.compile(
    r'<path fill="none" stroke="#000" stroke-width="2.5"[^>]*/>(?=<path fill="#fff" stroke="none")'
)


class Figure(NamedTuple):
    pen: Pen
    line: Polyline


def figures(pen: Pen, lines: Iterable[Polyline]) -> list[Figure]:
    return [Figure(pen, line) for line in lines]


def figures_in(drawn: Iterable[Figure], window: Box) -> list[Figure]:
    return [figure for figure in drawn if overlaps(bounds(figure.line, 0.1), window)]


def _in_units(squares: float) -> int:
    return round(squares * _UNITS_PER_SQUARE)


def svg_paths(drawn: Iterable[Figure]) -> str:
    strokes: dict[Pen, list[str]] = {pen: [] for pen in _PENS}
    for pen, line in drawn:
        strokes[pen].append(
            "M"
            + "L".join([f"{round(x * _UNITS_PER_SQUARE)} {round(y * _UNITS_PER_SQUARE)}" for x, y in line])
        )
    return "".join(
        f'<path fill="{fill}" stroke="{stroke}" stroke-width="{width}" stroke-linecap="round" '
        f'stroke-linejoin="round" d="{"".join(strokes[pen])}"/>'
        for pen, (fill, stroke, width) in _PENS.items()
        if strokes[pen]
    )


def pdf_paths(drawn: Iterable[Figure]) -> str:
    """Return what `svg_paths` draws as the operators of a PDF, in squares."""
    strokes: dict[Pen, list[str]] = {pen: [] for pen in _PENS}
    for pen, line in drawn:
        first, *rest = (f"{x:.2f} {y:.2f}" for x, y in line)
        strokes[pen].append(f"{first} m " + "".join(f"{each} l " for each in rest))
    operators = ["1 J 1 j"]
    for pen, (fill, stroke, width) in _PENS.items():
        if strokes[pen]:
            paint = "f" if stroke == "none" else "S" if fill == "none" else "B"
            style = f"{_gray(fill):.3f} g {_gray(stroke):.3f} G {width / _UNITS_PER_SQUARE:g} w"
            operators.append(f"{style} {''.join(strokes[pen])}{paint}")
    return "\n".join(operators)


def _gray(color: str) -> float:
    """Return a pen's color from 0 for black to 1. They are all gray."""
    return 0 if color == "none" else int(color[1:].ljust(6, color[1])[:2], 16) / 255


def without_hatching(svg: str) -> str:
    """Return a map without the strokes round its walls, which take most of its ink."""
    return _HATCHING.sub("", svg)


def svg_text(words: str, x: float, y: float, size: float, style: str, upright: bool = True) -> str:
    """Return a text element.

    Capitals are centered on y by arithmetic, since renderers do not agree on how to do it.
    """
    if upright:
        place = f'x="{_in_units(x)}" y="{_in_units(y + size * 0.32)}"'
    else:
        place = f'transform="translate({_in_units(x + size * 0.32)} {_in_units(y)}) rotate(-90)"'
    return f'<text {place} font-size="{_in_units(size)}" {style}>{escape(words)}</text>'


def _view_box(box: Box) -> tuple[int, int, int, int]:
    left, top, right, bottom = map(_in_units, box)
    return left, top, right - left, bottom - top


def svg_window(body: str, box: Box) -> str:
    """Return the body with all that lies outside a box cut off."""
    x, y, width, height = _view_box(box)
    return (
        f'<svg x="{x}" y="{y}" width="{width}" height="{height}" viewBox="{x} {y} {width} {height}" '
        f'overflow="hidden">{body}</svg>'
    )


def svg_document(body: str, box: Box, width_mm: float, height_mm: float, description: str) -> str:
    """Return a whole SVG of a box. It has no id and no style sheet, so a page can hold many."""
    x, y, width, height = _view_box(box)
    label = escape(one_line(description))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width_mm}mm" height="{height_mm}mm" '
        f'viewBox="{x} {y} {width} {height}" role="img" aria-label="{label}">{body}</svg>'
    )
