"""The manuscript as a run of items in HTML, each of which the typesetter can move or leave for later."""

import re
from collections.abc import Iterator, Sequence
from html import escape
from typing import Any

from markdown_it.renderer import RendererHTML
from markdown_it.token import Token
from markdown_it.utils import EnvType, OptionsDict
from msgspec import Struct
from msgspec.structs import replace

from ..publish.jinja import Templates
from ..publish.zine_pieces import ZinePiece
from .blocks import pieces_of
from .manuscript import Heading, Manuscript
from .syntax import SAFE_LINK, footnotes_of, line_of, outer_blocks, parser, plain_text

# Stands for the number of a heading's page, until that is known. Markdown has no way to write a NUL.
PAGE_PLACEHOLDER = re.compile("\0([^\0]*)\0")

_MIN_WIDE_COLUMNS = 4  # A table with so many columns spans the page.
_LONG_TABLE_LETTERS = 600  # A table with fewer is kept in one piece.
_LETTERS_PER_ROW = 5  # What a row counts for, besides its text.


class FlowItem(Struct, frozen=True):
    """`kind` is a piece's, or prose, chapter, heading, contents, page or column."""

    kind: str
    html: str
    line: int
    id: str = ""
    wide: bool = False
    heading: Heading | None = None
    loose: bool = False  # It may be split after all.


def page_placeholder(heading_id: str) -> str:
    return f"\0{heading_id}\0"


def _is_wide(piece: ZinePiece) -> bool:
    tables = (section for section in piece.sections if section.id == "table")
    return bool(piece.svg) or any(len(table.columns) >= _MIN_WIDE_COLUMNS for table in tables)


class _TokenRenderer(RendererHTML):
    """markdown-it calls each public method for the tokens of that type, unless it is named render_*."""

    def __init__(self, manuscript: Manuscript, templates: Templates, paged: bool) -> None:
        super().__init__()
        self._page = manuscript.settings.page
        self._templates = templates
        self._paged = paged
        self._footnotes = footnotes_of(manuscript.tokens)
        self._link_endings: list[str] = []

    def render_tokens(self, tokens: Sequence[Token]) -> str:
        return self.render(tokens, parser().options, {})

    def _render_piece(self, piece: ZinePiece) -> str:
        return self._templates.html("zine/piece.html.j2", piece=piece)

    def _render_footnote(self, tokens: Sequence[Token]) -> str:
        lines = [
            self.render_tokens([token]) if token.type == "inline" else f"<code>{escape(token.content)}</code>"
            for token in tokens
            if token.content
        ]
        return "<br>".join(lines)

    # Rules for tokens

    def roll(self, tokens: Sequence[Token], index: int, *_: Any) -> str:
        return escape(tokens[index].content)

    def image(self, tokens: Sequence[Token], index: int, *_: Any) -> str:
        token = tokens[index]
        return f'<img src="{token.meta["picture"].url}" alt="{escape(plain_text(token.children))}">'

    def link_open(self, tokens: Sequence[Token], index: int, *_: Any) -> str:
        token = tokens[index]
        if target := token.meta.get("target"):
            page = f'<span class="see"> (p.&nbsp;{page_placeholder(target)})</span>' if self._paged else ""
            self._link_endings.append(f"{page}</a>")
            return f'<a class="within" href="#{escape(target)}">'
        url = str(token.attrs["href"])
        if SAFE_LINK.match(url):
            self._link_endings.append("</a>")
            return f'<a href="{escape(url)}">'
        self._link_endings.append("")
        return ""

    def link_close(self, *_: Any) -> str:
        return self._link_endings.pop()

    def footnote_ref(self, tokens: Sequence[Token], index: int, *_: Any) -> str:
        key = tokens[index].meta["id"]
        if not self._paged:
            anchor = "" if tokens[index].meta.get("subId") else f' id="_call-{key}"'
            return f'<sup class="call"{anchor}><a href="#_note-{key}">{key + 1}</a></sup>'
        call = f'<sup class="call">{key + 1}</sup>'
        if key not in self._footnotes:
            return call  # The note was printed with its first call.
        note = f"<b>{key + 1}</b>&ensp;{self._render_footnote(self._footnotes.pop(key))}"
        return f'{call}<span class="footnote" id="_note-{key}">{note}</span>'

    def fence(self, tokens: Sequence[Token], index: int, options: OptionsDict, env: EnvType) -> str:
        if document := tokens[index].meta.get("document"):
            return "".join(map(self._render_piece, pieces_of(document, self._page, paged=self._paged)))
        return f"<pre><code>{escape(tokens[index].content)}</code></pre>"

    def zine_break(self, tokens: Sequence[Token], index: int, *_: Any) -> str:
        return f'<div class="{tokens[index].info}-break"></div>'

    # Outermost blocks

    def render_items(self, tokens: Sequence[Token]) -> Iterator[FlowItem]:
        """Yield the items that one outermost block becomes."""
        first = tokens[0]
        line = line_of(first)
        if document := first.meta.get("document"):
            for piece in pieces_of(document, self._page, paged=self._paged):
                yield FlowItem(piece.kind, self._render_piece(piece), line, wide=_is_wide(piece))
        elif first.type == "zine_break":
            yield FlowItem(first.info, "", line)
        elif heading := first.meta.get("heading"):
            text = self.render_tokens(tokens[1:-1])
            html = self._templates.html("zine/heading.html.j2", heading=heading, html=text)
            kind = "heading" if heading.depth > 1 else "chapter"
            yield FlowItem(kind, html, line, heading.id, heading=heading)
        elif first.type == "footnote_block_open":
            footnotes = list(self._footnotes.items())  # A note that calls another one removes it.
            notes = [{"id": key, "html": self._render_footnote(note)} for key, note in footnotes]
            if not self._paged:
                yield FlowItem("notes", self._templates.html("zine/endnotes.html.j2", notes=notes), line)
        elif first.type == "table_open":
            yield self._table_item(tokens, line)
        elif first.type == "paragraph_open":
            yield self._paragraph_item(tokens, line)
        else:
            kind = "quote" if first.type == "blockquote_open" else "prose"
            yield FlowItem(kind, self.render_tokens(tokens), line)

    def _table_item(self, tokens: Sequence[Token], line: int) -> FlowItem:
        types = [token.type for token in tokens]
        letters = sum(len(token.content) for token in tokens) + _LETTERS_PER_ROW * types.count("tr_open")
        kind = "grid whole" if letters < _LONG_TABLE_LETTERS else "grid"
        is_wide = types.count("th_open") >= _MIN_WIDE_COLUMNS
        return FlowItem(kind, self.render_tokens(tokens), line, wide=is_wide)

    def _paragraph_item(self, tokens: Sequence[Token], line: int) -> FlowItem:
        inline = tokens[1]
        children = inline.children or []
        if [child.type for child in children] == ["image"]:
            title = str(children[0].attrs.get("title", ""))
            caption = f"<figcaption>{escape(title)}</figcaption>" if title else ""
            return FlowItem("figure", f"<figure>{self.render_tokens([inline])}{caption}</figure>", line)
        kind = "paragraph lead-in" if inline.content.endswith(":") else "paragraph"
        return FlowItem(kind, self.render_tokens(tokens), line)


def flow_items(manuscript: Manuscript, templates: Templates, *, paged: bool) -> list[FlowItem]:
    """Return the manuscript's text as items, each with an id of its own."""
    renderer = _TokenRenderer(manuscript, templates, paged)
    items = [item for tokens in outer_blocks(manuscript.tokens) for item in renderer.render_items(tokens)]
    # A heading's id never opens with an underscore, so these can't clash with one.
    return [replace(item, id=item.id or f"_{index}") for index, item in enumerate(items)]


def group_into_bands(items: Sequence[FlowItem], *, balance_last: bool) -> list[dict[str, Any]]:
    """Return the runs of items that go in the page's columns, or across them."""
    # Columns above anything wide must be balanced, which is slow. So only an opening chapter spans them.
    kinds = [
        "wide" if item.wide or (item.kind == "chapter" and index == 0) else "columns"
        for index, item in enumerate(items)
    ]
    for index in reversed(range(len(items) - 1)):
        if items[index].heading and kinds[index + 1] == "wide":
            kinds[index] = "wide"
    bands: list[dict[str, Any]] = []
    for kind, item in zip(kinds, items, strict=True):
        if not bands or bands[-1]["kind"] != kind:
            bands.append({"kind": kind, "parts": []})
        bands[-1]["parts"].append(item)
    for band in bands:
        has_column_break = any(item.kind == "column" for item in band["parts"])
        band["balanced"] = not has_column_break and (balance_last or band is not bands[-1])
    return bands
