"""The options of a zine."""

import dataclasses
from collections.abc import Sequence
from typing import Literal, TypedDict, get_args

from ..files import PathName
from ..jobs.imposing import sheet_options
from ..jobs.options import CUSTOM_LOOK, DPI, output_options
from ..kinds import Option
from ..kinds.options import BLEED, NO_ART, PAPER, PDFX, ROLLING
from ..model.tone import ToneChoice

ZineTheme = Literal["chapbook", "punk", "survey"]
SizeName = Literal["a5", "half-letter", "a6", "a4", "letter", "mini"]

_OVERRIDE_HELP = "In place of the front matter's."

ZINE_OPTIONS = (
    Option("file", str, metavar="FILE.md", positional=True, required=True, role="output"),
    *sheet_options("reading order"),
    BLEED,
    PDFX,
    Option("watch", bool, "Build again at each save, until Ctrl+C.", role="output"),
    Option("freeze", bool, "Save all that was rolled beside the source, for later builds.", role="output"),
    Option("size", str, "The page. [default: half of the --paper]", role="view", choices=get_args(SizeName)),
    Option("columns", int, "[default: 2 on a4 and letter, else 1]", role="view", metavar="N"),
    Option("theme", str, "[default: chapbook]", role="view", choices=get_args(ZineTheme)),
    Option("title", str, _OVERRIDE_HELP, role="view", metavar="TEXT"),
    Option("subtitle", str, _OVERRIDE_HELP, role="view", metavar="TEXT"),
    Option("author", str, _OVERRIDE_HELP, role="view", metavar="TEXT"),
    Option("cover", str, "A picture for the cover.", role="view", metavar="IMAGE"),
    Option("allow", str, "Let the zine read this folder too. Repeatable.", metavar="FOLDER", repeatable=True),
    *ROLLING,
    *output_options("md", "html", "pdf", "png"),
    dataclasses.replace(DPI, help="Pixels to the inch, in a PNG. [default: 300]"),
    PAPER,
    NO_ART,
    *CUSTOM_LOOK,
)
# The options that say what the zine is like, and so are keywords of `build_zine`.
ZINE_KEYWORDS = tuple(each.name for each in ZINE_OPTIONS if each.role != "output" or each in CUSTOM_LOOK)


class ZineOptions(TypedDict, total=False):
    """The keywords of `build_zine`, for type checkers."""

    title: str
    subtitle: str
    author: str
    cover: PathName
    variant: PathName
    modules: Sequence[PathName]
    seed: str | int
    level: int
    tone: ToneChoice
    size: SizeName
    columns: int
    theme: ZineTheme
    paper: str
    no_art: bool
    impose: Literal["booklet", "mini"]
    flip: Literal["long", "short"]
    sides: Literal["both", "fronts", "backs"]
    reverse: bool
    bleed: float
    no_marks: bool
    creep: float
    pdfx: bool
    allow: Sequence[PathName]
    templates: PathName
    css: PathName
