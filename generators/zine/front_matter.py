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

_FRONT_MATTER = re.compile(r"\s*^---[ \t]*\n(.*?)^(?:---|\.\.\.)[ \t]*$", re.S | re.M)
_UNCLOSED = re.compile(r"\s*---[ \t]*\n(?:title|author|variant|seed|size|theme):")
_KEY = re.compile(r"(?m)^[\w\"' -]+:")
# On many keyboards the key that is held for # turns the next space into a no-break one.
_NO_BREAK_HEADING = re.compile("(?m)^(#{1,6})\N{NO-BREAK SPACE}")
_BOOLEANS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False, "none": False}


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
    front_matter: FrontMatter
    text: str
    key_lines: dict[str, int]  # The line of each key of the front matter.

    def locate_line(self, line: int) -> Location:
        return Location(self.path, line)

    def locate_key(self, key: str) -> Location:
        if key not in self.key_lines:
            return Location(self.path)
        return Location(self.path, self.key_lines[key], (key,))


def parse_source(path: Path, text: str) -> ZineSource:
    """Return a zine's text with its front matter taken out and checked."""
    text = _NO_BREAK_HEADING.sub(r"\1 ", text)
    found = _FRONT_MATTER.match(text)
    if not found and _UNCLOSED.match(text):
        hint = "Close it with a line of ---."
        raise HackpressError("the front matter never ends.", hint=hint, at=Location(path, 1))
    if not found or (found[1].strip() and not _KEY.search(found[1])):
        return ZineSource(path, FrontMatter(), text, {})
    values, key_lines = _parse_yaml(path, _blank_before(text[: found.end(1)], found.start(1)))
    known = validation.fields_of(FrontMatter)
    raw = {key: _normalize(key, value) for key, value in values.items() if value != ""}
    problems = []
    for problem in validation.find_problems(raw, FrontMatter):
        key = str(problem.location.keys[0])
        if key in known or nearest(key, known):
            problems.append(replace(problem, location=Location(path, key_lines[key], (key,))))
        else:
            del raw[key]  # Note-taking programs keep keys of their own here.
    if problems:
        raise HackpressError(*problems)
    return ZineSource(path, validation.convert(raw, FrontMatter), _blank_before(text, found.end()), key_lines)


def _blank_before(text: str, position: int) -> str:
    """Return the text with only the line breaks left of what comes before the position."""
    return "\n" * text.count("\n", 0, position) + text[position:]


def _parse_yaml(path: Path, text: str) -> tuple[dict[str, object], dict[str, int]]:
    """Return each key's value and line. Values stay as typed: YAML's types would make 8 of the seed 010."""
    try:
        root = yaml.compose(text, yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        reason = getattr(error, "problem", "it can't be read")
        raise HackpressError(
            f"the front matter is not valid YAML: {reason}.",
            hint="Put quotes around a value that holds a colon or opens with a sign.",
            at=Location(path, mark.line + 1 if mark else 1),
        ) from None
    if root is None:
        return {}, {}
    if not isinstance(root, yaml.MappingNode):
        raise HackpressError("the front matter must be lines such as 'title: My Zine'.", at=Location(path, 2))
    values: dict[str, object] = {}
    key_lines: dict[str, int] = {}
    for key_node, node in root.value:
        key = slug(key_node.value) if isinstance(key_node.value, str) else ""
        line = key_node.start_mark.line + 1
        if key in key_lines:
            cause = f"{key} is given on line {key_lines[key]} too."
            raise HackpressError(cause, hint="Keep one.", at=Location(path, line))
        key_lines[key] = line
        values[key] = [*map(_scalar, node.value)] if isinstance(node, yaml.SequenceNode) else _scalar(node)
    return values, key_lines


def _scalar(node: yaml.Node) -> object:
    """Return a node's text. Anything nested becomes an empty dict, which no known key accepts."""
    return node.value.strip() if isinstance(node, yaml.ScalarNode) else {}


def _normalize(key: str, value: object) -> object:
    """Return a value in the form that `FrontMatter` has for its key."""
    if key == "author" and isinstance(value, list) and all(isinstance(each, str) for each in value):
        return ", ".join(value)
    if not isinstance(value, str):
        return value
    if key == "with":
        return [name.strip() for name in value.split(",") if name.strip()]
    if key in ("cover", "full-cover", "contents"):
        return _BOOLEANS.get(value.lower(), value)
    return slug(value) if key in ("size", "theme") else value
