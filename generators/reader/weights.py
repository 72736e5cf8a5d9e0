"""Tables that give each result a weight or a chance in place of rolls."""

import re
from fractions import Fraction
from math import lcm

from ..chance import die
from .blocks import CellGrid
from .columns import unique_headers
from .draft import Draft, DraftEntry, Report, quote
from .headers import is_counter_header, is_measure_header, put_result_first
from .rolls import is_dash

Weighted = list[tuple[Fraction | int, DraftEntry]]

_MAX_SIDES = 10**12
_WEIGHT = (
    r"[x×]?\s?(\d{1,12}(?:[.,]\d{1,18})?(?:e[-+]?\d\d?)?|\.\d{1,18})\s?(?:[%x×]|(?:/|in)\s?([1-9]\d{0,8}))?"
)
_THINGS_CARRIED = ("gear", "equipment", "weapon", "armor", "armour")
_THOUSANDS = r"[1-9]\d{0,2}(?:,\d{3})+"


def parse_weight(cell: str) -> Fraction | int | None:
    if cell.isascii() and cell.isdigit() and len(cell) <= 12:
        return int(cell)
    if len(cell) <= 15 and re.fullmatch(_THOUSANDS, cell):
        return int(cell.replace(",", ""))
    found = re.fullmatch(_WEIGHT, cell.strip("*_'+ "), re.I)
    if not found:
        return None
    # A spreadsheet saves a sixth as 0.16666666666666666.
    return Fraction(found[1].replace(",", ".")).limit_denominator(1_000_000) / int(found[2] or 1)


def add_weighted(draft: Draft, weighted: Weighted, entry: DraftEntry, text: str, report: Report) -> None:
    """Add an entry to `weighted` with the weight that another program gave it, unless that is 0 or faulty."""
    weight = parse_weight(text)
    if weight is None:
        draft.add_fault(entry.line, f"{quote(text)} is not a weight.", "Write a number.")
    elif weight:
        weighted.append((weight, entry))
    else:
        report.add_note(entry.line, f"{quote(entry.text)} has a weight of 0, so it is left out.")


def weighted_drafts(grid: CellGrid, weight_column: int, report: Report) -> list[Draft]:
    columns = put_result_first(
        grid.header, [column for column in range(len(grid.header)) if column != weight_column]
    )
    is_counter = is_counter_header(grid.header[columns[0]]) or not grid.header[columns[0]]
    if is_counter and all(cells[columns[0]].isdigit() for _, cells in grid.body):
        columns.append(columns.pop(0))
    headers = unique_headers(grid, columns)
    others = list(zip(headers[1:], columns[1:], strict=True))
    draft = Draft(grid.line, grid.preamble, [], "Roll", headers)
    weighted: Weighted = []
    for line, cells in grid.body:
        text = cells[columns[0]]
        weight = 0 if is_dash(cells[weight_column]) else parse_weight(cells[weight_column])
        is_last = line == grid.body[-1][0]
        if is_last and text.lower().strip("*: ") in ("", "total", "totals", "sum"):
            report.add_note(line, "this row is read as the total of the weights, so it is left out.")
        elif weight is None:
            cell = cells[weight_column]
            cause = f"{quote(cell)} is not a weight." if cell else f"{quote(text)} has no weight."
            draft.add_fault(line, cause, "Write a number from 0 up, like 3 or 25%.")
        elif not text:
            draft.add_fault(line, "this weight has no result.", "Write one, or a dash for nothing.")
        elif not weight:
            report.add_note(line, f"{quote(text)} has a weight of 0, so it is left out.")
        else:
            weighted.append(
                (
                    weight,
                    DraftEntry(
                        (), text, {name: cells[column] for name, column in others if cells[column]}, line
                    ),
                )
            )
    total = sum(weight for weight, _ in weighted)
    if ("%" in grid.header[weight_column] or "%" in grid.body[0][1][weight_column]) and total not in (1, 100):
        report.add_note(grid.line, f"the chances add up to {float(total):g}%, so they are read as weights.")
    may_be_heavy = headers[0].lower().removesuffix("s") in _THINGS_CARRIED or any(
        map(is_measure_header, headers[1:])
    )
    if grid.header[weight_column].lower().startswith("w") and may_be_heavy:
        report.add_note(
            grid.line, f"{quote(grid.header[weight_column])} is read as how often each row comes up."
        )
    assign_spans(draft, weighted)
    return [draft] if draft.entries or draft.faults else []


def assign_spans(draft: Draft, weighted: Weighted) -> None:
    """Give a draft its entries, each as wide as its weight, and their die."""
    scale = 1
    for weight, _ in weighted:
        scale = min(lcm(scale, weight.denominator), _MAX_SIDES * 10**7)
    high = 0
    for weight, entry in weighted:
        low, high = high + 1, high + int(weight * scale)
        draft.entries.append(entry._replace(spans=((low, high),)))
    if high > _MAX_SIDES:
        draft.entries.clear()
        draft.add_fault(draft.line, "the weights are too large or too fine.", "Round them to whole numbers.")
    elif high:
        draft.dice = die(high)
