"""The parts that sheets, cards, handouts and zines are all built from."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from .. import maps
from ..mechanics.marks import Marks


class Line(Struct, frozen=True):
    """text: a paragraph. note: the same in italics. sign: to be read aloud. item: a ruled line.

    track: a large `value` and its marks. stats: `cells` as names and values in turn. row: a table's `cells`.
    """

    kind: Literal["text", "note", "sign", "item", "entry", "track", "stats", "row"] = "text"
    lead: str = ""
    text: str = ""
    value: str = ""
    number: str = ""
    cells: tuple[str, ...] = ()
    marks: Marks | None = None
    field: str = ""  # Its name on a fillable sheet.


class Column(Struct, frozen=True):
    name: str
    share: float
    align: Literal["left", "center", "right"] = "left"


class Section(Struct, frozen=True):
    """Lines under a heading. A `major` one opens a thing of its own, such as a creature or a hoard."""

    id: str
    title: str
    lines: tuple[Line, ...]
    aside: str = ""
    major: bool = False
    columns: tuple[Column, ...] = ()


# Sections that belong together, and are parted only when they are too long for a column.
Block = tuple[Section, ...]


class Band(Struct, frozen=True):
    """Blocks in so many columns, across the page."""

    blocks: list[Block]
    columns: int = 2


class Chapter(Struct, frozen=True):
    """It starts a page. Of its `sizes`, the largest that takes the fewest pages is used."""

    title: str
    bands: list[Band]
    subtitle: str = ""
    sizes: tuple[float, ...] = (9.5, 9)
    notes: bool = False  # Whether room that is left at its end is ruled.


class KeyedMap(NamedTuple):
    """A map, and the text that is printed with it."""

    title: str
    subtitle: str
    blocks: list[Block]
    for_players: bool
    # Given a width and height in mm: the map as large as fits, or in as few tiles as keep it legible.
    draw_sheets: Callable[[float, float], list[maps.Sheet]]
    draw_whole: Callable[[], str]  # One SVG, however large.


def paragraph(lead: str, text: str, marks: Marks | None = None, field: str = "") -> Line:
    """A paragraph that opens with its name in bold."""
    stop = "." if lead and (text or marks) and lead[-1] not in ".!?:" else ""
    return Line("text", lead + stop, text, marks=marks, field=field)


def condensed(block: Block) -> Block:
    """The lesser headings run into their first lines, which takes less room."""
    sections = []
    for section in block:
        if section.title and not section.major and section.lines and not section.lines[0].lead:
            first = paragraph(section.title, section.lines[0].text)
            section = Section(section.id, "", (first, *section.lines[1:]))
        sections.append(section)
    return tuple(sections)


def run_together(block: Block) -> Block:
    """Tighter still: plain paragraphs that follow each other run on as one."""
    sections = []
    for section in condensed(block):
        lines: list[Line] = []
        for line in section.lines:
            if lines and all(each.kind == "text" and not each.marks for each in (lines[-1], line)):
                run = " ".join(filter(None, (lines[-1].text, line.lead, line.text)))
                lines[-1] = replace(lines[-1], text=run)
            else:
                lines.append(line)
        sections.append(replace(section, lines=tuple(lines)))
    return tuple(sections)


def paragraphs(text: str, lead: str = "") -> list[Line]:
    found = [part.strip() for part in text.splitlines() if part.strip()]
    return [paragraph("" if place else lead, part) for place, part in enumerate(found)]


def ruled_lines(number: int, field: str = "") -> list[Line]:
    return [Line("item", field=f"{field}-{place}" if field else "") for place in range(1, number + 1)]


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[:most].rsplit(' ', 1)[0].rstrip(',;:.')}…"
