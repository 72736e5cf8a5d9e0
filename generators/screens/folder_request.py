"""A request from a page. Whatever it names, and whatever those files name, must be in the folder."""

import os
from collections.abc import Mapping
from typing import Any

from ..jobs.document_rules import find_folder
from ..jobs.documents import load
from ..jobs.request import Request
from ..jobs.saved_files import read_json
from ..model.document import Document
from ..rules.layers import built_in_ids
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
        return name if name in (*built_in_ids(kind), "none") else str(self.folder.readable(name))

    def check_homebrew(self, paths: Mapping[str, Any], file: str) -> None:
        """Refuse a saved file whose homebrew, of these ids and paths, would be read from outside."""
        for path in paths.values():
            if found := find_folder(str(path), self.folder.readable(file).resolve().parent):
                self.folder.readable(os.path.abspath(found))

    def load(self, name: str) -> Document:
        path = self.folder.readable(name)
        raw = read_json(path)
        # Loading may read the homebrew that a file names, so that is checked first.
        if isinstance(raw, dict):
            folders, modules = raw.get("folders"), raw.get("modules")
            named = map(str, [raw.get("variant"), *(modules if isinstance(modules, list) else ())])
            ours = (*built_in_ids("variants"), *built_in_ids("modules"))
            unknown = {key: key for key in named if key not in ours}
            self.check_homebrew(unknown | (folders if isinstance(folders, dict) else {}), name)
        return load(path)

    def find_table(self, name: str) -> str:
        """`name` is a file, FILE#table, or the id of a table of the rules."""
        for each in (name, name.rpartition("#")[0] or name):
            self.folder.readable(each)
        return name
