"""Splitting a sheet of cells into grids, each with its title rows, its header and its body."""

from itertools import pairwise
from typing import NamedTuple

from .draft import CellRow, Preamble
from .headers import dice_in_title, is_roll_header, is_weight_header, strip_dice, strip_emphasis
from .rolls import is_dash, is_roll, parse_spans

_MAX_HEADER_DEPTH = 12


class CellGrid(NamedTuple):
    """Rows of equal width. `header` is empty if there is none."""

    line: int
    preamble: Preamble
    header: list[str]
    body: list[CellRow]
    beside: bool = False


def split_into_grids(rows: list[CellRow], preamble: Preamble) -> list[CellGrid]:
    """Return the grids among rows that are not empty. A jump in the line numbers stands for empty rows."""
    grids = []
    for strip_index, strip in enumerate(_split_side_by_side(square_up(rows))):
        for block_index, block in enumerate(_split_stacked(strip)):
            grid = _make_grid(square_up(block), preamble)
            grids.append(grid._replace(beside=strip_index > 0 and block_index == 0))
            preamble = preamble._replace(title_is_shared=True)
    return grids


def square_up(rows: list[CellRow]) -> list[CellRow]:
    """Return the rows padded to one width, without the empty columns at either side."""
    width = max((len(cells) for _, cells in rows), default=0)
    rows = [row if len(row[1]) == width else (row[0], row[1] + [""] * (width - len(row[1]))) for row in rows]
    used = [column for column in range(width) if any(cells[column] for _, cells in rows)]
    if not used or used[-1] - used[0] + 1 == width:
        return rows
    return [(line, cells[used[0] : used[-1] + 1]) for line, cells in rows]


def count_filled(cells: list[str]) -> int:
    return len(cells) - cells.count("")


def _first_filled(cells: list[str]) -> str:
    return next((cell for cell in cells if cell), "")


def _is_data(cells: list[str]) -> bool:
    return any(is_roll(cell) or is_dash(cell) for cell in cells)


def is_result_row(cells: list[str], neighbor: list[str]) -> bool:
    """Return whether "d6 Wolves" before rolls is a row like its neighbor, not a sideways table's header."""
    alike = _is_data(neighbor) and not is_roll(_first_filled(neighbor))
    return alike and _is_data(cells) and bool(strip_dice(_first_filled(cells)))


def _split_side_by_side(rows: list[CellRow]) -> list[list[CellRow]]:
    """Return the rows of each table, where tables stand side by side with an empty column between."""
    width = len(rows[0][1]) if rows else 0
    used = [any(cells[column] for _, cells in rows) for column in range(width)]
    cuts = [0]
    for column in range(3, width - 1):
        if used[column] and used[column + 1] and not used[column - 1] and sum(used[cuts[-1] : column]) > 1:
            cells = [cells[column] for _, cells in rows if cells[column]]
            if sum(map(is_roll, cells)) * 2 >= len(cells):
                cuts.append(column)
    if len(cuts) == 1:
        return [rows] if rows else []
    return [
        [(line, cells[left:right]) for line, cells in rows if any(cells[left:right])]
        for left, right in pairwise([*cuts, width])
    ]


def _split_stacked(rows: list[CellRow]) -> list[list[CellRow]]:
    """Return the rows of each table, where tables stand one above the other."""
    blocks: list[list[CellRow]] = [[]]
    last_line = 0
    first_roll = None
    body_length = 0  # The rows of this block from its first row of data on.
    for index, row in enumerate(rows):
        line, cells = row
        block = blocks[-1]
        is_data = _is_data(cells)
        first = _first_filled(cells)
        has_several = count_filled(cells) > 1
        line_breaks = sum(cell.count("\n") for cell in block[-1][1]) if block else 0
        after_gap = line > last_line + 1 + line_breaks
        last_line = line
        if body_length:
            if is_data and first[0].isdigit() and "d" not in first.lower():
                starts_block = after_gap and body_length > 1 and parse_spans(first) == first_roll
            elif has_several and is_roll_header(first):
                rolls_across = all(is_roll(cell) for cell in cells if cell and cell is not first)
                starts_block = not is_data or (rolls_across and not is_result_row(cells, block[-1][1]))
            elif is_data:
                starts_block = False
            elif has_several and any(is_roll_header(cell) or is_weight_header(cell) for cell in cells[1:]):
                starts_block = index + 1 < len(rows) and is_roll(rows[index + 1][1][cells.index(first) + 1])
            elif after_gap and body_length > 1:
                starts_block = True
            else:
                starts_block = count_filled(cells) == 1 and bool(cells[0] and dice_in_title(first))
            if starts_block:
                titles: list[CellRow] = []
                while not after_gap and _is_title_row(block[-1][1]):
                    titles.insert(0, block.pop())
                blocks.append(titles)
                body_length = 0
        if not body_length:
            first_roll = parse_spans(first)
        if body_length or (is_data and has_several):
            body_length += 1
        blocks[-1].append(row)
    return blocks


def _is_title_row(cells: list[str]) -> bool:
    return bool(cells[0]) and count_filled(cells) == 1 and not _is_data(cells)


def _make_grid(rows: list[CellRow], preamble: Preamble) -> CellGrid:
    """Return a block as a grid, with its title rows and header told from its body."""
    if len(rows[0][1]) == 1:
        return CellGrid(rows[0][0], preamble, [], rows)
    first_wide = next((index for index, (_, cells) in enumerate(rows) if count_filled(cells) > 1), 0)
    header_index = _find_header(rows, first_wide)
    above = rows[: first_wide if header_index is None else header_index]
    # A number alone is a row without a result, not a title.
    while header_index is None and above and is_roll(above[-1][1][0]):
        above.pop()
    titles = [" ".join(filter(None, cells)) for _, cells in above]
    if titles:
        preamble = Preamble(strip_emphasis(titles[0]), (*preamble.prose, preamble.title, *titles[1:])[-4:])
    if header_index is None:
        return CellGrid(rows[len(above)][0], preamble, [], rows[len(above) :])
    line, header = rows[header_index]
    return CellGrid(line, preamble, [strip_emphasis(cell) for cell in header], rows[header_index + 1 :])


def _find_header(rows: list[CellRow], first_wide: int) -> int | None:
    """Return the index of the header, if there is one. `first_wide` is the first row with several cells."""
    for index in range(first_wide, min(len(rows), first_wide + _MAX_HEADER_DEPTH)):
        cells = rows[index][1]
        below = rows[min(index + 1, len(rows) - 1)][1]
        if _is_header(cells) and not (index > first_wide and is_result_row(cells, below)):
            return index
        if is_roll(cells[0]):
            break
    # No row is worded like a header, so go by where the data starts.
    first_data = next((index for index in range(first_wide, len(rows)) if _is_data(rows[index][1])), None)
    if first_data is None or first_data > first_wide + _MAX_HEADER_DEPTH:
        return first_wide
    if first_data > first_wide:
        wide = (index for index in range(first_wide, first_data) if count_filled(rows[index][1]) > 1)
        return max(wide, default=first_wide)
    if first_wide and not rows[first_wide - 1][1][0]:
        return first_wide - 1
    if not is_roll(rows[first_wide][1][0]) and _are_rising_rolls(rows[first_wide][1][1:]):
        return first_wide
    return None


def _is_header(cells: list[str]) -> bool:
    if count_filled(cells) < 2 or is_roll(cells[0]):
        return False
    if is_roll_header(_first_filled(cells)):
        return True
    return not _is_data(cells) and any(is_roll_header(cell) or is_weight_header(cell) for cell in cells)


def _are_rising_rolls(cells: list[str]) -> bool:
    spans = [parse_spans(cell) for cell in cells]
    lows = [span[0][0] for span in spans if span]
    return len(lows) == len(cells) > 1 and all(before < after for before, after in pairwise(lows))
