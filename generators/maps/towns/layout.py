"""A whole plan from a seed: the site, then the houses, then the land round them."""

from collections.abc import Sequence
from typing import get_args

from ...chance import Stream
from ...errors import OptionError
from ..hexes import Bearing
from . import blocks
from .houses import House, build_outward, gardens, remoteness
from .parcels import carved, divided, trimmed
from .plan import Building, Crossing, LandUse, Outskirts, Plot, River, Siting, TownPlan, TownSize, Way, packed
from .site import Site
from .vectors import Line, Shape, area, dot, gap_to, heading, inset, middle, tangents, tidied, unit
from .village import lay_village

_MAX_KEYED = 12
_MAX_TOWN_HOUSES = 110
# The share of the open land that is farmed.
_FARMED: dict[Outskirts, float] = {
    "plains": 0.66,
    "hills": 0.36,
    "forest": 0.22,
    "swamp": 0.18,
    "mountain": 0.18,
}


def lay_out_town(
    size: TownSize,
    sitings: Sequence[Siting],
    stream: Stream,
    *,
    roads: Sequence[Bearing],
    river: tuple[Bearing | None, Bearing] | None = None,
    shore: Bearing | None = None,
    terrain: str = "plains",
    crossing: str = "",
) -> TownPlan:
    """Return a plan with a numbered building for each siting. An unknown terrain is dressed as plains."""
    if not roads or len(sitings) > _MAX_KEYED:
        raise OptionError(f"A town's plan needs a road, and has room for {_MAX_KEYED} keyed places.")
    outskirts: Outskirts = next((each for each in get_args(Outskirts) if each == terrain), "plains")
    site = Site(size, stream, list(dict.fromkeys(roads)), river, shore, crossing)
    core: Shape = []
    walls: list[Line] = []
    if size == "village":
        houses, green = lay_village(site, sitings)
        plots = [green]
    else:
        houses, plots, core, walls = _lay_streets(site, size, sitings)
    plots += gardens(site, houses)
    if size != "ward" or walls:
        plots += _fields(site, _FARMED[outskirts])
    return TownPlan(
        size,
        site.measures.width,
        site.measures.height,
        outskirts,
        stream.between(0, 9999),
        tuple(
            Building(packed(house.roof), packed(house.wing), house.number)
            for house in sorted(houses, key=lambda house: house.number or _MAX_KEYED + 1)
        ),
        tuple(Way(packed(route.line), route.width, route.bearing) for route in site.routes),
        tuple(plots),
        packed(core),
        tuple(map(packed, walls)),
        River(packed(site.river), site.river_width, site.spring) if site.river else None,
        packed(site.sea),
        (*site.crossings, *_jetties(site, 2 if size == "village" else 4)),
    )


def _lay_streets(
    site: Site, size: TownSize, sitings: Sequence[Siting]
) -> tuple[list[House], list[Plot], Shape, list[Line]]:
    """Return a town's or a ward's houses, its square and courts, its core and its walls."""
    ward = size == "ward"
    walled = site.stream.chance(35 if ward else 70)
    core = blocks.ward_core(site, walled) if ward else blocks.town_core(site)
    blocks.add_streets(site, site.frame if ward else inset(core, 22))
    site.span_river(fords=False)
    walls = blocks.build_walls(site, core) if walled else []
    houses, plots = blocks.lay_blocks(site, inset(core, 16) if walled else core, 29000 if ward else 23000)
    site.ground.take(core)
    if not ward:
        houses = sorted(houses, key=lambda house: -area(house.roof))[: _MAX_TOWN_HOUSES - 8]
        wanted = max(64 - len(houses), site.stream.between(8, 16))
        houses += build_outward(site, min(wanted, _MAX_TOWN_HOUSES - len(houses)), 260)
    return blocks.keyed(site, houses, sitings, 190), plots, core, walls


def _fields(site: Site, share: float) -> list[Plot]:
    """Return fields that follow the roads, most of them on one side of the settlement."""
    stream = site.stream
    pieces = [site.frame]
    for line, width in [
        (site.river, site.river_width + 20),
        *((r.line, r.width + 10) for r in site.routes if r.bearing),
    ]:
        if line:
            pieces = carved(pieces, line, width, 6, 18)
    pieces = [part for piece in pieces for part in divided(piece, 12500, 6, stream)]
    sunny = heading(stream.random())

    def wildness(piece: Shape) -> float:
        center = middle(piece)
        return remoteness(site, center) * 0.6 - dot(center - site.hub, sunny) * 0.6 + stream.uniform(0, 90)

    shown = [piece for piece in pieces if site.ground.shows(middle(piece), -5)]
    cleared = [tidied(trimmed(piece, site.ground, 5)) for piece in shown]
    fit = [f for f in cleared if area(f) > 2000 and area(inset(f, 14)) > 150]
    uses: tuple[LandUse, ...] = ("strips", "pasture", "orchard")
    return [
        Plot(stream.weighted(uses, (7, 2, 2 if area(field) < 6500 else 0)), packed(field))
        for field in sorted(fit, key=wildness)[: round(len(fit) * share)]
    ]


def _jetties(site: Site, count: int) -> list[Crossing]:
    """Return a jetty for each way that ends at the shore, and others near the hub."""
    if not site.coast:
        return []
    places = [(end, site.seaward) for end in site.landings()]
    count += len(places) // 2
    shore = zip(site.coast, tangents(site.coast), strict=True)
    for point, along in sorted(shore, key=lambda pair: abs(pair[0] - site.hub) * site.stream.uniform(1, 1.3)):
        clear = not site.river or gap_to(site.river, point) > site.river_width + 10
        if len(places) < count and clear and all(abs(point - other) > 48 for other, _ in places):
            places.append(
                (point, unit(along * (1j if dot(along * 1j, site.seaward) > 0 else -1j) + site.seaward))
            )
    found = []
    for point, out in places:
        x0, y0, x1, y1 = packed((point - out * 3, point + out * site.stream.uniform(34, 54)))
        found.append(Crossing("jetty", (x0, y0, x1, y1), 9))
    return found
