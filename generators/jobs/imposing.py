"""Laying out any PDF on sheets, as a booklet or a mini-zine."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ..errors import OptionError, mention
from ..files import read_bytes
from ..kinds import Option
from ..kinds.options import CREEP, HAND_FEEDING, NO_MARKS, PAPER, flip_option
from ..limits import MAX_SAVED_BYTES
from ..press.sizes import Size, check_creep, check_printing
from ..publish.settings import paper_size
from .delivery import Product, deliver
from .options import output_options
from .output import file_stem
from .reporter import Reporter
from .request import Request

FOLDS = ("booklet", "mini")


def sheet_options(default: str) -> tuple[Option, ...]:
    """Return the options that say how pages go onto sheets."""
    text = f"booklet: sheets to fold and staple. mini: eight pages on one sheet. [default: {default}]"
    return (
        Option("impose", str, text, role="paper", choices=FOLDS),
        flip_option("short"),
        *HAND_FEEDING,
        CREEP,
        NO_MARKS,
    )


IMPOSE_OPTIONS = (
    Option("file", str, metavar="FILE.pdf", positional=True, required=True),
    *sheet_options("booklet"),
    *output_options("pdf"),
    PAPER,
)


def check_sheet_options(given: Mapping[str, Any]) -> None:
    check_printing(given.get("flip", "short"), given.get("sides", "both"))
    if not given.get("impose") and (
        unused := [key for key in ("flip", "sides", "reverse") if given.get(key)]
    ):
        raise OptionError(
            f"{mention(min(unused))} is about printed sheets.", hint=f"Add {mention('impose')} booklet."
        )
    check_creep(given.get("creep", 0))
    if given.get("creep") and given.get("impose") != "booklet":
        raise OptionError(
            f"{mention('creep')} is about the sheets of a booklet.",
            hint=f"Use {mention('impose')} booklet. A shop that imposes your pages allows for creep itself.",
        )
    if given.get("impose") == "mini" and given.get("sides") == "backs":
        cause = "A mini-zine is printed on one side, so it has no backs."
        raise OptionError(cause, hint=f"Leave out {mention('sides')}.")


def impose_pdf(pdf: bytes, name: str, paper: Size, given: Mapping[str, Any], has_cover: bool = True) -> bytes:
    from ..press.booklet import impose_booklet, impose_mini  # noqa: PLC0415 (pikepdf)

    marks = not given.get("no_marks")
    if given.get("impose") == "mini":
        return impose_mini(pdf, name=name, paper=paper, marks=marks)
    return impose_booklet(
        pdf,
        name=name,
        paper=paper,
        flip=given.get("flip", "short"),
        sides=given.get("sides", "both"),
        reverse=given.get("reverse", False),
        keep_back_cover=has_cover,
        marks=marks,
        creep=given.get("creep", 0),
    )


def sheets_stem(name: str, given: Mapping[str, Any]) -> str:
    """Return a file's name with how its pages were imposed."""
    return file_stem(name, given.get("impose", ""), given.get("sides", "").replace("both", ""))


def folding_advice(given: Mapping[str, Any]) -> str:
    if given.get("impose") == "mini":
        if given.get("no_marks"):
            return "Print at actual size (100%). Fold it in eight, and slit it between the middle pages."
        return "Print at actual size (100%). Fold on the dashed marks, and cut along the solid line."
    if given.get("impose") != "booklet":
        return ""
    edge = f"flipping on the {given.get('flip', 'short')} edge"
    return {
        "both": f"Print on both sides at actual size (100%), {edge}. Then fold and staple.",
        "fronts": f"Print at actual size (100%). "
        f"Then feed the sheets again, {edge}, for {mention('sides')} backs.",
        "backs": f"Print at actual size (100%), {edge}. "
        f"If the last sheet comes first, add {mention('reverse')}.",
    }[given.get("sides", "both")]


def impose_file(request: Request, reporter: Reporter) -> None:
    given = {"impose": "booklet"} | request.given
    if "-" in given.get("outputs", ()):
        request = Request(given | {"formats": ("pdf",)})
    path, paper = Path(given["file"]), paper_size(given.get("paper") or request.config.paper)
    check_sheet_options(given)

    def make(file_format: str, _: object) -> bytes:
        if file_format != "pdf":
            raise OptionError(
                f"Imposed sheets come as pdf, not as {file_format}.", hint="End the name in .pdf."
            )
        return impose_pdf(read_bytes(path, MAX_SAVED_BYTES), given["file"], paper, given)

    deliver(
        request,
        Product(sheets_stem(path.stem[:40], given), make, sources=(path,), falls_back=False),
        reporter,
    )
    reporter.tell(folding_advice(given))
