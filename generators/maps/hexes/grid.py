"""Where hexes lie. They have flat tops and are 1 across the flats, and even columns are half a hex lower."""

from functools import lru_cache
from math import sqrt
from typing import Literal, get_args

from ..geometry import Point, unit_vector

Bearing = Literal["north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest"]
BEARINGS: tuple[Bearing, ...] = get_args(Bearing)
SIDES: tuple[Bearing, ...] = ("north", "northeast", "southeast", "south", "southwest", "northwest")
MIN_RADIUS, MAX_RADIUS = 2, 6
MILES_PER_HEX = 6
EDGE = 1 / sqrt(3)  # a side's length, and the distance from the middle to a corner
COLUMN = 1.5 * EDGE

_STEPS = dict(zip(SIDES, ((0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1)), strict=True))
_COMPASS = {name: unit_vector(n / 8 - 0.25) for n, name in enumerate(BEARINGS)}


@lru_cache(maxsize=1024)
def _place(hex_id: str) -> tuple[int, int]:
    """Return the column, and how many half hexes down it is."""
    column, row = int(hex_id[:2]), int(hex_id[2:])
    return column, 2 * row + (column + 1) % 2


def _id_at(column: int, halves: int) -> str:
    return f"{column:02}{halves // 2:02}"


def center(hex_id: str) -> Point:
    column, halves = _place(hex_id)
    return column * COLUMN, halves / 2


def corners(hex_id: str) -> list[Point]:
    """Return the corners clockwise, so that side n of `SIDES` runs from corner n to the next."""
    column, halves = _place(hex_id)
    offsets = ((-1, -1), (1, -1), (2, 0), (1, 1), (-1, 1), (-2, 0))
    return [((3 * column + dx) * EDGE / 2, (halves + dy) / 2) for dx, dy in offsets]


def hex_at(point: Point) -> str:
    """Return the id of the hex that a point lies in, whether or not it is on the map."""
    x, y = point
    column = int(x // COLUMN)
    one = 2 * round((2 * y - (column + 1) % 2) / 2) + (column + 1) % 2
    other = 2 * round((2 * y - column % 2) / 2) + column % 2
    dx = x - column * COLUMN
    if dx**2 + (y - one / 2) ** 2 <= (COLUMN - dx) ** 2 + (y - other / 2) ** 2:
        return _id_at(column, one)
    return _id_at(column + 1, other)


def beside(hex_id: str, side: Bearing) -> str:
    """Return the id across one of the six `SIDES`. At the top or left of a map, it is in row or column 00."""
    column, halves = _place(hex_id)
    dx, dy = _STEPS[side]
    return _id_at(column + dx, halves + dy)


@lru_cache(maxsize=1024)
def neighbors(hex_id: str) -> tuple[str, ...]:
    """Return the six ids around a hex, clockwise from north. Some may be off the map."""
    return tuple(beside(hex_id, side) for side in SIDES)


def distance(a: str, b: str) -> int:
    """Return how many steps lie between two hexes."""
    (column, halves), (other_column, other_halves) = _place(a), _place(b)
    across, down = abs(column - other_column), abs(halves - other_halves)
    return across + max(0, (down - across) // 2)


def bearing(a: str, b: str) -> Bearing:
    """Return the compass direction from one hex to another on the drawn map, and north if they are one."""
    (x, y), (to_x, to_y) = center(a), center(b)
    return max(BEARINGS, key=lambda name: _COMPASS[name][0] * (to_x - x) + _COMPASS[name][1] * (to_y - y))


def nearest_side(wanted: Point | Bearing, sides: list[Bearing]) -> Bearing:
    """Return the one of these sides that faces most nearly in a direction."""
    dx, dy = _COMPASS[wanted] if isinstance(wanted, str) else wanted
    return max(sides, key=lambda side: _STEPS[side][0] * COLUMN * dx + _STEPS[side][1] / 2 * dy)


def middle_id(radius: int) -> str:
    return f"{radius + 1:02}{radius + 1:02}"


def hexagon(radius: int) -> list[str]:
    """Return the ids of a map of this radius, in order."""
    numbers = range(1, 2 * radius + 2)
    square = (f"{column:02}{row:02}" for column in numbers for row in numbers)
    return [hex_id for hex_id in square if distance(hex_id, middle_id(radius)) <= radius]
