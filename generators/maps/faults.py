"""What can be wrong with a plan that was edited by hand."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

import msgspec

from .. import limits
from .geometry import inside
from .plan import STEPS, Passage, Plan, Room, Square, Stairs, distances, flight, heading, moved, walk
from .shapes import outline, squares

FARTHEST = 200  # squares from the origin
LARGEST = 30  # side of a room
LONGEST = 200  # squares of one passage
PASSAGES = 4 * limits.ROOMS
LAST_ID = 999


def check(plan: Plan) -> list[str]:
    """Every fault in a plan, each as a sentence. A room behind a secret door is no fault."""
    return flaws(plan) or [*_unreachable(plan), *_keys(plan)]


def flaws(plan: Plan) -> list[str]:
    """The faults that would stop a plan from being drawn truly."""
    try:
        msgspec.convert(msgspec.to_builtins(plan), Plan)
    except msgspec.ValidationError as error:
        return [f"The map has a wrong value: {error}."]
    if not 1 <= len(plan.rooms) <= limits.ROOMS:
        return [f"A map must have from 1 to {limits.ROOMS} rooms, not {len(plan.rooms):,}."]
    if len(plan.passages) > PASSAGES:
        return [f"A map may have at most {PASSAGES} passages, not {len(plan.passages):,}."]
    # Ground is surveyed only once every size is known to be small.
    return list(dict.fromkeys(list(_measures(plan)) or _ground(plan)))


def _name(passage: Passage) -> str:
    return f"the passage from room {passage.rooms[0]} to room {passage.rooms[1]}"


def _flights(plan: Plan) -> list[tuple[str, Stairs]]:
    return [("the entrance", plan.entrance), *([("the stairway", plan.stairs)] if plan.stairs else [])]


def _measures(plan: Plan) -> Iterator[str]:
    ids = Counter(room.id for room in plan.rooms)
    for room in plan.rooms:
        least = 2 if room.shape == "rectangle" else 3
        if ids[room.id] > 1:
            yield f"More than one room has the id {room.id}."
        if not 1 <= room.id <= LAST_ID:
            yield f"A room's id must be from 1 to {LAST_ID}, not {room.id}."
        if not (least <= room.width <= LARGEST and least <= room.height <= LARGEST):
            yield f"Room {room.id} must be from {least} to {LARGEST} squares in width and in height."
        if max(abs(room.x), abs(room.y)) > FARTHEST:
            yield f"Room {room.id} must have its x and y from -{FARTHEST} to {FARTHEST}."
    for passage in plan.passages:
        name, legs = _name(passage), list(pairwise(passage.path))
        yield from (f"There is no room {n} for {name}." for n in passage.rooms if n not in ids)
        if passage.rooms[0] == passage.rooms[1]:
            yield f"A passage joins room {passage.rooms[0]} to itself."
        if not legs or any((a[0] == b[0]) == (a[1] == b[1]) for a, b in legs):
            yield f"The path of {name} needs two or more squares, each in line with the one before."
        elif sum(abs(a[0] - b[0]) + abs(a[1] - b[1]) for a, b in legs) > LONGEST:
            yield f"The path of {name} may be at most {LONGEST} squares long."
    for name, stairs in _flights(plan):
        if stairs.room not in ids:
            yield f"There is no room {stairs.room} for {name}."


def _ground(plan: Plan) -> Iterator[str]:
    rooms = {room.id: room for room in plan.rooms}
    floors = {room.id: set(squares(room)) for room in plan.rooms}
    claims = [(f"room {room.id}", squares(room)) for room in plan.rooms]
    mouths = []
    for passage in plan.passages:
        name, path = _name(passage), passage.path
        claims.append((name, walk(path)[1:-1]))
        mouths.append((name, passage.rooms[0], path[0], heading(path[0], path[1])))
        mouths.append((name, passage.rooms[1], path[-1], heading(path[-1], path[-2])))
    for name, stairs in _flights(plan):
        claims.append((name, flight(stairs)))
        mouths.append((name, stairs.room, (stairs.x, stairs.y), STEPS[stairs.side]))

    used = set()
    for name, room, square, step in mouths:
        if square not in floors[room] or moved(square, step) in floors[room]:
            yield f"At {list(square)}, {name} must leave room {room} from a square along its wall."
        elif not _squarely(rooms[room], square, step):
            yield f"At {list(square)}, {name} misses the wall of room {room}: move it toward the middle."
        elif (square, step) in used:
            yield f"At {list(square)}, {name} shares a doorway with another."
        used.add((square, step))
    owners: dict[Square, str] = {}
    for name, ground in claims:
        clashes: dict[str, Square] = {}
        for square in ground:
            if square in owners:
                clashes.setdefault(owners[square], square)
            owners.setdefault(square, name)
        for other, square in clashes.items():
            yield f"At {list(square)}, {name} runs into {other}."


def _squarely(room: Room, square: Square, step: Square) -> bool:
    """Whether a passage from this square of a room's box finds floor, and not the rock in a corner."""
    (x, y), along = square, (step[1], step[0])
    if room.shape == "apse":
        return inside(outline(room), (x + 0.5, y + 0.5))
    if room.shape in ("round", "cave", "octagon"):
        beside = [moved(square, along, way) for way in (-1, 1)]
        return all(0 <= u - room.x < room.width and 0 <= v - room.y < room.height for u, v in beside)
    return True


def _unreachable(plan: Plan) -> Iterator[str]:
    reached = distances(plan.entrance.room, (passage.rooms for passage in plan.passages))
    for room in plan.rooms:
        if room.id not in reached:
            yield f"No passage leads from the entrance to room {room.id}."


def _keys(plan: Plan) -> Iterator[str]:
    ids = {room.id for room in plan.rooms}
    reached = {plan.entrance.room: 0}
    while True:
        usable = (p.rooms for p in plan.passages if p.door != "locked" or p.key is None or p.key in reached)
        before, reached = reached, distances(plan.entrance.room, usable)
        if len(reached) == len(before):
            break
    for passage in plan.passages:
        if passage.door == "locked" and passage.key is not None:
            if passage.key not in ids:
                yield f"There is no room {passage.key} for the key to {_name(passage)}."
            elif passage.key not in reached:
                yield f"The key to {_name(passage)} lies in room {passage.key}, which can't be reached first."
