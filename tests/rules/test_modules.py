"""Modules: which fit, what they change, and what they leave alone."""

import pytest
from rules.games import (
    ALLOWED,
    COMBINATIONS,
    MODULES,
    VARIANTS,
    characters,
    data,
    encounters,
    folder,
    game,
    opened,
    text,
)

import hackpress

REFUSED = [(variant, module) for variant in VARIANTS for module in MODULES if module not in ALLOWED[variant]]
SHOWS = {
    "armor-saves": "Spend 1 AP",
    "vitality-die": "the die steps down",
    "vitality-out": "Out of Action at once",
    "frenzied": "you can only attack",
    "tide-of-battle": "Tide of Battle",
    "parry": "may test DS to cancel",
    "death-dealer": "pool of one d6 a level",
}


def sheet(rules, **wishes):
    return text(hackpress.roll_characters(rules, seed="module", **wishes))


@pytest.mark.parametrize(
    ("variant", "modules"),
    [pytest.param(*each, marks=[pytest.mark.slow] if len(each[1]) > 1 else []) for each in COMBINATIONS],
    ids=lambda each: "+".join([each] if isinstance(each, str) else each),
)
def test_an_allowed_combination_shows_just_its_modules_in_any_order(variant, modules):
    party = hackpress.roll_party(game(variant, *modules), seed="all", level=2, count=5)
    if len(modules) > 1:
        assert party == hackpress.roll_party(
            hackpress.load_rules(variant, modules[::-1]), seed="all", level=2, count=5
        )
    in_force = {*modules, *(("armor-saves", "frenzied") if variant == "hammer-hack" else ())}
    in_force |= {"death-dealer"} if variant == "black-hack-2" else set()
    sheets = text(party)
    assert {module for module, words in SHOWS.items() if words in sheets} == in_force - {"two-specialties"}


@pytest.mark.parametrize(("variant", "module"), REFUSED)
def test_a_module_that_does_not_fit_is_refused_with_the_reason(variant, module):
    reason = {"armor-saves": "armor points", "two-specialties": "specialties", "parry": "specialties"}.get(
        module, "hit points"
    )
    if variant == "black-sword-hack" and reason == "hit points":
        reason = "classes"
    with pytest.raises(hackpress.OptionError, match=f"{module} needs {reason}"):
        hackpress.load_rules(variant, [module])


@pytest.mark.parametrize("variant", ["black-hack", "hammer-hack"])
@pytest.mark.parametrize("modules", [("vitality-die", "vitality-out"), ("vitality-out", "vitality-die")])
def test_the_two_vitality_modules_exclude_each_other(variant, modules):
    with pytest.raises(hackpress.OptionError, match="vitality-die and vitality-out"):
        hackpress.load_rules(variant, modules)


def test_naming_a_built_in_module_again_is_harmless():
    again = game("hammer-hack", "frenzied", "Armor Saves")
    assert hackpress.roll_party(again, seed=1) == hackpress.roll_party(game("hammer-hack"), seed=1)


def test_modules_built_into_a_homebrew_variant_follow_the_same_rules(tmp_path):
    hack = folder(tmp_path, rules_toml='extends = "black-hack"\nincludes = ["vitality-die"]')
    assert "Berserk!" in sheet(hackpress.load_rules(hack, ["frenzied"]))
    with pytest.raises(hackpress.OptionError, match="Choose one"):
        hackpress.load_rules(hack, ["vitality-out"])
    folder(tmp_path, rules_toml='extends = "boring-hack"\nincludes = ["death-dealer"]')
    with pytest.raises(hackpress.HackpressError, match=r"line 2: includes: .* needs hit points"):
        hackpress.load_rules(hack)


@pytest.mark.parametrize(
    ("variant", "module", "about"),
    [
        ("black-hack", "armor-saves", {"features", "gear", "coins", "spells"}),
        ("black-hack", "vitality-die", {"values", "features", "spells"}),
        ("hammer-hack", "vitality-out", {"values", "features", "spells", "gear", "coins"}),
        ("black-hack", "death-dealer", {"features"}),
        ("hammer-hack", "death-dealer", {"features"}),
        ("black-hack", "frenzied", set()),
        *((variant, "tide-of-battle", set()) for variant in VARIANTS),
        ("grimmer-hack", "two-specialties", {"specialties", "spells", "gear", "coins", "purse", "calling"}),
    ],
)
def test_a_module_changes_only_what_it_is_about(variant, module, about):
    level = 1 if module == "two-specialties" else 4
    both = game(variant), game(variant, module)
    for plain, changed in zip(*(characters(rules, count=40, level=level) for rules in both), strict=True):
        assert {key for key in plain if plain[key] != changed[key]} <= about
        if module != "two-specialties":
            assert [each["name"] for each in plain["spells"]] == [each["name"] for each in changed["spells"]]
    for plain, changed in zip(*(encounters(rules, count=30, level=6) for rules in both), strict=True):
        assert {key for key in plain if plain[key] != changed[key]} <= {"text", "reaction"}
        assert [each["roll"] for each in plain["reaction"]] == [each["roll"] for each in changed["reaction"]]


@pytest.mark.parametrize(
    ("piece", "printed"),
    [
        ("gambeson", "1 AP, save 2+"),
        ("leather", "1 AP, save 2+"),
        ("chain", "3 AP, save 3+"),
        ("plate", "5 AP, save 4+"),
        ("small-shield", "1 AP, save 2+"),
        ("large-shield", "1 AP, save 2+"),
    ],
)
def test_armor_saves(piece, printed):
    raw = data(hackpress.roll_characters(game("black-hack", "armor-saves"), seed=1, classes=["warrior"]))
    warrior = raw["characters"][0]
    warrior["gear"] = [{"id": piece, "name": "Piece"}]
    assert f"Piece {printed}" in text(opened(raw))
    assert {"shield-bash", "shield-sunder"} & {each["id"] for each in warrior["features"]} == {"shield-bash"}


@pytest.mark.parametrize("module", ["vitality-die", "vitality-out"])
@pytest.mark.parametrize("variant", ["black-hack", "hammer-hack"])
def test_vitality_dice(variant, module):
    dice = {
        "conjurer": "d6",
        "wizard": "d6",
        "thief": "d8",
        "cleric": "d10",
        "ranger": "d10",
        "warrior": "d12",
    }
    for each in characters(game(variant, module), count=25, level=7):
        assert each["values"]["vitality_die"] == dice[each["class"]] and "hp" not in each["values"]
    troll = encounters(game(variant, module), creature="toll-troll")[0]
    assert troll["hp"] and "regains d6 HP" in troll["specials"][0]["text"]


@pytest.mark.parametrize(
    ("variant", "name"), [("black-hack", "warrior"), ("hammer-hack", "warrior"), ("hammer-hack", "ranger")]
)
def test_death_dealer(variant, name):
    rules = game(variant, "death-dealer")
    assert "4d6" in sheet(rules, classes=[name], level=4)
    assert "Death Dealer" not in sheet(rules, classes=["thief"]).partition("\n---\n")[0]
    for each in characters(rules, classes=[name], count=20):
        free = {one["id"] for one in each["features"] if "group" not in one}
        assert "death-dealer" in free and not free & {"extra-attacks", "strike-mighty-blow"}


def test_frenzied_has_a_box_for_each_hindrance():
    printed = sheet(game("black-hack", "frenzied"))
    assert "☐ Distracted ☐ Stuck ☐ Paralyzed ☐ Weakened ☐ Frenzied" in printed
    assert "Fumble" not in printed


@pytest.mark.parametrize(
    ("variant", "words"),
    [
        ("black-hack", "a −1 bonus on attack rolls next Moment; behind: the characters have a +1 penalty"),
        ("boring-hack", "dice that each side wounded"),
        ("grimmer-hack", "a +10 bonus to hit"),
    ],
)
def test_the_tide_speaks_each_variant(variant, words):
    assert words in text(hackpress.roll_handout(game(variant, "tide-of-battle"), seed="tide"))


def test_two_specialties_are_the_first_two_of_the_three():
    both = (characters(game("grimmer-hack", *modules), count=30) for modules in ((), ("two-specialties",)))
    for three, two in zip(*both, strict=True):
        assert two["specialties"] == three["specialties"][:2]
