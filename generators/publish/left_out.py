"""Telling the user what the printed sheets had no room for."""

from collections.abc import Iterable

from ..errors import Problem, warn
from ..words import join_words
from .faces import LeftOut

_MAX_NAMES = 12


def warn_of_left_out(omissions: Iterable[LeftOut]) -> None:
    """Give one note for all the characters who lack the same rules."""
    owners: dict[tuple[tuple[str, ...], str], dict[str, None]] = {}
    for each in omissions:
        owners.setdefault((each.rules, each.hint), {})[each.owner] = None
    for (rules, hint), named in owners.items():
        names = list(named)
        if len(names) > _MAX_NAMES + 1:
            names[_MAX_NAMES:] = [f"{len(names) - _MAX_NAMES:,} more"]
        which = "this rule" if len(rules) == 1 else "these rules"
        cause = f"For {join_words(names)}, there is no room for {which}: {', '.join(rules)}."
        warn(Problem(cause, hint, code="rules-left-out", names=rules))
