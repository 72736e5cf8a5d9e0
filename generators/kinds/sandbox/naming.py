"""The parts of a town or region in plain words, each with what holds it."""

from collections.abc import Iterator

from ...model.npc import Npc
from ...model.region import Faction, Region, Site
from ...model.town import Place
from ...rolling.room_locks import WITHIN
from ...views.marking import Scope
from ...views.sandbox.references import References
from ..named_parts import NamedPart

_PERSON_FIELDS = ("name", "trade", "age", "detail", "manner", "want", "offer", "secret", "unlock", "notes")
_PLACE_FIELDS = ("name", "kind", "text", "notes")
_FACTION_FIELDS = ("name", "text", "goal", "hold", "errand", "asset", "notes")
_TOWN_FIELDS = ("name", "about.origin", "about.arrival", "about.rule", "about.shortage", "notes")
_DUNGEON_FIELDS = ("name", "dungeon.was", "dungeon.now", "dungeon.hook", "notes")
_WILD_FIELDS = ("name", "text", "feature", "notes")
_ROOM_FIELDS = ("name", "text", "dressing", "notes")
_MYSTERY_FIELDS = ("name", "problem", "opening", "solution", "hideout", "cornered", "notes")

_Named = Iterator[tuple[str, NamedPart]]


def _keys(scope: Scope, *names: str) -> tuple[str, ...]:
    return tuple(map(scope.key, names))


def _site_parts(site: Site, scope: Scope) -> _Named:
    fields = _TOWN_FIELDS if site.about else _DUNGEON_FIELDS if site.dungeon else _WILD_FIELDS
    noun = site.about.size if site.about else site.kind
    yield (
        site.id,
        NamedPart(site.name, noun, fields=_keys(scope, *fields), shown_by=_keys(scope, "name", "loot")),
    )
    if site.about:
        prices = _keys(scope, "about.prices")
        yield f"{site.id}.shortage", NamedPart(f"{site.name}: prices and shortage", shown_by=prices)
        yield f"{site.id}.job", NamedPart(shown_by=_keys(scope, "about.job"))  # Its hex prints it too.
        yield f"{site.id}.names", NamedPart(f"{site.name}: spare names")
    for place, room in enumerate(site.dungeon.rooms if site.dungeon else ()):
        key, own = f"{site.id}.{room.id}", scope.at("dungeon", "rooms", place)
        yield key, NamedPart(f"{site.name}, room {room.id}", "room", fields=_keys(own, *_ROOM_FIELDS))
        for part, larger in WITHIN.items() if room.encounter else ():
            yield f"{key}.{part}", NamedPart(within=f"{key}.{larger}")


def _thing_parts(refs: References) -> _Named:
    region = refs.region
    led = {each.leader: each.id for each in region.factions}
    rules = {each.about.ruler: _keys(refs.scope(each), "about.rule") for each in region.sites if each.about}
    for key, thing in refs.things.items():
        scope = refs.scope(thing)
        if isinstance(thing, Npc):
            home = led.get(key, thing.site)
            fields = _keys(scope, *_PERSON_FIELDS)
            yield key, NamedPart(thing.name, "person", home=home, fields=fields, shown_by=rules.get(key, ()))
        elif isinstance(thing, Place):
            fields = _keys(scope, *_PLACE_FIELDS)
            yield key, NamedPart(thing.name, "place", home=refs.homes[key], fields=fields)
        elif isinstance(thing, Faction):
            fields = _keys(scope, *_FACTION_FIELDS)
            yield key, NamedPart(thing.name, "faction", fields=fields, shown_by=_keys(scope, "hold"))
        else:
            yield from _site_parts(thing, scope)


def named_parts(region: Region) -> dict[str, NamedPart]:
    refs = References(region, paged=False)
    parts = dict(_thing_parts(refs))
    for place, rumor in enumerate(region.rumors):
        town = refs.homes.get(rumor.teller, "")
        label = f"{refs.name(rumor.teller)}: rumor" if town else "A rumor"
        parts[rumor.id] = NamedPart(
            label, "rumor", within=town and f"{town}.rumors", shown_by=(f"rumors.{place}",)
        )
    if region.hexes:
        parts["name"] = NamedPart("The region’s name", fields=("name", "notes"))
        parts["weather"] = NamedPart("The weather", "table")
        parts["travel"] = NamedPart("Encounters on every ground")
        parts |= {
            f"travel.{each.terrain}": NamedPart(f"Encounters: {each.terrain}", "table")
            for each in region.travel
            if each.encounters
        }
    if region.mystery:
        fields = _keys(Scope("mystery."), *_MYSTERY_FIELDS)
        label = region.mystery.name or "The mystery"
        parts["mystery"] = NamedPart(label, "mystery", fields=fields, shown_by=("mystery",))
    return parts
