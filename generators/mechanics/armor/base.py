"""What every kind of armor provides."""

from abc import ABC, abstractmethod
from typing import ClassVar

from ...model.encounter import Encounter
from ...model.saved_rules import Gear, by_rank
from ...slots import fill
from ..base import Mechanic
from ..combat_stats import Protection, StatBlock
from ..marks import Marks, boxes


class Armor(Mechanic, ABC):
    """In a fight, `armor_left` is a list with a number for each piece, which a kind may wear down."""

    gear_key: ClassVar[str]  # What each suit and shield in the price list must have.
    foe_keys: ClassVar[tuple[str, ...]] = ("armor",)  # Those of `foes` that give a creature its armor.
    provides: ClassVar[str]  # The word by which a module `needs` this kind.
    blank: ClassVar[Protection] = Protection()  # A blank sheet has the marks of such a piece.
    soaks: ClassVar[bool] = False  # Whether it is used up by the amount of damage, which must be a number.

    @abstractmethod
    def protection(self, gear: Gear, magic: bool = False) -> Protection:
        """Return what a suit or shield gives."""

    @abstractmethod
    def creature_pieces(self, foe: Encounter) -> tuple[Protection, ...]:
        """Return a creature's natural armor, with whatever it wears."""

    def improved(self, piece: Protection, points: int) -> Protection:
        """Return a piece, or bare skin, with what a feature adds to it."""
        return piece._replace(points=max(0, piece.points + points))

    def _worn_by(self, foe: Encounter) -> list[Gear]:
        return [self.rules.gear[key] for key in foe.wears if key in self.rules.gear]

    def _natural(self, foe: Encounter) -> int:
        return by_rank(self.rules.foes.armor, foe.hd or 1, 0) if foe.armor is None else foe.armor

    # On paper

    @abstractmethod
    def rule_text(self) -> str:
        """Return how this armor works, for the rules reference."""

    def pool_rule_text(self) -> str:
        """Return the same where damage dice are read one by one."""
        return self.rule_text()

    def foe_rule_text(self) -> str:
        """Return the same of creatures, where theirs is another kind than the characters'."""
        return f"For creatures: {self.rule_text()}"

    @abstractmethod
    def describe(self, piece: Protection) -> str:
        """Return a piece's numbers in a few words, or nothing if it does not protect."""

    def figure(self, piece: Protection) -> str:
        """Return the one number or die that a sheet draws large on a piece's shield."""
        return f"d{piece.sides}" if piece.sides else str(piece.points or piece.rating or "")

    @abstractmethod
    def stat_cells(self, block: StatBlock) -> tuple[str, ...]:
        """Return the armor's part of a creature's stat line: names and values in turn."""

    def summary(self, block: StatBlock) -> tuple[str, int]:
        """Return a heading and one number, for the GM's table of creatures."""
        return self.words.armor, sum(piece.points + piece.rating for piece in block.pieces)

    def marks(self, piece: Protection) -> Marks | None:
        """Return the marks with which a player tracks a piece's wear."""
        return boxes(piece.points)

    def boxes_per_creature(self, block: StatBlock) -> int:
        """Return how many boxes for armor stand beside each creature's hit points."""
        return 0

    def untrained_penalty(self, piece: Protection) -> str:
        if piece.points:
            return fill(self.words.untrained_rolls, count=piece.points)
        return fill(self.words.untrained_tests, disadvantage=self.words.disadvantage)

    def untrained_rule_text(self) -> str:
        """Return the same as a rule. A blank sheet has boxes only for armor that has points."""
        if self.blank.points:
            return "adds its full points to attack and defense rolls"
        return "gives {disadvantage} to attack and defend"

    # In a fight

    def starting_value(self, piece: Protection) -> int:
        return piece.points

    @abstractmethod
    def stop(self, armor_left: list[int], damage: int) -> int:
        """Return what the armor sets against a hit, and wear it down."""

    def cancels(self, armor_left: list[int]) -> bool:
        """Return whether the next hit is sure to do nothing."""
        return False

    def soak(self, armor_left: list[int]) -> int:
        """Return what is sure to come off the next hit."""
        return 0

    def is_destroyed(self, value: int) -> bool:
        """Return whether a piece that is worn down to this value is destroyed."""
        return False
