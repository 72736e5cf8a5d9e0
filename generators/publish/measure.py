"""How tall parts will be, from the fonts' own widths. The numbers mirror parts.css, and are in ems.

Planning from these lets a page be laid out once, and lets HTML print right without WeasyPrint.
"""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Any

from ..mechanics.marks import Marks
from ..views.parts import Line, Section
from .fonts import font, typeface

MM_PER_POINT = 25.4 / 72
LEADING = 1.2
_GAP = 0.34
_RULED = 0.62
_TRACK = 2.45
_COUNTER = 2.35
_NUMBER = 1.55
_BOX = 1.12
_MOST_BESIDE = 10
SECTION_GAP = 0.85
MAJOR_GAP = 1.7
MAJOR_SIZE = 1.6
_FACES = {
    "plain": ("Alegreya Sans", "Regular"),
    "bold": ("Alegreya Sans", "Bold"),
    "italic": ("Alegreya Sans", "Italic"),
    "caps": ("Alegreya Sans", "ExtraBold"),
    "title": ("Spectral", "ExtraBold"),
    "sign": ("Spectral", "Italic"),
}


class _Widths(dict[str, float]):
    def __init__(self, face: str) -> None:
        import uharfbuzz  # noqa: PLC0415

        self.font: Any = uharfbuzz.Font(typeface(font(*_FACES[face])))
        # Figures are set lining and tabular, and so all have one width.
        self.update(dict.fromkeys("0123456789", 0.6 if face == "title" else 0.5))

    def __missing__(self, letter: str) -> float:
        glyph = self.font.get_nominal_glyph(ord(letter))
        foreign = 1.1 if ord(letter) > 0x2000 else 0.75  # From a font unknown to us.
        self[letter] = self.font.get_glyph_h_advance(glyph) / self.font.face.upem if glyph else foreign
        return self[letter]


_widths = cache(_Widths)


@lru_cache(maxsize=16384)
def width(text: str, face: str = "plain") -> float:
    return sum(map(_widths(face).__getitem__, text))


def words(text: str, face: str = "plain", scale: float = 1) -> list[float]:
    return [width(word, face) * scale for word in text.split()]


def wrapped(widths: Iterable[float], room: float, space: float = 0.18) -> int:
    """The number of lines. A word wider than the line is broken."""
    lines, used, room = 1, -space, max(room, 1.0)
    for word in widths:
        if used + space + word <= room:
            used += space + word
        else:
            lines += (used > 0) + int(word // (room * 0.97))
            used = word % (room * 0.97)
    return lines


def title_lines(text: str, room: float, size: float) -> int:
    return wrapped(words(text, "title", size), room, 0.26 * size)


def _mark_widths(marks: Marks | None, box: float = _BOX) -> list[float]:
    """The width of each piece that a line can break between."""
    if marks is None:
        return []
    number = len(marks.labels)
    if marks.kind == "boxes":
        return [box * min(5, number - at) + 0.25 for at in range(0, number, 5)]
    if marks.kind == "ticks":
        return [box + 0.6 + width(label) for label in marks.labels]
    if marks.kind == "counters":
        return [0.9 + 2.9 * bool(label or not marks.inner) + marks.inner * box for label in marks.labels]
    return [8.5] if marks.kind == "blank" else [0.95 + 0.9 * width(label, "bold") for label in marks.labels]


@lru_cache(maxsize=8192)
def line_height(line: Line, room: float, shares: tuple[float, ...] = ()) -> float:
    marks = _mark_widths(line.marks)
    lead = words(line.lead, "bold")
    match line.kind:
        case "row":
            tallest = max(
                sum(
                    wrapped(words(part, "plain" if at else "bold"), room * share - 0.4)
                    for part in cell.split("\n")
                )
                for at, (cell, share) in enumerate(zip(line.cells, shares, strict=True))
            )
            return tallest * LEADING + _RULED
        case "stats":
            cells = [
                each
                for at, cell in enumerate(line.cells)
                for each in words(cell, "plain" if at % 2 else "caps")
            ]
            return wrapped([*cells, *[0.3] * (len(line.cells) // 2)], room) * LEADING + 0.45 + _GAP
        case "track":
            return wrapped([10.4, *_mark_widths(line.marks, 1.4)], room) * _TRACK
        case "item":
            beside = sum(marks) + 0.18 * len(marks)
            room -= _NUMBER * bool(line.number)
            if line.marks and len(line.marks.labels) > _MOST_BESIDE:
                return wrapped([*lead, 0.3, *words(line.text), *marks], room) * LEADING + _RULED
            return wrapped([*lead, 0.3, *words(line.text)], room - beside) * LEADING + _RULED
        case "entry":
            return (
                wrapped([0.5 * max(0, len(line.number) - 2), *words(line.text)], room - _NUMBER + 0.18)
                * LEADING
                + 0.06
            )
        case "sign":
            return wrapped(words(line.text, "sign"), room - 0.9, 0.24) * 1.25 + 2 * _GAP
        case "note":
            return wrapped(words(line.text, "italic"), room) * LEADING + _GAP
    leading = _COUNTER if line.marks and line.marks.kind == "counters" else LEADING
    return wrapped([*lead, *words(line.text), *marks], room) * leading + _GAP


def heading_height(section: Section, room: float) -> float:
    header = 1.5 * any(column.name for column in section.columns)
    if section.major:
        aside = width(section.aside, "title") * MAJOR_SIZE + 0.6 if section.aside else 0
        return title_lines(section.title, room - aside, MAJOR_SIZE) * MAJOR_SIZE * 1.1 + 0.85 + header
    if not section.title:
        return header
    letters = [(width(word, "caps") + 0.09 * len(word)) * 0.88 for word in section.title.upper().split()]
    return wrapped(letters, room - width(section.aside, "italic") - 0.6, 0.3) * LEADING + 0.5 + header


def gap_before(section: Section) -> float:
    return MAJOR_GAP if section.major else SECTION_GAP if section.title else 0.1


def shares_of(section: Section) -> tuple[float, ...]:
    return tuple(column.share for column in section.columns)


def section_height(section: Section, room: float) -> float:
    shares = shares_of(section)
    return heading_height(section, room) + sum(line_height(line, room, shares) for line in section.lines)


def stack_height(sections: Iterable[Section], mm: float, size: float) -> float:
    """In mm, for a column so many mm wide, in type of so many points."""
    em = size * MM_PER_POINT
    return em * sum(
        section_height(each, mm / em) + (gap_before(each) if at else 0) for at, each in enumerate(sections)
    )
