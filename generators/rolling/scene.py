"""A group of creatures, and text that agrees with it."""

import re
from dataclasses import dataclass
from functools import cached_property

from ..chance import Stream, dice
from ..reader import Row
from ..rules import Rules
from ..rules.schema import Creature
from ..words import in_running_text, plural_of
from .details import Used
from .draw import draw, fits

_EITHER = re.compile(r"\{([^{}/:]*)/([^{}/:]*)\}")
# Only these kinds of health give creatures hit points.
_WITH_HIT_POINTS = ("hit-points", "vitality-die")


@dataclass(frozen=True)
class Scene:
    rules: Rules
    creature: Creature
    hd: int
    number: int
    habitat: str

    @cached_property
    def words(self) -> frozenset[str]:
        """All that a Fits cell may ask for."""
        creature, company = self.creature, "alone" if self.number == 1 else "group"
        return frozenset(
            (creature.mind, self.habitat, company, *creature.tags, *(["money"] * creature.money))
        )

    def noun(self, number: int) -> str:
        name = self.creature.name if number == 1 else self.creature.plural or plural_of(self.creature.name)
        return in_running_text(name)

    def row(self, table: str, stream: Stream, used: Used) -> Row:
        return draw(self.rules.shelf.find(table), stream, lambda row: fits(row, self.words), used[table])

    def say(self, text: str, stream: Stream) -> str:
        if "{" not in text:
            return self.rules.say(text, stream)
        one = self.number == 1
        thing = one and "folk" not in self.creature.tags
        text = _EITHER.sub(lambda pair: pair[1 if one else 2], self.rules.say(text, stream))
        text = text.replace("{them}", "it" if thing else "them").replace(
            "{their}", "its" if thing else "their"
        )
        return text.replace("{creature}", self.noun(self.number))

    def hit_points(self, number: int, stream: Stream) -> tuple[int, ...]:
        book = self.rules.book
        if book.health.kind not in _WITH_HIT_POINTS:
            return ()
        each, times = (self.creature.hp, 1) if self.creature.hp else (book.foes.hit_die or "1", self.hd)
        return tuple(max(1, sum(dice(each).roll(stream) for _ in range(times))) for _ in range(number))
