"""Terms in braces, which let one text speak each variant's rules."""

import re
from collections.abc import Mapping

from ..chance import DiceError, Stream, dice
from ..words import with_article

# The terms of the creatures, items and tables that every variant shares.
SHARED_TERMS = (
    *("round", "rounds", "turn", "turns", "close", "nearby", "far", "farthest", "advantage", "disadvantage"),
    *("damage", "heal", "mend", "half", "drain", "points", "out", "uses", "weapon", "magic-armor"),
    *("spell", "listed"),
)
_TERM = re.compile(r"(\b[Aa]n? )?\{([\w-]+)(?::([^{}]*))?\}")
_BLANK = re.compile(r"\$(?:\[([^|\]]*)\|([^\]]*)\]|\(([^()]*)\)|(1|2|count|pool))")
_PRICE = re.compile(r"(?<=\d) coin(s?)\b")
_LEAST_SIDES = 4


def fill_terms(text: str, terms: Mapping[str, str]) -> str:
    """Any braces that hold no term stay as they are."""
    return _TERM.sub(lambda found: _fill_one(found, terms), text) if "{" in text else text


def in_currency(text: str, coins: str) -> str:
    """Shared text gives its prices in coins, and a hack may have other money."""
    if coins == "coins":
        return text
    return _PRICE.sub(lambda found: f" {coins if found[1] else coins.removesuffix('s')}", text)


def terms_in(text: str) -> list[str]:
    return [found[2] for found in _TERM.finditer(text)]


def _fill_one(found: re.Match[str], terms: Mapping[str, str]) -> str:
    article, name, given = found[1], found[2], found[3] or ""
    wording = terms.get(f"{name}:{given}", terms.get(name))
    if wording is None:
        return found[0]
    first, _, second = given.partition(";")
    count, pool = _count_and_pool(first)

    def blank(part: re.Match[str]) -> str:
        one, many, arithmetic, word = part.groups()
        if word:
            return {"1": first, "2": second or first, "count": str(count), "pool": pool}[word]
        if arithmetic is None:
            return str(one if count == 1 else many)
        try:
            return str(dice(arithmetic.replace("count", str(count))).roll(Stream()))
        except DiceError:
            return part[0]

    filled = _BLANK.sub(blank, wording)
    # The article follows the filling: a DEX test, but an SS test.
    return article[0] + with_article(filled)[1:] if article else filled


def _count_and_pool(given: str) -> tuple[int, str]:
    """How many dice an argument has (or the number that it is), and those dice at d4 or more."""
    try:
        rolled = dice(given)
    except DiceError:
        return 1, given
    if not rolled.pools:
        return rolled.low, f"1d{_LEAST_SIDES}"
    return rolled.number, "+".join(f"{pool.number}d{max(pool.sides, _LEAST_SIDES)}" for pool in rolled.pools)
