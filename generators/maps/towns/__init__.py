"""The plan of a village, a town or a city ward, and its drawing."""

from .drawing import draw_town
from .faults import town_faults
from .labels import TownWords
from .layout import lay_out_town
from .plan import Siting, TownPlan, TownSize, keyed_numbers

__all__ = [
    "Siting",
    "TownPlan",
    "TownSize",
    "TownWords",
    "draw_town",
    "keyed_numbers",
    "lay_out_town",
    "town_faults",
]
