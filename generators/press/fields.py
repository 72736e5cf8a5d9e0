"""The appearance of form fields, drawn into the file so that every viewer and printer shows the same.

Lengths here are points.
"""

import re
import unicodedata
from pathlib import Path

from pikepdf import Array, Dictionary, Name, Object, Pdf, Rectangle, String

from ..errors import warn
from ..words import join_words
from .document import as_number, as_rectangle, operands
from .fonts import FALLBACK_FONT, FieldFont, bundled_fonts, font_key

# Field flags.
MULTILINE = 1 << 12
PASSWORD = 1 << 13
RADIO = 1 << 15
PUSH_BUTTON = 1 << 16
COMB = 1 << 24

_LEADING = 1.2
_PADDING = 1.0
_DEFAULT_SIZE = 10.0
_MIN_SIZE = 6.0
_FONT = re.compile(r"(/[^\s/]+)\s+(\d+\.?\d*|\.\d+)\s+Tf")  # 14. and .5 are numbers too.
_COLOR = re.compile(r"(?:[\d.]+\s+){3}rg\b|(?:[\d.]+\s+){4}k\b|[\d.]+\s+g\b")
_COLOR_OPERATORS = {1: "g", 3: "rg", 4: "k"}  # By the number of components.
_QUARTER_TURNS = ((1, 0, 0, 1), (0, 1, -1, 0), (-1, 0, 0, -1), (0, -1, 1, 0))


def inherited(field: Object, key: str) -> Object | None:
    """Return a key's value in a field, or in the nearest of its parents that has it."""
    node: Object | None = field
    for _ in range(32):  # A broken file's parents may run in a circle.
        if not isinstance(node, Dictionary):
            break
        if key in node:
            return node[key]
        node = node.get(Name.Parent)
    return None


class FieldPainter:
    """Draws one document's fields in our fonts, which `fonts` collects for the form's resources.

    With `keep_appearances`, a field keeps its own if it has no value or one that our fonts can't show.
    """

    def __init__(self, pdf: Pdf, *, keep_appearances: bool = False) -> None:
        self._pdf = pdf
        self._keep_appearances = keep_appearances
        form = pdf.Root.get(Name.AcroForm)
        self._form = form if isinstance(form, Dictionary) else Dictionary()
        self._files = bundled_fonts()
        self._loaded: dict[Path, FieldFont] = {}
        self._missing_letters: set[str] = set()
        self._cramped_fields: list[str] = []
        self.fonts: dict[str, Object] = {}

    def paint(self, widget: Object) -> None:
        """Draw a field's value. A box that has a tick of its own keeps it."""
        box = as_rectangle(widget.get(Name.Rect))
        kind = inherited(widget, "/FT")
        flags = int(as_number(inherited(widget, "/Ff"), 0))
        if box is None or flags & PUSH_BUTTON:
            return
        widget.Rect = box.as_array()
        if kind in (Name.Tx, Name.Ch):
            self._draw_text(widget, box, flags)
        elif kind == Name.Btn and Name.AP not in widget:
            state = widget.get(Name.AS, Name.Off if flags & RADIO else inherited(widget, "/V"))
            if isinstance(state, Name) and state != Name.Off:
                widget.AS = state
                self.draw_tick(widget, box, str(state))

    def draw_tick(self, widget: Object, box: Rectangle, state: str) -> None:
        """Give a checkbox its two appearances. The tick is a path, so it needs no font."""
        side = min(box.width, box.height)
        place = operands(side, 0, 0, side, (box.width - side) / 2, (box.height - side) / 2)
        path = f"{place} cm 0 G 0.15 w 1 J 1 j 0.16 0.5 m 0.4 0.2 l 0.85 0.82 l S"
        appearances = {
            state: self._make_appearance(path, box.width, box.height),
            "/Off": self._make_appearance("", box.width, box.height),
        }
        widget.AP = Dictionary(N=Dictionary(appearances))

    def warn_of_problems(self, file_name: str = "") -> None:
        if self._missing_letters:
            letters = " ".join(sorted(self._missing_letters)[:12])
            warn(f"Our fonts lack {letters}, so form fields hold them but show □.", at=file_name)
        if self._cramped_fields:
            names = join_words(f"'{name}'" for name in self._cramped_fields[:5])
            warn(
                f"The text in {names} fits its form field only below {_MIN_SIZE:g} pt.",
                hint="Shorten it.",
                at=file_name,
            )

    def _draw_text(self, widget: Object, box: Rectangle, flags: int) -> None:
        text = _shown_text(widget, multiline=bool(flags & MULTILINE))
        if flags & PASSWORD:
            text = "•" * len(text)
        style = str(inherited(widget, "/DA") or self._form.get(Name.DA) or "")
        font_match = _FONT.search(style)
        color_match = _COLOR.search(style)
        font = self._font_for(font_match[1] if font_match else "/None", text)
        if self._keep_appearances and Name.AP in widget and (font.missing_letters(text) or not text):
            return
        if missing := font.missing_letters(text):
            self._missing_letters |= missing
            text = "".join("□" if letter in missing else letter for letter in text)
        characteristics = widget.get(Name.MK)
        turns = (
            round(as_number(characteristics.get(Name.R), 0) / 90) % 4
            if isinstance(characteristics, Dictionary)
            else 0
        )
        width, height = (box.height, box.width) if turns % 2 else (box.width, box.height)
        wanted = (float(font_match[2]) if font_match else 0) or _DEFAULT_SIZE
        size, lines = _fit_text(text, font, wanted, width - 2 * _PADDING, height, bool(flags & MULTILINE))
        if text and size < min(wanted, _MIN_SIZE):
            self._cramped_fields.append(str(inherited(widget, "/T")))
        key = f"/{font.name}"
        if key not in self.fonts:
            self.fonts[key] = font.embed(self._pdf)
        style = f"{key} {operands(size)} Tf {color_match[0] if color_match else '0 g'}"
        widget.DA = String(style)
        top = height - 0.9 * size if flags & MULTILINE else (height - font.cap_height * size) / 2
        cells = int(as_number(inherited(widget, "/MaxLen"), 0)) if flags & COMB else 0
        if cells >= len(text) > 0:
            runs = [
                ((cell + 0.5) * width / cells - font.width(letter) * size / 2, top, letter)
                for cell, letter in enumerate(text)
            ]
        else:
            share = as_number(inherited(widget, "/Q"), 0) / 2  # Of the spare room, that goes on the left.
            room = width - 2 * _PADDING
            runs = [
                (_PADDING + share * (room - font.width(line) * size), top - row * _LEADING * size, line)
                for row, line in enumerate(lines)
            ]
        shown = " ".join(f"1 0 0 1 {operands(x, y)} Tm {font.encode(run)} Tj" for x, y, run in runs if run)
        frame = _draw_frame(characteristics, width, height)
        appearance = self._make_appearance(f"{frame}/Tx BMC q BT {style} {shown} ET Q EMC", width, height)
        appearance.Resources = Dictionary(Font=Dictionary({key: self.fonts[key]}))
        if turns:
            appearance.Matrix = Array([*_QUARTER_TURNS[turns], 0, 0])
        widget.AP = Dictionary(N=appearance)

    def _font_for(self, key: str, text: str) -> FieldFont:
        """Return the font that the field names if it is ours and has the letters, or else the fallback."""
        named: Object | None = self._form
        for step in ("/DR", "/Font", key, "/BaseFont"):
            named = named.get(step) if isinstance(named, Dictionary) else None
        font = self._load(self._files.get(font_key(str(named)), FALLBACK_FONT))
        return self._load(FALLBACK_FONT) if font.missing_letters(text) else font

    def _load(self, path: Path) -> FieldFont:
        if path not in self._loaded:
            self._loaded[path] = FieldFont(path)
        return self._loaded[path]

    def _make_appearance(self, drawing: str, width: float, height: float) -> Object:
        box = Array([0, 0, width, height])
        return self._pdf.make_stream(
            drawing.encode(), Type=Name.XObject, Subtype=Name.Form, BBox=box, Resources=Dictionary()
        )


def _shown_text(widget: Object, *, multiline: bool) -> str:
    value = inherited(widget, "/V")
    options = inherited(widget, "/Opt")
    labels = {}
    if isinstance(options, Array):
        labels = {
            str(pair[0]): str(pair[1]) for pair in options if isinstance(pair, Array) and len(pair) == 2
        }
    items = value if isinstance(value, Array) else [value]
    values = [str(item) for item in items if isinstance(item, String)]
    text = unicodedata.normalize("NFC", ", ".join(labels.get(item, item) for item in values))
    return ("\n" if multiline else " ").join(text.replace("\t", " ").splitlines())


def _draw_frame(characteristics: Object | None, width: float, height: float) -> str:
    """Return the drawing of the background and border that a field asks its viewer for."""
    drawing = ""
    for key, inset, paint in (("/BG", 0, "f"), ("/BC", 0.5, "S")):
        color = characteristics.get(key) if isinstance(characteristics, Dictionary) else None
        if isinstance(color, Array) and len(color) in _COLOR_OPERATORS:
            space = _COLOR_OPERATORS[len(color)]
            parts = operands(*(as_number(part, 0) for part in color))
            outline = operands(inset, inset, width - 2 * inset, height - 2 * inset)
            drawing += f"q {parts} {space.upper() if inset else space} {outline} re {paint} Q "
    return drawing


def _fit_text(
    text: str, font: FieldFont, size: float, width: float, height: float, multiline: bool
) -> tuple[float, list[str]]:
    """Return the largest size, up to the one asked for, at which all of a text shows, and its lines."""
    if not multiline:
        return max(min(size, height, width / (font.width(text) or 1)), 0.5), [text]
    while True:
        lines = [line for paragraph in text.split("\n") for line in _wrap_text(paragraph, font, width / size)]
        if len(lines) * _LEADING * size <= height or size <= 1:
            return size, lines
        size -= 0.5 if size <= 20 else size / 4


def _wrap_text(text: str, font: FieldFont, ems: float) -> list[str]:
    lines = [""]
    used = 0.0
    for word in re.findall(r"[^ ]+ *| +", text):
        # A word wider than the field breaks wherever it must.
        for piece in [word] if font.width(word.rstrip(" ")) <= ems else word:
            if lines[-1] and used + font.width(piece.rstrip(" ")) > ems:
                lines.append("")
                used = 0
            lines[-1] += piece
            used += font.width(piece)
    return [line.rstrip(" ") for line in lines]
