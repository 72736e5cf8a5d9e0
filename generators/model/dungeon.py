"""The facts of a dungeon: its story, its map and its key."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from ..errors import Problem, warn
from ..maps.faults import all_faults, drawing_faults
from ..maps.plan import Door, Passage, Plan
from ..validation import NonNegative, Positive, problem_at
from .character import Character
from .document import Document
from .encounter import Encounter, Loot, missing_hd
from .entry import Fact, SeededEntry, saved_default
from .tone import Tone

RoomContents = Literal["empty", "creature", "trap", "special"]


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
    """Something odd in a room. Plain `Special` is what a creature can do."""

    name: str
    text: str = ""


class Room(SeededEntry, frozen=True, kw_only=True):
    id: Positive
    name: str = ""
    text: str = ""
    dressing: str = ""
    contents: RoomContents = saved_default("empty")
    encounter: Encounter | None = None
    trap: Trap | None = None
    special: RoomSpecial | None = None
    loot: Loot | None = saved_default(None)
    loot_where: str = ""
    prize: str = ""
    prize_value: NonNegative | None = None
    prize_text: str = ""  # Its power or its use.
    keys: tuple[DoorKey, ...] = ()
    exits: tuple[RoomExit, ...] = saved_default(())
    notes: str = ""

    LATER_KEYS = ("prize_value", "prize_text")


class Boss(Fact, frozen=True, kw_only=True):
    """Who leads the holders. The boss's numbers are those of the encounter in its room."""

    name: str
    room: Positive | None = None
    role: str = ""
    wants: str = ""
    tactic: str = ""
    deal: str = ""  # A way past without a fight.


class Rumor(Fact, frozen=True, kw_only=True):
    text: str
    true: bool


class Dungeon(Document, frozen=True, kw_only=True):
    KIND = "dungeon"
    LATER_KEYS = ("tone", "boss")
    name: str = ""
    theme: str = ""
    tone: Tone | None = None
    habitat: str = ""
    level: Positive = 1
    was: str = ""
    now: str = ""
    holder: str = ""  # The id of the creature that `now` speaks of.
    boss: Boss | None = None
    hook: str = ""
    notes: str = ""
    rumors: tuple[Rumor, ...] = ()
    wandering: tuple[Encounter, ...] = ()
    rooms: tuple[Room, ...] = ()
    map: Plan
    party: tuple[Character, ...] = ()
    rerolls: dict[str, NonNegative] = {}

    @property
    def boss_room(self) -> Room | None:
        return next((room for room in self.rooms if self.boss and room.id == self.boss.room), None)

    @property
    def prize(self) -> str:
        return "; ".join(room.prize for room in self.rooms if room.prize)


def _doors_in_key(dungeon: Dungeon) -> dict[frozenset[int], list[Door]]:
    """Return, for each pair of joined rooms, the door that each of the two lists in its exits."""
    doors: dict[frozenset[int], list[Door]] = {}
    for room in dungeon.rooms:
        for way in room.exits:
            doors.setdefault(frozenset((room.id, way.to)), []).append(way.door)
    return doors


def current_plan(dungeon: Dungeon) -> Plan:
    """Return the map with the rooms' edits: a door changed on either side, and each key where it now lies."""
    doors = _doors_in_key(dungeon)
    key_rooms = {frozenset(key.opens): room.id for room in dungeon.rooms for key in room.keys}

    def with_current_door(passage: Passage) -> Passage:
        pair = frozenset(passage.rooms)
        door = next((door for door in doors.get(pair, ()) if door != passage.door), passage.door)
        return replace(passage, door=door, key=key_rooms.get(pair) if door == "locked" else None)

    return replace(dungeon.map, passages=tuple(map(with_current_door, dungeon.map.passages)))


def dungeon_problems(dungeon: Dungeon) -> Iterator[Problem]:
    """Yield what is wrong with a dungeon that was edited by hand, and warn of what is only odd."""
    for index, foe in enumerate(dungeon.wandering):
        yield from missing_hd(foe, ("wandering", index))
    for index, room in enumerate(dungeon.rooms):
        if room.encounter:
            yield from missing_hd(room.encounter, ("rooms", index, "encounter"))
    problems = [problem_at(("map",), flaw) for flaw in drawing_faults(dungeon.map)]
    if not problems:
        problems = [*_key_and_map_mismatches(dungeon), *_door_conflicts(dungeon)]
    yield from problems
    if not problems:
        # A sealed room or a key behind its own lock may be just what the GM meant.
        for remark in all_faults(current_plan(dungeon)):
            warn(remark)
    if dungeon.boss and dungeon.boss.room not in (None, *(room.id for room in dungeon.map.rooms)):
        warn(f"The boss is in room {dungeon.boss.room}, and the map has no such room.")


def _key_and_map_mismatches(dungeon: Dungeon) -> Iterator[Problem]:
    """Yield a problem for each room or exit that the map lacks, and each passage that the key lacks."""
    joined: dict[int, set[int]] = {room.id: set() for room in dungeon.map.rooms}
    for passage in dungeon.map.passages:
        one, other = passage.rooms
        joined[one].add(other)
        joined[other].add(one)
    seen = set()
    for index, room in enumerate(dungeon.rooms):
        id_keys, exit_keys = ("rooms", index, "id"), ("rooms", index, "exits")
        if room.id in seen:
            yield problem_at(id_keys, f"another room has the id {room.id}.", "Give each its own.")
        elif room.id not in joined:
            yield problem_at(id_keys, f"the map has no room {room.id}.", "Add it to map.rooms.")
        else:
            listed = {way.to for way in room.exits}
            for other in sorted(listed - joined[room.id]):
                hint = "Add one to map.passages, or remove the exit."
                yield problem_at(exit_keys, f"no passage joins room {room.id} to room {other}.", hint)
            for other in sorted(joined[room.id] - listed):
                hint = "Add the exit, or remove the passage from map.passages."
                yield problem_at(exit_keys, f"a passage joins room {room.id} to room {other}.", hint)
        seen.add(room.id)


def _door_conflicts(dungeon: Dungeon) -> Iterator[Problem]:
    """Yield a problem for each door that its two rooms changed differently. Warn if they changed it alike."""
    doors = _doors_in_key(dungeon)
    for passage in dungeon.map.passages:
        listed = doors.get(frozenset(passage.rooms), [])
        changed = sorted(set(listed) - {passage.door})
        one, other = sorted(passage.rooms)
        door = f"the door between rooms {one} and {other}"
        if len(changed) > 1:
            cause = f"{door} is '{changed[0]}' on one side and '{changed[1]}' on the other."
            yield problem_at(("rooms",), cause, "Choose one.")
        elif changed and passage.door not in listed:
            hint = f"The rooms' exits count, and say '{changed[0]}'."
            warn(f"In map.passages {door} is '{passage.door}'.", hint=hint)
