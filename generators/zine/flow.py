"""The manuscript as a run of items in HTML, each of which the typesetter can move or leave for later."""

import re
from collections.abc import Iterator, Sequence
from html import escape
from typing import Any

from markdown_it.renderer import RendererHTML
from markdown_it.token import Token
from markdown_it.utils import EnvType, OptionsDict
from msgspec import Struct

from ..publish.jinja import Templates
from ..publish.zine_pieces import ZinePiece
from .blocks import pieces_of
from .manuscript import Heading, Manuscript
from .syntax import line_of, parser, plain_words

SAFE_LINK = re.compile(r"(?i)(?:https?://|mailto:)")
# Stands for the number of a heading's page, until that is known. Markdown has no way to write a NUL.
FOLIO = re.compile("\0([^\0]*)\0")

_WIDE_TABLE = 4  # Columns from which a table spans the page.
_SHORT_TABLE = 600  # Letters up to which it is kept in one piece.


class FlowItem(Struct, frozen=True):
    """`kind` is a piece's, or prose, chapter, heading, contents, page or column."""

    kind: str
    html: str
    line: int
    id: str = ""
    wide: bool = False
    heading: Heading | None = None
    loose: bool = False  # It may be split after all.


def folio(target: str) -> str:
    return f"\0{target}\0"


def outer_blocks(tokens: Sequence[Token]) -> Iterator[Sequence[Token]]:
    """The tokens of each outermost block."""
    start = depth = 0
    for at, token in enumerate(tokens, 1):
        depth += token.nesting
        if not depth:
            yield tokens[start:at]
            start = at


def footnotes_of(tokens: Sequence[Token]) -> dict[int, Sequence[Token]]:
    block = next((each for each in outer_blocks(tokens) if each[0].type == "footnote_block_open"), ())
    return {note[0].meta["id"]: note[1:-1] for note in outer_blocks(block[1:-1])}


class _Writer(RendererHTML):
    """Each public method renders the tokens of that type."""

    def __init__(self, manuscript: Manuscript, templates: Templates, paged: bool) -> None:
        super().__init__()
        self._manuscript, self._templates, self._paged = manuscript, templates, paged
        self._notes = footnotes_of(manuscript.tokens)
        self._closing: list[str] = []

    def _html(self, tokens: Sequence[Token]) -> str:
        return self.render(tokens, parser().options, {})

    def _piece(self, piece: ZinePiece) -> str:
        return self._templates.html("zine/piece.html.j2", piece=piece)

    def _note(self, tokens: Sequence[Token]) -> str:
        lines = [
            self._html([each]) if each.type == "inline" else f"<code>{escape(each.content)}</code>"
            for each in tokens
            if each.content
        ]
        return "<br>".join(lines)

    def roll(self, tokens: Sequence[Token], at: int, *_: Any) -> str:
        return escape(tokens[at].content)

    def image(self, tokens: Sequence[Token], at: int, *_: Any) -> str:
        token = tokens[at]
        return f'<img src="{token.meta["picture"].url}" alt="{escape(plain_words(token.children))}">'

    def link_open(self, tokens: Sequence[Token], at: int, *_: Any) -> str:
        link, target = str(tokens[at].attrs["href"]), tokens[at].meta.get("target")
        if target:
            page = f'<span class="see"> (p.&nbsp;{folio(target)})</span>' * self._paged
            self._closing.append(f"{page}</a>")
            return f'<a class="within" href="#{escape(target)}">'
        self._closing.append("</a>" if SAFE_LINK.match(link) else "")
        return f'<a href="{escape(link)}">' if SAFE_LINK.match(link) else ""

    def link_close(self, *_: Any) -> str:
        return self._closing.pop()

    def footnote_ref(self, tokens: Sequence[Token], at: int, *_: Any) -> str:
        key = tokens[at].meta["id"]
        if not self._paged:
            back = "" if tokens[at].meta.get("subId") else f' id="_call-{key}"'
            return f'<sup class="call"{back}><a href="#_note-{key}">{key + 1}</a></sup>'
        call = f'<sup class="call">{key + 1}</sup>'
        if key not in self._notes:
            return call
        note = f"<b>{key + 1}</b>&ensp;{self._note(self._notes.pop(key))}"
        return f'{call}<span class="footnote" id="_note-{key}">{note}</span>'

    def fence(self, tokens: Sequence[Token], at: int, options: OptionsDict, env: EnvType) -> str:
        if document := tokens[at].meta.get("document"):
            return "".join(
                map(self._piece, pieces_of(document, self._manuscript.choices.page, paged=self._paged))
            )
        return f"<pre><code>{escape(tokens[at].content)}</code></pre>"

    def zine_break(self, tokens: Sequence[Token], at: int, *_: Any) -> str:
        return f'<div class="{tokens[at].info}-break"></div>'

    def _items(self, tokens: Sequence[Token]) -> Iterator[FlowItem]:
        first, page = tokens[0], self._manuscript.choices.page
        line = line_of(first)
        if document := first.meta.get("document"):
            for piece in pieces_of(document, page, paged=self._paged):
                wide = bool(piece.svg) or any(
                    len(each.columns) >= _WIDE_TABLE for each in piece.sections if each.id == "table"
                )
                yield FlowItem(piece.kind, self._piece(piece), line, wide=wide)
        elif first.type == "zine_break":
            yield FlowItem(first.info, "", line)
        elif heading := first.meta.get("heading"):
            text = self._html(tokens[1:-1])
            html = self._templates.html("zine/heading.html.j2", heading=heading, html=text)
            yield FlowItem(
                "heading" if heading.depth > 1 else "chapter",
                html,
                line,
                heading.id,
                False,
                heading,
            )
        elif first.type == "footnote_block_open":
            notes = [{"id": key, "html": self._note(note)} for key, note in list(self._notes.items())]
            if not self._paged:
                yield FlowItem("notes", self._templates.html("zine/endnotes.html.j2", notes=notes), line)
        elif first.type == "table_open":
            wide = sum(token.type == "th_open" for token in tokens) >= _WIDE_TABLE
            short = sum(len(token.content) + 5 * (token.type == "tr_open") for token in tokens) < _SHORT_TABLE
            yield FlowItem("grid whole" if short else "grid", self._html(tokens), line, wide=wide)
        elif first.type == "paragraph_open" and [each.type for each in tokens[1].children or ()] == ["image"]:
            title = str(next(each.attrs.get("title", "") for each in tokens[1].children or ()))
            caption = f"<figcaption>{escape(title)}</figcaption>" * bool(title)
            yield FlowItem("figure", f"<figure>{self._html(tokens[1:2])}{caption}</figure>", line)
        else:
            kind = {"paragraph_open": "paragraph", "blockquote_open": "quote"}.get(first.type, "prose")
            leads_on = kind == "paragraph" and tokens[1].content.endswith(":")
            yield FlowItem(kind + " lead-in" * leads_on, self._html(tokens), line)


def items_of(manuscript: Manuscript, templates: Templates, *, paged: bool) -> list[FlowItem]:
    writer = _Writer(manuscript, templates, paged)
    items = [item for tokens in outer_blocks(manuscript.tokens) for item in writer._items(tokens)]
    # A heading's id never opens with a low line.
    return [
        FlowItem(each.kind, each.html, each.line, each.id or f"_{at}", each.wide, each.heading)
        for at, each in enumerate(items)
    ]


def bands_of(items: Sequence[FlowItem], *, balanced: bool) -> list[dict[str, Any]]:
    """Runs of items that go in the page's columns, or across them."""
    # Columns above anything wide must be balanced, which is slow. So only an opening chapter spans them.
    kinds = [
        "wide" if item.wide or (item.kind == "chapter" and not at) else "columns"
        for at, item in enumerate(items)
    ]
    for at in range(len(items) - 2, -1, -1):
        if items[at].heading and kinds[at + 1] == "wide":
            kinds[at] = "wide"
    bands: list[dict[str, Any]] = []
    for kind, item in zip(kinds, items, strict=True):
        if not bands or bands[-1]["kind"] != kind:
            bands.append({"kind": kind, "parts": []})
        bands[-1]["parts"].append(item)
    for band in bands:
        is_broken = any(item.kind == "column" for item in band["parts"])
        band["balanced"] = not is_broken and (balanced or band is not bands[-1])
    return bands
