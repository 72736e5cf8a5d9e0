"""Grids that have rolls along their top: a table that runs sideways, or one on two dice."""

from .blocks import CellGrid, is_result_row
from .column_kinds import (
    are_consecutive,
    has_consecutive_rolls,
    holds_rolls,
    parse_rolls,
    sample_cells,
)
from .draft import Draft, DraftEntry
from .headers import (
    dice_in,
    is_measure_header,
    is_roll_header,
)
from .rolls import is_amount, is_roll
from .table_dice import two_digit_dice


def transpose_sideways(grid: CellGrid) -> CellGrid | None:
    """Return a table that runs sideways stood upright, or None if the grid is no such table."""
    rows = [(grid.line, grid.header), *grid.body] if any(grid.header) else grid.body
    if len(rows) > 2 and not any(map(is_roll, rows[0][1])) and is_roll_header(rows[1][1][0]):
        if is_result_row(rows[1][1], rows[2][1]):
            return None
        rows = rows[1:]
    if len(rows) == 2 and not any(map(is_roll, rows[0][1])) and len(rows[0][1]) > 2:
        rows = rows[::-1]  # The rolls stand below their results.
    has_labels = not is_roll(rows[0][1][0])
    first_column = 1 if has_labels else 0
    across = [cell for cell in rows[0][1][first_column:] if cell]
    if len(rows) < 2 or len(across) < 2 or sum(map(is_roll, across)) < max(2, len(across) - 1):
        return None
    if has_labels and holds_rolls(grid, 0) and len(grid.body) > 1:
        return None
    if not (has_labels and is_roll_header(rows[0][1][0])):
        if not are_consecutive(parse_rolls(across), 0.5) or (
            has_labels and len(grid.body) > 1 and has_consecutive_rolls(grid, 1)
        ):
            return None
        if not has_labels and is_roll(rows[1][1][0]) and (len(rows) > 2 or len(across) < 3):
            return None
    header = [cells[0].strip("*_ ") if has_labels else "" for _, cells in rows]
    columns = range(first_column, len(rows[0][1]))
    return CellGrid(
        grid.line,
        grid.preamble,
        header,
        [(rows[0][0], [row[column] for _, row in rows]) for column in columns],
    )


def two_dice_draft(grid: CellGrid) -> Draft | None:
    """Return the draft of a grid with the tens down its side and the units along its top, if it is one."""
    units, tens = parse_rolls(grid.header[1:]), parse_rolls(sample_cells(grid, 0))
    if len(units) != len(grid.header) - 1 or len(tens) != len(grid.body) or min(len(units), len(tens)) < 2:
        return None
    if all(span[0][0] == span[0][1] and span[0][0] % 10 == 0 for span in tens):
        tens = [((span[0][0] // 10, span[0][0] // 10),) for span in tens]
    if not all(1 <= end <= 9 for spans in (*units, *tens) for span in spans for end in span):
        return None
    sides = max(tens)[-1][1], max(units)[-1][1]
    named = [found.high for text in (grid.header[0], grid.preamble.title) for found in dice_in(text)]
    two_named = grid.header[0].lower().count("d") > 1 and bool(named)
    if 66 in named:
        sides = 6, 6
    elif not (two_named or sides[0] * 10 + sides[1] in named or sides == (6, 6)) or is_measure_header(
        grid.header[0]
    ):
        return None
    if not named and all(is_amount(cell) for _, cells in grid.body for cell in cells[1:]):
        return None
    entries = [
        DraftEntry(
            tuple(
                (ten * 10 + low, ten * 10 + high)
                for first, last in side
                for ten in range(first, last + 1)
                for low, high in top
            ),
            text,
            {},
            line,
        )
        for side, (line, cells) in zip(tens, grid.body, strict=True)
        for top, text in zip(units, cells[1:], strict=True)
        if text
    ]
    draft = Draft(grid.line, grid.preamble, entries)
    draft.dice = two_digit_dice(*sides)
    return draft
