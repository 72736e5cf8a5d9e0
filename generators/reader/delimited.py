"""CSV and TSV, with whatever separator the spreadsheet chose."""

import contextlib
import csv
import io
import re
import threading
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from .. import limits
from ..errors import HackpressError, Location
from .draft import CellRow, Report
from .headers import is_roll_header, is_weight_header
from .rolls import is_roll

_SEPARATORS = "\t;,|"
_SAMPLE_ROWS = 60
_field_limit_lock = threading.Lock()


def parse_delimited(text: str, report: Report) -> list[CellRow]:
    """Return the rows that are not empty."""
    with _long_cells_allowed():
        if declared := re.match(r'"?sep=(.)"?[,;\t]*\n', text, re.I):
            separator = declared[1]
            text = text[declared.end() - 1 :]
        else:
            separator = max(_SEPARATORS, key=lambda each: _score_separator(text, each))
        rows = _read_rows(text, separator, report)
    if separator == ",":
        rows = _join_loose_commas(rows, report)
    return [(line, [cell.strip() for cell in cells]) for line, cells in rows]


@contextlib.contextmanager
def _long_cells_allowed() -> Iterator[None]:
    """Raise the csv module's limit on a cell for a while. It has only one for the whole process."""
    with _field_limit_lock:
        previous = csv.field_size_limit(max(csv.field_size_limit(), limits.MAX_SOURCE_BYTES))
        try:
            yield
        finally:
            csv.field_size_limit(previous)


def looks_delimited(text: str) -> bool:
    """Return whether a text file is a CSV by another name."""
    lines = [line for line in text[:5000].split("\n")[:_SAMPLE_ROWS] if line.strip(",; ")]
    starts = [
        re.match(r'"?([^,;"]{1,20})"?([,;])(?![ \d])|"?(d\d+|[\d-]+)"?(;|,(?=\d+d?\d* ))', line)
        for line in lines
    ]
    first_cells = [found[1] or found[3] for found in starts if found]
    rolls = sum(is_roll(cell) or is_roll_header(cell) for cell in first_cells)
    weighted = any(re.search(r"[,;]weight$", line, re.I) for line in lines[:3])
    return len(lines) > 1 and (weighted or rolls * 3 >= len(lines) * 2)


def _score_separator(text: str, separator: str) -> tuple[int, int, bool]:
    """Return how well a separator splits the first rows: into rolls and headers, and to equal widths."""
    try:
        rows = [
            row
            for row in islice(csv.reader(io.StringIO(text[:50_000]), delimiter=separator), _SAMPLE_ROWS)
            if row
        ]
    except csv.Error:
        return 0, 0, False
    split_rows = [[cell.strip() for cell in row] for row in rows if len(row) > 1]
    has_header = any(
        any(
            len(cell) < 12
            and (is_roll_header(cell) or is_weight_header(cell))
            and not set(cell) & set(_SEPARATORS)
            for cell in row
        )
        for row in split_rows[:3]
    )
    recognized = sum(any(map(is_roll, row)) for row in split_rows)
    if has_header:
        recognized += 2
    widths = Counter(map(len, split_rows))
    same_width = max(widths.values(), default=0)
    if same_width * 2 > len(rows):
        return recognized + same_width, same_width, False
    if recognized:
        return recognized + same_width, 0, False
    return 0, 0, separator == ","


def _read_rows(text: str, separator: str, report: Report) -> list[CellRow]:
    lines = text.split("\n")
    reader = csv.reader(
        (line + "\n" for line in lines), delimiter=separator, skipinitialspace=f'{separator} "' in text
    )
    rows = []
    start = 1
    try:
        for cells in reader:
            source = "\n".join(lines[start - 1 : reader.line_num])
            if reader.line_num > start and not _is_strict_csv(source, separator):
                raise HackpressError(
                    "a quotation mark opens a cell and is never closed.",
                    hint="Close it, or remove it.",
                    at=Location(report.file, start),
                )
            if reader.line_num == start and '"' in source and not _is_strict_csv(source, separator):
                # As in 3,"Halt!" he cries: these marks are the user's words, not the file's syntax.
                loose = source.split(separator)
                if len(loose) >= len(cells) and source.count('"') % 2 == 0:
                    cells = loose
            while cells and not cells[-1].strip():
                cells.pop()
            if cells:
                rows.append((start, cells))
            start = reader.line_num + 1
    except csv.Error:
        raise HackpressError(
            "this is not a row of cells.", hint="Save the file as CSV.", at=Location(report.file, start)
        ) from None
    return rows


def _is_strict_csv(text: str, separator: str) -> bool:
    if '" ' in text:
        text = re.sub(rf'" +(?={re.escape(separator)}|$)', '"', text)
    try:
        list(csv.reader(io.StringIO(text), delimiter=separator, strict=True, skipinitialspace=True))
    except csv.Error:
        return False
    return True


def _join_loose_commas(rows: list[CellRow], report: Report) -> list[CellRow]:
    """Return the rows with each comma and space in a row that is too wide read as text, as typed by hand."""
    top = next((cells for _, cells in rows if len(cells) > 1 and not cells[1].startswith(" ")), None)
    first = rows[0][1] if rows else []
    if len(first) > 1 and is_roll_header(first[0]) and all(cell.startswith(" ") for cell in first[1:]):
        top, width = first, len(first)  # A header with a space after each comma, whatever the rows have.
    elif top is None:
        if sum(len(cells) > 1 for _, cells in rows) * 2 <= len(rows):
            return [(line, [",".join(cells)]) for line, cells in rows]
        top = next((cells for _, cells in rows if len(cells) > 1), [])
        width = len(top) if top and (is_roll_header(top[0]) or is_weight_header(top[-1].strip())) else 0
    else:
        width = sum(not cell.startswith(" ") for cell in top)
    for line, cells in rows:
        if not 0 < width < len(cells):
            continue
        if width > 2 and any(cell.startswith(" ") for cell in cells):
            report.add_note(
                line, "this row has more cells than its header, so a comma in it is read as text."
            )
        cells[:] = _join_surplus_cells(cells, width, ends_in_weight=is_weight_header(top[-1].strip()))
    return rows


def _join_surplus_cells(cells: list[str], width: int, ends_in_weight: bool) -> list[str]:
    """Return a row narrowed toward `width`. From the right, cells that start with a space join the last."""
    to_join: set[int] = set()
    for index in range(len(cells) - 1, 0, -1):
        if len(cells) - len(to_join) == width:
            break
        follows_roll = index == 1 and is_roll(cells[0])
        is_weight = ends_in_weight and index == len(cells) - 1 and is_roll(cells[index].strip())
        if cells[index].startswith(" ") and not follows_roll and not is_weight:
            to_join.add(index)
    groups: list[list[str]] = []
    for index, cell in enumerate(cells):
        if index in to_join:
            groups[-1].append(cell)
        else:
            groups.append([cell])
    return [",".join(group) for group in groups]
