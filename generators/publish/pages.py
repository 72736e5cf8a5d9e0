"""Planning the GM's pages: a title, then bands of columns."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from math import ceil

from msgspec.structs import replace

from ..model.labels import Words
from ..press.sizes import Rect, Size
from ..views.imprint import Imprint
from ..views.page_look import dressed, has_pictures, plain
from ..views.parts import Band, Block, Chapter, belongs_to_last
from . import measure
from .faces import (
    Face,
    Frame,
    balance_columns,
    column_frames,
    fill_frames,
    inset,
    ruled_notes,
    usable_fraction,
)
from .measure import MM_PER_POINT
from .runs import PageRun
from .settings import PrintSettings

# In mm.
_SIDE_MARGIN = 13.0
_TOP_MARGIN = 28.0
GUTTER = 7.0
_BAND_GAP = 6.0
_MIN_NOTES_HEIGHT = 30.0

_MIN_BAND_EMS = 14  # With less room left, a band starts on the next page.
NOTES_FONT_SIZE = 10
_SHORT_BLOCK = 0.4  # Of a column. Even in a tight band, so short a block is not split.
_GAME_MARK_WIDTH = 44.0  # mm, beside the title.
_MAX_TITLE_SIZE = 23.0
_MAX_GROWTH = 1.2  # Of the pages of a chapter that may grow.
# For pictures, type gives up so many points, or all above the ample size, but none below the least.
_POINTS_FOR_PICTURES = 1
_AMPLE_SIZE = 11
_MIN_SIZE_FOR_PICTURES = 8.5


def footer_height(imprint: Imprint, paper: Size) -> float:
    """Return the mm that a page's footer needs."""
    width = (paper.width - 2 * _SIDE_MARGIN) / (6 * MM_PER_POINT)
    byline_lines = measure.count_lines(measure.word_widths(imprint.byline), width * 0.44)
    origin_lines = measure.count_lines(measure.word_widths(imprint.origin), width * 0.54)
    return 10 + 2.6 * max(byline_lines, origin_lines)


def text_area(paper: Size, footer: float) -> Rect:
    """Return the area between a page's title and a footer so many mm tall."""
    return inset(paper, _SIDE_MARGIN, _TOP_MARGIN, footer)


def title_size(title: str, subtitle: str, area: Rect) -> float:
    """Return the largest size, in points, at which a page's title fits on one line with its subtitle."""
    free_width = (area.width - _GAME_MARK_WIDTH) / MM_PER_POINT - 11 * measure.text_width(subtitle, "italic")
    return max(8, min(_MAX_TITLE_SIZE, round(free_width / (measure.text_width(title, "name") + 0.5), 1)))


def dressings(imprint: Imprint) -> list[Callable[[Block], Block]]:
    """Return the ways to dress a block, from the richest down. `plain` is what is left if none has room."""
    choices = (True, False) if imprint.art else (False,)
    return [partial(dressed, ornament=imprint.ornament, pictures=each) for each in choices]


def least_dressed_size(plain_size: float) -> float:
    """Return the smallest type in which a page is dressed, given its type when it is plain."""
    return max(min(plain_size - _POINTS_FOR_PICTURES, _AMPLE_SIZE), min(plain_size, _MIN_SIZE_FOR_PICTURES))


def shows_icons(frames: Sequence[Frame]) -> bool:
    return any(has_pictures(frame.sections) for frame in frames)


def chapter_run(chapters: list[Chapter], settings: PrintSettings, imprint: Imprint) -> PageRun:
    paper = settings.paper
    area = text_area(paper, footer_height(imprint, paper))
    planners = [partial(plan_chapter, chapter, imprint, paper, area) for chapter in chapters]
    return PageRun(planners, paper, max_units_per_chunk=2, unit_facts=[(each, area) for each in chapters])


def plan_chapter(chapter: Chapter, imprint: Imprint, paper: Size, area: Rect, attempt: int) -> list[Face]:
    usable = usable_fraction(attempt)
    pages = _best_pages(chapter, imprint, area, usable * 0.99)
    if chapter.notes and pages[-1]:
        pages[-1] = _with_notes(imprint, pages[-1], area, usable)
    about = {
        "title": chapter.title,
        "subtitle": chapter.subtitle,
        "size": title_size(chapter.title, chapter.subtitle, area),
    }
    return [Face("page", *paper, frames, about | {"icons": shows_icons(frames)}) for frames in pages]


def _best_pages(chapter: Chapter, imprint: Imprint, area: Rect, usable: float) -> list[list[Frame]]:
    """Return as few pages as the words alone need, dressed as richly as those have room for."""

    def flows(
        dress: Callable[[Block], Block], sizes: Sequence[float]
    ) -> Iterator[tuple[float, list[list[Frame]]]]:
        bands = [replace(band, blocks=list(map(dress, band.blocks))) for band in chapter.bands]
        return ((size, _flow_bands(imprint.words, bands, area, size, usable)) for size in sizes)

    def splits(pages: list[list[Frame]]) -> int:
        asides = [section.aside for frames in pages for frame in frames for section in frame.sections]
        return asides.count(imprint.words.continued)

    best: list[list[Frame]] = []
    best_size = chapter.sizes[0]
    for size, pages in flows(plain, chapter.sizes):
        if not best or len(pages) < len(best):
            best, best_size = pages, size
        if len(best) == 1:
            break
    most = ceil(len(best) * _MAX_GROWTH) if chapter.may_grow and len(best) > 1 else len(best)
    sizes = [size for size in chapter.sizes if least_dressed_size(best_size) <= size <= best_size]
    for dress in dressings(imprint):
        tried = []
        for _, pages in flows(dress, sizes):
            if len(pages) <= len(best) and not splits(pages):
                return pages
            tried.append(pages)
        if len(shortest := min(tried, key=lambda pages: (len(pages), splits(pages)))) <= most:
            return shortest
    return best


def _with_notes(imprint: Imprint, frames: list[Frame], area: Rect, usable: float) -> list[Frame]:
    """Return a page's frames with ruled lines under them, if there is room."""
    top = max(frame.y + frame.filled / usable for frame in frames) + _BAND_GAP
    height = area.bottom - top
    if height <= _MIN_NOTES_HEIGHT:
        return frames
    above = [replace(frame, height=min(frame.height, top - frame.y)) for frame in frames]
    lines = ruled_notes(imprint.words, height * usable, NOTES_FONT_SIZE)
    notes = list(dressed(tuple(lines), imprint.ornament, pictures=False))
    return [*above, Frame(area.x, top, area.width, height, NOTES_FONT_SIZE, notes)]


def _flow_bands(
    words: Words, bands: list[Band], area: Rect, font_size: float, usable: float
) -> list[list[Frame]]:
    """Return the frames of each page, with each band under the one before."""
    pages: list[list[Frame]] = [[]]
    top = area.y
    for band in bands:
        if not band.blocks:
            continue
        if area.bottom - top < _MIN_BAND_EMS * font_size * MM_PER_POINT:
            pages.append([])
            top = area.y
        rest_of_page = area._replace(y=top, height=area.bottom - top)
        used = fill_frames(
            band.blocks,
            _endless_columns(rest_of_page, area, band.columns, font_size),
            usable,
            words.continued,
            tight=band.tight,
            short=_SHORT_BLOCK,
        )
        *full_pages, last = [
            used[start : start + band.columns] for start in range(0, len(used), band.columns)
        ]
        for frames in full_pages:
            pages[-1] += frames
            pages.append([])
        last = _balanced(last, area, band.columns, usable)
        for frame in pages[-1]:
            frame.height = min(frame.height, last[0].y - frame.y)
        pages[-1] += last
        top = last[0].y + max(frame.filled for frame in last) / usable + _BAND_GAP
    return pages


def _endless_columns(first_area: Rect, later_area: Rect, count: int, font_size: float) -> Iterator[Frame]:
    yield from column_frames(first_area, count, GUTTER, font_size)
    while True:
        yield from column_frames(later_area, count, GUTTER, font_size)


def _balanced(frames: list[Frame], area: Rect, count: int, usable: float) -> list[Frame]:
    """Return a band's last columns made about as tall as each other, if that splits no block."""
    sections = [section for frame in frames for section in frame.sections]
    has_majors = any(section.major for section in sections)
    blocks: list[Block] = []
    for section in sections:
        is_untitled_table = bool(section.columns) and not section.title
        continues_block = not section.major if has_majors else is_untitled_table or belongs_to_last(section)
        if blocks and continues_block:
            blocks[-1] += (section,)
        else:
            blocks.append((section,))
    first = frames[0]
    balanced = column_frames(area._replace(y=first.y, height=first.height), count, GUTTER, first.size)
    return balanced if balance_columns(blocks, balanced) <= first.height * usable else frames
