"""Rolling a town: its places and people, and then its story, which is cast from them."""

from collections.abc import Collection, Iterable, Sequence

from msgspec.structs import replace

from ...chance import Stream
from ...maps.towns import Siting, TownPlan, TownSize, lay_out_town
from ...model.entry import Streams
from ...model.links import things_by_id, unused_ids, with_things
from ...model.npc import Npc
from ...model.region import Region, Site
from ...model.town import Job, Place, Settlement, Trouble
from ...reader import Row
from ...words import slug
from .people import TRADES, Calling, fighters, roll_person
from .places import is_dry, roll_place
from .prices import goods_for_sale, roll_prices
from .site_facts import facts_of
from .source import Source, lists, roles_of
from .surroundings import Surroundings, pick_near, sites_of_kind

STORY_PARTS = ("origin", "arrival", "trouble", "job", "shortage", "names")
PLACE_COUNTS = {"village": (5, 6), "town": (7, 8), "ward": (6, 8)}
_SPARE_NAMES = 6


def add_town(
    source: Source, region: Region, site: Site, size: TownSize, places: int, around: Surroundings
) -> Region:
    """Return the region with this site's places and people, but not yet its story."""
    person_ids = unused_ids("n", region.npcs)
    place_ids = unused_ids("p", (place for each in region.sites for place in each.places))
    blanks = tuple(Place(id=next(place_ids), name="", keeper=next(person_ids)) for _ in range(places))
    site, people = with_places(source, replace(site, places=blanks), size, next(person_ids), around)
    return replace(with_things(region, site), npcs=(*region.npcs, *people))


def roll_town_name(source: Source, size: str, around: Surroundings, stream: Stream) -> str:
    row = source.row(
        "town-names", stream, lambda row: lists(row, "Land", around.land), lambda row: _suits_name(row, size)
    )
    return source.unique_name([source.text(row.text, stream)], source.rules.rulebook.words.town)


def _suits_name(row: Row, size: str) -> bool:
    return "ward" in row.cell("Sizes") if size == "ward" else lists(row, "Sizes", [size])


def roll_plan(size: TownSize, sitings: Sequence[Siting], around: Surroundings, stream: Stream) -> TownPlan:
    roads = list(dict.fromkeys(each.bearing for each in around.exits))[:6] or ["north"]
    return lay_out_town(
        size,
        sitings,
        stream,
        roads=roads,
        river=around.river,
        shore=around.shore,
        terrain=around.terrain,
        crossing=around.crossing,
    )


def with_places(
    source: Source, site: Site, size: TownSize, ruler: str, around: Surroundings
) -> tuple[Site, list[Npc]]:
    """Return the site with a new name, places and plan, and its new people. All keep their ids."""
    streams = Streams(site.seed, site.rerolls)
    stream, wishes = streams("town", "places"), () if around.river or around.shore else (is_dry,)
    name = roll_town_name(source, size, around, streams("town", "name"))
    rolled = [
        roll_place(source, old, number, size, stream, *wishes) for number, old in enumerate(site.places)
    ]

    def resident(key: str, calling: Calling | None) -> Npc:
        own = Streams(f"{site.seed}/{streams.rerolls.get('town', 0)}/{key}")
        return replace(roll_person(source, own, key, calling), site=site.id, found="")

    people = [resident(each.place.keeper, each.calling) for each in rolled]
    row = source.row(
        "town-rulers",
        stream,
        lambda row: lists(row, "Sizes", [size]),
        lambda row: row.text not in source.used[TRADES],
        roles=["ruler", "town"],
    )
    title, offer = source.cells(row, stream, {}, "Offer")
    people.append(resident(ruler, Calling(title, offer, slug(row.cell("Fights"))) if title else None))
    about = Settlement(
        size=size,
        ruler=ruler,
        rule=source.text(row.cell("Rule"), stream, {"ruler": people[-1].name, "town": name}),
        exits=around.exits,
        map=roll_plan(size, [each.siting for each in rolled], around, streams("town", "map")),
    )
    return replace(site, name=name, places=tuple(each.place for each in rolled), about=about), people


def _town_roles(region: Region, site: Site, stream: Stream) -> dict[str, str]:
    """Return names for the slots of one text. A GM may have taken out any of what they name."""
    assert site.about
    things = things_by_id(region)
    # A culprit has a story already.
    cast = things.keys() - {region.mystery.culprit if region.mystery else ""}
    keepers = stream.shuffled(things[each.keeper].name for each in site.places if each.keeper in cast)
    roles = {"town": site.name} | dict(zip(("someone", "other"), keepers, strict=False))
    if site.places:
        roles["place"] = stream.pick(site.places).name
    if site.about.ruler in things:
        roles["ruler"] = things[site.about.ruler].name
    if neighbors := [things[each.site].name if each.site else each.name for each in site.about.exits]:
        roles["neighbor"] = stream.pick(neighbors)
    return roles


def _roll_job(source: Source, region: Region, site: Site, stream: Stream) -> Job:
    """In a region, a job leads to a site that no other town's job does."""
    roles = _town_roles(region, site, stream) | {"pay": source.pay(region.level, stream)}
    taken = [each.about.job.site for each in region.sites if each.about and each.about.job]
    kinds = [each for each in ("dungeon", "lair", "landmark") if sites_of_kind(region, each, dry=True)]
    target = None
    if kinds:
        free = [each for each in kinds if any(one.id not in taken for one in sites_of_kind(region, each))]
        target = pick_near(sites_of_kind(region, stream.pick(free or kinds), dry=True), site, stream, taken)
        roles |= facts_of(source, region, target, stream) | {target.kind: target.name}
        prize_values = [each.prize_value or 0 for each in target.dungeon.rooms] if target.dungeon else []
        roles["pay"] = source.pay(region.level, stream, above=max(prize_values, default=0))
    row = source.row("town-jobs", stream, lambda row: not target or target.kind in roles_of(row), roles=roles)
    text, catch = source.cells(row, stream, roles, "Catch")
    return Job(
        text=text,
        catch=catch,
        site=target.id if target and target.kind in roles_of(row) else "",
        foes=fighters(source.rules, foes, stream) if (foes := slug(row.cell("Fights"))) else None,
    )


def with_story(
    source: Source, region: Region, site: Site, land: Collection[str], parts: Iterable[str] = STORY_PARTS
) -> Site:
    """Return a town with these parts of its story rolled."""
    assert site.about
    about, streams = site.about, Streams(site.seed, site.rerolls)

    def draw(table: str, stream: Stream, *columns: str, goods: Collection[str] = ()) -> list[str]:
        roles = _town_roles(region, site, stream)
        row = source.row(
            table,
            stream,
            lambda row: lists(row, "Goods", goods),
            lambda row: lists(row, "Land", land),
            lambda row: lists(row, "Sizes", [about.size]),
            roles=roles,
        )
        return source.cells(row, stream, roles, *columns)

    for part in parts:
        stream = streams(part, site.rerolls.get("town", 0))
        if part in ("origin", "arrival"):
            about = replace(about, **{part: draw(f"town-{part}s", stream)[0]})
        elif part == "trouble":
            text, cause, worse, worst = draw("town-troubles", stream, "Cause", "Worse", "Worst")
            about = replace(about, trouble=Trouble(text=text, cause=cause, worse=worse, worst=worst))
        elif part == "job":
            about = replace(about, job=_roll_job(source, region, site, stream))
        elif part == "shortage":
            for_sale = goods_for_sale(
                source.rules, about.size, [one for each in site.places for one in each.sells]
            )
            shortage, goods = draw("town-shortages", stream, "Goods", goods=for_sale)
            scarce = slug(goods) if slug(goods) in for_sale else ""
            prices = roll_prices(for_sale, scarce, Stream(site.seed, "prices"))
            about = replace(about, shortage=shortage, scarce=scarce, prices=prices)
        elif part == "names":
            about = replace(about, spare_names=tuple(source.person_name(stream) for _ in range(_SPARE_NAMES)))
    return replace(site, about=about)
