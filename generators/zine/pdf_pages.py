"""A page of the author's own PDF: as it is in our PDF, and as a picture in the other formats."""

import contextlib
from collections.abc import Sequence

from pikepdf import Array, Dictionary, Name, Page, Pdf, Stream

from ..errors import HackpressError
from ..press.document import open_pdf, pdf_bytes, set_pages
from ..press.flatten import flatten
from ..press.sheets import SheetSide, SourcePage
from ..press.sizes import Rect, Size
from ..publish.png import pdfium_lock
from ..words import count_noun
from .raster import Raster, as_png, clean_jpeg

_DOTS_PER_POINT = 200 / 72
_MAX_PIXELS = 3_000  # On the longer side.
_SAME_SIZE = 1.0  # mm


def extract_page(data: bytes, name: str, number: int) -> tuple[bytes, int]:
    """Return one page as a PDF of its own, with no metadata, and the number of pages that there were."""
    with open_pdf(data, name) as pdf, Pdf.new() as single:
        page_count = len(pdf.pages)
        if not 1 <= number <= page_count:
            raise HackpressError(f"{name} has {count_noun(page_count, 'page')}, and so no page {number}.")
        page = pdf.pages[number - 1]
        for other in pdf.pages:
            if other.obj.objgen != page.obj.objgen and Name.Annots in other.obj:
                del other.obj.Annots
        flatten(pdf, name)
        page.remove_unreferenced_resources()
        source = SourcePage(pdf, page)
        side = SheetSide(source.size)
        whole = Rect(0, 0, *source.size)
        side.place(source, whole, whole)
        set_pages(single, [Page(single.copy_foreign(side.as_page(pdf).obj))])
        for each in single.objects:
            if isinstance(each, Dictionary | Stream):
                for key in {"/Metadata", "/PieceInfo"}.intersection(each.keys()):
                    del each[key]
            if isinstance(each, Stream) and each.get(Name.Filter) in (
                Name.DCTDecode,
                Array([Name.DCTDecode]),
            ):
                each.write(clean_jpeg(each.read_raw_bytes()), filter=Name.DCTDecode)
        return pdf_bytes(single), page_count


def render_page(single: bytes) -> Raster:
    import pypdfium2  # noqa: PLC0415 (PDFium)

    with pdfium_lock, contextlib.closing(pypdfium2.PdfDocument(single)) as pdf:
        page = pdf[0]
        bitmap = page.render(scale=min(_DOTS_PER_POINT, _MAX_PIXELS / max(page.get_size())))
        raster = as_png(bitmap.to_pil())
        bitmap.close()
        return raster


def draw_pages(zine: bytes, singles: Sequence[tuple[int, bytes]], size: Size, margin: float) -> bytes:
    """Return the zine with each of these PDFs drawn on the empty page of its number, as large as fits."""
    with contextlib.ExitStack() as stack:
        pdf = stack.enter_context(open_pdf(zine, "The zine"))
        for number, data in singles:
            single = stack.enter_context(open_pdf(data, "A page"))
            source = SourcePage(single, single.pages[0])
            source.form = pdf.copy_foreign(source.form)
            # A page that was made for this size has its own margins.
            is_same = all(abs(ours - its) < _SAME_SIZE for ours, its in zip(size, source.size, strict=True))
            border = 0 if is_same else 2 * margin
            scale = min(
                (size.width - border) / source.size.width, (size.height - border) / source.size.height
            )
            side = SheetSide(size)
            side.place(source, Rect(0, 0, *size), Rect(0, 0, *size), scale=scale)
            drawn, page = side.as_page(pdf).obj, pdf.pages[number - 1].obj
            page.Contents, page.Resources = drawn.Contents, drawn.Resources
        return pdf_bytes(pdf)
