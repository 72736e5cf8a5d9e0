from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st
from icepool import d

from hackpress.chance import DiceError, Stream, dice, die
from hackpress.chance.odds import count_outcomes

ORACLE = {
    "3d6": 3 @ d(6),
    "d%": d(100),
    "D66": d(6) * 10 + d(6),
    "2d66": 2 @ (d(6) * 10 + d(6)),
    "4d6kh3": d(6).highest(4, 3),
    "4d6k3": d(6).highest(4, 3),
    "2d20kl": d(20).lowest(2, 1),
    "5d4kl2 + 1": d(4).lowest(5, 2) + 1,
    "3d6 × 10": (3 @ d(6)) * 10,
    "2 + d4x3": d(4) * 3 + 2,
    "(d8 − d4) ÷ 2": (d(8) - d(4)) // 2,
    "-d4*2": -d(4) * 2,
    "4dF + 1": 4 @ (d(3) - 2) + 1,
    "2*df": (d(3) - 2) * 2,
    "4dFkh2": (d(3) - 2).highest(4, 2),
    "d12/d3": d(12) // d(3),
}


@pytest.mark.parametrize("text", ORACLE)
def test_odds_bounds_and_rolls_follow_the_oracle(text):
    oracle, rolled, counted = ORACLE[text], dice(text), count_outcomes(dice(text))
    exact = {total: Fraction(count, oracle.denominator()) for total, count in oracle.items()}
    assert {total: Fraction(count, sum(counted.values())) for total, count in counted.items()} == exact
    assert (rolled.low, rolled.high) == (min(exact), max(exact))
    stream = Stream(text)
    seen = Counter(rolled.roll(stream) for _ in range(8000))
    assert set(seen) <= set(exact)
    assert max(abs(seen[total] / 8000 - share) for total, share in exact.items()) < 0.02


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("3d", "no sides"),
        ("", "ends where"),
        ("d6+", "ends where"),
        ("0d6", "1 to 1,000 dice"),
        ("600d6+401d4", "1 to 1,000 dice"),
        ("d0", "10,000 sides"),
        ("d10001", "10,000 sides"),
        ("2d6kh3", "keep from 1 to 2"),
        ("(d6", "not closed"),
        ("d6 d6", "out of place"),
        ("d6/(d4-2)", "divide by zero"),
        ("(" * 51 + "1" + ")" * 51, "50 deep"),
        ("*".join(["d100"] * 40), "too large"),
        ("9" * 5000, "too large"),
    ],
)
def test_a_bad_roll_names_its_cause(text, cause):
    with pytest.raises(DiceError, match=cause):
        dice(text)


def test_the_limits_themselves_roll():
    assert 1000 <= dice("(" * 50 + "1000d10000" + ")" * 50).roll(Stream()) <= 10_000_000
    assert dice("+".join(["d1"] * 1000)).roll(Stream()) == 1000
    with pytest.raises(DiceError, match="too many outcomes"):
        count_outcomes(dice("1000d10000"))


def test_a_plain_die_of_66_sides_is_not_a_d66():
    assert list(count_outcomes(dice(die(66).text))) == list(range(1, 67))


@given(st.text("0123456789dD%khl+-*/×÷() x٣²", max_size=14))
def test_any_text_rolls_within_its_bounds_or_is_refused(text):
    try:
        rolled = dice(text)
    except DiceError as error:
        assert "is not a roll" in str(error)
    else:
        assert rolled.low <= rolled.roll(Stream(text)) <= rolled.high


@pytest.mark.parametrize(("text", "times"), [("2d6", 2), ("2d6kh1", 1), ("d6+d8", 2), ("3", 1)])
def test_a_bonus_for_each_die_counts_those_kept(text, times):
    assert dice(text).counted == times
