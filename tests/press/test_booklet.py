import pikepdf
import pytest
from pikepdf import Dictionary, Name, String
from press.paper import (
    A4,
    LETTER,
    PT,
    add_annotation,
    add_numbered,
    level_marks,
    numbered,
    overlaps,
    picture,
    read,
    reopen,
    text_of,
    to_bytes,
    upright_marks,
)
from pytest import approx

from hackpress.errors import HackpressError, HackpressWarning
from hackpress.press.booklet import impose_booklet, impose_mini
from hackpress.press.sizes import Size

A5, A6 = (148, 210), (105, 148)


def booklet(pdf, paper=A4, **options):
    data = pdf if isinstance(pdf, bytes) else to_bytes(pdf)
    return impose_booklet(data, name="zine.pdf", paper=Size(*paper), **options)


def mini(pdf, paper=A4):
    return impose_mini(pdf if isinstance(pdf, bytes) else to_bytes(pdf), name="zine.pdf", paper=Size(*paper))


def leafed_through(sides, flip):
    """The pages that a reader meets once the sheets are stacked, folded and stapled. A blank is 0."""

    def half(side, left, head):
        middle = side.size[0] / 2
        found = {n: page for n, page in side.pages.items() if (page.left < middle - 1) == left}
        assert len(found) <= 1
        for page in found.values():
            assert page.head == head
            assert (page.right if left else page.left) == approx(middle, abs=0.01)
        return next(iter(found), 0)

    # Over its short edge a landscape sheet swaps left and right. Over its long edge it swaps up and down.
    swaps, head = (True, "up") if flip == "short" else (False, "down")
    way_in, way_out = [], []
    for front, back in zip(sides[::2], sides[1::2], strict=True):
        way_in += [half(front, False, "up"), half(back, swaps, head)]
        way_out += [half(front, True, "up"), half(back, not swaps, head)]
    return way_in + way_out[::-1]


@pytest.mark.parametrize("flip", ["short", "long"])
@pytest.mark.parametrize(("paper", "page"), [(A4, A5), (LETTER, (139.7, 215.9))])
@pytest.mark.parametrize(
    ("count", "order"),
    [
        (1, [1, 0, 0, 0]),
        (5, [1, 2, 3, 4, 0, 0, 0, 5]),
        (7, [1, 2, 3, 4, 5, 6, 0, 7]),
        (8, [1, 2, 3, 4, 5, 6, 7, 8]),
        (9, [1, 2, 3, 4, 5, 6, 7, 8, 0, 0, 0, 9]),
        (64, list(range(1, 65))),
    ],
)
def test_a_stapled_booklet_reads_in_order(count, order, paper, page, flip):
    sides = read(booklet(numbered(count, page), paper, flip=flip))
    assert leafed_through(sides, flip) == order
    for side in sides:
        assert side.size == approx(paper[::-1], abs=0.01)
        assert side.cuts == []
        for found in side.pages.values():
            assert (found.right - found.left, found.bottom - found.top) == approx(page, abs=0.01)


@pytest.mark.parametrize(
    ("count", "options", "spreads"),
    [
        (8, {}, [[8, 1], [2, 7], [6, 3], [4, 5]]),
        (8, {"sides": "fronts"}, [[8, 1], [6, 3]]),
        (8, {"sides": "backs", "reverse": True}, [[4, 5], [2, 7]]),
        (5, {"keep_back_cover": False}, [[1], [2], [3], [4, 5]]),
    ],
)
def test_sides_and_order(count, options, spreads):
    sides = read(booklet(numbered(count, A5), **options))
    assert [sorted(side.pages, key=side.pages.get) for side in sides] == spreads


@pytest.mark.parametrize("paper", [A4, LETTER])
@pytest.mark.parametrize(
    ("count", "places"),
    [
        (1, [0, 0, 0, 0, 0, 0, 0, 1]),
        (5, [0, 4, 3, 2, 0, 0, 5, 1]),
        (7, [5, 4, 3, 2, 6, 0, 7, 1]),
        (8, [5, 4, 3, 2, 6, 7, 8, 1]),
    ],
)
def test_mini_zine(count, places, paper):
    width, height = paper[1] / 4, paper[0] / 2
    (side,) = read(mini(numbered(count, (width, height)), paper))
    assert len(side.pages) == count
    for place, number in enumerate(places):
        x, y = place % 4 * width, place // 4 * height
        if number:
            head = "down" if place < 4 else "up"
            assert side.pages[number] == approx((x, y, x + width, y + height, head), abs=0.01)
    assert side.cuts == [approx((width, height, 3 * width, height), abs=0.01)]
    assert upright_marks(side.folds) == approx([width, 2 * width, 3 * width], abs=0.06)
    assert level_marks(side.folds) == approx([height], abs=0.06)


def test_mini_scales_large_pages_down():
    (side,) = read(mini(numbered(1, A4)))
    assert side.pages[1].box == approx((222.75, 105, 297, 210), abs=0.02)


@pytest.mark.parametrize("count", [9, 64])
def test_a_ninth_page_is_refused(count):
    with pytest.raises(HackpressError, match=rf"^zine.pdf: .* 8 pages, and this has {count}\. .*booklet"):
        mini(numbered(count, A6))


def test_small_pages_keep_their_size_and_bleed_and_get_trim_marks():
    pdf = numbered(4, A6, bleed=3)
    for page in pdf.pages:
        page.TrimBox, page.BleedBox = [3 * PT, 3 * PT, 108 * PT, 151 * PT], page.MediaBox
    data = booklet(pdf)
    front, _ = read(data)
    assert front.pages[4].box == approx((43.5, 31, 148.5, 179), abs=0.01)
    assert front.pages[1].box == approx((148.5, 31, 253.5, 179), abs=0.01)
    assert (upright_marks(front.cuts), level_marks(front.cuts)) == ([43.5, 253.5], [31, 179])
    assert not any(overlaps(mark, page, 3) for mark in front.cuts for page in front.pages.values())
    ink = picture(data, 1).point(lambda gray: gray < 240)
    assert [side / 2 for side in ink.getbbox()] == approx([40.5, 28, 256.5, 182], abs=0.6)


def test_a_page_as_wide_as_the_paper_still_gets_its_cuts_marked():
    front, _ = read(booklet(numbered(4, (148, 170))))
    assert level_marks(front.cuts) == approx([20, 190], abs=0.15)
    assert not any(overlaps(mark, page) for mark in front.cuts for page in front.pages.values())


def test_mixed_sizes_scale_only_what_does_not_fit():
    pdf = pikepdf.new()
    for size in (A4, A6, (297, 210), A5):
        add_numbered(pdf, size)
    front, back = read(booklet(pdf))
    assert front.pages[1].box == approx((148.5, 0, 297, 210), abs=0.02)
    assert back.pages[2].box == approx((43.5, 31, 148.5, 179), abs=0.02)
    assert back.pages[3].box == approx((148.5, 52.5, 297, 157.5), abs=0.02)
    assert front.cuts == []


@pytest.mark.parametrize(("turn", "head"), [(90, "right"), (180, "down"), (270, "left"), (-90, "left")])
def test_rotated_pages_print_as_a_viewer_shows_them(turn, head):
    pdf = numbered(1, A6 if turn == 180 else A6[::-1])
    pdf.Root.Pages.Rotate = turn
    assert read(booklet(pdf))[0].pages[1] == approx((148.5, 31, 253.5, 179, head), abs=0.01)


@pytest.mark.parametrize("key", ["/CropBox", "/TrimBox", "/MediaBox"])
def test_only_the_box_prints(key):
    pdf = numbered(2, A6, bleed=20)
    for page in pdf.pages:
        page.obj[key] = [125 * PT, 168 * PT, 20 * PT, 20 * PT]
    data = booklet(pdf)
    assert read(data)[0].pages[1].box == approx((148.5, 31, 253.5, 179), abs=0.01)
    sheet = picture(data)
    assert [sheet.getpixel((2 * x, 2 * y)) for x, y in [(200, 33), (200, 29), (256, 99)]] == [204, 255, 255]


def test_user_units_blank_pages_and_contents_in_parts():
    pdf = numbered(3, (52.5, 74))
    pdf.pages[0].UserUnit = 2
    del pdf.pages[1].obj.Contents
    pdf.pages[2].contents_add(pdf.make_stream(b"0 g"), prepend=True)
    front, back = read(booklet(pdf))
    assert front.pages[1].box == approx((148.5, 31, 253.5, 179), abs=0.01)
    assert (sorted(front.pages), back.pages) == ([1, 3], {})


def test_fields_and_stamps_become_ink():
    pdf = numbered(1, A5)
    page, box = pdf.pages[0], [10 * PT, 10 * PT, 30 * PT, 30 * PT]

    def widget(row, **entries):
        rect = [200, 500 - 30 * row, 400, 520 - 30 * row]
        return add_annotation(pdf, page, Subtype=Name.Widget, F=4, Rect=rect, T=String(str(row)), **entries)

    def square():
        return Dictionary(N=pdf.make_stream(b"0 g 0 0 1 1 re f", Subtype=Name.Form, BBox=[0, 0, 1, 1]))

    fields = [
        widget(0, FT=Name.Tx, V=String("Ζωή Thatchpenny")),
        widget(1, FT=Name.Ch, V=String("t"), Opt=[[String("t"), String("Thief")]]),
        widget(2, FT=Name.Btn, V=Name.Yes),
    ]
    pdf.Root.AcroForm = Dictionary(Fields=fields, NeedAppearances=True, DA=String("/Helv 0 Tf 0 g"))
    add_annotation(pdf, page, Subtype=Name.Stamp, F=4, Rect=box, AP=square())
    add_annotation(pdf, page, Subtype=Name.Stamp, F=2, Rect=[300, 30, 400, 90], AP=square())
    data = booklet(pdf)
    assert text_of(data).split() == ["Ζωή", "Thatchpenny", "Thief"]
    assert len(read(data)[0].cuts) == 1  # The tick is the only black stroke.
    assert [picture(data).getpixel((2 * x, 380)) for x in (168, 270)] == [0, 204]
    done = reopen(data)
    assert Name.AcroForm not in done.Root and Name.Annots not in done.pages[0]


def test_an_annotation_that_cannot_print_is_reported():
    pdf = numbered(1, A5)
    add_annotation(pdf, pdf.pages[0], Subtype=Name.Link, Rect=[0, 0, 9, 9])
    add_annotation(pdf, pdf.pages[0], Subtype=Name.Highlight, F=4, Rect=[0, 0, 9, 9])
    with pytest.warns(HackpressWarning, match="^zine.pdf: left out 1 annotation that only"):
        booklet(pdf)


@pytest.mark.parametrize(("flags", "shade"), [({}, 204), ({"F": 0}, 204), ({"F": 4 | 32}, 0)])
def test_an_annotation_prints_only_if_it_is_marked_to(flags, shade, recwarn):
    pdf = numbered(1, A5)
    square = Dictionary(N=pdf.make_stream(b"0 g 0 0 1 1 re f", Subtype=Name.Form, BBox=[0, 0, 1, 1]))
    box = [10 * PT, 10 * PT, 30 * PT, 30 * PT]
    add_annotation(pdf, pdf.pages[0], Subtype=Name.Stamp, Rect=box, AP=square, **flags)
    assert picture(booklet(pdf)).getpixel((336, 380)) == shade
    assert any("marked not to print" in str(each.message) for each in recwarn) == bool(shade)


def with_a_lost_page():
    data = to_bytes(numbered(3, A5))
    pdf = reopen(data)
    return data.replace(b" %d 0 R " % pdf.pages[1].obj.objgen[0], b" 0 0 R ", 1)


def with_a_garbled_page():
    pdf = numbered(2, A5)
    pdf.pages[1].Contents.write(b"not deflated at all", filter=Name.FlateDecode)
    return to_bytes(pdf)


@pytest.mark.parametrize("impose", [booklet, mini])
@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: b"", "is empty"),
        (lambda: b"# A zine\n", "not a PDF"),
        (lambda: b"%PDF-1.7\nand no more", "is broken"),
        (lambda: to_bytes(numbered(8, A5))[:-900], "is broken"),
        (with_a_lost_page, "is broken"),
        (with_a_garbled_page, "page 2 can't be read"),
        (lambda: to_bytes(pikepdf.new()), "no pages"),
        (lambda: to_bytes(numbered(1, A5), encryption=pikepdf.Encryption(user="u", owner="o")), "locked"),
    ],
)
def test_bad_files(impose, make, words):
    with pytest.raises(HackpressError, match=f"^zine.pdf: .*{words}") as caught:
        impose(make())
    assert caught.value.exit_code == 1


def test_a_wrong_index_is_repaired_with_a_warning():
    head, _, _ = to_bytes(numbered(4, A5)).rpartition(b"startxref")
    with pytest.warns(HackpressWarning, match="repaired"):
        assert leafed_through(read(booklet(head + b"startxref\n7\n%%EOF\n")), "short") == [1, 2, 3, 4]


def test_an_owner_password_alone_opens_and_gives_the_same_bytes_each_time():
    locked = to_bytes(numbered(4, A5), encryption=pikepdf.Encryption(user="", owner="o"))
    data = booklet(locked)
    assert leafed_through(read(data), "short") == [1, 2, 3, 4]
    assert data == booklet(locked)
    assert reopen(data).docinfo.Title == "Salt Marsh"
