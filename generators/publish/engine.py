"""WeasyPrint: HTML in, PDF out. It is imported late, since that takes most of a second."""

import contextlib
import gc
import io
import sys
import weakref
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any, NamedTuple

from ..errors import HackpressError
from .fonts import all_fonts, linked_css
from .importing import shortcuts

FIT = "fit-"
PIXELS_PER_MM = 96 / 25.4
_INSTALL = {
    "linux": "sudo apt install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0 (on Debian and Ubuntu; "
    "elsewhere, your system's pango package)",
    "darwin": "brew install pango",
    "win32": "install MSYS2, then run: pacman -S mingw-w64-ucrt-x86_64-pango",
}

_configurations: weakref.WeakSet[Any] = weakref.WeakSet()


class PangoMissing(HackpressError):
    """PDF can't be made on this computer yet."""


class LayoutJob(NamedTuple):
    html: str
    css: str
    forms: bool = False
    insist: bool = False  # Write the PDF even if something overflowed.


class LayoutResult(NamedTuple):
    pdf: bytes
    overflowed: frozenset[int]


@cache
def load_weasyprint() -> Any:
    try:
        # Without Pango it prints a banner to standard output, where our document may be going.
        with (
            paused_collector(),
            shortcuts(),
            contextlib.redirect_stdout(io.StringIO()),
            contextlib.redirect_stderr(io.StringIO()),
        ):
            import weasyprint
    except (OSError, ImportError):
        line = _INSTALL.get(sys.platform, _INSTALL["linux"])
        raise PangoMissing(
            f"PDF needs the Pango library, which is not installed. To get it: {line}"
        ) from None
    import logging

    for name in ("weasyprint", "fontTools", "pikepdf"):
        logging.getLogger(name).addHandler(logging.NullHandler())
    return weasyprint


@contextlib.contextmanager
def paused_collector() -> Iterator[None]:
    """A layout makes millions of objects and frees none, so collecting meanwhile is wasted."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


@cache
def _fetcher() -> Any:
    """Users' pictures and styles arrive inside the document, so only our fonts are ever read."""
    allowed = {face.path.as_uri() for face in all_fonts()}

    def fetch(self: Any, url: str, headers: Any = None) -> Any:
        if url.startswith("data:") or url in allowed:
            return load_weasyprint().URLFetcher.fetch(self, url, headers)
        raise load_weasyprint().urls.FatalURLFetchingError(url)

    return type("OnlyOurs", (load_weasyprint().URLFetcher,), {"fetch": fetch})()


@lru_cache(maxsize=4)
def _styles(css: str) -> tuple[Any, Any]:
    fonts = load_weasyprint().text.fonts.FontConfiguration()
    _configurations.add(fonts)
    return load_weasyprint().CSS(string=linked_css() + css, font_config=fonts, url_fetcher=_fetcher()), fonts


def clear_fonts() -> None:
    """WeasyPrint copies fonts to a temporary folder, which a process that exits at once would leave."""
    for fonts in _configurations:
        fonts.__del__()


@contextlib.contextmanager
def _no_fetching() -> Iterator[None]:
    try:
        with paused_collector():
            yield
    except load_weasyprint().urls.FatalURLFetchingError as error:
        link = str(error)[:200]
        raise HackpressError(
            f"A template, style or picture asks for {link}, and nothing is fetched. Use a file beside it."
        ) from None


def lay_out(job: LayoutJob) -> Any:
    """WeasyPrint's Document."""
    with _no_fetching():
        sheet, fonts = _styles(job.css)
        page = load_weasyprint().HTML(string=job.html, url_fetcher=_fetcher())
        return page.render(stylesheets=[sheet], font_config=fonts, pdf_forms=job.forms)


def write(document: Any, *, forms: bool = False) -> bytes:
    with _no_fetching():
        pdf: bytes = document.write_pdf(pdf_forms=forms)
    return pdf


def render_pdf(job: LayoutJob) -> LayoutResult:
    """A box whose id is fit-UNIT-LIMIT-... has overflowed if it ends more than LIMIT mm down its page."""
    with paused_collector():
        document, overflowed = lay_out(job), set()
        for page in document.pages:
            for name in [name for name in page.anchors if name.startswith(FIT)]:
                _, unit, limit, *_ = name.split("-")
                if page.anchors.pop(name)[3] / PIXELS_PER_MM > float(limit) + 0.3:
                    overflowed.add(int(unit))
        pdf = write(document, forms=job.forms) if job.insist or not overflowed else b""
    return LayoutResult(pdf, frozenset(overflowed))
