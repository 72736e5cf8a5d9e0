"""Finding an icon or a drawing in its font. The fonts are made when the package is built: see artwork/."""

import json
from functools import cache
from pathlib import Path
from typing import Literal

from ..errors import Problem, nearest
from ..words import join_words, slug

MADE = Path(__file__).parent / "made"
GlyphSet = Literal["icons", "drawings"]
CREDIT = "game-icons.net, CC BY 3.0"
NO_ICONS = Problem(
    "There are no icons, because they could not be downloaded when hackpress was installed.",
    "Install it again where the npm registry can be reached.",
)
_NEVER_OFFERED = ("cultist",)  # It wears the Klan's hood.
_MAX_SUGGESTIONS = 6


@cache
def letters(glyph_set: GlyphSet) -> dict[str, str]:
    """Return each glyph's letter by its name. There are none if the build could not make the font."""
    try:
        index = json.loads((MADE / f"{glyph_set}.json").read_text(encoding="utf-8"))
    except (OSError, ValueError):
        return {}
    return {name: chr(code) for name, code in index["codes"].items()}


def font_path(glyph_set: GlyphSet) -> Path:
    return MADE / f"{glyph_set}.ttf"


def icons_with(word: str) -> list[str]:
    """Return the icons whose names hold a word: first those in which it is a whole word."""
    word = slug(word)
    found = [name for name in letters("icons") if word in name and name not in _NEVER_OFFERED]
    return sorted(found, key=lambda name: f"-{word}-" not in f"-{name}-")


def is_unknown_icon(name: str) -> bool:
    """Return whether the set lacks this name. Without the set, no name can be called wrong."""
    return bool(letters("icons")) and slug(name) not in letters("icons")


def similar_icons(name: str) -> str:
    """Return a question that offers the icons that share a word with a name, or are spelled nearly so."""
    words = [word for word in slug(name[:80]).split("-") if len(word) > 2]
    found = [
        nearest(slug(name[:80]), icons_with("")),
        *(each for word in words for each in icons_with(word)),
    ]
    near = [f"'{each}'" for each in dict.fromkeys(found) if each][:_MAX_SUGGESTIONS]
    return f"Did you mean {join_words(near, 'or')}? " if near else ""


def icon_hint(name: str) -> str:
    question = similar_icons(name)
    return f"{question}`hackpress catalog icons WORD` shows the icons, and a picture's file name works too."
