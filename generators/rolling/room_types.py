"""What each room of a site was for, chosen to suit its size and its furniture."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from ..chance import Stream
from ..maps import Plan, Room
from ..maps.furniture import SUITS, can_hold
from ..model.rulebook import RoomType

# These need no word in a room's text.
_DEBRIS = ("none", "rubble", "stalagmites")
_SMALL, _LARGE = 20, 40  # Squares.
_BY_FURNITURE = {
    "altar": "Shrine",
    "barrels": "Cellar",
    "crates": "Storeroom",
    "fountain": "Fountain Room",
    "pool": "Wet Cave",
    "statue": "Statue Room",
    "table": "Mess Room",
    "throne": "Throne Room",
    "tombs": "Crypt",
    "well": "Well Room",
}
_BY_SHAPE = {"hall": "Hall", "cave": "Cave", "round": "Rotunda", "cross": "Crossing", "apse": "Vault"}


def _misfit(chamber: RoomType, room: Room) -> int:
    area = room.width * room.height
    size = 0 if area <= _SMALL else 2 if area >= _LARGE else 1
    return abs(size - ("small", "middling", "large").index(chamber.size))


def plain_name(room: Room) -> str:
    """For a site with more rooms than its theme has."""
    by_size = "Cell" if room.width * room.height <= _SMALL else "Chamber"
    return _BY_FURNITURE.get(room.furniture) or _BY_SHAPE.get(room.shape, by_size)


def choose_room_type(
    chambers: Sequence[RoomType], room: Room, stream: Stream, taken: Collection[str], *, furnished: bool
) -> RoomType | None:
    """One that is not taken. In a room that is `furnished` for good, only one that suits what is there."""
    free = [each for each in stream.shuffled(chambers) if each.name not in taken]
    if furnished:
        suited = (room.furniture, "none") if room.furniture in _DEBRIS else (room.furniture,)
        free = [each for each in free if each.furniture in suited and _misfit(each, room) < 2]

    def cost(chamber: RoomType) -> float:
        return _misfit(chamber, room) - 0.5 * (chamber.furniture in SUITS[room.shape]) + 1.3 * stream.random()

    return min(free, key=cost, default=None)


def furnish(plan: Plan, room: Room, chamber: RoomType) -> Room:
    """The room with the chamber's own furniture if that fits, and with no other but debris."""
    if chamber.furniture != "none" and can_hold(plan, room, chamber.furniture):
        return replace(room, furniture=chamber.furniture)
    return room if room.furniture in _DEBRIS else replace(room, furniture="none")
