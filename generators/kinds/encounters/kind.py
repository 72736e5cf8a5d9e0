"""Checking, rerolling and showing a file of encounters."""

import dataclasses
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace

from ... import limits
from ...errors import Problem
from ...mechanics import advancement_of
from ...model.document import Encounters, Handout
from ...model.encounter import Encounter, missing_hd
from ...publish import cards
from ...publish.faces import Face
from ...publish.runs import CardRun, PageRun
from ...publish.settings import PrintSettings
from ...publish.zine_pieces import ZinePiece, ZineSpace
from ...rolling.reroll_encounter import ENCOUNTER_PARTS, reroll_encounter
from ...rules import Rules
from ...views.chapters import encounter_chapters
from ...views.foe import encounter_block, uncounted_note
from ...views.imprint import Imprint
from ...views.parts import Chapter, condensed, shortened
from ...words import find_id
from ..base import Kind, change_entries
from ..parties import missing_stats, rated
from .commands import CARD_LAYOUTS, COMMANDS, CREATURE_BLOCK, encounter_roller


class EncountersKind(Kind[Encounters]):
    document_type = Encounters
    commands = COMMANDS
    label = "encounters"
    layouts = ("sheet", *CARD_LAYOUTS)
    parts = ENCOUNTER_PARTS

    def problems(self, document: Encounters) -> Iterator[Problem]:
        yield from encounter_problems(document)
        yield from super().problems(document)

    def reroll(
        self, document: Encounters, rules: Rules, part: str, indexes: Sequence[int], **options: Any
    ) -> Encounters:
        part = find_id("part of an encounter named", part, self.parts)
        return replace(document, encounters=reroll_encounters(document, rules, part, indexes))

    def layout_changes(self, document: Encounters, given: dict[str, Any]) -> dict[str, Any]:
        if given.get("layout") == "card":
            return given | {"layout": "duplex"}
        if "layout" not in given and given.keys() - {"paper"}:
            return given | {"layout": document.options.layout or "duplex"}  # The others are about cards.
        return given

    def title(self, document: Encounters) -> str:
        return "Encounters"

    def describe_entry(self, document: Encounters, entry: Encounter) -> str:
        facts = [reaction.name.lower() for reaction in entry.reaction if reaction.name]
        if entry.threat:
            facts.append(f"rated {entry.threat.word}")
        name = f"{entry.name} ×{entry.number}" if entry.number else entry.name
        return f"{name}: {', '.join(facts)}" if facts else name

    def chapters(self, document: Encounters, settings: PrintSettings | None) -> list[Chapter]:
        return encounter_chapters(document)

    def page_runs(self, document: Encounters, settings: PrintSettings, imprint: Imprint) -> list[PageRun]:
        if settings.layout == "sheet":
            return super().page_runs(document, settings, imprint)
        rules, encounters = document.rules, document.encounters

        def card(number: int, each: Encounter, attempt: int) -> list[Face]:
            where = each.habitat and f"{each.habitat}, {advancement_of(rules).stage(each.level)}"
            mark = "*not every power counted" if each.threat and each.threat.not_counted else ""
            about = cards.card_footer(number, len(encounters), imprint.game, where, imprint.seed, mark)
            about["back_footer"] = shortened(imprint.rules, cards.MAX_FOOTER_LENGTH)
            block = encounter_block(rules, each, with_sign=False)
            return cards.two_sided_card(block, each.sign, settings.card, about, attempt)

        planners = [partial(card, *each) for each in enumerate(encounters, 1)]
        return [CardRun(planners, settings.paper, settings=settings, backs=True)]

    def zine_pieces(self, document: Encounters, space: ZineSpace) -> Iterator[ZinePiece]:
        encounters = list(document.encounters)
        for number, foe in enumerate(encounters, 1):
            label = f"{number}. " if len(encounters) > 1 else ""
            first, *rest = condensed(encounter_block(document.rules, foe, label=label))
            if document.command == CREATURE_BLOCK and foe.number == 1:
                first = replace(first, aside="")
            yield ZinePiece("stat", (first, *rest))
        yield from (ZinePiece("rule", block) for block in uncounted_note(encounters))


def encounter_problems(document: Encounters | Handout) -> Iterator[Problem]:
    yield from missing_stats(document.rules, document.party, "party")
    for place, encounter in enumerate(document.encounters):
        yield from missing_hd(encounter, ("encounters", place))


def reroll_encounters(
    document: Encounters | Handout, rules: Rules, part: str, indexes: Sequence[int]
) -> tuple[Encounter, ...]:
    """Return the encounters with one part of the chosen ones rolled anew, at its level and habitat."""
    options = document.options
    if part not in ("creature", "all"):
        options = replace(options, table=None, creature=None)  # The table's file need not be there for these.
    first = encounter_roller(rules, options, 1, document.party)
    first.used["creatures"].update(each.creature for each in document.encounters)
    first.used["distractions"].update(each.name for each in document.encounters)
    rollers = {(1, ""): first}

    def change(old: Encounter) -> Encounter:
        level = min(old.level, limits.MAX_LEVEL)
        if (level, old.habitat) not in rollers:
            habitat = old.habitat or options.habitat
            rollers[level, old.habitat] = dataclasses.replace(first, level=level, habitat=habitat)
        return rated(document.rules, document.party, reroll_encounter(rollers[level, old.habitat], old, part))

    return change_entries(document.encounters, indexes, change)
