"""Which cells a workbook shows as percentages. It stores 25% as 0.25, and calamine gives only that."""

import io
import re
import zipfile
from collections.abc import Iterator
from itertools import product
from xml.etree import ElementTree

from .workbook_limits import column_number

Cells = set[tuple[int, int]]  # Rows and columns, from 0.

_BUILT_IN_PERCENT_FORMATS = {"9", "10"}
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"


def percent_cells(data: bytes) -> dict[str, Cells]:
    """Return the cells by the name of their sheet. The workbook must have met its limits already."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = {name.lower(): name for name in archive.namelist()}
        if "content.xml" in members:
            return _ods_cells(archive.read(members["content.xml"]))
        if "xl/styles.xml" not in members:
            return {}
        styles = _percent_styles(archive.read(members["xl/styles.xml"]))
        if not styles:
            return {}
        links = ElementTree.fromstring(archive.read(members["xl/_rels/workbook.xml.rels"]))
        targets = {link.get("Id"): link.get("Target", "").lower() for link in links}
        found = {}
        for sheet in _elements(archive.read(members["xl/workbook.xml"]), "sheet"):
            target = next((targets.get(value, "") for key, value in sheet.items() if key.endswith("}id")), "")
            if member := members.get("xl/" + target.lstrip("/").removeprefix("xl/")):
                found[sheet.get("name", "")] = _xlsx_cells(archive.read(member), styles)
        return found


def _elements(xml: bytes, *tags: str) -> Iterator[ElementTree.Element]:
    """Yield each element with one of these tags once it is whole, and then free it."""
    for _, element in ElementTree.iterparse(io.BytesIO(xml)):
        if element.tag.rpartition("}")[2] in tags:
            yield element
            element.clear()


def _percent_styles(xml: bytes) -> set[str]:
    formats = set(_BUILT_IN_PERCENT_FORMATS)
    for element in _elements(xml, "numFmt", "cellXfs"):
        if element.tag.endswith("cellXfs"):
            return {str(index) for index, style in enumerate(element) if style.get("numFmtId") in formats}
        # A sign in quotes or after a backslash is only printed, and does not scale the number.
        if "%" in re.sub(r'"[^"]*"|\\.', "", element.get("formatCode", "")):
            formats.add(element.get("numFmtId", ""))
    return set()


def _xlsx_cells(xml: bytes, styles: set[str]) -> Cells:
    cells = set()
    line = 0
    for row in _elements(xml, "row"):
        line = int(row.get("r", line + 1))
        column = 0
        for cell in row:
            column = column_number(cell.get("r", "").rstrip("0123456789")) or column + 1
            if cell.get("s", "0") in styles and len(cell):
                cells.add((line - 1, column - 1))
    return cells


def _ods_cells(xml: bytes) -> dict[str, Cells]:
    if b"percentage" not in xml:
        return {}
    found = {}
    cells: Cells = set()
    top = 0
    for element in _elements(xml, "table-row", "table"):
        if element.tag.endswith("}table"):
            found[element.get(f"{_TABLE}name", "")] = cells
            cells, top = set(), 0
            continue
        height = int(element.get(f"{_TABLE}number-rows-repeated", 1))
        left = 0
        for cell in element:
            width = int(cell.get(f"{_TABLE}number-columns-repeated", 1))
            if cell.get(f"{_OFFICE}value-type") == "percentage":
                cells.update(product(range(top, top + height), range(left, left + width)))
            left += width
        top += height
    return found
