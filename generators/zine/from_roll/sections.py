"""A view's sections, which are cut and packed for fixed pages, in the shapes that suit flowing prose."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from msgspec.structs import replace

from ...model.labels import Words
from ...views.marking import UNKNOWN_PAGE, excerpt, joined, marked, spans_of
from ...views.parts import Chapter, Column, KeyedMap, Line, Section, join_nonempty
from ...words import upper_first

# By the id of a section.
BOXES = {
    **dict.fromkeys(("clue", "solution", "room-trap", "room-special"), "note"),
    "room-creature": "monster",
}
_OPENINGS = ("begin", "town", "site", "travel")  # The chapter's own heading stands for theirs.
_INTRODUCED = ("person", "npc", "suspect", "site")  # Their first line stays a paragraph.
_LEFT_OUT = ("contents",)  # A zine lists its own.


def _joined_up(sections: Sequence[Section]) -> list[Section]:
    """Return the sections with each table and box in one piece, where the view cut it up for pages."""
    whole: list[Section] = []
    for section in sections:
        goes_on = section.columns or section.id in ("site", "wandering", "room-creature")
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
    text = joined("", (upper_first(first.text[:1]), excerpt(first.text, 1, len(first.text))))
    opening = replace(first, lead="", text=text, picture="")
    return replace(section, title=first.lead[:-1], picture=first.picture, lines=(opening, *rest))


def _with_counters_run_on(section: Section, words: Words) -> Section:
    """Return a creature with its health after its other numbers, since neither is long as text."""
    lines: list[Line] = []
    for line in section.lines:
        if line.marks and line.marks.kind == "counters":
            if not line.lead and " " not in line.text and lines and not lines[-1].marks:
                before = lines.pop()
                line = replace(before, text=join_nonempty(" · ", before.text, line.text), marks=line.marks)
            if line.text.endswith(".") and line.marks and all(line.marks.labels):
                line = replace(line, text=joined(" ", (line.text, words.hp)))
        lines.append(line)
    return replace(section, lines=tuple(lines))


def _with_lists(section: Section) -> Section:
    """Return the section with each run of labeled paragraphs as a list, to be taken in at a glance."""
    if section.id in (*BOXES, "wandering", "rumors"):
        return section
    start = 1 if section.id in _INTRODUCED else 0
    lines = list(section.lines[:start])
    for is_labeled, group in groupby(
        section.lines[start:], lambda line: line.kind == "text" and line.lead != ""
    ):
        run = list(group)
        lines += (replace(each, kind="item") for each in run) if is_labeled and len(run) > 1 else run
    return replace(section, lines=tuple(lines))


def _without_page_column(section: Section) -> Section:
    """Return an index whose names have their pages, as a zine's links do."""
    rows = [row.cells for row in section.lines]
    if not section.columns or not all(row[-1] == UNKNOWN_PAGE and spans_of(row[-1]) for row in rows):
        return section
    lines = (
        Line(
            "row", cells=(joined("", (name, marked(UNKNOWN_PAGE, page_of=spans_of(page)[0].page_of))), *rest)
        )
        for name, *rest, page in rows
    )
    return replace(section, columns=section.columns[:-1], lines=tuple(lines))


def _with_price_table(section: Section) -> Iterator[Section]:
    """Yield a town's prices as a table of two abreast, and then the rest."""
    line = section.lines[0] if section.id == "market" and section.lines else Line()
    prices = [line.text[each.start : each.end] for each in spans_of(line.text) if each.key]
    if line.lead or not prices:
        yield section
        return
    cells = [price.rpartition("\N{NO-BREAK SPACE}")[::2] for price in prices] + [("", "")]
    half = len(cells) // 2
    rows = tuple(Line("row", cells=(*cells[row], *cells[half + row])) for row in range(half))
    # Set to the right, a price would stand nearer to the next column's thing than to its own.
    columns = (Column("", 0.4), Column(section.aside, 0.1)) * 2
    yield replace(section, aside="", columns=columns, lines=rows)
    yield Section(section.id, "", section.lines[1:])


def die_columns(sides: int, title: str) -> tuple[Column, Column]:
    return Column(f"d{sides}", 0.1, "center"), Column(title, 0.9)


def _with_results_as_table(section: Section) -> Section:
    """Return the numbered results of a die as a table, with the die at its head."""
    if not section.lines or any(line.kind != "entry" for line in section.lines):
        return section
    rows = tuple(
        Line("row", cells=(line.number, join_nonempty(" ", line.lead, line.text))) for line in section.lines
    )
    return replace(section, columns=die_columns(len(rows), section.title), lines=rows)


def sections_of(chapter: Chapter | KeyedMap, words: Words) -> list[Section]:
    """Return a chapter's sections. The first is the chapter's own, under its heading, and may be empty."""
    blocks = (
        chapter.blocks
        if isinstance(chapter, KeyedMap)
        else [block for band in chapter.bands for block in band.blocks]
    )
    sections: list[Section] = []
    for section in _joined_up([each for block in blocks for each in block if each.id not in _LEFT_OUT]):
        section = _with_results_as_table(_without_page_column(_with_name_as_title(section)))
        sections += map(_with_lists, _with_price_table(_with_counters_run_on(section, words)))
    if sections and (sections[0].id in _OPENINGS or not sections[0].title):
        return sections
    if sections and sections[0].id == "problem":  # Links to the mystery lead to its chapter.
        return [
            Section("", "", (), anchor=sections[0].anchor),
            replace(sections[0], anchor=""),
            *sections[1:],
        ]
    return [Section("", "", ()), *sections]
