"""Rolling a dungeon, and rolling parts of one anew."""

from collections.abc import Sequence

from msgspec.structs import replace

from .. import limits
from ..chance import Stream
from ..errors import OptionError
from ..model.document import Options
from ..model.dungeon import Dungeon
from ..model.encounter import Encounter
from ..rolling.encounter import EncounterRoller
from ..rolling.seeds import resolve_seed
from ..rules import Rules
from ..words import find_id
from .party import Party, fighters, level_for, rate_all
from .roll import Seed, document_fields

ROOMS = 12
FEWEST_ROOMS = 3


def roll_dungeon(
    rules: Rules,
    *,
    seed: Seed = None,
    rooms: int | None = None,
    level: int | None = None,
    habitat: str | None = None,
    party: Party = None,
) -> Dungeon:
    """A mapped and stocked site of twelve rooms, or of so many `rooms`."""
    from ..maps import lay_out
    from ..rolling.dungeon import pick_theme, stock_dungeon

    number = limits.check_range("--rooms", ROOMS if rooms is None else rooms, FEWEST_ROOMS, limits.ROOMS)
    seed, members = resolve_seed(seed), fighters(party, rules)
    options = Options(rooms=rooms, level=level, habitat=habitat, party=party is not None)
    roller = EncounterRoller(rules, level_for(level, party), habitat)
    theme = pick_theme(rules, roller.place, Stream(seed, "theme"))
    site = Dungeon(
        **document_fields(rules, seed, "dungeon", options),
        theme=theme,
        habitat=roller.place,
        level=roller.level,
        map=lay_out(number, Stream(seed, "map"), natural=rules.world.themes[theme].natural),
        party=members,
    )
    return _rated(stock_dungeon(rules, site)).sealed()


def _rated(site: Dungeon) -> Dungeon:
    def rated(foe: Encounter) -> Encounter:
        return foe if foe.threat else rate_all(site.rules, site.party, [foe])[0]

    rooms = (
        replace(room, encounter=rated(room.encounter)) if room.encounter else room for room in site.rooms
    )
    return replace(site, rooms=tuple(rooms), wandering=tuple(map(rated, site.wandering)))


def reroll_dungeon(site: Dungeon, rules: Rules, part: str, indexes: Sequence[int]) -> Dungeon:
    """An index is a room's number on the map, wherever the room stands in the file."""
    from ..rolling.dungeon import reroll_room, restock

    if find_id("part of a dungeon named", part, ("room", "stocking")) == "stocking":
        if indexes:
            raise OptionError("'stocking' is that of every room. For one room, reroll 'room' with --index.")
        return _rated(restock(rules, site))
    places = {room.id: place for place, room in enumerate(site.rooms)}
    for index in indexes:
        if limits.check_range("--index", index, 1, max(places, default=1)) not in places:
            raise OptionError(f"--index {index}: the key has no room {index}.")
    for index in sorted(set(indexes) or places):
        site = reroll_room(rules, site, places[index])
    return _rated(site)
