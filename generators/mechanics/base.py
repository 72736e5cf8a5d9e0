"""The base class of every mechanic."""

from collections.abc import Callable, Iterable
from typing import Self

from ..chance import Stream
from ..errors import Problem
from ..model.saved_rules import SavedRules


class Mechanic:
    """One way of handling a part of the game, under the rules in force."""

    # Set by `for_fight`, and used only by the methods that play one.
    stream: Stream
    die: Callable[[int], int]

    def __init__(self, rules: SavedRules) -> None:
        self.rules = rules
        self.words = rules.words

    def for_fight(self, stream: Stream) -> Self:
        """Give the mechanic the dice of one fight."""
        self.stream, self.die = stream, stream.die
        return self

    def rules_problems(self) -> Iterable[Problem]:
        """Return what the rules lack for this mechanic to work."""
        return ()

    def terms(self) -> dict[str, str]:
        """Return the wording of the terms that follow from this mechanic, unless the rules word them."""
        return {}
