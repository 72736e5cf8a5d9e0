"""Faces (a page, half a page, a side of a card), and pouring parts into their columns."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate, combinations_with_replacement, pairwise
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ..press.sizes import Rect, Size
from ..views.parts import Block, Line, Section, ruled_lines
from . import measure
from .measure import MM_PER_POINT, stack_height

CONTINUED = "continued"
_SHORT = 60
_MOST_IN_A_COLUMN = 20_000  # Letters.


class Frame(Struct):
    """A column, in mm from the face's top left, with the size of its type in points."""

    x: float
    y: float
    width: float
    height: float
    size: float
    sections: list[Section]

    @property
    def filled(self) -> float:
        return stack_height(self.sections, self.width, self.size)


class Face(Struct):
    template: str
    width: float
    height: float
    frames: list[Frame]
    about: dict[str, Any]  # What the template needs beside the frames.
    unit: int = 0  # Which of its run's units it belongs to.


# Something that is planned as a whole. It is asked again, with a higher attempt, if it overflowed.
FacePlanner = Callable[[int], list[Face]]


def usable_fraction(attempt: int) -> float:
    """The share of a column that a plan may count on."""
    return 0.97 * 0.88 ** (attempt - 1) if attempt else 1


def column_frames(area: Rect, number: int, gutter: float, size: float) -> list[Frame]:
    width = (area.width - gutter * (number - 1)) / number
    return [
        Frame(area.x + place * (width + gutter), area.y, width, area.height, size, [])
        for place in range(number)
    ]


def inset(size: Size, side: float, top: float, bottom: float) -> Rect:
    return Rect(side, top, size.width - 2 * side, size.height - top - bottom)


def fill_frames(
    blocks: Iterable[Block], frames: Iterator[Frame], share: float = 1, *, tight: bool = False
) -> list[Frame]:
    """Fill frames in turn, as many as it takes. Only a long block is parted, unless room is `tight`."""
    used, filled = [next(frames)], 0.0
    for block in blocks:
        frame = used[-1]
        em = frame.size * MM_PER_POINT
        height = stack_height(block, frame.width, frame.size)
        gap = measure.gap_before(block[0]) * em if frame.sections else 0
        if filled + gap + height <= frame.height * share:
            frame.sections += block
            filled += gap + height
            continue
        room = frame.height * share
        whole = height <= room * (0.15 if tight else 1 if filled > room / 3 else 0.75)
        if frame.sections and (whole or filled > room * (0.93 if tight else 0.8)):
            used.append(next(frames))
        waiting = deque(block)
        while waiting:
            if rest := _fill(used[-1], waiting.popleft(), share):
                waiting.appendleft(rest)
                used.append(next(frames))
        filled = used[-1].filled
    return used


def _fill(frame: Frame, section: Section, share: float) -> Section | None:
    """Put in as much of a section as fits, and return the rest."""
    em = frame.size * MM_PER_POINT
    room, shares = frame.width / em, measure.shares_of(section)
    left = (frame.height * share - frame.filled) / em - measure.heading_height(section, room)
    left -= measure.gap_before(section) if frame.sections else 0
    taken = 0
    while (
        taken < len(section.lines)
        and (height := measure.line_height(section.lines[taken], room, shares)) <= left
    ):
        left, taken = left - height, taken + 1
    here, rest = list(section.lines[:taken]), list(section.lines[taken:])
    if rest and (left > 6 or not (here or frame.sections)):
        first, second = _parted(rest[0], room, left, shares)
        here, rest = [*here, first], [*second, *rest[1:]]
    elif rest and len(here) > 1 and here[-1].kind == "item" and rest[0].kind == "text":
        rest.insert(0, here.pop())  # A spell level's slots stay with its spells.
    if frame.sections and not here and (rest or left < 0):
        return section
    frame.sections.append(replace(section, lines=tuple(here)))
    return replace(section, lines=tuple(rest), aside=CONTINUED if section.title else "") if rest else None


def _parted(line: Line, room: float, left: float, shares: tuple[float, ...]) -> tuple[Line, list[Line]]:
    """The most of a line that fits, and what remains of it. Something always goes in."""

    def cut(part: float) -> tuple[Line, Line]:
        if line.cells:
            halves = [_cut_text(cell, part) if len(cell) > _SHORT else (cell, "") for cell in line.cells]
            first, second = zip(*halves, strict=True)
            return replace(line, cells=first), replace(line, cells=second)
        if line.marks and line.marks.kind == "counters":
            at, labels = max(1, int(len(line.marks.labels) * part)), line.marks.labels
            more = replace(line.marks, labels=labels[at:]) if labels[at:] else None
            return replace(line, marks=replace(line.marks, labels=labels[:at])), Line(marks=more)
        if len(line.lead) > _SHORT:
            lead, more_lead = _cut_text(line.lead, part)
            return Line(line.kind, lead), replace(line, lead=more_lead)
        text, more_text = _cut_text(line.text, part)
        return replace(line, text=text, marks=None), replace(line, lead="", number="", text=more_text)

    longest = max(len(line.lead), len(line.text), *map(len, line.cells), 1)
    low, high = 0.0, min(1.0, _MOST_IN_A_COLUMN / longest)
    for _ in range(12):
        middle = (low + high) / 2
        low, high = (
            (middle, high) if measure.line_height(cut(middle)[0], room, shares) <= left else (low, middle)
        )
    first, second = cut(low)
    if second == line:
        return line, []
    return first, [second] if second.lead or second.text or second.marks or any(second.cells) else []


def _cut_text(text: str, part: float) -> tuple[str, str]:
    at = max(1, int(len(text) * part))
    space = text.rfind(" ", 0, at + 1)
    at = space if space > 0 and at - space < 40 and at < len(text) else at
    return text[:at], text[at:].lstrip()


def balance_columns(blocks: Sequence[Block], frames: list[Frame]) -> float:
    """Share blocks out in order so that the tallest column is as short as may be. Returns its height."""
    width, size = frames[0].width, frames[0].size
    em = size * MM_PER_POINT
    heights = [stack_height(each, width, size) + measure.gap_before(each[0]) * em for each in blocks]
    below = [0.0, *accumulate(heights)]

    def unevenness(ends: tuple[int, ...]) -> tuple[float, ...]:
        stacks = [below[end] - below[start] for start, end in pairwise(ends)]
        return round(max(stacks), 1), round(sum(stack**2 for stack in stacks)), *(-end for end in ends)

    cuts = combinations_with_replacement(range(len(blocks) + 1), len(frames) - 1)
    ends = min(((0, *cut, len(blocks)) for cut in cuts), key=unevenness)
    for frame, (start, end) in zip(frames, pairwise(ends), strict=True):
        frame.sections = [section for block in blocks[start:end] for section in block]
    return max(frame.filled for frame in frames)


def ruled_notes(mm: float, size: float, field: str = "") -> list[Section]:
    """As many ruled lines as fit, if that is two or more."""
    ems = mm / (size * MM_PER_POINT) - 2.6
    number = int(ems / measure.line_height(Line("item"), 30))
    return [Section("lines", "Notes", tuple(ruled_lines(number, field)))] if number >= 2 else []
