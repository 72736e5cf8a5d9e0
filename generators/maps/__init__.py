"""Dungeon geometry and its drawing."""

from .drawing import Sheet, draw, sheets
from .faults import check
from .layout import lay_out
from .plan import Door, Exit, Passage, Plan, Room, Side, Stairs, exits
from .shapes import describe

__all__ = [
    "Door",
    "Exit",
    "Passage",
    "Plan",
    "Room",
    "Sheet",
    "Side",
    "Stairs",
    "check",
    "describe",
    "draw",
    "exits",
    "lay_out",
    "sheets",
]
