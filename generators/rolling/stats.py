"""Rolling stats, and swapping the best into the class's key stat."""

from ..chance import Stream, dice
from ..model.rulebook import Rulebook
from ..model.saved_rules import CharacterClass


def roll_stats(rulebook: Rulebook, stream: Stream) -> dict[str, int]:
    usual = dice(rulebook.making.stats)
    after_high = rulebook.making.after_high
    rolled = {}
    next_dice = usual
    for stat in rulebook.stats:
        rolled[stat] = max(0, next_dice.roll(stream))
        next_dice = dice(after_high.roll) if after_high and rolled[stat] >= after_high.at_least else usual
    return rolled


def swap_key_stat(
    rulebook: Rulebook, rolled: dict[str, int], character_class: CharacterClass | None
) -> dict[str, int]:
    """Return the stats with the highest swapped into the class's key stat, if the rules allow it."""
    if not (rulebook.making.swap and character_class and character_class.key):
        return dict(rolled)
    best = max(rolled, key=rolled.__getitem__)
    return rolled | {character_class.key: rolled[best], best: rolled[character_class.key]}
