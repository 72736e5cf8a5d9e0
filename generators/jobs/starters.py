"""Working folders for a GM to start from."""

import os
from pathlib import Path

from ..errors import HackpressError
from ..files import write_atomically
from ..publish.jinja import BUILT_IN_TEMPLATES


def write_starter(kind: str, folder: Path) -> list[Path]:
    """Copy a starter into a folder, and return its files. Nothing is written if any of them exists."""
    starter = BUILT_IN_TEMPLATES / "starters" / kind
    sources = {
        folder / path.relative_to(starter): path for path in sorted(starter.rglob("*")) if path.is_file()
    }
    for path in sources:
        if os.path.lexists(path):
            raise HackpressError(
                f"{path} exists already, and is left alone.", hint="Name a new or empty folder."
            )
    for path, source in sources.items():
        write_atomically(path, source.read_bytes(), replace=False)
    return list(sources)
