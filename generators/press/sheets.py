"""Placing a PDF's pages on new sheets. Lengths are mm, from the top left."""

from collections.abc import Sequence
from typing import TypeVar

from pikepdf import Array, Dictionary, Matrix, Name, Object, Page, Pdf, Stream

from .document import POINTS, gap, number, operands, page_box, set_pages
from .sizes import Flip, Rect, Sides, Size

T = TypeVar("T")

LINE = 0.15  # The width of a mark.

# The rest of the catalog (bookmarks, tags, labels, fields) describes pages that are gone.
_STILL_TRUE = {"/Type", "/Pages", "/Version", "/Metadata", "/Lang", "/OCProperties", "/OutputIntents"}


class Leaf:
    """A page as a viewer shows it, cut to its trim, ready to be placed."""

    def __init__(self, pdf: Pdf, page: Page) -> None:
        trim = page_box(page, "/CropBox", "/TrimBox")
        mm = (abs(number(page.obj.get(Name.UserUnit), 1)) or 1) / POINTS
        turn = round(number(page.obj.get(Name.Rotate), 0) / 90) % 4
        size = Size(trim.width * mm, trim.height * mm)
        self.size = Size(size.height, size.width) if turn % 2 else size
        self.bleed = 0.0
        if Name.BleedBox in page.obj:
            self.bleed = max(0, gap(trim, page_box(page, "/CropBox", "/BleedBox"))) * mm
        self.form = _as_form(pdf, page)
        cos, sin = ((1, 0), (0, 1), (-1, 0), (0, -1))[turn]
        # From the page's own space to mm about its center, upright.
        self.centered = Matrix(1, 0, 0, 1, -(trim.llx + trim.urx) / 2, -(trim.lly + trim.ury) / 2) @ Matrix(
            cos * mm, -sin * mm, sin * mm, cos * mm, 0, 0
        )


class Side:
    """One side of a sheet. A turned one is printed upside down."""

    def __init__(self, size: Size, *, turned: bool = False) -> None:
        self.size = size
        self._forms: dict[str, Object] = {}
        self._steps = [f"{POINTS:.7f} 0 0 {POINTS:.7f} 0 0 cm"]
        if turned:
            self._steps.append(f"-1 0 0 -1 {operands(*size)} cm")

    def place(self, leaf: Leaf, at: Rect, clip: Rect, *, scale: float = 1, turned: bool = False) -> None:
        """Put a leaf's center on the center of `at`, and show only what falls in `clip`."""
        name = f"/P{len(self._forms)}"
        self._forms[name] = leaf.form
        scale = -scale if turned else scale
        x, y = at.x + at.width / 2, self.size.height - at.y - at.height / 2
        matrix = " ".join(
            f"{part:.7f}" for part in (leaf.centered @ Matrix(scale, 0, 0, scale, x, y)).shorthand
        )
        window = operands(clip.x, self.size.height - clip.bottom, clip.width, clip.height)
        self._steps.append(f"q {window} re W n {matrix} cm {name} Do Q")

    def line(self, x1: float, y1: float, x2: float, y2: float, *, dashed: bool = False) -> None:
        """Solid to cut, dashed to fold."""
        start, end = operands(x1, self.size.height - y1), operands(x2, self.size.height - y2)
        self._steps.append(f"q 0 G {LINE} w {'[0.7 0.7] 0 d ' if dashed else ''}{start} m {end} l S Q")

    def as_page(self, pdf: Pdf) -> Page:
        page = Dictionary(
            Type=Name.Page,
            MediaBox=Array([0, 0, self.size.width * POINTS, self.size.height * POINTS]),
            Resources=Dictionary(XObject=Dictionary(self._forms)),
            Contents=pdf.make_stream("\n".join(self._steps).encode()),
        )
        return Page(pdf.make_indirect(page))


def in_print_order(sheets: Sequence[Sequence[T]], sides: Sides, reverse: bool) -> list[T]:
    """The sides to print, from sheets that are each a front and perhaps a back."""
    wanted = {"both": slice(2), "fronts": slice(1), "backs": slice(1, 2)}[sides]
    return [side for sheet in (sheets[::-1] if reverse else sheets) for side in sheet[wanted]]


def replace_pages(pdf: Pdf, pages: Sequence[Page], *, duplex: Flip | None) -> None:
    """Make these the document's only pages, and ask the print dialog for actual size and the flip."""
    set_pages(pdf, pages)
    for key in set(pdf.Root.keys()) - _STILL_TRUE:
        del pdf.Root[key]
    pdf.Root.ViewerPreferences = Dictionary(
        PrintScaling=Name("/None"),
        Duplex=Name(f"/DuplexFlip{duplex.title()}Edge") if duplex else Name.Simplex,
    )


def _as_form(pdf: Pdf, page: Page) -> Object:
    contents = page.obj.get(Name.Contents)
    if isinstance(contents, Stream):
        form = pdf.make_stream(contents.read_raw_bytes())  # Still compressed, which saves the most time.
        for key in ("/Filter", "/DecodeParms"):
            if key in contents:
                form[key] = contents[key]
    else:
        parts = contents if isinstance(contents, Array) else ()
        form = pdf.make_stream(b"\n".join(part.read_bytes() for part in parts if isinstance(part, Stream)))
    box = page_box(page)
    form.Type, form.Subtype, form.BBox = Name.XObject, Name.Form, box.as_array()
    form.Resources = page.obj.get(Name.Resources, Dictionary())
    if Name.Group in page.obj:
        form.Group = page.obj.Group
    return form
