"""The PDF, read back."""

import io
import re

import pikepdf
import pytest
from PIL import ImageOps, ImageStat

from hackpress.press.sizes import PAGES
from support import MM, opened, pages, run, squeezed

PARAGRAPH = "Extraordinarily uncomfortable subterranean accommodation awaits the unwary adventurer. " * 5


def inked(page):
    """The share of a page that is ink, and the box around it in mm."""
    image = ImageOps.invert(page.render(scale=1).to_pil().convert("L"))
    box = image.point(lambda value: 255 if value > 24 else 0).getbbox()
    return ImageStat.Stat(image).mean[0] / 255, [side / MM for side in box]


def foot_of_text(page):
    """How far down its page the ink reaches, leaving out the page number."""
    image = ImageOps.invert(page.render(scale=0.5).to_pil().convert("L"))
    return image.crop((0, 0, image.width, int(image.height * 0.92))).getbbox()[3] / image.height


def numbered(count):
    return "\n\\page\n".join(f"Leaf{number}." for number in range(1, count + 1))


@pytest.fixture(scope="module")
def starter(tmp_path_factory):
    folder = tmp_path_factory.mktemp("starter")
    assert run("new", "zine", folder).code == 0
    ran = run("zine", folder / "zine.md", "-o", folder / "zine.pdf")
    assert (ran.code, ran.err) == (0, "")
    return folder / "zine.pdf"


@pytest.mark.slow
def test_the_starter_is_kind_to_a_printer_and_fills_its_pages(starter):
    every = list(opened(starter))
    assert len(every) >= 12
    for number, page in enumerate(every, 1):
        ink, (left, top, right, bottom) = inked(page)
        assert ink < 0.1, number
        assert min(left, top, 148 - right, 210 - bottom) >= 6, number
        assert foot_of_text(page) > 0.55, number


@pytest.mark.slow
def test_contents_bookmarks_and_references_point_at_the_right_pages(starter):
    texts = pages(starter)
    with pikepdf.open(starter) as pdf, pdf.open_outline() as outline:
        assert str(pdf.docinfo.Title) == "For Whom the Bell Strolls"
        assert str(pdf.docinfo.Author) == "The Parish of Little Ebbing"
        marks = [each for top in outline.root for each in (top, *top.children)]
        found = {each.title: pikepdf.Page(each.destination[0]).index + 1 for each in marks}
        linked = [pikepdf.Page(link.Dest[0]).index + 1 for link in pdf.pages[1].Annots]
    assert len(found) > 15
    for title, number in found.items():
        assert squeezed(title) in squeezed(texts[number - 1])
        assert re.search(rf"{title}[ .]+{number}\b", texts[1]), title
        assert number in linked
    assert squeezed(f"eel wives (p. {found['The eel wives']})") in squeezed("".join(texts))


@pytest.mark.slow
def test_the_starter_has_heads_a_colophon_and_no_braces_left(starter):
    texts = pages(starter)
    assert all(squeezed("For Whom the Bell Strolls") in squeezed(text) for text in texts[1:-1:2])
    assert "David Black" in texts[-1]
    assert "low-water" in texts[-1]
    assert not re.search(r"[{}\\]", "".join(texts))
    (noted,) = [text for text in texts if "It still meets" in text]
    assert "referred the matter" in noted


@pytest.mark.parametrize("variant", ["boring-hack", "hammer-hack", "grimmer-hack"])
@pytest.mark.slow
def test_the_starter_reads_in_every_variant(starter, variant):
    ran = run("zine", starter.with_suffix(".md"), "--variant", variant, "--seed", variant, "-o", "-")
    assert ran.code == 0
    assert "{" not in ran.out


@pytest.mark.parametrize(
    ("size", "theme"),
    [("half-letter", "punk"), ("a6", "survey"), ("letter", "chapbook"), ("mini", "punk")],
)
@pytest.mark.slow
def test_each_size_keeps_its_margins_and_its_least_type(desk, size, theme):
    source = f"---\ntitle: The Unpronounceable Thing\n---\n## A\n\n{PARAGRAPH}" + desk.block("creature ghoul")
    pdf = desk.pdf(source, "--size", size, "--theme", theme)
    width, height = PAGES.get(size, (74.25, 105))
    for page in opened(pdf):
        assert [side / MM for side in page.get_size()] == pytest.approx([width, height], abs=0.1)
        ink, (left, top, right, bottom) = inked(page)
        assert ink < 0.1
        assert min(left, top, width - right, height - bottom) >= 6
    with pikepdf.open(io.BytesIO(pdf)) as read:
        sizes = [float(each[0][1]) * 0.75 for each in pikepdf.parse_content_stream(read.pages[1], "Tf")]
    assert min(sizes) >= 6
    assert sorted(sizes)[len(sizes) // 4] >= 7.99


def test_margins_mirror_and_words_are_hyphenated(desk):
    pdf = desk.pdf("---\ncover: false\n---\n" + f"{PARAGRAPH}\n\n" * 9, "--size", "a6")
    right, left = (inked(page)[1] for page in list(opened(pdf))[:2])
    assert right[0] == pytest.approx(105 - left[2], abs=0.6)
    assert right[0] > left[0] + 1
    assert re.search(r"[a-z][-‐] ?[a-z]", pages(pdf)[0])


@pytest.mark.parametrize("options", [("--size", "a6"), ("--size", "a5", "--columns", "2")])
@pytest.mark.slow
def test_no_heading_is_stranded_and_no_stat_block_split(desk, options):
    source = "---\ncontents: no\n---\n# All\n" + "".join(
        f"\n## Head{n}x\n\nFirst{n}x {PARAGRAPH[: 37 * n]}\n" + desk.block(f"creature ghoul --name Foe{n}x")
        for n in range(1, 11)
    )
    texts = [squeezed(text) for text in pages(desk.pdf(source, *options))]
    for n in range(1, 11):
        assert [f"first{n}x" in text for text in texts] == [f"head{n}x" in text for text in texts]
    assert [text.count("foe") for text in texts] == [text.count("paralyzed") for text in texts]
    assert sum(text.count("foe") for text in texts) == 10


@pytest.mark.slow
def test_a_chapter_starts_a_page_unless_that_leaves_it_half_empty(desk):
    def starts(paragraphs):
        texts = pages(
            desk.pdf("---\ncontents: no\n---\n# One\n\n" + f"{PARAGRAPH}\n\n" * paragraphs + "# Two\n\nEnd.")
        )
        return next(number for number, text in enumerate(texts, 1) if "End." in text)

    assert (starts(1), starts(5)) == (2, 3)


def test_page_and_column_breaks(desk):
    pdf = desk.pdf("Left\n\\column\nRight\n\\page\n\\page\nNext\n\n    \\page\n\n\\page", "--size", "a4")
    text = opened(pdf)[1].get_textpage()
    left, right = (text.get_charbox(text.search(word).get_next()[0])[0] / MM for word in ("Left", "Right"))
    assert left < 30 < 100 < right
    assert len(pages(pdf)) == 4
    assert "Next \\page" in pages(pdf)[2]


@pytest.mark.parametrize("paragraphs", [0, 7])
@pytest.mark.slow
def test_a_map_and_its_key_share_a_spread(desk, paragraphs):
    texts = pages(desk.pdf(f"{PARAGRAPH}\n\n" * paragraphs + desk.block("dungeon --rooms 4")))
    holding = [number for number, text in enumerate(texts, 1) if "Exits:" in text or "Entrance" in text]
    assert len({number // 2 for number in holding}) == 1
    assert "".join(texts).count("Exits:") == 4


@pytest.mark.slow
def test_a_dungeon_fits_the_smallest_page(desk):
    pdf = desk.pdf(desk.block("dungeon --rooms 3"), "--size", "mini", "--paper", "letter")
    assert all(inked(page)[1][2] <= 69.85 - 6 for page in opened(pdf))
    assert "".join(pages(pdf)).count("Exits:") == 3


def test_bleed_gives_a_trim_box_inside_crop_marks(desk):
    pdf = desk.pdf("Text", "--bleed", "3")
    with pikepdf.open(io.BytesIO(pdf)) as read:
        for page in read.pages:
            trim, bleed, media = (
                pikepdf.Rectangle(box) for box in (page.trimbox, page.bleedbox, page.mediabox)
            )
            assert [trim.width / MM, trim.height / MM, bleed.width / MM] == pytest.approx([148, 210, 154])
            assert media.width > bleed.width
    assert inked(opened(pdf)[1])[1][0] < 3


@pytest.mark.slow
def test_the_same_source_gives_the_same_bytes(desk):
    assert desk.pdf("# A\n\n{d100}\n\n# B\n\n[A](#a)") == desk.pdf(None)


def test_a_booklet_is_filled_with_notes_before_its_back_cover(desk):
    ran = desk.run(numbered(3), "--impose", "booklet", "-o", "-", "-f", "pdf")
    sides = [squeezed(text) for text in pages(ran.data)]
    assert [re.findall(r"leaf\d|notes|seed", text) for text in sides] == [
        ["seed"],
        ["leaf1", "notes"],
        ["notes", "leaf2"],
        ["leaf3", "notes", "notes"],
    ]
    assert "short edge" in ran.err


@pytest.mark.slow
def test_a_mini_zine_holds_eight_pages_and_no_ninth(desk):
    (sheet,) = pages(desk.pdf(numbered(7), "--impose", "mini"))
    assert sorted(re.findall(r"Leaf(\d)", sheet)) == list("1234567")
    assert "David Black" in sheet
    error = desk.refusal(numbered(8), "--impose", "mini", "-f", "pdf")
    assert "zine.md: line 15: a mini-zine holds 8 pages" in error


@pytest.mark.slow
def test_a_block_as_tall_as_the_page_does_not_strand_its_heading(desk):
    texts = pages(desk.pdf("## Odd\n\n## Mark\n\n> " + PARAGRAPH * 3, "--size", "mini"))
    (headed,) = [text for text in map(squeezed, texts) if "mark" in text]
    assert "extraordinarily" in headed
