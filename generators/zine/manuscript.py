"""A zine read and rolled: its Markdown as tokens, with every roll, block and picture in its place."""

import contextlib
import re
from collections.abc import Iterator, Set
from pathlib import Path
from urllib.parse import unquote

from markdown_it.rules_block.table import escapedSplit
from markdown_it.token import Token

from .. import limits
from ..errors import NOWHERE, HackpressError, Location, OptionError, Problem, mention, warn
from ..rolling.seeds import valid_text
from .blocks import parse_block
from .colophon import Colophon, bylines
from .frozen import FrozenRolls
from .headings import mark_headings, resolve_links
from .hidden_rolls import HiddenRolls
from .markup.comments import without_comments
from .markup.embeds import NoteEmbedder
from .markup.html_blocks import with_plain_blocks
from .markup.located import LocatedText
from .markup.parser import parse
from .markup.tokens import inline_tokens, is_command_block, line_of, plain_text
from .pictures import ZinePicture, read_linked_picture, read_picture
from .rolls import InlineResult, ZineRoller
from .sentences import fit_into_sentence
from .settings import ZineSettings

_MAX_PROBLEMS = 50
_MAX_NOTES = 100
# On many keyboards the key that is held for # turns the next space into a no-break one.
_NO_BREAK_HEADING = re.compile("(?m)^(#{1,6})\N{NO-BREAK SPACE}")


class Manuscript:
    """A token's `meta` has its `document`, `picture` or `heading`, and a roll's `content` is its result.

    Tokens count their lines in `text`, which has no comments and holds the embedded notes.
    """

    def __init__(self, settings: ZineSettings) -> None:
        self.settings = settings
        self.source = settings.source
        self.frozen = FrozenRolls(settings)
        self._problems: list[Problem] = []
        self._notes: list[Problem] = []
        self._rules_used = [(settings.variant_id, self.frozen.saved_rules)]
        self.pictures: dict[tuple[Path, str], ZinePicture] = {}  # By the folder and the link.
        options, front_matter, language = settings.options, self.source.front_matter, settings.language
        self.fonts = settings.fonts

        written = LocatedText.of_file(self.source.path, self.source.text)
        visible, comments = without_comments(written, self._notes)
        whole = NoteEmbedder(settings.folders, self._notes).expand(
            visible, ((self.source.path.resolve(), ""),)
        )
        whole = whole._replace(text=_NO_BREAK_HEADING.sub(r"\1 ", whole.text))
        self.text = with_plain_blocks(whole, self._notes)
        self.tokens = parse(
            self.text,
            self._notes,
            quotes=language.quotes,
            callout_titles=language.callouts,
            line_breaks=front_matter.line_breaks,
        )
        self._roller = ZineRoller(settings, self.frozen, whole.text)
        self._hidden = HiddenRolls(comments, self._roller, settings)

        self.cover = self._read_cover()
        if "level" in options:
            limits.check_range(mention("level"), options["level"], 1, limits.MAX_LEVEL)
        self._fill_inline_tokens()
        self._fill_block_tokens()
        if self._problems:
            raise HackpressError(*self._sorted(self._problems, _MAX_PROBLEMS, "problems"))

        curl_quotes = language.curl_quotes
        self.title = curl_quotes(options.get("title") or front_matter.title) or self._take_title()
        self.subtitle = curl_quotes(options.get("subtitle", front_matter.subtitle))
        self.author = curl_quotes(options.get("author", front_matter.author))
        self.blurb = curl_quotes(front_matter.blurb)
        self.has_cover = front_matter.cover is not False or "cover" in options
        self.has_fields = any(token.meta.get("form") for token in self.tokens)
        self.headings = mark_headings(self.tokens)
        self._notes += resolve_links(self.tokens, self.text.locate)
        self.colophon = Colophon(
            bylines=bylines(self._rules_used, language),
            seeds=self.frozen.seeds,
            frozen=self.frozen.used_count > 0,
            text=curl_quotes(front_matter.colophon),
        )
        for note in self._sorted(self._notes, _MAX_NOTES, "notes"):
            warn(note)

    def locate_letters(self, letters: Set[str]) -> Location:
        """Return the first line that has any of these letters."""
        found = (at for line, at in self.text.lines() if not letters.isdisjoint(line))
        return next(found, Location(self.source.path))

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

    def _sorted(self, problems: list[Problem], most: int, noun: str) -> list[Problem]:
        problems = sorted(dict.fromkeys(problems), key=self._source_line)
        if len(problems) > most:
            cause = f"and {len(problems) - most:,} more {noun}."
            problems[most:] = [Problem(cause, location=Location(self.source.path))]
        return problems

    def _read_cover(self) -> ZinePicture | None:
        if "cover" in self.settings.options:
            return read_picture(Path(self.settings.options["cover"]), None, NOWHERE)
        link, at = self.source.front_matter.cover, self.source.locate_key("cover")
        if isinstance(link, str):
            with self._collect_problems(at):
                return read_linked_picture(link, self.settings.folders, at)
        return None

    def _enter(self, line: int) -> Location:
        """Return where a line was written, and have rolls made for that file: each note counts its own."""
        at = self.text.locate(line)
        self._roller.scope = "" if Path(at.file) == self.source.path else Path(at.file).stem
        return at

    def _fill_inline_tokens(self) -> None:
        """Read the pictures, and make the rolls in the prose."""
        names_and_terms = []
        for line, token in inline_tokens(self.tokens):
            if token.type not in ("image", "roll"):
                continue
            self._hidden.skip_inline_before(self.text.locate(line), token)
            with self._collect_problems(at := self._enter(line)):
                if token.type == "image":
                    self._read_picture(token, at)
                elif result := self._roller.roll_inline(token.markup):
                    _set_result(token, result)
                else:
                    names_and_terms.append((at, token))
        self._hidden.skip_all_inline()
        # These come last, since a name may be used before its roll is made.
        for at, token in names_and_terms:
            with self._collect_problems(at):
                _set_result(token, self._roller.expand_name(token.markup))
                is_noted = any(note.location == at for note in self._notes[:_MAX_NOTES])
                if token.content == f"{{{token.markup}}}" and not is_noted:
                    cause = f"{token.content} is no roll, name or term, so it is printed as it stands."
                    self._notes.append(Problem(cause, "Put \\ before it, if that is meant.", location=at))
        for children in (token.children for token in self.tokens if token.children):
            for index, child in enumerate(children):
                if child.meta.get("lowerable") is not None:
                    child.content = fit_into_sentence(children, index, child.meta["lowerable"])

    def _read_picture(self, token: Token, at: Location) -> None:
        link = str(token.attrs["src"])
        key = (Path(at.file).parent, link)
        try:
            if key not in self.pictures:
                self.pictures[key] = read_linked_picture(link, self.settings.folders, at)
        except HackpressError as error:
            if not token.meta.get("optional"):
                raise
            problem = error.details[0]
            self._notes.append(Problem(f"{problem.cause} Its name is printed.", problem.hint, location=at))
            name = plain_text(token.children) or unquote(link).rpartition("/")[2][:60]
            token.type, token.content, token.children = "text", f"[{name}]", None
        else:
            token.meta |= {"picture": self.pictures[key], "location": at}

    def _fill_block_tokens(self) -> None:
        """Roll the blocks, and check the rows of the tables."""
        lines = self.text.text.split("\n")
        in_footnotes = False
        columns = 0
        for token in self.tokens:
            if token.type == "footnote_block_open":
                in_footnotes = True
            elif token.type == "table_open":
                columns = 0
            elif token.type == "th_open":
                columns += 1
            if is_command_block(token):
                self._hidden.skip_blocks_before(self.text.locate(line_of(token)))
            with self._collect_problems(self._enter(line_of(token))):
                if is_command_block(token):
                    if in_footnotes:
                        raise OptionError("a footnote can't hold a block.", hint="Move it into the text.")
                    command = parse_block(token.content, self.settings)
                    document = token.meta["document"] = self._roller.roll_block(command)
                    self._rules_used.append((document.variant, document.rules))
                    if command.fillable:
                        token.meta["form"] = f"sheet{len(self._rules_used) - 1}"
                elif token.type == "tr_open" and columns:
                    _check_row(lines[line_of(token) - 1], columns)

    def _take_title(self) -> str:
        """Remove and return the only top heading, if the file opens with it. Else return the file's name."""
        top_headings = [token for token in self.tokens if token.type == "heading_open" and token.tag == "h1"]
        if len(top_headings) == 1 and top_headings[0] is self.tokens[0]:
            children = self.tokens[1].children or []
            title = plain_text(children).strip()
            if title and not any(child.type in ("image", "footnote_ref") for child in children):
                del self.tokens[:3]
                return title
        return valid_text("The file's name", self.source.path.stem)


def _set_result(token: Token, result: InlineResult) -> None:
    token.content, token.meta["lowerable"] = result


def _check_row(row: str, columns: int) -> None:
    """Refuse a table's row if Markdown would drop some of its text."""
    cells = escapedSplit(row.lstrip("> \t").removeprefix("|"))
    if lost := [cell.strip() for cell in cells[columns:] if cell.strip()]:
        raise HackpressError(
            f"this row has more cells than the table's header, so '{lost[0][:40]}' would be lost.",
            hint="Add a column, or write \\| for a bar within a cell.",
        )
