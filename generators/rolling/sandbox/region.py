"""Rolling a whole region or a lone town: land, sites, people, factions, mystery and rumors, in that order."""

from collections.abc import Callable

from msgspec.structs import replace

from ...chance import Stream
from ...maps import hexes
from ...maps.towns import TownSize
from ...model.entry import Streams
from ...model.links import with_names_followed, with_things
from ...model.region import TOWN_ID, Region, Site, SiteKind
from .factions import add_factions
from .mystery import roll_mystery
from .people import with_ties
from .rumors import add_rumors
from .source import Source
from .surroundings import lone_surroundings, sites_of_kind, surroundings_in
from .towns import PLACE_COUNTS, add_town, with_story
from .wilds import Wilds

_HEXES_FOR_A_LAIR = 12
# Enough people for a mystery, and few enough to leave room on the spread for its clues.
_PLACES_AT_HOME = {"village": 6, "town": 7}


def _spread_out(free: list[str], taken: list[str], count: int, stream: Stream) -> list[str]:
    """Take hexes out of `free`, each as far as can be from those that are taken, give or take one."""
    chosen: list[str] = []
    for _ in range(count):
        gaps = {each: min(hexes.distance(each, other) for other in (*taken, *chosen)) for each in free}
        chosen.append(stream.pick([each for each in free if gaps[each] >= min(3, max(gaps.values()))]))
        free.remove(chosen[-1])
    return chosen


def _blank_sites(land: hexes.Land, radius: int, seed: str, *, has_dungeons: bool) -> tuple[Site, ...]:
    """Return a site for each hex: the towns first, and lairs and dungeons off the roads."""
    stream, towns = Stream(seed, "sites"), list(land.settlements)
    dry = [each for each in land.hexes if each.terrain not in hexes.WATER and each.id not in towns]
    counts = {
        "dungeon": radius - 1 if has_dungeons else 0,
        "lair": round(len(land.hexes) / _HEXES_FOR_A_LAIR),
    }
    free = [each.id for each in dry if not each.roads]
    free = free if len(free) >= sum(counts.values()) else [each.id for each in dry]
    dungeons = _spread_out(free, towns, counts["dungeon"], stream)
    lairs = _spread_out(free, [*towns, *dungeons], counts["lair"], stream)
    rest = sorted({each.id for each in land.hexes}.difference(towns, dungeons, lairs))
    kinds: dict[SiteKind, list[str]] = {"town": towns, "dungeon": dungeons, "lair": lairs, "landmark": rest}
    listed = [(kind, each) for kind, some in kinds.items() for each in some]
    return tuple(
        Site(seed=f"{seed}/s{number}", id=f"s{number}", kind=kind, name="", hex=hex_id)
        for number, (kind, hex_id) in enumerate(listed, 1)
    )


def roll_region_name(source: Source, stream: Stream) -> str:
    return source.text(source.row("region-names", stream).text, stream)


def fill_region(source: Source, region: Region, radius: int, wilds_of: Callable[[Region], Wilds]) -> Region:
    """Return a region that has only its seed, level and party, with all the rest."""
    seed, streams = region.seed, Streams(region.seed)
    land = hexes.make_land(radius, Stream(seed, "land"))
    region = replace(
        region,
        name=roll_region_name(source, streams("name")),
        hexes=land.hexes,
        sites=_blank_sites(land, radius, seed, has_dungeons=bool(source.rules.world.themes)),
        map_wobble=Stream(seed, "wobble").die(1_000_000),
    )
    wilds = wilds_of(region)
    region = with_things(region, *map(wilds.site, sites_of_kind(region, "dungeon", "lair", "landmark")))
    travel = wilds.with_encounters(wilds.travel(streams("travel")), f"{seed}/travel")
    region = replace(region, travel=travel, weather=wilds.weather(streams("weather")))
    lands = {}
    for number, site in enumerate(sites_of_kind(region, "town")):
        stream = Stream(site.seed, "size")
        size: TownSize = "town" if stream.chance(25 if number else 30 + 10 * radius) else "village"
        places = stream.between(*PLACE_COUNTS[size]) if number else _PLACES_AT_HOME[size]
        around = surroundings_in(source, region, site, stream)
        region, lands[site.id] = add_town(source, region, site, size, places, around), around.land
    region = add_factions(source, region, min(4, radius), streams("factions"))
    region = replace(region, mystery=roll_mystery(source, region, Streams(f"{seed}/mystery")))
    return _with_stories(source, region, lands)


def _with_stories(source: Source, region: Region, lands: dict[str, list[str]]) -> Region:
    """Add all that speaks of people and sites, now that they have their names."""
    region = replace(region, npcs=tuple(with_ties(source, region.npcs, Stream(region.seed, "ties"))))
    for site in sites_of_kind(region, "town"):
        region = with_things(region, with_story(source, region, site, lands[site.id]))
    for site in sites_of_kind(region, "town"):
        region = add_rumors(source, region, site)
    return with_names_followed(region)


def fill_town(source: Source, region: Region, size: TownSize, habitat: str) -> Region:
    """Return a region that has only its seed and level, with one town and no land."""
    site = Site(seed=region.seed, id=TOWN_ID, kind="town", name="", hex="")
    around = lone_surroundings(source, habitat, Stream(region.seed, "surroundings"))
    places = Stream(region.seed, "size").between(*PLACE_COUNTS[size])
    region = add_town(source, replace(region, sites=(site,)), site, size, places, around)
    return _with_stories(source, region, {site.id: around.land})
