"""Dice arithmetic with names in it, such as CON + level."""

import re
from collections.abc import Mapping

from .parse import dice

# A word that is not part of the dice's own spelling: d6, d%, dF, kh3 or the x that multiplies.
_NAME = re.compile(r"(?i)(?<!\w)(?!d[\d%]|df\b|k[hl]?\d*\b|x(?:\d|\b))([^\W\d]\w*)(\s*(?=d\d))?")


def names_in(formula: str) -> list[str]:
    return [found[1] for found in _NAME.finditer(formula)]


def renamed(formula: str, names: Mapping[str, str]) -> str:
    """Return the formula with some of its names replaced by others."""
    return _NAME.sub(lambda found: names.get(found[1], found[1]) + (found[2] or ""), formula)


def filled(formula: str, numbers: Mapping[str, int]) -> str:
    """Return plain dice, with a number for each name that has one. `level d4` at level 3 is 3d4."""
    by_name = {name.casefold(): number for name, number in numbers.items()}

    def number_for(found: re.Match[str]) -> str:
        number = by_name.get(found[1].casefold())
        if number is None:
            return found[0]
        return str(number if found[2] is None else max(1, number))

    return _NAME.sub(number_for, formula)


def change_in(formula: str, before: Mapping[str, int], after: Mapping[str, int]) -> int:
    """Return how far a result moves when its names' numbers change, whatever its dice showed."""
    if not names_in(formula):
        return 0
    return dice(filled(formula, after)).low - dice(filled(formula, before)).low
