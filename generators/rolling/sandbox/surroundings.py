"""What the land means for a town: its water and roads, and the sites that lie near it."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from ...chance import Stream
from ...maps import hexes
from ...maps.hexes import BEARINGS, Bearing
from ...model.region import Region, Site
from ...model.town import TownExit
from .source import Source, lists

_ROAD_HOURS = 2  # For a hex, where the rules have no row for roads.
_HOURS_BEYOND = (4, 6, 8, 12)
_DRY_TERRAINS = ("plains", "hills", "forest", "swamp", "mountain")


class Surroundings(NamedTuple):
    terrain: str
    river: tuple[Bearing | None, Bearing] | None
    shore: Bearing | None
    exits: tuple[TownExit, ...]
    is_coast: bool = False
    crossing: str = ""  # How the region's map has the road cross the river.

    @property
    def land(self) -> list[str]:
        """The words that a Land cell may ask for."""
        found = {self.terrain: True, "river": self.river, "coast": self.is_coast}
        return [word for word, is_there in found.items() if is_there]


def _exit_beyond(source: Source, bearing: Bearing, stream: Stream) -> TownExit:
    row = source.row("town-names", stream, lambda row: lists(row, "Sizes", ["village", "town"]))
    name = source.unique_name([source.text(row.text, stream)], source.rules.rulebook.words.town)
    return TownExit(bearing=bearing, name=name, hours=stream.pick(_HOURS_BEYOND))


def lone_surroundings(source: Source, habitat: str, stream: Stream) -> Surroundings:
    """Roll the surroundings of a town that stands on no map."""
    first = stream.between(0, len(BEARINGS) - 1)

    def side(eighths: int) -> Bearing:
        return BEARINGS[(first + eighths) % len(BEARINGS)]

    is_coast = habitat == "coast"
    roads = [0, stream.between(2, 3), stream.between(5, 6)][: stream.between(2, 3)]
    has_river = habitat == "swamp" or stream.chance(45)
    return Surroundings(
        terrain=habitat if habitat in _DRY_TERRAINS else "plains",
        river=(side(stream.pick((1, 7))), side(4)) if has_river else None,
        shore=side(4) if is_coast else None,
        exits=tuple(_exit_beyond(source, side(each), stream) for each in roads),
        is_coast=is_coast,
    )


def _routes_to(region: Region, start: str, towns: Collection[str]) -> Iterator[list[str]]:
    """Yield the shortest way by road to each of these hexes that passes none of the others."""
    for end in towns:
        yield hexes.road_route(
            [each for each in region.hexes if each.id == end or each.id not in towns], start, end
        )


def surroundings_in(source: Source, region: Region, site: Site, stream: Stream) -> Surroundings:
    """Read a town's surroundings off the map. Each road leads to towns, or else off the map."""
    here = next(each for each in region.hexes if each.id == site.hex)
    hours = next((each.hours for each in region.travel if each.terrain == "road"), _ROAD_HOURS)
    elsewhere = [each for each in region.hexes if each.id != site.hex]
    towns = {each.hex: each.id for each in region.sites if each.kind == "town" and each.id != site.id}
    routes = sorted(filter(None, _routes_to(region, site.hex, towns)), key=len)
    exits: list[TownExit] = []
    for first in here.roads:
        bearing = hexes.bearing(site.hex, first)
        taken = [route[1:] for route in routes if route[1] == first]
        if not taken:  # It is the long way round, if it leads to a town at all.
            detours = filter(None, (hexes.road_route(elsewhere, first, each) for each in towns))
            taken = sorted(detours, key=len)[:1]
        exits += (TownExit(bearing=bearing, site=towns[each[-1]], hours=hours * len(each)) for each in taken)
        if not taken:
            ways_out = (hexes.road_route(elsewhere, first, each.id) for each in elsewhere if each.road_out)
            beyond = _exit_beyond(source, bearing, stream)
            to_rim = min(map(len, filter(None, ways_out)), default=0)
            exits.append(TownExit(bearing=bearing, name=beyond.name, hours=beyond.hours + hours * to_rim))
    if here.road_out:
        exits.append(_exit_beyond(source, here.road_out, stream))
    water = hexes.water_at(region.hexes, site.hex)
    return Surroundings(
        terrain=here.terrain if here.terrain in _DRY_TERRAINS else "plains",
        river=(water.river_from, water.river_to) if water.river_to else None,
        shore=water.shore,
        exits=tuple(exits),
        is_coast=water.shore_kind == "sea",
        crossing=here.crossing or "",
    )


def sites_of_kind(region: Region, *kinds: str, dry: bool = False) -> list[Site]:
    wet = {each.id for each in region.hexes if dry and each.terrain in hexes.WATER}
    return [each for each in region.sites if each.kind in kinds and each.hex not in wet]


def pick_near(sites: Sequence[Site], origin: Site, stream: Stream, but: Iterable[str] = ()) -> Site:
    """Pick a site, and most likely a near one. Those with an id in `but` come last."""
    shunned = {*but, origin.id}
    choices = [each for each in sites if each.id not in shunned] or sites
    return stream.weighted(
        choices, [1 / max(1, hexes.distance(origin.hex, each.hex)) ** 3 for each in choices]
    )
