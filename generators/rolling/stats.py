"""Rolling stats, and the one swap."""

from ..chance import Stream, dice
from ..rules.book import CharacterClass
from ..rules.schema import Rulebook


def roll_stats(book: Rulebook, stream: Stream) -> dict[str, int]:
    usual, high = dice(book.making.stats), book.making.after_high
    rolled, following = {}, usual
    for stat in book.stats:
        rolled[stat] = max(0, following.roll(stream))
        following = dice(high.roll) if high and rolled[stat] >= high.at_least else usual
    return rolled


def swapped(book: Rulebook, rolled: dict[str, int], trade: CharacterClass | None) -> dict[str, int]:
    """The highest stat moved into the class's key stat."""
    if not (book.making.swap and trade and trade.key):
        return dict(rolled)
    best = max(rolled, key=rolled.__getitem__)
    return rolled | {trade.key: rolled[best], best: rolled[trade.key]}
