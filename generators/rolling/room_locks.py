"""Keeping a room's locked parts when it is stocked anew."""

from msgspec.structs import replace

from ..model.dungeon import Room
from ..model.encounter import Loot
from .parts import locked_members
from .reroll_encounter import with_locked_items

CREATURE_PARTS = ("creature", "reaction", "hp", "doing")
ROOM_PARTS = ("room", "stocking", *CREATURE_PARTS, "trap", "special", "loot", "all")
# A lock on the second covers the first.
WITHIN = {"reaction": "creature", "hp": "creature", "doing": "creature"}


def is_room_locked(room: Room) -> bool:
    return not {"room", "stocking", "all"}.isdisjoint(room.locked_parts)


def with_locked_contents(new: Room, old: Room) -> Room:
    """Return the room with whatever was locked put back. A locked part of a creature keeps the creature."""
    locks = old.locked_parts
    if is_room_locked(old):
        return old
    held = {"creature": old.encounter, "trap": old.trap, "special": old.special}
    locked = {WITHIN.get(each, each) for each in locks} & held.keys()
    carried = [item.name for item in old.encounter.loot.items] if old.encounter and old.encounter.loot else []
    if set(carried) & set(locked_members(locks, "loot")):
        locked.add("creature")
    if locked:
        new = replace(
            new,
            contents=old.contents,
            encounter=old.encounter,
            trap=old.trap,
            special=old.special,
            dressing=old.dressing,
        )
    if "loot" in locks:
        return replace(new, loot=old.loot, loot_where=old.loot_where)
    if old.loot and any(item.name in locked_members(locks, "loot") for item in old.loot.items):
        loot = with_locked_items(new.loot or Loot(), old.loot, locks)
        return replace(new, loot=loot, loot_where=new.loot_where or old.loot_where)
    return new
