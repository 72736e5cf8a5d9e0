"""Working folders for a GM to start from."""

import os
from collections.abc import Mapping
from pathlib import Path

from ..errors import HackpressError
from ..files import write_atomically
from ..publish.jinja import BUILT_IN_TEMPLATES


def write_starter(kind: str, folder: Path) -> list[Path]:
    """Copy a starter into a folder, and return its files. Nothing is written if any of them exists."""
    starter = BUILT_IN_TEMPLATES / "starters" / kind
    paths = [path for path in sorted(starter.rglob("*")) if path.is_file()]
    return write_new_files(folder, {str(path.relative_to(starter)): path.read_bytes() for path in paths})


def write_new_files(folder: Path, files: Mapping[str, bytes]) -> list[Path]:
    """Write files by their paths in a folder, and return them. Nothing is written if any of them exists."""
    if blocked := next((each for each in (folder, *folder.parents) if os.path.isfile(each)), None):
        raise HackpressError(f"{blocked} is a file, not a folder.", hint="Name a new or empty folder.")
    for path in (folder / name for name in files):
        if os.path.lexists(path):
            raise HackpressError(
                f"{path} exists already, and is left alone.", hint="Name a new or empty folder."
            )
    for name, data in files.items():
        write_atomically(folder / name, data, replace=False)
    return [folder / name for name in files]
