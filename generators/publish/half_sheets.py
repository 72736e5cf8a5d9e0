"""Planning a character on half a page."""

from collections.abc import Sequence
from itertools import chain, product

from ..press.sizes import Size
from ..views.parts import Block, Section, run_together
from ..views.reference import under_one_heading
from ..views.roster import compact_section
from ..views.sheet import CharacterSheet
from .faces import (
    Face,
    Frame,
    balance_columns,
    column_frames,
    fill_frames,
    usable_fraction,
)
from .sheet_parts import (
    HALF,
    MIN_FONT_SIZE,
    WHOLE_SHEET_HINT,
    ever_fewer,
    later_face_columns,
    later_faces,
    left_out_of,
    plan_head,
)

_HALF_COLUMNS = 3


def half_sheet(sheet: CharacterSheet, paper: Size, footer: float, attempt: int) -> list[Face]:
    """Return a character's half pages. Rules that are not essential get only the room that is left."""
    usable = usable_fraction(attempt)
    half = Size(paper.width, paper.height / 2)
    about, area, notes = plan_head(sheet, HALF, half, footer)
    character = (*sheet.sections, *notes)
    rule_choices = list(ever_fewer(sheet.reference))

    def blocks(form: Block, rules: Sequence[Section]) -> list[Block]:
        return [(section,) for section in (*form, *under_one_heading(sheet.words, rules))]

    def faces(frames: list[Frame], rules: Sequence[Section]) -> list[Face]:
        left_out = left_out_of(sheet, rules, WHOLE_SHEET_HINT)
        first = Face("sheet", *half, frames[:_HALF_COLUMNS], about, left_out=left_out)
        return [first, *later_faces(frames[_HALF_COLUMNS:], about, half, _HALF_COLUMNS)]

    def run_on(contents: list[Block]) -> list[Frame]:
        first_columns = column_frames(area, _HALF_COLUMNS, 4.5, MIN_FONT_SIZE)
        later_columns = later_face_columns(half, HALF, footer, _HALF_COLUMNS, MIN_FONT_SIZE)
        return fill_frames(
            contents, chain(first_columns, later_columns), usable, sheet.words.continued, tight=True
        )

    # Best are balanced columns. Next, sections run on from column to column, with ever fewer rules.
    for font_size in HALF.sizes:
        frames = column_frames(area, _HALF_COLUMNS, 4.5, font_size)
        if balance_columns(blocks(character, sheet.reference), frames) <= area.height * usable:
            return faces(frames, sheet.reference)
    forms = [character]
    if sheet.character:  # A blank sheet is all lines to write on, which a compact one lacks.
        compact = (compact_section(sheet), *notes)
        forms += [compact, run_together(compact)]
    for form, rules in product(forms, rule_choices):
        frames = run_on(blocks(form, rules))
        if len(frames) <= _HALF_COLUMNS:
            return faces(frames, rules)
    # Nothing keeps it to one half, so the second has room for every rule.
    return faces(run_on(blocks(character, sheet.reference)), sheet.reference)
