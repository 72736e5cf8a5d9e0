"""What the GM's pages and a zine's blocks share with the sheets: display type, ornaments and drawn dice."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from .parts import Block, Line, Section

_SIDES = ("4", "6", "8", "10", "12", "20")
_DIE = re.compile(rf"\d?d({'|'.join(_SIDES)})")
_TABLES_OF_DICE = ("creature-numbers", "prices")


def with_picture(block: Block, icon: str, *, small: bool = False) -> Block:
    """Return the block with an icon: beside its title and any stat line, or if `small` before its title."""
    first, *rest = block
    if not small and first.major and first.lines and first.lines[0].kind == "stats":
        return (replace(first, lines=(replace(first.lines[0], picture=icon), *first.lines[1:])), *rest)
    return (replace(first, picture=icon), *rest)


def has_pictures(sections: Iterable[Section]) -> bool:
    return any(section.picture or any(line.picture for line in section.lines) for section in sections)


def _without_pictures(section: Section) -> Section:
    if not has_pictures([section]):
        return section
    return replace(section, picture="", lines=tuple(replace(line, picture="") for line in section.lines))


def _with_dice_in_cells(row: Line) -> Line:
    *cells, _ = row.cells  # The last may be a price that is rolled.
    dice = (*(f"d{found[1]}" if (found := _DIE.fullmatch(cell)) else "" for cell in cells), "")
    return replace(row, dice=dice) if any(dice) else row


def _with_dice(section: Section) -> Section:
    """Return a table with its dice drawn. A rule's results are faces of a die if there is one for each."""
    if section.id in _TABLES_OF_DICE:
        return replace(section, lines=tuple(map(_with_dice_in_cells, section.lines)))
    numbers = [line.number for line in section.lines if line.kind == "entry"]
    sides = str(len(numbers))
    if sides not in _SIDES or numbers != [str(face + 1) for face in range(len(numbers))]:
        return section

    def face(line: Line) -> Line:
        if line.kind != "entry":
            return line
        if sides == "6":
            return replace(line, figure=f"pips-{line.number}")
        return replace(line, dice=(f"d{sides}",))

    return replace(section, lines=tuple(map(face, section.lines)))


def plain(block: Block) -> Block:
    """Return the block as it takes the least room."""
    return tuple(map(_without_pictures, block))


def dressed(block: Block, ornament: str, *, pictures: bool) -> Block:
    """Return the block under a heading in the display type, and with or without its icons and dice."""
    sections = tuple(map(_with_dice, block)) if pictures else plain(block)
    if not sections or not sections[0].title:
        return sections
    first, *rest = sections
    return (replace(first, display=True, ornament="" if first.major else ornament), *rest)
