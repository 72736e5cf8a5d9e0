"""The zine as pages: each section fitted to its pages, maps facing their keys, and page numbers filled in."""

from collections import deque
from collections.abc import Sequence
from itertools import pairwise

from msgspec.structs import replace

from ..press.booklet import MINI_PAGES
from ..press.forms import finish_forms
from ..press.sizes import Size
from ..publish.settings import Progress
from .floats import with_floats_placed
from .items import FlowItem
from .lanes import Lanes, open_lanes
from .layout_memory import LayoutMemory
from .layout_notes import mini_overflow_error, warn_of_layout
from .manuscript import Manuscript
from .merge_pdf import ZineMerger
from .pdf_pages import draw_pages
from .renderer import ZineRenderer
from .section_layout import (
    LaidOutSection,
    PagePosition,
    SectionLayouter,
    ZineSection,
    is_right_page,
    page_numbers,
)

# Memory grows with a section, so after so many pages it ends: at a chapter, at a heading, or anywhere.
_MAX_PAGES_BEFORE = {"chapter": 20, "heading": 40, "title": 40}
_MAX_SECTION_PAGES = 60
_TOO_MANY_COLUMNS_TO_FIT = 8  # A section that fills so many is not laid out again with other spacing.
_TOO_MANY_COLUMNS_TO_GUESS = 16  # The same by `_estimate_pages`, which is high.
_ACCEPTABLE_GAP = 0.26
_CHAPTER_GAP = 0.38  # Where more of a page is left, the next chapter starts on it. As in sizes.css.j2.
_MIN_NOTES_GAP = _CHAPTER_GAP
_MAX_RENUMBERINGS = 4
_SURELY_FITS_THE_BACK = 150  # Letters of blurb and colophon.
_MAX_ROOMS = 30  # More than a spread can hold.
_PAGES_PER_BOOKLET_SHEET = 4


class _Typesetter:
    def __init__(
        self, manuscript: Manuscript, progress: Progress | None, layouts: Lanes | LayoutMemory
    ) -> None:
        self._manuscript = manuscript
        self._progress = progress
        self._renderer = ZineRenderer(manuscript, paged=True)
        self._layouter = SectionLayouter(self._renderer, manuscript, layouts)
        is_rtl = manuscript.settings.language.direction == "rtl"
        self._merger = ZineMerger(right_to_left=is_rtl)
        self._layouts: list[LaidOutSection] = []
        self._positions: dict[str, PagePosition] = {}
        self._chapter = ""

    def typeset(self) -> bytes:
        manuscript, renderer = self._manuscript, self._renderer
        if manuscript.has_cover:
            cover = ZineSection(html=renderer.render_cover())
            self._expect(cover)
            items = renderer.body_items()
            self._append(self._lay_out(cover))
            self._append_text(items)
        else:
            self._append_text([*renderer.body_items(), renderer.colophon_item()])
        self._append_ending()
        pdf = self._merge()
        likely, used = self._layouter.font_families, self._merger.font_families
        if used and set(used) != set(likely):  # The colophon named others.
            self._layouter.font_families = [name for name in dict.fromkeys(likely + used) if name in used]
            for layout in self._layouts:
                if layout.section.names_fonts:
                    layout.kept_indexes = range(0)
            pdf = self._merge()
        warn_of_layout(manuscript, renderer, self._layouter, self._layouts)
        if singles := [(each.first_page, each.section.pdf) for each in self._layouts if each.section.pdf]:
            page = renderer.page
            pdf = draw_pages(pdf, singles, Size(page.width, page.height), page.plate_margin)
        return finish_forms(pdf) if manuscript.has_fields else pdf

    def _merge(self) -> bytes:
        manuscript = self._manuscript
        for _ in range(_MAX_RENUMBERINGS):
            if not self._correct_page_numbers():
                break
        return self._merger.merge(
            *self._layouter.written(self._layouts), self._positions, manuscript.headings
        )

    @property
    def layouts(self) -> list[LaidOutSection]:
        return self._layouts

    @property
    def _page_count(self) -> int:
        return self._layouts[-1].last_page if self._layouts else 0

    def _lay_out(self, section: ZineSection) -> LaidOutSection:
        """Return a section as it would be from the next page on. It is not yet part of the zine."""
        return self._layouter.lay_out(section, self._page_count + 1, self._positions)

    def _expect(self, *sections: ZineSection) -> None:
        for section in sections:
            self._layouter.expect(section, self._page_count + 1, self._positions)

    def _lay_out_with_next_fit(self, section: ZineSection) -> LaidOutSection:
        """Lay out a section. Meanwhile the other lane tries the spacing that `_fit` would try first."""
        if self._estimate_pages(section.items) * self._renderer.page.columns < _TOO_MANY_COLUMNS_TO_GUESS:
            self._expect(section, replace(section, fit="close"))
        return self._lay_out(section)

    def _lay_out_items(self, items: Sequence[FlowItem]) -> LaidOutSection:
        """Lay out items. One that is too tall to share a page with its heading is split, not moved on."""
        layout = self._lay_out_with_next_fit(ZineSection(tuple(items), self._chapter))
        start_pages = {name: position.page for name, position in layout.positions.items()}
        too_tall = {
            item.id
            for previous, item in pairwise(items)
            if previous.heading and start_pages.get(previous.id) != start_pages.get(item.id)
        }
        if start_pages.get(items[0].id, 0) > layout.first_page:  # It would leave an empty page before it.
            too_tall.add(items[0].id)
        if not too_tall:
            return layout
        loosened = tuple(replace(item, loose=item.id in too_tall) for item in items)
        return self._lay_out_with_next_fit(ZineSection(loosened, self._chapter))

    def _append(self, layout: LaidOutSection) -> None:
        # One that refers to a later page will be laid out again, so its pages are not needed.
        if None not in layout.page_references.values():
            self._layouter.keep(layout)
        layout.document = None
        self._layouts.append(layout)
        self._positions |= layout.positions
        for item in layout.section.items:
            if item.kind == "chapter" and item.heading:
                self._chapter = item.heading.text

    def _append_text(self, items: list[FlowItem]) -> None:
        queue = deque(items)
        while queue:
            if queue[0].kind in ("page", "column"):
                queue.popleft()
            elif queue[0].kind == "leaf":
                leaf = queue.popleft()
                self._append(self._lay_out(ZineSection((leaf,), html=leaf.html, pdf=leaf.pdf)))
            else:
                self._append(self._lay_out_next_section(queue))
            if self._progress:
                self._progress(len(items) - len(queue), len(items))

    def _lay_out_next_section(self, queue: deque[FlowItem]) -> LaidOutSection:
        """Lay out one chapter from the queue, or as many as it takes to end on a page that is well filled."""
        items: list[FlowItem] = []
        chapters_to_take = 1
        while True:
            self._take_chapters(queue, items, chapters_to_take)
            next_kind = queue[0].kind if queue else ""
            if next_kind == "map" and items[-1].kind != "map":
                return self._add_notes(self._lay_out_before_map(items, queue))
            ends_at_break = next_kind == "page"
            may_grow = next_kind == "chapter" and self._estimate_pages(items) <= _MAX_PAGES_BEFORE["chapter"]
            layout = with_floats_placed(self._lay_out_items(items), self._renderer.page, self._lay_out_items)
            items[:] = layout.section.items
            layout = self._fit(layout, ends_at_break=ends_at_break, may_grow=may_grow)
            if not may_grow or layout.gaps[-1] <= _CHAPTER_GAP:
                return layout if ends_at_break else self._add_notes(layout)
            # Doubling keeps the work in step with the length.
            chapters_to_take = max(1, sum(item.kind == "chapter" for item in items))

    def _estimate_pages(self, items: Sequence[FlowItem]) -> float:
        """Return a guess at the pages that items fill. For all but prose it is a high one."""
        page = self._renderer.page
        letters_per_page = page.letters(page.text_width) * page.lines
        return sum(
            0.3 if item.kind in ("figure", "map", "plan") else (len(item.html) + 80) / letters_per_page
            for item in items
        )

    def _take_chapters(self, queue: deque[FlowItem], items: list[FlowItem], chapters: int) -> None:
        """Move chapters from the queue to `items`. A page break, a map or too many pages stop it early."""
        items.append(queue.popleft())
        pages = self._estimate_pages(items)
        while queue and queue[0].kind not in ("page", "map", "leaf"):
            kind = queue[0].kind
            if kind == "chapter" and items[-1].kind != "masthead":
                chapters -= 1
            is_too_long = pages > _MAX_PAGES_BEFORE.get(kind, _MAX_SECTION_PAGES)
            if chapters == 0 or (is_too_long and items[-1].heading is None):
                return
            items.append(queue.popleft())
            pages += self._estimate_pages(items[-1:])

    def _fit(
        self, layout: LaidOutSection, *, ends_at_break: bool = False, may_grow: bool = False
    ) -> LaidOutSection:
        """Return the section spaced a little closer or wider, if that leaves less of its pages empty."""
        *inner_gaps, last_gap = layout.gaps
        is_long = len(inner_gaps) * self._renderer.page.columns >= _TOO_MANY_COLUMNS_TO_FIT
        if is_long or (ends_at_break and not inner_gaps):
            return layout
        has_hole = max(inner_gaps, default=0) > _ACCEPTABLE_GAP
        could_save_a_page = bool(inner_gaps) and 1 - last_gap - sum(inner_gaps) < 0.16 * len(inner_gaps)
        could_fill_last_page = _ACCEPTABLE_GAP < last_gap < (0.48 if may_grow else 0.6)
        fits = []
        if has_hole or could_save_a_page:
            fits += ["close", "closer"]
        if has_hole or could_fill_last_page:
            fits.append("wider")
        best = layout
        for place, fit in enumerate(fits):
            self._expect(*(replace(layout.section, fit=each) for each in fits[place : place + 2]))
            trial = self._lay_out(replace(layout.section, fit=fit))
            if _waste(trial) < _waste(best) - 0.01 and trial.page_count <= layout.page_count:
                best = trial
            if max(best.gaps) <= _ACCEPTABLE_GAP or best.page_count < layout.page_count:
                break
        return best

    def _add_notes(self, layout: LaidOutSection) -> LaidOutSection:
        """Return the section with the space that a break of ours leaves over ruled for notes."""
        gap = layout.gaps[-1]
        ends_in_footnotes = layout.last_page not in layout.end_pages.values()
        if gap < _MIN_NOTES_GAP or ends_in_footnotes or layout.page_count > _MAX_SECTION_PAGES:
            return layout
        page = self._renderer.page
        if page.columns > 1:
            gap -= 0.12  # Balanced columns end a little lower than their mean.
        with_notes = self._lay_out(replace(layout.section, notes_height=gap * page.text_height))
        return with_notes if with_notes.last_page == layout.last_page else layout

    def _lay_out_before_map(self, items: list[FlowItem], queue: deque[FlowItem]) -> LaidOutSection:
        """Lay out what comes before a map, which tops a page, so that its key lies on the same spread.

        Asides, such as rumors and wanderers, may move behind the key, and rooms may move before the map.
        """
        maps = _take_run(queue, "map")
        rooms = _take_run(queue, "room")
        asides: list[FlowItem] = []
        while items[-1].kind == "aside":
            asides.insert(0, items.pop())
        layout = self._lay_out_items([*items, *asides])
        text_end = layout.end_pages.get(items[-1].id, layout.last_page)
        if is_right_page(text_end):
            # The map is next, on a left page. Asides that don't fit here follow the key.
            if layout.last_page == text_end + 1:
                for fit in ("close", "closer"):
                    trial = self._lay_out(replace(layout.section, fit=fit))
                    if trial.last_page == text_end:
                        queue.extendleft(reversed([*maps, *rooms]))
                        return trial
            before_map = _items_ending_by(text_end, asides, layout)
        elif is_right_page(layout.last_page) and layout.gaps[-1] < 0.5:
            before_map = asides
        else:
            # The key starts here, on the left, unless a right page of asides would keep it from running over.
            before_map = _items_ending_by(text_end, rooms, self._lay_out_items([*items, *rooms[:_MAX_ROOMS]]))
            if (
                is_right_page(layout.last_page)
                and len(rooms) <= _MAX_ROOMS
                and self._lay_out_items([*maps, *rooms[len(before_map) :]]).page_count > 1
                and self._lay_out_items([*maps, *rooms]).page_count <= 2
            ):
                before_map = asides
        placed_ids = {item.id for item in before_map}
        queue.extendleft(reversed([item for item in (*maps, *rooms, *asides) if item.id not in placed_ids]))
        if before_map != asides:
            layout = self._lay_out_items([*items, *before_map])
        fitted = self._fit(layout)
        return fitted if fitted.last_page == layout.last_page else layout

    def _append_ending(self) -> None:
        """Put the colophon on the back cover, where there is one. Before it, fill a booklet with notes."""
        settings, renderer = self._manuscript.settings, self._renderer
        is_mini = "mini" in (settings.size, settings.impose)
        if (
            is_mini
            and self._page_count == MINI_PAGES
            and self._manuscript.has_cover
            and not self._layouts[-1].section.html
        ):
            # No page is left for a back cover, so the colophon joins the text.
            last = self._layouts.pop().section
            section = replace(last, items=(*last.items, renderer.colophon_item()), notes_height=0, fit="")
            self._append(self._fit(self._lay_out(section)))
        elif self._manuscript.has_cover and not (is_mini and self._page_count > MINI_PAGES):
            back = self._back_cover()
            if settings.impose or settings.bleed:
                self._fill_sheets(MINI_PAGES if is_mini else _PAGES_PER_BOOKLET_SHEET, still_to_come=1)
            self._append(self._lay_out(back))
        elif settings.bleed and not (is_mini and self._page_count > MINI_PAGES):
            self._fill_sheets(_PAGES_PER_BOOKLET_SHEET, still_to_come=0)
        if is_mini and self._page_count > MINI_PAGES:
            raise mini_overflow_error(self._manuscript, self._layouts)

    def _fill_sheets(self, pages_per_sheet: int, *, still_to_come: int) -> None:
        """Add pages for notes, so that the zine will end with a whole sheet."""
        for _ in range(-(self._page_count + still_to_come) % pages_per_sheet):
            self._append(self._lay_out(ZineSection(notes_height=self._renderer.page.text_height)))

    def _back_cover(self) -> ZineSection:
        """Return the back cover. A blurb and colophon that are too long for it go on pages before it."""
        renderer = self._renderer
        for fit in ("", "crowded"):
            back = ZineSection(html=renderer.render_template("back", fit=fit))
            is_short = len(self._manuscript.blurb + self._manuscript.colophon.text) < _SURELY_FITS_THE_BACK
            if (is_short and renderer.page.width > 120) or not self._lay_out(back).overflowing:
                return back
        blurb = FlowItem("blurb", renderer.render_template("blurb"), 1, "_blurb")
        self._append(self._lay_out(ZineSection((blurb, replace(renderer.colophon_item(), loose=True)))))
        return ZineSection(html=renderer.render_template("back", fit="bare"))

    def _correct_page_numbers(self) -> bool:
        """Lay out again each section that printed a wrong page number. Return whether there was any."""
        old_layouts = self._layouts
        for old in [each for each in old_layouts if not each.kept_indexes][:2]:
            self._layouter.expect(old.section, old.first_page, self._positions)
        self._layouts = []
        changed = False
        for old in old_layouts:
            references = page_numbers(old.page_references, self._positions)
            has_moved = old.first_page != self._page_count + 1
            if old.kept_indexes and old.page_references == references and not has_moved:
                self._layouts.append(old)
                continue
            layout = self._lay_out(old.section)
            self._layouter.keep(layout)
            layout.document = None
            self._layouts.append(layout)
            self._positions |= layout.positions
            changed = True
        return changed


def _waste(layout: LaidOutSection) -> float:
    """Return a score for empty space, in which one large gap counts for more than several small ones."""
    return sum(gap**2 for gap in layout.gaps)


def _items_ending_by(page: int, items: list[FlowItem], layout: LaidOutSection) -> list[FlowItem]:
    return [item for item in items if layout.end_pages.get(item.id, page + 1) <= page]


def _take_run(queue: deque[FlowItem], kind: str) -> list[FlowItem]:
    """Remove and return the items of this kind at the front of the queue."""
    items = []
    while queue and queue[0].kind == kind:
        items.append(queue.popleft())
    return items


def typeset_pdf(manuscript: Manuscript, progress: Progress | None = None) -> bytes:
    """Return the zine as a PDF in reading order."""
    with open_lanes(manuscript) as lanes:
        return _Typesetter(manuscript, progress, lanes).typeset()


def typeset_again(
    manuscript: Manuscript, memory: LayoutMemory, progress: Progress | None = None
) -> tuple[bytes, list[LaidOutSection]]:
    """Return the same pages as `typeset_pdf`, and their sections. Only what `memory` lacks is laid out."""
    typesetter = _Typesetter(manuscript, progress, memory)
    return typesetter.typeset(), typesetter.layouts
