"""Armor with points to spend: on damage, or on whole hits."""

from collections.abc import Iterator
from typing import ClassVar

from ...errors import Location, Problem
from ...model.encounter import Encounter
from ...model.saved_rules import Gear, by_rank
from ...slots import counted, fill
from ..combat_stats import Protection, StatBlock
from .base import Armor


class ArmorPoints(Armor):
    """Points soak damage until they are used up."""

    gear_key = "points"
    provides = "armor-points"
    blank = Protection(points=8)
    foe_keys: ClassVar[tuple[str, ...]] = ("armor", "most_armor")
    soaks = True

    def terms(self) -> dict[str, str]:
        ap = self.words.ap
        return {
            "magic-armor": f"twice the {ap}",
            "ward-self": f"{ap} equal to twice your level",
            "ward-allies": f"6 extra {ap}",
        }

    def rule_text(self) -> str:
        return f"{self.words.ap} soak damage until used up. An hour’s rest restores them."

    def summary(self, block: StatBlock) -> tuple[str, int]:
        return self.words.ap, block.armor_points

    def foe_rule_text(self) -> str:
        return f"Creatures’ {self.words.ap} soak damage until used up."

    def protection(self, gear: Gear, magic: bool = False) -> Protection:
        return Protection(points=(gear.points or 0) * (2 if magic else 1))

    def _shields(self, foe: Encounter) -> list[Protection]:
        return [self.protection(gear) for gear in self._worn_by(foe) if gear.kind == "shield"]

    def creature_pieces(self, foe: Encounter) -> tuple[Protection, ...]:
        foes = self.rules.foes
        points = self._natural(foe) + sum(shield.points for shield in self._shields(foe))
        if foes.most_armor is not None and foe.armor is None:
            points = min(points, foes.most_armor)
        return (Protection(points=points),)

    def describe(self, piece: Protection) -> str:
        return f"{piece.points} {self.words.ap}" if piece.points else ""

    def stat_cells(self, block: StatBlock) -> tuple[str, ...]:
        return self.words.ap, str(block.armor_points)

    def stop(self, armor_left: list[int], damage: int) -> int:
        stopped = 0
        for index, points in enumerate(armor_left):
            if points:
                spent = min(points, damage - stopped)
                armor_left[index] -= spent
                stopped += spent
        return stopped

    def soak(self, armor_left: list[int]) -> int:
        return sum(armor_left)


class ArmorSaves(ArmorPoints):
    """A point cancels a whole hit. Its save comes after the fight."""

    blank = Protection(points=5)
    foe_keys: ClassVar[tuple[str, ...]] = ("weights",)
    soaks = False

    def terms(self) -> dict[str, str]:
        ap = self.words.ap
        return super().terms() | {
            "ward-self": f"1 {ap}, and 1 more for every three of your levels",
            "ward-allies": f"2 extra {ap}",
        }

    def rule_text(self) -> str:
        return (
            f"Spend 1 {self.words.ap} to cancel all the damage of one attack. On a rest, roll a d6 "
            "for each one spent: "
            "at or above the save it returns; otherwise it is lost. A piece with none left is destroyed."
        )

    def foe_rule_text(self) -> str:
        return f"A creature spends 1 {self.words.ap} to cancel one hit."

    def rules_problems(self) -> Iterator[Problem]:
        if not self.rules.armor.weights:
            location = Location(keys=("armor", "kind"))
            yield Problem("this kind needs [armor.weights].", "Add them.", location=location)

    def protection(self, gear: Gear, magic: bool = False) -> Protection:
        """A suit has the lightest weight that takes in its points in the price list."""
        weights = self.rules.armor.weights
        suits = sorted((each for each in weights.values() if each.up_to), key=lambda each: each.up_to)
        weight = weights.get("shield") if gear.kind in ("shield", "helm") else None
        if weight is None and suits:
            weight = next((each for each in suits if each.up_to >= (gear.points or 0)), suits[-1])
        if weight is None or not gear.points:
            return Protection()
        return Protection(points=weight.points * (2 if magic else 1), save=weight.save)

    def creature_pieces(self, foe: Encounter) -> tuple[Protection, ...]:
        weight = self.rules.armor.weights.get(foe.weight or by_rank(self.rules.foes.weights, foe.hd or 1, ""))
        suit = [Protection(points=weight.points, save=weight.save)] if weight else []
        if foe.armor is not None:
            suit = [Protection(points=foe.armor, save=weight.save if weight else 0)]
        return (*suit, *self._shields(foe))

    def describe(self, piece: Protection) -> str:
        return (
            f"{piece.points} {self.words.ap}, {fill(self.words.armor_save, save=piece.save)}"
            if piece.save
            else super().describe(piece)
        )

    def stat_cells(self, block: StatBlock) -> tuple[str, ...]:
        """A creature's save would come after the fight, so its line says only what the points do."""
        points = block.armor_points
        return self.words.armor, counted(self.words.cancels_hits, points) if points else "0"

    def boxes_per_creature(self, block: StatBlock) -> int:
        return block.armor_points  # A point that cancels a whole attack is worth a box of its own.

    def stop(self, armor_left: list[int], damage: int) -> int:
        for index, points in enumerate(armor_left):
            if points:
                armor_left[index] -= 1
                return damage
        return 0

    def cancels(self, armor_left: list[int]) -> bool:
        return any(armor_left)

    def soak(self, armor_left: list[int]) -> int:
        return 0


class BreakingDice(ArmorSaves):
    """Each point of Armor Value is a die, which breaks to cancel a whole hit."""

    gear_key = "av"
    foe_keys = ArmorPoints.foe_keys
    blank = Protection(points=4)

    def rules_problems(self) -> Iterator[Problem]:
        return iter(())

    def terms(self) -> dict[str, str]:
        return {
            "magic-armor": "twice the armor dice",
            "ward-self": "1 armor die, and 1 more for every three of your levels",
            "ward-allies": "2 extra armor dice",
        }

    def rule_text(self) -> str:
        av = self.words.av
        return (
            f"Each point of {av} is a d6. Break one to cancel a hit. On a rest, roll each broken die: "
            f"above its piece’s {av}, it is whole again; otherwise it needs repair."
        )

    def foe_rule_text(self) -> str:
        return Armor.foe_rule_text(self)

    def protection(self, gear: Gear, magic: bool = False) -> Protection:
        return Protection(points=(gear.av or 0) * (2 if magic else 1), save=(gear.av or 0) + 1)

    def creature_pieces(self, foe: Encounter) -> tuple[Protection, ...]:
        return ArmorPoints.creature_pieces(self, foe)

    def describe(self, piece: Protection) -> str:
        return f"{self.words.av} {self.figure(piece)}" if piece.points else ""

    def figure(self, piece: Protection) -> str:
        return str(piece.save - 1 if piece.save else piece.points) if piece.points else ""
