"""Checking that a draft has one row for every roll, and reporting each fault with its line."""

from itertools import pairwise

from ..chance import Dice
from ..errors import mention
from .draft import Draft, Report, quote
from .headers import is_measure_header, is_roll_header
from .rolls import OPEN_END, follows, format_span, is_amount
from .table import Row, Table
from .table_dice import (
    declared_dice,
    dice_for_count,
    dice_for_rolls,
    has_modifier,
    mentioned_dice,
    possible_totals,
    totals_between,
)


def check_draft(draft: Draft, report: Report) -> Table | None:
    """Return a draft as a table without a name, unless it is none. Any faults go to the report."""
    columns = draft.columns or ("Result",)
    declared = declared_dice(draft)
    if draft.entries and not draft.entries[0].spans:
        report.add_faults(draft)
        dice = dice_for_count(draft, report)
        if not dice:
            return None
        listed = tuple(
            Row(total, total, text, extra, line)
            for total, (_, text, extra, line) in zip(possible_totals(dice), draft.entries, strict=True)
        )
        return Table("", dice, listed, columns, report.file)
    rows = _sorted_rows(draft, declared)
    if not (declared or is_roll_header(draft.roll_header)):
        cause = _why_no_roll_table(draft, rows)
        if cause:
            title = draft.preamble.title or draft.roll_header
            report.add_skipped(draft.line, title, f"{cause}.", "To roll on it, put its die in the header.")
            return None
    report.add_faults(draft)
    if not rows:
        if not draft.faults:
            report.add_skipped(draft.line, draft.preamble.title, "it has no results.")
        return None
    dice = dice_for_rolls(draft, tuple(row[:2] for row in rows), report)
    if not dice:
        report.add_problem(
            draft.line, "the rows leave open which die to roll.", "Put it in the header, like 2d6."
        )
        return None
    written = tuple(rows) if rows[0].low < dice.low or rows[-1].high > dice.high else ()
    return Table("", dice, _fit_rows_to_dice(draft, dice, rows, report), columns, report.file, (), written)


def _sorted_rows(draft: Draft, declared: Dice | None) -> list[Row]:
    rows = [
        Row(low, high, text, extra, line) for spans, text, extra, line in draft.entries for low, high in spans
    ]
    zero = next((index for index, row in enumerate(rows) if row.low == row.high == 0), None)
    others = [row for row in rows if row.high] if zero is not None else []
    if zero is not None and others and min(row.low for row in others) > 0:
        top = max(row.high for row in others)
        top_face = declared.high if declared else 10 ** len(str(top))
        # A lone zero is the top face of a d10 or d100, unless the table counts up from it.
        starts_at_one = declared.low == 1 if declared else zero > 0
        if top < top_face and top_face in (10, 100, 1000) and starts_at_one:
            rows[zero] = rows[zero]._replace(low=top_face, high=top_face)
    return sorted(rows, key=lambda row: row.low)


def _why_no_roll_table(draft: Draft, rows: list[Row]) -> str:
    """Return why a draft's numbers are not rolls, or an empty string if they may be."""
    if is_measure_header(draft.roll_header):
        return f"the numbers under {quote(draft.roll_header)} do not look like rolls"
    if len(rows) < 2:
        return "" if rows and draft.terrain else "it has fewer than two rows with a roll"
    cells = (cell for row in rows for cell in (row.text, *row.extra.values()))
    if all(is_amount(cell) for cell in cells) and not mentioned_dice(draft):
        return "it holds only numbers, and names no die"
    steps = sum(follows(before.high, after.low) for before, after in pairwise(rows))
    ranged = any(row.low != row.high for row in rows)
    if rows[0].low <= 1 and (ranged or steps * 2 >= len(rows) - 1):
        return ""
    if 1 < rows[0].low <= 6 or rows[0].low in (11, 111):
        return "" if steps * 2 >= len(rows) - 1 else "its numbers do not run on like rolls"
    return "its numbers do not run on from 1 like rolls"


def _fit_rows_to_dice(draft: Draft, dice: Dice, rows: list[Row], report: Report) -> tuple[Row, ...]:
    """Return the rows cut to the dice's range, and report every gap and overlap."""
    totals = possible_totals(dice)
    lowest, highest = dice.low, dice.high
    where = f" under {quote(draft.terrain)}" if draft.terrain else ""
    kept: list[Row] = []
    covered_to = lowest - 1
    last_row = rows[0]  # The row that reaches `covered_to`.
    modified: bool | None = None

    def report_gap(line: int, low: int, high: int) -> None:
        # A row whose roll can't be read has been reported, and the gap is only its echo.
        missing = totals_between(totals, low, high)
        if missing and not draft.faults:
            hint = "Add one, or widen a neighbor."
            report.add_problem(line, f"no row for a roll of {format_span(*missing)}{where}.", hint)

    for row in rows:
        low, high = row.low, row.high
        if low < lowest or high > highest or not isinstance(totals, range):
            if modified is None:
                modified = rows[0].low < 1 or rows[-1].high == OPEN_END or has_modifier(draft)
            reachable = totals_between(totals, low, high)
            beyond = highest < high < OPEN_END
            if not modified and (beyond or (not reachable and low > lowest)):
                impossible = format_span(max(low, highest + 1) if beyond else low, high)
                report.add_problem(
                    row.line,
                    f"a roll of {impossible} can't come up on {dice}{where}.",
                    "Change the die or the row. If a modifier reaches it, say so above the table.",
                )
            elif not reachable or beyond or -OPEN_END < low < lowest:
                which = f"{'part of ' if reachable else ''}{format_span(low, high)}"
                hint = f"The roll command takes one as {mention('modifier')}."
                report.add_note(row.line, f"{which} needs a modifier on {dice}.", hint)
            if not reachable:
                continue
            low, high = max(low, lowest), min(high, highest)
            row = row._replace(low=low, high=high)
        if low > covered_to + 1:
            report_gap(row.line, covered_to + 1, low - 1)
        elif low <= covered_to and (overlap := totals_between(totals, low, min(high, covered_to))):
            first, second = sorted((last_row.line, row.line))
            other = f" (the other is on line {first})" if first != second else ""
            report.add_problem(
                second, f"a roll of {format_span(*overlap)} is in two rows{where}{other}.", "Leave it in one."
            )
        if high > covered_to:
            covered_to = high
            last_row = row
        kept.append(row)
    report_gap(last_row.line, covered_to + 1, highest)
    return tuple(kept)
