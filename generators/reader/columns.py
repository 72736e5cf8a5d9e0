"""A draft from chosen columns of a grid, row by row."""

from itertools import pairwise

from ..words import join_words
from .blocks import Grid
from .draft import Draft, Entry, Report, quoted
from .headers import names_measure, names_rolls, result_first
from .rolls import follows, is_dash, range_behind_date, spans_of, spelled

_ENDS = (("min", "max"), ("from", "to"), ("low", "high"), ("start", "end"))
_DITTO = ('"', "”", "〃", "''", "ditto", "Ditto")


def column_of(grid: Grid, at: int) -> list[str]:
    return [cells[at] for _, cells in grid.body]


def with_ends_joined(grid: Grid) -> Grid:
    """A grid with any two columns such as From and To made one column of ranges."""
    for at in range(len(grid.header) - 1 if len(grid.header) > 2 else 0):
        pairs = [cells[at : at + 2] for _, cells in grid.body[:50]]
        if not all(
            len(low + high) < 20 and low.isdecimal() and (high or low).isdecimal() for low, high in pairs
        ):
            continue
        ends = [(int(low), int(high or low)) for low, high in pairs]
        headers = tuple(header.lower().replace("roll", "").strip(" _") for header in grid.header[at : at + 2])
        runs_on = all(follows(before[1], after[0]) for before, after in pairwise(ends))
        ranged = len(ends) > 1 and runs_on and any(low < high for low, high in ends[:-1])
        if (ranged and not names_measure(grid.header[at])) or headers in _ENDS:
            key = grid.header[at] if names_rolls(grid.header[at]) else "Roll"
            body = [
                (line, [*cells[:at], "-".join(filter(None, cells[at : at + 2])), *cells[at + 2 :]])
                for line, cells in grid.body
            ]
            # A Min and Max that do not start at a low roll are amounts of something.
            if ranged or (ends[0][0] <= 3 and at == 0):
                return grid._replace(header=[*grid.header[:at], key, *grid.header[at + 2 :]], body=body)
    return grid


def headers_for(grid: Grid, columns: list[int]) -> tuple[str, ...]:
    """A different header for each column, also where the grid has none or the same one twice."""
    headers: dict[str, str] = {}
    for at in columns:
        header = grid.header[at] or (f"Column {at + 1}" if headers else "Result")
        while header.casefold() in headers:
            header = f"{header} {at + 1}"
        headers[header.casefold()] = header
    return tuple(headers.values())


def bare_draft(grid: Grid, columns: list[int], key: str) -> Draft:
    headers = headers_for(grid, columns)
    others = list(zip(headers[1:], columns[1:], strict=True))
    entries = [
        Entry((), cells[columns[0]] or "—", {header: cells[at] for header, at in others if cells[at]}, line)
        for line, cells in grid.body
        if any(cells[at] for at in columns)
    ]
    return Draft(grid.line, grid.lead, entries, key, headers)


def rolled_draft(grid: Grid, key: int, columns: list[int], report: Report, sparse: bool = False) -> Draft:
    """The rolls in one column with their results. In a `sparse` column, a row may have no roll."""
    columns = result_first(grid.header, columns)
    headers = headers_for(grid, columns)
    others = list(zip(headers[1:], columns[1:], strict=True))
    draft = Draft(grid.line, grid.lead, [], grid.header[key], headers)
    entries, result = draft.entries, columns[0]
    dates: list[tuple[int, str]] = []
    loose: list[Entry] = []  # Rows without a roll, since the last row that had one.
    for line, cells in grid.body:
        roll, text = cells[key], cells[result]
        extra = {header: cells[at] for header, at in others if cells[at]}
        spans = spans_of(roll)
        if (spans is None or len(spans) > 1) and (date := range_behind_date(roll, first_row=not entries)):
            spans = date
            dates.append((line, spelled(*date[0])))
        if spans:
            if loose:
                _join(draft, loose, report)
            entries.append(
                Entry(spans, entries[-1].text if text in _DITTO and entries else text, extra, line)
            )
        elif not roll or is_dash(roll):
            if sparse or not (extra or (text and not is_dash(text))):
                continue
            if roll:
                report.note(line, f"{quoted(text)} has a dash for its roll, so it is left out.")
            else:
                loose.append(Entry((), text, extra, line))
        elif roll.casefold() == draft.key.casefold():
            continue
        elif (text or extra) and roll.lower().strip("*: ") not in ("total", "totals", "sum"):
            draft.faults.append((line, f"{quoted(roll)} is not a roll. Write it like 3, 3-5 or 11+."))
        else:
            report.note(line, f"{quoted(roll)} is no row of the table, so it is left out.")
    if (
        loose
        and all(entry.text[:1].islower() for entry in loose)
        and entries
        and entries[-1].text[:1].isupper()
    ):
        _join(draft, loose, report)
    draft.faults += [_without_roll(entry) for entry in loose]
    _check_results(draft, report)
    if dates:
        ranges = [text for _, text in dates]
        report.note(
            dates[0][0],
            "a spreadsheet turned the ranges into dates; reading them back as "
            f"{join_words(ranges if len(ranges) < 9 else [*ranges[:8], 'so on'])}. "
            "Format that column as text.",
        )
    return draft


def _without_roll(entry: Entry) -> tuple[int, str]:
    shown = entry.text or next(iter(entry.extra.values()))
    return entry.line, f"{quoted(shown)} has no roll. Give it one, or join it to the row above."


def _join(draft: Draft, loose: list[Entry], report: Report) -> None:
    """Rows without a roll are the rest of the row above, as under a merged cell."""
    if draft.entries:
        parts = [draft.entries[-1], *loose]
        extra = {
            header: joined
            for header in draft.columns[1:]
            if (joined := " ".join(part.extra[header] for part in parts if header in part.extra))
        }
        draft.entries[-1] = parts[0]._replace(
            text=" ".join(filter(None, (p.text for p in parts))), extra=extra
        )
        report.note(loose[0].line, "this row has no roll, so it is read as the rest of the row above.")
    else:
        draft.faults += [_without_roll(entry) for entry in loose]
    loose.clear()


def _check_results(draft: Draft, report: Report) -> None:
    entries, unused = draft.entries, None
    while entries and not entries[-1].text and not entries[-1].extra:
        unused = entries.pop()
    if unused and entries:
        report.note(unused.line, "from here on the rolls have no results, so they are left out.")
    draft.faults += [
        (entry.line, f"a roll of {spelled(*entry.spans[0])} has no result. Write one, or a dash for nothing.")
        for entry in entries
        if not entry.text
    ]
