"""Pages that were laid out apart, bound into one PDF with their bookmarks and links."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from pikepdf import Array, Dictionary, Name, OutlineItem, Page, Pdf, String

from ..press.document import dictionaries, opened, saved, set_pages
from ..press.merge import merge
from ..publish import engine
from .manuscript import Heading

# A laid-out page weighs megabytes and a written one kilobytes, but each writing cuts the fonts anew.
_AT_ONCE = 20
_WITHIN = "zine:"
_POINTS_PER_PIXEL = 0.75
_DEEPEST_BOOKMARK = 3


class PagePosition(NamedTuple):
    page: int  # From 1.
    down: float  # In CSS pixels from its top.


class ZineMerger:
    def __init__(self) -> None:
        self._waiting: list[Any] = []
        self._parts: list[bytes] = []
        self._document: Any = None
        self._taken = 0

    def take(self, document: Any) -> range:
        """The tickets by which to ask for this document's pages."""
        for page in document.pages:
            # WeasyPrint would drop a link to a page that it does not have.
            page.links = [
                ("external", _WITHIN + target.encode().hex(), *rest)
                if kind == "internal"
                else (kind, target, *rest)
                for kind, target, *rest in page.links
            ]
            page.anchors, page.bookmarks = {}, []
        self._waiting += document.pages
        self._document = document
        self._taken += len(document.pages)
        if len(self._waiting) >= _AT_ONCE:
            self._write()
        return range(self._taken - len(document.pages), self._taken)

    def _write(self) -> None:
        if self._waiting:
            self._parts.append(engine.write(self._document.copy(self._waiting)))
            self._waiting, self._document = [], None

    def bound(
        self, tickets: Sequence[int], spots: Mapping[str, PagePosition], headings: Sequence[Heading]
    ) -> bytes:
        self._write()
        with opened(merge(self._parts), "The zine") as pdf:
            every = list(pdf.pages)
            pages = [every[ticket] for ticket in tickets]
            places = {name: _place(pages[spot.page - 1], spot) for name, spot in spots.items()}
            for page in pages:
                for link in dictionaries(page.obj.get(Name.Annots)):
                    address = str(link.get(Name.A, Dictionary()).get(Name.URI, String("")))
                    if address.startswith(_WITHIN):
                        del link[Name.A]
                        if place := places.get(bytes.fromhex(address.removeprefix(_WITHIN)).decode()):
                            link.Dest = place
            _bookmark(pdf, [(each, places[each.id]) for each in headings if each.id in places])
            set_pages(pdf, pages)
            pdf.Root.PageLayout = Name.TwoPageRight
            pdf.Root.ViewerPreferences = Dictionary(DisplayDocTitle=True, PrintScaling=Name("/None"))
            return saved(pdf)


def _place(page: Page, spot: PagePosition) -> Array:
    top = float(page.trimbox[3])
    return Array([page.obj, Name.XYZ, 0, round(top - spot.down * _POINTS_PER_PIXEL + 12), 0])


def _bookmark(pdf: Pdf, headings: Sequence[tuple[Heading, Array]]) -> None:
    with pdf.open_outline() as outline:
        trail = [(0, outline.root)]
        for heading, place in headings:
            if heading.depth <= _DEEPEST_BOOKMARK:
                while trail[-1][0] >= heading.depth:
                    trail.pop()
                trail[-1][1].append(item := OutlineItem(heading.text, place))
                trail.append((heading.depth, item.children))
