"""A map as SVG: whole, or in tiles where it is too large for a page. No SVG has an id or a style sheet."""

from collections.abc import Iterable
from functools import lru_cache
from math import ceil, floor
from string import ascii_uppercase

from msgspec import Struct

from ..errors import OptionError
from .geometry import Box, rectangle
from .ink import SANS, Mark, paths, text, view_box
from .legend import Legend, type_size
from .picture import Picture
from .plan import SIDES, Plan, Side

LEAST_MM, MOST_MM = 3.0, 8.0  # a square
SIZES = [n / 20 for n in range(round(MOST_MM * 20), round(LEAST_MM * 20) - 1, -1)]
LEAST_BOX_MM, MOST_BOX_MM = 60, 5000
OVERLAP = 3
CAPTION = f'font-family="{SANS}" font-style="italic" text-anchor="middle"'

# A page is planned by trying one map in several boxes.
_picture = lru_cache(maxsize=1)(Picture)


class Sheet(Struct, frozen=True):
    """One page of a map. A map that fits one page has no label; a player's lists no rooms."""

    svg: str
    width_mm: float
    height_mm: float
    square_mm: float
    rooms: tuple[int, ...]
    label: str = ""
    continues: tuple[tuple[Side, str], ...] = ()


def draw(plan: Plan, *, player: bool = False, traps: Iterable[int] = (), square_mm: float = 5) -> str:
    """The whole map as one SVG, with trap marks in the given rooms."""
    _millimeters("A map's square", square_mm, LEAST_MM, 100)
    picture = _picture(plan, player, frozenset(traps))
    return _whole(picture, square_mm, max(picture.box[2] - picture.box[0], 20)).svg


def sheets(
    plan: Plan, width_mm: float, height_mm: float, *, player: bool = False, traps: Iterable[int] = ()
) -> list[Sheet]:
    """The map as large as fits a box, or as few overlapping tiles as keep it legible."""
    _millimeters("A map's width", width_mm, LEAST_BOX_MM, MOST_BOX_MM)
    _millimeters("A map's height", height_mm, LEAST_BOX_MM, MOST_BOX_MM)
    picture = _picture(plan, player, frozenset(traps))
    left, top, right, bottom = picture.box
    used = picture.symbols_in(picture.box)
    for square in SIZES:
        width, height = width_mm / square, height_mm / square
        if right - left <= width and bottom - top + Legend(used, width, square).height <= height:
            return [_whole(picture, square, width)]
    choices = [(*_cuts(picture, width_mm, height_mm, square), square) for square in SIZES]
    columns, rows, square = min(choices, key=lambda choice: len(choice[0]) * len(choice[1]))
    return _tiles(picture, columns, rows, square, width_mm / square)


def _millimeters(name: str, size: float, low: float, high: float) -> None:
    if not low <= size <= high:
        raise OptionError(f"{name} must be from {low:,g} to {high:,g} mm, not {size!r}.")


def _whole(picture: Picture, square: float, width: float) -> Sheet:
    legend = Legend(picture.symbols_in(picture.box), width, square)
    svg, *size = _framed(picture.svg(picture.box), picture.box, legend, square)
    return Sheet(svg, size[0], size[1], square, picture.rooms_in(picture.box))


def _framed(body: str, box: Box, legend: Legend, square: float) -> tuple[str, float, float]:
    left, top, right, bottom = box
    middle, half = (left + right) / 2, max(right - left, legend.width) / 2
    page = middle - half, top, middle + half, bottom + legend.height
    width, height = (floor(size * square * 100) / 100 for size in (2 * half, page[3] - top))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}mm" height="{height}mm" '
        f'viewBox="{view_box(page)}" role="img" aria-label="Dungeon map">'
        f"{body}{legend.svg(middle, bottom)}</svg>",
        width,
        height,
    )


Spans = list[tuple[float, float]]


def _border(square: float) -> float:
    return type_size(square) * 1.5


def _cuts(picture: Picture, width_mm: float, height_mm: float, square: float) -> tuple[Spans, Spans]:
    left, top, right, bottom = picture.box
    legend = Legend(picture.symbols_in(picture.box), width_mm / square, square)
    width = width_mm / square - 2 * _border(square)
    height = height_mm / square - 2 * _border(square) - legend.height
    return _spans(left, right, width), _spans(top, bottom, height)


def _spans(start: float, end: float, most: float) -> Spans:
    """The fewest equal stretches that overlap and cover a side."""
    count = ceil((end - start - OVERLAP) / max(most - OVERLAP, 0.1))
    stride = (end - start - OVERLAP) / count
    return [(start + n * stride, start + (n + 1) * stride + OVERLAP) for n in range(count)]


def _letters(index: int) -> str:
    return (_letters(index // 26 - 1) if index >= 26 else "") + ascii_uppercase[index % 26]


def _tiles(picture: Picture, columns: Spans, rows: Spans, square: float, width: float) -> list[Sheet]:
    windows: dict[tuple[int, int], Box] = {}
    half = OVERLAP / 2
    for j, (top, bottom) in enumerate(rows):
        for i, (left, right) in enumerate(columns):
            # A tile is wanted only for floor on its own side of the overlap.
            own = (
                left + half * (i > 0),
                top + half * (j > 0),
                right - half * (i < len(columns) - 1),
                bottom - half * (j < len(rows) - 1),
            )
            if picture.has_floor(own):
                windows[i, j] = left, top, right, bottom
    labels = {place: _letters(n) for n, place in enumerate(windows)}
    tiles = []
    for (i, j), window in windows.items():
        beside = [(side, labels.get((i + dx, j + dy))) for (dx, dy), side in SIDES.items()]
        continues = tuple((side, label) for side, label in beside if label)
        legend = Legend(picture.symbols_in(window), width, square)
        body, box = _tile(picture, window, labels[i, j], continues, square)
        svg, *size = _framed(body, box, legend, square)
        tiles.append(Sheet(svg, size[0], size[1], square, picture.rooms_in(window), labels[i, j], continues))
    return tiles


def _tile(
    picture: Picture, window: Box, label: str, continues: tuple[tuple[Side, str], ...], square: float
) -> tuple[str, Box]:
    left, top, right, bottom = window
    size, border = type_size(square), _border(square)
    x, y, across, down = view_box(window).split()
    body = (
        f'<svg x="{x}" y="{y}" width="{across}" height="{down}" viewBox="{view_box(window)}" '
        f'overflow="hidden">{picture.svg(window)}</svg>{paths([Mark("fine", rectangle(*window))])}'
    )
    body += text(f"Map {label}", left, top - border / 2, size, f'font-family="{SANS}" font-weight="700"')
    places = {
        "north": (max((left + right) / 2, left + 8 * size), top - border / 2),
        "south": ((left + right) / 2, bottom + border / 2),
        "west": (left - border / 2, (top + bottom) / 2),
        "east": (right + border / 2, (top + bottom) / 2),
    }
    for side, other in continues:
        body += text(f"continues on map {other}", *places[side], size, CAPTION, side in ("north", "south"))
    return body, (left - border, top - border, right + border, bottom + border)
