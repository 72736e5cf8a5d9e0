"""The state of characters and creatures during a fight."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from ..chance import Stream, dice
from ..chance.dice import Chain, Pool
from .armor import Armor

DiceRoller = Callable[[], int]


def dice_roller(text: str, stream: Stream) -> DiceRoller:
    """Return a function that rolls the dice. Plain dice, which nearly all are, take a shortcut."""
    rolled, die = dice(text), stream.die
    pool, plus = rolled.root, 0
    match pool:
        case Chain(first, (("+", int(number)),)):
            pool, plus = first, number
    if not isinstance(pool, Pool) or pool.keep or pool.digits > 1:
        return partial(rolled.roll, stream) if rolled.pools else lambda: rolled.low
    sides, each_die = pool.sides, range(pool.number)

    def roll() -> int:
        total = plus
        for _ in each_die:  # A loop is faster than `sum` and `map`.
            total += die(sides)
        return total

    return roll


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
    advantage: bool = False
    critical_up_to: int = 1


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
    extra: DiceRoller | None = None
    advantage: bool = False
    highest: int = 0  # Of `roll`.


@dataclass(slots=True, frozen=True)
class Stance:
    """How a character fights with one weapon in hand."""

    blow: DamageRoll
    attack: TestTarget
    defense: TestTarget
    shield_defense: TestTarget | None = None  # While the shield lasts, where it helps the test.


@dataclass(slots=True, frozen=True)
class Matchup:
    """How a character fights one kind of creature."""

    melee: Stance
    missile: Stance | None
    saves: dict[str, TestTarget]
    bash_up_to: int
    hd_penalty: int  # Added to parries, and to the rolls of spells that must take hold.
    worth: float  # About what the best weapon deals in a turn.


@dataclass(slots=True, frozen=True, kw_only=True)
class Defenses:
    """What stands between a fighter and a hit, and does not change in a fight."""

    armor: Armor
    pieces: list[int]
    sides: int  # Of BODY dice.
    resistance: dict[str, int]
    criticals: str  # What one does to this fighter.
    parry: TestTarget | None


@dataclass(slots=True, eq=False)
class Fighter:
    """`health_left` is hit points, Vitality steps, BODY dice or Wounds. `armor_left` is a number a piece."""

    health_left: int
    armor_left: list[int]
    defenses: Defenses
    group: int = 0  # A creature's place among the kinds that fight together.
    parried_in: int = -1  # The round.


@dataclass(slots=True, eq=False, kw_only=True)
class CharacterFighter(Fighter):
    """A shield is the first piece of `armor_left`."""

    max_health: int
    ladder: list[int]  # The Vitality Die at each number of steps left, from 1.
    matchups: list[Matchup]  # By the creatures' group.
    initiative: TestTarget
    level: int
    has_shield: bool
    full_push_die: int = 0
    sunders: bool = False
    heal: DiceRoller | None = None
    heal_effort: int = 0
    max_heals: int = 0
    max_mighty_blows: int = 0
    shield: bool = field(init=False)
    heals: int = field(init=False)
    mighty_blows: int = field(init=False)
    push_die: int = field(init=False)
    is_spent: bool = field(init=False)  # The push die is, which hinders every roll.
    is_helpless: bool = field(init=False)  # By a failed save, which no healing undoes.
    first_actions: int = field(init=False)  # More or fewer, in the first turn.

    def rest(self) -> None:
        """Restore all that a fight uses up."""
        self.health_left = self.max_health
        self.armor_left = self.defenses.pieces[:]
        self.shield = self.has_shield
        self.heals = self.max_heals
        self.mighty_blows = self.max_mighty_blows
        self.push_die = self.full_push_die
        self.is_spent = self.is_helpless = False
        self.first_actions = 0
        self.parried_in = -1


@dataclass(slots=True, frozen=True, kw_only=True)
class FoeGroup:
    """The creatures of one kind."""

    place: int
    number: int
    hd: int
    sleeps: bool
    health: DiceRoller
    defenses: Defenses
    attack: int  # These two are its stats, where creatures roll.
    initiative: int
    blows: tuple[DamageRoll, ...]
    saves: tuple[str, ...]  # Forced each turn, hit or miss.
    effort: int  # Of rolling one's health.

    def fresh_fighters(self) -> list[Fighter]:
        """Return new creatures with their health rolled."""
        defenses = self.defenses
        return [
            Fighter(max(1, self.health()), defenses.pieces[:], defenses, self.place)
            for _ in range(self.number)
        ]
