"""A village: lanes round a green, and houses along them."""

from collections.abc import Sequence

from .houses import Frontage, House, build, build_outward, frontages, unfitness
from .plan import Plot, Siting, packed
from .site import STEP, TURNS, Route, Site
from .vectors import (
    dot,
    gap_to,
    heading,
    middle,
    nearest,
    oblong,
    rounded,
    smoothed,
    snapped,
    stepped,
    tangents,
    unit,
)

REACH = 175  # how far out the houses stand close
_LANE_WIDTH = 10


def lay_village(site: Site, sitings: Sequence[Siting]) -> tuple[list[House], Plot]:
    if site.shore and not site.landings():
        lane = site.course(TURNS[site.shore])
        if not site.river or gap_to(site.river, lane[-1]) > site.river_width + 15:
            site.add_route(Route(lane, _LANE_WIDTH))
    green = _green(site)
    _add_lanes(site)
    site.span_river(fords=True)
    houses: list[House] = []
    places = frontages(site)
    # Few places lie by the water or the green, so those who need one choose first.
    order = sorted(enumerate(sitings, 1), key=lambda pair: pair[1] not in ("water", "center"))
    for number, siting in order:
        houses.append(_keyed_house(site, places, number, siting, houses))
    return houses + build_outward(site, site.stream.between(26, 38) - len(houses), REACH), green


def _green(site: Site) -> Plot:
    stream, radius = site.stream, site.measures.heart
    tilt = heading(stream.uniform(-0.1, 0.1))
    corners, start = stream.pick((3, 4, 4, 5)), stream.random()
    swell = {3: 1.5, 4: 1.2, 5: 1.1}[corners]
    rays = (heading(start + n / corners) * radius * swell * stream.uniform(0.9, 1.1) for n in range(corners))
    shape = rounded([site.hub + tilt * complex(ray.real * 1.25, ray.imag * 0.95) for ray in rays], 2)
    site.ground.take(shape)
    site.add_route(Route(snapped(shape + shape[:1]), 13))
    return Plot("green", packed(point + unit(site.hub - point) * 6.5 for point in shape))


def _add_lanes(site: Site) -> None:
    """Lead lanes off the green and the roads into the emptiest ground."""
    stream = site.stream
    wanted = len(site.routes) + max(2, 7 - len(site.routes))
    green = site.routes[-1]
    for attempt in range(50):
        if len(site.routes) >= wanted:
            return
        parent = green if attempt < 10 else stream.pick(site.routes)
        index = stream.between(1, min(len(parent.line) - 1, 9 if parent.bearing else 30))
        start = parent.line[index]
        along = tangents(parent.line)[index] * stream.pick((1j, -1j)) * heading(stream.uniform(-0.05, 0.05))
        if dot(along, unit(start - site.hub)) < -0.3 or (
            parent is green and _crowded(site, start + along * 60, green)
        ):
            continue
        curl = stream.uniform(0.025, 0.075) * stream.pick((1, -1))
        points = [start]
        for _ in range(stream.between(3, 5)):
            points.append(points[-1] + along * 52)
            along *= heading(curl + stream.uniform(-0.04, 0.04))
        line = stepped(smoothed(points, 2), STEP)
        kept = line[:1]
        for n, point in enumerate(line[1:], 1):
            if not site.ground.shows(point, 40) or site.water_gap(point) < 22:
                break
            met = [r for r in site.routes if (n > 3 or r is not parent) and gap_to(r.line, point) < 58]
            if met:
                if n > 3:
                    join = stepped([kept[-1], point, nearest(met[0].line, point)], STEP)[1:]
                    kept += join if all(site.water_gap(each) > 22 for each in join) else []
                break
            kept.append(point)
        if len(kept) > 4:
            site.add_route(Route(snapped(kept), _LANE_WIDTH))


def _crowded(site: Site, point: complex, green: Route) -> bool:
    return any(gap_to(route.line, point) < 85 for route in site.routes if route is not green)


def _keyed_house(
    site: Site, places: list[Frontage], number: int, siting: Siting, built: list[House]
) -> House:
    others = [middle(house.roof) for house in built]
    places = site.stream.shuffled(places)[:80]
    if siting == "water":
        places += _banks(site)
    for place in sorted(places, key=lambda p: unfitness(site, siting, p.point + p.back * 20, REACH, others)):
        if house := build(site, place, number, gap=4):
            return house
    # Roads and water cover a small part of a plan, so some open ground is always left.
    open_ground = (
        complex(x, y)
        for x in range(50, site.measures.width - 40, 20)
        for y in range(40, site.measures.height - 30, 20)
    )
    roofs = (oblong(point, 1, 44, 26) for point in sorted(open_ground, key=lambda p: abs(p - site.hub)))
    roof = next(roof for roof in roofs if site.ground.is_free(roof, 3))
    site.ground.take(roof)
    return House(roof, [], 0j, number)


def _banks(site: Site) -> list[Frontage]:
    """Return the places at the water's edge that a way passes near."""
    return [
        Frontage(point + back * width / 2, back)
        for line, width in ((site.river, site.river_width + 4), (site.coast, 8))
        for point, along in zip(line, tangents(line), strict=True)
        if site.ground.shows(point, 40) and any(gap_to(route.line, point) < 90 for route in site.routes)
        for back in (along * 1j, along * -1j)
    ]
