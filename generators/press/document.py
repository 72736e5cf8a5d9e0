"""Opening and saving PDFs, and reading their pages' boxes."""

import contextlib
import io
from collections.abc import Iterator, Sequence

import pikepdf
from pikepdf import Name, Object, Pdf, Rectangle

from ..errors import HackpressError, warn
from .sizes import Flip

POINTS_PER_MM = 72 / 25.4

EXPORT_HINT = "Export or download it again."
# The releases that Macs can install raise a plain RuntimeError.
_QPDF_ERROR: type[Exception] = getattr(pikepdf, "QpdfRuntimeError", RuntimeError)


@contextlib.contextmanager
def open_pdf(data: bytes, name: str) -> Iterator[Pdf]:
    """Open a PDF that has at least one page. `name` is for messages.

    Damage that shows only while the PDF is in use is reported too.
    """
    if not data:
        raise HackpressError("the file is empty.", hint=EXPORT_HINT, at=name)
    if b"%PDF-" not in data[:1024]:
        raise HackpressError("this is not a PDF.", hint="Export the document as a PDF first.", at=name)
    try:
        with pikepdf.open(io.BytesIO(data)) as pdf:
            page_count = len(pdf.pages)
            # qpdf rebuilds what it can of a damaged file, and would drop the rest without a word.
            repairs = " ".join(str(warning) for warning in pdf.get_warnings())
            if "damaged" in repairs:
                if b"%%EOF" not in data[-1024:]:
                    raise HackpressError("the PDF is broken: its end is missing.", hint=EXPORT_HINT, at=name)
                warn(
                    "the PDF is damaged and was repaired.",
                    hint="Look over the result before you print.",
                    at=name,
                )
            if "Pages tree includes non-dictionary" in repairs or _lacks_pages(data):
                raise HackpressError(
                    "the PDF is broken: some of its pages are missing.", hint=EXPORT_HINT, at=name
                )
            if not page_count:
                raise HackpressError("the PDF has no pages.", hint=EXPORT_HINT, at=name)
            yield pdf
    except pikepdf.PasswordError:
        raise HackpressError(
            "the PDF is locked with a password.", hint="Open it and save a copy without one.", at=name
        ) from None
    except (pikepdf.PdfError, pikepdf.DataDecodingError, _QPDF_ERROR, UnicodeDecodeError) as error:
        cause = str(error).rpartition(": ")[2]
        raise HackpressError(f"the PDF is broken ({cause}).", hint=EXPORT_HINT, at=name) from None


def _lacks_pages(data: bytes) -> bool:
    """Return whether the page tree names a page that is not there. The usual way of opening hides that."""
    with pikepdf.open(io.BytesIO(data), inherit_page_attributes=False) as pdf:
        nodes = [pdf.Root.get(Name.Pages)]
        seen = set()
        while nodes:
            node = nodes.pop()
            if not isinstance(node, pikepdf.Dictionary):
                return True
            kids = node.get(Name.Kids)
            if node.objgen not in seen and isinstance(kids, pikepdf.Array):
                seen.add(node.objgen)
                nodes.extend(kids)
    return False


def pdf_bytes(pdf: Pdf) -> bytes:
    """Return a PDF's bytes, which are the same on every run."""
    out = io.BytesIO()
    pdf.save(
        out,
        deterministic_id=True,
        object_stream_mode=pikepdf.ObjectStreamMode.generate,
        compress_streams=True,
        fix_metadata_version=False,
    )
    return out.getvalue()


def ask_for_actual_size(pdf: Pdf, duplex: Flip | None) -> None:
    """Ask the viewer's print dialog not to scale, and to flip on this edge or else print on one side."""
    pdf.Root.ViewerPreferences = pikepdf.Dictionary(
        PrintScaling=Name("/None"),
        Duplex=Name(f"/DuplexFlip{duplex.title()}Edge") if duplex else Name.Simplex,
    )


def set_pages(pdf: Pdf, pages: Sequence[pikepdf.Page]) -> None:
    """Write the page tree whole, as adding pages one by one takes quadratic time. `pdf.pages` goes stale."""
    tree = pdf.make_indirect(pikepdf.Dictionary(Type=Name.Pages, Count=len(pages)))
    tree.Kids = pikepdf.Array([page.obj for page in pages])
    for page in pages:
        page.obj.Parent = tree
    pdf.Root.Pages = tree


def as_rectangle(array: Object | None) -> Rectangle | None:
    """Return a box with its corners in order, or None if it is malformed or has no area."""
    if not isinstance(array, pikepdf.Array):
        return None
    try:
        x1, y1, x2, y2 = (float(value) for value in array)
    except (TypeError, ValueError):
        return None
    if x1 == x2 or y1 == y2:
        return None
    return Rectangle(min(x1, x2), min(y1, y2), max(x1, x2), max(y1, y2))


def page_box(page: pikepdf.Page, *keys: str) -> Rectangle:
    """Return the part of the MediaBox that lies inside each of the named boxes that the page has."""
    box = as_rectangle(page.obj.get(Name.MediaBox)) or Rectangle(0, 0, 612, 792)  # As viewers do.
    for key in keys:
        if inner := as_rectangle(page.obj.get(key)):
            left, bottom = max(box.llx, inner.llx), max(box.lly, inner.lly)
            right, top = min(box.urx, inner.urx), min(box.ury, inner.ury)
            if left < right and bottom < top:
                box = Rectangle(left, bottom, right, top)
    return box


def grown(box: Rectangle, points: float) -> Rectangle:
    return Rectangle(box.llx - points, box.lly - points, box.urx + points, box.ury + points)


def narrowest_border(inner: Rectangle, outer: Rectangle) -> float:
    """Return the narrowest side of the border between two boxes."""
    return min(inner.llx - outer.llx, inner.lly - outer.lly, outer.urx - inner.urx, outer.ury - inner.ury)


def as_number(value: object, default: float) -> float:
    """Return a number from someone else's file, which may hold anything there."""
    try:
        return float(value)  # type: ignore[arg-type]
    except (TypeError, ValueError):
        return default


def operands(*numbers: float) -> str:
    """Return numbers as they are written in a content stream."""
    return " ".join(f"{value:.5f}".rstrip("0").rstrip(".") for value in numbers)


def dictionaries(array: Object | None) -> list[Object]:
    """Return the dictionaries in an array that may be missing or hold nulls."""
    items = array if isinstance(array, pikepdf.Array) else ()
    return [item for item in items if isinstance(item, pikepdf.Dictionary)]
