"""Stocking a dungeon: its story, and room entries that agree with the story and the map."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from .. import limits, maps
from ..chance import Stream
from ..errors import HackpressError
from ..maps.plan import room_distances
from ..model.dungeon import DoorKey, Dungeon, Room, RoomContents, RoomExit, Rumor, current_plan
from ..model.entry import Streams, entry_seed
from ..model.rulebook import DungeonTheme, RoomType
from ..rules import Rules
from ..slots import fill
from ..words import lower_title, plural_of
from . import room_types
from .draw import pick_unused, reroll_until_different
from .room_locks import with_locked_contents
from .stocking import DungeonStocker, roll_contents

_TRUE_RUMORS = 4
_FALSE_RUMORS = 2
# Every stream of a room, its creature and its hoard.
_ROOM_PARTS = ("room", "creature", "reaction", "loot")


def pick_theme(rules: Rules, habitat: str, stream: Stream, avoided: Collection[str] = ()) -> str:
    themes = rules.world.themes
    if not themes:
        raise HackpressError(
            "These rules have no dungeon themes.",
            hint="Add one as [themes.ID] in a rules file; docs/homebrew.md has one to copy.",
        )
    suited = [key for key, theme in themes.items() if not theme.habitats or habitat in theme.habitats]
    in_tone = [key for key, theme in themes.items() if not rules.one_tone or theme.tone in (rules.tone, None)]
    suited = [key for key in suited if key in in_tone] or suited or in_tone or list(themes)
    return stream.pick(sorted([key for key in suited if key not in avoided] or suited))


def make_stocker(rules: Rules, site: Dungeon) -> DungeonStocker:
    """Return a stocker for the site. A saved one may name a theme or habitat that is gone."""
    rules, theme = rules.for_entry(site.seed, site.tone), site.theme
    if theme not in rules.world.themes:
        theme = pick_theme(rules, site.habitat, Stream(site.seed))
    habitat = site.habitat if site.habitat in rules.rulebook.encounters.habitats else None
    return DungeonStocker(
        rules,
        rules.world.themes[theme],
        min(site.level, limits.MAX_LEVEL),
        habitat,
        site.rejected_creatures,
        site.avoided_names,
    )


def _known_holder(rules: Rules, site: Dungeon) -> str:
    """Return the site's holder, or "" if the rules no longer have that creature."""
    return site.holder if site.holder in rules.world.creatures else ""


def stock_dungeon(rules: Rules, site: Dungeon) -> Dungeon:
    """Add the story and the rooms' entries to a site that has only its theme and a bare map."""
    stocker = make_stocker(rules, site)
    rules, theme = stocker.rules, stocker.theme
    stream = Stream(site.seed, "story")
    prize = rules.expand_text(stream.pick(theme.prizes), stream)
    holder = stocker.pick_holder(Stream(site.seed, "holder"))
    creature = rules.world.creatures[holder]
    holders = lower_title(creature.plural or plural_of(creature.name))

    def expand(text: str) -> str:
        return rules.expand_text(text, stream).replace("{creatures}", holders).replace("{prize}", prize)

    rumors = [
        Rumor(text=expand(text), true=True) for text in stream.shuffled(theme.true_rumors)[:_TRUE_RUMORS]
    ]
    rumors += [
        Rumor(text=expand(text), true=False) for text in stream.shuffled(theme.false_rumors)[:_FALSE_RUMORS]
    ]
    keys = _hide_keys(stocker, site.map, Stream(site.seed, "keys"))
    bare_rooms = [
        Room(
            seed=entry_seed(site.seed, room.id),
            id=room.id,
            keys=tuple(keys.get(room.id, ())),
            exits=tuple(RoomExit(to=exit_.to, door=exit_.door) for exit_ in maps.exits(site.map, room.id)),
        )
        for room in site.map.rooms
    ]
    rooms = _stock_rooms(stocker, site.map, bare_rooms, holder, prize)
    rooms, plan = _name_rooms(stocker, site.map, rooms, Stream(site.seed, "chambers"))
    return replace(
        site,
        name=expand(stream.pick(theme.names)),
        was=expand(stream.pick(theme.was)),
        now=expand(stream.pick(theme.holders)),
        holder=holder,
        hook=expand(stream.pick(theme.hooks)),
        rumors=tuple(stream.shuffled(rumors)),
        wandering=stocker.roll_wandering(site.seed, {}, holder),
        rooms=tuple(rooms),
        # The rooms say where the keys are, so that a GM has one place in which to move them.
        map=replace(plan, passages=tuple(replace(passage, key=None) for passage in plan.passages)),
    )


def _hide_keys(stocker: DungeonStocker, plan: maps.Plan, stream: Stream) -> dict[int, list[DoorKey]]:
    """Return the keys of the locked doors, by the room that each is hidden in."""
    keys: dict[int, list[DoorKey]] = {}
    names: list[str] = []
    for passage in plan.passages:
        if passage.key is not None:
            name = pick_unused(stocker.theme.keys, stream, stocker.used["keys"])
            names.append(name)
            if names.count(name) > 1:
                name = fill(stocker.rules.rulebook.words.key_number, name=name, number=names.count(name))
            key = DoorKey(
                name=stocker.rules.expand_text(name, stream),
                opens=tuple(sorted(passage.rooms)),
                where=stocker.roll_cache("key", stream),
            )
            keys.setdefault(passage.key, []).append(key)
    return keys


def _stock_rooms(
    stocker: DungeonStocker, plan: maps.Plan, rooms: Sequence[Room], holder: str, prize: str
) -> list[Room]:
    """Fill the rooms. The prize lies deep, guarded if it can be. The deepest creatures are the holders."""
    visible_passages = (passage.rooms for passage in plan.passages if passage.door != "secret")
    depth = room_distances(plan.entrance.room, visible_passages)
    deepest = sorted((room.id for room in rooms), key=lambda room: (-depth.get(room, 0), -room))
    contents: dict[int, RoomContents] = {room.id: roll_contents(room) for room in rooms}
    lair = next((room for room in deepest if contents[room] == "creature"), deepest[0])
    contents[lair] = "creature"
    best_guarded_first = ("creature", "trap", "special", "empty")
    prize_room = min(
        deepest[: 1 + len(rooms) // 4], key=lambda room: best_guarded_first.index(contents[room])
    )
    return [
        stocker.stock(
            replace(room, prize=prize if room.id == prize_room else ""),
            contents[room.id],
            holder,
            lair=room.id == lair,
        )
        for room in rooms
    ]


def _room_types_for(theme: DungeonTheme, plan: maps.Plan, room: Room) -> Sequence[RoomType]:
    return theme.entrances if room.id == plan.entrance.room else theme.rooms


def _describe_room(stocker: DungeonStocker, room: Room, name: str, text: str, *, dress_all: bool) -> Room:
    """Return the room with this name and text, and with dressing to look at if it is empty.

    Without `dress_all`, as in a large site, dressing is saved for rooms that have no text.
    """
    stream = Streams(room.seed, room.rerolls)("room", "dressing")
    needs_dressing = room.contents == "empty" and (dress_all or not text)
    return replace(
        room,
        name=stocker.rules.expand_text(name, stream),
        text=stocker.rules.expand_text(text, stream),
        dressing=stocker.roll_dressing(stream) if needs_dressing else "",
    )


def _has_enough_room_types(theme: DungeonTheme, plan: maps.Plan) -> bool:
    return len(plan.rooms) <= len(theme.rooms) + 1


def _name_rooms(
    stocker: DungeonStocker, plan: maps.Plan, rooms: Sequence[Room], stream: Stream
) -> tuple[list[Room], maps.Plan]:
    """Give each room a type, and return the rooms and the map with furniture to match.

    If the theme has too few types, empty rooms are the likeliest to get one.
    """
    shapes = {room.id: room for room in plan.rooms}
    named: dict[int, Room] = {}
    taken: set[str] = set()

    def naming_order(room: Room) -> float:
        return (0 if room.contents == "empty" else 1) + 1.5 * stream.random()

    for room in sorted(rooms, key=naming_order):
        shape = shapes[room.id]
        room_type = room_types.choose_room_type(
            _room_types_for(stocker.theme, plan, room), shape, stream, taken, furnished=False
        )
        if room_type:
            taken.add(room_type.name)
            shapes[room.id] = room_types.furnish(plan, shape, room_type)
        room_type = room_type or RoomType(
            name=room_types.plain_name(shape, stocker.rules.rulebook.words), text=""
        )
        named[room.id] = _describe_room(
            stocker,
            room,
            room_type.name,
            room_type.text,
            dress_all=_has_enough_room_types(stocker.theme, plan),
        )
    return [named[room.id] for room in rooms], replace(plan, rooms=tuple(shapes.values()))


def _rename_room(stocker: DungeonStocker, plan: maps.Plan, room: Room, taken: set[str]) -> Room:
    """Give the room another of the theme's types, if one is free that suits the furniture on the map."""
    shape = next(shape for shape in plan.rooms if shape.id == room.id)
    stream = Streams(room.seed, room.rerolls)("room", "chamber")
    room_type = room_types.choose_room_type(
        _room_types_for(stocker.theme, plan, room), shape, stream, taken, furnished=True
    )
    room_type = room_type or RoomType(name=room.name, text=room.text)
    return _describe_room(
        stocker, room, room_type.name, room_type.text, dress_all=_has_enough_room_types(stocker.theme, plan)
    )


def room_streams(site: Dungeon, room: Room) -> Streams:
    return Streams(room.seed or entry_seed(site.seed, room.id), room.rerolls)


def reroll_room(rules: Rules, site: Dungeon, place: int) -> Dungeon:
    """Reroll one room. Its exits, keys, prize and notes stay, as do holders who have no other room."""
    stocker = make_stocker(rules, site)
    holder = _known_holder(rules, site)
    old = site.rooms[place]
    stocker.mark_used(site.rooms)
    held_rooms = [room.id for room in site.rooms if room.encounter and room.encounter.creature == holder]
    lair = bool(holder) and held_rooms == [old.id]
    taken = {room.name for room in site.rooms}

    def attempt(streams: Streams) -> Room:
        room = replace(old, seed=streams.seed, rerolls=streams.rerolls)
        room = stocker.stock(room, "creature" if lair else roll_contents(room), holder, lair=lair)
        return with_locked_contents(_rename_room(stocker, site.map, room, taken), old)

    new = reroll_until_different(
        old, room_streams(site, old), _ROOM_PARTS, attempt, lambda room: replace(room, seed="", rerolls={})
    )
    return replace(site, rooms=(*site.rooms[:place], new, *site.rooms[place + 1 :]))


def restock(rules: Rules, site: Dungeon) -> Dungeon:
    """Reroll all contents and wanderers. The prize may move; the story and the keys stay."""
    stocker = make_stocker(rules, site)
    holder = _known_holder(rules, site)
    stocker.used["caches"].update(key.where for room in site.rooms for key in room.keys)
    prize = "; ".join(room.prize for room in site.rooms if room.prize)
    streams = [room_streams(site, room).again(*_ROOM_PARTS) for room in site.rooms]
    rooms = [
        replace(room, seed=own.seed, rerolls=own.rerolls)
        for room, own in zip(site.rooms, streams, strict=True)
    ]
    rooms = _stock_rooms(stocker, current_plan(site), rooms, holder, prize) if rooms else []
    dress_all = _has_enough_room_types(stocker.theme, site.map)
    rooms = [
        replace(room, dressing=_describe_room(stocker, room, "", room.text, dress_all=dress_all).dressing)
        for room in rooms
    ]
    if any(room.locked_parts for room in site.rooms):
        # The prize stays too, since it might otherwise go to a room that is put back as it was.
        pairs = zip(rooms, site.rooms, strict=True)
        rooms = [with_locked_contents(replace(new, prize=old.prize), old) for new, old in pairs]
    rerolls = Streams("", site.rerolls).again("creature").rerolls
    return replace(
        site,
        rooms=tuple(rooms),
        wandering=stocker.roll_wandering(site.seed, rerolls, holder),
        rerolls=rerolls,
    )
