"""Ordering what is around a map, so that it faces its key."""

from collections import deque

from msgspec.structs import replace

from .items import FlowItem
from .section_layout import LaidOutSection, is_right_page
from .section_list import SectionList
from .spacing import best_fit, lay_out_items

_MAX_ROOMS = 30  # More than a spread can hold.


def lay_out_before_map(
    sections: SectionList, items: list[FlowItem], queue: deque[FlowItem]
) -> LaidOutSection:
    """Lay out what comes before a map, which tops a page, so that its key lies on the same spread.

    Asides, such as rumors and wanderers, may move behind the key, and rooms may move before the map.
    """
    maps = _take_run(queue, "map")
    rooms = _take_run(queue, "room")
    asides: list[FlowItem] = []
    while items[-1].kind == "aside":
        asides.insert(0, items.pop())
    layout = lay_out_items(sections, [*items, *asides])
    text_end = layout.end_pages.get(items[-1].id, layout.last_page)
    if is_right_page(text_end):
        # The map is next, on a left page. Asides that don't fit here follow the key.
        if layout.last_page == text_end + 1:
            for fit in ("close", "closer"):
                trial = sections.lay_out(replace(layout.section, fit=fit))
                if trial.last_page == text_end:
                    queue.extendleft(reversed([*maps, *rooms]))
                    return trial
        before_map = _items_ending_by(text_end, asides, layout)
    elif is_right_page(layout.last_page) and layout.gaps[-1] < 0.5:
        before_map = asides
    else:
        # The key starts here, on the left, unless a right page of asides would keep it from running over.
        before_map = _items_ending_by(text_end, rooms, lay_out_items(sections, [*items, *rooms[:_MAX_ROOMS]]))
        if (
            is_right_page(layout.last_page)
            and len(rooms) <= _MAX_ROOMS
            and lay_out_items(sections, [*maps, *rooms[len(before_map) :]]).page_count > 1
            and lay_out_items(sections, [*maps, *rooms]).page_count <= 2
        ):
            before_map = asides
    placed_ids = {item.id for item in before_map}
    queue.extendleft(reversed([item for item in (*maps, *rooms, *asides) if item.id not in placed_ids]))
    if before_map != asides:
        layout = lay_out_items(sections, [*items, *before_map])
    fitted = best_fit(sections, layout)
    return fitted if fitted.last_page == layout.last_page else layout


def _items_ending_by(page: int, items: list[FlowItem], layout: LaidOutSection) -> list[FlowItem]:
    return [item for item in items if layout.end_pages.get(item.id, page + 1) <= page]


def _take_run(queue: deque[FlowItem], kind: str) -> list[FlowItem]:
    """Remove and return the items of this kind at the front of the queue."""
    items = []
    while queue and queue[0].kind == kind:
        items.append(queue.popleft())
    return items
