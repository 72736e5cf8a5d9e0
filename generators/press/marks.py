"""Crop marks and page boxes for a print shop."""

from pikepdf import Name, Page, Pdf, Rectangle

from ..errors import OptionError
from .document import POINTS, gap, grown, opened, operands, page_box, saved
from .sizes import check_bleed

_LEAST_GAP = 3.0  # mm from the trim, so that a slightly crooked cut leaves no mark on the page.
_LENGTH = 5.0
_BORDER = 2.0


def add_crop_marks(pdf: bytes, *, bleed: float) -> bytes:
    """Widen each page for marks outside its bleed.

    A page's trim is its TrimBox if that is smaller than the page, or else `bleed` mm in from each edge.
    """
    check_bleed(bleed)
    with opened(pdf, "The document") as document:
        for page in document.pages:
            _mark(document, page, bleed * POINTS)
        return saved(document)


def _mark(pdf: Pdf, page: Page, bleed: float) -> None:
    media, trim = page_box(page), page_box(page, "/TrimBox")
    if media.width - trim.width < 0.01 and media.height - trim.height < 0.01:
        if 2 * bleed >= min(media.width, media.height):
            raise OptionError(f"--bleed {bleed / POINTS:g} leaves nothing of the page. Use less.")
        trim = grown(media, -bleed)
    bleed = min(bleed, gap(trim, media))
    inked = grown(trim, bleed)
    start = max(bleed + POINTS, _LEAST_GAP * POINTS)
    end = start + _LENGTH * POINTS
    window = operands(inked.llx, inked.lly, inked.width, inked.height)
    page.contents_add(pdf.make_stream(f"q {window} re W n\n".encode()), prepend=True)
    page.contents_add(pdf.make_stream(f"\nQ q 0 G 0.25 w {_corners(trim, start, end)} Q".encode()))
    # The page grows outward and its contents stay put, so links and bookmarks still point true.
    sheet = grown(trim, end + _BORDER * POINTS)
    for key, box in (
        (Name.MediaBox, sheet),
        (Name.CropBox, sheet),
        (Name.BleedBox, inked),
        (Name.TrimBox, trim),
    ):
        page.obj[key] = box.as_array()


def _corners(trim: Rectangle, start: float, end: float) -> str:
    return " ".join(
        f"{operands(x + across * start, y)} m {operands(x + across * end, y)} l S "
        f"{operands(x, y + up * start)} m {operands(x, y + up * end)} l S"
        for x, across in ((trim.llx, -1), (trim.urx, 1))
        for y, up in ((trim.lly, -1), (trim.ury, 1))
    )
