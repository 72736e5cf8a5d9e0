"""Rerolling what belongs to a whole site: its boss, prize, hook, rumors or wanderers."""

from collections.abc import Callable

from msgspec.structs import replace

from ..errors import warn
from ..model.dungeon import Dungeon, Room, current_plan
from ..model.entry import Streams
from ..rules import Rules
from .choosing_foes import NEXT_BEST
from .draw import reroll_until_different
from .dungeon import WANDERER_PARTS, deepest_first, make_stocker, story_of, with_prize
from .dungeon_threats import WANDERING_COUNT
from .residents import PartyFit
from .room_locks import is_room_locked
from .stocking import DungeonStocker

STORY_PARTS = ("boss", "prize", "hook", "rumors", "wandering")


def reroll_story(rules: Rules, site: Dungeon, part: str, fit: PartyFit | None) -> Dungeon:
    stocker = make_stocker(rules, site, fit)
    stocker.mark_used(site.rooms)
    parts = WANDERER_PARTS if part == "wandering" else (part,)

    def attempt(streams: Streams) -> Dungeon:
        return _ROLLS[part](stocker, replace(site, rerolls=streams.rerolls), streams)

    streams = Streams(site.seed, site.rerolls)
    new = reroll_until_different(site, streams, parts, attempt, lambda each: getattr(each, part))
    if part == "prize" and site.prize and new.prize != site.prize and new.hook == site.hook:
        warn("The hook stays as it was, and may speak of the old prize.")
    return new


def _lair_of(site: Dungeon) -> Room | None:
    """Return the boss's room or, in a site without one, the deepest that has holders or any creature."""
    rooms = {room.id: room for room in site.rooms}
    deepest = [rooms[each] for each in deepest_first(current_plan(site)) if each in rooms]
    deepest.sort(
        key=lambda room: (not room.encounter, not room.encounter or room.encounter.creature != site.holder)
    )
    return site.boss_room or next(iter(deepest), None)


def _with_boss(stocker: DungeonStocker, site: Dungeon, streams: Streams) -> Dungeon:
    """The room's encounter stays, so the new boss has the old one's numbers."""
    lair, creatures = _lair_of(site), stocker.rules.world.creatures
    if lair is None:
        return site
    keys = (lair.encounter.creature if lair.encounter else "", site.holder, *stocker.residents.natives)
    creature = next(creatures[key] for key in keys if key in creatures)
    taken = [site.boss.name] if site.boss else []
    boss = story_of(stocker, site).roll_boss(
        streams("boss"), stocker.residents.scheme, creature, lair.id, taken
    )
    return replace(site, boss=replace(boss, unknown=site.boss.unknown if site.boss else None))


def _with_prize(stocker: DungeonStocker, site: Dungeon, streams: Streams) -> Dungeon:
    old = next((room for room in site.rooms if room.prize), _lair_of(site))
    if old is None or is_room_locked(old):
        return site
    prize = story_of(stocker, site).roll_prize(streams("prize"), site.level)
    keeps_hook = not old.prize or "hook" in site.locked_parts
    return replace(
        site,
        rooms=tuple(with_prize(room, prize) if room is old else room for room in site.rooms),
        hook=site.hook if keeps_hook else site.hook.replace(old.prize, prize.name),
    )


def _with_hook(stocker: DungeonStocker, site: Dungeon, streams: Streams) -> Dungeon:
    return replace(site, hook=story_of(stocker, site).roll_hook(streams("hook"), site.prize))


def _with_rumors(stocker: DungeonStocker, site: Dungeon, streams: Streams) -> Dungeon:
    return replace(site, rumors=story_of(stocker, site).roll_rumors(streams("rumors"), site.prize))


def _with_wanderers(stocker: DungeonStocker, site: Dungeon, streams: Streams) -> Dungeon:
    """Each row keeps its word, so that the site keeps its mix."""
    words = [each.threat.word if each.threat else "" for each in site.wandering] or [""] * WANDERING_COUNT
    threats = [word if word in NEXT_BEST else "risky" for word in words]
    return replace(site, wandering=stocker.roll_wandering(site.seed, streams.rerolls, threats))


_ROLLS: dict[str, Callable[[DungeonStocker, Dungeon, Streams], Dungeon]] = {
    "boss": _with_boss,
    "prize": _with_prize,
    "hook": _with_hook,
    "rumors": _with_rumors,
    "wandering": _with_wanderers,
}
