"""Chunks of one document, laid out apart, joined again."""

import contextlib
from collections.abc import Sequence

from pikepdf import Array, Dictionary, Name, NameTree, Object, Page, Pdf, String

from .document import dictionaries, open_pdf, pdf_bytes, set_pages
from .fonts import share_fonts
from .forms import make_names_unique


def merge(parts: list[bytes]) -> bytes:
    """Return the parts as one PDF, with their bookmarks, links and fields, and the first one's metadata."""
    if not parts:
        raise ValueError("There is nothing to merge.")
    with contextlib.ExitStack() as stack:
        # Copied streams are read from their parts only when the whole is saved.
        whole, *rest = [stack.enter_context(open_pdf(part, f"Part {n}")) for n, part in enumerate(parts, 1)]
        pages = list(whole.pages)
        bookmarks = _bookmarks(whole)
        anchors = _anchors(whole)
        forms = [whole.Root.AcroForm] if Name.AcroForm in whole.Root else []
        # add_pages_from() reads the whole form again for each page, which takes quadratic time.
        for part in rest:
            pages += [Page(whole.copy_foreign(page.obj)) for page in part.pages]
            bookmarks += [whole.copy_foreign(item) for item in _bookmarks(part)]
            for name, place in _anchors(part).items():
                anchors.setdefault(name, whole.copy_foreign(part.make_indirect(place)))
            if Name.AcroForm in part.Root:
                forms.append(whole.copy_foreign(part.make_indirect(part.Root.AcroForm)))
        if rest:
            set_pages(whole, pages)
            _join_bookmarks(whole, bookmarks)
            _join_anchors(whole, anchors)
            _join_forms(whole, forms)
            share_fonts(pages, forms)
            for key in ("/StructTreeRoot", "/MarkInfo"):  # Tags for the first part alone would mislead.
                if key in whole.Root:
                    del whole.Root[key]
        return pdf_bytes(whole)


def _bookmarks(pdf: Pdf) -> list[Object]:
    items = []
    item = pdf.Root.get(Name.Outlines, Dictionary()).get(Name.First)
    while item is not None:
        items.append(item)
        item = item.get(Name.Next)
    return items


def _anchors(pdf: Pdf) -> dict[bytes, Object]:
    tree = pdf.Root.get(Name.Names, Dictionary()).get(Name.Dests)
    if tree is None:
        return {}
    return {bytes(String(name)): place for name, place in NameTree(pdf.make_indirect(tree)).items()}


def _join_bookmarks(pdf: Pdf, items: Sequence[Object]) -> None:
    if not items:
        return
    shown = sum(1 + max(int(item.get(Name.Count, 0)), 0) for item in items)
    root = pdf.make_indirect(Dictionary(Type=Name.Outlines, First=items[0], Last=items[-1], Count=shown))
    for index, item in enumerate(items):
        item.Parent = root
        if index:
            item.Prev = items[index - 1]
            items[index - 1].Next = item
    pdf.Root.Outlines = root


def _join_anchors(pdf: Pdf, anchors: dict[bytes, Object]) -> None:
    if not anchors:
        return
    if Name.Names not in pdf.Root:
        pdf.Root.Names = Dictionary()
    pairs = [part for name in sorted(anchors) for part in (String(name), anchors[name])]
    pdf.Root.Names.Dests = pdf.make_indirect(Dictionary(Names=Array(pairs)))


def _join_forms(pdf: Pdf, forms: Sequence[Object]) -> None:
    if not forms:
        return
    fields = [field for form in forms for field in dictionaries(form.get(Name.Fields))]
    make_names_unique(fields)
    fonts: dict[str, Object] = {}
    for form in forms:
        for key, font in form.get(Name.DR, Dictionary()).get(Name.Font, Dictionary()).items():
            fonts.setdefault(key, font)
    pdf.Root.AcroForm = Dictionary(
        Fields=Array(fields),
        DR=Dictionary(Font=Dictionary(fonts)),
        NeedAppearances=any(bool(form.get(Name.NeedAppearances)) for form in forms),
    )
