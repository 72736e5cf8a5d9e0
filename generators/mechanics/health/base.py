"""What every kind of health provides. By default, weapons roll damage."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import ClassVar, NamedTuple

from ... import limits
from ...chance import Stream, dice
from ...chance.formula import filled
from ...errors import Problem
from ...model.character import Character, Values
from ...model.saved_rules import FeatureRule, Gear
from ...slots import fill
from ...validation import missing_key
from ...words import signed
from ..combat_stats import WeaponAttack
from ..fighters import CharacterFighter, DamageRoll, DiceRoller, Fighter
from ..marks import Track
from .creatures import CreatureHealth

Stats = dict[str, int]  # With the `level` too, where a formula may need it.


class FightingHealth(NamedTuple):
    """What a character starts a fight with."""

    maximum: int
    sides: int = 0  # Of BODY dice.
    ladder: tuple[int, ...] = ()  # The Vitality Die at each number of steps left, from 1.


class Health(CreatureHealth, ABC):
    value_key: ClassVar[str]  # The one of a character's values that a fight wears down.
    rolled_keys: ClassVar[tuple[str, ...]] = ()  # The values that dice decide, and `reroll hp` rolls again.

    # What the rest of the rules must be and have.
    test_kind: ClassVar[str] = ""  # If only one will do.
    class_keys: ClassVar[tuple[str, ...]] = ("damage",)
    foe_keys: ClassVar[tuple[str, ...]] = ("damage",)
    # The keys that only some kinds read, and this one does: of a class, and of other sections.
    used_class_keys: ClassVar[tuple[str, ...]] = ("damage", "unarmed")
    used_keys: ClassVar[tuple[str, ...]] = ("hit_die", "hp", "armor_hp", "damage")
    weapon_keys: ClassVar[tuple[str, ...]] = ()
    changed_values: ClassVar[tuple[str, ...]] = ()  # Those that a feature's `adds` and `steps` can reach.

    has_damage_dice: ClassVar[bool] = True  # Whether a class has them, so that a pool can take their place.
    body_is_damage: ClassVar[bool] = False  # Whether a fighter deals as many dice as it has left.
    starts_from_hit_die: ClassVar[bool] = (
        False  # Whether a class's Hit Die counts before any level is gained.
    )
    two_hands_hinder_defense: ClassVar[bool] = False

    def rules_problems(self) -> Iterator[Problem]:
        if self.creatures_have_hit_points and not (self.rules.foes.hit_die or self.rules.foes.hp):
            yield missing_key(("foes",), "hit_die")

    def terms(self) -> dict[str, str]:
        return {
            "damage": "$1 damage",
            "heal": "$count $[point|points] of health",
            "down": "With no health left you are out.",
            "daily-rest": "one point of health",
            "mend": f"$1 {self.words.hp}",
            "half": "half damage",
            "weapon": (
                f"+$1 to {'the tested stat and ' if self.rules.combat.roll_to_hit else ''}each damage die"
            ),
            "harm-dealt": "the damage that each side dealt, after armor",
        }

    def rule_texts(self) -> dict[str, str]:
        """Return this kind's entries in the rules reference, by id."""
        return {}

    def hit_rule_text(self) -> str:
        """Return what a hit does, if that is more than rolling a weapon's damage."""
        return ""

    def level_gain_text(self) -> str:
        return ""

    # A character's numbers

    def starting_values(self, class_id: str | None, stats: Stats, stream: Stream) -> Values:
        character_class = self.rules.class_of(class_id)
        return Values(damage=character_class.damage, unarmed=character_class.unarmed)

    def gain_level(
        self, class_id: str | None, values: Values, stats: Stats, stream: Stream
    ) -> tuple[Values, str]:
        """Return the values one level on, and that gain in words."""
        return values, ""

    def follow_stats(self, class_id: str | None, values: Values, before: Stats, after: Stats) -> Values:
        """Return the values once the stats have changed."""
        return values

    def describe_changes(self, before: Values, after: Values) -> list[str]:
        """Return in words what `follow_stats` changed."""
        return []

    def resistance(self, stats: Stats) -> dict[str, int]:
        """Return what comes off the damage of an attack that uses each stat."""
        return {}

    def with_damage(
        self, attack: WeaponAttack, character: Character, weapon: Gear, pool: FeatureRule | None
    ) -> WeaponAttack:
        """Return the attack with its damage. `pool` is the character's damage-pool feature, if any."""
        if pool:
            named = dice(filled(pool.dice or "d6", {"level": 1, **character.stats})).pools
            sides = named[0].sides if named else 6  # A plain number names no die.
            pooled = f"{min(character.level, limits.MAX_DICE)}d{sides}"
            return attack._replace(dice=pooled, pooled=True, attacks=1)
        own = character.values.damage if attack.armed else character.values.unarmed
        return attack._replace(dice=weapon.damage or own or "1")

    # On paper

    @abstractmethod
    def tracks(self, values: Values) -> list[Track]:
        """Return the lines of a sheet's Health section. A blank sheet has empty `values`."""

    def health_note(self, class_id: str | None) -> str:
        """Return what a sheet says beside its Health heading."""
        return ""

    def damage_text(self, attack: WeaponAttack) -> str:
        """Return what a sheet says in an attack's Damage column."""
        text = self._dice_text(attack) + (f" + {attack.extra}" if attack.extra else "")
        return f"{text}, {self.words.better_of_two}" if attack.advantage else text

    def _dice_text(self, attack: WeaponAttack) -> str:
        if attack.pooled:
            return fill(self.words.pool, dice=self._pool_text(attack))
        plus = attack.plus + attack.per_die * dice(attack.dice).counted
        return f"{attack.dice}{signed(plus) if plus else ''}"

    def _pool_text(self, attack: WeaponAttack) -> str:
        """Return damage dice that are read one by one, so that a bonus to each can't be summed."""
        plus = signed(attack.plus) if attack.plus else ""
        per_die = f", {fill(self.words.per_die, bonus=attack.per_die)}" if attack.per_die else ""
        return f"{attack.dice}{plus}{per_die}"

    # In a fight

    @abstractmethod
    def fighting_health(self, values: Values) -> FightingHealth: ...

    def healing(self, roll: str) -> DiceRoller:
        """Return what a healing roll restores: one step, die or Wound for each of its dice."""
        number = max(1, dice(roll).number)
        return lambda: number

    def average_damage(self, attack: WeaponAttack, stopped: int) -> float:
        """Return about what a hit deals when so much comes off it, for choosing a weapon."""
        rolled = dice(attack.dice)
        added = (
            attack.plus + attack.per_die * rolled.counted + int(dice(attack.extra or "0").middle) - stopped
        )
        if attack.advantage:
            added += round((rolled.high - rolled.low) / 6)
        low, high = rolled.low + added, rolled.high + added
        return (max(low, 1) + high) / 2 * max(0, high - max(low, 1) + 1) / (high - low + 1)

    def _roll_damage(self, blow: DamageRoll, number: int) -> int:
        plus = blow.plus + blow.extra() if blow.extra else blow.plus
        if blow.roll:
            return blow.roll() + plus
        for _ in range(number):
            plus += self.die(blow.sides) + blow.per_die
        return plus

    def hit(self, blow: DamageRoll, number: int, target: Fighter, critical: bool, luck: int = 0) -> int:
        """Return what a hit with so many dice deals, after armor.

        With `luck` above 0 the better of two rolls counts, and below 0 the worse.
        """
        damage = self._roll_damage(blow, number)
        if luck:
            damage = (max if luck > 0 else min)(damage, self._roll_damage(blow, number))
        defenses = target.defenses
        effect = defenses.criticals if critical else ""
        if effect == "double":
            damage *= 2
        elif effect == "maximum":
            damage += blow.highest or blow.sides * number
        if defenses.resistance:
            damage -= defenses.resistance[blow.stat]
        return max(0, damage) if effect == "no-armor" else self.past_armor(damage, target)

    def past_armor(self, damage: int, target: Fighter) -> int:
        if damage > 0 and target.armor_left:
            damage -= target.defenses.armor.stop(target.armor_left, damage)
        return damage if damage > 0 else 0

    def loss(self, hero: CharacterFighter, dealt: int) -> int:
        """Return what a hit that got past armor takes from a character."""
        return dealt
