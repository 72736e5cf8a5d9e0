"""Telling what a grid's column holds: rolls, weights, or other numbers such as prices."""

from itertools import pairwise

from .blocks import CellGrid
from .headers import (
    dice_in,
    is_counter_header,
    is_measure_header,
    is_terrain_header,
)
from .rolls import Spans, follows, is_dash, is_roll, parse_spans
from .weights import parse_weight

SAMPLE_ROWS = 200


def sample_cells(grid: CellGrid, column: int) -> list[str]:
    return [cells[column] for _, cells in grid.body[:SAMPLE_ROWS] if cells[column]]


def holds_rolls(grid: CellGrid, column: int, minimum: int | None = None) -> bool:
    """Return whether at least `minimum` of a column's cells are rolls. By default, half must be."""
    cells = sample_cells(grid, column)
    return sum(map(is_roll, cells)) >= (minimum or max(1, (len(cells) + 1) // 2))


def holds_weights(grid: CellGrid, column: int) -> bool:
    cells = sample_cells(grid, column)
    counts_up = len(cells) > 4 and cells == [str(number + 1) for number in range(len(cells))]
    if counts_up and column == 0 and not grid.header[column].lower().startswith("w"):
        return False
    ranged = any(
        spans[0][0] < spans[0][1] for cell in cells if not parse_weight(cell) and (spans := parse_spans(cell))
    )
    return not ranged and sum(parse_weight(cell) is not None for cell in cells) * 2 > len(cells)


def are_consecutive(spans: list[Spans], share: float = 1) -> bool:
    """Return whether at least this share of the rolls start where the one before ends."""
    steps = sum(follows(before[-1][1], after[0][0]) for before, after in pairwise(spans))
    return steps >= share * (len(spans) - 1)


def parse_rolls(cells: list[str]) -> list[Spans]:
    return [spans for cell in cells if (spans := parse_spans(cell))]


def has_consecutive_rolls(grid: CellGrid, column: int, ranged: bool = True) -> bool:
    """Return whether a column's cells are rolls that mostly run on, unlike prices or numbers appearing.

    If `ranged`, one of them must be a range.
    """
    cells = [cell for cell in sample_cells(grid, column) if not is_dash(cell)]
    spans = sorted(parse_rolls(cells))
    if not spans or len(spans) * 2 <= len(cells) or is_measure_header(grid.header[column]):
        return False
    is_number_appearing = column > 0 and is_counter_header(grid.header[column]) and grid.header[column] != "#"
    if is_number_appearing:
        return False
    if len(spans) == 1:
        return spans[0][0] in ((1, 100), (1, 20)) and len(grid.body) > 1
    return are_consecutive(spans, 0.5) and (not ranged or any(span[0][0] < span[0][1] for span in spans))


def _ends_like_column(grid: CellGrid, column: int, model: int) -> bool:
    """Return whether a column holds only dashes and different rolls, and ends where `model` does."""
    cells = sample_cells(grid, column)
    if not all(is_roll(cell) or is_dash(cell) for cell in cells):
        return False
    rolls = parse_rolls(cells)
    if not rolls or len(set(rolls)) < len(rolls) or is_measure_header(grid.header[column]):
        return False
    model_rolls = parse_rolls(sample_cells(grid, model))
    return max(rolls)[-1][1] == max(model_rolls, default=((0, 0),))[-1][1]


def _are_counts(grid: CellGrid, columns: list[int]) -> bool:
    """Return whether columns hold amounts: none has a range, and under half run on like rolls."""
    rolls = [
        sorted(span for spans in parse_rolls(sample_cells(grid, column)) for span in spans)
        for column in columns
    ]
    if any(low < high for spans in rolls for low, high in spans):
        return False
    runs_on = [are_consecutive([(span,) for span in spans]) for spans in rolls]
    return sum(runs_on) * 2 < len(runs_on) and len(runs_on) > 1


def terrain_roll_columns(grid: CellGrid, roll_columns: list[int]) -> list[int]:
    """Return the columns that give the results their rolls, one for each terrain."""
    candidates = range(0 if holds_rolls(grid, 0) else 1, len(grid.header))
    terrains = [
        column
        for column in candidates
        if is_terrain_header(grid.header[column]) and holds_rolls(grid, column, minimum=1)
    ]
    certain = {
        *roll_columns,
        *(
            column
            for column in candidates
            if has_consecutive_rolls(grid, column, ranged=column not in terrains)
        ),
    }
    if roll_columns and not terrains:
        return roll_columns
    names_die = any(dice_in(text) for text in (grid.preamble.title, *grid.preamble.prose))
    if not names_die and (
        not certain or (not roll_columns and _are_counts(grid, sorted({*certain, *terrains})))
    ):
        return []
    # A column with a fault in it must not pass for notes just because its neighbors are sound.
    faulty = [column for column in candidates if certain and _ends_like_column(grid, column, min(certain))]
    return sorted({*certain, *terrains, *faulty})
