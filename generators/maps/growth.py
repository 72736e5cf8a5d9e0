"""Rooms are added one by one, each where it best keeps to an axis and nestles among the others."""

from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from ..chance import Stream
from .plan import FLIGHT, SIDES, STEPS, Room, Shape, Square, moved
from .shapes import STRAIGHT, doorways, squares
from .site import AROUND, Doorway, Link, Site

Kind = tuple[Shape, int, int]  # with its breadth and depth

GRAND: list[Kind] = [("hall", 5, 9), ("hall", 7, 9), ("hall", 5, 9), ("hall", 7, 7), ("hall", 5, 11)]
SHAPED: list[list[Kind]] = [
    [("round", 5, 5), ("round", 5, 5), ("round", 7, 7)],
    [("octagon", 5, 5), ("octagon", 7, 7), ("octagon", 5, 7)],
    [("apse", 5, 7), ("apse", 5, 6), ("apse", 5, 7), ("apse", 7, 8)],
    [("L", 6, 6), ("L", 5, 7), ("L", 7, 5), ("L", 5, 6)],
    [("T", 7, 5), ("T", 7, 6)],
    [("cross", 7, 7), ("cross", 5, 5), ("cross", 5, 7)],
]
PLAIN: list[Kind] = [("rectangle", w, h) for w, h in ((5, 5), (3, 5), (5, 4), (5, 3), (4, 6), (5, 7), (3, 7))]
SMALL: list[Kind] = [("rectangle", w, h) for w, h in ((3, 3), (3, 4), (4, 4), (3, 5), (4, 3))]
CAVERNS: list[Kind] = [("cave", 9, 8), ("cave", 7, 11), ("cave", 7, 9)]
CAVES: list[Kind] = [("cave", w, h) for w, h in ((5, 7), (6, 6), (5, 6), (7, 7), (5, 8), (6, 7))]
NOOKS: list[Kind] = [("cave", 4, 5), ("cave", 5, 5), ("cave", 4, 6), ("cave", 4, 4)]

# A round of twelve rooms: grand, shaped, plain and small. The grand one comes while there is space for it.
ORDER = "pgsspsspsccc"
TRIES, CHOICES = 260, 14


class Spot(NamedTuple):
    score: float
    room: Room
    link: Link


def grow(site: Site, count: int, natural: int, stream: Stream) -> Doorway | None:
    """Fill a site with rooms and give its entrance, or None if they did not all fit."""
    caves = (count * natural + 50) // 100
    wanted = _kinds(count, caves, stream)
    entrance = _enter(site, wanted[0], stream)
    ways = list(site.doorways[0])
    for kind in wanted[1:]:
        smaller = stream.pick(NOOKS if kind[0] == "cave" else SMALL)
        spot = _best(site, kind, ways, stream) or _best(site, smaller, ways, stream)
        if not spot:
            return None
        site.add(spot.room)
        site.join(spot.link)
        ways += site.doorways[-1]
    return entrance


def _kinds(count: int, caves: int, stream: Stream) -> list[Kind]:
    # Masons work from the entrance inward, so a mixed site opens with a built room.
    natural = set(stream.shuffled(range(0 if caves == count else 1, count))[:caves])
    shaped: list[list[Kind]] = []
    kinds = []
    for index in range(count):
        size = ORDER[index % len(ORDER)]
        if index in natural:
            choices = {"g": CAVERNS, "c": NOOKS}.get(size, CAVES)
        elif size == "s" or stream.chance({"g": 15, "p": 20}.get(size, 0)):
            shaped = shaped or stream.shuffled(SHAPED)
            choices = shaped.pop()
            choices = [max(choices, key=lambda kind: kind[1] * kind[2])] if size == "g" else choices
        else:
            choices = {"g": GRAND, "p": PLAIN, "c": SMALL}[size]
        kinds.append(stream.pick(choices))
    return kinds


@lru_cache(maxsize=512)
def _form(kind: Kind, step: Square) -> tuple[Room, list[Square], list[Square]]:
    """A room at the origin, its squares, and the squares where a snug neighbor would be."""
    shape, breadth, depth = kind
    room = Room(0, shape, 0, 0, *((depth, breadth) if step[0] else (breadth, depth)), SIDES[step])
    floor = squares(room)
    rim = {moved(square, way) for square in floor for way in AROUND}
    ring = {moved(square, way) for square in rim for way in AROUND} - rim
    return room, floor, sorted(ring)


def _enter(site: Site, kind: Kind, stream: Stream) -> Doorway:
    inward = STEPS[stream.pick(("north", "north", "east", "west", "south"))]
    out = -inward[0], -inward[1]
    form = _form(kind, inward)[0]
    at, _, off = min((way for way in doorways(form) if way[1] == out), key=lambda way: way[2])
    x, y = (
        FLIGHT
        if way > 0
        else size - 1 - FLIGHT
        if way < 0
        else size // 2 + stream.between(-size // 6, size // 6)
        for way, size in zip(inward, (site.width, site.height), strict=True)
    )
    site.add(replace(form, x=x - at[0], y=y - at[1]))
    entrance = Doorway(0, (x, y), out, off)
    site.doors[0].append(entrance)
    site.take(moved((x, y), out, n + 1) for n in range(FLIGHT))
    return entrance


def _best(site: Site, kind: Kind, ways: list[Doorway], stream: Stream) -> Spot | None:
    spots: list[Spot] = []
    for _ in range(TRIES):
        if not ways or len(spots) == CHOICES:
            break
        index = stream.die(len(ways)) - 1
        way = ways[index]
        if not site.unused(way) or not site.can_dig(way, [moved(way.square, way.step, n) for n in (1, 2, 3)]):
            ways[index] = ways[-1]
            ways.pop()
        elif spot := _try(site, kind, way, stream):
            spots.append(spot)
    return max(spots, key=lambda spot: spot.score, default=None)


def _try(site: Site, kind: Kind, way: Doorway, stream: Stream) -> Spot | None:
    parent, step = site.rooms[way.room], way.step
    shared = parent.shape in STRAIGHT and kind[0] in STRAIGHT
    length = stream.pick((0, 0, 1, 2, 2, 3, 3, 4) if shared else (1, 2, 2, 2, 3, 3, 4))
    corridor = [moved(way.square, step, n + 1) for n in range(length)]
    bent = length > 1 and stream.chance(25)
    if bent:
        step = stream.pick(((step[1], step[0]), (-step[1], -step[0])))
        corridor += [moved(corridor[-1], step, n + 1) for n in range(stream.between(1, 4))]
    if not site.can_dig(way, corridor):
        return None

    facing = step if stream.chance(65) else stream.pick(list(SIDES))
    form, floor, ring = _form(kind, facing)
    back = -step[0], -step[1]
    inlets = [inlet for inlet in doorways(form) if inlet[1] == back]
    if not inlets:
        return None
    at, _, off = stream.pick(inlets)
    door = moved(corridor[-1] if corridor else way.square, step)
    x, y = door[0] - at[0], door[1] - at[1]
    if x < 0 or y < 0 or x + form.width > site.width or y + form.height > site.height:
        return None
    beside = () if corridor else (way.room,)
    if not all(site.clear((x + u, y + v), *beside) for u, v in floor):
        return None
    if any((u - x + du, v - y + dv) in floor for u, v in corridor[:-1] for du, dv in AROUND):
        return None

    snug = sum(
        2 if (x + u, y + v) in site.near else not (0 <= x + u < site.width and 0 <= y + v < site.height)
        for u, v in ring
    )
    doors = site.doors[way.room]
    score = 5 * snug / len(ring) + 1.5 * stream.random()
    score += (off == 0) + (way.off_center == 0) + 0.5 * (facing == step) + 0.3 * (not corridor) + 0.9 * bent
    score += 0.7 * (len(corridor) > 1)
    if len(site.rooms) >= len(ORDER):  # a large site should not straggle
        score -= 6 * max(abs(door[0] / site.width - 0.5), abs(door[1] / site.height - 0.5))
    score += 0.8 * any(_opposite(way, other) for other in doors)
    score += 1.5 * ((parent.shape == "cave") == (kind[0] == "cave"))
    score += 1.0 if parent.width * parent.height >= 45 and len(doors) < 4 else -0.7 * (len(doors) - 1)
    link = Link(way, Doorway(len(site.rooms), door, back, off), corridor)
    return Spot(score, replace(form, x=x, y=y), link)


def _opposite(a: Doorway, b: Doorway) -> bool:
    axis = 1 if a.step[0] else 0
    return moved(a.step, b.step) == (0, 0) and a.square[axis] == b.square[axis]
