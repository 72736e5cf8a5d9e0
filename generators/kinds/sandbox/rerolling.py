"""Rerolling the parts of a town or region, and the rooms of its dungeons."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from ...model.dungeon import Dungeon
from ...model.links import things_by_id, with_things
from ...model.npc import Npc
from ...model.region import Faction, Region, Site, site_dungeon, whole_dungeon
from ...model.town import Place
from ...rolling.parts import Part, locked_members
from ...rolling.sandbox.people import check_has_trades
from ...rolling.sandbox.rerolls import Reroller
from ...rolling.sandbox.source import Source
from ...rolling.sandbox.wilds import Wilds
from ...rules import Rules
from ..changing import note_locked
from ..dungeon import DungeonKind
from ..dungeon_party import party_fit
from ..parties import rated
from .parts import REGION_PARTS


def wilds_of(source: Source, region: Region) -> Wilds:
    return Wilds(source, region, party_fit(source.rules, region), partial(rated, region.rules, region.party))


def with_dungeon(region: Region, site: Site, dungeon: Dungeon) -> Region:
    """Return the region with a changed dungeon. Its locks are kept with the region's own."""
    rooms = tuple(replace(room, locked_parts=()) for room in dungeon.rooms)
    return with_things(region, replace(site, dungeon=site_dungeon(replace(dungeon, rooms=rooms))))


def _with_locks(region: Region, site: Site) -> Dungeon:
    dungeon, locks = whole_dungeon(region, site), locked_members(region.locked_parts, site.id)
    rooms = (
        replace(
            room,
            locked_parts=("room",) if str(room.id) in locks else tuple(locked_members(locks, str(room.id))),
        )
        for room in dungeon.rooms
    )
    return replace(dungeon, rooms=tuple(rooms), locked_parts=tuple(locks))


def _reroll_in_dungeon(reroller: Reroller, site: Site, part: str) -> None:
    room, _, rest = part.partition(".")
    indexes, part = ([int(room)], rest or "room") if room.isdecimal() else ([], part)
    new = DungeonKind().reroll(_with_locks(reroller.region, site), reroller.source.rules, part, indexes)
    # Rumors and jobs speak of its holders, boss and prize.
    reroller.changed(
        with_dungeon(reroller.region, site, new), *([site.id] if part in ("boss", "prize") else [])
    )


def _reroll(reroller: Reroller, part: Part) -> None:
    region = reroller.region
    thing = things_by_id(region).get(part.name)
    if isinstance(thing, Npc):
        reroller.person(thing, part.member)
    elif isinstance(thing, Place):
        reroller.place(thing)
    elif isinstance(thing, Faction):
        reroller.faction(thing)
    elif (
        isinstance(thing, Site)
        and thing.dungeon
        and (part.member or locked_members(region.locked_parts, thing.id))
    ):
        _reroll_in_dungeon(reroller, thing, part.member or "stocking")  # A new map would lose what is locked.
    elif isinstance(thing, Site) and part.member:
        reroller.town_part(thing, part.member)
    elif isinstance(thing, Site):
        reroller.site(thing)
    elif part.name in REGION_PARTS:
        reroller.whole_part(*part)
    else:
        reroller.rumors([part.name])


def _everything(region: Region) -> list[Part]:
    """The land stays. Towns come after the sites that their stories name."""
    sites = sorted(region.sites, key=lambda each: each.kind == "town")
    keys = [each.id for each in sites] + [each.id for each in region.factions]
    return list(map(Part, [*keys, *(REGION_PARTS if region.hexes else ())]))


def reroll_parts(rules: Rules, region: Region, parts: Sequence[Part], habitat: str = "") -> Region:
    check_has_trades(rules)
    reroller = Reroller(rules, region, wilds_of, habitat)
    for part in _everything(region) if parts == [Part("all")] else parts:
        if not reroller.is_locked(*str(part).split(".")):
            _reroll(reroller, part)
        elif parts == [part]:
            thing = things_by_id(region).get(part.name)
            shown = str(part._replace(name=thing.name) if thing else part)
            note_locked(f"'{shown}' is locked")
    return reroller.region
