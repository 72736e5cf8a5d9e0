"""Reading a file's tables with the reader for its form."""

import contextlib
import re
from itertools import islice
from pathlib import Path, PurePath

from .. import limits
from ..errors import HackpressError
from ..files import decode, read_bytes
from ..gc_pause import paused_collector
from .assembly import assemble_tables
from .blocks import split_into_grids
from .cells import check_size, normalize_text
from .delimited import looks_delimited, parse_delimited
from .document import drafts_in_document
from .draft import CellRow, Draft, Preamble, Report
from .foundry import drafts_in_foundry
from .grids import drafts_in_grid
from .lists import drafts_in_column
from .programs import drafts_from_program
from .single_entries import single_entry_drafts
from .table import TableFile

MARKDOWN = frozenset({".md", ".markdown"})
_DELIMITED = frozenset({".csv", ".tsv"})
WORKBOOKS = frozenset({".xlsx", ".xlsm", ".ods"})
SUFFIXES = MARKDOWN | _DELIMITED | WORKBOOKS | {".txt", ".ipt", ".json"}

_NON_TABLE_STEMS = ("readme", "license", "licence", "changelog")
_SAVED_ROLL = rb'\s*\{\s*"format"\s*:\s*\d+\s*,\s*"kind"'
# What Cyrillic, Greek and Central European letters turn into in Windows-1252.
_GARBLED = r"[À-ÿ]{4}|[a-z][³¹¿¾][a-z]"
_UNNAMED_SHEET = r"(?:sheet|tabelle|feuille|feuil|hoja|foglio|blad|planilha|table) ?\d*"


def may_hold_tables(path: Path) -> bool:
    """Return whether a file found in a folder is worth reading: no picture, README or saved roll."""
    suffix = path.suffix.lower()
    if suffix == ".json" and path.is_file():
        with contextlib.suppress(OSError), path.open("rb") as file:
            return not re.match(_SAVED_ROLL, file.read(100))
    return suffix in SUFFIXES and path.stem.lower() not in _NON_TABLE_STEMS


def read_tables(path: Path) -> TableFile:
    return parse_tables(read_bytes(path), str(path))


def parse_tables(data: bytes, name: str) -> TableFile:
    """Return the tables in a file of this name. A name without a known extension is taken for plain text."""
    if len(data) > limits.MAX_SOURCE_BYTES:
        cause = f"the file is over the limit of {limits.MAX_SOURCE_BYTES // 2**20} MB."
        raise HackpressError(cause, hint="Split it.", at=name)
    report = Report(name)
    # Rows hold no cycles, and the collector's passes over them would grow faster than the table does.
    with paused_collector():
        return assemble_tables(_drafts_in_file(data, report), report)


def _drafts_in_file(data: bytes, report: Report) -> list[Draft]:
    suffix = PurePath(report.file).suffix.lower()
    if suffix in WORKBOOKS:
        return _drafts_in_workbook(data, report)
    text = decode_text(data, report)
    if suffix == ".json":
        return drafts_in_foundry(text, report)
    if suffix not in MARKDOWN | _DELIMITED and (drafts := drafts_from_program(text, report)):
        return drafts
    if suffix not in MARKDOWN and (suffix in _DELIMITED or looks_delimited(text)):
        rows = parse_delimited(text, report)
        return _single_cell_drafts(rows) or _drafts_in_sheet(rows, Preamble(), report)
    return drafts_in_document(text, suffix in MARKDOWN, report)


def _drafts_in_workbook(data: bytes, report: Report) -> list[Draft]:
    from .workbook import read_sheets  # noqa: PLC0415 (python-calamine)

    sheets = read_sheets(data, report)
    if len(sheets) == 1 and (single := _single_cell_drafts(sheets[0][1])):
        return single
    drafts = []
    for sheet, rows in sheets:
        report.sheet = sheet if len(sheets) > 1 else ""
        title = "" if re.fullmatch(_UNNAMED_SHEET, sheet, re.I) else sheet
        drafts += _drafts_in_sheet(rows, Preamble(title), report)
    return drafts


def decode_text(data: bytes, report: Report) -> str:
    if not data.startswith((b"%PDF", b"PK\x03\x04", b"{\\rtf")):
        text = decode(data, report.file).rstrip("\x00\x1a")
        if "\x00" not in text:
            if not text.isascii() and (garbled := re.search(_GARBLED, text)):
                report.add_note(
                    text.count("\n", 0, garbled.start()) + 1,
                    f"'{garbled[0]}' looks garbled: a file that is not Unicode is read as Windows-1252.",
                    "Save it as UTF-8; a spreadsheet calls that CSV UTF-8.",
                )
            return normalize_text(text)
    raise HackpressError(
        "this is not a text file.",
        hint="Paste the table into a .txt file, or save it as Markdown, CSV, xlsx or ods.",
        at=report.file,
    )


def _single_cell_drafts(rows: list[CellRow]) -> list[Draft]:
    cells = list(islice(((line, cell) for line, row in rows for cell in row if cell), 2))
    if len(cells) != 1:
        return []
    return single_entry_drafts([(Preamble(), cells)], markdown=False)


def _drafts_in_sheet(rows: list[CellRow], preamble: Preamble, report: Report) -> list[Draft]:
    check_size(rows, report)
    drafts = []
    for grid in split_into_grids(rows, preamble):
        if grid.body and len(grid.body[0][1]) == 1:
            found = drafts_in_column([(line, cells[0]) for line, cells in grid.body], grid.preamble, report)
            if not found:
                report.add_skipped(grid.line, grid.body[0][1][0], "it is no row of a table.")
            drafts += found
        else:
            drafts += drafts_in_grid(grid, report)
    for draft in drafts:
        draft.sheet = report.sheet
    return drafts
