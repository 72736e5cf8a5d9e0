import re
from collections import Counter

import pytest
from dungeon.sites import foes, raw, rules_for, site

from hackpress import OptionError, load_rules, maps, render, reroll, roll_dungeon, roll_party
from hackpress.chance import Stream
from hackpress.model.dungeon import current_plan
from hackpress.model.labels import Words
from hackpress.rolling.details import no_used_results
from hackpress.rolling.residents import Residents
from hackpress.rolling.room_types import plain_name
from support import VARIANTS

SITES = [
    ("a", "black-hack", {}),
    ("b", "boring-hack", {"level": 10, "habitat": "cave"}),
    ("c", "hammer-hack", {"level": 5, "rooms": 3, "habitat": "road"}),
    ("d", "grimmer-hack", {"level": 8, "rooms": 30, "habitat": "coast"}),
    ("e", "black-hack", {"rooms": 100}),
]


def hangs_together(dungeon):
    plan, world = current_plan(dungeon), rules_for(dungeon.variant).world
    assert maps.all_faults(plan) == []
    assert all(way.key for way in plan.passages if way.door == "locked")
    (prize,) = [room.prize for room in dungeon.rooms if room.prize]
    assert prize in dungeon.hook
    assert dungeon.wandering[0].creature == dungeon.holder
    assert any(room.encounter and room.encounter.creature == dungeon.holder for room in dungeon.rooms)
    theme = world.themes[dungeon.theme]
    chambers = {each.name: each for each in (*theme.entrances, *theme.rooms)}
    for room, shape in zip(dungeon.rooms, plan.rooms, strict=True):
        assert [(way.to, way.door) for way in room.exits] == [
            (way.to, way.door) for way in maps.exits(plan, room.id)
        ]
        has = {"creature": room.encounter, "trap": room.trap, "special": room.special}
        assert [kind for kind, thing in has.items() if thing] == [room.contents] * (room.contents != "empty")
        assert room.contents != "empty" or room.text or room.dressing
        assert not (room.special and room.loot)
        if room.text:
            assert shape.furniture in ("none", "rubble", "stalagmites", chambers[room.name].furniture)
        else:
            assert room.name == plain_name(shape, Words())
    named = [room.name for room in dungeon.rooms if room.text]
    assert len(named) == len(set(named))
    for foe in foes(dungeon):
        assert dungeon.level - 3 <= foe.hd <= dungeon.level + 2
        assert sum(each.number * each.hd for each in (foe, *foe.allies)) <= 2 * dungeon.level + 4


@pytest.mark.parametrize(("seed", "variant", "options"), SITES)
@pytest.mark.slow
def test_a_site_hangs_together_through_rerolls(seed, variant, options):
    dungeon, rules = site(seed, variant, **options), rules_for(variant)
    hangs_together(dungeon)
    assert {rumor.true for rumor in dungeon.rumors} == {True, False}
    assert not re.search(r"[{}]|\bNd\d", render(dungeon, "md"))
    for part in ("room", "stocking"):
        again = reroll(dungeon, part, rules=rules)
        hangs_together(again)
        assert (again.map, again.name, again.hook) == (dungeon.map, dungeon.name, dungeon.hook)
        assert [room.keys for room in again.rooms] == [room.keys for room in dungeon.rooms]
        assert again.rooms != dungeon.rooms and not again.is_untouched()


@pytest.mark.slow
def test_rooms_are_stocked_by_the_d6():
    dungeon, rooms = site("e", "black-hack", rooms=100), []
    for _ in range(20):
        dungeon = reroll(dungeon, "stocking", rules=rules_for("black-hack"))
        rooms += dungeon.rooms
    kinds, hoards = Counter(room.contents for room in rooms), Counter(r.contents for r in rooms if r.loot)
    for kind, in_six, hoards_in_six in (
        ("empty", 2, 1),
        ("creature", 2, 3),
        ("special", 1, 0),
        ("trap", 1, 2),
    ):
        assert kinds[kind] / len(rooms) == pytest.approx(in_six / 6, abs=0.035)
        assert hoards[kind] / kinds[kind] == pytest.approx(hoards_in_six / 6, abs=0.07)


def test_a_large_site_repeats_no_trap_special_or_key():
    rooms = site("e", "black-hack", rooms=100).rooms
    things = [thing.name for room in rooms for thing in (room.trap, room.special, *room.keys) if thing]
    assert len(things) == len(set(things)) > 30


@pytest.mark.parametrize(("level", "count"), [(3, ""), (4, "2"), (7, "2"), (8, "3")])
def test_traps_grow_with_the_level(level, count):
    effects = " ".join(room.trap.effect for room in site(rooms=40, level=level).rooms if room.trap)
    assert set(re.findall(r"(\d*)d\d+ damage", effects)) == {count}


def test_every_theme_has_holders_that_talk_at_every_level():
    rules = rules_for("black-hack")
    for theme in rules.world.themes.values():
        for level in range(1, 11):
            holder = Residents(rules.in_tone(theme.tone), theme, level, None, no_used_results()).pick_holder(
                Stream(level)
            )
            assert holder in theme.creatures and rules.world.creatures[holder].mind == "speaking"


def test_a_seed_gives_one_site_in_every_variant():
    assert raw(roll_dungeon(rules_for("black-hack"), seed="a")) == raw(site())
    assert (
        len({(each.map, each.name) for each in (site("a", game, rooms=4, tone="wry") for game in VARIANTS)})
        == 1
    )


def test_one_room_is_rerolled_alone():
    for index in (1, 5, 12):
        again = reroll(site(), "room", indexes=[index], rules=rules_for("black-hack"))
        assert [new.id for old, new in zip(site().rooms, again.rooms, strict=True) if old != new] == [index]
        assert again.wandering == site().wandering


@pytest.mark.parametrize(
    ("part", "indexes", "cause"),
    [
        ("room", [13], "from 1 to 12"),
        ("stocking", [2], "reroll 'room'"),
        ("rooom", [], "Did you mean 'room'"),
    ],
)
def test_a_bad_reroll_is_refused(part, indexes, cause):
    with pytest.raises(OptionError, match=cause):
        reroll(site(), part, indexes=indexes, rules=rules_for("black-hack"))


@pytest.mark.parametrize("wish", [{"rooms": 2}, {"rooms": 101}, {"level": 11}, {"habitat": "moon"}])
def test_a_bad_option_is_refused(wish):
    with pytest.raises(OptionError, match=next(iter(wish))):
        roll_dungeon(rules_for("black-hack"), **wish)


@pytest.mark.slow
def test_a_party_brings_its_level_and_a_rating_for_each_fight():
    rules = rules_for("black-hack")
    dungeon = roll_dungeon(rules, seed="p", rooms=3, party=roll_party(rules, seed="p", level=3))
    assert dungeon.level == 3
    assert all(foe.threat for foe in foes(dungeon) + foes(reroll(dungeon, "room", rules=rules)))
    assert render(dungeon, "md").count("% to win") == len(foes(dungeon))


def test_a_gms_own_theme_is_used(tmp_path):
    (tmp_path / "rules.toml").write_text(
        """
        [encounters]
        habitats = ["dungeon", "moon"]
        [themes.crater]
        habitats = ["moon"]
        names = ["The Crater"]
        was = ["A hole."]
        holders = ["The {creatures} dig."]
        hooks = ["Fetch {prize}."]
        prizes = ["the cheese"]
        true_rumors = ["It is deep."]
        false_rumors = ["It is warm."]
        keys = ["moon key"]
        creatures = ["goblin"]
        entrances = [{ name = "Rim", text = "Dust." }]
        rooms = [{ name = "Floor", text = "More dust.", size = "large", furniture = "rubble" }]
        dressing = ["A flag."]
        """
    )
    dungeon = roll_dungeon(load_rules("black-hack", [tmp_path]), seed="m", rooms=5, habitat="moon")
    assert (dungeon.name, dungeon.now, dungeon.hook) == (
        "The Crater",
        "The goblins dig.",
        "Fetch the cheese.",
    )
    assert dungeon.rooms[0].name == "Rim"
    boss, lair = dungeon.boss, dungeon.boss_room
    assert boss.name and boss.wants and boss.tactic and boss.deal and "{" not in boss.name
    assert (lair.prize, lair.encounter.creature) == ("the cheese", "goblin") and lair.prize_value > 0
