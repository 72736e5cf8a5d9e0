"""Rolling dice or a table by itself, and giving its odds."""

import re
from typing import Any, NamedTuple

from .. import limits
from ..chance import Stream, dice
from ..chance.odds import count_outcomes
from ..errors import HackpressError, mention
from ..kinds import Option
from ..kinds.base import Seed
from ..kinds.options import GAME, SEED, count_option
from ..reader import check_references, expand
from ..rolling.seeds import resolve_seed
from ..rules import Rules
from ..rules.table_files import is_file, one_table, table_finder, table_wording
from .options import output_options
from .request import Request

# Anything made only of these is meant as dice, so that `3d` is told what it lacks.
_ONLY_DICE_SIGNS = re.compile(r"(?i)[\d\sdkhlx%+*/×÷−–()\[\].,-]*")
_STARTS_AS_DICE = re.compile(r"(?i)[\d(]*d[\d%]")

ROLL_OPTIONS = (
    Option("what", str, metavar="WHAT", positional=True, repeatable=True, required=True),
    Option("odds", bool, "Chart the exact odds instead of rolling."),
    count_option("1"),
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


def _roll_table(name: str, rules: Rules, seed: str, count: int) -> list[dict[str, Any]]:
    table, find = one_table(name, rules), table_finder(name, rules)
    reword = str if is_file(name) else table_wording(rules)
    if problems := check_references(table, find):
        raise HackpressError(*problems)
    rolls = []
    for number in range(1, count + 1):
        stream = Stream(seed, "roll", number)
        total, row = table.roll(stream)
        text, *cells = (reword(expand(cell, stream, find)) for cell in (row.text, *row.extra.values()))
        rolls.append({"roll": total, "text": text, "extra": dict(zip(row.extra, cells, strict=True))})
    return rolls


def roll_dice_or_table(name: str, request: Request) -> Rolls:
    seed, count = resolve_seed(request.given.get("seed")), request.given.get("count", 1)
    limits.check_range(mention("count"), count, 1, limits.MAX_COUNT)
    if _means_dice(name):
        return Rolls(seed, [{"roll": total} for total in roll_dice(name, seed=seed, count=count)])
    return Rolls(seed, _roll_table(name, request.rules, seed, count))


def odds_of(name: str, request: Request) -> list[OddsRow]:
    """Return the exact chance of each total of some dice, or of each row of a table."""
    if _means_dice(name):
        rows = [(total, total, "", ways) for total, ways in count_outcomes(dice(name)).items()]
    else:
        table = one_table(name, request.rules)
        rows = [
            (row.low, row.high, row.text, ways) for row, ways in zip(table.rows, table.weights(), strict=True)
        ]
    all_ways = sum(row[3] for row in rows)
    return [OddsRow(low, high, text, ways / all_ways) for low, high, text, ways in rows]
