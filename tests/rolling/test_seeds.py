"""What a seed promises."""

import os
import subprocess
import sys

import pytest
from rules.games import VARIANTS, data, game

import hackpress

EVERYTHING = """
import hashlib, hackpress as h
for variant in ("black-hack", "boring-hack", "hammer-hack", "grimmer-hack"):
    rules = h.load_rules(variant, ["tide-of-battle"])
    party = h.roll_party(rules, seed="Řehoř", level=3, count=3)
    deck = h.roll_encounters(rules, seed="Řehoř", level=4, count=10)
    for document in (
        party, h.reroll(party, "class", rules=rules), h.reroll(party, "stats", rules=rules),
        h.level_up(party, rules=rules)[0], deck, h.reroll(deck, "creature", rules=rules),
        h.roll_loot(rules, seed="Řehoř", count=9), h.roll_handout(rules, seed="Řehoř"),
    ):
        print(hashlib.sha256((h.render(document, "json") + h.render(document, "md")).encode()).hexdigest())
"""


@pytest.mark.slow
def test_one_seed_gives_one_result_in_every_process(tmp_path):
    script = tmp_path / "everything.py"
    script.write_text(EVERYTHING, encoding="utf-8")
    runs = [
        subprocess.Popen(
            [sys.executable, script], stdout=subprocess.PIPE, env=os.environ | {"PYTHONHASHSEED": each}
        )
        for each in ("1", "4242")
    ]
    first, second = (each.communicate()[0].split() for each in runs)
    assert len(set(first)) == 32 and first == second


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize(
    ("roll", "key"),
    [
        ("roll_characters", "characters"),
        ("roll_party", "characters"),
        ("roll_encounters", "encounters"),
        ("roll_loot", "hoards"),
    ],
)
def test_a_larger_count_keeps_the_earlier_ones(variant, roll, key):
    few, more, other = (
        data(getattr(hackpress, roll)(game(variant), seed=seed, count=count, level=2))[key]
        for seed, count in (("more", 7), ("more", 40), ("other", 7))
    )
    assert few == more[:7] != other


def test_a_chosen_seed_is_speakable_and_makes_the_roll_again():
    party = hackpress.roll_party(game())
    assert party.seed.replace("-", "").isalnum() and len(party.seed) < 20
    assert hackpress.roll_party(game(), seed=party.seed) == party


def test_an_accent_is_the_same_seed_however_it_was_typed():
    assert hackpress.roll_party(game(), seed="caf\u00e9") == hackpress.roll_party(game(), seed="cafe\u0301")
