"""Icons in the prose: `{icon:wolf-head}`, or with words that it stands for, `{icon:two-coins as coins}`."""

import re

from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from ...art import glyphs
from ...words import slug
from .tokens import add_note, inline_tokens, new_token

_ICON = re.compile(r"(?i)\{\s{0,9}icon\s{0,9}:\s{0,9}([^{}]{1,200})\}")
_AS = re.compile(r"(?i) as ")


def icon_rule(state: StateInline, silent: bool) -> bool:
    """Parse an icon. Its token's content is the words that it stands for, if any."""
    found = _ICON.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    if not silent:
        name, *words = _AS.split(" ".join(found[1].split()), maxsplit=1)
        token = state.push("icon", "", 0)
        token.info, token.content, token.markup = slug(name), "".join(words), found[0]
        token.meta["line_offset"] = state.src.count("\n", 0, state.pos)
    state.pos = found.end()
    return True


def note_unknown_icons(state: StateCore) -> None:
    """Make text of each icon that the set lacks."""
    for line, token in inline_tokens(state.tokens):
        if token.type == "icon" and glyphs.is_unknown_icon(token.info):
            cause = f"{token.markup[:60]} names no icon, so it is printed as it stands."
            hint = glyphs.similar_icons(token.info) + "`hackpress catalog icons WORD` shows the icons."
            add_note(state.env, line, cause, hint)
            token.type, token.content = "text", token.markup


def icons_as_words(tokens: list[Token]) -> list[Token]:
    """Return inline tokens with each icon's words in its place. One that has none leaves no trace."""
    kept: list[Token] = []
    after_icon = False
    for token in tokens:
        if token.type == "icon" and not token.content:
            after_icon = True
            continue
        if token.type == "icon":
            token = new_token("text", content=token.content)
        elif after_icon and token.nesting < 0 and kept and kept[-1].nesting > 0:
            kept.pop()  # The emphasis or link held nothing else.
            continue
        elif after_icon:
            follows_word = bool(kept) and kept[-1].nesting <= 0 and kept[-1].content[-1:] != " "
            if token.type == "text" and token.content.startswith(" ") and not follows_word:
                token = token.copy(content=token.content.lstrip(" "))
                if not token.content:
                    continue
            elif kept and (token.nesting < 0 or token.content.startswith(tuple(".,;:!?)"))):
                kept[-1] = kept[-1].copy(content=kept[-1].content.rstrip(" "))
        after_icon = False
        kept.append(token)
    return kept
