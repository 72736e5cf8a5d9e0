"""The chapters of a view as prose in Markdown: headings, paragraphs, lists, boxes and tables."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from msgspec.structs import replace

from ...art import glyphs
from ...mechanics.marks import boxes
from ...model.labels import Words
from ...views.marking import excerpt, joined
from ...views.parts import Chapter, Column, KeyedMap, Line, Section, join_nonempty
from ...words import slug
from ..headings import unique_id
from .inline import as_line, escaped, inline_markdown, marks_text
from .sections import BOXES, die_columns, sections_of

_NUMBERED_LEAD = re.compile(r"(\d{1,3})\. ")
_ALIGNMENTS = {"left": "---", "center": ":-:", "right": "--:"}
_MAX_ID_LENGTH = 60


def _icon(name: str) -> str:
    return f"{{icon:{name}}} " if name in glyphs.letters("icons") else ""


def _numbered(line: Line) -> tuple[str, Line]:
    """Return the number that opens a line's lead, if any, and the line without it."""
    if not (found := _NUMBERED_LEAD.match(line.lead)):
        return "", line
    return found[1], replace(line, lead=excerpt(line.lead, found.end(), len(line.lead)))


def _table(columns: Sequence[Column], rows: Iterable[Sequence[str]]) -> str:
    head = [escaped(column.name) for column in columns], [_ALIGNMENTS[column.align] for column in columns]
    return "\n".join(f"| {' | '.join(row)} |" for row in (*head, *rows))


class ProseWriter:
    """Writes each of the chapters. It needs them all at once, since they refer to each other."""

    def __init__(self, chapters: Sequence[Chapter | KeyedMap], words: Words) -> None:
        self._words = words
        self._ids: dict[str, str] = {}  # Of the heading that each anchor leads to.
        uses = Counter[str]()
        for chapter in chapters:
            for place, section in enumerate(sections_of(chapter, words)):
                if section.anchor and (section.title or not place):
                    name = re.sub(r"^\d+\.? ", "", section.title) if place else chapter.title
                    # A town's line among the hexes leaves the plain name to the town's own chapter.
                    name = f"hex {section.title[:4]}" if "hex-" in section.anchor else name
                    self._ids[section.anchor] = unique_id(slug(slug(name[:_MAX_ID_LENGTH])) or "entry", uses)

    def chapter(self, chapter: Chapter | KeyedMap, pictures: Sequence[str] = ()) -> str:
        """Return a chapter, with these pictures after its opening words."""
        first, *rest = sections_of(chapter, self._words)
        title = first.title if first.id == "begin" else chapter.title
        if isinstance(chapter, Chapter):
            title = join_nonempty(": ", chapter.subtitle, title)
        parts = [self._heading(1, Section("", title, (), anchor=first.anchor)), self._body(first), *pictures]
        is_under_major = False
        for section in rest:
            is_under_major |= section.major and bool(section.title)
            is_minor = (is_under_major and not section.major) or section.id == "person"
            parts += (
                self._heading(3 if is_minor else 2, section) if section.title else "",
                self._body(section),
            )
        return "\n\n".join(filter(None, parts))

    def _heading(self, depth: int, section: Section) -> str:
        aside = "" if section.id == "wandering" else escaped(section.aside).strip()  # Its table has the die.
        aside = aside and f" <small>{aside}</small>"
        heading_id = f" {{#{self._ids[section.anchor]}}}" if section.anchor in self._ids else ""
        title = escaped(section.title).strip() or "…"
        return f"{'#' * depth} {_icon(section.picture)}{title}{aside}{heading_id}"

    def _body(self, section: Section) -> str:
        if section.columns:
            rows = [[inline_markdown(cell, self._ids) for cell in row.cells] for row in section.lines]
            for row in rows if section.id == "market" else ():
                row[2] = row[2] and f"**{row[2]}**"  # To match the first column, which a zine sets in bold.
            return _table(section.columns, rows)
        if section.id == "wandering":
            return "\n\n".join(self._encounters(section))
        if section.id == "rumors":
            return "\n".join(self._item(line, number) for number, line in map(_numbered, section.lines))
        text = "\n\n".join(self._paragraphs(section.lines))
        return f"::: {BOXES[section.id]}\n{text}\n:::" if text and section.id in BOXES else text

    def _paragraphs(self, lines: Sequence[Line]) -> Iterator[str]:
        for kind, group in groupby(lines, lambda line: line.kind):
            if kind == "item":
                yield "\n".join(map(self._item, group))
            elif kind == "sign":
                yield "\n>\n".join(f"> {as_line(self._inline(line))}" for line in group)
            else:
                yield from filter(None, (as_line(self._inline(line)) for line in group))

    def _encounters(self, section: Section) -> Iterator[str]:
        """Yield any rule, and then a table. A line that has no number belongs to the row before it."""
        rows: list[list[str]] = []
        for number, line in map(_numbered, section.lines):
            if number:
                rows.append([number, self._inline(line)])
            elif rows:
                rows[-1][1] += f" <br> {self._inline(line)}"
            else:
                yield as_line(self._inline(line))
        if rows:  # The title is in its head too, which is all that says what it is on a later page.
            yield _table(die_columns(len(rows), section.title), rows)

    def _item(self, line: Line, number: str = "") -> str:
        if line.marks == boxes(1):
            lead = line.lead if line.lead[-1:] in ".:" else joined("", (line.lead, "."))
            return f"- [ ] {self._inline(replace(line, lead=lead, marks=None))}"
        return f"{f'{number}.' if number else '-'} {as_line(self._inline(line))}"

    def _inline(self, line: Line) -> str:
        lead, text = inline_markdown(line.lead, self._ids), inline_markdown(line.text, self._ids)
        if text and line.kind == "note":
            text = f"*{text}*"
        others = (escaped(each).strip() for each in (line.number, line.value, *line.cells))
        words = join_nonempty(" ", lead and f"**{lead}**", *others, text, escaped(marks_text(line.marks)))
        return words and _icon(line.picture) + words
