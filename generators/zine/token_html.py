"""The manuscript's tokens as HTML: links, footnotes, pictures, tables and rolled blocks."""

import re
from collections.abc import Iterator, Sequence
from html import escape
from itertools import count
from typing import Any

from markdown_it.renderer import RendererHTML
from markdown_it.token import Token
from markdown_it.utils import EnvType, OptionsDict

from ..art import glyphs
from ..publish.art import icon_html
from ..publish.jinja import Templates
from ..publish.linked_pieces import with_own_anchors
from ..publish.measure import MM_PER_POINT
from ..publish.zine_pieces import ZinePiece, dressed_piece
from ..views.marking import Span, spans_of
from ..views.sheet_look import look_of
from . import figures, fitting
from .blocks import pieces_of
from .headings import NO_PAGE
from .items import page_placeholder
from .manuscript import Manuscript
from .markup.icons import icons_as_words
from .markup.parser import SAFE_LINK, parser
from .markup.tokens import footnotes_of

_NESTED_INDENT = 7.0  # The mm that a box or a list takes from the width of what it holds.
_FOOTNOTE_SIZE = 8 * MM_PER_POINT  # As in pages.css.
_FOOTNOTE_PARTS_PER_PAGE = 7
_SEE = '<span class="see">'
_NUMBER_IN_BRACKETS = re.compile(r"\(\d+\)$")


def _spans_in(piece: ZinePiece) -> Iterator[Span]:
    for line in (line for section in piece.sections for line in section.lines):
        yield from (span for text in (line.lead, line.text, *line.cells) for span in spans_of(text))


class TokenRenderer(RendererHTML):
    """markdown-it calls each public method for the tokens of that type, unless it is named render_*."""

    def __init__(self, manuscript: Manuscript, templates: Templates, paged: bool) -> None:
        super().__init__()
        self._page = manuscript.settings.page
        self._templates = templates
        self._words = manuscript.settings.language.words
        self._fonts = manuscript.fonts
        self._room = self._page.column_width  # The mm across that the block under way has.
        self._paged = paged
        self._settings = manuscript.settings
        self._footnotes = footnotes_of(manuscript.tokens)
        self._link_endings: list[str] = []
        self._linked_blocks = count(1)

    def render_tokens(self, tokens: Sequence[Token]) -> str:
        if self._paged and any(token.type == "table_open" for token in tokens):
            tokens = list(self._with_tables_fitted(tokens))
        if not self._settings.art:
            tokens = [
                each.copy(children=icons_as_words(each.children)) if each.children else each
                for each in tokens
            ]
        return self.render(tokens, parser().options, {})

    def _ems(self, width: float) -> float:
        return width / (self._page.prose * MM_PER_POINT)

    def _with_tables_fitted(self, tokens: Sequence[Token]) -> Iterator[Token]:
        table: list[Token] = []
        for token in tokens:
            if token.type != "table_open" and not table:
                yield token
                continue
            table.append(token)
            if token.type == "table_close":
                room = self._ems(max(20, self._room - token.level * _NESTED_INDENT))
                for part in fitting.split_table(table, fitting.column_widths(table, self._fonts.width), room):
                    yield from part
                table = []

    def _pieces(self, block: Token, *, has_pages: bool) -> list[ZinePiece]:
        document, settings = block.meta["document"], self._settings
        pieces = pieces_of(document, self._page, paged=self._paged, form=block.meta.get("form", ""))
        if any(piece.anchor for piece in pieces):
            prefix = f"_block-{next(self._linked_blocks)}-"
            pieces = with_own_anchors(pieces, prefix, page_placeholder if has_pages else None)
        ornament = look_of(document.rules).rule if settings.has_room_for_art else ""
        return [dressed_piece(piece, ornament, pictures=settings.art) for piece in pieces]

    def _render_piece(self, piece: ZinePiece) -> str:
        has_links = any(span.link for span in _spans_in(piece))
        render = self._templates.marked_html if has_links else self._templates.html
        return render("zine/piece.html.j2", piece=piece)

    def _page_words(self, target: str) -> str:
        wording = escape(self._words["page"]).replace(" ", "&nbsp;")
        return f"{_SEE} ({wording.replace('{page}', page_placeholder(target))})</span>"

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

    def icon(self, tokens: Sequence[Token], index: int, *_: Any) -> str:
        token = tokens[index]
        html = str(icon_html(token.info, token.content or token.info.replace("-", " "), "in-prose"))
        return html if glyphs.letters("icons") else html + escape(token.content)

    def image(self, tokens: Sequence[Token], index: int, *_: Any) -> str:
        token = tokens[index]
        if self._paged:
            width = figures.printed_width(token, self._page, self._room)
            figures.warn_if_coarse(token.meta["picture"], width, token.meta["location"])
        return figures.image_html(token, self._page)

    def link_open(self, tokens: Sequence[Token], index: int, *_: Any) -> str:
        token = tokens[index]
        if target := token.meta.get("target"):
            has_page = self._paged and token.attrs.get("title") != NO_PAGE
            page = self._page_words(target) if has_page else ""
            self._link_endings.append(f"{page}</a>")
            return f'<a class="within" href="#{escape(target)}">'
        url = str(token.attrs["href"])
        if SAFE_LINK.match(url):
            self._link_endings.append("</a>")
            return f'<a href="{escape(url)}">'
        self._link_endings.append("")
        return ""

    def text(self, tokens: Sequence[Token], index: int, options: OptionsDict, env: EnvType) -> str:
        """A link that ends in a number in brackets takes its page in with it, as in "Mudby (0204, p. 8)"."""
        html = super().text(tokens, index, options, env)
        ends_link = index + 1 < len(tokens) and tokens[index + 1].type == "link_close"
        if ends_link and _NUMBER_IN_BRACKETS.search(html) and self._link_endings[-1].startswith(_SEE):
            self._link_endings[-1] = self._link_endings[-1].replace(" (", ", ", 1)
            return html[:-1]
        return html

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
        letters = int(2 * self._page.text_width / _FOOTNOTE_SIZE)
        lines = int(self._page.text_height / (1.2 * _FOOTNOTE_SIZE) / _FOOTNOTE_PARTS_PER_PAGE)
        parts = [note] if 'class="footnote"' in note else fitting.split_footnote(note, letters, lines)
        ids = [f"_note-{key}", *(f"_note-{key}-{number}" for number in range(1, len(parts)))]
        pairs = zip(ids, parts, strict=True)
        return call + "".join(f'<span class="footnote" id="{name}">{part}</span>' for name, part in pairs)

    def fence(self, tokens: Sequence[Token], index: int, options: OptionsDict, env: EnvType) -> str:
        if "document" in tokens[index].meta:
            # Within a box or a list, it is not known what page a piece is on.
            return "".join(
                (f'<a id="{escape(piece.anchor)}"></a>' if piece.anchor else "") + self._render_piece(piece)
                for piece in self._pieces(tokens[index], has_pages=False)
            )
        return f"<pre><code>{escape(tokens[index].content)}</code></pre>"

    def zine_break(self, tokens: Sequence[Token], index: int, *_: Any) -> str:
        return f'<div class="{tokens[index].info}-break"></div>'
