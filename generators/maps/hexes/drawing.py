"""A region's hex map as one SVG that fits a box, with its legend below it or beside it."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import floor

from ...errors import OptionError
from ..geometry import Box, bounds, grown, overlaps
from ..lettering import one_line
from ..sheet import MapSheet, Spot, check_box
from ..svg import svg_document
from .faults import land_faults
from .grid import COLUMN, corners
from .labels import USUAL_HEX_WORDS, HexWords
from .land import Hex, HexById, by_id, has_river
from .legend import Legend, compass, scale_bar
from .markers import Marker
from .paper import Paper
from .picture import HexPicture

_MARGIN = 0.1  # hexes round the map, into which a road runs on
_LEGEND_GAP_MM = 1.5
_MIN_HEX_MM = 2


def draw_region(
    hexes: Sequence[Hex],
    markers: Iterable[Marker],
    width_mm: float,
    height_mm: float,
    *,
    seed: str,
    words: HexWords = USUAL_HEX_WORDS,
    art: bool = True,
) -> MapSheet:
    """Return the map as large as fits a box, with a spot for each hex. Its `square_mm` is a hex's width.

    The seed only shakes the hand. Without art, nothing is shaded and the symbols are fewer.
    """
    check_box(width_mm, height_mm)
    if faults := land_faults(hexes):
        raise OptionError(faults[0])
    markers, ids = tuple(markers), {one.id for one in hexes}
    for marker in markers:
        if marker.hex not in ids:
            raise OptionError(f"A site lies in hex {one_line(marker.hex)}, which is not on the map.")
    return _cached_sheet(tuple(hexes), markers, width_mm, height_mm, seed, words, art)


@lru_cache(maxsize=8)
def _cached_sheet(
    hexes: tuple[Hex, ...],
    markers: tuple[Marker, ...],
    width_mm: float,
    height_mm: float,
    seed: str,
    words: HexWords,
    art: bool,
) -> MapSheet:
    """Most changes to a region leave its map as it is."""
    known = by_id(hexes)
    left, top, right, bottom = frame = _frame(known)
    legend_mm = min(4.6, max(2.6, min(width_mm, height_mm) / 36))
    legend = Legend(_expected(known, markers), words, legend_mm, art=art)
    below, beside = legend.rows_within(width_mm), legend.rows_beside(height_mm)
    hex_below = min(
        width_mm / (right - left), (height_mm - legend.size(below)[1] - _LEGEND_GAP_MM) / (bottom - top)
    )
    hex_beside = min(
        (width_mm - legend.size(beside)[0] - _LEGEND_GAP_MM) / (right - left), height_mm / (bottom - top)
    )
    hex_mm = floor(max(hex_below, hex_beside, _MIN_HEX_MM) * 99.8) / 100  # a little less, for rounding
    paper = Paper(known, hex_mm, seed, art=art)
    picture = HexPicture(paper, markers)
    left, top, right, bottom = (n * paper.across for n in frame)
    body = picture.svg() + _furniture(paper, (left, top, right, bottom), words)

    legend = Legend(picture.shown(), words, legend_mm, art=art)
    is_below = hex_below >= hex_beside
    rows = legend.rows_within(width_mm) if is_below else legend.rows_beside(height_mm)
    across, down = (n / paper.square_mm for n in legend.size(rows))
    gap = _LEGEND_GAP_MM / paper.square_mm
    x, y = (
        ((left + right - across) / 2, bottom + gap) if is_below else (right + gap, (top + bottom - down) / 2)
    )
    page = bounds([(left, top), (right, bottom), (x, y), (x + across, y + down)])
    width, height = (floor(n * paper.square_mm * 100) / 100 for n in (page[2] - page[0], page[3] - page[1]))
    body += legend.svg(rows, (x, y), paper.square_mm)
    svg = svg_document(body, page, width, height, words.region_map_description)
    return MapSheet(svg, width, height, hex_mm, (), spots=tuple(_spot(paper, one, page) for one in known))


def _expected(hexes: HexById, markers: Sequence[Marker]) -> set[str]:
    """Return the labels that the legend may need. The picture, which needs the scale, may show fewer."""
    used = {f"marker_{marker.kind}" for marker in markers}
    for one in hexes.values():
        used.add(f"terrain_{one.terrain}")
        if has_river(one):
            used.add("legend_river")
        if one.roads or one.road_out:
            used.add("legend_road")
        if one.crossing:
            used.add(f"legend_{one.crossing}")
    return used


def _corner_rooms(frame: Box) -> tuple[Box, Box]:
    """Return the boxes for the scale and the compass, in the top corners of a frame of any units."""
    left, top, right, _ = frame
    width = right - left
    side = 0.14 * width
    return (left, top, left + 0.33 * width, top + 0.08 * width), (
        right - side,
        top,
        right,
        top + 0.17 * width,
    )


def _frame(hexes: HexById) -> Box:
    """Return the box of the map in hexes. A hexagon has free corners; any other shape gets a band on top."""
    boxes = [bounds(corners(one)) for one in hexes]
    left, top, right, bottom = bounds((point for one in hexes for point in corners(one)), _MARGIN)
    spare = max(0, 4.5 - (right - left)) / 2
    frame = left - spare, top, right + spare, bottom
    rooms = _corner_rooms(frame)
    if any(overlaps(grown(box, -0.05), room) for box in boxes for room in rooms):
        return frame[0], top - (rooms[1][3] - rooms[1][1]), frame[2], bottom
    return frame


def _furniture(paper: Paper, frame: Box, words: HexWords) -> str:
    for_scale, (left, top, right, bottom) = _corner_rooms(frame)
    size = paper.points(min(9, max(5, (right - left) * paper.square_mm * 0.4)))
    return scale_bar(grown(for_scale, -0.1), paper.across, size, words) + compass(
        (left, top + 0.05, right, bottom - 0.12 * (bottom - top)), size, words
    )


def _spot(paper: Paper, hex_id: str, page: Box) -> Spot:
    """Return the box of a hex as if it were a brick, so that spots cover the map and do not overlap."""
    x, y = paper.center(hex_id, -COLUMN / 2, -0.5)
    corner = ((x - page[0]) * paper.square_mm, (y - page[1]) * paper.square_mm)
    return Spot(hex_id, *(round(n, 2) for n in (*corner, COLUMN * paper.hex_mm - 0.03, paper.hex_mm - 0.03)))
