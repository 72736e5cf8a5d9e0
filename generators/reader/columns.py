"""Making a draft from chosen columns of a grid, row by row."""

from itertools import pairwise

from ..words import join_words
from .blocks import CellGrid
from .draft import Draft, DraftEntry, Report, quote
from .headers import is_measure_header, is_roll_header, put_result_first
from .rolls import follows, format_span, is_dash, parse_spans, range_from_date

_RANGE_HEADERS = (("min", "max"), ("from", "to"), ("low", "high"), ("start", "end"))
_DITTO_MARKS = ('"', "”", "〃", "''", "ditto", "Ditto")


def column_cells(grid: CellGrid, column: int) -> list[str]:
    return [cells[column] for _, cells in grid.body]


def join_range_columns(grid: CellGrid) -> CellGrid:
    """Return the grid with two columns such as From and To joined into one column of ranges."""
    if len(grid.header) <= 2:
        return grid
    for column in range(len(grid.header) - 1):
        pairs = [cells[column : column + 2] for _, cells in grid.body[:50]]
        if not all(
            len(low + high) < 20 and low.isdecimal() and (high or low).isdecimal() for low, high in pairs
        ):
            continue
        ends = [(int(low), int(high or low)) for low, high in pairs]
        headers = tuple(
            header.lower().replace("roll", "").strip(" _") for header in grid.header[column : column + 2]
        )
        runs_on = all(follows(before[1], after[0]) for before, after in pairwise(ends))
        ranged = len(ends) > 1 and runs_on and any(low < high for low, high in ends[:-1])
        if (ranged and not is_measure_header(grid.header[column])) or headers in _RANGE_HEADERS:
            roll_header = grid.header[column] if is_roll_header(grid.header[column]) else "Roll"
            body = [
                (
                    line,
                    [
                        *cells[:column],
                        "-".join(filter(None, cells[column : column + 2])),
                        *cells[column + 2 :],
                    ],
                )
                for line, cells in grid.body
            ]
            # A Min and Max that do not start at a low roll are amounts of something.
            if ranged or (ends[0][0] <= 3 and column == 0):
                return grid._replace(
                    header=[*grid.header[:column], roll_header, *grid.header[column + 2 :]], body=body
                )
    return grid


def unique_headers(grid: CellGrid, columns: list[int]) -> tuple[str, ...]:
    """Return a different header for each column, also where the grid has none or the same one twice."""
    headers: dict[str, str] = {}
    for column in columns:
        header = grid.header[column] or (f"Column {column + 1}" if headers else "Result")
        while header.casefold() in headers:
            header = f"{header} {column + 1}"
        headers[header.casefold()] = header
    return tuple(headers.values())


def unnumbered_draft(grid: CellGrid, columns: list[int], roll_header: str) -> Draft:
    headers = unique_headers(grid, columns)
    others = list(zip(headers[1:], columns[1:], strict=True))
    entries = [
        DraftEntry(
            (),
            cells[columns[0]] or "—",
            {header: cells[column] for header, column in others if cells[column]},
            line,
        )
        for line, cells in grid.body
        if any(cells[column] for column in columns)
    ]
    return Draft(grid.line, grid.preamble, entries, roll_header, headers)


def numbered_draft(
    grid: CellGrid, roll_column: int, columns: list[int], report: Report, sparse: bool = False
) -> Draft:
    """Return a draft of the rolls in one column and their results. If `sparse`, a row may have no roll."""
    columns = put_result_first(grid.header, columns)
    headers = unique_headers(grid, columns)
    others = list(zip(headers[1:], columns[1:], strict=True))
    draft = Draft(grid.line, grid.preamble, [], grid.header[roll_column], headers)
    entries = draft.entries
    dates: list[tuple[int, str]] = []
    without_roll: list[DraftEntry] = []  # Since the last row that had a roll.
    for line, cells in grid.body:
        roll, text = cells[roll_column], cells[columns[0]]
        extra = {header: cells[column] for header, column in others if cells[column]}
        spans = parse_spans(roll)
        if (spans is None or len(spans) > 1) and (date := range_from_date(roll, first_row=not entries)):
            spans = date
            dates.append((line, format_span(*date[0])))
        if spans:
            if without_roll:
                _join_to_row_above(draft, without_roll, report)
            if text in _DITTO_MARKS and entries:
                text = entries[-1].text
            entries.append(DraftEntry(spans, text, extra, line))
        elif not roll or is_dash(roll):
            if sparse or not (extra or (text and not is_dash(text))):
                continue
            if roll:
                report.add_note(line, f"{quote(text)} has a dash for its roll, so it is left out.")
            else:
                without_roll.append(DraftEntry((), text, extra, line))
        elif roll.casefold() == draft.roll_header.casefold():
            continue
        elif (text or extra) and roll.lower().strip("*: ") not in ("total", "totals", "sum"):
            draft.add_fault(line, f"{quote(roll)} is not a roll.", "Write it like 3, 3-5 or 11+.")
        else:
            report.add_note(line, f"{quote(roll)} is no row of the table, so it is left out.")
    if (
        without_roll
        and all(entry.text[:1].islower() for entry in without_roll)
        and entries
        and entries[-1].text[:1].isupper()
    ):
        _join_to_row_above(draft, without_roll, report)
    _add_missing_roll_faults(draft, without_roll)
    _check_results(draft, report)
    if dates:
        ranges = [text for _, text in dates]
        report.add_note(
            dates[0][0],
            "a spreadsheet turned the ranges into dates; reading them back as "
            f"{join_words(ranges if len(ranges) < 9 else [*ranges[:8], 'so on'])}.",
            "Format that column as text.",
        )
    return draft


def _add_missing_roll_faults(draft: Draft, entries: list[DraftEntry]) -> None:
    for entry in entries:
        shown = entry.text or next(iter(entry.extra.values()))
        draft.add_fault(
            entry.line, f"{quote(shown)} has no roll.", "Give it one, or join it to the row above."
        )


def _join_to_row_above(draft: Draft, without_roll: list[DraftEntry], report: Report) -> None:
    """Add rows without a roll to the row above, as under a merged cell, and empty their list."""
    if draft.entries:
        parts = [draft.entries[-1], *without_roll]
        extra = {
            header: joined
            for header in draft.columns[1:]
            if (joined := " ".join(part.extra[header] for part in parts if header in part.extra))
        }
        draft.entries[-1] = parts[0]._replace(
            text=" ".join(filter(None, (part.text for part in parts))), extra=extra
        )
        report.add_note(
            without_roll[0].line, "this row has no roll, so it is read as the rest of the row above."
        )
    else:
        _add_missing_roll_faults(draft, without_roll)
    without_roll.clear()


def _check_results(draft: Draft, report: Report) -> None:
    """Drop the rolls at the end that have no results. Any other roll without one is a fault."""
    entries = draft.entries
    unused = None
    while entries and not entries[-1].text and not entries[-1].extra:
        unused = entries.pop()
    if unused and entries:
        report.add_note(unused.line, "from here on the rolls have no results, so they are left out.")
    for entry in entries:
        if not entry.text:
            cause = f"a roll of {format_span(*entry.spans[0])} has no result."
            draft.add_fault(entry.line, cause, "Write one, or a dash for nothing.")
