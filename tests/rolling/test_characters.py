"""Thousands of characters: their stats, their shopping and their variety."""

import math
from collections import Counter
from functools import cache

import icepool
import pytest
from rules.games import SHOPPERS, characters, data, game

import hackpress
from support import slow_but

SWORDS = {"short-sword", "arming-sword", "saber"}
BOWS = {"short-bow": "arrows", "longbow": "arrows", "crossbow": "bolts"}
MISSILES = {*BOWS, "sling", "throwing-knives", "javelins", "pistol", "musket"}
LIGHT = {"gambeson", "leather", "small-shield"}
# Weapons, then armor. None is all of them.
THIEF, MAGE = ({*SWORDS, "greatsword", "dagger", "short-bow", "longbow"}, LIGHT), ({*SWORDS, "staff"}, set())
TRAINED = {
    "thief": THIEF,
    "expert": THIEF,
    "cleric": ({"mace", "warhammer", "cudgel", "staff", "maul", "sling"}, {*LIGHT, "chain", "large-shield"}),
    "conjurer": MAGE,
    "wizard": ({*MAGE[0], "dagger"}, {"gambeson"}),
    "ranger": (None, {*LIGHT, "chain"}),
}
KEYS = {"warrior": "STR", "cleric": "WIS", "conjurer": "INT", "wizard": "INT"}
MEANS = {
    "black-hack": [10.5, 10.361, 10.374, 10.373, 10.373, 10.373],
    "hammer-hack": [10.5, 9.933, 10.025, 10.010, 10.012, 10.012],
    "boring-hack": [10.5] * 6,
    "grimmer-hack": [31] * 6,
}
MANY = 2000


def crowd(variant, level=1):
    return _crowd(variant, level)


@cache
def _crowd(variant, level):
    return characters(game(variant), seed="crowd", count=MANY if level == 1 else 150, level=level)


def slots(character):
    ids = [item["id"] for item in character["gear"]]
    if "STR" not in character["stats"]:
        return 10
    return character["stats"]["STR"] + (2 if "backpack" in ids else 0)


def assert_playable(character, *, new=True):
    gear, ids = character["gear"], {item["id"] for item in character["gear"]}
    assert character["coins"] >= 0
    assert character["coins"] + sum(item["paid"] for item in gear) == character["purse"]
    slotless = ("backpack", "flint", "trapping") if "trapping" in ids else ("backpack",)
    assert sum(item["quantity"] for item in gear if item["id"] not in slotless) <= slots(character)
    weapons, armor = TRAINED.get(character["class"], (None, None))
    for item in gear:
        allowed = {"weapon": weapons, "gear": None}.get(item["kind"], armor)
        assert allowed is None or item["id"] in allowed
    kinds = Counter(item["kind"] for item in gear)
    assert kinds["armor"] <= 1 and kinds["shield"] <= 1
    assert any(item["kind"] == "weapon" and item["id"] not in MISSILES for item in gear)
    assert ids & {"torches", "lantern"} and "flint" in ids and ids & {"fresh-rations", "preserved-rations"}
    for item, fuel in {"lantern": "oil", "pistol": "powder", "musket": "powder", **BOWS}.items():
        assert item not in ids or fuel in ids
    if new:
        free = [
            item
            for item in gear
            if item["kind"] == "weapon" and not item["paid"] and item["id"] not in MISSILES
        ]
        assert len(free) == 1 and (free[0]["hands"] == 1 or character["class"] is None)


@pytest.mark.parametrize("level", [1, 3, 10])
@pytest.mark.parametrize("variant", slow_but(SHOPPERS, "black-hack", "grimmer-hack"))
def test_everyone_is_ready_to_play(variant, level):
    prices = game(variant).rulebook.gear
    for each in crowd(variant, level):
        assert_playable(each)
        assert each["purse"] % 10 == 0 and 30 * level <= each["purse"] <= 180 * level
        assert all(item["paid"] == prices[item["id"]].cost for item in each["gear"] if item["paid"])
        assert all(each[key] for key in ("name", "background", "look", "habit", "want", "trinket"))


@pytest.mark.parametrize("variant", SHOPPERS[:3])
@pytest.mark.parametrize("strength", [3, 4, 5, 6, 7])
def test_the_weak_pack_light_and_put_armor_before_a_lantern(variant, strength):
    stats = [strength, 12, 12, 12, 12, 12]
    for each in characters(game(variant), count=40, level=3, stats=stats):
        assert_playable(each)
        ids, kinds = ({item[key] for item in each["gear"]} for key in ("id", "kind"))
        if each["class"] not in ("conjurer", "wizard") and each["coins"] >= 50 and "armor" not in kinds:
            assert "backpack" in ids and not ids & {"lantern", "rope", "small-shield"}


@pytest.mark.parametrize(
    ("variant", "name", "best"),
    [
        ("black-hack", "thief", "leather"),
        ("black-hack", "cleric", "chain"),
        ("boring-hack", "warrior", "plate"),
    ],
)
def test_the_rich_wear_the_best_that_they_may(variant, name, best):
    rich = [each for each in crowd(variant, 10) if each["class"] == name and each["purse"] >= 900]
    assert len(rich) > 15
    assert all(best in [item["id"] for item in each["gear"]] for each in rich)


def test_of_two_equal_protections_the_cheaper_is_bought():
    bought = {item["id"] for each in crowd("hammer-hack", 3) for item in each["gear"]}
    assert {"gambeson", "small-shield"} <= bought and not {"leather", "large-shield"} & bought


def test_tools_come_before_armor_and_nobody_buys_the_same_sword_twice():
    for each in crowd("black-hack"):
        ids = {item["id"] for item in each["gear"]}
        tool = {"thief": "thieves-tools", "cleric": "holy-symbol"}.get(each["class"])
        assert not tool or tool in ids or each["purse"] < 40
        assert len(ids & SWORDS) <= 1


@pytest.mark.parametrize("variant", SHOPPERS)
@pytest.mark.slow
def test_a_thousand_characters_have_hundreds_of_kits(variant):
    assert len({frozenset(item["id"] for item in each["gear"]) for each in crowd(variant)[:1000]}) > 300


def exact_odds(variant):
    usual = 2 @ icepool.d10 + 20 if variant == "grimmer-hack" else 3 @ icepool.d6
    high, after = {"black-hack": (15, 2 @ icepool.d6 + 2), "hammer-hack": (14, 7)}.get(variant, (99, 0))
    odds = [usual]
    for _ in range(5):
        odds.append(odds[-1].map(lambda before: after if before >= high else usual))
    return odds


@pytest.mark.parametrize("variant", SHOPPERS)
@pytest.mark.slow
def test_stats_follow_the_exact_odds(variant):
    odds, rolled = exact_odds(variant), [list(each["rolled"].values()) for each in crowd(variant)]
    assert [float(die.mean()) for die in odds] == pytest.approx(MEANS[variant], abs=0.001)
    for die, stats in zip(odds, zip(*rolled, strict=True), strict=True):
        assert sum(stats) / MANY == pytest.approx(float(die.mean()), abs=4 * die.sd() / math.sqrt(MANY))
        assert set(stats) <= set(die.outcomes())
        for outcome in die.outcomes():
            # Kolmogorov's bound, at one chance in a thousand.
            share = sum(stat <= outcome for stat in stats) / MANY
            assert share == pytest.approx(float(die.probability("<=", outcome)), abs=1.95 / math.sqrt(MANY))


@pytest.mark.parametrize(
    ("variant", "high", "after"), [("black-hack", 15, range(4, 15)), ("hammer-hack", 14, [7])]
)
def test_the_stat_after_a_high_one(variant, high, after):
    rolled = [list(each["rolled"].values()) for each in crowd(variant)]
    pairs = [(stats[at], stats[at + 1]) for stats in rolled for at in range(5)]
    assert {second for first, second in pairs if first >= high} == set(after)
    assert max(second for first, second in pairs if first == high - 1) > 14


@pytest.mark.parametrize("variant", SHOPPERS[:3])
def test_one_swap_puts_the_best_stat_in_the_key(variant):
    for each in crowd(variant):
        stats, rolled = each["stats"], each["rolled"]
        assert stats[KEYS.get(each["class"], "DEX")] == max(rolled.values())
        assert sorted(stats.values()) == sorted(rolled.values())
        assert sum(stats[stat] != rolled[stat] for stat in stats) in (0, 2)


@pytest.mark.slow
def test_a_stat_gains_one_on_a_higher_d20_and_a_favored_one_has_two_tries():
    gains = Counter()
    for each in characters(game(), classes=["warrior"], count=1000, level=2, stats=[10] * 6):
        assert set(each["stats"].values()) <= {10, 11}
        gains.update(stat for stat, value in each["stats"].items() if value == 11)
    shares = [gains[stat] / 1000 for stat in ("STR", "DEX", "CON", "INT", "WIS", "CHA")]
    assert shares == pytest.approx([0.75, 0.75, 0.5, 0.5, 0.5, 0.5], abs=0.055)


def test_attributes_stop_at_ninety():
    best = [
        max(each["stats"].values())
        for each in characters(game("grimmer-hack"), count=30, level=10, stats=[88] * 6)
    ]
    assert max(best) == 90


def test_a_class_mix_and_a_players_own_stats():
    mix = characters(game(), classes=["thief:3", "Cleric"])
    assert [each["class"] for each in mix] == ["thief", "thief", "thief", "cleric"]
    own = characters(game(), classes=["warrior"], stats=[9, 16, 11, 13, 12, 7])[0]
    assert list(own["stats"].values()) == [9, 16, 11, 13, 12, 7]


@pytest.mark.parametrize(("variant", "classes"), [("black-hack", 4), ("boring-hack", 2), ("hammer-hack", 5)])
def test_a_party_has_every_class_before_any_repeats(variant, classes):
    for seed in range(10):
        party = data(hackpress.roll_party(game(variant), seed=seed, count=2 * classes))["characters"]
        assert len({each["class"] for each in party[:classes]}) == classes
        assert len({each["class"] for each in party[classes:]}) == classes
        assert len({each["name"] for each in party}) == len(party)


@pytest.mark.parametrize(
    ("variant", "wishes", "cause"),
    [
        ("black-hack", {"classes": ["theif"]}, "Did you mean 'thief'"),
        ("black-hack", {"classes": ["thief:x"]}, "after the colon"),
        ("black-hack", {"classes": ["thief:3"], "count": 2}, "--count is 2"),
        ("black-hack", {"level": 0}, "from 1 to 10"),
        ("black-hack", {"level": 11}, "from 1 to 10"),
        ("black-hack", {"count": 100_001}, "100,000"),
        ("black-hack", {"stats": [9, 9]}, "needs 6 numbers"),
        ("grimmer-hack", {"classes": ["thief"]}, "no classes"),
    ],
)
def test_a_bad_wish_is_refused(variant, wishes, cause):
    with pytest.raises(hackpress.OptionError, match=cause):
        hackpress.roll_characters(game(variant), **wishes)
