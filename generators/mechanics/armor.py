"""Each kind of armor: what a piece gives, how it is printed, and what it does to a hit."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import ClassVar

from ..dice_ladder import count_and_sides, step_up, steps_down
from ..errors import Location, Problem
from ..model.encounter import Encounter
from ..model.saved_rules import Gear, SavedRules, by_rank
from .base import Mechanic
from .combat_stats import Protection, StatBlock
from .marks import Marks, boxes, die_steps

_WEARS_DOWN_UP_TO = 2


class Armor(Mechanic, ABC):
    """In a fight, `armor_left` is a list with a number for each piece, which a kind may wear down."""

    gear_key: ClassVar[str]  # What each suit and shield in the price list must have.
    provides: ClassVar[str]  # The word by which a module `needs` this kind.
    blank: ClassVar[Protection] = Protection()  # A blank sheet has the marks of such a piece.
    untrained_has_disadvantage: ClassVar[bool] = False
    also_suits: ClassVar[
        tuple[str, ...]
    ] = ()  # Kinds of health that it goes with, though they don't list it.

    @abstractmethod
    def protection(self, gear: Gear, magic: bool = False) -> Protection:
        """Return what a suit or shield gives."""

    @abstractmethod
    def creature_pieces(self, foe: Encounter) -> tuple[Protection, ...]:
        """Return a creature's natural armor, with whatever it wears."""

    def _worn_by(self, foe: Encounter) -> list[Gear]:
        return [self.rules.gear[key] for key in foe.wears if key in self.rules.gear]

    # On paper

    @abstractmethod
    def describe(self, piece: Protection) -> str:
        """Return a piece's numbers in a few words, or nothing if it does not protect."""

    @abstractmethod
    def stat_cells(self, block: StatBlock) -> tuple[str, ...]:
        """Return the armor's part of a creature's stat line: names and values in turn."""

    def marks(self, piece: Protection) -> Marks | None:
        """Return the marks with which a player tracks a piece's wear."""
        return boxes(piece.points)

    def boxes_per_creature(self, block: StatBlock) -> int:
        """Return how many boxes for armor stand beside each creature's hit points."""
        return 0

    def untrained_penalty(self, piece: Protection) -> str:
        if piece.points:
            return f"+{piece.points} to attack and defense rolls"
        return "Disadvantage to attack and defend"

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


class ArmorPoints(Armor):
    """Points soak damage until they are used up."""

    gear_key = "points"
    provides = "armor-points"
    blank = Protection(points=8)

    def protection(self, gear: Gear, magic: bool = False) -> Protection:
        return Protection(points=(gear.points or 0) * (2 if magic else 1))

    def _shields(self, foe: Encounter) -> list[Protection]:
        return [self.protection(gear) for gear in self._worn_by(foe) if gear.kind == "shield"]

    def creature_pieces(self, foe: Encounter) -> tuple[Protection, ...]:
        foes = self.rules.foes
        points = by_rank(foes.armor, foe.hd or 1, 0) + sum(shield.points for shield in self._shields(foe))
        return (Protection(points=points if foes.most_armor is None else min(points, foes.most_armor)),)

    def describe(self, piece: Protection) -> str:
        return f"{piece.points} AP" if piece.points else ""

    def stat_cells(self, block: StatBlock) -> tuple[str, ...]:
        return "AP", str(block.armor_points)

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

    def rules_problems(self) -> Iterator[Problem]:
        if not self.rules.armor.weights:
            location = Location(keys=("armor", "kind"))
            yield Problem("this kind needs [armor.weights].", "Add them.", location=location)

    def protection(self, gear: Gear, magic: bool = False) -> Protection:
        """A suit has the lightest weight that takes in its points in the price list."""
        weights = self.rules.armor.weights
        suits = sorted((each for each in weights.values() if each.up_to), key=lambda each: each.up_to)
        weight = weights.get("shield") if gear.kind == "shield" else None
        if weight is None and suits:
            weight = next((each for each in suits if each.up_to >= (gear.points or 0)), suits[-1])
        if weight is None or not gear.points:
            return Protection()
        return Protection(points=weight.points * (2 if magic else 1), save=weight.save)

    def creature_pieces(self, foe: Encounter) -> tuple[Protection, ...]:
        weight = self.rules.armor.weights.get(foe.weight or by_rank(self.rules.foes.weights, foe.hd or 1, ""))
        suit = [Protection(points=weight.points, save=weight.save)] if weight else []
        return (*suit, *self._shields(foe))

    def describe(self, piece: Protection) -> str:
        return f"{piece.points} AP, save {piece.save}+" if piece.save else ""

    def stat_cells(self, block: StatBlock) -> tuple[str, ...]:
        saves = "/".join(dict.fromkeys(f"{piece.save}+" for piece in block.pieces if piece.save))
        if not saves:
            return "AP", str(block.armor_points)
        return "AP", f"{block.armor_points}, save {saves} (d6) to regain"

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


class ArmorDie(Armor):
    """Every piece is rolled and the highest counts. A low roll wears the piece down."""

    gear_key = "armor_die"
    provides = "armor-die"
    blank = Protection(sides=10)
    untrained_has_disadvantage = True

    def protection(self, gear: Gear, magic: bool = False) -> Protection:
        die = gear.usage_die or gear.armor_die
        return Protection(sides=step_up(count_and_sides(die)[1], 1 if magic else 0) if die else 0)

    def creature_pieces(self, foe: Encounter) -> tuple[Protection, ...]:
        return tuple(map(self.protection, self._worn_by(foe)))

    def describe(self, piece: Protection) -> str:
        return f"armor die d{piece.sides}" if piece.sides else ""

    def stat_cells(self, block: StatBlock) -> tuple[str, ...]:
        return ("Armor", ", ".join(f"d{piece.sides}" for piece in block.pieces)) if block.pieces else ()

    def marks(self, piece: Protection) -> Marks | None:
        return die_steps(f"d{piece.sides}") if piece.sides else None

    def starting_value(self, piece: Protection) -> int:
        return piece.sides

    def stop(self, armor_left: list[int], damage: int) -> int:
        highest = 0
        for index, sides in enumerate(armor_left):
            if sides:
                rolled = self.die(sides)
                highest = max(highest, rolled)
                if rolled <= _WEARS_DOWN_UP_TO:
                    armor_left[index] = [*steps_down(sides), 0][1]
        return highest

    def is_destroyed(self, value: int) -> bool:
        return not value


class ArmorRating(Armor):
    """Ratings come off every hit."""

    gear_key = "rating"
    provides = "armor-rating"

    def protection(self, gear: Gear, magic: bool = False) -> Protection:
        return Protection(rating=(gear.rating or 0) + (1 if magic else 0))

    def creature_pieces(self, foe: Encounter) -> tuple[Protection, ...]:
        return (Protection(rating=by_rank(self.rules.foes.armor, foe.hd or 1, 0)),)

    def describe(self, piece: Protection) -> str:
        return f"armor {piece.rating}" if piece.rating else ""

    def stat_cells(self, block: StatBlock) -> tuple[str, ...]:
        return "Armor", str(sum(piece.rating for piece in block.pieces))

    def starting_value(self, piece: Protection) -> int:
        return piece.rating

    def stop(self, armor_left: list[int], damage: int) -> int:
        return sum(armor_left)

    def soak(self, armor_left: list[int]) -> int:
        return sum(armor_left)


# By the value of `armor.kind` in a rules file.
ARMOR_KINDS: dict[str, type[Armor]] = {
    "points": ArmorPoints,
    "saves": ArmorSaves,
    "die": ArmorDie,
    "rating": ArmorRating,
}


def armor_of(rules: SavedRules) -> Armor:
    return ARMOR_KINDS[rules.armor.kind](rules)
