"""Panels: the parts of a sheet that are drawn, with every piece in a planned place. Lengths are mm.

A panel holds tiles, such as a stat or a slot, and a tile holds pieces. On a phone the tiles wrap.
"""

import re
from math import ceil
from typing import Literal

from msgspec import Struct

from ..mechanics.marks import Marks
from ..views.parts import Section
from . import measure
from .measure import MM_PER_POINT

LEADING = 1.1
SMALL = 6.0  # The least type, in points.
_DIE = re.compile(r"[0-9]{0,2}d(4|6|8|10|12|20|100)")
_DIE_EMS = {"bare": 2.1, "one": 2.6, "several": 3.0}  # As in artwork/shapes.py.
_BOX_EM = 0.8  # The width of ☐.


class Piece(Struct, frozen=True):
    """`name` is that of an icon or drawing. With a `field`, a fillable sheet has that in the text's place."""

    kind: Literal["text", "icon", "drawing", "die", "boxes", "field", "check"]
    style: str
    classes: str = ""
    text: str = ""
    lead: str = ""
    name: str = ""
    field: str = ""
    numbers: tuple[int, ...] = ()  # Of the boxes in one row.


class Tile(Struct, frozen=True):
    style: str
    classes: str
    pieces: list[Piece]
    part: str = ""
    key: str = ""
    number: str = ""  # In its corner.


class Panel(Struct, frozen=True):
    section: Section  # For its heading and its marks. The tiles show its lines.
    width: float
    height: float
    tiles: list[Tile]
    heading_width: float = 0  # If a tile stands beside the heading.


def place(x: float, y: float, width: float = 0, height: float = 0, size: float = 0) -> str:
    """Return the CSS of a place, with the size of its type in points."""
    style = f"left:{x:.2f}mm;top:{y:.2f}mm"
    if width:
        style += f";width:{width:.2f}mm"
    if height:
        style += f";height:{height:.2f}mm"
    return f"{style};font-size:{size:.2f}pt" if size else style


def heading_height(section: Section, width: float, size: float) -> float:
    em = size * MM_PER_POINT
    return measure.heading_height(section, width / em) * em


def text_mm(text: str, size: float, style: str = "plain") -> float:
    return measure.text_width(text, style) * size * MM_PER_POINT


def text_height(text: str, width: float, size: float, style: str = "plain", lead: str = "") -> float:
    """Return the height of a text that wraps, after a lead in bold."""
    if not (text or lead):
        return 0
    em = size * MM_PER_POINT
    words = [*measure.word_widths(lead, "bold"), *measure.word_widths(text, style)]
    return measure.count_lines(words, width / em * 0.98) * LEADING * em


def size_to_fit(text: str, width: float, largest: float, style: str) -> float:
    """Return the size of type, up to the largest, in which a text is one line."""
    return max(SMALL, min(largest, 0.97 * width / (text_mm(text, 1, style) or 1e-3)))


def label(
    x: float, y: float, width: float, size: float, text: str, classes: str = "", lead: str = ""
) -> Piece:
    return Piece("text", place(x, y, width, size=size), classes, text, lead)


def figure(
    x: float, y: float, width: float, largest: float, text: str, field: str = "", classes: str = "figure"
) -> Piece:
    """Return a large number, with its middle at this point."""
    size = size_to_fit(text or "00", width, largest, "figure")
    width = max(width, text_mm(text, size, "figure")) + 1
    style = place(x - width / 2, y - size * MM_PER_POINT * 0.53, width, size=size)
    return Piece("text", style, classes, text, field=field)


def write_in(
    x: float, y: float, width: float, height: float, size: float, field: str, classes: str = ""
) -> Piece:
    """Return a place that is empty on paper, and a field on a fillable sheet."""
    return Piece("field", place(x, y, width, height, size), classes, field=field)


def icon(name: str, x: float, y: float, size: float, alt: str = "") -> Piece:
    return Piece("icon", place(x, y, size=size / MM_PER_POINT), text=alt, name=name)


def drawing(name: str, x: float, y: float, size: float, plain: str = "") -> Piece:
    """Return a drawing. Without art, a box with the classes `plain` stands for it, if there are any."""
    return Piece("drawing", place(x, y, size=size / MM_PER_POINT), plain, name=name)


def die_shape(text: str) -> str:
    """Return the drawing of a die such as d8 or 2d6, or nothing for any other text."""
    found = _DIE.fullmatch(text)
    return f"d{found[1]}" if found else ""


def die(text: str, x: float, y: float, size: float, *, bare: bool = False) -> Piece:
    """Return a die's name, or `bare` its sides, within its outline. The two are one run of text."""
    shape = die_shape(text)
    form = "bare" if bare else "one" if text == shape else "several"
    em = max(size / _DIE_EMS[form], SMALL * MM_PER_POINT)
    top = y + size * (0.57 if shape == "d4" else 0.5) - em * LEADING / 2
    style = place(x, top, size, size=em / MM_PER_POINT)
    return Piece("die", style, form, text.removeprefix("d") if bare else text, name=f"{shape}-{form}")


def step_dice(marks: Marks, field: str, x: float, y: float, size: float, across: int) -> list[Piece]:
    """Return dice to cross off, in rows of so many."""
    pieces = []
    for index, name in enumerate(marks.labels):
        left, top = x + index % across * size * 1.04, y + index // across * size
        pieces.append(die(name, left, top, size, bare=True))
        if field:
            pieces.append(Piece("check", place(left, top, size, size), field=f"{field}-{index + 1}"))
    return pieces


def box_rows(count: int, field: str, middle: float, y: float, pitch: float, across: int) -> list[Piece]:
    """Return boxes to tick, in centered rows of at most so many."""
    size, width = pitch / _BOX_EM / MM_PER_POINT, across * pitch + 2
    rows = [range(start + 1, min(count, start + across) + 1) for start in range(0, count, across)]
    return [
        Piece(
            "boxes",
            place(middle - width / 2, y + index * pitch, width, size=size),
            field=field,
            numbers=tuple(row),
        )
        for index, row in enumerate(rows)
    ]


def even_rows(count: int, most: int) -> tuple[int, int]:
    """Return the fewest rows that hold so many things, and how many go across."""
    rows = max(1, ceil(count / max(1, most)))
    return rows, max(1, ceil(count / rows))
