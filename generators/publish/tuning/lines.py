"""WeasyPrint sets each line afresh, though labels recur and a zine's trials share their prose."""

from collections.abc import Callable
from functools import lru_cache
from math import inf
from operator import itemgetter
from typing import Any

from .stand_ins import StandIn

_MAX_LINES_KEPT = 10_000
_MAX_LETTERS_KEPT = 2_000  # A paragraph is kept once for each of its lines.
# All that `split_first_line` and the functions that it calls read of a style.
_TEXT_PROPERTIES = (
    "direction font_family font_feature_settings font_kerning font_language_override font_size "
    "font_stretch font_style font_variant_alternates font_variant_caps font_variant_east_asian "
    "font_variant_ligatures font_variant_numeric font_variant_position font_variation_settings "
    "font_weight hyphenate_character hyphenate_limit_chars hyphenate_limit_zone hyphens lang "
    "letter_spacing overflow_wrap tab_size text_decoration_line white_space word_break word_spacing"
)
_text_values = itemgetter(*_TEXT_PROPERTIES.split())

# A Pango layout, the line's length, where the next starts, and its width, height and baseline.
_Line = tuple[Any, int, int | None, float, float, float]


def stand_ins(weasyprint: Any) -> list[StandIn]:
    line_break, layout = weasyprint.text.line_break, weasyprint.layout
    split = _remembering_lines(line_break.split_first_line)
    return [
        StandIn(layout.inline, "split_first_line", split),
        StandIn(layout.preferred, "split_first_line", split),
        StandIn(layout.inline, "strut", _once_for_each_style(line_break.strut)),
        StandIn(line_break, "get_font_description", _once_for_each_style(line_break.get_font_description)),
        StandIn(line_break, "font_features", lru_cache(maxsize=64)(line_break.font_features)),
    ]


def _once_for_each_style(function: Callable[[Any], Any]) -> Callable[[Any], Any]:
    """Keep the result on the style. WeasyPrint changes a font only in a fresh copy of one."""
    name = f"_known_{function.__name__}"

    def known(style: Any) -> Any:
        results = style.__dict__
        if name not in results:
            results[name] = function(style)
        return results[name]

    return known


@_once_for_each_style
def _text_style(style: Any) -> str:
    return repr(_text_values(style))


def _remembering_lines(split_first_line: Callable[..., _Line]) -> Callable[..., _Line]:
    def split(
        text: str, style: Any, context: Any, max_width: float | None, *args: Any, **keywords: Any
    ) -> _Line:
        # A family's name means something only in its configuration of fonts, so lines are kept there.
        lines: dict[object, _Line] = style.font_config.__dict__.setdefault("_known_lines", {})
        room = inf if max_width is None else max_width
        unbroken = (text, _text_style(style), args, *keywords.items())
        line = lines.get(unbroken)
        # Near its own width, whether a text is broken is for Pango to say.
        if line is None or line[3] + style["font_size"] > room:
            line = lines.get((unbroken, max_width))
        if line is None:
            line = split_first_line(text, style, context, max_width, *args, **keywords)
            if len(lines) >= _MAX_LINES_KEPT:
                lines.clear()
            if len(text) <= _MAX_LETTERS_KEPT:
                lines[unbroken, max_width] = line
                if line[2] is None and line[0].text == text and line[3] <= room:
                    lines[unbroken] = line
        layout = object.__new__(type(line[0]))  # A copy, since drawing changes it.
        layout.__dict__.update(line[0].__dict__, max_width=max_width)
        return (layout, *line[1:])

    return split
