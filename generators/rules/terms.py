"""Terms in braces, such as {round}, which each variant fills with its own wording."""

import re
from collections.abc import Mapping
from functools import lru_cache

from ..chance import DiceError, Stream, dice
from ..words import with_article

# The terms of the creatures, items and tables that every variant shares.
SHARED_TERMS = (
    *("round", "rounds", "turn", "turns", "close", "nearby", "far", "farthest", "advantage", "disadvantage"),
    *("damage", "heal", "mend", "half", "drain", "points", "out", "uses", "weapon", "magic-armor"),
    *("spell", "listed"),
)
_TERM = re.compile(r"(\b[Aa]n? )?\{([\w-]+)(?::([^{}]*))?\}")
_PLACEHOLDER = re.compile(r"\$(?:\[([^|\]]*)\|([^\]]*)\]|\(([^()]*)\)|(1|2|count|pool))")
_PRICE = re.compile(r"(?<=\d) coin(s?)\b")
_MIN_POOL_SIDES = 4


def fill_terms(text: str, terms: Mapping[str, str]) -> str:
    """Return text with each term replaced by its wording. Braces that hold no term stay as they are."""
    return _TERM.sub(lambda found: _fill_term(found, terms), text) if "{" in text else text


def in_currency(text: str, coins: str) -> str:
    """Return text with its prices in the variant's money. Shared text gives them in coins."""
    if coins == "coins":
        return text
    return _PRICE.sub(lambda found: f" {coins if found[1] else coins.removesuffix('s')}", text)


def terms_in(text: str) -> list[str]:
    return [found[2] for found in _TERM.finditer(text)]


def _fill_term(found: re.Match[str], terms: Mapping[str, str]) -> str:
    article, name, argument = found.groups(default="")
    wording = terms.get(f"{name}:{argument}", terms.get(name))
    if wording is None:
        return found[0]
    first, _, second = argument.partition(";")
    count, pool = _count_and_pool(first)

    def fill_placeholder(part: re.Match[str]) -> str:
        one, many, arithmetic, word = part.groups()
        if word:
            return {"1": first, "2": second or first, "count": str(count), "pool": pool}[word]
        if arithmetic is None:
            return str(one if count == 1 else many)
        try:
            return str(dice(arithmetic.replace("count", str(count))).roll(Stream()))
        except DiceError:
            return part[0]

    filled = _PLACEHOLDER.sub(fill_placeholder, wording)
    # The article follows the filling: a DEX test, but an SS test.
    return article[0] + with_article(filled)[1:] if article else filled


@lru_cache(maxsize=256)
def _count_and_pool(argument: str) -> tuple[int, str]:
    """Return how many dice an argument has (or the number that it is), and those dice at d4 or more."""
    try:
        rolled = dice(argument)
    except DiceError:
        return 1, argument
    if not rolled.pools:
        return rolled.low, f"1d{_MIN_POOL_SIDES}"
    return rolled.number, "+".join(
        f"{pool.number}d{max(pool.sides, _MIN_POOL_SIDES)}" for pool in rolled.pools
    )
