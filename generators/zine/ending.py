"""A zine's last pages: the colophon, the back cover, and notes that fill a booklet's sheets."""

from msgspec.structs import replace

from ..press.booklet import MINI_PAGES
from .items import FlowItem
from .layout_notes import mini_overflow_error
from .section_layout import ZineSection
from .section_list import SectionList
from .spacing import best_fit

_SURELY_FITS_THE_BACK = 150  # Letters of blurb and colophon.
_PAGES_PER_BOOKLET_SHEET = 4


def append_ending(sections: SectionList) -> None:
    """Put the colophon on the back cover, where there is one. Before it, fill a booklet with notes."""
    settings, renderer = sections.manuscript.settings, sections.renderer
    is_mini = "mini" in (settings.size, settings.impose)
    if (
        is_mini
        and sections.page_count == MINI_PAGES
        and sections.manuscript.has_cover
        and not sections.layouts[-1].section.html
    ):
        # No page is left for a back cover, so the colophon joins the text.
        last = sections.layouts.pop().section
        section = replace(last, items=(*last.items, renderer.colophon_item()), notes_height=0, fit="")
        sections.append(best_fit(sections, sections.lay_out(section)))
    elif sections.manuscript.has_cover and not (is_mini and sections.page_count > MINI_PAGES):
        back = _back_cover(sections)
        if settings.impose or settings.bleed:
            _fill_sheets(sections, MINI_PAGES if is_mini else _PAGES_PER_BOOKLET_SHEET, still_to_come=1)
        sections.append(sections.lay_out(back))
    elif settings.bleed and not (is_mini and sections.page_count > MINI_PAGES):
        _fill_sheets(sections, _PAGES_PER_BOOKLET_SHEET, still_to_come=0)
    if is_mini and sections.page_count > MINI_PAGES:
        raise mini_overflow_error(sections.manuscript, sections.layouts)


def _fill_sheets(sections: SectionList, pages_per_sheet: int, *, still_to_come: int) -> None:
    """Add pages for notes, so that the zine will end with a whole sheet."""
    for _ in range(-(sections.page_count + still_to_come) % pages_per_sheet):
        sections.append(sections.lay_out(ZineSection(notes_height=sections.page.text_height)))


def _back_cover(sections: SectionList) -> ZineSection:
    """Return the back cover. A blurb and colophon that are too long for it go on pages before it."""
    renderer = sections.renderer
    for fit in ("", "crowded"):
        back = ZineSection(html=renderer.render_template("back", fit=fit))
        is_short = len(sections.manuscript.blurb + sections.manuscript.colophon.text) < _SURELY_FITS_THE_BACK
        if (is_short and renderer.page.width > 120) or not sections.lay_out(back).overflowing:
            return back
    blurb = FlowItem("blurb", renderer.render_template("blurb"), 1, "_blurb")
    sections.append(sections.lay_out(ZineSection((blurb, replace(renderer.colophon_item(), loose=True)))))
    return ZineSection(html=renderer.render_template("back", fit="bare"))
