"""An unsteady hand that holds the pens of the dungeon maps."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from ...chance import Stream
from ..svg import Figure, Pen, svg_paths
from .vectors import Line, Shape, chord, extent, jitter, stepped

FEET_PER_SQUARE = 25  # The pens' widths are shares of a square.
SHADOW = complex(0.6, 0.8)  # The light comes from the northwest.


class Ink:
    """Strokes in feet. Within a layer the pens keep their own order, and a later layer covers an earlier."""

    def __init__(self, stream: Stream, art: bool = True) -> None:
        self.stream = stream
        self.art = art
        self.points = 0
        self._layers: list[list[Figure]] = [[]]

    def new_layer(self) -> None:
        self._layers.append([])

    def line(self, pen: Pen, line: Line) -> None:
        if len(line) > 1:
            points = [(point.real / FEET_PER_SQUARE, point.imag / FEET_PER_SQUARE) for point in line]
            self.points += len(line)
            self._layers[-1].append(Figure(pen, points))

    def lines(self, pen: Pen, lines: Iterable[Line]) -> None:
        for line in lines:
            self.line(pen, line)

    def shape(self, pen: Pen, shape: Shape) -> None:
        self.line(pen, shape + shape[:1])

    def dot(self, pen: Pen, point: complex) -> None:
        self.line(pen, [point, point + 0.3])

    def shaky(self, line: Line, step: float = 16, reach: float = 0.6) -> Line:
        """Return a line as a hand would draw it. Its own points stay."""
        points = []
        for a, b in pairwise(line):
            points += [a, *(point + jitter(self.stream, reach) for point in stepped([a, b], step)[1:-1])]
        return points + line[-1:]

    def ruled(self, shape: Shape, along: complex, spacing: float) -> Iterator[Line]:
        """Yield nearly even lines across a convex shape."""
        if not shape:
            return
        across = along * 1j
        low, high = extent(shape, across)
        count = max(1, round((high - low) / spacing))
        for n in range(1, count):
            at = low + (high - low) * (n + self.stream.uniform(-0.12, 0.12)) / count
            if ends := chord(shape, across * at, along):
                yield ends

    def dashes(self, line: Line, step: float, longest: int, percent: float = 100) -> Iterator[Line]:
        """Yield broken stretches of a line, each of up to `longest` steps."""
        points = stepped(line, step)
        start = self.stream.between(0, 1)
        while start < len(points) - 1:
            end = start + self.stream.between(1, longest)
            if self.stream.chance(percent):
                yield points[start : end + 1]
            start = end + 1

    def svg(self) -> str:
        return "".join(map(svg_paths, self._layers))
