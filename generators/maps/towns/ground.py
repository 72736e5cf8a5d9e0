"""What already stands on the land, so that nothing new is put on top of it."""

from collections.abc import Iterator
from itertools import pairwise

from ..geometry import Box
from .vectors import Line, Shape, apart, box_of, holds, middle, strip

_CELL = 50
TOWER_RADIUS = 11
SPRING_RADIUS = 18


class Ground:
    """Convex shapes, filed by the cells of a grid that they touch."""

    def __init__(self, width: float, height: float, sea: Shape) -> None:
        self.width, self.height = width, height
        self._sea = sea
        self._cells: dict[tuple[int, int], list[tuple[Box, Shape]]] = {}
        self.take_line(sea, 8)

    def take(self, shape: Shape) -> None:
        box = box_of(shape)
        for cell in self._cells_under(box):
            self._cells.setdefault(cell, []).append((box, shape))

    def take_line(self, line: Line, width: float) -> None:
        for a, b in pairwise(line):
            self.take(strip(a, b, width, width / 6))

    def obstacle(self, shape: Shape, gap: float = 0) -> Shape | None:
        """Return something that lies within a gap of a shape, if anything does."""
        left, top, right, bottom = box = box_of(shape, max(gap, 0))
        for cell in self._cells_under(box):
            for (x0, y0, x1, y1), other in self._cells.get(cell, ()):
                if x0 < right and left < x1 and y0 < bottom and top < y1 and not apart(shape, other, gap):
                    return other
        return None

    def is_free(self, shape: Shape, gap: float = 0) -> bool:
        return not self.obstacle(shape, gap) and not self.is_sea(middle(shape))

    def is_sea(self, point: complex) -> bool:
        return holds(self._sea, point)

    def shows(self, point: complex, margin: float = 0) -> bool:
        """Return whether a point lies on the plan, and at least a margin from its edge."""
        return margin <= point.real <= self.width - margin and margin <= point.imag <= self.height - margin

    def _cells_under(self, box: Box) -> Iterator[tuple[int, int]]:
        left, top = max(box[0], -_CELL), max(box[1], -_CELL)
        right, bottom = min(box[2], self.width + _CELL), min(box[3], self.height + _CELL)
        for column in range(int(left // _CELL), int(right // _CELL) + 1):
            for row in range(int(top // _CELL), int(bottom // _CELL) + 1):
                yield column, row
