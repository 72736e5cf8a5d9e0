"""What a block rolled, cut into pieces that suit the zine's page."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, chain
from math import ceil
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from ..art import glyphs
from ..maps import without_hatching
from ..mechanics.marks import Marks
from ..views.page_look import dressed, plain
from ..views.parts import Block, Chapter, Column, Line, Section, condensed, join_nonempty
from ..views.sheet import CharacterSheet
from .panels import Panel
from .sheet_gauges import gauges_in_a_row
from .sheet_head import stats_panel
from .zine_page import ZinePage

PieceKind = Literal[
    "stat", "character", "sheet", "table", "rule", "rules", "title", "site", "aside", "room", "map", "plan"
]

_MIN_WIDTH_FOR_HALVES = 95  # mm: any narrower, and two things can't stand side by side.
# The tallest that is kept whole, as a share of a column.
_MAX_WHOLE_TABLE = 0.42
_MAX_WHOLE_PIECE = 1.1
_STAT = 15.5  # mm, as is the next.
_GAUGE = 17
_MM_PER_LINE = 4


class MapSpot(Struct, frozen=True):
    """A part of a map that leads to an anchor. Its box is in percent of the map's."""

    anchor: str
    label: str
    x: float
    y: float
    width: float
    height: float


class ZinePiece(Struct, frozen=True):
    """A `whole` one is never split. `halves` stand side by side, under the `sections`.

    A `map` tops a page that faces its key, while a `plan` floats in the text.
    """

    kind: PieceKind
    sections: Block = ()
    halves: tuple[Block, ...] = ()
    whole: bool = True
    svg: str = ""
    stats: Panel | None = None  # A sheet's, under its `sections`.
    gauges: tuple[Panel, ...] = ()  # Its health and armor, which open its first half.
    credit: str = ""  # For its icons.
    form: str = ""  # What the names of its fields begin with, if it is fillable.
    anchor: str = ""  # What links and page numbers know it by.
    spots: tuple[MapSpot, ...] = ()  # Of its `svg`.
    depth: int = 0  # In Markdown, how many of its block's own headings it stands under.


class ZineSpace(NamedTuple):
    """Where a block's pieces go."""

    page: ZinePage | None = None  # None in Markdown.
    paged: bool = False  # In a PDF, where a map is cut to the size of a page.
    form: str = ""  # What the names of the block's fields begin with, if it is to be fillable.

    @property
    def wide_page(self) -> ZinePage | None:
        """The page, if two things can stand side by side in its column."""
        return self.page if self.page and self.page.column_width >= _MIN_WIDTH_FOR_HALVES else None


def _estimate_line(line: Line, columns: Sequence[Column], letters: float) -> float:
    if columns:
        cells = zip(line.cells, columns, strict=False)
        return 0.35 + max(ceil(len(cell) / (letters * column.share) + 0.01) for cell, column in cells)
    marks_length = 4 * len(line.marks.labels) if line.marks else 0
    padding = {"track": 1.0, "entry": 0.0}.get(line.kind, 0.3)
    return padding + ceil((len(line.lead + line.text) + marks_length + 2) / letters)


def _estimate_heading(section: Section) -> float:
    if section.major:
        return 2.4
    return 1.8 if section.title else 0


def _estimate_height(sections: Sequence[Section], letters: float) -> float:
    """Return a guess at the height, in lines of so many letters. The layout itself has the last word."""
    return sum(
        _estimate_heading(section)
        + sum(_estimate_line(line, section.columns, letters) for line in section.lines)
        for section in sections
    )


def fitted_pieces(pieces: Iterable[ZinePiece], page: ZinePage | None) -> list[ZinePiece]:
    """Return the pieces, with those marked `whole` that are short enough to be kept so."""
    if page is None:
        return list(pieces)
    letters = page.letters(page.column_width)

    def stays_whole(piece: ZinePiece) -> bool:
        halves = max(
            (
                _estimate_height(half, letters / 2.1 if len(piece.halves) > 1 else letters)
                for half in piece.halves
            ),
            default=0,
        )
        max_share = _MAX_WHOLE_TABLE if piece.kind in ("table", "rules") else _MAX_WHOLE_PIECE
        drawn = (piece.stats.height + _GAUGE) / _MM_PER_LINE if piece.stats else 0
        return _estimate_height(piece.sections, letters) + drawn + halves <= max_share * page.lines

    return [replace(piece, whole=stays_whole(piece)) for piece in pieces]


def dressed_piece(piece: ZinePiece, ornament: str, *, pictures: bool) -> ZinePiece:
    """Return a piece in its game's look, or without an `ornament` as it takes the least room."""
    if piece.kind == "sheet":
        return piece

    def dress(block: Block) -> Block:
        return dressed(block, ornament, pictures=pictures) if ornament else plain(block)

    svg = piece.svg if pictures else without_hatching(piece.svg)
    return replace(piece, svg=svg, sections=dress(piece.sections), halves=tuple(map(dress, piece.halves)))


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
    """Return the blocks as two even halves. It is a guess, since WeasyPrint takes seconds to balance them."""
    letters = page.letters(page.column_width) / 2.1
    offsets = [0, *accumulate(_estimate_height(block, letters) for block in blocks)]
    middle = min(range(len(offsets)), key=lambda index: abs(2 * offsets[index] - offsets[-1] - 1))
    return tuple(chain(*blocks[:middle])), tuple(chain(*blocks[middle:]))


def sheet_piece(sheet: CharacterSheet, space: ZineSpace, number: int) -> ZinePiece:
    """Return a character's whole sheet, to write on or to fill in."""
    head = [Line("item", sheet.words.name, sheet.name, field="name")]
    if sheet.character:
        head.append(Line("note", text=join_nonempty(" · ", sheet.role, sheet.background)))
    top = [Section("sheet-head", "", tuple(head))]
    if not sheet.character:
        labels = sheet.role.split(" · ")
        blanks = Line("row", cells=("",) * len(labels), field="role")
        top.append(Section("role", "", (blanks,), columns=tuple(Column(x, 1 / len(labels)) for x in labels)))
    sections = [*sheet.sections, *([Section("notes", sheet.words.notes, sheet.notes)] if sheet.notes else [])]
    form = f"{space.form}-{number}" if space.form else ""
    if not space.page:
        return ZinePiece("sheet", (*top, *_stats_table(sheet), *sections), form=form)
    width, has_halves = space.page.column_width, space.page.text_width >= _MIN_WIDTH_FOR_HALVES
    most = int((width / 2.1 if has_halves else width) / (_GAUGE + 1.5))
    gauges, rest = gauges_in_a_row(replace(sheet, sections=tuple(sections)), _GAUGE, most)
    halves: tuple[Block, ...] = (rest,)
    if has_halves:  # The shapes open the left half, and take about the room that their lines would.
        right = side_by_side([(each,) for each in sections], space.page)[1]
        halves = (
            tuple(each for each in rest if each not in right),
            tuple(each for each in rest if each in right),
        )
    return ZinePiece(
        "sheet",
        tuple(top),
        halves,
        stats=stats_panel(sheet, width, _STAT, covers=False),
        gauges=tuple(panel for _, panel in gauges),
        credit=f"{sheet.words.icons}: {glyphs.CREDIT}" if sheet.character and glyphs.letters("icons") else "",
        form=form,
    )


def _stats_table(sheet: CharacterSheet) -> list[Section]:
    columns = tuple(Column(box.id, 1 / len(sheet.stats), "center") for box in sheet.stats)
    values = tuple("" if box.value is None else str(box.value) for box in sheet.stats)
    stat_rows = [Line("row", cells=values, field="stat")]
    if any(box.resistance is not None for box in sheet.stats):
        cells = tuple(
            "" if box.resistance is None else f"{sheet.words.resist} {box.resistance}" for box in sheet.stats
        )
        stat_rows.append(Line("row", cells=cells))
    sections = [Section("scores", "", tuple(stat_rows), columns=columns)]
    if ticks := tuple(box.id for box in sheet.stats if box.tick):
        sections.append(Section("ticks", "", (Line("text", marks=Marks("ticks", ticks), field="tick"),)))
    return sections


def rule_pieces(blocks: Sequence[Block], space: ZineSpace) -> list[ZinePiece]:
    if space.wide_page:
        return [ZinePiece("rules", halves=side_by_side(blocks, space.wide_page))]
    return [ZinePiece("rule", each) for each in blocks]


def narrowed_table(section: Section, page: ZinePage) -> Section:
    """Return a table whose rolls take no more width than they need, with short rows side by side."""
    letters = page.letters(page.column_width)
    rows = section.lines
    roll_column, *text_columns = section.columns
    if text_columns[0].name == section.title:
        text_columns[0] = replace(text_columns[0], name="")
    roll_length = 1.25 * max(len(roll_column.name), *(len(row.cells[0]) for row in rows)) + 2.5
    across = 1
    if len(text_columns) == 1:
        row_length = roll_length + max(len(row.cells[1]) for row in rows) + 3
        across = max(1, min(3, len(rows) // 4, int(letters / row_length)))
    if ceil(len(rows) / across) > 0.6 * page.lines:
        across = 1  # Numbers that ran down past the page's end would be hard to follow.
    down = ceil(len(rows) / across)
    roll_share = min(0.3, roll_length / letters)
    scale = (1 / across - roll_share) / sum(column.share for column in text_columns)
    columns = (
        replace(roll_column, share=roll_share),
        *(replace(column, share=column.share * scale) for column in text_columns),
    )
    padded = [row.cells for row in rows] + [("", "")] * (down * across - len(rows))
    lines = tuple(Line("row", cells=tuple(chain(*padded[index::down]))) for index in range(down))
    return replace(section, id="folded" if across > 1 else section.id, lines=lines, columns=columns * across)
