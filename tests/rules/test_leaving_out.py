"""A folder may leave out our gear, creatures, themes and tables."""

import re

import pytest
from rules.games import data, folder, game, opened, text
from rules.printed import SCIENCE_FICTION, documents, english, texts

import hackpress
from hackpress.kinds import kind_of
from support import run

pytestmark = pytest.mark.filterwarnings("ignore::hackpress.HackpressWarning")
EXTENDS = 'extends = "black-hack"\n'
FANTASY = english(
    "saint saints kobold goblin sword torch coins hoard dungeon spell spells potion "
    "cleric wizard magic shrine crypt throne"
)


def psions(tmp_path, **files):
    return hackpress.load_rules(folder(tmp_path, rules_toml=EXTENDS + SCIENCE_FICTION, **files))


def without(tmp_path, *paths, more="", **files):
    return hackpress.load_rules(
        folder(tmp_path, rules_toml=f"{EXTENDS}remove = {list(paths)}\n{more}", **files)
    )


@pytest.mark.slow
def test_the_manuals_psion_meets_nothing_of_ours(tmp_path):
    rules, ours = psions(tmp_path), game()
    printed = " ".join(each for document in documents(rules) for each in texts(document)).casefold()
    names = [each.name for each in (*ours.world.creatures.values(), *ours.rulebook.gear.values())]
    rows = [
        row.text
        for name in ours.tables.names()
        if name not in rules.tables
        for row in ours.tables.find(name).rows
    ]
    assert [name for name in names if re.search(rf"\b{re.escape(name.casefold())}\b", printed)] == []
    assert [row for row in rows if " " in row and row.casefold() in printed] == []
    assert english(printed) & FANTASY == set()
    assert {"psion", "salvager", "airlock", "stunner", "cache"} <= english(printed)


@pytest.mark.slow
def test_every_part_can_be_rerolled_and_saved(tmp_path):
    for document in documents(psions(tmp_path), level=1):
        for part in kind_of(document).parts if kind_of(document).size(document) else ():
            try:
                document = hackpress.reroll(document, part)
            except hackpress.OptionError as error:
                assert "table" not in str(error)
        assert text(opened(data(document))) == text(document)


def test_every_zine_block_prints(tmp_path):
    psions(tmp_path)
    blocks = [
        "party",
        "character --blank",
        "deck",
        "loot",
        "dungeon",
        "handout",
        "catalog gear",
        "creature drone",
        "rules",
    ]
    source = tmp_path / "zine.md"
    source.write_text(
        "---\ntitle: Z\nvariant: ./hack\nseed: z\n---\n"
        + "".join(f"```hackpress\n{each}\n```\n\n" for each in blocks)
    )
    ran = run("zine", source, "-f", "md", "-o", tmp_path / "out.md")
    assert ran.code == 0, ran.err
    printed = english((tmp_path / "out.md").read_text(encoding="utf-8"))
    assert "drone" in printed and not printed & FANTASY


def test_one_table_goes_with_its_line_alone(tmp_path):
    before, after = (
        text(hackpress.roll_characters(rules, seed="x"))
        for rules in (game(), without(tmp_path, "tables.trinkets"))
    )
    gone = [line for line in before.splitlines() if line not in after and "hack" not in line.casefold()]
    assert [line.split(".")[0] for line in gone] == ["Trinket"]


@pytest.mark.parametrize(
    "name", ["given-names", "backgrounds", "activities", "signs", "distractions", "valuables", "caches"]
)
@pytest.mark.slow
def test_a_table_may_go_while_the_rest_stay(name, tmp_path):
    rules = without(tmp_path, f"tables.{name}")
    for roll in (hackpress.roll_handout, hackpress.roll_dungeon, hackpress.roll_party):
        assert not re.search(r"\{|None\b.*\d coins", text(roll(rules, seed="x")))


def test_the_nameless_are_told_apart_in_bonds_and_can_be_named(tmp_path):
    rules = psions(tmp_path, more_bonds_md="- I owe {other} air.\n- I owe {other} fuel.\n")
    party = hackpress.roll_party(rules, seed="x", count=2)
    assert [each.name for each in party.characters] == ["____________", "____________ 2"]
    named = hackpress.edit(party, indexes=[2], set={"name": "Ripley"})
    assert named.characters[0].bond.startswith("I owe Ripley ")


@pytest.mark.parametrize(("level", "met"), [(1, ("Mite", 1)), (7, ("Hulk", 10)), (5, ("Mite", 1))])
def test_the_nearest_creature_is_met_at_its_own_hd(level, met, tmp_path):
    rules = without(tmp_path, "creatures", "tables", bestiary_csv="Name,HD\nMite,1\nHulk,10\n")
    foes = hackpress.roll_encounters(rules, seed="x", level=level, count=4).encounters
    site = hackpress.roll_dungeon(rules, seed="x", level=level)
    assert {(each.name, each.hd) for each in (*foes, *site.wandering)} == {met}


@pytest.mark.parametrize(
    ("path", "more", "command", "message"),
    [
        ("themes", "", "dungeon", r"no dungeon themes.*\[themes.ID\]"),
        ("creatures", "", "deck", r"no creatures.*\[creatures.ID\]"),
        ("creatures", "", "dungeon", "no creatures"),
        ("gear.rope", 'encounters.habitats = ["moon"]', "deck", "No creature lives in the moon"),
        ("tables", "", "tables show trinkets", "'trinkets' was removed"),
    ],
)
def test_what_cannot_be_rolled_says_what_to_add(path, more, command, message, tmp_path):
    without(tmp_path, path, more=more)
    ran = run(*command.split(), "--variant", tmp_path / "hack")
    assert ran.code and re.search(message, ran.err, re.S), ran.err


def test_a_game_may_have_no_gear_at_all(tmp_path):
    rules = without(tmp_path, "gear", "tables")
    assert not any(each.gear for each in hackpress.roll_party(rules, seed="x").characters)
    assert "Prices" not in text(hackpress.roll_handout(rules, seed="x"))
