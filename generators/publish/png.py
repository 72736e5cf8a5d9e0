"""Pages of a PDF as PNG pictures, each of an exact size for its dpi. Lengths are mm."""

import contextlib
import io
import threading
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from .. import limits
from ..errors import OptionError, mention
from ..press.sizes import Rect, Size
from .exported import check_single
from .settings import Progress

USUAL_DPI = 300
MM_PER_INCH = 25.4
_POINTS_PER_MM = 72 / MM_PER_INCH
_SMOOTHING = 4  # A round edge is drawn so many times as large, and then reduced.

pdfium_lock = threading.Lock()  # PDFium must not be called by two threads at once.


class Cut(NamedTuple):
    """The part of a page that becomes one picture."""

    page: int  # From 0.
    area: Rect
    is_round: bool = False  # Its corners are transparent.
    is_gray: bool = False  # It has no color, so its file can be half the size.


def checked_dpi(dpi: int | None, usual: int = USUAL_DPI) -> int:
    return usual if dpi is None else limits.check_range(mention("dpi"), dpi, limits.MIN_DPI, limits.MAX_DPI)


def pixel_size(size: Size, dpi: int) -> tuple[int, int]:
    """Return the nearest whole pixels. A PDF's rounding of a size must not tip a half either way."""
    width, height = (max(1, int(length / MM_PER_INCH * dpi + 0.501)) for length in size)
    return width, height


def check_pictures(sizes: Iterable[Size], dpi: int, *, single: bool = False) -> None:
    """Refuse pictures that are too large, one by one or together. With `single`, refuse more than one."""
    pixels = [pixel_size(size, dpi) for size in sizes]
    if single:
        check_single(len(pixels), "picture")
    for width, height in pixels:
        if width * height > limits.MAX_PICTURE_PIXELS or max(width, height) > limits.MAX_PICTURE_SIDE:
            raise OptionError(
                f"At {mention('dpi')} {dpi}, a picture would be {width:,} × {height:,} pixels. The limit is "
                f"{limits.MAX_PICTURE_PIXELS:,} pixels, and {limits.MAX_PICTURE_SIDE:,} on a side.",
                hint="Use a lower one.",
            )
    if sum(width * height for width, height in pixels) > limits.MAX_PIXELS:
        raise OptionError(
            f"At {mention('dpi')} {dpi}, these pictures would pass the limit of "
            f"{limits.MAX_PIXELS:,} pixels in all.",
            hint="Use a lower one, or ask for fewer.",
        )


def whole_pages(pdf: bytes) -> list[Cut]:
    import pypdfium2  # noqa: PLC0415 (PDFium)

    with pdfium_lock, contextlib.closing(pypdfium2.PdfDocument(pdf)) as document:
        sizes = [document.get_page_size(index) for index in range(len(document))]
    return [
        Cut(index, Rect(0, 0, width / _POINTS_PER_MM, height / _POINTS_PER_MM))
        for index, (width, height) in enumerate(sizes)
    ]


def as_pngs(
    pdf: bytes,
    cuts: Sequence[Cut],
    dpi: int,
    progress: Progress | None = None,
    *,
    single: bool = False,
    credit: str = "",
) -> list[bytes]:
    """Return a picture of each cut. Its file holds its dpi, and the `credit`."""
    import pypdfium2  # noqa: PLC0415 (PDFium)

    check_pictures((Size(cut.area.width, cut.area.height) for cut in cuts), dpi, single=single)
    pngs = []
    with pdfium_lock, contextlib.closing(pypdfium2.PdfDocument(pdf)) as document:
        for cut in cuts:
            with contextlib.closing(document[cut.page]) as page:
                picture = _draw(page, cut.area, dpi)
            picture = picture.convert("L") if cut.is_gray else picture
            pngs.append(_encode(_rounded(picture) if cut.is_round else picture, dpi, credit))
            if progress:
                progress(len(pngs), len(cuts))
    return pngs


def _draw(page: Any, area: Rect, dpi: int) -> Any:
    """Return an area as Pillow's image. PDFium's own scaling would round each side up."""
    import pypdfium2  # noqa: PLC0415 (PDFium)

    raw = pypdfium2.raw
    width, height = pixel_size(Size(area.width, area.height), dpi)
    across, down = width / area.width, height / area.height
    matrix = raw.FS_MATRIX(
        across / _POINTS_PER_MM, 0, 0, down / _POINTS_PER_MM, -area.x * across, -area.y * down
    )
    with contextlib.closing(pypdfium2.PdfBitmap.new_native(width, height, raw.FPDFBitmap_BGR)) as bitmap:
        bitmap.fill_rect((255, 255, 255, 255), 0, 0, width, height)
        raw.FPDF_RenderPageBitmapWithMatrix(bitmap, page, matrix, raw.FS_RECTF(0, 0, width, height), 0)
        return bitmap.to_pil()


def _rounded(picture: Any) -> Any:
    from PIL import Image, ImageDraw  # noqa: PLC0415 (Pillow)

    mask = Image.new("L", (picture.width * _SMOOTHING, picture.height * _SMOOTHING))
    ImageDraw.Draw(mask).ellipse((0, 0, mask.width - 1, mask.height - 1), fill=255)
    picture.putalpha(mask.reduce(_SMOOTHING))
    return picture


def _encode(picture: Any, dpi: int, credit: str) -> bytes:
    from PIL.PngImagePlugin import PngInfo  # noqa: PLC0415 (Pillow)

    notes, file = PngInfo(), io.BytesIO()
    if credit:
        notes.add_text("Comment", credit)
    picture.save(file, "PNG", dpi=(dpi, dpi), pnginfo=notes)
    return file.getvalue()
