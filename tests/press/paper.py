"""PDFs whose pages say who they are, and a reader that finds them again on a sheet with pdfium."""

import ctypes
import io
from typing import NamedTuple

import pikepdf
import pypdfium2 as pdfium
import pypdfium2.raw as raw
from pikepdf import Dictionary, Name

PT = 72 / 25.4
A4, LETTER = (210, 297), (215.9, 279.4)


class Found(NamedTuple):
    """A page's trim on a sheet, in mm from the top left, and the way that its head points."""

    left: float
    top: float
    right: float
    bottom: float
    head: str

    @property
    def box(self):
        return self[:4]


def to_bytes(pdf, **options):
    out = io.BytesIO()
    pdf.save(out, **options)
    return out.getvalue()


def reopen(data):
    return pikepdf.open(io.BytesIO(data))


def add_numbered(pdf, size, bleed=0):
    """A page filled to its edges, then a line across its trim from foot left to head right.

    The line's red is the page's number.
    """
    width, height, edge = size[0] * PT, size[1] * PT, bleed * PT
    number = len(pdf.pages) + 1
    page = pdf.add_blank_page(page_size=(width + 2 * edge, height + 2 * edge))
    page.Contents = pdf.make_stream(
        f"0.8 g -50 -50 9999 9999 re f {number / 255:.6f} 0 1 RG "
        f"{edge:.4f} {edge:.4f} m {edge + width:.4f} {edge + height:.4f} l S".encode()
    )
    return page


def numbered(count, size, bleed=0):
    pdf = pikepdf.new()
    for _ in range(count):
        add_numbered(pdf, size, bleed)
    pdf.docinfo.Title = "Salt Marsh"
    pdf.Root.Lang = "en"
    return pdf


def add_annotation(pdf, page, **entries):
    annotation = pdf.make_indirect(Dictionary(Type=Name.Annot, P=page.obj, **entries))
    page.Annots = [*page.get(Name.Annots, []), annotation]
    return annotation


def strokes(page):
    """Each stroked path as its color, whether it is dashed, and its first and last points."""
    left, _, _, top = page.get_mediabox()
    for path in page.get_objects([raw.FPDF_PAGEOBJ_PATH]):
        fill, stroke = ctypes.c_int(), ctypes.c_int()
        raw.FPDFPath_GetDrawMode(path, fill, stroke)
        if not stroke.value:
            continue
        color = [ctypes.c_uint() for _ in range(4)]
        raw.FPDFPageObj_GetStrokeColor(path, *color)
        ends = []
        for index in (0, raw.FPDFPath_CountSegments(path) - 1):
            x, y = ctypes.c_float(), ctypes.c_float()
            raw.FPDFPathSegment_GetPoint(raw.FPDFPath_GetPathSegment(path, index), x, y)
            point, holder = (x.value, y.value), path
            while holder is not None:
                point, holder = holder.get_matrix().on_point(*point), holder.container
            ends += [(point[0] - left) / PT, (top - point[1]) / PT]
        yield tuple(part.value for part in color[:3]), raw.FPDFPageObj_GetDashCount(path) > 0, tuple(ends)


class Printed:
    """One side of a sheet: its size, the numbered pages on it, and its cut and fold marks."""

    def __init__(self, page):
        self.size = tuple(side / PT for side in page.get_size())
        self.pages, self.cuts, self.folds = {}, [], []
        for color, dashed, (x1, y1, x2, y2) in strokes(page):
            box = min(x1, x2), min(y1, y2), max(x1, x2), max(y1, y2)
            if color[2] == 255:
                head = {(1, 0): "up", (1, 1): "right", (0, 1): "down", (0, 0): "left"}[x2 > x1, y2 > y1]
                assert color[0] not in self.pages
                self.pages[color[0]] = Found(*box, head)
            else:
                (self.folds if dashed else self.cuts).append(box)


def read(data):
    return [Printed(page) for page in pdfium.PdfDocument(data)]


def picture(data, index=0, per_mm=2):
    """A page in gray, with its form fields."""
    document = pdfium.PdfDocument(data)
    document.init_forms()
    return document[index].render(scale=per_mm / PT).to_pil().convert("L")


def text_of(data, index=0):
    return pdfium.PdfDocument(data)[index].get_textpage().get_text_range()


def upright_marks(marks):
    return sorted({round(x1, 1) for x1, _, x2, _ in marks if abs(x1 - x2) < 0.01})


def level_marks(marks):
    return sorted({round(y1, 1) for _, y1, _, y2 in marks if abs(y1 - y2) < 0.01})


def overlaps(mark, box, by=0):
    return mark[0] < box[2] + by and mark[2] > box[0] - by and mark[1] < box[3] + by and mark[3] > box[1] - by
