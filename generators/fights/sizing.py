"""Quick ratings for printed encounters, and foes fitted to earn a word."""

from collections.abc import Sequence
from functools import cache
from math import log, sqrt

from msgspec.structs import replace

from ..chance import Stream
from ..model.character import Character
from ..model.encounter import Encounter
from ..rolling.lineups import Band, Lineup, Stretch
from ..rules import Rules, SavedRules
from .foe import lineup_foe
from .rating import THREAT_WORDS, Tally, threat_word
from .strength import PartyStrength

CARD_FIGHTS = 400
_FIRST_FIGHTS = 80
_MORE_FIGHTS = 40
_CARD_EFFORT = 120_000
_GLANCES = (8, 16, 32, 56)  # After so many fights, a foe that is plainly off is given up.
_GLANCE_SLACK = 1.0  # In standard errors.
_LATE_SLACK = 0.5  # The same after `_FIRST_FIGHTS`, when trying another foe costs less than playing on.
_MAX_PROBES = 5
# The load, by `PartyStrength`, at which each word is likeliest; for easy, the most that is.
_LOADS = {"easy": 0.5, "risky": 0.78, "deadly": 1.0}
_LOAD_SLACK = 1.35
_SAVE_WORTH = 3  # A creature that fells on a failed save may be worth so many of its HD.


def _tally(saved_rules: SavedRules, party: Sequence[Character], foe: Encounter) -> Tally:
    """The seed is the group, so sizing it and rating its card play the same fights."""
    who = (fact for each in (foe, *foe.allies) for fact in (each.creature, each.hd, each.number))
    return Tally(saved_rules, party, foe, Stream("card", *who))


def _play_up_to(tally: Tally, fights: int) -> None:
    if tally.effort <= _CARD_EFFORT:
        tally.play(fights - tally.fights, _CARD_EFFORT)


def _play_for_card(tally: Tally, wanted: str = "") -> Tally:
    """Play until the margin lies within one word, the fights or effort are spent, or `wanted` is unlikely."""
    _play_up_to(tally, _FIRST_FIGHTS)
    while tally.fights < CARD_FIGHTS and tally.effort <= _CARD_EFFORT:
        low, high = tally.interval()
        if threat_word(low) == threat_word(high) or (wanted and _is_off(tally, wanted, _LATE_SLACK)):
            break
        tally.play(_MORE_FIGHTS, _CARD_EFFORT)
    return tally


def _is_off(tally: Tally, word: str, slack: float) -> bool:
    """Return whether the share of wins lies more than so many standard errors outside a word's range."""
    low = THREAT_WORDS[word]
    high = min((each for each in THREAT_WORDS.values() if each > low), default=1.0)
    win = tally.wins / tally.fights
    nearest = min(max(win, low), high)
    return abs(win - nearest) > slack * sqrt(nearest * (1 - nearest) / tally.fights)


def with_rating(saved_rules: SavedRules, party: Sequence[Character], encounter: Encounter) -> Encounter:
    """Return a creature's encounter with its `threat`, from `CARD_FIGHTS` fights at most; others as is."""
    if encounter.kind != "creature":
        return encounter
    return replace(encounter, threat=_play_for_card(_tally(saved_rules, party, encounter)).rating())


class PartyFitter:
    """Finds the strength at which a band gets a wanted word from `with_rating`, for one party."""

    def __init__(self, rules: Rules, party: Sequence[Character]) -> None:
        self.rules = rules
        self.party = party
        self._strength = PartyStrength(rules.saved, party)
        self._tallies: dict[Lineup, Tally] = {}
        self._misfits: set[tuple[Band, str, Stretch]] = set()
        self._loads = cache(self._loads_of)

    def _loads_of(self, band: Band, stretch: Stretch) -> dict[Lineup, float]:
        return {lineup: self._strength.load(lineup) for lineup in band.lineups(stretch)}

    def _tally_of(self, lineup: Lineup) -> Tally:
        if lineup not in self._tallies:
            self._tallies[lineup] = _tally(self.rules.saved, self.party, lineup_foe(self.rules, lineup))
        return self._tallies[lineup]

    def rated(self, lineup: Lineup, encounter: Encounter) -> Encounter:
        """Return the lineup's encounter with its rating, without playing the same fights again."""
        rating = _play_for_card(self._tally_of(lineup)).rating()
        return replace(encounter, threat=rating)

    def _win(self, lineup: Lineup, word: str) -> float:
        """Return the share of wins: that of the card, unless a few fights rule the word out."""
        tally = self._tally_of(lineup)
        for fights in (each for each in _GLANCES if each >= tally.fights):
            _play_up_to(tally, fights)
            if _is_off(tally, word, _GLANCE_SLACK):
                return tally.wins / tally.fights
        return round(_play_for_card(tally, word).wins / tally.fights, 4)

    def may_fit(self, band: Band, word: str, stretch: Stretch) -> bool:
        loads, target = self._loads(band, stretch).values(), _LOADS[word]
        if (band, word, stretch) in self._misfits or min(loads) > target * _LOAD_SLACK:
            return False
        creatures = self.rules.world.creatures
        has_save = any(each.save for key in band.creatures for each in creatures[key].specials)
        return word == "easy" or max(loads) * (_SAVE_WORTH if has_save else _LOAD_SLACK) >= target

    def fit(self, band: Band, word: str, stretch: Stretch, rolled: Lineup) -> Lineup | None:
        """Return the band at a strength that earns the word. An easy one is as `rolled`, if that is easy."""
        loads, target = dict(self._loads(band, stretch)), _LOADS[word]
        if word == "easy":
            target = min(target, self._strength.load(rolled))
            loads = {rolled: self._strength.load(rolled)} | loads
        for _ in range(_MAX_PROBES):
            if not loads:
                break
            lineup = min(loads, key=lambda each: _distance(each, loads[each], target))
            win, load = self._win(lineup, word), loads[lineup]
            if threat_word(win) == word:
                return lineup
            step = 1.5 if win in (0, 1) else 1.15
            if win < THREAT_WORDS[word]:
                loads, target = {key: each for key, each in loads.items() if each < load}, load / step
            else:
                loads, target = {key: each for key, each in loads.items() if each > load}, load * step
        self._misfits.add((band, word, stretch))
        return None


def _distance(lineup: Lineup, load: float, target: float) -> float:
    """Return how far a lineup is from the wanted load. Of two as near, that of the usual HD is nearer."""
    return abs(log(load / target)) + (0.1 if any(each.is_raised for each in lineup.members) else 0)
