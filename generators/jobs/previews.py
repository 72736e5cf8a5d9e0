"""A document's printed pages, one by one, for a screen that shows them and replaces those that change."""

from collections.abc import Callable

from ..errors import HackpressError, suggest
from ..kinds import kind_of
from ..model.document import Document
from ..publish import fonts
from ..publish.jinja import templates_in
from ..publish.previews import Page, PageCache, digest
from ..publish.printer import page_css
from ..publish.settings import CustomLook, resolve_print_settings
from ..views.imprint import with_art

__all__ = ["Page", "Previewer", "font_css", "font_file", "style_sheet"]

_ON_A_PHONE = "@media screen and (max-width: 830px)"


def font_css(font_url: Callable[[str], str]) -> str:
    """Return the @font-face rules. `font_url` gets each name that `font_file` takes."""
    return fonts.linked_css(lambda font: font_url(font.file_name))


def font_file(name: str) -> bytes:
    """Return one of our fonts, as TrueType."""
    by_name = {font.file_name: font for font in fonts.all_fonts()}
    if name not in by_name:
        raise HackpressError(f"There is no font '{name[:80]}'.", hint=suggest(name, by_name))
    return fonts.font_data(by_name[name])


def style_sheet(look: CustomLook, font_url: Callable[[str], str]) -> str:
    """Return the CSS of the printed HTML, under which pages keep their true size on any screen."""
    return font_css(font_url) + page_css(look, "screen.css").replace(_ON_A_PHONE, "@media not all")


class Previewer:
    """Makes pages, and remembers the latest few hundred. Threads may share one."""

    def __init__(self) -> None:
        self._cache = PageCache()

    def pages(self, document: Document, look: CustomLook) -> list[Page]:
        """Return the pages as the HTML format prints them. Each side of a card is a page of its own."""
        kind = kind_of(document)
        settings = resolve_print_settings(document.options, kind.layouts, kind.card)
        title, imprint = kind.title(document), with_art(kind.imprint(document), document.rules, settings.art)
        return self._cache.pages(
            kind.runs(kind.for_printing(document), settings, imprint),
            digest(kind.name, document.rules, settings),
            templates_in(look.templates, art=settings.art),
            title=title,
            imprint=imprint,
            fillable=settings.fillable,
        )
