"""All that one run of the browser app holds."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from ..jobs.previews import Previewer
from ..jobs.user_config import load_user_config
from .background import Background
from .folder import Folder
from .folder_request import FolderRequest
from .made import MadeFiles
from .open_rolls import OpenRolls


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
        self.rolls = OpenRolls(self.request)
        self.previewer = Previewer()

    def request(self, given: dict[str, Any] | None = None) -> FolderRequest:
        return FolderRequest(self.folder, given or {})

    def close(self) -> None:
        self.background.close()
