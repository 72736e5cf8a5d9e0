"""The GM's own changes to a town or region. A key may start with the name, id or hex of what it changes."""

from collections.abc import Sequence

from msgspec.structs import replace

from ...editing.edit import Edit
from ...editing.encounters import follow_changes
from ...editing.fields import set_field, settable_keys, split_path
from ...errors import OptionError
from ...model.encounter import Encounter
from ...model.links import things_in, with_things
from ...model.region import TOWN_ID, Region, Site, whole_dungeon
from ...model.town import Settlement
from ...names import best_matches, find_named
from ...rolling.parts import Part
from ...rules import Rules
from ...words import slug
from ..dungeon import DungeonKind
from ..parties import rated
from .parts import find_parts, named_things
from .rerolling import with_dungeon

_REGION_KEYS = (
    "name",
    "notes",
    "mystery",
    "factions",
    "npcs",
    "rumors",
    "sites",
    "weather",
    "travel",
    "hexes",
)
_LONE_TOWN_KEYS = ("name", "notes", "places", "about")  # Those that belong to its one site.
_TOWN_KEYS = settable_keys(Settlement)


def _full_path(region: Region, steps: list[str]) -> list[str]:
    """Return a path from the top of the region."""
    head = slug(steps[0]).replace("-", "_")
    if not region.hexes and head in (*_LONE_TOWN_KEYS, *_TOWN_KEYS):
        steps = [TOWN_ID, *steps]
    elif head in _REGION_KEYS:
        return [head, *steps[1:]]
    named = named_things(region)
    if not best_matches(steps[0], named):
        keys = (*_LONE_TOWN_KEYS, "npcs", "rumors", *_TOWN_KEYS) if not region.hexes else _REGION_KEYS
        hint = f"Start the key with a name or an id, as in n3.want, or with one of: {', '.join(keys)}."
        raise OptionError(f"There is nothing named '{steps[0][:80]}' here.", hint=hint)
    key = find_named("person or place", steps[0], named)
    if len(steps) == 1:
        raise OptionError(f"Say what to change of '{steps[0][:80]}'.", hint=f"As in {key}.name=...")
    rumors = [(("rumors", place), each) for place, each in enumerate(region.rumors)]
    keys_and_things = [*things_in(region), *rumors]
    at, thing = next(each for each in keys_and_things if each[1].id == key)
    is_of_story = isinstance(thing, Site) and thing.about and slug(steps[1]).replace("-", "_") in _TOWN_KEYS
    return [*map(str, at), *(["about"] if is_of_story else []), *steps[1:]]


def _set_in_dungeon(rules: Rules, region: Region, site: Site, steps: list[str], value: object) -> Region:
    dungeon, indexes = whole_dungeon(region, site), []
    if steps[0] == "rooms" and len(steps) > 2 and steps[1].isdecimal() and int(steps[1]) < len(dungeon.rooms):
        indexes, steps = [dungeon.rooms[int(steps[1])].id], steps[2:]
    edit = Edit(set=((".".join(steps), value),))
    return with_dungeon(region, site, DungeonKind().edit(dungeon, rules, indexes, edit))


def _set(rules: Rules, region: Region, steps: list[str], value: object) -> Region:
    is_in_site = (
        steps[0] == "sites" and len(steps) > 3 and steps[1].isdecimal() and int(steps[1]) < len(region.sites)
    )
    if is_in_site and steps[2] == "dungeon" and (site := region.sites[int(steps[1])]).dungeon:
        return _set_in_dungeon(rules, region, site, steps[3:], value)
    if steps[-1] == "id":
        raise OptionError("An id stays as it is, since all else refers to it.", hint="Change the name.")
    return _with_fights_in_step(rules, set_field(region, steps, value)[0], region)


def _with_fights_in_step(rules: Rules, region: Region, old: Region) -> Region:
    """Return the region with the health and the rating that follow from a creature's new numbers."""

    def followed(new: Encounter | None, was: Encounter | None, *, is_rated: bool = False) -> Encounter | None:
        if not (new and was) or new == was:
            return new
        return rated(region.rules, region.party if is_rated else (), follow_changes(rules, new, was))

    region = with_things(
        region,
        *(
            replace(new, stats=followed(new.stats, was.stats))
            for new, was in zip(region.npcs, old.npcs, strict=False)
        ),
        *(
            replace(new, members=followed(new.members, was.members))
            for new, was in zip(region.factions, old.factions, strict=False)
        ),
        *(
            replace(new, encounter=followed(new.encounter, was.encounter, is_rated=True))
            for new, was in zip(region.sites, old.sites, strict=False)
        ),
    )
    for site, was in zip(region.sites, old.sites, strict=False):
        if site.about and (job := site.about.job) and was.about and was.about.job:
            job = replace(job, foes=followed(job.foes, was.about.job.foes))
            region = with_things(region, replace(site, about=replace(site.about, job=job)))
    before = {(going.terrain, row): each for going in old.travel for row, each in enumerate(going.encounters)}
    travel = (
        replace(
            going,
            encounters=tuple(
                followed(each, before.get((going.terrain, row)), is_rated=True) or each
                for row, each in enumerate(going.encounters)
            ),
        )
        for going in region.travel
    )
    return replace(region, travel=tuple(travel))


def edit_region(rules: Rules, region: Region, indexes: Sequence[int], edit: Edit) -> Region:
    """An index is that of a person in a lone town, and of a site in a region."""
    if region.mystery and tuple(map(slug, edit.remove)) == ("mystery",):
        region = replace(region, mystery=None)
    else:
        edit.refuse("a town or a region", "remove")
    edit.refuse("a town or a region", "give", "learn")
    owners = [[each.name] for each in find_parts(region, "all", indexes)] if indexes else [[]]
    # Each path is found first, so that one edit may rename a thing and go on using its old name.
    paths = [
        (_full_path(region, [*owner, *split_path(key)]), value) for key, value in edit.set for owner in owners
    ]
    for steps, value in paths:
        region = _set(rules, region, steps, value)
    locks = list(region.locked_parts)
    for text in edit.unlock:
        for part in [Part(text)] if text in locks else find_parts(region, text, indexes):
            locks = [each for each in locks if part.name != "all" and not f"{each}.".startswith(f"{part}.")]
    locks += (str(part) for text in edit.lock for part in find_parts(region, text, indexes))
    return replace(region, locked_parts=tuple(dict.fromkeys(locks)))
