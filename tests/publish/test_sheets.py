import html
import io
import json
import re
import shutil
import subprocess

import pikepdf
import pytest
from markdown_it import MarkdownIt
from msgspec.structs import replace
from PIL import ImageChops

import hackpress
from hackpress.kinds import kind_of
from hackpress.model.character import Item
from hackpress.model.document import Options
from hackpress.publish.settings import resolve_print_settings
from support import VARIANTS, opened, pages, slow_but, squeezed

ODD_NAME = "<b>Ágata</b> | *Řehoř*"
MOST_MODULES = {
    "black-hack": ["armor-saves", "death-dealer", "frenzied", "tide-of-battle", "vitality-die"],
    "boring-hack": ["tide-of-battle"],
    "hammer-hack": ["death-dealer", "tide-of-battle", "vitality-die"],
    "grimmer-hack": ["tide-of-battle", "parry"],
    "black-hack-2": ["frenzied", "tide-of-battle", "vitality-die"],
    "black-sword-hack": ["tide-of-battle"],
}


def planned(document, **layout):
    kind = kind_of(document)
    settings = resolve_print_settings(Options(**layout), kind.layouts, kind.card)
    return [unit(0) for unit in kind.page_runs(document, settings, kind.imprint(document))[0].units]


def edited(document, **changes):
    return replace(document, characters=(replace(document.characters[0], **changes),))


def roll(variant="black-hack", modules=(), **options):
    return hackpress.roll_characters(hackpress.load_rules(variant, modules), seed="sheet", **options)


@pytest.mark.parametrize(("variant", "level"), [(VARIANTS[0], 1), *((each, 10) for each in VARIANTS)])
@pytest.mark.slow
def test_the_pdf_holds_what_the_json_does(variant, level):
    party = hackpress.roll_party(hackpress.load_rules(variant), seed="read", level=level, count=3)
    printed = pages(hackpress.render(party, "pdf", paper="letter"))
    for character in json.loads(hackpress.render(party, "json"))["characters"]:
        own = [page for page in printed if page.startswith(character["name"])]
        assert len(own) == 1 or (level == 10 and len(own) == 2 and character["spells"])
        facts = [character[key] for key in ("background", "look", "habit", "want", "trinket")]
        facts += [f"{stat} {value}" for stat, value in character["stats"].items()]
        values = character["values"]
        values |= values.pop("usage_dice", {})
        facts += [*map(str, values.values()), f"Coins {character['coins']:,}"]
        for each in (
            *character["features"],
            *character["spells"],
            *character["gear"],
            *character["specialties"],
        ):
            facts += [each["name"], each.get("text", "")]
        assert [fact for fact in facts if squeezed(fact) not in squeezed(" ".join(own))] == []
        assert character["name"] in printed[-1], "the roster"
    assert all(f"--variant {variant}" in page and "--seed read" in page for page in printed)


@pytest.mark.parametrize("layout", ["sheet", "half"])
@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("variant", slow_but(VARIANTS))
def test_a_level_1_character_takes_one_face(variant, paper, layout):
    for modules in ((), MOST_MODULES[variant]):
        many = roll(variant, modules, count=24)
        assert {len(faces) for faces in planned(many, paper=paper, layout=layout)} == {1}


@pytest.mark.slow
def test_halves_go_two_to_a_page_and_cards_four():
    five = roll(count=5)
    assert len(pages(hackpress.render(five, "pdf", layout="half"))) == 3
    assert len(pages(hackpress.render(five, "pdf", layout="card", paper="a4"))) == 2


def test_an_odd_name_prints_as_typed_in_every_format():
    party = replace(roll(name=ODD_NAME), command="party")
    assert json.loads(hackpress.render(party, "json"))["characters"][0]["name"] == ODD_NAME
    assert all(ODD_NAME in page for page in pages(hackpress.render(party, "pdf")))
    page = hackpress.render(party, "html")
    assert "<b>Ágata" not in page and f">{ODD_NAME}</h1>" in html.unescape(page)
    shown = MarkdownIt("gfm-like", {"linkify": False}).render(hackpress.render(party, "md"))
    assert f"<h1>{html.escape(ODD_NAME)}</h1>" in shown and f">{html.escape(ODD_NAME)}, " in shown


@pytest.mark.parametrize(
    "text",
    [
        "# no",
        "1. no",
        "- no",
        "> no",
        "[a](b)",
        "`a`",
        "a_b_ &amp; ~~c~~",
        "===",
        "---",
        "a \\* b",
        "<!-- a -->",
    ],
)
def test_notes_stay_text_in_markdown(text):
    shown = MarkdownIt("gfm-like", {"linkify": False}).render(
        hackpress.render(edited(roll(), notes=text), "md")
    )
    assert f"<p>{html.escape(text)}</p>" in shown


@pytest.mark.parametrize("layout", ["sheet", "half", "card"])
@pytest.mark.slow
def test_what_is_too_long_goes_on_and_is_not_cut(layout):
    words = [f"w{number}x" for number in range(1800)]
    character = edited(
        roll(),
        name=" ".join(words[:40]),
        player=" ".join(words[40:60]),
        background=" ".join(words[60:100]),
        notes=" ".join(words[160:]),
        gear=tuple(Item(name=word) for word in words[100:160]),
    )
    printed = " ".join(pages(hackpress.render(character, "pdf", layout=layout)))
    assert set(words) <= set(re.findall(r"w\d+x", printed))


def test_what_follows_from_a_hand_edit_is_derived_afresh():
    thief = roll(classes=["thief"])
    changed = edited(
        thief,
        stats=thief.characters[0].stats | {"STR": 3},
        gear=(Item(id="plate", name="Found plate", magic=True), Item(id="maul", name="Maul", quantity=3)),
    )
    text = hackpress.render(changed, "md")
    assert "| Maul | under STR 3, roll +2, Disadvantage | d6+2 |" in text
    assert "16 AP; untrained: +16 to attack and defense rolls" in text
    assert "4 of 3 slots, overloaded" in text
    assert "hackpress character" in hackpress.render(thief, "md") and "hackpress character" not in text
    assert "seed sheet" in text


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.slow
def test_a_blank_sheet_is_one_page_with_the_rules(variant):
    rules = hackpress.load_rules(variant, MOST_MODULES[variant])
    (page,) = pages(hackpress.render(hackpress.blank_sheets(rules), "pdf", paper="letter"))
    assert "Tide of Battle" in page and "Initiative" in page and "seed" not in page


def fields_of(pdf):
    with pikepdf.open(pdf) as document:
        return [{str(each.T): str(each.get("/V", "")) for each in page.Annots} for page in document.pages]


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.slow
def test_a_fillable_sheet_has_its_own_prefilled_fields(variant, tmp_path):
    three = roll(variant, count=3)
    sheets = fields_of(hackpress.save(three, tmp_path / "form.pdf", fillable=True))
    assert len({name for sheet in sheets for name in sheet}) == sum(map(len, sheets))
    for sheet, character in zip(sheets, three.characters, strict=True):
        values = {name.partition("-")[2]: value for name, value in sheet.items()}
        assert len(values) >= 20
        assert {stat: int(values[stat]) for stat in character.stats} == character.stats
        assert values["coins"] == str(character.coins)


@pytest.mark.slow
def test_a_field_keeps_its_font_in_the_smallest_type():
    """WeasyPrint writes a whole size, such as that of the coins, as `10.`."""
    cleric = hackpress.roll_characters(hackpress.load_rules("hammer-hack"), seed="fhammer-hack")
    with pikepdf.open(io.BytesIO(hackpress.render(cleric, "pdf", paper="letter", fillable=True))) as pdf:
        styles = {str(field.T): str(field.DA) for field in pdf.Root.AcroForm.Fields}
    assert re.match(r"/Spectral-ExtraBold 1\d[.\d]* Tf", styles["c1-hp"])
    assert styles["c1-coins"].startswith("/AlegreyaSans-Bold 10 Tf")


@pytest.mark.slow
def test_both_viewers_show_a_field_s_value(tmp_path):
    def pictures(coins):
        path = hackpress.save(edited(roll(), coins=coins), tmp_path / f"{coins}.pdf", fillable=True)
        document = opened(path)
        document.init_forms()
        poppler = subprocess.run(["pdftoppm", "-r", "60", "-gray", path], capture_output=True, check=True)
        return document[0].render(grayscale=True).to_pil(), poppler.stdout

    if not shutil.which("pdftoppm"):
        pytest.skip("needs poppler")
    (pdfium_one, poppler_one), (pdfium_other, poppler_other) = pictures(1111), pictures(8888)
    left, top, right, bottom = ImageChops.difference(pdfium_one, pdfium_other).getbbox()
    assert right - left < 40 and bottom - top < 15
    assert poppler_one != poppler_other


@pytest.mark.slow
def test_one_document_gives_the_same_bytes():
    party = roll(count=4)
    assert hackpress.render(party, "pdf") == hackpress.render(party, "pdf")


def test_a_letter_that_our_fonts_lack_is_named():
    with pytest.warns(hackpress.HackpressWarning, match="fonts lack 龍"):
        hackpress.render(roll(name="Ἀλέξης Жук 龍"), "pdf")
