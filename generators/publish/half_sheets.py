"""Planning a character on half a page."""

from collections.abc import Sequence
from itertools import chain, product

from msgspec.structs import replace

from ..press.sizes import Size
from ..views.parts import Block, Section, run_together
from ..views.reference import under_one_heading
from ..views.roster import compact_section
from ..views.sheet import CharacterSheet
from .faces import Face, Frame, column_frames, fill_frames, inset, usable_fraction
from .sheet_columns import GUTTER, even_columns
from .sheet_gauges import gauges_in_a_row
from .sheet_head import HALF, plan_head
from .sheet_parts import (
    MIN_FONT_SIZE,
    WHOLE_SHEET_HINT,
    ever_fewer,
    later_face_columns,
    later_faces,
    left_out_of,
    panel_frame,
    with_ornaments,
)

_HALF_COLUMNS = 3
_SIZES = (9, 8.5, MIN_FONT_SIZE)
_GAUGE = 18.5
_GAUGES_TOP = 11.5
_MAX_GAUGES = 4


def _head_gauges(sheet: CharacterSheet, right: float) -> tuple[list[Frame], tuple[Section, ...]]:
    """Return health and armor as shapes at the right of the head, and the sections that are left."""
    drawn, rest = gauges_in_a_row(sheet, _GAUGE, _MAX_GAUGES)
    frames, x = [], right - sum(panel.width for _, panel in drawn)
    for section, panel in drawn:
        frames.append(panel_frame(section, panel, x, _GAUGES_TOP, MIN_FONT_SIZE))
        x += panel.width
    return frames, rest


def half_sheet(sheet: CharacterSheet, paper: Size, footer: float, attempt: int) -> list[Face]:
    """Return a character's half pages. Rules that are not essential get only the room that is left."""
    usable, sheet = usable_fraction(attempt), with_ornaments(sheet)
    half = Size(paper.width, paper.height / 2)
    gauges, rest = _head_gauges(sheet, half.width - HALF.side)
    head = plan_head(sheet, HALF, half.width, sum(frame.width for frame in gauges) + 1.5)
    top = max([head.bottom, *(frame.y + frame.height + 0.8 for frame in gauges)])
    area = inset(half, HALF.side, top, footer)
    character = (*rest, *head.notes)

    def contents(form: Block, rules: Sequence[Section]) -> list[Section]:
        return [*form, *under_one_heading(sheet.words, rules)]

    def faces(frames: list[Frame], rules: Sequence[Section]) -> list[Face]:
        left_out = left_out_of(sheet, rules, WHOLE_SHEET_HINT)
        first = Face("sheet", *half, gauges + frames[:_HALF_COLUMNS], head.about, left_out=left_out)
        return [first, *later_faces(frames[_HALF_COLUMNS:], head.about, half, _HALF_COLUMNS)]

    def run_on(sections: list[Section]) -> list[Frame]:
        first_columns = column_frames(area, _HALF_COLUMNS, GUTTER, MIN_FONT_SIZE)
        later_columns = later_face_columns(half, HALF, footer, _HALF_COLUMNS, MIN_FONT_SIZE)
        blocks, columns = [(section,) for section in sections], chain(first_columns, later_columns)
        return fill_frames(blocks, columns, usable, sheet.words.continued, tight=True)

    # Best are even columns. Next, sections run on from column to column, with ever fewer rules.
    for font_size in _SIZES:
        everything = contents(character, sheet.reference)
        frames = even_columns(everything, area, _HALF_COLUMNS, font_size, sheet.words.continued)
        if frames[0].height <= area.height * usable:
            return faces([replace(frame, height=area.height) for frame in frames], sheet.reference)
    forms = [character]
    if sheet.character:  # A blank sheet is all lines to write on, which a compact one lacks.
        compact = (compact_section(replace(sheet, sections=rest)), *head.notes)
        forms += [compact, run_together(compact)]
    for form, rules in product(forms, list(ever_fewer(sheet.reference))):
        frames = run_on(contents(form, rules))
        if len(frames) <= _HALF_COLUMNS:
            return faces(frames, rules)
    # Nothing keeps it to one half, so the second has room for every rule.
    return faces(run_on(contents(character, sheet.reference)), sheet.reference)
