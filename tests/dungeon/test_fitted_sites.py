"""A site that is rolled for a party."""

from collections import Counter
from functools import cache

import pytest
from dungeon.sites import foes, rules_for

from hackpress import OptionError, load_rules, render, reroll, roll_dungeon, roll_party

RULES = rules_for("black-hack")


@cache
def fitted(seed, count, level, **options):
    party = roll_party(RULES, seed="fit", count=count, level=level)
    return roll_dungeon(RULES, seed=seed, party=party, **options)


def words(*sites):
    return Counter(foe.threat.word for each in sites for foe in foes(each))


@pytest.mark.slow
@pytest.mark.parametrize(("count", "level"), [(6, 7), (3, 1)])
def test_four_fights_in_ten_are_easy_and_one_or_two_deadly(count, level):
    sites = [fitted(seed, count, level) for seed in "abc"]
    mix = words(*sites)
    assert 0.3 <= mix["easy"] / mix.total() <= 0.5 and not mix["flee"]
    assert all(words(each)["deadly"] in (1, 2) for each in sites)


def test_a_deadly_fight_shows_its_danger_first():
    dungeon = fitted("a", 3, 1, rooms=5, threat="deadly")
    deadly = [foe for foe in foes(dungeon) if foe.threat.word == "deadly"]
    printed = render(dungeon, "md")
    assert len(deadly) >= 3 and dungeon.rooms[0].encounter not in deadly
    assert all(foe.sign for foe in deadly) and printed.count("Warning") == len(deadly)
    ways_in = [way for room in dungeon.rooms if room.encounter in deadly for way in room.exits]
    assert printed.count("(warning)") == len(ways_in) > 0


def test_an_easy_site_stays_easy_through_a_reroll():
    dungeon = fitted("a", 3, 1, rooms=5, threat="easy")
    for each in (dungeon, reroll(dungeon, "stocking", rules=RULES)):
        assert set(words(each)) == {"easy", "risky"} and words(each)["easy"] > words(each)["risky"]


def test_a_threat_needs_a_party_and_a_word():
    with pytest.raises(OptionError, match="needs a party"):
        roll_dungeon(RULES, threat="easy")
    with pytest.raises(OptionError, match="easy"):
        fitted("a", 3, 1, threat="mild")


def test_nothing_at_the_entrance_needs_a_weapon_that_the_party_lacks(tmp_path):
    (tmp_path / "rules.toml").write_text('[themes.salt-mine]\ncreatures = ["wight", "shadow"]')
    rules = load_rules("black-hack", [tmp_path])
    dungeon, met = roll_dungeon(rules, seed="e", rooms=3, theme="salt-mine"), []
    for _ in range(30):
        dungeon = reroll(dungeon, "room", indexes=[1], rules=rules)
        met += filter(None, [dungeon.rooms[0].encounter])
    assert dungeon.holder == "wight" and len(met) > 4
    assert not any(special.needs for foe in met for special in foe.specials)
