import pytest
from fights.arena import VARIANTS, hero, party_of, rules_of
from msgspec.structs import replace

from hackpress.errors import HackpressError
from hackpress.model.character import Feature
from hackpress.rolling.conversion import convert_character
from hackpress.rules import load_rules


def ids(character):
    return sorted((each.id, each.times, each.group) for each in character.features)


def of_class(party, class_id):
    return next(each for each in party if each.class_ == class_id)


@pytest.mark.parametrize(
    "names",
    [
        "black-hack armor-saves",
        "black-hack vitality-die death-dealer frenzied",
        "hammer-hack vitality-out death-dealer",
        "boring-hack tide-of-battle",
    ],
)
@pytest.mark.parametrize("seed", "abc")
def test_a_refitted_party_is_as_if_rolled_with_the_modules(names, seed):
    variant = names.split()[0]
    for saved, native in zip(party_of(variant, 6, seed), party_of(names, 6, seed), strict=True):
        fitted = convert_character(saved, rules_of(variant).saved, rules_of(names))
        assert (fitted.values, ids(fitted)) == (native.values, ids(native))
        assert (fitted.stats, fitted.gear) == (saved.stats, saved.gear)


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_same_rules_change_nothing(variant):
    rules = rules_of(variant)
    for each in party_of(variant, 4):
        edited = replace(each, features=each.features[1:])
        assert convert_character(edited, rules.saved, rules) == edited


def test_lacking_hit_points_come_from_class_and_level():
    rules = rules_of()
    for each in party_of(level=5):
        assert (
            convert_character(replace(each, values=replace(each.values, hp=None)), rules.saved, rules) == each
        )
    with pytest.raises(HackpressError, match="'hp' is missing"):
        convert_character(hero(rules, level=10**9, values={"hp": None}), rules.saved, rules)


def test_hand_edits_stay():
    warrior = of_class(party_of(), "warrior")
    kept = [each for each in warrior.features if each.id != "second-wind"]
    values = replace(warrior.values, damage="2d12", vitality_die="d20")
    edited = replace(warrior, level=5000, values=values, features=(*kept, Feature(name="Rage")))
    fitted = convert_character(edited, rules_of().saved, rules_of("black-hack armor-saves vitality-die"))
    assert fitted.values == replace(values, hp=None)
    assert [each.name for each in fitted.features] == ["Onslaught", "Rage", "Shield Bash"]


def test_only_the_free_stunt_is_replaced():
    old = rules_of("hammer-hack")
    warrior = hero(old, class_="warrior", features=[Feature(id="strike-mighty-blow", name="Blow", times=3)])
    fitted = convert_character(warrior, old.saved, rules_of("hammer-hack death-dealer"))
    assert ids(fitted) == [("death-dealer", 1, ""), ("strike-mighty-blow", 2, "stunt")]


def test_a_homebrew_module_reaches_the_saved_party(tmp_path):
    (tmp_path / "rules.toml").write_text(
        '[classes.thief]\ndamage = "d10"\n'
        '[features.luck]\nname = "Luck"\ntext = "."\nclasses = ["thief"]\nreplaces = ["deft"]\n'
    )
    fitted = convert_character(
        of_class(party_of(), "thief"), rules_of().saved, load_rules("black-hack", [tmp_path])
    )
    assert fitted.values.damage == "d10"
    assert [each.id for each in fitted.features] == ["wary", "sneak-attack", "luck"]


@pytest.mark.parametrize("seed", "abc")
def test_the_last_specialty_goes_with_its_effects(seed):
    names = "grimmer-hack two-specialties"
    for saved, native in zip(party_of("grimmer-hack", 1, seed), party_of(names, 1, seed), strict=True):
        fitted = convert_character(saved, rules_of("grimmer-hack").saved, rules_of(names))
        assert (fitted.specialties, fitted.spells) == (native.specialties, native.spells)
