"""CSV and TSV, with whatever separator the spreadsheet chose."""

import csv
import io
import re
from collections import Counter
from itertools import islice

from .. import limits
from ..errors import HackpressError
from .draft import Cells, Report
from .headers import names_rolls, names_weights
from .rolls import is_roll

_SEPARATORS = "\t;,|"
_SAMPLE = 60


def rows_in_delimited(text: str, report: Report) -> list[Cells]:
    csv.field_size_limit(max(csv.field_size_limit(), limits.SOURCE_BYTES))
    if declared := re.match(r'"?sep=(.)"?[,;\t]*\n', text, re.I):
        separator, text = declared[1], text[declared.end() - 1 :]
    else:
        separator = max(_SEPARATORS, key=lambda each: _fitness(text, each))
    rows = _rows(text, separator, report)
    if separator == ",":
        rows = _with_loose_commas_joined(rows, report)
    return [(line, [cell.strip() for cell in cells]) for line, cells in rows]


def looks_delimited(text: str) -> bool:
    """Whether a text file is a CSV by another name."""
    lines = [line for line in text[:5000].split("\n")[:_SAMPLE] if line.strip(",; ")]
    starts = [
        re.match(r'"?([^,;"]{1,20})"?([,;])(?![ \d])|"?(d\d+|[\d-]+)"?(;|,(?=\d+d?\d* ))', line)
        for line in lines
    ]
    rolls = sum(
        bool(found and (is_roll(first := found[1] or found[3]) or names_rolls(first))) for found in starts
    )
    weighted = any(re.search(r"[,;]weight$", line, re.I) for line in lines[:3])
    return len(lines) > 1 and (weighted or rolls * 3 >= len(lines) * 2)


def _fitness(text: str, separator: str) -> tuple[int, int, bool]:
    """How well a separator parts the first rows: into rolls and headers, and into equal numbers of cells."""
    try:
        rows = [
            row for row in islice(csv.reader(io.StringIO(text[:50_000]), delimiter=separator), _SAMPLE) if row
        ]
    except csv.Error:
        return 0, 0, False
    parted = [[cell.strip() for cell in row] for row in rows if len(row) > 1]
    headed = sum(
        any(
            len(c) < 12 and (names_rolls(c) or names_weights(c)) and not set(c) & set(_SEPARATORS)
            for c in row
        )
        for row in parted[:3]
    )
    known = sum(any(map(is_roll, row)) for row in parted) + 2 * min(headed, 1)
    widths = Counter(map(len, parted))
    even = max(widths.values(), default=0)
    return (
        (known + even if even * 2 > len(rows) or known else 0),
        even if even * 2 > len(rows) else 0,
        separator == "," and not known and even * 2 <= len(rows),
    )


def _rows(text: str, separator: str, report: Report) -> list[Cells]:
    lines = text.split("\n")
    reader = csv.reader(
        (line + "\n" for line in lines), delimiter=separator, skipinitialspace=f'{separator} "' in text
    )
    rows, start = [], 1
    try:
        for cells in reader:
            if reader.line_num > start and _runs_away(lines[start - 1 : reader.line_num], separator):
                raise HackpressError(
                    f"{report.file}: line {start}: a quotation mark opens a cell and is never closed. "
                    "Close it, or remove it."
                )
            if (
                reader.line_num == start
                and '"' in (line := lines[start - 1])
                and not _is_strict(line, separator)
            ):
                # As in 3,"Halt!" he cries: these marks are the user's words, not the file's syntax.
                loose = line.split(separator)
                cells = loose if len(loose) >= len(cells) and line.count('"') % 2 == 0 else cells
            while cells and not cells[-1].strip():
                cells.pop()
            if cells:
                rows.append((start, cells))
            start = reader.line_num + 1
    except csv.Error:
        raise HackpressError(
            f"{report.file}: line {start}: this is not a row of cells. Save the file as CSV."
        ) from None
    return rows


def _is_strict(text: str, separator: str) -> bool:
    if '" ' in text:
        text = re.sub(rf'" +(?={re.escape(separator)}|$)', '"', text)
    try:
        list(csv.reader(io.StringIO(text), delimiter=separator, strict=True, skipinitialspace=True))
    except csv.Error:
        return False
    return True


def _runs_away(lines: list[str], separator: str) -> bool:
    return not _is_strict("\n".join(lines), separator)


def _with_loose_commas_joined(rows: list[Cells], report: Report) -> list[Cells]:
    """In a file typed by hand, a comma and a space in a row that is too wide is part of its text."""
    top = next((cells for _, cells in rows if len(cells) > 1 and not cells[1].startswith(" ")), None)
    if top is None:
        if sum(len(cells) > 1 for _, cells in rows) * 2 <= len(rows):
            return [(line, [",".join(cells)]) for line, cells in rows]
        top = next((cells for _, cells in rows if len(cells) > 1), [])
        width = len(top) if top and (names_rolls(top[0]) or names_weights(top[-1].strip())) else 0
    else:
        width = sum(not cell.startswith(" ") for cell in top)
    for line, cells in rows:
        at = len(cells) - 1
        if width and len(cells) > width and width > 2 and any(cell.startswith(" ") for cell in cells):
            report.note(line, "this row has more cells than its header, so a comma in it is read as text.")
        parts = [[cell] for cell in cells]
        extra = len(cells) - width if width else 0
        while extra > 0 and at > 0:
            if (
                cells[at].startswith(" ")
                and not (at == 1 and is_roll(cells[0]))
                and not (
                    at == len(cells) - 1 and is_roll(cells[at].strip()) and names_weights(top[-1].strip())
                )
            ):
                parts[at] = []
                extra -= 1
            at -= 1
        if not all(parts):
            merged: list[list[str]] = []
            for cell, part in zip(cells, parts, strict=True):
                if part:
                    merged.append(part)
                else:
                    merged[-1].append(cell)
            cells[:] = [",".join(part) for part in merged]
    return rows
