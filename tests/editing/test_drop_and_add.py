"""Dropping and adding entries, keeping decks fresh, bonds, and changing a file in place."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from rules.games import VARIANTS, folder, game

import hackpress
from hackpress import OptionError, add_encounters, drop, edit, render, reroll
from support import pages, run, slow_but, squeezed


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def deck(seed="deck", count=9, **options):
    return hackpress.roll_encounters(
        game(), seed=seed, count=count, level=3, habitat="swamp", deck=True, **options
    )


def met(document):
    return [each.creature or each.name for each in document.encounters]


def test_cards_keep_their_numbers_and_a_dropped_number_is_not_used_again():
    old = deck()
    new = add_encounters(drop(old, indexes=[2, 9]), seed="more", count=2)
    assert new.encounters[:7] == (old.encounters[0], *old.encounters[2:8])
    headings = [line.split()[1] for line in render(new, "md").splitlines() if line.startswith("## ")]
    assert headings == [rf"{number}\." for number in (1, 3, 4, 5, 6, 7, 8, 10, 11)]
    assert "<footer>10/11 " in (alone := render(new, "html", indexes=[10])) and "<footer>3/" not in alone
    assert reroll(new, "creature", indexes=[10]).encounters[7] != new.encounters[7]
    with pytest.raises(OptionError, match=r"no number 2 any more\. Choose from: 1, 3–8, 10–11"):
        reroll(new, "creature", indexes=[2])


def test_item_cards_keep_their_numbers():
    def cards(document):
        return {
            line.split("**")[1]
            for line in render(document, "md", layout="card").splitlines()
            if "**Card" in line
        }

    loot = hackpress.roll_loot(game(), seed="s", count=3, level=5)
    last = {
        card for card in cards(loot) if card.split(": ")[1] in [item.name for item in loot.hoards[2].items]
    }
    for changed in (
        drop(loot, indexes=[1]),
        reroll(loot, "loot", indexes=[1]),
        edit(loot, indexes=[1], give=["pole"]),
    ):
        more = cards(hackpress.add_loot(changed, seed="t"))
        assert last <= more and len({card.split(":")[0] for card in more}) == len(more)


def test_a_dropped_creature_stays_out_however_full_the_deck():
    old = deck()
    number = next(place for place, each in enumerate(old.encounters, 1) if each.creature)
    new = reroll(add_encounters(drop(old, indexes=[number]), seed="many", count=120), "all")
    assert met(old)[number - 1] not in met(new)


@pytest.mark.parametrize("seed", range(4))
def test_a_reroll_brings_in_nothing_that_the_deck_has_or_has_had_while_others_fit(seed):
    document = deck(seed)
    seen = set(met(document))
    for turn in range(40):
        document = reroll(document, "creature", indexes=[1 + turn % 9], rules=game())
        assert len(set(met(document))) == 9
        assert turn >= 8 or met(document)[turn] not in seen
        seen |= set(met(document))


@pytest.mark.slow
def test_without_and_avoid_keep_next_week_fresh():
    last_week = deck()
    assert set(met(deck("next", avoid=last_week))).isdisjoint(met(last_week))
    assert set(met(last_week)) & set(met(deck("next", 80, avoid=last_week)))  # Once nothing else fits.
    assert "ghoul" in met(deck(count=80))
    assert "ghoul" not in met(reroll(deck(count=80, without=["Ghouls"]), "all"))
    site = hackpress.roll_dungeon(game(), seed="s")
    other = hackpress.roll_dungeon(game(), seed="s", avoid=site, without=[site.holder])
    assert other.theme != site.theme
    assert site.holder not in [room.encounter.creature for room in other.rooms if room.encounter]
    loot = hackpress.roll_loot(game(), seed="s", count=4)
    again = hackpress.roll_loot(game(), seed="s", count=4, avoid=loot)
    assert not {each.items[0].name for each in loot.hoards} & {each.items[0].name for each in again.hoards}
    assert "hackpress loot" not in render(again, "md")  # That command would give another roll.


def test_without_keeps_a_creature_out_of_the_gm_s_own_table():
    Path("night.md").write_text("- 2d4 goblins\n- 1 ogre\n- d6 wolves\n")
    assert set(met(deck(table="night.md", without=["ogre"]))) == {"goblin", "wolf"}


def test_a_card_of_one_s_own():
    own = add_encounters(
        add_encounters(deck(), name="Fog", text="Test {WIS}."), name="Mother Eel", hd=4, number=2
    )
    fog, eel = own.encounters[-2:]
    assert (fog.kind, fog.name, fog.text) == ("text", "Fog", "Test WIS.")
    assert (eel.kind, eel.hd, len(eel.hp), eel.habitat) == ("creature", 4, 2, "swamp")


def bonds(document):
    return [
        line
        for line in render(document, "md").split("# The party")[0].splitlines()
        if line.startswith("**Bond.")
    ]


@pytest.mark.parametrize("variant", slow_but(VARIANTS))
def test_bonds_name_another_member_through_a_rename_a_death_and_a_newcomer(variant):
    party = hackpress.roll_party(game(variant), seed="bonds", count=5)
    assert party.reason in render(party, "md") and reroll(party, "reason").reason != party.reason
    gone = party.characters[1]
    steps = [
        party,
        edit(party, indexes=[2], set={"name": "Oda"}),
        reroll(party, "all", indexes=[2]),
        drop(party, indexes=[2]),
    ]
    steps.append(hackpress.add_characters(steps[-1], game(variant), seed="bonds"))
    for document in steps:
        for member, bond in zip(document.characters, bonds(document), strict=True):
            assert any(other.name in bond for other in document.characters if other is not member)
        assert document is party or gone.name not in render(document, "md")
    assert steps[-1].retired == (gone,) and steps[-1].characters[-1].seed != gone.seed


def test_a_bond_follows_a_name_that_was_changed_by_hand():
    party = hackpress.roll_party(game(), seed="bonds")
    name = party.characters[0].name
    Path("p.json").write_text(
        render(party, "json").replace(f'"name": "{name}",\n      "class"', '"name": "Oda", "class"')
    )
    assert "Oda" in bonds(hackpress.load("p.json"))[1] and name not in render(hackpress.load("p.json"), "md")


def test_the_last_character_can_be_retired_and_replaced_but_the_last_card_stays():
    hero = hackpress.roll_characters(game(), seed="s")
    hackpress.save(drop(hero, indexes=[1]), "c.json")
    assert run("character", "--add-to", "c.json", "-o", "-").code == 0
    assert hackpress.load("c.json").retired == hero.characters
    with pytest.raises(OptionError, match="every entry"):
        drop(deck(count=1), indexes=[1])


@pytest.mark.slow
def test_edit_and_add_to_print_only_what_changed():
    party = hackpress.roll_party(game(), seed="s")
    hackpress.save(party, "p.json")
    assert run("edit", "p.json", "--index", 3, "--give", "rope", "--in-place").code == 0
    (page,) = pages(Path("output/p.pdf"))
    assert squeezed(party.characters[2].name) in squeezed(page)
    added = run("character", "--add-to", "p.json", "--name", "Newt", "-o", "-", "-o", "all.json").out
    assert [line for line in added.splitlines() if line.startswith("# ")] == ["# Newt"]
    assert len(hackpress.load("all.json").characters) == 5


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        (["edit", "--index", 1, "--set", "coins=5", "--give", "nothing at all"], 2),
        (["edit", "--index", 1, "--set", "level=1"], 0),
        (["reroll", "spells"], 0),
    ],
)
def test_a_run_that_fails_or_changes_nothing_writes_no_backup(arguments, code):
    before = hackpress.save(
        hackpress.roll_characters(game(), seed="s", classes=["thief"]), "c.json"
    ).read_bytes()
    assert run(arguments[0], "c.json", *arguments[1:], "--in-place", "-o", "-").code == code
    assert os.listdir() == ["c.json"] and Path("c.json").read_bytes() == before


@pytest.mark.slow
def test_runs_at_once_on_one_file_lose_no_update():
    hackpress.save(edit(hackpress.roll_characters(game(), seed="s"), set={"coins": 0}), "c.json")
    command = [
        sys.executable,
        "-m",
        "hackpress",
        "edit",
        "c.json",
        "--set",
        "coins+=1",
        "--in-place",
        "-o",
        "-",
        "-f",
        "html",
    ]
    runs = [subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) for _ in range(4)]
    assert [each.wait() for each in runs] == [0] * 4
    assert hackpress.load("c.json").characters[0].coins == 4


def test_a_mixed_group_is_added_from_python():
    assert add_encounters(deck(count=1), seed="s", group="wolf-riders").encounters[-1].allies


def test_a_newcomer_takes_no_numbered_name_that_the_party_has(tmp_path):
    rules = hackpress.load_rules(modules=[folder(tmp_path, given_names_txt="1. Bo", bynames_txt="1. Ash")])
    party = hackpress.add_characters(hackpress.roll_party(rules, seed="s", count=3), rules, seed="t", count=2)
    assert [each.name for each in party.characters] == ["Bo Ash", *(f"Bo Ash {each}" for each in range(2, 6))]
