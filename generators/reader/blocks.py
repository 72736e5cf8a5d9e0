"""A sheet of cells cut into grids, each with its title rows, its header and its body."""

from itertools import pairwise
from typing import NamedTuple

from .draft import Cells, Lead
from .headers import name_in, names_rolls, names_weights, plain, title_dice
from .rolls import is_dash, is_roll, spans_of

_HEADER_WITHIN = 12


class Grid(NamedTuple):
    """Rows of equal width. `header` is empty if there is none."""

    line: int
    lead: Lead
    header: list[str]
    body: list[Cells]
    beside: bool = False


def grids_in(rows: list[Cells], lead: Lead) -> list[Grid]:
    """The grids among rows that are not empty; a jump in the line numbers stands for empty rows."""
    grids = []
    for index, strip in enumerate(_strips(squared(rows))):
        for count, block in enumerate(_stacked(strip)):
            grid = _headed(squared(block), lead._replace(shared=True) if index or count else lead)
            grids.append(grid._replace(beside=index > 0 and not count))
    return grids


def squared(rows: list[Cells]) -> list[Cells]:
    """Rows padded to one width, without the empty columns at either side."""
    width = max((len(cells) for _, cells in rows), default=0)
    rows = [row if len(row[1]) == width else (row[0], row[1] + [""] * (width - len(row[1]))) for row in rows]
    used = [column for column in range(width) if any(cells[column] for _, cells in rows)]
    if not used or used[-1] - used[0] + 1 == width:
        return rows
    return [(line, cells[used[0] : used[-1] + 1]) for line, cells in rows]


def filled(cells: list[str]) -> int:
    return len(cells) - cells.count("")


def _first(cells: list[str]) -> str:
    return next((cell for cell in cells if cell), "")


def _is_data(cells: list[str]) -> bool:
    return any(is_roll(cell) or is_dash(cell) for cell in cells)


def is_result(cells: list[str], neighbor: list[str]) -> bool:
    """Whether "d6 Wolves" before rolls is a row like its neighbor, and heads no sideways table."""
    alike = _is_data(neighbor) and not is_roll(_first(neighbor))
    return alike and _is_data(cells) and bool(name_in(_first(cells)))


def _strips(rows: list[Cells]) -> list[list[Cells]]:
    """Tables that stand side by side with an empty column between them."""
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


def _stacked(rows: list[Cells]) -> list[list[Cells]]:
    """Tables that stand one above the other."""
    blocks: list[list[Cells]] = [[]]
    last_line, first_roll, since_data = 0, None, 0
    for index, row in enumerate(rows):
        line, cells = row
        data, first, block = _is_data(cells), _first(cells), blocks[-1]
        apart = line > last_line + 1 + (sum(cell.count("\n") for cell in block[-1][1]) if block else 0)
        last_line = line
        if since_data:
            if data and first[0].isdigit() and "d" not in first.lower():
                new = apart and since_data > 1 and spans_of(first) == first_roll
            elif filled(cells) > 1 and names_rolls(first):
                across = all(is_roll(cell) for cell in cells if cell and cell is not first)
                new = not data or (across and not is_result(cells, block[-1][1]))
            elif data:
                new = False
            elif filled(cells) > 1 and any(names_rolls(cell) or names_weights(cell) for cell in cells[1:]):
                new = index + 1 < len(rows) and is_roll(rows[index + 1][1][cells.index(first) + 1])
            else:
                new = (apart and since_data > 1) or (
                    filled(cells) == 1 and bool(cells[0] and title_dice(first))
                )
            if new:
                titles: list[Cells] = []
                while (
                    not apart and block[-1][1][0] and filled(block[-1][1]) == 1 and not _is_data(block[-1][1])
                ):
                    titles.insert(0, block.pop())
                blocks.append(titles)
                since_data = 0
        if not since_data:
            first_roll = spans_of(first)
        since_data += bool(since_data or (data and filled(cells) > 1))
        blocks[-1].append(row)
    return blocks


def _headed(rows: list[Cells], lead: Lead) -> Grid:
    """A block's title rows and header, told from its body."""
    if len(rows[0][1]) == 1:
        return Grid(rows[0][0], lead, [], rows)
    wide = next((index for index, (_, cells) in enumerate(rows) if filled(cells) > 1), 0)
    start = next((index for index in range(wide, len(rows)) if _is_data(rows[index][1])), None)
    head = next(
        (
            index
            for index in range(wide, min(len(rows), wide + _HEADER_WITHIN))
            if _is_header(rows[index][1])
            and not any(is_roll(cells[0]) for _, cells in rows[wide:index])
            and not (index > wide and is_result(rows[index][1], rows[min(index + 1, len(rows) - 1)][1]))
        ),
        None,
    )
    if head is None:
        if start is None or start > wide + _HEADER_WITHIN:
            head = wide
        elif start > wide:
            head = max(index for index in range(wide, start) if index == wide or filled(rows[index][1]) > 1)
        elif wide and not rows[wide - 1][1][0]:
            head = wide - 1
        elif not is_roll(rows[wide][1][0]) and _numbered_across(rows[wide][1][1:]):
            head = wide
    above = rows[: wide if head is None else head]
    # A number alone is a row without a result, not a title.
    while head is None and above and is_roll(above[-1][1][0]):
        above.pop()
    titles = [" ".join(filter(None, cells)) for _, cells in above]
    if titles:
        lead = Lead(plain(titles[0]), (*lead.prose, lead.title, *titles[1:])[-4:])
    if head is None:
        return Grid(rows[len(above)][0], lead, [], rows[len(above) :])
    return Grid(rows[head][0], lead, [plain(cell) for cell in rows[head][1]], rows[head + 1 :])


def _is_header(cells: list[str]) -> bool:
    if filled(cells) < 2 or is_roll(cells[0]):
        return False
    if names_rolls(_first(cells)):
        return True
    return not _is_data(cells) and any(names_rolls(cell) or names_weights(cell) for cell in cells)


def _numbered_across(cells: list[str]) -> bool:
    spans = [spans_of(cell) for cell in cells]
    lows = [span[0][0] for span in spans if span]
    return len(lows) == len(cells) > 1 and all(before < after for before, after in pairwise(lows))
