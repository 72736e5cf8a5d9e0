"""The printed rules follow the mechanics, and a folder is told of what is wrong or idle in it."""

import json
import warnings
from itertools import product
from pathlib import Path

import pytest
from rules.games import characters, folder, game, text

import hackpress
from hackpress.rules.loading import _merge_layers

EXTENDS = 'extends = "black-hack"\n'
FORMAT_1 = Path(__file__).parents[1] / "fixtures" / "format-1"


def loaded(tmp_path, toml):
    """The rules, and the notes on them."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        return hackpress.load_rules(folder(tmp_path, rules_toml=toml)), [str(each.message) for each in caught]


def printed_rules(rules):
    return " ".join(f"{rule.name}: {rule.text}" for rule in rules.rulebook.reference.values())


@pytest.mark.parametrize(
    ("toml", "says", "no_longer"),
    [
        ('combat.initiative = "WIS"', "Initiative: Test WIS", "Test DEX. Pass"),
        ("combat.powerful_foes = false", "Initiative", "Powerful foes"),
        ('combat.melee = "CON"', "Test CON in melee", "STR in melee"),
        ('combat.criticals = "none"', "for missiles", "doubles"),
        ("combat.roll_to_hit = false", "Every attack hits", "attack roll"),
        ("combat.two_handed_damage = 3", "add 3 to damage", "2 to damage"),
        ("tests.or_equal = true", "d20 at or below", "d20 below"),
        ('armor.kind = "reduction"', "comes off the damage", "AP"),
        ('health.kind = "vitality-die"', "roll your Vitality Die", "HP"),
        ('load = { stat = "CON", items = 2 }', "CON + 2 items", "Twice STR"),
        ('advancing.kind = "none"', "Initiative", "Gaining a level"),
        ('advancing.test = "3d6"', "3d6 for each stat", "d20 for each"),
        (
            'classes.conjurer.casting = { slots = [], kind = "memory" }',
            "Conjurer: An hour a day",
            "Casting: Cast",
        ),
        ('tests.kind = "percentile"\nfoes.attribute = [30]', "Highest DEX acts first", "Advantage: roll two"),
    ],
)
def test_a_changed_mechanic_changes_the_printed_rule(toml, says, no_longer, tmp_path):
    rules, notes = loaded(tmp_path, EXTENDS + toml)
    assert says in printed_rules(rules) and no_longer not in printed_rules(rules) and not notes
    assert no_longer in printed_rules(game())


def test_the_sheet_and_the_handout_print_those_rules(tmp_path):
    rules, _ = loaded(tmp_path, f'{EXTENDS}[combat]\ninitiative = "WIS"\npowerful_foes = false')
    for document in (hackpress.roll_handout(rules), hackpress.roll_characters(rules)):
        assert "Initiative. Test WIS" in text(document) and "Powerful foes" not in text(document)


def test_a_folders_own_text_wins(tmp_path):
    rules, _ = loaded(tmp_path, f'{EXTENDS}[reference]\ntest.text = "Ask."\narmor.more = "It rusts."')
    assert "Test: Ask. Init" in printed_rules(rules) and "restores them. It rusts." in printed_rules(rules)


ARMOR = {
    "points": "points = 2",
    "saves": "points = 2",
    "die": 'armor_die = "d6"',
    "rating": "rating = 1",
    "reduction": "points = 1",
    "breaking-dice": "av = 2",
}
HEALTH = {
    "hit-points": 'everyone = { hp = "d6+4", damage = "d6" }\nfoes.hit_die = "d8"\nfoes.damage = ["d6"]',
    "vitality-die": 'everyone.damage = "d6"\nfoes.hit_die = "d8"\nfoes.damage = ["d6"]',
    "dice-pools": 'everyone = { body_die = "d8", head_die = "d6" }\nfoes.hit_die = "d8"',
    "wounds": 'health.wounds_stat = "A"\ncombat.damage_die = "d6"\nfoes.rating = [3]\ngear.club.rating = 3',
}


@pytest.mark.parametrize(
    ("tests", "health", "armor"), list(product(("d20-under", "percentile"), HEALTH, ARMOR))
)
def test_any_pairing_that_makes_sense_is_printed_and_its_armor_counts(tests, health, armor, tmp_path):
    toml = f"""remove = ["gear", "creatures", "themes", "tables"]
stats.A = {{}}
making = {{ stats = {40 if tests == "percentile" else 11}, purse = 50 }}
tests.kind = "{tests}"
health.kind = "{health}"
armor = {{ kind = "{armor}", weights.all = {{ points = 2, save = 3, up_to = 9 }} }}
combat.melee = "A"
combat.missile = "A"
combat.initiative = "A"
advancing.kind = "none"
foes.attribute = [35]
creatures.rat = {{ name = "Rat", hd = 1 }}
gear.coat = {{ name = "Coat", cost = 5, kind = "armor", {ARMOR[armor]} }}
gear.club.name = "Club"
gear.club.cost = 1
gear.club.kind = "weapon"
{HEALTH[health]}"""
    if (health, armor) == ("dice-pools", "points") or (tests, health) == ("d20-under", "wounds"):
        with pytest.raises(hackpress.HackpressError, match=f"health of kind '{health}' needs"):
            loaded(tmp_path, toml)
        return
    if health == "dice-pools":
        toml = toml.replace("rating = 1", "rating = 5").replace("points = 1", "points = 5")
    rules, _ = loaded(tmp_path, toml.replace("rating = 1", "rating = 3").replace("points = 1", "points = 3"))
    armored = hackpress.roll_characters(rules, seed="pair")
    assert "Coat" in text(armored) and "{" not in text(hackpress.roll_handout(rules))
    bare = hackpress.edit(armored, rules=rules, remove=["Coat"])
    wins = [hackpress.rate_threat(each, rules, "rat", 2, fights=400).win for each in (bare, armored)]
    assert wins[0] < wins[1]


@pytest.mark.parametrize(
    ("toml", "key", "reason"),
    [
        ('classes.thief.body_die = "d8"', "classes.thief.body_die", "health is of kind 'hit-points'"),
        ("gear.leather.av = 2", "gear.leather.av", "armor is of kind 'points'"),
        ("gear.dagger.rating = 2", "gear.dagger.rating", "health is of kind"),
        ('gear.rope.damage = "d4"', "gear.rope.damage", "not of kind 'weapon'"),
        ("foes.attribute = [10]", "foes.attribute", "foes make no rolls"),
        ("advancing.stats_per_adventure = 2", "advancing.stats_per_adventure", "of kind 'levels'"),
        (
            'combat = { roll_to_hit = false, criticals = "maximum" }',
            "combat.criticals",
            "nobody rolls to hit",
        ),
        ("training.bonus = 5", "training.bonus", "no specialties"),
        ("features.deft.unique = true", "features.deft.unique", "no pick"),
        ("features.deft.up_to = 3", "features.deft.up_to", "its effect is not keen"),
        ('features.deft.stat = "DEX"', "features.deft.stat", "not 'finesse'"),
        ('features.deft.effect = "keen"', "features.deft.effect", "no 'up_to'"),
        ("features.deft.adds = { hp = 1, wounds = 1 }", "features.deft.adds.wounds", "'hit-points'"),
        ("features.deft.steps.vitality_die = 1", "features.deft.steps.vitality_die", "'hit-points'"),
        ('values.luck = { name = "Luck", usage_die = "d6", tracked = true }', "values.luck.tracked", "steps"),
        ('advancing = { kind = "table", table = [{}], last_level = 12 }', "advancing.last_level", "level 2"),
    ],
)
def test_a_key_with_no_effect_gets_a_note(toml, key, reason, tmp_path):
    (note,) = loaded(tmp_path, EXTENDS + toml)[1]
    assert f"line 2: {key}: this has no effect" in note and reason in note


def test_mistakes_come_in_line_order_and_a_wrong_key_lists_the_valid_ones(tmp_path):
    toml = f'{EXTENDS}load.stat = "LUCK"\ncombat.initiatve = "WIS"\n'
    toml += 'classes.thief.hp = "d6+VIG"\nmaking.stats = "lots"'
    with pytest.raises(hackpress.HackpressError) as caught:
        loaded(tmp_path, toml)
    assert [each.line for each in caught.value.details] == [2, 3, 4, 5]
    assert all(word in caught.value.details[1].hint for word in ("'initiative'", "melee", "push_die"))
    assert "'VIG'" in caught.value.details[2].cause and "CON" in caught.value.details[2].hint


@pytest.mark.parametrize(
    ("toml", "message"),
    [
        ('picks.boon.name = "Boons"', "no feature has the group 'boon'"),
        ('kits.a = { name = "A", gear = ["swrod or table:nope"] }', "there is no table 'nope'"),
        ('kits.a = { name = "A", gear = ["swrod"] }', "Did you mean 'sword'"),
        ("features.deft.adds = { LUCK = 1 }", "there is no stat or number 'LUCK'"),
        ('values.fate.name = "Fate"', "either 'start' or 'usage_die'"),
        ('combat.push_die = "doom"', "no Usage Die among the values 'doom'"),
        ('encounters.reaction_dice = "2d6"', "they end at 9, and 2d6 goes up to 12"),
        ('advancing.kind = "table"', "'table' is missing"),
        ('tests.kind = "percentile"', "foes_roll = false"),
        ('foes.hp = "5*level"', "may also name hd"),
    ],
)
def test_a_rule_that_points_nowhere_is_refused(toml, message, tmp_path):
    with pytest.raises(hackpress.HackpressError) as caught:
        loaded(tmp_path, EXTENDS + toml)
    assert message in str(caught.value)


@pytest.mark.parametrize("variant", ["black-hack", "boring-hack", "hammer-hack", "grimmer-hack"])
def test_every_key_of_a_released_variant_can_still_be_removed_or_changed(variant):
    """A folder that extends it may name any of them."""
    merged, missing = _merge_layers(game(variant).layers, world=False).data, []
    for path in json.loads((FORMAT_1 / "rules" / "variant-keys.json").read_text(encoding="utf-8"))[
        variant
    ].split():
        holder = merged
        for step in path.split("."):
            holder = holder.get(step) if isinstance(holder, dict) else None
        if holder is None:
            missing.append(path)
    assert missing == []


def test_a_released_hammer_party_keeps_its_rules_as_it_advances():
    party = hackpress.load(FORMAT_1 / "characters-hammer-hack.json")
    grown = hackpress.level_up(hackpress.reroll(party, "gear"))[0]
    assert grown.rules.classes == party.rules.classes and "Memorize" not in text(grown)
    assert [each.features[0] for each in grown.characters] == [each.features[0] for each in party.characters]
    assert (
        hackpress.roll_encounters(hackpress.load_rules("hammer-hack"), party=party, creature="wolf")
        .encounters[0]
        .threat
    )


def test_a_folder_that_gave_the_hammer_wizard_slots_keeps_them(tmp_path):
    rules, _ = loaded(tmp_path, 'extends = "hammer-hack"\nclasses.wizard.casting.slots = [[3]]')
    assert "Level 1 3 slots" in text(hackpress.roll_characters(rules, classes=["wizard"]))


@pytest.mark.slow
def test_pregens_own_what_they_are_built_on():
    needs = {
        "Heavy armor": {"splint", "plate"},
        "Medium armor": {"ring-mail", "chain"},
        "Firearms": {"pistol", "musket"},
        "Shields": {"small-shield"},
    }
    held = [
        bool(needs[one["name"]] & {item["id"] for item in each["gear"]})
        for each in characters(game("grimmer-hack"), count=600)
        for one in each["specialties"]
        if one["name"] in needs
    ]
    assert len(held) > 200 and all(held)
    for each in characters(game("hammer-hack"), count=400, level=2):
        features, gear = ({one["id"] for one in each[key]} for key in ("features", "gear"))
        assert each["class"] != "ranger" or gear & {"short-bow", "longbow"}
        assert "shield-bash" not in features or gear & {"small-shield", "large-shield"}
        assert "pin-the-sleeve" not in features or gear & {"short-bow", "longbow", "crossbow", "sling"}


def test_one_rule_for_paralysis_and_no_promise_of_a_parry():
    assert printed_rules(game("hammer-hack")).lower().count("paraly") == 1
    grimmer = text(hackpress.roll_party(game("grimmer-hack"), seed="p", count=30))
    assert "parry" not in grimmer.lower() and "Parry: Once a round" in printed_rules(
        game("grimmer-hack", "parry")
    )
