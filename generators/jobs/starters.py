"""Working folders for a GM to start from."""

import os
from pathlib import Path

from ..errors import HackpressError
from ..files import write_atomically
from ..publish.jinja import BUILT_IN_TEMPLATES


def write_starter(kind: str, folder: Path) -> list[Path]:
    """Nothing is written if anything would be overwritten."""
    home = BUILT_IN_TEMPLATES / "starters" / kind
    files = {folder / path.relative_to(home): path for path in sorted(home.rglob("*")) if path.is_file()}
    if taken := [path for path in files if os.path.lexists(path)]:
        raise HackpressError(f"{taken[0]} exists already, and is left alone. Name a new or empty folder.")
    for path, source in files.items():
        write_atomically(path, source.read_bytes(), replace=False)
    return list(files)
