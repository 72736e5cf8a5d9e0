"""Limits that a workbook must meet before it is loaded: a few kilobytes can hold gigabytes of cells."""

import io
import re
import zipfile
import zlib
from xml.parsers import expat

from ..errors import HackpressError
from .cells import MAX_CELLS, too_many_cells_error

MergedRange = tuple[tuple[int, int], tuple[int, int]]  # The row and column of its first cell and of its last.

_MAX_UNPACKED_BYTES = 100 * 2**20


def damaged_error(file: str) -> HackpressError:
    return HackpressError(
        "this is no xlsx or ods workbook, or it is damaged or has a password.",
        hint="Save it again as xlsx, ods or CSV.",
        at=file,
    )


def _too_large_error(file: str) -> HackpressError:
    return HackpressError(
        f"the workbook unpacks to over {_MAX_UNPACKED_BYTES // 2**20} MB.", hint="Split it.", at=file
    )


def inspect_workbook(data: bytes, file: str) -> dict[str, list[MergedRange]] | None:
    """Refuse a workbook that is too large. For ods alone, return the merged cells, which calamine can't."""
    counter = _CellCounter(file)
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            # Shared strings come first, since cells refer to them.
            members = sorted(
                archive.infolist(), key=lambda member: "sharedstrings" not in member.filename.lower()
            )
            names = {member.filename.lower() for member in members}
            if not names & {"xl/workbook.xml", "content.xml"} or "xl/workbook.bin" in names:
                raise damaged_error(file)
            if sum(member.file_size for member in members) > _MAX_UNPACKED_BYTES:
                raise _too_large_error(file)
            for member in members:
                with archive.open(member) as opened:
                    content = opened.read(member.file_size + 1)
                name = member.filename.lower()
                if name == "content.xml" or "sharedstrings" in name or b"sheetData" in content:
                    counter.read(content)
    except (
        zipfile.BadZipFile,
        zlib.error,
        expat.ExpatError,
        EOFError,
        OSError,
        RuntimeError,
        ValueError,
        LookupError,
    ):
        raise damaged_error(file) from None
    return None if "xl/workbook.xml" in names else counter.merges


class _CellCounter:
    """Counts the cells that each sheet spans, and the characters in them."""

    def __init__(self, file: str) -> None:
        self.file = file
        self.merges: dict[str, list[MergedRange]] = {}
        self.shared_lengths: list[int] = []
        self.cells = self.characters = 0
        self.sheet = ""
        self.open_element = ""
        self.row = self.column = self.height = self.width = 0
        self.row_repeats = self.column_repeats = 1  # How often the open row and cell repeat.
        self.is_shared_string = False

    def read(self, content: bytes) -> None:
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler = self.start_element
        parser.CharacterDataHandler = self.read_text
        parser.StartDoctypeDeclHandler = self.refuse
        self.open_element = ""
        parser.Parse(content, True)

    def refuse(self, *_: object) -> None:
        raise damaged_error(self.file)

    def start_element(self, tag: str, attributes: dict[str, str]) -> None:
        tag = tag.rpartition(":")[2]
        # The tags of xlsx come first, then those of ods from "table-cell" on.
        if tag == "c":
            self.open_element = "cell"
            self.is_shared_string = attributes.get("t") == "s"
            self.column += 1
            if reference := re.fullmatch(r"([A-Za-z]{1,9})(\d+)", attributes.get("r", "")):
                self.row, self.column = int(reference[2]), column_number(reference[1])
            elif "r" in attributes:
                self.refuse()
        elif tag in ("v", "is", "f"):
            self.extend_bounds()
        elif tag == "row":
            self.row, self.column = int(attributes.get("r", self.row + 1)), 0
        elif tag == "si":
            self.open_element = "string"
            self.shared_lengths.append(0)
        elif tag in ("table-cell", "covered-table-cell"):
            self.open_element = "cell"
            self.column_repeats = _repeat_count(attributes, "table:number-columns-repeated")
            self.column += self.column_repeats
            if any("value" in key for key in attributes) or "table:formula" in attributes:
                self.extend_bounds()
                self.count_characters(
                    len(attributes.get("office:string-value", "") + attributes.get("table:formula", ""))
                )
            spanned = _repeat_count(attributes, "table:number-rows-spanned")
            if spanned > 1:
                top, left = self.row - self.row_repeats, self.column - self.column_repeats
                self.merges.setdefault(self.sheet, []).append(((top, left), (top + spanned - 1, left)))
        elif tag == "table-row":
            self.row_repeats = _repeat_count(attributes, "table:number-rows-repeated")
            self.column = 0
            self.row += self.row_repeats
        elif tag == "s":
            self.count_characters(_repeat_count(attributes, "text:c"))
        elif tag in ("sheetData", "table"):
            self.cells += self.height * self.width
            self.sheet = attributes.get("table:name", "")
            self.row = self.column = self.height = self.width = 0
        elif tag == "sst" and int(attributes.get("uniqueCount", 0)) > MAX_CELLS:
            raise too_many_cells_error(self.file)

    def read_text(self, text: str) -> None:
        if self.open_element == "string":
            self.shared_lengths[-1] += len(text)
        elif self.open_element == "cell":
            known = self.is_shared_string and text.strip().isdigit() and int(text) < len(self.shared_lengths)
            self.count_characters(self.shared_lengths[int(text)] if known else len(text))

    def extend_bounds(self) -> None:
        self.height, self.width = max(self.height, self.row), max(self.width, self.column)
        if self.cells + self.height * self.width > MAX_CELLS:
            raise too_many_cells_error(self.file)

    def count_characters(self, characters: int) -> None:
        self.characters += characters * self.row_repeats * self.column_repeats
        if self.characters > _MAX_UNPACKED_BYTES:
            raise _too_large_error(self.file)


def column_number(letters: str) -> int:
    """Return 1 for A, and 27 for AA."""
    number = 0
    for letter in letters.upper():
        number = number * 26 + ord(letter) - ord("A") + 1
    return number


def _repeat_count(attributes: dict[str, str], name: str) -> int:
    return max(1, int(attributes.get(name, 1)))
