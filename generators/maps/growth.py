"""Adding rooms one by one, each at the end of a corridor whose length was drawn beforehand."""

from functools import lru_cache
from math import pi, sqrt
from typing import NamedTuple

from msgspec.structs import replace

from ..chance import Stream
from .plan import (
    FLIGHT_LENGTH,
    SIDE_BY_STEP,
    STEP_BY_SIDE,
    RoomPlan,
    Shape,
    Square,
    moved,
    opposite,
    perpendiculars,
    squares_ahead,
)
from .shapes import STRAIGHT_SHAPES, door_places, room_squares
from .site import STEPS_AROUND, Doorway, Link, Site

Footprint = tuple[Shape, int, int]  # A shape with its breadth and depth.

_GRAND_ROOMS: list[Footprint] = [
    ("hall", 5, 9),
    ("hall", 7, 9),
    ("hall", 5, 9),
    ("hall", 7, 7),
    ("hall", 5, 11),
]
_SHAPED_ROOMS: list[list[Footprint]] = [
    [("round", 5, 5), ("round", 5, 5), ("round", 5, 5), ("round", 7, 7)],
    [("octagon", 5, 5), ("octagon", 5, 5), ("octagon", 7, 7), ("octagon", 5, 7)],
    [("apse", 5, 7), ("apse", 5, 6), ("apse", 5, 7), ("apse", 7, 8)],
    [("L", 6, 6), ("L", 5, 7), ("L", 7, 5), ("L", 5, 6)],
    [("T", 7, 5), ("T", 7, 6)],
    [("cross", 7, 7), ("cross", 5, 5), ("cross", 5, 7)],
]
_PLAIN_ROOMS: list[Footprint] = [
    ("rectangle", w, h) for w, h in ((5, 5), (3, 5), (5, 4), (5, 3), (4, 6), (6, 3), (3, 7))
]
_SMALL_ROOMS: list[Footprint] = [("rectangle", w, h) for w, h in ((3, 3), (3, 4), (4, 4), (3, 3), (4, 3))]
_GRAND_CAVES: list[Footprint] = [("cave", 8, 7), ("cave", 6, 10), ("cave", 7, 9)]
_PLAIN_CAVES: list[Footprint] = [("cave", w, h) for w, h in ((5, 7), (5, 5), (5, 6), (4, 7), (4, 6), (5, 4))]
_SMALL_CAVES: list[Footprint] = [("cave", 4, 5), ("cave", 5, 4), ("cave", 3, 5), ("cave", 4, 4)]

# The sorts of twelve rooms in turn. The grand one comes early, while there is space for it.
_SORTS = (
    *("plain", "grand", "shaped", "small", "plain", "shaped"),
    *("shaped", "plain", "small", "shaped", "small", "small"),
)
# The corridors of eleven rooms, in squares. Were each left to chance, the short ones would always fit best.
_LENGTHS = ((0, 0), (0, 0), (0, 0), (1, 1), (1, 2), (2, 3), (3, 4), (4, 5), (5, 7), (6, 9), (8, 12))
_ANY_LENGTH = (0, 5)
_ON_AXIS_CHANCE = 40  # That a room would rather have its doors in the middle of their walls.
_MAX_TRIES = 200  # For each room.
_MAX_PLACEMENTS = 8  # From which the best is chosen.
_LARGE_ROOM_AREA = 45


class _Wish(NamedTuple):
    """The room to be added, and how it is reached."""

    footprint: Footprint
    lengths: tuple[int, int]  # The least and the most of its corridor.
    on_axis: bool


class _Placement(NamedTuple):
    score: float
    room: RoomPlan
    link: Link


def add_rooms(site: Site, count: int, cave_percent: int, stream: Stream) -> Doorway | None:
    """Fill a site with rooms. Return its entrance, or None if they did not all fit."""
    caves = (count * cave_percent + 50) // 100
    first, *rest = _pick_footprints(count, caves, stream)
    entrance = _add_first_room(site, first, stream)
    _leave_rock(site, entrance, stream)
    candidates = list(site.doorways[0])
    lengths: list[tuple[int, int]] = []
    for footprint in rest:
        # Long corridors tend to come early, while there is space for them.
        lengths = lengths or sorted(_LENGTHS, key=lambda span: span[0] + 12 * stream.random())
        wish = _Wish(footprint, lengths.pop(), stream.chance(_ON_AXIS_CHANCE))
        smaller = stream.pick(_SMALL_CAVES if footprint[0] == "cave" else _SMALL_ROOMS)
        placement = (
            _best_placement(site, wish, candidates, stream)
            or _best_placement(site, wish._replace(lengths=_ANY_LENGTH), candidates, stream)
            or _best_placement(site, _Wish(smaller, _ANY_LENGTH, on_axis=False), candidates, stream)
        )
        while not placement and site.bays:
            site.bays.pop()
            candidates = [doorway for doorways in site.doorways for doorway in doorways]
            placement = _best_placement(site, _Wish(smaller, _ANY_LENGTH, on_axis=False), candidates, stream)
        if not placement:
            return None
        site.add_room(placement.room)
        site.add_link(placement.link)
        candidates += site.doorways[-1]
    return entrance


def _pick_footprints(count: int, caves: int, stream: Stream) -> list[Footprint]:
    # Masons work from the entrance inward, so a mixed site opens with a built room.
    cave_indexes = set(stream.shuffled(range(0 if caves == count else 1, count))[:caves])
    unused_shapes: list[list[Footprint]] = []
    footprints = []
    for index in range(count):
        sort = _SORTS[index % len(_SORTS)]
        if index in cave_indexes:
            choices = {"grand": _GRAND_CAVES, "small": _SMALL_CAVES}.get(sort, _PLAIN_CAVES)
        elif sort == "shaped" or stream.chance({"grand": 15, "plain": 20}.get(sort, 0)):
            unused_shapes = unused_shapes or stream.shuffled(_SHAPED_ROOMS)
            choices = unused_shapes.pop()
            if sort == "grand":
                choices = [max(choices, key=lambda footprint: footprint[1] * footprint[2])]
        else:
            choices = {"grand": _GRAND_ROOMS, "plain": _PLAIN_ROOMS, "small": _SMALL_ROOMS}[sort]
        footprints.append(stream.pick(choices))
    return footprints


@lru_cache(maxsize=512)
def _room_at_origin(footprint: Footprint, facing: Square) -> tuple[RoomPlan, list[Square], list[Square]]:
    """Return a room at the origin, its squares, and the ring of squares where a close neighbor would be."""
    shape, breadth, depth = footprint
    width, height = (depth, breadth) if facing[0] else (breadth, depth)
    room = RoomPlan(0, shape, 0, 0, width, height, SIDE_BY_STEP[facing])
    floor = room_squares(room)
    floor_and_wall = {moved(square, step) for square in floor for step in STEPS_AROUND}
    ring = {moved(square, step) for square in floor_and_wall for step in STEPS_AROUND} - floor_and_wall
    return room, floor, sorted(ring)


def _add_first_room(site: Site, footprint: Footprint, stream: Stream) -> Doorway:
    """Add a room at one edge of the site, and return the entrance."""
    inward = STEP_BY_SIDE[stream.pick(("north", "north", "east", "west", "south"))]
    outward = opposite(inward)
    room = _room_at_origin(footprint, inward)[0]
    facing_out = (doorway for doorway in door_places(room) if doorway.step == outward)
    door = min(facing_out, key=lambda doorway: doorway.off_center)
    x = _entrance_coordinate(inward[0], site.width, stream)
    y = _entrance_coordinate(inward[1], site.height, stream)
    site.add_room(replace(room, x=x - door.square[0], y=y - door.square[1]))
    entrance = Doorway(0, (x, y), outward, door.off_center)
    site.doors[0].append(entrance)
    site.take(squares_ahead((x, y), outward, FLIGHT_LENGTH))
    return entrance


def _entrance_coordinate(inward: int, size: int, stream: Stream) -> int:
    """Return a place on one axis: a flight in from the edge, or somewhere along the edge."""
    if inward > 0:
        return FLIGHT_LENGTH
    if inward < 0:
        return size - 1 - FLIGHT_LENGTH
    return size // 2 + stream.between(-size // 4, size // 4)


def _leave_rock(site: Site, entrance: Doorway, stream: Stream) -> None:
    """Put a bay or two of the site's edge out of bounds, so that its outline is not the box that it fills."""
    right, bottom = site.width - 1, site.height - 1
    spots = [(x, y) for x in (0, right // 2, right) for y in (0, bottom // 2, bottom)]
    spots.remove((right // 2, bottom // 2))
    far = [(x, y) for x, y in spots if abs(x - entrance.square[0]) + abs(y - entrance.square[1]) > right // 2]
    for (x, y), share in zip(stream.shuffled(far), (0.12, 0.04), strict=False):
        is_corner = x in (0, right) and y in (0, bottom)
        # A quarter of an oval lies within the site at a corner, and half of one at a side.
        area = share * (4 if is_corner else 2) / pi
        stretch = 0.75 + 0.5 * stream.random()
        across, down = site.width * sqrt(area) * stretch, site.height * sqrt(area) / stretch
        site.bays.append(
            {
                (u, v)
                for u in range(site.width)
                for v in range(site.height)
                if (u - x) * (u - x) / (across * across) + (v - y) * (v - y) / (down * down) < 1
            }
        )


def _best_placement(site: Site, wish: _Wish, candidates: list[Doorway], stream: Stream) -> _Placement | None:
    """Return the best of some random placements. Blocked doorways are dropped from `candidates`."""
    placements: list[_Placement] = []
    for _ in range(_MAX_TRIES):
        if not candidates or len(placements) == _MAX_PLACEMENTS:
            break
        index = stream.die(len(candidates)) - 1
        start = candidates[index]
        if not site.is_free(start) or not site.can_dig(start, squares_ahead(start.square, start.step, 3)):
            candidates[index] = candidates[-1]
            candidates.pop()
        elif placement := _try_placement(site, wish, start, stream):
            placements.append(placement)
    return max(placements, key=lambda placement: placement.score, default=None)


def _corridor(start: Doorway, length: int, stream: Stream) -> tuple[list[Square], Square]:
    """Return a corridor that is straight, bent or dog-legged, and the step that it ends on."""
    legs = [length]
    if length >= 5 and stream.chance(40):
        first = stream.between(2, length - 3)
        aside = stream.between(2, min(4, length - first - 1))
        legs = [first, aside, length - first - aside]
    elif length >= 3 and stream.chance(45):
        first = stream.between(2, length - 1)
        legs = [first, length - first]
    steps = (start.step, stream.pick(perpendiculars(start.step)), start.step)
    squares = [start.square]
    for step, leg in zip(steps, legs, strict=False):
        squares += squares_ahead(squares[-1], step, leg)
    return squares[1:], steps[len(legs) - 1]


def _try_placement(site: Site, wish: _Wish, start: Doorway, stream: Stream) -> _Placement | None:
    """Return a room at the end of a random corridor from a doorway, or None if it does not fit."""
    footprint = wish.footprint
    can_share_wall = site.rooms[start.room].shape in STRAIGHT_SHAPES and footprint[0] in STRAIGHT_SHAPES
    corridor, step = _corridor(start, max(stream.between(*wish.lengths), 0 if can_share_wall else 1), stream)
    if not site.can_dig(start, corridor):
        return None

    facing = step if stream.chance(65) else stream.pick(list(SIDE_BY_STEP))
    room, floor, ring = _room_at_origin(footprint, facing)
    back = opposite(step)
    facing_back = [doorway for doorway in door_places(room) if doorway.step == back]
    if not facing_back:
        return None
    door = stream.pick(facing_back)
    door_square = moved(corridor[-1] if corridor else start.square, step)
    x, y = door_square[0] - door.square[0], door_square[1] - door.square[1]
    if x < 0 or y < 0 or x + room.width > site.width or y + room.height > site.height:
        return None
    may_touch = () if corridor else (start.room,)
    if not all(site.is_clear((x + u, y + v), *may_touch) for u, v in floor):
        return None
    if any((u - x + du, v - y + dv) in floor for u, v in corridor[:-1] for du, dv in STEPS_AROUND):
        return None

    room = replace(room, x=x, y=y)
    link = Link(start, Doorway(len(site.rooms), door_square, back, door.off_center), corridor)
    return _Placement(_score(site, wish, room, ring, link, stream), room, link)


def _score(site: Site, wish: _Wish, room: RoomPlan, ring: list[Square], link: Link, stream: Stream) -> float:
    """Return how good a placement looks. Regrouping the sums could change a seed's map, by rounding."""
    start, end, corridor = link
    parent = site.rooms[start.room]
    parent_doors = site.doors[start.room]
    score = 3 * _closeness(site, room, ring) / len(ring) + 1.5 * stream.random()

    centered = [start.off_center, end.off_center].count(0)
    alignment: float = centered if wish.on_axis else -0.5 * centered
    if STEP_BY_SIDE[room.facing] == opposite(end.step):
        alignment += 0.5
    if not corridor:
        alignment += 1
    score += alignment

    if len(site.rooms) >= len(_SORTS):  # A large site should not straggle.
        score -= 6 * max(abs(end.square[0] / site.width - 0.5), abs(end.square[1] / site.height - 0.5))
    if any(_are_opposite(start, door) for door in parent_doors):
        score += 0.5 if wish.on_axis else -0.8
    if (parent.shape == "cave") == (room.shape == "cave"):
        score += 1.5
    if parent.width * parent.height >= _LARGE_ROOM_AREA and len(parent_doors) < 4:
        score += 1
    else:
        score -= 0.7 * (len(parent_doors) - 1)
    return score


def _closeness(site: Site, room: RoomPlan, ring: list[Square]) -> int:
    """Return 2 for each square of a room's ring that is by something dug."""
    return 2 * sum((room.x + u, room.y + v) in site.owners_near for u, v in ring)


def _are_opposite(a: Doorway, b: Doorway) -> bool:
    axis = 1 if a.step[0] else 0
    return a.step == opposite(b.step) and a.square[axis] == b.square[axis]
