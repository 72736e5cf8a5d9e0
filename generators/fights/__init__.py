"""Fights played out many times, to rate their danger."""

from .cards import CARD_FIGHTS, rated, sizer
from .foe import foe_of
from .rating import WORDS, rate

__all__ = ["CARD_FIGHTS", "WORDS", "foe_of", "rate", "rated", "sizer"]
