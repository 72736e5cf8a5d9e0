"""A kind of health or armor is one class and one line in a registry. docs/architecture.md has these two."""

import pytest
from rules.games import folder

import hackpress
from hackpress.mechanics.armor import ARMOR_KINDS, ArmorPoints
from hackpress.mechanics.health import HEALTH_KINDS, Health
from hackpress.mechanics.health.base import FightingHealth
from hackpress.mechanics.marks import boxed_track
from hackpress.model.character import Values


class Hearts(Health):
    """Three hearts. Every hit that gets past armor takes one."""

    value_key = "wounds"

    def starting_values(self, class_id, stats, stream):
        return Values(wounds=3, damage=self.rules.class_of(class_id).damage)

    def tracks(self, values):
        return [boxed_track("Hearts", values.wounds, values.wounds, "hearts")]

    def fighting_health(self, values):
        return FightingHealth(values.wounds)

    def loss(self, hero, dealt):
        return 1


class Halving(ArmorPoints):
    """Any armor halves every hit."""

    def rule_text(self):
        return "It halves every hit."

    def describe(self, piece):
        return "halves hits"

    def marks(self, piece):
        return None

    def stop(self, armor_left, damage):
        return damage - damage // 2 if any(armor_left) else 0


@pytest.fixture(autouse=True)
def registered(monkeypatch):
    monkeypatch.setitem(HEALTH_KINDS, "hearts", Hearts)
    monkeypatch.setitem(ARMOR_KINDS, "halving", Halving)


def hack(parent, section, kind):
    return hackpress.load_rules(
        folder(parent, rules_toml=f'extends = "black-hack"\n[{section}]\nkind = "{kind}"')
    )


def warriors(rules):
    return hackpress.roll_party(rules, seed="s", level=8, classes=["warrior:2"], count=2)


def falls(rules, creature, number):
    return hackpress.rate_threat(warriors(rules), rules, creature, number, fights=100, seed="s").out_of_action


@pytest.mark.slow
def test_a_new_kind_of_health_is_rolled_saved_printed_and_fought(tmp_path):
    rules = hack(tmp_path, "health", "hearts")
    party = hackpress.load(hackpress.save(warriors(rules), tmp_path / "party.json"))
    assert "**Hearts** 3 ☐☐☐" in hackpress.render(hackpress.level_up(party)[0], "md")
    assert "Hearts" in hackpress.render(hackpress.roll_handout(rules, party=party), "html")
    assert falls(rules, "giant-rat", 40) > falls(hackpress.load_rules(), "giant-rat", 40) + 0.3


def test_a_new_kind_of_armor_is_printed_and_fought(tmp_path):
    rules = hack(tmp_path, "armor", "halving")
    sheets = hackpress.render(warriors(rules), "md")
    assert "halves hits" in sheets and "It halves every hit." in sheets
    assert falls(rules, "giant-rat", 60) + 0.2 < falls(hackpress.load_rules(), "giant-rat", 60)


@pytest.mark.parametrize("section", ["tests", "health", "armor", "advancing"])
def test_an_unknown_kind_is_refused_with_those_that_exist(tmp_path, section):
    with pytest.raises(hackpress.HackpressError) as caught:
        hack(tmp_path, section, "luck")
    (problem,) = caught.value.details
    assert (problem.line, problem.key) == (3, f"{section}.kind") and problem.hint.startswith("Choose from")
