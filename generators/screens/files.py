"""What the folder holds: its saved rolls, zines, tables and homebrew."""

import re
from pathlib import Path
from typing import Any

from ..errors import HackpressError
from ..kinds import KINDS
from ..reader import SUFFIXES
from .actions import Json, action
from .folder import Folder
from .workspace import Workspace

TABLE_ENDINGS = tuple(sorted(SUFFIXES))

_MAX_LISTED = 60
_START = 4096  # Bytes. A saved roll opens with its kind, and a zine with its front matter.
_KIND = re.compile(rb'"kind"\s*:\s*"([a-z-]+)"')
_FRONT_MATTER = re.compile(rb"\A(?:\xef\xbb\xbf)?---\s*\n(?:.*\n)*?title:|```\s*hackpress")


def _start_of(folder: Folder, name: str) -> bytes:
    try:
        with folder.path(name).open("rb") as file:
            return file.read(_START).replace(b"\0", b"")  # Which lets UTF-16 be known too.
    except (OSError, HackpressError):
        return b""


def saved_rolls(folder: Folder) -> dict[str, str]:
    """Return the kind of each saved roll, by its file's name, the newest first."""
    found = {name: _KIND.search(_start_of(folder, name)) for name in folder.files(".json")}
    return {name: kind[1].decode() for name, kind in found.items() if kind and kind[1].decode() in KINDS}


def zines(folder: Folder) -> list[str]:
    return [name for name in folder.files(".md") if _FRONT_MATTER.search(_start_of(folder, name))]


def table_files(folder: Folder) -> list[str]:
    others = {*saved_rolls(folder), *zines(folder)}
    return [name for name in folder.files(*TABLE_ENDINGS) if name not in others]


def files_for_forms(folder: Folder) -> dict[str, list[str]]:
    """Return the files that an option may name, for each value of its `reads`."""
    rolls, tables = saved_rolls(folder), table_files(folder)
    parties = [name for name, kind in rolls.items() if kind == "characters"]
    return {"party": parties, "documents": list(rolls), "table": tables, "tables": tables}


@action("files.recent")
def recent_files(workspace: Workspace) -> Json:
    folder = workspace.folder
    labels = {name: ("document", KINDS[kind].label) for name, kind in saved_rolls(folder).items()}
    labels |= dict.fromkeys(zines(folder), ("zine", "a zine"))
    listed: list[dict[str, Any]] = [
        {"file": name, "screen": screen, "holds": label, "changed": Path(folder.path(name)).stat().st_mtime}
        for name, (screen, label) in labels.items()
    ]
    listed.sort(key=lambda each: -each["changed"])
    return {"files": listed[:_MAX_LISTED]}
