"""Checking, changing and showing a dungeon."""

import dataclasses
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import zip_longest
from typing import Any

from msgspec.structs import replace

from ..chance import Stream
from ..editing.edit import Edit
from ..editing.encounters import follow_changes
from ..editing.fields import split_path
from ..editing.rooms import edit_room, with_doors_in_step
from ..errors import OptionError, Problem, mention
from ..model.character import Character
from ..model.document import Document
from ..model.dungeon import Dungeon, Room, dungeon_problems
from ..model.encounter import Encounter
from ..names import Named
from ..publish.keyed_map import keyed_map_run, map_file
from ..publish.map_pages import maps_for_page
from ..publish.runs import PageRun
from ..publish.settings import PrintSettings
from ..publish.zine_pieces import ZinePiece, ZineSpace
from ..rolling.dungeon import pick_theme
from ..rolling.parts import Part
from ..rolling.reroll_room import reroll_in_room, reroll_room, restock
from ..rolling.reroll_story import STORY_PARTS, reroll_story
from ..rolling.room_locks import ROOM_PARTS, WITHIN, is_room_locked
from ..rules import Rules
from ..tabletops.battle_map import USUAL_SQUARE_PIXELS
from ..views.dungeon import dungeon_key, dungeon_map, dungeon_subtitle, dungeon_title, map_on_grid
from ..views.imprint import Imprint
from ..views.parts import Band, Chapter, KeyedMap, Section
from ..words import count_noun, join_words, slug
from .base import Kind
from .changing import note_locked
from .dungeon_command import DUNGEON, LAYOUTS
from .dungeon_exports import TABLETOP_EXPORTS
from .dungeon_party import party_fit, with_ratings
from .exports import Export
from .parties import missing_stats


class DungeonKind(Kind[Dungeon]):
    document_type = Dungeon
    commands = (DUNGEON,)
    label = "a dungeon"
    layouts = LAYOUTS
    map_dpi = USUAL_SQUARE_PIXELS
    entries_key = "rooms"
    entry_label = "a dungeon"
    parts = (*ROOM_PARTS, *STORY_PARTS)
    document_parts = STORY_PARTS
    part_within = dict.fromkeys(ROOM_PARTS, "room") | WITHIN
    document_keys = ("name", "was", "now", "boss", "hook", "notes", "rumors", "wandering")
    prints_entries_alone = False
    can_rearrange = False

    def problems(self, document: Dungeon) -> Iterator[Problem]:
        yield from missing_stats(document.rules, document.party, "party")
        yield from dungeon_problems(document)

    def numbers(self, document: Dungeon) -> list[int]:
        """An index is a room's number on the map, wherever the room stands in the file."""
        return [room.id for room in document.rooms]

    def without(self, document: Dungeon, places: Iterable[int]) -> Dungeon:
        """The rooms stay on the map, unkeyed."""
        return replace(super().without(document, places), dropped_numbers=())

    def part_members(self, entry: Room) -> Mapping[str, Sequence[Named[str]]]:
        loots = (entry.loot, entry.encounter.loot if entry.encounter else None)
        return {"loot": [Named(item.name, item.name) for loot in loots if loot for item in loot.items]}

    def reroll(
        self, document: Dungeon, rules: Rules, part: str, indexes: Sequence[int], **options: Any
    ) -> Dungeon:
        rules = rules.for_entry(document.seed, document.tone)
        fit = party_fit(rules, document)
        if whole := self.document_part(part):
            if indexes and whole not in ("boss", "prize"):
                raise OptionError(f"'{whole}' is of the whole site.", hint=f"Leave out {mention('index')}.")
            if self.is_document_part_locked(document, whole):
                return document
            return with_ratings(reroll_story(rules, document, whole, fit))
        if slug(part) == "stocking" and indexes:
            raise OptionError(
                "'stocking' is that of every room.",
                hint=f"For one room, reroll 'room' with {mention('index')}.",
            )
        if slug(part) in ("stocking", "all") and not indexes:
            return with_ratings(restock(rules, document, fit))
        site, places = document, {room.id: place for place, room in enumerate(document.rooms)}

        def reroll(room: Room, found: Part) -> Room:
            nonlocal site  # Each room is rolled knowing what those before it now hold.
            if is_room_locked(room):
                note_locked(f"Room {room.id} is locked")
            elif found.name in ("room", "all"):
                site = reroll_room(rules, site, places[room.id], fit)
            else:
                site = self.change_entries(
                    site, [room.id], lambda each: reroll_in_room(rules, site, each, found, fit)
                )
            return site.rooms[places[room.id]]

        return with_ratings(self.reroll_entries(document, indexes, part, reroll))

    def edit(self, document: Dungeon, rules: Rules, indexes: Sequence[int], edit: Edit) -> Dungeon:
        if not indexes and "boss" in map(slug, edit.remove):
            document = replace(document, boss=None)
            edit = dataclasses.replace(
                edit, remove=tuple(each for each in edit.remove if slug(each) != "boss")
            )
        of_rooms = [key for key, _ in edit.set if slug(split_path(key)[0]) not in self.document_keys]
        if not indexes and (of_rooms or edit.give or edit.learn or edit.remove):
            hint = f"Without it, {mention('set')} takes {join_words(self.document_keys, 'or')}."
            raise OptionError(f"Say which room with {mention('index')}.", hint=hint)
        site = super().edit(document, rules, indexes, edit)
        pairs = zip_longest(site.wandering, document.wandering[: len(site.wandering)])
        wandering = tuple(follow_changes(rules, new, old) if old else new for new, old in pairs)
        return with_ratings(with_doors_in_step(replace(site, wandering=wandering), document))

    def edit_entry(self, document: Dungeon, rules: Rules, entry: Room, edit: Edit) -> Room:
        return edit_room(rules.for_entry(document.seed, document.tone), entry, edit, document.level)

    def yield_to(self, document: Dungeon, earlier: Sequence[Document], rules: Rules) -> dict[str, Any]:
        taken = {each.theme for each in earlier if isinstance(each, Dungeon)}
        if document.theme not in taken or document.options.get("theme"):
            return {}
        rules = rules.in_tone(document.options.get("tone"))
        theme = pick_theme(rules, document.habitat, Stream(document.seed, "theme"), taken)
        return {} if theme in taken else {"theme": theme}

    def title(self, document: Dungeon) -> str:
        return dungeon_title(document)

    def describe(self, document: Dungeon, most: int) -> list[str]:
        return [f"{document.name or 'Dungeon'}: {count_noun(len(document.rooms), 'room')}"]

    def chapters(self, document: Dungeon, settings: PrintSettings | None) -> list[Chapter]:
        keyed = dungeon_map(document)
        return [Chapter(keyed.title, [] if keyed.for_players else [Band(keyed.blocks)], keyed.subtitle)]

    def page_runs(self, document: Dungeon, settings: PrintSettings, imprint: Imprint) -> list[PageRun]:
        return [keyed_map_run(dungeon_map(document), settings, imprint)]

    def figures(self, document: Dungeon) -> Iterator[tuple[int | None, Character | Encounter]]:
        yield from super().figures(document)
        yield from ((None, each) for each in document.wandering)

    def markdown_data(self, document: Dungeon, settings: PrintSettings) -> dict[str, Any]:
        return {"chapters": self.chapters(document, settings), "maps": list(self.pictures(document))}

    def pictures(self, document: Dungeon) -> dict[str, bytes]:
        return dict([map_file(dungeon_map(document).draw_whole())])

    def map_svg(self, document: Dungeon) -> str:
        return map_on_grid(document)

    def exports(self) -> tuple[Export, ...]:
        return (*super().exports(), *TABLETOP_EXPORTS)

    def prose_chapters(self, document: Dungeon) -> list[KeyedMap]:
        return [dungeon_map(document)]

    def zine_cover_words(self, document: Dungeon) -> tuple[str, str]:
        return dungeon_subtitle(document), document.hook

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
