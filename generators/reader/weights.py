"""Tables that give each result a weight or a chance in place of rolls."""

import re
from fractions import Fraction
from math import lcm

from ..chance import die
from .blocks import Grid
from .columns import headers_for
from .draft import Draft, Entry, Report, quoted
from .headers import names_counter, names_measure, result_first
from .rolls import is_dash

_MOST_SIDES = 10**12
_WEIGHT = (
    r"[x×]?\s?(\d{1,12}(?:[.,]\d{1,18})?(?:e[-+]?\d\d?)?|\.\d{1,18})\s?(?:[%x×]|(?:/|in)\s?([1-9]\d{0,8}))?"
)
_THOUSANDS = r"[1-9]\d{0,2}(?:,\d{3})+"


def weight_of(cell: str) -> Fraction | int | None:
    if cell.isascii() and cell.isdigit() and len(cell) <= 12:
        return int(cell)
    if len(cell) <= 15 and re.fullmatch(_THOUSANDS, cell):
        return int(cell.replace(",", ""))
    found = re.fullmatch(_WEIGHT, cell.strip("*_'+ "), re.I)
    if not found:
        return None
    # A spreadsheet saves a sixth as 0.16666666666666666.
    return Fraction(found[1].replace(",", ".")).limit_denominator(1_000_000) / int(found[2] or 1)


def weighted_draft(grid: Grid, key: int, report: Report) -> list[Draft]:
    columns = result_first(grid.header, [at for at in range(len(grid.header)) if at != key])
    counts = names_counter(grid.header[columns[0]]) or not grid.header[columns[0]]
    if counts and all(cells[columns[0]].isdigit() for _, cells in grid.body):
        columns.append(columns.pop(0))
    headers = headers_for(grid, columns)
    others = list(zip(headers[1:], columns[1:], strict=True))
    weighed: list[tuple[Fraction | int, Entry]] = []
    for line, cells in grid.body:
        text, weight = cells[columns[0]], 0 if is_dash(cells[key]) else weight_of(cells[key])
        last = line == grid.body[-1][0]
        if last and text.lower().strip("*: ") in ("", "total", "totals", "sum"):
            report.note(line, "this row is read as the total of the weights, so it is left out.")
        elif weight is None:
            cause = f"{quoted(cells[key])} is not a weight" if cells[key] else f"{quoted(text)} has no weight"
            report.problem(line, f"{cause}. Write a number from 0 up, like 3 or 25%.")
        elif not text:
            report.problem(line, "this weight has no result. Write one, or a dash for nothing.")
        elif not weight:
            report.note(line, f"{quoted(text)} has a weight of 0, so it is left out.")
        else:
            weighed.append(
                (weight, Entry((), text, {name: cells[at] for name, at in others if cells[at]}, line))
            )
    total = sum(weight for weight, _ in weighed)
    if ("%" in grid.header[key] or "%" in grid.body[0][1][key]) and total not in (1, 100):
        report.note(grid.line, f"the chances add up to {float(total):g}%, so they are read as weights.")
    if grid.header[key].lower().startswith("w") and any(map(names_measure, headers[1:])):
        report.note(grid.line, f"{quoted(grid.header[key])} is read as how often each row comes up.")
    draft = Draft(grid.line, grid.lead, [], "", headers)
    return [draft] if spread(draft, weighed, report) else []


def spread(draft: Draft, weighed: list[tuple[Fraction | int, Entry]], report: Report) -> bool:
    """Give a draft its entries, each as wide as its weight, and the die that covers them."""
    scale = 1
    for weight, _ in weighed:
        scale = min(lcm(scale, weight.denominator), _MOST_SIDES * 10**7)
    high = 0
    for weight, entry in weighed:
        low, high = high + 1, high + int(weight * scale)
        draft.entries.append(entry._replace(spans=((low, high),)))
    if high > _MOST_SIDES:
        report.problem(draft.line, "the weights are too large or too fine. Round them to whole numbers.")
    elif high:
        draft.dice = die(high)
    return draft.dice is not None
