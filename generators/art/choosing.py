"""The icons that we chose for the built-in content, and a guess for all else."""

import re
import tomllib
from functools import cache, lru_cache
from importlib.resources import files

from ..words import slug
from .glyphs import icons_with

# A name's noun stands before these: "Ring of the Wolf" is a ring.
_AFTER_THE_NOUN = re.compile(r"(?i)[,(:;]|\s(?:of|with|in|on|from|for|that)\s")
# The groups whose ids count as words for a thing of each group, beside the lists of words.
_WORD_SOURCES = {
    "creatures": ("creature-words", "creatures", "classes"),
    "classes": ("classes", "creature-words"),
    "gear": ("gear", "thing-words"),
    "items": ("thing-words", "gear"),
    "spells": ("spell-words", "spells", "thing-words", "creature-words"),
    "features": ("features", "specialties", "thing-words", "spell-words"),
    "specialties": ("specialties", "features", "gear", "thing-words"),
    "habitats": ("habitats",),
}


@cache
def built_in_icons() -> dict[str, dict[str, str]]:
    """Return tables/icons.toml: in each group, the icon of each id."""
    return tomllib.loads((files("hackpress.tables") / "icons.toml").read_text(encoding="utf-8"))


def _singulars(word: str) -> list[str]:
    endings = {"": "", "s": "", "es": "", "ies": "y", "ves": "f", "men": "man"}
    return [word.removesuffix(plural) + one for plural, one in endings.items() if word.endswith(plural)]


@lru_cache(maxsize=4096)
def icon_by_words(group: str, name: str) -> str:
    """Return the icon that the words of a name suggest, the last word first, or nothing."""
    tables = [built_in_icons()[source] for source in _WORD_SOURCES[group]]
    for phrase in _AFTER_THE_NOUN.split(name[:200]):
        words = slug(phrase).split("-")
        for word in ("-".join(words), *reversed(words)):
            for form in _singulars(word):
                if icon := next((table[form] for table in tables if form in table), ""):
                    return icon
    return ""


def find_icons(word: str) -> list[str]:
    """Return the icons that we use for things of this word, and then those whose names hold it."""
    if not word.strip():
        return icons_with("")
    forms = [form for form in _singulars(slug(word)) if len(form) > 2 or form == slug(word) != ""]
    pairs = [pair for group in built_in_icons().values() for pair in group.items()]
    ours = [icon for key, icon in pairs if any(f"-{form}-" in f"-{key}-" for form in forms)]
    return list(dict.fromkeys([*ours, *(name for form in forms for name in icons_with(form))]))
