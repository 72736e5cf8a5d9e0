"""How a document is to be laid out, with every choice settled."""

import locale
import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from ..errors import OptionError, check_choice, mention
from ..model.document import Options
from ..press.sizes import CARDS, PAPERS, Flip, Offset, Sides, Size, check_bleed, check_offset, check_printing
from ..words import slug

FORMATS = ("md", "html", "pdf", "json")  # Each of these is one file.
PNG = "png"
_MEASURED_CARD = re.compile(r"([0-9]{2,3}(?:\.[0-9]+)?)\s*[x×]\s*([0-9]{2,3}(?:\.[0-9]+)?)\s*(?:mm)?")
# Windows names a country in full.
_LETTER_COUNTRIES = {
    **{"US": "United States", "CA": "Canada", "MX": "Mexico", "CL": "Chile", "PH": "Philippines"},
    **{"BZ": "Belize", "CO": "Colombia", "CR": "Costa Rica", "GT": "Guatemala", "NI": "Nicaragua"},
    **{"PA": "Panama", "PR": "Puerto Rico", "SV": "El Salvador", "VE": "Venezuela"},
}
_LETTER_LOCALE = re.compile(rf"[_-]({'|'.join((*_LETTER_COUNTRIES, *_LETTER_COUNTRIES.values()))})\b")

# Called with how many steps of a long job are done, and of how many.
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
    art: bool = True  # Whether pictures and drawn frames are printed.
    marks: bool = True  # Whether sheets of cards have marks to cut by.
    back_first: bool = False
    pdfx: bool = False


def local_paper() -> str:
    """Return "letter" in the locale of a country that uses it, and "a4" in any other."""
    name = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_PAPER", "LANG"))), None)
    if name is None:
        try:
            name = locale.getlocale()[0] or ""
        except ValueError:
            name = ""
    return "letter" if _LETTER_LOCALE.search(name) else "a4"


def paper_size(name: str | None) -> Size:
    name = slug(name or os.environ.get("HACKPRESS_PAPER") or local_paper())
    check_choice(mention("paper"), name, PAPERS)
    return PAPERS[name]


def card_size(name: str) -> Size:
    """Return the size of a card that is named, or measured in mm as in 63x88."""
    if measured := _MEASURED_CARD.fullmatch(name.lower()):
        size = Size(float(measured[1]), float(measured[2]))
        if size.width < 50 or size.height < 70:
            raise OptionError(f"A card of {size} is too small to hold its text.", hint="The least is 50x70.")
        return size
    check_choice(mention("card"), slug(name), CARDS)
    return CARDS[slug(name)]


def no_fields_in_pdfx() -> OptionError:
    hint = f"Leave out {mention('fillable')} or {mention('pdfx')}."
    return OptionError("PDF/X can hold no form fields.", hint=hint)


def resolve_print_settings(options: Options, layouts: tuple[str, ...], default_card: str) -> PrintSettings:
    """Check the options and fill in defaults. `layouts` are those of the document's kind, default first."""
    layout = slug(options.layout or layouts[0])
    flip = options.flip or "long"
    sides = options.sides or "both"
    offset = options.back_offset or (0, 0)
    bleed = options.bleed or 0
    check_choice(mention("layout"), layout, layouts)
    check_printing(flip, sides)
    if len(offset) != 2:
        raise OptionError(f"{mention('back-offset')} takes two numbers of mm, as in 1.5,-2.")
    check_offset((offset[0], offset[1]))
    check_bleed(bleed)
    if options.fillable and layout in ("card", "tent", "tokens"):
        hint = f"Use {mention('fillable')} with {mention('layout')} sheet or half."
        raise OptionError("Cards are cut out and have no form fields.", hint=hint)
    if options.fillable and options.get("pdfx"):
        raise no_fields_in_pdfx()
    return PrintSettings(
        layout=layout,
        paper=paper_size(options.paper),
        card=card_size(options.card or default_card),
        fillable=bool(options.fillable),
        flip=flip,
        back_offset=(offset[0], offset[1]),
        bleed=bleed,
        sides=sides,
        reverse=bool(options.reverse),
        art=not options.no_art,
        marks=not options.get("no_marks"),
        back_first=bool(options.get("back_first")),
        pdfx=bool(options.get("pdfx")),
    )
