"""WeasyPrint: HTML in, PDF out. It is imported late, since that takes most of a second."""

import contextlib
import logging
import sys
import threading
import weakref
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any, NamedTuple

from ..errors import HackpressError
from ..gc_pause import paused_collector
from .fonts import all_fonts, linked_css

FIT = "fit-"
PIXELS_PER_MM = 96 / 25.4
_INSTALL = {
    "linux": "sudo apt install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0 (on Debian and Ubuntu; "
    "elsewhere, your system's pango package)",
    "darwin": "brew install pango",
    "win32": "install MSYS2, then run: pacman -S mingw-w64-ucrt-x86_64-pango",
}

# Layouts share their font configuration, which Pango does not let two threads use at once.
_lock = threading.RLock()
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
    """Import WeasyPrint, which takes a second or more. Without Pango, it prints a notice of its own."""
    try:
        with paused_collector():
            import weasyprint  # noqa: PLC0415
    except OSError as error:
        # This is how cffi reports a missing shared library, and those that WeasyPrint loads come with Pango.
        if "cannot load library" not in str(error):
            raise _broken_installation(error) from error
        line = _INSTALL.get(sys.platform, _INSTALL["linux"])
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
def _using_weasyprint() -> Iterator[None]:
    """Wait for any other thread's layout to end, and report a link that was refused."""
    weasyprint = load_weasyprint()
    try:
        with _lock, paused_collector():
            yield
    except weasyprint.urls.FatalURLFetchingError as error:
        link = str(error)[:200]
        raise HackpressError(
            f"A template, style or picture asks for {link}, and nothing is fetched. Use a file beside it."
        ) from None


def lay_out(job: LayoutJob) -> Any:
    """WeasyPrint's Document."""
    with _using_weasyprint():
        sheet, fonts = _styles(job.css)
        page = load_weasyprint().HTML(string=job.html, url_fetcher=_fetcher())
        return page.render(stylesheets=[sheet], font_config=fonts, pdf_forms=job.forms)


def write(document: Any, *, forms: bool = False) -> bytes:
    with _using_weasyprint():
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
