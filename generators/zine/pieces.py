"""What a block rolled, cut into pieces that suit the zine's page."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, chain
from math import ceil
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from ..limits import PDF_COUNT
from ..model.document import Characters, Document, Encounters, Handout, Hoards, SavedTable, Tables
from ..model.dungeon import Dungeon
from ..publish.map_pages import maps_for_page
from ..publish.zine_page import ZinePage
from ..views import chapters, dungeon
from ..views.foe import encounter_block, uncounted_note
from ..views.parts import Block, Column, Line, Section, condensed
from ..views.reference import gm_reference, reference_sections
from ..views.roster import character_card
from ..views.sheet import CharacterSheet, blank_sheet, sheet_of
from ..views.table import table_section
from . import extras

PieceKind = Literal["stat", "character", "table", "rule", "rules", "title", "site", "aside", "room", "map"]

_LEAST_HALVED = 95  # mm: any narrower, and two things can't stand side by side.
_SHORT_TABLE = 0.42
_ROWS_AT_ONCE = 400


class ZinePiece(Struct, frozen=True):
    """A `whole` one is never split. `halves` stand side by side, under the `sections`."""

    kind: PieceKind
    sections: Block = ()
    halves: tuple[Block, ...] = ()
    whole: bool = True
    svg: str = ""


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


def pieces_of(document: Document, page: ZinePage | None, *, paged: bool = False) -> list[ZinePiece]:
    """Without a page, for Markdown, nothing stands side by side. Only a `paged` map is cut to size."""
    if isinstance(document, Dungeon):
        pieces = list(_dungeon(document, page if paged else None))
    else:
        pieces = list(_pieces(document, page))
    if page is None:
        return pieces
    letters = page.letters(page.column_width)

    def stays_whole(piece: ZinePiece) -> bool:
        beneath = max((lines_in(half, letters / 2.1) for half in piece.halves), default=0)
        most = _SHORT_TABLE if piece.kind in ("table", "rules") else 1.1
        return lines_in(piece.sections, letters) + beneath <= most * page.lines

    return [replace(piece, whole=stays_whole(piece)) for piece in pieces]


def _pieces(document: Document, page: ZinePage | None) -> Iterator[ZinePiece]:
    rules = document.rules
    halved = page is not None and page.column_width >= _LEAST_HALVED
    if document.command == extras.REFERENCE:
        yield from _rules(gm_reference(rules), page if halved else None)
    elif document.command == extras.BRIEF_REFERENCE:
        blocks: list[Block] = [(each,) for each in reference_sections(rules, ("all", "gm"), brief=True)]
        yield from _rules(blocks, page if halved else None)
    elif isinstance(document, Characters):
        sheets = [sheet_of(rules, each, brief=True) for each in document.characters]
        for sheet in sheets or [blank_sheet(rules, brief=True)] * min(document.options.count or 1, PDF_COUNT):
            yield _character(sheet, page if halved else None)
    elif isinstance(document, Encounters):
        every = list(document.encounters)
        for number, foe in enumerate(every, 1):
            first, *rest = condensed(encounter_block(rules, foe, label=f"{number}. " * (len(every) > 1)))
            alone = document.command == "creature" and foe.number == 1
            yield ZinePiece("stat", (replace(first, aside="") if alone else first, *rest))
        yield from (ZinePiece("rule", block) for block in uncounted_note(every))
    elif isinstance(document, Hoards):
        for chapter in chapters.hoard_chapters(document):
            yield from (ZinePiece("stat", block) for band in chapter.bands for block in band.blocks)
    elif isinstance(document, Handout):
        for chapter in chapters.handout_chapters(document):
            yield ZinePiece("title", (Section("title", chapter.title, (), chapter.subtitle, major=True),))
            blocks = [block for band in chapter.bands for block in band.blocks]
            for block in blocks:
                if block[0].id != "roster" or halved or page is None:
                    yield ZinePiece(
                        "stat" if block[0].major else "table" if block[0].columns else "rule",
                        condensed(block) if block[0].major else block,
                    )
    elif isinstance(document, Tables):
        for table in document.tables:
            yield from _table(table, page)


def _character(sheet: CharacterSheet, page: ZinePage | None) -> ZinePiece:
    if page is None or sheet.character is None:
        return ZinePiece("character", character_card(sheet))
    who, stats, abilities, *notes = character_card(sheet)
    left, right = _halves([(replace(abilities, lines=(line,)),) for line in abilities.lines], page)
    return ZinePiece("character", (who, stats), (left, (*right, *notes)))


def _halves(blocks: Sequence[Block], page: ZinePage) -> tuple[Block, Block]:
    """Parted by our own guess, since WeasyPrint takes seconds to balance a page of columns."""
    heights = [0, *accumulate(lines_in(block, page.letters(page.column_width) / 2.1) for block in blocks)]
    cut = min(range(len(heights)), key=lambda at: abs(2 * heights[at] - heights[-1] - 1))
    return tuple(chain(*blocks[:cut])), tuple(chain(*blocks[cut:]))


def _rules(blocks: Sequence[Block], page: ZinePage | None) -> list[ZinePiece]:
    return (
        [ZinePiece("rules", halves=_halves(blocks, page))]
        if page
        else [ZinePiece("rule", each) for each in blocks]
    )


def _table(table: SavedTable, page: ZinePage | None) -> Iterator[ZinePiece]:
    for first in range(0, len(table.rows), _ROWS_AT_ONCE):
        section = table_section(table, first, first + _ROWS_AT_ONCE)
        yield ZinePiece("table", (_narrowed(section, page) if page else section,))


def _narrowed(section: Section, page: ZinePage) -> Section:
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


def _dungeon(site: Dungeon, page: ZinePage | None) -> Iterator[ZinePiece]:
    player = bool(site.options.player_map)
    maps = maps_for_page(site, page, player=player)
    if player:
        yield from (ZinePiece("table", svg=svg) for svg in maps)
        return
    key = dungeon.dungeon_key(site)
    lines = tuple(line for block in key.site for section in block for line in section.lines)
    yield ZinePiece("site", (Section("site", dungeon.dungeon_title(site), lines, major=True),))
    yield from (ZinePiece("aside", block) for block in (*key.rumors, *key.wandering))
    yield from (ZinePiece("map", svg=svg) for svg in maps)
    yield from (ZinePiece("room", block) for block in key.rooms)
