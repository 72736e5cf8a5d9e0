"""Rolling a table otherwise than it says: with a modifier, with other dice, or without repeats."""

import math
from bisect import bisect_left, bisect_right

from ..chance import Dice, Stream
from ..chance.odds import count_outcomes
from ..errors import OptionError, warn
from ..words import signed
from .rolls import OPEN_END, format_span
from .table import Row, Table
from .table_dice import possible_totals, totals_between


def with_other_roll(table: Table, dice: Dice, modifier: int) -> Table:
    """Return the table on these dice, with its rows moved down by the modifier.

    A total past either end gives the row at that end.
    """
    rows = list(table.written or table.rows)
    if dice.low + modifier < rows[0].low:
        warn(f"A total under {rows[0].low} gives the first row of {table.name}.")
    if dice.high + modifier > rows[-1].high:
        warn(f"A total over {rows[-1].high} gives the last row of {table.name}.")
    rows[0] = rows[0]._replace(low=-OPEN_END * OPEN_END)
    rows[-1] = rows[-1]._replace(high=OPEN_END * OPEN_END)
    totals = possible_totals(dice)
    kept: list[Row] = []
    covered_to = dice.low - 1
    for row in rows:
        low, high = row.low - modifier, row.high - modifier
        gap = totals_between(totals, covered_to + 1, low - 1)
        if fault := gap or (kept and totals_between(totals, low, min(high, covered_to))):
            raise OptionError(
                f"{table.name} has {'no row' if gap else 'two rows'} for a roll of "
                f"{format_span(fault[0] + modifier, fault[1] + modifier)}, "
                f"which {dice}{signed(modifier) if modifier else ''} can give.",
                hint="Change the roll, or the table.",
            )
        if reached := totals_between(totals, low, high):
            kept.append(row._replace(low=reached[0], high=reached[1]))
        covered_to = max(covered_to, high)
    return table._replace(dice=dice, rows=tuple(kept), written=())


def table_of_totals(dice: Dice) -> Table:
    rows = tuple(Row(total, total, str(total), {}, 0) for total in count_outcomes(dice))
    return Table(dice.text, dice, rows, ("Result",), "")


def draw_unique(table: Table, stream: Stream) -> list[tuple[int, Row]]:
    """Return each different result once, with its total, in the order that rolling again on repeats gives."""
    # Each row waits a random time that is shorter the likelier it is. Logarithms keep huge odds in range.
    waits = [math.log(-math.log(stream.random() or 0.5)) - math.log(weight) for weight in table.weights()]
    results: dict[tuple[str, ...], Row] = {}
    for _, row in sorted(zip(waits, table.rows, strict=True), key=lambda pair: pair[0]):
        results.setdefault((row.text, *row.extra.values()), row)
    if table.dice.is_one_die:
        return [(stream.between(row.low, row.high), row) for row in results.values()]
    ways = count_outcomes(table.dice)
    totals = list(ways)
    drawn = []
    for row in results.values():
        own = totals[bisect_left(totals, row.low) : bisect_right(totals, row.high)]
        most = max(ways[total] for total in own)
        drawn.append((stream.weighted(own, [ways[total] / most for total in own]), row))
    return drawn
