"""Putting a bestiary, or a table that replaces or extends one of ours, into the GM's game."""

from itertools import count
from pathlib import Path

from ..errors import HackpressError, OptionError
from ..rules.layers import built_in_ids
from ..rules.table_registry import BESTIARY, EXTENSION_PREFIX
from ..words import slug
from .actions import Json, action
from .folder import Folder
from .tables import game_request, table_path
from .workspace import Workspace

_HOMEBREW = "homebrew"


def _place_for(folder: Folder, path: Path, stem: str, data: bytes) -> Path:
    """Return where the file is or can go. A folder has room for only one file of each stem."""
    name = Path(folder.name_of(path))
    if len(name.parts) == 2 and slug(name.stem) == stem and name.parts[0] != "output":
        return name
    for number in count(1):
        inner = folder.path(f"{_HOMEBREW}-{number}" if number > 1 else _HOMEBREW)
        if inner.is_file():
            continue
        rivals = [Path(folder.name_of(each)) for each in inner.glob("*.*") if slug(each.stem) == stem]
        if not rivals:
            break
        if folder.read(rivals[0].as_posix()) == data:
            return rivals[0]
    return Path(inner.name, stem + path.suffix.lower())


@action("tables.use")
def use_in_game(workspace: Workspace, file: str, stem: str, game: Json | None = None) -> Json:
    """Copy a file into a homebrew folder as `stem`: bestiary, one of our tables, or that after more-.

    Return the copy, and the game with its folder. Nothing is left behind if that game would not work.
    """
    folder, game = workspace.folder, game or {}
    path, data = table_path(folder, file), folder.read(file)
    tables = game_request(folder, game).rules.tables
    if stem != BESTIARY and not tables.is_built_in(stem.removeprefix(EXTENSION_PREFIX)):
        raise OptionError(f"This game has no table '{stem[:60]}'.")
    place = _place_for(folder, path, stem, data)
    module = place.parts[0]
    if module in (*built_in_ids("variants"), *built_in_ids("modules")):
        module = f"./{module}"
    chosen = game["modules"] if isinstance(game.get("modules"), list) else workspace.request().config.modules
    variant = str(game.get("variant") or "")
    modules = list(dict.fromkeys([*map(str, chosen), *([] if module == variant else [module])]))
    target = folder.path(place.as_posix())
    is_new, had_folder = not target.exists(), target.parent.exists()
    if is_new:
        folder.create(place.as_posix(), data)
    try:
        _ = workspace.request({"variant": variant or None, "modules": tuple(modules)}).rules.world
    except HackpressError:
        if is_new:
            target.unlink()
        if not had_folder:
            target.parent.rmdir()
        raise
    return {"file": place.as_posix(), "folder": place.parts[0], "game": game | {"modules": modules}}
