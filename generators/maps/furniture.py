"""Which furniture a room gets, and the floor that is left for a room's number and trap mark."""

from collections.abc import Sequence

from msgspec.structs import replace

from ..chance import Stream
from .geometry import Box, Point, between, bounds, distance, holds, overlap
from .ink import Mark
from .pieces import Piece, furniture, pillars, wear
from .plan import Furniture, Plan, Room, Shape, Square
from .shapes import doorways, heart, outline

STORES: tuple[Furniture, ...] = ("barrels", "crates", "rubble")
SINGLE: tuple[Furniture, ...] = ("fountain", "throne", "well")
SUITS: dict[Shape, tuple[Furniture, ...]] = {
    "rectangle": (*STORES, "table", "tombs", "tombs", "statue", "well"),
    "hall": ("throne", "throne", "statue", "altar"),
    "L": (*STORES, "table"),
    "T": ("statue", "altar", "tombs", "rubble"),
    "cross": ("statue", "fountain", "altar"),
    "octagon": ("fountain", "well", "statue"),
    "round": ("fountain", "well", "statue"),
    "apse": ("altar", "altar", "statue", "throne"),
    "cave": ("pool", "stalagmites", "rubble"),
}


def furnished(room: Room, doors: Sequence[Square], nearby: Sequence[Furniture], stream: Stream) -> Room:
    """The room with furniture that suits it and is in nobody's way, or as it was."""
    if not stream.chance(62 if room.shape in ("rectangle", "L") else 85):
        return room
    for kind in sorted(stream.shuffled(SUITS[room.shape]), key=nearby.count):
        if nearby.count(kind) >= (3 if room.shape == "cave" else 1 if kind in SINGLE else 2):
            break
        if _fits(choice := replace(room, furniture=kind), doors):
            return choice
    return room


def can_hold(plan: Plan, room: Room, kind: Furniture) -> bool:
    """Whether this furniture would be clear of the room's walls, doors, stairs and number."""
    doors = [way.path[end] for way in plan.passages for end in (0, -1) if way.rooms[end] == room.id]
    doors += [(way.x, way.y) for way in (plan.entrance, plan.stairs) if way and way.room == room.id]
    return _fits(replace(room, furniture=kind), doors)


def _fits(room: Room, doors: Sequence[Square]) -> bool:
    if room.furniture == "well" and min(room.width, room.height) < 4:
        return False
    line, boxes = outline(room), _boxes(furniture(room))
    blocked = [(x + 0.1, y + 0.1, x + 0.9, y + 0.9) for x, y in doors] + _boxes(pillars(room))
    if room.shape == "cave":  # its wall may stand well inside its box
        middle, sills = heart(room), [(x + 0.5, y + 0.5) for x, y in doors]
        blocked += [bounds([between(at, middle, 0.7 / distance(at, middle))], 0.2) for at in sills]
    clear = all(holds(line, box) and not any(overlap(box, other) for other in blocked) for box in boxes)
    enough = len(boxes) >= (5 if room.furniture in ("rubble", "stalagmites") else 1)
    return enough and clear and len(_free_spots(room)) == 2


def furnishings(room: Room) -> list[Mark]:
    pieces = pillars(room) + furniture(room)
    # The floor stays bare wherever the GM's map may have a label or a door, on the player's map too.
    labels = [(x - 0.9, y - 0.6, x + 0.9, y + 0.6) for x, y in label_spots(room)]
    return [mark for piece in pieces for mark in piece] + wear(
        room, _boxes(pieces) + labels + _sills(room, 0.3)
    )


def label_spots(room: Room) -> tuple[Point, Point]:
    """Where the number and the trap mark go. Neither depends on the other being drawn."""
    (x, y), spots = heart(room), _free_spots(room)
    spots += [(x, y), (x + 0.8, y + 0.8)][len(spots) :]  # a room edited until it is too full
    return spots[0], spots[1]


_NUDGES = sorted(
    ((x / 4, y / 4) for x in range(-9, 10) for y in range(-9, 10)),
    key=lambda at: (at[0] * at[0] + at[1] * at[1] + 2 * abs(at[0] * at[1]), -at[1], -at[0]),
)


def _free_spots(room: Room) -> list[Point]:
    (x, y), line = heart(room), outline(room)
    blocked, spots = _boxes(pillars(room) + furniture(room)) + _sills(room, 0.38), []
    for wide, high in ((0.25 + 0.3 * len(str(room.id)), 0.52), (0.42, 0.4)):
        for dx, dy in _NUDGES:
            box = x + dx - wide, y + dy - high, x + dx + wide, y + dy + high
            with_margin = box[0] - 0.06, box[1] - 0.06, box[2] + 0.06, box[3] + 0.06
            if not any(overlap(box, other) for other in blocked) and holds(line, with_margin):
                spots.append((x + dx, y + dy))
                blocked.append(box)
                break
        else:
            break
    return spots


def _sills(room: Room, reach: float) -> list[Box]:
    """Around each place where a door might be."""
    ways = doorways(replace(room, id=0, x=0, y=0, furniture="none"))
    middles = [(room.x + x + (1 + dx) / 2, room.y + y + (1 + dy) / 2) for (x, y), (dx, dy), _ in ways]
    return [bounds([middle], reach) for middle in middles]


def _boxes(pieces: list[Piece]) -> list[Box]:
    return [bounds(point for mark in piece for point in mark.line) for piece in pieces]
