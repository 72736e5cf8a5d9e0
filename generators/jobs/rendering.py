"""A document in any format."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

from msgspec.structs import asdict, replace

from .. import limits
from ..errors import OptionError, check_choice, mention, warn
from ..kinds import Kind, all_formats, kind_of
from ..model.document import Document, Options
from ..publish.jinja import templates_in
from ..publish.printer import Printer
from ..publish.runs import CardRun, PageRun
from ..publish.settings import FORMATS, PNG, CustomLook, PrintSettings, Progress, resolve_print_settings
from ..views.imprint import imprint_for, with_art
from ..views.parts import shortened
from .icon_checks import warn_of_unknown_icons
from .saved_files import to_json

D = TypeVar("D", bound=Document)

_LINES_IN_A_SUMMARY = 8


def with_layout(document: D, layout: Mapping[str, Any]) -> D:
    """Return the document with these layout options in place of those that it was saved with."""
    given = {name: value for name, value in layout.items() if value is not None}
    return replace(
        document, options=document.options.updated(kind_of(document).layout_changes(document, given))
    )


def excerpt(document: D, indexes: Iterable[int]) -> D:
    """Return the document with only the entries of these numbers, or whole if there are none."""
    indexes = tuple(indexes)
    return kind_of(document).excerpt(document, indexes) if indexes else document


def check_size(count: int, file_format: str) -> None:
    if file_format in ("pdf", PNG) and count > limits.MAX_PDF_COUNT:
        subject = "A PDF" if file_format == "pdf" else "A set of pictures"
        raise OptionError(
            f"{subject} holds {limits.MAX_PDF_COUNT:,} results at most, not {count:,}.", hint="Ask for fewer."
        )


def check_format(kind: Kind[Any], file_format: str) -> None:
    """Refuse a format that a kind lacks, and name those that it has."""
    if file_format not in kind.formats() and file_format in all_formats():
        raise OptionError(
            f"There is no {file_format} format for {kind.label}.",
            hint=f"Choose from: {', '.join(kind.formats())}.",
        )
    check_choice("The format", file_format, kind.formats())


def render_bytes(
    document: Document, file_format: str, look: CustomLook, progress: Progress | None = None
) -> bytes:
    """Return the document in one of the `FORMATS`."""
    check_choice("The format", file_format, FORMATS)
    kind = kind_of(document)
    settings = resolve_print_settings(document.options, kind.layouts, kind.card)
    if file_format == "json":
        return to_json(document)
    if file_format == "md":
        title, imprint = kind.title(document), kind.imprint(document)
        data = {"sheets": (), "chapters": (), **kind.markdown_data(kind.for_printing(document), settings)}
        return templates_in(look.templates).markdown_file(
            "document.md.j2", title=title, imprint=imprint, words=asdict(imprint.words), **data
        )
    check_size(kind.size(document) or document.options.count or 0, file_format)
    printer, runs = printer_and_runs(document, settings, look)
    if file_format == "html":
        return printer.html(runs).encode()
    pdf = printer.pdf(runs, progress)
    if settings.pdfx:
        from ..press.pdfx import as_pdfx  # noqa: PLC0415 (pikepdf)

        return as_pdfx(pdf)
    return pdf


def printer_and_runs(
    document: Document, settings: PrintSettings, look: CustomLook
) -> tuple[Printer, list[PageRun]]:
    kind = kind_of(document)
    title, imprint = kind.title(document), with_art(kind.imprint(document), document.rules, settings.art)
    document = kind.for_printing(document)
    if settings.art:
        warn_of_unknown_icons(document)
    runs = kind.runs(document, settings, imprint)
    if settings.bleed and not any(isinstance(run, CardRun) for run in runs):
        warn(
            f"{mention('bleed')} is for cards and zines, so these pages have none.",
            hint=f"For a print shop, start a zine with `new zine FOLDER {mention('from')} FILE.json`.",
        )
    return Printer(title, imprint, look, fillable=settings.fillable), runs


def summary(document: Document) -> list[str]:
    """Return the document in a few lines."""
    imprint = imprint_for(document.rules, document.seed)
    lines = kind_of(document).describe(document, _LINES_IN_A_SUMMARY)
    return [
        ", ".join(filter(None, (imprint.rules, imprint.origin))),
        *(f"  {shortened(line, 100)}" for line in lines),
    ]


def printing_advice(options: Options) -> str:
    """Return how to set the printer for a layout that must come out at its true size."""
    if options.layout == "duplex" and (options.sides or "both") == "both":
        return f"Print on both sides at actual size (100%), flipping on the {options.flip or 'long'} edge."
    return (
        "Print at actual size (100%)."
        if options.layout in ("duplex", "fold", "card", "half", "tent", "tokens")
        else ""
    )
