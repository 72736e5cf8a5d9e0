"""A draft to a table: one row for every roll, or the line and cause of each fault."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import pairwise

from ..chance import Dice
from .draft import Draft, Report, quoted
from .fitting import dice_for_count, dice_for_rolls, has_modifier, own_dice, titled_dice, totals_of
from .headers import names_measure, names_rolls
from .rolls import OPEN, follows, spelled
from .table import Row

_NAME_THE_DIE = "To roll on it, put its die in the header."


def checked(draft: Draft, report: Report) -> tuple[Dice, tuple[Row, ...]] | None:
    """A draft's dice and rows. None if it is at fault or is no roll table, which the report then says."""
    named = own_dice(draft) or titled_dice(draft)
    if draft.entries and not draft.entries[0].spans:
        rolled = dice_for_count(draft, report)
        if not rolled:
            return None
        return rolled, tuple(
            Row(total, total, text, extra, line)
            for total, (_, text, extra, line) in zip(totals_of(rolled), draft.entries, strict=True)
        )
    rows = _rows(draft, named)
    if not (named or names_rolls(draft.key)) and (cause := _why_no_roll_table(draft, rows)):
        report.skip(draft.line, draft.lead.title or draft.key, f"{cause}. {_NAME_THE_DIE}")
        return None
    for line, fault in draft.faults:
        report.problem(line, fault)
    if not rows:
        if not draft.faults:
            report.skip(draft.line, draft.lead.title, "it has no results.")
        return None
    rolled = dice_for_rolls(draft, tuple(row[:2] for row in rows), report)
    if not rolled:
        report.problem(draft.line, "the rows leave open which die to roll. Put it in the header, like 2d6.")
        return None
    return rolled, _covering(draft, rolled, rows, report)


def _rows(draft: Draft, named: Dice | None) -> list[Row]:
    rows = [
        Row(low, high, text, extra, line) for spans, text, extra, line in draft.entries for low, high in spans
    ]
    zero = next((index for index, row in enumerate(rows) if row.low == row.high == 0), None)
    others = [row for row in rows if row.high] if zero is not None else []
    if zero is not None and others and min(row.low for row in others) > 0:
        top = max(row.high for row in others)
        ten = named.high if named else 10 ** len(str(top))
        # A lone zero is the top face of a d10 or d100, unless the table counts up from it.
        if top < ten and ten in (10, 100, 1000) and (named.low == 1 if named else zero > 0):
            rows[zero] = rows[zero]._replace(low=ten, high=ten)
    return sorted(rows, key=lambda row: row.low)


def _why_no_roll_table(draft: Draft, rows: list[Row]) -> str:
    if names_measure(draft.key):
        return f"the numbers under {quoted(draft.key)} do not look like rolls"
    if len(rows) < 2:
        return "" if rows and draft.place else "it has fewer than two rows with a roll"
    steps = sum(follows(before.high, after.low) for before, after in pairwise(rows))
    ranged = any(row.low != row.high for row in rows)
    if rows[0].low <= 1 and (ranged or steps * 2 >= len(rows) - 1):
        return ""
    if 1 < rows[0].low <= 6 or rows[0].low in (11, 111):
        return "" if steps * 2 >= len(rows) - 1 else "its numbers do not run on like rolls"
    return "its numbers do not run on from 1 like rolls"


def _covering(draft: Draft, rolled: Dice, rows: list[Row], report: Report) -> tuple[Row, ...]:
    """The rows cut to the dice's range, with every gap and overlap reported."""
    totals, least, most = totals_of(rolled), rolled.low, rolled.high
    where = f" under {quoted(draft.place)}" if draft.place else ""
    kept: list[Row] = []
    reach, widest = least - 1, rows[0]
    modified: bool | None = None

    def gap(line: int, low: int, high: int) -> None:
        # A row whose roll can't be read has been reported, and the gap is only its echo.
        if (missing := _among(totals, low, high)) and not draft.faults:
            hint = "Add one, or widen a neighbor."
            report.problem(line, f"no row for a roll of {spelled(*missing)}{where}. {hint}")

    for row in rows:
        low, high = row.low, row.high
        if low < least or high > most or not isinstance(totals, range):
            if modified is None:
                modified = rows[0].low < 1 or rows[-1].high == OPEN or has_modifier(draft)
            reachable = _among(totals, low, high)
            beyond = most < high < OPEN
            if not modified and (beyond or (not reachable and low > least)):
                lost = spelled(max(low, most + 1) if beyond else low, high)
                report.problem(
                    row.line, f"a roll of {lost} can't come up on {rolled}{where}. Change the die or the row."
                )
            elif not reachable:
                report.note(
                    row.line, f"{spelled(low, high)} needs a modifier on {rolled}, so its row is left out."
                )
            elif beyond or -OPEN < low < least:
                report.note(row.line, f"{spelled(low, high)} is cut to what {rolled} can roll.")
            if not reachable:
                continue
            low, high = max(low, least), min(high, most)
            row = row._replace(low=low, high=high)
        if low > reach + 1:
            gap(row.line, reach + 1, low - 1)
        elif low <= reach and (twice := _among(totals, low, min(high, reach))):
            first, second = sorted((widest.line, row.line))
            other = f" (the other is on line {first})" if first != second else ""
            report.problem(
                second, f"a roll of {spelled(*twice)} is in two rows{where}{other}. Leave it in one."
            )
        if high > reach:
            reach, widest = high, row
        kept.append(row)
    gap(widest.line, reach + 1, most)
    return tuple(kept)


def _among(totals: Sequence[int], low: int, high: int) -> tuple[int, int] | None:
    """The first and last of the totals from `low` to `high`."""
    first, last = bisect_left(totals, low), bisect_right(totals, high) - 1
    return (totals[first], totals[last]) if first <= last else None
