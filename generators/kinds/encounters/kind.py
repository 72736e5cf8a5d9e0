"""Checking, rerolling and showing a file of encounters."""

import dataclasses
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any, TypeVar

from msgspec.structs import replace

from ... import limits
from ...editing.edit import Edit
from ...editing.encounters import edit_encounter
from ...errors import Problem
from ...mechanics import advancement_of
from ...model.document import Encounters, Handout
from ...model.encounter import Encounter, missing_hd
from ...names import Named
from ...publish import cards
from ...publish.faces import Face, entry_faces
from ...publish.foe_cards import foe_card_faces
from ...publish.runs import CardRun, PageRun
from ...publish.settings import PrintSettings
from ...publish.zine_pieces import ZinePiece, ZineSpace
from ...rolling.parts import Part
from ...rolling.reroll_encounter import ENCOUNTER_PARTS, WITHIN, reroll_encounter
from ...rules import Rules
from ...slots import fill
from ...views.cards import card_back, foe_card
from ...views.chapters import encounter_chapters
from ...views.foe import pictured_encounter, uncounted_note
from ...views.imprint import Imprint
from ...views.parts import Chapter, condensed
from ...words import join_words, slug
from ..base import TOKENS, Kind
from ..options import CARD, PDFX, TWO_SIDED, TWO_SIDED_LAYOUTS
from ..parties import missing_stats, rated
from .commands import COMMANDS, CREATURE_BLOCK
from .dealing import encounter_roller

E = TypeVar("E", bound=Encounters | Handout)

_ONLY_OF_CARDS = {option.name for option in (CARD, *TWO_SIDED) if option is not PDFX}


class HoldsEncounters(Kind[E]):
    """What a deck and a handout share: entries that are encounters."""

    entries_key = "encounters"
    entry_label = "an encounter"
    part_within = WITHIN

    def problems(self, document: E) -> Iterator[Problem]:
        yield from missing_stats(document.rules, document.party, "party")
        for place, encounter in enumerate(document.encounters):
            yield from missing_hd(encounter, ("encounters", place))
        yield from super().problems(document)

    def part_members(self, entry: Encounter) -> Mapping[str, Sequence[Named[str]]]:
        return {"loot": [Named(item.name, item.name) for item in (entry.loot.items if entry.loot else ())]}

    def edit_entry(self, document: E, rules: Rules, entry: Encounter, edit: Edit) -> Encounter:
        return rated(document.rules, document.party, edit_encounter(rules, entry, edit))

    def reroll(self, document: E, rules: Rules, part: str, indexes: Sequence[int], **options: Any) -> E:
        """A creature that is rerolled away is avoided from then on."""
        saved = document.options
        if slug(part) not in ("creature", "all"):
            saved = replace(saved, table=None, creature=None)  # The table's file need not be there for these.
        first = encounter_roller(rules, document, saved, 1)
        present = first.present = Counter(name for each in document.encounters for name in each.names)
        avoided = first.avoided = dict.fromkeys(document.avoided_names)
        rollers = {(1, ""): first}

        def reroll(old: Encounter, found: Part) -> Encounter:
            level = min(old.level, limits.MAX_LEVEL)
            if (level, old.habitat) not in rollers:
                habitat = old.habitat or saved.habitat
                rollers[level, old.habitat] = dataclasses.replace(first, level=level, habitat=habitat)
            # `present` says what the deck has, without the tries that failed.
            first.used["creatures"].clear()
            new = reroll_encounter(rollers[level, old.habitat], old, found)
            present.update(new.names)
            present.subtract(old.names)
            for gone in [name for name in present if not present[name]]:
                del present[gone]
            if old.names[0] != new.names[0]:
                avoided[old.names[0]] = None
            return rated(document.rules, document.party, new)

        return replace(self.reroll_entries(document, indexes, part, reroll), avoided_names=tuple(avoided))


class EncountersKind(HoldsEncounters[Encounters]):
    document_type = Encounters
    commands = COMMANDS
    label = "encounters"
    layouts = ("sheet", *TWO_SIDED_LAYOUTS, TOKENS)
    parts = ENCOUNTER_PARTS

    def drop(self, document: Encounters, rules: Rules, places: Sequence[int]) -> Encounters:
        """What is dropped is not rolled into this file again."""
        names = [document.encounters[place].creature or document.encounters[place].name for place in places]
        rejected = tuple(dict.fromkeys((*document.rejected_creatures, *names)))
        return replace(self.without(document, places), rejected_creatures=rejected)

    def layout_changes(self, document: Encounters, given: dict[str, Any]) -> dict[str, Any]:
        if given.get("layout") == "card":
            return given | {"layout": "duplex"}
        if "layout" not in given and not _ONLY_OF_CARDS.isdisjoint(given):
            return given | {"layout": document.options.layout or "duplex"}
        return given

    def title(self, document: Encounters) -> str:
        return document.rules.words.encounters

    def describe_entry(self, document: Encounters, entry: Encounter) -> str:
        facts = [reaction.name.lower() for reaction in entry.reaction if reaction.name]
        if entry.threat:
            facts.append(f"rated {entry.threat.word}")
        name = join_words(
            f"{each.name} ×{each.number}" if each.number else each.name for each in entry.members
        )
        return f"{name}: {', '.join(facts)}" if facts else name

    def chapters(self, document: Encounters, settings: PrintSettings | None) -> list[Chapter]:
        return encounter_chapters(document)

    def page_runs(self, document: Encounters, settings: PrintSettings, imprint: Imprint) -> list[PageRun]:
        if settings.layout == "sheet":
            return super().page_runs(document, settings, imprint)
        rules, encounters = document.rules, document.encounters
        total = len(encounters) + len(document.dropped_numbers)

        def card(number: int, each: Encounter, attempt: int) -> list[Face]:
            where = each.habitat and f"{each.habitat}, {advancement_of(rules).stage(each.level)}"
            mark = f"*{rules.words.not_all_counted}" if each.threat and each.threat.not_counted else ""
            # The back has the game's name and the icons' credit, where there is a back.
            about = cards.card_footer(
                imprint,
                settings.card,
                f"{number}/{total}",
                *(mark, where, imprint.seed and fill(rules.words.seed, seed=imprint.seed)),
                credit=settings.sides == "fronts",
            )
            about |= cards.back_footer(imprint)
            fronts = foe_card_faces(foe_card(rules, each), settings.card, about, attempt, art=settings.art)
            back = card_back(rules, each)
            return cards.two_sided_card(fronts, back, settings.card, about, attempt, art=settings.art)

        numbered = list(zip(self.numbers(document), encounters, strict=True))
        planners = [entry_faces(number, partial(card, number, each)) for number, each in numbered]
        facts = [(each, total, imprint.seed) for each in numbered]
        return [CardRun(planners, settings.paper, settings=settings, backs=True, unit_facts=facts)]

    def zine_pieces(self, document: Encounters, space: ZineSpace) -> Iterator[ZinePiece]:
        encounters = list(document.encounters)
        for number, foe in zip(self.numbers(document), encounters, strict=True):
            label = f"{number}. " if len(encounters) > 1 or document.dropped_numbers else ""
            first, *rest = condensed(pictured_encounter(document.rules, foe, label=label))
            if document.command == CREATURE_BLOCK and foe.number == 1:
                first = replace(first, aside="")
            yield ZinePiece("stat", (first, *rest))
        yield from (ZinePiece("rule", block) for block in uncounted_note(document.rules.words, encounters))
