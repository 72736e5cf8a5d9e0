"""The zine's Markdown: CommonMark with tables and footnotes, rolls in braces, and breaks."""

import re
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.rules_inline.image import image
from markdown_it.token import Token
from mdit_py_plugins.footnote import footnote_plugin

BLOCK_LANGUAGE = "hackpress"

_BRACES = re.compile(r"\{([^{}]{1,300})\}")
_BREAKS = {"page": "page", "pagebreak": "page", "column": "column", "columnbreak": "column"}
_ROLL = re.compile(
    r"(?is)\s*(?:[\w-]+(?::.*)?|[-+*/−–×÷x()\[\]0-9%dkhl\s]+(?:\sas\s+[\w-]+)?|table\s*:.*)\s*"
)


def _braces(state: StateInline, silent: bool) -> bool:
    found = _BRACES.match(state.src, state.pos, state.posMax)
    if not (found and _ROLL.fullmatch(found[1])):
        return False
    if not silent:
        token = state.push("roll", "", 0)
        token.content, token.markup = found[0], " ".join(found[1].split())
        token.meta["down"] = state.src.count("\n", 0, state.pos)
    state.pos = found.end()
    return True


def _image(state: StateInline, silent: bool) -> bool:
    start = state.pos
    if (found := image(state, silent)) and not silent:
        state.tokens[-1].meta["down"] = state.src.count("\n", 0, start)
    return found


def _times(state: StateInline, silent: bool) -> bool:
    """In `3d6*10 and 2d6*5` nothing is in italics."""
    if not (state.pos and re.fullmatch(r"\d\*\d", state.src[state.pos - 1 : state.pos + 2])):
        return False
    if not silent:
        state.pending += "*"
    state.pos += 1
    return True


def _break(state: StateBlock, line: int, _: int, silent: bool) -> bool:
    start = state.bMarks[line] + state.tShift[line]
    if state.src[start : start + 1] != "\\" or state.is_code_block(line):
        return False
    if not (kind := _BREAKS.get(state.src[start + 1 : state.eMarks[line]].strip().lower())):
        return False
    if not silent:
        token = state.push("zine_break", "", 0)
        token.info, token.map, state.line = kind, [line, line + 1], line + 1
    return True


@cache
def parser() -> MarkdownIt:
    markdown = MarkdownIt(
        "commonmark", {"html": False, "typographer": True, "xhtmlOut": False, "maxNesting": 60}
    )
    markdown.enable(["table", "strikethrough", "smartquotes"]).use(footnote_plugin)
    markdown.inline.ruler.before("emphasis", "braces", _braces)
    markdown.inline.ruler.before("emphasis", "times", _times)
    markdown.inline.ruler.at("image", _image)
    markdown.block.ruler.before(
        "table", "break", _break, {"alt": ["paragraph", "reference", "blockquote", "list"]}
    )
    # A picture from a refused address must be an error, not quietly text. Links are judged when written.
    markdown.validateLink = lambda url: True  # type: ignore[method-assign]
    return markdown


def is_block(token: Token) -> bool:
    return token.type == "fence" and token.info.lower().split()[:1] == [BLOCK_LANGUAGE]


def line_of(token: Token) -> int:
    return token.map[0] + 1 if token.map else 1


def plain_words(tokens: list[Token] | None) -> str:
    """The words of a line, without their marks."""
    return "".join(
        " "
        if token.type.endswith("break")
        else plain_words(token.children)
        if token.children
        else token.content
        for token in tokens or ()
    )
