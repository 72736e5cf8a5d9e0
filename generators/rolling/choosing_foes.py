"""Choosing who is met: a creature or a mixed group, for a level or for a fight of some danger."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, product
from typing import TYPE_CHECKING, Protocol

from msgspec.structs import replace

from ..chance import Stream
from ..model.encounter import Encounter
from ..rules.tones import suits_tone
from .creatures import lives_in
from .details import roll_text
from .lineups import (
    FAR_STRETCH,
    HORDE,
    STRETCHES,
    Band,
    Lineup,
    Stretch,
    creature_band,
    group_band,
    group_habitats,
)

if TYPE_CHECKING:
    from .encounter import EncounterRoller

# What to settle for where no fight earns a word.
NEXT_BEST = {"easy": ("risky", "deadly"), "risky": ("easy", "deadly"), "deadly": ("risky", "easy")}
_DANGER_SIGNS = "danger-signs"
_EASY_SHARE = 0.4
_FIGHTS_FOR_A_SECOND_DEADLY = 8
_MAX_TRIES = 10  # Of bands, at each stretch but the last.


class Fitter(Protocol):
    """Knows a party's strength. `fights.PartyFitter` is one."""

    def may_fit(self, band: Band, word: str, stretch: Stretch) -> bool:
        """Guess, without playing a fight, whether the band can earn the word."""

    def fit(self, band: Band, word: str, stretch: Stretch, rolled: Lineup) -> Lineup | None:
        """Return the band at a strength that earns the word, or None."""

    def rated(self, lineup: Lineup, encounter: Encounter) -> Encounter:
        """Return the lineup's encounter with its rating."""


def deal_threats(fights: int, stream: Stream, shift: str | None = None) -> list[str]:
    """Return a word for each fight, shuffled: about 4 in 10 easy, one or two deadly, and the rest risky.

    A `shift` to easy makes 7 in 10 easy and none deadly; to risky, 2 in 10 easy; to deadly, 4 in 10 deadly.
    """
    deadly = stream.between(1, 2) if fights >= _FIGHTS_FOR_A_SECOND_DEADLY else min(1, fights // 3)
    easy_share = {"easy": 0.7, "risky": 0.2, "deadly": 0.15}.get(shift or "", _EASY_SHARE)
    if shift == "easy":
        deadly = 0
    elif shift == "deadly":
        deadly = min(fights, max(deadly, 1, round(fights * 0.4)))
    easy = min(fights - deadly, int(fights * easy_share + stream.random()))
    return stream.shuffled(["easy"] * easy + ["deadly"] * deadly + ["risky"] * (fights - easy - deadly))


def local_groups(roller: "EncounterRoller") -> list[Band]:
    """Return the mixed groups of the habitat, of any level, whose creatures are allowed."""
    world = roller.rules.world
    bands = []
    for key, group in world.groups.items():
        creatures = [each.creature for each in group.members]
        # A hack may have removed a creature that a built-in group names.
        if any(each not in world.creatures or each in roller.excluded for each in creatures):
            continue
        if not all(suits_tone(world.creatures[each], roller.rules.tone) for each in creatures):
            continue
        habitats = group_habitats(roller.rules, key)
        if not habitats or roller.habitat_id in habitats:
            bands.append(group_band(roller.rules, key))
    return bands


def roll_mixed_group(roller: "EncounterRoller", stream: Stream) -> Lineup | None:
    """Now and then, roll a mixed group that suits the level and has no creature that has come up."""
    rule = roller.rules.rulebook.encounters
    if not rule.mixed_one_in or stream.die(rule.mixed_one_in) > 1:
        return None
    most_hd = rule.group_hd + rule.group_hd_per_level * roller.level
    bands = [band for band in local_groups(roller) if all(map(roller.is_fresh, band.creatures))]
    for band in _in_drawing_order(roller, bands, stream):
        lineups = [band.roll(stream), *reversed([*band.lineups()])]
        lineup = next((each for each in lineups if each.total_hd <= most_hd), None)
        hds = [each.hd for each in lineup.members] if lineup else [0]
        if hds[0] in roller.hd_range and max(hds) in roller.hd_range:
            return lineup
    return None


def usual_folk(roller: "EncounterRoller", keys: Sequence[str], stream: Stream) -> list[str]:
    """Where a habitat is mostly of one tag, return the creatures with it, or now and then those without."""
    mostly = roller.rules.rulebook.encounters.mostly.get(roller.habitat_id)
    if not mostly or roller.among:
        return list(keys)
    wanted, creatures = stream.chance(mostly.share), roller.rules.world.creatures
    return [key for key in keys if (mostly.tag in creatures[key].tags) == wanted] or list(keys)


def _in_drawing_order(roller: "EncounterRoller", bands: Iterable[Band], stream: Stream) -> list[Band]:
    shuffled = stream.shuffled(bands)
    first = set(usual_folk(roller, [band.leader for band in shuffled], stream))
    return sorted(shuffled, key=lambda band: band.leader not in first)


def _attempts(roller: "EncounterRoller", word: str, stream: Stream) -> Iterator[tuple[list[Band], Stretch]]:
    """Yield lists of bands to try, each with a stretch, the most wanted first."""
    rules = roller.rules
    one_in = rules.rulebook.encounters.mixed_one_in
    groups = local_groups(roller) if roller.mixed and one_in else []
    groups_first = bool(groups) and stream.die(one_in) == 1
    allowed = {key: each for key, each in rules.world.creatures.items() if key not in roller.excluded}
    local = [key for key, each in allowed.items() if lives_in(each, roller.habitat_id)]
    local = [key for key in local if suits_tone(allowed[key], rules.tone)] or local
    among = [key for key in allowed if key in roller.among and suits_tone(allowed[key], rules.tone)]
    bands: list[Band] = []
    for keys in filter(None, (among, local)):
        bands = [creature_band(rules, key) for key in keys]
        bands += [band for band in groups if keys is local or band.leader in keys]
        bands = _in_drawing_order(roller, bands, stream)
        if groups_first:
            bands.sort(key=lambda band: not band.group)
        if word == "easy":
            # Nearly anything is easy for a strong party, and it should still be worth their while.
            bands.sort(key=lambda band: not roller.suits_level(band.leader))
        bands.sort(key=lambda band: roller.times_met[band.leader])
        met = [band for band in bands if roller.has_come_up(band.leader)]
        fresh = [band for band in bands if all(map(roller.is_fresh, band.creatures))]
        stale = [band for band in bands if band not in fresh and band not in met]
        yield from product((fresh, stale), STRETCHES)
        if keys is local:
            yield from product((fresh, stale), (FAR_STRETCH,))
        yield from product((met,), STRETCHES)
    yield bands, FAR_STRETCH
    # A creature that goes alone or in pairs is never dealt by the dozen.
    yield [band for band in bands if band.can_be_many], HORDE


def fit_lineup(roller: "EncounterRoller", fitter: Fitter, word: str, stream: Stream) -> Lineup | None:
    """Return creatures that earn the word, as near to the bestiary's as can be, or None if none do."""
    if key := roller.creature or roller.group:
        band = (creature_band if roller.creature else group_band)(roller.rules, key)
        return fit_band(band, fitter, word, band.roll(stream))
    for bands, stretch in _attempts(roller, word, stream):
        likely = (band for band in bands if fitter.may_fit(band, word, stretch))
        for band in likely if stretch is HORDE else islice(likely, _MAX_TRIES):
            if lineup := fitter.fit(band, word, stretch, band.roll(stream)):
                return lineup
    return None


def fit_or_settle(roller: "EncounterRoller", fitter: Fitter, word: str, stream: Stream) -> Lineup | None:
    """Return creatures that earn the word or, if none do, the next best."""
    fits = (fit_lineup(roller, fitter, each, stream) for each in (word, *NEXT_BEST[word]))
    return next(filter(None, fits), None)


def fit_band(band: Band, fitter: Fitter, word: str, rolled: Lineup) -> Lineup | None:
    """Return this band at a strength that earns the word, or None if it has none."""
    fits = (fitter.fit(band, word, stretch, rolled) for stretch in (*STRETCHES, FAR_STRETCH, HORDE))
    return next(filter(None, fits), None)


def with_fair_warning(roller: "EncounterRoller", encounter: Encounter, stream: Stream) -> Encounter:
    """Return a deadly fight at the farthest distance, with a sign that shows its danger."""
    rules, sign = roller.rules.for_entry(encounter.seed, encounter.tone), encounter.sign
    if _DANGER_SIGNS in rules.tables:
        sign = f"{sign} {roll_text(rules, _DANGER_SIGNS, stream, roller.used)}".strip()
    return replace(encounter, sign=sign, distance=rules.rulebook.encounters.distances[-1])
