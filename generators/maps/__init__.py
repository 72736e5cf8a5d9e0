"""Dungeon geometry and its drawing. Hex maps and town plans share its pens, lettering and sheets."""

from .drawing import draw, draw_on_grid, draw_sheets
from .faults import all_faults
from .labels import MapWords
from .layout import lay_out
from .plan import Door, Exit, Passage, Plan, RoomPlan, Side, Stairs, exits
from .shapes import describe_room
from .sheet import MapSheet, Spot
from .svg import without_hatching

__all__ = [
    "Door",
    "Exit",
    "MapSheet",
    "MapWords",
    "Passage",
    "Plan",
    "RoomPlan",
    "Side",
    "Spot",
    "Stairs",
    "all_faults",
    "describe_room",
    "draw",
    "draw_on_grid",
    "draw_sheets",
    "exits",
    "lay_out",
    "without_hatching",
]
