"""A site while it is being dug: what is taken, and what lies too near it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from .plan import Room, Square, moved
from .shapes import doorways, squares

CORRIDOR = -1
AROUND = [(x, y) for y in (-1, 0, 1) for x in (-1, 0, 1)]


class Doorway(NamedTuple):
    room: int
    square: Square
    step: Square
    off_center: int


class Link(NamedTuple):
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
        self.rooms: list[Room] = []
        self.doorways: list[list[Doorway]] = []
        self.doors: list[list[Doorway]] = []
        self.neighbors: list[list[int]] = []
        self.links: list[Link] = []
        self.taken: set[Square] = set()
        self.near: dict[Square, set[int]] = {}

    def take(self, ground: Iterable[Square], owner: int = CORRIDOR) -> None:
        for x, y in ground:
            self.taken.add((x, y))
            for dx, dy in AROUND:
                self.near.setdefault((x + dx, y + dy), set()).add(owner)

    def add(self, room: Room) -> None:
        index, corner = len(self.rooms), (room.x, room.y)
        ways = doorways(replace(room, x=0, y=0))
        self.rooms.append(room)
        self.doorways.append([Doorway(index, moved(at, corner), step, off) for at, step, off in ways])
        self.doors.append([])
        self.neighbors.append([])
        self.take(squares(room), index)

    def join(self, link: Link) -> None:
        self.links.append(link)
        self.take(link.corridor)
        for here, there in ((link.start, link.end), (link.end, link.start)):
            self.doors[here.room].append(here)
            self.neighbors[here.room].append(there.room)

    def clear(self, square: Square, *beside: int) -> bool:
        """Whether a square is in bounds, with a square of rock between it and all but the given rooms."""
        near = self.near.get(square)
        if near and (square in self.taken or not near.issubset(beside)):
            return False
        return 0 <= square[0] < self.width and 0 <= square[1] < self.height

    def can_dig(self, way: Doorway, corridor: Sequence[Square]) -> bool:
        return not corridor or (self.clear(corridor[0], way.room) and all(map(self.clear, corridor[1:])))

    def unused(self, way: Doorway) -> bool:
        """Whether a doorway is well away from the room's other doors."""
        (x, y), doors = way.square, self.doors[way.room]
        return all(
            abs(door.square[0] - x) + abs(door.square[1] - y) >= (4 if door.step == way.step else 2)
            for door in doors
        )

    def steps_between(self, start: int, end: int, most: int) -> int:
        ring = {start}
        for steps in range(1, most):
            ring = {other for room in ring for other in self.neighbors[room]}
            if end in ring:
                return steps
        return most
