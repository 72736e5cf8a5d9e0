"""What a settlement grows around: its shore, its river and the roads that meet there."""

from collections.abc import Sequence
from typing import NamedTuple

from ...chance import Stream
from ..hexes import Bearing
from .ground import SPRING_RADIUS, Ground
from .plan import Crossing, TownSize, packed
from .vectors import (
    Line,
    Shape,
    chord,
    clockwise,
    dot,
    gap_to,
    heading,
    holds,
    jitter,
    oblong,
    ring,
    runs,
    smoothed,
    snapped,
    stepped,
    unit,
)

# Turns clockwise from east. The diagonals lean toward the corners of a wide plan.
TURNS: dict[Bearing, float] = {
    "east": 0,
    "southeast": 0.11,
    "south": 0.25,
    "southwest": 0.39,
    "west": 0.5,
    "northwest": 0.61,
    "north": 0.75,
    "northeast": 0.89,
}
STEP = 26  # feet between the points of a saved line
_OVERRUN = 30  # how far a line runs past the plan's edge
_ATTEMPTS = 8


class Measures(NamedTuple):
    width: int
    height: int
    road: int
    river: int
    bend: float  # how far a road strays from the straight line
    heart: int  # the radius of the green or the square


MEASURES: dict[TownSize, Measures] = {
    "village": Measures(800, 500, 15, 28, 34, 44),
    "town": Measures(896, 560, 20, 32, 28, 56),
    "ward": Measures(848, 530, 25, 38, 30, 62),
}


class Route(NamedTuple):
    line: Line
    width: int
    bearing: Bearing | None = None


class Site:
    """The water and the roads. Its `ground` has them all taken."""

    def __init__(
        self,
        size: TownSize,
        stream: Stream,
        roads: Sequence[Bearing],
        river: tuple[Bearing | None, Bearing] | None,
        shore: Bearing | None,
        crossing: str = "",
    ) -> None:
        self.stream = stream
        self._crossing = crossing  # "bridge" or "ford", where a region's map has settled that.
        self.measures = width, height, *_ = MEASURES[size]
        self.center = complex(width, height) / 2
        self.frame = oblong(self.center, 1, width + 2 * _OVERRUN, height + 2 * _OVERRUN)
        self.hub = self.center + jitter(stream, 18) + stream.uniform(-25, 25)
        self.shore = shore
        self.seaward = heading(TURNS[shore]) if shore else 0j
        self.coast = self._coast() if shore else []
        self.sea: Shape = []
        if shore:
            far = [self.coast[-1] + self.seaward * 600, self.coast[0] + self.seaward * 600]
            self.sea = clockwise(self.coast + snapped(far))
        self.ground = Ground(width, height, self.sea)
        self.river_width = self.measures.river + stream.between(-4, 6)
        self.spring = river is not None and river[0] in (None, river[1])
        if self.spring:
            self.river_width = self.river_width * 5 // 8
        self.river = self._river(river[0], river[1], roads) if river else []
        self.ground.take_line(self.river, self.river_width + 6)
        if self.spring:
            self.ground.take(ring(self.river[0], SPRING_RADIUS, 8))
        self.crossings: list[Crossing] = []
        self.routes: list[Route] = []
        for bearing in roads:
            self.add_route(Route(self.course(TURNS[bearing]), self.measures.road, bearing))

    def add_route(self, route: Route) -> None:
        self.routes.append(route)
        self.ground.take_line(route.line, route.width)

    def landings(self) -> Line:
        """Return the places where a way ends at the shore."""
        ends = [route.line[-1] for route in self.routes if self.coast]
        return [end for end in ends if self.ground.shows(end) and gap_to(self.coast, end) < 7]

    def water_gap(self, point: complex) -> float:
        """Return how far a point is from the water's edge: less than 0 in the water."""
        gaps = [999.0]
        if self.river:
            gaps.append(gap_to(self.river, point) - self.river_width / 2)
        if self.coast:
            gap = gap_to(self.coast, point)
            gaps.append(-gap if holds(self.sea, point) else gap)
        return min(gaps)

    def course(self, turns: float) -> Line:
        """Return a road from the hub to the edge, or to the shore if the sea is in its way."""
        tried = []
        seaward = dot(heading(turns), self.seaward) > 0.95
        inland = 1 if dot(heading(turns + 0.01) - heading(turns), self.seaward) < 0 else -1
        for attempt in range(_ATTEMPTS):
            swerve = self.stream.uniform(-1, 1) * (0.014 + attempt * 0.005)
            if not seaward and dot(heading(turns), self.seaward) > 0.5:
                swerve = inland * (0.02 + attempt * 0.008)
            line = stepped(
                smoothed(self._bends(self.hub, heading(turns + swerve), self.measures.bend), 2), STEP
            )
            dry = runs(line, (not holds(self.sea, point) for point in line))[0]
            cost = self._cost(dry) + (4 if len(dry) < len(line) and not seaward else 0)
            if len(dry) < len(line):
                fine = stepped(line[: len(dry) + 1], 4)
                dry[-1] = runs(fine, (not holds(self.sea, point) for point in fine))[0][-1]
            tried.append((cost, attempt, snapped(dry)))
            if cost <= 0:
                break
        return min(tried)[2]

    def _cost(self, line: Line) -> float:
        """Return how badly a road lies: along the river or the beach, or on top of another road."""
        cost = 0.0
        if self.river:
            wet = sum(gap_to(self.river, point) < self.river_width / 2 + 20 for point in line)
            cost += 2 * max(0, wet - 3)
            cost += 8 if self.spring and gap_to(line, self.river[0]) < SPRING_RADIUS + 16 else 0
            cost += 6 if gap_to(self.river, line[-2]) < self.river_width / 2 + 24 else 0
        if self.coast:
            cost += max(0, sum(gap_to(self.coast, point) < 24 for point in line) - 1)
        for route in self.routes:
            cost += sum(gap_to(route.line, point) < 46 for point in line[4::2])
        return cost

    def _bends(self, start: complex, along: complex, bend: float) -> Line:
        """Return a zigzag to the edge of the plan."""
        points = stepped([start, (chord(self.frame, start, along) or [start + along])[-1]], 105)
        hand = self.stream.pick((1, -1))
        for n in range(1, len(points) - 1):
            points[n] += along * 1j * hand * bend * self.stream.uniform(0.3, 1)
            hand = -hand if self.stream.chance(75) else hand
        return points

    def _coast(self) -> Line:
        """Return the shore of a bay, from beyond one edge of the plan to beyond another."""
        out = self.seaward
        reach = abs(out.real) * self.measures.width / 2 + abs(out.imag) * self.measures.height / 2
        near = reach * self.stream.uniform(0.52, 0.6)
        self.hub += out * (near - 150 - dot(self.hub - self.center, out))
        points = [
            self.center + out * complex(near + min(n * n * 5, 110) + self.stream.uniform(-20, 20), n * 85)
            for n in range(-7, 8)
        ]
        return snapped(stepped(smoothed(points, 2), STEP))

    def _river(self, source: Bearing | None, mouth: Bearing, roads: Sequence[Bearing]) -> Line:
        """Return a river that passes the hub by, on the side where it troubles the roads least."""
        stream, clear = self.stream, self.measures.heart + 85
        down = heading(TURNS[mouth])
        up = -down if self.spring or source is None else heading(TURNS[source])
        flow = unit(down - up)
        rays = [stepped([self.hub, chord(self.frame, self.hub, heading(TURNS[r]))[1]], 50)[2:] for r in roads]
        tried = []
        for attempt in range(_ATTEMPTS * 2):
            aside = flow * stream.pick((1j, -1j))
            # On the far side of the hub, a sharp bend must be wide enough to go round it.
            wraps = dot(aside, up + down) < -0.5
            knee = self.hub + aside * (clear + stream.uniform(-20, 20)) + flow * stream.uniform(-30, 30)
            half = flow * (stream.uniform(120, 160) if wraps else stream.uniform(60, 95))
            above = self._bends(knee - half, up * heading(stream.uniform(-0.025, 0.025)), 46)
            below = self._bends(knee + half, down * heading(stream.uniform(-0.025, 0.025)), 46)
            middle = [] if wraps else [knee + aside * stream.uniform(-40, 40)]
            line = stepped(smoothed(above[: 2 if self.spring else None][::-1] + middle + below, 3), STEP)
            cost = max(0, abs(gap_to(line, self.hub) - clear) - 25) / 4
            cost += 30 if self.ground.is_sea(knee + self.seaward * 60) else 0
            if self.spring and (
                self.ground.is_sea(line[0] + self.seaward * 60) or not self.ground.shows(line[0], 25)
            ):
                cost += 15
            ends = [(line[-1], down)] if self.spring else [(line[-1], down), (line[0], up)]
            cost += sum(40 * max(0, 0.8 - dot(unit(end - self.center), way)) for end, way in ends)
            coarse = line[::2]
            for ray in rays:
                cost += 4 if self.spring and any(abs(p - line[0]) < 60 for p in ray) else 0
                cost += max(0, sum(any(abs(p - q) < 52 for q in coarse) for p in ray) - 2)
            tried.append((cost, attempt, line))
            if cost <= attempt / 4:
                break
        return snapped(min(tried)[2])

    def span_river(self, fords: bool) -> None:
        """Put a bridge or a ford wherever a way meets the river. One on a bend is wider."""
        reach = self.river_width / 2 + 6
        for route in self.routes if self.river else ():
            fine = stepped(route.line, 4)
            for run in runs(fine, (gap_to(self.river, point) < reach for point in fine)):
                if len(run) > 1:
                    ford = fords and self.stream.chance(25 if route.bearing else 60)
                    ford = self._crossing == "ford" if self._crossing else ford
                    ends = [run[0], run[-1]]
                    width = min(80, route.width + int(max(gap_to(ends, point) for point in run)))
                    x0, y0, x1, y1 = packed(ends)
                    self.crossings.append(Crossing("ford" if ford else "bridge", (x0, y0, x1, y1), width))
                    self.ground.take_line(ends, width)
