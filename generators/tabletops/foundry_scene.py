"""A map as a Scene of Foundry's, which keeps secret and locked doors."""

from ..maps.barriers import segments
from ..maps.geometry import Point
from ..maps.plan import FEET_PER_SQUARE, Door
from .battle_map import BattleMap
from .foundry import Data, document_file, with_ids

_BLOCKS = 20
_NO_DOOR, _DOOR, _SECRET_DOOR = 0, 1, 2
_CLOSED, _LOCKED = 0, 2
_SQUARE_GRID = 1
_FONT_SIZES = (8, 256)  # The least and the most that Foundry takes.


def scene(name: str, board: BattleMap, units: str, *, numbered: bool) -> bytes:
    """Return the Scene. If it is `numbered`, the GM alone sees the rooms' numbers."""
    pixels = board.square_pixels
    walls = [_wall(ends, pixels, "none") for ends in segments(board.barriers.walls)]
    walls += [_wall(door.ends, pixels, door.state) for door in board.barriers.doors]
    numbers = [_number(room, spot, pixels) for room, spot in board.room_numbers.items()] if numbered else []
    fields = {
        "width": board.squares[0] * pixels,
        "height": board.squares[1] * pixels,
        "padding": 0,  # Places count from outside it.
        "background": {"src": board.picture_name},
        "grid": {
            "type": _SQUARE_GRID,
            "size": pixels,
            "distance": FEET_PER_SQUARE,
            "units": units,
            "alpha": 0,
        },
        "tokenVision": True,
        "fog": {"exploration": True},
        # The map has no lamps, so without this a token would see nothing.
        "environment": {"globalLight": {"enabled": True}},
        "walls": with_ids("wall", [wall for wall in walls if wall["c"][:2] != wall["c"][2:]]),
        "drawings": with_ids("drawing", numbers),
        "lights": [],
        "notes": [],
    }
    return document_file(name, fields)


def _wall(ends: tuple[Point, Point], pixels: int, door: Door) -> Data:
    return {
        "c": [round(each * pixels) for point in ends for each in point],
        **dict.fromkeys(("move", "sight", "light", "sound"), _BLOCKS),
        "door": {"none": _NO_DOOR, "secret": _SECRET_DOOR}.get(door, _DOOR),
        "ds": _LOCKED if door == "locked" else _CLOSED,
    }


def _number(room: int, spot: Point, pixels: int) -> Data:
    """Return a hidden drawing. A note would not do: one that is linked to no journal shows to everyone."""
    least, most = _FONT_SIZES
    return {
        "shape": {"type": "r", "width": 2 * pixels, "height": pixels},
        "x": round((spot[0] - 1) * pixels),
        "y": round((spot[1] - 0.5) * pixels),
        "text": str(room),
        "fontSize": max(least, min(most, round(pixels * 0.8))),
        "textColor": "#c00000",
        "strokeWidth": 0,
        "hidden": True,
    }
