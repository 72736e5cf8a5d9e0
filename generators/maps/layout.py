"""From a number of rooms to a finished plan: dig, number, hang the doors, hide the keys, furnish."""

from collections import Counter
from itertools import count
from math import isqrt

from msgspec.structs import replace

from .. import limits
from ..chance import Stream
from .furniture import furnished
from .geometry import bounds
from .growth import grow
from .loops import add_loops
from .plan import FLIGHT, SIDES, Door, Passage, Plan, Room, Square, Stairs, distances, heading, moved
from .site import Doorway, Link, Site

# The floor of twelve rooms, which with its hatching and legend fills 125 × 105 mm at 3.5 mm a square.
TWELVE = 33, 25
DOORS: tuple[Door, ...] = ("none", "open", "stuck", "locked")


def lay_out(rooms: int, stream: Stream, *, natural: int = 10) -> Plan:
    """A site of so many rooms, of which `natural` percent are caves."""
    limits.check_range("The number of rooms", rooms, 3, limits.ROOMS)
    limits.check_range("The percentage of caves", natural, 0, 100)
    # A site that will not fit is dug anew, and in the end on more ground, so that this always ends.
    patience = 60 if rooms <= 12 else 4 if rooms <= 30 else 1
    plans = (_attempt(rooms, natural, tries // patience, stream) for tries in count())
    return next(plan for plan in plans if plan)


def _attempt(rooms: int, natural: int, slack: int, stream: Stream) -> Plan | None:
    share = rooms + 2 if rooms < 10 else min(rooms + 1, 12) if rooms <= 12 else rooms + rooms // 20
    width, height = (isqrt(side * side * share // 12) + slack for side in TWELVE)
    if rooms > 12:  # caves take more ground than built rooms
        width, height = (side + side * natural // 600 for side in (width, height))
    site = Site(width, height)
    entrance = grow(site, rooms, natural, stream)
    if not entrance or (rooms <= 30 and not slack and _lopsided(site)):
        return None
    tree = list(site.links)
    loops = add_loops(site, 1 + rooms // 4, stream)
    if len(loops) < (0 if rooms < 6 else 1 if rooms < 10 else 2):
        return None
    # The best loop stays in plain sight, and a secret passage needs the length for a door at each end.
    secret = stream.shuffled(link for link in loops[1:] if len(link.corridor) > 1)[: (len(loops) + 1) // 3]
    if rooms >= 10 and not secret:
        return None
    plain = tree + [link for link in loops if link not in secret]
    down = _stairs_down(site, plain)
    if not down:
        return None

    ids = _numbers(tree, rooms)
    left = min(x for x, _ in site.taken)
    top = min(y for _, y in site.taken)

    def stairs(way: Doorway) -> Stairs:
        return Stairs(ids[way.room], way.square[0] - left, way.square[1] - top, SIDES[way.step])

    passages = []
    for link in site.links:
        door = "secret" if link in secret else _door(site, link, stream)
        path = [(x - left, y - top) for x, y in _corners(link)]
        a, b = (ids[room] for room in link.rooms)
        # The door hangs at the start of a path, where it should be in a built wall.
        if site.rooms[link.start.room].shape == "cave" or (
            site.rooms[link.end.room].shape != "cave" and b > a
        ):
            a, b, path = b, a, path[::-1]
        passages.append(Passage((a, b), door, tuple(path)))
    passages.sort(key=lambda passage: sorted(passage.rooms))

    numbered: list[Room] = []
    for index, number in ids.items():
        room = site.rooms[index]
        doors = [(way.square[0] - left, way.square[1] - top) for way in site.doors[index]]
        room = replace(room, id=number, x=room.x - left, y=room.y - top)
        numbered.append(furnished(room, doors, [other.furniture for other in numbered[-11:]], stream))
    return Plan(tuple(numbered), _with_keys(passages, stream), stairs(entrance), stairs(down))


def _lopsided(site: Site) -> bool:
    """Whether a quarter of the map would be nearly bare, or the whole too tall for its page."""
    left, top, right, bottom = bounds(site.taken)
    quarters = Counter((2 * x > left + right, 2 * y > top + bottom) for x, y in site.taken)
    least = min(quarters.values()) if len(quarters) == 4 else 0
    return right - left < 1.15 * (bottom - top) or (len(site.rooms) > 5 and least < 0.16 * len(site.taken))


def _stairs_down(site: Site, links: list[Link]) -> Doorway | None:
    away = distances(0, (link.rooms for link in links))
    farthest = max(away.values())
    ways = [way for room in site.doorways for way in room if 4 * away[way.room] >= 3 * farthest]
    for way in sorted(ways, key=lambda way: (-away[way.room], way.off_center)):
        steps = [moved(way.square, way.step, n + 1) for n in range(FLIGHT)]
        if site.unused(way) and site.can_dig(way, steps):
            site.take(steps)
            site.doors[way.room].append(way)
            return way
    return None


def _numbers(tree: list[Link], rooms: int) -> dict[int, int]:
    """Number as one would explore, a wing at a time and side rooms first, so that numbers lie together."""
    beyond: list[list[int]] = [[] for _ in range(rooms)]
    size = [1] * rooms
    for link in reversed(tree):
        beyond[link.start.room].append(link.end.room)
        size[link.start.room] += size[link.end.room]
    ids: dict[int, int] = {}
    waiting = [0]
    while waiting:
        room = waiting.pop()
        ids[room] = len(ids) + 1
        waiting += sorted(beyond[room], key=lambda other: -size[other])
    return ids


def _corners(link: Link) -> list[Square]:
    path = [link.start.square, *link.corridor, link.end.square]
    bends = [b for a, b, c in zip(path, path[1:], path[2:], strict=False) if heading(a, b) != heading(b, c)]
    return [path[0], *bends, path[-1]]


def _door(site: Site, link: Link, stream: Stream) -> Door:
    caves = sum(site.rooms[room].shape == "cave" for room in link.rooms)
    built = (22, 46, 17, 15) if link.corridor else (0, 62, 20, 18)
    return stream.weighted(DOORS, (built, (50, 24, 16, 10), (88, 4, 5, 3))[caves])


def _with_keys(passages: list[Passage], stream: Stream) -> tuple[Passage, ...]:
    """Each key lies in a lower-numbered room than the far side of its door.

    Every room is joined to a lower-numbered one, so exploring in order finds each key before its lock.
    """
    used: set[int] = set()
    done = []
    for passage in passages:
        if passage.door == "locked":
            last = max(passage.rooms)
            rooms = [n for n in range(max(1, last - 7), last) if n not in used and n not in passage.rooms]
            if rooms:
                used.add(key := stream.pick(rooms))
                passage = replace(passage, key=key)
            else:
                passage = replace(passage, door="stuck")
        done.append(passage)
    return tuple(done)
