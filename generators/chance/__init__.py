"""Seeded streams and dice: parse, roll and count the odds."""

from .dice import Dice, DiceError
from .parse import dice, dice_for_range, die
from .stream import Stream

__all__ = ["Dice", "DiceError", "Stream", "dice", "dice_for_range", "die"]
