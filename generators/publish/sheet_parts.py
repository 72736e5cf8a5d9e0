"""What whole and half sheets share: ornaments, further faces, and the choice of rules."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from ..errors import mention
from ..press.sizes import Size
from ..views.parts import Section, ruled_lines, shortened
from ..views.reference import rule_name
from ..views.sheet import CharacterSheet
from .faces import (
    Face,
    Frame,
    LeftOut,
    column_frames,
    inset,
)
from .measure import MM_PER_POINT, RULED_LINE_HEIGHT
from .panels import Panel
from .sheet_head import MAX_NAME_LENGTH, HeadSize

WHOLE_SHEET_HINT = f"{mention('layout')} sheet has more room."
MIN_FONT_SIZE = 8.0
_NOTES_HEADING = 2.7  # In ems, with the gap before it.
_MAX_OPTIONAL_RULES = 16  # The most that are tried, where not all of them fit.


def with_ornaments(sheet: CharacterSheet) -> CharacterSheet:
    """Return the sheet with its game's rule after each heading, and dice for the rolls of a d6 table."""
    sections = tuple(replace(section, ornament=sheet.look.rule) for section in sheet.sections)
    reference = tuple(replace(_with_pips(rule), ornament=sheet.look.rule) for rule in sheet.reference)
    return replace(sheet, sections=sections, reference=reference)


def _with_pips(rule: Section) -> Section:
    first, *rows = rule.lines
    if "".join(row.number for row in rows) != "123456":
        return rule
    return replace(rule, lines=(first, *(replace(row, figure=f"pips-{row.number}") for row in rows)))


def lines_for_notes(sheet: CharacterSheet, height: float, font_size: float, field: str) -> list[Section]:
    """Return a section of as many ruled lines as fit in so many mm, if any do."""
    count = int((height / (font_size * MM_PER_POINT) - _NOTES_HEADING) / RULED_LINE_HEIGHT)
    lines = tuple(ruled_lines(count, field))
    return [Section("lines", sheet.words.notes, lines, ornament=sheet.look.rule)] if lines else []


def panel_frame(section: Section, panel: Panel, x: float, y: float, font_size: float) -> Frame:
    return Frame(x, y, panel.width, panel.height, font_size, [section], panel)


def ever_fewer(rules: Sequence[Section], always: Collection[str] = ()) -> Iterator[tuple[Section, ...]]:
    """Yield all the rules, then fewer and fewer, down to the essential ones and those `always` kept."""
    yield tuple(rules)
    optional = [rule.id for rule in rules if not rule.essential and rule.id not in always]
    for kept in reversed(range(min(len(optional), _MAX_OPTIONAL_RULES))):
        dropped = set(optional[kept:])
        yield tuple(rule for rule in rules if rule.id not in dropped)


def rules_not_in(shown: Sequence[Section], sheet: CharacterSheet) -> list[Section]:
    ids = {rule.id for rule in shown}
    return [rule for rule in sheet.reference if rule.id not in ids]


def left_out_of(sheet: CharacterSheet, shown: Sequence[Section], hint: str) -> LeftOut | None:
    names = tuple(map(rule_name, rules_not_in(shown, sheet)))
    owner = shortened(sheet.name, MAX_NAME_LENGTH) or "the blank sheet"
    return LeftOut(owner, names, hint) if names else None


def later_face_columns(
    face_size: Size, metrics: HeadSize, footer: float, columns: int, font_size: float
) -> Iterator[Frame]:
    """Yield the columns of the faces after the first, without end."""
    area = inset(face_size, metrics.side, metrics.top + 13, footer)
    while True:
        yield from column_frames(area, columns, 7, font_size)


def later_faces(frames: list[Frame], about: dict[str, Any], face_size: Size, columns: int) -> list[Face]:
    about = about | {"first": False, "name_size": min(15.0, about["name_size"])}
    starts = range(0, len(frames), columns)
    return [Face("sheet", *face_size, frames[start : start + columns], about) for start in starts]
