"""Pages that were laid out apart, merged into one PDF with their bookmarks and links."""

from collections.abc import Mapping, Sequence

from pikepdf import Array, Dictionary, Name, OutlineItem, Page, Pdf, String

from ..press.document import ask_for_actual_size, dictionaries, open_pdf, pdf_bytes, set_pages
from ..press.merge import merge
from ..publish.fonts import ART_FAMILIES
from ..publish.held_layouts import INTERNAL_SCHEME
from .headings import Heading
from .section_layout import PagePosition

_POINTS_PER_PIXEL = 0.75
_MAX_BOOKMARK_DEPTH = 3


class ZineMerger:
    def __init__(self, *, right_to_left: bool) -> None:
        self._right_to_left = right_to_left
        self.font_families: list[str] = []  # Of the last merge.

    def merge(
        self,
        pdfs: list[bytes],
        page_indexes: Sequence[int],
        positions: Mapping[str, PagePosition],
        headings: Sequence[Heading],
    ) -> bytes:
        """Return a PDF of these pages in this order. `positions` has where each heading is, by its id."""
        with open_pdf(merge(pdfs), "The zine") as pdf:
            all_pages = list(pdf.pages)
            pages = [all_pages[index] for index in page_indexes]
            destinations = {
                name: _destination(pages[position.page - 1], position) for name, position in positions.items()
            }
            for page in pages:
                _restore_internal_links(page, destinations)
            _add_bookmarks(pdf, headings, destinations)
            set_pages(pdf, pages)
            _drop_fields_of_other_pages(pdf, pages)
            self.font_families = _font_families(pages)
            pdf.Root.PageLayout = Name.TwoPageRight
            ask_for_actual_size(pdf, "long")
            pdf.Root.ViewerPreferences.DisplayDocTitle = True
            if self._right_to_left:
                pdf.Root.ViewerPreferences.Direction = Name.R2L
            return pdf_bytes(pdf)


def bound_on_the_right(zine: bytes, pages_per_sheet: int) -> bytes:
    """Return the pages from last to first, filled to whole sheets. So imposed, a booklet opens leftward."""
    with open_pdf(zine, "The zine") as pdf:
        box = pdf.pages[0].trimbox
        for _ in range(-len(pdf.pages) % pages_per_sheet):
            pdf.add_blank_page(page_size=(float(box[2]) - float(box[0]), float(box[3]) - float(box[1])))
        set_pages(pdf, list(pdf.pages)[::-1])
        return pdf_bytes(pdf)


def _drop_fields_of_other_pages(pdf: Pdf, pages: Sequence[Page]) -> None:
    """Keep the fields of these pages alone, and not those of pages that were laid out again."""
    if Name.AcroForm in pdf.Root:
        shown = {widget.objgen for page in pages for widget in dictionaries(page.obj.get(Name.Annots))}
        fields = dictionaries(pdf.Root.AcroForm.get(Name.Fields))
        pdf.Root.AcroForm.Fields = Array([field for field in fields if field.objgen in shown])


def _font_families(pages: Sequence[Page]) -> list[str]:
    """Return the families of the fonts that the pages have."""
    families = set()
    for page in pages:
        for _, font in page.obj.Resources.get(Name.Font, Dictionary()).items():
            for each in dictionaries(font.get(Name.DescendantFonts)):
                families.add(str(each.FontDescriptor.get(Name.FontFamily, "")))
    return sorted(families - {"", *ART_FAMILIES.values()})


def _restore_internal_links(page: Page, destinations: Mapping[str, Array]) -> None:
    for link in dictionaries(page.obj.get(Name.Annots)):
        url = str(link.get(Name.A, Dictionary()).get(Name.URI, String("")))
        if url.startswith(INTERNAL_SCHEME):
            del link[Name.A]
            target = bytes.fromhex(url.removeprefix(INTERNAL_SCHEME)).decode()
            if target in destinations:
                link.Dest = destinations[target]


def _destination(page: Page, position: PagePosition) -> Array:
    top = float(page.trimbox[3])
    return Array([page.obj, Name.XYZ, 0, round(top - position.y * _POINTS_PER_PIXEL + 12), 0])


def _add_bookmarks(pdf: Pdf, headings: Sequence[Heading], destinations: Mapping[str, Array]) -> None:
    with pdf.open_outline() as outline:
        parents = [(0, outline.root)]  # The depth and the children of each bookmark that is still open.
        for heading in headings:
            if heading.id not in destinations or heading.depth > _MAX_BOOKMARK_DEPTH:
                continue
            while parents[-1][0] >= heading.depth:
                parents.pop()
            bookmark = OutlineItem(heading.text, destinations[heading.id])
            parents[-1][1].append(bookmark)
            parents.append((heading.depth, bookmark.children))
