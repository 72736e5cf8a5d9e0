"""Rerolling every room of a site, one room, or one thing in it: its creature, trap, special or loot."""

from msgspec.structs import replace

from .. import limits
from ..model.dungeon import Dungeon, Room, RoomContents
from ..model.encounter import Encounter
from ..model.entry import Streams, entry_seed
from ..rules import Rules
from .draw import reroll_until_different
from .dungeon import WANDERER_PARTS, cast_of, make_stocker, with_contents
from .dungeon_threats import threat_again
from .encounter import EncounterRoller
from .parts import Part
from .reroll_encounter import reroll_encounter, reroll_loot_item, with_locked_items, with_locked_parts
from .residents import PartyFit
from .room_locks import with_locked_contents
from .room_names import rename_room, with_dressing
from .stocking import roll_contents

_CONTENTS: dict[str, tuple[RoomContents, str]] = {
    "creature": ("creature", "encounter"),
    "trap": ("trap", "trap"),
    "special": ("special", "special"),
}


# Every stream of a room, its creature and its hoard.
_ROOM_STREAMS = ("room", "creature", "reaction", "loot")


def room_streams(site: Dungeon, room: Room) -> Streams:
    return Streams(room.seed or entry_seed(site.seed, room.id), room.rerolls)


def reroll_room(rules: Rules, site: Dungeon, place: int, fit: PartyFit | None = None) -> Dungeon:
    """Reroll one room. Its exits, keys, prize, boss and notes stay, as do holders who have no other room."""
    stocker = make_stocker(rules, site, fit)
    holder, old = stocker.residents.holder, site.rooms[place]
    stocker.mark_used(room for room in site.rooms if room is not site.boss_room or room is not old)
    held_rooms = [room.id for room in site.rooms if room.encounter and room.encounter.creature == holder]
    is_lair = bool(holder) and held_rooms == [old.id]
    taken = {room.name for room in site.rooms}

    def attempt(streams: Streams) -> Room:
        room = replace(old, seed=streams.seed, rerolls=streams.rerolls)
        cast = cast_of(stocker, site, old, threat_again(site, old, streams("room", "threat")))
        contents = "creature" if is_lair or cast.boss else roll_contents(room)
        room = stocker.stock(room, contents, cast._replace(is_lair=is_lair))
        if cast.boss:
            return _with_locked_boss(site, with_locked_contents(replace(room, dressing=""), old), old)
        return with_locked_contents(rename_room(stocker, site.map, room, taken), old)

    new = reroll_until_different(
        old, room_streams(site, old), _ROOM_STREAMS, attempt, lambda room: replace(room, seed="", rerolls={})
    )
    return replace(site, rooms=(*site.rooms[:place], new, *site.rooms[place + 1 :]))


def _with_locked_boss(site: Dungeon, new: Room, old: Room) -> Room:
    is_locked = "boss" in site.locked_parts and old is site.boss_room
    return replace(new, encounter=old.encounter) if is_locked else new


def restock(rules: Rules, site: Dungeon, fit: PartyFit | None = None) -> Dungeon:
    """Reroll all contents and wanderers. The story, the boss, the prize and the keys stay."""
    stocker = make_stocker(rules, site, fit)
    stocker.used["caches"].update(key.where for room in site.rooms for key in room.keys)
    streams = [room_streams(site, room).again(*_ROOM_STREAMS) for room in site.rooms]
    rooms = tuple(
        replace(room, seed=own.seed, rerolls=own.rerolls)
        for room, own in zip(site.rooms, streams, strict=True)
    )
    rerolls = Streams("", site.rerolls).again(*WANDERER_PARTS).rerolls
    new = with_contents(stocker, replace(site, rooms=rooms, rerolls=rerolls))
    dressed = (with_dressing(stocker, site.map, room) for room in new.rooms)
    pairs = zip(dressed, site.rooms, strict=True)
    return replace(
        new,
        rooms=tuple(_with_locked_boss(site, with_locked_contents(room, old), old) for room, old in pairs),
        wandering=site.wandering if "wandering" in site.locked_parts else new.wandering,
    )


def _from_the_site(rules: Rules, site: Dungeon, room: Room, part: Part) -> Encounter | None:
    """Return the room's encounter with another activity, or its boss with another reaction, if it has one."""
    old, is_boss = room.encounter, room is site.boss_room
    if not (old and old.creature in rules.world.creatures):
        return None
    if part.name != "doing" and not (is_boss and part.name == "reaction"):
        return None
    stocker = make_stocker(rules, site)
    stocker.mark_used(site.rooms)

    def attempt(streams: Streams) -> Encounter:
        start, stream = replace(old, rerolls=streams.rerolls), streams(part.name)
        if part.name == "doing":
            return replace(start, doing=stocker.residents.roll_doing(old, stream, is_boss=is_boss))
        return replace(start, reaction=stocker.residents.boss_reaction(old, stream))

    streams = Streams(old.seed or old.name, old.rerolls)
    return reroll_until_different(old, streams, (part.name,), attempt, lambda each: getattr(each, part.name))


def reroll_in_room(rules: Rules, site: Dungeon, old: Room, part: Part, fit: PartyFit | None = None) -> Room:
    """Return the room with that thing different. A room that has no such thing stays as it is."""
    in_hoard = old.loot is not None and (
        not part.member or part.member in [item.name for item in old.loot.items]
    )
    if part.name not in _CONTENTS and not (part.name == "loot" and in_hoard):
        # A locked creature keeps what it carries.
        if old.encounter is None or "creature" in old.locked_parts:
            return old
        if (encounter := _from_the_site(rules, site, old, part)) not in (None, old.encounter):
            return replace(old, encounter=encounter)
        roller = EncounterRoller(rules, min(site.level, limits.MAX_LEVEL))
        encounter = reroll_encounter(roller, replace(old.encounter, locked_parts=old.locked_parts), part)
        return replace(old, encounter=replace(encounter, locked_parts=old.encounter.locked_parts))
    contents, field = _CONTENTS.get(part.name, (old.contents, "loot"))
    if getattr(old, field) is None or rules.tables.is_removed(f"{field}s"):
        return old
    stocker = make_stocker(rules, site, fit)
    stocker.mark_used(site.rooms)

    def attempt(streams: Streams) -> Room:
        start = replace(old, seed=streams.seed, rerolls=streams.rerolls)
        if part.member and old.loot:
            return replace(
                start, loot=reroll_loot_item(rules, old.loot, part.member, streams("loot"), stocker.used)
            )
        if field == "loot":
            return replace(
                start, loot=with_locked_items(stocker.roll_hoard(streams), old.loot, old.locked_parts)
            )
        cast = cast_of(stocker, site, old, threat_again(site, old, streams("room", "threat")))
        if cast.boss:  # The boss becomes another creature that could hold the site.
            cast = cast._replace(boss=stocker.residents.pick_holder(streams("room", "boss"), [cast.boss]))
        new = getattr(stocker.stock(start, contents, cast), field)
        if field == "encounter" and old.encounter:
            new = with_locked_parts(new, replace(old.encounter, locked_parts=old.locked_parts))
            new = replace(new, notes=old.encounter.notes, locked_parts=(), number=len(new.hp) or new.number)
        return replace(start, **{field: new})

    def compared(room: Room) -> object:
        return room.encounter.creature if field == "encounter" and room.encounter else getattr(room, field)

    streams = ("loot",) if field == "loot" else _ROOM_STREAMS
    return reroll_until_different(old, room_streams(site, old), streams, attempt, compared)
