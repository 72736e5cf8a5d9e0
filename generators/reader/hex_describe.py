"""Hex Describe's tables: `;name`, then a line such as `3,a barge full of [cargo]` for each entry."""

import re
from collections.abc import Container
from functools import partial

from .draft import Draft, Report, TextLine, quote
from .named_list import NamedList, as_reference, as_roll

_NAME = r";([^;]+)"
_ENTRY = r"\s*(\d+),(.*)"
# A Markdown link is matched whole, to be kept. Brackets in brackets are always a script.
_BRACKETS = r"\[[^\[\]]*\]\((?:https?:|#)[^()]*\)|\[(?:[^\[\]]|\[[^\[\]]*\])*\]"
_SCRIPT = (
    r"(?:same|here|nearby|adjacent|other|later|with|and|store|save|global|append|quote|capitalize|titlecase|"
    r"normalize-elvish|redirect|names? for) .*|.* as .*|.*[|\[].*"
)


def drafts_in_hex_describe(lines: list[TextLine], report: Report) -> list[Draft]:
    lines = [line for line in lines if not line[1].startswith("#")]
    if len(lines) < 2 or not re.fullmatch(_NAME, lines[0][1]) or not re.fullmatch(_ENTRY, lines[1][1]):
        return []
    rewrite = partial(_rewrite, {text[1:].strip() for _, text in lines if text[0] == ";"})
    lists: dict[str, NamedList] = {}
    for line, text in lines:
        if text[0] == ";":
            name = text[1:].partition("#")[0].strip()
            current = lists.setdefault(name, NamedList("Hex Describe", name, line, report))
        elif entry := re.fullmatch(_ENTRY, text):
            current.add(line, current.convert(line, entry[2], _BRACKETS, rewrite), entry[1])
        else:
            current.draft.add_fault(line, f"{quote(text)} has no weight.", "Start the line like 1,a punt.")
    return [each.finish() for each in lists.values()]


def _rewrite(names: Container[str], brackets: str) -> str | None:
    if brackets.endswith(")"):
        return brackets
    inside = brackets[1:-1].strip()
    if inside in names:
        return as_reference(inside)
    return as_roll(inside) or (None if not inside or re.fullmatch(_SCRIPT, inside) else as_reference(inside))
