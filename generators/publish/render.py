"""A document in any format."""

from typing import TypeVar

from msgspec.structs import replace

from .. import limits
from ..errors import OptionError, check_choice
from ..jobs.saved_files import to_json
from ..model.document import Document, Encounters, Options
from ..model.dungeon import Dungeon
from ..views.imprint import imprint_for, imprint_of
from .layouts import KINDS
from .settings import FORMATS, CustomLook, Progress, resolve_print_settings

D = TypeVar("D", bound=Document)


def laid_out(document: D, options: Options) -> D:
    """The document with these layout options in place of those that it was saved with."""
    given = {name: value for name in Options.LAYOUT if (value := getattr(options, name)) is not None}
    if given.get("layout") == "card" and document.options.fillable:
        given.setdefault("fillable", False)
    if isinstance(document, Encounters) and "layout" not in given and given.keys() - {"paper"}:
        given["layout"] = document.options.layout or "duplex"  # The other options are all about cards.
    if isinstance(document, Encounters) and given.get("layout") == "card":
        given["layout"] = "duplex"
    return replace(document, options=replace(document.options, **given))


def check_size(count: int, form: str) -> None:
    if form == "pdf" and count > limits.PDF_COUNT:
        raise OptionError(f"A PDF holds {limits.PDF_COUNT:,} results at most, not {count:,}. Ask for fewer.")


def render(document: Document, form: str, look: CustomLook, progress: Progress | None = None) -> bytes:
    check_choice("The format", form, FORMATS)
    kind = KINDS[type(document)]
    setting = resolve_print_settings(document.options, kind.layouts, kind.card)
    if form == "json":
        return to_json(document)
    from .jinja import templates_in

    title, imprint = kind.title(document), imprint_of(document)
    if setting.player_map and isinstance(document, Dungeon):
        imprint = imprint_for(document.rules)  # The seed would give a player the whole key.
    if form == "md":
        outline = {"sheets": (), "chapters": (), **kind.outline(document, setting)}
        return (
            templates_in(look.templates)
            .markdown("document.md.j2", title=title, imprint=imprint, **outline)
            .encode()
        )
    from .printer import Printer

    entries = getattr(document, document.KIND, ())
    check_size(len(entries) or document.options.count or 0, form)
    printer, runs = (
        Printer(title, imprint, look, fillable=setting.fillable),
        kind.runs(document, setting, imprint),
    )
    return printer.pdf(runs, progress) if form == "pdf" else printer.html(runs).encode()


def pictures(document: Document) -> dict[str, bytes]:
    """The files that belong beside a document's Markdown."""
    kind = KINDS[type(document)]
    return kind.pictures(document, resolve_print_settings(document.options, kind.layouts, kind.card))


def calibration(options: Options, form: str, look: CustomLook) -> bytes:
    """The sheet from which a GM reads their printer's --back-offset."""
    from ..press.calibrate import calibration_html
    from . import engine, fonts
    from .jinja import templates_in

    check_choice("The format of the calibration sheet", form, ("pdf", "html"))
    setting, templates = resolve_print_settings(options, ("duplex",), "poker"), templates_in(look.templates)
    body = templates.html(
        "calibration.html.j2", **calibration_html(setting.paper, setting.flip, setting.back_offset)
    )
    if form == "html":
        return templates.page("Calibration", body, fonts.embedded_css(body)).encode()
    return engine.render_pdf(engine.LayoutJob(templates.page("Calibration", body), "")).pdf
