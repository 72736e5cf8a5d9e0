"""The manuscript as a run of items in HTML."""

from collections.abc import Iterator, Sequence
from html import escape
from itertools import groupby

from markdown_it.token import Token
from msgspec.structs import replace

from ..publish.jinja import Templates
from ..publish.zine_pieces import ZinePiece
from . import figures, fitting
from .items import FlowItem, with_breaks_before_sheets
from .manuscript import Manuscript
from .markup.tokens import line_of, outer_blocks
from .token_html import TokenRenderer

_MIN_WIDE_COLUMNS = 4  # A table with so many columns spans the page.
_LONG_TABLE_LETTERS = 600  # A table with fewer is kept in one piece.
_LONG_ROW_LETTERS = 200  # Such a row may stand alone at the top or the foot of a page.
_LETTERS_PER_ROW = 5  # What a row counts for, besides its text.
_MIN_HEIGHT_TO_SHARE_WITH_SHEET = 200  # mm


def _is_wide(piece: ZinePiece) -> bool:
    tables = (section for section in piece.sections if section.id == "table")
    return (
        bool(piece.svg)
        or piece.kind == "sheet"
        or any(len(table.columns) >= _MIN_WIDE_COLUMNS for table in tables)
    )


class _ItemRenderer(TokenRenderer):
    """Renders outermost blocks as items."""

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
    renderer = _ItemRenderer(manuscript, templates, paged)
    items = [item for tokens in outer_blocks(manuscript.tokens) for item in renderer.render_items(tokens)]
    if paged and manuscript.settings.page.text_height < _MIN_HEIGHT_TO_SHARE_WITH_SHEET:
        items = with_breaks_before_sheets(items)
    # A heading's id never opens with an underscore, so these can't clash with one.
    return [replace(item, id=item.id or f"_{index}") for index, item in enumerate(items)]
