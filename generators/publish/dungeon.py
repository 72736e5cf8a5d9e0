"""A dungeon's pages: the map, with the key flowing on from under it."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from hashlib import blake2b
from typing import TYPE_CHECKING, Any

from ..press.sizes import Rect, Size
from ..results.dungeon import Dungeon
from ..views.dungeon import dungeon_key, map_sheets, subtitle_of, title_of, whole_map
from ..views.parts import Band, Block, Chapter, Line, Section
from . import measure
from .faces import Face, Frame, balanced, columns, pour, trust
from .pages import SIDE, TOP
from .runs import Run
from .setting import Setting

if TYPE_CHECKING:
    from ..maps import Sheet

    Page = tuple[Sheet | None, list[Frame]]

_GUTTER = 7.0
_UNDER_MAP = 4.0
_LEAST_COLUMN = 30.0
# The map's height in mm and the type's size in points, from the most generous to the most sparing.
_SETTINGS = (
    (150, 10.0),
    (150, 9.5),
    (150, 9.0),
    (135, 9.0),
    (135, 8.5),
    (120, 8.5),
    (120, 8.0),
    (105, 8.0),
    (90, 8.0),
)
_SPREAD = 2
_LONG_KEY_SIZE = 9.0
_TITLE_SIZE = 23.0
_BESIDE_TITLE = 44.0  # The game's mark, in mm.


def dungeon_run(dungeon: Dungeon, setting: Setting, foot: float) -> Run:
    paper = setting.paper
    area = Rect(SIDE, TOP, paper.width - 2 * SIDE, paper.height - TOP - foot)
    return Run([partial(_faces, dungeon, paper, area, setting.player_map)], paper)


def _faces(dungeon: Dungeon, paper: Size, area: Rect, player: bool, attempt: int) -> list[Face]:
    share = trust(attempt) * 0.99
    pages = _players_pages(dungeon, area, share) if player else _gms_pages(dungeon, area, share)
    title, subtitle = title_of(dungeon), "" if player else subtitle_of(dungeon)
    room = (area.width - _BESIDE_TITLE) / measure.MM_PER_POINT - 11 * measure.width(subtitle, "italic")
    size = min(_TITLE_SIZE, round(room / (measure.width(title, "title") + 0.5), 1))
    faces = []
    for place, (sheet, frames) in enumerate(pages):
        about: dict[str, Any] = {"title": title, "subtitle": subtitle, "size": size, "first": not place}
        about["map"] = sheet and {"svg": sheet.svg, "x": (paper.width - sheet.width_mm) / 2, "y": area.y}
        faces.append(Face("dungeon", *paper, frames, about))
    return faces


def _under(sheet: Sheet, area: Rect) -> Rect:
    down = sheet.height_mm + _UNDER_MAP
    return area._replace(y=area.y + down, height=area.height - down)


def _players_pages(dungeon: Dungeon, area: Rect, share: float) -> list[Page]:
    """What the map leaves of a page is ruled for notes."""
    pages: list[Page] = []
    for sheet in map_sheets(dungeon, area.width, area.height, player=True):
        (frame,) = columns(_under(sheet, area), 1, 0, 11)
        line = measure.line_height(Line("item"), 10) * frame.size * measure.MM_PER_POINT
        if (number := int(frame.height * share / line) - 2) > 2:
            frame.sections.append(Section("lines", "Notes", (Line("item"),) * number))
        pages.append((sheet, [frame]))
    return pages


def _gms_pages(dungeon: Dungeon, area: Rect, share: float) -> list[Page]:
    """One spread if any setting gives it. A longer key is set at ease, under the largest map."""
    blocks = dungeon_key(dungeon).blocks
    drawn: dict[float, list[Sheet]] = {}
    for height, size in _SETTINGS:
        if height not in drawn:
            drawn[height] = map_sheets(dungeon, area.width, height)
        if len(drawn[height]) > 1:
            break
        if len(pages := _flowed(blocks, drawn[height], area, size, share)) <= _SPREAD:
            return pages
    sheets = map_sheets(dungeon, area.width, area.height)
    return min((_flowed(blocks, sheets, area, size, share) for size in (_LONG_KEY_SIZE, 8.5)), key=len)


def _flowed(blocks: list[Block], sheets: list[Sheet], area: Rect, size: float, share: float) -> list[Page]:
    pages: list[Page] = [(sheet, []) for sheet in sheets]

    def frames() -> Iterator[Frame]:
        if (first := _under(sheets[-1], area)).height >= _LEAST_COLUMN or not blocks:
            pages[-1][1].extend(columns(first, 2, _GUTTER, size))
            yield from pages[-1][1]
        while True:
            pages.append((None, columns(area, 2, _GUTTER, size)))
            yield from pages[-1][1]

    pour(blocks, frames(), share)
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
    if things and balanced(things, even) <= frames[0].height * share:
        frames[:] = even


def dungeon_pictures(dungeon: Dungeon, setting: Setting) -> dict[str, bytes]:
    """The map on white, since a Markdown reader's own ground may be dark."""
    svg = whole_map(dungeon, player=setting.player_map).replace("<svg ", '<svg style="background:#fff" ', 1)
    data = f"{svg}\n".encode()
    return {f"map-{blake2b(data, digest_size=5).hexdigest()}.svg": data}


def dungeon_outline(dungeon: Dungeon, setting: Setting) -> dict[str, Any]:
    if setting.player_map:
        chapter = Chapter(title_of(dungeon), [])
    else:
        chapter = Chapter(title_of(dungeon), [Band(dungeon_key(dungeon).blocks)], subtitle_of(dungeon))
    return {"chapters": [chapter], "maps": list(dungeon_pictures(dungeon, setting))}
