"""Printing a zine, and downloading it in any format."""

from pathlib import Path
from typing import Any, Literal, cast

from ..art import own_pictures
from ..jobs.imposing import sheets_stem
from ..jobs.user_config import CONFIG_NAME, load_user_config
from ..publish.settings import Progress, local_paper
from ..zine.build import Zine
from ..zine.options import ZINE_OPTIONS, ZineOptions
from .actions import Json, action
from .folder import Folder
from .forms import read_form
from .made import MadeFile
from .print_forms import print_fields
from .printing import as_download, export_buttons, read_dpi, start_making
from .workspace import Workspace
from .zine_pages import ServedFolders

_OPTIONS = [option for option in ZINE_OPTIONS if option.is_layout]
_DPI = next(option for option in ZINE_OPTIONS if option.name == "dpi")


@action("print.zine_form")
def zine_form(workspace: Workspace, file: str) -> Json:
    folder = workspace.folder
    beside = folder.readable(str(Path(file).parent / CONFIG_NAME)).parent
    paper = load_user_config(beside).paper or workspace.request().config.paper or local_paper()
    values = {"paper": paper, "flip": "short", "sides": "both"}
    fields = print_fields([*_OPTIONS, _DPI], values, {"cover": folder.files(*own_pictures.SUFFIXES)})
    main = ["size", *(option.name for option in _OPTIONS if option.role == "paper")]
    for field in fields:
        field["main"] = field["name"] in main
        if field["name"] == "cover":
            field["control"] = "select"
    return {
        "title": Path(file).name,
        "fields": fields,
        "values": values,
        "formats": ["pdf", "html", "md"],
        "exports": export_buttons(),
    }


def _make(
    progress: Progress, folder: Folder, file: str, options: ZineOptions, form: str, dpi: int | None
) -> MadeFile:
    path = folder.readable(file)
    zine = Zine(path, options, ServedFolders(folder, path))
    stem = sheets_stem(path.stem[:40], options if form in ("pdf", "png") else {}) or "zine"
    return as_download(stem, zine.export(form, dpi, progress=progress))


@action("print.make_zine")
def make_zine(
    workspace: Workspace, file: str, values: dict[str, Any], format: Literal["pdf", "html", "md", "png"]
) -> Json:
    options = {name: value for name, value in read_form(_OPTIONS, values).items() if value is not False}
    if "cover" in options:
        options["cover"] = workspace.folder.readable(options["cover"]).absolute()
    return start_making(
        workspace, _make, workspace.folder, file, cast(ZineOptions, options), format, read_dpi(values)
    )
