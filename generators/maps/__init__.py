"""Dungeon geometry and its drawing. Every command needs the types in `plan`, so the rest is imported late."""

from importlib import import_module
from typing import TYPE_CHECKING

from .plan import Door, Exit, Passage, Plan, Room, Side, Stairs, exits

if TYPE_CHECKING:
    from .drawing import Sheet, draw, sheets
    from .faults import check
    from .layout import lay_out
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

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for home in ("shapes", "faults", "layout", "drawing") if name in __all__ else ():
            if found := getattr(import_module(f".{home}", __name__), name, None):
                return found
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
