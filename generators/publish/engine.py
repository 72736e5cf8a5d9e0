"""WeasyPrint: HTML in, PDF out. It is imported late, since that is slow."""

import atexit
import contextlib
import logging
import re
import sys
import threading
import weakref
from collections.abc import Iterator
from functools import cache, lru_cache, partial
from typing import Any, NamedTuple

from ..errors import HackpressError
from ..gc_pause import paused_collector
from .engine_log import EngineLog
from .fonts import ART_FAMILIES, all_fonts, font_data, linked_css

_FIT_PREFIX = "fit-"
_PRIVATE_LETTER = re.compile(rb"> <[ef][0-9a-f]{3}>")  # In a line of a font's ToUnicode map.
PIXELS_PER_MM = 96 / 25.4
_INSTALL_PANGO = {
    "linux": "sudo apt install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0 (on Debian and Ubuntu; "
    "elsewhere, your system's pango package)",
    "darwin": "brew install pango. On Apple Silicon, also run this before hackpress: "
    "export DYLD_FALLBACK_LIBRARY_PATH=/opt/homebrew/lib",
    "win32": "install MSYS2, then run: pacman -S mingw-w64-ucrt-x86_64-pango",
}

# Layouts share their font configuration, which Pango does not let two threads use at once.
_lock = threading.RLock()
_font_configurations: weakref.WeakSet[Any] = weakref.WeakSet()
_spare_fonts: list[Any] = []


class PangoMissing(HackpressError):
    """PDF can't be made on this computer yet."""


class LayoutJob(NamedTuple):
    html: str
    css: str
    forms: bool = False
    allow_overflow: bool = False  # Write the PDF even if something overflowed.
    # The last pages are no pages of their own: each is painted on those at these indexes.
    overlays: tuple[tuple[int, ...], ...] = ()


class LayoutResult(NamedTuple):
    pdf: bytes  # Empty if something overflowed, unless the job allows that.
    overflowed: frozenset[int]  # The `unit` of each face that did.
    unprinted: frozenset[str] = frozenset()  # The letters that no font has.


@cache
def load_weasyprint() -> Any:
    """Import WeasyPrint, which is slow. Without Pango, it prints a notice of its own."""
    try:
        with _lock, paused_collector():
            import weasyprint  # noqa: PLC0415 (WeasyPrint)
    except OSError as error:
        # This is how cffi reports a missing shared library, and those that WeasyPrint loads come with Pango.
        if "cannot load library" not in str(error):
            raise _broken_installation(error) from error
        line = _INSTALL_PANGO.get(sys.platform, _INSTALL_PANGO["linux"])
        cause = "PDF needs the Pango library, which is not installed."
        raise PangoMissing(cause, hint=f"To get it: {line}") from None
    except ImportError as error:
        raise _broken_installation(error) from error
    for name in ("weasyprint", "fontTools", "pikepdf"):
        logging.getLogger(name).addHandler(logging.NullHandler())
    return weasyprint


def _broken_installation(error: Exception) -> HackpressError:
    cause = f"PDF needs WeasyPrint, which can't be loaded: {error}."
    return HackpressError(cause, hint="Install hackpress again, in a new virtual environment.")


@cache
def _url_fetcher() -> Any:
    """Return a fetcher that reads only our fonts. Users' pictures and styles arrive inside the document."""
    allowed = {font.path.as_uri(): font for font in all_fonts()}

    def fetch(self: Any, url: str, headers: Any = None) -> Any:
        if url in allowed:
            return load_weasyprint().urls.URLFetcherResponse(url, font_data(allowed[url]))
        if url.startswith("data:"):
            return load_weasyprint().urls.URLFetcher.fetch(self, url, headers)
        raise load_weasyprint().urls.FatalURLFetchingError(url)

    return type("FontsOnlyFetcher", (load_weasyprint().urls.URLFetcher,), {"fetch": fetch})()


@lru_cache(maxsize=4)
def _style_sheet_and_fonts(css: str) -> tuple[Any, Any]:
    fonts = _spare_fonts.pop() if _spare_fonts else _our_fonts()
    return load_weasyprint().CSS(string=css, font_config=fonts, url_fetcher=_url_fetcher()), fonts


def warm_up() -> None:
    """Do now what the first layout would have to, whatever its styles."""
    with _using_weasyprint(None):
        _spare_fonts.append(_our_fonts())


def _our_fonts() -> Any:
    fonts = _font_configuration()
    load_weasyprint().CSS(string=linked_css(), font_config=fonts, url_fetcher=_url_fetcher())
    return fonts


def _font_configuration() -> Any:
    fonts = load_weasyprint().text.fonts.FontConfiguration()
    _font_configurations.add(fonts)
    return fonts


@atexit.register
def _remove_font_copies() -> None:
    """Delete WeasyPrint's temporary fonts. It does so when they are collected, and has no other way."""
    for fonts in _font_configurations:
        fonts.__del__()


@contextlib.contextmanager
def _using_weasyprint(log: EngineLog | None) -> Iterator[None]:
    """Wait for any other thread's layout to end, and report a link that was refused."""
    weasyprint = load_weasyprint()
    try:
        with _lock, paused_collector(), log.listening() if log else contextlib.nullcontext():
            yield
    except weasyprint.urls.FatalURLFetchingError as error:
        link = str(error)[:200]
        cause = f"A template, style or picture asks for {link}, and nothing is fetched."
        raise HackpressError(cause, hint="Use a file beside it.") from None


def check_css(css: str) -> list[str]:
    """Return WeasyPrint's warnings about a style sheet and its fonts."""
    log = EngineLog()
    with _using_weasyprint(log):
        fonts = _font_configuration()
        load_weasyprint().CSS(string=css, font_config=fonts, url_fetcher=_url_fetcher())
    return log.messages


def lay_out(job: LayoutJob, log: EngineLog | None = None) -> Any:
    """Lay out the pages, and return WeasyPrint's `Document`."""
    # Style sheets are parsed once for many jobs, so `check_css` reports on them.
    with _using_weasyprint(None):
        style_sheet, fonts = _style_sheet_and_fonts(job.css)
    with _using_weasyprint(log):
        page = load_weasyprint().HTML(string=job.html, url_fetcher=_url_fetcher())
        return page.render(stylesheets=[style_sheet], font_config=fonts, pdf_forms=job.forms)


def _keep_art_out_of_text(document: Any, pdf: Any) -> None:
    """Make each icon and drawing count as a space, so that copying and searching pass it by."""
    names = tuple(family.replace(" ", "-").encode() for family in ART_FAMILIES.values())
    for each in pdf.objects:
        if isinstance(each, dict) and "ToUnicode" in each and each["BaseFont"][8:].startswith(names):
            mapping = pdf.objects[int(each["ToUnicode"].split()[0])]
            mapping.stream = [_PRIVATE_LETTER.sub(b"> <0020>", line) for line in mapping.stream]


def _finish(document: Any, pdf: Any) -> None:
    _keep_art_out_of_text(document, pdf)
    # Whatever has a back sets its own flip later.
    pdf.catalog["ViewerPreferences"] = "<</PrintScaling /None /Duplex /Simplex>>"


def write_pdf(document: Any, *, forms: bool = False, log: EngineLog | None = None) -> bytes:
    with _using_weasyprint(log):
        pdf: bytes = document.write_pdf(pdf_forms=forms, finisher=_finish)
    return pdf


def _with_overlays(document: Any, overlays: tuple[tuple[int, ...], ...]) -> Any:
    def paint_both(paint: Any, overlay: Any, *args: Any, **keywords: Any) -> None:
        paint(*args, **keywords)
        overlay.paint(*args, **keywords)

    pages = document.pages[: len(document.pages) - len(overlays)]
    for overlay, indexes in zip(document.pages[len(pages) :], overlays, strict=True):
        for index in indexes:
            pages[index].paint = partial(paint_both, pages[index].paint, overlay)
    return document.copy(pages)


def render_pdf(job: LayoutJob) -> LayoutResult:
    """Lay out the pages, and return the PDF or else what overflowed.

    A box whose id is fit-UNIT-LIMIT-... has overflowed if it ends more than LIMIT mm down its page.
    """
    log = EngineLog()
    with paused_collector():
        document = lay_out(job)
        overflowed = set()
        for page in document.pages:
            for name in [name for name in page.anchors if name.startswith(_FIT_PREFIX)]:
                _, unit, limit, *_ = name.split("-")
                bottom = page.anchors.pop(name)[3] / PIXELS_PER_MM
                if bottom > float(limit) + 0.3:
                    overflowed.add(int(unit))
        if job.overlays:
            document = _with_overlays(document, job.overlays)
        pdf = write_pdf(document, forms=job.forms, log=log) if job.allow_overflow or not overflowed else b""
    return LayoutResult(pdf, frozenset(overflowed), frozenset(log.unprinted))
