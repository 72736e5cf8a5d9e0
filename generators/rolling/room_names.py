"""Giving a site's rooms their names, their texts and their dressing."""

from collections.abc import Sequence

from msgspec.structs import replace

from .. import maps
from ..chance import Stream
from ..model.dungeon import Room
from ..model.entry import Streams
from ..model.rulebook import DungeonTheme, RoomType
from . import room_types
from .stocking import DungeonStocker


def _room_types_for(theme: DungeonTheme, plan: maps.Plan, room: Room) -> Sequence[RoomType]:
    return theme.entrances if room.id == plan.entrance.room else theme.rooms


def with_dressing(stocker: DungeonStocker, plan: maps.Plan, room: Room) -> Room:
    """Return the room with something to look at, if it is empty.

    In a site with more rooms than its theme has types, dressing is saved for those that have no text.
    """
    return _dressed(stocker, plan, room, Streams(room.seed, room.rerolls)("room", "dressing"))


def _dressed(stocker: DungeonStocker, plan: maps.Plan, room: Room, stream: Stream) -> Room:
    has_enough_types = len(plan.rooms) <= len(stocker.theme.rooms) + 1
    needs_dressing = room.contents == "empty" and (has_enough_types or not room.text)
    return replace(room, dressing=stocker.roll_dressing(stream) if needs_dressing else "")


def _described(stocker: DungeonStocker, plan: maps.Plan, room: Room, room_type: RoomType) -> Room:
    stream = Streams(room.seed, room.rerolls)("room", "dressing")
    name, text = (stocker.rules.expand_text(each, stream) for each in (room_type.name, room_type.text))
    return _dressed(stocker, plan, replace(room, name=name, text=text), stream)


def name_rooms(
    stocker: DungeonStocker, plan: maps.Plan, rooms: Sequence[Room], lair: int, stream: Stream
) -> tuple[list[Room], maps.Plan]:
    """Give each room a type, and return the rooms and the map with furniture to match.

    The lair is where the holders' scheme is set.
    If the theme has too few types, empty rooms are the likeliest to get one.
    """
    shapes = {room.id: room for room in plan.rooms}
    named: dict[int, Room] = {}
    taken: set[str] = set()

    def naming_order(room: Room) -> float:
        if room.id == lair:
            return -1
        return (0 if room.contents == "empty" else 1) + 1.5 * stream.random()

    for room in sorted(rooms, key=naming_order):
        shape = shapes[room.id]
        choices = _room_types_for(stocker.theme, plan, room)
        if room.id == lair and (scheme := stocker.residents.scheme):
            choices = [each for each in choices if each.name == scheme.room] or choices
        room_type = room_types.choose_room_type(choices, shape, stream, taken, furnished=False)
        if room_type:
            taken.add(room_type.name)
            shapes[room.id] = room_types.furnish(plan, shape, room_type)
        room_type = room_type or RoomType(
            name=room_types.plain_name(shape, stocker.rules.rulebook.words), text=""
        )
        named[room.id] = _described(stocker, plan, room, room_type)
    return [named[room.id] for room in rooms], replace(plan, rooms=tuple(shapes.values()))


def rename_room(stocker: DungeonStocker, plan: maps.Plan, room: Room, taken: set[str]) -> Room:
    """Give the room another of the theme's types, if one is free that suits the furniture on the map."""
    shape = next(shape for shape in plan.rooms if shape.id == room.id)
    stream = Streams(room.seed, room.rerolls)("room", "chamber")
    room_type = room_types.choose_room_type(
        _room_types_for(stocker.theme, plan, room), shape, stream, taken, furnished=True
    )
    room_type = room_type or RoomType(name=room.name, text=room.text)
    return _described(stocker, plan, room, room_type)
