"""Foes that are chosen to fit a party."""

from collections import Counter
from functools import cache

import pytest
from msgspec.structs import replace

import hackpress
from hackpress import OptionError
from hackpress.chance import Stream, dice
from hackpress.fights import with_rating
from hackpress.rolling.choosing_foes import deal_threats

RULES = hackpress.load_rules()


@cache
def party(count, level):
    return hackpress.roll_party(RULES, seed="fit", count=count, level=level)


def check_deck(members, word, habitat, count):
    deck = hackpress.roll_encounters(
        RULES, seed=habitat, party=members, threat=word, habitat=habitat, count=count
    )
    for card in (each for each in deck.encounters if each.kind == "creature"):
        assert card.threat.word == word
        assert with_rating(deck.rules, deck.party, replace(card, threat=None)).threat == card.threat
        if not card.allies:
            usual = dice(RULES.world.creatures[card.creature].number).high
            assert card.number <= min(usual * 1.5, max(usual, 12)), card.name
            assert (
                card.name.startswith("Dread")
                == (card.hd > dice(RULES.world.creatures[card.creature].hd).middle)
                or card.creature == "dragon"
            )


@pytest.mark.parametrize(("count", "level", "word"), [(3, 1, "easy"), (3, 1, "deadly"), (6, 7, "deadly")])
def test_a_word_is_earned_near_the_natural_number(count, level, word):
    check_deck(party(count, level), word, "forest", 4)


@pytest.mark.slow
@pytest.mark.parametrize("habitat", RULES.rulebook.encounters.habitats)
def test_the_weakest_and_the_strongest_party_are_fitted_everywhere(habitat):
    check_deck(party(3, 1), "easy", habitat, 2)
    check_deck(party(6, 10), "deadly", habitat, 2)


def test_a_named_creature_that_cannot_earn_the_word_is_refused():
    with pytest.raises(OptionError, match="No group of dragon"):
        hackpress.roll_encounters(RULES, party=party(3, 1), threat="easy", creature="dragon")


def test_the_mix_of_words():
    dealt = [Counter(deal_threats(10, Stream(seed))) for seed in range(20)]
    assert {(each["easy"], each["deadly"], each.total()) for each in dealt} == {(4, 1, 10), (4, 2, 10)}
    assert Counter(deal_threats(10, Stream(), "easy")) == {"easy": 7, "risky": 3}
    assert Counter(deal_threats(10, Stream(), "deadly"))["deadly"] == 4
    assert [len(deal_threats(fights, Stream(), "deadly")) for fights in range(4)] == [0, 1, 2, 3]


@pytest.mark.parametrize(("count", "level"), [(3, 1), (6, 7)])
@pytest.mark.slow
def test_a_handout_fits_its_party_and_a_reroll_keeps_the_word(count, level):
    handout = hackpress.roll_handout(RULES, seed="fit", party=party(count, level))
    words = [each.threat and each.threat.word for each in handout.encounters]
    assert handout.level == level and 1 <= words.count("deadly") <= 2
    assert {*words} - {None} == {"easy", "risky", "deadly"} and 2 <= words.count("easy") <= 4
    place = words.index("deadly")
    again = hackpress.reroll(handout, "creature", indexes=[place + 1]).encounters[place]
    warnings = tuple(row.text for row in RULES.tables.find("danger-signs").rows)
    for each in (handout.encounters[place], again):
        assert (each.threat.word, each.distance) == ("deadly", "Far-Away") and each.sign.endswith(warnings)
    assert again.creature != handout.encounters[place].creature


def test_allies_fight_and_their_specials_are_named():
    alone, helped = (
        hackpress.rate_threat(party(3, 1), RULES, "goblin", 1, fights=60, seed=1, allies=allies)
        for allies in ((), ["2 ogres"])
    )
    assert helped.win < 0.3 < 0.9 < alone.win
    assert "Gullible" in helped.not_counted and "Gullible" not in alone.not_counted
