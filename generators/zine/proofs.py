"""A zine's true pages as pictures, made again and again while it is written."""

import contextlib
import io
from hashlib import blake2b
from pathlib import Path
from typing import Any, NamedTuple

from ..publish.settings import Progress
from .layout_memory import LayoutMemory
from .manuscript import Manuscript
from .section_layout import LaidOutSection

_PIXELS_ACROSS = 1100
_PIXELS_ACROSS_IF_LONG = 640  # All pages are held in memory.
_LONG = 100  # Pages.


class Proof(NamedTuple):
    pages: list[bytes]  # As PNG.
    places: list[tuple[int, int]]  # Lines of the zine's file, in order, each with the page that it is on.


class Proofer:
    """Keeps the layouts and pictures of its last builds."""

    def __init__(self) -> None:
        self._memory = LayoutMemory()
        self._pictures: dict[object, bytes] = {}

    def prove(self, manuscript: Manuscript, progress: Progress | None = None) -> Proof:
        import pypdfium2  # noqa: PLC0415 (PDFium)

        from .typeset import typeset_again  # noqa: PLC0415 (pikepdf)

        self._memory.start_build()
        pdf, layouts = typeset_again(manuscript, self._memory, progress)
        width = _PIXELS_ACROSS_IF_LONG if layouts[-1].last_page > _LONG else _PIXELS_ACROSS
        keys = [
            (layout.key, blake2b(layout.section.pdf).digest(), index, width)
            for layout in layouts
            for index in range(layout.page_count)
        ]
        with contextlib.closing(pypdfium2.PdfDocument(pdf)) as document:
            pages = [
                self._pictures.get(key) or page_as_png(document[index], width)
                for index, key in enumerate(keys)
            ]
        self._pictures = dict(zip(keys, pages, strict=True))
        return Proof(pages, _places(manuscript, layouts))


def page_as_png(page: Any, width: int = _PIXELS_ACROSS) -> bytes:
    """Return a picture of a page of PDFium's."""
    picture = page.render(scale=width / page.get_width(), rev_byteorder=True).to_pil()
    red, green, blue = picture.split()[:3]
    is_gray = red.tobytes() == green.tobytes() == blue.tobytes()
    file = io.BytesIO()
    (red if is_gray else picture).save(file, "PNG", compress_level=1)
    return file.getvalue()


def _places(manuscript: Manuscript, layouts: list[LaidOutSection]) -> list[tuple[int, int]]:
    places = {1: 1}
    for layout in layouts:
        for item in layout.section.items:
            at = manuscript.text.locate(item.line)
            if at.line and Path(at.file) == manuscript.source.path:
                position = layout.positions.get(item.id)
                places.setdefault(at.line, position.page if position else layout.first_page)
    return sorted(places.items())
