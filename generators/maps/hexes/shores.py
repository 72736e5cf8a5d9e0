"""Seas and lakes: an inked shore that pays no heed to the sides of hexes, and ripples along it."""

from itertools import groupby, pairwise

from ..geometry import Point, Polyline, closed, interpolate
from ..svg import Figure, figures
from .curves import curve, moved, normals, ribbon, stretches, wobbled
from .land import WATER
from .paper import Mask, Paper

_STEP = 0.11
# Each ripple's distance from the shore, and the share of it that is drawn.
_RIPPLES = ((0.19, 1.0), (0.41, 0.8), (0.69, 0.45))


class Shores:
    def __init__(self, paper: Paper) -> None:
        self._paper = paper
        self.lines: list[Polyline] = []  # The water is on their right.
        self._calm: list[Polyline] = []  # The same without their small bends.
        self.outlines: list[Polyline] = []
        for border in paper.borders({one.id: one for one in paper.hexes.values() if one.terrain in WATER}):
            self.outlines.append(self._outline(border))
        self.wet = Mask()
        self.wet.add_inside(self.outlines)

    def _outline(self, border: list[tuple[Point, str]]) -> Polyline:
        """Return the edge of one body of water, which is straight where the map ends."""
        is_shore = [other in self._paper.hexes for _, other in border]
        sides = list(zip(pairwise(closed([corner for corner, _ in border])), is_shore, strict=True))
        if all(is_shore):
            return self._shore(closed([self._headland(*side) for side, _ in sides]))
        start = is_shore.index(False)
        outline: Polyline = []
        for on_shore, group in groupby(sides[start:] + sides[:start], lambda each: each[1]):
            run = [side for side, _ in group]
            if on_shore:
                outline += self._shore([run[0][0], *(self._headland(*side) for side in run), run[-1][1]])
            else:
                outline += [a for a, _ in run]
        return closed(outline)

    def _headland(self, a: Point, b: Point) -> Point:
        stream = self._paper.stream("headland", *(round(n, 3) for n in (a[0] / b[0], a[1] / b[1])))
        middle = interpolate(a, b, stream.uniform(0.35, 0.65))
        if a[1] == b[1]:  # It passes above the number that is under a level side.
            return middle[0], middle[1] - stream.uniform(0.08, 0.17) * self._paper.across
        return moved(middle, normals([a, b])[0], stream.uniform(-0.07, 0.13) * self._paper.across)

    def _shore(self, points: Polyline) -> Polyline:
        across, stream = self._paper.across, self._paper.stream("shore", len(self.lines))
        calm = wobbled(curve(points, _STEP), 0.075 * across, 0.58 * across, stream)
        self._calm.append(calm)
        self.lines.append(wobbled(calm, 0.07, 0.66, stream))
        return self.lines[-1]

    def ink(self) -> list[Figure]:
        """Return the shores, which are heaviest where the bank would cast a shadow."""
        return figures(
            "solid",
            (ribbon(line, [0.04 + 0.012 * (dx + dy) for dx, dy in normals(line)]) for line in self.lines),
        )

    def ripples(self, taken: Mask) -> list[Figure]:
        drawn = []
        for gap, share in _RIPPLES if self._paper.art else _RIPPLES[:2]:
            for number, shore in enumerate(self._calm):
                drawn += figures("hatch", self._ripple(shore, gap, share, taken, number))
        return drawn

    def _ripple(self, shore: Polyline, gap: float, share: float, taken: Mask, number: int) -> list[Polyline]:
        line = [moved(point, normal, gap) for point, normal in zip(shore, normals(shore), strict=True)]
        for _ in range(round(gap * 14)):
            inner = zip(line, line[1:], line[2:], strict=False)
            line[1:-1] = [((a[0] + b[0] + c[0]) / 3, (a[1] + b[1] + c[1]) / 3) for a, b, c in inner]
        stream = self._paper.stream("ripple", number, gap)
        is_inked: list[bool] = []
        while len(is_inked) < len(line):
            length = stream.between(8, 18)
            is_inked += [n <= length * share for n in range(length)]
        room = max(0, gap * 0.6 - 0.1)

        def is_kept(index: int) -> bool:
            x, y = line[index]
            box = x - room, y - room, x + room, y + room
            return is_inked[index] and not taken.has((x, y)) and self.wet.covers(box)

        return [part for part in stretches(line, is_kept) if len(part) > 2]
