"""The rows and cells of a grid in a text, set apart by pipes, tabs or spaces."""

import re
from typing import NamedTuple

from .draft import CellRow, Report, TextLine, quote
from .headers import dice_in_title, is_roll_header, is_weight_header
from .pipes import is_rule, split_cells
from .rolls import is_roll


class TextGrid(NamedTuple):
    rows: list[CellRow]
    end: int  # The index of the line after it.
    headed: bool = False  # Whether a rule marks its first row as the header.


def starts_pipe_table(line: str, below: str) -> bool:
    if is_rule(line):
        return False
    if line.startswith("|") or ("|" in below and is_rule(below)):
        return True
    cells = split_cells(line)
    return len(cells) > 1 and (is_roll_header(cells[0]) or is_roll(cells[0])) and len(split_cells(below)) > 1


def pipe_table_at(lines: list[TextLine], index: int, report: Report) -> TextGrid:
    """Return the pipe table that starts at `index`."""
    rows: list[CellRow] = []
    width = len(split_cells(lines[index][1]))
    has_rule = index + 1 < len(lines) and is_rule(lines[index + 1][1])
    end = index
    blank = False
    for end in range(index, len(lines) + 1):
        number, text = lines[end] if end < len(lines) else (0, "end")
        if not text.strip():
            blank = True
            continue
        below = lines[end + 1][1] if blank and end + 1 < len(lines) else ""
        if is_rule(text) and ("|" in text or "+" in text or "─" in text):
            continue
        if (
            "|" not in text
            or ("|" in below and is_rule(below))
            or (blank and not text.lstrip().startswith("|"))
        ):
            break
        blank = False
        cells = split_cells(text, width)
        if len(cells) > 1 and cells[-1].startswith("^") and len(cells) > width:
            cells.pop()
        if has_rule and any(cells[width:]) and width > 1:
            cause = "this row has more cells than its header, so its last ones are joined."
            report.add_note(number, cause, "Write a pipe inside a cell as \\|.")
            cells[width - 1 :] = [" | ".join(filter(None, cells[width - 1 :]))]
        if any(cells):
            rows.append((number, cells))
    _note_stray_row(lines, end, report)
    return TextGrid(
        rows, max(end, index + 1), headed=has_rule and bool(rows) and rows[0][0] == lines[index][0]
    )


def aligned_table_at(lines: list[TextLine], index: int, line_above: str, report: Report) -> TextGrid | None:
    """Return a grid whose cells are set apart by tabs, or by runs of spaces under a die, if one starts here.

    `line_above` is empty after a heading or another grid.
    """
    tabbed = "\t" in lines[index][1].strip()
    gap = "\t" if tabbed else r"\s{2,}"

    def cells(text: str) -> list[str]:
        return [cell.strip() for cell in re.split(gap, text if tabbed else text.strip())]

    top = cells(lines[index][1])
    filled = [cell for cell in top if cell]
    if len(filled) < 2 or (len(filled[0]) == 1 and not filled[0].isalnum() and filled[0] not in "#%"):
        return None
    if not tabbed and not (is_roll_header(top[0]) and len(top) > 2):
        return None
    # Two columns are a numbered list, whose reader also knows wrapped lines.
    starts_list = (
        is_roll(filled[0]) or is_roll_header(filled[0]) or dice_in_title(filled[0]) or filled[0] == "#"
    )
    if len(filled) == 2 and starts_list and not is_weight_header(filled[0]):
        return None
    if "\t" in line_above.strip() and is_roll(filled[0]):
        return None
    rows = [(lines[index][0], top)]
    end = index + 1
    for row_index in range(index + 1, len(lines)):
        number, text = lines[row_index]
        if not text.strip() or is_rule(text):
            continue
        row = cells(text)
        if len(row) < 2:
            if not (text[0].islower() and lines[row_index - 1][1].strip() and len(rows) > 1):
                break
            rows[-1][1][-1] += f" {row[0]}"  # The last cell was wrapped.
            end = row_index + 1
            continue
        if not tabbed and len(row) != len(top):
            if is_roll(row[0]):
                return None
            break
        rows.append((number, row))
        end = row_index + 1
    if len(rows) < 2:
        return None
    _note_stray_row(lines, end, report)
    return TextGrid(rows, end)


def _note_stray_row(lines: list[TextLine], end: int, report: Report) -> None:
    if end < len(lines) and lines[end - 1][1].strip():
        number, text = lines[end]
        if text[:1].islower() or is_roll(text.partition(" ")[0]):
            report.add_note(number, f"{quote(text)} has no cells, so it is no row of the table above.")
