"""Roads, which keep off rivers and cross them squarely, by bridges and fords."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from ..geometry import (
    Box,
    Point,
    Polyline,
    bounds,
    circle,
    closed,
    distance,
    interpolate,
    rectangle,
    turned,
    unit_vector,
)
from ..svg import Figure, figures
from ..symbols import place
from .curves import curve, dashes, heading, meeting, moved, wobbled
from .grid import bearing, beside, nearest_side
from .land import is_water, rim_sides, road_links
from .paper import Mask, Paper
from .rivers import Reach, Rivers

_STEP = 0.12
_DASH, _GAP = 0.2, 0.19
_HUBS = [(0.0, 0.0)] + [
    (reach * dx, reach * dy) for reach in (0.12, 0.24) for dx, dy in (unit_vector(n / 10) for n in range(10))
]


class Crossing(NamedTuple):
    kind: str
    middle: Point
    direction: Point  # of the road
    half: float  # of the river's width


def road_ink(line: Polyline) -> list[Figure]:
    return figures("bold", dashes(line, _DASH, _GAP))


def crossing_ink(crossing: Crossing) -> list[Figure]:
    kind, middle, direction, half = crossing
    if kind == "ford":
        end = half + 0.1
        gap = Figure("floor", rectangle(-end, -0.18, end, 0.18))
        stones = turned([(n * max(0.21, end * 0.85), 0) for n in (-1, 0, 1)], middle, direction)
        return [
            *place([gap], middle, direction),
            *figures("solid", (circle(*stone, 0.08) for stone in stones)),
        ]
    end = half + 0.13
    rails = [
        [(-end - 0.1, side * 0.24), (-end, side * 0.13), (end, side * 0.13), (end + 0.1, side * 0.24)]
        for side in (-1, 1)
    ]
    deck = Figure("floor", closed(rails[0] + rails[1][::-1]))
    return place([deck, *figures("bold", rails)], middle, direction)


def crossing_box(crossing: Crossing) -> Box:
    return bounds(point for figure in crossing_ink(crossing) for point in figure.line)


class Roads:
    def __init__(self, paper: Paper, rivers: Rivers, wet: Mask) -> None:
        self._paper, self._rivers, self._wet = paper, rivers, wet
        self._links = road_links(paper.hexes)
        for one in paper.hexes.values():
            if one.road_out and (rim := rim_sides(paper.hexes, one.id)):
                self._links[one.id].append(beside(one.id, nearest_side(one.road_out, rim)))
        self.hubs = {one: self._hub(one) for one, others in self._links.items() if others}
        self.lines = [self._line(route) for route in self._routes()]
        self.crossings: list[Crossing] = []
        self._add_crossings()
        self.mask = Mask()
        for line in self.lines:
            self.mask.add_line(line, 0.06)

    def _gate(self, hex_id: str, other: str) -> Point:
        side = bearing(hex_id, other)
        gate = self._paper.gate(hex_id, side, is_road=False, is_shared=True)
        is_shared = any(
            distance(reach.start, gate) < 0.1 * self._paper.across for reach in self._near(hex_id)
        )
        return self._paper.gate(hex_id, side, is_road=True, is_shared=is_shared)

    def _near(self, hex_id: str) -> list[Reach]:
        """Return the river in a hex. Where it runs on under a lake or the sea, there is none to cross."""
        return [] if is_water(self._paper.hexes, hex_id) else self._rivers.reaches[hex_id]

    def _met(self, hex_id: str, a: Point, b: Point) -> list[tuple[Point, Reach]]:
        met = ((meeting(a, b, reach.start, reach.end), reach) for reach in self._near(hex_id))
        return sorted(
            ((point, reach) for point, reach in met if point), key=lambda each: distance(a, each[0])
        )

    def _hub(self, hex_id: str) -> Point:
        """Return where a hex's roads meet: near its middle, well clear of water, and with few crossings."""
        paper, stream = self._paper, self._paper.stream("hub", hex_id)
        gates = [self._gate(hex_id, other) for other in self._links[hex_id]]
        middle = paper.center(hex_id, stream.uniform(-0.05, 0.05), stream.uniform(0, 0.08))
        if len(gates) == 2:
            middle = interpolate(middle, interpolate(gates[0], gates[1], 0.5), 0.35)
        if not self._near(hex_id):
            return middle

        def cost(hub: Point) -> float:
            room = min(distance(hub, reach.start) - reach.half for reach in self._near(hex_id)) / paper.across
            crossed = sum(
                3 if reach.is_first else 1 for gate in gates for _, reach in self._met(hex_id, hub, gate)
            )
            wetness = self._wet.share(bounds([hub], 0.2 * paper.across))
            return (
                distance(hub, middle) / paper.across - 4 * min(room, 0.3) + 0.35 * abs(crossed - 1) + wetness
            )

        return min((paper.center(hex_id, dx, dy + 0.04) for dx, dy in _HUBS), key=cost)

    def _routes(self) -> Iterator[list[str]]:
        """Yield each stretch of road from one junction or end to the next."""
        links = self._links
        left = {(one, other) for one in links for other in links[one]}
        for start in sorted(links, key=lambda one: len(links[one]) == 2):
            for second in links[start]:
                route = [start, second]
                while (step := (route[-2], route[-1])) in left:
                    left -= {step, step[::-1]}
                    onward = links.get(route[-1], [])
                    if len(onward) != 2 or route[-1] == start:
                        yield route
                        break
                    route.append(onward[0] if onward[1] == route[-2] else onward[1])

    def _approaches(self, hex_id: str, a: Point, b: Point) -> Polyline:
        """Return the points between a and b that take a road squarely over a river."""
        points = []
        for point, reach in self._met(hex_id, a, b)[:1]:
            dx, dy = heading(reach.start, reach.end)
            over = (-dy, dx) if (b[1] - a[1]) * dx > (b[0] - a[0]) * dy else (dy, -dx)
            for end, length in ((a, -reach.half - 0.24), (b, reach.half + 0.24)):
                if distance(point, end) > abs(length) + 0.15:
                    points.append(moved(point, over, length))
        return points

    def _line(self, route: list[str]) -> Polyline:
        points = [self.hubs[route[0]]]
        for here, other in pairwise(route):
            gate = self._gate(here, other)
            points += [*self._approaches(here, points[-1], gate), gate]
            if other in self.hubs:
                points += [*self._approaches(other, gate, self.hubs[other]), self.hubs[other]]
            else:  # It runs on a little way past the rim.
                points.append(moved(gate, heading(points[-2], gate), 0.3))
        return wobbled(curve(points, _STEP), 0.04, 1.8, self._paper.stream("road", *route[:2]))

    def _add_crossings(self) -> None:
        paper, crossed = self._paper, set()
        for line in self.lines:
            for a, b in pairwise(line):
                hex_id = paper.hex_at(a)
                for point, reach in self._met(hex_id, a, b):
                    crossed.add(hex_id)
                    kind = paper.hexes[hex_id].crossing if hex_id in paper.hexes else None
                    if kind and all(distance(point, other.middle) > 0.5 for other in self.crossings):
                        dx, dy = heading(reach.start, reach.end)
                        self.crossings.append(Crossing(kind, point, (-dy, dx), reach.half))
        for one in paper.hexes.values():
            if one.crossing and one.id not in crossed and (reaches := self._near(one.id)):
                self._add_side_track(one.id, one.crossing, reaches)

    def _add_side_track(self, hex_id: str, kind: str, reaches: list[Reach]) -> None:
        """Lead a track over the river, where the road itself keeps to one bank."""
        hub = self.hubs.get(hex_id)
        target = interpolate(hub or self._paper.center(hex_id), self._paper.center(hex_id, 0, 0.2), 0.4)
        reach = min(reaches, key=lambda each: (each.is_first, distance(each.start, target)))
        dx, dy = heading(reach.start, reach.end)
        self.crossings.append(Crossing(kind, reach.start, (-dy, dx), reach.half))
        if hub:
            banks = [
                moved(reach.start, (-dy, dx), sign * (reach.half + 0.28 * self._paper.across))
                for sign in (1, -1)
            ]
            far = max(banks, key=lambda bank: distance(bank, hub))
            self.lines.append(curve([hub, reach.start, far], _STEP))

    def ink(self, hidden: Mask) -> list[Figure]:
        """Return the dashes, but for those that would touch something."""
        drawn = (figure for line in self.lines for figure in road_ink(line))
        return [figure for figure in drawn if not any(map(hidden.has, figure.line))]
