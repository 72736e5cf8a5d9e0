"""A zine read and rolled: its Markdown as tokens, with every roll, block and picture in its place."""

import contextlib
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from urllib.parse import unquote

from markdown_it.rules_block.table import escapedSplit
from markdown_it.token import Token
from msgspec import Struct
from msgspec.structs import replace

from .. import limits
from ..errors import HackpressError, Location, OptionError, Problem, mention, suggest, warn
from ..model.saved_rules import SavedRules
from ..rolling.seeds import valid_text
from ..views.imprint import imprint_for
from ..words import slug
from .blocks import parse_block
from .frozen import FrozenRolls
from .pictures import ZinePicture, read_linked_picture, read_picture
from .rolls import ZineRoller
from .settings import ZineSettings
from .syntax import is_command_block, line_of, parser, plain_text

_MAX_PROBLEMS = 50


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

    def __init__(self, settings: ZineSettings) -> None:
        self.settings = settings
        self.source = settings.source
        self.frozen = FrozenRolls(settings)
        self._roller = ZineRoller(settings, self.frozen)
        self._problems: list[Problem] = []
        self._rules_used = [self.frozen.saved_rules]
        self.pictures: dict[str, ZinePicture] = {}
        self.tokens = parser().parse(self.source.text)
        options, front_matter = settings.options, self.source.front_matter

        self.cover = self._read_cover()
        if "level" in options:
            limits.check_range(mention("level"), options["level"], 1, limits.MAX_LEVEL)
        self._fill_inline_tokens()
        self._fill_block_tokens()
        if self._problems:
            raise HackpressError(*self._sorted_problems())

        self.title = _curl_quotes(options.get("title") or front_matter.title) or self._take_title()
        self.subtitle = _curl_quotes(options.get("subtitle", front_matter.subtitle))
        self.author = _curl_quotes(options.get("author", front_matter.author))
        self.blurb = _curl_quotes(front_matter.blurb)
        self.has_cover = front_matter.cover is not False or "cover" in options
        self.headings = self._mark_headings()
        self._resolve_links()
        self.colophon = Colophon(
            bylines=_bylines(self._rules_used),
            seeds=self.frozen.seeds,
            frozen=self.frozen.used_count > 0,
            text=_curl_quotes(front_matter.colophon),
        )

    @contextlib.contextmanager
    def _collect_problems(self, location: Location) -> Iterator[None]:
        """Keep whatever goes wrong within as a problem of this location, and go on."""
        try:
            yield
        except HackpressError as error:
            for problem in error.details:
                # A fault of the front matter is reported once, and not by each block that meets it.
                in_front_matter = self._source_line(problem) in self.source.key_lines.values()
                self._problems.append(problem if in_front_matter else problem.at(location))

    def _source_line(self, problem: Problem) -> int:
        """Return the line of the zine's file at which a problem starts, or 0 if it has none."""
        start = problem.outermost
        return (start.line or 0) if Path(start.file) == self.source.path else 0

    def _sorted_problems(self) -> list[Problem]:
        problems = sorted(dict.fromkeys(self._problems), key=self._source_line)
        if len(problems) > _MAX_PROBLEMS:
            cause = f"and {len(problems) - _MAX_PROBLEMS:,} more problems."
            problems[_MAX_PROBLEMS:] = [Problem(cause, location=Location(self.source.path))]
        return problems

    def _read_cover(self) -> ZinePicture | None:
        if "cover" in self.settings.options:
            return read_picture(Path(self.settings.options["cover"]))
        link = self.source.front_matter.cover
        if isinstance(link, str):
            with self._collect_problems(self.source.locate_key("cover")):
                return read_linked_picture(link, self.settings.folders)
        return None

    def _inline_tokens(self) -> Iterator[tuple[int, Token]]:
        """Yield each inline token with its line."""
        line = 1
        for token in self.tokens:
            if token.map:
                line = line_of(token)
            for child in token.children or ():
                for inline in (child, *(child.children or ())):
                    yield line + inline.meta.get("line_offset", 0), inline

    def _fill_inline_tokens(self) -> None:
        """Read the pictures, and make the rolls in the prose."""
        names_and_terms = []
        for line, token in self._inline_tokens():
            with self._collect_problems(self.source.locate_line(line)):
                if token.type == "image":
                    link = str(token.attrs["src"])
                    if link not in self.pictures:
                        self.pictures[link] = read_linked_picture(link, self.settings.folders)
                    token.meta["picture"] = self.pictures[link]
                elif token.type == "roll":
                    result = self._roller.roll_inline(token.markup)
                    if result is None:
                        names_and_terms.append(token)
                    else:
                        token.content = result
        # These come last, since a name may be used before its roll is made.
        for token in names_and_terms:
            token.content = self._roller.expand_name(token.markup)

    def _fill_block_tokens(self) -> None:
        """Roll the blocks, and check the rows of the tables."""
        lines = self.source.text.split("\n")
        in_footnotes = False
        columns = 0
        for token in self.tokens:
            if token.type == "footnote_block_open":
                in_footnotes = True
            elif token.type == "table_open":
                columns = 0
            elif token.type == "th_open":
                columns += 1
            with self._collect_problems(self.source.locate_line(line_of(token))):
                if is_command_block(token):
                    if in_footnotes:
                        raise OptionError("a footnote can't hold a block.", hint="Move it into the text.")
                    document = self._roller.roll_block(parse_block(token.content, self.settings))
                    token.meta["document"] = document
                    self._rules_used.append(document.rules)
                elif token.type == "tr_open" and columns:
                    _check_row(lines[line_of(token) - 1], columns)

    def _take_title(self) -> str:
        """Remove and return the only top heading, if the file opens with it. Else return the file's name."""
        top_headings = [token for token in self.tokens if token.type == "heading_open" and token.tag == "h1"]
        if len(top_headings) == 1 and top_headings[0] is self.tokens[0]:
            children = self.tokens[1].children or []
            title = plain_text(children)
            if title and not any(child.type in ("image", "footnote_ref") for child in children):
                del self.tokens[:3]
                return title
        return valid_text("The file's name", self.source.path.stem)

    def _mark_headings(self) -> list[Heading]:
        """Give each outermost heading's token its `Heading`, and return them all."""
        openings = [
            (token, self.tokens[index + 1])
            for index, token in enumerate(self.tokens)
            if token.type == "heading_open" and token.level == 0
        ]
        top_level = min((int(token.tag[1]) for token, _ in openings), default=1)
        headings = []
        id_uses = Counter[str]()
        chapter = 0
        for token, inline in openings:
            text = plain_text(inline.children)
            depth = int(token.tag[1]) - top_level + 1
            if depth == 1:
                chapter += 1
            heading = Heading(_unique_id(slug(text) or "section", id_uses), text, depth, chapter)
            token.meta["heading"] = heading
            headings.append(heading)
        return headings

    def _resolve_links(self) -> None:
        """Give each link to a heading its `target`, and warn of those that lead nowhere."""
        ids = dict.fromkeys(heading.id for heading in self.headings)
        for line, token in self._inline_tokens():
            if token.type != "link_open":
                continue
            link = unquote(str(token.attrs["href"]))
            if not link.startswith("#"):
                continue
            if slug(link) in ids:
                token.meta["target"] = slug(link)
            else:
                hint = suggest(slug(link), ids)
                warn(f"no heading is called '{link}'.", hint=hint, at=self.source.locate_line(line))


def _check_row(row: str, columns: int) -> None:
    """Refuse a table's row if Markdown would drop some of its text."""
    cells = escapedSplit(row.lstrip("> \t").removeprefix("|"))
    if lost := [cell.strip() for cell in cells[columns:] if cell.strip()]:
        raise HackpressError(
            f"this row has more cells than the table's header, so '{lost[0][:40]}' would be lost.",
            hint="Add a column, or write \\| for a bar within a cell.",
        )


def _unique_id(name: str, uses: Counter[str]) -> str:
    """Return the name, with a number if it is taken, and count it in `uses`."""
    while uses[name]:
        number = uses[name]
        uses[name] += 1
        name = f"{name}-{number}"
    uses[name] += 1
    return name


def _bylines(rules_used: Iterable[SavedRules]) -> list[str]:
    """Return one credit for each game, with every module that any block used."""
    games: dict[str, list[SavedRules]] = {}
    for rules in rules_used:
        games.setdefault(rules.name, []).append(rules)
    bylines = []
    for versions in games.values():
        latest = versions[-1]
        modules = dict(latest.modules)
        for rules in versions:
            modules |= rules.modules
        bylines.append(imprint_for(replace(latest, modules=modules)).byline)
    return bylines


def _curl_quotes(text: str) -> str:
    """Return plain text with a book's quotes and apostrophes."""
    text = valid_text("The text", text)
    text = re.sub(r'(^|[\s(\[])"', r"\1“", text)
    text = re.sub(r"(^|[\s(\[])'(?=\w)", r"\1‘", text)
    return text.replace('"', "”").replace("'", "’")
