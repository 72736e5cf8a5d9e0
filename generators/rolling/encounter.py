"""Encounters for a habitat and level."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from functools import cached_property

from msgspec.structs import replace

from .. import limits
from ..chance import Stream, dice
from ..errors import OptionError
from ..reader import Table
from ..results.encounter import Encounter
from ..results.fact import Streams
from ..rules import Rules
from ..rules.schema import Creature
from ..words import find_id, slug
from .details import Used, none_used, roll_text
from .draw import deal, draw, fits
from .loot import carried
from .reaction import roll_reactions
from .rows import RowReader
from .scene import Scene

# Given a creature's id, its HD and the number rolled: how many to meet, or None for another creature.
Sizer = Callable[[str, int, int], int | None]

_OWN_ACTIVITY_CHANCE = 45


def creature_id(rules: Rules, name: str) -> str:
    creatures = rules.world.creatures
    names = {
        each: key for key, one in creatures.items() for each in (slug(one.name), slug(one.plural)) if each
    }
    return name if name in creatures else names.get(slug(name)) or find_id("creature", name, creatures)


@dataclass
class Dealer:
    """Deals encounters, and repeats nothing while unused ones that fit remain."""

    rules: Rules
    level: int = 1
    habitat: str | None = None
    creature: str | None = None
    table: Table | None = None
    among: Collection[str] = ()  # The creatures to choose from, in place of the habitat's.
    distractions: bool = True
    sizer: Sizer | None = None
    used: Used = field(default_factory=none_used)
    unmatched: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        limits.within("--level", self.level, 1, limits.LEVEL)
        habitats = self.rules.book.encounters.habitats
        if self.creature is not None and self.table:
            raise OptionError("--creature and --table both say what is met. Give one of them.")
        if self.creature is not None:
            self.creature = creature_id(self.rules, self.creature)
            habitats_of = [
                each for each in self.rules.world.creatures[self.creature].habitats if each in habitats
            ]
            if self.habitat is None and habitats_of and habitats[0] not in habitats_of:
                self.habitat = habitats_of[0]
        self.place = habitats[0] if self.habitat is None else find_id("habitat", self.habitat, habitats)

    @cached_property
    def hd_range(self) -> range:
        rule = self.rules.book.encounters
        return range(max(1, self.level - rule.hd_below), self.level + rule.hd_above + 1)

    @cached_property
    def fitting(self) -> list[str]:
        def in_range(creature: Creature) -> bool:
            return (
                dice(creature.hd).low < self.hd_range.stop and dice(creature.hd).high >= self.hd_range.start
            )

        creatures = {key: each for key, each in self.rules.world.creatures.items() if in_range(each)}
        fitting = [key for key in creatures if key in self.among] or [
            key for key, each in creatures.items() if not each.habitats or self.place in each.habitats
        ]
        if not fitting:
            cause = f"No creature of the {self.place} suits level {self.level}."
            raise OptionError(f"{cause} Try another --habitat or --level, or name one with --creature.")
        return fitting

    @cached_property
    def _rows(self) -> RowReader:
        return RowReader(self.rules)

    def deal(self, streams: Streams) -> Encounter:
        stream = streams("creature")
        one_in = self.rules.book.encounters.distraction_one_in
        if self.table:
            return self._from_table(self.table, streams, stream)
        if self.creature is None and self.distractions and one_in and stream.die(one_in) == 1:
            return self._distraction(streams, stream)
        choices = [self.creature] if self.creature else list(self.fitting)
        while choices:
            key = deal(choices, stream, self.used["creatures"])
            hd, number = self._size(self.rules.world.creatures[key], stream)
            if sized := self.sizer(key, hd, number) if self.sizer else number:
                return self.meet(streams, key, hd, sized)
            choices.remove(key)
        who, mend = (f"of {self.creature}", "--creature") if self.creature else ("here", "--level")
        raise OptionError(
            f"No group {who} makes a fight of that --threat for this party. Try another, or another {mend}."
        )

    def _size(self, creature: Creature, stream: Stream) -> tuple[int, int]:
        hd = max(1, dice(creature.hd).roll(stream))
        if self.creature is None:
            hd = min(max(hd, self.hd_range.start), self.hd_range.stop - 1)
        return hd, max(1, min(dice(creature.number).roll(stream), self.most(hd)))

    def most(self, hd: int) -> int:
        """The largest group of this HD that suits the level."""
        rule = self.rules.book.encounters
        return (rule.group_hd + rule.group_hd_per_level * self.level) // hd

    def meet(self, streams: Streams, key: str, hd: int, number: int) -> Encounter:
        """So many of one creature, with all that the GM needs to run them."""
        rules, creature, stream = self.rules, self.rules.world.creatures[key], streams("creature", "scene")
        scene, hp = Scene(rules, creature, hd, number, self.place), streams("creature", "hp")
        if creature.doing and stream.chance(_OWN_ACTIVITY_CHANCE):
            doing = stream.pick(creature.doing)
        else:
            doing = scene.row("activities", stream, self.used).text
        sign = stream.pick(creature.signs) if creature.signs else roll_text(rules, "signs", stream, self.used)
        hit_points = scene.hit_points(number, hp)
        return Encounter(
            seed=streams.seed,
            rerolls=streams.rerolls,
            creature=key,
            name=creature.name,
            habitat=self.place,
            level=self.level,
            hd=hd,
            number=number,
            hp=hit_points,
            hp_dice=creature.hp if hit_points else None,
            mind=creature.mind,
            weight=creature.weight,
            wears=tuple(each for each in creature.wears if each in rules.book.gear),
            attacks=creature.attacks if hit_points else (),
            specials=tuple(
                replace(each, text=scene.say(each.text, stream), save=rules.terms.get(each.save, each.save))
                for each in creature.specials
            ),
            look=scene.say(creature.look, stream),
            wants=scene.say(creature.wants, stream),
            distance=stream.pick(rules.book.encounters.distances),
            doing=scene.say(doing, stream),
            sign=scene.say(sign, stream),
            reaction=roll_reactions(scene, streams("reaction"), self.used),
            loot=carried(rules, creature, hd, number, streams("loot"), self.used),
        )

    def _without_creature(self, streams: Streams, stream: Stream, name: str, sign: str) -> Encounter:
        return Encounter(
            seed=streams.seed,
            rerolls=streams.rerolls,
            kind="text",
            name=name,
            habitat=self.place,
            level=self.level,
            sign=self.rules.say(sign, stream) or roll_text(self.rules, "signs", stream, self.used),
        )

    def _distraction(self, streams: Streams, stream: Stream) -> Encounter:
        table = self.rules.shelf.find("distractions")
        row = draw(table, stream, lambda row: fits(row, [self.place]), self.used["distractions"])
        event = self._without_creature(streams, stream, self.rules.say(row.text, stream), row.cell("Sign"))
        return replace(event, kind="distraction", text=self.rules.say(row.cell("Text"), stream))

    def _from_table(self, table: Table, streams: Streams, stream: Stream) -> Encounter:
        row = draw(table, stream, used=self.used["rows"])
        text = self.rules.say(row.text, stream)
        notes = " ".join(f"{header}: {self.rules.say(cell, stream)}" for header, cell in row.extra.items())
        if (match := self._rows.read(text, row.cell("Number") or row.cell("No."))) is None:
            if row.text not in self.unmatched:
                self.unmatched.append(row.text)
            return replace(self._without_creature(streams, stream, text, row.cell("Sign")), text=notes)
        creature = self.rules.world.creatures[match.creature]
        hd = max(1, dice(creature.hd).roll(stream))
        # The GM's own number stands, whatever the level.
        number = min(max(1, dice(match.number or creature.number).roll(stream)), limits.DICE)
        number = (self.sizer(match.creature, hd, number) if self.sizer else None) or number
        met = self.meet(streams, match.creature, hd, number)
        # A row that says more has its own scene, which a rolled activity would contradict.
        told, doing = (text, "") if match.says_more else ("", met.doing)
        return replace(met, doing=doing, text=" ".join(filter(None, (told, notes))))
