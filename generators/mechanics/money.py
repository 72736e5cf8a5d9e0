"""Amounts of the variant's money, in words."""

from ..model.saved_rules import SavedRules
from ..words import count_noun


def coins_text(rules: SavedRules, coins: int) -> str:
    return count_noun(coins, rules.words.coins.removesuffix("s"), rules.words.coins)
