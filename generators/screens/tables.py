"""The GM's own tables and bestiaries: adding, showing, correcting and rolling them."""

import json
import re
from pathlib import Path, PureWindowsPath
from typing import Any

from .. import limits
from ..errors import HackpressError, OptionError, collecting_notes, warn
from ..jobs.output import file_stem
from ..jobs.rolls import roll_dice_or_table
from ..jobs.user_config import NO_MODULES
from ..publish.settings import Progress
from ..reader import SUFFIXES, may_hold_tables, read_tables
from ..reader.draft import Report
from ..reader.read import WORKBOOKS, decode_text
from ..rolling.seeds import valid_text
from ..rules import DEFAULT_VARIANT
from ..rules.table_registry import BESTIARY, EXTENSION_PREFIX
from .actions import Json, action
from .files import table_files, zines
from .folder import Folder, revision_of
from .folder_request import FolderRequest
from .table_reading import reading_of
from .workspace import Workspace

_QUICK_BYTES = 100_000  # A larger file is read as a long job, and so is a workbook, which is packed.
_MAX_EDITED_BYTES = 1_000_000
_MARKDOWN = re.compile(r"\A---\s*\n|^#{1,6} .*\n(?:.*\n)*?\s*\|", re.M)


def table_path(folder: Folder, file: str) -> Path:
    path = folder.path(file)
    if not may_hold_tables(path):
        raise HackpressError(f"{file[:200]} is no file of tables.")
    return path


def game_request(folder: Folder, game: Json) -> FolderRequest:
    """Return a request for the game. If that is at fault, as while its homebrew is mended, for ours."""
    given: Json = {"variant": str(game.get("variant") or "") or None}
    if isinstance(modules := game.get("modules"), list):
        given |= {"modules": tuple(map(str, modules or [NO_MODULES]))}
    try:
        with collecting_notes():
            request = FolderRequest(folder, given)
            _ = request.rules
    except HackpressError:
        warn("Your game has a fault, so this is read without its modules and homebrew.")
        return FolderRequest(folder, {"variant": DEFAULT_VARIANT, "modules": (NO_MODULES,)})
    return request


def _has_tables(path: Path) -> bool:
    try:
        return path.stat().st_size < _QUICK_BYTES and bool(read_tables(path).found)
    except (HackpressError, OSError):
        return False


@action("tables.list")
def list_files(workspace: Workspace) -> Json:
    """A note with front matter passes for a zine, so those that hold tables are listed too."""
    folder = workspace.folder
    names = [*table_files(folder), *(name for name in zines(folder) if _has_tables(folder.root / name))]
    files = sorted((name for name in names if may_hold_tables(folder.root / name)), key=str.casefold)
    return {"folder": str(folder.root.resolve()), "files": files}


def _encoded(text: str) -> bytes:
    data = valid_text("The text", text).encode()
    if len(data) > limits.MAX_SOURCE_BYTES:
        raise HackpressError(f"That is over the limit of {limits.MAX_SOURCE_BYTES // 2**20} MB.")
    return data


def _create(folder: Folder, stem: str, ending: str, data: bytes) -> Json:
    name = f"{stem}{ending}"
    if not may_hold_tables(Path(name)):
        name = f"{stem}-table{ending}"  # A README would not be listed.
    return {"file": folder.create(name, data)}


def _ending_of(text: str) -> str:
    try:
        return ".json" if isinstance(json.loads(text), dict | list) else ".txt"
    except (ValueError, RecursionError):
        return ".md" if _MARKDOWN.search(text[:5000]) else ".txt"


@action("tables.paste")
def paste(workspace: Workspace, text: str, name: str = "") -> Json:
    if not text.strip():
        raise OptionError("Paste or type a table first.")
    typed = PureWindowsPath(valid_text("The name", name).strip())
    stem = file_stem(typed.stem if typed.suffix.lower() in SUFFIXES else name) or "table"
    return _create(workspace.folder, stem, _ending_of(text), _encoded(text))


@action("tables.upload")
def upload(workspace: Workspace, name: str, data: bytes) -> Json:
    """The file keeps its name where it can, since other tables may roll on it by that."""
    given = PureWindowsPath(valid_text("The name", name))
    if (ending := given.suffix.lower()) not in SUFFIXES:
        hint = "Copy the table and paste it here, or save it as text, Markdown, CSV, xlsx or ods."
        raise HackpressError(f"{given.name[:200]} is not a kind of file that can be read.", hint=hint)
    if len(data) > limits.MAX_SOURCE_BYTES:
        raise HackpressError(
            f"{given.name[:200]} is over the limit of {limits.MAX_SOURCE_BYTES // 2**20} MB."
        )
    is_safe = re.fullmatch(r"\w[\w ()'&,+.-]{0,59}", given.stem)
    return _create(
        workspace.folder, given.stem if is_safe else file_stem(given.stem) or "table", ending, data
    )


def _text_of(path: Path, data: bytes) -> str | None:
    if path.suffix.lower() in WORKBOOKS or len(data) > _MAX_EDITED_BYTES:
        return None
    try:
        return decode_text(data, Report(str(path)))
    except HackpressError:
        return None


def _show(_: Progress | None, folder: Folder, file: str, game: Json) -> Json:
    path, data = table_path(folder, file), folder.read(file)
    rules = game_request(folder, game).rules
    ours = [name for name in rules.tables.names() if rules.tables.is_built_in(name)]
    stem = file_stem(path.stem)
    shown: dict[str, Any] = {"file": file, "revision": revision_of(data), "text": _text_of(path, data)}
    named_for = stem if stem.removeprefix(EXTENSION_PREFIX) in (*ours, BESTIARY) else ""
    return shown | {"ours": ours, "named_for": named_for} | reading_of(path, rules)


@action("tables.show")
def show(workspace: Workspace, file: str, game: Json | None = None) -> Json:
    """Return how a file is read, with its `text` if that can be corrected here."""
    folder = workspace.folder
    if Path(file).suffix.lower() in WORKBOOKS or len(folder.read(file)) > _QUICK_BYTES:
        return workspace.background.start("tables", _show, folder, file, game or {}, finish=dict)
    return _show(None, folder, file, game or {})


@action("tables.save")
def save(workspace: Workspace, file: str, text: str, revision: str) -> Json:
    if table_path(workspace.folder, file).suffix.lower() in WORKBOOKS:
        raise HackpressError("A workbook can't be saved as text.", hint="Correct it in your spreadsheet.")
    return {"revision": workspace.folder.write(file, _encoded(text), revision)}


@action("tables.keep_copy")
def keep_copy(workspace: Workspace, file: str, text: str) -> Json:
    """Save what was typed beside a file that changed meanwhile."""
    table_path(workspace.folder, file)
    return {"file": workspace.folder.create(file, _encoded(text))}


@action("tables.roll")
def roll(workspace: Workspace, file: str, part: str, game: Json | None = None) -> Json:
    name = f"{table_path(workspace.folder, file)}#{part}"
    with collecting_notes():  # They are on the screen already.
        return roll_dice_or_table(name, game_request(workspace.folder, game or {})).rolls[0]
