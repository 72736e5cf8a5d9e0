"""Obsidian's embedded notes: ![[Note]], ![[Note#Heading]] and ![[Note#^block]]."""

import re
from pathlib import Path

from ... import limits
from ...errors import HackpressError, Location, Problem
from ...files import read_text
from ...words import slug
from ..folders import ZineFolders
from .comments import without_comments
from .inline import is_picture_name
from .located import LocatedText, line_after, line_before, prefix_of

_EMBED = r"!\[\[(?P<name>[^\[\]|#\n\\]*)(?:#(?P<part>[^\[\]|\n\\]*))?(?:\\?\|[^\[\]\n]*)?\]\]"
_PROPERTIES = re.compile(r"\s*^---[ \t]*\n(?=[^\n]*:|---).*?^(?:---|\.\.\.)[ \t]*$", re.S | re.M)
_HEADING = re.compile(r"(#{1,6})[ \t]+(.*)")
_MAX_EMBEDS = 1_000
_MAX_DEPTH = 20

_Lines = list[tuple[str, Location]]


class NoteEmbedder:
    def __init__(self, folders: ZineFolders, notes: list[Problem]) -> None:
        self._folders = folders
        self._notes = notes
        self._count = 0
        self._length = 0

    def expand(self, source: LocatedText, within: tuple[tuple[Path, str], ...]) -> LocatedText:
        """Return the text with its notes in it. `within` has the notes and parts that led here."""

        def embed(found: re.Match[str], location: Location) -> str | LocatedText:
            if is_picture_name(found["name"]):
                return found[0]
            before, after = line_before(found), line_after(found)
            try:
                if before.lstrip(" \t>").startswith("|"):
                    raise HackpressError("a table's cell can't hold a note.")
                lines = self._read(found["name"].strip(), found["part"] or "", location, within)
            except HackpressError as error:
                if self._count > _MAX_EMBEDS or self._length > limits.MAX_SOURCE_BYTES:
                    raise HackpressError(error.details[0].at(location)) from None
                problem = error.details[0]
                cause = f"{found[0][:80]} is printed by its name alone: {problem.cause}"
                self._notes.append(Problem(cause, problem.hint, location=location))
                return found[0].removeprefix("!")
            prefix = prefix_of(before)
            if marker := re.match(r"(?:[-*+]|\d+[.)]) +", before.removeprefix(prefix)):
                prefix += " " * marker.end()
            blank = (prefix, location)
            opening = [("", location)] if len(before) <= len(prefix) and marker else [("", location), blank]
            ending = [blank, blank] if after.strip() else [blank]
            return LocatedText.of_lines([*opening, *((prefix + line, at) for line, at in lines), *ending])

        return source.rewrite(_EMBED, embed) if "![[" in source.text else source

    def _read(self, name: str, part: str, at: Location, within: tuple[tuple[Path, str], ...]) -> _Lines:
        path = Path(at.file)
        if name:
            file_name = name if name.lower().endswith(".md") else f"{name}.md"
            path = self._folders.search(file_name, path.parent)
        if not path.is_file():
            raise HackpressError(
                "there is no such note in the zine's folder.", hint="Only notes and pictures are embedded."
            )
        step = (path.resolve(), part)
        if step in within or len(within) > _MAX_DEPTH:
            raise HackpressError("it would hold itself.")
        text = read_text(path)
        self._count += 1
        self._length += len(text)
        if self._count > _MAX_EMBEDS or self._length > limits.MAX_SOURCE_BYTES:
            raise HackpressError("the zine embeds too many notes.", hint="Split it.")
        if properties := _PROPERTIES.match(text):
            text = "\n" * properties[0].count("\n") + text[properties.end() :]
        note, _ = without_comments(LocatedText.of_file(path, text), self._notes)
        if name:  # Each note numbers its own footnotes from 1.
            note = note.rewrite(r"\[\^(?=[^\s\]]+\])", lambda *_: f"[^{self._count}:")
        lines = _part_of(note.lines(), part) if part else note.lines()
        return self.expand(LocatedText.of_lines(lines), (*within, step)).lines()


def _part_of(lines: _Lines, part: str) -> _Lines:
    """Return the lines under a heading or those of a block, with the footnotes that they call."""
    chosen = _block(lines, part) if part.startswith("^") else _section(lines, part.rpartition("#")[2])
    if not chosen:
        raise HackpressError(f"the note has no part '{part}'.")
    text = "\n".join(line for line, _ in chosen)
    for line, location in lines:
        footnote = re.match(r"(\[\^[^\s\]]+\]):", line)
        if footnote and footnote[1] in text and footnote[0] not in text:
            chosen += [("", location), (line, location)]
    return chosen


def _section(lines: _Lines, title: str) -> _Lines:
    chosen: _Lines = []
    depth = 0
    in_code = False
    for line, location in lines:
        if line.startswith(("```", "~~~")):
            in_code = not in_code
        heading = None if in_code else _HEADING.match(line)
        if heading and len(heading[1]) <= depth:
            break
        if heading and not depth and slug(heading[2]) == slug(title):
            depth = len(heading[1])
        if depth:
            chosen.append((line, location))
    return chosen


def _block(lines: _Lines, block_id: str) -> _Lines:
    end = next((index for index, (line, _) in enumerate(lines) if line.split()[-1:] == [block_id]), None)
    if end is None:
        return []
    if re.match(r"\s*(?:[-*+]|\d+[.)]) ", lines[end][0]):
        return [(lines[end][0].lstrip(), lines[end][1])]
    if lines[end][0].strip() == block_id:  # The id of a table or a list stands under it.
        end -= 1
        while end > 0 and not lines[end][0].strip():
            end -= 1
    start = end
    while start > 0 and lines[start - 1][0].strip() and not _HEADING.match(lines[start - 1][0]):
        start -= 1
    return lines[start : end + 1]
