"""The zine's Markdown: CommonMark with tables and footnotes, rolls in braces, and breaks."""

import re
from collections.abc import Iterator, Sequence

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.rules_inline.image import image
from markdown_it.token import Token
from mdit_py_plugins.footnote import footnote_plugin

SAFE_LINK = re.compile(r"(?i)(?:https?://|mailto:)")

_BLOCK_LANGUAGE = "hackpress"
_BRACES = re.compile(r"\{([^{}]{1,300})\}")
_BREAKS = {"page": "page", "pagebreak": "page", "column": "column", "columnbreak": "column"}
_ROLL = re.compile(
    r"(?is)\s*(?:[\w-]+(?::.*)?|[-+*/−–×÷x()\[\]0-9%dkhl\s]+(?:\sas\s+[\w-]+)?|table\s*:.*)\s*"
)


def _roll_rule(state: StateInline, silent: bool) -> bool:
    found = _BRACES.match(state.src, state.pos, state.posMax)
    if not (found and _ROLL.fullmatch(found[1])):
        return False
    if not silent:
        token = state.push("roll", "", 0)
        token.content = found[0]
        token.markup = " ".join(found[1].split())
        token.meta["line_offset"] = state.src.count("\n", 0, state.pos)
    state.pos = found.end()
    return True


def _image_rule(state: StateInline, silent: bool) -> bool:
    """Parse an image as markdown-it does, and record the line of its paragraph on which it starts."""
    start = state.pos
    found = image(state, silent)
    if found and not silent:
        state.tokens[-1].meta["line_offset"] = state.src.count("\n", 0, start)
    return found


def _multiplication_rule(state: StateInline, silent: bool) -> bool:
    """Keep a star between digits as text, so that nothing in `3d6*10 and 2d6*5` is in italics."""
    if not (state.pos and re.fullmatch(r"\d\*\d", state.src[state.pos - 1 : state.pos + 2])):
        return False
    if not silent:
        state.pending += "*"
    state.pos += 1
    return True


def _break_rule(state: StateBlock, line: int, _end_line: int, silent: bool) -> bool:
    start = state.bMarks[line] + state.tShift[line]
    if state.src[start : start + 1] != "\\" or state.is_code_block(line):
        return False
    kind = _BREAKS.get(state.src[start + 1 : state.eMarks[line]].strip().lower())
    if kind is None:
        return False
    if not silent:
        token = state.push("zine_break", "", 0)
        token.info = kind
        token.map = [line, line + 1]
        state.line = line + 1
    return True


def _build_parser() -> MarkdownIt:
    markdown = MarkdownIt(
        "commonmark", {"html": False, "typographer": True, "xhtmlOut": False, "maxNesting": 60}
    )
    markdown.enable(["table", "strikethrough", "smartquotes"]).use(footnote_plugin)
    markdown.inline.ruler.before("emphasis", "roll", _roll_rule)
    markdown.inline.ruler.before("emphasis", "multiplication", _multiplication_rule)
    markdown.inline.ruler.at("image", _image_rule)
    markdown.block.ruler.before(
        "table", "break", _break_rule, {"alt": ["paragraph", "reference", "blockquote", "list"]}
    )
    # A picture from a refused address must be an error, not quietly text. Links are judged when written.
    markdown.validateLink = lambda url: True  # type: ignore[method-assign]
    # markdown-it fills its rule chains and its tables for URLs on first use, and another thread would
    # see them half filled. This text has a block, inline markup and a link, so it fills them all.
    markdown.parse("<https://example.org>")
    return markdown


_PARSER = _build_parser()  # Only one thread at a time can import a module.


def parser() -> MarkdownIt:
    """Return the parser, which is ready for threads to share."""
    return _PARSER


def is_command_block(token: Token) -> bool:
    return token.type == "fence" and token.info.lower().split()[:1] == [_BLOCK_LANGUAGE]


def line_of(token: Token) -> int:
    return token.map[0] + 1 if token.map else 1


def plain_text(tokens: list[Token] | None) -> str:
    """Return the text of inline tokens, without their markup."""
    parts = []
    for token in tokens or ():
        if token.type.endswith("break"):
            parts.append(" ")
        elif token.children:
            parts.append(plain_text(token.children))
        else:
            parts.append(token.content)
    return "".join(parts)


def outer_blocks(tokens: Sequence[Token]) -> Iterator[Sequence[Token]]:
    """Yield the tokens of each outermost block."""
    start = depth = 0
    for end, token in enumerate(tokens, 1):
        depth += token.nesting
        if depth == 0:
            yield tokens[start:end]
            start = end


def footnotes_of(tokens: Sequence[Token]) -> dict[int, Sequence[Token]]:
    """Return the tokens of each footnote's text, by its id."""
    block = next((each for each in outer_blocks(tokens) if each[0].type == "footnote_block_open"), ())
    return {note[0].meta["id"]: note[1:-1] for note in outer_blocks(block[1:-1])}
