from importlib.resources import files

import jinja2
import pypdfium2 as pdfium
import pytest
from press.paper import A4, LETTER, PT, numbered, read, strokes, to_bytes
from press.typeset import typeset
from pytest import approx

from hackpress.press.calibrate import calibration_variables
from hackpress.press.cards import impose_cards
from hackpress.press.sizes import Size

SHIFTS = [(0, 0), (2, -1.5), (-3.4, 0.7), (5, 5), (-5, -5), (0.5, -4.9)]


def sheet(paper, flip, offset=(0, 0)):
    source = files("hackpress.templates").joinpath("calibration.html.j2").read_text("utf-8")
    template = jinja2.Template(source, autoescape=True, undefined=jinja2.StrictUndefined)
    document = pdfium.PdfDocument(typeset(template.render(calibration_variables(Size(*paper), flip, offset))))
    assert [page.get_size() for page in document] == [approx((paper[0] * PT, paper[1] * PT), abs=0.01)] * 2
    return document


def against_the_light(box, paper, flip, shift):
    """Where a box on the back page shows from the front, from a printer that shifts its backs."""
    left, top, right, bottom = (side + by for side, by in zip(box, shift * 2, strict=True))
    if flip == "long":
        return paper[0] - right, top, paper[0] - left, bottom
    return left, paper[1] - bottom, right, paper[1] - top


def lines(page, axis, length):
    """The straight strokes of one length that measure along an axis."""
    ends = [ends for _, _, ends in strokes(page)]
    return [
        e
        for e in ends
        if abs(e[axis] - e[axis + 2]) < 0.01 and abs(e[3 - axis] - e[1 - axis] - length) < 0.01
    ]


def reading(document, paper, flip, shift):
    """What a user reads: the number under the broken line that a line on the back joins best."""
    front, back = document
    values = []
    for axis in (0, 1):
        halves = lines(front, axis, 5)
        gaps = [
            ((a[2] + b[0]) / 2, (a[3] + b[1]) / 2) for a, b in zip(halves[::2], halves[1::2], strict=True)
        ]
        through = [against_the_light(line, paper, flip, shift) for line in lines(back, axis, 16)]
        assert len(gaps) == len(through) == 21
        misses = sorted(
            (abs(line[axis] - gap[axis]), gap)
            for gap in gaps
            for line in through
            if line[1 - axis] < gap[1 - axis] < line[3 - axis]
        )
        assert misses[0][0] <= 0.25 < misses[1][0]
        x, y = misses[0][1]
        label = front.get_textpage().get_text_bounded(
            (x - 10) * PT, (paper[1] - y - 14) * PT, (x + 10) * PT, (paper[1] - y) * PT
        )
        values.append(float(label.replace("−", "-")))
    return tuple(values)


@pytest.mark.parametrize(
    ("paper", "flip"), [(A4, "long"), (A4, "short"), (LETTER, "long"), (LETTER, "short")]
)
def test_the_value_read_cancels_the_printers_shift(paper, flip):
    document, faces = sheet(paper, flip), to_bytes(numbered(2, (63, 88)))
    for shift in SHIFTS:
        offset = reading(document, paper, flip, shift)
        front, back = read(
            impose_cards(
                faces, card=Size(63, 88), paper=Size(*paper), layout="duplex", flip=flip, back_offset=offset
            )
        )
        assert against_the_light(back.pages[2].box, paper, flip, shift) == approx(
            front.pages[1].box, abs=0.25
        )


@pytest.mark.parametrize("flip", ["long", "short"])
def test_a_second_print_shows_a_match_and_reaches_further(flip):
    document = sheet(A4, flip, (-2, 1.5))
    assert reading(document, A4, flip, (2, -1.5)) == (-2, 1.5)
    assert reading(document, A4, flip, (6.5, -6)) == (-6.5, 6)
    blocks = calibration_variables(Size(*A4), flip, (-2, 1.5))["blocks"]
    assert [g["label"] for block in blocks for g in block["gauges"] if g["current"]] == ["−2", "+1.5"]
