"""The parts of a town or region that can be rerolled or locked, such as `n3`, `n3.secret` and `s4.7.trap`."""

from collections.abc import Sequence

from ...errors import OptionError, mention
from ...model.links import Thing, things_by_id
from ...model.npc import Npc
from ...model.region import TOWN_ID, Region, Site
from ...names import Named, best_matches, exact_matches, find_named
from ...rolling.parts import Part
from ...rolling.reroll_story import STORY_PARTS as DUNGEON_PARTS
from ...rolling.room_locks import ROOM_PARTS
from ...rolling.sandbox.towns import STORY_PARTS
from ...words import find_id, slug

TOWN_PARTS = ("name", *STORY_PARTS, "rumors")
RESIDENT_PARTS = ("name", "detail", "manner", "want", "secret", "tie", "hp")
REGION_PARTS = ("name", "mystery", "weather", "travel")
GROUPS = ("npc", "place", "rumor", "site", "town", "dungeon", "lair", "landmark", "faction")
_SYNONYMS = {"person": "npc", "people": "npc", "hex": "site", "encounters": "travel"}


def _members(region: Region, group: str) -> list[str]:
    if group in ("npc", "faction", "rumor", "site"):
        return [each.id for each in getattr(region, f"{group}s")]
    if group == "place":
        return [place.id for site in region.sites for place in site.places]
    return [each.id for each in region.sites if each.kind == group]


def _numbered(region: Region, group: str, indexes: Sequence[int]) -> list[str]:
    """An index counts the things of one kind, from 1, in the order of the file."""
    members = _members(region, group)
    for index in indexes:
        if type(index) is not int or not 1 <= index <= len(members):
            raise OptionError(
                f"{mention('index')} of a {group} must be from 1 to {len(members)}, not {index!r}."
            )
    return [members[index - 1] for index in indexes] or members


def named_things(region: Region) -> list[Named[str]]:
    """Return the id of each thing, under its name, its id and, for a site, its hex."""
    named = [
        Named(key, thing.name, (key, *([thing.hex] if isinstance(thing, Site) and thing.hex else [])))
        for key, thing in things_by_id(region).items()
    ]
    return named + [Named(each.id, each.id) for each in region.rumors]


def _within(thing: Thing | None, text: str) -> str:
    """Return the part of a thing that the text names."""
    if isinstance(thing, Npc):
        return find_id("part of a person named", text, RESIDENT_PARTS)
    if isinstance(thing, Site) and thing.about:
        return find_id("part of a town named", text, TOWN_PARTS)
    if isinstance(thing, Site) and thing.dungeon:
        rooms = [str(each.id) for each in thing.dungeon.rooms]
        room, _, rest = text.partition(".")
        if room not in rooms:
            return find_id("part of a dungeon named", text, (*DUNGEON_PARTS, "stocking", *rooms))
        name, dot, member = rest.partition(".")
        return f"{room}.{find_id('part of a room named', name, ROOM_PARTS)}{dot}{member}" if rest else room
    raise OptionError(f"That is rerolled whole, and has no part '{text[:60]}'.")


def find_parts(region: Region, text: str, indexes: Sequence[int]) -> list[Part]:
    """Return what a user means: a thing by its name, id or hex, all of a kind, or a part of those."""
    things, named, is_lone_town = things_by_id(region), named_things(region), not region.hexes
    head, _, rest = (text, "", "") if exact_matches(text, named) else text.partition(".")
    word = _SYNONYMS.get(slug(head), slug(head))
    if word in RESIDENT_PARTS and (indexes or word != "name"):
        word, rest = "npc", word
    elif word == "all" and indexes:
        word = "npc" if is_lone_town else "site"
    if (group := word.removesuffix("s")) in GROUPS:
        keys = _numbered(region, group, indexes)
        return [Part(key, _within(things.get(key), rest) if rest else "") for key in keys]
    if indexes:
        raise OptionError(f"'{text[:60]}' needs no {mention('index')}.", hint="Leave it out.")
    if word == "all":
        return [Part("all")]
    if is_lone_town and word in TOWN_PARTS:
        return [Part(TOWN_ID, word)]
    if not is_lone_town and word in REGION_PARTS:
        grounds = [each.terrain for each in region.travel if word == "travel" and each.terrain != "river"]
        return [Part(word, find_id(f"part of the {word} named", rest, grounds) if rest else "")]
    if not best_matches(head, named):
        words = [
            *(TOWN_PARTS if is_lone_town else REGION_PARTS),
            *(each for each in GROUPS if _members(region, each)),
            "all",
        ]
        hint = f"Give a name{'' if is_lone_town else ', a hex'} or an id, or one of: {', '.join(words)}."
        raise OptionError(f"There is nothing named '{head[:80]}' here.", hint=hint)
    key = find_named("person or place", head, named)
    return [Part(key, _within(things.get(key), rest) if rest else "")]
