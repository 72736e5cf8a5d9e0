"""The facts of a dungeon: its story, its map and its key."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from ..errors import Problem, warn
from ..maps.faults import check, flaws
from ..maps.plan import Door, Passage, Plan
from ..validation import NonNegative, Positive, problem_at
from .character import Character
from .document import Document
from .encounter import Encounter, Loot, missing_hd
from .entry import Fact, SeededEntry, saved_default

Contents = Literal["empty", "creature", "trap", "special"]


class RoomExit(Fact, frozen=True, kw_only=True):
    to: Positive
    door: Door


class DoorKey(Fact, frozen=True, kw_only=True):
    name: str
    opens: Annotated[tuple[Positive, ...], Meta(min_length=2, max_length=2)]  # The rooms on either side.
    where: str = ""


class Trap(Fact, frozen=True, kw_only=True):
    name: str
    sign: str = ""
    trigger: str = ""
    effect: str = ""


class RoomSpecial(Fact, frozen=True, kw_only=True):
    """A room's special. That word is taken by what creatures can do."""

    name: str
    text: str = ""


class Room(SeededEntry, frozen=True, kw_only=True):
    id: Positive
    name: str = ""
    text: str = ""
    dressing: str = ""
    contents: Contents = saved_default("empty")
    encounter: Encounter | None = None
    trap: Trap | None = None
    special: RoomSpecial | None = None
    loot: Loot | None = saved_default(None)
    loot_where: str = ""
    prize: str = ""
    keys: tuple[DoorKey, ...] = ()
    exits: tuple[RoomExit, ...] = saved_default(())
    notes: str = ""


class Rumor(Fact, frozen=True, kw_only=True):
    text: str
    true: bool


class Dungeon(Document, frozen=True, kw_only=True):
    KIND = "dungeon"
    name: str = ""
    theme: str = ""
    habitat: str = ""
    level: Positive = 1
    was: str = ""
    now: str = ""
    holder: str = ""  # The id of the creature that `now` speaks of.
    hook: str = ""
    notes: str = ""
    rumors: tuple[Rumor, ...] = ()
    wandering: tuple[Encounter, ...] = ()
    rooms: tuple[Room, ...] = ()
    map: Plan
    party: tuple[Character, ...] = ()
    rerolls: dict[str, NonNegative] = {}


def _doors(dungeon: Dungeon) -> dict[frozenset[int], list[Door]]:
    """What the rooms on its two sides say of each door."""
    doors: dict[frozenset[int], list[Door]] = {}
    for room in dungeon.rooms:
        for way in room.exits:
            doors.setdefault(frozenset((room.id, way.to)), []).append(way.door)
    return doors


def current_plan(dungeon: Dungeon) -> Plan:
    """The map as the key has it: a door changed in either room's exits, and each key where it now lies."""
    doors = _doors(dungeon)
    keys = {frozenset(key.opens): room.id for room in dungeon.rooms for key in room.keys}

    def hung(passage: Passage) -> Passage:
        pair = frozenset(passage.rooms)
        door = next((door for door in doors.get(pair, ()) if door != passage.door), passage.door)
        return replace(passage, door=door, key=keys.get(pair) if door == "locked" else None)

    return replace(dungeon.map, passages=tuple(map(hung, dungeon.map.passages)))


def dungeon_problems(dungeon: Dungeon) -> Iterator[Problem]:
    met = [(("wandering", at), each) for at, each in enumerate(dungeon.wandering)]
    kept = [(("rooms", at, "encounter"), room.encounter) for at, room in enumerate(dungeon.rooms)]
    for place, foe in (*met, *kept):
        if foe:
            yield from missing_hd(foe, place)
    problems = [problem_at(("map",), flaw) for flaw in flaws(dungeon.map)]
    yield from (problems := problems or [*_key_and_map_mismatches(dungeon), *_door_conflicts(dungeon)])
    # A sealed room or a key behind its own lock may be just what the GM meant.
    for remark in () if problems else check(current_plan(dungeon)):
        warn(remark)


def _key_and_map_mismatches(dungeon: Dungeon) -> Iterator[Problem]:
    """Whatever the key has and the map lacks, or the other way about."""
    joined: dict[int, set[int]] = {room.id: set() for room in dungeon.map.rooms}
    for passage in dungeon.map.passages:
        one, other = passage.rooms
        joined[one].add(other)
        joined[other].add(one)
    seen = set()
    for at, room in enumerate(dungeon.rooms):
        if room.id in seen:
            yield problem_at(("rooms", at, "id"), f"another room has the id {room.id}.", "Give each its own.")
        elif room.id not in joined:
            yield problem_at(("rooms", at, "id"), f"the map has no room {room.id}.", "Add it to map.rooms.")
        else:
            listed = {way.to for way in room.exits}
            for to in sorted(listed - joined[room.id]):
                hint = "Add one to map.passages, or remove the exit."
                yield problem_at(
                    ("rooms", at, "exits"), f"no passage joins room {room.id} to room {to}.", hint
                )
            for to in sorted(joined[room.id] - listed):
                hint = "Add the exit, or remove the passage from map.passages."
                yield problem_at(
                    ("rooms", at, "exits"), f"a passage joins room {room.id} to room {to}.", hint
                )
        seen.add(room.id)


def _door_conflicts(dungeon: Dungeon) -> Iterator[Problem]:
    doors = _doors(dungeon)
    for passage in dungeon.map.passages:
        said = doors.get(frozenset(passage.rooms), [])
        door = "the door between rooms {} and {}".format(*sorted(passage.rooms))
        if len(changed := sorted(set(said) - {passage.door})) > 1:
            yield problem_at(
                ("rooms",),
                f"{door} is '{changed[0]}' on one side and '{changed[1]}' on the other.",
                "Choose one.",
            )
        elif changed and passage.door not in said:
            warn(
                f"In map.passages {door} is '{passage.door}'. The rooms' exits count, and say '{changed[0]}'."
            )
