"""A site while it is being dug: what is taken, and what lies too near it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from .plan import RoomPlan, Square, moved
from .shapes import door_places, room_squares

_NO_ROOM = -1  # The owner of corridors and stairs.
STEPS_AROUND = [(x, y) for y in (-1, 0, 1) for x in (-1, 0, 1)]


class Doorway(NamedTuple):
    """A place for a door: a square of a room, and the step out of it."""

    room: int
    square: Square
    step: Square
    off_center: int  # Half squares from the middle of its wall.


class Link(NamedTuple):
    """A passage between two doorways. It has no corridor if the rooms share a wall."""

    start: Doorway
    end: Doorway
    corridor: list[Square]

    @property
    def rooms(self) -> tuple[int, int]:
        return self.start.room, self.end.room


class Site:
    """Rooms are known by their index here, and get their numbers last."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.rooms: list[RoomPlan] = []
        self.doorways: list[list[Doorway]] = []  # By room: where a door could be.
        self.doors: list[list[Doorway]] = []  # By room: where a door is.
        self.neighbors: list[list[int]] = []
        self.links: list[Link] = []
        self.taken: set[Square] = set()
        self.bays: list[set[Square]] = []  # Rock that is not dug while there is other ground.
        self.owners_near: dict[Square, set[int]] = {}  # The rooms on or beside each square.

    def take(self, ground: Iterable[Square], owner: int = _NO_ROOM) -> None:
        for x, y in ground:
            self.taken.add((x, y))
            for dx, dy in STEPS_AROUND:
                self.owners_near.setdefault((x + dx, y + dy), set()).add(owner)

    def add_room(self, room: RoomPlan) -> None:
        index = len(self.rooms)
        self.rooms.append(room)
        self.doorways.append(
            [
                Doorway(index, moved(square, (room.x, room.y)), step, off_center)
                for square, step, off_center in door_places(replace(room, x=0, y=0))
            ]
        )
        self.doors.append([])
        self.neighbors.append([])
        self.take(room_squares(room), index)

    def add_link(self, link: Link) -> None:
        self.links.append(link)
        self.take(link.corridor)
        for here, there in ((link.start, link.end), (link.end, link.start)):
            self.doors[here.room].append(here)
            self.neighbors[here.room].append(there.room)

    def is_clear(self, square: Square, *may_touch: int) -> bool:
        """Return whether a square is in bounds, a square of rock away from all but the given rooms."""
        owners = self.owners_near.get(square)
        if owners and (square in self.taken or not owners.issubset(may_touch)):
            return False
        for bay in self.bays:
            if square in bay:
                return False
        return 0 <= square[0] < self.width and 0 <= square[1] < self.height

    def can_dig(self, doorway: Doorway, corridor: Sequence[Square]) -> bool:
        if not corridor:
            return True
        return self.is_clear(corridor[0], doorway.room) and all(map(self.is_clear, corridor[1:]))

    def is_free(self, doorway: Doorway) -> bool:
        """Return whether a doorway is well away from the room's other doors."""
        x, y = doorway.square
        return all(
            abs(door.square[0] - x) + abs(door.square[1] - y) >= (4 if door.step == doorway.step else 2)
            for door in self.doors[doorway.room]
        )

    def passages_between(self, start: int, end: int, limit: int) -> int:
        """Return how many passages lie between two rooms, or `limit` if that is fewer."""
        reached = {start}
        for count in range(1, limit):
            reached = {other for room in reached for other in self.neighbors[room]}
            if end in reached:
                return count
        return limit
