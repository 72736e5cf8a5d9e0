"""Perchance's lists: a name, then indented entries such as `a [color] coracle^2`."""

import re
from collections.abc import Container
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from ..chance import dice_for_range
from ..words import join_words
from .draft import Draft, Report, TextLine
from .headers import is_roll_header
from .labels import BULLET, parse_label
from .named_list import NamedList, as_reference, as_roll

_NAME = r"(?!\d)[\w$]+"
_ASSIGNMENT = rf"({_NAME})\s*=(?!>)\s*(.*)"
_FUNCTION = rf"(?:async )?{_NAME}\s*\([^()]*\)\s*=>.*"
_MARKUP = r"\\.|\[(?:[^\[\]]|\[[^\[\]]*\])*\]|\{(?:[^{}]|\{[^{}]*\})*\}"
_WEIGHT = r"(?<!\\)\^\s*([\d./]+|\[.*\])$"
_SETTINGS = ("title", "subtitle", "description")
_MAX_DEPTH = 10


class _Node(NamedTuple):
    line: int
    text: str
    children: "list[_Node]"


def drafts_in_perchance(lines: list[TextLine], report: Report) -> list[Draft]:
    if not any(text[0].isspace() for _, text in lines):
        return []
    code = [(line, kept) for line, text in lines if (kept := re.split(r"(?:^|\s)//", text)[0].rstrip())]
    tops = _outline(code)
    if not _is_perchance(tops, has_comments=code != lines):
        return []
    used = set(re.findall(r"\[\s*([\w$]+)", "\n".join(text for _, text in code))) | {"output"}
    lists: dict[str, _Node] = {}
    settings = []
    for top in tops:
        if assigned := re.fullmatch(_ASSIGNMENT, top.text):
            top = _Node(top.line, assigned[1], [_Node(top.line, assigned[2], [])])
        is_setting = assigned or (top.text in _SETTINGS and len(top.children) == 1)
        if (is_setting and top.text not in used) or top.text[0] == "$" or "=>" in top.text:
            settings.append(top)
        elif not (assigned and "{import:" in assigned[2]):
            _gather(top, top.text, lists)
    if settings:
        names = join_words([f"'{each.text[:40]}'" for each in settings[:8]] + ["more" for _ in settings[8:9]])
        report.add_note(settings[0].line, f"Perchance's settings and functions are left out: {names}.")
    return [_read_list(name, node, lists, report) for name, node in lists.items()]


def _outline(lines: list[TextLine]) -> list[_Node]:
    """Return the lines that are not indented, each with those below it."""
    tops: list[_Node] = []
    parents = [(-1, tops)]
    for line, text in lines:
        indent = len(text.expandtabs(2)) - len(text.expandtabs(2).lstrip())
        while parents[-1][0] >= indent or len(parents) > _MAX_DEPTH:
            parents.pop()
        node = _Node(line, text.strip(), [])
        parents[-1][1].append(node)
        parents.append((indent, node.children))
    return tops


def _is_perchance(tops: list[_Node], has_comments: bool) -> bool:
    lists = [top for top in tops if not re.fullmatch(f"{_ASSIGNMENT}|{_FUNCTION}", top.text)]
    entries = [child.text for top in lists for child in top.children]
    if not entries or any(is_roll_header(top.text) and top.text[-1].isdigit() for top in lists):
        return False
    are_named = [bool(re.fullmatch(_NAME, top.text)) for top in lists]
    if (
        has_comments
        or len(lists) < len(tops)
        or any(re.search(rf"{_WEIGHT}|\[{_NAME}\]", each) for each in entries)
    ):
        return sum(are_named) * 2 > len(lists)
    # Without any of its signs, it must not be a numbered list, bullets, or a bare list that wraps.
    labels = [parse_label(each) for each in entries]
    is_numbered = any(one and other and one.high + 1 == other.low for one, other in pairwise(labels))
    has_bullets = any(re.match(BULLET, each) for each in entries)
    return all(are_named) and all(top.children for top in lists) and not (is_numbered or has_bullets)


def _gather(node: _Node, name: str, lists: dict[str, _Node]) -> None:
    """Add a list, and each list inside it under a name like animal.bird."""
    lists[name] = node._replace(children=lists[name].children + node.children) if name in lists else node
    for child in node.children:
        if child.children and "=>" not in child.text:
            _gather(child, f"{name}.{re.sub(_WEIGHT, '', child.text).strip()}", lists)


def _read_list(name: str, node: _Node, names: Container[str], report: Report) -> Draft:
    found = NamedList("Perchance", name, node.line, report)
    for line, text, _ in node.children:
        weight = re.search(_WEIGHT, text)
        if re.fullmatch(f"{_ASSIGNMENT}|{_FUNCTION}", text):
            found.refuse(line, text)
        elif weight and weight[1][0] == "[":
            found.refuse(line, weight[0])
        else:
            entry = text[: weight.start()] if weight else text
            entry = found.convert(line, entry, _MARKUP, partial(_rewrite, names))
            found.add(line, entry, weight[1] if weight else "")
    return found.finish()


def _rewrite(names: Container[str], markup: str) -> str | None:
    if markup[0] == "\\":
        return " " if markup[1] in "snt" else markup[1]
    if span := re.fullmatch(r"\{(\d{1,4})-(\d{1,4})\}", markup):
        return as_roll(dice_for_range(*sorted(map(int, span.groups()))))
    if rolled := re.fullmatch(r"""\[dice\(["']([^"']+)["']\)\]""", markup):
        return as_roll(rolled[1])
    name = markup[1:-1].strip().removesuffix(".selectOne")
    return as_reference(name) if markup[0] == "[" and name in names else None
