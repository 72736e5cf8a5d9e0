"""A look inside a workbook before it is loaded, since a few kilobytes can stand for gigabytes of cells."""

import io
import re
import zipfile
import zlib
from xml.parsers import expat

from ..errors import HackpressError
from .sheet import MOST_CELLS, too_many_cells

Merge = tuple[tuple[int, int], tuple[int, int]]

MOST_UNPACKED = 100 * 2**20


def damaged(file: str) -> HackpressError:
    return HackpressError(
        f"{file}: this is no xlsx or ods workbook, or it is damaged or has a password. "
        "Save it again as xlsx, ods or CSV."
    )


def _too_large(file: str) -> HackpressError:
    return HackpressError(f"{file}: the workbook unpacks to over {MOST_UNPACKED // 2**20} MB. Split it.")


def surveyed(data: bytes, file: str) -> dict[str, list[Merge]]:
    """Refuse a workbook that is too large. Returns an ods file's merged cells, which calamine leaves out."""
    survey = _Survey(file)
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = sorted(
                archive.infolist(), key=lambda member: "sharedstrings" not in member.filename.lower()
            )
            names = {member.filename.lower() for member in members}
            if not names & {"xl/workbook.xml", "content.xml"} or "xl/workbook.bin" in names:
                raise damaged(file)
            if sum(member.file_size for member in members) > MOST_UNPACKED:
                raise _too_large(file)
            for member in members:
                with archive.open(member) as opened:
                    content = opened.read(member.file_size + 1)
                name = member.filename.lower()
                if name == "content.xml" or "sharedstrings" in name or b"sheetData" in content:
                    survey.read(content)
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
        raise damaged(file) from None
    return survey.merges


class _Survey:
    """Counts the cells that each sheet spans, and the characters in them."""

    def __init__(self, file: str) -> None:
        self.file = file
        self.merges: dict[str, list[Merge]] = {}
        self.shared: list[int] = []  # The length of each shared string.
        self.cells = self.characters = 0
        self.sheet, self.inside = "", ""
        self.row = self.column = self.height = self.width = 0
        self.rows = self.columns = 1  # How often the open row and cell repeat.
        self.refers = False

    def read(self, content: bytes) -> None:
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.CharacterDataHandler = self.start, self.text
        parser.StartDoctypeDeclHandler = self.refuse
        self.inside = ""
        parser.Parse(content, True)

    def refuse(self, *_: object) -> None:
        raise damaged(self.file)

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        tag = tag.rpartition(":")[2]
        if tag == "c":
            self.inside, self.refers = "cell", attributes.get("t") == "s"
            self.column += 1
            if place := re.fullmatch(r"([A-Za-z]{1,9})(\d+)", attributes.get("r", "")):
                self.row, self.column = int(place[2]), 0
                for letter in place[1].upper():
                    self.column = self.column * 26 + ord(letter) - 64
            elif "r" in attributes:
                self.refuse()
        elif tag in ("v", "is", "f"):
            self.reach()
        elif tag == "row":
            self.row, self.column = int(attributes.get("r", self.row + 1)), 0
        elif tag == "si":
            self.inside = "string"
            self.shared.append(0)
        elif tag in ("table-cell", "covered-table-cell"):
            self.inside, self.columns = "cell", _count(attributes, "table:number-columns-repeated")
            self.column += self.columns
            if any("value" in key for key in attributes) or "table:formula" in attributes:
                self.reach()
                self.spend(
                    len(attributes.get("office:string-value", "") + attributes.get("table:formula", ""))
                )
            if (spanned := _count(attributes, "table:number-rows-spanned")) > 1:
                top, left = self.row - self.rows, self.column - self.columns
                self.merges.setdefault(self.sheet, []).append(((top, left), (top + spanned - 1, left)))
        elif tag == "table-row":
            self.rows, self.column = _count(attributes, "table:number-rows-repeated"), 0
            self.row += self.rows
        elif tag == "s":
            self.spend(_count(attributes, "text:c"))
        elif tag in ("sheetData", "table"):
            self.cells += self.height * self.width
            self.sheet = attributes.get("table:name", "")
            self.row = self.column = self.height = self.width = 0
        elif tag == "sst" and int(attributes.get("uniqueCount", 0)) > MOST_CELLS:
            raise too_many_cells(self.file)

    def text(self, text: str) -> None:
        if self.inside == "string":
            self.shared[-1] += len(text)
        elif self.inside == "cell":
            known = self.refers and text.strip().isdigit() and int(text) < len(self.shared)
            self.spend(self.shared[int(text)] if known else len(text))

    def reach(self) -> None:
        self.height, self.width = max(self.height, self.row), max(self.width, self.column)
        if self.cells + self.height * self.width > MOST_CELLS:
            raise too_many_cells(self.file)

    def spend(self, characters: int) -> None:
        self.characters += characters * self.rows * self.columns
        if self.characters > MOST_UNPACKED:
            raise _too_large(self.file)


def _count(attributes: dict[str, str], name: str) -> int:
    return max(1, int(attributes.get(name, 1)))
