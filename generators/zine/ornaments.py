"""The drop cap that opens a chapter, and the ornament that ends it."""

import re
from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

from msgspec.structs import replace

from ..publish.fonts import find_font, harfbuzz_face
from ..publish.jinja import Templates
from .items import FlowItem
from .settings import ZineSettings

_INITIAL_FONTS = {
    "chapbook": ("Vollkorn", "Regular"),
    "punk": ("Alegreya Sans", "ExtraBold"),
    "survey": ("Alegreya Sans", "Bold"),
}
_OPENING = re.compile(r"<p>([^\W\d_])(?=[\w ’'])")
_TAG = re.compile(r'<span class="footnote".*?</span>|<[^>]*>')
_MIN_LINES_BESIDE_INITIAL = 2
# After anything else, such as a room that may yet move to face its map, a chapter just ends.
_ENDINGS = ("paragraph", "prose", "quote", "grid", "grid whole", "stat", "character", "table", "figure")
_TAILPIECE = '<div class="tailpiece" aria-hidden="true"></div>'


class Initial(NamedTuple):
    """A capital's outline, in its font's units with y upward, and the square that is centered on it."""

    path: str
    x: float
    y: float
    side: float


@cache
def _initial(letter: str, theme: str) -> Initial | None:
    import uharfbuzz  # noqa: PLC0415 (uharfbuzz)

    font: Any = uharfbuzz.Font(harfbuzz_face(find_font(*_INITIAL_FONTS[theme])))
    if not (glyph := font.get_nominal_glyph(ord(letter))):
        return None
    steps: list[str] = []

    def step(command: str) -> Any:
        return lambda *values: steps.append(command + " ".join(f"{each:g}" for each in values[:-1]))

    pen: Any = uharfbuzz.DrawFuncs()
    pen.set_move_to_func(step("M"))
    pen.set_line_to_func(step("L"))
    pen.set_quadratic_to_func(step("Q"))
    pen.set_cubic_to_func(step("C"))
    pen.set_close_path_func(step("Z"))
    font.draw_glyph(glyph, pen, None)
    box = font.get_glyph_extents(glyph)
    middle = (box.x_bearing + box.width / 2, box.y_bearing + box.height / 2)
    return Initial("".join(steps), *middle, max(box.width, -box.height))


def _with_initial(item: FlowItem, settings: ZineSettings, templates: Templates) -> FlowItem:
    """The capital is drawn, and its letter stays unseen in its word, so that the text can be searched."""
    found, page = _OPENING.match(item.html), settings.page
    is_long = len(_TAG.sub("", item.html)) > _MIN_LINES_BESIDE_INITIAL * page.letters(page.column_width)
    if not (found and found[1].isupper() and is_long and (initial := _initial(found[1], settings.theme))):
        return item
    opening = templates.html(
        "zine/initial.html.j2", letter=found[1], theme=settings.theme, **initial._asdict()
    )
    return replace(item, html=f'<p class="opening">{opening.strip()}{item.html[found.end() :]}')


def with_ornaments(items: Sequence[FlowItem], settings: ZineSettings, templates: Templates) -> list[FlowItem]:
    """Return the items with the drop caps and chapter ends that the zine is to have."""
    adorned = list(items)
    starts = [place for place, item in enumerate(items) if item.kind == "chapter"]
    for start, end in zip(starts, [*starts[1:], len(items)], strict=False):
        places = [
            place for place in range(start + 1, end) if items[place].kind not in ("page", "column", "notes")
        ]
        text = [place for place in places if items[place].kind not in ("figure", "leaf", "quote")]
        if settings.has_drop_caps and text and items[text[0]].kind.startswith("paragraph"):
            adorned[text[0]] = _with_initial(items[text[0]], settings, templates)
        if settings.has_ornaments and places and (last := adorned[places[-1]]).kind in _ENDINGS:
            adorned[places[-1]] = replace(last, html=last.html + _TAILPIECE)
    return adorned
