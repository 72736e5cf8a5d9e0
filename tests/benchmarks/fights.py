"""How fast fights are played and cards are rated. Run it as `python tests/benchmarks/fights.py`."""

from statistics import median
from time import process_time

from hackpress.fights import PartyFitter, make_foe, rate_fight, with_rating
from hackpress.kinds.encounters.dealing import roll_and_rate
from hackpress.model.entry import Streams, entry_seed
from hackpress.rolling.encounter import EncounterRoller
from hackpress.rolling.party import roll_members
from hackpress.rules import load_rules

RULES = [
    ("black-hack", []),
    ("black-hack", ["armor-saves", "death-dealer", "tide-of-battle", "vitality-die"]),
    ("boring-hack", []),
    ("hammer-hack", []),
    ("grimmer-hack", []),
    ("black-hack-2", []),
    ("black-sword-hack", []),
]
SEEDS = ["ash", "bone", "clay", "dusk", "ember"]
FIGHTS = 2_000
CARDS = 15


def party_of(rules, seed, level):
    return roll_members(rules, seed, count=4, level=level, classes=[], party=True)


def fights_a_second(rules, seed):
    party, wolves = party_of(rules, seed, 1), make_foe(rules, "wolf", 4)
    start = process_time()
    return rate_fight(rules.saved, party, wolves, fights=FIGHTS, seed=seed).fights / (process_time() - start)


def card_seconds(rules, seed, level, word=None):
    """To rate a deck, and with a word to size and deal it too."""
    party, start = party_of(rules, seed, level), process_time()
    roller = EncounterRoller(rules, level, distractions=False, fitter=PartyFitter(rules, party), threat=word)
    if word:
        roll_and_rate(roller, seed, range(1, CARDS + 1), party)
        return process_time() - start
    cards = [roller.roll(Streams(entry_seed(seed, place + 1))) for place in range(CARDS)]
    start = process_time()
    for card in cards:
        with_rating(rules.saved, party, card)
    return process_time() - start


def sizing_table():
    """At level 10, where fights are longest."""
    print("| Rules | Median | Slowest |\n|---|--:|--:|")
    for variant, modules in RULES:
        seconds = [card_seconds(load_rules(variant, modules), seed, 10, "risky") for seed in SEEDS[:3]]
        name = f"`{variant}`" + (" with four combat modules" if modules else "")
        print(f"| {name} | {median(seconds):.1f} s | {max(seconds):.1f} s |", flush=True)


def main():
    print(f"Processor time. Medians of {len(SEEDS)} parties of four, but one for sizing; {CARDS} cards.")
    print("fights/s (slowest, median) | rated, level 1 | level 10 | sized risky, level 1 | level 10 | rules")
    for variant, modules in RULES:
        rules = load_rules(variant, modules)
        speeds = [fights_a_second(rules, seed) for seed in SEEDS]
        seconds = [
            f"{median(card_seconds(rules, seed, level, word) for seed in seeds):.2f} s"
            for word, seeds in ((None, SEEDS), ("risky", SEEDS[:1]))
            for level in (1, 10)
        ]
        print(
            f"{min(speeds):,.0f}, {median(speeds):,.0f}", *seconds, " ".join([variant, *modules]), sep=" | "
        )


if __name__ == "__main__":
    main()
