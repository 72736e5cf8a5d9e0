"""Encounters for a habitat and level."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from functools import cached_property

from msgspec.structs import replace

from .. import limits
from ..chance import Stream, dice
from ..errors import OptionError
from ..model.encounter import Encounter
from ..model.entry import Streams
from ..model.rulebook import Creature
from ..reader import Table
from ..rules import Rules
from ..words import find_id, slug
from .details import UsedResults, no_used_results, roll_text
from .draw import draw_row, pick_unused, row_fits
from .loot import roll_carried_loot
from .reaction import roll_reactions
from .scene import Scene
from .table_rows import CreatureRowReader

# Given a creature's id, its HD and the number rolled: how many to meet, or None for another creature.
GroupSizer = Callable[[str, int, int], int | None]

_OWN_ACTIVITY_CHANCE = 45


def find_creature(rules: Rules, name: str) -> str:
    creatures = rules.world.creatures
    names = {
        each: key for key, one in creatures.items() for each in (slug(one.name), slug(one.plural)) if each
    }
    return name if name in creatures else names.get(slug(name)) or find_id("creature", name, creatures)


@dataclass
class EncounterRoller:
    """Deals encounters, and repeats nothing while unused ones that fit remain."""

    rules: Rules
    level: int = 1
    habitat: str | None = None
    creature: str | None = None
    table: Table | None = None
    among: Collection[str] = ()  # The creatures to choose from, in place of the habitat's.
    distractions: bool = True
    sizer: GroupSizer | None = None
    used: UsedResults = field(default_factory=no_used_results)
    unmatched: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        limits.check_range("--level", self.level, 1, limits.LEVEL)
        habitats = self.rules.rulebook.encounters.habitats
        if self.creature is not None and self.table:
            raise OptionError("--creature and --table both say what is met. Give one of them.")
        if self.creature is not None:
            self.creature = find_creature(self.rules, self.creature)
            habitats_of = [
                each for each in self.rules.world.creatures[self.creature].habitats if each in habitats
            ]
            if self.habitat is None and habitats_of and habitats[0] not in habitats_of:
                self.habitat = habitats_of[0]
        self.place = habitats[0] if self.habitat is None else find_id("habitat", self.habitat, habitats)

    @cached_property
    def hd_range(self) -> range:
        rule = self.rules.rulebook.encounters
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
    def _rows(self) -> CreatureRowReader:
        return CreatureRowReader(self.rules)

    def roll(self, streams: Streams) -> Encounter:
        stream = streams("creature")
        one_in = self.rules.rulebook.encounters.distraction_one_in
        if self.table:
            return self._from_table(self.table, streams, stream)
        if self.creature is None and self.distractions and one_in and stream.die(one_in) == 1:
            return self._distraction(streams, stream)
        choices = [self.creature] if self.creature else list(self.fitting)
        while choices:
            key = pick_unused(choices, stream, self.used["creatures"])
            hd, number = self._size(self.rules.world.creatures[key], stream)
            if sized := self.sizer(key, hd, number) if self.sizer else number:
                return self.roll_group(streams, key, hd, sized)
            choices.remove(key)
        who, hint = (f"of {self.creature}", "--creature") if self.creature else ("here", "--level")
        raise OptionError(
            f"No group {who} makes a fight of that --threat for this party. Try another, or another {hint}."
        )

    def _size(self, creature: Creature, stream: Stream) -> tuple[int, int]:
        hd = max(1, dice(creature.hd).roll(stream))
        if self.creature is None:
            hd = min(max(hd, self.hd_range.start), self.hd_range.stop - 1)
        return hd, max(1, min(dice(creature.number).roll(stream), self.most(hd)))

    def most(self, hd: int) -> int:
        """The largest group of this HD that suits the level."""
        rule = self.rules.rulebook.encounters
        return (rule.group_hd + rule.group_hd_per_level * self.level) // hd

    def roll_group(self, streams: Streams, key: str, hd: int, number: int) -> Encounter:
        """So many of one creature, with all that the GM needs to run them."""
        rules, creature, stream = self.rules, self.rules.world.creatures[key], streams("creature", "scene")
        scene, hp = Scene(rules, creature, hd, number, self.place), streams("creature", "hp")
        if creature.doing and stream.chance(_OWN_ACTIVITY_CHANCE):
            doing = stream.pick(creature.doing)
        else:
            doing = scene.row("activities", stream, self.used).text
        sign = stream.pick(creature.signs) if creature.signs else roll_text(rules, "signs", stream, self.used)
        return replace(
            scene.bare_encounter(key, stream),
            seed=streams.seed,
            rerolls=streams.rerolls,
            habitat=self.place,
            level=self.level,
            hp=scene.hit_points(number, hp),
            look=scene.expand_text(creature.look, stream),
            wants=scene.expand_text(creature.wants, stream),
            distance=stream.pick(rules.rulebook.encounters.distances),
            doing=scene.expand_text(doing, stream),
            sign=scene.expand_text(sign, stream),
            reaction=roll_reactions(scene, streams("reaction"), self.used),
            loot=roll_carried_loot(rules, creature, hd, number, streams("loot"), self.used),
        )

    def _without_creature(self, streams: Streams, stream: Stream, name: str, sign: str) -> Encounter:
        return Encounter(
            seed=streams.seed,
            rerolls=streams.rerolls,
            kind="text",
            name=name,
            habitat=self.place,
            level=self.level,
            sign=self.rules.expand_text(sign, stream) or roll_text(self.rules, "signs", stream, self.used),
        )

    def _distraction(self, streams: Streams, stream: Stream) -> Encounter:
        table = self.rules.tables.find("distractions")
        row = draw_row(table, stream, lambda row: row_fits(row, [self.place]), self.used["distractions"])
        event = self._without_creature(
            streams, stream, self.rules.expand_text(row.text, stream), row.cell("Sign")
        )
        return replace(event, kind="distraction", text=self.rules.expand_text(row.cell("Text"), stream))

    def _from_table(self, table: Table, streams: Streams, stream: Stream) -> Encounter:
        row = draw_row(table, stream, used=self.used["rows"])
        text = self.rules.expand_text(row.text, stream)
        notes = " ".join(
            f"{header}: {self.rules.expand_text(cell, stream)}" for header, cell in row.extra.items()
        )
        if (match := self._rows.read(text, row.cell("Number") or row.cell("No."))) is None:
            if row.text not in self.unmatched:
                self.unmatched.append(row.text)
            return replace(self._without_creature(streams, stream, text, row.cell("Sign")), text=notes)
        creature = self.rules.world.creatures[match.creature]
        hd = max(1, dice(creature.hd).roll(stream))
        # The GM's own number stands, whatever the level.
        number = min(max(1, dice(match.number or creature.number).roll(stream)), limits.DICE)
        number = (self.sizer(match.creature, hd, number) if self.sizer else None) or number
        met = self.roll_group(streams, match.creature, hd, number)
        # A row that says more has its own scene, which a rolled activity would contradict.
        told, doing = (text, "") if match.says_more else ("", met.doing)
        return replace(met, doing=doing, text=" ".join(filter(None, (told, notes))))
