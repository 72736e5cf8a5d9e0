"""The variants, modules and homebrew folders to choose from, and which go together."""

from functools import cache
from pathlib import Path
from typing import Any

from ..errors import HackpressError, collecting_notes
from ..jobs.user_config import NO_MODULES
from ..jobs.variants import VariantInfo, all_variant_info, is_variant
from ..rules import DEFAULT_VARIANT
from ..rules.layers import built_in_ids, find_layer
from .actions import Json, action
from .files import table_files
from .messages import messages
from .workspace import Workspace

_MAX_HOMEBREW = 20


@cache
def _built_in() -> list[VariantInfo]:
    return all_variant_info()


def homebrew_folders(workspace: Workspace) -> list[str]:
    """Return the folders that the user named, and those right in ours that hold rules or tables."""
    files = [*workspace.folder.files(".toml"), *table_files(workspace.folder)]
    inner = sorted({Path(name).parts[0] for name in files if len(Path(name).parts) == 2} - {"output"})
    taken = (*built_in_ids("variants"), *built_in_ids("modules"))
    names = [f"./{name}" if name in taken else name for name in inner[:_MAX_HOMEBREW]]
    return [*map(str, workspace.homebrew), *names]


def _why_not(workspace: Workspace, variant: str, modules: list[str]) -> str:
    """Return why these don't make a game, or nothing if they do."""
    with collecting_notes():
        try:
            _ = workspace.request({"variant": variant, "modules": tuple(modules or [NO_MODULES])}).rules
        except HackpressError as error:
            return str(messages(error.details)[0]["text"])
    return ""


@action("games.list")
def list_games(workspace: Workspace, variant: str = "", modules: list[str] | None = None) -> Json:
    """Return every variant, and every module with the reason why it can't join the chosen ones, if any."""
    config = workspace.request().config
    offers: dict[str, list[dict[str, Any]]] = {"variant": [], "module": []}
    for each in _built_in():
        offers[each.kind].append({"id": each.id, "name": each.name, "about": each.about, "own": False})
    for name in dict.fromkeys([*homebrew_folders(workspace), *config.modules, config.variant or ""]):
        if name and Path(name).is_dir():
            layer = find_layer("modules", name)
            own = {"id": name, "name": layer.info.name or layer.id, "about": layer.info.about, "own": True}
            offers["variant" if is_variant(layer) else "module"].append(own)
    if variant not in [each["id"] for each in offers["variant"]]:
        variant = config.variant or DEFAULT_VARIANT
    chosen: list[str] = []
    for name in config.modules if modules is None else modules:
        if not _why_not(workspace, variant, [*chosen, name]):
            chosen.append(name)
    included = [] if (fault := _why_not(workspace, variant, [])) else _included(workspace, variant)
    for offer in offers["module"]:
        offer["included"] = offer["id"] in included
        is_free = offer["id"] not in chosen and not offer["included"]
        offer["why_not"] = _why_not(workspace, variant, [*chosen, offer["id"]]) if is_free else ""
    game = {"variant": variant, "modules": [name for name in chosen if name not in included]}
    return {"game": game, "fault": fault, "variants": offers["variant"], "modules": offers["module"]}


def _included(workspace: Workspace, variant: str) -> list[str]:
    rules = workspace.request({"variant": variant, "modules": (NO_MODULES,)}).rules
    return [layer.id for layer in rules.layers if not layer.own]
