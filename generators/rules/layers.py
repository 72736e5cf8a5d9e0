"""Finding the folders that make up a game, in the order that they are merged."""

import os
import re
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files
from pathlib import Path
from typing import Any

from .. import shapes
from ..errors import HackpressError, OptionError, suggest
from ..files import is_inside, read_text
from ..words import slug
from .schema import About

BUILT_IN = Path(str(files("hackpress.tables")))
_NOT_RULES = {"hackpress.toml", "pyproject.toml"}
_NOT_SEARCHED = {"__pycache__", "output"}


@dataclass(frozen=True)
class RulesFile:
    path: Path
    data: dict[str, Any]
    text: str = ""
    own: bool = False  # The user's, not ours.

    def locate(self, place: shapes.Place) -> str:
        """The file and, as near as a search of its text can tell, the line of a key."""
        position = None
        for step in place:
            key = re.compile(rf"(?m)^[^#\n]*?(?<![\w-])[\"']?{re.escape(str(step))}[\"']?(?=\s*[=.\]])")
            if isinstance(step, str) and (found := key.search(self.text, position or 0)):
                position = self.text.rfind("\n", 0, found.end()) + 1
        line = "" if position is None else f": line {self.text.count(chr(10), 0, position) + 1}"
        return f"{self.path}{line}: {shapes.dotted(place)}".removesuffix(": ")


def read_toml(path: Path, own: bool = True) -> RulesFile:
    text = read_text(path)
    try:
        return RulesFile(path, tomllib.loads(text), text, own)
    except (ValueError, RecursionError) as error:
        cause, _, where = str(error).partition(" (at ")
        place = f"{where.rstrip(')')}: " if where else ""
        mend = "Check its quotes, brackets and = signs."
        raise HackpressError(f"{path}: {place}this is not valid TOML: {cause}. {mend}") from None


@cache
def _read_ours(path: Path) -> RulesFile:
    """Ours don't change while we run, and a zine or a script may load rules many times."""
    return read_toml(path, own=False)


class Layer:
    """One folder: the common content, a variant, a module or the user's own."""

    def __init__(self, folder: Path, *, own: bool = False) -> None:
        self.folder = folder
        self.own = own
        self.id = folder.resolve().name if own else folder.name
        self.problems: list[str] = []

    @cached_property
    def paths(self) -> list[Path]:
        found = []
        for parent, folders, names in os.walk(self.folder):
            folders[:] = [name for name in folders if name[0] != "." and name not in _NOT_SEARCHED]
            found += [Path(parent, name) for name in names if not name.startswith((".", "~$"))]
        for path in [path for path in found if self.own and not is_inside(path, self.folder)]:
            self.problems.append(f"{path}: this links to a file outside {self.folder}. Copy the file in.")
            found.remove(path)
        return sorted(found, key=lambda path: path.as_posix())

    def _read(self, *, world: bool) -> list[RulesFile]:
        read = []
        for path in self.paths:
            if path.suffix.lower() != ".toml" or path.name in _NOT_RULES:
                continue
            if world == (not self.own and "world" in path.relative_to(self.folder).parts):
                try:
                    read.append(read_toml(path) if self.own else _read_ours(path))
                except HackpressError as error:
                    self.problems += error.problems
        return read

    @cached_property
    def files(self) -> list[RulesFile]:
        return self._read(world=False)

    @cached_property
    def world_files(self) -> list[RulesFile]:
        """Our creatures and dungeon themes, which a character can do without."""
        return self._read(world=True)

    @cached_property
    def about(self) -> About:
        said: dict[str, Any] = {}
        for file in self.files:
            for key in shapes.fields_of(About).keys() & file.data.keys():
                value = file.data[key]
                if faults := shapes.problems({key: value}, About):
                    self.problems += [f"{file.locate(place)}: {cause}" for place, cause in faults]
                else:
                    said[key] = [*said.get(key, []), *value] if isinstance(value, list) else value
        about: About = shapes.convert({"name": self.id, **said}, About)
        return about

    def locate(self, key: str) -> str:
        return next((file.locate((key,)) for file in self.files if key in file.data), str(self.folder))


def built_in(kind: str) -> list[str]:
    """The ids of our `variants` or `modules`."""
    return sorted(path.name for path in (BUILT_IN / kind).iterdir() if (path / "rules.toml").is_file())


def is_built_in(kind: str, name: str) -> bool:
    return not re.search(r"[/\\.]", name) and slug(name) in built_in(kind)


def find_layer(kind: str, name: str | os.PathLike[str], beside: Path = Path()) -> Layer:
    """A built-in id wins over a folder of the same name; ./name means the folder."""
    text = os.fspath(name)
    if isinstance(name, str) and is_built_in(kind, text):
        return Layer(BUILT_IN / kind / slug(text))
    folder = beside / os.path.expanduser(text)
    if text and os.path.isdir(folder):
        return Layer(folder, own=True)
    if os.path.isfile(folder):
        raise OptionError(f"{folder} is a file. Name the folder that holds it.")
    other, option = ("modules", "--with") if kind == "variants" else ("variants", "--variant")
    if slug(text) in built_in(other):
        raise OptionError(f"'{text}' is a {other[:-1]}, not a {kind[:-1]}. Use {option} {slug(text)}.")
    raise OptionError(f"There is no {kind[:-1]} or folder '{text}'. {suggest(text, built_in(kind))}")


def lineage(variant: Layer) -> list[Layer]:
    """A variant after all that it extends, each after the modules that it has built in."""
    chain = [variant]
    while base := chain[0].about.extends:
        child = chain[0]
        try:
            parent = find_layer("variants", base, child.folder)
        except OptionError as error:
            sibling = child.folder.resolve().parent / base
            if not os.path.isdir(sibling):
                raise HackpressError(*child.problems, f"{child.locate('extends')}: {error}") from None
            parent = Layer(sibling, own=True)
        if parent.folder.resolve() in [layer.folder.resolve() for layer in chain]:
            circle = " extends ".join(layer.id for layer in [*reversed(chain), parent])
            raise HackpressError(
                *(problem for layer in chain for problem in layer.problems),
                f"{child.locate('extends')}: these variants extend each other in a circle: {circle}. "
                "Let one of them extend a built-in variant.",
            )
        chain.insert(0, parent)
    return [layer for link in chain for layer in (*_included(link), link)]


def _included(variant: Layer) -> Iterable[Layer]:
    for name in sorted(variant.about.includes):
        if slug(name) in built_in("modules"):
            yield find_layer("modules", slug(name))
        else:
            mend = suggest(name, built_in("modules"))
            variant.problems.append(f"{variant.locate('includes')}: there is no module '{name}'. {mend}")
