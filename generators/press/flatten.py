"""Form fields and annotations made part of the page, so that they move and print with it."""

from pikepdf import Dictionary, Name, Object, Pdf

from ..errors import warn
from ..words import count_noun
from .document import dictionaries, number
from .fields import PUSH_BUTTON, Painter, inherited

_HIDDEN, _PRINTS = 2, 4
_NOT_INK = (Name.Link, Name.Popup, Name.Widget)


def flatten(pdf: Pdf, name: str) -> None:
    pages = [page for page in pdf.pages if Name.Annots in page.obj]
    if not pages:
        return
    form = pdf.Root.get(Name.AcroForm)
    stale = False
    if isinstance(form, Dictionary):
        stale = bool(form.get(Name.NeedAppearances))
        form.NeedAppearances = False  # Otherwise qpdf leaves the fields out.
    painter = Painter(pdf, trusting=True)
    undrawn = 0
    for page in pages:
        kept = []
        for annotation in dictionaries(page.obj.Annots):
            kind = annotation.get(Name.Subtype)
            flags = int(number(annotation.get(Name.F), 0))
            if flags & _HIDDEN or (_is_button(annotation) and not flags & _PRINTS):
                continue
            if kind == Name.Widget and (stale or Name.AP not in annotation):
                painter.paint(annotation)
            if Name.AP in annotation:
                kept.append(annotation)
            elif kind not in _NOT_INK:
                undrawn += 1
        page.obj.Annots = kept
    pdf.flatten_annotations("all")
    painter.report(f"{name}: ")
    if undrawn:
        warn(
            f"{name}: left out {count_noun(undrawn, 'annotation')} that only a viewer can draw. "
            "To keep them, print the file to a new PDF and impose that."
        )


def _is_button(annotation: Object) -> bool:
    return bool(int(number(inherited(annotation, "/Ff"), 0)) & PUSH_BUTTON)
