"""A dungeon's map as SVG: whole, or in tiles where it is too large for a page."""

from collections.abc import Iterable
from functools import lru_cache
from math import ceil, floor
from string import ascii_uppercase

from ..slots import fill
from .geometry import Box, rectangle
from .labels import USUAL_WORDS, MapWords
from .legend import Legend, type_size
from .picture import MapPicture
from .plan import SIDE_BY_STEP, Plan, Side
from .sheet import MapSheet, check_box, check_millimeters
from .svg import CAPTION_STYLE, SANS, Figure, svg_document, svg_paths, svg_text, svg_window

MAT_SQUARE_MM = 25.4
_MIN_SQUARE_MM, _MAX_SQUARE_MM = 3.0, 8.0
_SQUARE_SIZES_MM = [n / 20 for n in range(round(_MAX_SQUARE_MM * 20), round(_MIN_SQUARE_MM * 20) - 1, -1)]
_OVERLAP = 3  # squares that two tiles share

# A page is planned by trying one map in several boxes.
_cached_picture = lru_cache(maxsize=1)(MapPicture)


def draw(
    plan: Plan,
    *,
    player: bool = False,
    traps: Iterable[int] = (),
    square_mm: float = 5,
    words: MapWords = USUAL_WORDS,
) -> str:
    """Return the whole map as one SVG, with trap marks in the given rooms."""
    check_millimeters("A map's square", square_mm, _MIN_SQUARE_MM, 100)
    picture = _cached_picture(plan, player, frozenset(traps))
    return _single_sheet(picture, square_mm, max(picture.box[2] - picture.box[0], 20), words).svg


def draw_on_grid(
    plan: Plan, *, player: bool = False, traps: Iterable[int] = (), words: MapWords = USUAL_WORDS
) -> str:
    """Return the map without a legend, in whole squares of an inch, as on a battle mat."""
    picture = _cached_picture(plan, player, frozenset(traps))
    left, top, right, bottom = picture.box
    width, height = (round(squares * MAT_SQUARE_MM, 2) for squares in (right - left, bottom - top))
    return svg_document(picture.svg(picture.box), picture.box, width, height, words.map_description)


def draw_sheets(
    plan: Plan,
    width_mm: float,
    height_mm: float,
    *,
    player: bool = False,
    traps: Iterable[int] = (),
    words: MapWords = USUAL_WORDS,
) -> list[MapSheet]:
    """Return the map as large as fits a box, or as few overlapping tiles as keep it legible."""
    check_box(width_mm, height_mm)
    return list(_cached_sheets(plan, width_mm, height_mm, player, frozenset(traps), words))


@lru_cache(maxsize=8)
def _cached_sheets(
    plan: Plan, width_mm: float, height_mm: float, player: bool, traps: frozenset[int], words: MapWords
) -> list[MapSheet]:
    """Most changes to a room leave the map as it is."""
    picture = _cached_picture(plan, player, traps)
    left, top, right, bottom = picture.box
    used = picture.symbols_in(picture.box)
    for square_mm in _SQUARE_SIZES_MM:
        width, height = width_mm / square_mm, height_mm / square_mm
        if right - left <= width and bottom - top + Legend(used, width, square_mm, words).height <= height:
            return [_single_sheet(picture, square_mm, width, words)]
    choices = [
        (*_tile_spans(picture, width_mm, height_mm, square_mm, words), square_mm)
        for square_mm in _SQUARE_SIZES_MM
    ]
    columns, rows, square_mm = min(choices, key=lambda choice: len(choice[0]) * len(choice[1]))
    return _tile_sheets(picture, columns, rows, square_mm, width_mm / square_mm, words)


def _single_sheet(picture: MapPicture, square_mm: float, width: float, words: MapWords) -> MapSheet:
    legend = Legend(picture.symbols_in(picture.box), width, square_mm, words)
    svg, width_mm, height_mm = _add_legend(picture.svg(picture.box), picture.box, legend, square_mm, words)
    return MapSheet(svg, width_mm, height_mm, square_mm, picture.rooms_in(picture.box))


def _add_legend(
    body: str, box: Box, legend: Legend, square_mm: float, words: MapWords
) -> tuple[str, float, float]:
    """Return a whole SVG with the legend under the body, and its width and height in mm."""
    left, top, right, bottom = box
    middle = (left + right) / 2
    half = max(right - left, legend.width) / 2
    page = middle - half, top, middle + half, bottom + legend.height
    width, height = (floor(size * square_mm * 100) / 100 for size in (2 * half, page[3] - top))
    svg = svg_document(body + legend.svg(middle, bottom), page, width, height, words.map_description)
    return svg, width, height


Spans = list[tuple[float, float]]


def _border(square_mm: float) -> float:
    return type_size(square_mm) * 1.5


def _tile_spans(
    picture: MapPicture, width_mm: float, height_mm: float, square_mm: float, words: MapWords
) -> tuple[Spans, Spans]:
    """Return the columns and the rows of tiles that cover the map."""
    left, top, right, bottom = picture.box
    legend = Legend(picture.symbols_in(picture.box), width_mm / square_mm, square_mm, words)
    width = width_mm / square_mm - 2 * _border(square_mm)
    height = height_mm / square_mm - 2 * _border(square_mm) - legend.height
    return _overlapping_spans(left, right, width), _overlapping_spans(top, bottom, height)


def _overlapping_spans(start: float, end: float, max_length: float) -> Spans:
    """Return the fewest equal stretches that overlap and cover a side."""
    count = ceil((end - start - _OVERLAP) / max(max_length - _OVERLAP, 0.1))
    stride = (end - start - _OVERLAP) / count
    return [(start + n * stride, start + (n + 1) * stride + _OVERLAP) for n in range(count)]


def _tile_label(index: int) -> str:
    """Return A to Z, then AA, AB and so on."""
    return (_tile_label(index // 26 - 1) if index >= 26 else "") + ascii_uppercase[index % 26]


def _tile_sheets(
    picture: MapPicture, columns: Spans, rows: Spans, square_mm: float, width: float, words: MapWords
) -> list[MapSheet]:
    windows: dict[tuple[int, int], Box] = {}
    half = _OVERLAP / 2
    for row, (top, bottom) in enumerate(rows):
        for column, (left, right) in enumerate(columns):
            # A tile is wanted only for floor on its own side of the overlap.
            own = (
                left + half if column > 0 else left,
                top + half if row > 0 else top,
                right - half if column < len(columns) - 1 else right,
                bottom - half if row < len(rows) - 1 else bottom,
            )
            if picture.has_floor(own):
                windows[column, row] = left, top, right, bottom
    labels = {place: _tile_label(n) for n, place in enumerate(windows)}
    tiles = []
    for (column, row), window in windows.items():
        beside = [(side, labels.get((column + dx, row + dy))) for (dx, dy), side in SIDE_BY_STEP.items()]
        continues = tuple((side, label) for side, label in beside if label)
        legend = Legend(picture.symbols_in(window), width, square_mm, words)
        body, box = _draw_tile(picture, window, labels[column, row], continues, square_mm, words)
        svg, width_mm, height_mm = _add_legend(body, box, legend, square_mm, words)
        tiles.append(
            MapSheet(
                svg, width_mm, height_mm, square_mm, picture.rooms_in(window), labels[column, row], continues
            )
        )
    return tiles


def _draw_tile(
    picture: MapPicture,
    window: Box,
    label: str,
    continues: tuple[tuple[Side, str], ...],
    square_mm: float,
    words: MapWords,
) -> tuple[str, Box]:
    """Return a window on the map with its captions around it, and the box that they all fill."""
    left, top, right, bottom = window
    size = type_size(square_mm)
    border = _border(square_mm)
    body = svg_window(picture.svg(window), window) + svg_paths([Figure("fine", rectangle(*window))])
    body += svg_text(
        fill(words.map_tile, letter=label),
        left,
        top - border / 2,
        size,
        f'font-family="{SANS}" font-weight="700"',
    )
    places = {
        "north": (max((left + right) / 2, left + 8 * size), top - border / 2),
        "south": ((left + right) / 2, bottom + border / 2),
        "west": (left - border / 2, (top + bottom) / 2),
        "east": (right + border / 2, (top + bottom) / 2),
    }
    for side, other in continues:
        upright = side in ("north", "south")
        body += svg_text(fill(words.map_continues, letter=other), *places[side], size, CAPTION_STYLE, upright)
    return body, (left - border, top - border, right + border, bottom + border)
