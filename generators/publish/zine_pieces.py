"""What a block rolled, cut into pieces that suit the zine's page."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, chain
from math import ceil
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from ..views.parts import Block, Chapter, Column, Line, Section, condensed
from .zine_page import ZinePage

PieceKind = Literal["stat", "character", "table", "rule", "rules", "title", "site", "aside", "room", "map"]

_LEAST_HALVED = 95  # mm: any narrower, and two things can't stand side by side.
_SHORT_TABLE = 0.42


class ZinePiece(Struct, frozen=True):
    """A `whole` one is never split. `halves` stand side by side, under the `sections`."""

    kind: PieceKind
    sections: Block = ()
    halves: tuple[Block, ...] = ()
    whole: bool = True
    svg: str = ""


class ZineSpace(NamedTuple):
    """Where a block's pieces go."""

    page: ZinePage | None = None  # None in Markdown.
    paged: bool = False  # In a PDF, where a map is cut to the size of a page.

    @property
    def wide_page(self) -> ZinePage | None:
        """The page, if two things can stand side by side in its column."""
        return self.page if self.page and self.page.column_width >= _LEAST_HALVED else None


def lines_in(sections: Sequence[Section], letters: float) -> float:
    """A guess at their height, in lines. The layout itself has the last word."""

    def tall(line: Line, columns: Sequence[Column]) -> float:
        if columns:
            return 0.35 + max(
                ceil(len(cell) / (letters * at.share) + 0.01)
                for cell, at in zip(line.cells, columns, strict=False)
            )
        marks = 4 * len(line.marks.labels) if line.marks else 0
        return {"track": 1.0, "entry": 0.0}.get(line.kind, 0.3) + ceil(
            (len(line.lead + line.text) + marks + 2) / letters
        )

    return sum(
        (2.4 if each.major else 1.8 * bool(each.title)) + sum(tall(line, each.columns) for line in each.lines)
        for each in sections
    )


def fitted_pieces(pieces: Iterable[ZinePiece], page: ZinePage | None) -> list[ZinePiece]:
    """Return the pieces, with those marked `whole` that are short enough to be kept so."""
    if page is None:
        return list(pieces)
    letters = page.letters(page.column_width)

    def stays_whole(piece: ZinePiece) -> bool:
        beneath = max((lines_in(half, letters / 2.1) for half in piece.halves), default=0)
        most = _SHORT_TABLE if piece.kind in ("table", "rules") else 1.1
        return lines_in(piece.sections, letters) + beneath <= most * page.lines

    return [replace(piece, whole=stays_whole(piece)) for piece in pieces]


def chapter_pieces(chapters: Iterable[Chapter]) -> Iterator[ZinePiece]:
    """Yield each chapter's title, and a piece for each of its blocks."""
    for chapter in chapters:
        yield ZinePiece("title", (Section("title", chapter.title, (), chapter.subtitle, major=True),))
        for block in (block for band in chapter.bands for block in band.blocks):
            if block[0].major:
                yield ZinePiece("stat", condensed(block))
            else:
                yield ZinePiece("table" if block[0].columns else "rule", block)


def side_by_side(blocks: Sequence[Block], page: ZinePage) -> tuple[Block, Block]:
    """Parted by our own guess, since WeasyPrint takes seconds to balance a page of columns."""
    heights = [0, *accumulate(lines_in(block, page.letters(page.column_width) / 2.1) for block in blocks)]
    cut = min(range(len(heights)), key=lambda at: abs(2 * heights[at] - heights[-1] - 1))
    return tuple(chain(*blocks[:cut])), tuple(chain(*blocks[cut:]))


def rule_pieces(blocks: Sequence[Block], space: ZineSpace) -> list[ZinePiece]:
    if space.wide_page:
        return [ZinePiece("rules", halves=side_by_side(blocks, space.wide_page))]
    return [ZinePiece("rule", each) for each in blocks]


def narrowed_table(section: Section, page: ZinePage) -> Section:
    """The rolls take no more width than they need, and short rows go side by side."""
    letters, rows = page.letters(page.column_width), section.lines
    roll, *rest = section.columns
    rest[0] = replace(rest[0], name="") if rest[0].name == section.title else rest[0]
    rolls = 1.25 * max(len(roll.name), *(len(row.cells[0]) for row in rows)) + 2.5
    longest = max(len(row.cells[1]) for row in rows)
    across = max(1, min(3, len(rows) // 4, int(letters / (rolls + longest + 3)))) if len(rest) == 1 else 1
    if (down := ceil(len(rows) / across)) > 0.6 * page.lines:
        across, down = 1, len(rows)  # Numbers that ran down past the page's end would be hard to follow.
    share = min(0.3, rolls / letters)
    scale = (1 / across - share) / sum(column.share for column in rest)
    columns = (replace(roll, share=share), *(replace(each, share=each.share * scale) for each in rest))
    cells = [row.cells for row in rows] + [("", "")] * (down * across - len(rows))
    lines = tuple(
        Line("row", cells=tuple(cell for row in cells[at::down] for cell in row)) for at in range(down)
    )
    return replace(section, id="folded" if across > 1 else section.id, lines=lines, columns=columns * across)
