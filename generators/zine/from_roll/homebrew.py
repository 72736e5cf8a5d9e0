"""The game of a saved roll, as a zine names it. A zine reads only its own folder, so homebrew is copied."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import msgspec
import tomlkit

from ...art import own_pictures
from ...errors import HackpressError, warn
from ...files import decode, is_inside, read_bytes
from ...jobs.document_rules import load_document_rules
from ...model.document import FORMAT, Document
from ...reader import SUFFIXES
from ...rules.layers import Layer, is_built_in
from ...words import slug

_COPIED = {".toml", *SUFFIXES, *own_pictures.SUFFIXES}
_MAX_BYTES = 200 * 2**20


class ZineGame(NamedTuple):
    variant: str
    modules: list[str]
    files: dict[str, bytes]  # By their paths in the zine's folder.


def zine_game(document: Document, near: Path | None, seed: str, may_read: Callable[[Path], bool]) -> ZineGame:
    """Return what the front matter says of the game, and the files that this needs."""

    def name(kind: str, key: str) -> str:
        return key if is_built_in(kind, key) and key not in document.folders else f"./{key}"

    game = ZineGame(
        name("variants", document.variant), [name("modules", key) for key in document.modules], {}
    )
    if not any(each.startswith("./") for each in (game.variant, *game.modules)):
        return game
    try:
        layers = [each for each in load_document_rules(document, near=near).layers if each.own]
        files = _copies(layers, may_read)
    except HackpressError as error:
        cause = "The homebrew is not copied, so the zine prints what was rolled, but can roll nothing new."
        warn(cause, hint=error.details[0].cause)
        return game._replace(files={"zine.frozen.json": _frozen_rules(document, seed)})
    return game._replace(files=files)


def _copies(layers: list[Layer], may_read: Callable[[Path], bool]) -> dict[str, bytes]:
    """Return the folders' files. Each variant comes to lie beside the one that it extends."""
    files: dict[str, bytes] = {}
    room = _MAX_BYTES
    for layer in layers:
        if not may_read(layer.folder):
            raise HackpressError(f"{layer.id} lies outside the folders that may be read.")
        base = layer.info.extends
        is_moved = base and not is_built_in("variants", base) and not _is_own_subfolder(layer, base)
        for path in (each for each in layer.paths if each.suffix.lower() in _COPIED):
            data = read_bytes(path, _MAX_BYTES)
            if (room := room - len(data)) < 0:
                raise HackpressError(f"It is over the limit of {_MAX_BYTES // 2**20} MB.")
            if base and is_moved and path == Path(layer.locate("extends").file):
                data = _extending(decode(data, path), (layer.folder / base).resolve().name).encode()
            files[f"{layer.id}/{path.relative_to(layer.folder).as_posix()}"] = data
    return files


def _is_own_subfolder(layer: Layer, name: str) -> bool:
    path = layer.folder / name
    return not Path(name).is_absolute() and path.is_dir() and is_inside(path, layer.folder)


def _extending(toml: str, sibling: str) -> str:
    document = tomlkit.parse(toml)
    document["extends"] = f"../{sibling}"
    return tomlkit.dumps(document)


def _frozen_rules(document: Document, seed: str) -> bytes:
    """Return a frozen file of the rules alone, with which a zine builds though their folders are gone."""
    game = [slug(document.variant), *sorted(set(map(slug, document.modules)))]
    frozen = {
        "format": FORMAT,
        "kind": "zine",
        "game": game,
        "seed": seed,
        "terms": {},
        "rules": document.rules,
    }
    return msgspec.json.format(msgspec.json.encode(frozen, enc_hook=str), indent=2) + b"\n"
