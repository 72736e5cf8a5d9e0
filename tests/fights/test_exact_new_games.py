"""Duels in the second edition and the Black Sword Hack, against odds worked out here with icepool."""

from collections import Counter
from math import sqrt

import pytest
from fights.arena import hero, rules_of
from icepool import Die, d, d4, d6, d8, d20

from hackpress.fights import make_foe, rate_fight

FIGHTS = 8_000
WON, LOST = "won", "lost"


def odds(die):
    return [(outcome, float(die.probability(outcome))) for outcome in die.outcomes()]


def passes(natural, added, stat):
    return natural == 1 or (natural != 20 and natural + added < stat)


def stepped(states, step):
    """Move a distribution of states on. `step` gives each state's outcomes with their odds."""
    after = Counter()
    for state, chance in states.items():
        for outcome, share in [(state, 1)] if state in (WON, LOST) else step(state):
            after[outcome] += chance * share
    return after


def chance_to_win(states, *turns):
    while sum(chance for state, chance in states.items() if state not in (WON, LOST)) > 1e-5:
        for turn in turns:
            states = turn(states)
    return states[WON]


def assert_simulated(rules, character, creature, exact):
    win = rate_fight(rules.saved, [character], make_foe(rules, creature, 1), fights=FIGHTS, seed="exact").win
    assert 0.15 < exact < 0.85
    assert win == pytest.approx(exact, abs=3.5 * sqrt(exact * (1 - exact) / FIGHTS))


def test_two_hands_and_armor_dice_against_a_wolf():
    """STR 12, DEX 14, 3 HP, leather and a greatsword. The wolf has 2d8 HP and 1 AP, and adds 1."""
    dealt = odds(
        d20.map(
            lambda n: d4.map(lambda more: (d6 + d4) * (2 if n == 1 else 1) if passes(n, 1 + more, 12) else 0)
        )
    )
    taken = odds(d20.map(lambda n: 0 if passes(n, 1, 12) else d6 * (2 if n == 20 else 1)))

    def attack(state):
        hp, dice, wolf = state
        return [(WON if damage >= wolf else (hp, dice, wolf - damage), share) for damage, share in dealt]

    def defend(state):
        hp, dice, wolf = state
        if dice:
            return [((hp, dice - bool(damage), wolf), share) for damage, share in taken]
        return [(LOST if damage >= hp else (hp - damage, 0, wolf), share) for damage, share in taken]

    start = Counter({(3, 2, hp + 1): share for hp, share in odds(2 @ d8)})
    turns = (lambda states: stepped(states, attack), lambda states: stepped(states, defend))
    exact = 13 / 20 * chance_to_win(start, *turns) + 7 / 20 * chance_to_win(start, *turns[::-1])
    rules = rules_of("black-hack-2")
    assert_simulated(rules, hero(rules, gear=["greatsword", "leather"], values={"hp": 3}), "wolf", exact)


@pytest.mark.slow
def test_doom_two_actions_and_flat_armor_against_a_boar():
    """STR 12, DEX 14, WIS 10, 12 HP, light armor and a claymore. The boar has 15 HP, deals 6, and adds 2."""

    def doom_rolled(doom):
        return odds(d(doom).map(lambda n: {6: 4, 4: 0}[doom] if n <= 2 else doom)) if doom else [(0, 1)]

    def test_roll(doom):
        """The natural roll, and Doom after it."""
        naturals = odds(d20 if doom else d20.highest(2))
        return [
            (n, after, share * part)
            for n, share in naturals
            for after, part in (doom_rolled(doom) if n == 20 else [(doom, 1)])
        ]

    # Two hands give Advantage on damage, which being Doomed cancels.
    damage_odds = {True: odds(d6.highest(2)), False: odds(Die(d6))}
    rolls = {doom: test_roll(doom) for doom in (6, 4, 0)}

    def attack(state):
        hp, doom, boar = state
        for n, after, share in rolls[doom]:
            for damage, part in damage_odds[after > 0] if passes(n, 2, 12) else [(0, 1)]:
                total = damage + (6 if n == 1 else 0)
                yield WON if total >= boar else (hp, after, boar - total), share * part

    def repeat(state):
        hp, doom, boar = state
        if doom < 6:
            return [(state, 1)]
        return [
            (result, share * part)
            for after, share in doom_rolled(doom)
            for result, part in attack((hp, after, boar))
        ]

    def dodge(state):
        hp, doom, boar = state
        for n, after, share in rolls[doom]:
            damage = 0 if passes(n, 2, 14) else 6 if n == 20 else 5
            yield LOST if damage >= hp else (hp - damage, after, boar), share

    def turn(states, actions=2):
        for step in [attack, *[repeat] * (actions - 1)]:
            states = stepped(states, step)
        return states

    def foe(states):
        return stepped(states, dodge)

    exact = 0
    for natural, doom, share in rolls[6]:
        states = Counter({(12, doom, 15): share})
        states = turn(states if natural < 10 else foe(states), {1: 3, 20: 1}.get(natural, 2))
        exact += chance_to_win(
            foe(states) if natural < 10 else states, *((turn, foe) if natural < 10 else (foe, turn))
        )
    rules = rules_of("black-sword-hack")
    character = hero(rules, gear=["claymore", "leather"], values={"hp": 12, "usage_dice": {"doom": "d6"}})
    assert_simulated(rules, character, "boar", exact)
