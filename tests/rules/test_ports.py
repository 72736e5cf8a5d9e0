"""Two games that lie far from The Black Hack, as folders alone: the manual's Mudlarks, and Cold Orbit."""

import re
import warnings
from functools import cache
from pathlib import Path

import pytest
from msgspec.structs import replace
from rules.games import characters, data, encounters, folder, opened, text
from rules.printed import documents, english, texts

import hackpress
from support import pages

TESTS = Path(__file__).parents[1]
WALK_THROUGH = (TESTS.parent / "docs" / "own-game.md").read_text(encoding="utf-8")
MUDLARKS = "\n".join(re.findall(r"```toml\n(.*?)```", WALK_THROUGH, re.S))
FANTASY = english(
    "sword swords shield bow bows torch torches coins gold hoard dungeon spell spells magic "
    "magical potion cleric "
    "wizard warrior thief goblin kobold saint shrine crypt throne altar tomb tombs undead monster str dex hd"
)


def without_notes(path):
    with warnings.catch_warnings():
        warnings.simplefilter("error", hackpress.HackpressWarning)
        return hackpress.load_rules(path)


@pytest.fixture(scope="module")
def mudlarks(tmp_path_factory):
    return without_notes(folder(tmp_path_factory.mktemp("ports"), "mudlarks", rules_toml=MUDLARKS))


@cache
def cold_orbit():
    return without_notes(TESTS / "ports" / "cold-orbit")


def ids(things):
    return {each["id"] for each in things}


def test_mudlarks_are_legal(mudlarks):
    everyone = characters(mudlarks, count=400)
    for each in everyone:
        knacks, gear, values, brawn = (
            ids(each["features"]),
            ids(each["gear"]),
            each["values"],
            each["stats"]["BRAWN"],
        )
        assert len(knacks) == 2 and not {"charmed", "drowned"} <= knacks and each["class"] is None
        assert brawn == each["rolled"]["BRAWN"] + (2 if "bargeman" in knacks else 0)
        assert 1 <= values["hp"] - brawn // 2 <= 4
        assert values["numbers"] == {"breath": brawn // 3 + (2 if "drowned" in knacks else 0)}
        assert values["usage_dice"] == {"luck": "d8" if "charmed" in knacks else "d6"}
        assert values["unarmed"] == ("d6" if "brawler" in knacks else "d4")
        assert "dead-eye" not in knacks or "catapult" in gear
        assert {"lamp", "keepsake"} <= gear and len(gear & {"boathook", "shucker", "cosh"}) == 1
        assert each["coins"] == each["purse"] <= (6 if "boathook" in gear else 12)
    assert len({frozenset(ids(each["gear"])) for each in everyone}) == 5


def test_a_mudlarks_sheet_has_only_its_own_rules(mudlarks):
    party = hackpress.roll_characters(mudlarks, seed="mud", choose=["Dredger", "Bargeman’s back"])
    sheet = text(party)
    for phrase in (
        "Boathook | always hits | d8",
        "stops 1",
        "at or below",
        "Every attack hits",
        "Test NIMBLE",
        "Grit",
    ):
        assert phrase in sheet
    assert not re.search(r"(?i:level|class|powerful|doubles)|\bHP\b|STR", sheet)
    with pytest.raises(hackpress.HackpressError, match="no levels"):
        hackpress.level_up(party, rules=mudlarks)
    with pytest.raises(hackpress.OptionError, match="no levels"):
        hackpress.roll_characters(mudlarks, level=2)


def test_mudlarks_meet_and_fight_by_their_own_numbers(mudlarks):
    met = encounters(mudlarks, creature="wolf", count=60)
    assert {hp for each in met for hp in each["hp"]} == {6}
    names = {each["reaction"][0]["roll"]: each["reaction"][0]["name"] for each in met}
    assert names.keys() <= set(range(2, 9)) and (names[4], names[5], names[7]) == (
        "Claim the shore",
        "Watch",
        "Barter",
    )
    assert "Roll 2d4.\n\n- 2 Set on you\n- 3–4 Claim the shore" in text(
        hackpress.roll_handout(mudlarks, seed="mud")
    )
    # A d8 fells 3 Grit at once six times in eight, and armor 1 stops a d4 one time in four.
    hero = hackpress.roll_characters(
        mudlarks, seed="mud", choose=["Dredger", "Born in a caul", "Quayside brawler"], stats=[8, 10, 8]
    )
    hero = hackpress.edit(hero, rules=mudlarks, set={"hp": 1})
    first = 6 / 8 + 2 / 8 * 1 / 4 * (1 / 2 * 1 + 1 / 2 * (7 / 8 + 1 / 8 * 1 / 4))
    exact = first / 2 + first / 4 / 2
    assert hackpress.rate_threat(hero, mudlarks, "giant-rat", 1, fights=4000).win == pytest.approx(
        exact, abs=0.025
    )


@pytest.mark.parametrize("level", [1, 4, 12])
def test_cold_orbit_crews_are_legal(level):
    for each in characters(cold_orbit(), count=100, level=level):
        stats, values, features = each["stats"], each["values"], ids(each["features"])
        base = 8 if each["class"] == "marine" else 4
        assert values["hp"] == stats["FORCE"] // 5 + base + {1: 0, 4: 4, 12: 11}[level]
        assert values["numbers"] == {"stress": stats["NERVE"] // 10 + level}
        assert values["usage_dice"] == {"oxygen": "d8" if level < 4 else "d10"}
        assert len(features - {"low-g"}) == (1 if level < 4 else 2)
        assert ("low-g" in features) == (each["origin"] == "belt") == ("photograph" not in ids(each["gear"]))
        assert ("miner" not in features or each["origin"] == "belt") and (
            "gunner" not in features or base == 8
        )
        assert len(each["spells"]) == (0 if base == 8 else 2)
        assert ids(each["gear"]) & {"stunner", "carbine"} if base == 8 else each["purse"] == 200 + 100 * level


def test_cold_orbit_ends_at_its_own_last_level():
    with pytest.raises(hackpress.HackpressError, match="12 is the last"):
        hackpress.level_up(hackpress.roll_characters(cold_orbit(), level=12))


def test_a_foe_has_its_own_hit_points_armor_and_stats():
    rules = cold_orbit()
    loader = hackpress.roll_encounters(rules, seed="l", creature="loader")
    assert ("Threat 5 · Attributes 50 · FORCE 70 · NERVE 10 · Armor 3 · damage 2d6") in text(
        opened(data(loader))
    )
    assert loader.encounters[0].hp == (40,)
    crew, plain = hackpress.roll_party(rules, seed="crew", count=2), rules.world.creatures["loader"]
    usual = hackpress.rate_threat(crew, rules, "loader", 1, fights=300).win
    try:
        rules.world.creatures["loader"] = replace(plain, stats={"FORCE": 5})
        assert hackpress.rate_threat(crew, rules, "loader", 1, fights=300).win > usual + 0.2
    finally:
        rules.world.creatures["loader"] = plain


@pytest.mark.filterwarnings("ignore::hackpress.HackpressWarning")
@pytest.mark.slow
def test_no_fantasy_word_prints_in_cold_orbit():
    printed = english(" ".join(each for document in documents(cold_orbit()) for each in texts(document)))
    assert printed & FANTASY == set()
    assert {"marine", "oxygen", "credits", "airlock", "threat"} <= printed


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore::hackpress.HackpressWarning")
def test_both_print_every_kind_of_document(mudlarks):
    for rules, level in ((mudlarks, 1), (cold_orbit(), 3)):
        for document in list(documents(rules, level=level))[:6]:
            assert all(pages(hackpress.render(document, "pdf")))
