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
from ..errors import HackpressError, Location, OptionError, Problem, suggest, warn
from ..model.saved_rules import SavedRules
from ..rolling.seeds import valid_text
from ..views.imprint import imprint_for
from ..words import slug
from .blocks import read_block
from .frozen import FrozenRolls
from .pictures import Picture, linked_picture, read_picture
from .rolls import ZineRoller
from .settings import ZineSettings
from .syntax import is_block, line_of, parser, plain_words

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

    def __init__(self, choices: ZineSettings) -> None:
        self.choices, self.source = choices, choices.source
        self.frozen = FrozenRolls(choices)
        self._roller, self._problems = ZineRoller(choices, self.frozen), list[Problem]()
        self._saved_rules: list[SavedRules] = [self.frozen.saved_rules]
        self.pictures: dict[str, Picture] = {}
        self.headings: list[Heading] = []
        self.tokens = parser().parse(self.source.text)
        self.cover = self._cover()
        self._fill()
        if self._problems:
            raise HackpressError(*self._problems_in_order())
        front, given = self.source.front, choices.given
        self.title = _curled(given.get("title") or front.title) or self._own_title()
        self.subtitle = _curled(given.get("subtitle", front.subtitle))
        self.author = _curled(given.get("author", front.author))
        self.blurb = _curled(front.blurb)
        self.has_cover = front.cover is not False or "cover" in given
        self._outline()
        self._check_links()
        # A game is credited once, with every module that any block used.
        games = {saved_rules.name: saved_rules for saved_rules in self._saved_rules}
        for saved_rules in self._saved_rules:
            games[saved_rules.name] = replace(
                saved_rules, modules=games[saved_rules.name].modules | saved_rules.modules
            )
        bylines = [imprint_for(saved_rules).byline for saved_rules in games.values()]
        self.colophon = Colophon(bylines, self.frozen.seeds, bool(self.frozen.used), _curled(front.colophon))

    @contextlib.contextmanager
    def _noting(self, where: Location) -> Iterator[None]:
        """Keep whatever goes wrong within as a problem of this place, and go on."""
        try:
            yield
        except HackpressError as error:
            # A fault of the front matter is told once, and not by each block that meets it.
            self._problems += [
                each if self._line_of(each) in self.source.lines.values() else each.at(where)
                for each in error.details
            ]

    def _line_of(self, problem: Problem) -> int:
        start = problem.outermost
        return (start.line or 0) if Path(start.file) == self.source.path else 0

    def _problems_in_order(self) -> list[Problem]:
        found = sorted(dict.fromkeys(self._problems), key=self._line_of)
        if (more := len(found) - _MOST_PROBLEMS) > 0:
            found[_MOST_PROBLEMS:] = [
                Problem(f"and {more:,} more problems.", location=Location(self.source.path))
            ]
        return found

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

        if "level" in self.choices.given:
            limits.check_range("--level", self.choices.given["level"], 1, limits.LEVEL)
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
                    document = self._roller.block(read_block(token.content, self.choices))
                    token.meta["document"] = document
                    self._saved_rules.append(document.rules)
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
            if (title := plain_words(self.tokens[1].children)) and not marks & {"image", "footnote_ref"}:
                del self.tokens[:3]
                return title
        return valid_text("The file's name", self.source.path.stem)

    def _outline(self) -> None:
        places = [
            at for at, token in enumerate(self.tokens) if token.type == "heading_open" and not token.level
        ]
        top = min((int(self.tokens[at].tag[1]) for at in places), default=1)
        seen, chapters = Counter[str](), 0
        for at in places:
            token, text = self.tokens[at], plain_words(self.tokens[at + 1].children)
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
        r"(^|[\s(\[])'(?=\w)", r"\1‘", re.sub(r'(^|[\s(\[])"', r"\1“", valid_text("The text", text))
    )
    return text.replace('"', "”").replace("'", "’")
