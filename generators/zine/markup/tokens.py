"""Reading and making markdown-it's tokens."""

from collections.abc import Iterator, Sequence
from typing import Any, Literal

from markdown_it.token import Token
from markdown_it.utils import EnvType

_BLOCK_LANGUAGE = "hackpress"


def is_command_block(token: Token) -> bool:
    return token.type == "fence" and token.info.lower().split()[:1] == [_BLOCK_LANGUAGE]


def line_of(token: Token) -> int:
    return token.map[0] + 1 if token.map else 1


def add_note(env: EnvType, line: int, cause: str, hint: str = "") -> None:
    """Keep a note about a line of the text that is being parsed."""
    env.setdefault("notes", []).append((line, cause, hint))


def new_token(kind: str, tag: str = "", nesting: Literal[-1, 0, 1] = 0, **fields: Any) -> Token:
    return Token(kind, tag, nesting, **fields)


def paragraph(text: str, lines: list[int] | None, css_class: str = "") -> list[Token]:
    """Return a paragraph whose text is still to be parsed."""
    attrs = {"class": css_class} if css_class else {}
    return [
        new_token("paragraph_open", "p", 1, map=lines, block=True, attrs=attrs),
        new_token("inline", content=text, map=lines, children=[]),
        new_token("paragraph_close", "p", -1, block=True),
    ]


def plain_text(tokens: Sequence[Token] | None) -> str:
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


def inline_tokens(tokens: Sequence[Token]) -> Iterator[tuple[int, Token]]:
    """Yield each inline token with its line."""
    first_line = 1
    for token in tokens:
        if token.map:
            first_line = line_of(token)
        line = first_line
        for child in token.children or ():
            if "line_offset" in child.meta:
                line = first_line + child.meta["line_offset"]
            for inline in (child, *(child.children or ())):
                yield line, inline
            if child.type.endswith("break") and not child.meta.get("within_line"):
                line += 1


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
