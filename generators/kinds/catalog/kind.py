"""Checking and showing a catalog."""

import textwrap
from collections.abc import Iterator
from functools import partial

from ...errors import OptionError, Problem, mention
from ...model.catalog import Catalog, CatalogEntry
from ...model.character import Character
from ...model.encounter import Encounter, missing_hd
from ...publish import cards
from ...publish.faces import Face
from ...publish.foe_cards import foe_card_faces
from ...publish.framed_cards import framed_card_faces
from ...publish.grids import icon_run
from ...publish.runs import CardRun, PageRun
from ...publish.settings import PrintSettings
from ...publish.zine_pieces import ZinePiece, ZineSpace
from ...views.cards import FoeCard
from ...views.catalog import catalog_card, catalog_chapters, catalog_subtitle, catalog_title
from ...views.imprint import Imprint, imprint_for
from ...views.parts import Chapter
from ...words import count_noun
from ..base import Kind
from .commands import CATALOG, LAYOUTS


class CatalogKind(Kind[Catalog]):
    document_type = Catalog
    commands = (CATALOG,)
    label = "a catalog"
    layouts = LAYOUTS
    entries_key = "entries"
    can_rearrange = False

    def problems(self, document: Catalog) -> Iterator[Problem]:
        yield from super().problems(document)
        for place, entry in enumerate(document.entries):
            if entry.creature:
                yield from missing_hd(entry.creature, ("entries", place, "creature"))

    def title(self, document: Catalog) -> str:
        return catalog_title(document)

    def describe(self, document: Catalog, most: int) -> list[str]:
        lines = [f"{self.title(document)}: {count_noun(len(document.entries), 'entry')}"]
        if document.what == "icons":
            lines += textwrap.wrap(
                ", ".join(each.name for each in document.entries), 90, max_lines=most, break_on_hyphens=False
            )
        return lines

    def file_name(self, document: Catalog, source_name: str | None) -> tuple[str, ...]:
        if source_name is not None:
            return (source_name,)
        return "catalog", document.what, document.variant, document.scope.removeprefix("the ")

    def imprint(self, document: Catalog) -> Imprint:
        return imprint_for(document.rules)

    def chapters(self, document: Catalog, settings: PrintSettings | None) -> list[Chapter]:
        return catalog_chapters(document)

    def page_runs(self, document: Catalog, settings: PrintSettings, imprint: Imprint) -> list[PageRun]:
        if document.what == "icons":
            return [_icon_pages(document, settings, imprint)]
        if settings.layout != "card":
            return super().page_runs(document, settings, imprint)

        def card(number: int, entry: CatalogEntry, attempt: int) -> list[Face]:
            about = cards.card_footer(
                imprint, settings.card, f"{number}/{len(document.entries)}", imprint.game
            )
            shown = catalog_card(document, entry)
            if isinstance(shown, FoeCard):
                return foe_card_faces(shown, settings.card, about, attempt, art=settings.art)
            return framed_card_faces(shown, settings.card, about, attempt, art=settings.art)

        planners = [partial(card, number, entry) for number, entry in enumerate(document.entries, 1)]
        return [CardRun(planners, settings.paper, settings=settings, backs=False)]

    def figures(self, document: Catalog) -> Iterator[tuple[int | None, Character | Encounter]]:
        yield from ((None, entry.creature) for entry in document.entries if entry.creature)

    def zine_pieces(self, document: Catalog, space: ZineSpace) -> list[ZinePiece]:
        """The zine's own heading stands for the title."""
        return [piece for piece in super().zine_pieces(document, space) if piece.kind != "title"]


def _icon_pages(document: Catalog, settings: PrintSettings, imprint: Imprint) -> PageRun:
    if settings.layout == "card":
        raise OptionError("Icons are shown on pages, not on cards.", hint=f"Leave out {mention('layout')}.")
    names = [entry.name for entry in document.entries]
    return icon_run(names, catalog_title(document), catalog_subtitle(document), settings.paper, imprint)
