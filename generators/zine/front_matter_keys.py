"""The keys of the front matter, and what other programs call them."""

import difflib
from typing import Literal

from msgspec import Struct, field

from .. import validation
from ..model.tone import ToneChoice
from .options import SizeName, ZineTheme


class FontNames(Struct, frozen=True, forbid_unknown_fields=True):
    text: tuple[str, ...] = ()
    headings: tuple[str, ...] = ()
    blocks: tuple[str, ...] = ()


class FrontMatter(Struct, frozen=True, forbid_unknown_fields=True, rename="kebab"):
    title: str = ""
    subtitle: str = ""
    author: str = ""
    blurb: str = ""
    colophon: str = ""
    language: str = "en-US"
    variant: str | None = None
    modules: tuple[str, ...] | None = field(name="with", default=None)
    tone: ToneChoice | None = None
    seed: str | None = None
    size: SizeName | None = None
    columns: Literal["1", "2", "3"] | None = None
    theme: ZineTheme = "chapbook"
    cover: str | bool = True
    full_cover: bool = False
    contents: bool | None = None
    drop_caps: bool | None = None
    ornaments: bool | None = None
    line_breaks: bool = False
    fonts: FontNames = FontNames()
    bleed: float = 0
    marks: bool = True
    creep: float = 0


OUR_KEYS = frozenset(validation.fields_of(FrontMatter))

# Ours wins over any of these, and a value that ours could not have is passed over.
OTHER_SPELLINGS = {
    **dict.fromkeys(("authors", "creator", "by"), "author"),
    **dict.fromkeys(("lang", "locale"), "language"),
    **dict.fromkeys(("description", "abstract"), "blurb"),
    **dict.fromkeys(("rights", "copyright"), "colophon"),
    **dict.fromkeys(("toc", "table-of-contents"), "contents"),
    **dict.fromkeys(("papersize", "paper-size", "pagesize", "page-size"), "size"),
    **dict.fromkeys(("cover-image", "coverimage"), "cover"),
    **dict.fromkeys(("breaks", "hard-line-breaks"), "line-breaks"),
    **dict.fromkeys(("dropcaps", "drop-cap", "dropcap"), "drop-caps"),
    **dict.fromkeys(("crop-marks", "cropmarks", "no-marks"), "marks"),
    "sub-title": "subtitle",
    "modules": "with",
}
# Keys of other programs that look like slips for ours.
_LOOKALIKES = {
    *("site", "side", "width", "speed", "feed", "need", "comments", "content", "languages", "over"),
    *("variants", "fontsize", "mainfont", "title-meta", "author-meta", "titlepage", "toc-title", "authority"),
    *("done", "zone", "stone", "tome", "tune", "none", "one"),
    *("breed", "creed", "creek", "creeps", "creepy", "mark", "masks", "remarks", "parks", "maps", "marker"),
}


def meant_key(key: str) -> str | None:
    """Return the key of ours that an unknown one is probably a slip for."""
    near = difflib.get_close_matches(key[:40], sorted(OUR_KEYS), n=1, cutoff=0.75)
    return near[0] if near and abs(len(near[0]) - len(key)) <= 2 and key not in _LOOKALIKES else None
