"""Rivers, which wind from side to side of their hexes, join, and widen downstream."""

from collections import defaultdict
from itertools import pairwise
from math import sqrt
from typing import NamedTuple

from ..geometry import Point, Polyline, distance, interpolate
from ..svg import Figure, Pen
from .curves import curve, heading, lengths, moved, ribbon, spread, wobbled
from .grid import Bearing, beside
from .land import has_river, inflow_sides, is_water, outflow_side, river_sizes, road_links
from .paper import Mask, Paper

_STEP = 0.12
_BANK = 0.05  # A river wider than its two banks shows water between them.


class Reach(NamedTuple):
    """One short step of a river."""

    start: Point
    end: Point
    half: float  # of its width


class Rivers:
    def __init__(self, paper: Paper) -> None:
        self._paper, self._sizes = paper, river_sizes(paper.hexes)
        self._roads = road_links(paper.hexes)
        self._courses: list[tuple[Polyline, list[float]]] = []
        self.reaches: defaultdict[str, list[Reach]] = defaultdict(list)  # by hex
        self.mask = Mask()
        flowing = [one for one in paper.hexes.values() if has_river(one)]
        ids = {one.id for one in flowing}
        waiting = [one.id for one in flowing if one.river_to not in ids]
        for last in waiting:
            course = [last]
            while feeders := [other for other in self._feeders(course[0]) if other in ids]:
                if feeders[0] != self._feeders(course[0])[0]:
                    waiting += feeders
                    break
                waiting += feeders[1:]
                course.insert(0, feeders[0])
            self._add(course)

    def _feeders(self, hex_id: str) -> list[str]:
        return [beside(hex_id, side) for side, _ in inflow_sides(self._paper.hexes, hex_id, self._sizes)]

    def _gate(self, hex_id: str, side: Bearing) -> Point:
        is_shared = beside(hex_id, side) in self._roads[hex_id]
        return self._paper.gate(hex_id, side, is_road=False, is_shared=is_shared)

    def _bend(self, hex_id: str, ends: list[Point]) -> Point:
        """Return a point for a river to pass through. It leaves room for a town where there are roads."""
        paper, stream = self._paper, self._paper.stream("bend", hex_id)
        middle = paper.center(hex_id, spread(stream, -0.1, 0.1), spread(stream, -0.04, 0.14))
        if len(ends) < 2:  # A spring lies on the far side.
            return moved(middle, heading(ends[0], middle), 0.24 * paper.across) if ends else middle
        between = interpolate(ends[0], ends[1], 0.5)
        if self._roads[hex_id]:
            dx, dy = heading(*ends)
            sides = (moved(paper.center(hex_id), (-dy, dx), sign * 0.2 * paper.across) for sign in (1, -1))
            return min(sides, key=lambda point: distance(point, between))
        return interpolate(middle, between, 0.35)

    def _add(self, course: list[str]) -> None:
        paper, hexes = self._paper, self._paper.hexes
        points: Polyline = []
        inflows = inflow_sides(hexes, course[0], self._sizes)
        if inflows:
            points.append(self._gate(course[0], inflows[0][0]))
            if is_water(hexes, source := beside(course[0], inflows[0][0])):
                points.insert(0, interpolate(points[0], paper.center(source), 0.6))
        for hex_id in course:
            side = outflow_side(hexes, hex_id)
            gate = [self._gate(hex_id, side)] if side else []
            points += [self._bend(hex_id, points[-1:] + gate), *gate]
        if side and (lower := beside(course[-1], side)) in hexes:
            points.append(self._end(lower, points[-1]))
        if len(points) < 2:
            return
        stream = paper.stream("river", course[-1])
        line = wobbled(curve(points, _STEP), 0.075 * paper.across, 0.68 * paper.across, stream)
        halves = self._halves(line, course, inflows[0][1] if inflows else 0)
        self._courses.append((line, halves))
        for (a, b), half in zip(pairwise(line), halves, strict=False):
            self.reaches[paper.hex_at(a)].append(Reach(a, b, half))
            self.mask.add_line([a], half + 0.02)

    def _end(self, hex_id: str, gate: Point) -> Point:
        """Return where a river ends in the hex that it enters: in the larger river there, if there is one."""
        middle = self._paper.center(hex_id)
        reaches = self.reaches[hex_id]
        if is_water(self._paper.hexes, hex_id) or not reaches:
            return interpolate(gate, middle, 0.7)
        nearest = min(range(len(reaches)), key=lambda n: distance(reaches[n].start, gate))
        return reaches[min(max(nearest + 3, len(reaches) // 3), len(reaches) * 4 // 5)].start

    def _halves(self, line: Polyline, course: list[str], first_size: int) -> list[float]:
        """Return half the width at each point, which grows little by little to suit each hex."""
        size, halves = float(first_size), []
        for (a, b), point in zip(pairwise([0, *lengths(line)]), line, strict=True):
            hex_id = self._paper.hex_at(point)
            wanted = self._sizes[hex_id] if hex_id in course else size
            size += max(0, wanted - size) * min(1, 2 * (b - a) / self._paper.across)
            halves.append(0.014 + 0.021 * sqrt(self._paper.across * min(size, 22 / self._paper.across + 9)))
        return halves

    def banks(self) -> list[Figure]:
        return [Figure("solid", ribbon(line, halves)) for line, halves in self._courses]

    def water(self, pen: Pen) -> list[Figure]:
        """Return what is drawn over the banks and the shore, so that each river opens into the next."""
        drawn = []
        for line, halves in self._courses:
            first = sum(half < _BANK + 0.005 for half in halves)
            if first < len(line) - 2:
                drawn.append(Figure(pen, ribbon(line[first:], [half - _BANK for half in halves[first:]])))
        return drawn
