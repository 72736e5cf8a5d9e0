"""The page of each size: its margins, its columns and its type. Lengths are mm, type is pt."""

from msgspec import Struct

from ..errors import OptionError
from ..press.sizes import PAGES, Size, mini_page_size
from .measure import MM_PER_POINT

_MIN_COLUMN_WIDTH = 40
SAFE_DISTANCE = 12.7  # What print shops ask between text and the trim.
_OVERHANG = 0.9  # Italics, markers and crooked frames reach past a margin.
_HEAD_HEIGHT = 4.3  # Of a running head or a folio, with its rule.
_PLATE_MARGIN = 7.0  # A home printer can't reach much further.
_LETTER_WIDTH = 0.43  # Of the type size, on average, in Alegreya Sans.

# Top, outer, bottom and inner margins; the size of prose and of blocks; the usual columns.
_PAGE_DESIGNS: dict[str, tuple[tuple[float, float, float, float], float, float, int]] = {
    "a5": ((18, 13, 17, 16), 9.4, 9.0, 1),
    "half-letter": ((18, 12, 17, 15), 9.3, 8.9, 1),
    "a6": ((14, 8.5, 13.5, 10), 8.3, 8.3, 1),
    "mini": ((7.5, 7, 12, 7), 8.0, 8.0, 1),
    "a4": ((23, 16, 22, 20), 10.0, 9.7, 2),
    "letter": ((22, 17, 21, 21), 10.0, 9.7, 2),
}


class ZinePage(Struct, frozen=True):
    name: str
    width: float
    height: float
    top: float
    outer: float
    bottom: float
    inner: float
    prose: float  # The type size of prose.
    small: float  # The type size of blocks.
    columns: int
    gap: float  # Between columns.
    text_width: float
    text_height: float
    column_width: float
    head_gap: float  # Between the running head and the text.
    folio_gap: float
    plate_margin: float  # Around a picture that has a page to itself.

    def letters(self, width: float) -> float:
        """Return about how many letters of a block go on a line so wide."""
        return width / (self.small * MM_PER_POINT * _LETTER_WIDTH)

    @property
    def lines(self) -> float:
        """About how many lines of a block go in a column."""
        return self.text_height / (self.small * MM_PER_POINT * 1.2)


def zine_page(name: str, paper: Size, columns: int | None, *, trimmed: bool = False) -> ZinePage:
    """Return the page of a named size. Without `columns`, it has those usual for the size.

    A page that is to be `trimmed` keeps all its text the safe distance in. A mini-zine has no room for that.
    """
    size = mini_page_size(paper) if name == "mini" else PAGES[name]
    (top, outer, bottom, inner), prose, small, usual_columns = _PAGE_DESIGNS[name]
    text_width = size.width - outer - inner
    gap = 7 if text_width > 150 else 5
    if columns is None:
        columns = usual_columns
    max_columns = min(3, int((text_width + gap) / (_MIN_COLUMN_WIDTH + gap)))
    if not 1 <= columns <= max_columns:
        allowed = f"1 to {max_columns} columns" if max_columns > 1 else "one column"
        raise OptionError(f"A page of size {name} takes {allowed}, not {columns}.")
    head_gap, folio_gap, plate_margin = (top - 8) * 0.45, (bottom - 9.5) * 0.6, _PLATE_MARGIN
    if trimmed and name != "mini":
        plate_margin = SAFE_DISTANCE + _OVERHANG
        top = max(top, SAFE_DISTANCE + _HEAD_HEIGHT + head_gap)
        bottom = max(bottom, SAFE_DISTANCE + _HEAD_HEIGHT + folio_gap)
        outer, inner = max(outer, plate_margin), max(inner, plate_margin)
        text_width = size.width - outer - inner
    if columns > usual_columns:
        prose = max(8, prose - 0.7)
        small = max(8, small - 0.6)
    return ZinePage(
        name=name,
        width=size.width,
        height=size.height,
        top=top,
        outer=outer,
        bottom=bottom,
        inner=inner,
        prose=prose,
        small=small,
        columns=columns,
        gap=gap,
        text_width=text_width,
        text_height=size.height - top - bottom,
        column_width=(text_width - gap * (columns - 1)) / columns,
        head_gap=head_gap,
        folio_gap=folio_gap,
        plate_margin=plate_margin,
    )
