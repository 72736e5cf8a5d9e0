import json
import re
from pathlib import Path

import pytest
from msgspec.structs import replace

import hackpress
from hackpress.kinds import kind_of
from hackpress.model.character import Item, Spell
from hackpress.model.document import Options
from hackpress.publish.settings import resolve_print_settings
from hackpress.rolling.details import background_rows
from support import VARIANTS, pages, run, squeezed

SUBJECTS = ("spells", "talents", "backgrounds", "gear", "items", "creatures")
GAMES = [(variant, ()) for variant in VARIANTS]
GAMES.append(("black-hack", ("armor-saves", "death-dealer", "vitality-die")))
HOMEBREW = """
[spells.arcane]
wet-socks = { name = "Wet <Socks>", level = 1, text = "A {close} foe squelches." }

[creatures.bog-aunt]
name = "Bog Aunt"
hd = "d4+1"
look = "{An aunt/Aunts} with {2d6} hats, muttering {table:wants}."
"""


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def catalogs(variant, modules=()):
    rules = hackpress.load_rules(variant, modules)
    return [hackpress.catalog(rules, what) for what in SUBJECTS if what != "spells" or rules.rulebook.spells]


def names(variant, what, **options):
    return [each.name for each in hackpress.catalog(hackpress.load_rules(variant), what, **options).entries]


@pytest.mark.parametrize(("variant", "modules"), GAMES)
@pytest.mark.slow
def test_all_of_the_rules_is_listed_saved_and_fits_a_card_each(variant, modules):
    rules = hackpress.load_rules(variant, modules)
    book = rules.rulebook
    expected = {
        "spells": {spell.name for each in book.spells.values() for spell in each.values()},
        "talents": {each.name for each in (*book.features.values(), *book.specialties.values())},
        "backgrounds": {row.text for _, row in background_rows(rules)}
        | {each.name for each in book.features.values() if each.group == "background"},
        "gear": {each.name for each in book.gear.values()},
        "items": {row.text for row in rules.tables.find("magic-items").rows},
        "creatures": {each.name for each in rules.world.creatures.values()},
    }
    for document in catalogs(variant, modules):
        assert {each.name for each in document.entries} == expected[document.what]
        text = hackpress.render(document, "md")
        assert "{" not in text and all(name in text for name in expected[document.what])
        assert hackpress.load(hackpress.save(document, f"{document.what}.json")) == document
        kind = kind_of(document)
        settings = resolve_print_settings(Options(layout="card"), kind.layouts, kind.card)
        (cards,) = kind.page_runs(document, settings, kind.imprint(document))
        assert [len(plan(0)) for plan in cards.units] == [1] * len(document.entries)


@pytest.mark.slow
@pytest.mark.parametrize(("what", "layout"), [*((what, "sheet") for what in SUBJECTS), ("items", "card")])
def test_the_pdf_has_every_entry(what, layout):
    document = hackpress.catalog(hackpress.load_rules("hammer-hack"), what)
    printed = pages(hackpress.render(document, "pdf", layout=layout, paper="letter"))
    text = squeezed(" ".join(printed))
    assert [each.name for each in document.entries if squeezed(each.name) not in text] == []
    assert layout == "sheet" or len(printed) == -(-len(document.entries) // 9)


def test_a_class_gets_only_what_it_may_take():
    spells = names("black-hack", "spells", classes=["cleric"])
    assert "Bless" in spells and "Magic Missile" not in spells
    gear = names("black-hack", "gear", classes=["cleric"])
    assert {"Mace", "Rope, 50 ft"} <= set(gear) and not {"Dagger", "Plate armor"} & set(gear)
    talents = names("hammer-hack", "talents", classes=["rogue"])
    assert {"Hamstring", "Strike Mighty Blow"} <= set(talents) and "Woodcraft" not in talents


def test_a_party_gets_what_its_members_have():
    rules = hackpress.load_rules()
    party = hackpress.roll_party(rules, seed="have", level=3)
    spells = hackpress.catalog(rules, "spells", party=party).entries
    assert [(each.group, each.name) for each in spells] == [
        (member.name, spell.name) for member in party.characters for spell in member.spells
    ]
    owner = replace(party.characters[0], gear=(Item(name="the bailiff"),), spells=(Spell(name="Bless"),))
    party = replace(party, characters=(owner,))
    assert "Three knocks" in hackpress.catalog(rules, "items", party=party).entries[0].text
    assert "allies add 1" in hackpress.catalog(rules, "spells", party=party).entries[0].text


def test_creatures_are_narrowed_by_habitat_and_a_party_s_level():
    rules = hackpress.load_rules("grimmer-hack")
    hackpress.save(hackpress.roll_party(rules, seed="low"), "party.json")
    ran = run("catalog", "creatures", "--party", "party.json", "--habitat", "Swamp", "-o", "-", "-f", "json")
    saved = json.loads(ran.out)
    assert saved["variant"] == "grimmer-hack" and len(saved["entries"]) > 10
    for entry in saved["entries"]:
        assert "swamp" in entry.get("habitats", ["swamp"])
        assert entry["creature"]["hd"] <= 1 + rules.rulebook.encounters.hd_above


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (
            "spells --variant boring-hack",
            "has no spells. It has talents, backgrounds, gear, items, creatures and icons",
        ),
        ("spells --class thief", "no spells for the Thief. Leave out --class"),
        ("spels", "Did you mean 'spells'"),
        ("gear --habitat cave", "--habitat narrows creatures"),
        ("creatures --class thief", "--class does not narrow"),
        ("talents --variant grimmer-hack --class thief", "has no classes"),
    ],
)
def test_a_catalog_that_can_not_be_made_says_why(line, message):
    ran = run("catalog", *line.split(), "-o", "out.md")
    assert ran.code == 2 and message in ran.err


def test_homebrew_is_listed_unrolled_and_prints_after_its_folder_is_gone():
    Path("mine").mkdir()
    Path("mine/rules.toml").write_text(HOMEBREW)
    assert "Wet &lt;Socks&gt;" in run("catalog", "spells", "--with", "mine", "-o", "-", "-f", "html").out
    assert run("catalog", "creatures", "--with", "mine", "-o", "all.json", "-o", "all.md").code == 0
    Path("mine/rules.toml").unlink()
    Path("mine").rmdir()
    text = run("render", "all.json", "-o", "-", "-f", "md").out
    assert text == Path("all.md").read_text(encoding="utf-8")
    aunt = text.partition("## Bog Aunt")[2].partition("##")[0]
    assert "An aunt with 2d6 hats, muttering (roll on wants)." in aunt
    assert re.findall(r"\*\*HD\*\* (\d+)", aunt) == ["2", "5"]


def test_a_whole_bestiary_is_one_zine_block():
    blocks = "".join(f"```hackpress\ncatalog {what}\n```\n\n" for what in SUBJECTS)
    Path("zine.md").write_text(f"# Lists\n\n{blocks}")
    assert run("zine", "zine.md", "--level", 3, "-o", "out.md").code == 0
    text = Path("out.md").read_text(encoding="utf-8")
    assert all(each.name in text for document in catalogs("black-hack") for each in document.entries)
