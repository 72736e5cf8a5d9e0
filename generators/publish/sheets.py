"""Planning a character's whole sheet, and any further pages. The pictures give way before the words do."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain
from typing import NamedTuple

from msgspec.structs import replace

from ..press.sizes import Rect, Size
from ..views.parts import Section
from ..views.reference import under_one_heading, with_table_inline
from ..views.sheet import CharacterSheet
from . import measure
from .faces import Face, Frame, column_frames, fill_frames, inset, usable_fraction
from .measure import MM_PER_POINT
from .sheet_body import LISTED, PLAIN, SCALES, TIGHT, Scale, plan_body
from .sheet_columns import even_columns
from .sheet_head import LARGE, SMALLER, plan_head
from .sheet_parts import (
    MIN_FONT_SIZE,
    ever_fewer,
    later_face_columns,
    later_faces,
    left_out_of,
    lines_for_notes,
    rules_not_in,
    with_ornaments,
)

_MAX_SPELLS_TO_SQUEEZE_IN = 8  # More spells go to a second page before anything else is shortened.
_MIN_FIRST_PAGE_FILL = 0.7  # Sections go to a later page only if the rest fills so much of the first.
_LATER_SIZES = (10, 9.5, 9, 8.5, MIN_FONT_SIZE)
_RULES_HEADING = 5.8
_MAX_LINES = 400  # More can't be on one page, so nothing is tried.


class _FirstPage(NamedTuple):
    """One way to fill the first page."""

    scale: Scale
    reference: tuple[Section, ...]  # The rules at its foot.
    moved: tuple[str, ...] = ()  # The ids of the sections that go to the next page.


def _reference_frames(
    sheet: CharacterSheet, rules: Sequence[Section], area: Rect, usable: float
) -> list[Frame]:
    """Return the rules at the foot of the area, under a heading."""
    frames = min(
        (even_columns(rules, area, count, MIN_FONT_SIZE, "", 3.6) for count in (4, 3)),
        key=lambda each: each[0].height,
    )
    height = frames[0].height / usable + 0.3
    top = area.bottom - height
    title = Section("rules", sheet.words.at_the_table, (), ornament=sheet.look.rule)
    heading = Frame(area.x, top - _RULES_HEADING, area.width, _RULES_HEADING, 9, [title], common=True)
    return [heading, *(replace(frame, y=top, height=height + 1, common=True) for frame in frames)]


def _first_page_choices(full: CharacterSheet, brief: CharacterSheet) -> Iterator[_FirstPage]:
    """Yield what to try, best first."""
    rules, inline = full.reference, tuple(map(with_table_inline, full.reference))
    yield from (_FirstPage(scale, rules) for scale in SCALES)
    yield from (_FirstPage(scale, inline) for scale in (SCALES[-1], TIGHT))

    def moving(*ids: str) -> Iterator[_FirstPage]:
        yield from (_FirstPage(scale, rules, ids) for scale in SCALES)
        yield from (_FirstPage(scale, (), ids) for scale in (*SCALES, TIGHT))

    if full.character and len(full.character.spells) > _MAX_SPELLS_TO_SQUEEZE_IN:
        yield from moving("spells")
    for fewer in ever_fewer(inline, {rule.id for rule in brief.reference}):
        yield from (_FirstPage(scale, fewer) for scale in (LISTED, PLAIN))
    yield from (_FirstPage(scale, (), ("rules",)) for scale in (*SCALES, TIGHT))
    for ids in (("notes",), ("notes", "spells"), ("notes", "spells", "talents")):
        yield from moving(*ids)


def whole_sheet(
    full: CharacterSheet, brief: CharacterSheet, paper: Size, footer: float, attempt: int
) -> list[Face]:
    """Return a character's pages. Rules beyond the core are left out only where that saves a second page."""
    usable, full, brief = usable_fraction(attempt), with_ornaments(full), with_ornaments(brief)
    head_of = cache(lambda size: plan_head(full, size, paper.width))
    page = inset(paper, LARGE.side, 0, footer)
    foot_of = cache(lambda rules: _reference_frames(full, rules, page, usable) if rules else [])

    @cache
    def body_of(scale: Scale, moved: tuple[str, ...]) -> tuple[list[Frame], float, list[Section]]:
        head = head_of(scale.head)
        sections = (*(full if scale.slot else brief).sections, *head.notes)
        kept = [section for section in sections if section.id not in moved]
        later = [section for section in sections if section.id in moved]
        if sum(len(section.lines) for section in kept) > _MAX_LINES:
            return [], paper.height, later
        return *plan_body(full, kept, inset(paper, LARGE.side, head.bottom, footer), scale, usable), later

    for scale, reference, moved in _first_page_choices(full, brief):
        frames, end, later = body_of(scale, moved)
        foot, about = foot_of(reference), head_of(scale.head).about
        spare = (foot[0].y if foot else page.bottom + 2) - end
        if spare < scale.notes or (
            moved and spare > (page.bottom - LARGE.least_bottom) * (1 - _MIN_FIRST_PAGE_FILL)
        ):
            continue
        if notes := lines_for_notes(full, spare + 2.5, scale.font_size, "notes"):
            frames = [*frames, Frame(page.x, end, page.width, spare + 1, scale.font_size, notes)]
        later = [*later, *under_one_heading(full.words, rules_not_in(reference, full))] if moved else []
        left_out = left_out_of(full, reference, "`hackpress handout` prints the rules on one page.")
        first = Face("sheet", *paper, frames + foot, about, left_out=None if moved else left_out)
        return [first, *later_faces(_flowed(full, later, None, paper, footer, usable), about, paper, 2)]
    head = head_of(SMALLER)
    sections = [*full.sections, *head.notes, *under_one_heading(full.words, full.reference)]
    frames = _flowed(full, sections, inset(paper, LARGE.side, head.bottom, footer), paper, footer, usable)
    return [Face("sheet", *paper, frames[:2], head.about), *later_faces(frames[2:], head.about, paper, 2)]


def _flowed(
    sheet: CharacterSheet,
    sections: list[Section],
    first: Rect | None,
    paper: Size,
    footer: float,
    usable: float,
) -> list[Frame]:
    """Return the columns of pages that are filled in turn, in the largest type that takes the fewest."""

    def flowed(font_size: float) -> list[Frame]:
        first_columns = column_frames(first, 2, 7, font_size) if first else []
        columns = chain(first_columns, later_face_columns(paper, LARGE, footer, 2, font_size))
        used = fill_frames([(each,) for each in sections], columns, usable, sheet.words.continued, tight=True)
        return [*used, next(columns)] if len(used) % 2 else used

    used = min(map(flowed, _LATER_SIZES), key=len) if sections else []
    for index, frame in enumerate(used[-2:]):
        # In a long column of spells, one may wrap where it was measured to fit.
        free_height = frame.height * usable - frame.filled - measure.LEADING * frame.size * MM_PER_POINT
        frame.sections += lines_for_notes(sheet, free_height, frame.size, f"later-notes-{index}")
    return used
