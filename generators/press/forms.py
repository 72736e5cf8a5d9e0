"""WeasyPrint's form fields made to show their values in every viewer."""

from collections.abc import Iterable

from pikepdf import Dictionary, Name, Object, String

from .document import as_rectangle, dictionaries, open_pdf, pdf_bytes
from .fields import RADIO, FieldPainter, inherited
from .fonts import share_fonts

# WeasyPrint passes on no text-align, so a field's name may end in one of these.
_ALIGNMENTS = {"|center": 1, "|right": 2}


def finish_forms(pdf: bytes) -> bytes:
    """Return the PDF with each field's value or tick drawn in. One without fields comes back as it is."""
    with open_pdf(pdf, "The form") as document:
        if Name.AcroForm not in document.Root:
            return pdf
        form = document.Root.AcroForm
        widgets = [
            annotation
            for page in document.pages
            for annotation in dictionaries(page.obj.get(Name.Annots))
            if annotation.get(Name.Subtype) == Name.Widget
        ]
        # WeasyPrint lists and names a group's radio buttons as if they were fields too.
        fields = [field for field in dictionaries(form.Fields) if Name.Parent not in field]
        form.Fields = fields
        for field in fields:
            name = str(field.get(Name.T, ""))
            for ending, alignment in _ALIGNMENTS.items():
                if name.endswith(ending):
                    field.T = String(name.removesuffix(ending))
                    field.Q = alignment
                    field.TU = String(str(field.get(Name.TU, name)).removesuffix(ending))
        make_names_unique(fields)
        painter = FieldPainter(document)
        for widget in widgets:
            if inherited(widget, "/FT") == Name.Btn:
                _finish_checkbox(widget, painter)
            else:
                painter.paint(widget)
        # No appearance of ours uses ZapfDingbats, but a viewer that draws its own ticks looks for it here.
        ticks = Dictionary(Type=Name.Font, Subtype=Name.Type1, BaseFont=Name.ZapfDingbats)
        form.DR = Dictionary(Font=Dictionary({**painter.fonts, "/ZaDb": ticks}))
        form.NeedAppearances = False
        share_fonts(document.pages, [form])
        painter.warn_of_problems()
        return pdf_bytes(document)


def make_names_unique(fields: Iterable[Object]) -> None:
    """Number the fields whose name is taken, since fields of one name share one value."""
    taken: dict[str, int] = {}
    for field in fields:
        if Name.Parent in field:
            continue
        # A period would make the field a child of one that does not exist.
        name = stem = str(field.get(Name.T, "field")).replace(".", "-")
        while name in taken:
            taken[stem] += 1
            head, bar, alignment = stem.partition("|")
            name = f"{head}-{taken[stem]}{bar}{alignment}"
        taken[name] = 1
        field.T = String(name)


def _finish_checkbox(widget: Object, painter: FieldPainter) -> None:
    box = as_rectangle(widget.get(Name.Rect))
    if box is None or Name.AP not in widget:
        return
    widget.Rect = box.as_array()
    radio = bool(int(inherited(widget, "/Ff") or 0) & RADIO)
    if radio and Name.T in widget:
        del widget.T
    painter.draw_tick(widget, box, min(set(widget.AP.N.keys()) - {"/Off"}))
    widget.DA = String("/ZaDb 0 Tf 0 g")
    widget.MK = Dictionary(CA=String("4"))
