"""All that one run of the browser app holds."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from ..jobs.document_rules import find_folder
from ..jobs.documents import load
from ..jobs.request import Request
from ..jobs.saved_files import read_json
from ..jobs.user_config import load_user_config
from ..model.document import Document
from ..rules.layers import built_in_ids
from .background import Background
from .folder import Folder
from .made import MadeFiles


class FolderRequest(Request):
    """A request from a page. Whatever it names must be in the folder."""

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

    def load(self, name: str) -> Document:
        path = self.folder.readable(name)
        raw = read_json(path)
        # Loading may read the homebrew that a file names, so that is checked first.
        if isinstance(raw, dict):
            folders, modules = raw.get("folders"), raw.get("modules")
            named = [raw.get("variant"), *(modules if isinstance(modules, list) else ())]
            saved = folders if isinstance(folders, dict) else {}
            for key in map(str, named):
                if key in saved or key not in (*built_in_ids("variants"), *built_in_ids("modules")):
                    found = find_folder(str(saved.get(key, key)), path.resolve().parent)
                    self.folder.readable(os.path.abspath(found or self.folder.root))
        return load(path)

    def find_table(self, name: str) -> str:
        path = self.folder.readable(name)
        return str(path) if path.exists() else name


class Workspace:
    """The folder is also the working folder, so its hackpress.toml counts and messages are brief."""

    def __init__(self, homebrew: Iterable[Path] = ()) -> None:
        config = load_user_config()
        configured = [config.variant, *config.modules, config.templates, config.css]
        self.homebrew = tuple(homebrew)
        named = (*self.homebrew, *(Path(each) for each in configured if each and os.path.exists(each)))
        self.folder = Folder(Path(), named)
        self.background = Background()
        self.made = MadeFiles()

    def request(self, given: dict[str, Any] | None = None) -> FolderRequest:
        return FolderRequest(self.folder, given or {})

    def close(self) -> None:
        self.background.close()
