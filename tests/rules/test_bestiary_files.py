"""A GM's bestiary, with its cells as old-school books print them."""

import json
import warnings

import pytest
from rules.games import folder

import hackpress
from hackpress.rules.bestiary import read_bestiary
from support import run


def read(tmp_path, text, suffix="csv"):
    """The creatures and the notes."""
    path = tmp_path / f"bestiary.{suffix}"
    path.write_text(text, encoding="utf-8")
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        creatures = read_bestiary(path, ["forest", "coast", "cave"], ["leather"]).data["creatures"]
    return creatures, [each.message.detail.cause for each in caught]


def one_cell(tmp_path, header, cell, is_whole):
    """The creature of a file with this cell, which is kept as words with a note unless it `is_whole`."""
    cells = {"Name": "Imp", "HD": "2", header: cell}
    creatures, notes = read(tmp_path, "\t".join(cells) + "\n" + "\t".join(cells.values()), "tsv")
    assert creatures["imp"].get("specials") == (None if is_whole else [{"name": header, "text": cell}])
    assert len(notes) == (0 if is_whole else 1)
    return creatures["imp"]


@pytest.mark.parametrize(
    ("cell", "attacks", "is_whole"),
    [
        ("1-6", "1 damage d6", True),
        ("3–18", "1 damage 3d6", True),
        ("2-7", "1 damage d6+1", True),
        ("4-14", "1 damage 2d6+2", True),
        ("1d4-1", "1 damage 1d4-1", True),
        ("1 point", "1 damage 1", True),
        ("(1d4+1)*2", "1 damage (1d4+1)*2", True),
        ("1d4/1d4/1d8", "2 attacks 1d4, 1 attack 1d8", True),
        ("1-3 / 1-3 / 2-8", "2 attacks d3, 1 attack 2d4", True),
        ("1d6 bite", "1 bite 1d6", True),
        ("1d4 (x2)", "2 attacks 1d4", True),
        ("2 × claw (1d3), 1 × bite (1d6)", "2 claws 1d3, 1 bite 1d6", True),
        ("2 Claws (1d2) + 1 Bite (1d4)", "2 claws 1d2, 1 bite 1d4", True),
        ("claw/claw/bite 1d3/1d3/1d6", "2 claws 1d3, 1 bite 1d6", True),
        ("[2 × claw (1d4), 1 × bite (2d8)] or breath", "2 claws 1d4, 1 bite 2d8", False),
        ("1d4 or by weapon", "1 damage 1d4", False),
        ("1d8, save or 2d6 poison", "1 damage 1d8", False),
        ("1d6, 2d6 if charging", "1 damage 1d6", False),
        ("1d6/round", "1 damage 1d6", False),
        ("None", "1 damage 0", False),
        ("By weapon +1", "", False),
        ("2 claws", "", False),
        ("1d4-5", "", False),
    ],
)
def test_damage(tmp_path, cell, attacks, is_whole):
    found = one_cell(tmp_path, "Damage", cell, is_whole).get("attacks", ())
    assert ", ".join("{count} {name} {damage}".format(**each) for each in found) == attacks


@pytest.mark.parametrize(
    ("header", "cell", "key", "value", "is_whole"),
    [
        ("No. Appearing", "2-12", "number", "2d6", True),
        ("No. Appearing", "1d4, Lair 2d6", "number", "1d4", False),
        ("NA", "0 (1d4 × 10)", "number", "1d4x10", False),
        ("Number", "0", "number", None, False),
        ("HP", "2-8", "hp", "2d4", True),
        ("HP", "1d4-4", "hp", None, False),
        ("HD", "1/2 (1d4 hit points)", "hd", "1", False),
        ("HD", "1/2 (1d4 hit points)", "hp", "1d4", False),
        ("HD", "1-4 hp", "hp", "d4", True),
        ("HD", "3+1** to 5+1**", "hd", "d3+2", True),
        ("HD", "9 (+8)", "hd", "9", False),
        ("HD", "0", "hd", "1", False),
        ("Habitat", "Forests and caves", "habitats", ["forest", "cave"], True),
        ("Habitat", "Coastal cliffs, desert", "habitats", ["coast"], False),
        ("Habitat", "Northern forests, not towns", "habitats", ["forest"], False),
        ("Treasure", "Type C", "loot", None, False),
        ("Treasure", "A key", "loot", [{"name": "A key"}], True),
        ("Wears", "a sack", "wears", None, False),
    ],
)
def test_other_cells(tmp_path, header, cell, key, value, is_whole):
    assert one_cell(tmp_path, header, cell, is_whole).get(key) == value


def test_a_column_has_one_note(tmp_path):
    creatures, notes = read(tmp_path, "Name,HD,Number\nA,02-Apr,1 (4)\nB,varies,2 (8)\nC,3d8+3,01-Jun")
    assert [(each["hd"], each.get("hp"), each["number"]) for each in creatures.values()] == [
        ("d3+1", None, "1"),
        ("3", "3d8+3", "d6"),
    ]
    assert [note.partition(",")[0] for note in notes] == ["under HD", "under Number"]
    assert "'varies' is not a number of Hit Dice, so the creature is left out" in notes[0]


def test_an_attacks_column_counts_the_damage_or_stands_for_it(tmp_path):
    text = "Name;HD;Attacks;Damage\nA;1;2 claws, 1 bite;1d4, 1d6\nB;1;2 × claw (1d4), bite (1d6);"
    first, second = read(tmp_path, text)[0].values()
    assert first["attacks"] == second["attacks"]
    assert first["attacks"][0] == {"name": "claws", "count": 2, "damage": "1d4"}


HOUND = {"hitDice": 2, "habitats": ["cave"], "attacks": [{"name": "bite", "damage": "1-6"}]}


@pytest.mark.parametrize(
    "data",
    [
        [{"name": "Mud Hound", **HOUND}],
        {"title": "Mine", "monsters": [{"Name": "Mud Hound", "stats": HOUND}]},
        {"creatures": {"Mud Hound": HOUND}},
        {"name": "Mud Hound", **HOUND},
    ],
)
def test_json(tmp_path, data):
    bite = {"name": "bite", "count": 1, "damage": "d6"}
    hound = {"name": "Mud Hound", "hd": "2", "habitats": ["cave"], "attacks": [bite]}
    assert read(tmp_path, json.dumps(data), "json") == ({"mud-hound": hound}, [])


@pytest.mark.parametrize(
    ("suffix", "text"),
    [
        ("md", "|Name|Cost|\n|-|-|\n|Oar|2|\n|Net|5|\n\n|Creature|HD|\n|-|-|\n|**[[Imp]]**|2|"),
        ("csv", "Name,HD\nImp,2\n\nItem,Cost\nOar,2\nNet,5"),
    ],
)
def test_another_grid_is_skipped_with_one_note(tmp_path, suffix, text):
    creatures, (note,) = read(tmp_path, text, suffix)
    assert creatures == {"imp": {"name": "Imp", "hd": "2"}} and "Cost" in note


@pytest.mark.parametrize(
    ("header", "cell", "code"),
    [("Number", "1/6/2026", 0), ("Number", "2000", 1), ("Look", "{table:gone}", 1), ("Wears", "tin", 0)],
)
@pytest.mark.slow
def test_checking_agrees_with_using(tmp_path, header, cell, code):
    mine = folder(tmp_path, bestiary_csv=f"Name,HD,{header}\nImp,2,{cell}\n")
    commands = [("tables", "check", mine), ("tables", "check", f"{mine}/bestiary.csv")]
    commands.append(("tables", "list", "--creatures", "--with", mine))
    assert [run(*command).code for command in commands] == [code] * 3


def test_dice_in_toml_that_cannot_be_positive_are_noted(tmp_path):
    toml = '[creatures.imp]\nname = "Imp"\nhd = 1\nattacks = [{name = "bite", damage = "1-6"}]'
    with pytest.warns(hackpress.HackpressWarning, match="line 4: .*'1-6' never comes to more than -5"):
        hackpress.load_rules("black-hack", [folder(tmp_path, imp_toml=toml)])
