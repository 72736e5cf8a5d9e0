"""Keeping things on the page: tables that are too wide, and footnotes that are too long."""

import re
from collections.abc import Callable, Iterator, Sequence

from markdown_it.token import Token

from ..publish.measure import text_width
from .markup.tokens import new_token, outer_blocks, plain_text

_CELL_PADDING = 0.95  # In ems, as are the other widths here.
_PICTURE_WIDTH = 4.0
_MAX_WORD_SHARE = 0.45  # Of the table's width. A longer word is broken.
_PART_OF_HTML = re.compile(r"<[^<>]*>|[^<\s]{1,80}(?:[^<\s&;]{0,8};)?\s*|\s+")
_VOID_TAGS = ("<br", "<img")

_Cell = Sequence[Token]


def _rows(table: Sequence[Token]) -> list[list[_Cell]]:
    rows = [row for part in outer_blocks(table[1:-1]) for row in outer_blocks(part[1:-1])]
    return [list(outer_blocks(row[1:-1])) for row in rows]


def column_widths(table: Sequence[Token], own_width: Callable[[str], float]) -> list[float]:
    """Return the least width of each column in which no word is broken."""

    def cell_width(cell: _Cell) -> float:
        children = cell[1].children or []
        words = sorted(plain_text(children).split(), key=text_width)[-2:]
        if cell[0].tag == "th":  # Some themes set it in capitals, and some in a wider face.
            widths = [max(text_width(each.upper(), "caps"), text_width(each, "title")) for each in words]
        else:
            widths = [text_width(each, "bold") for each in words]
        if any(child.type == "image" for child in children):
            widths.append(_PICTURE_WIDTH)
        return max([0.0, *widths, *map(own_width, words)]) + _CELL_PADDING

    return [max(map(cell_width, column)) for column in zip(*_rows(table), strict=False)]


def split_table(table: Sequence[Token], widths: list[float], room: float) -> Iterator[list[Token]]:
    """Yield tables that each fit the room, with the first column in every one."""
    limit = room * _MAX_WORD_SHARE
    capped = [min(width, limit) for width in widths]
    rest = sum(capped[1:])
    share = rest / max(1, -(-rest // (room - capped[0])))  # So that the last is not a sliver.
    groups = [[0]]
    for index, width in enumerate(capped[1:], 1):
        used = sum(capped[each] for each in groups[-1][1:])
        if used and (capped[0] + used + width > room or used >= share):
            groups.append([0])
        groups[-1].append(index)
    for group in groups:
        tokens = []
        column = -1
        for token in table:
            if token.type == "tr_open":
                column = -1
            elif token.type in ("th_open", "td_open"):
                column += 1
            if column in group or token.tag not in ("th", "td", ""):
                tokens.append(token)
        if sum(widths[index] for index in group) > room:
            tokens[0] = new_token("table_open", "table", 1, attrs={"class": "tight"}, block=True)
            total = sum(capped[index] for index in group)
            shares = iter(capped[index] / total for index in group)
            tokens = [_sized(each, next(shares)) if each.type == "th_open" else each for each in tokens]
        yield tokens


def _sized(header: Token, share: float) -> Token:
    return header.copy(attrs={"style": f"width:{share:.1%};{header.attrs.get('style', '')}"})


def split_footnote(html: str, letters_per_line: int, lines_per_part: int) -> list[str]:
    """Return a footnote's HTML in parts, since WeasyPrint moves one to the next page only as a whole."""
    room = letters_per_line * lines_per_part
    parts = [""]
    open_tags: list[str] = []
    used = 0.0
    for piece in _PART_OF_HTML.findall(html):
        ends_sentence = re.search(r"(?:[.!?]\s+|<br>)$", parts[-1][-8:])
        if (used > room or (used > 0.6 * room and ends_sentence)) and piece.strip() and piece[:2] != "</":
            parts[-1] += "".join(f"</{re.split('[ >]', tag)[0][1:]}>" for tag in reversed(open_tags))
            parts.append("".join(open_tags))
            used = 0
        parts[-1] += piece
        if piece.startswith("</"):
            del open_tags[-1:]
        elif piece.startswith(_VOID_TAGS):
            used += letters_per_line if piece == "<br>" else room
        elif piece.startswith("<"):
            open_tags.append(piece)
        else:
            used += 2 * text_width(piece)
    return parts if len(parts) > 2 else [html]
