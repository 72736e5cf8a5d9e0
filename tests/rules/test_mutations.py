"""Homebrew with one key changed is either refused cleanly or can be played."""

import json
import random
import re
import tomllib
import warnings
from collections import Counter
from importlib.resources import files
from pathlib import Path

import pytest
from rules.games import GONE, VARIANTS, data, every_kind, folder, mutated, opened, places, text

import hackpress
from hackpress.rules.loading import _merge_layers

SOURCES = ["starter", *VARIANTS]
ANY_VALUES = (
    *(GONE, GONE, "", "x", "d1", "2d6-20", "d66", "{STR}"),
    *(0, 1, 2, -1, 99, True, False, [], ["x"], [0], [[]], {}),
)
DICE = re.compile(r"\d*d\d+.*|\d+")
TRIES_PER_MUTATION = 10


def toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{json.dumps(key)} = {toml(each)}" for key, each in value.items()) + "}"
    return f"[{', '.join(map(toml, value))}]" if isinstance(value, list) else json.dumps(value)


def source(name):
    """Return the starter, or a variant that says again all that the named one says."""
    if name == "starter":
        return tomllib.loads(
            (files("hackpress.templates") / "starters/variant/rules.toml").read_text("utf-8")
        )
    return _merge_layers(hackpress.load_rules(name).layers, world=False).data | {
        "name": name,
        "extends": name,
    }


def extreme_values(old):
    """Return values of the same type as `old`, which are likely to load and to strain a roll."""
    if isinstance(old, bool):
        return [not old]
    if isinstance(old, int | float):
        return [0, 1, 2, 99]
    if isinstance(old, str):
        return ["0", "d1", "2d6-20", "d66", "20d20"] if DICE.fullmatch(old) else [GONE, "", "x", "{STR}"]
    if isinstance(old, list):
        return [[], old[:1], old * 2]
    return [GONE]


def choose_mutation(raw, chance, *, likely_to_load):
    """Return a place and its new value. The section is chosen first, so that long lists don't dominate."""
    section = chance.choice([key for key, value in raw.items() if isinstance(value, dict) and key != "house"])
    place = chance.choice(list(places({section: raw[section]})))
    old = raw
    for step in place:
        old = old[step]
    return place, chance.choice(extreme_values(old) if likely_to_load else ANY_VALUES)


def load_mutated(raw, place, value, parent):
    """Return the rules with one value changed, or None if they are refused with the folder named."""
    changed = mutated(raw, place, value)
    if value is GONE and all(isinstance(step, str) for step in place):
        changed["remove"] = [".".join(place)]
    hack = folder(parent, rules_toml="\n".join(f"{key} = {toml(each)}" for key, each in changed.items()))
    try:
        return hackpress.load_rules(hack)
    except hackpress.HackpressError as error:
        assert error.details
        assert all(Path(problem.outermost.file).is_relative_to(hack) for problem in error.details), error
        return None


def play(rules):
    """Roll, reroll, level, fight and print. Return False if no creature suits the level."""
    try:
        party, *others = every_kind(rules, count=3)
    except hackpress.OptionError as error:
        assert error.details[0].code == "no-creature", error
        return False
    others += [hackpress.reroll(party, part, rules=rules) for part in ("class", "stats", "gear")]
    others.append(hackpress.level_up(party, rules=rules)[0])
    assert hackpress.rate_threat(party, rules, "wolf", 2, fights=5, seed="mutations").fights
    for document in (party, *others):
        assert text(opened(data(document)))
    return True


def try_mutations(name, seed, parent, *, played, refused):
    """Try mutations until this many have been played and refused. Return how many of each there were."""
    raw = source(name)
    chance = random.Random(f"{name} {seed}")
    unchanged = load_mutated(raw, ("name",), raw["name"], parent)
    assert play(unchanged)
    counts = Counter(played=0, refused=0)
    for _ in range(TRIES_PER_MUTATION * (played + refused)):
        if counts == {"played": played, "refused": refused}:
            break
        place, value = choose_mutation(raw, chance, likely_to_load=counts["refused"] == refused)
        try:
            rules = load_mutated(raw, place, value, parent)
            if rules is None:
                counts["refused"] = min(counts["refused"] + 1, refused)
            elif (rules.rulebook, rules.terms) == (unchanged.rulebook, unchanged.terms):
                continue  # A mutation that changes nothing proves nothing.
            elif counts["played"] < played and play(rules):
                counts["played"] += 1
        except Exception as error:
            error.add_note(f"in {name}, with {place} set to {'nothing' if value is GONE else repr(value)}")
            raise
    return counts


@pytest.mark.parametrize("name", SOURCES)
@pytest.mark.slow
def test_mutated_homebrew_is_played_or_refused(name, tmp_path):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", hackpress.HackpressWarning)
        counts = try_mutations(name, "wide", tmp_path, played=8, refused=8)
    assert counts == {"played": 8, "refused": 8}
