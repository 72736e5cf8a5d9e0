"""Choosing what is met in a habitat at a level: creatures, a distraction, or a row of the GM's table."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from copy import copy
from dataclasses import dataclass, field
from functools import cached_property

from msgspec.structs import replace

from .. import limits
from ..chance import Stream, dice
from ..errors import OptionError, mention
from ..model.encounter import Encounter
from ..model.entry import Streams
from ..model.rulebook import Creature
from ..reader import Row, Table
from ..rules import Rules
from ..rules.tones import table_in_tone, tone_of_row
from .choosing_foes import (
    Fitter,
    fit_band,
    fit_lineup,
    fit_or_settle,
    roll_mixed_group,
    usual_folk,
    with_fair_warning,
)
from .creatures import find_creature, find_habitat, hd_gap, hd_range_for, suitable_creatures
from .details import UsedResults, no_used_results, roll_text
from .draw import draw_row, pick_unused, row_fits
from .encounter_details import creature_encounter
from .lineups import Lineup, Member, find_group, group_band, group_habitats
from .scene import Scene
from .table_rows import CreatureRowReader


@dataclass
class EncounterRoller:
    """Rolls encounters, and repeats nothing while unused ones that fit remain."""

    rules: Rules
    level: int = 1
    habitat: str | None = None
    creature: str | None = None
    table: Table | None = None
    among: Collection[str] = ()  # The creatures to choose from, in place of the habitat's.
    distractions: bool = True
    mixed: bool = True  # Whether a mixed group may come up.
    group: str | None = None  # The mixed group that is met.
    number: int | None = None  # In place of the rolled one.
    fitter: Fitter | None = None
    threat: str | None = None  # The word that every fight must earn. It needs a `fitter`.
    # Each holds ids of creatures, and titles of distractions and text rows.
    excluded: Collection[str] = ()  # Never rolled.
    avoided: Collection[str] = ()  # Rolled only when all others that fit have come up.
    present: Collection[str] = ()  # In the deck already, and so the last resort.
    used: UsedResults = field(default_factory=no_used_results)
    times_met: Counter[str] = field(default_factory=Counter)
    unmatched_rows: list[str] = field(default_factory=list)  # Rows of `table` that name no known creature.

    def __post_init__(self) -> None:
        self.rules = self.rules.in_tone()
        limits.check_range(mention("level"), self.level, 1, limits.MAX_LEVEL)
        habitats = self.rules.rulebook.encounters.habitats
        named = [mention(name) for name in ("creature", "table", "group") if getattr(self, name) is not None]
        if len(named) > 1:
            raise OptionError(f"{named[0]} and {named[1]} both say what is met.", hint="Give one of them.")
        own_habitats: Sequence[str] = ()
        if self.creature is not None:
            self.creature = find_creature(self.rules, self.creature)
            own_habitats = self.rules.world.creatures[self.creature].habitats
        if self.group is not None:
            self.group = find_group(self.rules, self.group)
            own_habitats = group_habitats(self.rules, self.group)
        if self.habitat is None and habitats[0] not in own_habitats:
            self.habitat = next((each for each in own_habitats if each in habitats), None)
        self.habitat_id = find_habitat(self.rules, self.habitat)

    def with_rules(self, rules: Rules) -> "EncounterRoller":
        """Return a roller for these rules in another tone. It shares what has been used."""
        roller = copy(self)
        roller.rules = rules
        vars(roller).pop("suitable_creatures", None)
        return roller

    def mark_used(self, encounters: Iterable[Encounter]) -> None:
        """Note the looks and wants that saved encounters have, so that others come first."""
        for each in encounters:
            if creature := self.rules.world.creatures.get(each.creature):
                rules = self.rules.for_entry(each.seed, each.tone)
                scene = Scene(rules, creature, each.hd or 1, each.number or 1, each.habitat)
                self.used[f"texts:{each.creature}"].update(
                    text
                    for text in (*scene.texts.looks, *scene.texts.wants, *scene.texts.hungers)
                    if scene.expand_text(text, Stream()) in (each.look, each.wants)
                )

    @cached_property
    def hd_range(self) -> range:
        return hd_range_for(self.rules, self.level)

    def suits_level(self, key: str) -> bool:
        return not hd_gap(self.rules.world.creatures[key], self.hd_range)

    @cached_property
    def suitable_creatures(self) -> list[str]:
        return suitable_creatures(self.rules, self.level, self.habitat_id, self.among, self.excluded)

    @cached_property
    def _row_reader(self) -> CreatureRowReader:
        return CreatureRowReader(self.rules)

    def roll(self, streams: Streams, threat: str | None = None) -> Encounter:
        """Roll an encounter. With a `threat` and a `fitter`, it is a fight of that word or the next best.

        One that is dealt as deadly is met at the farthest distance, so that the party can turn back.
        """
        stream = streams("creature")
        if self.table:
            return self._roll_from_table(self.table, streams, stream)
        if not threat and self.is_distraction(stream):
            return self._in_one_tone(streams)._roll_distraction(streams, stream)
        lineup = self._fitted_lineup(threat, stream)
        encounter = self.roll_lineup(streams, lineup or self._usual_lineup(streams, stream))
        if lineup and self.fitter:
            encounter = self.fitter.rated(lineup, encounter)
        if threat and encounter.threat and encounter.threat.word == "deadly":
            encounter = with_fair_warning(self, encounter, streams("creature", "warning"))
        return encounter

    def is_distraction(self, stream: Stream) -> bool:
        """Make the first roll of an encounter's "creature" stream."""
        one_in = self.rules.rulebook.encounters.distraction_one_in
        can_distract = self.distractions and one_in and "distractions" in self.rules.tables
        return bool(can_distract and not (self.creature or self.group) and stream.die(one_in) == 1)

    def _fitted_lineup(self, threat: str | None, stream: Stream) -> Lineup | None:
        if not self.fitter or self.number:
            return None
        if threat:
            return fit_or_settle(self, self.fitter, threat, stream)
        lineup = fit_lineup(self, self.fitter, self.threat, stream) if self.threat else None
        if self.threat and not lineup:
            which = f"of {named}" if (named := self.creature or self.group) else "here"
            raise OptionError(
                f"No group {which} makes a fight of that {mention('threat')} for this party.",
                hint=f"Try another, or another {mention('creature' if self.creature else 'habitat')}.",
            )
        return lineup

    def _usual_lineup(self, streams: Streams, stream: Stream) -> Lineup:
        if self.group:
            return group_band(self.rules, self.group).roll(stream).with_leaders(self.number)
        may_be_mixed = self.mixed and not (self.creature or self.among or self.number)
        if may_be_mixed and (lineup := roll_mixed_group(self, streams("creature", "group"))):
            return lineup
        choices = self._freshest([self.creature] if self.creature else self.suitable_creatures)
        key = pick_unused(usual_folk(self, choices, stream), stream, self.used["creatures"])
        hd, number = self.roll_hd_and_number(self.rules.world.creatures[key], stream)
        return Lineup((Member(key, hd, self.number or number),))

    def roll_lineup(self, streams: Streams, lineup: Lineup) -> Encounter:
        """Roll an encounter with these creatures, and note that they have come up."""
        leader, *followers = (each.creature for each in lineup.members)
        # A goblin chief leaves room in the deck for plain goblins.
        self.used["followers" if lineup.members[0].name else "creatures"].add(leader)
        self.used["followers"].update(followers)
        self.times_met[leader] += 1
        return creature_encounter(self.rules, streams, lineup, self.habitat_id, self.level, self.used)

    def roll_group(self, streams: Streams, key: str, hd: int, number: int) -> Encounter:
        """Roll an encounter with `number` of one creature."""
        return self.roll_lineup(streams, Lineup((Member(key, hd, number),)))

    def has_come_up(self, key: str) -> bool:
        return key in self.used["creatures"] or key in self.present

    def is_fresh(self, key: str) -> bool:
        return not (self.has_come_up(key) or key in self.avoided or key in self.used["followers"])

    def _in_one_tone(self, streams: Streams) -> "EncounterRoller":
        return self.with_rules(self.rules.in_one_tone(streams.seed))

    def _freshest(self, keys: list[str]) -> list[str]:
        """Return the creatures that are least in the way of what the deck has and what it avoids."""
        unused = [key for key in keys if not self.has_come_up(key)]
        return list(filter(self.is_fresh, unused)) or unused or keys

    def _draw_row(self, table: Table, stream: Stream, used: set[str], suits: Callable[[Row], bool]) -> Row:
        """Draw a row that is not excluded and, while there is one, neither present nor avoided."""
        if not (self.excluded or self.avoided or self.present):
            return draw_row(table, stream, suits, used)

        def is_allowed(row: Row, *shunned: Collection[str]) -> bool:
            match = self._row_reader.read(row.text) if self.table else None
            names = match.band.creatures if match else (row.text,)
            return suits(row) and not any(
                name in each for each in (self.excluded, *shunned) for name in names
            )

        for shunned in ((self.present, self.avoided), (self.present,)):
            if any(row.text not in used and is_allowed(row, *shunned) for row in table.rows):
                return draw_row(table, stream, lambda row: is_allowed(row, *shunned), used)  # noqa: B023
        if self.table and not any(map(is_allowed, table.rows)):
            raise OptionError(
                f"Every row of the table '{table.name}' is left out.",
                hint=f"Name another {mention('table')}.",
            )
        return draw_row(table, stream, is_allowed, used)

    def roll_hd_and_number(self, creature: Creature, stream: Stream) -> tuple[int, int]:
        hd = max(1, dice(creature.hd).roll(stream))
        if self.creature is None:
            hd = min(max(hd, self.hd_range.start), self.hd_range.stop - 1)
            hd = max(1, dice(creature.hd).low, min(hd, dice(creature.hd).high))  # It may be only the nearest.
        return hd, max(1, min(dice(creature.number).roll(stream), self.max_group_size(hd)))

    def max_group_size(self, hd: int) -> int:
        """Return the largest number of creatures of this HD that suits the level."""
        rule = self.rules.rulebook.encounters
        return (rule.group_hd + rule.group_hd_per_level * self.level) // hd

    def text_encounter(self, streams: Streams, stream: Stream, name: str, sign: str = "") -> Encounter:
        """Return an encounter without creatures. Without a `sign`, one is rolled."""
        rules = self.rules.in_one_tone(streams.seed)
        return Encounter(
            seed=streams.seed,
            rerolls=streams.rerolls,
            kind="text",
            name=name,
            habitat=self.habitat_id,
            level=self.level,
            tone=rules.one_tone,
            sign=rules.expand_text(sign, stream) or roll_text(rules, "signs", stream, self.used),
        )

    def _roll_distraction(self, streams: Streams, stream: Stream) -> Encounter:
        table = self.rules.tables.find("distractions")
        row = self._draw_row(
            table, stream, self.used["distractions"], lambda row: row_fits(row, [self.habitat_id])
        )
        event = self.text_encounter(
            streams, stream, self.rules.expand_text(row.text, stream), row.cell("Sign")
        )
        return replace(event, kind="distraction", text=self.rules.expand_text(row.cell("Text"), stream))

    def _roll_from_table(self, table: Table, streams: Streams, stream: Stream) -> Encounter:
        row = self._draw_row(table_in_tone(table, self.rules.tone), stream, self.used["rows"], lambda _: True)
        if self.rules.one_tone is None and (tone := tone_of_row(row)):
            return self.with_rules(self.rules.in_tone(tone))._roll_from_row(row, streams, stream)
        return self._roll_from_row(row, streams, stream)

    def _roll_from_row(self, row: Row, streams: Streams, stream: Stream) -> Encounter:
        text = self.rules.expand_text(row.text, stream)
        notes = " ".join(
            f"{header}: {self.rules.expand_text(cell, stream)}"
            for header, cell in row.extra.items()
            if not (header.casefold() == "tone" and tone_of_row(row))
        )
        match = self._row_reader.read(text, row.cell("Number") or row.cell("No."))
        if match is None:
            if row.text not in self.unmatched_rows:
                self.unmatched_rows.append(row.text)
            return replace(self.text_encounter(streams, stream, text, row.cell("Sign")), text=notes)
        lineup = match.band.roll(stream).with_leaders(self.number)  # The GM's numbers stand at any level.
        if self.fitter and self.threat and not self.number:
            lineup = fit_band(match.band.resizable(self.rules), self.fitter, self.threat, lineup) or lineup
        encounter = self.roll_lineup(streams, lineup)
        if match.says_more:
            # The row has its own scene, which a rolled activity would contradict.
            return replace(encounter, doing="", text=" ".join(filter(None, (text, notes))))
        return replace(encounter, text=notes)
