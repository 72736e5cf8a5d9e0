"""Random tables, to be printed."""

import os
from collections.abc import Callable, Iterable, Iterator

from msgspec.structs import replace

from ..model.document import SavedTable, TableRow, Tables
from ..publish.exported import Exported
from ..publish.settings import PrintSettings
from ..publish.zine_pieces import ZinePiece, ZineSpace, narrowed_table
from ..reader import Row
from ..reader.rolls import OPEN_END
from ..rules import Rules
from ..rules.table_files import is_file, table_wording, tables_named
from ..tabletops.foundry_tables import roll_tables
from ..version import VERSION
from ..views.chapters import table_chapters
from ..views.parts import Chapter
from ..views.table import table_section
from .base import Command, Kind
from .exports import FOUNDRY, Export
from .options import GAME, Option

_ROWS_IN_A_PIECE = 400


def _saved_row(row: Row, reword: Callable[[str], str]) -> TableRow:
    extra = {header: reword(cell) for header, cell in row.extra.items()}
    saved = TableRow(low=row.low, high=row.high, text=reword(row.text), extra=extra)
    if row.high == OPEN_END:
        return replace(saved, high=row.low, open_end="up")
    return replace(saved, low=row.high, open_end="down") if row.low == -OPEN_END else saved


def tables_document(rules: Rules, *, names: Iterable[str | os.PathLike[str]]) -> Tables:
    """Return tables as a document. Ours use the variant's terms; a user's text stays as it was written."""
    saved = []
    for name in names:
        reword = str if is_file(name) else table_wording(rules)
        for table in tables_named(name, rules):
            rows = tuple(_saved_row(row, reword) for row in table.printed_rows())
            saved.append(SavedTable(name=table.name, dice=table.dice.text, columns=table.columns, rows=rows))
    saved_rules = replace(
        rules.saved, classes={}, features={}, specialties={}, gear={}, reference={}, trackers={}
    )
    return Tables(
        variant=rules.variant,
        modules=rules.modules,
        command="tables show",
        version=VERSION,
        rules=saved_rules,
        tables=tuple(saved),
    )


# The terminal has this under its `tables` group, where it also answers on the screen.
SHOW_TABLES = Command(
    "tables show",
    tables_document,
    "Show tables as they were read, or print them.",
    (
        Option(
            "names",
            str,
            metavar="NAME|FILE...",
            positional=True,
            repeatable=True,
            required=True,
            reads="tables",
        ),
        *GAME,
    ),
    examples=("wants habits -o details.html",),
    in_terminal=False,
)


class TablesKind(Kind[Tables]):
    document_type = Tables
    commands = (SHOW_TABLES,)
    label = "tables"
    can_rearrange = False

    def title(self, document: Tables) -> str:
        return document.rules.words.tables

    def chapters(self, document: Tables, settings: PrintSettings | None) -> list[Chapter]:
        return table_chapters(document)

    def exports(self) -> tuple[Export, ...]:
        def make(document: Tables, dpi: int | None) -> Exported:
            return roll_tables(document.tables, self.title(document))

        return (Export(FOUNDRY, "Foundry", "Each table as a RollTable.", make),)

    def zine_pieces(self, document: Tables, space: ZineSpace) -> Iterator[ZinePiece]:
        for table in document.tables:
            for first in range(0, len(table.rows), _ROWS_IN_A_PIECE):
                section = table_section(document.rules.words, table, first, first + _ROWS_IN_A_PIECE)
                yield ZinePiece("table", (narrowed_table(section, space.page) if space.page else section,))
