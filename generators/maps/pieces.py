"""How pillars, furniture and a worn floor are drawn."""

from itertools import pairwise

from ..chance import Stream
from .geometry import (
    Box,
    Line,
    Point,
    between,
    bounds,
    circle,
    closed,
    distance,
    holds,
    oval,
    overlap,
    rectangle,
    unit,
)
from .ink import Mark, marks
from .plan import Room
from .shapes import apse_depth, heart, outline, placed, span

Piece = list[Mark]


def pillars(room: Room) -> list[Piece]:
    if room.shape != "hall" or min(room.width, room.height) < 4:
        return []
    w, h = span(room)
    aisle = 1.25 if w < 7 else 2
    rows = max(2, (h - 1) // 2)
    first = (h - 2 * (rows - 1)) / 2
    spots = [(u, first + 2 * n) for u in (aisle, w - aisle) for n in range(rows)]
    return [
        [Mark("thing", rectangle(x - 0.3, y - 0.3, x + 0.3, y + 0.3)), Mark("solid", circle(x, y, 0.2))]
        for x, y in placed(room, spots)
    ]


def furniture(room: Room) -> list[Piece]:
    return [[Mark(pen, placed(room, line)) for pen, line in piece] for piece in _pieces(room)]


def _pieces(room: Room) -> list[Piece]:
    """Furniture for the room at the origin and facing north."""
    w, h = span(room)
    stream = Stream("furniture", room.x, room.y)
    mid, head = w / 2, 1.3 if room.shape == "apse" else 0.85
    center = mid, (h + apse_depth(room)) / 2 if room.shape == "apse" else h / 2
    match room.furniture:
        case "altar":
            y = head + 0.1
            slab = [
                rectangle(mid - 0.9, y - 0.45, mid + 0.9, y + 0.55),
                rectangle(mid - 0.68, y - 0.27, mid + 0.68, y + 0.27),
            ]
            return [marks("thing", slab) + marks("solid", (circle(mid + u, y, 0.09) for u in (-0.4, 0.4)))]
        case "throne":
            dais = [oval(mid, head + 0.1, r, r) for r in (0.8, 0.62)]
            seat = rectangle(mid - 0.27, head - 0.2, mid + 0.27, head + 0.38)
            arms = [seat[3], seat[0], seat[1], seat[2]]
            return [[*marks("fine", dais), Mark("thing", seat), Mark("bold", arms)]]
        case "statue":
            x, y = center if room.shape in ("round", "octagon", "cross") else (mid, head)
            rays = [(unit(n / 10 - 0.25), 0.16 if n % 2 else 0.4) for n in range(10)]
            star = closed([(x + dx * r, y + dy * r) for (dx, dy), r in rays])
            return [[Mark("thing", circle(x, y, 0.46)), Mark("solid", star)]]
        case "well":
            joints = [_ray(center, n / 8 + 0.06, 0.36, 0.6) for n in range(8)]
            return [
                [
                    Mark("thing", circle(*center, 0.6)),
                    *marks("fine", joints),
                    Mark("solid", circle(*center, 0.36)),
                ]
            ]
        case "fountain":
            r = 0.8 if min(w, h) < 7 else 1.2
            ripples = [oval(*center, r * 0.48, r * 0.48, n / 3, 0.22) for n in range(3)]
            basin = marks("thing", (circle(*center, r), circle(*center, r - 0.17)))
            return [[*basin, *marks("fine", ripples), Mark("solid", circle(*center, 0.12))]]
        case "table":
            x, y = (1.5 if room.shape == "L" else mid), 1.5
            stools = [circle(x + u, y + v, 0.15) for u in (-0.5, 0, 0.5) for v in (-0.56, 0.56)]
            return [marks("thing", [rectangle(x - 0.85, y - 0.32, x + 0.85, y + 0.32), *stools])]
        case "tombs":
            return [
                _tomb(x)
                for x in ([mid] if w < 4 else [0.75, w - 0.75] if w < 7 else [0.75, 1.95, w - 1.95, w - 0.75])
            ]
        case "barrels":
            spots = [(0.48, 0.48), (1.14, 0.46), (0.5, 1.14), (w - 0.5, h - 0.5)]
            return [
                [Mark("thing", circle(*at, 0.29)), Mark("fine", circle(*at, 0.18))]
                for at in spots[: 3 + (w > 3)]
            ]
        case "crates":
            return [
                _crate(*crate)
                for crate in ((0.55, 0.55, 0.33), (1.25, 0.47, 0.24), (w - 0.55, h - 0.55, 0.3))
            ]
        case "rubble" | "stalagmites" | "pool":
            return _natural(room, stream)
    return []


def _ray(start: Point, turns: float, near: float, far: float) -> Line:
    dx, dy = unit(turns)
    return [(start[0] + dx * r, start[1] + dy * r) for r in (near, far)]


def _tomb(x: float) -> Piece:
    half = [(0.2, 0.3), (0.38, 0.72), (0.22, 1.9)]
    lid = closed([(x + u, v) for u, v in half] + [(x - u, v) for u, v in half[::-1]])
    return [Mark("thing", lid), Mark("fine", [(x, 0.95), (x, 1.6)]), Mark("fine", circle(x, 0.72, 0.12))]


def _crate(x: float, y: float, half: float) -> Piece:
    box = rectangle(x - half, y - half, x + half, y + half)
    return [Mark("thing", box), Mark("fine", [box[0], box[2]]), Mark("fine", [box[1], box[3]])]


def _stone(x: float, y: float, radii: Point, corners: int, stream: Stream) -> Line:
    turn = stream.random()
    rays = [(unit(turn + n / corners), 0.72 + 0.28 * stream.random()) for n in range(corners)]
    return closed([(x + dx * r * radii[0], y + dy * r * radii[1]) for (dx, dy), r in rays])


def _natural(room: Room, stream: Stream) -> list[Piece]:
    w, h = span(room)
    if room.furniture == "pool":
        x, y, rx, ry = w / 2, h * 0.35, w * 0.3, h * 0.2
        shore = _stone(x, y, (rx, ry), 8, stream)
        bay = stream.between(1, 7)
        shore[bay] = between(shore[bay], (x, y), 0.65)
        for _ in range(3):
            shore = closed([between(a, b, share) for a, b in pairwise(shore) for share in (0.25, 0.75)])
        ripples = [[between((x, y), at, 0.68) for at in shore[n : n + 13]] for n in (0, 21, 43)]
        return [[Mark("shade", shore), *marks("fine", [shore, *ripples])]]

    line, (hx, hy) = outline(room), heart(room)
    blocked: list[Box] = [(hx - 0.9, hy - 0.6, hx + 0.9, hy + 0.6)]
    heaps = (
        [(0.3, 0.3), (0.72, 0.7)]
        if room.shape == "cave"
        else [(0.5 / w, 0.5 / h), (1 - 0.4 / w, 1 - 0.4 / h)]
    )
    pieces = []
    for n in range(48 if room.furniture == "rubble" else 20):
        size = max(0.08, 0.4 - 0.013 * n) if room.furniture == "rubble" else 0.42 - 0.014 * n
        across, along = heaps[n % 3 == 2]
        spread = 0.8 + n * 0.035 if room.furniture == "rubble" else 2
        x, y = across * w + (stream.random() - 0.5) * spread, along * h + (stream.random() - 0.5) * spread
        stone = _stone(x, y, (size, size), 6 if room.furniture == "rubble" else 9, stream)
        box = bounds(placed(room, stone))
        if not any(overlap(box, other) for other in blocked) and holds(
            line, bounds(placed(room, stone), 0.1)
        ):
            blocked.append(box)
            tip = [] if room.furniture == "rubble" else [Mark("solid", circle(x, y, size * 0.3))]
            pieces.append([Mark("thing", stone), *tip])
    return pieces


def wear(room: Room, blocked: list[Box]) -> list[Mark]:
    """Grit, and a crack or two in the flagstones, kept to the edges of the floor."""
    stream, line, middle = Stream("wear", room.x, room.y), outline(room), heart(room)
    drawn = []
    for _ in range((room.width + room.height) // (2 if room.shape == "cave" else 4)):
        side = stream.die(len(line) - 1)
        wall = between(line[side - 1], line[side], stream.random())
        x, y = between(wall, middle, 0.75 / max(1, distance(wall, middle)))
        box = x - 0.4, y - 0.4, x + 0.4, y + 0.4
        if any(overlap(box, other) for other in blocked) or not holds(line, box):
            continue
        blocked = [*blocked, box]
        if room.shape != "cave" and stream.chance(45):
            dx, dy = unit(stream.random())
            zigzag = [(n * 0.18, (stream.random() - 0.5) * 0.26) for n in range(-2, 3)]
            fork = [zigzag[2], (0.1, 0.2), (0.24, 0.27)]
            drawn += marks(
                "crack",
                ([(x + u * dx - v * dy, y + u * dy + v * dx) for u, v in part] for part in (zigzag, fork)),
            )
        else:
            for size in (0.09, 0.045, 0.03):
                u, v = (0, 0) if size > 0.05 else unit(stream.random())
                drawn.append(Mark("crack", _stone(x + u * 0.27, y + v * 0.27, (size, size), 5, stream)))
    return drawn
