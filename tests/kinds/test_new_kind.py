"""A kind that is defined in its own file, and registered in one line, works everywhere."""

import inspect
import json
import shlex
import warnings
from pathlib import Path

import pytest
from kinds.omens import BIRDS, Omens, OmensKind
from msgspec.structs import asdict
from screens.asking import App, Tab

import hackpress
from hackpress import kinds
from hackpress.jobs.documents import LayoutOptions
from hackpress.jobs.rendering import with_layout
from hackpress.screens import Workspace
from support import pages, run


@pytest.fixture
def omens(tmp_path, monkeypatch):
    """The texts of two bright omens, which are saved in omens.json."""
    monkeypatch.chdir(tmp_path)
    kinds.register(OmensKind())
    try:
        ran = run("omens", "--count", 2, "--mood", "BRIGHT", "--seed", "s", "-o", "omens.json")
        assert ran.code == 0, ran.err
        yield [each["text"] for each in saved()["omens"]]
    finally:
        del kinds.KINDS["omens"]


def saved():
    return json.loads(Path("omens.json").read_bytes())


def test_it_has_a_command_with_its_options(omens):
    assert len(omens) == 2 and all(text.split()[1] in BIRDS["bright"] for text in omens)
    assert "Roll omens." in run("--help").out
    assert "--mood [dark|bright]" in run("omens", "--help").out
    refused = run("omens", "--mood", "sour")
    assert refused.code == 2 and "'sour' is not one of 'dark', 'bright'" in refused.err


def test_its_file_opens_with_its_options_and_no_note(omens):
    assert (saved()["kind"], saved()["options"]) == ("omens", {"count": 2, "mood": "bright"})
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        document = hackpress.load("omens.json")
    assert [each.text for each in document.omens] == omens
    assert hackpress.render(document, "json") == Path("omens.json").read_text(encoding="utf-8")


def test_a_bad_value_in_its_file_is_named(omens):
    Path("omens.json").write_text(json.dumps(saved() | {"options": {"mood": "sour"}, "omens": [{}]}))
    with pytest.raises(hackpress.HackpressError) as caught:
        hackpress.load("omens.json")
    assert [each.key for each in caught.value.details] == ["options.mood", "omens[0]"]


def test_it_prints_in_every_format(omens):
    assert run("render", "omens.json", "-o", "o.md", "-o", "o.html", "-o", "o.pdf").code == 0
    for printed in (
        Path("o.md").read_text("utf-8"),
        Path("o.html").read_text("utf-8"),
        *pages(Path("o.pdf")),
    ):
        assert all(text in printed for text in omens)


def test_the_printed_command_gives_the_same_roll(omens):
    printed = run("render", "omens.json", "-o", "-").out
    command = printed.splitlines()[-1]
    assert command == "hackpress omens --variant black-hack --count 2 --mood bright --seed s"
    assert run(*shlex.split(command)[1:], "-o", "-").out == printed


def test_its_view_option_reaches_render_and_the_api(omens):
    assert omens[0].upper() in run("render", "omens.json", "--shout", "-o", "-", "-o", "loud.json").out
    assert omens[0].upper() in run("render", "loud.json", "-o", "-").out
    assert omens[0] in run("render", "loud.json", "--no-shout", "-o", "-").out
    assert omens[0].upper() in hackpress.render(hackpress.load("omens.json"), "md", shout=True)
    with pytest.raises(hackpress.OptionError, match="shout: this must be true or false"):
        hackpress.render(hackpress.load("omens.json"), "md", shout="very")


def test_it_is_rerolled(omens):
    assert "omens       omen" in run("reroll", "--help").out
    assert run("reroll", "omens.json", "omen", "--index", 2, "--in-place", "-o", "-").code == 0
    first, second = (each["text"] for each in saved()["omens"])
    assert first == omens[0] and second != omens[1] and second.split()[1] in BIRDS["bright"]


def test_it_is_a_zine_block_that_freezes(omens):
    Path("zine.md").write_text(
        "# Signs\n\n```hackpress\nomens --count 2 --mood bright --seed s --shout\n```\n"
    )
    assert run("zine", "zine.md", "--freeze", "-o", "z.md", "-o", "z.html", "-o", "z.pdf").code == 0
    thawed = run("zine", "zine.md", "-o", "-")
    assert "Took 1 roll" in thawed.err and "Note" not in thawed.err
    for printed in (Path("z.html").read_text("utf-8"), " ".join(pages(Path("z.pdf"))), thawed.out):
        assert all(text.upper() in printed for text in omens)


def test_a_kind_that_cannot_be_printed_or_takes_a_used_name_is_refused(omens):
    with pytest.raises(TypeError, match="chapters"):
        type("Mute", (kinds.Kind,), {"title": lambda *_: ""})()
    with pytest.raises(ValueError, match="omens"):
        kinds.register(OmensKind())


def test_the_typed_keywords_of_render_are_the_declared_options():
    assert set(LayoutOptions.__annotations__) == {*kinds.layout_options(), "paper", "templates", "css"}


@pytest.mark.parametrize(
    ("command", "functions"),
    [
        ("character", "roll_characters add_characters"),
        ("party", "roll_party"),
        ("encounter", "roll_encounters add_encounters"),
        ("deck", "roll_encounters add_encounters"),
        ("loot", "roll_loot add_loot"),
        ("handout", "roll_handout"),
        ("dungeon", "roll_dungeon"),
        ("npc", "roll_npcs add_npcs"),
        ("town", "roll_town"),
        ("region", "roll_region"),
        ("catalog", "catalog"),
    ],
)
def test_the_python_api_takes_each_option_of_a_roll(command, functions):
    declared = {each.name for each in kinds.all_commands()[command].options if each.role == "roll"}
    for name in functions.split():
        # Blank sheets have a function of their own.
        assert declared - {"blank"} <= inspect.signature(getattr(hackpress, name)).parameters.keys(), name


def test_a_field_is_saved_though_it_is_zero_or_false(omens, monkeypatch):
    class Weighed(Omens, frozen=True, kw_only=True):
        weight: int
        is_heeded: bool = True

    document = Weighed(**asdict(hackpress.load("omens.json")), weight=0, is_heeded=False)
    monkeypatch.setattr(OmensKind, "document_type", Weighed)
    assert hackpress.load(hackpress.save(document, "weighed.json")) == document


def test_only_an_option_of_cards_turns_encounters_into_cards():
    encounters = hackpress.roll_encounters(hackpress.load_rules(), seed="s")
    layouts = {
        name: with_layout(encounters, {name: True}).options.layout for name in ("shout", "pdfx", "no_marks")
    }
    assert layouts == {"shout": None, "pdfx": None, "no_marks": "duplex"}


@pytest.mark.slow
def test_the_browser_app_offers_it_with_its_options_and_its_parts(omens):
    app = App(Workspace())
    offered = app("start.kinds", game={})["kinds"][-1]
    assert offered["title"] == "Omens" and 'data-part="omen"' in offered["page"]["html"]
    tab = Tab.new(app, "omens", mood="bright", count="2", seed="s")
    forms = app("document.forms", file=tab.file)
    assert [each["choices"] for each in forms["roll"] if each["name"] == "mood"] == [["dark", "bright"]]
    assert forms["values"]["mood"] == "bright" and forms["layout"][0]["label"] == "Shout"
    tab("document.reroll", part="omen", indexes=[1])
    assert [each.text == old for each, old in zip(tab.document.omens, omens, strict=True)] == [False, True]
    for shout in (True, False):
        tab("document.layout", values={"shout": shout})
        assert ("CALLS" in Tab(app, tab.file).view["pages"][0]["html"]) == shout
