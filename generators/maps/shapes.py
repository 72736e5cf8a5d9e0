"""What each shape of room covers, where it can take a door, and what the key calls it."""

from functools import lru_cache
from math import sqrt

from ..chance import Stream
from .geometry import Line, Point, closed, inside, oval, rectangle, unit
from .plan import FEET, STEPS, Room, Square, moved

NOTCHED = ("L", "T", "cross")
CURVED = ("octagon", "round", "cave")
STRAIGHT = ("rectangle", "hall", *NOTCHED)


def span(room: Room) -> tuple[int, int]:
    """Breadth and depth, to someone who looks the way the room faces."""
    return (room.width, room.height) if room.facing in ("north", "south") else (room.height, room.width)


def placed(room: Room, line: Line) -> Line:
    """Points of a room drawn at the origin and facing north, moved to where the room is."""
    left, top, right, bottom = room.x, room.y, room.x + room.width, room.y + room.height
    match room.facing:
        case "east":
            return [(right - v, top + u) for u, v in line]
        case "south":
            return [(right - u, bottom - v) for u, v in line]
        case "west":
            return [(left + v, bottom - u) for u, v in line]
    return [(left + u, top + v) for u, v in line]


def apse_depth(room: Room) -> int:
    breadth, depth = span(room)
    return min((breadth - 1) // 2, depth - 2)


def outline(room: Room) -> Line:
    w, h = span(room)
    a, b, arm, bar = w // 3, h // 3, (w + 1) // 2, (h + 1) // 2
    line: Line
    match room.shape:
        case "L":
            line = [(0, 0), (arm, 0), (arm, h - bar), (w, h - bar), (w, h), (0, h)]
        case "T":
            line = [(0, 0), (w, 0), (w, bar), (w - a, bar), (w - a, h), (a, h), (a, bar), (0, bar)]
        case "cross":
            line = [(a, 0), (w - a, 0), (w - a, b), (w, b), (w, h - b), (w - a, h - b)]
            line += [(w - u, h - v) for u, v in line]
        case "octagon":
            cut = round(min(w, h) * 0.58) / 2
            line = [(cut, 0), (w - cut, 0), (w, cut), (w, h - cut)]
            line += [(w - u, h - v) for u, v in line]
        case "round":
            line = oval(w / 2, h / 2, w / 2, h / 2)[:-1]
        case "apse":
            deep, radius = apse_depth(room), w / 2 - 1
            rise = min(radius, deep - 0.25)
            line = [(0, deep), (1, deep), *oval(w / 2, rise, radius, rise, 0.5, 0.5), (w - 1, deep)]
            line += [(w, deep), (w, h), (0, h)]
        case "cave":
            line = _cave(room, w, h)
        case _:
            line = rectangle(0, 0, w, h)[:-1]
    return closed(placed(room, line))


def _cave(room: Room, w: int, h: int) -> Line:
    """Lobes with a ragged edge. Every point is in sight of the middle, so the wall can't cross itself."""
    stream = Stream("cave", room.x, room.y, w, h)
    lobes, turn = 2 * ((w + h) // 4 + stream.between(1, 3)), stream.random()
    deepest = 0.6 if min(w, h) > 5 else 0.7
    reach = [
        deepest + 0.2 * stream.random() if n % 2 and stream.chance(80) else 0.92 + 0.2 * stream.random()
        for n in range(lobes)
    ]
    line, steps = [], 5 * lobes
    for n in range(steps):
        lobe, share = n // 5, n % 5 / 5
        ease = share * share * (3 - 2 * share)
        radius = reach[lobe] * (1 - ease) + reach[(lobe + 1) % lobes] * ease + (stream.random() - 0.5) * 0.09
        dx, dy = unit(turn + (n + stream.random() * 0.6) / steps)
        radius /= sqrt(sqrt(dx * dx * dx * dx + dy * dy * dy * dy)) * 0.6 + 0.4  # swell into the corners
        radius = min(radius, 1 / max(abs(dx), abs(dy)) - 0.03 * stream.random())
        line.append((w / 2 * (1 + dx * radius), h / 2 * (1 + dy * radius)))
    return line


def heart(room: Room) -> Point:
    """The middle of the room's main floor."""
    w, h = span(room)
    middle = {
        "L": ((w + 1) // 2 / 2, h - (h + 1) // 2 / 2),
        "T": (w / 2, (h + 1) // 2 / 2 + 0.5),
        "apse": (w / 2, (h + apse_depth(room)) / 2),
    }
    return placed(room, [middle.get(room.shape, (w / 2, h / 2))])[0]


def squares(room: Room) -> list[Square]:
    """The ground that a room takes: its whole box, less the notches of an L, T or cross."""
    box = [(room.x + x, room.y + y) for y in range(room.height) for x in range(room.width)]
    if room.shape not in NOTCHED:
        return box
    line = outline(room)
    return [(x, y) for x, y in box if inside(line, (x + 0.5, y + 0.5))]


def floor_squares(room: Room) -> list[Square]:
    """The squares that one can stand in the middle of."""
    line = outline(room)
    return [(x, y) for x, y in squares(room) if inside(line, (x + 0.5, y + 0.5))]


@lru_cache(maxsize=1024)
def doorways(room: Room) -> tuple[tuple[Square, Square, int], ...]:
    """Where a door looks right: a square, the step out of it, and half squares from its wall's middle."""
    floor = squares(room)
    taken, found = set(floor), []
    if room.shape == "apse":
        floor = floor_squares(room)
    for side, step in STEPS.items():
        if room.shape == "apse" and side == room.facing:
            continue
        edge = [square for square in floor if moved(square, step) not in taken]
        along = abs(step[1]), abs(step[0])
        for square in edge:
            before, after = (_run(edge, square, along, way) for way in (-1, 1))
            off = abs(before - after)
            beside = [moved(moved(square, step), along, way) for way in (-1, 1)]
            most = 99 if room.shape not in CURVED else 2 if room.shape == "cave" and before + after > 4 else 0
            if before and after and off <= most and taken.isdisjoint(beside):
                found.append((square, step, off))
    return tuple(found)


def _run(edge: list[Square], square: Square, along: Square, way: int) -> int:
    length = 0
    while moved(square, along, way * (length + 1)) in edge:
        length += 1
    return length


def describe(room: Room) -> str:
    """A few words for the key. Sizes run west to east, then north to south."""
    size = f"{room.width * FEET} × {room.height * FEET} ft"
    if room.width == room.height and room.shape in ("round", "octagon", "cave"):
        size = f"{room.width * FEET} ft across"
    return {
        "rectangle": f"{room.width * FEET} ft square" if room.width == room.height else size,
        "hall": f"pillared hall, {size}",
        "L": f"L-shaped, {size}",
        "T": f"T-shaped, {size}",
        "cross": f"cross-shaped, {size}",
        "octagon": f"eight-sided, {size}",
        "round": f"{'round' if room.width == room.height else 'oval'}, {size}",
        "apse": f"{size}, apse to the {room.facing}",
        "cave": f"cave, about {size}",
    }[room.shape]
