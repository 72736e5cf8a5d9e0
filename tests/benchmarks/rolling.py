"""Start-up, characters a second, and what ratings add to a deck."""

import sys
import tempfile
import time

from printing import HACKPRESS, cold, side_by_side

import hackpress

CHARACTERS = 5000


def pair(folder, first, second, times):
    (one, _), (other, _) = side_by_side([lambda: first, lambda: second], folder, times)
    return one, other


def main():
    with tempfile.TemporaryDirectory() as folder:
        markdown = [*HACKPRESS, "character", "--seed", "bench", "-o", "-"]
        cold(markdown, folder)
        ours, theirs = pair(folder, markdown, [sys.executable, "-c", "import weasyprint"], 15)
        print(f"One character to Markdown: {ours:.2f} s; `import weasyprint`: {theirs:.2f} s")
        print(f"That is {ours / theirs:.2f} of its time.")
        cold([*HACKPRESS, "party", "--seed", "bench", "-o", "party.json"], folder)
        deck = [*HACKPRESS, "deck", "--seed", "bench", "-o", "deck.pdf"]
        rated, plain = pair(folder, [*deck, "--party", "party.json"], deck, 5)
        print(f"18 cards: {plain:.1f} s; with ratings {rated:.1f} s, {rated / plain - 1:+.0%}")
    for variant in (
        "black-hack",
        "boring-hack",
        "hammer-hack",
        "grimmer-hack",
        "black-hack-2",
        "black-sword-hack",
    ):
        rules, start = hackpress.load_rules(variant), time.perf_counter()
        hackpress.render(hackpress.roll_characters(rules, seed="bench", count=CHARACTERS), "json")
        print(f"{variant}: {CHARACTERS / (time.perf_counter() - start):,.0f} characters a second to JSON")


if __name__ == "__main__":
    main()
