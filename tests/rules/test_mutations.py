"""Homebrew with one key changed is either refused cleanly or can be played."""

import json
import random
import tomllib
import warnings
from importlib.resources import files

import pytest
from rules.games import GONE, VARIANTS, data, every_kind, folder, mutated, opened, places, text

import hackpress

VALUES = (
    GONE,
    GONE,
    "",
    "x",
    "d1",
    "2d6-20",
    "d66",
    "{STR}",
    0,
    1,
    2,
    -1,
    99,
    True,
    False,
    [],
    ["x"],
    [0],
    [[]],
    {},
)


def toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{json.dumps(key)} = {toml(each)}" for key, each in value.items()) + "}"
    return f"[{', '.join(map(toml, value))}]" if isinstance(value, list) else json.dumps(value)


def source(name):
    """A variant that says again all that this one says, or the starter."""
    if name == "starter":
        return tomllib.loads(
            (files("hackpress.templates") / "starters/variant/rules.toml").read_text("utf-8")
        )
    raw = {}
    for file in [file for layer in hackpress.load_rules(name).layers for file in layer.files]:
        raw |= {key: value for key, value in file.data.items() if key not in ("remove", "includes", "needs")}
    return raw | {"extends": name}


def play(raw, place, value, parent):
    """Whether the changed hack loads. If it does, all that can be rolled is."""
    changed = mutated(raw, place, value)
    if value is GONE and len(place) <= 3 and all(isinstance(step, str) for step in place):
        changed["remove"] = [".".join(place)]
    hack = folder(parent, rules_toml="\n".join(f"{key} = {toml(each)}" for key, each in changed.items()))
    try:
        rules = hackpress.load_rules(hack)
    except hackpress.HackpressError as error:
        assert all(str(hack) in each for each in error.problems), error.problems
        return False
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", hackpress.HackpressWarning)
        try:
            party, *others = every_kind(rules)
            others += [hackpress.reroll(party, part, rules=rules) for part in ("class", "stats", "gear")]
            others.append(hackpress.level_up(party, rules=rules)[0])
        except hackpress.OptionError as error:
            assert "No creature of" in str(error)
            return True
    for document in (party, *others):
        assert text(opened(data(document)))
    return True


@pytest.mark.parametrize("name", ["starter", *VARIANTS])
def test_homebrew_that_loads_cannot_crash_a_roll(name, tmp_path):
    raw, chance = source(name), random.Random(name)
    assert play(raw, ("name",), "Unchanged", tmp_path)
    mechanical = [
        place for place in places(raw) if place[0] not in ("house", "spells", "reference", "features")
    ]
    for place in chance.sample(mechanical, 4):
        play(raw, place, chance.choice(VALUES), tmp_path)
