"""Printing a saved roll, and downloading it in any format."""

import io
import zipfile
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, Literal

from msgspec.structs import replace

from ..jobs.exporting import ExportSettings, export
from ..jobs.options import DPI
from ..jobs.output import file_stem
from ..jobs.rendering import check_format, excerpt
from ..kinds import Option, kind_of
from ..kinds.exports import Export
from ..kinds.options import BACK_OFFSET, NO_ART, PAPER
from ..model.document import Document, Options
from ..press.sizes import CARDS
from ..publish.calibration import calibration_sheet
from ..publish.exported import Exported
from ..publish.png import USUAL_DPI, checked_dpi
from ..publish.settings import FORMATS, PNG, CustomLook, Progress, local_paper, resolve_print_settings
from ..words import slug
from .actions import Json, action
from .forms import form_values, read_form
from .made import MadeFile
from .print_forms import print_fields
from .workspace import Workspace

_PAGES_AS_PNG = {
    "name": PNG,
    "label": "PNG",
    "help": "A picture of each page, card face or token.",
    "needs_pdf": True,
}


def export_buttons(exports: Iterable[Export] = ()) -> list[Json]:
    """Return what a dialog offers beside the `FORMATS`."""
    own = (
        {"name": each.name, "label": each.label, "help": each.help, "needs_pdf": each.needs_pango}
        for each in exports
    )
    return [_PAGES_AS_PNG, *own]


def as_download(stem: str, exported: Exported) -> MadeFile:
    """Return the file, or a zip if there are several."""
    files = exported.named(stem)
    if len(files) == 1:
        return MadeFile(*files.popitem())
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, contents in files.items():
            archive.writestr(name, contents)
    return MadeFile(f"{stem}.zip", packed.getvalue())


def read_dpi(values: Mapping[str, Any]) -> int | None:
    dpi: int | None = read_form([DPI], {"dpi": values.get("dpi", "")}).get("dpi")
    checked_dpi(dpi)
    return dpi


def start_making(workspace: Workspace, make: Callable[..., MadeFile], *arguments: Any) -> Json:
    """Start a long job, whose result is the `name` and `address` of the file that it made."""

    def finish(file: MadeFile) -> Json:
        return {"name": file.name, "address": workspace.made.add(*file)}

    return workspace.background.start("print", make, *arguments, finish=finish)


def _kind_options(document: Document) -> list[Option]:
    return [option for command in kind_of(document).commands for option in command.options]


def _print_options(document: Document) -> list[Option]:
    return list(
        {each.name: each for each in (PAPER, *_kind_options(document), NO_ART) if each.is_layout}.values()
    )


@action("print.form")
def print_form(workspace: Workspace, file: str, indexes: list[int] | None = None) -> Json:
    request = workspace.request()
    document = excerpt(request.load(file), indexes or ())
    kind, options, config = kind_of(document), _print_options(document), request.config
    usual = {"layout": kind.layouts[0], "card": kind.card, "flip": "long", "sides": "both"}
    values = form_values(options, usual | document.options.given())
    values["paper"] = document.options.paper or config.paper or local_paper()
    values |= {name: slug(values[name]) for name in ("paper", "layout") if name in values}
    if BACK_OFFSET in options:
        # What was last measured on this printer wins over what came with a file.
        offset = config.back_offset or document.options.back_offset or ()
        values["back_offset"] = ",".join(f"{each:g}" for each in offset)
    fields = print_fields([*options, DPI], values, {"card": list(CARDS)})
    if kind.map_dpi != USUAL_DPI:
        dpi = next(field for field in fields if field["name"] == DPI.name)
        dpi["help"] += f" The map alone has {kind.map_dpi} if this is empty, and an inch is one square."
    return {
        "title": kind.title(document),
        "fields": fields,
        "values": values,
        "formats": FORMATS,
        "exports": export_buttons(kind.exports()),
    }


def _make_roll(
    progress: Progress, document: Document, form: str, asked: ExportSettings, stem: str
) -> MadeFile:
    return as_download(stem, export(document, form, asked, progress))


@action("print.make")
def make_roll(
    workspace: Workspace, file: str, values: dict[str, Any], format: str, indexes: list[int] | None = None
) -> Json:
    """Make a saved roll in a format. A field that was emptied sets aside what the file has saved."""
    document = excerpt(workspace.request().load(file), indexes or ())
    kind, options = kind_of(document), _print_options(document)
    check_format(kind, format)
    dpi = read_dpi(values)
    request = workspace.request(read_form(options, values))
    emptied = {each.name for each in options if each.name in values} | {"back_offset"}
    kept = {name: value for name, value in document.options.given().items() if name not in emptied}
    offset = request.layout.get("back_offset") or (() if "back_offset" in values else None)
    if offset is None:
        offset = request.config.back_offset or document.options.back_offset
    document = request.to_save(replace(document, options=Options().updated(kept)))
    printed = replace(document.options, back_offset=offset or None)
    resolve_print_settings(printed, kind.layouts, kind.card)
    if format == "json":  # It holds every secret, so it must not be named as the players' map.
        printed = replace(printed, back_offset=None, player_map=None)
    document = replace(document, options=printed)
    side = printed.sides if printed.sides != "both" and format in ("pdf", "html", PNG) else None
    words = (*kind.file_name(document, Path(file).stem), *map(str, (indexes or ())[:5]), side or "")
    asked = ExportSettings(request.look, dpi)
    return start_making(workspace, _make_roll, document, format, asked, file_stem(*words) or kind.name)


def _make_calibration(_: Progress, options: Options, file_format: str, look: CustomLook) -> MadeFile:
    return MadeFile(f"calibration.{file_format}", calibration_sheet(options, file_format, look, flags=False))


@action("print.calibration")
def make_calibration(
    workspace: Workspace, file: str, values: dict[str, Any], format: Literal["pdf", "html"]
) -> Json:
    options = _print_options(workspace.request().load(file))
    request = workspace.request(
        read_form([each for each in options if each.name in ("paper", "flip", "back_offset")], values)
    )
    sheet = Options().updated(request.layout | {"layout": "duplex"})
    return start_making(workspace, _make_calibration, sheet, format, request.look)
