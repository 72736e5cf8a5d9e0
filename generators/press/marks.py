"""Crop marks and page boxes for a print shop."""

from pikepdf import Name, Page, Pdf, Rectangle

from ..errors import OptionError, mention
from .document import POINTS_PER_MM, grown, narrowest_border, open_pdf, operands, page_box, pdf_bytes
from .sizes import check_bleed

_MIN_GAP = 3.0  # mm from the trim, so that a slightly crooked cut leaves no mark on the page.
_MARK_LENGTH = 5.0
_BORDER = 2.0


def add_crop_marks(pdf: bytes, *, bleed: float, marks: bool = True) -> bytes:
    """Return the PDF with each page widened for marks outside its bleed, or without `marks` cut to that.

    A page's trim is its TrimBox if that is smaller than the page, or else `bleed` mm in from each edge.
    """
    check_bleed(bleed)
    with open_pdf(pdf, "The document") as document:
        for page in document.pages:
            _mark_page(document, page, bleed * POINTS_PER_MM, marks)
        return pdf_bytes(document)


def _mark_page(pdf: Pdf, page: Page, bleed: float, marks: bool) -> None:
    media = page_box(page)
    trim = page_box(page, "/TrimBox")
    if media.width - trim.width < 0.01 and media.height - trim.height < 0.01:
        if 2 * bleed >= min(media.width, media.height):
            raise OptionError(
                f"{mention('bleed')} {bleed / POINTS_PER_MM:g} leaves nothing of the page.", hint="Use less."
            )
        trim = grown(media, -bleed)
    bleed = min(bleed, narrowest_border(trim, media))
    bleed_box = grown(trim, bleed)
    sheet = _draw_marks(pdf, page, trim, bleed) if marks else bleed_box
    for key, box in (
        (Name.MediaBox, sheet),
        (Name.CropBox, sheet),
        (Name.BleedBox, bleed_box),
        (Name.TrimBox, trim),
    ):
        page.obj[key] = box.as_array()


def _draw_marks(pdf: Pdf, page: Page, trim: Rectangle, bleed: float) -> Rectangle:
    """Draw the marks, and return the sheet that has room for them."""
    start = max(bleed + POINTS_PER_MM, _MIN_GAP * POINTS_PER_MM)
    end = start + _MARK_LENGTH * POINTS_PER_MM
    shown = grown(trim, bleed)
    window = operands(shown.llx, shown.lly, shown.width, shown.height)
    page.contents_add(pdf.make_stream(f"q {window} re W n\n".encode()), prepend=True)
    page.contents_add(pdf.make_stream(f"\nQ q 0 G 0.25 w {_corner_marks(trim, start, end)} Q".encode()))
    # The page grows outward and its contents stay put, so links and bookmarks still point true.
    return grown(trim, end + _BORDER * POINTS_PER_MM)


def _corner_marks(trim: Rectangle, start: float, end: float) -> str:
    return " ".join(
        f"{operands(x + across * start, y)} m {operands(x + across * end, y)} l S "
        f"{operands(x, y + up * start)} m {operands(x, y + up * end)} l S"
        for x, across in ((trim.llx, -1), (trim.urx, 1))
        for y, up in ((trim.lly, -1), (trim.ury, 1))
    )
