"""Armor that is rolled."""

from ...dice_ladder import count_and_sides, step_up, steps_down
from ...model.encounter import Encounter
from ...model.saved_rules import Gear
from ...slots import fill
from ..combat_stats import Protection, StatBlock
from ..marks import Marks, die_steps
from .base import Armor

_WEARS_DOWN_UP_TO = 2


class ArmorDie(Armor):
    """Every piece is rolled and the highest counts. A low roll wears the piece down."""

    gear_key = "armor_die"
    foe_keys = ()
    provides = "armor-die"
    blank = Protection(sides=10)

    def terms(self) -> dict[str, str]:
        return {
            "magic-armor": "its die one size up",
            "ward-self": "a d8 of armor",
            "ward-allies": "a d6 of armor",
        }

    def rule_text(self) -> str:
        return (
            "Roll armor and shield: the higher comes off the damage, and a piece showing 1 or 2 steps down."
        )

    def pool_rule_text(self) -> str:
        return (
            "The target rolls armor and shield: dice below the higher are lost, and a piece showing 1 "
            "or 2 steps down."
        )

    def protection(self, gear: Gear, magic: bool = False) -> Protection:
        die = gear.usage_die or gear.armor_die
        return Protection(sides=step_up(count_and_sides(die)[1], 1 if magic else 0) if die else 0)

    def improved(self, piece: Protection, points: int) -> Protection:
        return Protection(sides=step_up(piece.sides, max(0, points)))

    def creature_pieces(self, foe: Encounter) -> tuple[Protection, ...]:
        own = [Protection(sides=foe.armor)] if foe.armor else []
        return (*own, *map(self.protection, self._worn_by(foe)))

    def describe(self, piece: Protection) -> str:
        return fill(self.words.armor_die, die=f"d{piece.sides}") if piece.sides else ""

    def stat_cells(self, block: StatBlock) -> tuple[str, ...]:
        return (
            (self.words.armor, ", ".join(f"d{piece.sides}" for piece in block.pieces)) if block.pieces else ()
        )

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
