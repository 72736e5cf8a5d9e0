"""Checking, rerolling and showing a file of characters."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace

from ... import limits
from ...editing.characters import edit_character, note_overload
from ...editing.edit import Edit
from ...editing.fields import split_path
from ...editing.typed import FindRules, with_rules_text
from ...errors import OptionError, Problem, mention
from ...model.character import Character
from ...model.document import Characters
from ...names import Named
from ...publish import cards
from ...publish.character_cards import character_card_faces
from ...publish.faces import Face, entry_faces
from ...publish.half_sheets import half_sheet
from ...publish.pages import chapter_run, footer_height
from ...publish.runs import CardRun, PageRun
from ...publish.settings import PrintSettings
from ...publish.sheets import whole_sheet
from ...publish.tents import name_tent
from ...publish.zine_pieces import ZinePiece, ZineSpace, rule_pieces, sheet_piece, side_by_side
from ...rolling import bonds
from ...rolling.character_locks import WITHIN
from ...rolling.details import used_by
from ...rolling.parts import Part
from ...rolling.party import find_class
from ...rolling.reroll_character import CHARACTER_PARTS, reroll_character
from ...rules import Rules
from ...views.chapters import roster_chapters
from ...views.icons import character_icon
from ...views.imprint import Imprint
from ...views.page_look import with_picture
from ...views.parts import Chapter, join_nonempty
from ...views.reference import gm_reference, reference_sections
from ...views.roster import character_card
from ...views.sheet import CharacterSheet, blank_sheet, role_of, sheet_of
from ...words import slug
from ..base import Kind
from ..options import Option
from ..parties import missing_stats
from .commands import BRIEF_RULES_BLOCK, COMMANDS, LAYOUTS, RULES_BLOCK

_TWO_TO_A_PAGE = ("half", "tent")


class CharactersKind(Kind[Characters]):
    document_type = Characters
    commands = COMMANDS
    label = "characters"
    layouts = LAYOUTS
    card = "index"
    entry_label = "a character"
    parts = (*CHARACTER_PARTS[:-1], "bond", "reason", "all")
    part_within = WITHIN
    document_parts = document_keys = ("reason",)
    reroll_options = (
        Option(
            "to_class",
            str,
            "The new class, for `class` or `all`.",
            spelled="class",
            metavar="NAME",
            offers=lambda rules: rules.rulebook.classes,
        ),
    )

    def problems(self, document: Characters) -> Iterator[Problem]:
        yield from missing_stats(document.rules, document.characters, "characters")
        if not document.retired:
            yield from super().problems(document)

    def part_members(self, entry: Character) -> Mapping[str, Sequence[Named[str]]]:
        return {
            "stats": [Named(stat, stat) for stat in entry.stats],
            "gear": [Named(item.name, item.name, (item.id,)) for item in entry.gear],
            "spells": [Named(spell.name, spell.name) for spell in entry.spells],
            "talents": [Named(each.name, each.name, (each.id,)) for each in entry.features if each.group],
        }

    def reroll(
        self, document: Characters, rules: Rules, part: str, indexes: Sequence[int], **options: Any
    ) -> Characters:
        class_id = None
        if "to_class" in options:
            if slug(part) not in ("class", "all"):
                raise OptionError(
                    f"{mention('class')} goes with a reroll of 'class' or 'all', not of '{part}'."
                )
            class_id = find_class(rules, options["to_class"])
        if self.document_part(part):
            if self.is_document_part_locked(document, "reason"):
                return document
            return replace(document, reason=bonds.roll_reason(rules, document.seed, document.reason))
        used = used_by(rules, (*document.characters, *document.retired))
        used_bonds = bonds.used_bonds(document.characters)

        def reroll(old: Character, found: Part) -> Character:
            if found.name == "bond":
                return bonds.reroll_bond(rules, old, document.characters, used_bonds)
            new = reroll_character(rules, old, found, used, class_id)
            if found.member or old.locked_parts:  # Otherwise gear is sold until it fits.
                note_overload(rules.rulebook, new, old)
            return new

        new = self.reroll_entries(document, indexes, part, reroll)
        return replace(new, characters=bonds.follow_renames(new.characters, document.characters))

    def edit(self, document: Characters, rules: Rules, indexes: Sequence[int], edit: Edit) -> Characters:
        renames = any([*map(slug, split_path(key))] == ["name"] for key, _ in edit.set)
        if renames and len(self.places(document, indexes)) > 1:
            raise OptionError(
                "This would give several characters one name.", hint=f"Say which with {mention('index')}."
            )
        new = super().edit(document, rules, indexes, edit)
        return replace(new, characters=bonds.follow_renames(new.characters, document.characters))

    def edit_entry(self, document: Characters, rules: Rules, entry: Character, edit: Edit) -> Character:
        return edit_character(rules, entry, edit, document.characters)

    def completed(self, document: Characters, find_rules: FindRules) -> Characters:
        document = super().completed(document, find_rules)
        return self.with_entries(
            document, (with_rules_text(each, find_rules) for each in document.characters)
        )

    def for_printing(self, document: Characters) -> Characters:
        """A bond also follows a name that was changed in the file by hand."""
        return replace(document, characters=bonds.follow_renames(document.characters))

    def drop(self, document: Characters, rules: Rules, places: Sequence[int]) -> Characters:
        """They go to `retired`, whole."""
        gone = [document.characters[place] for place in places]
        document = self.without(document, places)
        left = bonds.after_a_loss(rules, document.characters, gone)
        return replace(document, characters=left, retired=(*document.retired, *gone))

    def excerpt(self, document: Characters, indexes: Sequence[int]) -> Characters:
        """A few sheets come without the party's roster."""
        return replace(super().excerpt(self.for_printing(document), indexes), command="character")

    def layout_changes(self, document: Characters, given: dict[str, Any]) -> dict[str, Any]:
        if given.get("layout") in ("card", "tent", "tokens") and document.options.fillable:
            return {"fillable": False} | given
        return given

    def title(self, document: Characters) -> str:
        if len(document.characters) == 1:
            return document.characters[0].name
        words = document.rules.words
        if document.command == "party":
            return words.party
        return words.characters if document.characters else words.character_sheet

    def describe_entry(self, document: Characters, entry: Character) -> str:
        return f"{entry.name}: {role_of(document.rules, entry)}"

    def chapters(self, document: Characters, settings: PrintSettings | None) -> list[Chapter]:
        """Return the GM's roster, which only a party has. The sheets come before it."""
        return roster_chapters(document) if document.command == "party" else []

    def page_runs(self, document: Characters, settings: PrintSettings, imprint: Imprint) -> list[PageRun]:
        credited = replace(imprint, origin=join_nonempty(" · ", imprint.icon_credit, imprint.origin))
        members, foot = _members(document, settings), footer_height(credited, settings.paper)

        numbered = list(zip(document.entry_numbers(len(members)), members, strict=True))
        total = len(members) + len(document.dropped_numbers)

        def card(number: int, character: Character | None, attempt: int) -> list[Face]:
            about = cards.card_footer(
                imprint, settings.card, f"{number}/{total}", imprint.rules, imprint.seed
            )
            sheet = _sheet(document, character, brief=True)
            icon = character_icon(document.rules, character) if character else ""
            return character_card_faces(sheet, icon, settings.card, about, attempt, art=settings.art)

        def half(number: int, character: Character | None, attempt: int) -> list[Face]:
            return half_sheet(_sheet(document, character, brief=True), settings.paper, foot, attempt)

        def whole(number: int, character: Character | None, attempt: int) -> list[Face]:
            full, brief = (_sheet(document, character, brief=each) for each in (False, True))
            return whole_sheet(full, brief, settings.paper, foot, attempt)

        def tent(number: int, character: Character | None, attempt: int) -> list[Face]:
            return [name_tent(_sheet(document, character, brief=True), settings.paper, foot)]

        plan = {"card": card, "half": half, "tent": tent}.get(settings.layout, whole)
        planners = [
            entry_faces(number if each else None, partial(plan, number, each)) for number, each in numbered
        ]
        run: PageRun
        if settings.layout == "card":
            facts: list[object] = [(each, total, imprint.seed) for each in numbered]
            run = CardRun(planners, settings.paper, settings=settings, backs=False, unit_facts=facts)
        else:
            facts, per_page = (
                [(each, foot) for each in numbered],
                2 if settings.layout in _TWO_TO_A_PAGE else 1,
            )
            run = PageRun(planners, settings.paper, faces_per_page=per_page, unit_facts=facts)
        return [run, chapter_run(self.chapters(document, settings), settings, imprint)]

    def markdown_data(self, document: Characters, settings: PrintSettings) -> dict[str, Any]:
        brief = settings.layout != "sheet"
        sheets = (_sheet(document, each, brief=brief) for each in _members(document, settings))
        return {"sheets": sheets, "chapters": self.chapters(document, settings)}

    def zine_pieces(self, document: Characters, space: ZineSpace) -> list[ZinePiece]:
        rules = document.rules
        if document.command == RULES_BLOCK:
            return rule_pieces(gm_reference(rules), space)
        if document.command == BRIEF_RULES_BLOCK:
            return rule_pieces(
                [(each,) for each in reference_sections(rules, ("all", "gm"), brief=True)], space
            )
        members = document.characters or [None] * min(document.options.count or 1, limits.MAX_PDF_COUNT)
        if space.form or not document.characters:
            sheets = (_sheet(document, each, brief=each is not None) for each in members)
            return [sheet_piece(sheet, space, number) for number, sheet in enumerate(sheets, 1)]
        return [_zine_piece(_sheet(document, each, brief=True), space) for each in members]


def _sheet(document: Characters, character: Character | None, *, brief: bool) -> CharacterSheet:
    if character is None:
        return blank_sheet(document.rules, brief=brief)
    return sheet_of(document.rules, character, brief=brief)


def _members(document: Characters, settings: PrintSettings) -> Sequence[Character | None]:
    """Return the characters, or a None for each blank sheet."""
    blanks = document.options.count or (2 if settings.layout in _TWO_TO_A_PAGE else 1)
    return document.characters or [None] * min(blanks, limits.MAX_COUNT)


def _zine_piece(sheet: CharacterSheet, space: ZineSpace) -> ZinePiece:
    card = with_picture(character_card(sheet), sheet.icon)
    if space.wide_page is None:
        return ZinePiece("character", card)
    who, stats, abilities, *notes = card
    lines = [(replace(abilities, lines=(line,)),) for line in abilities.lines]
    left, right = side_by_side(lines, space.wide_page)
    return ZinePiece("character", (who, stats), (left, (*right, *notes)))
