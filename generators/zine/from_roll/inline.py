"""A view's text as a zine's Markdown: its words escaped, and its references as links."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from ...mechanics.marks import Marks
from ...views.marking import Span, spans_of
from ..headings import NO_PAGE

_SPACES = re.compile(r"(?:[^\S\N{NO-BREAK SPACE}]|[\x00-\x1f\x7f])+")
_SYNTAX = re.compile(r"[\\`*_\[\]{}<>|~#$^]|&(?=#?\w+;)|(?<=[=%:])[=%:]|[!?](?=[!?]{2} )")
_LINE_OPENING = re.compile(r"^(\d+(?=[.)](?: |$))|(?=[-+=:]))")
_OPEN_BRACKET = re.compile(r" ?(\([^()]*)$")
_LAST_CLAUSE = re.compile(r"[^\s.,;:!?][^.,;:!?]*$")


class _Link(NamedTuple):
    start: int
    end: int
    anchor: str
    paged: bool = False


def escaped(text: str) -> str:
    """Return text on one line, in which nothing is markup. Its ends keep their spaces."""
    return _SYNTAX.sub(r"\\\g<0>", _SPACES.sub(" ", text))


def as_line(markdown: str) -> str:
    """Return inline Markdown that starts no list, rule or box when it opens a line."""
    return _LINE_OPENING.sub(r"\1\\", markdown.strip())


def _with_page(text: str, page: Span, links: list[_Link]) -> list[_Link]:
    """Return the links with one that the zine will follow with this page, as the view does."""
    start = end = page.start
    if text[page.end : page.end + 1] == ")" and (bracket := _OPEN_BRACKET.search(text[:start])):
        name_end, start, end = bracket.start(), bracket.start(1), page.end + 1  # As in "Mudby (0204, p. 8)".
    else:
        name_end = start
        if clause := _LAST_CLAUSE.search(text[:start]):
            start = clause.start()
    name = next((each for each in links if (each.end, each.anchor) == (name_end, page.page_of)), None)
    new = _Link(name.start if name else start, end, page.page_of, paged=True)
    return [new, *(each for each in links if each.end <= new.start or each.start >= new.end)]


def inline_markdown(text: str, ids: Mapping[str, str]) -> str:
    """Return a view's text with a link for each reference. `ids` has the heading of each anchor."""
    spans = spans_of(text)
    pages = [each for each in spans if each.page_of]
    links = [_Link(each.start, each.end, each.link) for each in spans if each.link and not each.page_of]
    for page in pages:
        links = _with_page(text, page, links)
    left_out = {place for page in pages for place in range(page.start, page.end)}

    def stretch(start: int, end: int) -> str:
        return escaped("".join(text[place] for place in range(start, end) if place not in left_out))

    markdown, done = "", 0
    for start, end, anchor, paged in sorted(links):
        if start >= done and anchor in ids and (label := stretch(start, end)):
            title = "" if paged else f' "{NO_PAGE}"'
            markdown += re.sub(r"!$", r"\\!", stretch(done, start)) + f"[{label}](#{ids[anchor]}{title})"
            done = end
    return (markdown + stretch(done, len(text))).strip()


def marks_text(marks: Marks | None) -> str:
    """Return boxes, dice or counters as plain text."""
    if marks is None:
        return ""
    if marks.kind == "boxes":
        return "☐" * len(marks.labels)
    if marks.kind == "steps":
        return f"({' → '.join(marks.labels)})"
    if marks.kind == "ticks":
        return " ".join(f"☐ {label}" for label in marks.labels)
    if marks.kind == "blank":
        return f"____ {marks.labels[0]}"
    return ", ".join(f"{label} {'☐' * marks.inner}".strip() or "☐" for label in marks.labels)
