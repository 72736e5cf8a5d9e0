"""Marks in HTML: which entry, part and fields each piece of a page shows."""

import re
from functools import lru_cache
from typing import Any

from markupsafe import Markup, escape
from msgspec import Struct

from .. import validation
from ..model.entry import Fact
from ..views.marking import excerpt, spans_of

# A number or dice, with any number in brackets after them.
FIGURE = re.compile(r"(?<![^\W_])((?:\d*d)?\d+(?:[,+]\d*d?\d+)*[+%]?(?: \(\d+\))?)(?![^\W_])")
STAT_FIGURE = re.compile(r"(?!\d+ [^\W\d])" + FIGURE.pattern)  # Not the 2 of "2 claws".
_TAG_OR_ENTITY = re.compile(r"(<[^>]*>|&[^;]*;)")


def data_with_marks(value: Any) -> Any:
    """Return a value as plain data, in which text keeps its marks."""
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, list):
        return [data_with_marks(each) for each in value]
    if isinstance(value, tuple):
        return tuple(map(data_with_marks, value))
    if isinstance(value, dict):
        return {key: data_with_marks(each) for key, each in value.items()}
    if isinstance(value, Struct) and not isinstance(value, Fact):
        return {name: data_with_marks(getattr(value, name)) for name in value.__struct_fields__}
    return validation.to_builtins(value)


@lru_cache(maxsize=2048)
def _attributes(entry: int | None, part: str, key: str) -> str:
    values = (("entry", entry), ("part", part), ("key", key))
    return "".join(f' data-{name}="{escape(value)}"' for name, value in values if value)


def mark_attributes(thing: dict[str, Any]) -> Markup:
    """Return the attributes for a face, section or line, each after a space."""
    anchor = f' id="{escape(thing["anchor"])}"' if thing.get("anchor") else ""
    return Markup(anchor + _attributes(thing.get("entry"), thing.get("part", ""), thing.get("key", "")))


def marked_html(text: str) -> Markup:
    """Return text escaped, with an element round each marked stretch."""
    if not (spans := spans_of(text)):
        return escape(text)
    tags = []
    for order, span in enumerate(spans):
        tag, attributes = "span", _attributes(None, span.part, span.key)
        if span.link:
            tag, attributes = "a", f'{attributes} class="to" href="#{escape(span.link)}"'
        tags.append((span.start, order, f"<{tag}{attributes}>"))
        tags.append((span.end, -1 - order, f"</{tag}>"))
    pieces, done = [], 0
    for place, _, tag in sorted(tags):
        pieces += [escape(text[done:place]), tag]
        done = place
    return Markup("".join([*pieces, escape(text[done:])]))


def with_figures(text: str, in_stats: bool = False) -> Markup:
    """Return `marked_html` of a text, in which numbers and dice are strong."""
    pieces = _TAG_OR_ENTITY.split(str(marked_html(text)))
    pieces[::2] = [
        (STAT_FIGURE if in_stats else FIGURE).sub(r"<strong>\1</strong>", piece) for piece in pieces[::2]
    ]
    return Markup("".join(pieces))


def marked_lines(text: str) -> list[Markup]:
    """Return `marked_html` of each line of a text."""
    lines, start = [], 0
    for line in text.split("\n"):
        lines.append(marked_html(excerpt(text, start, start + len(line))))
        start += len(line) + 1
    return lines
