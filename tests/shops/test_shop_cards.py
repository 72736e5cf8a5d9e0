import re
from pathlib import Path

import pytest
from shops.preflight import inks_of_pdfx, made, nearest_to_the_trim, reopen

import hackpress
from hackpress.press.sizes import PAPERS, card_grid
from hackpress.publish.settings import card_size
from support import pages, run, slow_but

DECK = "deck --count 2 --seed shop"


def is_front(text):
    return "seed shop" in text


def strokes(data):
    with reopen(data) as pdf:
        return sum(page.Contents.read_bytes().count(b" l S") for page in pdf.pages)


@pytest.mark.parametrize(
    ("options", "fronts"),
    [("--layout single", [False, True] * 2), ("", [False, True]), ("--sides fronts", [True])],
)
def test_back_first_puts_each_back_before_its_front(options, fronts):
    texts = pages(made(f"{DECK} --back-first {options}"))
    assert [is_front(text) for text in texts] == fronts
    if "single" in options:
        assert [re.search(r"\d/2", text)[0] for text in texts] == ["1/2", "1/2", "2/2", "2/2"]


@pytest.mark.parametrize("layout", ["single", "duplex", "fold"])
def test_a_browser_gets_the_backs_first_too_and_no_cut_lines(layout):
    deck = hackpress.roll_encounters(hackpress.load_rules(), count=1, seed="shop", deck=True)
    usual = hackpress.render(deck, "html", layout=layout)
    asked = hackpress.render(deck, "html", layout=layout, back_first=True, no_marks=True)
    faces = [re.findall(r'class="face (\w+)', html) for html in (usual, asked)]
    assert faces == [["card", "back"], ["back", "card"]]
    assert [".find { outline: 0 }" in html for html in (usual, asked)] == [False, True]


def test_the_options_are_saved_with_a_roll_and_render_takes_them_back():
    assert run(*DECK.split(), "--no-marks", "--back-first", "-o", "deck.json").code == 0
    saved, taken_back = made("render deck.json"), made("render deck.json --marks --no-back-first")
    assert (strokes(saved), is_front(pages(saved)[0])) == (0, False)
    assert strokes(taken_back) > 0 and is_front(pages(taken_back)[0])


@pytest.mark.parametrize("line", slow_but(["character", "loot --level 9 --seed shop"]))
def test_one_sided_cards_can_do_without_marks(line):
    assert strokes(made(f"{line} --layout card --bleed 3 --no-marks")) == 0


def test_a_deck_of_people_has_backs_that_tell_no_secret():
    line = "npc --count 2 --seed shop --layout single --card 63.5x88.9 --bleed 3.175 --back-first --pdfx"
    pdf, people = made(line), hackpress.roll_npcs(hackpress.load_rules(), count=2, seed="shop").npcs
    texts = [" ".join(text.casefold().split()) for text in pages(pdf)]
    for npc, back, front in zip(people, texts[::2], texts[1::2], strict=True):
        assert npc.trade.casefold() in back and "secret" not in back and "secret" in front
    assert all(color[:3] == (0, 0, 0) for color in inks_of_pdfx(pdf))
    assert nearest_to_the_trim(pdf)[0] >= 3.175


@pytest.mark.parametrize(("layout", "is_noted"), [("sheet", True), ("tokens", True), ("card", False)])
def test_a_bleed_that_pages_can_not_have_is_noted(layout, is_noted):
    ran = run("npc", "--layout", layout, "--bleed", 3, "-o", "people.html")
    assert (ran.code, "--bleed is for cards and zines" in ran.err) == (0, is_noted)


def trims(card):
    paper = PAPERS["a4"]
    slots = card_grid(card_size(card), paper).slots
    return [(each.x, paper.height - each.bottom, each.right, paper.height - each.y) for each in slots]


@pytest.mark.parametrize("card", slow_but(["poker", "index", "50x70"]))
def test_an_accent_on_a_title_and_a_continued_card_keep_the_safe_distance(card):
    deck = hackpress.roll_encounters(hackpress.load_rules(), count=2, seed="shop", deck=True, creature="ogre")
    deck = hackpress.edit(deck, set={"name": "ÅÊ", "look": "fjord jiffy " * 12})
    deck = hackpress.edit(deck, indexes=[2], set={"wants": "fjord jiffy " * 300})
    pdf = hackpress.render(deck, "pdf", layout="single", card=card, bleed=3.175)
    assert len(pages(pdf)) > 4
    assert nearest_to_the_trim(pdf)[0] >= 3.175


@pytest.mark.slow
@pytest.mark.parametrize(
    ("line", "card"),
    [
        ("deck --count 9 --level 6 --variant grimmer-hack --seed shop", "poker"),
        ("deck --count 4 --no-art --group wolf-riders --seed shop", "bridge"),
        ("party --level 5 --layout card --variant hammer-hack --seed shop", "poker"),
        ("character --count 2 --layout card --no-art --seed shop", "tarot"),
        ("loot --count 3 --level 9 --layout card --seed shop", "poker"),
        ("npc --count 9 --layout card --seed shop", "poker"),
        ("catalog spells --class cleric --layout card", "poker"),
        ("catalog talents --layout card --variant black-hack-2 --class thief", "bridge"),
    ],
)
def test_every_kind_of_card_keeps_its_text_the_safe_distance_inside_the_trim(line, card):
    with reopen(made(line, "--card", card)) as pdf:
        for page in list(pdf.pages):  # A list for the GM follows some cards.
            if "/P0" not in page.Resources.XObject:
                pdf.pages.remove(page)
        pdf.save("cards.pdf")
    assert nearest_to_the_trim(Path("cards.pdf"), trims(card))[0] >= 3.175


@pytest.mark.parametrize(
    ("line", "duplex"),
    [
        ("character", "/Simplex"),
        ("deck --calibrate --flip short", "/DuplexFlipShortEdge"),
        *(
            pytest.param(*each, marks=pytest.mark.slow)
            for each in (
                ("character --fillable", "/Simplex"),
                ("loot --level 9 --layout card --seed shop", "/Simplex"),
                ("encounter", "/Simplex"),
                ("deck --creature ogre --count 1 --layout tokens", "/Simplex"),
                ("deck --count 1", "/DuplexFlipLongEdge"),
                ("deck --count 1 --flip short --back-first --pdfx", "/DuplexFlipShortEdge"),
                ("deck --count 1 --layout single", None),
                ("zine zine.md", "/DuplexFlipLongEdge"),
                ("zine zine.md --impose booklet", "/DuplexFlipShortEdge"),
            )
        ),
    ],
)
def test_every_pdf_asks_for_actual_size_and_for_its_flip(line, duplex):
    Path("zine.md").write_text("Text")
    with reopen(made(line)) as pdf:
        asked = pdf.Root.ViewerPreferences
        assert (asked.PrintScaling, asked.get("/Duplex")) == ("/None", duplex)
