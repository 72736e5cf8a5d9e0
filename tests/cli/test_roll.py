"""`roll` with a modifier, another die or no repeats, and files with a faulty table."""

import json
from collections import Counter
from pathlib import Path

import pytest

from hackpress.chance import Stream
from hackpress.reader import parse_tables
from hackpress.reader.other_rolls import draw_unique
from support import run

MOOD = "2d6,Mood\n1 or less,Irate\n2-6,Wary\n7-12,[[Moods|Warm]]\n13+,Devoted"


def answer(*arguments):
    ran = run("roll", *arguments, "--seed", "s", "-f", "json", "-o", "-")
    assert ran.code == 0, ran.err
    return json.loads(ran.out)


def test_rows_for_modifiers_are_printed_and_reached():
    Path("mood.csv").write_text(MOOD)
    printed = run("tables", "show", "mood.csv", "-f", "md", "-o", "-").out
    assert all(row in printed for row in ("| 1 or less | Irate", "| 7–12 | Warm", "| 13+ | Devoted"))
    plain, raised = (answer("mood.csv", "--count", 60, *more)["rolls"] for more in ((), ("--modifier", 2)))
    assert [each["roll"] + 2 for each in plain] == [each["roll"] for each in raised]
    assert {each["text"] for each in plain} == {"Wary", "Warm"}
    assert {each["text"] for each in raised if each["roll"] > 12} == {"Devoted"}
    odds = answer("mood.csv", "--odds", "--modifier", -2)["odds"]
    assert [(row["low"], row["high"], round(row["chance"] * 36)) for row in odds] == [
        (0, 1, 3),
        (2, 6, 23),
        (7, 10, 10),
    ]


def test_another_die():
    Path("t.txt").write_text("1 a\n2 b\n3 c\n4 d")
    assert [row["chance"] for row in answer("t.txt", "--odds", "--die", "2d2")["odds"]] == [0.25, 0.5, 0.25]
    assert "over 4 gives the last row" in run("roll", "t.txt", "--die", "d6").err


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("t.txt --modifier 1", "no row for a roll of 37"),
        ("t.txt --unique --count 3", "only 2 different results"),
        ("t.txt --die wolf", "not a roll"),
        ("d6 --die d8", "--die is for a table"),
    ],
)
def test_a_roll_that_cannot_be_made(arguments, said):
    Path("t.txt").write_text("d66 X\n11-36 a\n41-66 b")
    ran = run("roll", *arguments.split())
    assert ran.code == 2 and said in ran.err


def test_unique_rolls_keep_the_odds_and_repeat_nothing():
    rolls = answer("4dF", "--unique", "--count", 9, "--modifier", 1)["rolls"]
    assert sorted(each["roll"] for each in rolls) == list(range(-3, 6))
    assert len({each["text"] for each in answer("trinkets", "--unique", "--count", 100)["rolls"]}) == 100
    (table,) = parse_tables(b"2d6,X\n2-3,a\n4-9,b\n10-12,a", "t.csv").tables
    draws = [draw_unique(table, Stream(seed)) for seed in range(1500)]
    assert all(
        len(drawn) == 2 and all(row.low <= total <= row.high for total, row in drawn) for drawn in draws
    )
    assert Counter(drawn[0][1].text for drawn in draws)["a"] / 1500 == pytest.approx(9 / 36, abs=0.04)


def test_a_faulty_table_blocks_only_itself():
    Path("mine").mkdir()
    Path("mine/trinkets.md").write_text("# d6 Gap\n1 a\n3-6 b\n# Trinkets\n1. Cork\n2. Cork")
    for name in ("mine/trinkets.md#2", "mine/trinkets.md#trinkets", "trinkets"):
        assert run("roll", name, "--with", "mine").out == "Cork\n"
    shown = run("tables", "show", "mine/trinkets.md")
    assert "Cork" in shown.out and "line 3: skipped 'Gap': no row for a roll of 2" in shown.err
    for command in ("roll mine/trinkets.md#1", "tables check mine", "tables check --with mine"):
        ran = run(*command.split())
        assert ran.code == 1 and "line 3: no row for a roll of 2" in ran.err


def test_a_second_creature_in_a_row_is_met():
    Path("met.md").write_text("1. 1d4 goblins and 1 ogre")
    assert "and Ogre ×1" in run("encounter", "--table", "met.md").err
    Path("met.md").write_text("1. 1d4 goblins with a wolf pelt")
    assert "Wolf" not in run("encounter", "--table", "met.md").err


@pytest.mark.parametrize("variant", ["black-hack", "grimmer-hack"])
def test_stats_print_in_the_variant_s_order_though_the_keys_were_sorted(variant):
    run("party", "--variant", variant, "-o", "party.json")
    Path("sorted.json").write_text(json.dumps(json.loads(Path("party.json").read_text()), sort_keys=True))
    pages = (run("render", name, "-f", "md", "-o", "-").out for name in ("party.json", "sorted.json"))
    as_saved, as_sorted = ([line for line in page.splitlines() if line.startswith("|")] for page in pages)
    assert as_saved and as_sorted == as_saved
