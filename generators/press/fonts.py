"""Our fonts as form fields need them: whole, so that anything can be typed, and stored once."""

import hashlib
import io
import itertools
import struct
from collections.abc import Iterable
from importlib.resources import files
from pathlib import Path

from pikepdf import Array, Dictionary, Name, Object, Page, Pdf, Stream, String

from ..words import slug
from .document import dictionaries

_FOLDERS = [Path(str(files(package))) / "files" for package in ("fontpkg_alegreya_sans", "fontpkg_spectral")]
FALLBACK_FONT = _FOLDERS[0] / "AlegreyaSans-Regular.ttf"  # It has the widest alphabet of our fonts.

_TO_UNICODE = """/CIDInit /ProcSet findresource begin 12 dict begin begincmap
/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def
/CMapName /Adobe-Identity-UCS def /CMapType 2 def
1 begincodespacerange <0000> <ffff> endcodespacerange
{}
endcmap CMapName currentdict /CMap defineresource pop end end"""


def bundled_fonts() -> dict[str, Path]:
    """Return our font files by `font_key`."""
    return {font_key(path.stem): path for folder in _FOLDERS for path in folder.glob("*.ttf")}


def font_key(name: str) -> str:
    """Return a key that a font's file name shares with its name in a PDF, such as ABCDEF+Alegreya-Sans."""
    key = slug(name.rpartition("+")[2]).replace("-", "")
    return key.replace("regular", "").replace("ultrabold", "extrabold")  # Pango's name for weight 800.


class FieldFont:
    """A TrueType font whose character codes in the PDF are Unicode's own. Widths are in ems."""

    def __init__(self, path: Path) -> None:
        from fontTools.ttLib import TTFont  # noqa: PLC0415 (fontTools)

        self.name = path.stem
        self._data = path.read_bytes()
        font = TTFont(io.BytesIO(self._data), lazy=True)
        head = font["head"]
        metrics = font["OS/2"]
        advances = font["hmtx"]
        em = head.unitsPerEm
        names = {code: name for code, name in sorted(font.getBestCmap().items()) if code <= 0xFFFF}
        for digit in b"0123456789":  # Lining figures, since an old-style zero looks like an o.
            if f"{names[digit]}.lf" in advances.metrics:
                names[digit] += ".lf"
        self._glyphs = {code: font.getGlyphID(name) for code, name in names.items()}
        self._widths = {code: advances[name][0] / em for code, name in names.items()}
        self.cap_height: float = metrics.sCapHeight / em
        self._description = {
            "/FontBBox": [round(1000 * side / em) for side in (head.xMin, head.yMin, head.xMax, head.yMax)],
            "/Ascent": round(1000 * metrics.sTypoAscender / em),
            "/Descent": round(1000 * metrics.sTypoDescender / em),
            "/CapHeight": round(1000 * self.cap_height),
            "/ItalicAngle": font["post"].italicAngle,
        }

    def missing_letters(self, text: str) -> set[str]:
        return {letter for letter in text if letter != "\n" and ord(letter) not in self._glyphs}

    def width(self, text: str) -> float:
        return sum(self._widths[ord(letter)] for letter in text)

    def encode(self, text: str) -> str:
        return "<" + "".join(f"{ord(letter):04x}" for letter in text) + ">"

    def embed(self, pdf: Pdf) -> Object:
        """Add the whole font to a PDF, and return its font dictionary."""
        # A range in a ToUnicode map may not cross a multiple of 256, and a block holds 100 ranges.
        grouped = itertools.groupby(enumerate(self._glyphs), lambda pair: (pair[1] - pair[0], pair[1] >> 8))
        runs = [[code for _, code in run] for _, run in grouped]
        ranges = [f"<{run[0]:04x}> <{run[-1]:04x}> <{run[0]:04x}>" for run in runs]
        blocks = [ranges[first : first + 100] for first in range(0, len(ranges), 100)]
        mapping = "\n".join(
            "\n".join([f"{len(block)} beginbfrange", *block, "endbfrange"]) for block in blocks
        )
        glyphs = [self._glyphs.get(code, 0) for code in range(max(self._glyphs) + 1)]
        widths = [part for run in runs for part in (run[0], [round(1000 * self._widths[c]) for c in run])]
        name = Name(f"/{self.name}")
        description = Dictionary(self._description)
        description.Type = Name.FontDescriptor
        description.FontName = name
        description.Flags = 4  # Symbolic: it has letters beyond the standard Latin ones.
        description.StemV = 80
        description.FontFile2 = pdf.make_stream(self._data, Length1=len(self._data))
        outlines = Dictionary(
            Type=Name.Font,
            Subtype=Name.CIDFontType2,
            BaseFont=name,
            CIDSystemInfo=Dictionary(Registry=String("Adobe"), Ordering=String("Identity"), Supplement=0),
            CIDToGIDMap=pdf.make_stream(struct.pack(f">{len(glyphs)}H", *glyphs)),
            W=Array(widths),
            FontDescriptor=pdf.make_indirect(description),
        )
        font = Dictionary(
            Type=Name.Font,
            Subtype=Name.Type0,
            BaseFont=name,
            Encoding=Name("/Identity-H"),
            DescendantFonts=Array([pdf.make_indirect(outlines)]),
            ToUnicode=pdf.make_stream(_TO_UNICODE.format(mapping).encode()),
        )
        return pdf.make_indirect(font)


def share_fonts(pages: Iterable[Page], forms: Iterable[Object]) -> None:
    """Keep one copy of each font file. WeasyPrint embeds a field's font whole in every chunk."""
    holders = [page.obj.get(Name.Resources) for page in pages] + [form.get(Name.DR) for form in forms]
    seen = set()
    copies: dict[bytes, Object] = {}
    for holder in holders:
        fonts = holder.get(Name.Font) if isinstance(holder, Dictionary) else None
        if not isinstance(fonts, Dictionary) or (fonts.is_indirect and fonts.objgen in seen):
            continue
        seen.add(fonts.objgen)
        for key in sorted(fonts.keys()):
            for font in dictionaries(fonts[key].get(Name.DescendantFonts)):
                file = font.FontDescriptor.get(Name.FontFile2)
                if isinstance(file, Stream):
                    digest = hashlib.sha256(file.read_bytes()).digest()
                    font.FontDescriptor.FontFile2 = copies.setdefault(digest, file)
