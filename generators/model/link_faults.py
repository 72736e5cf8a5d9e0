"""What is wrong with people, a town or a region that was edited by hand."""

from collections.abc import Collection, Iterator

from msgspec import Struct

from .. import limits
from ..errors import KeyPath, Problem
from ..maps.hexes import land_faults
from ..maps.towns import keyed_numbers, town_faults
from ..validation import problem_at, unknown_name
from .dungeon import dungeon_problems
from .encounter import Encounter, missing_hd
from .links import name_key, things_in
from .npc import Npcs
from .region import Region, Site, whole_dungeon

# The fields that hold an id, by what it must be the id of.
_LINKS = {
    "person": ("to", "keeper", "ruler", "teller", "leader", "agent", "patron", "culprit", "npc"),
    "site": ("site", "seat", "stake"),
    "place": ("place",),
    "faction": ("rival",),
    "person or site": ("subject",),
    "hex": ("hex",),
}
_WANTED = {field: what for what, fields in _LINKS.items() for field in fields}
_NOT_SEARCHED = ("rules", "options", "party", "hexes", "map", "dungeon")


def _reference_problems(value: object, keys: KeyPath, known: dict[str, Collection[str]]) -> Iterator[Problem]:
    if isinstance(value, Encounter):
        yield from missing_hd(value, keys)
    elif isinstance(value, tuple):
        for place, each in enumerate(value):
            yield from _reference_problems(each, (*keys, place), known)
    elif isinstance(value, Struct):
        for name in value.__struct_fields__:
            child = getattr(value, name)
            if name in _WANTED and child and child not in known[_WANTED[name]]:
                yield unknown_name((*keys, name), _WANTED[name], child, known[_WANTED[name]])
            elif name not in _NOT_SEARCHED:
                yield from _reference_problems(child, (*keys, name), known)


def _site_problems(region: Region, site: Site) -> Iterator[Problem]:
    if region.hexes and not site.hex:
        yield problem_at(("hex",), "it is empty.", "Give the id of a hex.")
    if site.about:
        faults = town_faults(site.about.map)
        yield from (problem_at(("about", "map"), each) for each in faults)
        if not faults and (drawn := len(keyed_numbers(site.about.map))) > len(site.places):
            cause = f"the plan numbers {drawn} places, and there are only {len(site.places)}."
            yield problem_at(("places",), cause, "Change a place rather than delete it.")
    elif site.places:
        yield problem_at(("places",), "only a town has places.", "Put other text in 'notes'.")
    if site.dungeon:
        yield from (each.under("dungeon") for each in dungeon_problems(whole_dungeon(region, site)))


def link_problems(document: Npcs | Region) -> Iterator[Problem]:
    things = list(things_in(document))
    if len(things) > limits.MAX_NPCS:
        yield Problem(f"a file holds {limits.MAX_NPCS:,} people and places at most, not {len(things):,}.")
        return
    ids, names = set(), set()
    for keys, thing in things:
        if thing.id in ids or not thing.id.isalnum():
            yield problem_at(
                (*keys, "id"), f"the id '{thing.id}' is taken, or is not one word.", "Give each its own."
            )
        if name_key(thing.name) in names or not thing.name.strip():
            cause = (
                f"'{thing.name}' is the name of something else too." if thing.name.strip() else "it is empty."
            )
            yield problem_at(
                (*keys, "name"), cause, "Give each its own, so that the text can tell them apart."
            )
        ids.add(thing.id)
        names.add(name_key(thing.name))
    known: dict[str, Collection[str]] = {
        what: [thing.id for keys, thing in things if keys[-2] == key]
        for what, key in (("person", "npcs"), ("site", "sites"), ("place", "places"), ("faction", "factions"))
    }
    known["person or site"] = [*known["person"], *known["site"]]
    known["hex"] = [each.id for each in document.hexes] if isinstance(document, Region) else ()
    yield from _reference_problems(document, (), known)
    if isinstance(document, Region):
        yield from (
            problem_at(("hexes",), each) for each in (land_faults(document.hexes) if document.hexes else ())
        )
        for place, site in enumerate(document.sites):
            yield from (each.under("sites", place) for each in _site_problems(document, site))
        yield from (
            problem_at(
                ("npcs", place),
                f"{npc.name} has no site, and would not be printed.",
                'Add one, such as "site": "s1".',
            )
            for place, npc in enumerate(document.npcs)
            if not npc.site
        )
        yield from _clue_problems(document)


def _clue_problems(region: Region) -> Iterator[Problem]:
    rooms = {each.id: [room.id for room in each.dungeon.rooms] for each in region.sites if each.dungeon}
    for at, conclusion in enumerate(region.mystery.conclusions if region.mystery else ()):
        for place, clue in enumerate(conclusion.clues):
            if clue.room and clue.room not in rooms.get(clue.site, ()):
                keys = ("mystery", "conclusions", at, "clues", place, "room")
                yield problem_at(
                    keys, f"the site '{clue.site}' has no room {clue.room}.", "Choose one, or leave it out."
                )
