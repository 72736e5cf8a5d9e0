"""One module for each kind of document, and the one registry that lists them.

Commands, zine blocks, saved files and every format are built from what is registered here.
"""

from typing import Any

from ..model.document import Document
from .base import Command, Kind
from .catalog import CatalogKind
from .changing import D
from .characters import CharactersKind
from .dungeon import DungeonKind
from .encounters import EncountersKind
from .handout import HandoutKind
from .hoards import HoardsKind
from .options import NO_ART, Option
from .sandbox.npcs import NpcsKind
from .sandbox.region import RegionKind
from .sandbox.town import TownKind
from .tables import TablesKind

# By the `kind` of a saved file.
KINDS: dict[str, Kind[Any]] = {}


def register(kind: Kind[Any]) -> None:
    """Add a kind of document. Its name, and those of its commands, must be new."""
    taken = {kind.name} & KINDS.keys() | {command.name for command in kind.commands} & all_commands().keys()
    if taken:
        raise ValueError(f"These names are registered already: {', '.join(sorted(taken))}")
    KINDS[kind.name] = kind


def kind_of(document: D) -> Kind[D]:
    if not isinstance(document, Document):
        raise TypeError(f"expected a hackpress document, not {type(document).__name__}")
    return KINDS[document.KIND]


def all_commands() -> dict[str, Command]:
    """Return every command that makes a document, by name."""
    return {command.name: command for kind in KINDS.values() for command in kind.commands}


def kind_made_by(command: Command) -> Kind[Any]:
    return next(kind for kind in KINDS.values() if command in kind.commands)


def all_formats() -> tuple[str, ...]:
    """Return every format that some kind has."""
    return tuple(dict.fromkeys(name for kind in KINDS.values() for name in kind.formats()))


def layout_options() -> dict[str, Option]:
    """Return, by name, every option that changes how some kind is shown and not what it holds."""
    options = [option for command in all_commands().values() for option in command.options]
    return {option.name: option for option in (*options, NO_ART) if option.is_layout}


register(CharactersKind())
register(EncountersKind())
register(HoardsKind())
register(HandoutKind())
register(TablesKind())
register(DungeonKind())
register(NpcsKind())
register(TownKind())
register(RegionKind())
register(CatalogKind())

__all__ = [
    "KINDS",
    "Command",
    "Kind",
    "Option",
    "all_commands",
    "all_formats",
    "kind_made_by",
    "kind_of",
    "layout_options",
    "register",
]
