"""Planning a character's whole sheet, and any further pages."""

from collections.abc import Iterator, Sequence
from itertools import chain, count, product
from typing import Any, NamedTuple

from msgspec.structs import replace

from ..model.labels import Words
from ..press.sizes import Rect, Size
from ..views.parts import Block, Section
from ..views.reference import under_one_heading, with_table_inline
from ..views.sheet import CharacterSheet
from . import measure
from .faces import (
    Face,
    Frame,
    balance_columns,
    column_frames,
    fill_frames,
    ruled_notes,
    usable_fraction,
)
from .measure import MM_PER_POINT, stack_height
from .sheet_parts import (
    MIN_FONT_SIZE,
    WHOLE,
    ever_fewer,
    later_face_columns,
    later_faces,
    left_out_of,
    plan_head,
    rules_not_in,
)

_LEFT, _RIGHT = 0, 1
# By a section's id. Any other goes where it evens out the two columns.
_FIXED_COLUMNS = {"health": _LEFT, "attacks": _LEFT, "armor": _LEFT, "gear": _RIGHT}
_USUALLY_RIGHT = ("gear", "person", "notes")
_MIN_FIRST_PAGE_FILL = 0.7  # Spells get a page of their own only if the rest fills so much of the first.
_MAX_SPELLS_TO_SQUEEZE_IN = 8  # More spells go to a second page before anything else is shortened.
_MAX_UNSPLIT_RULE_LINES = 8


class _FirstPage(NamedTuple):
    """One way to fill the first page of a whole sheet."""

    sheet: CharacterSheet
    reference: tuple[Section, ...]  # The rules at its foot.
    moves_spells: bool = False  # To the next page.
    runs_on: bool = False  # Whether a section may be split between the columns.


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


def _reference_frames(words: Words, reference: Sequence[Section], area: Rect, usable: float) -> list[Frame]:
    """Return the rules at the foot of the area, under a heading. A long table may change columns."""
    blocks: list[Block] = []
    for rule in reference:
        if len(rule.lines) > _MAX_UNSPLIT_RULE_LINES:
            middle = len(rule.lines) // 2
            blocks += [(replace(rule, lines=half),) for half in (rule.lines[:middle], rule.lines[middle:])]
        else:
            blocks.append((rule,))
    frames = column_frames(area, 3, 5, MIN_FONT_SIZE)
    height = balance_columns(blocks, frames) / usable + 0.5
    top = area.bottom - height
    heading = Frame(area.x, top - 5.5, area.width, 5.5, 9, [Section("rules", words.at_the_table, ())])
    return [heading, *(replace(frame, y=top, height=height + 1) for frame in frames)]


def _with_notes(words: Words, frames: list[Frame], area: Rect, usable: float) -> list[Frame]:
    """Return the two columns with ruled lines in the room that is left: across the page, or under each."""
    font_size = frames[0].size
    short, tall = sorted(frames, key=lambda frame: frame.filled)
    top = area.y + tall.filled / usable + 3
    notes_across = ruled_notes(words, area.bottom - top + 3, font_size, "notes")
    if notes_across and tall.filled - short.filled < 32:
        above = [replace(frame, height=top - frame.y) for frame in frames]
        return [*above, Frame(area.x, top, area.width, area.bottom - top + 1, font_size, notes_across)]
    for field, frame in (("notes", short), ("more-notes", tall)):
        frame.sections += ruled_notes(words, area.height * usable - frame.filled, font_size, field)
    return frames


def _fit_sections(words: Words, sections: Sequence[Section], area: Rect, usable: float) -> list[Frame]:
    """Return frames in the largest type that fits, or none. The larger sizes must leave room for notes."""
    for font_size in WHOLE.sizes:
        frames = column_frames(area, 2, 7, font_size)
        height = _fill_two_columns(sections, frames)
        if font_size > 9:
            height += 24
        if height <= area.height * usable - 0.5:
            return _with_notes(words, frames, area, usable)
    return []


def _run_on_sections(words: Words, sections: Sequence[Section], area: Rect, usable: float) -> list[Frame]:
    """Return two columns of the smallest type, with one running on into the other, or none."""
    if stack_height(sections, area.width / 2, MIN_FONT_SIZE) > 2 * area.height * usable:
        return []
    frames = column_frames(area, 2, 7, MIN_FONT_SIZE)
    spare = (replace(frames[0], sections=[]) for _ in count())
    used = fill_frames(
        [(section,) for section in sections], chain(frames, spare), usable * 0.99, words.continued, tight=True
    )
    return _with_notes(words, frames, area, usable) if len(used) <= 2 else []


def _first_page_choices(full: CharacterSheet, brief: CharacterSheet) -> Iterator[_FirstPage]:
    """Yield what to try, best first."""
    inline = tuple(map(with_table_inline, full.reference))
    core = {rule.id for rule in brief.reference}
    squeezed = [_FirstPage(full, inline), _FirstPage(brief, inline)]
    squeezed += [_FirstPage(brief, rules, runs_on=True) for rules in ever_fewer(inline, core)]
    spell_count = len(full.character.spells) if full.character else 0
    spells_moved = [
        _FirstPage(full, full.reference, moves_spells=True),
        _FirstPage(brief, inline, moves_spells=True),
        _FirstPage(full, (), moves_spells=True),
    ]
    yield _FirstPage(full, full.reference)
    if spell_count > _MAX_SPELLS_TO_SQUEEZE_IN:
        yield from spells_moved[:2] + squeezed + spells_moved[2:]
    else:
        yield from squeezed


def _written_height(frames: Sequence[Frame]) -> float:
    """Return the mean height of two columns' text, without the lines that are ruled for notes."""
    texts = ((frame, [each for each in frame.sections if each.id != "lines"]) for frame in frames)
    return sum(stack_height(sections, frame.width, frame.size) for frame, sections in texts) / 2


def whole_sheet(
    full: CharacterSheet, brief: CharacterSheet, paper: Size, footer: float, attempt: int
) -> list[Face]:
    """Return a character's pages. Rules beyond the core are left out only where that saves a second page."""
    usable, words = usable_fraction(attempt), full.words
    about, area, notes = plan_head(full, WHOLE, paper, footer)
    for sheet, reference, moves_spells, runs_on in _first_page_choices(full, brief):
        moved = [section for section in sheet.sections if moves_spells and section.id == "spells"]
        sections = [section for section in (*sheet.sections, *notes) if section not in moved]
        foot = _reference_frames(words, reference, area, usable) if reference else []
        above_foot = area._replace(height=foot[0].y - 2.5 - area.y) if foot else area
        frames = _fit_sections(words, sections, above_foot, usable)
        if runs_on and not frames:
            frames = _run_on_sections(words, sections, above_foot, usable)
        if not frames:
            continue
        if not moved:
            left_out = left_out_of(full, reference, "`hackpress handout` prints the rules on one page.")
            return [Face("sheet", *paper, frames + foot, about, left_out=left_out)]
        unwritten = above_foot.height * usable - _written_height(frames)
        if unwritten <= area.height * (1 - _MIN_FIRST_PAGE_FILL):
            later = [*moved, *under_one_heading(words, rules_not_in(reference, full))]
            columns = later_face_columns(paper, WHOLE, footer, 2, WHOLE.sizes[0])
            pages = later_faces(_whole_pages(words, later, columns, usable), about, paper, 2)
            return [Face("sheet", *paper, frames + foot, about), *pages]
    return _flowed_sheet(
        words,
        [*full.sections, *notes, *under_one_heading(words, full.reference)],
        about,
        area,
        paper,
        footer,
        usable,
    )


def _flowed_sheet(
    words: Words,
    sections: list[Section],
    about: dict[str, Any],
    area: Rect,
    paper: Size,
    footer: float,
    usable: float,
) -> list[Face]:
    """Return pages that are filled one after the other, in the largest type that takes the fewest."""

    def flowed(font_size: float) -> list[Frame]:
        later_columns = later_face_columns(paper, WHOLE, footer, 2, font_size)
        return _whole_pages(
            words, sections, chain(column_frames(area, 2, 7, font_size), later_columns), usable
        )

    frames = min(map(flowed, WHOLE.sizes), key=len)
    return [Face("sheet", *paper, frames[:2], about), *later_faces(frames[2:], about, paper, 2)]


def _whole_pages(
    words: Words, sections: list[Section], columns: Iterator[Frame], usable: float
) -> list[Frame]:
    """Return the columns of as many pages as it takes. Spare room on the last is ruled for notes."""
    used = fill_frames([(section,) for section in sections], columns, usable, words.continued, tight=True)
    if len(used) % 2:
        used.append(next(columns))
    for index, frame in enumerate(used[-2:]):
        # In a long column of spells, one may wrap where it was measured to fit.
        spare_line = measure.LEADING * frame.size * MM_PER_POINT
        free_height = frame.height * usable - frame.filled - spare_line
        frame.sections += ruled_notes(words, free_height, frame.size, f"later-notes-{index}")
    return used
