"""What can be wrong with a plan that was edited by hand."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

import msgspec

from .. import limits
from .geometry import contains_point
from .plan import (
    STEP_BY_SIDE,
    Passage,
    Plan,
    RoomPlan,
    Square,
    Stairs,
    all_stairs,
    direction,
    flight_squares,
    moved,
    path_squares,
    perpendiculars,
    room_distances,
)
from .shapes import outline, room_squares

_MAX_COORDINATE = 200  # squares from the origin
_MAX_ROOM_SIDE = 30  # side of a room
_MAX_PASSAGE_LENGTH = 200  # squares of one passage
_MAX_PASSAGES = 4 * limits.MAX_ROOMS
_MAX_ROOM_ID = 999


def all_faults(plan: Plan) -> list[str]:
    """Return every fault in a plan, each as a sentence. A room behind a secret door is no fault."""
    return drawing_faults(plan) or [*_unreachable_room_faults(plan), *_key_faults(plan)]


def drawing_faults(plan: Plan) -> list[str]:
    """Return the faults that would stop a plan from being drawn correctly."""
    try:
        msgspec.convert(msgspec.to_builtins(plan), Plan)
    except msgspec.ValidationError as error:
        return [f"The map has a wrong value: {error}."]
    if not 1 <= len(plan.rooms) <= limits.MAX_ROOMS:
        return [f"A map must have from 1 to {limits.MAX_ROOMS} rooms, not {len(plan.rooms):,}."]
    if len(plan.passages) > _MAX_PASSAGES:
        return [f"A map may have at most {_MAX_PASSAGES} passages, not {len(plan.passages):,}."]
    # Squares are listed only once every size is known to be small.
    return list(dict.fromkeys(list(_size_and_id_faults(plan)) or _placement_faults(plan)))


def _passage_name(passage: Passage) -> str:
    return f"the passage from room {passage.rooms[0]} to room {passage.rooms[1]}"


def _named_stairs(plan: Plan) -> list[tuple[str, Stairs]]:
    return list(zip(("the entrance", "the stairway"), all_stairs(plan), strict=False))


def _size_and_id_faults(plan: Plan) -> Iterator[str]:
    ids = Counter(room.id for room in plan.rooms)
    for room in plan.rooms:
        min_side = 2 if room.shape == "rectangle" else 3
        if ids[room.id] > 1:
            yield f"More than one room has the id {room.id}."
        if not 1 <= room.id <= _MAX_ROOM_ID:
            yield f"A room's id must be from 1 to {_MAX_ROOM_ID}, not {room.id}."
        if not (min_side <= room.width <= _MAX_ROOM_SIDE and min_side <= room.height <= _MAX_ROOM_SIDE):
            sides = f"from {min_side} to {_MAX_ROOM_SIDE} squares"
            yield f"Room {room.id} must be {sides} in width and in height."
        if max(abs(room.x), abs(room.y)) > _MAX_COORDINATE:
            yield f"Room {room.id} must have its x and y from -{_MAX_COORDINATE} to {_MAX_COORDINATE}."
    for passage in plan.passages:
        name = _passage_name(passage)
        legs = list(pairwise(passage.path))
        yield from (f"There is no room {n} for {name}." for n in passage.rooms if n not in ids)
        if passage.rooms[0] == passage.rooms[1]:
            yield f"A passage joins room {passage.rooms[0]} to itself."
        if not legs or any((a[0] == b[0]) == (a[1] == b[1]) for a, b in legs):
            yield f"The path of {name} needs two or more squares, each in line with the one before."
        elif sum(abs(a[0] - b[0]) + abs(a[1] - b[1]) for a, b in legs) > _MAX_PASSAGE_LENGTH:
            yield f"The path of {name} may be at most {_MAX_PASSAGE_LENGTH} squares long."
    for name, stairs in _named_stairs(plan):
        if stairs.room not in ids:
            yield f"There is no room {stairs.room} for {name}."


def _placement_faults(plan: Plan) -> Iterator[str]:
    rooms = {room.id: room for room in plan.rooms}
    floors = {room.id: set(room_squares(room)) for room in plan.rooms}
    claims = [(f"room {room.id}", room_squares(room)) for room in plan.rooms]
    openings = []
    for passage in plan.passages:
        name = _passage_name(passage)
        path = passage.path
        claims.append((name, path_squares(path)[1:-1]))
        openings.append((name, passage.rooms[0], path[0], direction(path[0], path[1])))
        openings.append((name, passage.rooms[1], path[-1], direction(path[-1], path[-2])))
    for name, stairs in _named_stairs(plan):
        claims.append((name, flight_squares(stairs)))
        openings.append((name, stairs.room, (stairs.x, stairs.y), STEP_BY_SIDE[stairs.side]))

    used = set()
    for name, room, square, step in openings:
        if square not in floors[room] or moved(square, step) in floors[room]:
            yield f"At {list(square)}, {name} must leave room {room} from a square along its wall."
        elif not _meets_floor(rooms[room], square, step):
            yield f"At {list(square)}, {name} misses the wall of room {room}: move it toward the middle."
        elif (square, step) in used:
            yield f"At {list(square)}, {name} shares a doorway with another."
        used.add((square, step))
    owners: dict[Square, str] = {}
    for name, claimed in claims:
        clashes: dict[str, Square] = {}
        for square in claimed:
            if square in owners:
                clashes.setdefault(owners[square], square)
            owners.setdefault(square, name)
        for other, square in clashes.items():
            yield f"At {list(square)}, {name} runs into {other}."


def _meets_floor(room: RoomPlan, square: Square, step: Square) -> bool:
    """Return whether a passage from this square of a room's box finds floor, and not the rock in a corner."""
    x, y = square
    if room.shape == "apse":
        return contains_point(outline(room), (x + 0.5, y + 0.5))
    if room.shape in ("round", "cave", "octagon"):
        beside = [moved(square, sideways) for sideways in perpendiculars(step)]
        return all(0 <= u - room.x < room.width and 0 <= v - room.y < room.height for u, v in beside)
    return True


def _unreachable_room_faults(plan: Plan) -> Iterator[str]:
    reached = room_distances(plan.entrance.room, (passage.rooms for passage in plan.passages))
    for room in plan.rooms:
        if room.id not in reached:
            yield f"No passage leads from the entrance to room {room.id}."


def _key_faults(plan: Plan) -> Iterator[str]:
    ids = {room.id for room in plan.rooms}
    reached = {plan.entrance.room: 0}
    while True:
        usable = (p.rooms for p in plan.passages if p.door != "locked" or p.key is None or p.key in reached)
        count_before = len(reached)
        reached = room_distances(plan.entrance.room, usable)
        if len(reached) == count_before:
            break
    for passage in plan.passages:
        if passage.door == "locked" and passage.key is not None:
            name = _passage_name(passage)
            if passage.key not in ids:
                yield f"There is no room {passage.key} for the key to {name}."
            elif passage.key not in reached:
                yield f"The key to {name} lies in room {passage.key}, which can't be reached first."
