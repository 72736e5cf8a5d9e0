"""Classes, ids and sizes, as HTML, pandoc and the Homebrewery each write them."""

import re
from html.parser import HTMLParser
from typing import NamedTuple

# The attributes of a tag, after its name.
TAG_ATTRIBUTES = r"""(?:\s(?:[^<>"']|"[^"<>]*"|'[^'<>]*')*+|/)?"""

_ITEM = re.compile(r"""([\w-]+)\s*[=:]\s*(?:"([^"]*)"|'([^']*)'|([^\s,;]+))|([#.]?[\w:-]+)""")
_LENGTH = re.compile(r"(\d{1,5}(?:\.\d+)?|\.\d+)\s*(px|%|mm|cm|in|pt|em|\\(?:text|line|column)width)?")
_MM_PER_UNIT = {"px": 25.4 / 96, "mm": 1, "cm": 10, "in": 25.4, "pt": 25.4 / 72, "em": 3.3}


class Attributes(NamedTuple):
    classes: tuple[str, ...]  # In lower case.
    values: dict[str, str]  # Attributes, and the properties of a style.

    @property
    def is_hidden(self) -> bool:
        values = self.values
        is_styled_so = values.get("display") == "none" or values.get("visibility") == "hidden"
        return is_styled_so or "hidden" in values or bool({"hidden", "comment"} & set(self.classes))


class Length(NamedTuple):
    number: float
    unit: str

    def __str__(self) -> str:
        return f"{self.number:g}{self.unit}"

    def in_mm(self, whole: float) -> float:
        return self.number / 100 * whole if self.unit == "%" else self.number * _MM_PER_UNIT[self.unit]


def parse_length(text: str) -> Length | None:
    found = _LENGTH.fullmatch(text.strip().lower())
    if not found or not float(found[1]):
        return None
    unit = found[2] or "px"
    return Length(float(found[1]) * 100, "%") if unit.startswith("\\") else Length(float(found[1]), unit)


def brace_attributes(text: str) -> Attributes:
    """Read pandoc's `{#id .class width=30%}`, or the Homebrewery's `class,width:30%`."""
    classes, values = [], {}
    for key, double, single, bare, word in _ITEM.findall(text):
        if key:
            values[key.lower()] = double or single or bare
        elif word.startswith("#"):
            values["id"] = word[1:]
        else:
            classes.append(word.removeprefix(".").lower())
    return Attributes(tuple(classes), values | _style(values))


def tag_attributes(tag: str) -> Attributes:
    reader = _TagReader()
    reader.feed(tag)
    values = reader.values
    return Attributes(tuple(values.get("class", "").lower().split()), values | _style(values))


def _style(values: dict[str, str]) -> dict[str, str]:
    declarations = (each.partition(":") for each in values.get("style", "").lower().split(";"))
    return {name.strip(): value.replace("!important", "").strip() for name, _, value in declarations if value}


class _TagReader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.values: dict[str, str] = {}

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.values = {name: value or "" for name, value in attrs}
