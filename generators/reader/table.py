"""A random table, once read: its rows, their odds, and rolling on it."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import accumulate
from math import gcd
from typing import NamedTuple, TypeVar

from ..chance import Dice, Stream, die
from ..chance.odds import count_outcomes
from ..errors import HackpressError, Problem
from ..words import slug
from .rolls import OPEN_END


class Row(NamedTuple):
    """The result for the rolls from `low` to `high`. `extra` has its further cells, by header."""

    low: int
    high: int
    text: str
    extra: dict[str, str]
    line: int

    def cell(self, name: str) -> str:
        """Return the cell of a further column, whatever the header's case, or an empty string."""
        if name in self.extra:
            return self.extra[name]
        folded = name.casefold()
        return next((cell for header, cell in self.extra.items() if header.casefold() == folded), "")


class _TableFields(NamedTuple):
    name: str
    dice: Dice
    rows: tuple[Row, ...]
    columns: tuple[str, ...]
    source: str
    aliases: tuple[str, ...] = ()  # Its block id, heading and header, where they are not its name.
    written: tuple[Row, ...] = ()  # The rows as in the file, if any of them reach past the dice.


class Table(_TableFields):
    """Rows in roll order, with exactly one for each total that the dice can give."""

    def roll(self, stream: Stream) -> tuple[int, Row]:
        """Return the total rolled, and its row."""
        total = self.dice.roll(stream)
        return total, self.rows[bisect_left(self.rows, total, key=_high)]

    def printed_rows(self) -> tuple[Row, ...]:
        """Return the rows with those that only a modifier reaches, which alone may have an open end."""
        lowest, highest = self.dice.low, self.dice.high
        rows = list(self.written or self.rows)
        if rows[0].low == -OPEN_END and rows[0].high >= lowest:
            rows[0] = rows[0]._replace(low=lowest)
        if rows[-1].high == OPEN_END and rows[-1].low <= highest:
            rows[-1] = rows[-1]._replace(high=highest)
        return tuple(rows)

    def led_by(self, column: str) -> Table:
        """Return the table with a further column of this name, if it has one, as its results."""
        first, *further = self.columns
        lead = next((each for each in further if each.casefold() == column.casefold()), None)
        if lead is None or first.casefold() == column.casefold():
            return self

        def swapped(row: Row) -> Row:
            extra = {first: row.text} | row.extra
            return row._replace(text=extra.pop(lead, ""), extra=extra)

        columns = (lead, *(each for each in self.columns if each != lead))
        rows, written = tuple(map(swapped, self.rows)), tuple(map(swapped, self.written))
        return self._replace(rows=rows, written=written, columns=columns)

    def weights(self) -> tuple[int, ...]:
        """Return, for each row, how many equally likely throws give it."""
        return self._odds[0]

    @cached_property
    def _odds(self) -> tuple[tuple[int, ...], int]:
        """The weights, and the number of different totals."""
        if self.dice.is_one_die:
            return tuple(row.high - row.low + 1 for row in self.rows), self.dice.high
        counted = count_outcomes(self.dice)
        totals = list(counted)
        below = [0, *accumulate(counted.values())]
        return tuple(
            below[bisect_right(totals, row.high)] - below[bisect_left(totals, row.low)] for row in self.rows
        ), len(totals)

    def map_text(self, change: Callable[[str], str]) -> Table:
        """Return the table with `change` applied to each result that has braces."""
        rows, written = (
            tuple(row._replace(text=change(row.text)) if "{" in row.text else row for row in rows)
            for rows in (self.rows, self.written)
        )
        return self._replace(rows=rows, written=written)

    def extended(self, other: Table) -> Table:
        """Return both tables' rows on one flat die. Each table's share is its number of different totals."""
        mine, my_totals = self._odds
        theirs, their_totals = other._odds
        my_scale, their_scale = my_totals * sum(theirs), their_totals * sum(mine)
        common = gcd(my_scale, their_scale)
        widths = [weight * my_scale // common for weight in mine]
        widths += [weight * their_scale // common for weight in theirs]
        header_spellings = {header.casefold(): header for header in self.columns[1:]}
        added = [header for header in other.columns[1:] if header.casefold() not in header_spellings]
        appended = [
            row._replace(
                extra={header_spellings.get(key.casefold(), key): cell for key, cell in row.extra.items()}
            )
            for row in other.rows
        ]
        rows = tuple(
            row._replace(low=high - width + 1, high=high)
            for row, width, high in zip([*self.rows, *appended], widths, accumulate(widths), strict=True)
        )
        source = self.source if self.source == other.source else f"{self.source} or {other.source}"
        return Table(self.name, die(sum(widths)), rows, (*self.columns, *added), source)


class NoTableError(HackpressError):
    """The file holds no roll table at all, as against one that is at fault."""


class FaultyTable(NamedTuple):
    """A table that can't be rolled. It keeps its name and place, so asking for it gives its faults."""

    name: str
    aliases: tuple[str, ...]
    problems: tuple[Problem, ...]


FoundTable = Table | FaultyTable
T = TypeVar("T", bound=FoundTable)


def sound_table(found: FoundTable) -> Table:
    """Return the table, or raise its problems."""
    if isinstance(found, FaultyTable):
        raise HackpressError(*found.problems)
    return found


def problems_of(found: Sequence[FoundTable]) -> list[Problem]:
    return [problem for each in found if isinstance(each, FaultyTable) for problem in each.problems]


class TableFile(NamedTuple):
    """A file's tables, sound or not, and what the user should know about how they were read."""

    found: tuple[FoundTable, ...]
    notes: tuple[Problem, ...]

    @property
    def tables(self) -> tuple[Table, ...]:
        """Those that can be rolled."""
        return tuple(each for each in self.found if isinstance(each, Table))


def match_tables(tables: Sequence[T], part: str) -> list[T]:
    """Return the tables that FILE#part means: by name, else by number or alias, else by words of the name."""
    key = slug(part)
    return (
        [each for each in tables if key == slug(each.name)]
        or [each for number, each in enumerate(tables, 1) if key in (str(number), *map(slug, each.aliases))]
        or [each for each in tables if f"-{key}-" in f"-{slug(each.name)}-"]
    )


def _high(row: Row) -> int:
    return row.high
