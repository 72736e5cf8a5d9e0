"""The close-built part of a town or a ward: its wall, its square, and blocks of houses round courts."""

from cmath import phase
from collections.abc import Sequence
from itertools import pairwise

from .ground import TOWER_RADIUS
from .houses import House, unfitness
from .parcels import carved, divided, trimmed
from .plan import Plot, Siting, packed
from .site import Route, Site
from .vectors import (
    Line,
    Shape,
    area,
    clipped,
    dot,
    extent,
    gap_to,
    grain,
    halves,
    heading,
    holds,
    inset,
    middle,
    ring,
    runs,
    sides,
    snapped,
    stepped,
    tidied,
    unit,
)

_ALLEY = 13


def town_core(site: Site) -> Shape:
    stream = site.stream
    center = (site.hub + site.center) / 2 - site.seaward * 25
    swell = 1.08 if site.river or site.coast else 1
    wide, tall = stream.uniform(270, 300) * swell, stream.uniform(200, 214) * swell
    corners, start = stream.between(9, 11), stream.random()
    rays = [heading(start + (n + stream.uniform(-0.25, 0.25)) / corners) for n in range(corners)]
    return snapped(center + complex(ray.real * wide, ray.imag * tall) for ray in rays)


def ward_core(site: Site, walled: bool) -> Shape:
    """Return the whole plan, less a corner beyond the city's wall."""
    core = site.frame
    if walled:
        turns = min(
            site.stream.shuffled((0.09, 0.41, 0.59, 0.91)), key=lambda t: dot(heading(t), site.seaward) > 0
        )
        for swerve in (-0.035, 0.035):
            inward = -heading(turns + swerve)
            core = clipped(core, inward, dot(site.center, inward) - 330)
    return snapped(core)


def add_streets(site: Site, within: Shape) -> None:
    """Lead streets from the square into the widest gaps between the roads, as far as an outline."""
    for _ in range(4):
        ways = [unit(route.line[:5][-1] - site.hub) for route in site.routes]
        closeness, turns = min((max(dot(heading(n / 24), way) for way in ways), n / 24) for n in range(24))
        if closeness > 0.55:
            return
        line = site.course(turns)
        line = runs(line, (n == 0 or holds(within, point) for n, point in enumerate(line)))[0]
        while len(line) > 2 and site.water_gap(line[-1]) < 12:
            line = line[:-1]
        if len(line) > 1:
            site.add_route(Route(line, site.measures.road - 4))


def build_walls(site: Site, core: Shape) -> list[Line]:
    """Return the stretches of wall round the core, which stop for roads and water."""
    corners = set(core)
    circuit = [point for a, b in sides(core) for point in stepped([a, b], 5)[:-1]]

    def stands(point: complex) -> bool:
        return (
            site.ground.shows(point, -20)
            and site.water_gap(point) > TOWER_RADIUS - 2
            and all(gap_to(r.line, point) > r.width / 2 + TOWER_RADIUS - 3 for r in site.routes)
        )

    standing = [
        site.ground.shows(p, -20) and (site.ground.is_free(ring(p, 14, 4)) or stands(p)) for p in circuit
    ]
    start = standing.index(False) if False in standing else 0
    walls = []
    for run in runs(circuit[start:] + circuit[:start], standing[start:] + standing[:start]):
        if len(run) > 5:
            bends = [run[0], *(point for point in run[5:-5] if point in corners), run[-1]]
            towers = [point for a, b in pairwise(bends) for point in stepped([a, b], 115)[:-1]]
            walls.append(snapped([*towers, run[-1]]))
    for wall in walls:
        site.ground.take_line(wall, 10)
        for tower in wall:
            site.ground.take(ring(tower, TOWER_RADIUS + 1, 8))
    return walls


def lay_blocks(site: Site, land: Shape, block_area: float) -> tuple[list[House], list[Plot]]:
    """Return the houses of the core, and its square, blocks and courts."""
    stream = site.stream
    pieces, square = _sectors(site, land)
    if site.river:
        pieces = carved(pieces, site.river, site.river_width + 14, _ALLEY, 14)
    if site.coast:
        pieces = carved(pieces, site.coast, 36, _ALLEY, 16)
    houses, plots = [], [Plot("square", packed(square))]
    for piece in pieces:
        for whole in divided(piece, block_area, _ALLEY, stream):
            block = _blunted(trimmed(whole, site.ground, 0.5, 9), 24)
            lots, court = _lots(site, block) if block else ([], [])
            lots = [lot for lot in lots if any(site.ground.shows(p, 6) for p in lot)]
            if lots:
                houses += [House(lot, []) for lot in lots]
                plots.append(Plot("block", packed(tidied(inset(block, 0.8)))))
            court = tidied(inset(court, 3))
            if lots and area(court) > 300 and site.ground.shows(middle(court)):
                plots.append(Plot(stream.pick(("court", "court", "garden")), packed(court)))
    return houses, plots


def _prolonged(line: Line) -> Line:
    """Return a street that goes straight on, far past the plan's edge."""
    return [*line, line[-1] + unit(line[-1] - line[0]) * 700]


def _sectors(site: Site, land: Shape) -> tuple[list[Shape], Shape]:
    """Return the land between each street and the next in convex pieces, and the square that they face."""
    hub = site.hub
    streets = [(unit(r.line[:6][-1] - hub), _prolonged(r.line), r.width) for r in site.routes]
    streets.sort(key=lambda street: phase(street[0]))
    pieces = []
    square = ring(hub, site.measures.heart * 1.35, 8)
    for (first, left, left_width), (second, right, right_width) in pairwise(streets + streets[:1]):
        facing = unit(second - first) * -1j if second != first else -first
        front = dot(hub, facing) + site.measures.heart * site.stream.uniform(0.9, 1.1)
        square = clipped(square, -facing, -front)
        parts = carved([clipped(land, facing, front)], left, left_width + 2, _ALLEY, 13)
        parts = carved(parts, right, right_width + 2, _ALLEY, 13)
        between = [*left, hub + facing * 2000, *right[::-1]]
        pieces += [part for part in parts if holds(between, middle(part))]
    return pieces, tidied(square)


def _lots(site: Site, block: Shape) -> tuple[list[Shape], Shape]:
    """Peel a row of houses off each side of a block. Return them, and the court that is left."""
    stream = site.stream
    lots = []
    rest = block
    for a, b in sorted(sides(block), key=lambda side: -abs(side[1] - side[0])):
        if area(rest) < 250 or abs(b - a) < 20:
            continue
        along = unit(b - a)
        inward = along * 1j
        front = dot(a, inward)
        near, far = extent(rest, inward)
        if near > front + 1:
            continue
        room = far - front
        depth = room if room < 52 else room / 2 if room < 80 else stream.uniform(32, 38)
        row, rest = halves(rest, inward, front + depth)
        while area(row) > 200:
            low, high = extent(row, along)
            width = stream.uniform(46, 60) if stream.chance(50) else stream.uniform(27, 34)
            lot, row = (row, []) if high - low < width + 22 else halves(row, along, low + width)
            if stream.chance(60):
                lot = clipped(lot, -inward, -front - max(25, depth - stream.uniform(2, 9)))
            if stream.chance(35):
                lot = clipped(lot, inward, front + stream.uniform(1.5, 3.5))
            if lot := _habitable(lot):
                lots.append(lot)
    return lots, rest


def _blunted(shape: Shape, width: float) -> Shape:
    """Return a shape with each sharp corner cut off where it is about so wide."""
    for a, b, c in zip(shape[-1:] + shape, shape, shape[1:] + shape[:1], strict=False):
        one, other = unit(a - b), unit(c - b)
        if dot(one, other) > 0.5 and one != other:
            way = unit(one + other)
            shape = clipped(shape, way, dot(b, way) + width / abs(one - other) * dot(one, way))
    return shape


def _habitable(lot: Shape) -> Shape:
    """Return a lot without its sharp ends, or nothing if no house would stand on it."""
    lot = tidied(_blunted(tidied(lot), 11))
    if area(lot) < 380:
        return []
    low, high = extent(lot, grain(lot) * 1j)
    return lot if high - low >= 17 else []


def _merit(site: Site, roof: Shape) -> float:
    """Return how well a house would show as a keyed place: large, square and well within the plan."""
    (left, right), (top, bottom) = extent(roof, grain(roof)), extent(roof, grain(roof) * 1j)
    squareness = area(roof) / ((right - left) * (bottom - top))
    shown = all(site.ground.shows(corner, 24) for corner in roof)
    return min(area(roof), 1700) / 12 + 200 * squareness - (0 if shown else 999)


def keyed(site: Site, houses: list[House], sitings: Sequence[Siting], reach: float) -> list[House]:
    """Return the houses with a number on the one that best suits each place."""
    houses = list(houses)
    taken: list[complex] = []
    merit = {index: _merit(site, house.roof) for index, house in enumerate(houses)}
    merit = {index: merit[index] for index in sorted(merit, key=lambda index: -merit[index])[:70]}
    for number, siting in sorted(enumerate(sitings, 1), key=lambda pair: pair[1] not in ("water", "center")):
        best = min(
            merit, key=lambda n: unfitness(site, siting, middle(houses[n].roof), reach, taken) - merit[n]
        )
        del merit[best]
        houses[best] = houses[best]._replace(number=number)
        taken.append(middle(houses[best].roof))
    return houses
