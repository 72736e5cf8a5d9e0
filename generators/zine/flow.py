"""The manuscript as a run of items in HTML."""

import re
from collections.abc import Iterator, Sequence
from html import escape
from itertools import count, groupby
from typing import Any

from markdown_it.renderer import RendererHTML
from markdown_it.token import Token
from markdown_it.utils import EnvType, OptionsDict
from msgspec.structs import replace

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
from .items import FlowItem, page_placeholder, with_breaks_before_sheets
from .manuscript import Manuscript
from .markup.icons import icons_as_words
from .markup.parser import SAFE_LINK, parser
from .markup.tokens import footnotes_of, line_of, outer_blocks

_MIN_WIDE_COLUMNS = 4  # A table with so many columns spans the page.
_LONG_TABLE_LETTERS = 600  # A table with fewer is kept in one piece.
_LONG_ROW_LETTERS = 200  # Such a row may stand alone at the top or the foot of a page.
_LETTERS_PER_ROW = 5  # What a row counts for, besides its text.
_MIN_HEIGHT_TO_SHARE_WITH_SHEET = 200  # mm
_NESTED_INDENT = 7.0  # The mm that a box or a list takes from the width of what it holds.
_FOOTNOTE_SIZE = 8 * MM_PER_POINT  # As in pages.css.
_FOOTNOTE_PARTS_PER_PAGE = 7
_SEE = '<span class="see">'
_NUMBER_IN_BRACKETS = re.compile(r"\(\d+\)$")


def _is_wide(piece: ZinePiece) -> bool:
    tables = (section for section in piece.sections if section.id == "table")
    return (
        bool(piece.svg)
        or piece.kind == "sheet"
        or any(len(table.columns) >= _MIN_WIDE_COLUMNS for table in tables)
    )


def _spans_in(piece: ZinePiece) -> Iterator[Span]:
    for line in (line for section in piece.sections for line in section.lines):
        yield from (span for text in (line.lead, line.text, *line.cells) for span in spans_of(text))


class _TokenRenderer(RendererHTML):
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

    # Outermost blocks

    def render_items(self, tokens: Sequence[Token]) -> Iterator[FlowItem]:
        """Yield the items that one outermost block becomes."""
        is_wide = self._spans_page(tokens)
        self._room = self._page.text_width if is_wide else self._page.column_width
        for item in self._items(tokens):
            yield replace(item, wide=True) if is_wide else item

    def _spans_page(self, tokens: Sequence[Token]) -> bool:
        children = [child for token in tokens for child in token.children or ()]
        if any(child.type == "image" and child.meta["layout"].placement == "wide" for child in children):
            return True
        if tokens[0].type == "table_open" and self._page.columns > 1:
            widths = fitting.column_widths(tokens, self._fonts.width)
            if len(widths) >= _MIN_WIDE_COLUMNS or sum(widths) > self._ems(self._page.column_width):
                return True
        return bool(tokens[0].meta.get("wide")) and tokens[0].type != "zine_break"

    def _items(self, tokens: Sequence[Token]) -> Iterator[FlowItem]:
        first = tokens[0]
        line = line_of(first)
        if "document" in first.meta:
            for place, piece in enumerate(self._pieces(first, has_pages=self._paged)):
                html, floats = self._render_piece(piece), piece.kind == "plan" and place > 0
                yield FlowItem(piece.kind, html, line, piece.anchor, wide=_is_wide(piece), floats=floats)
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
            yield from self._paragraph_items(tokens, line)
        else:
            kind = "quote" if first.type == "blockquote_open" else "prose"
            yield FlowItem(kind, self.render_tokens(tokens), line)

    def _table_item(self, tokens: Sequence[Token], line: int) -> FlowItem:
        types = [token.type for token in tokens]
        letters = sum(len(token.content) for token in tokens) + _LETTERS_PER_ROW * types.count("tr_open")
        kind = "grid whole" if letters < _LONG_TABLE_LETTERS else "grid"
        is_wide = types.count("th_open") >= _MIN_WIDE_COLUMNS
        html = self.render_tokens(tokens)
        if letters > _LONG_ROW_LETTERS * types.count("tr_open"):
            html = f'<div class="long-rows">{html}</div>'
        return FlowItem(kind, html, line, wide=is_wide)

    def _paragraph_items(self, tokens: Sequence[Token], line: int) -> Iterator[FlowItem]:
        opening, inline, closing = tokens
        children = inline.children or []

        def is_leaf(token: Token) -> bool:
            return token.type == "image" and figures.takes_a_page(token)

        for are_leaves, group in groupby(children, is_leaf):
            run = list(group)
            shown = [each for each in run if each.type == "image" or not _is_space(each)]
            if are_leaves and self._paged:
                yield from (self._leaf_item(each, line) for each in run)
            elif are_leaves or [each.type for each in shown] == ["image"]:
                yield from (self._figure_item(each, line) for each in shown)
            elif shown:
                kind = "paragraph lead-in" if inline.content.endswith(":") else "paragraph"
                yield FlowItem(kind, self.render_tokens([opening, inline.copy(children=run), closing]), line)

    def _figure_item(self, image: Token, line: int) -> FlowItem:
        html = f"<figure>{self.image([image], 0)}{_caption(image)}</figure>"
        return FlowItem("figure", html, line, floats=image.meta["layout"].floats)

    def _leaf_item(self, image: Token, line: int) -> FlowItem:
        page, picture = self._page, image.meta["picture"]
        if picture.pdf and not image.attrs.get("title") and image.meta["layout"].placement != "bleed":
            return FlowItem("leaf", '<figure class="leaf"></figure>', line, pdf=picture.pdf)
        is_full = figures.fills_the_page(image, page)
        border = 0 if is_full else 2 * page.plate_margin
        width = figures.width_in_frame(picture, page.width - border, page.height - border, cropped=is_full)
        figures.warn_if_coarse(picture, width, image.meta["location"])
        caption = _caption(image)
        classes = f"leaf{' full' if is_full else ''}{' captioned' if caption else ''}"
        return FlowItem(
            "leaf", f'<figure class="{classes}"><img src="{picture.url}" alt="">{caption}</figure>', line
        )


def _is_space(token: Token) -> bool:
    return token.type.endswith("break") or (token.type == "text" and not token.content.strip(" "))


def _caption(image: Token) -> str:
    title = str(image.attrs.get("title", ""))
    return f"<figcaption>{escape(title)}</figcaption>" if title else ""


def flow_items(manuscript: Manuscript, templates: Templates, *, paged: bool) -> list[FlowItem]:
    """Return the manuscript's text as items, each with an id of its own."""
    renderer = _TokenRenderer(manuscript, templates, paged)
    items = [item for tokens in outer_blocks(manuscript.tokens) for item in renderer.render_items(tokens)]
    if paged and manuscript.settings.page.text_height < _MIN_HEIGHT_TO_SHARE_WITH_SHEET:
        items = with_breaks_before_sheets(items)
    # A heading's id never opens with an underscore, so these can't clash with one.
    return [replace(item, id=item.id or f"_{index}") for index, item in enumerate(items)]
