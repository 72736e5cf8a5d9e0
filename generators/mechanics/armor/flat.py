"""Armor that takes the same off every hit."""

from ...model.encounter import Encounter
from ...model.saved_rules import Gear
from ...slots import counted
from ...words import lower_title
from ..combat_stats import Protection, StatBlock
from .base import Armor


class ArmorRating(Armor):
    """Ratings come off every hit."""

    gear_key = "rating"
    provides = "armor-rating"

    def terms(self) -> dict[str, str]:
        return {"magic-armor": "+1 armor", "ward-self": "+1 armor", "ward-allies": "+1 armor"}

    def rule_text(self) -> str:
        return "It comes off the damage of every hit, and never wears out."

    def pool_rule_text(self) -> str:
        return "Dice below the target’s armor are lost."

    def protection(self, gear: Gear, magic: bool = False) -> Protection:
        return Protection(rating=(gear.rating or 0) + (1 if magic else 0))

    def improved(self, piece: Protection, points: int) -> Protection:
        return Protection(rating=max(0, piece.rating + points))

    def creature_pieces(self, foe: Encounter) -> tuple[Protection, ...]:
        return (Protection(rating=self._natural(foe)),)

    def describe(self, piece: Protection) -> str:
        return f"{lower_title(self.words.armor)} {piece.rating}" if piece.rating else ""

    def stat_cells(self, block: StatBlock) -> tuple[str, ...]:
        return self.words.armor, str(sum(piece.rating for piece in block.pieces))

    def starting_value(self, piece: Protection) -> int:
        return piece.rating

    def stop(self, armor_left: list[int], damage: int) -> int:
        return sum(armor_left)

    def soak(self, armor_left: list[int]) -> int:
        return sum(armor_left)


class Reduction(ArmorRating):
    """The same, but by the `points` of the price list, which leaves `rating` to weapons."""

    gear_key = "points"
    provides = "armor-reduction"

    def protection(self, gear: Gear, magic: bool = False) -> Protection:
        return Protection(rating=(gear.points or 0) + (1 if magic else 0))

    def describe(self, piece: Protection) -> str:
        return counted(self.words.stops, piece.rating) if piece.rating else ""

    def stat_cells(self, block: StatBlock) -> tuple[str, ...]:
        return super().stat_cells(block) if any(piece.rating for piece in block.pieces) else ()
