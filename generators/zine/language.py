"""A zine's language: its quotes, its direction and its fixed words, from templates/zine/languages."""

import re
from pathlib import Path
from typing import Any, Literal

from msgspec import Struct

from .. import validation
from ..errors import HackpressError, Location, warn
from ..publish.jinja import BUILT_IN_TEMPLATES
from ..rolling.seeds import valid_text
from ..rules.layers import read_toml
from ..words import slug

_FOLDER = Path("zine", "languages")
_DEFAULT_TAG = "en-US"
_TAG = re.compile(r"[A-Za-z]{2,3}(?:-[A-Za-z0-9]{1,8})*")
_TAG_HINT = "Write its code, such as de or en-GB."


class Language(Struct, frozen=True, forbid_unknown_fields=True, rename="kebab"):
    tag: str = _DEFAULT_TAG
    names: tuple[str, ...] = ()
    direction: Literal["ltr", "rtl"] = "ltr"
    quotes: tuple[str, str, str, str] = ("“", "”", "‘", "’")
    small_words: str = ""
    words: dict[str, str] = {}
    callouts: dict[str, str] = {}

    def curl_quotes(self, text: str) -> str:
        """Return plain text with a book's quotes and apostrophes."""
        opening, closing, inner_opening, inner_closing = self.quotes
        text = valid_text("The text", text)
        text = re.sub(r"(?<!\w)'(\w.*?)'(?!\w)", lambda found: inner_opening + found[1] + inner_closing, text)
        text = re.sub(r'(^|[\s(\[])"', lambda found: found[1] + opening, text)
        return text.replace('"', closing).replace("'", "’")


def load_language(name: str, user_templates: Path | None, at: Location) -> Language:
    """Return a language by its tag or name. Files of the user's templates add to ours."""
    others = read_toml(BUILT_IN_TEMPLATES / "zine" / "other-languages.toml", own=False).data
    tag = name.replace("_", "-")
    if not _TAG.fullmatch(tag):
        ours = {path.stem: _read(path) for path in (BUILT_IN_TEMPLATES / _FOLDER).glob("*.toml")} | others
        tag = next((key for key, data in ours.items() if slug(name) in map(slug, data.get("names", ()))), "")
    if not tag:
        warn(f"'{name[:60]}' is no language that we know, so the zine is in English.", hint=_TAG_HINT, at=at)
        tag = _DEFAULT_TAG
    code = tag.lower().partition("-")[0]
    folders = [folder / _FOLDER for folder in (BUILT_IN_TEMPLATES, user_templates) if folder]
    paths = [folder / f"{stem}.toml" for folder in folders for stem in dict.fromkeys((code, tag.lower()))]
    files = [_read(path) for path in paths if path.is_file()]
    if not files:
        hint = f"To supply them, put {(_FOLDER / code).as_posix()}.toml in a folder of templates."
        warn(f"we have no fixed words in '{tag}', so 'Contents' and the like are English.", hint=hint, at=at)
    merged: dict[str, Any] = _read(BUILT_IN_TEMPLATES / _FOLDER / "en.toml") | {"small-words": ""}
    for data in (others.get(code, {}), *files):
        merged |= {key: merged[key] | v if isinstance(v, dict) else v for key, v in data.items()}
    language: Language = validation.convert(merged | {"tag": tag}, Language)
    return language


def _read(path: Path) -> dict[str, Any]:
    file = read_toml(path)
    if problems := validation.find_problems(file.data, Language):
        raise HackpressError(*map(file.placed, problems))
    return file.data
