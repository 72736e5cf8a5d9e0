"""The words on a hex map. Each is a label of the same name in the rules."""

from typing import NamedTuple

from ..labels import USUAL_WORDS as _MAP


class HexWords(NamedTuple):
    region_map_description: str = "Hex map of the region"
    exit_north: str = "N"
    hex_scale: str = "1 hex = {number} miles"
    terrain_plains: str = "Plains"
    terrain_hills: str = "Hills"
    terrain_forest: str = "Forest"
    terrain_swamp: str = "Swamp"
    terrain_mountain: str = "Mountains"
    terrain_sea: str = "Sea"
    terrain_lake: str = "Lake"
    legend_river: str = "River"
    legend_road: str = "Road"
    legend_bridge: str = "Bridge"
    legend_ford: str = "Ford"
    marker_village: str = "Village"
    marker_town: str = "Town"
    marker_dungeon: str = "Dungeon"
    marker_lair: str = "Lair"
    marker_landmark: str = "Landmark"
    marker_seat: str = "Stronghold"
    north: str = _MAP.north
    northeast: str = "northeast"
    east: str = _MAP.east
    southeast: str = "southeast"
    south: str = _MAP.south
    southwest: str = "southwest"
    west: str = _MAP.west
    northwest: str = "northwest"


USUAL_HEX_WORDS = HexWords()
