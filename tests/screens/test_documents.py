"""Every job of the start and document screens, without a browser."""

import json
import shutil
import subprocess
import sys
import threading
from pathlib import Path

import pytest
from rules.games import VARIANTS
from screens.asking import App, Tab

import hackpress
from hackpress.kinds import all_commands
from hackpress.screens import Workspace
from support import run, slow_but

COMMANDS = [name for name, command in all_commands().items() if command.in_terminal]


@pytest.mark.parametrize("variant", ["black-hack", "black-sword-hack"])
@pytest.mark.slow
def test_every_kind_has_a_picture_and_rolls_what_the_command_line_does(app, variant):
    kinds = app("start.kinds", game={"variant": variant})["kinds"]
    assert [each["command"] for each in kinds] == COMMANDS
    for kind in kinds:
        needed = {each["name"]: each["choices"][0] for each in kind["fields"] if each["required"]}
        seed = {} if needed else {"seed": "s"}
        tab = Tab.new(app, kind["command"], variant=variant, **needed, **seed)
        typed = [kind["command"], *needed.values(), "--variant", variant, *(["--seed", "s"] if seed else [])]
        assert Path(tab.file).read_text() == run(*typed, "-f", "json", "-o", "-").out
        if kind["is_slow"]:
            kind |= app("start.picture", game={"variant": variant}, command=kind["command"])
        assert kind["page"]["html"] and tab.view["pages"]
        assert app("document.forms", file=tab.file)["game"] == {"variant": variant, "modules": []}


def test_the_party_on_the_start_screen_is_the_one_that_opens_and_is_not_saved_before(app):
    shown = app("start.party", game={})
    assert app("files.recent")["files"] == []
    tab = Tab.new(app, "party", seed=shown["seed"])
    assert tab.view["pages"] == shown["pages"]
    assert [each["file"] for each in app("files.recent")["files"]] == [tab.file]


@pytest.mark.slow
def test_modules_that_do_not_fit_say_why_and_homebrew_is_offered(app):
    assert run("new", "variant", "my-hack").code == 0
    Path("extras").mkdir()
    Path("extras/more-trinkets.md").write_text("- A tin whistle\n- A dry toad\n")
    games = app("games.list", variant="black-hack", modules=["vitality-die", "two-specialties", "extras"])
    assert games["game"]["modules"] == ["vitality-die", "extras"]
    reasons = {each["id"]: each["why_not"] for each in games["modules"]}
    assert "specialties" in reasons["two-specialties"] and reasons["vitality-out"] and not reasons["frenzied"]
    assert "my-hack" in [each["id"] for each in games["variants"]]
    tab = Tab.new(app, "party", variant="my-hack", modules=["extras"])
    tab("document.reroll", part="trinket")
    assert app("document.forms", file=tab.file)["game"] == {"variant": "my-hack", "modules": ["extras"]}


def test_a_change_to_homebrew_counts_at_the_next_reroll(app):
    Path("extras").mkdir()
    Path("extras/trinkets.md").write_text("- A tin whistle\n- A dry toad\n")
    tab = Tab.new(app, "character", modules=["extras"])
    tab("document.reroll", part="trinket")
    Path("extras/trinkets.md").write_text("- A glass eye\n- A glass ear\n")
    tab("document.reroll", part="trinket")
    assert "glass" in tab.document.characters[0].trinket


def test_each_change_is_saved_and_can_be_undone_and_redone(app):
    tab = Tab.new(app, "party", seed="s")
    steps = [
        ("document.reroll", {"part": "name", "indexes": [2]}),
        ("document.edit", {"indexes": [1], "lock": ["name"]}),
        ("document.edit", {"indexes": [1], "set": {"look": "Tall", "stats.STR": "14"}}),
        ("document.reroll", {"part": "class", "indexes": [3], "values": {"to_class": "thief"}}),
        ("document.reroll", {"part": "all"}),
        ("document.duplicate", {"index": 1}),
        ("document.move", {"index": 2, "places": 1}),
        ("document.drop", {"index": 4}),
        ("document.add", {"values": {"name": "Newt", "count": ""}}),
        ("character.level_up", {"indexes": [1]}),
        ("document.layout", {"values": {"layout": "half", "paper": "letter"}}),
    ]
    saved = [Path(tab.file).read_bytes()]
    for action, values in steps:
        tab(action, **values)
        saved.append(Path(tab.file).read_bytes())
    assert len(set(saved)) == len(saved)
    party = tab.document
    assert party.characters[0].name == json.loads(saved[0])["characters"][0]["name"]
    assert (party.characters[0].level, party.characters[-1].name, party.options.layout) == (2, "Newt", "half")
    for action, expected in (("document.undo", saved[-2::-1]), ("document.redo", saved[1:])):
        assert [tab(action) and Path(tab.file).read_bytes() for _ in steps] == expected
    assert not tab.view["can_redo"]
    assert Tab(App(Workspace()), tab.file).view["entries"] == tab.view["entries"]
    assert "Newt" in run("render", tab.file, "-o", "-").out


def test_only_the_pages_that_changed_are_sent(app):
    tab = Tab.new(app, "deck", seed="s", count=54, creature="ghoul")
    tab("document.reroll", part="reaction", indexes=[7])
    (sent,) = [page["html"] for page in tab.view["pages"] if page["html"]]
    assert 'data-entry="7"' in sent and len(tab.view["pages"]) >= 108


def test_a_second_tab_or_program_is_never_overwritten(app):
    one = Tab.new(app, "party", seed="s")
    other = Tab(app, one.file)
    one("document.edit", indexes=[1], set={"name": "Oda"})
    assert other.refused("document.reroll", part="all")["code"] == "conflict"
    assert run("edit", one.file, "--index", 2, "--set", "name=Ulf", "--in-place", "-o", "-").code == 0
    assert one.refused("document.undo")["code"] == "conflict"
    one("document.open")
    one("document.edit", indexes=[3], set={"name": "Ida"})
    assert [each.name for each in one.document.characters[:3]] == ["Oda", "Ulf", "Ida"]
    Path(one.file).write_text("{ half typed")
    assert one.file in one.refused("document.undo")["text"] and Path(one.file).read_text() == "{ half typed"


def test_of_several_tabs_at_once_exactly_one_gets_through(app):
    file = Tab.new(app, "character", seed="s").file
    answers, showing = [], Tab(app, file).showing
    threads = [
        threading.Thread(
            target=lambda name=name: answers.append(
                app.answer("document.edit", showing=showing, set={"name": name})
            )
        )
        for name in "ABCD"
    ]
    [each.start() for each in threads]
    [each.join() for each in threads]
    (made,) = [each["result"] for each in answers if "result" in each]
    assert hackpress.load(file).characters[0].name == made["title"]


def test_other_options_replace_only_an_untouched_roll(app):
    tab = Tab.new(app, "party", seed="s", layout="half")
    again = {"command": "party", "game": {}, "values": {"seed": "s", "level": "3"}}
    assert tab("document.roll_again", **again)["file"] == tab.file
    assert (tab.document.characters[0].level, tab.document.options.layout) == (3, "half")
    tab("document.edit", indexes=[1], set={"name": "Oda"})
    assert app("document.roll_again", showing=tab.showing, **again) == {"file": "party-s-2.json"}
    assert tab.document.characters[0].name == "Oda"


@pytest.mark.parametrize(
    ("values", "field"),
    [
        ({"count": "four"}, "count"),
        ({"count": "1.5"}, "count"),
        ({"count": "0"}, "count"),
        ({"count": "99999999"}, "count"),
        ({"level": "11"}, "level"),
        ({"stats": "9 9 x"}, "stats"),
        ({"layout": "scroll"}, "layout"),
        ({"name": "\ud800"}, "name"),
        ({"classes": ["thef"]}, "class"),
        ({"choose": ["no such spell"]}, "choose"),
        ({"habitat": "moon"}, "habitat"),
        ({"creature": "gobiln"}, "creature"),
        ({"without": ["gobiln"]}, "without"),
        ({"table": "nothing.md"}, "table"),
        ({"theme": "tomb of no one"}, "theme"),
    ],
)
def test_bad_input_names_its_field_and_no_flag(app, values, field):
    (name,) = values
    command = next(each for each in COMMANDS if name in [one.name for one in all_commands()[each].options])
    problem = app.refused("document.create", command=command, game={}, values=values)
    assert problem["field"] == field and "--" not in problem["text"]
    assert list(Path().iterdir()) == []


def test_a_bad_value_in_an_edit_names_its_key_and_changes_nothing(app):
    tab = Tab.new(app, "character", seed="s")
    before = tab.document
    assert tab.refused("document.edit", set={"name": "Oda", "stats.STR": "lots"})["key"] == "stats.STR"
    assert tab.document == before


@pytest.mark.parametrize("command", ["party", "deck", "loot", "dungeon", "handout"])
@pytest.mark.parametrize("variant", slow_but(VARIANTS, "black-hack", "black-sword-hack"))
def test_the_fields_of_an_entry_hold_what_would_leave_it_as_it_is(app, command, variant):
    tab = Tab.new(app, command, variant=variant, seed="s")
    before = hackpress.render(tab.document, "md").replace("--seed", "seed").split("hackpress ")[0]
    for entry in tab.view["entries"][:2]:
        values = app("document.fields", file=tab.file, index=entry["number"])["values"]
        tab("document.edit", indexes=[entry["number"]], set=values)
    assert hackpress.render(tab.document, "md").startswith(before[:-200])


def test_a_level_with_choices_and_loot_from_another_file(app):
    loot = Tab.new(app, "loot", seed="s", level="5")
    tab = Tab.new(app, "character", seed="s", classes=["conjurer"])
    learn = app("character.questions", file=tab.file, index=1)["questions"][0]["alternatives"][-1]
    report = tab("character.level_up", indexes=[1], choose=[learn["choose"]])["report"]
    spell = learn["choose"].removeprefix("spell:")
    assert spell in report[0] and spell in [each.name for each in tab.document.characters[0].spells]
    groups = app("document.gifts", file=tab.file, index=1)["groups"]
    old = tab.document.characters[0]
    for group in groups:
        for thing in group["things"][:2]:
            tab("document.edit", indexes=[1], **{group["how"]: [thing["value"]]})
    new, hoard = tab.document.characters[0], loot.document.hoards[0]
    assert new.coins == old.coins + hoard.coins and hoard.items[0].name in [each.name for each in new.gear]


def test_a_long_roll_can_be_cancelled_and_holds_up_no_reroll(app):
    tab = Tab.new(app, "party", seed="s")
    values = {"count": "2000", "party": tab.file, "threat": "deadly"}
    job = hackpress.screens.answer(
        app.workspace, "document.create", {"command": "deck", "game": {}, "values": values}
    )
    tab("document.reroll", part="look")
    assert "result" not in app("job.status", **job["result"])
    app("job.cancel", **job["result"])
    assert app.refused("job.status", **job["result"])["code"] == "cancelled"
    assert [path.name for path in Path().iterdir()] == [tab.file]


@pytest.mark.parametrize("name", ["characters-hammer-hack", "encounters", "hoards", "handout", "dungeon"])
def test_a_file_of_format_1_opens_and_changes(app, name):
    shutil.copy(Path(__file__).parents[1] / "fixtures" / "format-1" / f"{name}.json", "old.json")
    tab = Tab(app, "old.json")
    old = tab.document
    assert app("document.forms", file=tab.file)["command"] == old.command
    assert tab("document.reroll", part="all", indexes=[1]) and tab.document != old
    assert tab("document.undo") and tab.document == old


@pytest.mark.slow
def test_a_long_document_is_shown_a_part_at_a_time(app):
    tab = Tab.new(app, "loot", seed="s", count="130")
    later = app("document.open", showing=tab.showing | {"start": 120})
    assert [len(each["entries"]) for each in (tab.view, later)] == [60, 10]
    assert later["entries"][0]["number"] == 121 and 'data-entry="121"' in later["pages"][0]["html"]


def test_a_new_name_keeps_the_history_and_takes_no_other_file_s_place(app):
    one, other = Tab.new(app, "party"), Tab.new(app, "loot")
    one("document.reroll", part="all")
    assert app("document.rename", showing=one.showing, name="../The Mire") == {"file": "the-mire.json"}
    assert other.refused("document.rename", name="the mire")["field"] == "name"
    assert {path.name for path in Path().iterdir()} == {"the-mire.json", other.file}
    assert Tab(app, "the-mire.json").view["can_undo"]


def test_a_part_that_was_emptied_can_be_typed_again(app):
    tab = Tab.new(app, "character")
    tab("document.edit", set={"look": ""})
    assert app("document.fields", file=tab.file, index=1)["values"]["look"] == ""


@pytest.mark.slow
def test_the_layer_needs_no_server_and_no_pdf_library(app):
    code = (
        "import sys; from hackpress.screens import Workspace, answer\n"
        "assert answer(Workspace(), 'start.kinds', {'game': {}})['result']\n"
        "print(*{'flask', 'waitress', 'weasyprint', 'pikepdf', 'PIL', 'pypdfium2'} & sys.modules.keys())"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == ""
