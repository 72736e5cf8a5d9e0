"""Editing a dungeon's room, and its doors."""

from msgspec.structs import replace

from ..errors import OptionError, mention
from ..model.dungeon import Dungeon, Room, RoomContents
from ..model.encounter import Encounter, Loot
from ..names import Named, best_matches, exact_matches, find_named
from ..rules import Rules
from ..words import slug
from .edit import Edit
from .encounters import edit_encounter, give_loot, named_items, remove_loot
from .fields import set_field, settable_keys, split_path
from .gifts import coins_in


def edit_room(rules: Rules, room: Room, edit: Edit, level: int) -> Room:
    old = room
    for name in edit.remove:
        room = _remove(rules, room, name)
    for gift in edit.give:
        room = replace(room, loot=give_loot(rules, room.loot or Loot(), gift))
    for_creature, paths = [], []
    for key, value in edit.set:
        if inner := _creature_path(key):
            for_creature.append((inner, value))
        else:
            room, path = set_field(room, _room_path(room, key), value)
            paths.append(path)
    if room.id != old.id or [way.to for way in room.exits] != [way.to for way in old.exits]:
        raise OptionError(
            "A room's number and where its exits lead are the map's, and stay so.",
            hint="Its doors can change.",
        )
    if for_creature or edit.learn:
        room = _edit_creature(rules, room, Edit(set=tuple(for_creature), learn=edit.learn), level)
    held = [(each.encounter is None, each.trap is None, each.special is None) for each in (room, old)]
    return (
        replace(room, contents=_contents(room)) if held[0] != held[1] and ("contents",) not in paths else room
    )


def _creature_path(key: str) -> str:
    """Return the path within the room's encounter that a key means, if it does. `hd` is `encounter.hd`."""
    steps = split_path(key)
    if slug(steps[0]) == "encounter":
        return ".".join(steps[1:])
    only_of_creatures = set(map(slug, settable_keys(Encounter))) - set(map(slug, settable_keys(Room)))
    return key if slug(steps[0]) in only_of_creatures else ""


def _room_path(room: Room, key: str) -> list[str]:
    """`door.5` is the door to room 5."""
    steps = split_path(key)
    if slug(steps[0]) not in ("door", "doors"):
        return steps
    places = {str(way.to): place for place, way in enumerate(room.exits)}
    if len(steps) != 2 or steps[1] not in places:
        doors = ", ".join(f"door.{to}" for to in places)
        raise OptionError(
            f"Room {room.id} has no {key}.", hint=f"Its doors, by the room beyond, are {doors}."
        )
    return ["exits", str(places[steps[1]]), "door"]


def _edit_creature(rules: Rules, room: Room, edit: Edit, level: int) -> Room:
    keys = {slug(key) for key, _ in edit.set}
    if room.encounter is None and not keys & {"creature", "name"}:
        hint = f"Put one there with {mention('set')} creature=ID, or with encounter.name=TEXT and hd=N."
        raise OptionError(f"Room {room.id} has no creature.", hint=hint)
    start = room.encounter or Encounter(
        seed=room.seed, kind="text", name=rules.rulebook.words.creature, level=level
    )
    encounter = edit_encounter(rules, start, edit)
    if "creature" in keys:  # A room's entry is kept short, as when it was rolled.
        encounter = replace(
            encounter, **{key: "" for key in ("distance", "sign", "wants") if key not in keys}
        )
    return replace(room, encounter=encounter)


def _contents(room: Room) -> RoomContents:
    if room.encounter:
        return "creature"
    if room.trap:
        return "trap"
    return "special" if room.special else "empty"


def _remove(rules: Rules, room: Room, name: str) -> Room:
    wholes: list[Named[dict[str, object]]] = []
    if room.encounter:
        wholes.append(Named({"encounter": None}, room.encounter.name, ("creature", "encounter")))
    if room.trap:
        wholes.append(Named({"trap": None}, room.trap.name, ("trap",)))
    if room.special:
        wholes.append(Named({"special": None}, room.special.name, ("special",)))
    if room.loot:
        wholes.append(Named({"loot": None, "loot_where": ""}, "hoard", ("loot",)))
    if room.prize:
        wholes.append(Named({"prize": "", "prize_value": None, "prize_text": ""}, room.prize, ("prize",)))
    wholes += [
        Named({"keys": tuple(each for each in room.keys if each is not key)}, key.name, ("key",))
        for key in room.keys
    ]
    hoard, carried = named_items(room.loot), named_items(room.encounter.loot if room.encounter else None)
    # An item's whole name beats some words of a longer one, such as the prize's.
    matches = exact_matches if exact_matches(name, [*hoard, *carried]) else best_matches
    if not matches(name, wholes):
        if room.loot and (coins_in(rules, name) is not None or matches(name, hoard)):
            return replace(room, loot=remove_loot(rules, room.loot, name))
        if room.encounter and matches(name, carried):
            return replace(room, encounter=edit_encounter(rules, room.encounter, Edit(remove=(name,))))
        wholes += [Named({}, each.name) for each in hoard]  # None matches, but the error may suggest one.
    return replace(room, **find_named(f"thing in room {room.id} named", name, wholes))


def with_doors_in_step(site: Dungeon, old: Dungeon) -> Dungeon:
    """Return the site with each door that one room changed also changed on its other side and on the map."""
    before = {(room.id, way.to): way.door for room in old.rooms for way in room.exits}
    doors = {
        frozenset((room.id, way.to)): way.door
        for room in site.rooms
        for way in room.exits
        if before.get((room.id, way.to)) != way.door
    }
    rooms = tuple(
        replace(
            room,
            exits=tuple(
                replace(way, door=doors.get(frozenset((room.id, way.to)), way.door)) for way in room.exits
            ),
        )
        for room in site.rooms
    )
    passages = tuple(
        replace(each, door=doors.get(frozenset(each.rooms), each.door)) for each in site.map.passages
    )
    return replace(site, rooms=rooms, map=replace(site.map, passages=passages))
