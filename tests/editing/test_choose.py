"""`--choose` on a new character and on `level-up`."""

import io
from pathlib import Path

import pytest
from rules.games import game

import hackpress
from support import run

SEEDS = range(25)


def one(variant="black-hack", seed=1, **options):
    return hackpress.roll_characters(game(variant), seed=seed, **options)


def hero(*arguments, **options):
    return one(*arguments, **options).characters[0]


def names(things):
    return [each.name for each in things]


def test_a_chosen_spell_takes_a_rolled_one_s_place_and_changes_nothing_else():
    for seed in SEEDS:
        rolled, chosen = (
            hero(seed=seed, classes=["conjurer"], level=3, choose=each) for each in ([], ["knock"])
        )
        assert "Knock" in names(chosen.spells) and len(chosen.spells) == len(rolled.spells)
        assert len(set(names(chosen.spells))) == len(chosen.spells)
        assert (chosen.name, chosen.stats, chosen.gear) == (rolled.name, rolled.stats, rolled.gear)


def test_the_class_is_rolled_among_those_that_may_choose():
    assert {hero(seed=seed, choose=["light"]).class_ for seed in SEEDS} == {"cleric", "conjurer"}


def test_chosen_gear_is_paid_for_and_one_weapon_is_free():
    for seed in SEEDS:
        thief = hero(seed=seed, classes=["thief"], choose=["saber", "LANTERN", "hand-mirror"])
        paid = {item.id: item.paid for item in thief.gear}
        assert (paid["saber"], paid["lantern"], paid["oil"], paid["mirror"]) == (0, 10, 2, 5)
        assert thief.coins + sum(item.paid for item in thief.gear) == thief.purse and "torches" not in paid


def test_a_career_brings_its_skills_and_a_talent_is_taken():
    ratter = hero("hammer-hack", choose=["rat catcher", "hamstring"])
    assert ratter.background == "rat catcher" and "Ferret with one ear" in names(ratter.gear)
    assert {each.name for each in ratter.features if each.group} == {"Rat lore", "Drain sense", "Hamstring"}


def test_an_effect_brings_its_specialty_up_to_its_level():
    for seed in SEEDS:
        healer = hero("grimmer-hack", seed, level=2, choose=["knit flesh", "firearms"])
        levels = {each.name: each.level for each in healer.specialties}
        assert levels["Healing"] == 2 and "Firearms" in levels and len(levels) == 3
        assert "Knit Flesh" in names(healer.spells) and "Draw the Venom" not in names(healer.spells)


def rolled_twice(report):
    return [line.split()[0] for line in report[0].splitlines() if "d20 rolled" in line and " and " in line]


def test_the_favored_stat_rolls_twice_until_another_is_chosen():
    assert rolled_twice(hackpress.level_up(one(classes=["thief"]))[1]) == ["DEX"]
    wise, report = hackpress.level_up(one(classes=["thief"], choose=["wis"]))
    assert rolled_twice(report) == ["WIS"] and "Favors WIS" in hackpress.render(wise, "md")
    assert rolled_twice(hackpress.level_up(wise, choose=["DEX"])[1]) == ["DEX"]


@pytest.mark.parametrize(
    ("variant", "options", "words"),
    [
        (
            "black-hack",
            {"classes": ["warrior"], "choose": ["plate"]},
            "costs 600 coins.*Choose from: .*Gambeson",
        ),
        ("black-hack", {"classes": ["cleric"], "choose": ["dagger"]}, "not trained in it. Choose from: Mace"),
        ("black-hack", {"classes": ["conjurer"], "choose": ["fireball"]}, "of level 3.*Choose from: .*Sleep"),
        ("black-hack", {"classes": ["cleric"], "choose": ["sleep"]}, "not on the list.*Bless"),
        ("black-hack", {"classes": ["thief"], "choose": ["CHA"]}, "favor it. Choose from: DEX; WIS"),
        ("black-hack", {"classes": ["thief"], "choose": ["DEX", "WIS"]}, "room for only 1 of the 2 stats"),
        ("black-hack", {"choose": ["slep"]}, "Did you mean 'Sleep'"),
        ("black-hack", {"classes": ["thief"], "choose": ["sword"]}, "could be Short sword or Arming sword"),
        (
            "black-hack",
            {"choose": ["bless", "silence", "hold person", "find traps", "detect evil"]},
            "room for only",
        ),
        ("hammer-hack", {"choose": ["hamstring", "leg it"]}, "room for only 1 of the 2 talents"),
        ("grimmer-hack", {"choose": ["unarmored", "heavy armor"]}, "does not go with Unarmored"),
        ("grimmer-hack", {"choose": ["traps", "sneaking", "dueling", "firearms"]}, "starts with 3"),
    ],
)
def test_a_forbidden_choice_is_refused_with_its_reason(variant, options, words):
    with pytest.raises(hackpress.OptionError, match=words):
        one(variant, **options)


def test_level_up_takes_a_spell_a_talent_a_specialty_and_gear():
    wizard = one("hammer-hack", classes=["wizard"], level=4, choose=["iron gut"])
    wizard = hackpress.edit(wizard, set={"coins": 12, "stats.STR": 18})
    (old,), (new,) = (
        wizard.characters,
        hackpress.level_up(wizard, choose=["fireball", "leg it", "herbs"])[0].characters,
    )
    assert set(names(new.spells)) - set(names(old.spells)) == {"Fireball"}
    assert names(new.features) == [*names(old.features), "Leg it"] and new.coins == 2
    with pytest.raises(hackpress.OptionError, match="has it already"):
        hackpress.level_up(wizard, choose=["iron gut"])
    for seed in SEEDS:
        raised, report = hackpress.level_up(
            one("grimmer-hack", seed, choose=["traps"]), choose=["traps", "PS"]
        )
        assert raised.characters[0].specialties[0].level == 2
        assert len([line for line in report[0].splitlines() if line.startswith("  PS ")]) == 1


def test_the_printed_command_repeats_the_choices():
    command = hackpress.render(one(choose=["sleep", "iron spikes"]), "md").splitlines()[-1]
    assert command.endswith("--choose sleep --choose 'iron spikes' --seed 1")


def test_ask_offers_the_choices_and_an_unanswered_question_changes_nothing(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    before = hackpress.save(one(classes=["conjurer"], level=4), "c.json").read_bytes()
    monkeypatch.setattr("sys.stdin", io.StringIO("fireball\n"))
    assert run("level-up", "c.json", "--ask", "--in-place", "-o", "-").code == 2
    assert Path("c.json").read_bytes() == before
    monkeypatch.setattr("sys.stdin", io.StringIO("firebll\nfireball\n2\n"))
    ran = run("level-up", "c.json", "--ask", "--in-place", "-o", "-")
    (new,) = hackpress.load("c.json").characters
    assert "Fireball (3): Flame" in ran.err and "Did you mean 'Fireball'" in ran.err
    assert "Fireball" in names(new.spells) and new.favored == "WIS"
