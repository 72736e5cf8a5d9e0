"""Fitting a section to its pages, by setting it closer or wider, or by ruling what is left for notes."""

from collections.abc import Sequence
from itertools import pairwise

from msgspec.structs import replace

from ..publish.zine_page import ZinePage
from .items import FlowItem
from .section_layout import LaidOutSection, ZineSection
from .section_list import SectionList

MAX_SECTION_PAGES = 60
_TOO_MANY_COLUMNS_TO_FIT = 8  # A section that fills so many is not laid out again with other spacing.
_TOO_MANY_COLUMNS_TO_GUESS = 16  # The same by `estimate_pages`, which is high.
_ACCEPTABLE_GAP = 0.26
CHAPTER_GAP = 0.38  # Where more of a page is left, the next chapter starts on it. As in sizes.css.j2.
_MIN_NOTES_GAP = CHAPTER_GAP


def estimate_pages(page: ZinePage, items: Sequence[FlowItem]) -> float:
    """Return a guess at the pages that items fill. For all but prose it is a high one."""
    letters_per_page = page.letters(page.text_width) * page.lines
    return sum(
        0.3 if item.kind in ("figure", "map", "plan") else (len(item.html) + 80) / letters_per_page
        for item in items
    )


def lay_out_items(sections: SectionList, items: Sequence[FlowItem]) -> LaidOutSection:
    """Lay out items. One that is too tall to share a page with its heading is split, not moved on."""
    layout = _lay_out_with_next_fit(sections, ZineSection(tuple(items), sections.chapter))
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
    return _lay_out_with_next_fit(sections, ZineSection(loosened, sections.chapter))


def _lay_out_with_next_fit(sections: SectionList, section: ZineSection) -> LaidOutSection:
    """Lay out a section. Meanwhile the other lane tries the spacing that `best_fit` most often picks."""
    if estimate_pages(sections.page, section.items) * sections.page.columns < _TOO_MANY_COLUMNS_TO_GUESS:
        sections.expect(section, replace(section, fit="wider"))
    return sections.lay_out(section)


def best_fit(
    sections: SectionList, layout: LaidOutSection, *, ends_at_break: bool = False, may_grow: bool = False
) -> LaidOutSection:
    """Return the section spaced a little closer or wider, if that leaves less of its pages empty."""
    *inner_gaps, last_gap = layout.gaps
    is_long = len(inner_gaps) * sections.page.columns >= _TOO_MANY_COLUMNS_TO_FIT
    if is_long or (ends_at_break and not inner_gaps):
        return layout
    has_hole = max(inner_gaps, default=0) > _ACCEPTABLE_GAP
    could_save_a_page = bool(inner_gaps) and 1 - last_gap - sum(inner_gaps) < 0.16 * len(inner_gaps)
    could_fill_last_page = _ACCEPTABLE_GAP < last_gap < (0.48 if may_grow else 0.6)
    fits = []
    if could_save_a_page:
        fits += ["close", "closer"]
    if has_hole or could_fill_last_page:
        fits.append("wider")
    best = layout
    for place, fit in enumerate(fits):
        sections.expect(*(replace(layout.section, fit=each) for each in fits[place : place + 2]))
        trial = sections.lay_out(replace(layout.section, fit=fit))
        if _waste(trial) < _waste(best) - 0.01 and trial.page_count <= layout.page_count:
            best = trial
        if max(best.gaps) <= _ACCEPTABLE_GAP or best.page_count < layout.page_count:
            break
    return best


def _waste(layout: LaidOutSection) -> float:
    """Return a score for empty space, in which one large gap counts for more than several small ones."""
    return sum(gap**2 for gap in layout.gaps)


def with_notes(sections: SectionList, layout: LaidOutSection) -> LaidOutSection:
    """Return the section with the space that a break of ours leaves over ruled for notes."""
    gap = layout.gaps[-1]
    ends_in_footnotes = layout.last_page not in layout.end_pages.values()
    if gap < _MIN_NOTES_GAP or ends_in_footnotes or layout.page_count > MAX_SECTION_PAGES:
        return layout
    page = sections.page
    if page.columns > 1:
        gap -= 0.12  # Balanced columns end a little lower than their mean.
    ruled = sections.lay_out(replace(layout.section, notes_height=gap * page.text_height))
    return ruled if ruled.last_page == layout.last_page else layout
