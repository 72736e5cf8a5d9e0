import subprocess
import sys

import pytest
from press.paper import (
    A4,
    LETTER,
    PT,
    level_marks,
    numbered,
    overlaps,
    picture,
    read,
    reopen,
    to_bytes,
    upright_marks,
)
from pytest import approx

from hackpress.errors import HackpressError, OptionError
from hackpress.press.cards import impose_cards
from hackpress.press.sizes import CARDS, PAPERS, Size, card_grid, mini_page_size

POKER = (63, 88)


def deck(count, paper=A4, layout="duplex", card=POKER, **options):
    """Card n has pages 2n - 1 and 2n."""
    faces = numbered(count * (2 if options.get("backs", True) else 1), card, options.get("bleed", 0))
    return impose_cards(to_bytes(faces), card=Size(*card), paper=Size(*paper), layout=layout, **options)


@pytest.mark.parametrize("flip", ["long", "short"])
@pytest.mark.parametrize("count", [1, 4, 9, 10, 54])
@pytest.mark.parametrize(
    ("paper", "bleed", "columns", "rows", "corner"),
    [
        (A4, 0, 3, 3, (10.5, 16.5)),
        (LETTER, 0, 3, 3, (13.45, 7.7)),
        (A4, 3, 2, 3, (39, 10.5)),
        (LETTER, 3, 2, 2, (41.95, 48.7)),
    ],
)
def test_each_back_prints_behind_its_front(paper, bleed, columns, rows, corner, count, flip):
    sides = read(deck(count, paper, flip=flip, bleed=bleed))
    assert len(sides) == 2 * -(-count // (columns * rows))
    assert sum(len(side.pages) for side in sides) == 2 * count
    for card in range(count):
        sheet, place = divmod(card, columns * rows)
        assert sides[2 * sheet].size == sides[2 * sheet + 1].size == approx(paper, abs=0.01)
        front, back = sides[2 * sheet].pages[2 * card + 1], sides[2 * sheet + 1].pages[2 * card + 2]
        x = corner[0] + place % columns * (63 + 2 * bleed)
        y = corner[1] + place // columns * (88 + 2 * bleed)
        assert front.box == approx((x, y, x + 63, y + 88), abs=0.01)
        assert front.head == "up"
        # A pin through the sheet, which is then turned over that edge.
        if flip == "long":
            assert back.box == approx((paper[0] - x - 63, y, paper[0] - x, y + 88), abs=0.01)
        else:
            assert back.box == approx((x, paper[1] - y - 88, x + 63, paper[1] - y), abs=0.01)
        assert back.head == ("up" if flip == "long" else "down")


@pytest.mark.parametrize(("count", "bleed"), [(9, 0), (4, 0), (1, 3), (6, 3)])
def test_marks_show_every_cut_and_touch_no_card(count, bleed):
    front, back = read(deck(count, bleed=bleed))
    cards = front.pages.values()
    assert upright_marks(front.cuts) == sorted({round(x, 1) for c in cards for x in (c.left, c.right)})
    assert level_marks(front.cuts) == sorted({round(y, 1) for c in cards for y in (c.top, c.bottom)})
    assert not any(overlaps(mark, card, bleed) for mark in front.cuts for card in cards)
    assert back.cuts == front.folds == []


def test_bleed_prints_and_nothing_beyond_it():
    ink = picture(deck(1, bleed=3), 1).point(lambda gray: gray < 240)
    assert [side / 2 for side in ink.getbbox()] == approx([105, 7.5, 174, 101.5], abs=0.6)


@pytest.mark.parametrize("flip", ["long", "short"])
def test_back_offset_moves_only_backs_right_and_down(flip):
    plain, moved = read(deck(1, flip=flip)), read(deck(1, flip=flip, back_offset=(1.5, -2)))
    assert moved[0].pages == plain[0].pages
    left, top, right, bottom = plain[1].pages[2].box
    assert moved[1].pages[2].box == approx((left + 1.5, top - 2, right + 1.5, bottom - 2), abs=0.01)


@pytest.mark.parametrize(
    ("options", "firsts"),
    [
        ({}, [1, 2, 19, 20]),
        ({"reverse": True}, [19, 20, 1, 2]),
        ({"sides": "fronts"}, [1, 19]),
        ({"sides": "backs", "reverse": True}, [20, 2]),
        ({"backs": False}, [1, 10]),
        ({"backs": False, "layout": "fold"}, [1, 10]),
        ({"layout": "single", "sides": "backs", "reverse": True}, list(range(20, 0, -2))),
    ],
)
def test_sides_and_order(options, firsts):
    assert [min(side.pages) for side in read(deck(10, **options))] == firsts


@pytest.mark.parametrize("bleed", [0, 3])
def test_fold_joins_front_and_back_at_the_fold(bleed):
    sheets = read(deck(4, layout="fold", bleed=bleed))
    assert [sorted(side.pages) for side in sheets] == [[1, 2, 3, 4, 5, 6], [7, 8]]
    top = 148.5 - 44
    assert sheets[0].pages[3] == approx((42, top, 105, top + 88, "up"), abs=0.01)
    assert sheets[0].pages[4] == approx((105, top, 168, top + 88, "up"), abs=0.01)
    assert upright_marks(sheets[0].folds) == [105]
    assert upright_marks(sheets[0].cuts) == [42, 168]


def test_no_bleed_crosses_the_fold():
    faces = numbered(2, POKER, 3)
    for page, gray in zip(faces.pages, (b"0.2", b"0.6"), strict=True):
        page.Contents.write(gray + b" g 0 0 999 999 re f")
    sheet = picture(impose_cards(to_bytes(faces), card=Size(*POKER), paper=Size(*A4), layout="fold", bleed=3))
    assert [sheet.getpixel((2 * x, 100)) for x in (40, 104, 106, 170)] == [51, 51, 153, 153]


def test_single_sets_the_boxes_for_a_shop():
    pdf = reopen(deck(2, layout="single", bleed=3))
    assert len(pdf.pages) == 4
    for page in pdf.pages:
        assert [float(side) / PT for side in page.TrimBox] == approx([3, 3, 66, 91], abs=0.01)
        assert [float(side) / PT for side in page.BleedBox] == approx([0, 0, 69, 94], abs=0.01)


def test_keeps_metadata_asks_for_the_flip_and_repeats_its_bytes():
    data = deck(10, flip="short")
    pdf = reopen(data)
    assert (pdf.docinfo.Title, pdf.Root.Lang) == ("Salt Marsh", "en")
    assert pdf.Root.ViewerPreferences.Duplex == "/DuplexFlipShortEdge"
    assert pdf.Root.ViewerPreferences.PrintScaling == "/None"
    assert pdf.check_pdf_syntax() == []
    assert data == deck(10, flip="short")


@pytest.mark.parametrize("paper", PAPERS.values())
@pytest.mark.parametrize("card", CARDS.values())
def test_grids_are_centered_full_and_clear_of_the_edge(card, paper):
    for bleed, fold in [(0, False), (0, True), (1.5, False), (3, False), (3, True)]:
        grid = card_grid(card, paper, bleed=bleed, fold=fold)
        first, last = grid.slots[0].grown(bleed), grid.slots[-1].grown(bleed)
        assert len(grid.slots) == grid.columns * grid.rows
        assert (first.x, first.y) == approx((paper.width - last.right, paper.height - last.bottom))
        assert 6 <= first.x < 6 + first.width / 2
        assert 6 <= first.y < 6 + first.height / 2


def test_mini_page_is_an_eighth():
    assert mini_page_size(PAPERS["a4"]) == (74.25, 105)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"card": (200, 88)}, "200 × 88 mm does not fit paper of 210 × 297 mm"),
        ({"card": (100, 88), "layout": "fold"}, "beside its back does not fit.*--layout duplex"),
        ({"bleed": -1}, "--bleed must be"),
        ({"back_offset": (float("nan"), 0)}, "--back-offset must be"),
        ({"flip": "lung"}, "Did you mean 'long'"),
        ({"layout": "fold", "sides": "backs"}, "one side of the paper"),
        ({"backs": False, "sides": "backs"}, "no backs"),
    ],
)
def test_bad_options(options, words):
    with pytest.raises(OptionError, match=words):
        deck(1, **options)


@pytest.mark.parametrize(("count", "size", "words"), [(3, POKER, "odd number"), (2, A4, "face 1 is 210")])
def test_faces_that_would_misprint_are_refused(count, size, words):
    with pytest.raises(HackpressError, match=words):
        impose_cards(to_bytes(numbered(count, size)), card=Size(*POKER), paper=Size(*A4), layout="duplex")


def test_sizes_load_without_pikepdf():
    code = "import sys, hackpress.press.sizes; sys.exit('pikepdf' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
