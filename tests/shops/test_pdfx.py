import io
import re
import shlex
from pathlib import Path

import pikepdf
import pytest
from PIL import Image, ImageChops
from shops.preflight import inks_of_pdfx, made, nearest_to_the_trim, reopen, size_of

import hackpress
from support import opened, pages, run

MANUAL = Path(__file__).parents[2] / "docs" / "print-shops.md"
SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">{}</svg>'


def is_black_ink_alone(colors):
    return (0, 0, 0, 1) in colors and all(color[:3] == (0, 0, 0) for color in colors)


def assert_looks_the_same(first, second):
    for one, other in zip(opened(first), opened(second), strict=True):
        pictures = (page.render(scale=1).to_pil().convert("L") for page in (one, other))
        assert ImageChops.difference(*pictures).getextrema()[1] < 48  # A screen shows black ink as dark gray.


@pytest.mark.slow
def test_cards_are_in_black_ink_alone_and_look_as_they_did():
    line = "deck --count 2 --seed shop --bleed 3"
    pdfx = made(line, "--pdfx")
    assert is_black_ink_alone(inks_of_pdfx(pdfx))
    assert_looks_the_same(pdfx, made(line))


@pytest.mark.slow
@pytest.mark.parametrize("options", ["--theme survey --bleed 3", "--impose booklet"])
def test_a_zine_keeps_its_tiles_and_hides_the_letter_behind_a_drop_cap(options):
    prose = "Salt water comes up the lane twice a day, and takes the washing. " * 6
    Path("zine.md").write_text(f"# One\n\n{prose}\n\n# Two\n\n[One](#one)")
    pdfx = made(f"zine zine.md {options} --pdfx")
    assert is_black_ink_alone(inks_of_pdfx(pdfx))
    assert_looks_the_same(pdfx, made(f"zine zine.md {options}"))


def test_a_picture_is_separated_and_what_was_transparent_is_paper(monkeypatch):
    monkeypatch.setattr("hackpress.press.inks._STRIP_ROWS", 2)
    picture = Image.new("RGBA", (1, 3))
    picture.putdata([(255, 0, 0, 255), (0, 0, 0, 255), (0, 0, 0, 0)])
    picture.save("a.png")
    Path("b.svg").write_text(SVG.format('<path d="M0 0H9V9Z" fill="#008000"/>'))
    Path("zine.md").write_text("---\ncover: false\n---\n![](a.png)\n\n![](b.svg)")
    pdfx = made("zine zine.md --pdfx")
    assert (0.502, 0, 0.502, 0.498) in inks_of_pdfx(pdfx)
    with reopen(pdfx) as pdf:
        (image,) = (each for each in pdf.objects if isinstance(each, pikepdf.Stream) and "/Width" in each)
        assert list(image.read_bytes()) == [0, 255, 255, 0, 0, 0, 0, 255, 0, 0, 0, 0]


@pytest.mark.parametrize(
    ("css", "cause"),
    [
        ("h2 { opacity: 0.5 }", "half transparent"),
        ("h2 { background: linear-gradient(red, blue) }", "gradient"),
    ],
)
def test_what_pdfx_can_not_hold_is_refused(css, cause):
    Path("own.css").write_text(css)
    ran = run("deck", "--count", "1", "--pdfx", "--css", "own.css", "-o", "deck.pdf")
    assert (ran.code, cause in ran.err, Path("deck.pdf").exists()) == (1, True, False)


def test_form_fields_are_refused():
    party = hackpress.roll_characters(hackpress.load_rules())
    with pytest.raises(hackpress.OptionError, match="no form fields"):
        hackpress.render(party, "pdf", fillable=True, pdfx=True)


def follow_recipe(shop):
    """Run the manual's commands for a shop on less content. The manual's own test runs them as they are."""
    Path("my-zine").mkdir()
    Path("my-zine/zine.md").write_text("# One\n\nText")
    section = MANUAL.read_text("utf-8").partition(f"\n## {shop}\n")[2]
    for line in re.search(r"```sh\n(.*?)```", section, re.S)[1].splitlines():
        if not line.startswith("hackpress new "):
            ran = run(*shlex.split(line.replace("--count 18", "--count 2"))[1:])
            assert ran.code == 0, ran.err


@pytest.mark.slow
def test_the_recipe_for_lulu():
    follow_recipe("Lulu")
    with reopen(Path("lulu.pdf").read_bytes()) as pdf:
        assert {size_of(page.MediaBox) for page in pdf.pages} == {(146.05, 222.25)}
        assert len(pdf.pages) % 4 == 0
    assert nearest_to_the_trim(Path("lulu.pdf"))[0] >= 12.7


@pytest.mark.slow
def test_a_zine_of_a_town_keeps_its_map_and_text_safe_and_in_black_ink():
    assert run("town", "--size", "village", "--seed", "shop", "-o", "town.json").code == 0
    assert run("new", "zine", "book", "--from", "town.json").code == 0
    data = made("zine book/zine.md --size half-letter --bleed 3.175 --no-marks --pdfx")
    assert len(pages(data)) % 4 == 0 and is_black_ink_alone(inks_of_pdfx(data))
    assert nearest_to_the_trim(data)[0] >= 12.7


@pytest.mark.slow
def test_the_recipe_for_drivethrucards():
    follow_recipe("DriveThruCards")
    data = Path("drivethru.pdf").read_bytes()
    assert is_black_ink_alone(inks_of_pdfx(data))
    with reopen(data) as pdf:
        boxes = {(size_of(page.MediaBox), size_of(page.TrimBox)) for page in pdf.pages}
    assert boxes == {((69.85, 95.25), (63.5, 88.9))}
    assert ["seed" in text for text in pages(data)] == [False, True] * 2
    assert nearest_to_the_trim(data)[0] >= 3.175


@pytest.mark.slow
def test_the_recipe_for_the_game_crafter():
    follow_recipe("The Game Crafter")
    for folder in ("fronts", "backs"):
        pictures = [Image.open(io.BytesIO(path.read_bytes())) for path in Path(folder).iterdir()]
        assert [picture.size for picture in pictures] == [(825, 1125)] * 2
