"""Which furniture a room gets, and the floor that is left for a room's number and trap mark."""

from collections.abc import Sequence

from msgspec.structs import replace

from ..chance import Stream
from .geometry import Box, Point, bounds, contains_box, distance, interpolate, overlaps
from .pieces import Furnishing, draw_furniture, draw_pillars, draw_wear
from .plan import Furniture, Plan, RoomPlan, Shape, Square, all_stairs
from .shapes import door_places, outline, room_center
from .svg import Figure

_STOREROOM_FURNITURE: tuple[Furniture, ...] = ("barrels", "crates", "rubble")
_RARE_FURNITURE: tuple[Furniture, ...] = ("fountain", "throne", "well")
FURNITURE_BY_SHAPE: dict[Shape, tuple[Furniture, ...]] = {
    "rectangle": (*_STOREROOM_FURNITURE, "table", "tombs", "tombs", "statue", "well"),
    "hall": ("throne", "throne", "statue", "altar"),
    "L": (*_STOREROOM_FURNITURE, "table"),
    "T": ("statue", "altar", "tombs", "rubble"),
    "cross": ("statue", "fountain", "altar"),
    "octagon": ("fountain", "well", "statue"),
    "round": ("fountain", "well", "statue"),
    "apse": ("altar", "altar", "statue", "throne"),
    "cave": ("pool", "stalagmites", "rubble"),
}


def furnish(room: RoomPlan, doors: Sequence[Square], nearby: Sequence[Furniture], stream: Stream) -> RoomPlan:
    """Return the room with furniture that suits it and blocks nothing, or else as it was."""
    if not stream.chance(62 if room.shape in ("rectangle", "L") else 85):
        return room
    for kind in sorted(stream.shuffled(FURNITURE_BY_SHAPE[room.shape]), key=nearby.count):
        if nearby.count(kind) >= _max_nearby(room, kind):
            break
        choice = replace(room, furniture=kind)
        if _fits(choice, doors):
            return choice
    return room


def _max_nearby(room: RoomPlan, kind: Furniture) -> int:
    if room.shape == "cave":
        return 3
    return 1 if kind in _RARE_FURNITURE else 2


def can_hold(plan: Plan, room: RoomPlan, kind: Furniture) -> bool:
    """Return whether this furniture would be clear of the room's walls, doors, stairs and number."""
    doors = [
        passage.path[end] for passage in plan.passages for end in (0, -1) if passage.rooms[end] == room.id
    ]
    doors += [(stairs.x, stairs.y) for stairs in all_stairs(plan) if stairs.room == room.id]
    return _fits(replace(room, furniture=kind), doors)


def _fits(room: RoomPlan, doors: Sequence[Square]) -> bool:
    if room.furniture == "well" and min(room.width, room.height) < 4:
        return False
    line = outline(room)
    boxes = _bounding_boxes(draw_furniture(room))
    blocked = [(x + 0.1, y + 0.1, x + 0.9, y + 0.9) for x, y in doors] + _bounding_boxes(draw_pillars(room))
    if room.shape == "cave":  # its wall may stand well inside its box
        middle = room_center(room)
        sills = [(x + 0.5, y + 0.5) for x, y in doors]
        blocked += [bounds([interpolate(sill, middle, 0.7 / distance(sill, middle))], 0.2) for sill in sills]
    clear = all(
        contains_box(line, box) and not any(overlaps(box, other) for other in blocked) for box in boxes
    )
    enough = len(boxes) >= (5 if room.furniture in ("rubble", "stalagmites") else 1)
    return enough and clear and len(_free_label_spots(room)) == 2


def draw_furnishings(room: RoomPlan) -> list[Figure]:
    """Return everything that is drawn on a room's floor: pillars, furniture and wear."""
    pieces = draw_pillars(room) + draw_furniture(room)
    # The floor stays bare wherever the GM's map may have a label or a door, on the player's map too.
    labels = [(x - 0.9, y - 0.6, x + 0.9, y + 0.6) for x, y in label_spots(room)]
    blocked = _bounding_boxes(pieces) + labels + _doorway_boxes(room, 0.3)
    return [figure for piece in pieces for figure in piece] + draw_wear(room, blocked)


def label_spots(room: RoomPlan) -> tuple[Point, Point]:
    """Return where the number and the trap mark go. Neither depends on the other being drawn."""
    x, y = room_center(room)
    spots = _free_label_spots(room)
    spots += [(x, y), (x + 0.8, y + 0.8)][len(spots) :]  # a room edited until it is too full
    return spots[0], spots[1]


# Offsets from a room's middle, the nearest and straightest first.
_LABEL_OFFSETS = sorted(
    ((x / 4, y / 4) for x in range(-9, 10) for y in range(-9, 10)),
    key=lambda xy: (xy[0] * xy[0] + xy[1] * xy[1] + 2 * abs(xy[0] * xy[1]), -xy[1], -xy[0]),
)


def _free_label_spots(room: RoomPlan) -> list[Point]:
    """Return a free place for the number and then one for the trap mark, as far as there are any."""
    x, y = room_center(room)
    line = outline(room)
    blocked = _bounding_boxes(draw_pillars(room) + draw_furniture(room)) + _doorway_boxes(room, 0.38)
    spots = []
    for half_width, half_height in ((0.25 + 0.3 * len(str(room.id)), 0.52), (0.42, 0.4)):
        for dx, dy in _LABEL_OFFSETS:
            box = x + dx - half_width, y + dy - half_height, x + dx + half_width, y + dy + half_height
            with_margin = box[0] - 0.06, box[1] - 0.06, box[2] + 0.06, box[3] + 0.06
            if not any(overlaps(box, other) for other in blocked) and contains_box(line, with_margin):
                spots.append((x + dx, y + dy))
                blocked.append(box)
                break
        else:
            break
    return spots


def _doorway_boxes(room: RoomPlan, reach: float) -> list[Box]:
    """Return a box around each place where a door might be."""
    # With any leeway, the cracks in the floor of a saved map would move.
    places = door_places(replace(room, id=0, x=0, y=0, furniture="none"), cave_leeway=0)
    middles = [(room.x + x + (1 + dx) / 2, room.y + y + (1 + dy) / 2) for (x, y), (dx, dy), _ in places]
    return [bounds([middle], reach) for middle in middles]


def _bounding_boxes(pieces: list[Furnishing]) -> list[Box]:
    return [bounds(point for figure in piece for point in figure.line) for piece in pieces]
