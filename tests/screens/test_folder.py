"""Nothing outside the served folder is read or written, however it is named."""

import shutil
from pathlib import Path

import pytest
from screens.asking import App, Tab

import hackpress
from hackpress.screens import Workspace


@pytest.fixture
def outside(app, tmp_path):
    other = tmp_path / "other"
    (other / "brew").mkdir(parents=True)
    (other / "brew" / "trinkets.md").write_text("- A secret\n- Another secret\n")
    (other / "night.md").write_text("- 2 secret goblins\n- 1 secret ogre\n")
    hackpress.save(hackpress.roll_party(hackpress.load_rules(), seed="s"), other / "party.json")
    Path("link").symlink_to(other)
    Path("linked.json").symlink_to(other / "party.json")
    return other


@pytest.mark.parametrize("way", ["../other", "link", "absolute", "a/../../other"])
def test_no_name_leads_out(app, outside, way):
    way, tab = str(outside) if way == "absolute" else way, Tab.new(app, "character")
    problems = [
        app.refused("document.open", showing={"file": f"{way}/party.json"}),
        app.refused("document.open", showing={"file": "linked.json"}),
        app.refused("document.fields", file=f"{way}/party.json", index=1),
        tab.refused("document.edit", give=[f"{way}/party.json#coins"]),
        tab.refused("document.add", values={"avoid": [f"{way}/party.json"]}),
        app.refused("start.party", game={"modules": [f"{way}/brew"]}),
        app.refused("start.party", game={"variant": f"{way}/brew"}),
        app.refused("document.create", command="deck", game={}, values={"table": f"{way}/night.md"}),
        app.refused("document.create", command="deck", game={}, values={"table": f"{way}/night.md#night"}),
        app.refused("document.create", command="tables show", game={}, values={"names": [f"{way}/brew"]}),
    ]
    assert all("is outside the folder" in each["text"] for each in problems), problems
    assert [each["file"] for each in app("files.recent")["files"]] == [tab.file]


def test_a_saved_file_leads_out_only_to_a_folder_that_the_user_named(app, outside):
    rules = hackpress.load_rules("black-hack", [outside / "brew"])
    hackpress.save(hackpress.roll_party(rules), "theirs.json")
    hackpress.save(hackpress.roll_encounters(hackpress.load_rules(), table=outside / "night.md"), "deck.json")
    assert "is outside" in app.refused("document.open", showing={"file": "theirs.json"})["text"]
    deck = Tab(app, "deck.json")
    assert "is outside" in deck.refused("document.reroll", part="all")["text"]
    assert "is outside" in deck.refused("document.add", values={})["text"]
    trusting = App(Workspace([outside / "brew"]))
    assert Tab(trusting, "theirs.json")("document.reroll", part="look")["can_undo"]


def test_a_named_folder_is_read_but_not_written(app, outside):
    before = (outside / "party.json").read_bytes()
    tab = Tab(App(Workspace([outside])), str(outside / "party.json"))
    assert "is outside" in tab.refused("document.reroll", part="all")["text"]
    assert (outside / "party.json").read_bytes() == before


def test_a_copy_of_a_campaign_uses_its_own_copy_of_the_homebrew(app, outside):
    rules = hackpress.load_rules("black-hack", [outside / "brew"])
    hackpress.save(hackpress.roll_characters(rules), "hero.json")
    shutil.copytree(outside / "brew", "brew")
    Path("brew/trinkets.md").write_text("- A glass eye\n- A glass ear\n")
    tab = Tab(app, "hero.json")
    tab("document.reroll", part="trinket")
    assert "glass" in tab.document.characters[0].trinket
