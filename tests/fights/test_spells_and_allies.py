"""Spells, parrying and mixed groups, a turn at a time."""

import pytest
from fights.arena import Bout, hero, item, party_of, rules_of
from msgspec.structs import replace

from hackpress.fights import make_foe, rate_fight
from hackpress.model.character import Specialty, Spell

MISSILE, SLEEP, CURE = (Spell(name=name, level=1) for name in ("Magic Missile", "Sleep", "Cure Light Wounds"))


def test_a_slot_lasts_until_the_test_after_casting_fails():
    bout = Bout(class_="conjurer", level=2, spells=(MISSILE,), gear=(), stats={"INT": 12})
    assert bout.attack("d20:10 d4:3 d4:4") == [7]
    assert bout.attack("d20:11 d4:1 d4:1") == [2]
    assert bout.attack("d20:11 d4:1 d4:2") == [3]
    assert bout.attack("d20:5 d4:2") == [2]  # Both slots are gone, so it is a punch.


def test_a_memorized_spell_is_harder_to_keep_the_second_time():
    bout = Bout("black-hack-2", class_="wizard", spells=(MISSILE,), gear=(), stats={"INT": 12})
    assert bout.attack("d20:3 d4:3") == [3]
    assert bout.attack("d20:3 d20:15 d4:4") == [4]
    assert bout.attack("d20:15") == [0]


def test_sleep_takes_the_weakest_who_fit_and_fail_to_resist():
    bout = Bout(creature="wolf", left=(9, 9, 9), class_="conjurer", spells=(SLEEP,), stats={"INT": 12})
    assert bout.attack("d20:2  d6:1 d6:1 d6:1 d6:2  d20:10 d20:11") == [9, 0, 0]
    mindless = Bout(left=(9,), foe={"mind": "mindless"}, class_="conjurer", spells=(SLEEP,))
    assert mindless.attack("d20:15") == [0]


def test_healing_brings_back_the_wounded_but_not_the_paralyzed():
    bout = Bout(class_="cleric", level=2, spells=(CURE,), gear=["mace"], allies=1)
    ally = bout.fight.heroes[1]
    ally.health_left = 1
    bout.defend("d2:2 d20:19 d4:3")
    assert bout.attack("d20:2 d8:5") == [0] and ally.health_left == 5 and ally in bout.fight.standing
    bout.defend("d2:2 d20:20 d4:3")
    ally.is_helpless = True
    assert bout.attack("d20:5 d6:4") == [4] and not ally.health_left


def test_an_effect_costs_a_magic_point_and_meets_resistance():
    own = {"specialties": (Specialty(name="Damage", stat="MS"),), "spells": (Spell(name="Vitriol", level=2),)}
    bout = Bout("grimmer-hack", gear=(), values={"magic_points": 1}, stats={"MS": 50}, **own)
    assert bout.attack("d100:50 d6:4") == [3 + 4 - 2]
    assert bout.attack("d100:36") == [0]


@pytest.mark.parametrize("names", ["black-hack", "black-hack-2"])
def test_casters_raise_a_partys_rating_and_their_other_spells_are_named(names):
    rules, party = rules_of(names), party_of(names, 6)
    party = [replace(each, spells=(*each.spells, MISSILE)) if each.spells else each for each in party]
    foe = make_foe(rules, "owlbear", 11)
    with_spells, without = (
        rate_fight(rules.saved, each, foe, fights=150, seed="s")
        for each in (party, [replace(one, spells=()) for one in party])
    )
    assert with_spells.win > without.win + 0.1 and "Other spells" in with_spells.not_counted


def test_anyone_may_parry_once_a_round_and_a_specialty_helps_in_its_armor():
    heavy = (Specialty(name="Heavy armor", stat="DS", level=2),)
    bout = Bout("grimmer-hack parry", left=(9, 9), gear=["arming-sword", "splint"], specialties=heavy)
    assert bout.defend("d100:5 d100:40") == 3
    assert bout.defend("d100:5 d6:6", foe=1) == 1
    assert bout.attack("d100:5 d100:25") == [0, 0]
    bout.fight.round += 1
    assert bout.attack("d100:5 d100:26 d6:1") == [2, 0]


def test_a_shield_helps_to_parry_until_it_breaks():
    bout = Bout(
        "black-sword-hack",
        gear=["rapier", "small-shield", "leather"],
        values={"hp": 20, "usage_dice": {"doom": "d6"}},
    )
    assert bout.defend("d20:19 d20:11") == 20
    assert bout.defend("d20:20 d20:20 d6:5") == 16  # Armor does not count.
    assert bout.defend("d20:14") == 13  # Dodging is better now.


def test_allies_fight_beside_the_leader_each_by_its_own_numbers():
    rules, party = rules_of(), [hero(rules_of(), level=2, values={"hp": 16})] * 5
    goblins, ogre = make_foe(rules, "goblin", 9), make_foe(rules, "ogre", 2)
    wins = [
        rate_fight(rules.saved, party, foe, fights=500, seed="a").win
        for foe in (goblins, ogre, replace(goblins, allies=(ogre,)), replace(ogre, allies=(goblins,)))
    ]
    assert min(wins[:2]) > wins[2] + 0.05 and wins[2] == pytest.approx(wins[3], abs=0.09)


def test_nobody_wastes_blows_on_an_ally_that_they_cannot_harm():
    rules = rules_of()
    foe = replace(make_foe(rules, "giant-rat", 1), allies=(make_foe(rules, "shadow", 1),))
    armed = hero(rules, level=9, values={"hp": 90}, gear=[item("arming-sword", magic=True)])
    assert (
        rate_fight(rules.saved, [hero(rules, level=9, values={"hp": 90})], foe, fights=20, seed="").win == 0
    )
    assert rate_fight(rules.saved, [armed, hero(rules)], foe, fights=20, seed="").win == 1
