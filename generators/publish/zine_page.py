"""The page of each size: its margins, its columns and its type. Lengths are mm, type is pt."""

from msgspec import Struct

from ..errors import OptionError
from ..press.sizes import PAGES, Size, mini_page
from .measure import MM_PER_POINT

_LEAST_COLUMN = 40
_LETTER_WIDTH = 0.43  # Of the type size, on average, in Alegreya Sans.

# Top, outer, bottom and inner margins; the size of prose and of blocks; the usual columns.
_PLANS = {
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
    prose: float
    small: float
    columns: int
    gap: float
    text_width: float
    text_height: float
    column_width: float

    def letters(self, width: float) -> float:
        """About how many letters of a block go on a line so wide."""
        return width / (self.small * MM_PER_POINT * _LETTER_WIDTH)

    @property
    def lines(self) -> float:
        """About how many lines of a block go in a column."""
        return self.text_height / (self.small * MM_PER_POINT * 1.2)


def zine_page(name: str, paper: Size, columns: int | None) -> ZinePage:
    size = mini_page(paper) if name == "mini" else PAGES[name]
    (top, outer, bottom, inner), prose, small, usual = _PLANS[name]
    width, height = size.width - outer - inner, size.height - top - bottom
    columns, gap = usual if columns is None else columns, 7 if width > 150 else 5
    most = min(3, int((width + gap) / (_LEAST_COLUMN + gap)))
    if not 1 <= columns <= most:
        takes = f"1 to {most} columns" if most > 1 else "one column"
        raise OptionError(f"A page of size {name} takes {takes}, not {columns}.")
    if columns > usual:
        prose, small = max(8, prose - 0.7), max(8, small - 0.6)
    column = (width - gap * (columns - 1)) / columns
    return ZinePage(name, *size, top, outer, bottom, inner, prose, small, columns, gap, width, height, column)
