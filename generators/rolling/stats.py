"""Rolling stats, and the one swap."""

from ..chance import Stream, dice
from ..model.rulebook import Rulebook
from ..model.saved_rules import CharacterClass


def roll_stats(rulebook: Rulebook, stream: Stream) -> dict[str, int]:
    usual, high = dice(rulebook.making.stats), rulebook.making.after_high
    rolled, following = {}, usual
    for stat in rulebook.stats:
        rolled[stat] = max(0, following.roll(stream))
        following = dice(high.roll) if high and rolled[stat] >= high.at_least else usual
    return rolled


def swap_key_stat(
    rulebook: Rulebook, rolled: dict[str, int], character_class: CharacterClass | None
) -> dict[str, int]:
    """The highest stat moved into the class's key stat."""
    if not (rulebook.making.swap and character_class and character_class.key):
        return dict(rolled)
    best = max(rolled, key=rolled.__getitem__)
    return rolled | {character_class.key: rolled[best], best: rolled[character_class.key]}
