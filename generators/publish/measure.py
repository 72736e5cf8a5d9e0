"""How tall parts will be, from the fonts' own widths. The numbers mirror parts.css, and are in ems.

Planning from these lets a page be laid out once, and lets HTML print right without WeasyPrint.
"""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Any

from ..mechanics.marks import Marks
from ..views.parts import Line, Section
from .fonts import find_font, harfbuzz_face

MM_PER_POINT = 25.4 / 72
LEADING = 1.2
SECTION_GAP = 0.85
_MAJOR_GAP = 1.7
MAJOR_TITLE_SIZE = 1.6
_PARAGRAPH_GAP = 0.34
_RULE_PADDING = 0.62  # What a ruled line or a table's row takes beside its text.
RULED_LINE_HEIGHT = LEADING + _RULE_PADDING  # Of an empty one.
_TRACK_LEADING = 2.45
_COUNTER_LEADING = 2.35
_NUMBER_WIDTH = 1.55
_BOX_WIDTH = 1.12
_ICON_WIDTH = 1.5
ORNATE_TITLE_SIZE = 1.25
_SPACE_WIDTH = 0.18
# These mirror gm.css.
_DISPLAY_TITLE_SIZE = 1.12
_PICTURE_WIDTH = 1.65
_PORTRAIT_WIDTH = 4.6
_SMALL_DIE_WIDTH = 1.3
_DIE_FACE_WIDTH = 2.3
_DIE_FACE_PADDING = 0.56
_MAX_MARKS_BESIDE_TEXT = 10
_FONTS_BY_STYLE = {
    "plain": ("Alegreya Sans", "Regular"),
    "bold": ("Alegreya Sans", "Bold"),
    "italic": ("Alegreya Sans", "Italic"),
    "caps": ("Alegreya Sans", "ExtraBold"),
    "title": ("Spectral", "ExtraBold"),
    "sign": ("Spectral", "Italic"),
    "name": ("Vollkorn", "Regular"),
    "figure": ("Alfa Slab One", "Regular"),
}


class _LetterWidths(dict[str, float]):
    """Each letter's width in one style, read from the font when it is first asked for."""

    def __init__(self, style: str) -> None:
        import uharfbuzz  # noqa: PLC0415 (uharfbuzz)

        self.font: Any = uharfbuzz.Font(harfbuzz_face(find_font(*_FONTS_BY_STYLE[style])))
        # Figures are set lining and tabular, and so all have one width.
        if style != "figure":
            self.update(dict.fromkeys("0123456789", 0.6 if style in ("title", "name") else 0.5))

    def __missing__(self, letter: str) -> float:
        glyph = self.font.get_nominal_glyph(ord(letter))
        if glyph:
            self[letter] = self.font.get_glyph_h_advance(glyph) / self.font.face.upem
        else:
            self[letter] = 1.1 if ord(letter) > 0x2000 else 0.75  # A guess at a font unknown to us.
        return self[letter]


_letter_widths = cache(_LetterWidths)


@lru_cache(maxsize=16384)
def text_width(text: str, style: str = "plain") -> float:
    return sum(map(_letter_widths(style).__getitem__, text))


def word_widths(text: str, style: str = "plain", scale: float = 1) -> list[float]:
    return [text_width(word, style) * scale for word in text.split()]


def count_lines(words: Iterable[float], width: float, space: float = _SPACE_WIDTH) -> int:
    """Return how many lines words of these widths wrap to. A word wider than the line is broken."""
    width = max(width, 1.0)
    count = 1
    used = -space
    for word in words:
        if used + space + word <= width:
            used += space + word
            continue
        if used > 0:
            count += 1
        full_lines, used = divmod(word, width * 0.97)
        count += int(full_lines)
    return count


def _mark_widths(marks: Marks | None, box: float = _BOX_WIDTH) -> list[float]:
    """Return the width of each group of marks that a line can't break inside."""
    if marks is None:
        return []
    count = len(marks.labels)
    match marks.kind:
        case "boxes":
            return [box * min(5, count - start) + 0.25 for start in range(0, count, 5)]
        case "ticks":
            return [box + 0.6 + text_width(label) for label in marks.labels]
        case "counters":
            panels = [2.9 if label or not marks.inner else 0 for label in marks.labels]
            return [0.9 + panel + marks.inner * box for panel in panels]
        case "blank":
            return [8.5]
    return [0.95 + 0.9 * text_width(label, "bold") for label in marks.labels]


def _row_height(line: Line, width: float, shares: tuple[float, ...]) -> float:
    counts = []
    for index, (cell, share) in enumerate(zip(line.cells, shares, strict=True)):
        style = "bold" if index == 0 else "plain"
        drawn = [_PICTURE_WIDTH] if line.picture and index == 0 else []
        if line.dice and line.dice[index]:
            drawn.append(_SMALL_DIE_WIDTH)
        first, *others = (word_widths(text, style) for text in cell.split("\n"))
        counts.append(sum(count_lines(words, width * share - 0.4) for words in (drawn + first, *others)))
    return max(counts) * LEADING + _RULE_PADDING


def _stats_height(line: Line, width: float) -> float:
    words = []
    for index, cell in enumerate(line.cells):
        words += word_widths(cell, "plain" if index % 2 else "caps")
    gaps = [0.3] * (len(line.cells) // 2)
    if line.picture:
        width -= _PORTRAIT_WIDTH
    return count_lines(words + gaps, width) * LEADING + 0.45 + _PARAGRAPH_GAP


def _item_height(line: Line, width: float) -> float:
    words = [*word_widths(line.lead, "bold"), 0.3, *word_widths(line.text)]
    marks = _mark_widths(line.marks)
    if line.number:
        width -= _NUMBER_WIDTH
    if line.icon:
        words.insert(0, _ICON_WIDTH)
    if line.picture:
        words.insert(0, _PICTURE_WIDTH)
    if line.marks and len(line.marks.labels) > _MAX_MARKS_BESIDE_TEXT:
        words += marks
    else:
        width -= sum(marks) + _SPACE_WIDTH * len(marks)
    return count_lines(words, width) * LEADING + _RULE_PADDING


@lru_cache(maxsize=8192)
def line_height(line: Line, width: float, shares: tuple[float, ...] = ()) -> float:
    """Return a line's height in a column so wide. A table's row needs its columns' `shares`."""
    match line.kind:
        case "row":
            return _row_height(line, width, shares)
        case "stats":
            return _stats_height(line, width)
        case "item":
            return _item_height(line, width)
        case "track":
            return count_lines([10.4, *_mark_widths(line.marks, 1.4)], width) * _TRACK_LEADING
        case "entry" if line.dice:
            return count_lines(word_widths(line.text), width - _DIE_FACE_WIDTH) * LEADING + _DIE_FACE_PADDING
        case "entry":
            words = [0.5 * max(0, len(line.number) - 2), *word_widths(line.text)]
            return count_lines(words, width - _NUMBER_WIDTH + _SPACE_WIDTH) * LEADING + 0.06
        case "sign":
            return count_lines(word_widths(line.text, "sign"), width - 0.9, 0.24) * 1.25 + 2 * _PARAGRAPH_GAP
        case "note":
            return count_lines(word_widths(line.text, "italic"), width) * LEADING + _PARAGRAPH_GAP
    words = [*word_widths(line.lead, "bold"), *word_widths(line.text), *_mark_widths(line.marks)]
    if line.picture:
        words.insert(0, _PICTURE_WIDTH)
    leading = _COUNTER_LEADING if line.marks and line.marks.kind == "counters" else LEADING
    return count_lines(words, width) * leading + _PARAGRAPH_GAP


def _display_heading_height(section: Section, width: float) -> float:
    size = MAJOR_TITLE_SIZE if section.major else _DISPLAY_TITLE_SIZE
    if section.aside:
        aside = (
            text_width(section.aside, "name") * size if section.major else text_width(section.aside, "italic")
        )
        width -= aside + 0.6
    if section.lines and section.lines[0].kind == "stats" and section.lines[0].picture:
        width -= _PORTRAIT_WIDTH
    words = word_widths(section.title, "name", size)
    if section.picture:
        words.insert(0, 1.4 * size)
    count = count_lines(words, width, 0.26 * size)
    return count * size * 1.1 + 0.85 if section.major else count * size * 1.25 + 0.3


def heading_height(section: Section, width: float) -> float:
    """Return the height of a section's title and of its table's header row."""
    header_row = 1.5 if any(column.name for column in section.columns) else 0
    if section.display:
        return _display_heading_height(section, width) + header_row
    if section.major:
        size = MAJOR_TITLE_SIZE
        aside = text_width(section.aside, "title") * size + 0.6 if section.aside else 0
        count = count_lines(word_widths(section.title, "title", size), width - aside, 0.26 * size)
        return count * size * 1.1 + 0.85 + header_row
    if not section.title:
        return header_row
    if section.ornament:
        room = width - text_width(section.aside, "italic") - 0.6
        return (
            count_lines(word_widths(section.title, "name", ORNATE_TITLE_SIZE), room, 0.3) * 1.5
            + 0.3
            + header_row
        )
    words = [(text_width(word, "caps") + 0.09 * len(word)) * 0.88 for word in section.title.upper().split()]
    count = count_lines(words, width - text_width(section.aside, "italic") - 0.6, 0.3)
    return count * LEADING + 0.5 + header_row


def gap_before(section: Section) -> float:
    if section.major:
        return _MAJOR_GAP
    return SECTION_GAP if section.title else 0.1


def column_shares(section: Section) -> tuple[float, ...]:
    return tuple(column.share for column in section.columns)


def _section_height(section: Section, width: float) -> float:
    shares = column_shares(section)
    return heading_height(section, width) + sum(line_height(line, width, shares) for line in section.lines)


def stack_height(sections: Iterable[Section], width_mm: float, font_size: float) -> float:
    """Return the height in mm of sections one above the other, in type of so many points."""
    em = font_size * MM_PER_POINT
    return em * sum(
        _section_height(section, width_mm / em) + (gap_before(section) if index > 0 else 0)
        for index, section in enumerate(sections)
    )
