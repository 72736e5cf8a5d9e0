"""A GM's folders as they really are, and a script's slips."""

import json
import re
import shlex
import shutil
from pathlib import Path

import pytest

import hackpress
from support import run


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(text, encoding="utf-8")


def facts(*arguments):
    ran = run(*arguments, "-o", "-", "-f", "json")
    assert ran.code == 0, ran.err
    return json.loads(ran.out)


@pytest.mark.parametrize(
    ("suffix", "text"),
    [
        ("md", "- A tin owl\n"),
        ("md", "# More\n\nOurs.\n\n* A tin\n  owl\n"),
        ("md", "1. A tin owl\n"),
        ("txt", "A tin owl"),
        ("txt", "Trinkets:\nA tin owl\n"),
        ("csv", "A tin owl\r\n"),
    ],
)
def test_one_entry_extends_a_table(suffix, text):
    write({f"ours/more-trinkets.{suffix}": text})
    before, after = (facts("tables", "show", "trinkets", *more) for more in ((), ("--with", "ours")))
    assert [row["text"] for row in after["tables"][0]["rows"]] == [
        *(row["text"] for row in before["tables"][0]["rows"]),
        "A tin owl",
    ]
    assert after["version"]


@pytest.mark.parametrize(
    "line", ["list ours", "show ours", "check ours", "list --with ours", "check --with ours"]
)
def test_what_is_no_table_in_a_folder_is_passed_over(line):
    write(
        {
            "ours/README.md": "# Ours\n\n- Bring dice\n- Be kind\n",
            "ours/diary.md": "We met at dusk.\n",
            "ours/settings.json": '{"dark": true}',
            "ours/omens.md": "1. Crows\n2. Hail\n",
        }
    )
    run("party", "-o", "ours/hirelings.json")
    ran = run("tables", *line.split())
    assert ran.code == 0, ran.err
    assert "omens" in ran.out and "readme" not in ran.out.lower()
    assert "diary.md: skipped" in ran.err and "settings.json: skipped" in ran.err


def test_a_file_meant_for_a_built_in_table_is_not_passed_over():
    write({"ours/more-trinkets.md": "To do.\n"})
    ran = run("tables", "check", "ours")
    assert ran.code == 1 and "more-trinkets.md: there is no roll table" in ran.err


@pytest.mark.parametrize("how", [("ours/start.md",), ("start", "--with", "ours")])
def test_tables_find_each_other_across_files_and_prefer_their_own(how):
    write(
        {
            "ours/start.md": "- {table:beasts}, {table:things#Thing}, {table:things.md#Size}\n",
            "ours/beasts.md": "# Beasts\n1. {table:size} rat\n2. {table:size} rat\n# Size\n1. fat\n2. fat\n",
            "ours/things.md": "# Thing\n1. {table:size} box\n2. {table:size} box\n# Size\n1. low\n2. low\n",
        }
    )
    assert run("roll", *how).out == "fat rat, low box, low\n"


def test_a_table_in_force_speaks_the_variant_when_a_file_rolls_it():
    write({"ours/omen.md": "- Test {STR}\n", "start.md": "- {table:omen} {red}\n"})
    assert run("roll", "start.md", "--with", "ours", "--variant", "grimmer-hack").out == "Test CS {red}\n"


def test_a_wandering_table_is_checked_whatever_comes_up():
    write({"moor.md": "| d1000 | Met |\n|-|-|\n| 1-999 | Ogre |\n| 1000 | {table:nowhere} |\n"})
    ran = run("encounter", "--table", "moor.md", "--seed", "s", "-o", "-")
    assert ran.code == 1 and "line 4" in ran.err


@pytest.mark.parametrize(
    ("line", "code", "said"),
    [
        *(
            (f"deck -f md {option} ''", 2, "it is empty")
            for option in ("--table", "--party", "--card", "--css", "--templates", "-o")
        ),
        ("character --add-to ''", 2, "it is empty"),
        ("render ''", 2, "it is empty"),
        ("threat '' --creature wolf", 2, "it is empty"),
        ("new variant ''", 2, "it is empty"),
        ("character --blank --level 0", 2, "from 1 to 10"),
        ("tables check trinkts", 2, "Did you mean 'trinkets'?"),
    ],
)
def test_a_slip_is_refused_and_writes_nothing(line, code, said):
    ran = run(*shlex.split(line))
    assert (ran.code, said in ran.err, list(Path().iterdir())) == (code, True, []), ran.err


@pytest.mark.parametrize(
    ("first", "then", "code", "said"),
    [
        ("character --blank", "level-up saved.json", 1, "no entries"),
        ("character --blank", "reroll saved.json name --index 1", 1, "no entries"),
        ("handout", "reroll saved.json names --index 2", 2, "Leave out --index"),
        ("dungeon --rooms 3", "level-up saved.json", 1, "holds a dungeon"),
        ("party --with vitality-die", "level-up saved.json --with vitality-out", 2, "stays so"),
    ],
)
def test_a_change_that_cannot_be_made_is_refused(first, then, code, said):
    run(*first.split(), "-o", "saved.json")
    ran = run(*then.split(), "-o", "-")
    assert (ran.code, said in ran.err) == (code, True), ran.err


@pytest.mark.parametrize(
    ("had", "tried"), [("vitality-die", "vitality-out"), ("vitality-out", "vitality-die")]
)
def test_a_module_tried_on_a_party_takes_its_rivals_place(had, tried):
    run("party", "--with", had, "-o", "party.json")
    rating = facts(
        "threat", "party.json", "--creature", "wolf", "--number", 1, "--fights", 10, "--with", tried
    )
    assert rating["modules"] == [tried]


def test_all_folders_that_are_gone_are_named_together():
    write({"game/rules.toml": 'extends = "black-hack"', "extra/rules.toml": ""})
    run("party", "--variant", "game", "--with", "extra", "-o", "party.json")
    shutil.rmtree("game")
    shutil.rmtree("extra")
    ran = run("encounter", "--party", "party.json", "-o", "-")
    assert ran.code == 1 and "--variant FOLDER" in ran.err and "--with FOLDER" in ran.err


def test_a_standing_paper_is_saved_by_its_id(monkeypatch):
    monkeypatch.setenv("HACKPRESS_PAPER", "Letter")
    assert facts("loot")["options"]["paper"] == "letter"


def test_an_empty_seed_is_no_blank_sheet():
    assert run("character", "--seed", "", "-f", "md").code == 0
    assert [path.name for path in Path("output").iterdir()] == ["character.md"]


@pytest.mark.slow
def test_a_folder_is_described_with_its_ids_whole():
    write({"game/rules.toml": 'extends = "black-hack"'})
    assert "vitality-out" in run("variants", "game").out
    write({"extra/rules.toml": ""})
    assert run("variants", "extra").out.startswith("extra\n\nFits: ")


WITCH = """[classes.witch]
name = "Witch"
hp = "d4+4"
hit_die = "d4"
damage = "d4"
casting = { stat = "INT", spells = "hexes", slots = [[1]], book = "1" }

[spells.hexes.sour]
name = "Sour"
level = 1
text = "Milk turns."
"""


def test_a_folder_named_for_a_newcomer_joins_the_party_s_file():
    write({"coven/rules.toml": WITCH})
    run("party", "--seed", "b", "-o", "p.json")
    assert run("character", "--add-to", "p.json", "--with", "coven", "--class", "witch", "-o", "-").code == 0
    grown = facts("level-up", "p.json")
    assert grown["modules"] == ["coven"] and [each["level"] for each in grown["characters"]] == [2] * 5
    assert "The Black Hack + coven" in run("render", "p.json", "-o", "-").out


@pytest.mark.slow
def test_a_folder_is_described_though_it_fits_only_some_variants():
    write({"coven/rules.toml": WITCH})
    assert (
        "Fits: black-hack, black-hack-2, black-sword-hack, grimmer-hack and hammer-hack."
        in run("variants", "coven").out
    )


def test_a_bestiary_is_checked_as_one():
    write({"mine/bestiary.csv": "Name,HD,Number\nMire,2,0-3\nMidge,1-1,1-66\n"})
    for name in ("mine", "mine/bestiary.csv"):
        assert "2 creatures, no problems" in run("tables", "check", name).out
    creatures = hackpress.load_rules("black-hack", ["mine"]).world.creatures
    assert [(creatures[key].hd, creatures[key].number) for key in ("mire", "midge")] == [
        ("2", "d3"),
        ("1", "d066"),
    ]
    write({"mine/bestiary.csv": "Name,HD,Habitat\nMire,2,moon\n"})
    assert "line 2: under Habitat, 'moon' is printed as a special" in run("tables", "check", "mine").err


def test_a_row_with_its_own_scene_gets_no_other():
    write({"met.md": "1. 2 goblins, arguing over a boot\n2. 2 orcs\n"})
    met = {
        each["creature"]: each for each in facts("encounter", "--table", "met.md", "--count", 2)["encounters"]
    }
    assert met["orc"]["doing"] and not met["goblin"].get("doing")


def test_our_tables_give_prices_in_the_hack_s_money():
    write({"space/rules.toml": '[words]\ncoins = "credits"'})
    for command in (("tables", "show"), ("roll", "--count", 200, "--seed", "s")):
        said = run(*command, "distractions", "--with", "space").out
        assert re.search(r"\d credits", said) and not re.search(r"\d coins", said)


def test_a_pdf_given_for_a_party_is_named_as_one():
    write({"party.pdf": "%PDF-1.7\n"})
    assert "Name the .json" in run("deck", "--party", "party.pdf").err


def test_a_single_layout_is_a_face_a_page_in_html_too():
    page = run("deck", "--count", 2, "--layout", "single", "--card", "200x290", "-f", "html", "-o", "-").out
    assert "size: 200mm 290mm" in page and page.count('<div class="paper') == 4
    assert "single" not in run("party", "--layout", "card", "--card", "200x290").err
    assert "nothing to print" in run("deck", "--layout", "fold", "--sides", "backs", "-f", "html").err
