"""A zine read and rolled: its Markdown as tokens, with every roll, block and picture in its place."""

import contextlib
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote

from markdown_it.rules_block.table import escapedSplit
from markdown_it.token import Token
from msgspec import Struct
from msgspec.structs import replace

from .. import limits
from ..errors import HackpressError, OptionError, suggest, warn
from ..rolling.seeds import plain_text
from ..rules.book import Book
from ..views.imprint import imprint_for
from ..words import slug
from .choices import Choices
from .frozen import Frozen
from .pictures import Picture, linked_picture, read_picture
from .rolls import Roller
from .syntax import is_block, line_of, parser, plain

_MOST_PROBLEMS = 50


class Heading(Struct, frozen=True):
    id: str
    text: str
    depth: int  # 1 for a chapter.
    number: int  # Of its chapter.


class Colophon(Struct, frozen=True):
    bylines: list[str]
    seeds: list[str]
    frozen: bool
    text: str


class Manuscript:
    """A token's `meta` has its `document`, `picture` or `heading`, and a roll's `content` is its result."""

    def __init__(self, choices: Choices) -> None:
        self.choices, self.source = choices, choices.source
        self.frozen = Frozen(choices)
        self._roller, self._problems = Roller(choices, self.frozen), list[str]()
        self._books: list[Book] = [self.frozen.book]
        self.pictures: dict[str, Picture] = {}
        self.headings: list[Heading] = []
        self.tokens = parser().parse(self.source.text)
        self.cover = self._cover()
        self._fill()
        if self._problems:
            found = sorted(dict.fromkeys(self._problems), key=self._line_in)
            more = [f"{self.source.path}: and {len(found) - _MOST_PROBLEMS:,} more problems."]
            raise HackpressError(*found[:_MOST_PROBLEMS], *more * (len(found) > _MOST_PROBLEMS))
        front, given = self.source.front, choices.given
        self.title = _curled(given.get("title") or front.title) or self._own_title()
        self.subtitle = _curled(given.get("subtitle", front.subtitle))
        self.author = _curled(given.get("author", front.author))
        self.blurb = _curled(front.blurb)
        self.has_cover = front.cover is not False or "cover" in given
        self._outline()
        self._check_links()
        # A game is credited once, with every module that any block used.
        games = {book.name: book for book in self._books}
        for book in self._books:
            games[book.name] = replace(book, modules=games[book.name].modules | book.modules)
        bylines = [imprint_for(book).byline for book in games.values()]
        self.colophon = Colophon(bylines, self.frozen.seeds, bool(self.frozen.used), _curled(front.colophon))

    @contextlib.contextmanager
    def _noting(self, where: str) -> Iterator[None]:
        try:
            yield
        except HackpressError as error:
            own = f"{self.source.path}: line "  # A fault of the front matter is told once.
            self._problems += [
                each if each.startswith(own) else f"{where}: {each}" for each in error.problems
            ]

    def _line_in(self, problem: str) -> int:
        line = re.match(r": line (\d+)", problem.removeprefix(str(self.source.path)))
        return int(line[1]) if line else 0

    def _cover(self) -> Picture | None:
        if "cover" in self.choices.given:
            return read_picture(Path(self.choices.given["cover"]))
        with self._noting(self.source.at_key("cover")):
            if isinstance(link := self.source.front.cover, str):
                return linked_picture(link, self.choices.folders)
        return None

    def _inlines(self) -> Iterator[tuple[int, Token]]:
        line = 1
        for token in self.tokens:
            line = line_of(token) if token.map else line
            for child in token.children or ():
                for each in (child, *(child.children or ())):
                    yield line + each.meta.get("down", 0), each

    def _fill(self) -> None:
        from ..cli.blocks import read_order  # A block is parsed by the command line's own options.

        if "level" in self.choices.given:
            limits.within("--level", self.choices.given["level"], 1, limits.LEVEL)
        words = []
        for line, token in self._inlines():
            with self._noting(self.source.at(line)):
                if token.type == "image":
                    link = str(token.attrs["src"])
                    self.pictures[link] = self.pictures.get(link) or linked_picture(
                        link, self.choices.folders
                    )
                    token.meta["picture"] = self.pictures[link]
                elif token.type == "roll" and (text := self._roller.inline(token.markup)) is not None:
                    token.content = text
                elif token.type == "roll":
                    words.append(token)
        for token in words:
            token.content = self._roller.word(token.markup)
        lines, in_notes, columns = self.source.text.split("\n"), False, 0
        for token in self.tokens:
            in_notes |= token.type == "footnote_block_open"
            columns = 0 if token.type == "table_open" else columns + (token.type == "th_open")
            with self._noting(self.source.at(line_of(token))):
                if is_block(token):
                    if in_notes:
                        raise OptionError("a footnote can't hold a block. Move it into the text.")
                    document = self._roller.block(read_order(token.content, self.choices))
                    token.meta["document"] = document
                    self._books.append(document.rules)
                elif token.type == "tr_open" and columns:
                    cells = escapedSplit(lines[line_of(token) - 1].lstrip("> \t").removeprefix("|"))
                    if lost := [cell.strip() for cell in cells[columns:] if cell.strip()]:
                        raise HackpressError(
                            f"this row has more cells than the table's header, so '{lost[0][:40]}' would be "
                            "lost. Add a column, or write \\| for a bar within a cell."
                        )

    def _own_title(self) -> str:
        """A file that opens with its only top heading is named by it."""
        tops = [token for token in self.tokens if token.type == "heading_open" and token.tag == "h1"]
        if len(tops) == 1 and tops[0] is self.tokens[0]:
            marks = {token.type for token in self.tokens[1].children or ()}
            if (title := plain(self.tokens[1].children)) and not marks & {"image", "footnote_ref"}:
                del self.tokens[:3]
                return title
        return plain_text("The file's name", self.source.path.stem)

    def _outline(self) -> None:
        places = [
            at for at, token in enumerate(self.tokens) if token.type == "heading_open" and not token.level
        ]
        top = min((int(self.tokens[at].tag[1]) for at in places), default=1)
        seen, chapters = Counter[str](), 0
        for at in places:
            token, text = self.tokens[at], plain(self.tokens[at + 1].children)
            depth, name = int(token.tag[1]) - top + 1, slug(text) or "section"
            while seen[name]:
                seen[name] += 1
                name = f"{name}-{seen[name] - 1}"
            seen[name] += 1
            chapters += depth == 1
            token.meta["heading"] = Heading(name, text, depth, chapters)
            self.headings.append(token.meta["heading"])

    def _check_links(self) -> None:
        ids = dict.fromkeys(heading.id for heading in self.headings)
        for line, token in self._inlines():
            if token.type == "link_open" and (link := unquote(str(token.attrs["href"]))).startswith("#"):
                if slug(link) in ids:
                    token.meta["target"] = slug(link)
                else:
                    warn(f"{self.source.at(line)}: no heading is called '{link}'. {suggest(slug(link), ids)}")


def _curled(text: str) -> str:
    """Plain text with a book's quotes and apostrophes."""
    text = re.sub(
        r"(^|[\s(\[])'(?=\w)", r"\1‘", re.sub(r'(^|[\s(\[])"', r"\1“", plain_text("The text", text))
    )
    return text.replace('"', "”").replace("'", "’")
