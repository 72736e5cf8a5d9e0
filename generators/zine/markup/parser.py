"""The zine's Markdown parser: CommonMark, the plugins, and our own rules in their order."""

import copy
import re
from collections.abc import Mapping, Sequence
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token
from markdown_it.utils import OptionsDict
from mdit_py_plugins.attrs import attrs_plugin
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.subscript import sub_plugin
from mdit_py_plugins.superscript import superscript_plugin
from mdit_py_plugins.tasklists import tasklists_plugin

from ...errors import Problem
from . import boxes, icons, inline, tidy, unknown
from .located import LocatedText

SAFE_LINK = re.compile(r"(?i)(?:https?://|mailto:)")

_BREAK = re.compile(
    r"(?i)\\(?:(?P<page>page|pagebreak(?:num)?|newpage|clear(?:double)?page)|col|column|columnbreak)"
    r"\s*(?:\{[^{}]*\}\s*)?"
)


def _break_rule(state: StateBlock, line: int, _end_line: int, silent: bool) -> bool:
    found = _BREAK.fullmatch(state.src, state.bMarks[line] + state.tShift[line], state.eMarks[line])
    if not found or state.is_code_block(line):
        return False
    if not silent:
        token = state.push("zine_break", "", 0)
        token.info = "page" if found["page"] else "column"
        token.map = [line, line + 1]
        state.line = line + 1
    return True


def _build_parser() -> MarkdownIt:
    options = {"html": False, "typographer": True, "xhtmlOut": False, "maxNesting": 60, "store_labels": True}
    markdown = MarkdownIt("commonmark", options).enable(["table", "strikethrough", "smartquotes"])
    for plugin in (footnote_plugin, deflist_plugin, sub_plugin, superscript_plugin, tasklists_plugin):
        markdown.use(plugin)
    markdown.use(attrs_plugin, after=(), spans=True, allowed=("class",))

    ends_blocks: Any = {"alt": ["paragraph", "reference", "blockquote", "list"]}
    markdown.block.ruler.before("table", "break", _break_rule, ends_blocks)
    markdown.block.ruler.before("table", "box_mark", boxes.box_mark_rule, ends_blocks)
    markdown.block.ruler.at("code", boxes.indented_code_rule)
    for rule in (
        *(inline.span_rule, icons.icon_rule, inline.roll_rule, inline.multiplication_rule),
        *(inline.wikilink_rule, inline.highlight_rule, inline.tag_rule),
    ):
        markdown.inline.ruler.before("emphasis", rule.__name__, rule)
    markdown.inline.ruler.at("image", inline.image_rule)
    for later_rule, step in (
        ("inline", boxes.pair_marks),
        ("inline", boxes.style_quotations),
        ("inline", tidy.take_out_ids),
        ("footnote_tail", unknown.note_unused_definitions),
        ("linkify", tidy.tidy_lines),
        ("linkify", unknown.note_unknown_markup),
        ("linkify", icons.note_unknown_icons),
    ):
        markdown.core.ruler.before(later_rule, step.__name__, step)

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


def parse(
    source: LocatedText,
    notes: list[Problem],
    *,
    quotes: Sequence[str],
    callout_titles: Mapping[str, str],
    line_breaks: bool,
) -> list[Token]:
    """Return the text's tokens, and add to `notes` what its author should know."""
    markdown = copy.copy(_PARSER)  # The rules are shared, and the quotation marks are this zine's.
    markdown.options = OptionsDict({**_PARSER.options, "quotes": quotes})  # type: ignore[typeddict-item]
    env: dict[str, Any] = {"callout_titles": callout_titles, "line_breaks": line_breaks}
    tokens = markdown.parse(source.text, env)
    for line, cause, hint in env.get("notes", ()):
        notes.append(Problem(cause, hint, location=source.locate(line)))
    return tokens
