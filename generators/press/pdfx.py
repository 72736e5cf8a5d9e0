"""One of our PDFs as PDF/X-1a:2003: CMYK only, nothing transparent, and a named printing condition.

WeasyPrint's own `pdf_variant` only labels a file so. Its colors stay RGB, it names a condition only
along with an ICC profile, and imposed sheets have no trim box. So the finished PDF is converted here.
"""

import io
import os
import time
from collections.abc import Iterator
from typing import Any, NamedTuple

import pikepdf
from pikepdf import Array, Dictionary, Name, Object, Operator, Pdf, Stream

from ..errors import HackpressError, mention
from .document import as_number, open_pdf, page_box
from .inks import image_in_inks, inks

_VERSION = "PDF/X-1a:2003"
_TO_INKS = {"rg": "k", "g": "k", "RG": "K", "G": "K"}
_OTHER_COLORS = {"cs", "CS", "sh", "INLINE IMAGE"}
_ODD_COLOR = "a gradient or a special color"
_FILLS = {"f", "F", "f*"}
_STROKES = {"S", "s"}
_INVISIBLE_TEXT = 3

_Instruction = tuple[list[Any], Operator]


class _Hidden(NamedTuple):
    """Whether what is filled, and what is stroked, is wholly transparent."""

    fill: bool = False
    stroke: bool = False


def as_pdfx(data: bytes) -> bytes:
    with open_pdf(data, "The document") as pdf:
        converted: set[tuple[int, int]] = set()
        for page in pdf.pages:
            page.obj.Contents = pdf.make_stream(_converted(page.obj, converted))
            if Name.TrimBox not in page.obj:
                page.obj.TrimBox = page_box(page).as_array()
            _remove(page.obj, "/Annots", "/Group")
        pdf.remove_unreferenced_resources()
        for each in pdf.objects:  # Only now, since pages share their resources.
            if isinstance(each, Dictionary | Stream) and Name.Resources in each:
                _remove(each.Resources, "/ColorSpace")  # WeasyPrint lists Lab spaces, used or not.
                for _, state in each.Resources.get(Name.ExtGState, Dictionary()).items():
                    _remove(state, "/ca", "/CA", "/BM")
        _remove(pdf.Root, "/AcroForm", "/Metadata")
        _label(pdf)
        out = io.BytesIO()
        pdf.save(
            out,
            deterministic_id=True,
            force_version="1.4",
            object_stream_mode=pikepdf.ObjectStreamMode.disable,
        )
        return out.getvalue()


def _remove(holder: Object, *keys: str) -> None:
    for key in keys:
        if key in holder:
            del holder[key]


def _refusal(what: str) -> HackpressError:
    return HackpressError(
        f"A picture or style of yours has {what}, which we can't put in PDF/X.",
        hint=f"Save such a picture as PNG or JPEG, or leave out {mention('pdfx')}.",
    )


def _converted(holder: Object, done: set[tuple[int, int]]) -> bytes:
    """Return a page's or a form's contents in inks. What it draws is converted in place, once."""
    resources = holder.get(Name.Resources, Dictionary())
    hidden, saved = _Hidden(), list[_Hidden]()
    instructions: list[_Instruction] = []
    for each in pikepdf.parse_content_stream(holder):
        operands, operator = list(each.operands), str(each.operator)
        if operator in _OTHER_COLORS and operands[:1] != [Name.Pattern]:
            raise _refusal(_ODD_COLOR)
        if operator in ("scn", "SCN"):
            pattern = resources.Pattern[str(operands[-1])]
            if not isinstance(pattern, Stream):  # One that is a stream is a tile, drawn like a form.
                raise _refusal(_ODD_COLOR)
            _convert_drawn(pattern, done)
        elif operator == "q":
            saved.append(hidden)
        elif operator == "Q" and saved:
            hidden = saved.pop()
        elif operator == "gs":
            hidden, before = _hidden_by(resources.ExtGState[str(operands[0])], hidden), hidden
            if hidden.fill != before.fill:
                instructions.append(([_INVISIBLE_TEXT if hidden.fill else 0], Operator("Tr")))
        elif operator == "Do":
            _convert_drawn(resources.XObject[str(operands[0])], done)
        instructions += _in_inks(operands, operator, hidden)
    return pikepdf.unparse_content_stream(instructions)


def _hidden_by(state: Object, hidden: _Hidden) -> _Hidden:
    fill = as_number(state.get(Name.ca), 0 if hidden.fill else 1)
    stroke = as_number(state.get(Name.CA), 0 if hidden.stroke else 1)
    is_masked = isinstance(state.get(Name.SMask), Dictionary)
    if is_masked or state.get(Name.BM, Name.Normal) != Name.Normal or {fill, stroke} - {0, 1}:
        raise _refusal("parts that are half transparent")
    return _Hidden(fill == 0, stroke == 0)


def _in_inks(operands: list[Any], operator: str, hidden: _Hidden) -> Iterator[_Instruction]:
    """Yield an instruction with its color as inks, and without painting what is wholly transparent."""
    if operator in _TO_INKS:
        light = [float(part) for part in operands]
        yield list(inks(*(light if len(light) == 3 else light * 3))), Operator(_TO_INKS[operator])
    elif (operator in _FILLS and hidden.fill) or (operator in _STROKES and hidden.stroke):
        yield [], Operator("n")
    elif operator in ("B", "B*") and any(hidden):
        yield [], Operator("n" if all(hidden) else "S" if hidden.fill else operator.replace("B", "f"))
    elif operator != "Do" or not hidden.fill:
        yield operands, Operator(operator)


def _convert_drawn(drawn: Object, done: set[tuple[int, int]]) -> None:
    if drawn.objgen in done:
        return
    done.add(drawn.objgen)
    if drawn.get(Name.Subtype) == Name.Image:
        image_in_inks(drawn)
    else:
        drawn.write(_converted(drawn, done))
        _remove(drawn, "/Group")


def _label(pdf: Pdf) -> None:
    # The standard lets a registered condition be named without its profile.
    pdf.Root.OutputIntents = Array(
        [
            Dictionary(
                Type=Name.OutputIntent,
                S=Name.GTS_PDFX,
                OutputConditionIdentifier="CGATS TR 001",
                OutputCondition="U.S. Web Coated (SWOP)",
                RegistryName="http://www.color.org",
            )
        ]
    )
    fixed = os.environ.get("SOURCE_DATE_EPOCH", "")
    now = time.strftime("D:%Y%m%d%H%M%SZ", time.gmtime(int(fixed) if fixed.isdecimal() else None))
    info = pdf.docinfo
    info.Title = str(info.get(Name.Title, "")) or "Untitled"
    info.CreationDate = info.ModDate = now
    info.GTS_PDFXVersion = info.GTS_PDFXConformance = _VERSION
    info.Trapped = Name("/False")
