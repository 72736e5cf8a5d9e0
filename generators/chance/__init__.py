"""Seeded streams and dice: parse, roll and count the odds."""

from .dice import Dice, DiceError
from .parse import between, dice, die
from .stream import Stream

__all__ = ["Dice", "DiceError", "Stream", "between", "dice", "die"]
