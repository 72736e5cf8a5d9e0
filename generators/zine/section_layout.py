"""A section of the zine between two forced breaks, laid out and measured."""

import re
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from msgspec import Struct

from ..publish import engine
from ..publish.engine_log import EngineLog
from ..publish.zine_page import ZinePage
from .items import PAGE_PLACEHOLDER, FlowItem
from .lanes import Lanes
from .layout_memory import LayoutMemory
from .manuscript import Manuscript
from .renderer import FONTS_PLACEHOLDER, ZineRenderer

_UNKNOWN_PAGE = "00"
_COVER_END = re.compile(r'id="(_(?:cover|back)-end)"')
_MIN_EDGE = 6.5  # The mm at the foot of a page that must stay empty.

_Box = tuple[float, float, float, float]  # Left, top, right and bottom, in CSS pixels.


class PagePosition(NamedTuple):
    page: int  # From 1.
    y: float  # In CSS pixels from the top of the page.


class ZineSection(Struct, frozen=True):
    """Items to flow, or else the `html` of a page that stands alone."""

    items: tuple[FlowItem, ...] = ()
    chapter: str = ""  # The one under way, for the running head.
    fit: str = ""  # The spacing, if not the usual: close, closer or wider.
    notes_height: float = 0  # The mm at the end that are ruled for notes.
    html: str = ""
    pdf: bytes = b""  # Drawn on that page when all is laid out.

    @property
    def names_fonts(self) -> bool:
        return any(FONTS_PLACEHOLDER in html for html in (self.html, *(item.html for item in self.items)))


class LaidOutSection(Struct):
    section: ZineSection
    first_page: int
    document: Any  # What the lanes or the memory know it by, until it is kept.
    page_references: dict[str, int | None]  # The page number that it prints for each heading, if known.
    positions: dict[str, PagePosition] = {}  # Where each item starts.
    end_pages: dict[str, int] = {}  # The last page of each item.
    gaps: list[float] = []  # The share of each page that is empty at its foot.
    overflowing: list[str] = []  # The ids of what reaches past the edge of the paper or the cover.
    kept_indexes: range = range(0)  # Its pages among all that were kept.
    key: str = ""  # What a `LayoutMemory` knows it by.

    @property
    def page_count(self) -> int:
        return len(self.gaps)

    @property
    def last_page(self) -> int:
        return self.first_page + self.page_count - 1


def page_numbers(ids: Iterable[str], positions: Mapping[str, PagePosition]) -> dict[str, int | None]:
    """Return the page of each item, or None for one that is not laid out yet."""
    return {name: positions[name].page if name in positions else None for name in ids}


class SectionLayouter:
    def __init__(self, renderer: ZineRenderer, manuscript: Manuscript, layouts: Lanes | LayoutMemory) -> None:
        self._layouts = layouts
        self._kept_page_count = 0
        self._renderer = renderer
        self._css = manuscript.fonts.face_rules() + renderer.render_css()
        self._forms = manuscript.has_fields
        self.log = EngineLog()
        self.font_families = renderer.likely_fonts()
        self.letters_used: set[str] = set()

    def _job(
        self, section: ZineSection, first_page: int, positions: Mapping[str, PagePosition]
    ) -> tuple[engine.LayoutJob, str, dict[str, int | None]]:
        """Return what lays out a section, its body, and the page numbers that it prints."""
        renderer = self._renderer
        body = section.html or renderer.render_text(
            section.items, fit=section.fit, chapter=section.chapter, notes_height=section.notes_height
        )
        references = page_numbers(PAGE_PLACEHOLDER.findall(body), positions)
        body = PAGE_PLACEHOLDER.sub(lambda found: str(references[found[1]] or _UNKNOWN_PAGE), body)
        body = renderer.name_fonts(body, self.font_families)
        # A book that reads from right to left opens on a left page.
        side = "right" if is_right_page(first_page) == (renderer.language.direction == "ltr") else "left"
        start_css = f"html {{ break-before: {side} }} @page :first {{ counter-reset: page {first_page} }}"
        job = engine.LayoutJob(renderer.render_document(body, start_css), self._css, self._forms)
        return job, body, references

    def expect(self, section: ZineSection, first_page: int, positions: Mapping[str, PagePosition]) -> None:
        """Have another process start on a layout that is likely to be asked for."""
        self._layouts.expect(self._job(section, first_page, positions)[0])

    def keep(self, layout: LaidOutSection) -> None:
        """Have a layout's pages written."""
        self._layouts.keep(layout.document)
        layout.kept_indexes = range(self._kept_page_count, self._kept_page_count + layout.page_count)
        self._kept_page_count += layout.page_count

    def written(self, layouts: Iterable[LaidOutSection]) -> tuple[list[bytes], list[int]]:
        """Return PDFs of all that was kept, and the indexes of these layouts' pages once they are joined."""
        pdfs, indexes = self._layouts.written(self.log)
        return pdfs, [indexes[index] for layout in layouts for index in layout.kept_indexes]

    def lay_out(
        self, section: ZineSection, first_page: int, positions: Mapping[str, PagePosition]
    ) -> LaidOutSection:
        renderer = self._renderer
        job, body, references = self._job(section, first_page, positions)
        self.letters_used.update(body)
        document = self._layouts.lay_out(job, self.log)
        layout = LaidOutSection(section, first_page, document, references, key=document.key)
        ids = {item.id for item in section.items}
        for number, page in enumerate(document.pages, first_page):
            item_boxes = {name: box for name, box in page.anchors.items() if name in ids}
            for name, box in item_boxes.items():
                layout.positions.setdefault(name, PagePosition(number, box[1]))
                layout.end_pages[name] = number
            lowest = (renderer.page.height - _MIN_EDGE) * engine.PIXELS_PER_MM
            layout.overflowing += [
                name for name, box in page.anchors.items() if box[3] > lowest or box[1] < 0
            ]
            layout.gaps.append(_measure_gap(renderer.page, number, list(item_boxes.values()), page.anchors))
        # A cover's text that runs past the page is cut off there, and takes its anchor with it.
        layout.overflowing += [
            name for name in _COVER_END.findall(section.html) if name not in document.pages[0].anchors
        ]
        return layout


def is_right_page(number: int) -> bool:
    return number % 2 == 1


def _measure_gap(page: ZinePage, number: int, item_boxes: list[_Box], anchors: Mapping[str, _Box]) -> float:
    """Return the share of a page that is empty at its foot, as the mean over its columns."""
    scale = engine.PIXELS_PER_MM
    # Footnotes stand at the very foot, and take their room from it.
    footnote_tops = [box[1] / scale for name, box in anchors.items() if name.startswith("_note")]
    text_bottom = min([page.height - page.bottom, *footnote_tops])
    left_margin = page.inner if is_right_page(number) else page.outer
    empty = 0.0
    for column in range(page.columns):
        middle = (left_margin + page.column_width / 2 + column * (page.column_width + page.gap)) * scale
        bottoms = [bottom / scale for left, _, right, bottom in item_boxes if left <= middle <= right]
        empty += max(0, text_bottom - max([page.top, *bottoms]))
    return empty / page.columns / page.text_height
