"""Form fields and annotations made part of the page, so that they move and print with it."""

from pikepdf import Dictionary, Name, Object, Pdf

from ..errors import warn
from ..words import count_noun
from .document import as_number, dictionaries
from .fields import PUSH_BUTTON, FieldPainter, inherited

_HIDDEN, _PRINTABLE = 2, 4
_NEVER_DRAWN = (Name.Link, Name.Popup, Name.Widget)


def flatten(pdf: Pdf, name: str) -> None:
    pages = [page for page in pdf.pages if Name.Annots in page.obj]
    if not pages:
        return
    form = pdf.Root.get(Name.AcroForm)
    stale = False
    if isinstance(form, Dictionary):
        stale = bool(form.get(Name.NeedAppearances))
        form.NeedAppearances = False  # Otherwise qpdf leaves the fields out.
    painter = FieldPainter(pdf, keep_appearances=True)
    undrawn = unprinted = 0
    for page in pages:
        kept = []
        for annotation in dictionaries(page.obj.Annots):
            kind = annotation.get(Name.Subtype)
            flags = int(as_number(annotation.get(Name.F), 0))
            if flags & _HIDDEN:
                continue
            if not flags & _PRINTABLE:
                if kind not in (Name.Link, Name.Popup) and not _is_button(annotation):
                    unprinted += 1
                continue
            if kind == Name.Widget and (stale or Name.AP not in annotation):
                painter.paint(annotation)
            if Name.AP in annotation:
                kept.append(annotation)
            elif kind not in _NEVER_DRAWN:
                undrawn += 1
        page.obj.Annots = kept
    pdf.flatten_annotations("all")
    painter.warn_of_problems(name)
    if unprinted:
        warn(f"left out {count_noun(unprinted, 'annotation')} marked not to print.", at=name)
    if undrawn:
        warn(
            f"left out {count_noun(undrawn, 'annotation')} that only a viewer can draw.",
            hint="To keep them, print the file to a new PDF and impose that.",
            at=name,
        )


def _is_button(annotation: Object) -> bool:
    return bool(int(as_number(inherited(annotation, "/Ff"), 0)) & PUSH_BUTTON)
