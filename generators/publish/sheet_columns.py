"""Sharing a sheet's sections of text out over columns of even height."""

from collections.abc import Sequence
from itertools import groupby

from msgspec.structs import replace

from ..press.sizes import Rect
from ..views.parts import Section
from . import measure
from .faces import Frame, column_frames
from .measure import MM_PER_POINT

GUTTER = 4.5
_SPLIT_COST = 6  # The mm that splitting a section must save.
_MAX_UNSPLIT_RULE_LINES = 8
_LEAST_LINES = 2  # Of a section that is split, on either side.

# For each column, the sections by their index, with the first and the last but one of their lines.
_Shares = list[list[tuple[int, int, int]]]


class _Heights:
    """The height of each heading and line, in ems."""

    def __init__(self, sections: Sequence[Section], width: float) -> None:
        self.gaps = [measure.gap_before(each) for each in sections]
        self.headings = [measure.heading_height(each, width) for each in sections]
        self.lines = [
            [measure.line_height(line, width, measure.column_shares(each)) for line in each.lines]
            for each in sections
        ]
        self.sections = sections
        self.total = sum(self.gaps) + sum(self.headings) + sum(map(sum, self.lines))

    def _fitting(self, index: int, start: int, room: float) -> int:
        """Return where to split a section so that its lines from `start` fit, or `start` if nowhere."""
        heights, lines, end = self.lines[index], self.sections[index].lines, start
        if not self.sections[index].title and len(heights) <= _MAX_UNSPLIT_RULE_LINES:
            return start
        while end < len(heights) - _LEAST_LINES and heights[end] <= room:
            room -= heights[end]
            end += 1
        if end > start and lines[end - 1].kind == "item" and lines[end].kind != "item":
            end -= 1  # A spell level's slots stay with its spells, and an item with its effect.
        return end if end - start >= _LEAST_LINES else start

    def shares(self, height: float, *, split: bool) -> _Shares:
        """Return the columns that it takes, if each may be so tall."""
        columns: _Shares = [[]]
        filled = 0.0
        for index, heights in enumerate(self.lines):
            start = 0
            while True:
                above = filled + self.headings[index] + (self.gaps[index] if columns[-1] else 0)
                end = len(heights)
                if above + sum(heights[start:]) > height:
                    end = self._fitting(index, start, height - above) if split else start
                    if end == start and not columns[-1]:
                        return [[]] * 99
                if end > start or not heights:
                    columns[-1].append((index, start, end))
                    filled = above + sum(heights[start:end])
                if end == len(heights):
                    break
                columns.append([])
                filled, start = 0, end
        return columns

    def shortest(self, count: int, *, split: bool) -> tuple[float, _Shares]:
        low, high = self.total / count - 2, self.total + 0.1
        while high - low > 0.3:
            middle = (low + high) / 2
            low, high = (low, middle) if len(self.shares(middle, split=split)) <= count else (middle, high)
        return high, self.shares(high, split=split)


def even_columns(
    sections: Sequence[Section],
    area: Rect,
    count: int,
    font_size: float,
    continued: str,
    gutter: float = GUTTER,
) -> list[Frame]:
    """Return columns that hold the sections in order, and are as tall as the fullest."""
    frames, em = column_frames(area, count, gutter, font_size), font_size * MM_PER_POINT
    heights = _Heights(sections, frames[0].width / em)
    whole, split = heights.shortest(count, split=False), heights.shortest(count, split=True)
    for frame, shares in zip(
        frames, (split if (whole[0] - split[0]) * em > _SPLIT_COST else whole)[1], strict=False
    ):
        for index, start, end in shares:
            section = sections[index]
            aside = continued if start and section.title else section.aside
            frame.sections.append(replace(section, lines=section.lines[start:end], aside=aside))
    tallest = max(frame.filled for frame in frames)
    return [replace(frame, height=tallest) for frame in frames]


def with_shared_headings(columns: list[Frame], continued: str) -> list[Frame]:
    """Return the columns with one heading across those that a section runs through from their top."""
    frames: list[Frame] = []
    for _, group in groupby(columns, lambda frame: [(each.id, each.title) for each in frame.sections[:1]]):
        first, *others = run = list(group)
        if not (others and first.sections) or any(each.sections[0].aside != continued for each in others):
            frames += run
            continue
        heading = replace(first.sections[0], lines=(), columns=())
        width = run[-1].x + run[-1].width - first.x
        height = measure.stack_height([heading], width, first.size)
        frames.append(replace(first, width=width, height=height, sections=[heading]))
        for frame in run:
            sections = [replace(frame.sections[0], title="", aside=""), *frame.sections[1:]]
            frames.append(replace(frame, y=frame.y + height, height=frame.height - height, sections=sections))
    return frames
