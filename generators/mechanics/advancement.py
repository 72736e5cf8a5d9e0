"""Each way of advancing: what a step is called, and which stats get a chance to rise."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import ClassVar, NamedTuple

from msgspec.structs import replace

from .. import limits
from ..chance import Stream, dice
from ..errors import Problem
from ..model.character import Character, Specialty
from ..model.mechanics_rules import LevelGain
from ..model.saved_rules import SavedRules
from ..validation import missing_key
from ..words import count_noun, join_words, lower_title, plural_of, signed, with_article
from .base import Mechanic
from .health import health_of

_SPECIALTY_CHANCE = 55


class Step(NamedTuple):
    """What one step of advancement offers a character."""

    attempts: dict[str, int]  # How many dice each stat rolls to rise.
    specialties: tuple[Specialty, ...]
    report: tuple[str, ...] = ()
    gain: LevelGain = LevelGain()  # What comes with no roll.


class Advancement(Mechanic, ABC):
    needed_keys: ClassVar[tuple[str, ...]] = ("test", "gain")
    used_keys: ClassVar[tuple[str, ...]] = ("test", "gain", "most", "last_level")
    rolls_health: ClassVar[bool] = True  # Whether each step needs a class's Hit Die.
    favors_stats: ClassVar[bool] = False
    ticks_stats: ClassVar[bool] = False  # Whether players tick the stats that they use in play.
    raises_specialties: ClassVar[bool] = False

    @property
    def label(self) -> str:
        """What a blank sheet calls a character's progress."""
        return self.words.level

    @property
    def last_level(self) -> int:
        return self.rules.advancing.last_level or limits.MAX_LEVEL

    def rules_problems(self) -> Iterator[Problem]:
        yield from (
            missing_key(("advancing",), key)
            for key in self.needed_keys
            if not getattr(self.rules.advancing, key)
        )
        if self.rolls_health and "hp" in health_of(self.rules).class_keys:
            for key, each in self.rules.classes.items():
                if not each.hit_die and "level" not in (each.hp or "").casefold():
                    yield missing_key(("classes", key), "hit_die")

    def character_progress(self, level: int) -> str:
        """Return how far a character of this level has come: "level 3"."""
        return f"{lower_title(self.words.level)} {level}"

    def stage(self, level: int) -> str:
        """Return the point in a campaign that a deck or dungeon of this level is for."""
        return self.character_progress(level)

    @abstractmethod
    def rule_text(self) -> str:
        """Return what a step brings, for the rules reference."""

    def _cap_text(self) -> str:
        return f" ({self.rules.advancing.most} at most)" if self.rules.advancing.most else ""

    def choosable_stats(self, class_id: str | None) -> tuple[str, ...]:
        """Return the stats that a player of this class may choose to favor or raise."""
        return tuple(self.rules.stats)

    def stats_to_choose(self, level: int) -> int:
        """Return how many stats a player may choose on reaching this level, beyond a favored one."""
        return 0

    def most_gained(self, level: int) -> int:
        """Return the most that a stat can have risen by this level."""
        return (level - 1) * dice(self.rules.advancing.gain or "1").high

    @abstractmethod
    def step(self, character: Character, stream: Stream, chosen: Mapping[str, str]) -> Step:
        """Return what the next step offers. `chosen` has stats, each with the specialty to raise, if any."""

    def raise_stat(self, stat: str, value: int, attempts: int, stream: Stream) -> tuple[int, str]:
        """Roll for one stat. Return its new value, and the rolls in words."""
        rule, raised = self.rules.advancing, value
        rolls = [dice(rule.test or "0").roll(stream) for _ in range(attempts)]
        gain = max(0, dice(rule.gain or "1").roll(stream))
        if max(rolls) > value:
            raised = max(value, min(value + gain, rule.most or value + gain))
        outcome = f"{value} to {raised}" if raised > value else f"stays {value}"
        return raised, f"{stat} {outcome} ({rule.test} rolled {join_words(map(str, rolls))})"


class Levels(Advancement):
    """Every stat gets an attempt, and the class's favored ones get two."""

    favors_stats = True

    def rule_text(self) -> str:
        rule = self.rules.advancing
        favored = (
            " (two for those that a class favors)"
            if any(each.favored for each in self.rules.classes.values())
            else ""
        )
        return (
            f"{{level-gain}} a {rule.test} for each {self.words.stat}{favored}: above it, gain "
            f"{rule.gain}{self._cap_text()}."
        )

    def choosable_stats(self, class_id: str | None) -> tuple[str, ...]:
        character_class = self.rules.class_of(class_id)
        return (*character_class.favored, *character_class.may_favor)

    def step(self, character: Character, stream: Stream, chosen: Mapping[str, str]) -> Step:
        favored = favored_stats(self.rules, character)
        return Step({stat: 2 if stat in favored else 1 for stat in self.rules.stats}, character.specialties)


class Adventures(Advancement):
    """Of the few stats that mattered in an adventure, some raise a specialty. The rest get an attempt."""

    used_keys = (*Advancement.used_keys, "stats_per_adventure")
    ticks_stats = True
    raises_specialties = True

    @property
    def label(self) -> str:
        return plural_of(self.words.adventure)

    def character_progress(self, level: int) -> str:
        return count_noun(level - 1, lower_title(self.words.adventure))

    def stage(self, level: int) -> str:
        return f"{lower_title(self.words.adventure)} {level}"

    def rule_text(self) -> str:
        rule = self.rules.advancing
        instead = ", or raise one of its specialties a level" if self.rules.specialties else ""
        return (
            f"Tick {with_article(self.words.stat)} when a success with it matters. After the "
            f"{lower_title(self.words.adventure)}, "
            f"for each tick: roll {rule.test} above it to add {rule.gain}{self._cap_text()}{instead}."
        )

    def stats_to_choose(self, level: int) -> int:
        return self.rules.advancing.stats_per_adventure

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


class ByTable(Advancement):
    """Each level brings what its row says, with no roll."""

    needed_keys = ("table",)
    used_keys = ("table", "most", "last_level")
    rolls_health = False

    @property
    def last_level(self) -> int:
        end = len(self.rules.advancing.table) + 1
        return min(end, self.rules.advancing.last_level or end)

    def _row(self, level: int) -> LevelGain:
        return self.rules.advancing.table[level - 2] if 2 <= level <= self.last_level else LevelGain()

    def _gains_text(self, level: int) -> str:
        row, words = self._row(level), self.words
        names = {
            "hp": words.hp,
            "wounds": words.wounds,
            "magic_points": words.magic_points,
            "vitality_die": words.vitality_die,
        }
        names |= {key: each.name for key, each in self.rules.values.items()}
        gains = [f"{signed(number)} {names.get(key, key)}" for key, number in row.adds.items()]
        gains += [
            f"{names.get(key, key)} {count_noun(abs(number), 'size')} {'up' if number > 0 else 'down'}"
            for key, number in row.steps.items()
        ]
        if row.stats:
            gains.append(f"+1 to {count_noun(row.stats, words.stat)}")
        return ", ".join(gains)

    def rule_text(self) -> str:
        levels: dict[str, list[str]] = {}
        for level in range(2, self.last_level + 1):
            levels.setdefault(self._gains_text(level), []).append(str(level))
        rows = [f"At {', '.join(some)}: {gains}." for gains, some in levels.items() if gains]
        if most := self.rules.advancing.most:
            rows.append(f"No {self.words.stat} passes {most}.")
        return " ".join(rows)

    def stats_to_choose(self, level: int) -> int:
        return self._row(level).stats

    def most_gained(self, level: int) -> int:
        return sum(self._row(each).stats > 0 for each in range(2, min(level, self.last_level) + 1))

    def step(self, character: Character, stream: Stream, chosen: Mapping[str, str]) -> Step:
        """Left to choose, a pregen leans to their better stats."""
        row, stats, most = self._row(character.level + 1), character.stats, self.rules.advancing.most
        open_stats = [stat for stat in self.rules.stats if most is None or stats[stat] < most]
        raised = [stat for stat in chosen if stat in open_stats]
        while len(raised) < row.stats and (others := [stat for stat in open_stats if stat not in raised]):
            lowest = min(stats[stat] for stat in others)
            raised.append(stream.weighted(others, [1 + stats[stat] - lowest for stat in others]))
        adds = Counter(row.adds)
        adds.update(raised)
        report = tuple(f"{stat} {stats[stat]} to {stats[stat] + adds[stat]}" for stat in stats if adds[stat])
        return Step({}, character.specialties, report, replace(row, adds=dict(adds)))


class NoLevels(Advancement):
    """Characters stay as they were made. A deck or a dungeon still has a level, which is its danger."""

    needed_keys = used_keys = ()
    rolls_health = False

    @property
    def label(self) -> str:
        return ""

    @property
    def last_level(self) -> int:
        return 1

    def character_progress(self, level: int) -> str:
        return ""

    def stage(self, level: int) -> str:
        return f"{lower_title(self.words.danger)} {level}"

    def rule_text(self) -> str:
        return ""

    def choosable_stats(self, class_id: str | None) -> tuple[str, ...]:
        return ()

    def step(self, character: Character, stream: Stream, chosen: Mapping[str, str]) -> Step:
        return Step({}, character.specialties)


def favored_stats(rules: SavedRules, character: Character) -> list[str]:
    """Return the stats that roll twice to advance: the class's, with the player's choice among them."""
    character_class = rules.class_of(character.class_)
    if not character.favored:
        return list(character_class.favored)
    # A saved file does not say among which stats the choice was, but a class that has a choice favors one.
    choices = character_class.may_favor or character_class.favored[-1:]
    return [*(stat for stat in character_class.favored if stat not in choices), character.favored]


# By the value of `advancing.kind` in a rules file.
ADVANCEMENT_KINDS: dict[str, type[Advancement]] = {
    "levels": Levels,
    "adventures": Adventures,
    "table": ByTable,
    "none": NoLevels,
}


def advancement_of(rules: SavedRules) -> Advancement:
    return ADVANCEMENT_KINDS[rules.advancing.kind](rules)
