"""The GM's documents as chapters. Markdown and pages are both made from these."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from msgspec.structs import replace

from ..mechanics import advancement_of
from ..model.document import Characters, Encounters, Handout, Hoards, Tables
from ..model.saved_rules import SavedRules
from ..slots import counted, fill
from ..words import upper_first
from . import handout
from .foe import pictured_encounter, uncounted_note
from .loot import hoard_block
from .parts import Band, Chapter, Section, of_entry, paragraphs
from .reference import gm_reference, reference_sections, under_one_heading
from .roster import party_notes, roster_table
from .table import table_section

T = TypeVar("T")

# A long list is cut into chapters, so that each can be laid out alone.
_ENTRIES_PER_CHAPTER = 60
_ROWS_PER_CHAPTER = 400
# So few encounters leave room on the page for the rules that the GM needs to run them.
_MAX_ENCOUNTERS_WITH_RULES = 3


def _batches(entries: Sequence[T]) -> Iterator[Sequence[T]]:
    for start in range(0, len(entries), _ENTRIES_PER_CHAPTER):
        yield entries[start : start + _ENTRIES_PER_CHAPTER]


def _habitat_and_level(rules: SavedRules, habitat: str, level: int) -> str:
    return f"{upper_first(habitat)}, {advancement_of(rules).stage(level)}"


def roster_chapters(document: Characters) -> list[Chapter]:
    rules, party = document.rules, document.characters
    subtitle = counted(rules.words.party_size, len(party))
    chapters: list[Chapter] = []
    for batch, numbers in zip(_batches(party), _batches(document.entry_numbers(len(party))), strict=True):
        bands = [
            Band([(roster_table(rules, batch, numbers),)], columns=1),
            Band(party_notes(rules, batch, numbers)),
        ]
        if document.reason and not chapters:
            reason = Section(
                "reason",
                rules.words.party_reason,
                tuple(paragraphs(document.reason, key="reason")),
                part="reason",
            )
            bands.insert(1, Band([(reason,)], columns=1))
        chapters.append(Chapter(rules.words.the_party, bands, subtitle, (10.5, 9.5, 9), notes=True))
    return chapters


def encounter_chapters(document: Encounters) -> list[Chapter]:
    rules, encounters = document.rules, document.encounters
    is_single = len(encounters) == 1
    is_numbered = not is_single or bool(document.dropped_numbers)
    title = rules.words.encounter if is_single else rules.words.encounters
    sizes = (12.0, 10.5, 9.5) if is_single else (10.0, 9.5, 9.0)
    subtitle = ""
    if len({(foe.habitat, foe.level) for foe in encounters}) == 1 and encounters[0].habitat:
        subtitle = _habitat_and_level(rules, encounters[0].habitat, encounters[0].level)
    chapters = []
    for batch in _batches(list(zip(document.entry_numbers(len(encounters)), encounters, strict=True))):
        blocks = [
            of_entry(number, pictured_encounter(rules, foe, label=f"{number}. " if is_numbered else ""))
            for number, foe in batch
        ]
        blocks += uncounted_note(rules.words, [foe for _, foe in batch])
        bands = [Band(blocks, columns=1 if is_single else 2)]
        if len(encounters) <= _MAX_ENCOUNTERS_WITH_RULES:
            reference = under_one_heading(rules.words, reference_sections(rules, ("all", "gm"), brief=True))
            bands.append(Band([(section,) for section in reference]))
        chapters.append(Chapter(title, bands, subtitle, sizes, notes=True))
    return chapters


def hoard_chapters(document: Hoards, *, with_cards: bool = False) -> list[Chapter]:
    rules, hoards = document.rules, document.hoards
    is_single = len(hoards) == 1
    blocks = []
    for number, hoard, cards in zip(
        document.entry_numbers(len(hoards)), hoards, document.card_numbers(), strict=True
    ):
        title = (
            rules.words.hoard
            if is_single and not document.dropped_numbers
            else f"{rules.words.hoard} {number}"
        )
        blocks.append(
            of_entry(number, hoard_block(rules, hoard, title, list(cards.values()) if with_cards else ()))
        )
    subtitle = fill(rules.words.loot_subtitle, coins=rules.words.coins)
    sizes = (12.0, 10.0) if is_single else (10.0, 9.5, 9.0)
    return [
        Chapter(
            rules.words.loot, [Band(list(batch), columns=1 if is_single else 2)], subtitle, sizes, notes=True
        )
        for batch in _batches(blocks)
    ]


def rules_chapter(rules: SavedRules) -> Chapter:
    sizes = (12, 11.5, 11, 10.5, 10, 9.5, 9, 8.5, 8)
    return Chapter(
        rules.words.the_rules, [Band(gm_reference(rules), columns=3)], rules.words.on_one_page, sizes
    )


def handout_chapters(document: Handout) -> list[Chapter]:
    rules = document.rules
    subtitle = _habitat_and_level(rules, document.habitat, document.level)
    tonight = []
    if document.party:
        tonight.append(Band([(roster_table(rules, document.party),)], columns=1))
    tonight.append(Band(handout.tracker_blocks(rules) + handout.people_blocks(rules, document), columns=3))
    tonight.append(Band(handout.hoard_blocks(rules, document), columns=3))
    chapters = [
        rules_chapter(rules),
        Chapter(rules.words.tonight, tonight, subtitle, (10, 9.5, 9, 8.5, 8), notes=True),
    ]
    if document.encounters:
        title = f"{rules.words.wandering}: d{len(document.encounters)}"
        wandering = Band(
            handout.wandering_blocks(
                rules, list(document.encounters), document.entry_numbers(len(document.encounters))
            )
        )
        chapters.append(Chapter(title, [wandering], subtitle, (11, 10.5, 10, 9.5, 9, 8.5), notes=True))
    if prices := handout.price_list(rules):
        chapters.append(Chapter(rules.words.prices, [Band(prices)], sizes=(12, 11, 10, 9)))
    return chapters


def table_chapters(document: Tables) -> list[Chapter]:
    sections = [
        table_section(document.rules.words, table, start, start + _ROWS_PER_CHAPTER)
        for table in document.tables
        for start in range(0, len(table.rows), _ROWS_PER_CHAPTER)
    ]
    chapters = [Chapter(document.rules.words.tables, [], sizes=(10.5, 9.5))]
    row_count = 0
    for section in sections:
        if row_count >= _ROWS_PER_CHAPTER:
            chapters.append(replace(chapters[0], bands=[]))
            row_count = 0
        row_count += len(section.lines)
        columns = 1 if len(section.columns) > 2 else 2
        bands = chapters[-1].bands
        if bands and bands[-1].columns == columns:
            bands[-1].blocks.append((section,))
        else:
            bands.append(Band([(section,)], columns))
    return chapters
