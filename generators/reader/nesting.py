"""Dice and other tables inside a cell: `{2d6}` and `{table:name}`."""

import re
from collections import defaultdict
from collections.abc import Callable

from .. import limits
from ..chance import Dice, DiceError, Stream, dice
from ..chance.parse import OVER_LIMIT
from ..errors import NOWHERE, HackpressError, Location, Problem
from .links import strip_links
from .table import Row, Table

TableFinder = Callable[[str], Table]

_MAX_CHARACTERS = 1_000_000
_BRACES = re.compile(r"\{([^{}]*)\}")
_REFERENCE = re.compile(r"\s*table\s*:(.*)", re.I | re.S)
_DIE = re.compile(r"d[0-9%f]", re.I)
_ARITHMETIC = re.compile(r"[-+*/−–×÷x()\[\]0-9%dfkhl\s]+", re.I)


def expand(text: str, stream: Stream, find: TableFinder) -> str:
    """Return the text with its dice and tables rolled, and its links as their labels. Other braces stay."""
    if "{" in text:
        text = _Expander(stream, find).expand(text, NOWHERE, depth=0)
    return strip_links(text)


def unrolled(text: str) -> str:
    """Return the text with its dice and tables as words, for a reader to roll. Any other braces stay."""

    def in_words(braces: re.Match[str]) -> str:
        if (name := _referenced_name(braces[1])) is not None:
            return f"(roll on {name})"
        return braces[1].strip() if dice_in_braces(braces[1]) else braces[0]

    return _BRACES.sub(in_words, text)


class _Expander:
    """Expands one result, and counts what it takes against the limits."""

    def __init__(self, stream: Stream, find: TableFinder) -> None:
        self.stream = stream
        self.find = find
        self.rolls = 0
        self.characters = 0

    def expand(self, text: str, location: Location, depth: int) -> str:
        return _BRACES.sub(lambda braces: self.roll_braces(braces, location, depth), text)

    def roll_braces(self, braces: re.Match[str], location: Location, depth: int) -> str:
        name = _referenced_name(braces[1])
        try:
            source = dice_in_braces(braces[1]) if name is None else self.find(name)
        except HackpressError as error:
            problems = error.details if location == NOWHERE else error.details_at(location)
            raise HackpressError(*problems) from None
        if source is None:
            return braces[0]
        self.rolls += 1
        if self.rolls > limits.MAX_TABLE_ROLLS:
            cause = f"one result takes over {limits.MAX_TABLE_ROLLS:,} rolls."
            raise HackpressError(cause, hint="Nest fewer tables.", at=location)
        if isinstance(source, Dice):
            return str(source.roll(self.stream))
        if depth >= limits.MAX_TABLE_DEPTH:
            cause = f"tables are nested over {limits.MAX_TABLE_DEPTH} deep at {braces[0]}."
            raise HackpressError(cause, hint="Give them more rows that roll no further table.", at=location)
        _, row = source.roll(self.stream)
        self.characters += len(row.text)
        if self.characters > _MAX_CHARACTERS:
            cause = f"one result is over {_MAX_CHARACTERS:,} characters long."
            raise HackpressError(cause, hint="Nest fewer tables.", at=location)
        if "{" not in row.text:
            return row.text
        return self.expand(row.text, _locate(source, row), depth + 1)


def check_references(table: Table, find: TableFinder) -> list[Problem]:
    """Return the unknown tables, bad dice and endless tables in this table and all that it leads to."""
    reached = _ReachedTables(table, find)
    problems: list[Problem] = []
    ending: set[int] = set()  # Tables with a row that rolls no table.
    row_needs: list[tuple[int, set[int]]] = []
    for index, current in enumerate(reached.tables):  # The list grows as references are followed.
        for row in current.rows:
            needs: set[int] = set()
            for column, cell in enumerate((row.text, *row.extra.values())):
                for inside in _BRACES.findall(cell):
                    name = _referenced_name(inside)
                    outcome = _dice_error(inside) if name is None else reached.index_of(name)
                    if isinstance(outcome, HackpressError):
                        problems += outcome.details_at(_locate(current, row))
                    elif outcome is not None and column == 0:
                        needs.add(outcome)
            if needs:
                row_needs.append((index, needs))
            else:
                ending.add(index)
    can_end = _tables_that_end(ending, row_needs)
    problems += [
        Problem(
            f"the table '{current.name}' never ends, because each row rolls a table that leads on forever.",
            "Add a row that rolls no table.",
            location=_locate(current, current.rows[0]),
        )
        for index, current in enumerate(reached.tables)
        if index not in can_end
    ]
    return list(dict.fromkeys(problems))


class _ReachedTables:
    """The tables that references have led to so far. Each is listed once, whatever names it goes by."""

    def __init__(self, first: Table, find: TableFinder) -> None:
        self.tables = [first]
        self._find = find
        self._by_name: dict[str, int | HackpressError] = {}
        self._by_origin = {self._origin(first): 0}

    def index_of(self, name: str) -> int | HackpressError:
        """Return the index of the table with this name, or the error that finding it gave."""
        if name not in self._by_name:
            try:
                self._by_name[name] = self._add(self._find(name))
            except HackpressError as error:
                self._by_name[name] = error
        return self._by_name[name]

    def _add(self, table: Table) -> int:
        index = self._by_origin.get(self._origin(table))
        if index is None or not (self.tables[index] is table or self.tables[index] == table):
            index = len(self.tables)
            self._by_origin[self._origin(table)] = index
            self.tables.append(table)
        return index

    @staticmethod
    def _origin(table: Table) -> tuple[str, str, int]:
        return table.source, table.name, table.rows[0].line


def _tables_that_end(known: set[int], row_needs: list[tuple[int, set[int]]]) -> set[int]:
    """Return the tables that can end: the `known` ones, and those with a row that rolls only such tables.

    Each row is given as the index of its table and the indexes of those that it rolls, which are used up.
    """
    waiting: dict[int, list[tuple[int, set[int]]]] = defaultdict(list)
    ending = list(known)
    for index, needs in row_needs:
        for needed in needs:
            waiting[needed].append((index, needs))
    for ended in ending:  # The list grows as rows stop waiting.
        for index, needs in waiting.pop(ended, ()):
            needs.discard(ended)
            if not needs:
                ending.append(index)
    return set(ending)


def rename_references(text: str, rename: Callable[[str], str]) -> str:
    """Return the text with another name in each {table:name}."""

    def rename_one(braces: re.Match[str]) -> str:
        name = _referenced_name(braces[1])
        return braces[0] if name is None else f"{{table:{rename(name)}}}"

    return _BRACES.sub(rename_one, text)


def _locate(table: Table, row: Row) -> Location:
    return Location(table.source, row.line)


def _referenced_name(inside: str) -> str | None:
    found = _REFERENCE.match(inside)
    return found[1].strip() if found else None


def dice_in_braces(inside: str) -> Dice | None:
    """Return the dice between braces, or None if that is other text. Dice over a limit are an error."""
    if not (_DIE.search(inside) and _ARITHMETIC.fullmatch(inside)):
        return None
    try:
        return dice(inside)
    except DiceError as error:
        if any(problem.code == OVER_LIMIT for problem in error.details):
            raise
        return None


def _dice_error(inside: str) -> DiceError | None:
    try:
        dice_in_braces(inside)
    except DiceError as error:
        return error
    return None
