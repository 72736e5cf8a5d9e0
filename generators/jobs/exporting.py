"""A document as files: one of the plain formats, pictures, or one of its kind's exports."""

from typing import NamedTuple

from msgspec.structs import replace

from ..kinds import kind_of
from ..kinds.base import TOKENS
from ..kinds.exports import MAP_PNG
from ..model.document import Document
from ..press.sizes import Size
from ..publish.exported import Exported, check_single, numbered
from ..publish.grids import token_places
from ..publish.png import Cut, as_pngs, check_pictures, checked_dpi, whole_pages
from ..publish.runs import CardRun, PageRun
from ..publish.settings import FORMATS, PNG, CustomLook, Progress, resolve_print_settings
from .rendering import check_format, check_size, printer_and_runs, render_bytes


class ExportSettings(NamedTuple):
    look: CustomLook
    dpi: int | None = None
    single: bool = False  # There is a place for one file only, so a map stands for its pages.


def export(
    document: Document, file_format: str, asked: ExportSettings, progress: Progress | None = None
) -> Exported:
    """Return the files of any format that the document's kind has."""
    kind = kind_of(document)
    check_format(kind, file_format)
    checked_dpi(asked.dpi)
    if file_format in FORMATS:
        data = render_bytes(document, file_format, asked.look, progress)
        return Exported({f".{file_format}": data}, kind.pictures(document) if file_format == "md" else {})
    layout = resolve_print_settings(document.options, kind.layouts, kind.card).layout
    if file_format == PNG and asked.single and MAP_PNG in kind.formats() and layout != TOKENS:
        file_format = MAP_PNG
    if file_format == PNG:
        return _pictures(document, asked, progress)
    chosen = next(each for each in kind.exports() if each.name == file_format)
    exported = chosen.make(kind.for_printing(document), asked.dpi)
    if asked.single:
        check_single(len(exported.files), "document")
    return exported


def _pictures(document: Document, asked: ExportSettings, progress: Progress | None) -> Exported:
    """Return a picture of each page of the PDF, or of each token on them."""
    kind, dpi = kind_of(document), checked_dpi(asked.dpi)
    document = replace(document, options=replace(document.options, fillable=None))  # A picture has no fields.
    settings = resolve_print_settings(document.options, kind.layouts, kind.card)
    check_size(kind.size(document) or document.options.count or 0, PNG)
    printer, runs = printer_and_runs(document, settings, asked.look)
    tokens = token_places(runs[0]) if settings.layout == TOKENS else []
    cuts = [Cut(page, area, is_round=True) for page, area, _ in tokens]
    sizes = [Size(cut.area.width, cut.area.height) for cut in cuts]
    check_pictures(sizes or [size for run in runs for size in _fewest_pages(run)], dpi, single=asked.single)
    pdf = printer.pdf(runs, progress)
    credit = printer.imprint.icon_credit
    pngs = as_pngs(pdf, cuts or whole_pages(pdf), dpi, progress, single=asked.single, credit=credit)
    noun = "token" if tokens else "face" if settings.layout == "single" else "page"
    return numbered(noun, PNG, pngs, [name for _, _, name in tokens])


def _fewest_pages(run: PageRun) -> list[Size]:
    """Return the pages that a run is sure to have, so that too many are refused before any is laid out."""
    if not isinstance(run, CardRun):
        return [run.paper] * (len(run.units) // run.faces_per_page)
    card, bleed = run.settings.card, run.settings.bleed
    sides = 2 if run.backs and run.settings.sides == "both" and run.settings.layout != "fold" else 1
    if run.settings.layout == "single":
        return [Size(card.width + 2 * bleed, card.height + 2 * bleed)] * len(run.units) * sides
    return [run.paper] * -(-len(run.units) // run.cards_per_sheet) * sides
