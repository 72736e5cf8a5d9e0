"""Where files go, what is never overwritten, and whose choice wins."""

import json
import os
import shlex
from pathlib import Path

import pytest

from support import MM, opened, pages, run, spawn


def files():
    return sorted(path.as_posix() for path in Path().rglob("*") if path.is_file())


def saved(path="p.json"):
    return json.loads(Path(path).read_text(encoding="utf-8"))


def test_by_default_a_pdf_and_its_json_go_under_output():
    ran = run("character", "--seed", "Salt Heron/../41")
    assert files() == ["output/character-salt-heron-41.json", "output/character-salt-heron-41.pdf"]
    assert all(name in ran.out for name in files()) and saved(files()[0])["characters"][0]["name"] in ran.err


def test_a_chosen_seed_is_shown_and_gives_the_roll_again():
    first = run("encounter", "-o", "-")
    seed = first.err.splitlines()[0].rpartition("seed ")[2]
    assert run("encounter", "--seed", seed, "-o", "-").data == first.data


def test_the_command_in_the_footer_gives_the_roll_again():
    first = run(
        "party", "--variant", "Hammer Hack", "--class", "ROGUE:2", "--level", 3, "--seed", "a b", "-o", "-"
    )
    assert run(*shlex.split(first.out.splitlines()[-1])[1:], "-o", "-").data == first.data


def test_one_roll_goes_to_several_files():
    ran = run("character", "-o", "a b/Žofie.MD", "-o", "p.json", "-o", "more/", "-o", "-", "-f", "json")
    assert ran.data == Path("p.json").read_bytes() == next(Path("more").iterdir()).read_bytes()
    assert saved()["characters"][0]["name"] in Path("a b/Žofie.MD").read_text(encoding="utf-8")


def test_a_file_that_was_not_named_gets_a_number_and_its_fellow_the_same():
    for level in (1, 1, 2):
        run("character", "--seed", "s", "--level", level, "-f", "md", "-f", "json")
    assert files() == [f"output/character-s{rest}" for rest in ("-2.json", "-2.md", ".json", ".md")]


def test_a_differing_json_is_replaced_only_with_force():
    run("party", "--seed", "one", "-o", "p.json")
    assert run("party", "--seed", "one", "-o", "p.json").code == 0
    refused = run("party", "--seed", "two", "-o", "p.md", "-o", "p.json")
    assert (refused.code, files(), saved()["seed"]) == (1, ["p.json"], "one") and "--force" in refused.err
    run("party", "--seed", "two", "-o", "p.json", "--force")
    assert saved()["seed"] == "two"


def test_changes_in_place_keep_every_earlier_state():
    run("party", "--seed", "one", "--variant", "boring-hack", "--level", 2, "-o", "p.json")
    ran = run("level-up", "p.json", "--index", 2, "--in-place", "-o", "-")
    run("character", "--add-to", "p.json", "--name", "Newcomer", "-o", "-")
    levels = {name: [each["level"] for each in saved(name)["characters"]] for name in files()}
    assert levels == {"p.json.bak": [2, 2, 2, 2], "p.json.2.bak": [2, 3, 2, 2], "p.json": [2, 3, 2, 2, 2]}
    assert "d20 rolled" in ran.err and "body_dice" in saved()["characters"][4]["values"]


@pytest.mark.slow
def test_render_keeps_the_layout_unless_told_otherwise():
    run("deck", "--count", 2, "--layout", "single", "--card", "tarot", "-o", "p.json")
    assert [
        round(side / MM)
        for side in opened(run("render", "p.json", "-f", "pdf", "-o", "-").data)[3].get_size()
    ] == [70, 120]
    assert len(pages(run("render", "p.json", "--layout", "sheet", "-f", "pdf", "-o", "-").data)) == 1


def paper_of(*arguments):
    page = run(*arguments, "-f", "html", "-o", "-").out
    return "letter" if "size: 215.9mm" in page else "a4"


def test_an_option_wins_over_a_file_over_the_environment_over_the_toml(monkeypatch):
    monkeypatch.setenv("LC_ALL", "en_CA.UTF-8")
    assert paper_of("loot") == "letter"
    Path("hackpress.toml").write_text('paper = "A4"\nvariant = "boring-hack"\nwith = ["tide-of-battle"]\n')
    run("loot", "-o", "p.json")
    assert (saved()["variant"], saved()["modules"], paper_of("loot")) == (
        "boring-hack",
        ["tide-of-battle"],
        "a4",
    )
    monkeypatch.setenv("HACKPRESS_PAPER", "letter")
    monkeypatch.setenv("HACKPRESS_VARIANT", "grimmer-hack")
    assert (paper_of("loot"), paper_of("render", "p.json")) == ("letter", "a4")
    assert paper_of("render", "p.json", "--paper", "letter") == "letter"
    assert "Grimmer Hack + Tide of Battle," in run("loot", "-o", "-").err
    assert "The Black Hack," in run("loot", "--variant", "black-hack", "--with", "none", "-o", "-").err


def test_the_printer_s_offset_moves_the_backs_and_is_not_saved():
    Path("hackpress.toml").write_text("back_offset = [1.5, -2]\n")
    page = run("deck", "--count", 1, "--paper", "a4", "-o", "p.json", "-o", "-", "-f", "html").out
    assert (
        'class="face back" style="left:138mm;top:14.5mm' in page and "back_offset" not in saved()["options"]
    )


def test_a_party_brings_its_rules_and_level():
    run(
        "party",
        "--variant",
        "hammer-hack",
        "--with",
        "vitality-die",
        "--level",
        3,
        "--seed",
        "s",
        "-o",
        "party.json",
    )
    run("deck", "--party", "party.json", "--threat", "risky", "--count", 4, "--seed", "s", "-o", "p.json")
    fights = [each for each in saved()["encounters"] if each["kind"] == "creature"]
    assert (saved()["variant"], saved()["modules"]) == ("hammer-hack", ["vitality-die"])
    assert {(each["level"], each["threat"]["word"]) for each in fights} == {(3, "risky")}
    assert run("render", "p.json", "-o", "-").out.count("**Risky") == len(fights)


@pytest.fixture
def no_pango(tmp_path_factory):
    """WeasyPrint as it behaves without Pango."""
    folder = tmp_path_factory.mktemp("no-pango")
    (folder / "weasyprint.py").write_text("print('a banner')\nraise OSError('cannot load library')\n")
    return {"env": os.environ | {"PYTHONPATH": str(folder)}}


@pytest.mark.slow
def test_without_pango_the_default_is_html_and_a_pdf_gets_the_install_line(no_pango):
    ran = spawn("party", "--seed", "s", **no_pango)
    assert (ran.code, files()) == (0, ["output/party-s.html", "output/party-s.json"])
    assert "Pango" in ran.err and "banner" not in ran.out + ran.err
    refused = spawn("party", "-o", "p.md", "-o", "p.pdf", **no_pango)
    assert refused.code == 1 and "install" in refused.err and len(files()) == 2
    assert spawn("character", "-o", "-", **no_pango).out.startswith("# ")
