"""Icons in HTML and PDF, and prints without them."""

import base64
import io
import re

import pytest
from fontTools.ttLib import TTFont
from rules.games import folder, game

import hackpress
from hackpress.art import glyphs
from hackpress.errors import collecting_notes
from support import opened, pages, run

PAGE = """{{ columns }}<p>before {{ icon("wolf-head", "A <wolf>", style="font-size:90mm") }} after
{{ drawing("rays") }} {{ imprint.icon_credit }}</p>"""


@pytest.fixture
def printed(tmp_path):
    templates = folder(tmp_path, "look")
    (templates / "page.html.j2").write_text(PAGE)
    loot = hackpress.roll_loot(game(), seed="art")
    return lambda file_format, **options: hackpress.render(loot, file_format, templates=templates, **options)


@pytest.fixture
def built_without_icons(monkeypatch):
    made = glyphs.letters
    monkeypatch.setattr(glyphs, "letters", lambda name: made(name) if name == "drawings" else {})


def ink(pdf):
    shades = opened(pdf)[0].render(scale=1, grayscale=True).to_pil().convert("L").tobytes()
    return 1 - sum(shades) / 255 / len(shades)


def test_html_has_a_text_alternative_and_only_the_glyphs_that_it_uses(printed):
    page = printed("html")
    assert 'role="img" aria-label="A &lt;wolf&gt;"' in page
    data = re.search(r'"Hackpress Icons"; [^}]*base64,([^"]+)', page)[1]
    letters = set(map(chr, TTFont(io.BytesIO(base64.b64decode(data))).getBestCmap()))
    shown = set(re.findall('<i class="icon[^>]*>(.)', page))
    assert glyphs.letters("icons")["wolf-head"] in shown
    assert letters == {" ", *shown}


def test_a_pdf_draws_an_icon_and_keeps_it_out_of_its_text(printed):
    pdf, plain = printed("pdf"), printed("pdf", no_art=True)
    assert ink(pdf) > ink(plain) + 0.03
    assert "before after Icons: game-icons.net, CC BY 3.0" in pages(pdf)[0]
    assert "game-icons" not in pages(plain)[0]


def test_no_art_is_saved_with_a_roll_and_can_be_taken_back(tmp_path):
    saved = tmp_path / "a.json"
    assert run("loot", "--no-art", "-o", saved).code == 0
    assert hackpress.load(saved).options.no_art
    assert run("render", saved, "--art", "-o", tmp_path / "b.json").code == 0
    assert not hackpress.load(tmp_path / "b.json").options.no_art


def test_a_build_without_icons_says_so_once_unless_none_are_wanted(printed, built_without_icons):
    with collecting_notes() as notes:
        page = printed("html")
        printed("html", no_art=True)
    assert ["could not be downloaded" in note.cause for note in notes] == [True]
    assert "game-icons" not in page
