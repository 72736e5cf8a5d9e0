"""How pillars, furniture and a worn floor are drawn."""

from itertools import pairwise

from ..chance import Stream
from .geometry import (
    Box,
    Point,
    Polyline,
    bounds,
    circle,
    closed,
    contains_box,
    distance,
    interpolate,
    oval,
    overlaps,
    rectangle,
    turned,
    unit_vector,
)
from .plan import RoomPlan
from .shapes import apse_depth, breadth_and_depth, outline, place_in_room, room_center
from .svg import Figure, figures

Furnishing = list[Figure]


def draw_pillars(room: RoomPlan) -> list[Furnishing]:
    if room.shape != "hall" or min(room.width, room.height) < 4:
        return []
    w, h = breadth_and_depth(room)
    aisle = 1.25 if w < 7 else 2
    rows = max(2, (h - 1) // 2)
    first = (h - 2 * (rows - 1)) / 2
    spots = [(u, first + 2 * n) for u in (aisle, w - aisle) for n in range(rows)]
    return [
        [Figure("object", rectangle(x - 0.3, y - 0.3, x + 0.3, y + 0.3)), Figure("solid", circle(x, y, 0.2))]
        for x, y in place_in_room(room, spots)
    ]


def draw_furniture(room: RoomPlan) -> list[Furnishing]:
    return [
        [Figure(pen, place_in_room(room, line)) for pen, line in piece]
        for piece in _furniture_at_origin(room)
    ]


def _furniture_at_origin(room: RoomPlan) -> list[Furnishing]:
    """Return the furniture for the room at the origin and facing north."""
    w, h = breadth_and_depth(room)
    stream = Stream("furniture", room.x, room.y)
    mid = w / 2
    head = 1.3 if room.shape == "apse" else 0.85  # From the wall that the room faces.
    center = mid, (h + apse_depth(room)) / 2 if room.shape == "apse" else h / 2
    match room.furniture:
        case "altar":
            y = head + 0.1
            slab = [
                rectangle(mid - 0.9, y - 0.45, mid + 0.9, y + 0.55),
                rectangle(mid - 0.68, y - 0.27, mid + 0.68, y + 0.27),
            ]
            return [
                figures("object", slab) + figures("solid", (circle(mid + u, y, 0.09) for u in (-0.4, 0.4)))
            ]
        case "throne":
            dais = [oval(mid, head + 0.1, r, r) for r in (0.8, 0.62)]
            seat = rectangle(mid - 0.27, head - 0.2, mid + 0.27, head + 0.38)
            arms = [seat[3], seat[0], seat[1], seat[2]]
            return [[*figures("fine", dais), Figure("object", seat), Figure("bold", arms)]]
        case "statue":
            x, y = center if room.shape in ("round", "octagon", "cross") else (mid, head)
            rays = [(unit_vector(n / 10 - 0.25), 0.16 if n % 2 else 0.4) for n in range(10)]
            star = closed([(x + dx * r, y + dy * r) for (dx, dy), r in rays])
            return [[Figure("object", circle(x, y, 0.46)), Figure("solid", star)]]
        case "well":
            joints = [_ray(center, n / 8 + 0.06, 0.36, 0.6) for n in range(8)]
            return [
                [
                    Figure("object", circle(*center, 0.6)),
                    *figures("fine", joints),
                    Figure("solid", circle(*center, 0.36)),
                ]
            ]
        case "fountain":
            r = 0.8 if min(w, h) < 7 else 1.2
            ripples = [oval(*center, r * 0.48, r * 0.48, n / 3, 0.22) for n in range(3)]
            basin = figures("object", (circle(*center, r), circle(*center, r - 0.17)))
            return [[*basin, *figures("fine", ripples), Figure("solid", circle(*center, 0.12))]]
        case "table":
            x = 1.5 if room.shape == "L" else mid
            y = 1.5
            stools = [circle(x + u, y + v, 0.15) for u in (-0.5, 0, 0.5) for v in (-0.56, 0.56)]
            return [figures("object", [rectangle(x - 0.85, y - 0.32, x + 0.85, y + 0.32), *stools])]
        case "tombs":
            if w < 4:
                return [_tomb(mid)]
            columns = [0.75, w - 0.75] if w < 7 else [0.75, 1.95, w - 1.95, w - 0.75]
            return [_tomb(x) for x in columns]
        case "barrels":
            spots = [(0.48, 0.48), (1.14, 0.46), (0.5, 1.14)]
            if w > 3:
                spots.append((w - 0.5, h - 0.5))
            return [
                [Figure("object", circle(x, y, 0.29)), Figure("fine", circle(x, y, 0.18))] for x, y in spots
            ]
        case "crates":
            return [
                _crate(*crate)
                for crate in ((0.55, 0.55, 0.33), (1.25, 0.47, 0.24), (w - 0.55, h - 0.55, 0.3))
            ]
        case "pool":
            return [_pool(room, stream)]
        case "rubble" | "stalagmites":
            return _stones(room, stream)
    return []


def _ray(start: Point, turns: float, near: float, far: float) -> Polyline:
    dx, dy = unit_vector(turns)
    return [(start[0] + dx * r, start[1] + dy * r) for r in (near, far)]


def _tomb(x: float) -> Furnishing:
    half = [(0.2, 0.3), (0.38, 0.72), (0.22, 1.9)]
    lid = closed([(x + u, v) for u, v in half] + [(x - u, v) for u, v in half[::-1]])
    return [
        Figure("object", lid),
        Figure("fine", [(x, 0.95), (x, 1.6)]),
        Figure("fine", circle(x, 0.72, 0.12)),
    ]


def _crate(x: float, y: float, half: float) -> Furnishing:
    box = rectangle(x - half, y - half, x + half, y + half)
    return [Figure("object", box), Figure("fine", [box[0], box[2]]), Figure("fine", [box[1], box[3]])]


def _stone(x: float, y: float, radii: Point, corners: int, stream: Stream) -> Polyline:
    turn = stream.random()
    rays = [(unit_vector(turn + n / corners), 0.72 + 0.28 * stream.random()) for n in range(corners)]
    return closed([(x + dx * r * radii[0], y + dy * r * radii[1]) for (dx, dy), r in rays])


def _pool(room: RoomPlan, stream: Stream) -> Furnishing:
    w, h = breadth_and_depth(room)
    center = w / 2, h * 0.35
    shore = _stone(*center, (w * 0.3, h * 0.2), 8, stream)
    bay = stream.between(1, 7)
    shore[bay] = interpolate(shore[bay], center, 0.65)
    for _ in range(3):  # Each pass cuts the corners.
        shore = closed([interpolate(a, b, share) for a, b in pairwise(shore) for share in (0.25, 0.75)])
    ripples = [[interpolate(center, point, 0.68) for point in shore[n : n + 13]] for n in (0, 21, 43)]
    return [Figure("shade", shore), *figures("fine", [shore, *ripples])]


def _stones(room: RoomPlan, stream: Stream) -> list[Furnishing]:
    """Return rubble or stalagmites in two heaps, clear of the walls and the room's number."""
    w, h = breadth_and_depth(room)
    walls = outline(room)
    center_x, center_y = room_center(room)
    blocked: list[Box] = [(center_x - 0.9, center_y - 0.6, center_x + 0.9, center_y + 0.6)]
    if room.shape == "cave":
        big_heap, small_heap = (0.3, 0.3), (0.72, 0.7)
    else:
        big_heap, small_heap = (0.5 / w, 0.5 / h), (1 - 0.4 / w, 1 - 0.4 / h)
    is_rubble = room.furniture == "rubble"
    pieces = []
    for n in range(48 if is_rubble else 20):
        size = max(0.08, 0.4 - 0.013 * n) if is_rubble else 0.42 - 0.014 * n
        spread = 0.8 + n * 0.035 if is_rubble else 2
        across, along = small_heap if n % 3 == 2 else big_heap
        x = across * w + (stream.random() - 0.5) * spread
        y = along * h + (stream.random() - 0.5) * spread
        stone = _stone(x, y, (size, size), 6 if is_rubble else 9, stream)
        in_room = place_in_room(room, stone)
        box = bounds(in_room)
        if any(overlaps(box, other) for other in blocked) or not contains_box(walls, bounds(in_room, 0.1)):
            continue
        blocked.append(box)
        piece = [Figure("object", stone)]
        if not is_rubble:
            piece.append(Figure("solid", circle(x, y, size * 0.3)))
        pieces.append(piece)
    return pieces


def draw_wear(room: RoomPlan, blocked: list[Box]) -> list[Figure]:
    """Return grit, and a crack or two in the flagstones, kept to the edges of the floor."""
    stream = Stream("wear", room.x, room.y)
    line = outline(room)
    middle = room_center(room)
    drawn = []
    for _ in range((room.width + room.height) // (2 if room.shape == "cave" else 4)):
        side = stream.die(len(line) - 1)
        wall = interpolate(line[side - 1], line[side], stream.random())
        x, y = interpolate(wall, middle, 0.75 / max(1, distance(wall, middle)))
        box = x - 0.4, y - 0.4, x + 0.4, y + 0.4
        if any(overlaps(box, other) for other in blocked) or not contains_box(line, box):
            continue
        blocked = [*blocked, box]
        if room.shape != "cave" and stream.chance(45):
            along = unit_vector(stream.random())
            zigzag = [(n * 0.18, (stream.random() - 0.5) * 0.26) for n in range(-2, 3)]
            fork = [zigzag[2], (0.1, 0.2), (0.24, 0.27)]
            drawn += figures("crack", (turned(part, (x, y), along) for part in (zigzag, fork)))
        else:
            for size in (0.09, 0.045, 0.03):
                u, v = (0, 0) if size > 0.05 else unit_vector(stream.random())
                drawn.append(Figure("crack", _stone(x + u * 0.27, y + v * 0.27, (size, size), 5, stream)))
    return drawn
