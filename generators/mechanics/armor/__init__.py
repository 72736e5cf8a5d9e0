"""Each kind of armor: what a piece gives, how it is printed, and what it does to a hit."""

from ...model.saved_rules import SavedRules
from .base import Armor
from .die import ArmorDie
from .flat import ArmorRating, Reduction
from .points import ArmorPoints, ArmorSaves, BreakingDice

__all__ = ["ARMOR_KINDS", "Armor", "ArmorPoints", "armor_of", "foe_armor_of"]

# By the value of `armor.kind` in a rules file.
ARMOR_KINDS: dict[str, type[Armor]] = {
    "points": ArmorPoints,
    "saves": ArmorSaves,
    "die": ArmorDie,
    "rating": ArmorRating,
    "reduction": Reduction,
    "breaking-dice": BreakingDice,
}


def armor_of(rules: SavedRules) -> Armor:
    return ARMOR_KINDS[rules.armor.kind](rules)


def foe_armor_of(rules: SavedRules) -> Armor:
    return ARMOR_KINDS[rules.foes.armor_kind or rules.armor.kind](rules)
