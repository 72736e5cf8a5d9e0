"""Fights played out many times, to rate their danger."""

from .foe import lineup_foe, make_foe
from .rating import THREAT_WORDS, rate_fight
from .sizing import CARD_FIGHTS, PartyFitter, with_rating

__all__ = [
    "CARD_FIGHTS",
    "THREAT_WORDS",
    "PartyFitter",
    "lineup_foe",
    "make_foe",
    "rate_fight",
    "with_rating",
]
