"""WeasyPrint works out a hundred properties for each style, one at a time, though few of them are set."""

import re
from collections.abc import Iterator
from typing import Any

from .stand_ins import StandIn

# Where they are not set, these have the parent's value, though they don't count as inherited.
_PASSED_DOWN = re.compile(r"page|text_decoration_(?:line|color|style|thickness)")
_SHAPING_DISPLAY = ("position", "float")  # Working one out leaves a note for `display`.
_LOGICAL = re.compile(r"(?:^|_)(?:block|inline|start|end)_")  # Such as margin_inline_start.
_LINES = ("border_top", "border_right", "border_bottom", "border_left", "outline")


def stand_ins(weasyprint: Any) -> list[StandIn]:
    return [_property_stand_in(weasyprint.css), _margin_box_stand_in(weasyprint)]


def _property_stand_in(css: Any) -> StandIn:
    """Look up a property that is not set, in the parent or among the initial values."""
    work_out, names = css.ComputedStyle.__missing__, css.INITIAL_VALUES.keys()
    inherited = {*css.INHERITED, *filter(_PASSED_DOWN.fullmatch, names)}
    constant = names - {*inherited, *css.INITIAL_NOT_COMPUTED, *_SHAPING_DISPLAY}
    logical = set(filter(_LOGICAL.search, names))
    line_styles = {f"{line}_width": f"{line}_style" for line in _LINES}

    def look_up_or_work_out(style: Any, name: str) -> Any:
        cascaded = style.cascaded
        if name in cascaded:
            return work_out(style, name)
        if name in constant and logical.isdisjoint(cascaded):
            value = css.INITIAL_VALUES[name]
        elif name in inherited and style.parent_style is not None:
            value = style.parent_style[name]
        elif name in line_styles and style[line_styles[name]] == "none":
            value = 0
        else:
            return work_out(style, name)
        style[name] = value
        return value

    return StandIn(css.ComputedStyle, "__missing__", look_up_or_work_out)


def _margin_box_stand_in(weasyprint: Any) -> StandIn:
    """Pass over a page's sixteen margin boxes if none has content. Each card's face is such a page."""
    make_boxes = weasyprint.layout.make_margin_boxes
    names = [f"@{name}" for name in weasyprint.css.PAGE_MARGIN_BOXES - {"footnote", "note-area"}]

    def make_boxes_if_any(context: Any, page: Any, state: Any) -> Iterator[Any]:
        styles = (context.style_for(page.page_type, name) for name in names)
        if any(style is not None and "content" in style.cascaded for style in styles):
            yield from make_boxes(context, page, state)

    return StandIn(weasyprint.layout, "make_margin_boxes", make_boxes_if_any)
