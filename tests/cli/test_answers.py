"""The commands that answer on the terminal."""

import json
from pathlib import Path

import pytest

from support import pages, run

WEATHER = """# Weather

| 2d6 | Sky | Travel |
|---|---|---|
| 4 or less | Fog for {2d1} days | half |
| 5–9 | {table:wind} {red} | |
| 10+ | <b>Sun</b> | full |

# Wind

1. East wind
2. West wind
"""


def test_dice_are_seeded_and_a_larger_count_keeps_the_first():
    many = run("roll", "4d6kh3", "+", "(2", "×", "10)", "--count", 50, "--seed", "s").out.split()
    assert {23 <= int(total) <= 38 for total in many} == {True} and len(set(many)) > 5
    assert run("roll", "4d6kh3+(2*10)", "--seed", "s").out.split() == many[:1]
    assert run("roll", "-1d1").out == "-1\n"


def test_odds_are_charted_for_dice_and_tables():
    Path("sky.md").write_text(WEATHER, encoding="utf-8")
    lines = run("roll", "2d6", "--odds").out.splitlines()
    assert lines[5].split() == ["7", "16.67%", "█" * 40] and lines[0].split() == ["2", "2.78%", "█" * 7]
    odds = json.loads(run("roll", "sky.md#weather", "--odds", "-f", "json").out)["odds"]
    assert [round(each["chance"] * 36) for each in odds] == [6, 24, 6]


def test_a_file_s_table_rolls_its_dice_and_other_tables():
    Path("sky.md").write_text(WEATHER, encoding="utf-8")
    rolled = set(run("roll", "sky.md#Weather", "--count", 200, "--seed", "s").out.splitlines())
    assert rolled == {
        "Fog for 2 days · Travel: half",
        "East wind {red}",
        "West wind {red}",
        "<b>Sun</b> · Travel: full",
    }
    assert "Weather, Wind" in run("roll", "sky.md").err


def test_a_built_in_table_speaks_the_rules_in_force():
    assert "Berserk!" in run("tables", "show", "panic", "--with", "frenzied").out
    assert "{" not in run("roll", "magic-items", "--variant", "grimmer-hack", "--count", 300).out


def test_tables_are_listed_checked_and_printed():
    Path("sky.md").write_text(WEATHER, encoding="utf-8")
    assert run("tables", "list", "sky.md").out.split() == [
        "sky.md#Weather",
        "2d6",
        "3",
        "rows",
        "sky.md#Wind",
        "d2",
        "2",
        "rows",
    ]
    assert run("tables", "check", ".").out == "sky.md: 2 tables, no problems\n"
    assert run("tables", "check", "--variant", "hammer-hack").code == 0
    shown = json.loads(run("tables", "show", "sky.md", "-f", "json").out)
    assert (shown["format"], shown["kind"], shown["tables"][0]["dice"]) == (1, "tables", "2d6")
    assert shown["tables"][0]["rows"][1] == {"low": 5, "high": 9, "text": "{table:wind} {red}"}
    (page,) = pages(run("tables", "show", "sky.md", "-f", "pdf", "-o", "-").data)
    assert "10–12 <b>Sun</b> full" in page and "2 West wind" in page
    assert run("tables", "show", "sky.md", "-o", "sky.md").code == 2


@pytest.mark.slow
def test_a_long_table_prints_every_row():
    Path("long.txt").write_text("".join(f"Thing n{number}x\n" for number in range(1, 451)))
    printed = " ".join(pages(run("tables", "show", "long.txt", "-f", "pdf", "-o", "-").data))
    assert all(f"{number} Thing n{number}x" in printed for number in range(1, 451))


def test_threat_takes_a_mixed_group():
    run("party", "--seed", "s", "-o", "p.json")
    line = ("threat", "p.json", "--fights", 20)
    ogre = ("--creature", "ogre", "--number", 1, "--ally", "4 goblins", "--ally", "wolf")
    assert "1 Ogre + 4 Goblins + 1 Wolf" in run(*line, *ogre, "--with", "armor-saves").out
    assert json.loads(run(*line, *ogre, "-f", "json").out)["allies"][0] == {
        "creature": "goblin",
        "hd": 1,
        "number": 4,
    }
    assert "4 Goblins + 4 Wolves" in run(*line, "--group", "wolf-riders").out


def test_threat_gives_one_rating_or_a_chart_and_tries_a_module():
    run("party", "--seed", "s", "-o", "p.json")
    line = ("threat", "p.json", "--creature", "Giant Rats", "--fights", 300)
    plain = json.loads(run(*line, "--number", 8, "-f", "json").out)
    tried = json.loads(run(*line, "--number", 8, "--with", "vitality-die", "-f", "json").out)
    assert (plain["kind"], plain["fights"]) == ("threat", 300) and "Other spells" in plain["not_counted"]
    assert tried["win"] > plain["win"]
    chart = run(*line).out
    assert "1 Giant Rat " in chart and f"{plain['win']:.1%} ± " in chart and "Not counted: " in chart


@pytest.mark.slow
def test_a_variant_gives_its_credit_and_rulings():
    said = " ".join(run("variants", "Hammer Hack").out.split())
    assert all(
        each in said
        for each in ("toomuchcontent", "no open copy", "House rulings:", "Shield Bash needs a shield.")
    )
    run("new", "variant", "mine")
    assert (
        "Last words" in run("variants", "mine").out and "exists already" in run("new", "variant", "mine").err
    )


def test_the_calibration_sheet_has_a_front_and_a_back():
    assert len(pages(run("deck", "--calibrate", "-f", "pdf", "-o", "-").data)) == 2
