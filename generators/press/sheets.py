"""Placing a PDF's pages on new sheets. Lengths are mm, from the top left."""

from collections.abc import Sequence
from typing import TypeVar

from pikepdf import Array, Dictionary, Matrix, Name, Object, Page, Pdf, Stream

from .document import (
    POINTS_PER_MM,
    as_number,
    ask_for_actual_size,
    narrowest_border,
    operands,
    page_box,
    set_pages,
)
from .sizes import Flip, Rect, Sides, Size

T = TypeVar("T")

MARK_WIDTH = 0.15

# The rest of the catalog (bookmarks, tags, labels, fields) describes pages that are gone.
_KEPT_CATALOG_KEYS = {"/Type", "/Pages", "/Version", "/Metadata", "/Lang", "/OCProperties", "/OutputIntents"}


class SourcePage:
    """A page as a viewer shows it, cut to its trim, ready to be placed."""

    def __init__(self, pdf: Pdf, page: Page) -> None:
        trim = page_box(page, "/CropBox", "/TrimBox")
        mm_per_unit = (abs(as_number(page.obj.get(Name.UserUnit), 1)) or 1) / POINTS_PER_MM
        quarter_turns = round(as_number(page.obj.get(Name.Rotate), 0) / 90) % 4
        size = Size(trim.width * mm_per_unit, trim.height * mm_per_unit)
        self.size = Size(size.height, size.width) if quarter_turns % 2 else size
        self.bleed = 0.0
        if Name.BleedBox in page.obj:
            self.bleed = max(0, narrowest_border(trim, page_box(page, "/CropBox", "/BleedBox"))) * mm_per_unit
        self.form = _as_xobject(pdf, page)
        cos, sin = ((1, 0), (0, 1), (-1, 0), (0, -1))[quarter_turns]
        # From the page's own space to mm about its center, upright.
        self.centered = Matrix(1, 0, 0, 1, -(trim.llx + trim.urx) / 2, -(trim.lly + trim.ury) / 2) @ Matrix(
            cos * mm_per_unit, -sin * mm_per_unit, sin * mm_per_unit, cos * mm_per_unit, 0, 0
        )


class SheetSide:
    """One side of a sheet. A turned one is printed upside down."""

    def __init__(self, size: Size, *, turned: bool = False) -> None:
        self.size = size
        self._forms: dict[str, Object] = {}
        self._operations = [f"{POINTS_PER_MM:.7f} 0 0 {POINTS_PER_MM:.7f} 0 0 cm"]
        if turned:
            self._operations.append(f"-1 0 0 -1 {operands(*size)} cm")

    def place(
        self, source: SourcePage, slot: Rect, clip: Rect, *, scale: float = 1, turned: bool = False
    ) -> None:
        """Put a page's center on the center of `slot`, and show only what falls in `clip`."""
        name = f"/P{len(self._forms)}"
        self._forms[name] = source.form
        if turned:
            scale = -scale
        x, y = slot.x + slot.width / 2, self.size.height - slot.y - slot.height / 2
        matrix = " ".join(
            f"{part:.7f}" for part in (source.centered @ Matrix(scale, 0, 0, scale, x, y)).shorthand
        )
        window = operands(clip.x, self.size.height - clip.bottom, clip.width, clip.height)
        self._operations.append(f"q {window} re W n {matrix} cm {name} Do Q")

    def draw_line(self, x1: float, y1: float, x2: float, y2: float, *, dashed: bool = False) -> None:
        """Draw a mark: solid to cut, dashed to fold."""
        start, end = operands(x1, self.size.height - y1), operands(x2, self.size.height - y2)
        self._operations.append(
            f"q 0 G {MARK_WIDTH} w {'[0.7 0.7] 0 d ' if dashed else ''}{start} m {end} l S Q"
        )

    def as_page(self, pdf: Pdf) -> Page:
        page = Dictionary(
            Type=Name.Page,
            MediaBox=Array([0, 0, self.size.width * POINTS_PER_MM, self.size.height * POINTS_PER_MM]),
            Resources=Dictionary(XObject=Dictionary(self._forms)),
            Contents=pdf.make_stream("\n".join(self._operations).encode()),
        )
        return Page(pdf.make_indirect(page))


def in_print_order(
    sheets: Sequence[Sequence[T]], sides: Sides, reverse: bool, *, back_first: bool = False
) -> list[T]:
    """Return the sides to print, from sheets that are each a front and perhaps a back."""
    both = slice(None, None, -1 if back_first else 1)
    wanted = {"both": both, "fronts": slice(1), "backs": slice(1, 2)}[sides]
    return [side for sheet in (sheets[::-1] if reverse else sheets) for side in sheet[wanted]]


def replace_pages(pdf: Pdf, pages: Sequence[Page], *, duplex: Flip | None) -> None:
    """Make these the document's only pages, and ask the print dialog for actual size and the flip."""
    set_pages(pdf, pages)
    for key in set(pdf.Root.keys()) - _KEPT_CATALOG_KEYS:
        del pdf.Root[key]
    ask_for_actual_size(pdf, duplex)


def _as_xobject(pdf: Pdf, page: Page) -> Object:
    """Return a page as a form XObject, which another page can draw."""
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
    form.Type = Name.XObject
    form.Subtype = Name.Form
    form.BBox = box.as_array()
    form.Resources = page.obj.get(Name.Resources, Dictionary())
    if Name.Group in page.obj:
        form.Group = page.obj.Group
    return form
