"""A sweep over seeds for what spoils a print."""

import ctypes
import io
from itertools import combinations

import pikepdf
import pypdfium2.raw as pdfium
import pytest
from PIL import ImageStat

import hackpress
from hackpress.publish import engine
from support import MM, VARIANTS, opened

JOBS = {
    "sheet": lambda rules, **options: hackpress.roll_characters(rules, count=2, **options),
    "half": lambda rules, **options: hackpress.roll_characters(rules, count=2, **options),
    "fillable": hackpress.roll_characters,
    "card": lambda rules, **options: hackpress.roll_characters(rules, count=2, **options),
    "single": lambda rules, **options: hackpress.roll_encounters(rules, count=6, **options),
    "encounter": lambda rules, **options: hackpress.roll_encounters(rules, count=3, **options),
    "loot": lambda rules, **options: hackpress.roll_loot(rules, count=4, **options),
    "handout": hackpress.roll_handout,
}


def letters(page):
    """Yield each letter, with its size in points and its box."""
    text, matrix = page.get_textpage(), pdfium.FS_MATRIX()
    for index in range(text.count_chars()):
        if (letter := chr(pdfium.FPDFText_GetUnicode(text, index))).strip():
            pdfium.FPDFText_GetMatrix(text, index, ctypes.byref(matrix))
            yield letter, pdfium.FPDFText_GetFontSize(text, index) * abs(matrix.a), text.get_charbox(index)


def overlap(one, other):
    return (
        min(one[2], other[2]) - max(one[0], other[0]) > 1.5
        and min(one[3], other[3]) - max(one[1], other[1]) > 1.5
    )


def overprinted(found):
    cells = {}
    # An italic f leans over its neighbors by design.
    for letter, _, box in found:
        if letter != "f":
            cells.setdefault((int(box[0] // 12), int(box[1] // 12)), []).append((letter, box))
    pairs = (pair for near in cells.values() for pair in combinations(near, 2))
    return [(one, other) for one, other in pairs if overlap(one[1], other[1])]


@pytest.mark.parametrize("job", JOBS)
@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.slow
def test_a_print_is_clean(variant, job, monkeypatch):
    """Each variant and each job meets both the lowest level and the highest, in turns."""
    level, paper = [(1, "a4"), (10, "letter")][(VARIANTS.index(variant) + list(JOBS).index(job)) % 2]
    outcomes = []
    render_pdf = engine.render_pdf
    monkeypatch.setattr(engine, "render_pdf", lambda task: outcomes.append(render_pdf(task)) or outcomes[-1])
    document = JOBS[job](hackpress.load_rules(variant), seed=f"{variant}{level}{job}", level=level)
    is_card = job in ("card", "single")
    layout = job if job in ("half", "card", "single") else "sheet"
    pdf = hackpress.render(document, "pdf", paper=paper, layout=layout, fillable=job == "fillable")
    assert all(not outcome.overflowed for outcome in outcomes), "The plan did not hold; see measure.py."
    with pikepdf.open(io.BytesIO(pdf)) as read:
        fonts = [
            each
            for each in read.objects
            if isinstance(each, pikepdf.Dictionary) and each.get("/Type") == "/FontDescriptor"
        ]
        assert fonts and all("/FontFile2" in font for font in fonts)
        assert all(
            str(font.FontName)[1:]
            .rpartition("+")[2]
            .startswith(("Alegreya", "Spectral", "Vollkorn", "Alfa-Slab", "Hackpress"))
            for font in fonts
        )
    for page in opened(pdf):
        found = list(letters(page))
        edge = (2 if job == "single" else 6) * MM
        assert len(found) > 30, "a blank page"
        width, height = page.get_size()
        assert all(
            edge < box[0] and box[2] < width - edge and edge < box[1] and box[3] < height - edge
            for *_, box in found
        )
        sizes = sorted(size for _, size, _ in found)
        assert sizes[0] > 5.95 and sizes[len(sizes) // 2] > (6.95 if is_card else 7.95)
        assert not overprinted(found)
        ink = 1 - ImageStat.Stat(page.render(scale=1, grayscale=True).to_pil().convert("L")).mean[0] / 255
        assert ink < (0.12 if job == "single" else 0.1)


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.slow
def test_dice_are_not_broken_in_the_handout_s_table(paper):
    handout = hackpress.roll_handout(hackpress.load_rules("black-hack"), seed="dice")
    first = opened(hackpress.render(handout, "pdf", paper=paper))[0]
    assert "d10+d12" in first.get_textpage().get_text_range().split()


@pytest.mark.slow
def test_a_long_name_of_a_game_keeps_clear_of_the_page_number():
    world = hackpress.roll_region(hackpress.load_rules("black-hack-2"), seed="s", radius=2)
    for page in list(opened(hackpress.render(world, "pdf", paper="a4")))[:2]:
        corner = [each for each in letters(page) if each[2][0] > 150 * MM and each[2][1] > 274 * MM]
        name_bottom = min(box[1] for letter, _, box in corner if letter.isalpha())
        assert name_bottom - max(box[3] for letter, _, box in corner if letter.isdigit()) > 1 * MM
