"""Faces (a page, half a page, a side of a card), and filling their columns with sections."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate, combinations_with_replacement, pairwise
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from ..model.labels import Words
from ..press.sizes import Rect, Size
from ..views.marking import excerpt
from ..views.parts import Block, Line, Section, ruled_lines
from . import measure
from .measure import MM_PER_POINT, stack_height
from .panels import Panel

_MAX_UNSPLIT_LENGTH = 60  # Of a lead or a table's cell, in letters.
_MAX_LETTERS_PER_COLUMN = 20_000
MAX_RETRIES = 8
_FIRST_RETRY_FILL = 0.97
_SHRINK_PER_RETRY = 0.88

SHORT_BLOCK = 0.15


class Frame(Struct):
    """A column, in mm from the face's top left, with the size of its type in points."""

    x: float
    y: float
    width: float
    height: float
    size: float
    sections: list[Section]
    panel: Panel | None = None  # What is drawn in place of its one section's lines.
    common: bool = False  # Whether other pages may well have the very same.

    @property
    def filled(self) -> float:
        """The height of its sections, in mm."""
        return self.panel.height if self.panel else stack_height(self.sections, self.width, self.size)


class LeftOut(NamedTuple):
    """The rules, by name, that a character's sheet has no room for."""

    owner: str
    rules: tuple[str, ...]
    hint: str  # How the user can get them.


class Face(Struct):
    """What one template prints: a page, half a page, or a side of a card. Lengths are mm."""

    template: str
    width: float
    height: float
    frames: list[Frame]
    about: dict[str, Any]  # What the template needs beside the frames.
    unit: int = 0  # The index, in its run's `units`, of the planner that made it.
    left_out: LeftOut | None = None
    entry: int | None = None  # The number of the entry, if the whole face shows one.
    common_keys: tuple[str, ...] = ()  # Of `about`, for what many faces share. An empty value prints nothing.


# Plans one character, card or chapter. It gets the attempt, which is 0 and goes up after each overflow.
FacePlanner = Callable[[int], list[Face]]


def entry_faces(number: int | None, plan: FacePlanner) -> FacePlanner:
    """Return a planner whose faces are marked as showing the entry of this number."""
    return lambda attempt: [replace(face, entry=number) for face in plan(attempt)]


def usable_fraction(attempt: int) -> float:
    """Return the share of a column to fill. It shrinks after each overflow."""
    if attempt == 0:
        return 1
    return _FIRST_RETRY_FILL * _SHRINK_PER_RETRY ** (attempt - 1)


def column_frames(area: Rect, count: int, gutter: float, font_size: float) -> list[Frame]:
    width = (area.width - gutter * (count - 1)) / count
    return [
        Frame(area.x + index * (width + gutter), area.y, width, area.height, font_size, [])
        for index in range(count)
    ]


def inset(size: Size, side: float, top: float, bottom: float) -> Rect:
    """Return the area inside these margins."""
    return Rect(side, top, size.width - 2 * side, size.height - top - bottom)


def fill_frames(
    blocks: Iterable[Block],
    frames: Iterator[Frame],
    usable: float,
    continued: str,
    *,
    tight: bool = False,
    short: float = SHORT_BLOCK,
) -> list[Frame]:
    """Fill the `usable` fraction of each frame in turn, and return those that it took.

    Only a long block is split between frames, unless room is `tight`. Its rest is marked `continued`.
    Even then, one that is no taller than the `short` fraction of a frame is not.
    """
    used = [next(frames)]
    filled = 0.0
    for block in blocks:
        frame = used[-1]
        em = frame.size * MM_PER_POINT
        capacity = frame.height * usable
        height = stack_height(block, frame.width, frame.size)
        gap = measure.gap_before(block[0]) * em if frame.sections else 0
        if filled + gap + height <= capacity:
            frame.sections += block
            filled += gap + height
            continue
        if frame.sections and _starts_next_frame(height, filled, capacity, short, tight=tight):
            used.append(next(frames))
        waiting = deque(block)
        while waiting:
            rest = _add_section(used[-1], waiting.popleft(), usable, continued)
            if rest:
                waiting.appendleft(rest)
                used.append(next(frames))
        filled = used[-1].filled
    return used


def _starts_next_frame(
    block_height: float, filled: float, capacity: float, short: float, *, tight: bool
) -> bool:
    """Return whether a block that does not fit moves on whole: it is short, or the frame is nearly full."""
    if tight:
        return block_height <= capacity * short or filled > capacity * 0.93
    max_height = capacity if filled > capacity / 3 else capacity * 0.75
    return block_height <= max_height or filled > capacity * 0.8


def _add_section(frame: Frame, section: Section, usable: float, continued: str) -> Section | None:
    """Add as much of a section as fits, and return the rest."""
    em = frame.size * MM_PER_POINT
    width = frame.width / em
    shares = measure.column_shares(section)
    free_height = (frame.height * usable - frame.filled) / em - measure.heading_height(section, width)
    if frame.sections:
        free_height -= measure.gap_before(section)
    fitting: list[Line] = []
    for line in section.lines:
        height = measure.line_height(line, width, shares)
        if height > free_height:
            break
        fitting.append(line)
        free_height -= height
    rest = list(section.lines[len(fitting) :])
    is_frame_empty = not fitting and not frame.sections
    if rest and (free_height > 6 or is_frame_empty):
        head, tail = _split_to_fit(rest.pop(0), width, free_height, shares)
        fitting.append(head)
        if tail:
            rest.insert(0, tail)
    elif rest and len(fitting) > 1 and fitting[-1].kind == "item" and rest[0].kind == "text":
        rest.insert(0, fitting.pop())  # A spell level's slots stay with its spells.
    if frame.sections and not fitting and (rest or free_height < 0):
        return section
    frame.sections.append(replace(section, lines=tuple(fitting)))
    if not rest:
        return None
    return replace(section, lines=tuple(rest), aside=continued if section.title else "", anchor="")


def _split_to_fit(
    line: Line, width: float, max_height: float, shares: tuple[float, ...]
) -> tuple[Line, Line | None]:
    """Return the most of a line that fits, which is never nothing, and what remains of it."""
    longest = max(len(line.lead), len(line.text), *map(len, line.cells), 1)
    low, high = 0.0, min(1.0, _MAX_LETTERS_PER_COLUMN / longest)
    for _ in range(12):
        middle = (low + high) / 2
        if measure.line_height(_split_line(line, middle)[0], width, shares) <= max_height:
            low = middle
        else:
            high = middle
    head, tail = _split_line(line, low)
    if tail == line:
        return line, None
    if tail.lead or tail.text or tail.marks or any(tail.cells):
        return head, tail
    return head, None


def _split_line(line: Line, fraction: float) -> tuple[Line, Line]:
    """Return about this fraction of a line's cells, counters, lead or text, and the rest."""
    if line.cells:
        pairs = [
            _split_text(cell, fraction) if len(cell) > _MAX_UNSPLIT_LENGTH else (cell, "")
            for cell in line.cells
        ]
        heads, tails = zip(*pairs, strict=True)
        return replace(line, cells=heads), replace(line, cells=tails, picture="", dice=())
    if line.marks and line.marks.kind == "counters":
        labels = line.marks.labels
        count = max(1, int(len(labels) * fraction))
        later_marks = replace(line.marks, labels=labels[count:]) if labels[count:] else None
        return replace(line, marks=replace(line.marks, labels=labels[:count])), Line(
            marks=later_marks, entry=line.entry, part=line.part, key=line.key
        )
    if len(line.lead) > _MAX_UNSPLIT_LENGTH:
        head, tail = _split_text(line.lead, fraction)
        return Line(line.kind, head, entry=line.entry, part=line.part, key=line.key), replace(line, lead=tail)
    head, tail = _split_text(line.text, fraction)
    return replace(line, text=head, marks=None), replace(
        line, lead="", number="", text=tail, picture="", dice=()
    )


def _split_text(text: str, fraction: float) -> tuple[str, str]:
    """Return about this fraction of a text, and the rest. The split is at a space, if one is near."""
    end = max(1, int(len(text) * fraction))
    space = text.rfind(" ", 0, end + 1)
    if space > 0 and end - space < 40 and end < len(text):
        end = space
    return excerpt(text, 0, end), excerpt(text, len(text) - len(text[end:].lstrip()), len(text))


def balance_columns(blocks: Sequence[Block], frames: list[Frame]) -> float:
    """Share blocks out in order, so that the tallest column is as short as can be, and return its height."""
    width, font_size = frames[0].width, frames[0].size
    em = font_size * MM_PER_POINT
    heights = [stack_height(block, width, font_size) + measure.gap_before(block[0]) * em for block in blocks]
    offsets = [0.0, *accumulate(heights)]

    def unevenness(bounds: tuple[int, ...]) -> tuple[float, ...]:
        columns = [offsets[end] - offsets[start] for start, end in pairwise(bounds)]
        # Of equally even splits, the one that fills the first columns most wins.
        return round(max(columns), 1), round(sum(each**2 for each in columns)), *(-end for end in bounds)

    splits = combinations_with_replacement(range(len(blocks) + 1), len(frames) - 1)
    best = min(((0, *split, len(blocks)) for split in splits), key=unevenness)
    for frame, (start, end) in zip(frames, pairwise(best), strict=True):
        frame.sections = [section for block in blocks[start:end] for section in block]
    return max(frame.filled for frame in frames)


def ruled_notes(words: Words, height: float, font_size: float, field: str = "") -> list[Section]:
    """Return a section of as many ruled lines as fit in so many mm, if that is two or more."""
    ems_under_heading = height / (font_size * MM_PER_POINT) - 2.6
    count = int(ems_under_heading / measure.RULED_LINE_HEIGHT)
    return [Section("lines", words.notes, tuple(ruled_lines(count, field)))] if count >= 2 else []
