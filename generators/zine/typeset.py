"""The zine as a PDF: its text is divided into sections, which are laid out in turn and then merged."""

from collections import deque
from functools import partial

from ..press.forms import finish_forms
from ..press.sizes import Size
from ..publish.settings import Progress
from ..publish.zine_page import ZinePage
from .ending import append_ending
from .floats import with_floats_placed
from .items import FlowItem
from .lanes import open_lanes
from .layout_memory import LayoutMemory
from .layout_notes import warn_of_layout
from .manuscript import Manuscript
from .map_spreads import lay_out_before_map
from .merge_pdf import ZineMerger
from .pdf_pages import draw_pages
from .section_layout import LaidOutSection, ZineSection
from .section_list import SectionList
from .spacing import CHAPTER_GAP, MAX_SECTION_PAGES, best_fit, estimate_pages, lay_out_items, with_notes

# Memory grows with a section, so after so many pages it ends: at a chapter, at a heading, or anywhere.
_MAX_PAGES_BEFORE = {"chapter": 20, "heading": 40, "title": 40}
_MAX_RENUMBERINGS = 4


def typeset_pdf(manuscript: Manuscript, progress: Progress | None = None) -> bytes:
    """Return the zine as a PDF in reading order."""
    with open_lanes(manuscript) as lanes:
        return _typeset(SectionList(manuscript, lanes), progress)


def typeset_again(
    manuscript: Manuscript, memory: LayoutMemory, progress: Progress | None = None
) -> tuple[bytes, list[LaidOutSection]]:
    """Return the same pages as `typeset_pdf`, and their sections. Only what `memory` lacks is laid out."""
    sections = SectionList(manuscript, memory)
    return _typeset(sections, progress), sections.layouts


def _typeset(sections: SectionList, progress: Progress | None) -> bytes:
    manuscript, renderer = sections.manuscript, sections.renderer
    if manuscript.has_cover:
        cover = ZineSection(html=renderer.render_cover())
        sections.expect(cover)
        items = renderer.body_items()
        sections.append(sections.lay_out(cover))
    else:
        items = [*renderer.body_items(), renderer.colophon_item()]
    _append_text(sections, items, progress)
    append_ending(sections)
    pdf = _merge_naming_fonts(sections)
    warn_of_layout(manuscript, renderer, sections.layouter, sections.layouts)
    if singles := [(each.first_page, each.section.pdf) for each in sections.layouts if each.section.pdf]:
        page = sections.page
        pdf = draw_pages(pdf, singles, Size(page.width, page.height), page.plate_margin)
    return finish_forms(pdf) if manuscript.has_fields else pdf


def _append_text(sections: SectionList, items: list[FlowItem], progress: Progress | None) -> None:
    queue = deque(items)
    while queue:
        if queue[0].kind in ("page", "column"):
            queue.popleft()
        elif queue[0].kind == "leaf":
            leaf = queue.popleft()
            sections.append(sections.lay_out(ZineSection((leaf,), html=leaf.html, pdf=leaf.pdf)))
        else:
            sections.append(_lay_out_next_section(sections, queue))
        if progress:
            progress(len(items) - len(queue), len(items))


def _lay_out_next_section(sections: SectionList, queue: deque[FlowItem]) -> LaidOutSection:
    """Lay out one chapter from the queue, or as many as it takes to end on a page that is well filled."""
    items: list[FlowItem] = []
    chapters_to_take = 1
    while True:
        _take_chapters(sections.page, queue, items, chapters_to_take)
        next_kind = queue[0].kind if queue else ""
        if next_kind == "map" and items[-1].kind != "map":
            return with_notes(sections, lay_out_before_map(sections, items, queue))
        ends_at_break = next_kind == "page"
        may_grow = (
            next_kind == "chapter" and estimate_pages(sections.page, items) <= _MAX_PAGES_BEFORE["chapter"]
        )
        layout = with_floats_placed(
            lay_out_items(sections, items), sections.page, partial(lay_out_items, sections)
        )
        items[:] = layout.section.items
        layout = best_fit(sections, layout, ends_at_break=ends_at_break, may_grow=may_grow)
        if not may_grow or layout.gaps[-1] <= CHAPTER_GAP:
            return layout if ends_at_break else with_notes(sections, layout)
        # Doubling keeps the work in step with the length.
        chapters_to_take = max(1, sum(item.kind == "chapter" for item in items))


def _take_chapters(page: ZinePage, queue: deque[FlowItem], items: list[FlowItem], chapters: int) -> None:
    """Move chapters from the queue to `items`. A page break, a map or too many pages stop it early."""
    items.append(queue.popleft())
    pages = estimate_pages(page, items)
    while queue and queue[0].kind not in ("page", "map", "leaf"):
        kind = queue[0].kind
        if kind == "chapter" and items[-1].kind != "masthead":
            chapters -= 1
        is_too_long = pages > _MAX_PAGES_BEFORE.get(kind, MAX_SECTION_PAGES)
        if chapters == 0 or (is_too_long and items[-1].heading is None):
            return
        items.append(queue.popleft())
        pages += estimate_pages(page, items[-1:])


def _merge_naming_fonts(sections: SectionList) -> bytes:
    """Return the merged pages. If the colophon named other fonts than they have, it is laid out again."""
    merger = ZineMerger(right_to_left=sections.manuscript.settings.language.direction == "rtl")
    pdf = _merge(sections, merger)
    likely, used = sections.layouter.font_families, merger.font_families
    if not used or set(used) == set(likely):
        return pdf
    sections.layouter.font_families = [name for name in dict.fromkeys(likely + used) if name in used]
    for layout in sections.layouts:
        if layout.section.names_fonts:
            layout.kept_indexes = range(0)
    return _merge(sections, merger)


def _merge(sections: SectionList, merger: ZineMerger) -> bytes:
    for _ in range(_MAX_RENUMBERINGS):
        if not sections.correct_page_numbers():
            break
    pdfs, page_indexes = sections.layouter.written(sections.layouts)
    return merger.merge(pdfs, page_indexes, sections.positions, sections.manuscript.headings)
