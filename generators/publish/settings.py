"""How a document is to be laid out, with every choice settled."""

import locale
import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from ..errors import OptionError, check_choice
from ..model.document import Options
from ..press.sizes import CARDS, PAPERS, Flip, Offset, Sides, Size, check_bleed, check_offset, check_printing
from ..words import slug

FORMATS = ("md", "html", "pdf", "json")

# Told how many steps of a long job are done, and of how many.
Progress = Callable[[int, int], None]


class CustomLook(NamedTuple):
    """The user's own templates and style sheet."""

    templates: Path | None = None
    css: Path | None = None


class PrintSettings(NamedTuple):
    layout: str
    paper: Size
    card: Size
    fillable: bool
    flip: Flip
    back_offset: Offset
    bleed: float
    sides: Sides
    reverse: bool


def local_paper() -> str:
    """Letter in a US or Canadian locale, else A4."""
    name = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_PAPER", "LANG"))), None)
    if name is None:
        try:
            name = locale.getlocale()[0] or ""
        except ValueError:
            name = ""
    return "letter" if re.search(r"[_-](US|CA|United States|Canada)\b", name) else "a4"


def paper_size(name: str | None) -> Size:
    name = slug(name or os.environ.get("HACKPRESS_PAPER") or local_paper())
    check_choice("--paper", name, PAPERS)
    return PAPERS[name]


def card_size(name: str) -> Size:
    if own := re.fullmatch(
        r"([0-9]{2,3}(?:\.[0-9]+)?)\s*[x×]\s*([0-9]{2,3}(?:\.[0-9]+)?)\s*(?:mm)?", name.lower()
    ):
        size = Size(float(own[1]), float(own[2]))
        if size.width < 50 or size.height < 70:
            raise OptionError(f"A card of {size} is too small to hold its text. The least is 50x70.")
        return size
    check_choice("--card", slug(name), CARDS)
    return CARDS[slug(name)]


def resolve_print_settings(options: Options, layouts: tuple[str, ...], card: str) -> PrintSettings:
    """`layouts` are those of the document's kind, its default first."""
    layout, offset = slug(options.layout or layouts[0]), options.back_offset or (0, 0)
    check_choice("--layout", layout, layouts)
    check_printing(options.flip or "long", options.sides or "both")
    if len(offset) != 2:
        raise OptionError("--back-offset takes two numbers of mm, as in 1.5,-2.")
    check_offset((offset[0], offset[1]))
    check_bleed(options.bleed or 0)
    if options.fillable and layout == "card":
        raise OptionError(
            "Cards are cut out and have no form fields. Use --fillable with --layout sheet or half."
        )
    return PrintSettings(
        layout=layout,
        paper=paper_size(options.paper),
        card=card_size(options.card or card),
        fillable=bool(options.fillable),
        flip=options.flip or "long",
        back_offset=(offset[0], offset[1]),
        bleed=options.bleed or 0,
        sides=options.sides or "both",
        reverse=bool(options.reverse),
    )
