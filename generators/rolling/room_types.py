"""What each room of a site was for, chosen to suit its size and its furniture."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from ..chance import Stream
from ..maps import Plan, RoomPlan
from ..maps.furniture import FURNITURE_BY_SHAPE, can_hold
from ..model.labels import Words
from ..model.rulebook import RoomType

# These need no word in a room's text.
_DEBRIS = ("none", "rubble", "stalagmites")
_SIZES = ("small", "middling", "large")
_MAX_SMALL_AREA = 20  # In squares.
_MIN_LARGE_AREA = 40


def _size_of(room: RoomPlan) -> str:
    area = room.width * room.height
    if area <= _MAX_SMALL_AREA:
        return "small"
    return "large" if area >= _MIN_LARGE_AREA else "middling"


def _size_mismatch(room_type: RoomType, room: RoomPlan) -> int:
    """Return how many sizes apart the room and the type are: 0, 1 or 2."""
    return abs(_SIZES.index(_size_of(room)) - _SIZES.index(room_type.size))


def plain_name(room: RoomPlan, words: Words) -> str:
    """Return a name from the room's looks, for a site with more rooms than its theme has types."""
    by_size = words.room_small if _size_of(room) == "small" else words.room_other
    return getattr(words, f"room_{room.furniture}", "") or getattr(words, f"room_{room.shape}", by_size)


def choose_room_type(
    room_types: Sequence[RoomType], room: RoomPlan, stream: Stream, taken: Collection[str], *, furnished: bool
) -> RoomType | None:
    """Return a type that is not taken, if any. A `furnished` room gets only one that suits its furniture."""
    free = [each for each in stream.shuffled(room_types) if each.name not in taken]
    if furnished:
        suited = (room.furniture, "none") if room.furniture in _DEBRIS else (room.furniture,)
        free = [each for each in free if each.furniture in suited and _size_mismatch(each, room) < 2]

    def cost(room_type: RoomType) -> float:
        shape_bonus = 0.5 if room_type.furniture in FURNITURE_BY_SHAPE[room.shape] else 0.0
        return _size_mismatch(room_type, room) - shape_bonus + 1.3 * stream.random()

    return min(free, key=cost, default=None)


def furnish(plan: Plan, room: RoomPlan, room_type: RoomType) -> RoomPlan:
    """Return the room with the type's own furniture if that fits, and with no other but debris."""
    if room_type.furniture != "none" and can_hold(plan, room, room_type.furniture):
        return replace(room, furniture=room_type.furniture)
    return room if room.furniture in _DEBRIS else replace(room, furniture="none")
