import datetime
import io
import zipfile

import openpyxl
import pytest
from odf.opendocument import OpenDocumentSpreadsheet
from odf.table import CoveredTableCell, Table, TableCell, TableRow
from odf.text import P

from hackpress.errors import HackpressError
from hackpress.reader import parse_tables, read_records

ROWS = [["d3", "Place"], [1, "Ash"], [2, "Bog"], [3, "Cairn"]]


def xlsx(merge=None, **sheets):
    book, data = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
        if merge:
            sheet.merge_cells(merge)
    book.save(data)
    return data.getvalue()


def ods(rows, repeat=1):
    """A cell of None lies under the one above it."""
    book, sheet, data = OpenDocumentSpreadsheet(), Table(name="Sheet1"), io.BytesIO()
    for at, cells in enumerate(rows):
        row = TableRow(numberrowsrepeated=repeat)
        for column, value in enumerate(cells):
            if value is None:
                row.addElement(CoveredTableCell())
                continue
            spanned = 1 + (at + 1 < len(rows) and rows[at + 1][column : column + 1] == [None])
            cell = TableCell(valuetype="string", numberrowsspanned=spanned, numbercolumnsrepeated=repeat)
            cell.addElement(P(text=str(value)))
            row.addElement(cell)
        sheet.addElement(row)
    book.spreadsheet.addElement(sheet)
    book.write(data)
    return data.getvalue()


def rewritten(data, member, change):
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name == member else old.read(name))
    return out.getvalue()


def rows_of(table):
    return [row[:3] for row in table.rows]


def test_each_sheet_is_read_and_named():
    data = xlsx(
        Moor=ROWS,
        Prices=[["Item", "Cost"], ["Rope", 1]],
        Sheet3=[[], [None, "Fen"], *([None, *r] for r in ROWS)],
    )
    tables, (note,) = parse_tables(data, "t.xlsx")
    assert [(table.name, table.rows[0].line) for table in tables] == [("Moor", 2), ("Fen", 4)]
    assert rows_of(tables[0]) == rows_of(tables[1]) == [(1, 1, "Ash"), (2, 2, "Bog"), (3, 3, "Cairn")]
    assert str(note).startswith("t.xlsx#Prices: line 1: skipped")


def test_date_cells_are_read_back_as_ranges():
    dates = [datetime.date(2024, 1, 2), datetime.datetime(2024, 10, 3), datetime.date(1940, 11, 1), "41-00"]
    (table,), (note,) = parse_tables(xlsx(S=[["d100", "X"], *([date, "a"] for date in dates)]), "t.xlsx")
    assert [row[:2] for row in table.rows] == [(1, 2), (3, 10), (11, 40), (41, 100)]
    assert "into dates" in note.cause


@pytest.mark.parametrize("suffix", ["xlsx", "ods"])
def test_a_merged_result_counts_for_each_of_its_rolls(suffix):
    rows = [["d3", "Place"], [1, "Ash"], [2, None], [3, "Cairn"]]
    (table,) = parse_tables(xlsx("B2:B3", S=rows) if suffix == "xlsx" else ods(rows), f"t.{suffix}").tables
    assert [row.text for row in table.rows] == ["Ash", "Ash", "Cairn"]


SHEET = "xl/worksheets/sheet1.xml"
FAR_CELL = b'<row r="1048576"><c r="XFD1048576"><v>1</v></c></row></sheetData>'
BOMBS = {
    "padding": lambda: rewritten(xlsx(S=ROWS), SHEET, lambda xml: xml + b" " * 101 * 2**20),
    "far cell": lambda: rewritten(xlsx(S=ROWS), SHEET, lambda xml: xml.replace(b"</sheetData>", FAR_CELL)),
    "repeated cells": lambda: ods(ROWS, repeat=16_000),
    "repeated text": lambda: ods([["x" * 2000]], repeat=1000),
}


@pytest.mark.parametrize("bomb", BOMBS.values(), ids=BOMBS)
@pytest.mark.slow
def test_a_small_workbook_that_stands_for_a_huge_one_is_refused(bomb):
    with pytest.raises(HackpressError, match=r"over (100 MB|4,000,000 cells)"):
        parse_tables(bomb(), "t.xlsx")


GRID = [["My beasts"], [], ["Name", "HD", "Notes"], ["Newt", 1, "wet"], [], ["Ogre", 4, ""]]


@pytest.mark.parametrize("suffix", ["md", "csv", "tsv", "xlsx", "ods"])
def test_records_come_from_any_grid(tmp_path, suffix):
    separator = {"csv": ";", "tsv": "\t"}.get(suffix, " | ")
    lines = [separator.join(map(str, row)) for row in GRID]
    if suffix == "md":
        lines = ["# My beasts", f"| {lines[2]} |", "|-|-|-|", f"| {lines[3]} |", "| | | |", f"| {lines[5]} |"]
    path = tmp_path / f"bestiary.{suffix}"
    path.write_bytes(
        xlsx(S=GRID) if suffix == "xlsx" else ods(GRID) if suffix == "ods" else "\n".join(lines).encode()
    )
    assert read_records(path, lambda cells: "HD" in cells) == [
        (4, {"Name": "Newt", "HD": "1", "Notes": "wet"}),
        (6, {"Name": "Ogre", "HD": "4", "Notes": ""}),
    ]


def test_a_cell_shown_as_a_percentage_is_read_as_one():
    book, data = openpyxl.Workbook(), io.BytesIO()
    book.active.append([])
    for row in (
        [None, "d2", "Result", "Lair", "Share"],
        [None, 1, "Ash", 0.25, 0.5],
        [None, 2, "Bog", 1, 0.07],
    ):
        book.active.append(row)
    for cell, shown_as in {"D3": "0%", "D4": "0%", "E3": '0.0"%"', "E4": "0.000%"}.items():
        book.active[cell].number_format = shown_as
    book.save(data)
    (table,) = parse_tables(data.getvalue(), "t.xlsx").tables
    assert [list(row.extra.values()) for row in table.rows] == [["25%", "0.5"], ["100%", "7%"]]
    as_percentage = b'office:value-type="percentage" office:value="0.25"'
    sheet = rewritten(
        ods([["d1", "Result"], [1, "25%"]]),
        "content.xml",
        lambda xml: as_percentage.join(xml.rsplit(b'office:value-type="string"', 1)),
    )
    assert parse_tables(sheet, "t.ods").tables[0].rows[0].text == "25%"
