"""Dice and other tables inside a cell: `{2d6}` and `{table:name}`."""

import re
from collections import defaultdict
from collections.abc import Callable

from .. import limits
from ..chance import Dice, DiceError, Stream, dice
from ..errors import HackpressError, Problem
from .table import Row, Table

Find = Callable[[str], Table]

MOST_CHARACTERS = 1_000_000
_BRACES = re.compile(r"\{([^{}]*)\}")
_REFERENCE = re.compile(r"\s*table\s*:(.*)", re.I | re.S)
_DIE = re.compile(r"d[0-9%]", re.I)
_ARITHMETIC = re.compile(r"[-+*/−–×÷x()\[\]0-9%dkhl\s]+", re.I)
_OVER_A_LIMIT = re.compile(r"from 1 to [\d,]+ (?:sides|dice)|too large|deep|characters long")


def expand(text: str, stream: Stream, find: Find) -> str:
    """The text with its dice and tables rolled. Any other braces stay as they are."""
    return _Expansion(stream, find).of(text, ()) if "{" in text else text


class _Expansion:
    def __init__(self, stream: Stream, find: Find) -> None:
        self.stream, self.find = stream, find
        self.rolls = self.characters = 0

    def of(self, text: str, path: tuple[tuple[Table, Row], ...]) -> str:
        def fail(cause: str) -> HackpressError:
            return HackpressError(f"{_place(*path[-1])}: {cause}" if path else cause)

        def rolled(braces: re.Match[str]) -> str:
            name = _reference(braces[1])
            try:
                source = _dice_in(braces[1]) if name is None else self.find(name)
            except HackpressError as error:
                raise fail(str(error)) from None
            if source is None:
                return braces[0]
            self.rolls += 1
            if self.rolls > limits.TABLE_ROLLS:
                raise fail(f"one result takes over {limits.TABLE_ROLLS:,} rolls. Nest fewer tables.")
            if isinstance(source, Dice):
                return str(source.roll(self.stream))
            if len(path) >= limits.TABLE_DEPTH:
                raise fail(
                    f"tables are nested over {limits.TABLE_DEPTH} deep at {braces[0]}. "
                    "Give them more rows that roll no further table."
                )
            row = source.roll(self.stream)[1]
            self.characters += len(row.text)
            if self.characters > MOST_CHARACTERS:
                raise fail(f"one result is over {MOST_CHARACTERS:,} characters long. Nest fewer tables.")
            return self.of(row.text, (*path, (source, row)))

        return _BRACES.sub(rolled, text)


def check_references(table: Table, find: Find) -> list[Problem]:
    """Unknown tables, bad dice and tables that never end, in this table and all that it leads to."""
    tables, problems = [table], []
    numbers: dict[str, int | HackpressError] = {}
    seen = {(table.source, table.name, table.rows[0].line): 0}

    def number_of(name: str) -> int | HackpressError:
        if name not in numbers:
            try:
                found = find(name)
            except HackpressError as error:
                numbers[name] = error
            else:
                number = seen.get(key := (found.source, found.name, found.rows[0].line))
                if number is None or not (tables[number] is found or tables[number] == found):
                    number = seen[key] = len(tables)
                    tables.append(found)
                numbers[name] = number
        return numbers[name]

    # A table can end once one of its rows waits only on tables that can end.
    waiting: dict[int, list[tuple[int, set[int]]]] = defaultdict(list)
    ending = []
    for number, current in enumerate(tables):
        for row in current.rows:
            needs: set[int] = set()
            for column, cell in enumerate((row.text, *row.extra.values())):
                for inside in _BRACES.findall(cell):
                    name = _reference(inside)
                    outcome = _fault_in_dice(inside) if name is None else number_of(name)
                    if isinstance(outcome, HackpressError):
                        problems.append(f"{_place(current, row)}: {outcome}")
                    elif outcome is not None and column == 0:
                        needs.add(outcome)
            for needed in needs:
                waiting[needed].append((number, needs))
            if not needs:
                ending.append(number)
    for ended in ending:
        for number, needs in waiting.pop(ended, ()):
            needs.discard(ended)
            if not needs:
                ending.append(number)
    can_end = set(ending)
    problems += [
        f"{_place(current, current.rows[0])}: the table '{current.name}' never ends, because each row "
        "rolls a table that leads on forever. Add a row that rolls no table."
        for number, current in enumerate(tables)
        if number not in can_end
    ]
    return [Problem(each) for each in list(dict.fromkeys(problems))]


def renamed(text: str, rename: Callable[[str], str]) -> str:
    """The text with another name in each {table:name}."""

    def one(braces: re.Match[str]) -> str:
        name = _reference(braces[1])
        return braces[0] if name is None else f"{{table:{rename(name)}}}"

    return _BRACES.sub(one, text)


def _place(table: Table, row: Row) -> str:
    return f"{table.source}: line {row.line}"


def _reference(inside: str) -> str | None:
    named = _REFERENCE.match(inside)
    return named[1].strip() if named else None


def _dice_in(inside: str) -> Dice | None:
    if not (_DIE.search(inside) and _ARITHMETIC.fullmatch(inside)):
        return None
    try:
        return dice(inside)
    except DiceError as error:
        if _OVER_A_LIMIT.search(str(error)):
            raise
        return None


def _fault_in_dice(inside: str) -> HackpressError | None:
    try:
        _dice_in(inside)
    except DiceError as error:
        return error
    return None
