"""The paper that a hex map is drawn on. Sizes are in squares, by which the pens of all our maps go."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from itertools import pairwise
from math import ceil, floor, sqrt

from ...chance import Stream
from ..geometry import Box, Point, Polyline, bounds, closed, interpolate
from . import grid
from .grid import SIDES, Bearing
from .land import HexById

MM_PER_POINT = 25.4 / 72
_CELLS = 12  # across a square
_ORIGIN = 8 * _CELLS  # keeps what lies left of the map on the mask


def square_mm_for(hex_mm: float) -> float:
    """Return the size of a square. A larger hex gets both larger symbols and more of them."""
    return min(hex_mm / 2.7, max(1.1 * sqrt(hex_mm), hex_mm / 6))


class Paper:
    """Hexes at one scale."""

    def __init__(self, hexes: HexById, hex_mm: float, seed: str, *, art: bool) -> None:
        self.hexes, self.hex_mm, self.art, self._seed = hexes, hex_mm, art, seed
        self.square_mm = square_mm_for(hex_mm)
        self.across = hex_mm / self.square_mm  # one hex
        self.rim = [closed([corner for corner, _ in border]) for border in self.borders(hexes)]
        self.box = bounds(point for outline in self.rim for point in outline)

    def stream(self, *path: object) -> Stream:
        return Stream(self._seed, "hex map", *path)

    def points(self, size: float) -> float:
        """Return a size of type in squares, rounded up as the SVG holds only hundredths."""
        return ceil(100 * size * MM_PER_POINT / self.square_mm + 0.1) / 100

    def center(self, hex_id: str, dx: float = 0, dy: float = 0) -> Point:
        """Return the middle of a hex, or a point so many hexes from it."""
        x, y = grid.center(hex_id)
        return (x + dx) * self.across, (y + dy) * self.across

    def corners(self, hex_id: str) -> list[Point]:
        return [(x * self.across, y * self.across) for x, y in grid.corners(hex_id)]

    def hex_at(self, point: Point) -> str:
        return grid.hex_at((point[0] / self.across, point[1] / self.across))

    def gate(self, hex_id: str, side: Bearing, *, is_road: bool, is_shared: bool) -> Point:
        """Return where a river or a road crosses a side. The hex beyond gets the same point."""
        stream = self.stream("gate", *sorted((hex_id, grid.beside(hex_id, side))))
        # Those on a level side keep to its ends, clear of the number below.
        is_level = side in ("north", "south")
        lean = 0.3 if is_shared or is_level else 0.2 * stream.random()
        share = 0.5 + (lean if stream.chance(50) == is_road else -lean)
        index = SIDES.index(side)
        a, b = sorted(closed(self.corners(hex_id))[index : index + 2])
        return interpolate(a, b, share)

    def borders(self, ids: Collection[str]) -> Iterator[list[tuple[Point, str]]]:
        """Yield each outline of some hexes, as its corners and the hex beyond the side that each begins."""
        sides = {
            a: (b, other)
            for one in ids
            for (a, b), other in zip(pairwise(closed(self.corners(one))), grid.neighbors(one), strict=True)
            if other not in ids
        }
        while sides:
            here, border = next(iter(sides)), []
            while here in sides:
                following, other = sides.pop(here)
                border.append((here, other))
                here = following
            yield border


class Mask:
    """The parts of the paper that something covers, as rows of bits."""

    def __init__(self, *others: "Mask") -> None:
        self._rows: defaultdict[int, int] = defaultdict(int)
        for other in others:
            for row, bits in other._rows.items():
                self._rows[row] |= bits

    @staticmethod
    def _cells(box: Box) -> tuple[range, int]:
        left = max(0, floor(box[0] * _CELLS) + _ORIGIN)
        right = max(left, floor(box[2] * _CELLS) + _ORIGIN)
        return range(floor(box[1] * _CELLS), floor(box[3] * _CELLS) + 1), (2 << right) - (1 << left)

    def add(self, box: Box) -> None:
        rows, bits = self._cells(box)
        for row in rows:
            self._rows[row] |= bits

    def add_line(self, line: Polyline, half: float) -> None:
        """Cover the points of a line, which must lie close together."""
        for x, y in line:
            self.add((x - half, y - half, x + half, y + half))

    def add_inside(self, outlines: Iterable[Polyline]) -> None:
        """Cover what lies within an odd number of outlines."""
        inside: defaultdict[int, int] = defaultdict(int)
        for outline in outlines:
            for (ax, ay), (bx, by) in pairwise(outline):
                for row in range(ceil(min(ay, by) * _CELLS - 0.5), ceil(max(ay, by) * _CELLS - 0.5)):
                    x = ax + (bx - ax) * ((row + 0.5) / _CELLS - ay) / (by - ay)
                    inside[row] ^= (1 << max(0, round(x * _CELLS) + _ORIGIN)) - 1
        for row, bits in inside.items():
            self._rows[row] |= bits

    def has(self, point: Point) -> bool:
        return bool(self._rows[floor(point[1] * _CELLS)] >> max(0, floor(point[0] * _CELLS) + _ORIGIN) & 1)

    def touches(self, box: Box) -> bool:
        rows, bits = self._cells(box)
        return any(self._rows[row] & bits for row in rows)

    def covers(self, box: Box) -> bool:
        rows, bits = self._cells(box)
        return all(self._rows[row] & bits == bits for row in rows)

    def share(self, box: Box) -> float:
        """Return how much of a box is covered, from 0 to 1."""
        rows, bits = self._cells(box)
        return sum([(self._rows[row] & bits).bit_count() for row in rows]) / (len(rows) * bits.bit_count())
