"""Against odds that were solved exactly, and the games' own examples."""

from collections import Counter
from itertools import permutations, product
from math import sqrt

import pytest
from fights.arena import Bout, hero, rules_of
from hypothesis import given
from hypothesis import strategies as st

from hackpress.fights import make_foe, rate_fight
from hackpress.mechanics.health.dice_pools import wounded
from hackpress.mechanics.health.vitality_die import excess

FIGHTS = 12_000
EXACT = {
    "black-hack": (0.8662, 0.4332),
    "black-hack armor-saves": (0.8662, 0.3023),
    "black-hack tide-of-battle": (0.8629, 0.4350),
    "black-hack vitality-die": (0.9715, 0.7542),
    "black-hack vitality-out": (0.6936, 0.3169),
    "boring-hack": (0.4089, 0.1506),
    "grimmer-hack": (0.8037, 0.5646),
}


@pytest.mark.parametrize("names", EXACT)
@pytest.mark.parametrize(("column", "creature"), [(0, "giant-rat"), (1, "wolf")])
@pytest.mark.slow
def test_one_against_one_matches_the_markov_chain(names, column, creature):
    rules, exact = rules_of(names), EXACT[names][column]
    rating = rate_fight(rules.saved, [hero(rules)], make_foe(rules, creature, 1), fights=FIGHTS, seed="exact")
    assert rating.fights == FIGHTS
    assert rating.win == pytest.approx(exact, abs=3.5 * sqrt(exact * (1 - exact) / FIGHTS))
    assert rating.out_of_action == pytest.approx(1 - rating.win, abs=0.001)


def test_the_published_hit_wounds_two_dice():
    bout = Bout(
        "boring-hack", left=[2], values={"body_dice": "3d6"}, foe={"wears": ("leather", "small-shield")}
    )
    assert bout.attack("d20:5  d6:4 d6:5 d6:3  d6:3 d4:4  d8:3 d8:4") == [2]


def test_the_published_hit_with_its_dice_unrolled():
    d4, d6, d8 = (range(1, sides + 1) for sides in (4, 6, 8))
    throws = product(product(d6, repeat=3), d6, d4, product(d8, repeat=2))
    ways = Counter(wounded(damage, max(suit, shield), body) for damage, suit, shield, body in throws)
    assert [round(ways[wounds] / ways.total(), 4) for wounds in range(3)] == [0.3762, 0.4844, 0.1394]


@given(st.lists(st.integers(1, 8), min_size=1, max_size=4), st.lists(st.integers(1, 8), max_size=4))
def test_no_pairing_wounds_more(damage, body):
    padded = damage + [0] * (len(body) - len(damage))
    best = max(sum(map(int.__gt__, order, body)) for order in permutations(padded))
    assert wounded(damage, 0, body) == best


def test_the_published_excess():
    assert excess(12, 8, 6) == 2
    assert excess(12, 6, 6) == 0
    assert excess(6, 6, 20) == 6
    bout = Bout("black-hack vitality-out", "wolf", values={"vitality_die": "d12"})
    assert bout.defend("d20:15 d6:6 d12:6")
    assert not bout.defend("d20:15 d6:6 d12:8")
