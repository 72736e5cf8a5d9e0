"""Finding the folders that make up a game, in the order that they are merged."""

import marshal
import os
import re
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache, cached_property
from importlib.resources import files
from pathlib import Path
from typing import Any

from .. import disk_cache, validation
from ..errors import HackpressError, KeyPath, Location, OptionError, Problem, mention, suggest
from ..files import is_inside, read_text
from ..model.rulebook import FolderInfo
from ..words import slug

DEFAULT_VARIANT = "black-hack"
BUILT_IN_FOLDER = Path(str(files("hackpress.tables")))
WORLD, SANDBOX = "world", "sandbox"  # The folders of a built-in layer that are read only when needed.
_NOT_RULES = {"hackpress.toml", "pyproject.toml"}
_NOT_SEARCHED = {"__pycache__", "output"}


@dataclass(frozen=True)
class RulesFile:
    path: Path
    data: dict[str, Any]
    text: str = ""
    own: bool = False  # The user's, not a built-in one.

    def locate(self, keys: KeyPath) -> Location:
        """Return a key's location, with its line as near as a search of the file's text can tell."""
        position = None
        for step in keys:
            key = re.compile(rf"(?m)^[^#\n]*?(?<![\w-])[\"']?{re.escape(str(step))}[\"']?(?=\s*[=.\]])")
            if isinstance(step, str) and (found := key.search(self.text, position or 0)):
                position = self.text.rfind("\n", 0, found.end()) + 1
        line = None if position is None else self.text.count("\n", 0, position) + 1
        return Location(self.path, line, keys)

    def placed(self, problem: Problem) -> Problem:
        """Return a problem with one of this file's keys, with its file and line."""
        return replace(problem, location=self.locate(problem.location.keys))


def read_toml(path: Path, own: bool = True) -> RulesFile:
    text = read_text(path) if own else path.read_text(encoding="utf-8")
    try:
        return RulesFile(path, tomllib.loads(text), text, own)
    except (ValueError, RecursionError) as error:
        # Before Python 3.14, tomllib gives the position only in its message.
        cause, _, where = str(error).partition(" (at ")
        if position := re.match(r"line (\d+), column (\d+)", where):
            location = Location(path, int(position[1]), column=int(position[2]))
        else:
            location = Location(path, len(text.splitlines()) if where else None)
        hint = "Check its quotes, brackets and = signs."
        raise HackpressError(f"this is not valid TOML: {cause}.", hint=hint, at=location) from None


@cache
def _read_built_in_toml(path: Path) -> RulesFile:
    """Read a built-in file once. It doesn't change, and a zine or a script may load rules many times."""
    text = path.read_text(encoding="utf-8")
    if kept := disk_cache.read(str(path), text):
        return RulesFile(path, marshal.loads(kept), text)
    file = read_toml(path, own=False)
    disk_cache.write(str(path), file.text, marshal.dumps(file.data))
    return file


class Layer:
    """One folder: the common content, a variant, a module or the user's own."""

    def __init__(self, folder: Path, *, own: bool = False) -> None:
        self.folder = folder
        self.own = own
        self.id = folder.resolve().name if own else folder.name
        self.problems: list[Problem] = []

    @cached_property
    def paths(self) -> list[Path]:
        """The folder's files, without hidden ones and links that lead out of a user's folder."""
        found = []
        for parent, folders, names in os.walk(self.folder):
            folders[:] = [name for name in folders if name[0] != "." and name not in _NOT_SEARCHED]
            found += [Path(parent, name) for name in names if not name.startswith((".", "~$"))]
        for path in [path for path in found if self.own and not is_inside(path, self.folder)]:
            cause = f"this links to a file outside {self.folder}."
            self.problems.append(Problem(cause, "Copy the file in.", location=Location(path)))
            found.remove(path)
        return sorted(found, key=lambda path: path.as_posix())

    def _read_files(self, part: str) -> list[RulesFile]:
        read = []
        for path in self.paths:
            if path.suffix.lower() != ".toml" or path.name in _NOT_RULES:
                continue
            folder = path.relative_to(self.folder).parts[0]
            if part == (folder if not self.own and folder in (WORLD, SANDBOX) else ""):
                try:
                    read.append(read_toml(path) if self.own else _read_built_in_toml(path))
                except HackpressError as error:
                    self.problems += error.details
        return read

    @cached_property
    def files(self) -> list[RulesFile]:
        return self._read_files("")

    @cached_property
    def world_files(self) -> list[RulesFile]:
        """The built-in creatures and dungeon themes, which rolling a character does not need."""
        return self._read_files(WORLD)

    @cached_property
    def sandbox_files(self) -> list[RulesFile]:
        """The built-in factions and mysteries, which only a region needs."""
        return self._read_files(SANDBOX)

    @cached_property
    def info(self) -> FolderInfo:
        """What the folder's files say of the folder itself: its name, what it extends, and so on."""
        values: dict[str, Any] = {}
        for file in self.files:
            for key in validation.fields_of(FolderInfo).keys() & file.data.keys():
                value = file.data[key]
                if problems := validation.find_problems({key: value}, FolderInfo):
                    self.problems += map(file.placed, problems)
                else:
                    values[key] = [*values.get(key, []), *value] if isinstance(value, list) else value
        about: FolderInfo = validation.convert({"name": self.id, **values}, FolderInfo)
        return about

    def locate(self, key: str) -> Location:
        """Return the location of a top-level key, or the folder if no file has the key."""
        return next((file.locate((key,)) for file in self.files if key in file.data), Location(self.folder))


def built_in_ids(kind: str) -> list[str]:
    """Return the ids of the built-in "variants" or "modules"."""
    return sorted(path.name for path in (BUILT_IN_FOLDER / kind).iterdir() if (path / "rules.toml").is_file())


def is_built_in(kind: str, name: str) -> bool:
    return not re.search(r"[/\\.]", name) and slug(name) in built_in_ids(kind)


def find_layer(kind: str, name: str | os.PathLike[str], beside: Path = Path()) -> Layer:
    """Return a variant or module. A built-in id wins over a folder of that name; ./name means the folder."""
    text = os.fspath(name)
    if isinstance(name, str) and is_built_in(kind, text):
        return Layer(BUILT_IN_FOLDER / kind / slug(text))
    folder = beside / os.path.expanduser(text)
    if text and os.path.isdir(folder):
        return Layer(folder, own=True)
    if os.path.isfile(folder):
        raise OptionError(f"{folder} is a file.", hint="Name the folder that holds it.")
    other, option = ("modules", "with") if kind == "variants" else ("variants", "variant")
    if slug(text) in built_in_ids(other):
        raise OptionError(
            f"'{text}' is a {other[:-1]}, not a {kind[:-1]}.", hint=f"Use {mention(option)} {slug(text)}."
        )
    raise OptionError(f"There is no {kind[:-1]} or folder '{text}'.", hint=suggest(text, built_in_ids(kind)))


def inheritance_chain(variant: Layer) -> list[Layer]:
    """Return all that a variant extends and then the variant, each after the modules that it includes."""
    chain = [variant]
    while base := chain[0].info.extends:
        child = chain[0]
        try:
            parent = find_layer("variants", base, child.folder)
        except OptionError as error:
            sibling = child.folder.resolve().parent / base
            if not os.path.isdir(sibling):
                raise HackpressError(*child.problems, *error.details_at(child.locate("extends"))) from None
            parent = Layer(sibling, own=True)
        if parent.folder.resolve() in [layer.folder.resolve() for layer in chain]:
            cycle = " extends ".join(layer.id for layer in [*reversed(chain), parent])
            raise HackpressError(
                *(problem for layer in chain for problem in layer.problems),
                Problem(
                    f"these variants extend each other in a circle: {cycle}.",
                    "Let one of them extend a built-in variant.",
                    location=child.locate("extends"),
                ),
            )
        chain.insert(0, parent)
    return [layer for ancestor in chain for layer in (*_included_modules(ancestor), ancestor)]


def _included_modules(variant: Layer) -> Iterable[Layer]:
    for name in sorted(variant.info.includes):
        if slug(name) in built_in_ids("modules"):
            yield find_layer("modules", slug(name))
        else:
            hint = suggest(name, built_in_ids("modules"))
            variant.problems.append(
                Problem(f"there is no module '{name}'.", hint, location=variant.locate("includes"))
            )
