"""The cells of each sheet in an xlsx or ods file."""

import datetime
import io

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from ..errors import HackpressError
from .cells import normalize_text
from .draft import CellRow, Report
from .percentages import percent_cells
from .rolls import is_roll
from .workbook_limits import MergedRange, damaged_error, inspect_workbook


def read_sheets(data: bytes, report: Report) -> list[tuple[str, list[CellRow]]]:
    """Return the name and rows of each visible sheet that has cells."""
    ods_merges = inspect_workbook(data, report.file)
    sheets = []
    try:
        percentages = percent_cells(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for index, metadata in enumerate(book.sheets_metadata):
            if metadata.typ != SheetTypeEnum.WorkSheet:
                continue
            sheet = book.get_sheet_by_index(index, load_merged_cells=ods_merges is None)
            if not sheet.start:
                continue
            if metadata.visible != SheetVisibleEnum.Visible:
                report.add_note(1, f"skipped the sheet '{metadata.name}': it is hidden.")
                continue
            top, left = sheet.start
            percents = percentages.get(metadata.name, set())
            grid = [
                [_cell_text(cell, (row, column) in percents) for column, cell in enumerate(cells, left)]
                for row, cells in enumerate(sheet.to_python(), top)
            ]
            merges = sheet.merged_cell_ranges if ods_merges is None else ods_merges.get(metadata.name)
            _fill_merged(grid, merges or [], top, left)
            sheets.append(
                (metadata.name, [(line, row) for line, row in enumerate(grid, top + 1) if any(row)])
            )
    except (KeyboardInterrupt, SystemExit, HackpressError):
        raise
    except BaseException:  # A panic in the Rust library is no Exception.
        raise damaged_error(report.file) from None
    return [sheet for sheet in sheets if sheet[1]]


def _cell_text(cell: object, is_percent: bool) -> str:
    if isinstance(cell, str):
        return normalize_text(cell).replace("_x000D_", "").replace("\r\n", "\n").strip()
    if isinstance(cell, bool):
        return str(cell).upper()
    if is_percent and isinstance(cell, int | float):
        return f"{cell * 100:.13g}%"
    if isinstance(cell, float):
        return f"{cell:.15g}"
    if isinstance(cell, datetime.datetime) and cell.time() == datetime.time():
        return str(cell.date())
    return str(cell)


def _fill_merged(grid: list[list[str]], merges: list[MergedRange], top: int, left: int) -> None:
    """Copy a cell that is merged downward into each of those rows that has a roll of its own."""
    budget = len(grid) * len(grid[0])  # Merged cells can't overlap, so this is enough for a sound file.
    for (first, column), (last, _) in merges:
        first, column = first - top, column - left
        if not (0 <= first < len(grid) and 0 <= column < len(grid[0])):
            continue
        below = grid[first + 1 : min(last - top + 1, first + 1 + max(budget, 0))]
        budget -= len(below)
        for row in below:
            if not row[column] and any(map(is_roll, row[max(column - 8, 0) : column])):
                row[column] = grid[first][column]
