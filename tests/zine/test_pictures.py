"""Pictures, pages of PDFs, sheets, and keeping everything on the page."""

import base64
import io
import re

import pikepdf
import pytest
from PIL import Image, ImageOps, PngImagePlugin

from hackpress.publish import engine
from hackpress.zine.build import Zine
from support import MM, opened, pages, squeezed

BARE = "---\ncover: false\n---\n"


def only_picture(desk, name):
    (data,) = Zine(desk.write("zine.md", f"![]({name})"), {}).pictures().values()
    return data


def exif(orientation=1):
    tags = Image.Exif()
    tags[0x010F], tags[0x0112] = "SECRET camera", orientation
    return tags


@pytest.mark.parametrize(
    ("markup", "width"),
    [
        ("![[m.png|200]]", "200px"),
        ("![Map|100x50](art/m.png)", "100px"),
        ("![](art/m.png){width=30%}", "30%"),
        ("![](art/m.png){ width=0.5\\textwidth }", "50%"),
        ("![](art/m.png) {width:4cm,mix-blend-mode:multiply}", "4cm"),
        ("![](art/m.png =120x)", "120px"),
        ("<img\n  src='art/m.png?raw=true' style='width: 90px' />", "90px"),
        ("| a |\n|-|\n| ![[m.png\\|40]] |", "40px"),
    ],
)
def test_a_picture_has_its_size(desk, markup, width):
    desk.picture("art/m.png")
    assert re.search(f'<img src alt="(Map)?" style="width:{width};[^>]*>(</figure>|</td>)', desk.body(markup))


@pytest.mark.parametrize(
    ("name", "mode", "color"),
    [("a.png", "I;16", 0x8080), ("a.tif", "I;16", 0x8080), ("a.tif", "F", 0.502), ("a.bmp", "L", 128)],
)
def test_any_bit_depth_gives_the_gray(desk, name, mode, color):
    desk.picture(name, mode=mode, color=color)
    image = Image.open(io.BytesIO(only_picture(desk, name)))
    assert (image.mode, image.getpixel((0, 0))) == ("L", 128)


def test_metadata_goes_and_the_pixels_stay(desk):
    text = PngImagePlugin.PngInfo()
    text.add_text("Author", "SECRET")
    paths = [
        desk.picture("a.jpg", exif=exif(), comment="SECRET", xmp=b"SECRET", progressive=True),
        desk.picture("a.png", exif=exif(), pnginfo=text),
        desk.picture("a.webp", exif=exif(), xmp=b"SECRET"),
        desk.picture("a.gif", comment="SECRET"),
    ]
    paths[0].write_bytes(paths[0].read_bytes() + b"SECRET film")
    for path in paths:
        data = only_picture(desk, path.name)
        assert b"SECRET" in path.read_bytes() and b"SECRET" not in data
        with Image.open(path) as before:
            assert Image.open(io.BytesIO(data)).convert("RGB").tobytes() == before.convert("RGB").tobytes()
    photo = base64.b64encode(paths[0].read_bytes()).decode()
    desk.write(
        "a.svg",
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:sodipodi="s" sodipodi:docname="SECRET"><!-- SECRET -->'
        f'<metadata>SECRET</metadata><image href="data:image/jpeg;base64,{photo}"/></svg>',
    )
    svg = only_picture(desk, "a.svg")
    assert b"SECRET" not in svg + base64.b64decode(re.search(b'base64,(.*?)"', svg)[1])


@pytest.mark.slow
def test_a_photo_stands_upright_and_is_not_compressed_again(desk):
    image = Image.new("RGB", (300, 200), "blue")
    image.paste("red", (0, 0, 150, 100))
    paths = [desk.write(f"{turn}.jpg", "") for turn in range(1, 9)]
    for turn, path in enumerate(paths, 1):
        image.save(path, exif=exif(turn), quality=80 + turn)
    pdf = desk.pdf(BARE + "".join(f"![[{path.name}|bleed]]\n\n" for path in paths))
    with pikepdf.open(io.BytesIO(pdf)) as document:
        streams = [each for each in document.objects if isinstance(each, pikepdf.Stream)]
        photos = b"".join(each.read_raw_bytes() for each in streams if each.get("/Subtype") == "/Image")
    assert b"SECRET" not in photos
    for page, path in zip(list(opened(pdf))[1:], paths, strict=False):
        assert path.read_bytes().partition(b"\xff\xdb")[2] in photos
        with Image.open(path) as stored:
            pictures = page.render(scale=0.1).to_pil(), ImageOps.exif_transpose(stored)
        shown, meant = (
            [red > 128 for red in each.resize((2, 2)).getchannel("R").tobytes()] for each in pictures
        )
        assert shown == meant


def test_a_coarse_picture_gets_a_note_in_print(desk):
    desk.picture("a.png", (200, 100))
    (note,) = desk.notes(BARE + "![[a.png|50]]\n\n![[a.png|400]]", "pdf")
    assert (note.line, "48 dpi" in note.cause) == (6, True)


@pytest.mark.slow
def test_a_page_of_a_pdf_is_a_page_of_the_zine(desk):
    first = desk.pdf("---\ncover: false\nsize: a4\nauthor: SECRET\n---\nFirst\n\\page\nSecond")
    desk.write("other.pdf", "").write_bytes(first)
    source = BARE + "Before\n\n![[other.pdf#page=2]]\n\nAfter"
    before, middle, after = pages(desk.pdf(source))
    assert "Before" in before and "Second" in middle and "First" not in middle and "After" in after
    assert "data:image/png" in desk.made("html", None)
    assert "line 1: other.pdf has 2 pages" in desk.refusal("![](other.pdf#page=3)")
    assert "only the first of the 2 pages" in desk.notes("![](other.pdf)")[0].cause


@pytest.mark.slow
def test_a_blank_sheet_is_whole_and_may_be_fillable(desk):
    pdf = desk.pdf("# A\n\n[b](#b)\n\n# B\n" + desk.block("character --blank --fillable"))
    (sheet,) = [text for text in map(squeezed, pages(pdf)) if "hitpoints" in text]
    assert all(word in sheet for word in ("name", "class", "attacks", "armor", "gear", "coins", "trinket"))
    with pikepdf.open(io.BytesIO(pdf)) as document:
        names = [str(field.T) for field in document.Root.AcroForm.Fields]
        widgets = [each for page in document.pages for each in page.get("/Annots", ()) if "/T" in each]
        assert len(set(names)) == len(widgets) > 40
    assert "<input" not in desk.made("html", desk.block("character --blank"))


def off_the_page(pdf):
    outside = []
    for page in opened(pdf):
        text, (width, height) = page.get_textpage(), page.get_size()
        for index in range(text.count_chars()):
            left, bottom, right, top = text.get_charbox(index)
            if (
                min(left, bottom, width - right, height - top) < 6 * MM
                and text.get_text_range(index, 1).strip()
            ):
                outside.append(text.get_text_range(index, 1))
    return "".join(outside)


@pytest.mark.parametrize(("size", "prefix"), [("a6", "> "), ("a4", "")])
@pytest.mark.slow
def test_every_cell_of_a_wide_table_is_on_the_page(desk, size, prefix):
    cells = ["Rat", *(f"Underground{number}x" for number in range(14)), "W" * 90]
    rows = (["Monster"] * 16, ["-"] * 16, cells)
    pdf = desk.pdf(BARE + "".join(f"{prefix}|{'|'.join(row)}|\n" for row in rows), "--size", size)
    assert not off_the_page(pdf)
    assert all(cell in " ".join(pages(pdf)) for cell in cells[:-1])


@pytest.mark.slow
def test_a_long_footnote_goes_on_overleaf(desk):
    words = [f"w{number}x" for number in range(700)]
    pdf = desk.pdf(f"{BARE}Text.[^1]\n\n[^1]: *{' '.join(words)}*", "--size", "a6")
    assert not off_the_page(pdf)
    assert "w0x" in pages(pdf)[0]
    assert re.findall(r"w\d+x", " ".join(pages(pdf))) == words


@pytest.mark.slow
@pytest.mark.parametrize("theme", ["chapbook", "punk", "survey"])
@pytest.mark.parametrize("title", ["WWWWMMMMW", "Donaudampfschifffahrtsgesellschaftskapitänswitwenrente"])
def test_long_words_stay_on_the_covers(desk, theme, title):
    head = f"---\ntitle: {title}\nsubtitle: {'m' * 70}\nauthor: {'w' * 50}\nblurb: {'word ' * 500}end\n---\n"
    pdf = desk.pdf(head + "Text", "--theme", theme, "--size", "a6")
    assert not off_the_page(pdf)
    assert "end" in " ".join(pages(pdf)) and "David Black" in " ".join(pages(pdf))


def test_a_box_taller_than_a_page_leaves_no_empty_page(desk):
    source = BARE + "a\n\\page\n{{note\n" + "Line\n\n" * 40 + "}}"
    assert "Line" in pages(desk.pdf(source, "--size", "a6"))[1]


def test_without_pango_the_html_is_said_not_to_be_imposed(desk, monkeypatch):
    def missing():
        raise engine.PangoMissing("No Pango.")

    monkeypatch.setattr(engine, "load_weasyprint", missing)
    ran = desk.run("Text", "--impose", "booklet")
    assert ran.code == 0
    assert "The HTML is not imposed" in ran.err
    assert "staple" not in ran.err + ran.out
