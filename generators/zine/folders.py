"""A zine may be someone else's, so it reads only its own folder and those that the user named."""

import os
import unicodedata
from collections.abc import Iterable
from itertools import islice
from pathlib import Path, PureWindowsPath

from ..errors import HackpressError, Location, mention
from ..files import is_inside
from ..jobs.document_rules import completed
from ..jobs.saved_files import document_from_json, read_json
from ..model.document import Document
from ..rules import Rules, load_rules
from ..rules.layers import Layer, find_layer, is_built_in
from ..rules.table_files import is_file, path_of
from ..validation import to_builtins
from ..words import slug

# A built-in variant or module by its id, or the user's by its folder.
LayerName = str | Path

_MAX_FOLDERS_SEARCHED = 5_000


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


class ZineFolders:
    """Finds and loads what a zine names. A layer's `kind` is "variants" or "modules"."""

    def __init__(self, home: Path, named: Iterable[Path] = ()) -> None:
        self.home = home
        self.allowed = [home, *named]
        self.used_paths: set[Path] = set()  # All that the zine asked for, whether it is there or not.
        self._files: list[tuple[Path, str]] | None = None  # Each with its path as `_folded` gives it.
        self._rules: dict[tuple[LayerName, ...], Rules] = {}

    def _use(self, path: Path, name: str) -> Path:
        """Record and return a path that the zine may read, or refuse it by the `name` that it was given."""
        if not any(is_inside(path, folder) for folder in self.allowed):
            hint = f"Copy it in, or name its folder with {mention('allow')}."
            raise HackpressError(f"'{name}' lies outside the zine's folder.", hint=hint)
        self.used_paths.add(path.resolve())
        return path

    def find_path(self, name: str) -> Path:
        """Return the path that a name in the zine stands for. It need not exist."""
        return self._use(self.home / os.path.expanduser(name.replace("\\", "/")), name)

    def use(self, path: Path) -> Path:
        """Return a path that was found in a folder, unless it is a link that leads outside."""
        return self._use(path, path.name)

    def search(self, name: str, beside: Path) -> Path:
        """Return a file by its path from `beside`, or else, as Obsidian does, by how its path ends."""
        name = name.replace("\\", "/")
        path = self._use(beside / os.path.expanduser(name), name)
        if os.path.exists(path):
            return path
        ending = "/" + _folded(name).removeprefix("./")
        matches = (each for each, folded in self._all_files() if folded.endswith(ending))
        return self.use(min(matches, key=lambda each: (len(each.parts), each), default=path))

    def _all_files(self) -> list[tuple[Path, str]]:
        if self._files is None:
            self._files = []
            for top in self.allowed:
                for parent, folders, names in islice(os.walk(top.absolute()), _MAX_FOLDERS_SEARCHED):
                    folders[:] = sorted(name for name in folders if name[0] != "." and name != "output")
                    paths = [Path(parent, name) for name in names]
                    self._files += [(path, _folded(path.as_posix())) for path in paths]
        return self._files

    def find_table(self, name: str) -> str:
        """Return a built-in table's name as it is, or FILE or FILE#name with its path made absolute."""
        absolute = str(self.home.absolute() / name.replace("\\", "/"))
        if not (is_file(absolute) or path_of(absolute).is_dir() or "/" in name):
            return name
        self._use(path_of(absolute), name)
        return absolute

    def find_layer(self, kind: str, name: str) -> LayerName:
        """Return the id of a built-in variant or module, or a folder that the zine may read."""
        if is_built_in(kind, name):
            return slug(name)
        path = self.find_path(name)
        if not path.is_dir():
            find_layer(kind, name, self.home)  # It raises the error that says what is wrong.
        return path.absolute()

    def find_saved_layer(self, document: Document, kind: str, key: str) -> LayerName:
        """Return where a saved roll's variant or module is now. The zine may have moved since."""
        if key not in document.folders:
            return self.find_layer(kind, key)
        saved_path = document.folders[key]
        name = PureWindowsPath(saved_path).name
        candidates = [self.home / name, *(folder for folder in self.allowed if folder.resolve().name == name)]
        found = next((folder for folder in candidates if folder.is_dir()), Path(saved_path))
        return self._use(found, saved_path).absolute()

    def load_rules(self, variant: LayerName, modules: Iterable[LayerName]) -> Rules:
        key = (variant, *modules)
        if key not in self._rules:
            self._check_ancestors(variant)
            self._rules[key] = load_rules(variant, key[1:])
        return self._rules[key]

    def forget_rules(self) -> None:
        """Drop the rules that were loaded and the list of files, since the author may have changed them."""
        self._files = None
        self._rules.clear()

    def _check_ancestors(self, variant: LayerName) -> None:
        """Refuse a variant that extends a folder which the zine may not read."""
        seen = set()
        while isinstance(variant, Path) and variant.resolve() not in seen:
            seen.add(variant.resolve())
            layer = Layer(variant, own=True)
            base = layer.info.extends
            if not base or is_built_in("variants", base):
                return
            inner = variant / os.path.expanduser(base)
            try:
                variant = self._use(inner if inner.is_dir() else variant.resolve().parent / base, base)
            except HackpressError as error:
                raise HackpressError(*error.details_at(layer.locate("extends"))) from None

    def load_document(self, name: str) -> Document:
        """Return a saved roll. One that was written by hand may name its rules rather than hold them."""
        path = self.find_path(name)
        raw = read_json(path)
        if isinstance(raw, dict) and "rules" not in raw and isinstance(raw.get("variant"), str):
            module_names = raw["modules"] if isinstance(raw.get("modules"), list) else []
            modules = [self.find_layer("modules", str(each)) for each in module_names]
            variant = self.find_layer("variants", raw["variant"])
            raw["rules"] = to_builtins(self.load_rules(variant, modules).saved)
        document = document_from_json(raw, Location(path))

        def its_rules() -> Rules:
            modules = [self.find_saved_layer(document, "modules", key) for key in document.modules]
            return self.load_rules(self.find_saved_layer(document, "variants", document.variant), modules)

        return completed(document, Location(path), its_rules)
