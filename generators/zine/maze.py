"""A round maze, for a cover that has no picture. Each title has its own, and each can be solved."""

from math import cos, sin, tau

from ..chance import Stream

MazeCell = tuple[int, int]  # Its ring from the center, and its index around that ring.

_CELLS_PER_RING = (1, 8, 16, 16, 32, 32, 32, 32)
_CENTER_RADIUS = 1.6  # In widths of a ring.
_RING_WIDTH = 90 / (len(_CELLS_PER_RING) - 1 + _CENTER_RADIUS)


def _inner_neighbor(cell: MazeCell) -> MazeCell:
    ring, index = cell
    return ring - 1, index * _CELLS_PER_RING[ring - 1] // _CELLS_PER_RING[ring]


def _neighbors(cell: MazeCell) -> list[MazeCell]:
    """Return the cells that a passage may lead to. Those in the same ring come twice, to be picked more."""
    ring, index = cell
    neighbors = []
    if ring > 0:
        neighbors += [(ring, (index + step) % _CELLS_PER_RING[ring]) for step in (1, -1, 1, -1)]
    if ring > 1:
        neighbors.append(_inner_neighbor(cell))
    if ring + 1 < len(_CELLS_PER_RING):
        outer_count = _CELLS_PER_RING[ring + 1] // _CELLS_PER_RING[ring]
        neighbors += [(ring + 1, index * outer_count + offset) for offset in range(outer_count)]
    return neighbors


def _carve_passages(stream: Stream) -> set[frozenset[MazeCell]]:
    """Return the pairs of cells with no wall between them, from a random depth-first walk."""
    center, start = (0, 0), (1, 0)
    stack = [start]
    visited = {center, start}
    passages = {frozenset((center, start))}
    while stack:
        if unvisited := [cell for cell in _neighbors(stack[-1]) if cell not in visited]:
            cell = stream.pick(unvisited)
            passages.add(frozenset((stack[-1], cell)))
            visited.add(cell)
            stack.append(cell)
        else:
            stack.pop()
    return passages


def _inner_radius(ring: int) -> float:
    return (ring - 1 + _CENTER_RADIUS) * _RING_WIDTH


def _point(ring: int, turn: float) -> str:
    radius = _inner_radius(ring)
    return f"{-radius * sin(turn * tau):.1f} {radius * cos(turn * tau):.1f}"


def _arc(ring: int, start: float, end: float) -> str:
    radius = f"{_inner_radius(ring):.1f}"
    return f"M{_point(ring, start)}A{radius} {radius} 0 0 1 {_point(ring, end)}"


def draw_maze(title: str) -> str:
    """Return the maze's walls as an SVG path, within 90 of the origin."""
    passages = _carve_passages(Stream("maze", title))
    walls = []
    for ring, count in enumerate(_CELLS_PER_RING[1:], 1):
        for index in range(count):
            cell = (ring, index)
            start, end = index / count, (index + 1) / count
            if frozenset((cell, _inner_neighbor(cell))) not in passages:
                walls.append(_arc(ring, start, end))
            if frozenset((cell, (ring, (index - 1) % count))) not in passages:
                walls.append(f"M{_point(ring, start)}L{_point(ring + 1, start)}")
            if ring == len(_CELLS_PER_RING) - 1 and index > 0:  # The first cell is the entrance.
                walls.append(_arc(ring + 1, start, end))
    return "".join(walls)
