"""Pictures that float: one that does not fit its page lets the text behind it fill the room."""

from collections.abc import Callable, Sequence

from ..publish.engine import PIXELS_PER_MM
from ..publish.zine_page import ZinePage
from .items import FlowItem
from .section_layout import LaidOutSection

_SMALL_GAP = 0.14  # Of a page. So much may stay empty.
_MAX_MOVES = 2  # For each picture.
_BARRIERS = ("chapter", "page", "column", "leaf", "map", "ending")
_LEADING_IN = ("title", "paragraph lead-in")  # Like a heading, each stays with what follows it.


def with_floats_placed(
    layout: LaidOutSection, page: ZinePage, lay_out: Callable[[Sequence[FlowItem]], LaidOutSection]
) -> LaidOutSection:
    """Return the layout with each floating picture moved down, past what fills the page that it left."""
    for name in [item.id for item in layout.section.items if item.floats]:
        for _ in range(_MAX_MOVES):
            items = list(layout.section.items)
            place = next(place for place, item in enumerate(items) if item.id == name)
            if not (passed := _items_to_pass(layout, page, place)):
                break
            items.insert(place + passed, items.pop(place))
            layout = lay_out(items)
    return layout


def _items_to_pass(layout: LaidOutSection, page: ZinePage, place: int) -> int:
    items, positions = layout.section.items, layout.positions
    if not place or any(item.id not in positions for item in items[place - 1 :]):
        return 0
    left_page = positions[items[place].id].page - 1
    if layout.end_pages[items[place - 1].id] != left_page:
        return 0
    whole = page.text_height * page.columns
    room = (layout.gaps[left_page - layout.first_page] - _SMALL_GAP) * whole
    passed = 0
    for index in range(place + 1, len(items)):
        if room <= 0 or items[index].kind in _BARRIERS or items[index].floats:
            break
        if not (items[index].heading or items[index].kind in _LEADING_IN):
            start = place + 1 + passed
            room -= sum(_height(layout, page, each) for each in range(start, index + 1))
            passed = index - place
    return passed


def _height(layout: LaidOutSection, page: ZinePage, index: int) -> float:
    """Return about how many mm of a column an item takes."""
    items = layout.section.items
    if index + 1 == len(items):
        return page.text_height
    start, end = (layout.positions[item.id] for item in items[index : index + 2])
    height = (end.y - start.y) / PIXELS_PER_MM
    if end.page > start.page:  # What is empty between them does not count.
        return max(0, height + page.text_height * (1 - layout.gaps[start.page - layout.first_page]))
    return height if height >= 0 else height + page.text_height
