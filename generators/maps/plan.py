"""A site's geometry as it is saved. Places are grid squares; x runs east and y south."""

from collections.abc import Iterable
from itertools import pairwise
from typing import Literal

from msgspec import Struct

FEET_PER_SQUARE = 5
FLIGHT_LENGTH = 2  # squares of steps, at the entrance and at the stairs down

Square = tuple[int, int]
Side = Literal["north", "east", "south", "west"]
Door = Literal["none", "open", "stuck", "locked", "secret"]
Shape = Literal["rectangle", "hall", "L", "T", "cross", "octagon", "round", "apse", "cave"]
Furniture = Literal[
    "none",
    "altar",
    "barrels",
    "crates",
    "fountain",
    "pool",
    "rubble",
    "stalagmites",
    "statue",
    "table",
    "throne",
    "tombs",
    "well",
]

STEP_BY_SIDE: dict[Side, Square] = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}
SIDE_BY_STEP: dict[Square, Side] = {step: side for side, step in STEP_BY_SIDE.items()}


class RoomPlan(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A shape that fills a box, whose northwest square is (x, y).

    It faces the side of its apse, the bar of its T, the upright of its L, and its altar or throne.
    """

    id: int
    shape: Shape
    x: int
    y: int
    width: int
    height: int
    facing: Side = "north"
    furniture: Furniture = "none"


class Passage(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """The path is the last square of the first room, each bend, and the first square of the second.

    Two squares side by side make a door in a shared wall. A locked door's key lies in room `key`.
    """

    rooms: tuple[int, int]
    door: Door
    path: tuple[Square, ...]
    key: int | None = None


class Stairs(Struct, frozen=True, forbid_unknown_fields=True):
    """A flight that leaves a room by one side of its square (x, y)."""

    room: int
    x: int
    y: int
    side: Side


class Plan(Struct, frozen=True, forbid_unknown_fields=True):
    rooms: tuple[RoomPlan, ...]
    passages: tuple[Passage, ...]
    entrance: Stairs
    stairs: Stairs | None = None


class Exit(Struct, frozen=True):
    """A passage as it is seen from one of its rooms. `to` is the other room."""

    to: int
    door: Door
    side: Side
    key: int | None


def direction(start: Square, end: Square) -> Square:
    """Return the step that leads from one square toward another."""
    return (end[0] > start[0]) - (end[0] < start[0]), (end[1] > start[1]) - (end[1] < start[1])


def opposite(step: Square) -> Square:
    return -step[0], -step[1]


def perpendiculars(step: Square) -> tuple[Square, Square]:
    return (step[1], step[0]), (-step[1], -step[0])


def moved(square: Square, step: Square, times: int = 1) -> Square:
    return square[0] + step[0] * times, square[1] + step[1] * times


def squares_ahead(square: Square, step: Square, count: int) -> list[Square]:
    """Return `count` squares in a straight line from a square, which is not one of them."""
    return [moved(square, step, n + 1) for n in range(count)]


def path_squares(path: tuple[Square, ...]) -> list[Square]:
    """Return every square of a path, both ends included."""
    squares = [path[0]]
    for start, end in pairwise(path):
        length = abs(end[0] - start[0]) + abs(end[1] - start[1])
        squares += squares_ahead(start, direction(start, end), length)
    return squares


def flight_squares(stairs: Stairs) -> list[Square]:
    return squares_ahead((stairs.x, stairs.y), STEP_BY_SIDE[stairs.side], FLIGHT_LENGTH)


def all_stairs(plan: Plan) -> list[Stairs]:
    """Return the entrance, and the stairs down if there are any."""
    return [plan.entrance, plan.stairs] if plan.stairs else [plan.entrance]


def exits(plan: Plan, room_id: int) -> list[Exit]:
    """Return a room's exits to other rooms, clockwise from the northwest corner."""
    found = []
    for passage in plan.passages:
        for (here, there), path in ((passage.rooms, passage.path), (passage.rooms[::-1], passage.path[::-1])):
            if here == room_id:
                x, y = path[0]
                dx, dy = direction(path[0], path[1])
                side = SIDE_BY_STEP[dx, dy]
                order = list(STEP_BY_SIDE).index(side), y * dx - x * dy
                found.append((order, Exit(there, passage.door, side, passage.key)))
    return [room_exit for _, room_exit in sorted(found, key=lambda pair: pair[0])]


def room_distances(start: int, joins: Iterable[tuple[int, ...]]) -> dict[int, int]:
    """Return how many passages lie between one room and each that can be reached from it."""
    neighbors: dict[int, list[int]] = {}
    for a, b in joins:
        neighbors.setdefault(a, []).append(b)
        neighbors.setdefault(b, []).append(a)
    found = {start: 0}
    queue = [start]
    for room in queue:
        for other in neighbors.get(room, ()):
            if other not in found:
                found[other] = found[room] + 1
                queue.append(other)
    return found


def without_secrets(plan: Plan) -> Plan:
    """Return the players' plan: no secret passage, nothing only behind one, and every door plain."""
    visible = [passage for passage in plan.passages if passage.door != "secret"]
    known = room_distances(plan.entrance.room, (passage.rooms for passage in visible))
    return Plan(
        tuple(room for room in plan.rooms if room.id in known),
        tuple(
            Passage(passage.rooms, "none" if passage.door == "none" else "open", passage.path)
            for passage in visible
            if passage.rooms[0] in known
        ),
        plan.entrance,
        plan.stairs if plan.stairs and plan.stairs.room in known else None,
    )
