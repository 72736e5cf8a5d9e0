"""Rolling dice or a table by itself, and giving its odds."""

import re
from typing import Any, NamedTuple

from .. import limits
from ..chance import Dice, Stream, dice
from ..chance.odds import count_outcomes
from ..errors import HackpressError, OptionError, mention
from ..kinds import Option
from ..kinds.base import Seed
from ..kinds.options import GAME, SEED, count_option
from ..reader import Row, Table, check_references, expand
from ..reader.other_rolls import draw_unique, table_of_totals, with_other_roll
from ..rolling.seeds import resolve_seed
from ..rules.table_files import is_file, one_table, table_finder, table_wording
from ..words import count_noun
from .options import output_options
from .request import Request

# Anything made only of these is meant as dice, so that `3d` is told what it lacks.
_ONLY_DICE_SIGNS = re.compile(r"(?i)[\d\sdkhlx%+*/×÷−–()\[\].,-]*")
_STARTS_AS_DICE = re.compile(r"(?i)[-\d(]*d(?:[\d%]|f(?![a-jm-wyz]))")
_MAX_MODIFIER = 1_000_000

ROLL_OPTIONS = (
    Option("what", str, metavar="WHAT", positional=True, repeatable=True, required=True),
    Option("odds", bool, "Chart the exact odds instead of rolling."),
    count_option("1"),
    Option("modifier", int, "Add this to each roll.", metavar="N"),
    Option("die", str, "Roll the table with these dice in place of its own.", metavar="DICE", not_empty=True),
    Option("unique", bool, "Give no result twice."),
    *GAME,
    SEED,
    *output_options("md", "json"),
)


class Rolls(NamedTuple):
    seed: str
    rolls: list[dict[str, Any]]  # Each has its `roll` and, from a table, its `text` and `extra` columns.


class OddsRow(NamedTuple):
    low: int
    high: int
    text: str
    chance: float


def roll_dice(expression: str, *, seed: Seed = None, count: int = 1) -> list[int]:
    """Return the totals of an expression such as "4d6kh3 + 1"."""
    parsed, seed = dice(expression), resolve_seed(seed)
    limits.check_range(mention("count"), count, 1, limits.MAX_COUNT)
    return [parsed.roll(Stream(seed, "roll", number)) for number in range(1, count + 1)]


def _means_dice(name: str) -> bool:
    return not is_file(name) and bool(_ONLY_DICE_SIGNS.fullmatch(name) or _STARTS_AS_DICE.match(name))


def _modifier(request: Request) -> int:
    modifier = request.given.get("modifier", 0)
    return limits.check_range(mention("modifier"), modifier, -_MAX_MODIFIER, _MAX_MODIFIER)


def _table_to_roll(name: str, request: Request) -> Table:
    """Return the table as the options have it rolled. Its rows go by the dice alone, before the modifier."""
    if _means_dice(name):
        return table_of_totals(_plain_dice(name, request))
    table = one_table(name, request.rules)
    if "die" not in request.given and not _modifier(request):
        return table
    other_dice = dice(request.given["die"]) if "die" in request.given else table.dice
    return with_other_roll(table, other_dice, _modifier(request))


def _plain_dice(name: str, request: Request) -> Dice:
    if "die" in request.given:
        raise OptionError(f"{mention('die')} is for a table, and '{name}' is dice.", hint="Leave it out.")
    return dice(name)


def _draw(table: Table, seed: str, count: int) -> list[tuple[int, Row]]:
    drawn = draw_unique(table, Stream(seed, "unique"))
    if count > len(drawn):
        raise OptionError(
            f"{table.name} has only {count_noun(len(drawn), 'different result')} to give.",
            hint=f"Lower {mention('count')}, or leave out {mention('unique')}.",
        )
    return drawn[:count]


def _roll_table(name: str, request: Request, seed: str, count: int) -> list[dict[str, Any]]:
    table, find = _table_to_roll(name, request), table_finder(name, request.rules)
    reword = str if is_file(name) else table_wording(request.rules)
    if problems := check_references(table, find):
        raise HackpressError(*problems)
    drawn = _draw(table, seed, count) if request.given.get("unique") else []
    modifier = _modifier(request)
    rolls = []
    for number in range(1, count + 1):
        stream = Stream(seed, "roll", number)
        total, row = drawn[number - 1] if drawn else table.roll(stream)
        text, *cells = (reword(expand(cell, stream, find)) for cell in (row.text, *row.extra.values()))
        rolls.append(
            {"roll": total + modifier, "text": text, "extra": dict(zip(row.extra, cells, strict=True))}
        )
    return rolls


def roll_dice_or_table(name: str, request: Request) -> Rolls:
    seed, count = resolve_seed(request.given.get("seed")), request.given.get("count", 1)
    limits.check_range(mention("count"), count, 1, limits.MAX_COUNT)
    if not _means_dice(name):
        return Rolls(seed, _roll_table(name, request, seed, count))
    if request.given.get("unique"):
        totals = [total for total, _ in _draw(_table_to_roll(name, request), seed, count)]
    else:
        totals = roll_dice(_plain_dice(name, request).text, seed=seed, count=count)
    modifier = _modifier(request)
    return Rolls(seed, [{"roll": total + modifier} for total in totals])


def odds_of(name: str, request: Request) -> list[OddsRow]:
    """Return the exact chance of each total of some dice, or of each row of a table."""
    if _means_dice(name):
        rows = [
            (total, total, "", ways) for total, ways in count_outcomes(_plain_dice(name, request)).items()
        ]
    else:
        table = _table_to_roll(name, request)
        rows = [
            (row.low, row.high, row.text, ways) for row, ways in zip(table.rows, table.weights(), strict=True)
        ]
    all_ways, modifier = sum(row[3] for row in rows), _modifier(request)
    return [OddsRow(low + modifier, high + modifier, text, ways / all_ways) for low, high, text, ways in rows]
