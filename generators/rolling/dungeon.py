"""A whole site: its story, its map, and a key that agrees with both."""

from collections.abc import Sequence

from msgspec.structs import replace

from .. import limits, maps
from ..chance import Stream
from ..errors import HackpressError
from ..maps.plan import distances
from ..model.dungeon import Contents, DoorKey, Dungeon, Room, RoomExit, Rumor, current_plan
from ..model.entry import Streams, entry_seed
from ..model.rulebook import DungeonTheme, RoomType
from ..rules import Rules
from ..words import lower_title, plural_of
from . import room_types
from .draw import pick_unused, reroll_until_different
from .stocking import DungeonStocker, roll_contents

_TRUE_RUMORS, _FALSE_RUMORS = 4, 2
# Every stream of a room, its creature and its hoard.
_PARTS = ("room", "creature", "reaction", "loot")


def pick_theme(rules: Rules, habitat: str, stream: Stream) -> str:
    themes = rules.world.themes
    if not themes:
        raise HackpressError("These rules have no dungeon themes. Add one under [themes], or remove fewer.")
    suited = [key for key, theme in themes.items() if not theme.habitats or habitat in theme.habitats]
    return stream.pick(sorted(suited or themes))


def _stocker(rules: Rules, site: Dungeon) -> DungeonStocker:
    """A saved site may outlive its theme or its habitat."""
    theme = (
        site.theme if site.theme in rules.world.themes else pick_theme(rules, site.habitat, Stream(site.seed))
    )
    habitat = site.habitat if site.habitat in rules.rulebook.encounters.habitats else None
    return DungeonStocker(rules, rules.world.themes[theme], min(site.level, limits.LEVEL), habitat)


def _holder(rules: Rules, site: Dungeon) -> str:
    return site.holder if site.holder in rules.world.creatures else ""


def stock_dungeon(rules: Rules, site: Dungeon) -> Dungeon:
    """The story and the key, for a site that has only its theme and a bare map."""
    stocker, stream = _stocker(rules, site), Stream(site.seed, "story")
    theme, holder = stocker.theme, stocker.holder(Stream(site.seed, "holder"))
    creature, prize = rules.world.creatures[holder], rules.expand_text(stream.pick(theme.prizes), stream)
    holders = lower_title(creature.plural or plural_of(creature.name))

    def say(text: str) -> str:
        return rules.expand_text(text, stream).replace("{creatures}", holders).replace("{prize}", prize)

    rumors = [Rumor(text=say(text), true=True) for text in stream.shuffled(theme.true_rumors)[:_TRUE_RUMORS]]
    rumors += [
        Rumor(text=say(text), true=False) for text in stream.shuffled(theme.false_rumors)[:_FALSE_RUMORS]
    ]
    keys = _keys(stocker, site.map, Stream(site.seed, "keys"))
    bare = [
        Room(
            seed=entry_seed(site.seed, room.id),
            id=room.id,
            keys=tuple(keys.get(room.id, ())),
            exits=tuple(RoomExit(to=way.to, door=way.door) for way in maps.exits(site.map, room.id)),
        )
        for room in site.map.rooms
    ]
    rooms = _stocked(stocker, site.map, bare, holder, prize)
    rooms, plan = _named(stocker, site.map, rooms, Stream(site.seed, "chambers"))
    return replace(
        site,
        name=say(stream.pick(theme.names)),
        was=say(stream.pick(theme.was)),
        now=say(stream.pick(theme.holders)),
        holder=holder,
        hook=say(stream.pick(theme.hooks)),
        rumors=tuple(stream.shuffled(rumors)),
        wandering=stocker.wandering(site.seed, {}, holder),
        rooms=tuple(rooms),
        # The rooms say where the keys are, so that a GM has one place in which to move them.
        map=replace(plan, passages=tuple(replace(passage, key=None) for passage in plan.passages)),
    )


def _keys(stocker: DungeonStocker, plan: maps.Plan, stream: Stream) -> dict[int, list[DoorKey]]:
    keys: dict[int, list[DoorKey]] = {}
    names: list[str] = []
    for passage in plan.passages:
        if passage.key is not None:
            names.append(name := pick_unused(stocker.theme.keys, stream, stocker.used["keys"]))
            name += f" no. {names.count(name)}" * (names.count(name) > 1)
            key = DoorKey(
                name=stocker.rules.expand_text(name, stream),
                opens=tuple(sorted(passage.rooms)),
                where=stocker.cache("key", stream),
            )
            keys.setdefault(passage.key, []).append(key)
    return keys


def _stocked(
    stocker: DungeonStocker, plan: maps.Plan, rooms: Sequence[Room], holder: str, prize: str
) -> list[Room]:
    """The prize lies deep, under guard if it can be, and the deepest creatures are the holders."""
    plain = (passage.rooms for passage in plan.passages if passage.door != "secret")
    depth = distances(plan.entrance.room, plain)
    deepest = sorted((room.id for room in rooms), key=lambda room: (-depth.get(room, 0), -room))
    contents: dict[int, Contents] = {room.id: roll_contents(room) for room in rooms}
    lair = next((room for room in deepest if contents[room] == "creature"), deepest[0])
    contents[lair] = "creature"
    guards = ("creature", "trap", "special", "empty")
    vault = min(deepest[: 1 + len(rooms) // 4], key=lambda room: guards.index(contents[room]))
    return [
        stocker.stock(
            replace(room, prize=prize * (room.id == vault)), contents[room.id], holder, lair=room.id == lair
        )
        for room in rooms
    ]


def _chambers(theme: DungeonTheme, plan: maps.Plan, room: Room) -> Sequence[RoomType]:
    return theme.entrances if room.id == plan.entrance.room else theme.rooms


def _dressed(stocker: DungeonStocker, room: Room, name: str, text: str, *, roomy: bool) -> Room:
    """An empty room has something to look at. A large site saves its dressing for those with nothing else."""
    stream = Streams(room.seed, room.rerolls)("room", "dressing")
    dressed = room.contents == "empty" and (roomy or not text)
    return replace(
        room,
        name=stocker.rules.expand_text(name, stream),
        text=stocker.rules.expand_text(text, stream),
        dressing=stocker.dressing(stream) if dressed else "",
    )


def _is_roomy(theme: DungeonTheme, plan: maps.Plan) -> bool:
    return len(plan.rooms) <= len(theme.rooms) + 1


def _named(
    stocker: DungeonStocker, plan: maps.Plan, rooms: Sequence[Room], stream: Stream
) -> tuple[list[Room], maps.Plan]:
    """Where the theme's rooms are too few, those with least else in them are likeliest to get one."""
    shapes, named, taken = {room.id: room for room in plan.rooms}, {}, set[str]()
    for room in sorted(rooms, key=lambda room: (room.contents != "empty") + 1.5 * stream.random()):
        shape = shapes[room.id]
        chamber = room_types.choose_room_type(
            _chambers(stocker.theme, plan, room), shape, stream, taken, furnished=False
        )
        if chamber:
            taken.add(chamber.name)
            shapes[room.id] = room_types.furnish(plan, shape, chamber)
        chamber = chamber or RoomType(name=room_types.plain_name(shape), text="")
        named[room.id] = _dressed(
            stocker, room, chamber.name, chamber.text, roomy=_is_roomy(stocker.theme, plan)
        )
    return [named[room.id] for room in rooms], replace(plan, rooms=tuple(shapes.values()))


def _renamed(stocker: DungeonStocker, plan: maps.Plan, room: Room, taken: set[str]) -> Room:
    """Another of the theme's rooms, if one is free that suits the furniture on the map."""
    shape = next(shape for shape in plan.rooms if shape.id == room.id)
    stream = Streams(room.seed, room.rerolls)("room", "chamber")
    chamber = room_types.choose_room_type(
        _chambers(stocker.theme, plan, room), shape, stream, taken, furnished=True
    )
    chamber = chamber or RoomType(name=room.name, text=room.text)
    return _dressed(stocker, room, chamber.name, chamber.text, roomy=_is_roomy(stocker.theme, plan))


def _streams(site: Dungeon, room: Room) -> Streams:
    return Streams(room.seed or entry_seed(site.seed, room.id), room.rerolls)


def reroll_room(rules: Rules, site: Dungeon, place: int) -> Dungeon:
    """The room's exits, keys, prize and notes stay, and so do the holders if they have no other room."""
    stocker, holder, old = _stocker(rules, site), _holder(rules, site), site.rooms[place]
    stocker.remember(site.rooms)
    held = [room.id for room in site.rooms if room.encounter and room.encounter.creature == holder]
    lair, taken = bool(holder) and held == [old.id], {room.name for room in site.rooms}

    def attempt(streams: Streams) -> Room:
        room = replace(old, seed=streams.seed, rerolls=streams.rerolls)
        room = stocker.stock(room, "creature" if lair else roll_contents(room), holder, lair=lair)
        return _renamed(stocker, site.map, room, taken)

    new = reroll_until_different(
        old, _streams(site, old), _PARTS, attempt, lambda room: replace(room, seed="", rerolls={})
    )
    return replace(site, rooms=(*site.rooms[:place], new, *site.rooms[place + 1 :]))


def restock(rules: Rules, site: Dungeon) -> Dungeon:
    """New contents and wanderers for the same place. The prize may move; the story and the keys stay."""
    stocker, holder = _stocker(rules, site), _holder(rules, site)
    stocker.used["caches"].update(key.where for room in site.rooms for key in room.keys)
    prize = "; ".join(room.prize for room in site.rooms if room.prize)
    streams = [_streams(site, room).again(*_PARTS) for room in site.rooms]
    rooms = [
        replace(room, seed=own.seed, rerolls=own.rerolls)
        for room, own in zip(site.rooms, streams, strict=True)
    ]
    rooms = _stocked(stocker, current_plan(site), rooms, holder, prize) if rooms else []
    roomy, rerolls = _is_roomy(stocker.theme, site.map), Streams("", site.rerolls).again("creature").rerolls
    return replace(
        site,
        rooms=tuple(
            replace(room, dressing=_dressed(stocker, room, "", room.text, roomy=roomy).dressing)
            for room in rooms
        ),
        wandering=stocker.wandering(site.seed, rerolls, holder),
        rerolls=rerolls,
    )
