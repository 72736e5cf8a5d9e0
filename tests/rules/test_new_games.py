"""The second edition and the Black Sword Hack, against their rules as written out again here."""

from collections import Counter
from functools import cache
from math import sqrt

import icepool
import pytest
from rules.games import characters, data, encounters, game, text

import hackpress

MANY = 2000
SWORD = "black-sword-hack"
# A suit's AV, the rest of the kit, and the least and most coins.
KITS = {
    "warrior": [(2, {"large-shield", 1}, 2, 12), (2, {"helm", 2}, 4, 24)],
    "thief": [(2, {"short-sword", "forged-coins"}, 2, 16), (1, {"short-bow", "arrows"}, 3, 18)],
    "cleric": [(2, {"small-shield", "flail"}, 2, 16), (1, {"maul"}, 0, 0)],
    "wizard": [(1, {"staff", "short-sword"}, 2, 16), (1, {"dagger"}, 4, 24)],
}
FIRST_SPELLS = {
    "wizard": ("Charm,Magic Missile,Light,Shield,Sleep,Detect Magic,Knock,Web", {5, 6, 7, 8}),
    "cleric": (
        "Cure Light Wounds,Detect Evil,Light,Protection from Evil,Purify Food and Drink,Bless,Find "
        "Traps,Hold Person",
        {3, 4, 5, 6},
    ),
}
BACKGROUNDS = {
    "barbarian": "berserker STR,chieftain STR,herbalist INT,hunter DEX,raider STR,scout WIS,shaman WIS,"
    "storyteller CHA,survivor CON,wildling CON",
    "civilised": "bodyguard CON,bookworm INT,diplomat CHA,inventor INT,legionnaire STR,sophist CHA,"
    "street-urchin DEX,surgeon INT,sword-master DEX",
    "decadent": "assassin DEX,changeling CHA,forbidden-knowledge INT,pit-fighter STR,snake-blood CON,"
    "vicious STR,warlock CHA",
}
STAT_OF = {origin: dict(each.split() for each in listed.split(",")) for origin, listed in BACKGROUNDS.items()}
ANY_STAT_OF = {key: stat for listed in STAT_OF.values() for key, stat in listed.items()}
GRANTS = {"shaman": "spirit", "warlock": "demon", "changeling": "faerie-tie", "inventor": "marvel"}


@cache
def crowd(variant, level=1):
    return characters(game(variant), seed="legal", count=MANY if level == 1 else 200, level=level)


def of_group(character, group):
    return {each["id"] for each in character["features"] if each.get("group") == group}


def assert_follows(counts, die):
    total = counts.total()
    assert set(counts) <= set(die.outcomes())
    for outcome in die.outcomes():
        exact = float(die.probability(outcome))
        assert counts[outcome] / total == pytest.approx(exact, abs=4 * sqrt(exact * (1 - exact) / total))


@pytest.mark.slow
def test_a_new_second_edition_character_has_a_kit_and_buys_nothing():
    gear_rules, taken = game("black-hack-2").rulebook.gear, Counter()
    for each in crowd("black-hack-2"):
        gear = [item for item in each["gear"] if not item.get("magic")]
        held = {item["id"] for item in gear} | {item.get("hands") for item in gear}
        (suit,) = [gear_rules[item["id"]].av for item in gear if item["kind"] == "armor"]
        (kit,) = [kit for kit in KITS[each["class"]] if kit[0] == suit and kit[1] <= held]
        taken[each["class"], KITS[each["class"]].index(kit)] += 1
        assert kit[2] <= each["coins"] == each["purse"] <= kit[3] and not any(item["paid"] for item in gear)
        assert {"keepsake", "torches", "preserved-rations"} <= held and len(of_group(each, "career")) == 1
        assert (
            sum(item["quantity"] * gear_rules[item["id"]].slots for item in gear if item["id"] in gear_rules)
            <= each["stats"]["STR"] + 2
        )
        assert (len(gear) < len(each["gear"])) == (each["class"] == "wizard" and each["values"]["hp"] == 1)
    assert len(taken) == 8 and min(taken.values()) > MANY / 8 * 0.75


@pytest.mark.parametrize("name", FIRST_SPELLS)
@pytest.mark.parametrize("variant", ["black-hack-2", "hammer-hack"])
def test_a_caster_starts_with_the_first_spells_and_casts_from_memory(variant, name):
    listed, sizes = FIRST_SPELLS[name]
    books = [each["spells"] for each in characters(game(variant), classes=[name], count=60)]
    assert {len(book) for book in books} == sizes
    assert {spell["name"] for book in books for spell in book} == set(listed.split(","))
    sheet = text(hackpress.roll_characters(game(variant), seed="m", classes=[name], level=4))
    assert "Memorize 4 a day, of level 4 at most" in sheet and "slot" not in sheet.split("## Gear")[0]
    for each in characters(game(variant), classes=[name], count=20, level=4):
        assert {spell["level"] for spell in each["spells"]} == {1, 2, 3, 4}


@pytest.mark.slow
def test_later_levels_bring_a_purse_that_buys_better_armor():
    warriors = [
        each for each in crowd("black-hack-2", 10) if each["class"] == "warrior" and each["purse"] > 900
    ]
    assert len(warriors) > 10
    for each in warriors:
        assert [item["id"] for item in each["gear"] if item["kind"] == "armor"] in (["chain"], ["plate"])
        assert each["coins"] + sum(item["paid"] for item in each["gear"]) == each["purse"]


def test_the_second_editions_sheet_and_foes():
    rules = game("black-hack-2")
    sheet = text(
        hackpress.roll_characters(rules, seed="s", classes=["warrior"], level=3, choose=["Two-hander"])
    )
    for phrase in (
        "roll +d4 | 3d6 pool + d4",
        "Helm AV 1 ☐",
        "Shield Bash",
        "Favors STR and DEX",
        "lost for good",
    ):
        assert phrase in sheet
    assert "Second wind" not in sheet and "Onslaught" not in sheet
    assert "HD 3 · AP 2 · damage 2d4" in text(hackpress.roll_encounters(rules, seed="s", creature="boar"))


@pytest.mark.parametrize(("variant", "die"), [("black-hack-2", 2 @ icepool.d6), (SWORD, icepool.d20)])
@pytest.mark.slow
def test_reactions_follow_their_dice(variant, die):
    met = [each["reaction"] for each in encounters(game(variant), creature="goblin", count=1000)]
    assert_follows(Counter(each[0]["roll"] for each in met), die)
    assert all(one["text"] for each in met for one in each)
    assert all(len(each) == (2 if variant != SWORD and each[0]["roll"] == 10 else 1) for each in met)


@pytest.mark.slow
def test_black_sword_stats_follow_the_exact_odds():
    assert_follows(
        Counter(stat for each in crowd(SWORD) for stat in each["rolled"].values()), 2 @ icepool.d6 // 2 + 7
    )
    assert_follows(Counter(each["origin"] for each in crowd(SWORD)), icepool.Die(list(BACKGROUNDS)))


@pytest.mark.slow
def test_black_sword_weapons_and_armor_follow_the_exact_odds():
    free = [each for each in crowd(SWORD) if not of_group(each, "background") & {"hunter", "sword-master"}]
    weapons = Counter(
        sum(item["quantity"] for item in each["gear"] if item["kind"] == "weapon") for each in free
    )
    assert_follows(weapons, 2 @ (icepool.d10 < 10))
    for origin, coins in (("barbarian", 25), ("civilised", 50), ("decadent", 100)):
        some = [each for each in crowd(SWORD) if each["origin"] == origin]
        assert {each["purse"] for each in some} == {coins}
        assert_follows(Counter(each["coins"] < coins for each in some), icepool.d6 * 10 <= coins)


@pytest.mark.parametrize("level", [1, 5, 10])
@pytest.mark.slow
def test_black_sword_characters_are_legal(level):
    gear_rules = game(SWORD).rulebook.gear
    for each in crowd(SWORD, level):
        backgrounds, gifts, stats = of_group(each, "background"), of_group(each, "gift"), each["stats"]
        assert len(backgrounds) == 3 and len(backgrounds & STAT_OF[each["origin"]].keys()) >= 2
        assert len(backgrounds & {"berserker", "inventor", "assassin"}) <= 1
        gains = Counter(stats) - Counter(each["rolled"]) - Counter(ANY_STAT_OF[key] for key in backgrounds)
        assert (
            sum(stats.values()) - sum(each["rolled"].values()) - 3
            == gains.total()
            == {1: 0, 5: 3, 10: 6}[level]
        )
        assert max(stats.values()) <= 18 and len(gifts) == {1: 0, 5: 2, 10: 4}[level]
        sizes = ("vicious" in backgrounds) + ("bloodlust" in gifts)
        assert each["values"] == {
            "hp": stats["CON"] + min(level, 9) - 1,
            "damage": f"d{6 + 2 * sizes}",
            "unarmed": f"d{4 + 2 * sizes + (2 if 'pit-fighter' in backgrounds else 0)}",
            "usage_dice": {"doom": "d8" if level == 10 else "d6"},
        }
        for background, group in GRANTS.items():
            assert len(of_group(each, group)) == (2 if background in backgrounds else 0)
        spells = 4 * ("forbidden-knowledge" in backgrounds) + 2 * (
            "silversmith-sorcerer" in of_group(each, "faerie-tie")
        )
        assert len({spell["name"] for spell in each["spells"]}) == spells
        assert len(of_group(each, "language")) == (4 if "diplomat" in backgrounds else 2)
        assert ("spirit-alliance" not in gifts or "shaman" in backgrounds) and (
            "dark-revelation" not in gifts or spells
        )
        tags = {tag for item in each["gear"] for tag in gear_rules[item["id"]].tags}
        assert ("hunter" not in backgrounds or "bow" in tags) and (
            "sword-master" not in backgrounds or "blade" in tags
        )


def test_the_black_sword_hacks_lists_are_whole():
    rules = game(SWORD)
    groups = Counter(each.group for each in rules.rulebook.features.values())
    assert groups == {
        "background": 26,
        "gift": 15,
        "demon": 13,
        "spirit": 9,
        "faerie-tie": 12,
        "marvel": 15,
        "language": 10,
    }
    assert len(rules.rulebook.spells["sorcery"]) == 41
    assert [len(rules.tables.find(f"birthplaces-{origin}").rows) for origin in BACKGROUNDS] == [20] * 3


@pytest.mark.parametrize(
    ("creature", "line", "hp"),
    [
        ("wolf", "Level 2 · damage 5", 10),
        ("angry-peasant", "Level 1 · pitchfork 3", 5),
        ("stone-golem", "Level 10 · damage 13", 50),
        ("beast-folk-chief", "", None),
    ],
)
def test_black_sword_foes(creature, line, hp):
    card = hackpress.roll_encounters(game(SWORD), seed="f", creature=creature)
    (foe,) = card.encounters
    assert line in text(card) and set(foe.hp) == {hp or 5 * foe.hd + 2}  # Light armor adds 2.


def test_choosing_and_changing_backgrounds_moves_the_numbers_with_them():
    rules = game(SWORD)
    party = hackpress.roll_characters(
        rules, seed="c", choose=["background:Wildling", "Shaman", "Vicious", "Fire"]
    )
    (before,) = data(party)["characters"]
    assert before["origin"] == "barbarian" and "fire" in of_group(before, "spirit")
    (after,) = data(hackpress.edit(party, remove=["Wildling", "Shaman", "Vicious"], learn=["Warlock"]))[
        "characters"
    ]
    assert after["values"] == {
        "hp": before["values"]["hp"] - 1,
        "damage": "d6",
        "unarmed": "d4",
        "usage_dice": {"doom": "d6"},
    }
    assert after["stats"] == before["rolled"] | {"CHA": before["rolled"]["CHA"] + 1}
    assert (len(of_group(after, "spirit")), len(of_group(after, "demon"))) == (0, 2)
    with pytest.raises(hackpress.OptionError, match="can't take Assassin"):
        hackpress.roll_characters(rules, choose=["Berserker", "Raider", "Assassin"])
    raised = data(hackpress.level_up(party, choose=["CON"])[0])["characters"][0]
    assert raised["values"]["hp"] == before["values"]["hp"] + 2
    third = hackpress.level_up(hackpress.level_up(party)[0], choose=["Spirit alliance"])[0]
    assert of_group(data(third)["characters"][0], "gift") == {"spirit-alliance"}


@pytest.mark.parametrize("part", ["stats", "class", "gear", "hp", "spells", "details", "all"])
@pytest.mark.slow
def test_a_reroll_leaves_black_sword_characters_legal(part):
    party = hackpress.roll_characters(game(SWORD), seed="r", count=25, level=5)
    for each in data(hackpress.reroll(party, part))["characters"]:
        backgrounds = of_group(each, "background")
        assert len(backgrounds) == 3 and len(backgrounds & STAT_OF[each["origin"]].keys()) >= 2
        assert sum(each["stats"].values()) == sum(each["rolled"].values()) + 6
        assert each["values"]["hp"] == each["stats"]["CON"] + 4 and len(of_group(each, "gift")) == 2
        assert bool(each["spells"]) == bool(
            {"forbidden-knowledge", "silversmith-sorcerer"} & {one["id"] for one in each["features"]}
        )
        assert each["coins"] + sum(item["paid"] for item in each["gear"]) == each["purse"]
