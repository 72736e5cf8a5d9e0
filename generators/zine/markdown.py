"""The zine as plain Markdown: written anew from its tokens, so that nothing in it is raw HTML or a roll."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from markdown_it.token import Token

from ..publish.jinja import escape_markdown, templates_in
from ..publish.keyed_map import map_file
from ..publish.zine_pieces import ZinePiece
from .blocks import pieces_of
from .headings import Heading
from .manuscript import Manuscript
from .markup.icons import icons_as_words
from .markup.parser import SAFE_LINK
from .markup.tokens import footnotes_of, outer_blocks, plain_text
from .renderer import contents_headings

_EMPHASIS_MARKS = {"em": "*", "strong": "**", "s": "~~", "mark": "**", "u": "*"}
_PLAIN_SCRIPT = "0123456789+-=()"
_SCRIPTS = {
    "sub": str.maketrans(_PLAIN_SCRIPT, "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎"),
    "sup": str.maketrans(_PLAIN_SCRIPT, "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾"),
}
_ALIGNMENT_MARKS = {"text-align:center": ":-:", "text-align:right": "--:"}
# An exclamation mark needs its backslash only before a bracket, where it would open an image.
_NEEDLESS_ESCAPE = re.compile(r"(?<!\\)((?:\\\\)*)\\!(?!\[)")


class ZineMarkdown(NamedTuple):
    text: str
    pictures: dict[str, bytes]  # The files that belong beside it, by name.


def _escape_text(text: str) -> str:
    """Return escaped text. It keeps a space at each end that had any, to part it from its neighbors."""
    escaped = escape_markdown(text)
    if not escaped:
        return " " if text else ""
    before = " " if text[0].isspace() else ""
    after = " " if text[-1].isspace() else ""
    return before + re.sub(r"!$", r"\\!", escaped) + after


def _anchors(headings: Iterable[Heading]) -> dict[str, str]:
    """Return each heading's anchor by its id. GitHub and Obsidian keep its letters, accents and numbers."""
    anchors = {}
    uses = Counter[str]()
    for heading in headings:
        letters = (c for c in heading.text.lower() if c in "-_ " or unicodedata.category(c)[0] in "LMN")
        anchor = "".join(letters).replace(" ", "-")
        anchors[heading.id] = f"{anchor}-{uses[anchor]}" if uses[anchor] else anchor
        uses[anchor] += 1
    return anchors


def _backticks(code: str, min_length: int) -> str:
    """Return a run of backticks that is longer than any in the code."""
    return "`" * max([min_length, *(len(run) + 1 for run in re.findall("`+", code))])


def _indent(text: str, first_prefix: str, other_prefix: str) -> str:
    first, *others = text.split("\n")
    lines = [first_prefix + first, *(other_prefix + line for line in others)]
    return "\n".join(line.rstrip() for line in lines)


def _write_code_span(code: str) -> str:
    ticks = _backticks(code, 1)
    padding = " " if "`" in code else ""
    return f"{ticks}{padding}{code}{padding}{ticks}"


def _write_code_block(token: Token) -> str:
    fence = _backticks(token.content, 3)
    language = re.sub("[`<]", "", token.info)
    code = token.content.removesuffix("\n")
    return f"{fence}{language}\n{code}\n{fence}"


def _write_image(token: Token) -> str:
    title = str(token.attrs.get("title", "")).replace('"', "”")
    caption = f' "{escape_markdown(title)}"' if title else ""
    return f"![{escape_markdown(plain_text(token.children))}]({token.meta['picture'].file_name}{caption})"


class _MarkdownWriter:
    def __init__(self, manuscript: Manuscript) -> None:
        self.templates = templates_in(manuscript.settings.look.templates)
        pictures = (manuscript.cover, *manuscript.pictures.values())
        self.pictures = {picture.file_name: picture.data for picture in pictures if picture}
        self._words = manuscript.settings.language.words
        self.anchors = _anchors(manuscript.headings)
        self._heading_level = 1  # Of the last heading, under which a block's own headings go.

    def write_blocks(self, tokens: Sequence[Token], separator: str = "\n\n") -> str:
        return separator.join(filter(None, map(self._write_block, outer_blocks(tokens))))

    def _write_block(self, tokens: Sequence[Token]) -> str:
        first, inner = tokens[0], tokens[1:-1]
        if first.type == "dt_open" or "box-title" in str(first.attrs.get("class")):
            title = self._write_inline(inner[0])
            return title if not title or "**" in title else f"**{title}**"
        if first.type in ("dl_open", "dd_open"):
            return self.write_blocks(inner)
        if first.type == "paragraph_open":
            return self._write_inline(inner[0])
        if first.type == "heading_open":
            heading = first.meta.get("heading")
            depth = heading.depth if heading else int(first.tag[1])
            self._heading_level = min(6, depth + 1)
            return f"{'#' * self._heading_level} {self._write_inline(inner[0], ' ')}"
        if first.type == "blockquote_open":
            return _indent(self.write_blocks(inner), "> ", "> ")
        if first.type.endswith("list_open"):
            return self._write_list(first, inner)
        if first.type == "table_open":
            return self._write_table(inner)
        if document := first.meta.get("document"):
            return "\n\n".join(map(self._write_piece, pieces_of(document, None)))
        if first.type in ("fence", "code_block"):
            return _write_code_block(first)
        return "---" if first.type == "hr" else ""

    def _write_inline(self, inline: Token, line_break: str = "\\\n") -> str:
        script: dict[int, int] = {}
        parts = []
        link_endings = []
        text = ""  # Text is escaped in whole runs, since a roll and its neighbors may form markup together.
        for token in icons_as_words(inline.children or []):
            if token.type in ("text", "roll", "softbreak"):
                text += " " if token.type == "softbreak" else token.content.translate(script)
                continue
            if token.tag in _SCRIPTS:
                script = _SCRIPTS[token.tag] if token.nesting > 0 else {}
                continue
            parts.append(_escape_text(text))
            text = ""
            if token.type == "code_inline":
                parts.append(_write_code_span(token.content))
            elif token.type == "image":
                parts.append(_write_image(token))
            elif token.type == "link_open":
                url = self._link_url(token)
                parts.append("[" if url else "")
                link_endings.append(f"]({url})" if url else "")
            elif token.type == "link_close":
                parts.append(link_endings.pop())
            elif token.type == "footnote_ref":
                parts.append(f"[^{token.meta['id'] + 1}]")
            elif token.type == "hardbreak":
                parts.append(line_break)
            else:
                parts.append(_EMPHASIS_MARKS.get(token.tag, ""))
        parts.append(_escape_text(text))
        return _NEEDLESS_ESCAPE.sub(r"\1!", "".join(parts)).strip()

    def _link_url(self, token: Token) -> str:
        """Return where a link leads, or nothing if only its text is to be kept."""
        if target := token.meta.get("target"):
            return f"#{self.anchors[target]}"
        url = str(token.attrs["href"]).replace("(", "%28").replace(")", "%29")
        return url if SAFE_LINK.match(url) else ""

    def _write_piece(self, piece: ZinePiece) -> str:
        if piece.svg:
            name, data = map_file(piece.svg)
            self.pictures[name] = data
            return f"![{self._words['map']}]({name})"
        depth = min(5, self._heading_level + 1 + piece.depth)
        return self.templates.markdown("zine/piece.md.j2", piece=piece, depth=depth).strip()

    def _write_list(self, opening: Token, tokens: Sequence[Token]) -> str:
        is_loose = any(
            token.type == "paragraph_open" and token.level == opening.level + 2 and not token.hidden
            for token in tokens
        )
        separator = "\n\n" if is_loose else "\n"
        items = []
        for number, item in enumerate(outer_blocks(tokens), int(opening.attrs.get("start", 1))):
            marker = f"{number}{opening.markup} " if opening.tag == "ol" else f"{opening.markup} "
            items.append(_indent(self.write_blocks(item[1:-1], separator), marker, " " * len(marker)))
        return separator.join(items)

    def _write_table(self, tokens: Sequence[Token]) -> str:
        rows: list[list[str]] = []
        alignments = []
        for token in tokens:
            if token.type == "tr_open":
                rows.append([])
            elif token.type == "th_open":
                alignments.append(_ALIGNMENT_MARKS.get(str(token.attrs.get("style")), "---"))
            elif token.type == "inline":
                rows[-1].append(re.sub(r"(?<!\\)\|", r"\\|", self._write_inline(token, "; ")))
        rows.insert(1, alignments)
        return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def write_markdown(manuscript: Manuscript) -> ZineMarkdown:
    writer = _MarkdownWriter(manuscript)
    contents = [
        f"{'  ' * (heading.depth - 1)}- [{escape_markdown(heading.text)}](#{writer.anchors[heading.id]})"
        for heading in contents_headings(manuscript)
    ]
    zine = {
        "title": manuscript.title,
        "subtitle": manuscript.subtitle,
        "author": manuscript.author,
        "colophon": manuscript.colophon,
        "words": manuscript.settings.language.words,
        "blurb": manuscript.blurb.split("\n"),
    }
    parts = [writer.templates.markdown("zine/cover.md.j2", zine=zine)]
    if manuscript.cover:
        parts.append(f"![{manuscript.settings.language.words['cover']}]({manuscript.cover.file_name})")
    parts.append("\n".join(contents))
    parts.append(writer.write_blocks(manuscript.tokens))
    for key, note in footnotes_of(manuscript.tokens).items():
        parts.append(_indent(writer.write_blocks(note), f"[^{key + 1}]: ", "    "))
    parts.append(writer.templates.markdown("zine/colophon.md.j2", zine=zine))
    return ZineMarkdown("\n\n".join(part.strip() for part in parts if part) + "\n", writer.pictures)
