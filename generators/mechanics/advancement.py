"""Each way of advancing: what a step is called, and which stats get a chance to rise."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import ClassVar, NamedTuple

from msgspec.structs import replace

from ..chance import Stream, dice
from ..model.character import Character, Specialty
from ..model.saved_rules import SavedRules
from ..words import count_noun, join_words
from .base import Mechanic

_SPECIALTY_CHANCE = 55


class Step(NamedTuple):
    """What one step of advancement offers a character."""

    attempts: dict[str, int]  # How many dice each stat rolls to rise.
    specialties: tuple[Specialty, ...]
    report: tuple[str, ...] = ()


class Advancement(Mechanic, ABC):
    label: ClassVar[str]  # On a blank sheet.
    ticks_stats: ClassVar[bool] = False  # Whether players tick the stats that they use in play.
    raises_specialties: ClassVar[bool] = False

    @abstractmethod
    def character_progress(self, level: int) -> str:
        """Return how far a character of this level has come: "level 3"."""

    @abstractmethod
    def stage(self, level: int) -> str:
        """Return the point in a campaign that a deck or dungeon of this level is for."""

    @abstractmethod
    def choosable_stats(self, class_id: str | None) -> tuple[str, ...]:
        """Return the stats that a player of this class may choose to favor."""

    @abstractmethod
    def step(self, character: Character, stream: Stream, chosen: Mapping[str, str]) -> Step:
        """Return what the next step offers. `chosen` has stats, each with the specialty to raise, if any."""

    def raise_stat(self, stat: str, value: int, attempts: int, stream: Stream) -> tuple[int, str]:
        """Roll for one stat. Return its new value, and the rolls in words."""
        rule, raised = self.rules.advancing, value
        rolls = [dice(rule.test).roll(stream) for _ in range(attempts)]
        gain = max(0, dice(rule.gain).roll(stream))
        if max(rolls) > value:
            raised = max(value, min(value + gain, rule.most or value + gain))
        outcome = f"{value} to {raised}" if raised > value else f"stays {value}"
        return raised, f"{stat} {outcome} ({rule.test} rolled {join_words(map(str, rolls))})"


class Levels(Advancement):
    """Every stat gets an attempt, and the class's favored ones get two."""

    label = "Level"

    def character_progress(self, level: int) -> str:
        return f"level {level}"

    def stage(self, level: int) -> str:
        return f"level {level}"

    def choosable_stats(self, class_id: str | None) -> tuple[str, ...]:
        character_class = self.rules.classes.get(class_id or "")
        return (*character_class.favored, *character_class.may_favor) if character_class else ()

    def step(self, character: Character, stream: Stream, chosen: Mapping[str, str]) -> Step:
        favored: set[str] = set()
        if character_class := self.rules.classes.get(character.class_ or ""):
            favored = set(character_class.favored)
            if character.favored in character_class.may_favor:
                favored = favored - set(character_class.may_favor) | {character.favored}
        return Step({stat: 2 if stat in favored else 1 for stat in self.rules.stats}, character.specialties)


class Adventures(Advancement):
    """Of the few stats that mattered in an adventure, some raise a specialty. The rest get an attempt."""

    label = "Adventures"
    ticks_stats = True
    raises_specialties = True

    def character_progress(self, level: int) -> str:
        return count_noun(level - 1, "adventure")

    def stage(self, level: int) -> str:
        return f"adventure {level}"

    def choosable_stats(self, class_id: str | None) -> tuple[str, ...]:
        return tuple(self.rules.stats)

    def step(self, character: Character, stream: Stream, chosen: Mapping[str, str]) -> Step:
        gains, unused = dict(chosen), [stat for stat in self.rules.stats if stat not in chosen]
        for _ in range(min(self.rules.advancing.stats_per_adventure - len(chosen), len(unused))):
            weights = [
                3 if any(each.stat == stat for each in character.specialties) else 1 for stat in unused
            ]
            stat = stream.weighted(unused, weights)
            unused.remove(stat)
            can_rise = [
                each.name
                for each in character.specialties
                if each.stat == stat and each.level < self.rules.training.most
            ]
            gains[stat] = stream.pick(can_rise) if can_rise and stream.chance(_SPECIALTY_CHANCE) else ""
        specialties, report = list(character.specialties), []
        for name in filter(None, gains.values()):
            place, old = next((place, each) for place, each in enumerate(specialties) if each.name == name)
            specialties[place] = replace(old, level=old.level + 1)
            report.append(f"{name} {old.level} to {old.level + 1}")
        return Step({stat: 1 for stat, name in gains.items() if not name}, tuple(specialties), tuple(report))


# By the value of `advancing.kind` in a rules file.
ADVANCEMENT_KINDS: dict[str, type[Advancement]] = {"levels": Levels, "adventures": Adventures}


def advancement_of(rules: SavedRules) -> Advancement:
    return ADVANCEMENT_KINDS[rules.advancing.kind](rules)
