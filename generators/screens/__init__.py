"""What the browser app does, as actions that take and give plain JSON and HTML. It knows no web server."""

from . import (
    changing,
    entry_fields,
    files,
    games,
    printer,
    printing,
    rewards,
    roll_view,
    rolling,
    start,
    table_homebrew,
    tables,
    zine_blocks,
    zine_files,
    zine_from_roll,
    zine_pages,
    zine_printing,
    zine_settings,
)
from .actions import answer
from .workspace import Workspace

# Importing a module registers its actions.
__all__ = [
    "Workspace",
    "answer",
    "changing",
    "entry_fields",
    "files",
    "games",
    "printer",
    "printing",
    "rewards",
    "roll_view",
    "rolling",
    "start",
    "table_homebrew",
    "tables",
    "zine_blocks",
    "zine_files",
    "zine_from_roll",
    "zine_pages",
    "zine_printing",
    "zine_settings",
]
