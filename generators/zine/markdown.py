"""The zine as plain Markdown: written anew from its tokens, so that nothing in it is raw HTML or a roll."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

from markdown_it.token import Token

from ..publish.jinja import escape_markdown, templates_in
from ..publish.keyed_map import map_file
from .blocks import pieces_of
from .flow import SAFE_LINK, footnotes_of, outer_blocks
from .manuscript import Manuscript
from .renderer import listed_headings
from .syntax import plain_words

_MARKS = {"em": "*", "strong": "**", "s": "~~"}
_RULES = {"text-align:center": ":-:", "text-align:right": "--:"}


def _escaped(text: str) -> str:
    """With the spaces at its ends, which part it from its neighbors."""
    if not (core := escape_markdown(text)):
        return " " * bool(text)
    return " " * text[0].isspace() + re.sub(r"!$", r"\\!", core) + " " * text[-1].isspace()


def _anchor(heading: str) -> str:
    """GitHub and Obsidian name a heading otherwise than we do: by its letters, accents and numbers."""
    kept = (each for each in heading.lower() if each in "-_ " or unicodedata.category(each)[0] in "LMN")
    return "".join(kept).replace(" ", "-")


def _ticks(code: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", code))])


def _hung(first: str, rest: str, text: str) -> str:
    head, *tail = text.split("\n")
    return "\n".join(line.rstrip() for line in (first + head, *(rest + line for line in tail)))


class _Writer:
    def __init__(self, manuscript: Manuscript) -> None:
        self.templates = templates_in(manuscript.choices.look.templates)
        self.pictures = {
            each.name: each.data for each in (manuscript.cover, *manuscript.pictures.values()) if each
        }
        self.depth = 1
        self.anchors: dict[str, str] = {}
        seen = Counter[str]()
        for heading in manuscript.headings:
            anchor = _anchor(heading.text)
            self.anchors[heading.id] = f"{anchor}-{seen[anchor]}" if seen[anchor] else anchor
            seen[anchor] += 1

    def inline(self, tokens: Sequence[Token]) -> str:
        parts, words, closing = [], "", []
        for token in tokens:
            if token.type in ("text", "roll", "softbreak"):
                words += token.content or " " * (token.type == "softbreak")
                continue
            parts.append(_escaped(words))
            words = ""
            if token.type == "code_inline":
                pad = " " * ("`" in token.content)
                parts.append(f"{_ticks(token.content, 1)}{pad}{token.content}{pad}{_ticks(token.content, 1)}")
            elif token.type == "image":
                title = str(token.attrs.get("title", "")).replace('"', "”")
                caption = f' "{escape_markdown(title)}"' * bool(title)
                parts.append(
                    f"![{escape_markdown(plain_words(token.children))}]({token.meta['picture'].name}{caption})"
                )
            elif token.type == "link_open":
                link = str(token.attrs["href"]).replace("(", "%28").replace(")", "%29")
                link = (
                    f"#{self.anchors[target]}"
                    if (target := token.meta.get("target"))
                    else link
                    if SAFE_LINK.match(link)
                    else ""
                )
                closing.append(link and f"]({link})")
                parts.append(link and "[")
            elif token.type == "link_close":
                parts.append(closing.pop())
            elif token.type == "footnote_ref":
                parts.append(f"[^{token.meta['id'] + 1}]")
            else:
                parts.append("\\\n" if token.type == "hardbreak" else _MARKS.get(token.tag, ""))
        return re.sub(r"(?<!\\)((?:\\\\)*)\\!(?!\[)", r"\1!", "".join([*parts, _escaped(words)])).strip()

    def blocks(self, tokens: Sequence[Token], between: str = "\n\n") -> str:
        return between.join(filter(None, map(self.block, outer_blocks(tokens))))

    def block(self, tokens: Sequence[Token]) -> str:
        first, inner = tokens[0], tokens[1:-1]
        if first.type == "paragraph_open":
            return self.inline(inner[0].children or ())
        if first.type == "heading_open":
            self.depth = min(
                6, 1 + (heading.depth if (heading := first.meta.get("heading")) else int(first.tag[1]))
            )
            return f"{'#' * self.depth} {self.inline(inner[0].children or ())}"
        if first.type == "blockquote_open":
            return _hung("> ", "> ", self.blocks(inner))
        if first.type.endswith("list_open"):
            return self.listing(first, inner)
        if first.type == "table_open":
            return self.table(inner)
        if document := first.meta.get("document"):
            return "\n\n".join(
                self.map(piece.svg)
                if piece.svg
                else self.templates.markdown(
                    "zine/piece.md.j2", piece=piece, depth=min(5, self.depth + 1)
                ).strip()
                for piece in pieces_of(document, None)
            )
        if first.type in ("fence", "code_block"):
            fence = _ticks(first.content, 3)
            return f"{fence}{re.sub('[`<]', '', first.info)}\n{first.content.removesuffix(chr(10))}\n{fence}"
        return "---" if first.type == "hr" else ""

    def map(self, svg: str) -> str:
        name, data = map_file(svg)
        self.pictures[name] = data
        return f"![Map]({name})"

    def listing(self, opening: Token, tokens: Sequence[Token]) -> str:
        is_loose = any(
            each.type == "paragraph_open" and each.level == opening.level + 2 and not each.hidden
            for each in tokens
        )
        between, rows = "\n\n" if is_loose else "\n", []
        for number, item in enumerate(outer_blocks(tokens), int(opening.attrs.get("start", 1))):
            mark = f"{number if opening.tag == 'ol' else ''}{opening.markup} "
            rows.append(_hung(mark, " " * len(mark), self.blocks(item[1:-1], between)))
        return between.join(rows)

    def table(self, tokens: Sequence[Token]) -> str:
        rows: list[list[str]] = []
        for token in tokens:
            if token.type == "tr_open":
                rows.append([])
            elif token.type == "inline":
                rows[-1].append(re.sub(r"(?<!\\)\|", r"\\|", self.inline(token.children or ())))
        rows.insert(
            1, [_RULES.get(str(each.attrs.get("style")), "---") for each in tokens if each.type == "th_open"]
        )
        return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def as_markdown(manuscript: Manuscript) -> tuple[str, dict[str, bytes]]:
    """The text, and the pictures that belong beside it."""
    writer = _Writer(manuscript)
    listed = [
        f"{'  ' * (each.depth - 1)}- [{escape_markdown(each.text)}](#{writer.anchors[each.id]})"
        for each in listed_headings(manuscript)
    ]
    about = {name: getattr(manuscript, name) for name in ("title", "subtitle", "author", "colophon")}
    about["blurb"] = manuscript.blurb.split("\n")
    parts = [
        writer.templates.markdown("zine/cover.md.j2", zine=about),
        f"![Cover]({manuscript.cover.name})" if manuscript.cover else "",
        "\n".join(listed),
        writer.blocks(manuscript.tokens),
        *(
            _hung(f"[^{key + 1}]: ", "    ", writer.blocks(note))
            for key, note in footnotes_of(manuscript.tokens).items()
        ),
        writer.templates.markdown("zine/colophon.md.j2", zine=about),
    ]
    return "\n\n".join(part.strip() for part in parts if part) + "\n", writer.pictures
