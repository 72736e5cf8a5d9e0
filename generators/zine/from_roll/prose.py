"""The chapters of a view as prose in Markdown: headings, paragraphs, lists, boxes and tables."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from msgspec.structs import replace

from ...art import glyphs
from ...mechanics.marks import boxes
from ...views.marking import UNKNOWN_PAGE, excerpt, joined, marked, spans_of
from ...views.parts import Block, Chapter, Column, KeyedMap, Line, Section, join_nonempty
from ...words import slug, upper_first
from ..headings import unique_id
from .inline import as_line, escaped, inline_markdown, marks_text

# By the id of a section.
_BOXES = {
    **dict.fromkeys(("clue", "solution", "room-trap", "room-special"), "note"),
    "room-creature": "monster",
}
_OPENINGS = ("begin", "town", "site", "travel")  # The chapter's own heading stands for theirs.
_PEOPLE = ("person", "npc")
_ROLLED_ON = ("rumors", "wandering")
_LEFT_OUT = ("contents",)  # A zine lists its own.
_NUMBERED_LEAD = re.compile(r"(\d{1,3})\. ")
_ALIGNMENTS = {"left": "---", "center": ":-:", "right": "--:"}


def _blocks_of(chapter: Chapter | KeyedMap) -> list[Block]:
    blocks = (
        chapter.blocks
        if isinstance(chapter, KeyedMap)
        else [block for band in chapter.bands for block in band.blocks]
    )
    return [block for block in blocks if block and block[0].id not in _LEFT_OUT]


def _joined_up(sections: Sequence[Section]) -> list[Section]:
    """Return the sections with each table, list and box in one piece, where the view cut it up for pages."""
    whole: list[Section] = []
    for section in sections:
        goes_on = section.columns or section.id in ("wandering", "room-creature")
        if whole and goes_on and not (section.title or section.anchor) and whole[-1].id == section.id:
            whole[-1] = replace(whole[-1], lines=(*whole[-1].lines, *section.lines))
        else:
            whole.append(section)
    return whole


def _with_name_as_title(section: Section) -> Section:
    """Return a person under a heading, which links need, in place of a name that runs into the first line."""
    if section.id != "person" or section.title or not section.lines:
        return section
    first, *rest = section.lines
    name = first.lead[:-1]
    text = joined("", (upper_first(first.text[:1]), excerpt(first.text, 1, len(first.text))))
    opening = replace(first, lead="", text=text, picture="")
    return replace(section, title=name, picture=first.picture, lines=(opening, *rest))


def _with_counters_run_on(lines: Sequence[Line]) -> list[Line]:
    """Return the lines with a creature's health after its other numbers, since neither is long as text."""
    kept: list[Line] = []
    for line in lines:
        is_bare = line.marks and line.marks.kind == "counters" and not line.lead and " " not in line.text
        if is_bare and kept and not kept[-1].marks:
            before = kept.pop()
            line = replace(before, text=join_nonempty(" · ", before.text, line.text), marks=line.marks)
        kept.append(line)
    return kept


def _icon(name: str) -> str:
    return f"{{icon:{name}}} " if name in glyphs.letters("icons") else ""


def _paged_link(cell: str, page_cell: str) -> str:
    """Return a cell whose link has the page that stood in a column of its own."""
    return joined("", (cell, marked(UNKNOWN_PAGE, page_of=spans_of(page_cell)[0].page_of)))


def _without_page_column(section: Section) -> Section:
    if not all(row.cells[-1] == UNKNOWN_PAGE and spans_of(row.cells[-1]) for row in section.lines):
        return section
    rows = (
        replace(row, cells=(_paged_link(row.cells[0], row.cells[-1]), *row.cells[1:-1]))
        for row in section.lines
    )
    return replace(section, columns=section.columns[:-1], lines=tuple(rows))


def _as_table(section: Section) -> Section:
    """Return the numbered results of a die as a table, with the die at its head."""
    if not section.lines or any(line.kind != "entry" for line in section.lines):
        return section
    rows = tuple(
        Line("row", cells=(line.number, join_nonempty(" ", line.lead, line.text))) for line in section.lines
    )
    columns = (Column(f"d{len(rows)}", 0.1, "center"), Column(section.title, 0.9))
    return replace(section, columns=columns, lines=rows)


class ProseWriter:
    """Writes each of the chapters. It needs them all at once, since they refer to each other."""

    def __init__(self, chapters: Sequence[Chapter | KeyedMap]) -> None:
        self._ids: dict[str, str] = {}  # Of the heading that each anchor leads to.
        uses = Counter[str]()
        for chapter in chapters:
            for place, section in enumerate(self._sections(chapter)):
                if section.anchor and (section.title or not place):
                    name = re.sub(r"^\d+\.? ", "", section.title) if place else chapter.title
                    name = f"hex {section.title[:4]}" if "hex-" in section.anchor else name
                    self._ids[section.anchor] = unique_id(slug(slug(name[:60])) or "entry", uses)

    @staticmethod
    def _sections(chapter: Chapter | KeyedMap) -> list[Section]:
        """Return a chapter's sections. The first is the chapter's own: it has no title, and may be empty."""
        sections = [_with_name_as_title(section) for block in _blocks_of(chapter) for section in block]
        sections = [_without_page_column(each) if each.columns else each for each in _joined_up(sections)]
        if sections and (sections[0].id in _OPENINGS or not sections[0].title):
            return sections
        if sections and sections[0].id == "problem":  # Links to the mystery lead to its chapter.
            first = Section("", "", (), anchor=sections[0].anchor)
            return [first, replace(sections[0], anchor=""), *sections[1:]]
        return [Section("", "", ()), *sections]

    def chapter(self, chapter: Chapter | KeyedMap, pictures: Sequence[str] = ()) -> str:
        """Return a chapter, with these pictures after its opening words."""
        first, *rest = self._sections(chapter)
        title = first.title if first.id == "begin" else chapter.title
        if isinstance(chapter, Chapter):
            title = join_nonempty(": ", chapter.subtitle, title)
        parts = [self._heading(1, Section("", title, (), anchor=first.anchor)), *self._body(first), *pictures]
        is_under_major = has_heading = False
        for section in rest:
            is_under_major |= section.major and bool(section.title)
            is_minor = (is_under_major and not section.major) or (section.id == "person" and has_heading)
            if section.title:
                parts.append(self._heading(3 if is_minor else 2, section))
                has_heading = True
            parts += self._body(section)
        return "\n\n".join(filter(None, parts))

    def _heading(self, depth: int, section: Section) -> str:
        aside = f" <small>{escaped(section.aside).strip()}</small>" if section.aside.strip() else ""
        heading_id = f" {{#{self._ids[section.anchor]}}}" if section.anchor in self._ids else ""
        title = escaped(section.title).strip() or "…"
        return f"{'#' * depth} {_icon(section.picture)}{title}{aside}{heading_id}"

    def _body(self, section: Section) -> list[str]:
        section = _as_table(section)
        if section.columns:
            return [self._table(section)]
        lines = _with_counters_run_on(section.lines)
        if section.id in _PEOPLE:  # Their look comes first, and then what a GM picks out at a glance.
            lines[1:] = [replace(each, kind="item") if each.lead else each for each in lines[1:]]
        text = "\n\n".join(self._paragraphs(lines, is_rolled_on=section.id in _ROLLED_ON))
        return [f"::: {_BOXES[section.id]}\n{text}\n:::" if text and section.id in _BOXES else text]

    def _paragraphs(self, lines: Sequence[Line], *, is_rolled_on: bool) -> Iterator[str]:
        """Yield paragraphs and lists. A note that follows a numbered line belongs to it."""

        def kind_of(line: Line) -> str:
            return "numbered" if is_rolled_on and _NUMBERED_LEAD.match(line.lead) else line.kind

        is_in_list = False
        for kind, group in groupby(lines, kind_of):
            if kind == "item":
                yield "\n".join(self._item(line) for line in group)
            elif kind == "sign":
                yield "\n>\n".join(f"> {as_line(self._words(line))}" for line in group)
            elif kind == "numbered":
                yield "\n".join(self._numbered(line) for line in group)
            else:
                indent = "   " if is_in_list and kind == "note" else ""
                yield from (indent + as_line(words) for line in group if (words := self._words(line)))
            is_in_list = kind == "numbered"

    def _words(self, line: Line) -> str:
        lead, text = inline_markdown(line.lead, self._ids), inline_markdown(line.text, self._ids)
        if text and line.kind == "note":
            text = f"*{text}*"
        others = (escaped(each).strip() for each in (line.value, *line.cells))
        words = join_nonempty(" ", lead and f"**{lead}**", *others, text, escaped(marks_text(line.marks)))
        return words and _icon(line.picture) + words

    def _item(self, line: Line) -> str:
        if line.marks == boxes(1):
            lead = line.lead if line.lead[-1:] in ".:" else joined("", (line.lead, "."))
            return f"- [ ] {self._words(replace(line, lead=lead, marks=None))}"
        return f"- {as_line(self._words(line))}"

    def _numbered(self, line: Line) -> str:
        number = line.lead.partition(" ")[0]
        rest = replace(line, lead=excerpt(line.lead, len(number) + 1, len(line.lead)))
        return f"{number} {as_line(self._words(rest))}"

    def _table(self, section: Section) -> str:
        rows = [
            [escaped(column.name) for column in section.columns],
            [_ALIGNMENTS[column.align] for column in section.columns],
            *([inline_markdown(cell, self._ids) for cell in row.cells] for row in section.lines),
        ]
        return "\n".join(f"| {' | '.join(row)} |" for row in rows)
