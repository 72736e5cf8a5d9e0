"""Quick ratings for printed encounters, and groups sized to earn a word."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cache

from msgspec.structs import replace

from ..chance import Stream
from ..model.character import Character
from ..model.encounter import Encounter, Rating
from ..rolling.encounter import GroupSizer
from ..rules import Rules, SavedRules
from ..words import find_id
from .foe import make_foe
from .rating import THREAT_WORDS, Tally, threat_word

CARD_FIGHTS = 400
MAX_SIZED_GROUP = 20
_FIRST_FIGHTS = 80
_MORE_FIGHTS = 40
_CARD_EFFORT = 120_000


def _card_rating(saved_rules: SavedRules, party: Sequence[Character], foe: Encounter) -> Rating:
    """Rate a group quickly. The seed is the group, so sizing it and rating its card play the same fights."""
    tally = Tally(saved_rules, party, foe, Stream("card", foe.creature, foe.hd, foe.number))
    tally.play(_FIRST_FIGHTS, _CARD_EFFORT)
    while tally.fights < CARD_FIGHTS and tally.effort <= _CARD_EFFORT:
        low, high = tally.interval()
        if threat_word(low) == threat_word(high):
            break
        tally.play(_MORE_FIGHTS, _CARD_EFFORT)
    return tally.rating()


def with_rating(saved_rules: SavedRules, party: Sequence[Character], encounter: Encounter) -> Encounter:
    """Return a creature's encounter with its `threat`, from `CARD_FIGHTS` fights at most; others as is."""
    if encounter.kind != "creature":
        return encounter
    return replace(encounter, threat=_card_rating(saved_rules, party, encounter))


def group_sizer(rules: Rules, party: Sequence[Character], word: str) -> GroupSizer:
    """Return a sizer that finds the number, nearest the rolled one, that `with_rating` gives this word."""
    words = list(THREAT_WORDS)
    wanted = words.index(find_id("threat", word, words))

    @cache
    def too_hard_by(creature: str, hd: int, number: int) -> int:
        foe = make_foe(rules, creature, number, hd)
        return words.index(_card_rating(rules.saved, party, foe).word) - wanted

    def size(creature: str, hd: int, rolled: int) -> int | None:
        start = min(max(rolled, 1), MAX_SIZED_GROUP)
        excess = too_hard_by(creature, hd, start)
        if not excess:
            return start
        # More creatures are never safer, so the nearest fit is the first that is no longer off this way.
        others = range(start - 1, 0, -1) if excess > 0 else range(start + 1, MAX_SIZED_GROUP + 1)
        index = bisect_left(others, True, key=lambda number: too_hard_by(creature, hd, number) * excess <= 0)
        return others[index] if index < len(others) and not too_hard_by(creature, hd, others[index]) else None

    return size
