"""A mapped and stocked site."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from .. import limits
from ..chance import Stream
from ..errors import OptionError, Problem, mention
from ..maps import lay_out
from ..model.dungeon import Dungeon, dungeon_problems
from ..publish.keyed_map import keyed_map_run, map_file
from ..publish.map_pages import maps_for_page
from ..publish.runs import PageRun
from ..publish.settings import PrintSettings
from ..publish.zine_pieces import ZinePiece, ZineSpace
from ..rolling.dungeon import pick_theme, reroll_room, restock, stock_dungeon
from ..rolling.encounter import EncounterRoller
from ..rolling.seeds import resolve_seed
from ..rules import Rules
from ..views.dungeon import dungeon_key, dungeon_map, dungeon_title
from ..views.imprint import Imprint, imprint_for
from ..views.parts import Band, Chapter, Section
from ..words import count_noun, find_id
from .base import Command, Kind, Seed, document_fields
from .options import HABITAT, PARTY, ROLLING, Option
from .parties import Party, level_for, missing_stats, party_members, rated

_USUAL_ROOMS = 12
_MIN_ROOMS = 3


def roll_dungeon(
    rules: Rules,
    *,
    seed: Seed = None,
    rooms: int | None = None,
    level: int | None = None,
    habitat: str | None = None,
    party: Party = None,
) -> Dungeon:
    """Roll a mapped and stocked site of twelve rooms, or of so many `rooms`."""
    number = limits.check_range(
        mention("rooms"), _USUAL_ROOMS if rooms is None else rooms, _MIN_ROOMS, limits.MAX_ROOMS
    )
    seed, members = resolve_seed(seed), party_members(party, rules)
    roller = EncounterRoller(rules, level_for(level, party), habitat)
    theme = pick_theme(rules, roller.habitat_id, Stream(seed, "theme"))
    site = Dungeon(
        **document_fields(
            rules, seed, "dungeon", rooms=rooms, level=level, habitat=habitat, party=party is not None
        ),
        theme=theme,
        habitat=roller.habitat_id,
        level=roller.level,
        map=lay_out(number, Stream(seed, "map"), cave_percent=rules.world.themes[theme].natural),
        party=members,
    )
    return _with_ratings(stock_dungeon(rules, site)).sealed()


def _with_ratings(site: Dungeon) -> Dungeon:
    rooms = (
        replace(room, encounter=rated(site.rules, site.party, room.encounter)) if room.encounter else room
        for room in site.rooms
    )
    wandering = (rated(site.rules, site.party, each) for each in site.wandering)
    return replace(site, rooms=tuple(rooms), wandering=tuple(wandering))


class DungeonKind(Kind[Dungeon]):
    document_type = Dungeon
    commands = (
        Command(
            "dungeon",
            roll_dungeon,
            "Roll a mapped and stocked site.\n\n"
            "Twelve rooms take two pages, with the map, a hook, rumors and a wandering table.",
            (
                Option(
                    "rooms",
                    int,
                    f"From {_MIN_ROOMS} to {limits.MAX_ROOMS}. [default: {_USUAL_ROOMS}]",
                    metavar="N",
                ),
                HABITAT,
                PARTY,
                Option(
                    "player_map",
                    bool,
                    "Print the map alone, without its secrets. The JSON is still the GM's.",
                    role="view",
                    negatable=True,
                ),
                *ROLLING,
            ),
            examples=("--habitat coast --level 3", "--rooms 30 -o barrow.pdf -o barrow.json"),
        ),
    )
    label = "a dungeon"
    parts = ("room", "stocking")

    def problems(self, document: Dungeon) -> Iterator[Problem]:
        yield from missing_stats(document.rules, document.party, "party")
        yield from dungeon_problems(document)

    def reroll(
        self, document: Dungeon, rules: Rules, part: str, indexes: Sequence[int], **options: Any
    ) -> Dungeon:
        """An index is a room's number on the map, wherever the room stands in the file."""
        if find_id("part of a dungeon named", part, self.parts) == "stocking":
            if indexes:
                hint = f"For one room, reroll 'room' with {mention('index')}."
                raise OptionError("'stocking' is that of every room.", hint=hint)
            return _with_ratings(restock(rules, document))
        places = {room.id: place for place, room in enumerate(document.rooms)}
        for index in indexes:
            if limits.check_range(mention("index"), index, 1, max(places, default=1)) not in places:
                raise OptionError(f"{mention('index')} {index}: the key has no room {index}.")
        for index in sorted(set(indexes) or places):
            document = reroll_room(rules, document, places[index])
        return _with_ratings(document)

    def title(self, document: Dungeon) -> str:
        return dungeon_title(document)

    def describe(self, document: Dungeon, most: int) -> list[str]:
        return [f"{document.name or 'Dungeon'}: {count_noun(len(document.rooms), 'room')}"]

    # The seed would give a player the whole key, so a player's map has it neither as its name nor in print.

    def file_name(self, document: Dungeon, source_name: str | None) -> tuple[str, ...]:
        return ("player-map",) if document.options.player_map else super().file_name(document, source_name)

    def imprint(self, document: Dungeon) -> Imprint:
        return imprint_for(document.rules) if document.options.player_map else super().imprint(document)

    def chapters(self, document: Dungeon, settings: PrintSettings | None) -> list[Chapter]:
        keyed = dungeon_map(document)
        return [Chapter(keyed.title, [] if keyed.for_players else [Band(keyed.blocks)], keyed.subtitle)]

    def page_runs(self, document: Dungeon, settings: PrintSettings, imprint: Imprint) -> list[PageRun]:
        return [keyed_map_run(dungeon_map(document), settings, imprint)]

    def markdown_data(self, document: Dungeon, settings: PrintSettings) -> dict[str, Any]:
        return {"chapters": self.chapters(document, settings), "maps": list(self.pictures(document))}

    def pictures(self, document: Dungeon) -> dict[str, bytes]:
        return dict([map_file(dungeon_map(document).draw_whole())])

    def zine_pieces(self, document: Dungeon, space: ZineSpace) -> Iterator[ZinePiece]:
        maps = maps_for_page(dungeon_map(document), space.page if space.paged else None)
        if document.options.player_map:
            yield from (ZinePiece("table", svg=svg) for svg in maps)
            return
        key = dungeon_key(document)
        lines = tuple(line for block in key.site for section in block for line in section.lines)
        yield ZinePiece("site", (Section("site", dungeon_title(document), lines, major=True),))
        yield from (ZinePiece("aside", block) for block in (*key.rumors, *key.wandering))
        yield from (ZinePiece("map", svg=svg) for svg in maps)
        yield from (ZinePiece("room", block) for block in key.rooms)
