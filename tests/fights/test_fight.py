"""Each counted rule, pinned with scripted dice. The character has STR 12, DEX 14, 8 HP and d6 damage."""

import pytest
from fights.arena import Bout, item

from hackpress.model.character import Feature, Specialty

SAVES, DEALER = "black-hack armor-saves", "black-hack death-dealer"
BORING, GRIMMER = "boring-hack", "grimmer-hack"
SWORD = "arming-sword"


def sword(**own):
    return item(SWORD, **own)


@pytest.mark.parametrize(
    ("own", "dice", "dealt"),
    [
        ({}, "d20:11 d6:4", 4),
        ({}, "d20:12", 0),
        ({"stats": {"STR": 1}}, "d20:1 d6:4", 8),
        ({"stats": {"STR": 30}}, "d20:20", 0),
        ({"gear": []}, "d20:5 d4:3", 3),
        ({"values": {"damage": "2d4"}}, "d20:5 d4:3 d4:2", 5),
        ({"gear": ["greatsword"]}, "d20:9 d6:4", 6),
        ({"gear": ["greatsword"]}, "d20:10", 0),
        ({"gear": ["greatsword"]}, "d20:1 d6:4", 12),
        ({"gear": [SWORD, sword(bonus=2)], "values": {"damage": "2d4"}}, "d20:13 d4:1 d4:1", 6),
        ({"gear": ["mace"], "class_": "thief"}, "d20:1 d20:12", 0),
        ({"gear": [SWORD, "chain"], "class_": "thief"}, "d20:6", 0),
        ({"gear": [SWORD, "chain"], "class_": "thief"}, "d20:5 d6:1", 1),
        ({"level": 3, "features": ["extra-attacks"]}, "d20:5 d6:1 d20:19 d20:5 d6:2", 3),
        ({"creature": "boar"}, "d20:10", 0),
        ({"creature": "boar"}, "d20:9 d6:5", 3),
        ({"creature": "boar", "level": 5}, "d20:12", 0),
        ({"creature": "boar"}, "d20:1 d6:5", 8),
        ({"gear": [SWORD, "longbow"], "stats": {"DEX": 18}, "allies": 1}, "d20:15 d6:1", 3),
        ({"gear": [SWORD, "longbow"], "stats": {"DEX": 18}}, "d20:11 d6:1", 1),
        ({"gear": [SWORD, "sling"], "stats": {"DEX": 12}, "allies": 1}, "d20:12", 0),
        ({"gear": [SWORD, "longbow"], "stats": {"DEX": 8}, "allies": 1}, "d20:11 d6:1", 1),
        ({"gear": ["longbow"]}, "d20:11 d4:1", 1),
        ({"creature": "shadow", "level": 3}, "", 0),
        ({"creature": "shadow", "level": 3, "gear": [sword(silver=True)]}, "", 0),
        ({"creature": "shadow", "level": 3, "gear": ["greatsword", sword(magic=True)]}, "d20:5 d6:3", 2),
        ({"creature": "wight", "level": 3, "gear": [sword(silver=True)]}, "d20:5 d6:3", 1),
        ({"creature": "wight", "level": 3, "gear": [sword(magic=True)]}, "d20:5 d6:3", 2),
        ({"creature": "werewolf", "gear": [sword(bonus=3)]}, "", 0),
        ({"creature": "werewolf", "gear": [sword(silver=True)]}, "d20:5 d6:4", 1),
        ({"creature": "stone-golem", "gear": [sword(bonus=1)]}, "", 0),
        ({"creature": "stone-golem", "gear": [sword(bonus=2)]}, "d20:1 d6:6", 6),
    ],
)
def test_an_attack(own, dice, dealt):
    assert Bout(**own).attack(dice) == [dealt]


@pytest.mark.parametrize(
    ("own", "dice", "left"),
    [
        ({}, "d20:11", 8),
        ({}, "d20:12 d4:3", 5),
        ({"stats": {"STR": 30}}, "d20:20 d4:3", 2),
        ({"gear": ["leather"]}, "d20:20 d4:3", 6),
        ({"gear": [item("leather", magic=True)]}, "d20:20 d4:4", 8),
        ({"gear": ["greatsword", sword(bonus=1)]}, "d20:12 d4:1", 7),
        ({"gear": ["greatsword"]}, "d20:11", 8),
        ({"gear": ["chain"], "class_": "thief"}, "d20:6 d4:4", 8),
        ({"gear": ["longbow"], "stats": {"DEX": 18}, "allies": 1}, "d2:1 d20:12 d4:1", 7),
        ({"creature": "boar"}, "d20:10 d4:1 d4:2", 5),
        ({"creature": "manes-demon"}, "d20:15 d2:1 d20:3 d20:15 d4:2", 5),
        ({"creature": "deadly-centipede", "gear": ["plate"]}, "d20:15 d20:10", 0),
        ({"creature": "deadly-centipede"}, "d20:15 d20:9", 8),
        ({"creature": "ghoul"}, "d20:15 d3:1 d20:9", 0),
        ({"creature": "carrion-creeper"}, "d20:15 d20:15 d20:8 " + "d20:2 " * 5, 7),
        ({"creature": "basilisk", "level": 6}, "d20:10", 0),
        ({"creature": "basilisk", "level": 6}, "d20:9 d20:2", 8),
    ],
)
def test_a_defense(own, dice, left):
    assert Bout(**own).defend(dice) == left


def test_initiative_is_rolled_once_and_without_the_powerful_foe():
    outcome = Bout(creature="wolf").play("d8:1 d8:1  d20:13  d20:19 d20:2  d20:2 d6:3")
    assert outcome == (True, False, 2)
    assert Bout().play("d8:1  d20:14  d20:20 d4:4") == (False, True, 1)


def test_a_fight_that_passes_100_rounds_is_lost():
    assert Bout().play("d8:1 d20:2 " + "d20:19 d20:2 " * 100) == (False, False, 100)


def test_each_play_starts_afresh():
    bout = Bout(gear=[SWORD, "gambeson"])
    for _ in range(2):
        assert bout.play("d8:1 d20:19  d20:20 d4:4 d20:19  d20:15 d4:1 d20:19  d20:15 d4:1") == (
            False,
            True,
            3,
        )


def test_characters_attack_the_foe_with_the_least_left():
    bout = Bout(left=[1, 1], level=2, features=["extra-attacks"])
    assert bout.play("d8:7 d8:2  d20:2  d20:2 d6:2 d20:2 d6:6  d20:2  d20:2 d6:1") == (True, False, 2)


def test_a_foe_picks_anew_when_its_target_falls():
    bout = Bout(creature="manes-demon", allies=1, values={"hp": 1})
    assert bout.defend("d2:1 d20:15 d2:1  d20:15 d2:2  d20:2") == 0
    assert bout.fight.heroes[1].health_left == 6


def test_armor_points_are_used_up():
    bout = Bout(gear=["leather", "small-shield"])
    assert [bout.defend("d20:15 d4:4") for _ in range(3)] == [8, 6, 2]
    bout = Bout(creature="boar")
    assert [bout.attack("d20:5 d6:3") for _ in range(2)] == [[1], [3]]


def test_a_shield_is_sundered_only_to_stay_standing():
    bout = Bout(gear=["small-shield", "gambeson"], features=["shield-sunder"], values={"hp": 3})
    assert bout.defend("d20:15 d4:1") == 3
    assert bout.defend("d20:20 d4:4") == 3
    assert bout.defend("d20:15 d4:3") == 2, "the suit's points were kept, and the shield's lost"
    assert bout.defend("d20:15 d4:2") == 0
    assert Bout(features=["shield-sunder"]).defend("d20:20 d4:4") == 0


def test_healing_comes_once_just_before_the_blow_that_would_fell():
    bout = Bout(features=["second-wind"])
    assert bout.defend("d20:20 d4:3") == 2
    assert bout.defend("d20:15 d4:3 d8:8") == 5, "no higher than the maximum"
    assert bout.defend("d20:20 d4:3") == 0
    assert Bout(features=["second-wind"]).defend("d20:20 d4:4") == 0


def test_a_saving_point_cancels_a_whole_hit():
    bout = Bout(SAVES, gear=["leather", "large-shield"])
    assert [bout.defend("d20:20 d4:3") for _ in range(3)] == [8, 8, 2]
    bout = Bout(SAVES, "wolf")
    assert [bout.attack("d20:5 d6:6") for _ in range(2)] == [[0], [6]]


def test_no_point_is_spent_on_a_hit_without_damage():
    bout = Bout(SAVES, "deadly-centipede", gear=["leather"])
    bout.defend("d20:15 d20:2")
    assert bout.hero.armor_left == [1]


@pytest.mark.parametrize(
    ("own", "shown", "left"),
    [
        ({}, 5, 47),
        ({}, 6, 50),
        ({"gear": [SWORD]}, 5, 50),
        ({"creature": "wolf"}, 5, 50),
        ({"creature": "wight", "foe": {"hd": 1}}, 5, 50),
    ],
)
def test_shield_bash(own, shown, left):
    bout = Bout(SAVES, level=3, features=["shield-bash"], **{"gear": ["small-shield"]} | own)
    bout.defend(f"d20:{shown}")
    assert bout.foes[0].health_left == left


def test_a_bashed_foe_falls_and_loses_its_other_attacks():
    bout = Bout(SAVES, "manes-demon", left=[1], features=["shield-bash"], gear=["small-shield"])
    bout.defend("d20:2")
    assert not bout.fight.foes


def test_mighty_blows_wait_for_hits_that_armor_does_not_cancel():
    twice = Feature(id="strike-mighty-blow", name="Strike Mighty Blow", times=2)
    bout = Bout("hammer-hack", "wolf", features=[twice])
    rolls = ["d20:19", "d20:5 d6:6", "d20:5 d6:2 d6:5", "d20:5 d6:4 d6:1", "d20:5 d6:1"]
    assert [bout.attack(dice)[0] for dice in rolls] == [0, 0, 5, 4, 1]
    archer = Bout("hammer-hack", features=[twice], gear=["sling"], allies=1)
    assert archer.attack("d20:5 d6:2") == [2]


def test_death_dealer_splits_its_pool_with_one_roll_a_target():
    own = {"level": 4, "features": ["death-dealer", "extra-attacks"]}
    assert Bout(DEALER, left=[3, 7, 9], **own).attack("d20:5 d6:3 d20:19 d20:5 d6:2") == [3, 0, 2]
    assert Bout(DEALER, left=[3, 20], **own).attack("d20:19 d20:5 d6:1 d6:2 d6:3") == [0, 6]
    assert Bout(DEALER, gear=[sword(bonus=1)], **own).attack("d20:5" + " d6:1" * 4) == [8]
    assert Bout(DEALER, features=["death-dealer"], values={"damage": "d8"}).attack("d20:5 d6:2") == [2]


def test_death_dealer_spends_one_die_on_a_saving_point():
    bout = Bout(f"{SAVES} death-dealer", "wolf", left=[9, 9], level=3, features=["death-dealer"])
    bout.foes[1].armor_left = [0]
    assert bout.attack("d20:5 d6:6 d20:5 d6:2 d6:3") == [0, 5]


def test_a_vitality_die_steps_down_and_out():
    bout = Bout("black-hack vitality-die", gear=["gambeson"])
    rolls = ["d4:2", "d4:2 d8:6", "d4:2 d8:7", "d4:1 d6:6", "d4:4 d4:1"]
    assert [bout.defend(f"d20:15 {dice}") for dice in rolls] == [3, 3, 2, 1, 0]


def test_healing_gives_back_a_vitality_step():
    bout = Bout("black-hack vitality-die", features=["second-wind"], values={"vitality_die": "d6"})
    assert [bout.defend(f"d20:15 d4:4 {die}:4") for die in ("d6", "d4", "d4")] == [1, 1, 0]


def test_only_a_shield_saves_from_vitality_out():
    bout = Bout("black-hack vitality-out", features=["second-wind", "shield-sunder"], gear=["small-shield"])
    assert [bout.defend("d20:15 d4:4 d8:8") for _ in range(2)] == [1, 0]


def test_the_tide_is_figured_afresh_each_round_after_armor():
    bout = Bout("black-hack tide-of-battle", gear=[SWORD, "gambeson"])
    bout.round("d20:5 d6:1  d20:15 d4:2")
    bout.round("d20:12 d6:1  d20:12 d4:2")  # Ahead: a 12 hits, and defense is no easier.
    bout.round("d20:11  d20:2")  # Behind: an 11 misses.
    bout.round("d20:12  d20:2")
    bout.round("d20:11 d6:1  d20:2")
    assert (bout.hero.health_left, bout.foes[0].health_left) == (6, 47)


def test_without_the_module_there_is_no_tide():
    bout = Bout()
    bout.round("d20:5 d6:6  d20:2")
    assert bout.attack("d20:12") == [0]


@pytest.mark.parametrize(
    ("own", "dice", "wounds"),
    [
        ({}, "d20:11 d6:4 d8:3 d8:3", 1),
        ({}, "d20:11 d6:4 d8:4 d8:5", 0),
        ({}, "d20:1 d6:4 d8:3 d8:3", 1),
        ({"foe": {"wears": ("chain",)}}, "d20:5 d6:4 d8:5", 0),
        ({"foe": {"wears": ("chain",)}}, "d20:5 d6:4 d8:4 d8:1 d8:1", 1),
        ({"foe": {"wears": ("chain",)}}, "d20:1 d6:4 d8:1 d8:1", 1),
        ({"gear": ["greatsword"]}, "d20:8 d4:3 d8:8 d8:7 d8:7", 1),
        ({"gear": ["greatsword"]}, "d20:8 d4:4", 0),
        ({"gear": [sword(bonus=1)], "values": {"body_dice": "2d6"}}, "d20:12 d6:4 d6:4 d8:4 d8:4", 2),
        ({"gear": [SWORD, "chain"], "class_": "expert"}, "d20:2 d20:12", 0),
    ],
)
def test_dice_against_dice(own, dice, wounds):
    assert Bout(BORING, "wolf", left=[2], **own).attack(dice) == [wounds]


@pytest.mark.parametrize(
    ("own", "dice", "left"),
    [
        ({"gear": ["greatsword"]}, "d20:8 d4:4 d8:2 d6:1", 0),
        ({"gear": ["plate"]}, "d20:20 d8:2 d6:1", 0),
        ({"gear": ["chain"], "class_": "expert"}, "d20:2 d20:12 d8:2 d8:3", 1),
        ({"gear": [item("leather", magic=True)]}, "d20:15 d8:2 d8:3", 1),
        ({"gear": ["small-shield"], "features": ["shield-sunder"]}, "d20:15 d8:8 d4:3 d6:1", 1),
        ({"creature": "carrion-creeper"}, "d20:15 d8:1 d6:1 d20:10", 0),
    ],
)
def test_dice_against_a_character(own, dice, left):
    assert Bout(BORING, left=[1], **own).defend(dice) == left


def test_wounded_dice_deal_no_damage():
    bout = Bout(BORING, "wolf", left=[2], values={"body_dice": "2d6"})
    assert bout.defend("d20:15 d8:8 d8:1 d6:1 d6:1") == 1
    assert bout.attack("d20:5 d6:6 d8:1 d8:1") == [1]
    assert bout.defend("d20:15 d8:1 d6:1") == 1


def test_armor_dice_wear_down_to_nothing():
    bout = Bout(BORING, left=[1], gear=["leather", "small-shield"], features=["shield-sunder"])
    rolls = ["d4:3 d6:2", "d4:2 d4:3", "d4:2"]
    assert [bout.defend(f"d20:15 d8:1 {dice}") for dice in rolls] == [1, 1, 1]
    assert bout.defend("d20:15 d8:2 d6:1") == 0, "a shield that is worn away can't be sundered"


def test_initiative_each_round_gives_two_turns_or_none():
    rounds = ["d20:1 d20:19 d20:2 d20:19", "d20:20 d20:2", "d20:14 d20:2 d20:19", "d20:13 d20:5 d6:2 d8:1"]
    assert Bout(BORING).play(" ".join(rounds)) == (True, False, 4)


def specialty(name, stat, level=1):
    return {"specialties": (Specialty(name=name, stat=stat, level=level),)}


@pytest.mark.parametrize(
    ("own", "dice", "wounds"),
    [
        ({}, "d100:35 d6:2", 3),
        ({}, "d100:36", 0),
        ({}, "d100:1 d6:2", 3),
        ({"creature": "ogre"}, "d100:35 d6:4", 2),
        ({"creature": "ogre"}, "d100:35 d6:1", 0),
        ({"gear": []}, "d100:35 d6:2", 1),
        ({"gear": [sword(bonus=1)]}, "d100:35 d6:2", 4),
        (specialty("Dueling", "CS"), "d100:40 d6:2", 3),
        (specialty("Two-handed weapons", "CS"), "d100:36", 0),
        (specialty("Dueling", "CS", 3), "d100:50 d6:2 d100:51", 3),
        (specialty("Unarmed", "CS", 6), "d100:65 d6:2 d100:66 d100:66", 1),
        ({"gear": [SWORD, "longbow"], "allies": 1}, "d100:30 d6:2", 4),
    ],
)
def test_a_percentile_attack(own, dice, wounds):
    assert Bout(GRIMMER, **own).attack(dice) == [wounds]


@pytest.mark.parametrize(
    ("own", "dice", "left"),
    [
        ({}, "d100:26", 3),
        ({}, "d100:25 d6:3", 1),
        ({"stats": {"CS": 49, "DS": 90}}, "d100:25 d6:3", 2),
        ({"gear": ["gambeson", "small-shield"]}, "d100:25 d6:4", 2),
        ({"creature": "ghoul"}, "d100:5 d6:1 d100:31", 0),
        ({"creature": "ghoul", **specialty("Unarmored", "DS")}, "d100:5 d6:1 d100:35", 3),
        (
            {"creature": "ghoul", "gear": ["leather"], **specialty("Light armor", "DS")},
            "d100:5 d6:1 d100:35",
            3,
        ),
        (
            {"creature": "ghoul", "gear": ["chain"], **specialty("Light armor", "DS")},
            "d100:5 d6:1 d100:35",
            0,
        ),
    ],
)
def test_a_creature_rolls_its_own_attack(own, dice, left):
    assert Bout(GRIMMER, **own).defend(dice) == left


def test_the_highest_attribute_acts_first_and_characters_win_ties():
    assert Bout(GRIMMER, stats={"SS": 25}).play("d100:5 d6:6").won
    assert not Bout(GRIMMER, stats={"SS": 24}).play("d100:5 d6:6").won


def test_the_side_with_the_tide_has_ten_more_to_hit():
    bout = Bout(f"{GRIMMER} tide-of-battle")
    bout.round("d100:5 d6:1  d100:99")
    bout.round("d100:45 d6:1  d100:26")
    bout.round("d100:46  d100:5 d6:2")
    bout.round("d100:36  d100:35 d6:2")
    assert (bout.hero.health_left, bout.foes[0].health_left) == (1, 46)


def test_the_tide_counts_wounded_dice():
    bout = Bout(f"{BORING} tide-of-battle", "wolf", left=[2])
    bout.round("d20:5 d6:2 d8:1 d8:8  d20:15 d8:6 d6:6")
    assert bout.attack("d20:12 d6:2 d8:1") == [1]
