"""Those who fight: the numbers that they bring, and what a fight wears away."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from ..chance import Stream, dice
from ..chance.dice import Pool

Roller = Callable[[], int]


def roller(text: str, stream: Stream) -> Roller:
    """A roll, with a short cut for plain dice, which nearly all are."""
    rolled, die = dice(text), stream.die
    if not isinstance(rolled.root, Pool) or rolled.root.keep or rolled.root.digits > 1:
        return partial(rolled.roll, stream) if rolled.pools else lambda: rolled.low
    if rolled.number == 1:
        return partial(die, rolled.root.sides)
    sides = [rolled.root.sides] * rolled.number
    return lambda: sum(map(die, sides))


def effort_of(text: str) -> int:
    """About how many dice's worth of work a roll is."""
    return dice(text).number + len(text) // 4


@dataclass(slots=True, frozen=True)
class Check:
    """What a test is rolled against, and what hinders it."""

    target: int
    modifier: int = 0
    penalty: str = ""  # Dice added to the roll.
    disadvantage: bool = False


@dataclass(slots=True, frozen=True, kw_only=True)
class Blow:
    """One kind of attack. Its damage is `roll`, or else some dice of `sides`."""

    stat: str
    attacks: int = 1
    roll: Roller | None = None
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

    blow: Blow
    attack: Check
    defense: Check


@dataclass(slots=True, eq=False)
class Fighter:
    """`left` is hit points, Vitality steps, BODY dice or Wounds. `guard` has a number a piece of armor."""

    left: int
    guard: list[int]
    sides: int  # Of BODY dice.
    resistance: dict[str, int]


@dataclass(slots=True, eq=False, kw_only=True)
class Hero(Fighter):
    """A shield is the first piece of the guard."""

    most: int
    ladder: list[int]  # The Vitality Die at each number of steps left, from 1.
    armor: list[int]
    melee: Stance
    missile: Stance | None
    initiative: Check
    saves: dict[str, Check]
    level: int
    has_shield: bool
    sunders: bool = False
    bash_up_to: int = 0
    heal: Roller | None = None
    heal_effort: int = 0
    most_heals: int = 0
    most_mighty_blows: int = 0
    shield: bool = field(init=False)
    heals: int = field(init=False)
    mighty_blows: int = field(init=False)

    def rest(self) -> None:
        self.left, self.guard, self.shield = self.most, self.armor[:], self.has_shield
        self.heals, self.mighty_blows = self.most_heals, self.most_mighty_blows


@dataclass(slots=True, frozen=True, kw_only=True)
class Horde:
    """The creatures, all of one kind."""

    number: int
    health: Roller
    sides: int
    armor: list[int]
    resistance: dict[str, int]
    attribute: int
    blows: tuple[Blow, ...]
    saves: tuple[str, ...]  # Forced each turn, hit or miss.
    effort: int  # Of rolling one's health.

    def muster(self) -> list[Fighter]:
        """Fresh creatures, the one with the least left first."""
        healths = sorted([max(1, self.health()) for _ in range(self.number)])
        return [Fighter(left, self.armor[:], self.sides, self.resistance) for left in healths]
