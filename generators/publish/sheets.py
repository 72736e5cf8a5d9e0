"""Planning a character's pages: a whole sheet, or half of one."""

from collections.abc import Iterator, Sequence
from itertools import chain, product
from typing import Any, NamedTuple

from msgspec.structs import replace

from ..press.sizes import Rect, Size
from ..views.parts import Block, Section, join_nonempty, paragraphs, shortened
from ..views.reference import under_one_heading, with_table_inline
from ..views.roster import compact_section
from ..views.sheet import CharacterSheet
from . import measure
from .faces import (
    Face,
    Frame,
    balance_columns,
    column_frames,
    fill_frames,
    inset,
    ruled_notes,
    usable_fraction,
)
from .measure import MM_PER_POINT, stack_height

_MIN_FONT_SIZE = 8.0
_LEFT, _RIGHT = 0, 1
# By a section's id. Any other goes where it evens out the two columns.
_FIXED_COLUMNS = {"health": _LEFT, "attacks": _LEFT, "armor": _LEFT, "gear": _RIGHT}
_USUALLY_RIGHT = ("gear", "person", "notes")
_HALF_COLUMNS = 3
# What moves to a second page first, when one can't hold it all.
_OVERFLOW_ORDER = (
    "spells",
    "notes",
    "talents",
    "person",
    "features",
    "specialties",
    "gear",
    "attacks",
    "armor",
    "health",
)
_MAX_SPELLS_TO_SQUEEZE_IN = 8  # More spells go to a second page before anything else is shortened.
_MAX_UNSPLIT_RULE_LINES = 8
_MAX_NAME_LENGTH = 70
_MAX_ROLE_LENGTH = 90
_MAX_PLAYER_LENGTH = 26


class SheetMetrics(NamedTuple):
    """The measures of one layout, in mm and points. faces.css places the head by these."""

    name: str
    side: float
    top: float
    name_size: float
    head: float
    stats: float
    sizes: tuple[float, ...]


_WHOLE = SheetMetrics(
    "whole", side=13, top=10, name_size=29, head=22, stats=23, sizes=(10, 9.5, 9, 8.5, _MIN_FONT_SIZE)
)
_HALF = SheetMetrics(
    "half", side=10, top=7, name_size=19, head=14.5, stats=12.5, sizes=(9, 8.5, _MIN_FONT_SIZE)
)


class _FirstPage(NamedTuple):
    """One way to fill the first page of a whole sheet."""

    sheet: CharacterSheet
    reference: tuple[Section, ...]  # The rules at its foot.
    moved: tuple[str, ...] = ()  # The ids of the sections that go to the next page.


def _plan_head(
    sheet: CharacterSheet, metrics: SheetMetrics, face_size: Size, footer: float
) -> tuple[dict[str, Any], Rect, list[Section]]:
    """Return the head's data, the area below it, and the notes, with any text too long for the head."""
    top = metrics.top + metrics.head + metrics.stats + (8 if metrics is _WHOLE else 4.5)
    area = inset(face_size, metrics.side, top, footer)
    name = shortened(sheet.name, _MAX_NAME_LENGTH)
    name_width = measure.text_width(name, "title") * 1.06 or 1
    name_size = min(metrics.name_size, (area.width - 52) / MM_PER_POINT / name_width)
    notes = paragraphs(sheet.name, "Name") if name != sheet.name else []
    role = join_nonempty(" · ", sheet.role, sheet.background)
    if len(role) > _MAX_ROLE_LENGTH:
        notes += paragraphs(role, "Background")
        sheet = replace(sheet, role=shortened(sheet.role, _MAX_ROLE_LENGTH), background="")
    if len(sheet.player) > _MAX_PLAYER_LENGTH:
        notes += paragraphs(sheet.player, "Player")
        sheet = replace(sheet, player=shortened(sheet.player, _MAX_PLAYER_LENGTH))
    notes += sheet.notes
    about = {
        "sheet": sheet,
        "name": name,
        "name_size": max(6.0, name_size),
        "cut": metrics._asdict(),
        "first": True,
    }
    return about, area, [Section("notes", "Notes", tuple(notes))] if notes else []


def _fill_two_columns(sections: Sequence[Section], frames: list[Frame]) -> float:
    """Put fighting on the left, gear on the right and the rest where it evens them out. Return the height."""
    width, font_size = frames[0].width, frames[0].size
    gap = measure.SECTION_GAP * font_size * MM_PER_POINT
    heights = [stack_height([section], width, font_size) + gap for section in sections]
    allowed = [
        (_FIXED_COLUMNS[each.id],) if each.id in _FIXED_COLUMNS else (_LEFT, _RIGHT) for each in sections
    ]
    usual = [_RIGHT if section.id in _USUALLY_RIGHT else _LEFT for section in sections]

    def cost(sides: tuple[int, ...]) -> float:
        tallest = max(
            sum(height for height, side in zip(heights, sides, strict=True) if side == column)
            for column in (_LEFT, _RIGHT)
        )
        displaced = sum(side != usual_side for side, usual_side in zip(sides, usual, strict=True))
        return tallest + 3 * displaced

    best = min(product(*allowed), key=cost)
    for column, frame in enumerate(frames):
        in_column = [section for section, side in zip(sections, best, strict=True) if side == column]
        frame.sections = sorted(in_column, key=lambda section: section.id not in _FIXED_COLUMNS)
    return max(frame.filled for frame in frames)


def _reference_frames(reference: Sequence[Section], area: Rect, usable: float) -> list[Frame]:
    """Return the rules at the foot of the area, under a heading. A long table may change columns."""
    blocks: list[Block] = []
    for rule in reference:
        if len(rule.lines) > _MAX_UNSPLIT_RULE_LINES:
            middle = len(rule.lines) // 2
            blocks += [(replace(rule, lines=half),) for half in (rule.lines[:middle], rule.lines[middle:])]
        else:
            blocks.append((rule,))
    frames = column_frames(area, 3, 5, _MIN_FONT_SIZE)
    height = balance_columns(blocks, frames) / usable + 0.5
    top = area.bottom - height
    heading = Frame(area.x, top - 5.5, area.width, 5.5, 9, [Section("rules", "At the table", ())])
    return [heading, *(replace(frame, y=top, height=height + 1) for frame in frames)]


def _with_notes(frames: list[Frame], area: Rect, usable: float) -> list[Frame]:
    """Return the two columns with ruled lines in the room that is left: across the page, or under each."""
    font_size = frames[0].size
    short, tall = sorted(frames, key=lambda frame: frame.filled)
    top = area.y + tall.filled / usable + 3
    notes_across = ruled_notes(area.bottom - top + 3, font_size, "notes")
    if notes_across and tall.filled - short.filled < 32:
        above = [replace(frame, height=top - frame.y) for frame in frames]
        return [*above, Frame(area.x, top, area.width, area.bottom - top + 1, font_size, notes_across)]
    for field, frame in (("notes", short), ("more-notes", tall)):
        frame.sections += ruled_notes(area.height * usable - frame.filled, font_size, field)
    return frames


def _fit_sections(sections: Sequence[Section], area: Rect, usable: float) -> list[Frame]:
    """Return frames in the largest type that fits, or none. The larger sizes must leave room for notes."""
    for font_size in _WHOLE.sizes:
        frames = column_frames(area, 2, 7, font_size)
        height = _fill_two_columns(sections, frames)
        if font_size > 9:
            height += 24
        if height <= area.height * usable - 0.5 or not sections:
            return _with_notes(frames, area, usable)
    return []


def _first_page_choices(full: CharacterSheet, brief: CharacterSheet) -> Iterator[_FirstPage]:
    """Yield what to try, best first."""
    inline = tuple(map(with_table_inline, full.reference))
    shortened_pages = [
        _FirstPage(full, inline),
        _FirstPage(brief, inline),
        _FirstPage(brief, brief.reference),
    ]
    spells_moved = [_FirstPage(full, full.reference, ("spells",)), _FirstPage(brief, inline, ("spells",))]
    yield _FirstPage(full, full.reference)
    if full.character and len(full.character.spells) > _MAX_SPELLS_TO_SQUEEZE_IN:
        yield from spells_moved + shortened_pages
    else:
        yield from shortened_pages + spells_moved
    for count in range(len(_OVERFLOW_ORDER) + 1):
        yield _FirstPage(full, (), _OVERFLOW_ORDER[:count])


def whole_sheet(
    full: CharacterSheet, brief: CharacterSheet, paper: Size, footer: float, attempt: int
) -> list[Face]:
    """Return a character's pages. The brief form of the sheet is used if the full one does not fit."""
    usable = usable_fraction(attempt)
    about, area, notes = _plan_head(full, _WHOLE, paper, footer)
    for sheet, reference, moved in _first_page_choices(full, brief):
        sections = [*sheet.sections, *notes]
        foot = _reference_frames(reference, area, usable) if reference else []
        above_foot = area._replace(height=foot[0].y - 2.5 - area.y) if foot else area
        frames = _fit_sections([each for each in sections if each.id not in moved], above_foot, usable)
        if frames:
            break
    later = [section for section in sections if section.id in moved]
    if later or not reference:
        shown = {rule.id for rule in reference}
        later += under_one_heading([rule for rule in full.reference if rule.id not in shown])
    return [Face("sheet", *paper, frames + foot, about), *_later_pages(later, about, paper, footer, usable)]


def half_sheet(sheet: CharacterSheet, paper: Size, footer: float, attempt: int) -> list[Face]:
    """Return a character's half pages. The core rules get only the room that is left: the GM has them all."""
    usable = usable_fraction(attempt)
    half = Size(paper.width, paper.height / 2)
    about, area, notes = _plan_head(sheet, _HALF, half, footer)
    character = [(section,) for section in (*sheet.sections, *notes)]
    rules = [(section,) for section in under_one_heading(sheet.reference)]

    # Best are balanced columns, with more than half of the rules.
    choices = [(font_size, len(rules)) for font_size in _HALF.sizes]
    choices += [(_MIN_FONT_SIZE, kept) for kept in range(len(rules) - 1, len(rules) // 2, -1)]
    for font_size, kept in choices:
        frames = column_frames(area, _HALF_COLUMNS, 4.5, font_size)
        if balance_columns(character + rules[:kept], frames) <= area.height * usable:
            return [Face("sheet", *half, frames, about)]

    # Next, sections run on from column to column, with ever fewer rules.
    compact = [(section,) for section in (compact_section(sheet), *notes)]
    contents = [form + rules[:kept] for form in (character, compact) for kept in range(len(rules), -1, -1)]
    contents.append(character + rules)  # If nothing keeps it to one half, the second has room for every rule.
    for blocks in contents:
        first_columns = column_frames(area, _HALF_COLUMNS, 4.5, _MIN_FONT_SIZE)
        later_columns = _later_columns(half, _HALF, footer, _HALF_COLUMNS, _MIN_FONT_SIZE)
        frames = fill_frames(blocks, chain(first_columns, later_columns), usable, tight=True)
        if len(frames) <= _HALF_COLUMNS:
            break
    first = Face("sheet", *half, frames[:_HALF_COLUMNS], about)
    return [first, *_later_faces(frames[_HALF_COLUMNS:], about, half, _HALF_COLUMNS)]


def _later_columns(
    face_size: Size, metrics: SheetMetrics, footer: float, count: int, font_size: float
) -> Iterator[Frame]:
    """Yield the columns of the faces after the first, without end."""
    area = inset(face_size, metrics.side, metrics.top + 13, footer)
    while True:
        yield from column_frames(area, count, 7, font_size)


def _later_faces(frames: list[Frame], about: dict[str, Any], face_size: Size, columns: int) -> list[Face]:
    about = about | {"first": False, "name_size": min(15.0, about["name_size"])}
    starts = range(0, len(frames), columns)
    return [Face("sheet", *face_size, frames[start : start + columns], about) for start in starts]


def _later_pages(
    sections: list[Section], about: dict[str, Any], paper: Size, footer: float, usable: float
) -> list[Face]:
    """Return the second page and any after it. Spare room is ruled for what the character learns next."""
    if not sections:
        return []
    columns = _later_columns(paper, _WHOLE, footer, 2, _WHOLE.sizes[0])
    used = fill_frames([(section,) for section in sections], columns, usable, tight=True)
    if len(used) % 2:
        used.append(next(columns))
    for index, frame in enumerate(used[-2:]):
        # In a long column of spells, one may wrap where it was measured to fit.
        spare_line = measure.LEADING * frame.size * MM_PER_POINT
        free_height = frame.height * usable - frame.filled - spare_line
        frame.sections += ruled_notes(free_height, frame.size, f"later-notes-{index}")
    return _later_faces(used, about, paper, 2)
