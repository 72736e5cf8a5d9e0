"""Reading a file's tables with the reader for its form.

Every command imports this module and most read only pipe tables, so the readers of other forms are imported
when a file needs them.
"""

import contextlib
import re
from collections import Counter
from itertools import islice
from pathlib import Path, PurePath

from .. import limits
from ..errors import HackpressError
from ..files import decode, read_bytes
from ..gc_pause import paused_collector
from .assembly import assemble_tables
from .blocks import count_filled, split_into_grids, square_up
from .cells import check_size, normalize_text
from .delimited import looks_delimited, parse_delimited
from .document import drafts_in_document, grids_in_document
from .draft import CellRow, Draft, Preamble, Report, quote
from .foundry import drafts_in_foundry
from .grids import drafts_in_grid
from .headers import strip_emphasis
from .lists import drafts_in_column, single_entry_drafts
from .table import TableFile

_MARKDOWN = frozenset({".md", ".markdown"})
_DELIMITED = frozenset({".csv", ".tsv"})
_WORKBOOKS = frozenset({".xlsx", ".xlsm", ".ods"})
SUFFIXES = _MARKDOWN | _DELIMITED | _WORKBOOKS | {".txt", ".json"}

_NON_TABLE_STEMS = ("readme", "license", "licence", "changelog")
_SAVED_ROLL = rb'\s*\{\s*"format"\s*:\s*\d+\s*,\s*"kind"'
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
    if suffix in _WORKBOOKS:
        return _drafts_in_workbook(data, report)
    text = _decode_text(data, report.file)
    if suffix == ".json":
        return drafts_in_foundry(text, report)
    if suffix not in _MARKDOWN and (suffix in _DELIMITED or looks_delimited(text)):
        rows = parse_delimited(text, report)
        return _single_cell_drafts(rows) or _drafts_in_sheet(rows, Preamble(), report)
    return drafts_in_document(text, suffix in _MARKDOWN, report)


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


def _decode_text(data: bytes, name: str) -> str:
    if not data.startswith((b"%PDF", b"PK\x03\x04", b"{\\rtf")):
        text = decode(data, name).rstrip("\x00\x1a")
        if "\x00" not in text:
            return normalize_text(text)
    raise HackpressError(
        "this is not a text file.",
        hint="Paste the table into a .txt file, or save it as Markdown, CSV, xlsx or ods.",
        at=name,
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


def read_records(path: Path) -> list[tuple[int, dict[str, str]]]:
    """Return the line and cells, by header, of each row in a file's grids, which need not be roll tables."""
    data = read_bytes(path)
    report = Report(str(path))
    suffix = path.suffix.lower()
    if suffix in _WORKBOOKS:
        from .workbook import read_sheets  # noqa: PLC0415 (python-calamine)

        grids = [rows for _, rows in read_sheets(data, report)]
    elif suffix in _MARKDOWN:
        grids = grids_in_document(_decode_text(data, report.file), report)
    else:
        grids = [parse_delimited(_decode_text(data, report.file), report)]
    for rows in grids:
        check_size(rows, report)
    records = [record for rows in grids for record in _records_in_grid(square_up(rows), report)]
    report.raise_if_problems()
    if not records:
        raise HackpressError(
            "there is no table in this file.", hint="Write a header row, then one row to a line.", at=path
        )
    return records


def _records_in_grid(rows: list[CellRow], report: Report) -> list[tuple[int, dict[str, str]]]:
    if not rows:
        return []
    # Title rows fill fewer cells than the header does, or hold a date or a number.
    top = rows[:12]
    max_filled = max(count_filled(cells) for _, cells in top)
    wide = [index for index, (_, cells) in enumerate(top) if count_filled(cells) > 1 or max_filled == 1]
    without_numbers = [index for index in wide if not any(cell[:1].isdigit() for cell in top[index][1])]
    with_name = [
        index for index in wide if "name" in (strip_emphasis(cell).lower() for cell in top[index][1])
    ]
    header_index = (
        with_name
        or [index for index in without_numbers if count_filled(top[index][1]) * 2 > max_filled]
        or wide
    )[0]
    header = [strip_emphasis(cell) for cell in rows[header_index][1]]
    keys = [cell or f"Column {index + 1}" for index, cell in enumerate(header)]
    repeated = [key for key, count in Counter(key.casefold() for key in keys).items() if count > 1]
    if repeated:
        report.add_problem(
            rows[header_index][0], f"two columns are headed {quote(repeated[0])}.", "Rename one."
        )
    return [
        (line, {key: cell for key, heading, cell in zip(keys, header, cells, strict=True) if heading or cell})
        for line, cells in rows[header_index + 1 :]
        if cells != rows[header_index][1]
    ]
