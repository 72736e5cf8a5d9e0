"""A request from a page. Whatever it names, and whatever those files name, must be in the folder."""

import os
from pathlib import Path
from typing import Any

from ..jobs.document_rules import find_folder
from ..jobs.documents import opened
from ..jobs.request import Request
from ..jobs.saved_files import read_json
from ..jobs.user_config import NO_MODULES
from ..model.document import Document
from ..rules.layers import built_in_ids
from ..rules.table_files import path_of
from .folder import Folder


class FolderRequest(Request):
    def __init__(self, folder: Folder, given: dict[str, Any]) -> None:
        self.folder = folder
        found = dict(given)
        if given.get("variant"):
            found["variant"] = self._layer("variants", given["variant"])
        if given.get("modules"):
            found["modules"] = tuple(self._layer("modules", name) for name in given["modules"])
        super().__init__(found)

    def _layer(self, kind: str, name: str) -> str:
        return name if name in (*built_in_ids(kind), NO_MODULES) else str(self.folder.readable(name))

    def _homebrew(self, saved_path: str, file: Path) -> str:
        """Return where to read the homebrew that a saved file names. A copy beside it will do."""
        near = file.resolve().parent
        if (found := find_folder(saved_path, near)) is None or self.folder.may_read(found):
            return saved_path
        copies = (parent / found.name for parent in (near, near.parent, self.folder.root))
        copy = next((each for each in copies if each.is_dir() and self.folder.may_read(each)), found)
        return str(self.folder.readable(os.path.abspath(copy)))

    def find_file(self, name: str) -> Path:
        return self.folder.readable(name)

    def load(self, name: str) -> Document:
        path = self.folder.readable(name)
        raw = read_json(path)
        # Loading may read the homebrew that a file names, so that is settled first.
        if isinstance(raw, dict):
            folders, modules = raw.get("folders"), raw.get("modules")
            saved = folders if isinstance(folders, dict) else {}
            for key in map(
                str, [raw.get("variant"), *(modules if isinstance(modules, list) else ()), *saved]
            ):
                if isinstance(saved.get(key), str):
                    saved[key] = self._homebrew(saved[key], path)
                elif key not in (*built_in_ids("variants"), *built_in_ids("modules")):
                    self.folder.readable(str(find_folder(key, path.resolve().parent) or ""))
        return opened(raw, path)

    def find_table(self, name: str) -> str:
        """`name` is a file, FILE#table, or the id of a table of the rules."""
        for each in (name, str(path_of(name))):
            self.folder.readable(each)
        return name
