"""The state of characters and creatures during a fight."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from ..chance import Stream, dice
from ..chance.dice import Pool

DiceRoller = Callable[[], int]


def dice_roller(text: str, stream: Stream) -> DiceRoller:
    """Return a function that rolls the dice. Plain dice, which nearly all are, take a shortcut."""
    rolled = dice(text)
    die = stream.die
    if not isinstance(rolled.root, Pool) or rolled.root.keep or rolled.root.digits > 1:
        return partial(rolled.roll, stream) if rolled.pools else lambda: rolled.low
    if rolled.number == 1:
        return partial(die, rolled.root.sides)
    sides = [rolled.root.sides] * rolled.number
    return lambda: sum(map(die, sides))


def effort_of(text: str) -> int:
    """Return about how many dice's worth of work a roll is."""
    return dice(text).number + len(text) // 4


@dataclass(slots=True, frozen=True)
class TestTarget:
    """What a test is rolled against, and what hinders it."""

    target: int
    modifier: int = 0
    penalty: str = ""  # Dice added to the roll.
    disadvantage: bool = False


@dataclass(slots=True, frozen=True, kw_only=True)
class DamageRoll:
    """One kind of attack. Its damage is `roll`, or else some dice of `sides`."""

    stat: str
    attacks: int = 1
    roll: DiceRoller | None = None
    sides: int = 0
    pool: int = 0  # Dice to split among targets.
    plus: int = 0
    per_die: int = 0
    missile: bool = False
    harms: bool = True
    saves: tuple[str, ...] = ()  # The stats that a character who is hit must test.
    effort: int = 0


@dataclass(slots=True, frozen=True)
class Stance:
    """How a character fights with one weapon in hand."""

    blow: DamageRoll
    attack: TestTarget
    defense: TestTarget


@dataclass(slots=True, eq=False)
class Fighter:
    """`health_left` is hit points, Vitality steps, BODY dice or Wounds. `armor_left` is a number a piece."""

    health_left: int
    armor_left: list[int]
    sides: int  # Of BODY dice.
    resistance: dict[str, int]


@dataclass(slots=True, eq=False, kw_only=True)
class CharacterFighter(Fighter):
    """A shield is the first piece of `armor_left`."""

    max_health: int
    ladder: list[int]  # The Vitality Die at each number of steps left, from 1.
    armor: list[int]
    melee: Stance
    missile: Stance | None
    initiative: TestTarget
    saves: dict[str, TestTarget]
    level: int
    has_shield: bool
    sunders: bool = False
    bash_up_to: int = 0
    heal: DiceRoller | None = None
    heal_effort: int = 0
    max_heals: int = 0
    max_mighty_blows: int = 0
    shield: bool = field(init=False)
    heals: int = field(init=False)
    mighty_blows: int = field(init=False)

    def rest(self) -> None:
        """Restore all that a fight uses up."""
        self.health_left = self.max_health
        self.armor_left = self.armor[:]
        self.shield = self.has_shield
        self.heals = self.max_heals
        self.mighty_blows = self.max_mighty_blows


@dataclass(slots=True, frozen=True, kw_only=True)
class FoeGroup:
    """The creatures, all of one kind."""

    number: int
    health: DiceRoller
    sides: int
    armor: list[int]
    resistance: dict[str, int]
    attribute: int
    blows: tuple[DamageRoll, ...]
    saves: tuple[str, ...]  # Forced each turn, hit or miss.
    effort: int  # Of rolling one's health.

    def fresh_fighters(self) -> list[Fighter]:
        """Return new creatures with their health rolled, the weakest first."""
        healths = sorted([max(1, self.health()) for _ in range(self.number)])
        return [Fighter(left, self.armor[:], self.sides, self.resistance) for left in healths]
