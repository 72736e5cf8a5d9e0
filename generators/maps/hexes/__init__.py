"""The land of a region, and its hex map."""

from .drawing import draw_region
from .faults import land_faults
from .grid import BEARINGS, MAX_RADIUS, MILES_PER_HEX, MIN_RADIUS, Bearing, bearing, distance, neighbors
from .labels import USUAL_HEX_WORDS, HexWords
from .land import WATER, Hex, Land, Terrain, Water, road_route, water_at
from .making import make_land
from .markers import Marker, MarkerKind

__all__ = [
    "BEARINGS",
    "MAX_RADIUS",
    "MILES_PER_HEX",
    "MIN_RADIUS",
    "USUAL_HEX_WORDS",
    "WATER",
    "Bearing",
    "Hex",
    "HexWords",
    "Land",
    "Marker",
    "MarkerKind",
    "Terrain",
    "Water",
    "bearing",
    "distance",
    "draw_region",
    "land_faults",
    "make_land",
    "neighbors",
    "road_route",
    "water_at",
]
