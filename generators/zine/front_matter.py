"""The YAML front matter."""

import re
from dataclasses import replace
from pathlib import Path
from typing import Literal

import yaml
from msgspec import Struct, field

from .. import validation
from ..errors import HackpressError, Location, nearest
from ..words import slug
from .options import SizeName, ZineTheme

_FENCED = re.compile(r"\s*^---[ \t]*\n(.*?)^(?:---|\.\.\.)[ \t]*$", re.S | re.M)
_KEY = re.compile(r"(?m)^[\w\"' -]+:")
# On many keyboards the key that is held for # turns the next space into a no-break one.
_HARD_SPACE = re.compile("(?m)^(#{1,6})\N{NO-BREAK SPACE}")
_SWITCHES = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False, "none": False}


class FrontMatter(Struct, frozen=True, forbid_unknown_fields=True, rename="kebab"):
    title: str = ""
    subtitle: str = ""
    author: str = ""
    blurb: str = ""
    colophon: str = ""
    language: str = "en-US"
    variant: str | None = None
    modules: tuple[str, ...] | None = field(name="with", default=None)
    seed: str | None = None
    size: SizeName | None = None
    columns: Literal["1", "2", "3"] | None = None
    theme: ZineTheme = "chapbook"
    cover: str | bool = True
    full_cover: bool = False
    contents: bool | None = None


class ZineSource(Struct, frozen=True):
    """A zine's file. The front matter's lines are blank in `text`, so that line numbers hold."""

    path: Path
    front: FrontMatter
    text: str
    lines: dict[str, int]

    def at(self, line: int) -> Location:
        return Location(self.path, line)

    def at_key(self, key: str) -> Location:
        return Location(self.path, self.lines[key], (key,)) if key in self.lines else Location(self.path)


def read_source(path: Path, text: str) -> ZineSource:
    text = _HARD_SPACE.sub(r"\1 ", text)
    found = _FENCED.match(text)
    if not found and re.match(r"\s*---[ \t]*\n(?:title|author|variant|seed|size|theme):", text):
        raise HackpressError(f"{path}: line 1: the front matter never ends. Close it with a line of ---.")
    if not found or (found[1].strip() and not _KEY.search(found[1])):
        return ZineSource(path, FrontMatter(), text, {})
    values, lines = _values(path, "\n" * text.count("\n", 0, found.start(1)) + found[1])
    known = validation.fields_of(FrontMatter)
    raw = {key: _tidied(key, value) for key, value in values.items() if value != ""}
    problems = []
    for problem in validation.find_problems(raw, FrontMatter):
        key = str(problem.location.keys[0])
        if key in known or nearest(key, known):
            problems.append(replace(problem, location=Location(path, lines[key], (key,))))
        else:
            del raw[key]  # Note-taking programs keep keys of their own here.
    if problems:
        raise HackpressError(*problems)
    body = "\n" * text.count("\n", 0, found.end()) + text[found.end() :]
    return ZineSource(path, validation.convert(raw, FrontMatter), body, lines)


def _values(path: Path, text: str) -> tuple[dict[str, object], dict[str, int]]:
    """Every value stays as it was typed: YAML's own types would make 8 of the seed 010."""
    try:
        root = yaml.compose(text, yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError) as error:
        mark, cause = getattr(error, "problem_mark", None), getattr(error, "problem", "it can't be read")
        raise HackpressError(
            f"{path}: line {mark.line + 1 if mark else 1}: the front matter is not valid YAML: {cause}. "
            "Put quotes around a value that holds a colon or opens with a sign."
        ) from None
    if root is not None and not isinstance(root, yaml.MappingNode):
        raise HackpressError(f"{path}: line 2: the front matter must be lines such as 'title: My Zine'.")
    values: dict[str, object] = {}
    lines: dict[str, int] = {}
    for name, node in root.value if root else ():
        key, line = slug(name.value) if isinstance(name.value, str) else "", name.start_mark.line + 1
        if key in lines:
            raise HackpressError(f"{path}: line {line}: {key} is given on line {lines[key]} too. Keep one.")
        lines[key] = line
        values[key] = [*map(_scalar, node.value)] if isinstance(node, yaml.SequenceNode) else _scalar(node)
    return values, lines


def _scalar(node: yaml.Node) -> object:
    return node.value.strip() if isinstance(node, yaml.ScalarNode) else {}


def _tidied(key: str, value: object) -> object:
    if key == "author" and isinstance(value, list) and all(isinstance(each, str) for each in value):
        return ", ".join(value)
    if not isinstance(value, str):
        return value
    if key == "with":
        return [name.strip() for name in value.split(",") if name.strip()]
    if key in ("cover", "full-cover", "contents"):
        return _SWITCHES.get(value.lower(), value)
    return slug(value) if key in ("size", "theme") else value
