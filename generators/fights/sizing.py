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
MOST_SIZED = 20
_FIRST_FIGHTS = 80
_MORE_FIGHTS = 40
_CARD_EFFORT = 120_000


def _card_rating(saved_rules: SavedRules, party: Sequence[Character], foe: Encounter) -> Rating:
    """Seeded by the group alone, so that sizing a group and rating its card play the very same fights."""
    tally = Tally(saved_rules, party, foe, Stream("card", foe.creature, foe.hd, foe.number))
    tally.play(_FIRST_FIGHTS, _CARD_EFFORT)
    while tally.fights < CARD_FIGHTS and tally.effort <= _CARD_EFFORT:
        low, high = tally.interval()
        if threat_word(low) == threat_word(high):
            break
        tally.play(_MORE_FIGHTS, _CARD_EFFORT)
    return tally.rating()


def with_rating(saved_rules: SavedRules, party: Sequence[Character], encounter: Encounter) -> Encounter:
    """With its `threat`, from `CARD_FIGHTS` fights at most. Anything but a creature comes back as it is."""
    if encounter.kind != "creature":
        return encounter
    return replace(encounter, threat=_card_rating(saved_rules, party, encounter))


def group_sizer(rules: Rules, party: Sequence[Character], word: str) -> GroupSizer:
    """Finds the number nearest the rolled one that `rated` gives this word."""
    ranks = list(THREAT_WORDS)
    wanted = ranks.index(find_id("threat", word, ranks))

    @cache
    def too_hard_by(creature: str, hd: int, number: int) -> int:
        foe = make_foe(rules, creature, number, hd)
        return ranks.index(_card_rating(rules.saved, party, foe).word) - wanted

    def size(creature: str, hd: int, rolled: int) -> int | None:
        start = min(max(rolled, 1), MOST_SIZED)
        if not (off := too_hard_by(creature, hd, start)):
            return start
        # More creatures are never safer, so the nearest fit is the first that is no longer off this way.
        others = range(start - 1, 0, -1) if off > 0 else range(start + 1, MOST_SIZED + 1)
        at = bisect_left(others, True, key=lambda number: too_hard_by(creature, hd, number) * off <= 0)
        return others[at] if at < len(others) and not too_hard_by(creature, hd, others[at]) else None

    return size
