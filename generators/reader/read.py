"""A file's bytes to its tables, by way of the reader for its form."""

import contextlib
import gc
import re
from collections import Counter
from itertools import islice
from pathlib import Path, PurePath

from .. import limits
from ..errors import HackpressError
from ..files import decode, read_bytes
from .assembly import assembled
from .blocks import filled, grids_in, squared
from .document import drafts_in_document, grids_in_document
from .draft import Cells, Draft, Lead, Report, quoted
from .grids import drafts_in
from .headers import plain
from .sheet import check_size, tidied
from .table import Reading

_MARKDOWN = frozenset({".md", ".markdown"})
_DELIMITED = frozenset({".csv", ".tsv"})
_WORKBOOKS = frozenset({".xlsx", ".xlsm", ".ods"})
SUFFIXES = _MARKDOWN | _DELIMITED | _WORKBOOKS | {".txt", ".json"}

_NEVER_TABLES = ("readme", "license", "licence", "changelog")
_SAVED_ROLL = rb'\s*\{\s*"format"\s*:\s*\d+\s*,\s*"kind"'
_UNNAMED_SHEET = r"(?:sheet|tabelle|feuille|feuil|hoja|foglio|blad|planilha|table) ?\d*"


def may_hold_tables(path: Path) -> bool:
    """Whether a file found in a folder is worth reading: no picture, README or saved roll."""
    suffix = path.suffix.lower()
    if suffix == ".json" and path.is_file():
        with contextlib.suppress(OSError), path.open("rb") as file:
            return not re.match(_SAVED_ROLL, file.read(100))
    return suffix in SUFFIXES and path.stem.lower() not in _NEVER_TABLES


def read_tables(path: Path) -> Reading:
    return parse_tables(read_bytes(path), str(path))


def parse_tables(data: bytes, name: str) -> Reading:
    """The tables in a file of this name. A name without a known extension is taken for plain text."""
    # Rows hold no cycles, and the collector's passes over them would grow faster than the table does.
    collecting = gc.isenabled()
    gc.disable()
    try:
        return _parsed(data, name)
    finally:
        if collecting:
            gc.enable()


def _parsed(data: bytes, name: str) -> Reading:
    report, suffix = Report(name), PurePath(name).suffix.lower()
    if len(data) > limits.SOURCE_BYTES:
        raise HackpressError(
            f"{name}: the file is over the limit of {limits.SOURCE_BYTES // 2**20} MB. Split it."
        )
    if suffix in _WORKBOOKS:
        from .workbook import sheets_in

        sheets = sheets_in(data, report)
        if len(sheets) == 1 and (lone := _lone_cell(sheets[0][1])):
            return assembled(lone, report)
        drafts = []
        for sheet, rows in sheets:
            report.sheet = sheet if len(sheets) > 1 else ""
            title = "" if re.fullmatch(_UNNAMED_SHEET, sheet, re.I) else sheet
            drafts += _drafts_in_sheet(rows, Lead(title), report)
        return assembled(drafts, report)
    text = _text(data, name)
    if suffix == ".json":
        from .foundry import drafts_in_foundry

        return assembled(drafts_in_foundry(text, report), report)
    if suffix not in _MARKDOWN:
        from .delimited import looks_delimited, rows_in_delimited

        if suffix in _DELIMITED or looks_delimited(text):
            rows = rows_in_delimited(text, report)
            return assembled(_lone_cell(rows) or _drafts_in_sheet(rows, Lead(), report), report)
    return assembled(drafts_in_document(text, suffix in _MARKDOWN, report), report)


def _text(data: bytes, name: str) -> str:
    is_other_format = data.startswith((b"%PDF", b"PK\x03\x04", b"{\\rtf"))
    if is_other_format or "\x00" in (text := decode(data, name).rstrip("\x00\x1a")):
        raise HackpressError(
            f"{name}: this is not a text file. Paste the table into a .txt file, "
            "or save it as Markdown, CSV, xlsx or ods."
        )
    return text if text.isascii() else tidied(text)


def _lone_cell(rows: list[Cells]) -> list[Draft]:
    cells = list(islice(((line, cell) for line, row in rows for cell in row if cell), 2))
    if len(cells) != 1:
        return []
    from .lists import lone_entry

    return lone_entry([(Lead(), cells)], markdown=False)


def _drafts_in_sheet(rows: list[Cells], lead: Lead, report: Report) -> list[Draft]:
    check_size(rows, report)
    drafts = []
    for grid in grids_in(rows, lead):
        if grid.body and len(grid.body[0][1]) == 1:
            from .lists import drafts_in_column

            found = drafts_in_column([(line, cells[0]) for line, cells in grid.body], grid.lead, report)
            if not found:
                report.skip(grid.line, grid.body[0][1][0], "it is no row of a table.")
            drafts += found
        else:
            drafts += drafts_in(grid, report)
    for draft in drafts:
        draft.sheet = report.sheet
    return drafts


def read_records(path: Path) -> list[tuple[int, dict[str, str]]]:
    """The line and cells, by header, of each row in a file's grids, which need not be roll tables."""
    data, report, suffix = read_bytes(path), Report(str(path)), path.suffix.lower()
    if suffix in _WORKBOOKS:
        from .workbook import sheets_in

        grids = [rows for _, rows in sheets_in(data, report)]
    elif suffix in _MARKDOWN:
        grids = grids_in_document(_text(data, report.file), report)
    else:
        from .delimited import rows_in_delimited

        grids = [rows_in_delimited(_text(data, report.file), report)]
    for rows in grids:
        check_size(rows, report)
    records = [record for rows in grids for record in _records(squared(rows), report)]
    if report.problems:
        raise HackpressError(*report.worded(report.problems))
    if not records:
        raise HackpressError(
            f"{path}: there is no table in this file. Write a header row, then one row to a line."
        )
    return records


def _records(rows: list[Cells], report: Report) -> list[tuple[int, dict[str, str]]]:
    if not rows:
        return []
    # Title rows fill fewer cells than the header does, or hold a date or a number.
    top = rows[:12]
    most = max(filled(cells) for _, cells in top)
    wide = [at for at, (_, cells) in enumerate(top) if filled(cells) > 1 or most == 1]
    worded = [at for at in wide if not any(cell[:1].isdigit() for cell in top[at][1])]
    named = [at for at in wide if "name" in (plain(cell).lower() for cell in top[at][1])]
    head = (named or [at for at in worded if filled(top[at][1]) * 2 > most] or wide)[0]
    header = [plain(cell) for cell in rows[head][1]]
    keys = [cell or f"Column {at + 1}" for at, cell in enumerate(header)]
    twice = [key for key, count in Counter(key.casefold() for key in keys).items() if count > 1]
    if twice:
        report.problem(rows[head][0], f"two columns are headed {quoted(twice[0])}. Rename one.")
    return [
        (line, {key: cell for key, named, cell in zip(keys, header, cells, strict=True) if named or cell})
        for line, cells in rows[head + 1 :]
        if cells != rows[head][1]
    ]
