"""A zine may be someone else's, so it reads only its own folder and those that the user named."""

import os
from collections.abc import Iterable
from pathlib import Path, PureWindowsPath

from ..errors import HackpressError, Location
from ..files import is_inside
from ..jobs.saved_files import document_from_json, read_json
from ..model.document import Document
from ..rules import Rules, load_rules
from ..rules.layers import Layer, find_layer, is_built_in
from ..rules.table_files import is_file, path_of
from ..validation import to_builtins
from ..words import slug

# A built-in variant or module by its id, or the user's by its folder.
LayerName = str | Path


class ZineFolders:
    def __init__(self, home: Path, named: Iterable[Path] = ()) -> None:
        self.home = home
        self.allowed = [home, *named]
        self.read: set[Path] = set()  # All that the zine asked for, whether it is there or not.
        self._rules: dict[tuple[LayerName, ...], Rules] = {}

    def holds(self, path: Path) -> bool:
        return any(is_inside(path, folder) for folder in self.allowed)

    def checked(self, path: Path, name: str) -> Path:
        if not self.holds(path):
            raise HackpressError(
                f"'{name}' lies outside the zine's folder. Copy it in, or name its folder with --allow."
            )
        self.read.add(path.resolve())
        return path

    def path(self, name: str) -> Path:
        return self.checked(self.home / os.path.expanduser(name.replace("\\", "/")), name)

    def table(self, name: str) -> str:
        """A built-in table's name as it is, or FILE or FILE#name as it is found from anywhere."""
        whole = str(self.home.absolute() / name.replace("\\", "/"))
        if not (is_file(whole) or path_of(whole).is_dir() or "/" in name):
            return name
        self.checked(path_of(whole), name)
        return whole

    def layer(self, kind: str, name: str) -> LayerName:
        """One of our `variants` or `modules`, or a folder that the zine may read."""
        if is_built_in(kind, name):
            return slug(name)
        if not (path := self.path(name)).is_dir():
            find_layer(kind, name, self.home)  # It says what is wrong.
        return path.absolute()

    def rules(self, variant: LayerName, modules: Iterable[LayerName]) -> Rules:
        key = (variant, *modules)
        if key not in self._rules:
            self._check_ancestors(variant)
            self._rules[key] = load_rules(variant, key[1:])
        return self._rules[key]

    def forget_rules(self) -> None:
        """They may have been edited."""
        self._rules.clear()

    def _check_ancestors(self, variant: LayerName) -> None:
        seen = set()
        while isinstance(variant, Path) and variant.resolve() not in seen:
            seen.add(variant.resolve())
            layer = Layer(variant, own=True)
            base = layer.about.extends
            if not base or is_built_in("variants", base):
                return
            inner = variant / os.path.expanduser(base)
            try:
                variant = self.checked(inner if inner.is_dir() else variant.resolve().parent / base, base)
            except HackpressError as error:
                raise HackpressError(*error.details_at(layer.locate("extends"))) from None

    def saved(self, name: str) -> Document:
        """A saved roll. One that was written by hand may name its rules rather than hold them."""
        path = self.path(name)
        raw = read_json(path)
        if isinstance(raw, dict) and "rules" not in raw and isinstance(raw.get("variant"), str):
            modules = raw["modules"] if isinstance(raw.get("modules"), list) else []
            named = [self.layer("modules", str(each)) for each in modules]
            raw["rules"] = to_builtins(self.rules(self.layer("variants", raw["variant"]), named).saved)
        return document_from_json(raw, Location(path))

    def layer_of(self, document: Document, kind: str, key: str) -> LayerName:
        """Where a saved roll's variant or module is now. The zine may have moved since."""
        if key not in document.folders:
            return self.layer(kind, key)
        old = document.folders[key]
        name = PureWindowsPath(old).name
        places = [self.home / name, *(each for each in self.allowed if each.resolve().name == name)]
        return self.checked(next((each for each in places if each.is_dir()), Path(old)), old).absolute()
