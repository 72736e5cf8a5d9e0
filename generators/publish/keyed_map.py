"""The pages of a map, with its key flowing on from under it."""

from collections.abc import Iterator
from functools import cache, partial
from typing import Any, NamedTuple

from msgspec.structs import asdict, replace

from .. import maps
from ..model.labels import Words
from ..press.sizes import Rect, Size
from ..views.imprint import Imprint
from ..views.marking import marked
from ..views.page_look import plain
from ..views.parts import Block, KeyedMap, Line, Section, belongs_to_last
from . import measure
from .exported import picture_name
from .faces import SHORT_BLOCK, Face, Frame, balance_columns, column_frames, fill_frames
from .pages import GUTTER, dressings, footer_height, least_dressed_size, shows_icons, text_area, title_size
from .runs import PageRun
from .settings import PrintSettings

# In mm.
_GAP_UNDER_MAP = 4.0
_MIN_COLUMN_HEIGHT = 30.0  # Under the map.
_MIN_COLUMN_WIDTH = 56.0  # Beside the map.
# In points.
_LONG_KEY_FONT_SIZES = (9.0, 8.5)


class _MapPage(NamedTuple):
    sheet: maps.MapSheet | None
    frames: list[Frame]


class _Arrangement(NamedTuple):
    font_size: float
    map_height: float
    beside: bool = False  # A column of text stands beside the map.
    tight: bool = False  # A room may run on from one column into the next.
    short: float = SHORT_BLOCK  # But not one that is at most this fraction of a column.


# From the most generous to the most sparing.
_ARRANGEMENTS = (
    _Arrangement(10, 150),
    _Arrangement(9.5, 150),
    _Arrangement(9, 150),
    _Arrangement(9, 135),
    _Arrangement(8.5, 135),
    _Arrangement(8.5, 120),
    _Arrangement(8, 135),
    _Arrangement(8.5, 112, beside=True),
    _Arrangement(8, 120),
    _Arrangement(8, 112, beside=True),
    _Arrangement(8, 112, beside=True, tight=True),
    _Arrangement(8, 94, beside=True, tight=True),
    _Arrangement(8, 88, beside=True, tight=True, short=0.04),
)


def keyed_map_run(keyed_map: KeyedMap, settings: PrintSettings, imprint: Imprint) -> PageRun:
    paper = settings.paper
    area = text_area(paper, footer_height(imprint, paper))
    return PageRun([partial(plan_keyed_map, keyed_map, imprint, paper, area)], paper)


def plan_keyed_map(
    keyed_map: KeyedMap, imprint: Imprint, paper: Size, area: Rect, attempt: int
) -> list[Face]:
    # A line too many must not cost the spread, so the first retry gives up only a little room.
    usable = 0.99 * 0.97 ** (attempt * attempt)
    plan_pages = _player_pages if keyed_map.for_players else partial(_dressed_pages, imprint)
    size = title_size(keyed_map.title, keyed_map.subtitle, area)
    faces = []
    for index, (sheet, frames) in enumerate(plan_pages(keyed_map, area, usable)):
        about: dict[str, Any] = {
            "title": marked(keyed_map.title, part=keyed_map.title_part, key=keyed_map.title_key),
            "subtitle": keyed_map.subtitle,
            "size": size,
            "icons": shows_icons(frames),
            "first": index == 0,
            "map": None,
        }
        if sheet:
            has_text_beside = any(frame.y == area.y for frame in frames)
            x = area.x if has_text_beside else (paper.width - sheet.width_mm) / 2
            svg = sheet.svg if imprint.art else maps.without_hatching(sheet.svg)
            links = [
                asdict(spot) | keyed_map.links[spot.key]._asdict()
                for spot in sheet.spots
                if spot.key in keyed_map.links
            ]
            about["map"] = {
                "svg": svg,
                "x": x,
                "y": area.y,
                "width": sheet.width_mm,
                "height": sheet.height_mm,
                "links": links,
            }
        faces.append(Face("dungeon", *paper, frames, about))
    return faces


def _area_under(sheet: maps.MapSheet, area: Rect) -> Rect:
    taken = sheet.height_mm + _GAP_UNDER_MAP
    return area._replace(y=area.y + taken, height=area.height - taken)


def _player_pages(keyed_map: KeyedMap, area: Rect, usable: float) -> list[_MapPage]:
    """Return the map with any key that it has, or else with what it leaves of each page ruled for notes."""
    if keyed_map.blocks:
        sheets = keyed_map.draw_sheets(area.width, keyed_map.map_height)
        return _flow_key(keyed_map.words, keyed_map.blocks, sheets, area, _ARRANGEMENTS[0], usable)
    pages = []
    for sheet in keyed_map.draw_sheets(area.width, area.height):
        (frame,) = column_frames(_area_under(sheet, area), 1, 0, 11)
        line_height = measure.RULED_LINE_HEIGHT * frame.size * measure.MM_PER_POINT
        count = int(frame.height * usable / line_height) - 2
        if count > 2:
            frame.sections.append(Section("lines", keyed_map.words.notes, (Line("item"),) * count))
        pages.append(_MapPage(sheet, [frame]))
    return pages


def _dressed_pages(imprint: Imprint, keyed_map: KeyedMap, area: Rect, usable: float) -> list[_MapPage]:
    """Return as few pages as the words alone need, dressed as richly as those have room for."""
    keyed_map = keyed_map._replace(draw_sheets=cache(keyed_map.draw_sheets))

    def font_size(pages: list[_MapPage]) -> float:
        return min((frame.size for page in pages for frame in page.frames), default=0)

    bare = _gm_pages(keyed_map._replace(blocks=list(map(plain, keyed_map.blocks))), area, usable)
    for dress in dressings(imprint):
        pages = _gm_pages(keyed_map._replace(blocks=list(map(dress, keyed_map.blocks))), area, usable)
        if len(pages) <= len(bare) and font_size(pages) >= least_dressed_size(font_size(bare)):
            return pages
    return bare


def _gm_pages(keyed_map: KeyedMap, area: Rect, usable: float) -> list[_MapPage]:
    """Return one page or one spread, if any arrangement gives it. A longer key gets the largest map."""
    blocks, words = keyed_map.blocks, keyed_map.words
    draw_sheets = keyed_map.draw_sheets
    candidates = [(1, each) for each in _ARRANGEMENTS if not each.tight] + [
        (2, each) for each in _ARRANGEMENTS
    ]
    for max_pages, arrangement in candidates:
        if len(_flow_key(words, blocks, [], area, arrangement, usable)) > max_pages:
            continue  # The key is too long even without the map, which is slow to draw.
        map_width = area.width - (_MIN_COLUMN_WIDTH + GUTTER) if arrangement.beside else area.width
        sheets = draw_sheets(
            map_width, arrangement.map_height * keyed_map.map_height / _ARRANGEMENTS[0].map_height
        )
        pages = _flow_key(words, blocks, sheets, area, arrangement, usable)
        if (
            len(sheets) == 1
            and len(pages) <= max_pages
            and (arrangement.tight or not _splits_a_section(words, pages))
        ):
            return pages
    sheets = draw_sheets(area.width, area.height)
    arrangements = [_Arrangement(size, area.height) for size in _LONG_KEY_FONT_SIZES]
    return min((_flow_key(words, blocks, sheets, area, each, usable) for each in arrangements), key=len)


def _splits_a_section(words: Words, pages: list[_MapPage]) -> bool:
    frames = [frame for page in pages for frame in page.frames]
    return any(
        section.aside and section.aside == words.continued for frame in frames for section in frame.sections
    )


def _flow_key(
    words: Words,
    blocks: list[Block],
    sheets: list[maps.MapSheet],
    area: Rect,
    arrangement: _Arrangement,
    usable: float,
) -> list[_MapPage]:
    """Return a page for each sheet of the map. The key starts on the last, and adds pages as needed."""
    pages = [_MapPage(sheet, []) for sheet in sheets]
    font_size = arrangement.font_size

    def frames() -> Iterator[Frame]:
        if sheets:
            sheet, around_map = sheets[-1], pages[-1].frames
            if arrangement.beside:
                left = sheet.width_mm + GUTTER
                around_map.append(
                    Frame(area.x + left, area.y, area.width - left, sheet.height_mm, font_size, [])
                )
            under = _area_under(sheet, area)
            if under.height >= _MIN_COLUMN_HEIGHT or not blocks:
                around_map += column_frames(under, 2, GUTTER, font_size)
            yield from around_map
        while True:
            pages.append(_MapPage(None, column_frames(area, 2, GUTTER, font_size)))
            yield from pages[-1].frames

    fill_frames(blocks, frames(), usable, words.continued, tight=arrangement.tight, short=arrangement.short)
    if len(pages[-1].frames) == 2:
        pages[-1] = pages[-1]._replace(frames=_balanced(pages[-1].frames, usable))
    return pages


def _balanced(frames: list[Frame], usable: float) -> list[Frame]:
    """Return the columns made about as tall as each other, if that can be done without splitting a room."""
    blocks: list[Block] = []
    for frame in frames:
        for section in frame.sections:
            if blocks and belongs_to_last(section):
                blocks[-1] += (section,)
            else:
                blocks.append((section,))
    balanced = [replace(frame, sections=[]) for frame in frames]
    if blocks and balance_columns(blocks, balanced) <= frames[0].height * usable:
        return balanced
    return frames


def map_file(svg: str) -> tuple[str, bytes]:
    """Return a file name, and the map on white, since a Markdown reader's background may be dark."""
    data = svg.replace("<svg ", '<svg style="background:#fff" ', 1).encode() + b"\n"
    return picture_name(data, "svg"), data
