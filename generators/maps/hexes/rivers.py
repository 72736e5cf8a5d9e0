"""Rivers, which wind from side to side of their hexes, join, and widen downstream."""

from collections import defaultdict
from itertools import pairwise
from math import sqrt
from typing import NamedTuple

from ..geometry import Point, Polyline, distance, interpolate
from ..svg import Figure, Pen
from .curves import curve, heading, lengths, moved, ribbon, wobbled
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
    is_first: bool  # It is so near the source that a bridge would span nothing.


class Rivers:
    def __init__(self, paper: Paper) -> None:
        self._paper, self._sizes = paper, river_sizes(paper.hexes)
        self._roads = road_links(paper.hexes)
        self._courses: list[tuple[Polyline, list[float]]] = []
        self.reaches: defaultdict[str, list[Reach]] = defaultdict(list)  # by hex
        self.mask = Mask()
        self._ids = {one.id: one for one in paper.hexes.values() if has_river(one)}
        # A branch is known by its last hex, and is drawn after the river that it joins.
        waiting = [one.id for one in self._ids.values() if one.river_to not in self._ids]
        for last in waiting:
            course = [last]
            while (inflows := self._inflows(course[0])) and beside(course[0], inflows[0][0]) in self._ids:
                course.insert(0, beside(course[0], inflows[0][0]))
            self._add_course(course, inflows[0] if inflows else None)
            for hex_id in course:
                for side, size in self._inflows(hex_id)[1:]:
                    if beside(hex_id, side) in self._ids:
                        waiting.append(beside(hex_id, side))
                    else:
                        points = self._source(hex_id, side)
                        self._add([*points, self._end(hex_id, points[-1])], [], size)

    def _inflows(self, hex_id: str) -> list[tuple[Bearing, int]]:
        return inflow_sides(self._paper.hexes, hex_id, self._sizes)

    def _gate(self, hex_id: str, side: Bearing) -> Point:
        is_shared = beside(hex_id, side) in self._roads[hex_id]
        return self._paper.gate(hex_id, side, is_road=False, is_shared=is_shared)

    def _bend(self, hex_id: str, ends: list[Point]) -> Point:
        """Return a point for a river to pass through. It leaves room for a town where there are roads."""
        paper, stream = self._paper, self._paper.stream("bend", hex_id)
        middle = paper.center(hex_id, stream.uniform(-0.1, 0.1), stream.uniform(-0.04, 0.14))
        if len(ends) < 2:  # A spring lies on the far side.
            return moved(middle, heading(ends[0], middle), 0.24 * paper.across) if ends else middle
        between = interpolate(ends[0], ends[1], 0.5)
        if self._roads[hex_id]:
            dx, dy = heading(*ends)
            sides = (moved(paper.center(hex_id), (-dy, dx), sign * 0.2 * paper.across) for sign in (1, -1))
            return min(sides, key=lambda point: distance(point, between))
        return interpolate(middle, between, 0.35)

    def _source(self, hex_id: str, side: Bearing) -> Polyline:
        """Return the first points of a river that comes from a lake or from off the map."""
        gate, source = self._gate(hex_id, side), beside(hex_id, side)
        return (
            [interpolate(gate, self._paper.center(source), 0.7), gate]
            if source in self._paper.hexes
            else [gate]
        )

    def _add_course(self, course: list[str], inflow: tuple[Bearing, int] | None) -> None:
        hexes = self._paper.hexes
        points = self._source(course[0], inflow[0]) if inflow else []
        for hex_id in course:
            side = outflow_side(hexes, hex_id)
            gate = [self._gate(hex_id, side)] if side else []
            points += [self._bend(hex_id, points[-1:] + gate), *gate]
        if side and (lower := beside(course[-1], side)) in hexes:
            points.append(self._end(lower, points[-1]))
        if len(points) > 1:
            self._add(points, course, inflow[1] if inflow else 0)

    def _add(self, points: Polyline, course: list[str], first_size: int) -> None:
        paper = self._paper
        stream = paper.stream("river", len(self._courses))
        line = wobbled(curve(points, _STEP), 0.075 * paper.across, 0.68 * paper.across, stream)
        halves = self._halves(line, course, first_size)
        self._courses.append((line, halves))
        for (a, b), half, length in zip(pairwise(line), halves, lengths(line), strict=False):
            self.reaches[paper.hex_at(a)].append(Reach(a, b, half, length < 0.3 * paper.across))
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
