"""Planning a character's card: a shield beside the name, a die for each stat, and then the rest as text."""

from typing import Any

from msgspec.structs import replace

from ..press.sizes import Size
from ..views.parts import Block, Section, condensed, run_together
from ..views.roster import character_card
from ..views.sheet import CharacterSheet
from . import measure
from .card_rows import (
    MAX_SIZE_WITHOUT_ART,
    Column,
    Picture,
    Row,
    card_face,
    card_scale,
    pictured,
    side_by_side,
)
from .cards import continued_faces, front_column
from .faces import Face
from .measure import MM_PER_POINT
from .sheet_parts import WHOLE_SHEET_HINT, left_out_of

# The shield's size on a poker card, and the type's. The picture gives way before the words do.
_STEPS = ((22, 10), (22, 9), (20, 8.5), (18, 8), (15, 8), (14, 7.5), (12, 7.25), (12, 7), (8, 7))
_LAST_STEP = (7, 7)  # It has no dice.
_MAX_DIE = 11.6
_MIN_DIE = 9.6


def _stats(section: Section, column: Column, size: float, largest_die: float, art: bool) -> Row:
    """Return the stats in dice, if there is room for those, or else as a plain table."""
    width = column.area.width / len(section.columns)
    die = min(largest_die, width * 1.08)
    font_size = die * 0.7
    room = 0.8 / (0.7 * MM_PER_POINT)  # In ems, within a die.
    names = (measure.text_width(each.name, "caps") * 0.9 for each in section.columns)
    values = (measure.text_width(cell, "figure") * 1.75 for cell in section.lines[0].cells)
    if die < _MIN_DIE or max(*names, *values) > room:
        return column.text([section], size, gap=0.4)
    text = column.row(
        [replace(section, lines=(replace(section.lines[0], figures=True),))],
        font_size,
        2.8 * font_size * MM_PER_POINT,
    )
    lefts = (column.area.x + width * (place + 0.5) - die / 2 for place in range(len(section.columns)))
    dice = Row(
        die, pictures=[Picture("drawing", "card-hexagon", x, 0, die) for x in lefts], gap=0.3, give=1.4
    )
    return side_by_side(dice, text) if art else side_by_side(Row(text.height, gap=0.3, give=1.4), text)


def _head(
    block: Block, icon: str, column: Column, shield: float, size: float, art: bool, in_dice: bool
) -> list[Row]:
    who, stats = block[:2]
    beside = column.narrowed(0, shield + 1) if art else column
    head = beside.title(replace(who, lines=who.lines[-1:]), min(22, 6 + shield * 0.75), size=size)
    if art:
        x = column.area.right - shield
        pictures = pictured(icon, who.lines[-1].text, x, 0, shield, "card-shield", 0.6)
        head = side_by_side(head, Row(shield, pictures=pictures))
    die = max(_MIN_DIE, min(_MAX_DIE, shield * 0.6)) if in_dice else 0
    return [head, _stats(stats, column, size, die, art)]


def _faces(block: Block, icon: str, card: Size, about: dict[str, Any], attempt: int, art: bool) -> list[Face]:
    column, who = front_column(card, attempt), block[0]
    long_name = (replace(who, title="", major=False, lines=who.lines[:-1]),) if who.lines[:-1] else ()
    body = condensed((*long_name, *block[2:]))
    tries = [(step, body) for step in _STEPS if art or step[1] <= MAX_SIZE_WITHOUT_ART] + [
        (step, run_together(body)) for step in (_STEPS[-1], _LAST_STEP)
    ]
    for (shield, size), sections in tries:
        head = _head(block, icon, column, shield * card_scale(card), size, art, (shield, size) != _LAST_STEP)
        rows = [*head, column.text(sections, size, gap=0.3, give=1.6)]
        if column.spare(rows) >= 0:
            return [card_face("card", card, column.place(rows + column.ruled(rows, size)), about)]
    shield, size = _STEPS[-2]
    head = _head(block, icon, column, shield * card_scale(card), size, art, in_dice=True)
    return continued_faces(head, body, who.title, card, about, attempt)


def character_card_faces(
    sheet: CharacterSheet, icon: str, card: Size, about: dict[str, Any], attempt: int, *, art: bool
) -> list[Face]:
    """Return a character's cards, which carry only the essential rules."""
    first, *others = _faces(character_card(sheet, complete=True), icon, card, about, attempt, art)
    essential = [rule for rule in sheet.reference if rule.essential]
    return [replace(first, left_out=left_out_of(sheet, essential, WHOLE_SHEET_HINT)), *others]
