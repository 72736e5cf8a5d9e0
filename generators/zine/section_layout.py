"""A stretch of the zine between two forced breaks, laid out and measured."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from ..publish import engine
from ..publish.zine_page import ZinePage
from .flow import FOLIO, FlowItem
from .merge_pdf import PagePosition
from .renderer import ZineRenderer

_UNKNOWN_FOLIO = "00"

Box = tuple[float, float, float, float]  # Left, top, right and bottom, in CSS pixels.


class ZineSection(Struct, frozen=True):
    """Items to flow, or else the `markup` of a page that stands alone."""

    items: tuple[FlowItem, ...] = ()
    chapter: str = ""
    fit: str = ""
    spare: float = 0
    markup: str = ""


class LaidOutSection(Struct):
    stretch: ZineSection
    first: int
    document: Any  # WeasyPrint's, until the bindery has it.
    folios: dict[str, int | None]  # The page numbers that it prints.
    spots: dict[str, PagePosition]
    ends: dict[str, int]  # The last page of each item.
    gaps: list[float]  # The share of each page that is empty at its foot.
    tickets: range = range(0)

    @property
    def last(self) -> int:
        return self.first + len(self.gaps) - 1


class SectionLayouter:
    def __init__(self, dress: ZineRenderer) -> None:
        self.dress, self.css = dress, dress.css()
        self.letters: set[str] = set()

    def set(self, stretch: ZineSection, first: int, spots: Mapping[str, PagePosition]) -> LaidOutSection:
        dress, page = self.dress, self.dress.page
        body = stretch.markup or dress.text(
            stretch.items, fit=stretch.fit, chapter=stretch.chapter, spare=stretch.spare
        )
        folios = {name: spots[name].page if name in spots else None for name in FOLIO.findall(body)}
        body = FOLIO.sub(lambda found: str(folios[found[1]] or _UNKNOWN_FOLIO), body)
        self.letters.update(body)
        side = "right" if first % 2 else "left"
        start = f"html {{ break-before: {side} }} @page :first {{ counter-reset: page {first} }}"
        document = engine.lay_out(engine.LayoutJob(dress.document(body, start), self.css))
        galley = LaidOutSection(stretch, first, document, folios, {}, {}, [])
        ids = {item.id for item in stretch.items}
        for number, laid in enumerate(document.pages, first):
            own = {name: box for name, box in laid.anchors.items() if name in ids}
            for name, box in own.items():
                galley.spots.setdefault(name, PagePosition(number, box[1]))
                galley.ends[name] = number
            galley.gaps.append(_gap(page, number, list(own.values()), laid.anchors))
        return galley


def _gap(page: ZinePage, number: int, boxes: list[Box], anchors: Mapping[str, Box]) -> float:
    """The mean over its columns. Footnotes stand at the very foot, and take their room from it."""
    notes = [box[1] / engine.PIXELS_PER_MM for name, box in anchors.items() if name.startswith("_note")]
    floor, left = min([page.height - page.bottom, *notes]), page.inner if number % 2 else page.outer
    empty = 0.0
    for column in range(page.columns):
        middle = (
            left + page.column_width / 2 + column * (page.column_width + page.gap)
        ) * engine.PIXELS_PER_MM
        feet = [box[3] / engine.PIXELS_PER_MM for box in boxes if box[0] <= middle <= box[2]]
        empty += max(0, floor - max([page.top, *feet]))
    return empty / page.columns / page.text_height
