"""The words on a map and for a room's shape. Each is a label of the same name in the rules."""

from typing import NamedTuple


class MapWords(NamedTuple):
    map_description: str = "Dungeon map"
    map_tile: str = "Map {letter}"
    map_continues: str = "continues on map {letter}"
    legend_north: str = "North"
    legend_entrance: str = "Entrance"
    legend_stairs_down: str = "Stairs down"
    legend_door: str = "Door"
    legend_stuck: str = "Stuck"
    legend_locked: str = "Locked"
    legend_secret: str = "Secret"
    legend_trap: str = "Trap"
    feet: str = "{number} ft"
    size_across: str = "{size} across"
    size_square: str = "{size} square"
    shape_hall: str = "pillared hall, {size}"
    shape_l: str = "L-shaped, {size}"
    shape_t: str = "T-shaped, {size}"
    shape_cross: str = "cross-shaped, {size}"
    shape_octagon: str = "eight-sided, {size}"
    shape_round: str = "round, {size}"
    shape_oval: str = "oval, {size}"
    shape_apse: str = "{size}, apse to the {side}"
    shape_cave: str = "cave, about {size}"
    north: str = "north"
    east: str = "east"
    south: str = "south"
    west: str = "west"


USUAL_WORDS = MapWords()
