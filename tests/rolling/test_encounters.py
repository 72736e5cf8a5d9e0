"""Encounters and hoards: their sizes, their odds and their English."""

import re
from collections import Counter
from functools import cache

import pytest
from rules.games import HABITATS, VARIANTS, data, encounters, folder, game, text

import hackpress
from hackpress.rolling.draw import row_fits
from hackpress.words import lower_title, plural_of, with_article, with_indefinite


@cache
def dealt(variant="black-hack"):
    count = 40 if variant == "black-hack" else 6
    return [
        each
        for habitat in HABITATS
        for level in range(1, 11)
        for each in encounters(game(variant), f"{habitat}{level}", habitat=habitat, level=level, count=count)
    ]


def creatures():
    return [each for each in dealt() if each["kind"] == "creature"]


def is_unique(encounter):
    creature = game().world.creatures[encounter["creature"]]
    return "unique" in creature.tags or creature.number == "1"


@pytest.mark.slow
def test_creatures_suit_the_level_and_the_habitat():
    for each in creatures():
        level = each["level"]
        assert level - 3 <= each["hd"] <= level + 2
        assert 1 <= each["number"] <= (2 * level + 4) // each["hd"]
        assert each["habitat"] in game().world.creatures[each["creature"]].habitats
        assert all(each[key] for key in ("distance", "doing", "sign", "look", "wants"))


def test_naming_a_creature_lifts_the_range_and_leaves_at_least_one():
    met = encounters(game(), creature="Stone Golems", count=30)
    assert {(each["kind"], each["hd"], each["number"]) for each in met} == {("creature", 12, 1)}
    assert max(each["number"] for each in encounters(game(), creature="goblin", count=30)) == 6


@pytest.mark.slow
def test_one_in_six_is_a_distraction():
    events = [each for each in dealt() if each["kind"] == "distraction"]
    assert len(events) / len(dealt()) == pytest.approx(1 / 6, abs=0.025)
    assert all(each["text"] and each["sign"] for each in events)


def test_reactions():
    rolls = [[one["roll"] for one in each["reaction"]] for each in creatures()]
    firsts = Counter(each[0] for each in rolls)
    assert [firsts[roll] / len(rolls) for roll in range(1, 9)] == pytest.approx([1 / 8] * 8, abs=0.025)
    assert all(len(each) == 1 + (each[0] in (1, 6)) for each in rolls)
    assert {each[1] for each in rolls if len(each) > 1} == {2, 3, 4, 5, 7, 8}


def test_a_reaction_comes_ready_to_run():
    for each in creatures():
        for reaction in each["reaction"]:
            assert reaction["text"]
            if reaction["roll"] == 3:
                assert f"({reaction['goods']['value']} coin" in reaction["text"]
            if reaction["roll"] == 7 and is_unique(each) and ("allies" not in each or "hp" not in reaction):
                assert "hp" not in reaction and re.search("[Rr]oll a(nother)? creature", reaction["text"])
            elif reaction["roll"] == 7:
                assert len(reaction["hp"]) == reaction["number"] >= 1
                assert f"{reaction['number']} more " in reaction["text"]


def test_every_written_trade_names_its_goods():
    tables = game().tables
    rows = [row for name in tables.names() if name.startswith("reaction-") for row in tables.find(name).rows]
    trades = [row.cell("Then") for row in rows if row.cell("Next") == "trade"]
    assert len(trades) > 10
    assert [text for text in trades if not re.search(r"\{(goods|valuable|next)\}", text)] == []


def test_every_creature_has_a_fitting_row_in_each_table_wherever_it_is():
    tables = game().tables
    kinds = {(each.mind, each.tags, each.money, each.habitats) for each in game().world.creatures.values()}
    for mind, tags, money, habitats in kinds:
        names = ["activities", *(name for name in tables.names() if name.startswith(f"reaction-{mind}"))]
        for words in [
            {mind, habitat, company, *tags, *["money"] * money}
            for habitat in habitats
            for company in ("alone", "group")
        ]:
            for name in names:
                assert any(row_fits(row, words) for row in tables.find(name).rows), (name, words)


def test_loot_is_d6_coins_a_hit_die_and_something_more():
    coins = dice = 0
    for each in creatures():
        assert each["loot"]["items"]
        purses = [
            one for one in (each, *each.get("allies", ())) if game().world.creatures[one["creature"]].money
        ]
        if purses:
            rolled = sum(one["hd"] * one["number"] for one in purses)
            assert rolled <= each["loot"]["coins"] <= 6 * rolled
            coins, dice = coins + each["loot"]["coins"], dice + rolled
        else:
            assert each["loot"]["coins"] == 0
    assert coins / dice == pytest.approx(3.5, abs=0.08)
    assert not any(each["loot"]["coins"] for each in encounters(game(), creature="wolf", count=20))


@pytest.mark.parametrize("habitat", HABITATS)
def test_a_deck_repeats_nothing_while_unused_ones_remain(habitat):
    cards = encounters(game(), habitat=habitat, level=4, count=150, deck=True)
    for kind in ("creature", "distraction"):
        names = [each["name"] for each in cards if each["kind"] == kind]
        first_round = names[: len(set(names))]
        assert len(set(first_round)) == len(first_round) >= 6


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.slow
def test_grammar(variant):
    plurals = "|".join(each.plural for each in game().world.creatures.values() if each.plural != each.name)
    faults = re.compile(
        rf"\b1 (more )?({plurals}|coins|uses|Wounds|Moments|Ounces|rounds|BODY dice)\b"
        r"|\b[2-9] (coin|Wound|round)\b"
        r"|\ba (?!uni|one|use|usa|ewe)[aeiou]|\ban (?!hour|heir|hon|MS|SS|RS)[^aeiou\d]"
        r"|\b(a|an|the) (a|an|the)\b"
        r"|\ba (holy water|\w+ armor|arrows|torches)\b|[{}]|  | [,.]|[^.]\.\.(?!\.)",
        re.I,
    )
    texts = set()
    for each in dealt() if variant == "black-hack" else dealt(variant):
        texts |= {each.get(key, "") for key in ("doing", "sign", "look", "wants", "text")}
        texts |= {one["text"] for one in (*each["reaction"], *each.get("specials", ()))}
        assert all(one["text"][0].upper() == one["text"][0] for one in each["reaction"]), each["reaction"]
    assert [each for each in texts if faults.search(each)] == []


def test_articles_and_plurals():
    things = [
        "holy water",
        "leather armor",
        "rope, 50 ft",
        "ogre’s tooth",
        "ring, bent",
        "a used hanky",
        "arrows",
    ]
    assert list(map(with_indefinite, things)) == [
        *[
            "holy water",
            "leather armor",
            "a 50 ft rope",
            "an ogre’s tooth",
            "a ring, bent",
            "a used hanky",
            "arrows",
        ]
    ]
    nouns = ["unicorn", "hour", "Usage Die", "8 ft pole", "10 ft pole", "MS test", "STR test"]
    assert [with_article(each).split()[0] for each in nouns] == ["a", "an", "a", "an", "a", "an", "a"]
    names = ["Wolf", "Harpy", "Lizardman", "Shaman", "Leech", "Knight of Ash"]
    assert list(map(plural_of, names)) == [
        "Wolves",
        "Harpies",
        "Lizardmen",
        "Shamans",
        "Leeches",
        "Knights of Ash",
    ]
    plurals = {
        "Goblin Chief": "Goblin Chiefs",
        "Thief": "Thieves",
        "Caiman": "Caimans",
        "Merman": "Mermen",
        "Giant Mouse": "Giant Mice",
        "Musk Ox": "Musk Oxen",
        "Fox": "Foxes",
        "Feral Child": "Feral Children",
        "Goose": "Geese",
        "Mongoose": "Mongooses",
        "Sea Calf": "Sea Calves",
    }
    assert {name: plural_of(name) for name in plurals} == plurals
    assert lower_title("Rogue AI Drone") == "rogue AI drone"


@pytest.mark.parametrize("level", [1, 5, 10])
def test_hoards(level):
    hoards = data(hackpress.roll_loot(game(), seed="hoards", count=1000, level=level))["hoards"]
    worths = [each["coins"] + sum(item.get("value", 0) for item in each["items"]) for each in hoards]
    assert sum(worths) / 1000 == pytest.approx(100 * level, rel=0.03)
    magic = sum(any(item.get("magic") for item in each["items"]) for each in hoards)
    assert magic / 1000 == pytest.approx(0.10 + 0.05 * level, abs=0.05)
    assert all(each["coins"] >= 0 and each["items"] for each in hoards)
    assert all(("value" in item) != ("magic" in item) for each in hoards for item in each["items"])


@pytest.mark.parametrize(
    ("row", "creature", "numbers"),
    [
        ("2d4 Goblins", "goblin", range(2, 9)),
        ("An ogre", "ogre", [1]),
        ("WOLVES (3-5)", "wolf", [3, 4, 5]),
        ("Three harpies, arguing", "harpy", [3]),
        ("12 ghouls", "ghoul", [12]),
        ("Giant rats x2", "giant-rat", [2]),
    ],
)
def test_a_row_of_the_gms_table_finds_its_creature(tmp_path, row, creature, numbers):
    table = folder(tmp_path, met_md=f"| d1 | Met |\n|---|---|\n| 1 | {row} |\n") / "met.md"
    met = encounters(game(), table=table, count=80)
    assert {each["creature"] for each in met} == {creature}
    assert {each["number"] for each in met} == set(numbers)
    assert all(each["reaction"] and each["loot"]["items"] and each["hp"] for each in met)


def test_a_row_that_is_no_creature_becomes_a_text_and_is_named(tmp_path):
    table = folder(tmp_path, met_txt="1. Wolf tracks\n2. d4 boars\n") / "met.txt"
    with pytest.warns(hackpress.HackpressWarning, match="'Wolf tracks'"):
        deck = hackpress.roll_encounters(game(), seed="rows", table=table, count=2)
    assert {(each.kind, each.name) for each in deck.encounters} == {
        ("text", "Wolf tracks"),
        ("creature", "Boar"),
    }
    assert "Wolf tracks" in text(deck)


@pytest.mark.parametrize(
    ("wishes", "cause"),
    [({"habitat": "forrest"}, "Did you mean 'forest'"), ({"creature": "gobbling"}, "'goblin'")],
)
def test_an_unknown_name_gets_the_nearest(wishes, cause):
    with pytest.raises(hackpress.OptionError, match=cause):
        hackpress.roll_encounters(game(), **wishes)
