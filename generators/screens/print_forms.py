"""The print dialogs' fields: the registry's options, in the words of someone who stands at a printer."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from ..kinds import Option
from .forms import form_fields

# An option or a choice that is not here is shown as the registry words it.
_WORDING: dict[str, dict[str, str]] = {
    "card": {"label": "Card size", "help": "Poker, bridge, tarot, index, or millimeters as in 60x90."},
    "layout": {"help": ""},
    "flip": {"label": "The sheet turns on its", "help": "Choose the same in your printer's settings."},
    "sides": {"help": "If your printer does one side only, print the fronts and then the backs."},
    "reverse": {"label": "Last sheet first", "help": "For backs that came out on the wrong fronts."},
    "bleed": {"help": "Millimeters for a print shop to trim off. Most ask for 3."},
    "no_marks": {"help": "Most print shops want none."},
    "back_first": {"help": "Each card's back comes before its front."},
    "pdfx": {"help": "In CMYK, for a print shop that asks for it."},
    "back_offset": {"help": "Millimeters right and down, as in 1.5,-2. It is kept for all that you print."},
    "impose": {"label": "Fold", "help": "", "default": "pages in reading order"},
    "size": {"label": "Page size", "help": "", "default": "as the zine says"},
    "theme": {"default": "as the zine says"},
    "columns": {"default": ""},
    "cover": {"default": "as the zine says"},
    **{name: {"help": "", "default": "as the zine says"} for name in ("title", "subtitle", "author")},
}
_CHOICES = {
    "layout": {
        "sheet": "Whole pages",
        "half": "Two to a page",
        "card": "Cards",
        "screen": "GM’s screen",
        "tent": "Name tents",
        "duplex": "Two-sided cards (duplex)",
        "fold": "Cards to fold",
        "single": "One face to a page, for a print shop",
    },
    "flip": {"long": "Long edge", "short": "Short edge"},
    "sides": {"both": "Both at once", "fronts": "Fronts only", "backs": "Backs only"},
    "impose": {"booklet": "Booklet, to fold and staple", "mini": "Mini-zine, from one sheet"},
    "size": {"half-letter": "Half letter"},
}
_FIRST = (
    "paper",
    "layout",
    "impose",
    "size",
    "card",
    "flip",
    "sides",
    "reverse",
    "creep",
    "bleed",
    "no_marks",
    "back_first",
    "pdfx",
)


def print_fields(
    options: Iterable[Option], values: Mapping[str, Any], suggested: Mapping[str, Sequence[str]]
) -> list[dict[str, Any]]:
    """Return the fields. A list that starts with one of its `values` has no empty choice."""
    fields = form_fields(options)
    for field in fields:
        name = field["name"]
        field |= _WORDING.get(name, {})
        field["choices"] = list(suggested.get(name, field["choices"]))
        field["labels"] = _CHOICES.get(name, {})
        field["required"] = field["control"] == "select" and name in values
    return sorted(fields, key=lambda each: (*_FIRST, each["name"]).index(each["name"]))
