"""The GM's documents as chapters. Markdown and pages are both made from these."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from msgspec.structs import replace

from ..mechanics import advancement_of
from ..model.character import Character
from ..model.document import Encounters, Handout, Hoards, Tables
from ..model.saved_rules import SavedRules
from ..words import count_noun, upper_first
from . import handout
from .foe import encounter_block, uncounted_note
from .loot import hoard_block
from .parts import Band, Chapter
from .reference import gm_reference, reference_sections, under_one_heading
from .roster import party_notes, roster_table
from .table import table_section

T = TypeVar("T")

# A long list is cut into chapters, so that each can be laid out alone.
_IN_A_CHAPTER = 60
_ROWS_IN_A_CHAPTER = 400
_FEW = 3


def _batches(entries: Sequence[T]) -> Iterator[tuple[int, Sequence[T]]]:
    return ((at + 1, entries[at : at + _IN_A_CHAPTER]) for at in range(0, len(entries), _IN_A_CHAPTER))


def roster_chapters(rules: SavedRules, party: Sequence[Character]) -> list[Chapter]:
    return [
        Chapter(
            "The party",
            [Band([(roster_table(rules, some),)], 1), Band(party_notes(some))],
            count_noun(len(party), "character"),
            sizes=(10.5, 9.5, 9),
            notes=True,
        )
        for _, some in _batches(party)
    ]


def encounter_chapters(document: Encounters) -> list[Chapter]:
    rules, every = document.rules, document.encounters
    places = {(each.habitat, each.level) for each in every}
    where = f"{upper_first(every[0].habitat)}, {advancement_of(rules).stage(every[0].level)}" * (
        len(places) == 1 and bool(every[0].habitat)
    )
    chapters = []
    for first, some in _batches(every):
        labels = [f"{number}. " * (len(every) > 1) for number in range(first, first + len(some))]
        blocks = [encounter_block(rules, each, label=label) for each, label in zip(some, labels, strict=True)]
        bands = [Band(blocks + uncounted_note(list(some)), min(2, len(every)))]
        if len(every) <= _FEW:
            # There is room on the page for what the GM needs to run them.
            bands.append(
                Band(
                    [
                        (each,)
                        for each in under_one_heading(reference_sections(rules, ("all", "gm"), brief=True))
                    ]
                )
            )
        sizes = (12.0, 10.5, 9.5) if len(every) == 1 else (10.0, 9.5, 9.0)
        chapters.append(
            Chapter("Encounter" if len(every) == 1 else "Encounters", bands, where, sizes, notes=True)
        )
    return chapters


def hoard_chapters(document: Hoards, *, with_cards: bool = False) -> list[Chapter]:
    rules, every, card, blocks = document.rules, document.hoards, 1, []
    for number, hoard in enumerate(every, 1):
        blocks.append(
            hoard_block(
                rules, hoard, f"Hoard {number}" if len(every) > 1 else "Hoard", card if with_cards else None
            )
        )
        card += len(hoard.items)
    subtitle = f"For the GM. Worth in {rules.words.coins}"
    sizes = (12.0, 10.0) if len(every) == 1 else (10.0, 9.5, 9.0)
    return [
        Chapter("Loot", [Band(list(some), min(2, len(every)))], subtitle, sizes, notes=True)
        for _, some in _batches(blocks)
    ]


def rules_chapter(rules: SavedRules) -> Chapter:
    return Chapter(
        "The rules", [Band(gm_reference(rules), 3)], "On one page", (12, 11.5, 11, 10.5, 10, 9.5, 9, 8.5, 8)
    )


def handout_chapters(document: Handout) -> list[Chapter]:
    rules = document.rules
    where = f"{upper_first(document.habitat)}, {advancement_of(rules).stage(document.level)}"
    party = [Band([(roster_table(rules, document.party),)], 1)] if document.party else []
    evening = [
        *party,
        Band(handout.track_blocks(rules) + handout.people_blocks(rules, document), 3),
        Band(handout.hoard_blocks(rules, document), 3),
    ]
    wandering = Band(handout.wandering_blocks(rules, list(document.encounters)))
    return [
        rules_chapter(rules),
        Chapter("Tonight", evening, where, (10, 9.5, 9, 8.5, 8), notes=True),
        *[
            Chapter(
                f"Wandering: d{len(document.encounters)}",
                [wandering],
                where,
                (11, 10.5, 10, 9.5, 9, 8.5),
                notes=True,
            )
        ]
        * bool(document.encounters),
        Chapter("Prices", [Band(handout.price_list(rules))], "", (12, 11, 10, 9)),
    ]


def table_chapters(document: Tables) -> list[Chapter]:
    bands: list[Band] = []
    for table in document.tables:
        for first in range(0, len(table.rows), _ROWS_IN_A_CHAPTER):
            section = table_section(table, first, first + _ROWS_IN_A_CHAPTER)
            bands.append(Band([(section,)], 1 if len(section.columns) > 2 else 2))
    chapters, rows = [Chapter("Tables", [], sizes=(10.5, 9.5))], 0
    for band in bands:
        if rows >= _ROWS_IN_A_CHAPTER:
            chapters, rows = [*chapters, replace(chapters[0], bands=[])], 0
        rows += len(band.blocks[0][0].lines)
        mine = chapters[-1].bands
        if mine and mine[-1].columns == band.columns:
            mine[-1].blocks.extend(band.blocks)
        else:
            mine.append(band)
    return chapters
