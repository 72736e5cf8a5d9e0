"""Planning the GM's pages: a title, then parts poured into columns."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from ..press.sizes import Rect, Size
from ..views.imprint import Imprint
from ..views.parts import Band, Block, Chapter
from . import measure
from .faces import Face, Frame, balance_columns, column_frames, fill_frames, ruled_notes, usable_fraction
from .measure import MM_PER_POINT
from .runs import PageRun
from .settings import PrintSettings

SIDE = 13.0
TOP = 28.0
_GUTTER = 7.0
_BAND_GAP = 6.0
_LEAST_NOTES = 30.0


def footer_height(imprint: Imprint, paper: Size) -> float:
    """Return the mm that a page's footer needs."""
    room = (paper.width - 2 * SIDE) / (6 * MM_PER_POINT)
    sides = ((imprint.byline, 0.44), (imprint.origin, 0.54))
    return 10 + 2.6 * max(measure.wrapped(measure.words(text), room * share) for text, share in sides)


def chapter_run(chapters: list[Chapter], settings: PrintSettings, imprint: Imprint) -> PageRun:
    foot = footer_height(imprint, settings.paper)
    planners = [partial(chapter_pages, each, settings.paper, foot) for each in chapters]
    return PageRun(planners, settings.paper, most_at_once=2)


def chapter_pages(chapter: Chapter, paper: Size, foot: float, attempt: int) -> list[Face]:
    area = Rect(SIDE, TOP, paper.width - 2 * SIDE, paper.height - TOP - foot)
    best: list[list[Frame]] = []
    for size in chapter.sizes:
        pages = _poured(chapter.bands, area, size, usable_fraction(attempt) * 0.99)
        best = pages if not best or len(pages) < len(best) else best
        if len(best) == 1:
            break
    if chapter.notes and best[-1]:
        top = max(frame.y + frame.filled / usable_fraction(attempt) for frame in best[-1]) + _BAND_GAP
        if area.bottom - top > _LEAST_NOTES:
            best[-1] = [replace(frame, height=min(frame.height, top - frame.y)) for frame in best[-1]]
            best[-1].append(
                Frame(
                    area.x,
                    top,
                    area.width,
                    area.bottom - top,
                    10,
                    ruled_notes((area.bottom - top) * usable_fraction(attempt), 10),
                )
            )
    about = {"title": chapter.title, "subtitle": chapter.subtitle}
    return [Face("page", *paper, frames, about) for frames in best]


def _poured(bands: list[Band], area: Rect, size: float, share: float) -> list[list[Frame]]:
    pages: list[list[Frame]] = [[]]
    top = area.y
    for band in [band for band in bands if band.blocks]:
        if area.bottom - top < 14 * size * MM_PER_POINT:
            pages.append([])
            top = area.y
        first = area._replace(y=top, height=area.bottom - top)
        used = fill_frames(band.blocks, _frames(first, area, band.columns, size), share)
        *full, last = [used[at : at + band.columns] for at in range(0, len(used), band.columns)]
        for frames in full:
            pages[-1] += frames
            pages.append([])
        last = _evened(last, area, band.columns, share)
        for frame in pages[-1]:
            frame.height = min(frame.height, last[0].y - frame.y)
        pages[-1] += last
        top = last[0].y + max(frame.filled for frame in last) / share + _BAND_GAP
    return pages


def _frames(first: Rect, area: Rect, number: int, size: float) -> Iterator[Frame]:
    yield from column_frames(first, number, _GUTTER, size)
    while True:
        yield from column_frames(area, number, _GUTTER, size)


def _evened(frames: list[Frame], area: Rect, number: int, share: float) -> list[Frame]:
    """The last columns of a band, made about as tall as each other without parting a thing."""
    sections = [section for frame in frames for section in frame.sections]
    things: list[Block] = []
    has_majors = any(section.major for section in sections)
    for section in sections:
        if things and (not section.major if has_majors else bool(section.columns and not section.title)):
            things[-1] += (section,)
        else:
            things.append((section,))
    even = column_frames(
        area._replace(y=frames[0].y, height=frames[0].height), number, _GUTTER, frames[0].size
    )
    return even if balance_columns(things, even) <= frames[0].height * share else frames
