import io
import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from pikepdf import Stream
from PIL import Image, ImageChops, ImageFilter
from press.paper import PT, numbered, picture, reopen, text_of, to_bytes
from press.typeset import typeset

from hackpress.errors import HackpressWarning
from hackpress.press.fonts import bundled_fonts
from hackpress.press.forms import finish_forms
from hackpress.press.merge import merge

PER_MM = 5
NOTES = "Ærø first\nThen a line that is much too long for its box, and so has to wrap more than once to fit."
FORM = f"""<style>@page {{ size: 80mm 120mm; margin: 5mm }}
input, textarea {{ display: block; width: 50mm; height: 7mm; margin: 2mm; border: 0; font: 12pt Spectral }}
[type] {{ width: 4mm; height: 4mm }}</style>
<input name="name" value="Zoë (Łódź)" style="font-weight: bold"><input name="greek" value="Ζωή Ярослав">
<input name="hp|center" value="10"><input name="hp"><input name="long" value="{"Thatchpenny " * 3}end">
<textarea name="notes" style="height: 14mm">{NOTES}</textarea>
<input type="checkbox" name="on" checked><input type="checkbox" name="off">
<input type="radio" name="side"><input type="radio" name="side" checked>"""


@pytest.fixture(scope="module")
def unfinished():
    return typeset(FORM, pdf_forms=True)


@pytest.fixture(scope="module")
def form(unfinished):
    return finish_forms(unfinished)


def by_pdfium(data):
    return picture(data, per_mm=PER_MM)


def by_poppler(data):
    if not shutil.which("pdftoppm"):
        pytest.skip("Poppler is not installed.")
    done = subprocess.run(["pdftoppm", "-gray", "-r", str(PER_MM * 25.4)], input=data, capture_output=True)
    assert done.stderr == b""
    return Image.open(io.BytesIO(done.stdout))


def flat(data):
    pdf = reopen(data)
    pdf.flatten_annotations("print")
    return to_bytes(pdf)


def ink(image):
    return image.crop((0, 0, 80 * PER_MM, 120 * PER_MM)).point(lambda gray: 255 * (gray < 140))


def inked_boxes(data, image):
    pdf = reopen(data)
    for widget in pdf.pages[0].Annots:
        left, bottom, right, top = (float(side) / PT * PER_MM for side in widget.Rect)
        yield ink(image).crop((left, 120 * PER_MM - top, right, 120 * PER_MM - bottom)).getbbox()


def test_every_value_is_drawn_in_full(form):
    wanted = f"Zoë (Łódź) Ζωή Ярослав 10 {'Thatchpenny ' * 3}end {NOTES}"
    assert "".join(text_of(flat(form)).split()).endswith("".join(wanted.split()))


@pytest.mark.parametrize("render", [by_pdfium, by_poppler])
def test_viewers_show_what_was_drawn(form, render):
    image = render(form)
    boxes = list(inked_boxes(form, image))
    assert [box is not None for box in boxes] == [1, 1, 1, 0, 1, 1, 1, 0, 0, 1]
    assert (boxes[2][0] + boxes[2][2]) / 2 == pytest.approx(25 * PER_MM, abs=3)
    assert boxes[4][2] < 50 * PER_MM and boxes[5][3] < 14 * PER_MM
    seen, drawn = ink(image), ink(by_pdfium(flat(form)))
    for one, other in ((seen, drawn), (drawn, seen)):
        assert ImageChops.subtract(one, other.filter(ImageFilter.MaxFilter(5))).getbbox() is None


def test_fields_keep_their_values_and_get_names_of_their_own(form):
    pdf = reopen(form)
    fields = {str(field.T): field for field in pdf.Root.AcroForm.Fields}
    assert list(fields) == ["name", "greek", "hp", "hp-2", "long", "notes", "on", "off", "side"]
    assert (fields["greek"].V, fields["notes"].V) == ("Ζωή Ярослав", NOTES)
    assert str(fields["name"].DA).startswith("/Spectral-Bold 12 Tf")
    assert str(fields["greek"].DA).startswith("/AlegreyaSans-Regular 12 Tf")


def test_a_player_can_type_in_a_field(form, tmp_path):
    blank, saved = tmp_path / "blank.pdf", tmp_path / "saved.pdf"
    blank.write_bytes(form)
    pdf = reopen(form)
    left, bottom, *_ = (float(side) for side in pdf.pages[0].Annots[3].Rect)
    # The field is in Spectral, which this folder lacks, so Spectral can come only from the form.
    fonts = bundled_fonts()["alegreyasans"].parent
    command = [sys.executable, "-m", "press.typist", blank, saved, fonts, left + 5, bottom + 5, "Quéж"]
    output = subprocess.check_output(list(map(str, command)), cwd=Path(__file__).parents[1])
    assert "Quéж" in json.loads(output)
    pdf = reopen(saved.read_bytes())
    field = pdf.pages[0].Annots[3]
    assert field.V == "Quéж"
    assert b"/Spectral-Regular 12 Tf" in field.AP.N.read_bytes()


@pytest.mark.parametrize(
    ("value", "words"), [("Li 李", "lack 李"), ("word " * 60, "'name' fits .* below 6 pt")]
)
def test_what_cannot_be_shown_well_is_reported_and_kept(unfinished, value, words):
    pdf = reopen(unfinished)
    pdf.Root.AcroForm.Fields[0].V = value
    with pytest.warns(HackpressWarning, match=words):
        done = reopen(finish_forms(to_bytes(pdf)))
    assert value == done.Root.AcroForm.Fields[0].V


def test_chunks_can_be_finished_before_or_after_merging_and_share_font_files(unfinished, form):
    def font_files(data):
        pdf = reopen(data)
        return sum(isinstance(item, Stream) and len(item.read_bytes()) > 200_000 for item in pdf.objects)

    for data in (merge([form, form]), finish_forms(merge([unfinished, unfinished]))):
        assert picture(data, 1, PER_MM).tobytes() == by_pdfium(form).tobytes()
        assert font_files(data) == font_files(form) == 3
        pdf = reopen(data)
        assert pdf.Root.AcroForm.NeedAppearances is False


def test_same_bytes_and_no_change_without_fields(unfinished, form):
    assert finish_forms(unfinished) == form
    plain = to_bytes(numbered(1, (50, 50)))
    assert finish_forms(plain) == plain
