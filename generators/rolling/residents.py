"""Who lives in a site: its holders and their boss, its other creatures, and what they are all doing."""

import dataclasses
from collections.abc import Collection, Iterable
from typing import NamedTuple

from msgspec.structs import replace

from ..chance import Stream, dice
from ..model.encounter import DANGEROUS, Encounter, Reaction
from ..model.entry import Streams
from ..model.reactions import reaction_spans
from ..model.rulebook import DungeonTheme, ReactionRule, Scheme
from ..reader import Row
from ..rules import Rules
from .choosing_foes import NEXT_BEST, Fitter, fit_or_settle, with_fair_warning
from .creatures import find_habitat, suitable_creatures
from .details import UsedResults
from .draw import draw_row, pick_unused, row_fits
from .encounter import EncounterRoller
from .encounter_details import roll_doing
from .lineups import FAR_STRETCH, HORDE, STRETCHES, Band, Lineup, Member, Place, creature_band
from .scene import Scene

_THEME_ACTIVITY_CHANCE = 75
_MAX_FOLLOWERS = 6


class PartyFit(NamedTuple):
    """What fitting a site to a party needs to know of it."""

    fitter: Fitter
    cannot_harm: Collection[str]  # Ids of the creatures that need a weapon which nobody has.


class Residents:
    """Rolls the creatures of one site, and repeats nothing while unused things remain."""

    def __init__(
        self,
        rules: Rules,
        theme: DungeonTheme,
        level: int,
        habitat: str | None,
        used: UsedResults,
        excluded: Collection[str] = (),
        avoided: Collection[str] = (),
        fit: PartyFit | None = None,
    ) -> None:
        self.rules, self.theme, self.level, self.used, self.fit = rules, theme, level, used, fit
        self.holder = ""
        self.scheme: Scheme | None = None
        self._avoided = avoided
        creatures = rules.world.creatures
        land = find_habitat(rules, habitat)
        natives = suitable_creatures(rules, level, land, theme.creatures, excluded)
        # Wherever the site lies, what is met in it is met indoors.
        self._roller = EncounterRoller(
            rules, level, distractions=False, excluded=excluded, avoided=avoided, used=used
        )
        habitats = {self._roller.habitat_id, land}
        neighbors = [key for key, each in creatures.items() if habitats <= {*each.habitats}]
        self._neighbors = suitable_creatures(rules, level, land, neighbors or natives, excluded)
        self.natives = self._fresh(natives) or self._fresh(self._neighbors) or natives
        needing = [key for key, each in creatures.items() if any(special.needs for special in each.specials)]
        self._proof = fit.cannot_harm if fit else needing

    def _fresh(self, keys: Iterable[str]) -> list[str]:
        return [key for key in keys if key not in self._avoided]

    def pick_holder(self, stream: Stream, but: Collection[str] = ()) -> str:
        """Pick the creature that holds the site.

        Holders have plans and are spoken of in the plural, so speakers that come in groups go first.
        """

        def rank(key: str) -> tuple[bool, ...]:
            creature, band = self.rules.world.creatures[key], creature_band(self.rules, key)
            is_a_match = not self.fit or self._can_be_mild_and_hard(band)
            can_be_harmed = not (self.fit and key in self._proof)
            is_many = dice(creature.number).high > 1
            tags = creature.tags
            is_people = "unique" not in tags and (is_many or "large" not in tags)
            return (
                creature.mind == "speaking",
                can_be_harmed,
                is_a_match,
                is_people,
                "hands" in tags,
                is_many,
            )

        ranks = {key: rank(key) for key in [key for key in self.natives if key not in but] or self.natives}
        return stream.pick([key for key in ranks if ranks[key] == max(ranks.values())])

    def _can_be_mild_and_hard(self, band: Band) -> bool:
        """Holders are met in several fights, from an easy one to their boss's."""
        assert self.fit
        fitter = self.fit.fitter
        is_hard = fitter.may_fit(band, "deadly", STRETCHES[-1])
        return is_hard and fitter.fit(band, "easy", STRETCHES[0], next(band.lineups())) is not None

    def roll_holders(self, streams: Streams, threat: str | None, min_number: int = 1) -> Encounter:
        lineup = self._fitted([creature_band(self.rules, self.holder)], threat, streams)
        return self._encounter(streams, lineup or self._usual_lineup(streams, self.holder, min_number))

    def roll_resident(
        self, streams: Streams, threat: str | None, *, held: bool, at_entrance: bool
    ) -> Encounter:
        """Roll a room's creatures. If it is `held` they are holders, unless those would not suit."""
        barred = self._proof if at_entrance else ()
        if held and self.holder and self.holder not in barred:
            encounter = self.roll_holders(streams, threat)
            if not (threat and encounter.threat) or encounter.threat.word == threat:
                return encounter
        return self.roll_others(streams, threat, "residents", barred)

    def roll_astray(self, streams: Streams, threat: str | None) -> Encounter | None:
        """Roll more of a creature that has a room here, if there is one that has not yet wandered."""
        creatures, stream = self.rules.world.creatures, streams("creature", "astray")
        keys = sorted((self.used["residents"] & creatures.keys()) - self.used["wanderers"] - {self.holder})
        keys = [key for key in stream.shuffled(keys) if dice(creatures[key].number).high > 1]
        if self.fit and threat:
            bands = [creature_band(self.rules, key) for key in keys]
            lineup = self._fitted(bands, threat, streams, settle=False)
        else:
            lineup = self._usual_lineup(streams, keys[0]) if keys else None
        return self._encounter(streams, lineup) if lineup else None

    def roll_others(
        self, streams: Streams, threat: str | None, used_key: str, barred: Collection[str] = ()
    ) -> Encounter:
        """Roll one of the theme's creatures but the holders, or a neighbor once those have all been met."""
        stream, used = streams("creature", "who"), self.used[used_key]
        creatures, met = self.rules.world.creatures, self.used["residents"] | self.used["wanderers"]
        barred = {*barred, *(key for key in met & creatures.keys() if "unique" in creatures[key].tags)}
        if self.fit and threat:
            excluded = {*self._roller.excluded, *self._proof, *barred, self.holder}
            roller = dataclasses.replace(self._roller, among=self.theme.creatures, excluded=excluded)
            roller.mixed = used_key == "residents"  # A row of the wandering table has no space for a group.
            if lineup := fit_or_settle(roller, self.fit.fitter, threat, stream):
                used.add(lineup.members[0].creature)
                return self._encounter(streams, lineup)
        every = list(dict.fromkeys((*self.natives, *self._neighbors)))
        every = [key for key in every if key not in barred] or every
        unused = [key for key in every if key in self.natives and key != self.holder and key not in used]
        if used_key == "wanderers":  # One that has a room here needs less said of it.
            unused = [key for key in unused if key in met] or unused
        key = pick_unused(
            unused or self._fresh(key for key in every if key not in used) or every, stream, used
        )
        return self._encounter(streams, self._usual_lineup(streams, key))

    def roll_boss(self, streams: Streams, threat: str | None, key: str) -> Encounter:
        """Roll a boss, who is one such creature and stronger than its kind, with holders for followers."""
        usual = self._usual_lineup(streams, self.holder or key).members[0]
        least_hd = usual.hd if key == usual.creature else self._usual_lineup(streams, key).members[0].hd
        creature = self.rules.world.creatures[usual.creature]
        most = 0 if "unique" in creature.tags else min(dice(creature.number).high, _MAX_FOLLOWERS)
        retinues = [
            [Place(usual.creature, str(usual.hd), f"d{each}")]
            for each in (most, min(most + 2, _MAX_FOLLOWERS))
        ]
        boss_hd = max(least_hd, min(max(least_hd, self.level) + 1, self._roller.hd_range.stop - 1))
        bands = [
            Band((Place(key, str(hd), "1"), *others))
            for others in ([*retinues, []] if most else [[]])
            for hd in (boss_hd, min(boss_hd, least_hd + 1), least_hd)
        ]
        lineup = self._fitted(list(dict.fromkeys(bands)), threat, streams)
        if lineup and self._is_easy(lineup):
            # Against a party that nothing troubles, a boss should still be the most that it can be.
            *_, strongest = bands[0].lineups(FAR_STRETCH)
            lineup = strongest if self._is_easy(strongest) else lineup
        if lineup is None:
            number = min(usual.number, most, (self._roller.max_group_size(1) - boss_hd) // usual.hd)
            lineup = Lineup(
                (Member(key, boss_hd, 1), *([usual._replace(number=number)] if number > 0 else []))
            )
        encounter = self._encounter(streams, lineup, is_boss=True)
        return replace(encounter, reaction=self.boss_reaction(encounter, streams("reaction", "boss")))

    def _is_easy(self, lineup: Lineup) -> bool:
        rating = self.fit.fitter.rated(lineup, Encounter(name="")).threat if self.fit else None
        return bool(rating and rating.word == "easy")

    def boss_reaction(self, encounter: Encounter, stream: Stream) -> tuple[Reaction, ...]:
        """Return how a boss opens the scene. The usual reactions would have it flee, or peddle rope."""
        if "boss-reactions" not in self.rules.tables:
            return encounter.reaction
        scene, table = self._scene(encounter), self.rules.tables.find("boss-reactions")
        results = [(rolls[0], rule) for rolls, rule in reaction_spans(self.rules.rulebook.encounters)]

        def results_of(row: Row) -> list[tuple[int, ReactionRule]]:
            return [each for each in results if each[1].id in row.cell("Reaction").split(" or ")]

        rows = [row for row in table.rows if results_of(row) and row_fits(row, scene.fit_words)]
        if not rows:
            return encounter.reaction
        row = draw_row(table, stream, rows.__contains__)
        roll, rule = results_of(row)[0]
        return (Reaction(roll=roll, name=rule.name, text=scene.expand_text(row.text, stream)),)

    def _fitted(
        self, bands: list[Band], threat: str | None, streams: Streams, *, settle: bool = True
    ) -> Lineup | None:
        """Return the first band that can earn the word, or else `settle` for the next best."""
        if not (self.fit and threat):
            return None
        fitter, stream = self.fit.fitter, streams("creature", "fit")
        fits = (
            fitter.fit(band, word, stretch, band.roll(stream))
            for word in ((threat, *NEXT_BEST[threat]) if settle else (threat,))
            for stretch in ((*STRETCHES, FAR_STRETCH, HORDE) if settle else STRETCHES)
            for band in bands
            if (stretch is not HORDE or band.can_be_many) and fitter.may_fit(band, word, stretch)
        )
        return next(filter(None, fits), None)

    def _usual_lineup(self, streams: Streams, key: str, min_number: int = 1) -> Lineup:
        hd, number = self._roller.roll_hd_and_number(self.rules.world.creatures[key], streams("creature"))
        return Lineup((Member(key, hd, max(number, min(min_number, self._roller.max_group_size(hd)))),))

    def _scene(self, encounter: Encounter) -> Scene:
        creature = self.rules.world.creatures[encounter.creature]
        return Scene(self.rules, creature, encounter.hd or 1, encounter.number or 1, encounter.habitat)

    def _encounter(self, streams: Streams, lineup: Lineup, *, is_boss: bool = False) -> Encounter:
        encounter = self._roller.roll_lineup(streams, lineup)
        if self.fit:
            encounter = self.fit.fitter.rated(lineup, encounter)
        sign = ""
        if encounter.threat and encounter.threat.word in DANGEROUS:
            sign = with_fair_warning(self._roller, encounter, streams("creature", "warning")).sign
        doing = encounter.doing
        if not lineup.group:  # A mixed group has a scene of its own.
            doing = self.roll_doing(encounter, streams("creature", "doing"), is_boss=is_boss)
        # A room's entry is kept short, and the map shows the distance.
        return replace(encounter, doing=doing, distance="", sign=sign, wants="")

    def roll_doing(self, encounter: Encounter, stream: Stream, *, is_boss: bool = False) -> str:
        """Return what creatures are doing: for holders their scheme, and for others often the theme's.

        Where the site has nothing for them, they keep what the encounter has, unless that has come up.
        """
        scene, used = self._scene(encounter), self.used["doing"]
        creature, scheme = scene.creature, self.scheme.doing if self.scheme else ()
        is_holder = is_boss or encounter.creature == self.holder
        # What a theme has speakers do takes hands, and what it has beasts do takes a mouth.
        needed = {"speaking": "hands", "animal": "eats"}.get(creature.mind)
        is_able = not (creature.tags and needed) or needed in creature.tags
        choices = [scheme[:1] if is_boss else (), scheme[1:]] if is_holder else []
        if is_able and (is_holder or stream.chance(_THEME_ACTIVITY_CHANCE)):
            choices.append(getattr(self.theme.doing, creature.mind))
        for some in choices:
            texts = [scene.expand_text(each, stream) for each in some]
            if unused := [each for each in texts if each not in used]:
                return pick_unused(unused, stream, used)
        doing = encounter.doing
        if doing in used:
            doing = scene.expand_text(roll_doing(scene, stream, self.used, encounter.reaction), stream)
        used.add(doing)
        return doing
