"""Checking and showing a catalog."""

from collections.abc import Iterator
from functools import partial

from ...errors import Problem
from ...model.catalog import Catalog
from ...model.encounter import missing_hd
from ...publish import cards
from ...publish.runs import CardRun, PageRun
from ...publish.settings import PrintSettings
from ...publish.zine_pieces import ZinePiece, ZineSpace
from ...validation import problem_at
from ...views.catalog import catalog_card, catalog_chapters, catalog_title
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
        if not document.entries:
            yield problem_at(("entries",), "the list is empty, so there is nothing to print.")
        for place, entry in enumerate(document.entries):
            if entry.creature:
                yield from missing_hd(entry.creature, ("entries", place, "creature"))

    def title(self, document: Catalog) -> str:
        return catalog_title(document)

    def describe(self, document: Catalog, most: int) -> list[str]:
        return [f"{self.title(document)}: {count_noun(len(document.entries), 'entry')}"]

    def file_name(self, document: Catalog, source_name: str | None) -> tuple[str, ...]:
        if source_name is not None:
            return (source_name,)
        return "catalog", document.what, document.variant, document.scope.removeprefix("the ")

    def imprint(self, document: Catalog) -> Imprint:
        return imprint_for(document.rules)

    def chapters(self, document: Catalog, settings: PrintSettings | None) -> list[Chapter]:
        return catalog_chapters(document)

    def page_runs(self, document: Catalog, settings: PrintSettings, imprint: Imprint) -> list[PageRun]:
        if settings.layout != "card":
            return super().page_runs(document, settings, imprint)
        planners = [
            partial(
                partial(cards.card_front, ruled=True) if entry.creature else cards.framed_card,
                catalog_card(document.rules, entry),
                settings.card,
                cards.card_footer(imprint.words, number, len(document.entries), imprint.game),
            )
            for number, entry in enumerate(document.entries, 1)
        ]
        return [CardRun(planners, settings.paper, settings=settings, backs=False)]

    def zine_pieces(self, document: Catalog, space: ZineSpace) -> list[ZinePiece]:
        """The zine's own heading stands for the title."""
        return [piece for piece in super().zine_pieces(document, space) if piece.kind != "title"]
