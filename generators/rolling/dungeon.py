"""Stocking a dungeon: its story, and room entries that agree with the story and the map."""

from collections.abc import Collection

from msgspec.structs import replace

from .. import limits, maps
from ..chance import Stream
from ..errors import HackpressError
from ..maps.plan import room_distances
from ..model.dungeon import DoorKey, Dungeon, Room, RoomContents, RoomExit, current_plan
from ..model.entry import Streams, entry_seed
from ..model.rulebook import ThemePrize
from ..rules import Rules
from ..slots import fill
from .details import UsedResults, no_used_results
from .draw import pick_unused
from .dungeon_story import Story
from .dungeon_threats import plan_threats
from .residents import PartyFit, Residents
from .room_names import name_rooms
from .stocking import Cast, DungeonStocker, roll_contents

WANDERER_PARTS = ("creature", "reaction", "loot")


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


def make_stocker(
    rules: Rules, site: Dungeon, fit: PartyFit | None = None, used: UsedResults | None = None
) -> DungeonStocker:
    """Return a stocker for the site. A saved one may name a theme, habitat or holder that is gone."""
    rules, theme = rules.for_entry(site.seed, site.tone), site.theme
    if theme not in rules.world.themes:
        theme = pick_theme(rules, site.habitat, Stream(site.seed))
    residents = Residents(
        rules,
        rules.world.themes[theme],
        min(site.level, limits.MAX_LEVEL),
        site.habitat if site.habitat in rules.rulebook.encounters.habitats else None,
        no_used_results() if used is None else used,
        site.rejected_creatures,
        site.avoided_names,
        fit,
    )
    stocker = DungeonStocker(residents)
    residents.holder = site.holder if site.holder in rules.world.creatures else ""
    residents.scheme = story_of(stocker, site).scheme_of(site.now, site.prize)
    return stocker


def story_of(stocker: DungeonStocker, site: Dungeon) -> Story:
    return Story(stocker.rules, stocker.theme, site.holder)


def stock_dungeon(
    rules: Rules, site: Dungeon, fit: PartyFit | None = None, used: UsedResults | None = None
) -> Dungeon:
    """Add the story and the rooms' entries to a site that has only its theme and a bare map."""
    stocker = make_stocker(rules, site, fit, used)
    residents, theme, seed = stocker.residents, stocker.theme, site.seed
    residents.holder = residents.pick_holder(Stream(seed, "holder"))
    site = replace(site, holder=residents.holder)
    story, stream = story_of(stocker, site), Stream(seed, "story")
    scheme = residents.scheme = stream.pick(story.schemes)
    prize = story.roll_prize(stream, site.level)
    lair = _pick_lair(site.map)
    keys = _hide_keys(stocker, site.map, Stream(seed, "keys"))
    rooms = [
        Room(
            seed=entry_seed(seed, room.id),
            id=room.id,
            keys=tuple(keys.get(room.id, ())),
            exits=tuple(RoomExit(to=exit_.to, door=exit_.door) for exit_ in maps.exits(site.map, room.id)),
        )
        for room in site.map.rooms
    ]
    site = replace(
        site,
        name=story.expand(stream.pick(theme.names), stream, prize.name),
        was=story.expand(stream.pick(theme.was), stream, prize.name),
        now=story.expand(scheme.text, stream, prize.name),
        boss=story.roll_boss(Stream(seed, "boss"), scheme, rules.world.creatures[site.holder], lair),
        hook=story.roll_hook(stream, prize.name),
        rumors=story.roll_rumors(stream, prize.name),
        rooms=tuple(with_prize(room, prize) if room.id == lair else room for room in rooms),
    )
    site = with_contents(stocker, site)
    rooms, plan = name_rooms(stocker, site.map, site.rooms, lair, Stream(seed, "chambers"))
    # The rooms say where the keys are, so that a GM has one place in which to move them.
    plan = replace(plan, passages=tuple(replace(passage, key=None) for passage in plan.passages))
    return replace(site, rooms=tuple(rooms), map=plan)


def with_prize(room: Room, prize: ThemePrize) -> Room:
    return replace(room, prize=prize.name, prize_value=prize.value, prize_text=prize.text)


def deepest_first(plan: maps.Plan) -> list[int]:
    visible_passages = (passage.rooms for passage in plan.passages if passage.door != "secret")
    depth = room_distances(plan.entrance.room, visible_passages)
    return sorted((room.id for room in plan.rooms), key=lambda room: (-depth.get(room, 0), -room))


def _pick_lair(plan: maps.Plan) -> int:
    """Return the largest room in the deepest quarter of the site."""
    areas = {room.id: room.width * room.height for room in plan.rooms}
    return max(deepest_first(plan)[: 1 + len(areas) // 4], key=areas.__getitem__)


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


def cast_of(stocker: DungeonStocker, site: Dungeon, room: Room, threat: str | None) -> Cast:
    """Return what is settled about a room's creatures. A boss stays the creature that it is."""
    boss = ""
    if site.boss and site.boss.room == room.id:
        was = room.encounter.creature if room.encounter else ""
        boss = was if was in stocker.rules.world.creatures else stocker.residents.holder
    return Cast(threat, boss, at_entrance=room.id == site.map.entrance.room)


def with_contents(stocker: DungeonStocker, site: Dungeon) -> Dungeon:
    """Fill the rooms and the wandering table. With no boss, the deepest creatures are the holders."""
    contents: dict[int, RoomContents] = {room.id: roll_contents(room) for room in site.rooms}
    deepest = [room for room in deepest_first(current_plan(site)) if room in contents]
    lairs = (
        [site.boss_room.id] if site.boss_room else [room for room in deepest if contents[room] == "creature"]
    )
    lair = next(iter(lairs or deepest), 0)
    contents[lair] = "creature"
    fights = [room for room in contents if contents[room] == "creature"]
    stream = Streams(site.seed, site.rerolls)("creature", "threats")
    threats, of_wanderers = plan_threats(site, fights, lair, stream)
    rooms = []
    for room in site.rooms:
        cast = cast_of(stocker, site, room, threats.get(room.id))
        cast = cast._replace(is_lair=room.id == lair and bool(stocker.residents.holder))
        rooms.append(stocker.stock(room, contents[room.id], cast))
    wandering = stocker.roll_wandering(site.seed, site.rerolls, of_wanderers)
    return replace(site, rooms=tuple(rooms), wandering=wandering)
