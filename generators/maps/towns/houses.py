"""Houses that stand free along a way, and their gardens."""

from collections.abc import Sequence
from typing import NamedTuple

from .plan import Plot, Siting, packed
from .site import Site
from .vectors import Shape, gap_to, heading, middle, oblong, snapped, stepped, tangents


class House(NamedTuple):
    roof: Shape
    wing: Shape
    back: complex = 0j  # the direction away from its street
    number: int = 0


class Frontage(NamedTuple):
    """A place at the side of a way."""

    point: complex
    back: complex


def frontages(site: Site) -> list[Frontage]:
    found = []
    for route in site.routes:
        line = stepped(route.line, 11)
        for point, along in zip(line, tangents(line), strict=True):
            if site.ground.shows(point, 25):
                found += [Frontage(point + b * route.width / 2, b) for b in (along * 1j, along * -1j)]
    return found


def build(site: Site, place: Frontage, number: int = 0, gap: float = 6, small: bool = False) -> House | None:
    """Put up a house if there is room. A keyed one is larger than most."""
    stream = site.stream
    length, depth = stream.uniform(28, 42), stream.uniform(19, 23)
    if number:
        length, depth = stream.uniform(44, 54), stream.uniform(25, 29)
    elif small:
        length, depth = stream.uniform(22, 27), stream.uniform(15, 18)
    winged = not small and stream.chance(70 if number else 32)
    if not winged and stream.chance(25):
        length, depth = depth, length
    back = place.back * heading(stream.uniform(-0.02, 0.02))
    along = back * -1j
    center = place.point + place.back * (depth / 2 + gap + stream.uniform(1.5, 4.5))
    roof = snapped(oblong(center, along, length, depth))
    if not _fits(site, roof, gap):
        return None
    wing = []
    if winged:
        wide, long = depth * 0.78, stream.uniform(12, 18)
        shift = (length - wide) / 2 * stream.pick((-1, 1, -1, 1, 0))
        wing = snapped(
            oblong(center + along * shift + back * (depth / 2 + long) / 2, along, wide, depth / 2 + long)
        )
        if _fits(site, wing, gap):
            site.ground.take(wing)
        else:
            wing = []
    site.ground.take(roof)
    return House(roof, wing, back, number)


def _fits(site: Site, shape: Shape, gap: float) -> bool:
    return all(site.ground.shows(corner, 14) for corner in shape) and site.ground.is_free(shape, gap)


def build_outward(site: Site, count: int, reach: float) -> list[House]:
    """Return up to so many houses, close together near the hub and thinning out past `reach`."""
    houses: list[House] = []
    places = sorted(frontages(site), key=lambda p: remoteness(site, p.point) * site.stream.uniform(1, 1.25))
    for patient in (True, False):
        for place in places:
            if len(houses) >= count:
                return houses
            far = remoteness(site, place.point) / reach
            if patient and far > 1 and site.stream.chance(min(93, 60 * far)):
                continue
            house = build(site, place, gap=3 + 4 * min(far, 1))
            if not house and far < 0.7 and site.stream.chance(30):
                house = build(site, place, gap=3, small=True)
            if house:
                houses.append(house)
    return houses


def remoteness(site: Site, point: complex) -> float:
    """Return how far out a point lies. The plan is wide, so east and west count for less."""
    offset = point - site.hub
    return abs(complex(offset.real * 0.75, offset.imag))


def unfitness(site: Site, siting: Siting, point: complex, reach: float, others: Sequence[complex]) -> float:
    """Return how badly a point suits a keyed place, in feet. Keyed places keep away from each other."""
    far = remoteness(site, point)
    crowding = sum(
        max(0, 90 - gap) + 6 * max(0, 68 - gap) for gap in (abs(point - other) for other in others)
    )
    if siting == "water" and (site.river or site.coast):
        return crowding + 4 * abs(site.water_gap(point) - 24) + far * 0.25
    if siting == "center":
        return crowding + 1.5 * abs(point - site.hub)
    if siting == "edge":
        return crowding + abs(far - reach * 1.15)
    gaps = sorted(gap_to(route.line, point) for route in site.routes)
    if siting == "junction":
        return crowding + sum(gaps[:2]) + far * 0.15
    return crowding + gaps[0] + abs(far - reach * 0.65) * 0.6


def gardens(site: Site, houses: Sequence[House]) -> list[Plot]:
    """Return a plot behind most houses that have room for one."""
    plots = []
    stream = site.stream
    for house in houses:
        if not house.back or stream.chance(15):
            continue
        center = middle(house.roof)
        rear = max(((corner - center) / house.back).real for corner in house.roof + house.wing) + 4
        for length, depth in ((46, 52), (40, 38), (32, 28), (26, 20)):
            depth += stream.between(-3, 5)
            shape = snapped(oblong(center + house.back * (rear + depth / 2), house.back * -1j, length, depth))
            if site.ground.is_free(shape, 2.5):
                site.ground.take(shape)
                plots.append(Plot("orchard" if depth > 45 and stream.chance(45) else "garden", packed(shape)))
                break
    return plots
