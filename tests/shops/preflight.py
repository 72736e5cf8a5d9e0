"""Reading back what a print shop would check."""

import io

import pikepdf
import pypdfium2.raw as raw

from support import MM, opened, run


def made(line, *more):
    ran = run(*line.split(), *more, "-o", "-", "-f", "pdf")
    assert ran.code == 0, ran.err
    return ran.data


def reopen(data):
    return pikepdf.open(io.BytesIO(data))


def size_of(box):
    box = pikepdf.Rectangle(box)
    return round(box.width / MM, 3), round(box.height / MM, 3)


def glyphs(page):
    """Each letter, and the box in mm that holds both its ink and its font's ascent and descent."""
    text = page.get_textpage()
    for index in range(text.count_chars()):
        letter = chr(raw.FPDFText_GetUnicode(text, index))
        if not letter.isspace():
            lefts, bottoms, rights, tops = zip(
                text.get_charbox(index), text.get_charbox(index, loose=True), strict=True
            )
            yield letter, [each / MM for each in (min(lefts), min(bottoms), max(rights), max(tops))]


def nearest_to_the_trim(data, trims=None):
    """The least distance from a letter to its trim, with the page and letter. `trims` are of cards."""
    found = []
    for number, page in enumerate(opened(data), 1):
        boxes = trims or [[each / MM for each in page.get_trimbox()]]
        for letter, (left, bottom, right, top) in glyphs(page):
            distance = max(min(left - box[0], bottom - box[1], box[2] - right, box[3] - top) for box in boxes)
            found.append((distance, number, letter))
    return min(found)


def instructions(pdf):
    """All that the pages, their forms and their patterns do."""
    drawn = (each for each in pdf.objects if isinstance(each, pikepdf.Stream) and "/BBox" in each)
    for holder in (*pdf.pages, *drawn):
        for each in pikepdf.parse_content_stream(holder):
            yield str(each.operator), list(each.operands)


def entries(pdf):
    """Every key and value of every dictionary."""
    waiting = list(pdf.objects)
    while waiting:
        holder = waiting.pop()
        if isinstance(holder, pikepdf.Dictionary | pikepdf.Stream):
            for key, value in holder.items():
                yield key, value
                if isinstance(value, pikepdf.Dictionary) and not value.is_indirect:
                    waiting.append(value)


def inks_of_pdfx(data):
    """Check what PDF/X-1a asks of a file, and return the colors that it uses."""
    with reopen(data) as pdf:
        assert data.startswith(b"%PDF-1.4") and b"/ObjStm" not in data and pdf.trailer.ID
        info, (intent,) = pdf.docinfo, pdf.Root.OutputIntents
        assert (info.GTS_PDFXVersion, info.Trapped) == ("PDF/X-1a:2003", "/False")
        assert (
            str(info.Title) and str(info.CreationDate).startswith("D:") and info.ModDate == info.CreationDate
        )
        assert (intent.S, intent.OutputConditionIdentifier) == ("/GTS_PDFX", "CGATS TR 001")
        assert all("/TrimBox" in page.obj and "/ArtBox" not in page.obj for page in pdf.pages)
        for key, value in entries(pdf):
            assert key not in ("/SMask", "/ca", "/CA", "/BM", "/Group", "/Annots", "/AcroForm"), key
            assert key != "/ColorSpace" or value == "/DeviceCMYK"
            assert key != "/FontDescriptor" or "/FontFile2" in value
        done = list(instructions(pdf))
        assert not {operator for operator, _ in done} & {"rg", "RG", "g", "G", "sh"}
        assert all(operands == ["/Pattern"] for operator, operands in done if operator in ("cs", "CS"))
        return {tuple(map(float, operands)) for operator, operands in done if operator in ("k", "K")}
