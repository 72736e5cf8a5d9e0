"""From a number of rooms to a finished plan: dig, number, add doors, hide keys, furnish."""

from itertools import count
from math import isqrt

from msgspec.structs import replace

from .. import limits
from ..chance import Stream
from .furniture import furnish
from .geometry import bounds
from .growth import add_rooms
from .loops import add_loops
from .plan import (
    FLIGHT_LENGTH,
    SIDE_BY_STEP,
    Door,
    Passage,
    Plan,
    RoomPlan,
    Square,
    Stairs,
    direction,
    moved,
    room_distances,
    squares_ahead,
)
from .site import Doorway, Link, Site

# The floor of twelve rooms, which with its hatching and legend fills 125 × 105 mm at 3.5 mm a square.
_SIZE_FOR_TWELVE = 33, 25
_DOORS: tuple[Door, ...] = ("none", "open", "stuck", "locked")


def lay_out(rooms: int, stream: Stream, *, cave_percent: int = 10) -> Plan:
    """Return a plan of so many rooms, of which `cave_percent` percent are caves."""
    limits.check_range("The number of rooms", rooms, 3, limits.MAX_ROOMS)
    limits.check_range("The percentage of caves", cave_percent, 0, 100)
    # A site that will not fit is dug anew, and in the end on more ground, so that this always ends.
    tries_per_size = _tries_per_size(rooms)
    plans = (_try_plan(rooms, cave_percent, tries // tries_per_size, stream) for tries in count())
    return next(plan for plan in plans if plan)


def _tries_per_size(rooms: int) -> int:
    if rooms <= 12:
        return 60
    return 4 if rooms <= 30 else 1


def _site_size(rooms: int, cave_percent: int, extra_squares: int) -> tuple[int, int]:
    if rooms < 10:
        twelfths = rooms + 2
    elif rooms <= 12:
        twelfths = min(rooms + 1, 12)
    else:
        twelfths = rooms + rooms // 8
    width, height = (isqrt(side * side * twelfths // 12) + extra_squares for side in _SIZE_FOR_TWELVE)
    if rooms > 12:  # Caves take more ground than built rooms.
        width, height = (side + side * cave_percent // 600 for side in (width, height))
    return width, height


def _min_loops(rooms: int) -> int:
    if rooms < 6:
        return 0
    return 1 if rooms < 10 else 2


def _try_plan(rooms: int, cave_percent: int, extra_squares: int, stream: Stream) -> Plan | None:
    """Dig one site. Return its plan, or None if it is not good enough."""
    site = Site(*_site_size(rooms, cave_percent, extra_squares))
    entrance = add_rooms(site, rooms, cave_percent, stream)
    if not entrance or (rooms <= 30 and not extra_squares and _is_too_tall(site)):
        return None
    tree = list(site.links)
    loops = add_loops(site, 1 + rooms // 4, stream)
    if len(loops) < _min_loops(rooms):
        return None
    # The best loop stays in plain sight, and a secret passage needs the length for a door at each end.
    secret = stream.shuffled(link for link in loops[1:] if len(link.corridor) > 1)[: (len(loops) + 1) // 3]
    if rooms >= 10 and not secret:
        return None
    visible = tree + [link for link in loops if link not in secret]
    stairs_down = _add_stairs_down(site, visible)
    if not stairs_down:
        return None

    ids = _number_rooms(tree, rooms)
    to_origin = -min(x for x, _ in site.taken), -min(y for _, y in site.taken)

    def as_stairs(doorway: Doorway) -> Stairs:
        return Stairs(ids[doorway.room], *moved(doorway.square, to_origin), SIDE_BY_STEP[doorway.step])

    passages = []
    for link in site.links:
        door = "secret" if link in secret else _pick_door(site, link, stream)
        path = tuple(moved(square, to_origin) for square in _corners(link))
        start, end = (ids[room] for room in link.rooms)
        starts_in_cave, ends_in_cave = (site.rooms[room].shape == "cave" for room in link.rooms)
        # The door is at the start of a path, where it should be in a built wall.
        if starts_in_cave or (not ends_in_cave and end > start):
            passages.append(Passage((end, start), door, path[::-1]))
        else:
            passages.append(Passage((start, end), door, path))
    passages.sort(key=lambda passage: sorted(passage.rooms))

    numbered: list[RoomPlan] = []
    for index, number in ids.items():
        room = site.rooms[index]
        room = replace(room, id=number, x=room.x + to_origin[0], y=room.y + to_origin[1])
        doors = [moved(doorway.square, to_origin) for doorway in site.doors[index]]
        numbered.append(furnish(room, doors, [other.furniture for other in numbered[-11:]], stream))
    return Plan(tuple(numbered), _hide_keys(passages, stream), as_stairs(entrance), as_stairs(stairs_down))


def _is_too_tall(site: Site) -> bool:
    """Return whether the map would be too tall for its page."""
    left, top, right, bottom = bounds(site.taken)
    return right - left < 1.15 * (bottom - top)


def _add_stairs_down(site: Site, links: list[Link]) -> Doorway | None:
    """Dig stairs far from the entrance. Return their doorway, or None if there is no place for them."""
    depths = room_distances(0, (link.rooms for link in links))
    deepest = max(depths.values())
    far = [doorway for room in site.doorways for doorway in room if 4 * depths[doorway.room] >= 3 * deepest]
    for doorway in sorted(far, key=lambda doorway: (-depths[doorway.room], doorway.off_center)):
        steps = squares_ahead(doorway.square, doorway.step, FLIGHT_LENGTH)
        if site.is_free(doorway) and site.can_dig(doorway, steps):
            site.take(steps)
            site.doors[doorway.room].append(doorway)
            return doorway
    return None


def _number_rooms(tree: list[Link], rooms: int) -> dict[int, int]:
    """Return each room's number by its index.

    They run as one would explore, a wing at a time and side rooms first, so that numbers lie together.
    """
    children: list[list[int]] = [[] for _ in range(rooms)]
    wing_size = [1] * rooms
    for link in reversed(tree):
        children[link.start.room].append(link.end.room)
        wing_size[link.start.room] += wing_size[link.end.room]
    ids: dict[int, int] = {}
    stack = [0]
    while stack:
        room = stack.pop()
        ids[room] = len(ids) + 1
        stack += sorted(children[room], key=lambda child: -wing_size[child])
    return ids


def _corners(link: Link) -> list[Square]:
    """Return the two ends of a link, with each bend between them."""
    path = [link.start.square, *link.corridor, link.end.square]
    bends = [
        b for a, b, c in zip(path, path[1:], path[2:], strict=False) if direction(a, b) != direction(b, c)
    ]
    return [path[0], *bends, path[-1]]


def _pick_door(site: Site, link: Link, stream: Stream) -> Door:
    caves = sum(site.rooms[room].shape == "cave" for room in link.rooms)
    if caves == 2:
        weights = (88, 4, 5, 3)
    elif caves == 1:
        weights = (50, 24, 16, 10)
    elif link.corridor:
        weights = (22, 46, 17, 15)
    else:
        weights = (0, 62, 20, 18)
    return stream.weighted(_DOORS, weights)


def _hide_keys(passages: list[Passage], stream: Stream) -> tuple[Passage, ...]:
    """Return the passages with a key for each lock, in a lower-numbered room than the door's far side.

    Every room is joined to a lower-numbered one, so exploring in order finds each key before its lock.
    A door is stuck instead if no room is left for its key.
    """
    used: set[int] = set()
    result = []
    for passage in passages:
        if passage.door == "locked":
            far_side = max(passage.rooms)
            earlier = range(max(1, far_side - 7), far_side)
            rooms = [room for room in earlier if room not in used and room not in passage.rooms]
            if rooms:
                key = stream.pick(rooms)
                used.add(key)
                passage = replace(passage, key=key)
            else:
                passage = replace(passage, door="stuck")
        result.append(passage)
    return tuple(result)
