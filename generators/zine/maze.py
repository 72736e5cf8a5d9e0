"""A round maze, for a cover that has no picture. Each title has its own, and each can be solved."""

from math import cos, sin, tau

from ..chance import Stream

Cell = tuple[int, int]  # Its ring from the center, and its place around it.

_CELLS = (1, 8, 16, 16, 32, 32, 32, 32)
_HEART = 1.6


def _neighbors(cell: Cell) -> list[Cell]:
    ring, place = cell
    found = [(ring, (place + step) % _CELLS[ring]) for step in (1, -1, 1, -1)] if ring else []
    if ring > 1:
        found.append((ring - 1, place * _CELLS[ring - 1] // _CELLS[ring]))
    if ring + 1 < len(_CELLS):
        split = _CELLS[ring + 1] // _CELLS[ring]
        found += [(ring + 1, place * split + part) for part in range(split)]
    return found


def _ways(stream: Stream) -> set[frozenset[Cell]]:
    trail: list[Cell] = [(1, 0)]
    seen, ways = {(0, 0), (1, 0)}, {frozenset(((0, 0), (1, 0)))}
    while trail:
        if fresh := [cell for cell in _neighbors(trail[-1]) if cell not in seen]:
            cell = stream.pick(fresh)
            ways.add(frozenset((trail[-1], cell)))
            seen.add(cell)
            trail.append(cell)
        else:
            trail.pop()
    return ways


def maze(title: str) -> str:
    """Its walls as an SVG path, within 90 of the origin."""
    ways, walls = _ways(Stream("maze", title)), []
    step = 90 / (len(_CELLS) - 1 + _HEART)

    def point(ring: int, turn: float) -> str:
        radius = (ring - 1 + _HEART) * step
        return f"{-radius * sin(turn * tau):.1f} {radius * cos(turn * tau):.1f}"

    def arc(ring: int, start: float, end: float) -> str:
        radius = f"{(ring - 1 + _HEART) * step:.1f}"
        return f"M{point(ring, start)}A{radius} {radius} 0 0 1 {point(ring, end)}"

    for ring, count in list(enumerate(_CELLS))[1:]:
        for place in range(count):
            start, end = place / count, (place + 1) / count
            if frozenset(((ring, place), (ring - 1, place * _CELLS[ring - 1] // count))) not in ways:
                walls.append(arc(ring, start, end))
            if frozenset(((ring, place), (ring, (place - 1) % count))) not in ways:
                walls.append(f"M{point(ring, start)}L{point(ring + 1, start)}")
            if ring == len(_CELLS) - 1 and place:
                walls.append(arc(ring + 1, start, end))
    return "".join(walls)
