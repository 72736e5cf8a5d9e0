"""The numbers that characters and creatures fight with. Sheets print them and fights play them."""

from typing import NamedTuple

from ..model.rulebook import Attack
from ..validation import DiceText


class WeaponAttack(NamedTuple):
    """One way for a character to attack."""

    name: str
    stat: str
    target: int  # The stat, with a magic weapon's or a specialty's bonus.
    missile: bool = False
    attacks: int = 1
    penalty: DiceText | None = None  # Added to the roll for a two-handed weapon.
    untrained: bool = False
    dice: str = ""  # Of damage; a whole pool where there is one.
    plus: int = 0  # Added to the damage once.
    per_die: int = 0  # Added to each damage die.
    pooled: bool = False  # The dice are split among targets.
    magic: int = 0
    silver: bool = False
    specialty: str = ""
    armed: bool = True
    extra: str = ""  # Dice added to the damage once.
    advantage: bool = False  # On the damage.
    two_handed: bool = False


class Protection(NamedTuple):
    """What one piece of armor gives. Only the fields of the armor kind in force are set."""

    points: int = 0
    save: int = 0
    sides: int = 0
    rating: int = 0

    @property
    def worth(self) -> float:
        """A number by which pieces of one kind can be ranked."""
        return self.points + self.sides + self.rating - self.save / 10


class WornArmor(NamedTuple):
    """A worn suit or a carried shield."""

    name: str
    is_shield: bool
    protection: Protection
    untrained: bool = False


class StatBlock(NamedTuple):
    """A creature in one variant's numbers. Only those that the variant has are set."""

    hd: int
    hit_dice: str = ""  # For hit points, or as BODY dice.
    attacks: tuple[Attack, ...] = ()
    fixed_damage: int = 0
    pieces: tuple[Protection, ...] = ()
    attribute: int = 0
    wounds: int = 0
    rating: int = 0
    stats: tuple[tuple[str, int], ...] = ()  # Those that differ from its `attribute`.

    def stat(self, stat: str) -> int:
        return dict(self.stats).get(stat, self.attribute)

    @property
    def armor_points(self) -> int:
        return sum(piece.points for piece in self.pieces)
