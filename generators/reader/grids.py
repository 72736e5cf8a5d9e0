"""Finding the tables in a grid: upright or sideways, in halves, by terrain, weighted, or on two dice."""

from itertools import pairwise

from .blocks import CellGrid, count_filled
from .column_kinds import (
    SAMPLE_ROWS,
    are_consecutive,
    has_consecutive_rolls,
    holds_rolls,
    holds_weights,
    parse_rolls,
    sample_cells,
    terrain_roll_columns,
)
from .columns import column_cells, join_range_columns, numbered_draft, unique_headers, unnumbered_draft
from .draft import Draft, Report
from .headers import (
    dice_in_title,
    is_counter_header,
    is_roll_header,
    is_terrain_header,
    is_weight_header,
    strip_dice,
)
from .rolls import parse_spans
from .rolls_across import transpose_sideways, two_dice_draft
from .table_dice import mentioned_dice, possible_totals
from .weights import weighted_drafts


def drafts_in_grid(grid: CellGrid, report: Report) -> list[Draft]:
    drafts = _drafts_by_layout(join_range_columns(_drop_empty_columns(grid)), report) if grid.body else []
    if not drafts:
        cause = "it has no column of rolls or weights."
        title = "" if grid.preamble.title_is_shared else grid.preamble.title
        report.add_skipped(
            grid.line, title or ", ".join(filter(None, grid.header)), cause, "To roll on it, number its rows."
        )
    elif grid.beside:
        drafts[0].beside = True
    return drafts


def _drop_empty_columns(grid: CellGrid) -> CellGrid:
    width = len(grid.body[0][1])
    header = grid.header or [""] * width
    used = [
        column for column in range(width) if header[column] or any(cells[column] for _, cells in grid.body)
    ]
    if len(used) == width:
        return grid._replace(header=header)
    body = [(line, [cells[column] for column in used]) for line, cells in grid.body]
    return grid._replace(header=[header[column] for column in used], body=body)


def _drafts_by_layout(grid: CellGrid, report: Report, transposed: bool = False) -> list[Draft]:
    header = grid.header
    all_columns = range(len(grid.header))
    if len(header) < 2:
        return []
    roll_columns = [
        column
        for column in all_columns
        if is_roll_header(header[column]) and holds_rolls(grid, column, minimum=1)
    ]
    if not transposed and (sideways := transpose_sideways(grid)):
        return _drafts_by_layout(sideways, report, transposed=True)
    if holds_rolls(grid, 0) and (pair := two_dice_draft(grid)):
        return [pair]
    weight_column = next(
        (
            column
            for column in all_columns
            if is_weight_header(header[column]) and holds_weights(grid, column)
        ),
        None,
    )
    if weight_column is not None and not roll_columns:
        if weight_column == 0 or not has_consecutive_rolls(grid, 0, ranged=not is_counter_header(header[0])):
            return weighted_drafts(grid, weight_column, report)
        report.add_note(
            grid.line, f"the rolls give the odds, and '{header[weight_column]}' is kept as a column."
        )
    first = roll_columns[0] if roll_columns else 0
    by_terrain = len(header) > 2 and is_terrain_header(header[0]) and not is_roll_header(header[0])
    if (holds_rolls(grid, 0) or roll_columns[:1] == [0]) and not by_terrain and roll_columns[:2] != [0, 1]:
        return _upright_drafts(grid, first, report)
    if terrains := terrain_roll_columns(grid, roll_columns):
        if len(terrains) == 1 and roll_columns and first + 1 < len(header) and not header[0]:
            return _upright_drafts(grid, first, report)
        others = [column for column in all_columns if column not in terrains]
        if not others:
            return []
        drafts = [numbered_draft(grid, column, others, report, sparse=True) for column in terrains]
        for column, draft in zip(terrains, drafts, strict=True):
            if len(terrains) > 1 or is_terrain_header(header[column]):
                draft.terrain = strip_dice(header[column]) or header[column] or f"Column {column + 1}"
        return drafts
    return _unnumbered_drafts(grid)


def _upright_drafts(grid: CellGrid, first: int, report: Report) -> list[Draft]:
    """Return a draft for each column of rolls, with the columns up to the next one as its results."""
    header = grid.header
    starts = [first]
    for column in range(first + 2, len(header) - 1):
        if (
            column > starts[-1] + 1
            and holds_rolls(grid, column)
            and _starts_a_table(grid, starts[-1], column)
        ):
            starts.append(column)
    drafts = []
    for start, end in pairwise([*starts, len(header)]):
        results = list(range(start + 1, end))
        if start == first:
            results += range(first)
        terrains = [
            column for column in results if is_terrain_header(header[column]) or parse_spans(header[column])
        ]
        if len(terrains) > 1 and len(terrains) * 2 >= len(results) and results[0] in terrains:
            for column in results:
                drafts.append(numbered_draft(grid, start, [column], report))
                drafts[-1].terrain = unique_headers(grid, [column])[0]
        else:
            drafts.append(numbered_draft(grid, start, results, report))
            drafts[-1].beside = start != first
    return drafts


def _starts_a_table(grid: CellGrid, before: int, column: int) -> bool:
    header = grid.header[column]
    if is_roll_header(header) or (header and header.casefold() == grid.header[before].casefold()):
        return True
    left, right = parse_rolls(column_cells(grid, before)), parse_rolls(sample_cells(grid, column))
    if not left or not right or (header and not is_counter_header(header)):
        return False
    if header and grid.header[column + 1].casefold() != grid.header[before + 1].casefold():
        return False
    halves = are_consecutive([left[-1], *right], 0.75) and right[0] > left[0]
    return halves or are_consecutive(sorted([*left[:SAMPLE_ROWS], *right]))


def _unnumbered_drafts(grid: CellGrid) -> list[Draft]:
    """Return the drafts of rows without rolls, which are a table only where a die is named for them."""
    used = [column for column in range(len(grid.header)) if sample_cells(grid, column)]
    if len(used) > 1 and all(dice_in_title(grid.header[column]) for column in used):
        return [unnumbered_draft(grid, [column], grid.header[column]) for column in used]
    if not used or not count_filled(grid.header):
        return []
    draft = unnumbered_draft(grid, used, grid.header[0])
    if used[0] > 0 and (is_roll_header(grid.header[0]) or is_counter_header(grid.header[0])):
        return [draft]
    named = [*dice_in_title(grid.header[0]), *mentioned_dice(draft)]
    return [draft] if any(len(possible_totals(dice)) == len(draft.entries) for dice in named) else []
