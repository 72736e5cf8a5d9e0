"""The rows that a card is stacked from. Lengths are mm, and the numbers mirror cards.css."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from ..press.sizes import Rect, Size
from ..views.icons import is_own_picture
from ..views.parts import Line, Section, ruled_lines
from . import measure
from .faces import Face, Frame, usable_fraction
from .marking import STAT_FIGURE
from .measure import MM_PER_POINT, stack_height

SAFE_DISTANCE = 3.175  # What print shops ask between text and the trim.
MARGIN = 3.6
FOOTER_HEIGHT = 7.0
MIN_FONT_SIZE = 7.0
MAX_SIZE_WITHOUT_ART = 8.0  # Larger type would spend the toner that was to be saved.
_POKER_WIDTH, _POKER_HEIGHT = 63, 88
_FRAME_ASPECT = 1.4  # Of the drawings that go round a whole card.
_TITLE_LEADING = 1.02
_TITLE_OVERSHOOT = 0.19  # In ems, by which a title's font, and so a capital's accent, rises above its line.
_MIN_TITLE_SIZE = 10
_FIGURE_SIZE = 1.25  # In a strip, in ems.
_STRIP_LEADING = 1.55
_STRIP_SPACE = 0.33


class Picture(Struct, frozen=True):
    """An icon or a drawing, whose square of `size` has its top left at x and y."""

    kind: Literal["icon", "drawing"]
    name: str
    x: float
    y: float
    size: float
    alt: str = ""
    stretch: float = 1  # Downwards.


@dataclass
class Row:
    """Frames and pictures that stay together. Their y is from the row's top."""

    height: float
    frames: list[Frame] = field(default_factory=list)
    pictures: list[Picture] = field(default_factory=list)
    gap: float = 0  # The least room above it.
    give: float = 0  # How much more of that looks well.
    sinks: bool = False  # Whether it, and all below it, goes to the foot of the card.


class Placed(NamedTuple):
    frames: list[Frame]
    pictures: list[Picture]


def card_scale(card: Size) -> float:
    """Return how much larger pictures are on this card than on a poker card."""
    return min(card.width / _POKER_WIDTH, card.height / _POKER_HEIGHT, 1.3)


def pictured(
    icon: str, alt: str, x: float, y: float, size: float, around: str, share: float
) -> list[Picture]:
    """Return an icon that takes a `share` of a drawing. A user's picture takes the drawing's place."""
    if is_own_picture(icon) or not around:
        return [Picture("icon", icon, x, y, size, alt)]
    inset = size * (1 - share) / 2
    return [
        Picture("drawing", around, x, y, size),
        Picture("icon", icon, x + inset, y + inset, size * share, alt),
    ]


def card_frame(name: str, card: Size) -> Picture:
    """Return a drawing that goes round all of a card but its footer."""
    width, height = card.width - 2 * MARGIN, card.height - MARGIN - FOOTER_HEIGHT
    return Picture("drawing", name, MARGIN, MARGIN, width, stretch=height / width / _FRAME_ASPECT)


@dataclass(frozen=True)
class Column:
    """Makes the rows of one area of a card. After an overflow, each gets more room than it should need."""

    area: Rect
    attempt: int

    def narrowed(self, left: float, right: float = 0) -> "Column":
        x, y, width, height = self.area
        return Column(Rect(x + left, y, width - left - right, height), self.attempt)

    def row(
        self, sections: Sequence[Section], size: float, height: float, gap: float = 0, give: float = 0
    ) -> Row:
        height /= usable_fraction(self.attempt)
        frame = Frame(self.area.x, 0, self.area.width, height, size, list(sections))
        return Row(height, [frame], gap=gap, give=give)

    def text(self, sections: Sequence[Section], size: float, gap: float = 0, give: float = 0) -> Row:
        return self.row(sections, size, stack_height(sections, self.area.width, size), gap, give)

    def title(self, section: Section, largest: float, max_lines: int = 2, size: float = MIN_FONT_SIZE) -> Row:
        """Return a section whose lines, if it has any, are a note in this `size` under its title."""
        width = self.area.width
        aside = measure.text_width(section.aside, "figure") * 0.8 + 0.4 if section.aside else 0
        title_size, count = _fitted_title(section.title, aside, width, largest, max_lines)
        height = count * title_size * _TITLE_LEADING * MM_PER_POINT
        if section.lines:
            note = measure.count_lines(measure.word_widths(section.lines[0].text, "italic"), self._ems(size))
            height += note * measure.LEADING * size * MM_PER_POINT + 0.6
        headroom = SAFE_DISTANCE + _TITLE_OVERSHOOT * title_size * MM_PER_POINT - self.area.y
        return stacked(self.row([replace(section, title_size=title_size)], size, height, max(0, headroom)))

    def strip(self, section: Section, size: float) -> Row | None:
        """Return `stats` lines between two rules, with large figures, unless they are too long."""
        for each, most in ((size, 1), (min(size, 7.5), 1), (MIN_FONT_SIZE, 1), (size, 2), (MIN_FONT_SIZE, 2)):
            counts = [_strip_lines(line, self._ems(each)) for line in section.lines]
            if max(counts) <= most:
                lines = tuple(replace(line, figures=True) for line in section.lines)
                height = sum((count * _STRIP_LEADING + 0.2) * each * MM_PER_POINT + 0.7 for count in counts)
                return self.row([replace(section, lines=lines)], each, height)
        return None

    def _ems(self, size: float) -> float:
        return self.area.width / (size * MM_PER_POINT)

    def spare(self, rows: Iterable[Row]) -> float:
        return self.area.height - sum(row.gap + row.height for row in rows)

    def ruled(self, rows: Sequence[Row], size: float) -> list[Row]:
        """Return a row of as many lines to write on as fit under these rows, if that is two or more."""
        line = measure.RULED_LINE_HEIGHT * size * MM_PER_POINT / usable_fraction(self.attempt)
        count = int((self.spare(rows) - sum(row.give for row in rows) / 2) / line)
        return [self.text([Section("lines", "", tuple(ruled_lines(count)))], size)] if count >= 2 else []

    def place(self, rows: Sequence[Row]) -> Placed:
        """Return the rows one below the other, with the room that is left shared among their gaps."""
        spare, give = max(0, self.spare(rows)), sum(row.give for row in rows)
        share = min(1, spare / give) if give else 0
        spare -= share * give
        placed, y = Placed([], []), self.area.y
        for row in rows:
            y += row.gap + row.give * share
            if row.sinks:
                y, spare = y + spare, 0
            placed.frames.extend(replace(each, y=each.y + y) for each in row.frames)
            placed.pictures.extend(replace(each, y=each.y + y) for each in row.pictures)
            y += row.height
        return placed


@lru_cache(maxsize=1024)
def _fitted_title(
    title: str, aside: float, width: float, largest: float, max_lines: int
) -> tuple[float, int]:
    """Return a title's size and lines: one if that can be large, or else as large as breaks no word."""
    words, space = measure.word_widths(title, "name"), measure.text_width(" ", "name")
    size, count = largest, 1
    for size in (halves / 2 for halves in range(int(largest * 2), _MIN_TITLE_SIZE * 2 - 1, -1)):
        ems = width / (size * MM_PER_POINT) * 0.99 - aside
        count = measure.count_lines(words, ems, space)
        if max(words, default=0) <= ems and count <= (1 if size > largest * 0.72 else max_lines):
            break
    return size, count


@lru_cache(maxsize=1024)
def _strip_lines(line: Line, width: float) -> int:
    def word_width(word: str) -> float:
        pieces = enumerate(STAT_FIGURE.split(word))
        return sum(
            measure.text_width(piece, "figure") * _FIGURE_SIZE + 0.15 * piece.count(" ")
            if index % 2
            else measure.text_width(piece)
            for index, piece in pieces
        )

    words = []
    for name, value in zip(line.cells[::2], line.cells[1::2], strict=True):
        first, *rest = map(word_width, re.split(r" (?!\(\d+\))", value))
        words += [measure.text_width(name or "·", "caps") + _STRIP_SPACE + first, *rest, 0.5]
    return measure.count_lines(words[:-1], width * 0.98, _STRIP_SPACE)


def side_by_side(*rows: Row) -> Row:
    """Return rows as one, each in the middle of the tallest."""
    joined = Row(max(row.height for row in rows), gap=rows[0].gap, give=rows[0].give)
    for row in rows:
        drop = (joined.height - row.height) / 2
        joined.frames += [replace(each, y=each.y + drop) for each in row.frames]
        joined.pictures += [replace(each, y=each.y + drop) for each in row.pictures]
    return joined


def stacked(*rows: Row) -> Row:
    """Return rows as one, each below the last."""
    joined = Row(0)
    for row in rows:
        top = joined.height + row.gap
        joined.frames += [replace(each, y=each.y + top) for each in row.frames]
        joined.pictures += [replace(each, y=each.y + top) for each in row.pictures]
        joined.height = top + row.height
    return joined


def card_face(template: str, card: Size, placed: Placed, about: dict[str, Any], continued: str = "") -> Face:
    """Return a face. `continued` says whose card this is, on any but the first."""
    return Face(template, *card, placed.frames, about | {"pictures": placed.pictures, "continued": continued})
