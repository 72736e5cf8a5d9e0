"""The YAML front matter."""

import json
import re
import tomllib
from dataclasses import replace
from pathlib import Path
from typing import get_args

import yaml
from msgspec import Struct

from .. import validation
from ..errors import HackpressError, Location, mention, nearest, warn
from ..model.tone import ToneChoice
from ..words import slug
from .front_matter_keys import OTHER_SPELLINGS, OUR_KEYS, FrontMatter, meant_key
from .markup.comments import uncommented
from .options import ZineTheme

_FRONT_MATTER = re.compile(r"\s*^---[ \t]*\n(.*?)^(?:---|\.\.\.)[ \t]*$", re.S | re.M)
# How the Homebrewery opens a file that it exports.
_BREW_METADATA = re.compile(r"\s*^```metadata\n(.*?)^```[ \t]*$(\s*^```css\n.*?^```[ \t]*$)?", re.S | re.M)
_TOML = re.compile(r"\+\+\+[ \t]*\n(.*?)^\+\+\+[ \t]*$", re.S | re.M)
_PANDOC_TITLE = re.compile(r"% +(\S.*)\n(?:%(?!%) *(.*)\n)?(?:%(?!%).*\n)?")
_UNCLOSED = re.compile(r"\s*---[ \t]*\n(?:title|author|variant|seed|size|theme):")
_KEY = re.compile(r"(?m)^[\w\"' -]+:")
_ENTRY = re.compile(r"(?m)^([^\s#:-][^:\n]*):.*(?:\n(?:[ \t-].*)?$)*")
_WIKILINK = re.compile(r"!?\[\[([^\[\]|]*)(?:\|([^\[\]]*))?\]\]")
_BOOLEANS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False, "none": False}
_NULLS = ("~", "null", "Null", "NULL")
_PROSE_KEYS = ("title", "subtitle", "author", "blurb", "colophon")
_LENGTH_KEYS = ("bleed", "creep")
_MM_PER_UNIT = {"mm": 1, "cm": 10, "pt": 25.4 / 72, "in": 25.4, "inch": 25.4, "inches": 25.4, '"': 25.4}
_LENGTH = re.compile(rf"(-?[0-9]{{0,6}}[.,]?[0-9]{{1,6}})\s*({'|'.join(_MM_PER_UNIT)})?")
_FONT_ROLES = {"body": "text", "main": "text", "heading": "headings", "titles": "headings", "stats": "blocks"}


class ZineSource(Struct, frozen=True):
    """A zine's file. The front matter's lines are blank in `text`, so that line numbers hold."""

    path: Path
    front_matter: FrontMatter
    text: str
    key_lines: dict[str, int]  # The line of each key of the front matter.

    def locate_key(self, key: str) -> Location:
        if key not in self.key_lines:
            return Location(self.path)
        return Location(self.path, self.key_lines[key], (key,))


def parse_source(path: Path, text: str) -> ZineSource:
    """Return a zine's text with its front matter taken out and checked."""
    if block := _PANDOC_TITLE.match(text):
        front_matter = FrontMatter(title=uncommented(block[1]), author=uncommented(block[2] or ""))
        return ZineSource(path, front_matter, _blank_before(text, block.end()), {"title": 1})
    if toml := _TOML.match(text):
        text = _toml_as_yaml(path, toml)
    brew = _BREW_METADATA.match(text)
    found = brew or _FRONT_MATTER.match(text)
    if not found and _UNCLOSED.match(text):
        hint = "Close it with a line of ---."
        raise HackpressError("the front matter never ends.", hint=hint, at=Location(path, 1))
    if not found or (found[1].strip() and not _KEY.search(found[1])):
        return ZineSource(path, FrontMatter(), text, {})
    if brew and brew[2]:
        at = Location(path, text.count("\n", 0, text.index("```css", brew.start(2))) + 1)
        warn("this CSS is left out.", hint=f"A zine takes a style sheet with {mention('css')}.", at=at)
    raw, key_lines = _our_values(path, _blank_before(text[: found.end(1)], found.start(1)))
    if problems := validation.find_problems(raw, FrontMatter):
        locations = (each.location for each in problems)
        placed = (Location(path, key_lines[str(each.keys[0])], each.keys[:1]) for each in locations)
        raise HackpressError(*(replace(each, location=at) for each, at in zip(problems, placed, strict=True)))
    return ZineSource(path, validation.convert(raw, FrontMatter), _blank_before(text, found.end()), key_lines)


def _toml_as_yaml(path: Path, found: re.Match[str]) -> str:
    """Return the text with Hugo's front matter as YAML, each key on the line that it had."""
    try:
        values = tomllib.loads(found[1])
    except (ValueError, RecursionError):
        raise HackpressError("the front matter is not valid TOML.", at=Location(path, 1)) from None
    keys = (line.partition("=")[0].strip() for line in found[1].split("\n")[:-1])
    lines = [
        f"{key}: {json.dumps(values.pop(key), default=str, ensure_ascii=False)}" if key in values else ""
        for key in keys
    ]
    return "\n".join(["---", *lines, "---"]) + found.string[found.end() :]


def _blank_before(text: str, position: int) -> str:
    """Return the text with only the line breaks left of what comes before the position."""
    return "\n" * text.count("\n", 0, position) + text[position:]


def _our_values(path: Path, text: str) -> tuple[dict[str, object], dict[str, int]]:
    """Return the value and the line of each key that is ours, under our spelling."""
    values: dict[str, object] = {}
    key_lines: dict[str, int] = {}
    entries = [(slug(str(key.value)), key.start_mark.line + 1, node) for key, node in _parse_yaml(path, text)]
    for written, line, node in sorted(entries, key=lambda entry: entry[0] not in OUR_KEYS):
        key, at = OTHER_SPELLINGS.get(written, written), Location(path, line, (written,))
        if key not in OUR_KEYS:
            if meant := meant_key(key):
                warn("this key is passed over.", hint=f"Did you mean '{meant}'?", at=at)
            continue
        if written in key_lines and key == written:
            cause = f"{key} is given on line {key_lines[key]} too."
            raise HackpressError(cause, hint="Keep one.", at=Location(path, line))
        if key in values:
            continue
        value = _prose(node, at) if key in _PROSE_KEYS else _normalize(key, _plain(node))
        if written == "no-marks" and isinstance(value, bool):
            value = not value
        if key == "size" and isinstance(value, str):
            value = value.removesuffix("paper")
        is_refused = value != "" and bool(validation.find_problems({key: value}, FrontMatter))
        if _is_for_another_program(key, value) or (is_refused and key != written):
            hint = "Ours is a length, such as 3 mm or 0.125 in." if key in _LENGTH_KEYS else ""
            warn("this value is for another program, and is passed over.", hint=hint, at=at)
            continue
        key_lines[key] = line
        if value != "":
            values[key] = value
    return values, key_lines


def _is_for_another_program(key: str, value: object) -> bool:
    """Return whether a key of ours holds what another program means by it, such as a creature's size."""
    if key == "cover":
        return isinstance(value, dict) or str(value).startswith(("http://", "https://"))
    if key == "theme":
        return value != "" and not nearest(str(value), get_args(ZineTheme))
    if key == "tone":
        return value != "" and not nearest(str(value), get_args(ToneChoice))
    if key in _LENGTH_KEYS:
        return value != "" and not isinstance(value, float)
    if key == "marks":
        return value != "" and not isinstance(value, bool)
    return key == "size" and value in ("tiny", "small", "medium", "large", "huge", "gargantuan")


def _parse_yaml(path: Path, text: str) -> list[tuple[yaml.Node, yaml.Node]]:
    """Return each key and its value. Values stay as typed: YAML's types would make 8 of the seed 010."""

    def only_if_ours(entry: re.Match[str]) -> str:
        key = slug(entry[1])
        return entry[0] if key in OUR_KEYS or key in OTHER_SPELLINGS else "\n" * entry[0].count("\n")

    try:
        try:
            root = yaml.compose(text, yaml.BaseLoader)
        except yaml.YAMLError:  # Other programs' keys may hold templates, which are no YAML.
            root = yaml.compose(_ENTRY.sub(only_if_ours, text), yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        reason = getattr(error, "problem", "it can't be read")
        raise HackpressError(
            f"the front matter is not valid YAML: {reason}.",
            hint="Put quotes around a value that holds a colon or opens with a sign.",
            at=Location(path, mark.line + 1 if mark else 1),
        ) from None
    if root is None:
        return []
    if not isinstance(root, yaml.MappingNode):
        raise HackpressError("the front matter must be lines such as 'title: My Zine'.", at=Location(path, 2))
    return [(key, node) for key, node in root.value if isinstance(key, yaml.ScalarNode)]


def _plain(node: yaml.Node, depth: int = 0) -> object:
    """Return a node as text, lists and dicts. What lies deeper than any key of ours goes is an empty dict."""
    if isinstance(node, yaml.ScalarNode):
        return "" if node.value in _NULLS and not node.style else node.value.strip()
    if depth > 2:
        return {}
    if isinstance(node, yaml.MappingNode):
        return {slug(str(_plain(key, 3))): _plain(value, depth + 1) for key, value in node.value[:50]}
    items = [_plain(each, depth + 1) for each in node.value[:200]]
    if len(items) == 1 and isinstance(items[0], list) and len(items[0]) == 1:
        return f"[[{items[0][0]}]]"  # A wikilink without quotes.
    return items


def _prose(node: yaml.Node, at: Location) -> object:
    """Return a title or the like as one text, without comments."""
    value = _plain(node)
    if isinstance(node, yaml.ScalarNode) and not node.style:
        rest = (node.end_mark.buffer or "")[node.end_mark.pointer :].partition("\n")[0].rstrip(" \t\0")
        if re.match(r"\s+#(?:[^\s#]| \d)", rest):  # To YAML, the "#3" of a title is a comment.
            value = str(value) + re.split(r"\s+#\s(?!\d)", rest)[0]
        elif rest and at.keys[0] in ("title", "subtitle"):
            hint = "To print it, put quotes around the whole value."
            warn("what follows the # is taken for a comment, and is left out.", hint=hint, at=at)
    parts = value if isinstance(value, list) else [value]
    parts = [each.get("name", each.get("text", each)) if isinstance(each, dict) else each for each in parts]
    if not all(isinstance(each, str) for each in parts):
        return value
    return _WIKILINK.sub(
        lambda link: link[2] or link[1], uncommented(", ".join(str(each) for each in parts if each))
    )


def _normalize(key: str, value: object) -> object:
    """Return a value in the form that `FrontMatter` has for its key."""
    if key == "fonts" and value != "":
        roles = value if isinstance(value, dict) else {"text": value}
        return {_FONT_ROLES.get(role, role): _normalize("with", names) for role, names in roles.items()}
    if key == "language" and isinstance(value, list) and value:
        return value[0]
    if not isinstance(value, str) or not value:
        return value
    if key in _LENGTH_KEYS and (length := _LENGTH.fullmatch(value.lower())):
        return float(length[1].replace(",", ".")) * _MM_PER_UNIT[length[2] or "mm"]
    if key == "with":
        return [name.strip() for name in value.split(",") if name.strip()]
    if key in ("cover", "full-cover", "contents", "line-breaks", "drop-caps", "ornaments", "marks"):
        link = _WIKILINK.fullmatch(value)
        return link[1] if link else _BOOLEANS.get(value.lower(), value)
    return slug(value) if key in ("size", "theme", "tone") else value
