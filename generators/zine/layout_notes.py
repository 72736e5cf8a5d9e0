"""What the author should know about the pages as they were laid out."""

from collections.abc import Sequence

from ..errors import HackpressError, warn
from ..press.booklet import MINI_PAGES
from ..publish import fonts
from ..publish.css_notes import warn_of_ignored_css
from .figures import warn_if_coarse, width_in_frame
from .manuscript import Manuscript
from .renderer import FONTS_ADVICE, ZineRenderer
from .section_layout import LaidOutSection, SectionLayouter

_COVER_ART_SHARE = (0.76, 0.55)  # About how much of the cover's width and height its picture has.


def warn_of_layout(
    manuscript: Manuscript,
    renderer: ZineRenderer,
    layouter: SectionLayouter,
    layouts: Sequence[LaidOutSection],
) -> None:
    source, page, log = manuscript.source, renderer.page, layouter.log
    letters = manuscript.fonts.lacking(layouter.letters_used)
    fonts.warn_of_missing_letters(
        letters, log.unprinted, advice=FONTS_ADVICE, locate=manuscript.locate_letters
    )
    warn_of_ignored_css(manuscript.settings.look, renderer.style_sheets)
    for message in dict.fromkeys(log.errors):
        warn(f"in the PDF: {message}", at=source.path)
    if manuscript.cover:
        is_full = source.front_matter.full_cover
        across, down = (1, 1) if is_full else _COVER_ART_SHARE
        width = width_in_frame(manuscript.cover, page.width * across, page.height * down, cropped=is_full)
        warn_if_coarse(manuscript.cover, width, source.locate_key("cover"))
    for layout in layouts:
        lines = {item.id: item.line for item in layout.section.items}
        for name in layout.overflowing:
            if name in lines:
                at = manuscript.text.locate(lines[name])
                warn("this is too tall for the page, and runs off it.", hint="Split it.", at=at)
            elif name == "_cover-end":
                hint = "Shorten the title, the subtitle or the author."
                warn("the cover can't hold all its text.", hint=hint, at=source.locate_key("title"))


def mini_overflow_error(manuscript: Manuscript, layouts: Sequence[LaidOutSection]) -> HackpressError:
    pages_and_lines = [
        (layout.end_pages.get(item.id, 0), item.line)
        for layout in layouts
        for item in layout.section.items
        if item.kind != "ending"
    ]
    overflowing_lines = [line for page, line in pages_and_lines if page > MINI_PAGES]
    if overflowing_lines:
        line = overflowing_lines[0]
        subject = "this"
    else:
        _, line = pages_and_lines[-1]
        subject = "the colophon after this"
    return HackpressError(
        f"a mini-zine holds {MINI_PAGES} pages, and {subject} runs onto a ninth "
        f"({layouts[-1].last_page:,} in all).",
        hint="Shorten the text, or choose another size.",
        at=manuscript.text.locate(line),
    )
