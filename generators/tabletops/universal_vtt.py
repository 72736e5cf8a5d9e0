"""A map as Universal VTT: one JSON object that holds its picture, walls and doors."""

import base64
import json
from math import atan2, pi
from typing import Any

from ..maps.barriers import DoorLeaf
from ..maps.geometry import Point, interpolate
from ..publish.exported import Exported
from .battle_map import BattleMap

_FORMAT = 0.3  # MapTool refuses any later one.


def universal_vtt(board: BattleMap) -> Exported:
    """Return the file, with the picture beside it too, since Roll20's importer can't take it out."""
    data = {
        "format": _FORMAT,
        "resolution": {
            "map_origin": _point((0, 0)),  # Owlbear Rodeo's importer ignores any other.
            "map_size": _point(board.squares),
            "pixels_per_grid": board.square_pixels,
        },
        "line_of_sight": [[_point(each) for each in line] for line in board.barriers.walls],
        "objects_line_of_sight": [],
        "portals": [_portal(door) for door in board.barriers.doors],
        "environment": {"baked_lighting": False, "ambient_light": "ffffffff"},
        "lights": [],
        "image": base64.b64encode(board.png).decode(),
    }
    return Exported({".dd2vtt": json.dumps(data).encode() + b"\n"}, {board.picture_name: board.png})


def _point(point: Point) -> dict[str, float]:
    return {"x": round(point[0], 4), "y": round(point[1], 4)}


def _portal(door: DoorLeaf) -> dict[str, Any]:
    one, other = door.ends
    return {
        "position": _point(interpolate(one, other, 0.5)),
        "bounds": [_point(one), _point(other)],
        "rotation": round(atan2(other[1] - one[1], other[0] - one[0]) % pi, 6),
        "closed": True,  # To importers, one that is not closed is a window.
        "freestanding": False,
    }
