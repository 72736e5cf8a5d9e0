import pikepdf
import pypdfium2 as pdfium
from pikepdf import Dictionary, Name, String
from press.paper import add_annotation, numbered, read, reopen, to_bytes

from hackpress.press.merge import merge


def chunk(title, first, *, plain=False):
    """Two of six numbered pages, with bookmarks, an anchor, a link to the last chunk and a field."""
    pdf = numbered(6, (105, 148))
    del pdf.pages[first + 2 :]
    del pdf.pages[:first]
    pdf.docinfo.Title, pdf.Root.Lang = title, f"x-{title}"
    if not plain:
        with pdf.open_outline() as outline:
            outline.root.append(pikepdf.OutlineItem(title, 0))
            outline.root[0].children.append(pikepdf.OutlineItem(f"{title} 2", 1))
        pdf.Root.Names = Dictionary(Dests=Dictionary(Names=[String(title), [pdf.pages[1].obj, Name.Fit]]))
        page, box = pdf.pages[0], [0, 0, 50, 20]
        add_annotation(pdf, page, Subtype=Name.Link, Rect=box, Dest=String("Ω"))
        field = add_annotation(pdf, page, Subtype=Name.Widget, Rect=box, FT=Name.Tx, T="hp", V=title)
        pdf.Root.AcroForm = Dictionary(Fields=[field])
    return to_bytes(pdf)


def test_keeps_order_bookmarks_links_fields_and_the_first_title():
    parts = [chunk("a", 0), chunk("b", 2), chunk("Ω", 4)]
    data = merge(parts)
    assert [list(side.pages) for side in read(data)] == [[1], [2], [3], [4], [5], [6]]
    document = pdfium.PdfDocument(data)
    marks = [(mark.get_title(), mark.level, mark.get_dest().get_index()) for mark in document.get_toc()]
    assert marks == [("a", 0, 0), ("a 2", 1, 1), ("b", 0, 2), ("b 2", 1, 3), ("Ω", 0, 4), ("Ω 2", 1, 5)]
    link = pdfium.raw.FPDFLink_GetLinkAtPoint(document[0], 10, 10)
    assert pdfium.raw.FPDFDest_GetDestPageIndex(document, pdfium.raw.FPDFLink_GetDest(document, link)) == 5
    pdf = reopen(data)
    fields = pdf.Root.AcroForm.Fields
    assert [(field.T, field.V) for field in fields] == [("hp", "a"), ("hp-2", "b"), ("hp-3", "Ω")]
    for field, page in zip(fields, pdf.pages[::2], strict=True):
        assert (field.objgen, field.P.objgen) == (page.Annots[1].objgen, page.obj.objgen)
    assert (pdf.docinfo.Title, pdf.Root.Lang) == ("a", "x-a")
    assert pdf.check_pdf_syntax() == []
    assert data == merge(parts)


def test_the_first_part_need_not_have_what_later_ones_have():
    pdf = reopen(merge([chunk("a", 0, plain=True), chunk("b", 2)]))
    assert pdf.Root.Outlines.First.Title == "b"
    assert [field.V for field in pdf.Root.AcroForm.Fields] == ["b"]


def test_one_part_stays_whole():
    assert [list(side.pages) for side in read(merge([chunk("a", 2)]))] == [[3], [4]]
