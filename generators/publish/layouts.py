"""Each kind of document in each of its layouts."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from .. import limits
from ..mechanics import advancement_of
from ..model.character import Character
from ..model.document import Characters, Document, Encounters, Handout, Hoards, Tables
from ..model.dungeon import Dungeon
from ..views import chapters
from ..views.dungeon import dungeon_title
from ..views.foe import encounter_block
from ..views.imprint import Imprint
from ..views.loot import item_card
from ..views.parts import Chapter, shortened
from ..views.roster import character_card
from ..views.sheet import CharacterSheet, blank_sheet, sheet_of
from . import cards, measure
from .faces import Face, FacePlanner
from .keyed_map import dungeon_outline, dungeon_pictures, dungeon_run
from .pages import SIDE, chapter_pages
from .runs import CardRun, PageRun
from .settings import PrintSettings
from .sheets import half_sheet, whole_sheet

_CARD_FOOTER = 112


class Kind(NamedTuple):
    """How one kind of document is published. A new kind needs one of these in KINDS."""

    title: Callable[[Any], str]
    layouts: tuple[str, ...]
    card: str
    runs: Callable[[Any, PrintSettings, Imprint], list[PageRun]]
    outline: Callable[[Any, PrintSettings], dict[str, Any]]  # For Markdown: its `sheets` and its `chapters`.
    pictures: Callable[[Any, PrintSettings], dict[str, bytes]] = (
        lambda *_: {}
    )  # What that Markdown links to, by name.


def foot_of(imprint: Imprint, setting: PrintSettings) -> float:
    """The mm that a page's footer needs."""
    room = (setting.paper.width - 2 * SIDE) / (6 * measure.MM_PER_POINT)
    sides = ((imprint.byline, 0.44), (imprint.origin, 0.54))
    return 10 + 2.6 * max(measure.wrapped(measure.words(text), room * share) for text, share in sides)


def chapter_run(some: list[Chapter], setting: PrintSettings, imprint: Imprint) -> PageRun:
    foot = foot_of(imprint, setting)
    return PageRun(
        [partial(chapter_pages, each, setting.paper, foot) for each in some], setting.paper, most_at_once=2
    )


def _card_about(number: int, of: int, *facts: str) -> dict[str, Any]:
    return {"number": f"{number}/{of}", "footer": shortened(" · ".join(filter(None, facts)), _CARD_FOOTER)}


def _sheet(document: Characters, character: Character | None, brief: bool) -> CharacterSheet:
    rules = document.rules
    return sheet_of(rules, character, brief=brief) if character else blank_sheet(rules, brief=brief)


def _members(document: Characters, setting: PrintSettings) -> list[Character | None]:
    blanks = document.options.count or (2 if setting.layout == "half" else 1)
    return list(document.characters) or [None] * min(blanks, limits.COUNT)


def _roster(document: Characters) -> list[Chapter]:
    return (
        chapters.roster_chapters(document.rules, document.characters) if document.command == "party" else []
    )


def _character_runs(document: Characters, setting: PrintSettings, imprint: Imprint) -> list[PageRun]:
    members, foot, half = _members(document, setting), foot_of(imprint, setting), setting.layout == "half"

    def card(number: int, character: Character | None, attempt: int) -> list[Face]:
        about = _card_about(number, len(members), imprint.rules, imprint.seed)
        return cards.card_front(
            character_card(_sheet(document, character, True)), setting.card, about, attempt, lines=True
        )

    def sheet(character: Character | None, attempt: int) -> list[Face]:
        brief = _sheet(document, character, True)
        if half:
            return half_sheet(brief, setting.paper, foot, attempt)
        return whole_sheet(_sheet(document, character, False), brief, setting.paper, foot, attempt)

    if setting.layout == "card":
        units: list[FacePlanner] = [partial(card, *each) for each in enumerate(members, 1)]
        run: PageRun = CardRun(units, setting.paper, setting=setting, backs=False)
    else:
        run = PageRun([partial(sheet, each) for each in members], setting.paper, stacked=2 if half else 1)
    return [run, chapter_run(_roster(document), setting, imprint)]


def _character_outline(document: Characters, setting: PrintSettings) -> dict[str, Any]:
    brief = setting.layout != "sheet"
    return {
        "sheets": (_sheet(document, each, brief) for each in _members(document, setting)),
        "chapters": _roster(document),
    }


def _encounter_runs(document: Encounters, setting: PrintSettings, imprint: Imprint) -> list[PageRun]:
    if setting.layout == "sheet":
        return [chapter_run(chapters.encounter_chapters(document), setting, imprint)]
    rules, every = document.rules, document.encounters

    def card(number: int, attempt: int) -> list[Face]:
        each = every[number - 1]
        where = each.habitat and f"{each.habitat}, {advancement_of(rules).stage(each.level)}"
        mark = "*not every power counted" if each.threat and each.threat.not_counted else ""
        about = _card_about(number, len(every), imprint.game, where, imprint.seed, mark)
        about["back_footer"] = shortened(imprint.rules, _CARD_FOOTER)
        return cards.two_sided_card(
            encounter_block(rules, each, sign=False), each.sign, setting.card, about, attempt
        )

    units = [partial(card, number) for number in range(1, len(every) + 1)]
    return [CardRun(units, setting.paper, setting=setting, backs=True)]


def _hoard_chapters(document: Hoards, setting: PrintSettings) -> list[Chapter]:
    return chapters.hoard_chapters(document, with_cards=setting.layout == "card")


def _hoard_runs(document: Hoards, setting: PrintSettings, imprint: Imprint) -> list[PageRun]:
    items = [item for hoard in document.hoards for item in hoard.items] * (setting.layout == "card")
    units = [
        partial(
            cards.item_card_faces,
            item_card(item),
            setting.card,
            _card_about(number, len(items), imprint.game),
        )
        for number, item in enumerate(items, 1)
    ]
    handed = [CardRun(units, setting.paper, setting=setting, backs=False)] if units else []
    return [*handed, chapter_run(_hoard_chapters(document, setting), setting, imprint)]


def only_pages(title: str, chapters_of: Callable[[Any], list[Chapter]]) -> Kind:
    """A kind that has one layout, made of chapters."""
    return Kind(
        lambda _: title,
        ("sheet",),
        "poker",
        lambda document, setting, imprint: [chapter_run(chapters_of(document), setting, imprint)],
        lambda document, _: {"chapters": chapters_of(document)},
    )


def _character_title(document: Characters) -> str:
    if len(document.characters) == 1:
        return document.characters[0].name
    return (
        "Party" if document.command == "party" else "Characters" if document.characters else "Character sheet"
    )


KINDS: dict[type[Document], Kind] = {
    Characters: Kind(
        _character_title, ("sheet", "half", "card"), "index", _character_runs, _character_outline
    ),
    Encounters: Kind(
        lambda _: "Encounters",
        ("sheet", "duplex", "fold", "single"),
        "poker",
        _encounter_runs,
        lambda document, _: {"chapters": chapters.encounter_chapters(document)},
    ),
    Hoards: Kind(
        lambda _: "Loot",
        ("sheet", "card"),
        "poker",
        _hoard_runs,
        lambda document, setting: {"chapters": _hoard_chapters(document, setting)},
    ),
    Handout: only_pages("Handout", chapters.handout_chapters),
    Dungeon: Kind(
        dungeon_title,
        ("sheet",),
        "poker",
        lambda document, setting, imprint: [dungeon_run(document, setting, foot_of(imprint, setting))],
        dungeon_outline,
        dungeon_pictures,
    ),
    Tables: only_pages("Tables", chapters.table_chapters),
}
