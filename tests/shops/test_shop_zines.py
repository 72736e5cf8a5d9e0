from pathlib import Path

import pytest
from PIL import Image
from press.paper import numbered, read, to_bytes
from shops.preflight import made, nearest_to_the_trim, reopen, size_of

import hackpress
from hackpress.zine.front_matter import parse_source
from support import opened, pages, run

TEXT = """
# Åfjord

A jiffy of text,[^1] and then a list:

1. One
2. Two

> Read aloud.

```hackpress
encounter
```

[^1]: A note.

\\page

More.

![A caption](plate.png "A caption"){page}
"""


def zine(front_matter="", text="Text"):
    Path("zine.md").write_text(f"---\ntitle: Åfjord\nauthor: A. Jiffy\n{front_matter}\n---\n{text}", "utf-8")


@pytest.mark.parametrize("front_matter", ["", "cover: false"])
def test_with_bleed_a_zine_comes_in_fours_and_without_marks_ends_at_its_bleed(front_matter):
    zine(f"bleed: 0.125in\nmarks: false\n{front_matter}")
    with reopen(made("zine zine.md")) as pdf:
        boxes = [
            [size_of(page.obj[key]) for key in ("/MediaBox", "/BleedBox", "/TrimBox")] for page in pdf.pages
        ]
    assert boxes == [[(154.35, 216.35), (154.35, 216.35), (148, 210)]] * 4


@pytest.mark.slow
def test_options_win_over_the_front_matter():
    zine("bleed: 3\nno-marks: true")
    with reopen(made("zine zine.md --marks")) as pdf:
        assert size_of(pdf.pages[0].MediaBox) > size_of(pdf.pages[0].BleedBox)
    (path,) = hackpress.build_zine("zine.md", "zine.pdf", bleed=0)
    assert len(pages(path)) == 3


@pytest.mark.slow
@pytest.mark.parametrize(
    ("theme", "size"), [("chapbook", "half-letter"), ("punk", "a6"), ("survey", "a5"), ("punk", "letter")]
)
def test_with_bleed_all_text_keeps_half_an_inch_from_the_trim(theme, size):
    Image.new("L", (2400, 1200)).save("plate.png")
    zine(f"theme: {theme}\nsize: {size}", TEXT)
    assert nearest_to_the_trim(made("zine zine.md --bleed 3.175"))[0] >= 12.7


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("bleed: 3", (3, True, 0)),
        ("Bleed: 3,5 mm", (3.5, True, 0)),
        ('bleed: .125"', (3.175, True, 0)),
        ("creep: 0.1cm", (0, True, 1)),
        ("crop-marks: no", (0, False, 0)),
        ("no-marks: yes", (0, False, 0)),
    ],
)
def test_front_matter_takes_lengths_as_people_write_them(line, expected):
    found = parse_source(Path("zine.md"), f"---\n{line}\n---\n").front_matter
    assert (found.bleed, found.marks, found.creep) == pytest.approx(expected)


@pytest.mark.parametrize("line", ["bleed: 1d4 a round", "marks: [a scar, a brand]", "creep: true"])
def test_the_same_keys_with_another_meaning_are_passed_over_with_a_note(line):
    zine(line)
    ran = run("zine", "zine.md", "-o", "-")
    assert ran.code == 0 and "zine.md: line 4" in ran.err and "passed over" in ran.err


@pytest.mark.parametrize(
    ("front_matter", "options", "code", "message"),
    [
        ("bleed: 3in", "", 1, "zine.md: line 4"),
        ("creep: -1", "", 1, "zine.md: line 4"),
        ("", "--creep 1", 2, "--impose booklet"),
        ("", "--creep 1 --impose mini", 2, "--impose booklet"),
        ("", "--creep nan --impose booklet", 2, "from 0 to 10"),
    ],
)
def test_a_length_that_can_not_be_used_is_refused(front_matter, options, code, message):
    zine(front_matter)
    ran = run("zine", "zine.md", *options.split())
    assert ran.code == code and message in ran.err


@pytest.mark.parametrize(("count", "shifts"), [(4, [0]), (16, [0, 0.5, 1, 1.5])])
def test_creep_moves_each_sheet_further_toward_the_fold(count, shifts):
    Path("in.pdf").write_bytes(to_bytes(numbered(count, (120, 180))))
    pdf = made("impose in.pdf --creep 1.5 --no-marks")
    for index, side in enumerate(read(pdf)):
        left, right = sorted(side.pages.values())
        shift = shifts[index // 2]
        assert (left.right, right.left) == pytest.approx((148.5 + shift, 148.5 - shift), abs=0.01)
        assert side.cuts == side.folds == []


def test_a_page_that_has_crept_is_cut_off_at_the_fold():
    source = numbered(8, (120, 180))
    source.pages[4].Contents = source.make_stream(b"")  # It faces page 4 on the innermost sheet.
    Path("in.pdf").write_bytes(to_bytes(source))
    picture = opened(made("impose in.pdf --creep 4"))[3].render(scale=25.4 / 72).to_pil().convert("L")
    assert [picture.getpixel((x, 105)) < 250 for x in (30, 34, 146, 150)] == [False, True, True, False]


@pytest.mark.slow
def test_creep_in_the_front_matter_counts_for_a_booklet_alone():
    zine("creep: 2", "One\n\n\\page\n\nTwo\n\n\\page\n\nThree")
    assert len(pages(made("zine zine.md"))) == 5
    crept, level = (opened(made(f"zine zine.md --impose booklet {more}"))[2] for more in ("", "--creep 0"))
    (first, _), (second, _) = (
        sorted(form.get_matrix().e for form in page.get_objects(max_depth=1)) for page in (crept, level)
    )
    assert first - second == pytest.approx(2 * 72 / 25.4, abs=0.01)


def test_a_mini_zine_can_do_without_marks():
    Path("in.pdf").write_bytes(to_bytes(numbered(8, (70, 100))))
    (side,) = read(made("impose in.pdf --impose mini --no-marks"))
    assert (len(side.pages), side.cuts, side.folds) == (8, [], [])
