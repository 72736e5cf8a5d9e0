"""Each kind of health: what a hit deals, and what that costs the one who is hit."""

from typing import NamedTuple

from ..chance import Stream, dice
from ..results.character import Values
from ..rules.book import Book
from ..steps import pool_of, steps_down
from ..views.combat import StatBlock, Strike
from .armor import Armor
from .fighters import Blow, Fighter, Hero, Roller, roller

_WORST_RESULT = 6


class Body(NamedTuple):
    """What a character starts a fight with."""

    most: int
    sides: int = 0
    ladder: tuple[int, ...] = ()


def excess(sides: int, shown: int, damage: int) -> int:
    """How far a Vitality roll is above the die's highest face, as a result of the Out of Action table."""
    return min(max(0, shown + damage - sides), _WORST_RESULT)


def wounded(damage: list[int], armor: int, body: list[int]) -> int:
    """How many BODY dice the damage dice wound, paired to wound the most."""
    body, wounds = sorted(body), 0
    for shown in sorted(damage):
        if shown >= armor and wounds < len(body) and body[wounds] < shown:
            wounds += 1
    return wounds


class HitPoints:
    """Damage is a number that comes off a total. The other kinds override what differs."""

    value = "hp"  # Its name among a character's values.
    armors: tuple[str, ...] = ("points", "saves")
    tests = "d20-under"
    body_is_damage = False
    two_hands_hinder_defense = False

    def __init__(self, book: Book, armor: Armor, stream: Stream) -> None:
        self.book, self.armor, self.stream, self.die = book, armor, stream, stream.die
        self.doubles = book.combat.criticals == "double"
        self.pierces = book.combat.criticals == "no-armor"

    def body(self, values: Values) -> Body:
        return Body(values.hp or 0)

    def creature(self, block: StatBlock) -> tuple[str, int]:
        """The roll for a creature's health, and the sides of its BODY dice."""
        return block.hit_dice, 0

    def resistance(self, stats: dict[str, int]) -> dict[str, int]:
        return {}

    def healing(self, roll: str) -> Roller:
        return roller(roll, self.stream)

    def usual(self, strike: Strike, stopped: int) -> float:
        """About what a hit deals when so much comes off it, for choosing a weapon."""
        rolled = dice(strike.dice)
        low, high = (
            end + strike.plus + strike.per_die * rolled.counted - stopped for end in (rolled.low, rolled.high)
        )
        return (max(low, 1) + high) / 2 * max(0, high - max(low, 1) + 1) / (high - low + 1)

    def damage(self, blow: Blow, number: int) -> int:
        if blow.roll:
            return blow.roll() + blow.plus
        return sum(map(self.die, [blow.sides] * number)) + blow.per_die * number + blow.plus

    def hit(self, blow: Blow, number: int, target: Fighter, critical: bool, twice: bool = False) -> int:
        """What a hit with so many dice deals, after armor. `twice` keeps the better of two rolls."""
        damage = self.damage(blow, number)
        if twice:
            damage = max(damage, self.damage(blow, number))
        if critical and self.doubles:
            damage *= 2
        if target.resistance:
            damage -= target.resistance[blow.stat]
        return max(0, damage) if critical and self.pierces else self.past_armor(damage, target)

    def past_armor(self, damage: int, target: Fighter) -> int:
        return max(0, damage - self.armor.stop(target.guard, damage)) if damage > 0 else 0

    def loss(self, hero: Hero, dealt: int) -> int:
        """What a hit that got past armor takes from a character."""
        return dealt


class _HealedByTheDie(HitPoints):
    def healing(self, roll: str) -> Roller:
        number = max(1, dice(roll).number)
        return lambda: number


class VitalityDie(_HealedByTheDie):
    """A character has as many steps as the die has sizes, or one where any excess puts them out."""

    value = "vitality_die"

    def body(self, values: Values) -> Body:
        sides = pool_of(values.vitality_die or "d4")[1]
        ladder = steps_down(sides)[::-1] if self.book.health.on_excess == "step" else [sides]
        return Body(len(ladder), ladder=tuple(ladder))

    def loss(self, hero: Hero, dealt: int) -> int:
        sides = hero.ladder[hero.left - 1]
        return 1 if excess(sides, self.die(sides), dealt) else 0


class DicePools(_HealedByTheDie):
    """Unwounded BODY dice are rolled against each other."""

    value = "body_dice"
    armors = ("die",)
    body_is_damage = True
    two_hands_hinder_defense = True

    def body(self, values: Values) -> Body:
        return Body(*pool_of(values.body_dice or "d6"))

    def creature(self, block: StatBlock) -> tuple[str, int]:
        number, sides = pool_of(block.hit_dice)
        return str(number), sides

    def thrown(self, blow: Blow, number: int) -> list[int]:
        die, sides, bonus = self.die, blow.sides, blow.per_die
        shown = sorted([die(sides) + bonus for _ in range(number)])
        shown[-1] += blow.plus
        return shown

    def hit(self, blow: Blow, number: int, target: Fighter, critical: bool, twice: bool = False) -> int:
        if critical and self.doubles:
            number *= 2
        damage = self.thrown(blow, number)
        if twice:
            damage = max(damage, self.thrown(blow, number), key=sum)
        armor = 0 if critical and self.pierces else self.armor.stop(target.guard, damage[-1])
        if damage[-1] < armor:
            return 0
        return wounded(damage, armor, list(map(self.die, [target.sides] * target.left)))


class Wounds(_HealedByTheDie):
    """The tens digit of the attribute that an attack uses comes off its damage."""

    value = "wounds"
    armors = ("rating",)
    tests = "percentile"

    def body(self, values: Values) -> Body:
        return Body(values.wounds or 0)

    def creature(self, block: StatBlock) -> tuple[str, int]:
        return str(block.wounds), 0

    def resistance(self, stats: dict[str, int]) -> dict[str, int]:
        return {stat: value // 10 for stat, value in stats.items()}


HEALTH: dict[str, type[HitPoints]] = {
    "hit-points": HitPoints,
    "vitality-die": VitalityDie,
    "dice-pools": DicePools,
    "wounds": Wounds,
}
