"""The zine editor's files: listing, starting, opening and saving zines, and the pictures beside them."""

import io
import os
import re
from itertools import count
from pathlib import Path, PurePosixPath, PureWindowsPath

from .. import limits
from ..errors import HackpressError, OptionError, collecting_notes, mention
from ..files import decode
from ..jobs.starters import write_starter
from ..zine.front_matter import parse_source
from .actions import Json, action
from .files import zines
from .folder import CONFLICT, Folder, revision_of
from .workspace import Workspace
from .zine_yaml import with_values

_ENDINGS = (".md", ".markdown", ".txt")
_MAX_LISTED = 100
_MAX_STEM = 40
_BLANK = "\n# The First Chapter\n\nWrite here, and the pages follow.\n"
_TERMINAL_ADVICE = re.compile(rb"(?m)^# .*hackpress zine .*\n")
# By Pillow's name for the format.
_PICTURE_ENDINGS = {"JPEG": "jpg", "MPO": "jpg"} | {
    name: name.lower() for name in ("PNG", "GIF", "WEBP", "AVIF", "TIFF", "BMP")
}


def zine_path(folder: Folder, file: str) -> Path:
    if not file.lower().endswith(_ENDINGS):
        raise HackpressError(f"{file[:200]} is not a zine.", hint="A zine's name ends in .md.")
    return folder.path(file)


def safe_stem(text: str, otherwise: str) -> str:
    """Return a name that every system takes, and that needs no escaping in a link."""
    words = "".join(letter if letter.isalnum() else " " for letter in text.lower()).split()
    stem = "-".join(words)[:_MAX_STEM].strip("-") or otherwise
    return f"{stem}-{otherwise}" if PureWindowsPath(stem).is_reserved() else stem


def free_folder(folder: Folder, stem: str) -> str:
    """Return a name that nothing has yet: the stem, or that with a number."""
    names = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    return next(name for name in names if not os.path.lexists(folder.root / name))


def _title_of(folder: Folder, file: str) -> str:
    with collecting_notes():
        try:
            title = parse_source(Path(file), decode(folder.read(file), file)).front_matter.title
        except HackpressError:
            title = ""
    return title or Path(file).stem


@action("zine.list")
def list_zines(workspace: Workspace) -> Json:
    """Return the zines, and the other Markdown files, any of which can be opened as one."""
    folder = workspace.folder
    found = zines(folder)
    listed = [
        {"file": file, "title": _title_of(folder, file), "changed": folder.path(file).stat().st_mtime}
        for file in found[:_MAX_LISTED]
    ]
    return {
        "zines": listed,
        "others": [file for file in folder.files(".md") if file not in found][:_MAX_LISTED],
    }


@action("zine.new")
def new_zine(workspace: Workspace, title: str = "", starter: bool = False) -> Json:
    """Start a zine in a new folder of its own, where its pictures will go too."""
    title = " ".join(title.split())
    if not (title or starter):
        raise OptionError(f"{mention('title')} needs a value.", hint="You can change it later.")
    stem = "starter-zine" if starter else safe_stem(title, "zine")
    home = free_folder(workspace.folder, stem)
    if starter:
        write_starter("zine", workspace.folder.path(home))
        file = f"{home}/zine.md"
        data = workspace.folder.read(file)
        workspace.folder.write(file, _TERMINAL_ADVICE.sub(b"", data, 1), revision_of(data))
        return {"file": file}
    text = with_values(_BLANK, {"title": title})
    return {"file": workspace.folder.create(f"{home}/{stem}.md", text.encode(errors="replace"))}


@action("zine.open")
def open_zine(workspace: Workspace, file: str) -> Json:
    """`identity` tells this file from one of the same name in another folder."""
    path = zine_path(workspace.folder, file)
    data = workspace.folder.read(file)
    text = decode(data, file)
    if "\0" in text:
        raise HackpressError("this is binary data, not Markdown.", at=file)
    return {"text": text, "revision": revision_of(data), "identity": str(path.resolve())}


@action("zine.save")
def save_zine(workspace: Workspace, file: str, text: str, revision: str) -> Json:
    """Save any text at all. If the file has changed meanwhile, the text goes to a copy, which is `file`."""
    folder, data = workspace.folder, text.encode(errors="replace")
    path = zine_path(folder, file)
    if len(data) > limits.MAX_SOURCE_BYTES:
        cause = f"The zine is over the limit of {limits.MAX_SOURCE_BYTES // 2**20} MB, and is not saved."
        raise HackpressError(cause, hint="Move some of it to another zine.")
    try:
        folder.write(file, data, revision)
    except HackpressError as error:
        if error.details[0].code != CONFLICT:
            raise
        if folder.read(file, limits.MAX_SAVED_BYTES) != data:
            file = _save_copy(folder, path, data)
    return {"file": file, "revision": revision_of(data), "identity": str(folder.path(file).resolve())}


def _save_copy(folder: Folder, path: Path, data: bytes) -> str:
    """Write a copy beside a zine, with its frozen rolls, so that it prints the same."""
    copy = folder.create(str(path.with_stem(f"{path.stem.removesuffix('-my-copy')}-my-copy")), data)
    frozen, its_frozen = (Path(each).with_suffix(".frozen.json") for each in (path, copy))
    if frozen.is_file() and not os.path.lexists(its_frozen):
        folder.create(str(its_frozen), folder.read(str(frozen), limits.MAX_SAVED_BYTES))
    return copy


@action("zine.picture")
def add_picture(workspace: Workspace, file: str, name: str, data: bytes) -> Json:
    """Save a picture beside a zine, and return the Markdown that shows it."""
    home = zine_path(workspace.folder, file).parent
    stem = safe_stem(PureWindowsPath(name).stem, "picture")
    saved = workspace.folder.create(str(home / f"{stem}.{_picture_ending(name, data)}"), data)
    return {"file": saved, "text": f"![{stem.replace('-', ' ')}]({PurePosixPath(saved).name})"}


def _picture_ending(name: str, data: bytes) -> str:
    """Return the ending that a picture's contents call for, whatever its name says."""
    from PIL import Image  # noqa: PLC0415 (Pillow)

    if data.startswith(b"%PDF-"):
        return "pdf"
    if name.lower().endswith(".svg") and b"svg" in data.replace(b"\0", b""):
        return "svg"
    try:
        with Image.open(io.BytesIO(data)) as picture:
            return _PICTURE_ENDINGS[picture.format or ""]
    except (OSError, ValueError, KeyError, Image.DecompressionBombError):
        cause = f"{name[:100]} is not a picture that can be printed, or it is too large."
        raise HackpressError(cause, hint="Save it as PNG, JPEG or SVG.") from None
