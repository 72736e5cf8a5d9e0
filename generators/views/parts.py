"""The parts that sheets, cards, handouts and zines are all built from."""

from collections.abc import Callable, Mapping
from types import MappingProxyType
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from .. import maps
from ..mechanics.marks import Marks
from ..model.labels import Words
from .marking import excerpt, joined, marked

ALLY_MARK = "+"  # Before the name of each further creature of a mixed group.


class Line(Struct, frozen=True):
    """One paragraph or row of a section, which opens with its `lead` in bold. Its `kind` is one of:

    text: a paragraph. note: the same in italics. sign: to be read aloud. item: a ruled line.
    entry: a numbered result of a rule's table. track: a large `value` and its marks.
    stats: `cells` as names and values in turn. row: a table's `cells`.
    """

    kind: Literal["text", "note", "sign", "item", "entry", "track", "stats", "row"] = "text"
    lead: str = ""
    text: str = ""
    value: str = ""
    number: str = ""
    cells: tuple[str, ...] = ()
    icon: str = ""  # Of a weapon or a piece of gear on a sheet.
    figure: str = ""  # The number or die that a sheet draws large, in a shape.
    marks: Marks | None = None
    field: str = ""  # Its name on a fillable sheet.
    # What it shows, for the marks in HTML: an entry's number, a part, and keys with spaces between.
    entry: int | None = None
    part: str = ""
    key: str = ""
    figures: bool = False  # Whether its numbers and dice stand out.
    alt: str = ""  # The word that its `icon` stands for, where that is printed in a paragraph's margin.
    picture: str = ""  # An icon before its words, on the GM's pages. It is left out where room is short.
    dice: tuple[str, ...] = ()  # The die that is drawn round its number, or before each of its cells.


class Column(Struct, frozen=True):
    name: str
    share: float  # Of the table's width.
    align: Literal["left", "center", "right"] = "left"


class Section(Struct, frozen=True):
    """Lines under a heading. A `major` one opens a thing of its own, such as a creature or a hoard."""

    id: str
    title: str
    lines: tuple[Line, ...]
    aside: str = ""
    major: bool = False
    columns: tuple[Column, ...] = ()
    ornament: str = ""  # The drawing that follows its title on a sheet.
    essential: bool = False  # Of a rule: no layout leaves it out.
    entry: int | None = None  # These two are as a line's.
    part: str = ""
    icon: str = ""  # Before its title.
    title_size: float = 0  # In points, where a card fits its title to the room.
    picture: str = ""  # As a line's.
    display: bool = False  # Whether its title is in the display type, at the height of a plain one.
    anchor: str = ""  # What links and page numbers know it by.


# Sections that belong together, and are split only when they are too long for a column.
Block = tuple[Section, ...]


class Band(Struct, frozen=True):
    """Blocks in so many columns, across the page."""

    blocks: list[Block]
    columns: int = 2
    tight: bool = False  # Whether a block runs on into the next column, rather than move there whole.


class Chapter(Struct, frozen=True):
    """Bands that start on a new page. The largest of the type `sizes` with the fewest pages is used."""

    title: str
    bands: list[Band]
    subtitle: str = ""
    sizes: tuple[float, ...] = (9.5, 9)
    notes: bool = False  # Whether room that is left at its end is ruled.
    may_grow: bool = False  # Whether a list of several pages may take a few more for its pictures.
    maps: tuple[str, ...] = ()  # In Markdown, the files that are shown under its title.


class MapLink(NamedTuple):
    anchor: str
    label: str


class KeyedMap(NamedTuple):
    """A map, and the text that is printed with it."""

    title: str
    subtitle: str
    blocks: list[Block]
    for_players: bool
    # Given a width and height in mm: the map as large as fits, or in as few tiles as keep it legible.
    draw_sheets: Callable[[float, float], list[maps.MapSheet]]
    draw_whole: Callable[[], str]  # One SVG, however large.
    words: Words
    title_key: str = ""
    title_part: str = ""
    map_height: float = 150  # In mm, where the key leaves room for it.
    links: Mapping[str, MapLink] = MappingProxyType({})  # By the key of a spot on the map.
    drawn_from: object = None  # All that the drawing depends on, so that a preview may reuse its pages.
    on_spread: bool = False  # In a booklet, whether it starts on a left-hand page.


def paragraph(
    lead: str, text: str, marks: Marks | None = None, field: str = "", *, part: str = "", key: str = ""
) -> Line:
    """Return a paragraph that opens with its name in bold."""
    if lead and (text or marks) and lead[-1] not in ".!?:":
        lead = joined("", (lead, "."))
    return Line("text", lead, text, marks=marks, field=field, part=part, key=key)


def of_entry(number: int, block: Block) -> Block:
    """Return the block, marked as showing the entry of this number."""
    return tuple(replace(section, entry=number) for section in block)


def belongs_to_last(section: Section) -> bool:
    """Return whether a section is a further part of the room or place before it, and so stays with that."""
    return not section.title and section.id.startswith(("room", "person", "clue", "suspect"))


def with_texts(section: Section, change: Callable[[str], str]) -> Section:
    """Return the section with each text of its lines changed."""
    lines = (
        replace(line, lead=change(line.lead), text=change(line.text), cells=tuple(map(change, line.cells)))
        for line in section.lines
    )
    return replace(section, lines=tuple(lines))


def inline(line: Line, text: str) -> str:
    """Return text that stands for a line within another, with that line's marks."""
    return marked(text, part=line.part, key=line.key)


def within(part: str, line: Line) -> Line:
    """Return the line marked as of a larger part, or of none. Its own marks move to its words."""
    return replace(line, lead=inline(line, line.lead), text=inline(line, line.text), part=part, key="")


def condensed(block: Block) -> Block:
    """Return the block with its minor headings run into their first lines, which takes less room."""
    sections = []
    for section in block:
        if section.title and not section.major and section.lines and not section.lines[0].lead:
            old, *rest = section.lines
            first = replace(paragraph(section.title, old.text, part=old.part, key=old.key), entry=old.entry)
            section = Section(
                section.id, "", (first, *rest), entry=section.entry, part=section.part, anchor=section.anchor
            )
        sections.append(section)
    return tuple(sections)


def _run_on(first: Line, second: Line) -> Line:
    before, added = within("", first), inline(second, join_nonempty(" ", second.lead, second.text))
    return replace(before, text=join_nonempty(" ", before.text, added))


def run_together(block: Block) -> Block:
    """Return the block condensed, and with plain paragraphs that follow each other joined into one."""
    sections = []
    for section in condensed(block):
        lines: list[Line] = []
        for line in section.lines:
            opens_ally = line.lead.startswith(ALLY_MARK)
            if (
                lines
                and not opens_ally
                and all(each.kind == "text" and not each.marks for each in (lines[-1], line))
            ):
                lines[-1] = _run_on(lines[-1], line)
            else:
                lines.append(line)
        sections.append(replace(section, lines=tuple(lines)))
    return tuple(sections)


def with_small_counters(block: Block) -> Block:
    """Return the block with a number in each of its counters, in place of boxes."""

    def small(line: Line) -> Line:
        if not (line.marks and line.marks.kind == "counters" and line.marks.inner):
            return line
        labels = tuple(label or str(line.marks.inner) for label in line.marks.labels)
        return replace(line, marks=replace(line.marks, labels=labels, inner=0))

    return tuple(replace(section, lines=tuple(map(small, section.lines))) for section in block)


def with_counters_as_text(block: Block) -> Block:
    """Return the block with the numbers of its counters in brackets, at the end of the paragraph before."""
    sections = []
    for section in with_small_counters(block):
        lines: list[Line] = []
        for line in section.lines:
            if line.marks and line.marks.kind == "counters" and all(line.marks.labels):
                line = replace(line, text=" ".join(f"[{label}]" for label in line.marks.labels), marks=None)
                if lines and lines[-1].kind == "text" and not lines[-1].marks:
                    line = _run_on(lines.pop(), line)
            lines.append(line)
        sections.append(replace(section, lines=tuple(lines)))
    return tuple(sections)


def paragraphs(text: str, lead: str = "", *, part: str = "", key: str = "") -> list[Line]:
    """Return a paragraph for each line of text. Only the first has the lead."""
    texts = [line.strip() for line in text.splitlines() if line.strip()]
    return [
        paragraph(lead if index == 0 else "", each, part=part, key=key) for index, each in enumerate(texts)
    ]


def ruled_lines(count: int, field: str = "") -> list[Line]:
    """Return empty lines to write on. With `field`, they are fillable as FIELD-1, FIELD-2 and so on."""
    return [Line("item", field=f"{field}-{number}" if field else "") for number in range(1, count + 1)]


def shortened(text: str, max_length: int) -> str:
    """Return the text. If it is too long, it is cut at a space and ends in an ellipsis."""
    if len(text) <= max_length:
        return text
    kept = text[:max_length].rsplit(" ", 1)[0].rstrip(",;:.")
    return joined("", (excerpt(text, 0, len(kept)), "…"))


def join_nonempty(separator: str, *texts: str) -> str:
    return joined(separator, (text for text in texts if text))
