"""Rolls stay put while a zine is edited, and for good once frozen."""

import json
import re
import shutil
from pathlib import Path

import pytest


def marked(text):
    """What stands between each pair of marks such as A( and )A."""
    return {name: inside.strip() for name, inside in re.findall(r"([A-Z])\((.*?)\)\1", text, re.S)}


def around(desk, name, command):
    return f"\n{name}(\n{desk.block(command)}\n){name}\n"


def test_edits_reroll_nothing_else(desk):
    a, b, c = (
        around(desk, *each) for each in zip("ABC", ("loot", "loot", "party --count 1 --level 2"), strict=True)
    )
    before = marked(desk.md(f"X({{d10000}})X and Y({{d10000}})Y, Z({{table:trinkets}})Z\n{a}{b}{c}"))
    c = around(desk, "C", "party  --level=2 \\\n  --count 1")
    edited = (
        f"---\ntitle: Now named\n---\n{c}{desk.block('loot --count 2')}\nZ({{table: Trinkets}})Z {{d6}}\n{a}"
        f"\nNew words, {{d10000 as new}}, X({{1d10000}})X, more words.\n\nY({{d10000}})Y\n{b}"
    )
    assert marked(desk.md(edited)) == before
    assert len(set(before.values())) == 6
    assert not set(marked(desk.md(None, "--seed", "another")).values()) & set(before.values())


def test_a_named_roll_repeats_even_before_it_is_made(desk):
    found = marked(desk.md("A({boss})A B({table:given-names as boss})B C({Boss})C"))
    assert len(set(found.values())) == 1
    assert "{" not in found["A"]
    assert "named 'boss' already" in desk.refusal("{d6 as boss} {d8 as boss}")


def test_other_braces_stay(desk):
    assert "{2d6} `{2d6}` {curly *text*} {nobody}" in desk.md("\\{2d6} `{2d6}` {curly *text*} {nobody}")


def test_a_table_in_the_zine_itself_can_be_rolled(desk):
    made = desk.md("A({table:omens})A\n\n## Omens\n\n| d2 | Omen |\n|-|-|\n| 1 | Crows |\n| 2 | Frogs |\n")
    assert marked(made)["A"] in ("Crows", "Frogs")


@pytest.mark.slow
def test_a_frozen_zine_needs_no_tables(desk):
    desk.write("mine/bestiary.csv", "Name,HD\nSnark,2\n")
    table = desk.write("omens.csv", "d2,Omen\n1,Crows\n2,Frogs\n")
    blocks = (
        "creature snark",
        "tables show omens.csv",
        "encounter --table omens.csv",
        "dungeon --rooms 3",
        "rules",
        "party",
    )
    source = "---\nwith: mine\n---\n{table:omens} {2d6} {round}" + "".join(map(desk.block, blocks))
    first = desk.md(source, "--freeze")
    shutil.rmtree(desk.folder / "mine")
    table.unlink()
    assert desk.md(None).replace(", with saved rolls", "") == first
    saved = desk.frozen.read_text(encoding="utf-8")
    assert desk.root.name not in saved
    assert [json.loads(saved)[key] for key in ("format", "kind")] == [1, "zine"]


def test_freezing_again_keeps_every_edit_and_entry(desk):
    desk.md("{d6} {d8}" + desk.block("character") + desk.block("loot"), "--freeze")
    saved = json.loads(desk.frozen.read_text(encoding="utf-8"))
    saved["rolls"]["d6"] = "*plenty*"
    saved["blocks"]["character"]["characters"][0] |= {"name": "Edited Edna", "shoe size": 4}
    saved["memo"] = "mine"
    desk.frozen.write_text(json.dumps(saved), encoding="utf-8")
    made = desk.md("{d6} {d10}" + desk.block("character") + desk.block("encounter"), "--freeze")
    assert "\\*plenty\\*" in made
    assert "Edited Edna" in made
    again = json.loads(desk.frozen.read_text(encoding="utf-8"))
    del again["rolls"]["d10"], again["blocks"]["encounter"]
    assert again == saved


def test_only_freezing_writes_the_file(desk):
    desk.md("{d6}")
    assert not desk.frozen.exists()
    desk.md("{d6}", "--freeze")
    before = desk.frozen.read_bytes()
    assert "1 more can change" in desk.run("{d6} {d8}", "-o", "-").err
    assert desk.frozen.read_bytes() == before


def test_frozen_rolls_outlast_a_new_seed_but_not_a_new_game(desk):
    first = marked(desk.md("A({d10000})A", "--freeze", "--seed", "old"))
    ran = desk.run(None, "-o", "-", "--seed", "new")
    assert marked(ran.out) == first
    assert "seed old" in ran.out
    assert "keeps its rolls from seed old" in ran.err
    assert "these rolls are for black-hack" in desk.refusal(None, "--variant", "boring-hack")


def test_a_spoiled_frozen_file_is_reported_and_left_alone(desk):
    desk.md(desk.block("loot"), "--freeze")
    saved = json.loads(desk.frozen.read_text(encoding="utf-8"))
    saved["blocks"]["loot"]["hoards"][0]["coins"] = "lots"
    for text, expected in ((json.dumps(saved), "loot: hoards[0].coins"), ('{"format": 1,', "cut off")):
        desk.frozen.write_text(text, encoding="utf-8")
        assert expected in desk.refusal(None, "--freeze")
        assert desk.frozen.read_text(encoding="utf-8") == text


def test_a_zine_frozen_in_format_1_builds_from_its_frozen_rolls(desk):
    shutil.copytree(Path(__file__).parents[1] / "fixtures" / "format-1" / "zine", desk.folder)
    # Another seed would roll otherwise, so these can come only from the file.
    built = desk.md(None, "--seed", "another")
    assert "Wren keeps it, and asks 8 coins a head." in built
    assert "Soot Drift ×3" in built and "24 ☐☐☐" in built


@pytest.mark.parametrize(
    ("row", "sentence", "expected"),
    [
        ("The tooth in a jar.", "He wants {table:t}.", "He wants the tooth in a jar."),
        ("The tooth in a jar.", "He wants *{table:t}*, now", "He wants *the tooth in a jar*, now"),
        ("The tooth in a jar.", "So. {table:t} Go.", "So. The tooth in a jar. Go."),
        ("The tooth in a jar.", "Wants: {table:t}", "Wants: The tooth in a jar."),
        ("Hums a tune.", "She {table:t} and hums on.", "She hums a tune and hums on."),
        ("a key", "{table:t} is lost.", "A key is lost."),
        ("Run!", "He says {table:t}.", "He says Run!\n"),
        ("Rose the baker", "Ask {table:t}.", "Ask Rose the baker."),
        ("The Red Duke", "Ask {table:t}.", "Ask The Red Duke."),
        ("Marlow is burning.", "They say {table:t}.", "They say Marlow is burning."),
    ],
)
def test_a_row_fits_its_sentence_frozen_or_not(desk, row, sentence, expected):
    desk.write("t.csv", f"d2,T\n1-2,{row}\n")
    assert expected in desk.md(sentence, "--freeze")
    assert expected in desk.md(None)


def test_a_roll_can_give_other_columns(desk):
    rows = "".join(f"{number},Ring{number},Glows{number}\n" for number in range(1, 21))
    table = desk.write("t.csv", f"d20,Item,Side effect\n{rows}")
    desk.md("{table:t as relic}", "--freeze")
    source = "{relic.side-effect} {table:t as relic} {table:t.csv.side effect} {table:magic-items.effect}"
    made = desk.md(source, "--freeze", "--seed", "another")
    assert re.search(r"Glows(\d+) Ring\1 Glows\d+ \w", made)
    assert "line 1: the table 'Item' has no column 'cost'" in desk.refusal("{table:t as x} {x.cost}")
    table.unlink()
    assert desk.md(source).partition("---")[0] == made.partition("---")[0]


def test_commenting_out_a_roll_rerolls_no_other(desk):
    loot = desk.block("loot")
    source = "A({d10000})A [{d10000}] B({d10000})B C({boss})C\n\n[{d10000 as boss}" + f"\n{loot}]\n"
    source += around(desk, "D", "loot")
    assert marked(desk.md(source.replace("[", "%% ").replace("]", " %%"))) == marked(desk.md(source))


def test_rolls_that_were_frozen_unfitted_print_as_they_did(desk):
    desk.md("He wants {table:wants}", "--freeze")
    saved = json.loads(desk.frozen.read_text(encoding="utf-8"))
    del saved["fitted"]
    saved["rolls"]["table:wants"] = "The moon."
    desk.frozen.write_text(json.dumps(saved), encoding="utf-8")
    assert "He wants The moon." in desk.md(None)


def test_fate_dice_roll_but_other_letters_in_braces_stay(desk):
    found = marked(desk.md("A({4dF})A B({df})B"))
    assert -4 <= int(found["A"].replace("\\", "")) <= 4 and "df" in found["B"]
