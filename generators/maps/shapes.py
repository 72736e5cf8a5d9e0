"""What each shape of room covers, where it can take a door, and what the key calls it."""

from functools import lru_cache
from math import sqrt
from typing import NamedTuple

from ..chance import Stream
from ..slots import fill
from .geometry import Point, Polyline, closed, contains_point, oval, rectangle, unit_vector
from .labels import USUAL_WORDS, MapWords
from .plan import FEET_PER_SQUARE, STEP_BY_SIDE, RoomPlan, Square, moved, perpendiculars

_NOTCHED_SHAPES = ("L", "T", "cross")
_CURVED_SHAPES = ("octagon", "round", "cave")
STRAIGHT_SHAPES = ("rectangle", "hall", *_NOTCHED_SHAPES)


class DoorPlace(NamedTuple):
    square: Square
    step: Square  # Out of the room.
    off_center: int  # Half squares from the middle of its wall.


def breadth_and_depth(room: RoomPlan) -> tuple[int, int]:
    """Return the breadth and depth, to someone who looks the way the room faces."""
    return (room.width, room.height) if room.facing in ("north", "south") else (room.height, room.width)


def place_in_room(room: RoomPlan, line: Polyline) -> Polyline:
    """Return points of a room drawn at the origin and facing north, moved to where the room is."""
    left, top, right, bottom = room.x, room.y, room.x + room.width, room.y + room.height
    match room.facing:
        case "east":
            return [(right - v, top + u) for u, v in line]
        case "south":
            return [(right - u, bottom - v) for u, v in line]
        case "west":
            return [(left + v, bottom - u) for u, v in line]
    return [(left + u, top + v) for u, v in line]


def apse_depth(room: RoomPlan) -> int:
    breadth, depth = breadth_and_depth(room)
    return min((breadth - 1) // 2, depth - 2)


def outline(room: RoomPlan) -> Polyline:
    w, h = breadth_and_depth(room)
    a, b = w // 3, h // 3  # The size of a notch.
    arm, bar = (w + 1) // 2, (h + 1) // 2
    line: Polyline
    match room.shape:
        case "L":
            line = [(0, 0), (arm, 0), (arm, h - bar), (w, h - bar), (w, h), (0, h)]
        case "T":
            line = [(0, 0), (w, 0), (w, bar), (w - a, bar), (w - a, h), (a, h), (a, bar), (0, bar)]
        case "cross":
            line = [(a, 0), (w - a, 0), (w - a, b), (w, b), (w, h - b), (w - a, h - b)]
            line += [(w - u, h - v) for u, v in line]
        case "octagon":
            cut = round(min(w, h) * 0.58) / 2
            line = [(cut, 0), (w - cut, 0), (w, cut), (w, h - cut)]
            line += [(w - u, h - v) for u, v in line]
        case "round":
            line = oval(w / 2, h / 2, w / 2, h / 2)[:-1]
        case "apse":
            deep = apse_depth(room)
            radius = w / 2 - 1
            rise = min(radius, deep - 0.25)
            line = [(0, deep), (1, deep), *oval(w / 2, rise, radius, rise, 0.5, 0.5), (w - 1, deep)]
            line += [(w, deep), (w, h), (0, h)]
        case "cave":
            line = _cave_outline(room, w, h)
        case _:
            line = rectangle(0, 0, w, h)[:-1]
    return closed(place_in_room(room, line))


def _cave_outline(room: RoomPlan, w: int, h: int) -> Polyline:
    """Return ragged lobes. Every point is in sight of the middle, so the wall can't cross itself."""
    stream = Stream("cave", room.x, room.y, w, h)
    lobes = 2 * ((w + h) // 4 + stream.between(1, 3))
    turn = stream.random()
    deepest = 0.6 if min(w, h) > 5 else 0.7
    reach = [
        deepest + 0.2 * stream.random() if n % 2 and stream.chance(80) else 0.92 + 0.2 * stream.random()
        for n in range(lobes)
    ]
    line = []
    steps = 5 * lobes
    for n in range(steps):
        lobe, share = n // 5, n % 5 / 5
        ease = share * share * (3 - 2 * share)
        radius = reach[lobe] * (1 - ease) + reach[(lobe + 1) % lobes] * ease + (stream.random() - 0.5) * 0.09
        dx, dy = unit_vector(turn + (n + stream.random() * 0.6) / steps)
        radius /= sqrt(sqrt(dx * dx * dx * dx + dy * dy * dy * dy)) * 0.6 + 0.4  # swell into the corners
        radius = min(radius, 1 / max(abs(dx), abs(dy)) - 0.03 * stream.random())
        line.append((w / 2 * (1 + dx * radius), h / 2 * (1 + dy * radius)))
    return line


def room_center(room: RoomPlan) -> Point:
    """Return the middle of the room's main floor."""
    w, h = breadth_and_depth(room)
    middle = {
        "L": ((w + 1) // 2 / 2, h - (h + 1) // 2 / 2),
        "T": (w / 2, (h + 1) // 2 / 2 + 0.5),
        "apse": (w / 2, (h + apse_depth(room)) / 2),
    }
    return place_in_room(room, [middle.get(room.shape, (w / 2, h / 2))])[0]


def room_squares(room: RoomPlan) -> list[Square]:
    """Return the ground that a room takes: its whole box, less the notches of an L, T or cross."""
    box = [(room.x + x, room.y + y) for y in range(room.height) for x in range(room.width)]
    if room.shape not in _NOTCHED_SHAPES:
        return box
    line = outline(room)
    return [(x, y) for x, y in box if contains_point(line, (x + 0.5, y + 0.5))]


def floor_squares(room: RoomPlan) -> list[Square]:
    """Return the squares that one can stand in the middle of."""
    line = outline(room)
    return [(x, y) for x, y in room_squares(room) if contains_point(line, (x + 0.5, y + 0.5))]


@lru_cache(maxsize=1024)
def door_places(room: RoomPlan, cave_leeway: int = 1) -> tuple[DoorPlace, ...]:
    """Return the places where a door looks right. In a short cave wall up to `cave_leeway` off center."""
    taken = set(room_squares(room))
    floor = floor_squares(room) if room.shape == "apse" else room_squares(room)
    found = []
    for side, step in STEP_BY_SIDE.items():
        if room.shape == "apse" and side == room.facing:
            continue
        edge = [square for square in floor if moved(square, step) not in taken]
        for square in edge:
            before, after = (_run_length(edge, square, sideways) for sideways in perpendiculars(step))
            off_center = abs(before - after)
            if room.shape in _CURVED_SHAPES:
                leeway = 2 if before + after > 4 else cave_leeway
                if off_center > (leeway if room.shape == "cave" else 0):
                    continue
            beside = [moved(moved(square, step), sideways) for sideways in perpendiculars(step)]
            if before and after and taken.isdisjoint(beside):
                found.append(DoorPlace(square, step, off_center))
    return tuple(found)


def _run_length(edge: list[Square], square: Square, step: Square) -> int:
    """Return how many squares an edge runs on from a square."""
    length = 0
    while moved(square, step, length + 1) in edge:
        length += 1
    return length


def describe_room(room: RoomPlan, words: MapWords = USUAL_WORDS) -> str:
    """Return a few words for the key. Sizes run west to east, then north to south."""
    width, is_even = room.width * FEET_PER_SQUARE, room.width == room.height
    size = fill(words.feet, number=f"{width} × {room.height * FEET_PER_SQUARE}")
    if is_even and room.shape in ("rectangle", "round", "octagon", "cave"):
        label = words.size_square if room.shape == "rectangle" else words.size_across
        size = fill(label, size=fill(words.feet, number=width))
    label = {
        "rectangle": "{size}",
        "hall": words.shape_hall,
        "L": words.shape_l,
        "T": words.shape_t,
        "cross": words.shape_cross,
        "octagon": words.shape_octagon,
        "round": words.shape_round if is_even else words.shape_oval,
        "apse": words.shape_apse,
        "cave": words.shape_cave,
    }[room.shape]
    return fill(label, size=size, side=getattr(words, room.facing))
