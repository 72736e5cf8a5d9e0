"""Bad input and the limits: the exit code, the cause and the mend, and nothing written."""

import shlex
from pathlib import Path

import pytest

from hackpress import limits
from support import run


@pytest.fixture(autouse=True)
def some_files(in_an_empty_folder):
    run("party", "--seed", "s", "-o", "party.json")
    run("loot", "--seed", "s", "-o", "loot.json")
    text = Path("party.json").read_text(encoding="utf-8")
    Path("cut.json").write_text(text[:900], encoding="utf-8")
    Path("bad.json").write_text(
        text.replace('"level": 1', '"level": "one"', 1).replace('"d6"', '"d"', 1), encoding="utf-8"
    )
    Path("gap.md").write_text("| d6 | Noise |\n|---|---|\n| 1-2 | Drip |\n| 4-6 | Scrape |\n")
    Path("loop.txt").write_text("d2 Loop\n1 {table:loop}\n2 and {table:loop}\n")
    with Path("huge.csv").open("wb") as file:
        file.truncate(limits.MAX_SOURCE_BYTES + 1)


@pytest.mark.parametrize(
    ("line", "code", "said"),
    [
        ("character --variant blak-hack", 2, "Did you mean 'black-hack'?"),
        ("character --variant frenzied", 2, "Use --with frenzied"),
        ("character --class theif", 2, "Did you mean 'thief'?"),
        ("character --class thief:x", 2, "as in thief:3"),
        ("character --class thief:3 --count 2", 2, "asks for 3"),
        ("character --variant grimmer-hack --class thief", 2, "has no classes"),
        ("character --variant boring-hack --with vitality-die", 2, "needs hit points"),
        ("character --level 0", 2, "from 1 to 10"),
        ("encounter --level 11", 2, "from 1 to 10"),
        ("character --stats 9,16", 2, "needs 6 numbers"),
        ("character --stats a,b", 2, "whole numbers"),
        ("character --name ' '", 2, "--name is empty"),
        ("character --blank --name Ann", 2, "is empty"),
        ("character --layout card --fillable", 2, "no form fields"),
        ("character --count 0", 2, "from 1 to 100,000"),
        ("character --count 100001 -f json", 2, "from 1 to 100,000"),
        ("deck --count 2001", 2, "2,000"),
        ("character --class thief:100000", 2, "2,000"),
        ("character -o sheet.docx", 2, "does not tell the format"),
        ("character -o - -f md -f html", 2, "one format"),
        ("character -o party.json/sheet.md", 1, "can't be written"),
        ("character --css nowhere.css", 1, "no such file"),
        ("character --templates nowhere", 2, "no such folder"),
        ("character --add-to party.json --variant boring-hack", 2, "stays so"),
        ("deck --habitat swmap", 2, "Did you mean 'swamp'?"),
        ("deck --creature gohul", 2, "Did you mean 'ghoul'?"),
        ("deck --card 200x300", 2, "does not fit paper"),
        (
            "deck --card index --layout fold --bleed 20 --paper letter -o deck.pdf --sides backs",
            2,
            "nothing to print",
        ),
        ("deck --back-offset 3", 2, "two numbers"),
        ("deck --bleed nan", 2, "from 0 to 20"),
        ("deck --threat easy", 2, "--party"),
        ("deck --party loot.json", 1, "holds hoards, not characters"),
        ("deck --table gap.md", 1, "line 4: no row for a roll of 3"),
        ("render cut.json", 1, "cut off"),
        ("render bad.json", 1, "characters[0].level: this must be a whole number"),
        ("render nothing.json", 1, "no such file"),
        ("render party.json --layout duplex", 2, "sheet, half, card"),
        ("reroll party.json hat", 2, "name, stats, class"),
        ("reroll party.json name --index 5", 2, "from 1 to 4"),
        ("level-up loot.json", 1, "not characters"),
        ("threat party.json --creature wolf --fights 1000001", 2, "1,000,000"),
        ("threat party.json", 2, "--creature"),
        ("threat party.json --creature wolf --ally '4 gobblins'", 2, "goblin"),
        ("threat party.json --group wolf-riders --number 2", 2, "--number"),
        ("threat bad.json --creature wolf", 1, "characters[0].level"),
        ("roll 3d", 2, "no sides"),
        ("roll 1001d6", 2, "1,000 dice"),
        ("roll trinkts", 2, "Did you mean 'trinkets'?"),
        ("roll gone.md", 1, "no such file"),
        ("roll loop.txt", 1, "loop.txt"),
        ("roll huge.csv", 1, "10 MB"),
        ("tables check gap.md loop.txt", 1, "line 4"),
        ("variants hammer", 2, "hammer-hack"),
        ("new variant party.json", 1, "party.json is a file, not a folder"),
    ],
)
def test_an_error_names_its_cause(line, code, said):
    before = {path: path.stat().st_mtime_ns for path in Path().rglob("*")}
    ran = run(*shlex.split(line))
    assert (ran.code, said in ran.err) == (code, True), ran.err
    assert {path: path.stat().st_mtime_ns for path in Path().rglob("*")} == before


def test_all_faults_of_the_standing_choices_come_together():
    Path("hackpress.toml").write_text('varient = "black-hack"\npaper = "a3"\nback_offset = "up"\n')
    ran = run("character", "-o", "-")
    assert ran.code == 1
    assert all(
        said in ran.err
        for said in ("line 1: varient", "Did you mean 'variant'", "line 2: paper", "line 3: back_offset")
    )


def test_a_pdf_that_a_viewer_holds_says_so(monkeypatch):
    def held(*_):
        raise PermissionError(13, "Access is denied")

    Path("sheet.pdf").write_bytes(b"old")
    monkeypatch.setattr("os.replace", held)
    ran = run("character", "-o", "sheet.pdf")
    assert (ran.code, Path("sheet.pdf").read_bytes()) == (1, b"old") and "viewer" in ran.err
    assert not list(Path().glob(".*"))
