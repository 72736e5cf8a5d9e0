"""The pages of a map, with its key flowing on from under it."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache, partial
from hashlib import blake2b
from typing import TYPE_CHECKING, Any, NamedTuple

from ..press.sizes import Rect, Size
from ..views.imprint import Imprint
from ..views.parts import Block, KeyedMap, Line, Section
from . import measure
from .faces import CONTINUED, Face, Frame, balance_columns, column_frames, fill_frames
from .pages import SIDE, TOP, footer_height
from .runs import PageRun
from .settings import PrintSettings

if TYPE_CHECKING:
    from ..maps import Sheet

    Page = tuple[Sheet | None, list[Frame]]

_GUTTER = 7.0
_UNDER_MAP = 4.0
_LEAST_COLUMN = 30.0
_BESIDE_MAP = 56.0  # The narrowest column.
_AT_EASE = (9.0, 8.5)
_TITLE_SIZE = 23.0
_BESIDE_TITLE = 44.0  # The game's mark, in mm.


class Fit(NamedTuple):
    size: float  # Of the type, in points.
    map_height: float
    beside: bool = False  # A column of text stands beside the map.
    tight: bool = False  # A room may run on from one column into the next.


# From the most generous to the most sparing.
_FITS = (
    Fit(10, 150),
    Fit(9.5, 150),
    Fit(9, 150),
    Fit(9, 135),
    Fit(8.5, 135),
    Fit(8.5, 120),
    Fit(8, 135),
    Fit(8.5, 112, beside=True),
    Fit(8, 120),
    Fit(8, 112, beside=True),
    Fit(8, 112, beside=True, tight=True),
    Fit(8, 94, beside=True, tight=True),
)


def keyed_map_run(keyed: KeyedMap, settings: PrintSettings, imprint: Imprint) -> PageRun:
    paper = settings.paper
    area = Rect(SIDE, TOP, paper.width - 2 * SIDE, paper.height - TOP - footer_height(imprint, paper))
    return PageRun([partial(_faces, keyed, paper, area)], paper)


def _faces(keyed: KeyedMap, paper: Size, area: Rect, attempt: int) -> list[Face]:
    # A line too many must not cost the spread, so the first retreat is a small one.
    share = 0.99 * 0.97 ** (attempt * attempt)
    pages = _players_pages(keyed, area, share) if keyed.for_players else _gms_pages(keyed, area, share)
    title, subtitle = keyed.title, keyed.subtitle
    room = (area.width - _BESIDE_TITLE) / measure.MM_PER_POINT - 11 * measure.width(subtitle, "italic")
    size = min(_TITLE_SIZE, round(room / (measure.width(title, "title") + 0.5), 1))
    faces = []
    for place, (sheet, frames) in enumerate(pages):
        about: dict[str, Any] = {
            "title": title,
            "subtitle": subtitle,
            "size": size,
            "first": not place,
            "map": None,
        }
        if sheet:
            beside = any(frame.y == area.y for frame in frames)
            x = area.x if beside else (paper.width - sheet.width_mm) / 2
            about["map"] = {"svg": sheet.svg, "x": x, "y": area.y}
        faces.append(Face("dungeon", *paper, frames, about))
    return faces


def _under(sheet: Sheet, area: Rect) -> Rect:
    down = sheet.height_mm + _UNDER_MAP
    return area._replace(y=area.y + down, height=area.height - down)


def _players_pages(keyed: KeyedMap, area: Rect, share: float) -> list[Page]:
    """What the map leaves of a page is ruled for notes."""
    pages: list[Page] = []
    for sheet in keyed.draw_sheets(area.width, area.height):
        (frame,) = column_frames(_under(sheet, area), 1, 0, 11)
        line = measure.line_height(Line("item"), 10) * frame.size * measure.MM_PER_POINT
        if (number := int(frame.height * share / line) - 2) > 2:
            frame.sections.append(Section("lines", "Notes", (Line("item"),) * number))
        pages.append((sheet, [frame]))
    return pages


def _gms_pages(keyed: KeyedMap, area: Rect, share: float) -> list[Page]:
    """One page or one spread, if any fit gives it. A longer key is set at ease, under the largest map."""
    blocks, draw = keyed.blocks, cache(keyed.draw_sheets)
    for most, fit in (*((1, fit) for fit in _FITS if not fit.tight), *((2, fit) for fit in _FITS)):
        if len(_flowed(blocks, [], area, fit, share)) > most:
            continue
        sheets = draw(area.width - (_BESIDE_MAP + _GUTTER) * fit.beside, fit.map_height)
        pages = _flowed(blocks, sheets, area, fit, share)
        if len(sheets) == 1 and len(pages) <= most and (fit.tight or not _runs_on(pages)):
            return pages
    sheets = draw(area.width, area.height)
    return min((_flowed(blocks, sheets, area, Fit(size, area.height), share) for size in _AT_EASE), key=len)


def _runs_on(pages: list[Page]) -> bool:
    return any(part.aside == CONTINUED for _, frames in pages for frame in frames for part in frame.sections)


def _flowed(blocks: list[Block], sheets: list[Sheet], area: Rect, fit: Fit, share: float) -> list[Page]:
    pages: list[Page] = [(sheet, []) for sheet in sheets]

    def frames() -> Iterator[Frame]:
        if sheets:
            sheet, first = sheets[-1], pages[-1][1]
            if fit.beside:
                left = sheet.width_mm + _GUTTER
                first.append(Frame(area.x + left, area.y, area.width - left, sheet.height_mm, fit.size, []))
            if (under := _under(sheet, area)).height >= _LEAST_COLUMN or not blocks:
                first += column_frames(under, 2, _GUTTER, fit.size)
            yield from first
        while True:
            pages.append((None, column_frames(area, 2, _GUTTER, fit.size)))
            yield from pages[-1][1]

    fill_frames(blocks, frames(), share, tight=fit.tight)
    if len(pages[-1][1]) == 2:
        _even(pages[-1][1], share)
    return pages


def _even(frames: list[Frame], share: float) -> None:
    """The last page's columns, made about as tall as each other without parting a room."""
    things: list[Block] = []
    for section in (section for frame in frames for section in frame.sections):
        if things and not section.title and section.id.startswith("room"):
            things[-1] += (section,)
        else:
            things.append((section,))
    even = [Frame(frame.x, frame.y, frame.width, frame.height, frame.size, []) for frame in frames]
    if things and balance_columns(things, even) <= frames[0].height * share:
        frames[:] = even


def map_file(svg: str) -> tuple[str, bytes]:
    """A name, and the map on white, since a Markdown reader's own ground may be dark."""
    data = svg.replace("<svg ", '<svg style="background:#fff" ', 1).encode() + b"\n"
    return f"map-{blake2b(data, digest_size=5).hexdigest()}.svg", data
