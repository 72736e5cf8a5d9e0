"""Finding the tables in a grid: upright or sideways, in halves, by terrain, weighted, or on two dice."""

from itertools import pairwise

from .blocks import CellGrid, count_filled, is_result_row
from .columns import column_cells, join_range_columns, numbered_draft, unique_headers, unnumbered_draft
from .draft import Draft, DraftEntry, Report
from .headers import (
    dice_in,
    dice_in_title,
    is_counter_header,
    is_measure_header,
    is_roll_header,
    is_terrain_header,
    is_weight_header,
    strip_dice,
)
from .rolls import Spans, follows, is_amount, is_dash, is_roll, parse_spans
from .table_dice import mentioned_dice, possible_totals, two_digit_dice
from .weights import parse_weight, weighted_drafts

_SAMPLE_ROWS = 200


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
        if is_roll_header(header[column]) and _holds_rolls(grid, column, minimum=1)
    ]
    if not transposed and (sideways := _transpose_sideways(grid)):
        return _drafts_by_layout(sideways, report, transposed=True)
    if _holds_rolls(grid, 0) and (pair := _two_dice_draft(grid)):
        return [pair]
    weight_column = next(
        (
            column
            for column in all_columns
            if is_weight_header(header[column]) and _holds_weights(grid, column)
        ),
        None,
    )
    if weight_column is not None and not roll_columns:
        if weight_column == 0 or not _has_consecutive_rolls(grid, 0, ranged=not is_counter_header(header[0])):
            return weighted_drafts(grid, weight_column, report)
        report.add_note(
            grid.line, f"the rolls give the odds, and '{header[weight_column]}' is kept as a column."
        )
    first = roll_columns[0] if roll_columns else 0
    by_terrain = len(header) > 2 and is_terrain_header(header[0]) and not is_roll_header(header[0])
    if (_holds_rolls(grid, 0) or roll_columns[:1] == [0]) and not by_terrain and roll_columns[:2] != [0, 1]:
        return _upright_drafts(grid, first, report)
    if terrains := _terrain_roll_columns(grid, roll_columns):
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


def _sample_cells(grid: CellGrid, column: int) -> list[str]:
    return [cells[column] for _, cells in grid.body[:_SAMPLE_ROWS] if cells[column]]


def _holds_rolls(grid: CellGrid, column: int, minimum: int | None = None) -> bool:
    """Return whether at least `minimum` of a column's cells are rolls. By default, half must be."""
    cells = _sample_cells(grid, column)
    return sum(map(is_roll, cells)) >= (minimum or max(1, (len(cells) + 1) // 2))


def _holds_weights(grid: CellGrid, column: int) -> bool:
    cells = _sample_cells(grid, column)
    counts_up = len(cells) > 4 and cells == [str(number + 1) for number in range(len(cells))]
    if counts_up and column == 0 and not grid.header[column].lower().startswith("w"):
        return False
    ranged = any(
        spans[0][0] < spans[0][1] for cell in cells if not parse_weight(cell) and (spans := parse_spans(cell))
    )
    return not ranged and sum(parse_weight(cell) is not None for cell in cells) * 2 > len(cells)


def _are_consecutive(spans: list[Spans], share: float = 1) -> bool:
    """Return whether at least this share of the rolls start where the one before ends."""
    steps = sum(follows(before[-1][1], after[0][0]) for before, after in pairwise(spans))
    return steps >= share * (len(spans) - 1)


def _parse_rolls(cells: list[str]) -> list[Spans]:
    return [spans for cell in cells if (spans := parse_spans(cell))]


def _has_consecutive_rolls(grid: CellGrid, column: int, ranged: bool = True) -> bool:
    """Return whether a column's cells are rolls that mostly run on, unlike prices or numbers appearing.

    If `ranged`, one of them must be a range.
    """
    cells = [cell for cell in _sample_cells(grid, column) if not is_dash(cell)]
    spans = sorted(_parse_rolls(cells))
    if not spans or len(spans) * 2 <= len(cells) or is_measure_header(grid.header[column]):
        return False
    is_number_appearing = column > 0 and is_counter_header(grid.header[column]) and grid.header[column] != "#"
    if is_number_appearing:
        return False
    if len(spans) == 1:
        return spans[0][0] in ((1, 100), (1, 20)) and len(grid.body) > 1
    return _are_consecutive(spans, 0.5) and (not ranged or any(span[0][0] < span[0][1] for span in spans))


def _ends_like_column(grid: CellGrid, column: int, model: int) -> bool:
    """Return whether a column holds only dashes and different rolls, and ends where `model` does."""
    cells = _sample_cells(grid, column)
    if not all(is_roll(cell) or is_dash(cell) for cell in cells):
        return False
    rolls = _parse_rolls(cells)
    if not rolls or len(set(rolls)) < len(rolls) or is_measure_header(grid.header[column]):
        return False
    model_rolls = _parse_rolls(_sample_cells(grid, model))
    return max(rolls)[-1][1] == max(model_rolls, default=((0, 0),))[-1][1]


def _are_counts(grid: CellGrid, columns: list[int]) -> bool:
    """Return whether columns hold amounts: none has a range, and under half run on like rolls."""
    rolls = [
        sorted(span for spans in _parse_rolls(_sample_cells(grid, column)) for span in spans)
        for column in columns
    ]
    if any(low < high for spans in rolls for low, high in spans):
        return False
    runs_on = [_are_consecutive([(span,) for span in spans]) for spans in rolls]
    return sum(runs_on) * 2 < len(runs_on) and len(runs_on) > 1


def _terrain_roll_columns(grid: CellGrid, roll_columns: list[int]) -> list[int]:
    """Return the columns that give the results their rolls, one for each terrain."""
    candidates = range(0 if _holds_rolls(grid, 0) else 1, len(grid.header))
    terrains = [
        column
        for column in candidates
        if is_terrain_header(grid.header[column]) and _holds_rolls(grid, column, minimum=1)
    ]
    certain = {
        *roll_columns,
        *(
            column
            for column in candidates
            if _has_consecutive_rolls(grid, column, ranged=column not in terrains)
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


def _transpose_sideways(grid: CellGrid) -> CellGrid | None:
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
    if has_labels and _holds_rolls(grid, 0) and len(grid.body) > 1:
        return None
    if not (has_labels and is_roll_header(rows[0][1][0])):
        if not _are_consecutive(_parse_rolls(across), 0.5) or (
            has_labels and len(grid.body) > 1 and _has_consecutive_rolls(grid, 1)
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


def _two_dice_draft(grid: CellGrid) -> Draft | None:
    """Return the draft of a grid with the tens down its side and the units along its top, if it is one."""
    units, tens = _parse_rolls(grid.header[1:]), _parse_rolls(_sample_cells(grid, 0))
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


def _upright_drafts(grid: CellGrid, first: int, report: Report) -> list[Draft]:
    """Return a draft for each column of rolls, with the columns up to the next one as its results."""
    header = grid.header
    starts = [first]
    for column in range(first + 2, len(header) - 1):
        if (
            column > starts[-1] + 1
            and _holds_rolls(grid, column)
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
    left, right = _parse_rolls(column_cells(grid, before)), _parse_rolls(_sample_cells(grid, column))
    if not left or not right or (header and not is_counter_header(header)):
        return False
    if header and grid.header[column + 1].casefold() != grid.header[before + 1].casefold():
        return False
    halves = _are_consecutive([left[-1], *right], 0.75) and right[0] > left[0]
    return halves or _are_consecutive(sorted([*left[:_SAMPLE_ROWS], *right]))


def _unnumbered_drafts(grid: CellGrid) -> list[Draft]:
    """Return the drafts of rows without rolls, which are a table only where a die is named for them."""
    used = [column for column in range(len(grid.header)) if _sample_cells(grid, column)]
    if len(used) > 1 and all(dice_in_title(grid.header[column]) for column in used):
        return [unnumbered_draft(grid, [column], grid.header[column]) for column in used]
    if not used or not count_filled(grid.header):
        return []
    draft = unnumbered_draft(grid, used, grid.header[0])
    if used[0] > 0 and (is_roll_header(grid.header[0]) or is_counter_header(grid.header[0])):
        return [draft]
    named = [*dice_in_title(grid.header[0]), *mentioned_dice(draft)]
    return [draft] if any(len(possible_totals(dice)) == len(draft.entries) for dice in named) else []
