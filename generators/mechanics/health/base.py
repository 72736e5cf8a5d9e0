"""What every kind of health provides. By default, weapons roll damage and creatures have hit points."""

from abc import ABC, abstractmethod
from typing import ClassVar, NamedTuple, Self

from ...chance import Stream, dice
from ...dice_ladder import count_and_sides
from ...model.character import Character, Values
from ...model.encounter import Encounter
from ...model.rulebook import Attack
from ...model.saved_rules import CharacterClass, FeatureRule, Gear, by_rank
from ...validation import DiceText
from ...words import signed
from ..armor import armor_of
from ..base import Mechanic
from ..combat_stats import StatBlock, WeaponAttack
from ..fighters import CharacterFighter, DamageRoll, DiceRoller, Fighter
from ..marks import Marks, Track, boxes

Stats = dict[str, int]

_NO_CLASS = CharacterClass(name="")
_BOXES_ON_A_BLANK_SHEET = 10
_MAX_BOXES_PER_CREATURE = 14
_HIGHEST_HD_IN_GUIDE = 12


class FightingHealth(NamedTuple):
    """What a character starts a fight with."""

    maximum: int
    sides: int = 0  # Of BODY dice.
    ladder: tuple[int, ...] = ()  # The Vitality Die at each number of steps left, from 1.


class CreatureGuide(NamedTuple):
    """What a GM needs to make up a creature on the spot: a rule, and perhaps a table by HD."""

    text: str
    header: tuple[str, ...] = ()
    rows: tuple[tuple[str, ...], ...] = ()


class Health(Mechanic, ABC):
    value_key: ClassVar[str]  # The one of a character's values that a fight wears down.
    rolled_keys: ClassVar[tuple[str, ...]] = ()  # The values that dice decide, and `reroll hp` rolls again.

    # What the rest of the rules must be and have.
    test_kind: ClassVar[str] = "d20-under"
    armor_kinds: ClassVar[tuple[str, ...]] = ("points", "saves")
    class_keys: ClassVar[tuple[str, ...]] = ("damage",)
    foe_keys: ClassVar[tuple[str, ...]] = ("hit_die", "damage")
    weapon_keys: ClassVar[tuple[str, ...]] = ()

    creatures_have_hit_points: ClassVar[bool] = True
    body_is_damage: ClassVar[bool] = False  # Whether a fighter deals as many dice as it has left.
    two_hands_hinder_defense: ClassVar[bool] = False

    def _class(self, class_id: str | None) -> CharacterClass:
        return self.rules.classes.get(class_id or "", _NO_CLASS)

    # A character's numbers

    def starting_values(self, class_id: str | None, stats: Stats, stream: Stream) -> Values:
        character_class = self._class(class_id)
        return Values(damage=character_class.damage, unarmed=character_class.unarmed)

    def gain_level(self, class_id: str | None, values: Values, stream: Stream) -> tuple[Values, str]:
        """Return the values one level on, and that gain in words."""
        return values, ""

    def follow_stats(self, values: Values, before: Stats, after: Stats) -> Values:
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
            named = dice(pool.dice or "d6").pools  # A plain number names no die.
            pooled = f"{min(character.level, 1000)}d{named[0].sides if named else 6}"
            return attack._replace(dice=pooled, pooled=True, attacks=1)
        values = character.values
        return attack._replace(dice=(values.damage if attack.armed else values.unarmed) or "1")

    # A creature's numbers

    def _hit_dice(self, hd: int) -> str:
        return f"{hd}d{count_and_sides(self.rules.foes.hit_die or 'd8')[1]}"

    def stat_block(self, foe: Encounter) -> StatBlock:
        hd = foe.hd or 1
        usual = Attack(name="damage", damage=by_rank(self.rules.foes.damage, hd, DiceText("0")))
        return StatBlock(
            hd,
            hit_dice=foe.hp_dice or self._hit_dice(hd),
            attacks=foe.attacks or (usual,),
            fixed_damage=0 if foe.attacks else hd + 1,
            pieces=armor_of(self.rules).creature_pieces(foe),
        )

    def roll_creature_hp(self, hd: int, own_dice: str | None, number: int, stream: Stream) -> tuple[int, ...]:
        """Return the hit points of so many creatures, or nothing where creatures have none."""
        if not self.creatures_have_hit_points:
            return ()
        each, times = (own_dice, 1) if own_dice else (self.rules.foes.hit_die or "1", hd)
        return tuple(max(1, sum(dice(each).roll(stream) for _ in range(times))) for _ in range(number))

    # On paper

    @abstractmethod
    def tracks(self, values: Values) -> list[Track]:
        """Return the lines of a sheet's Health section. A blank sheet has empty `values`."""

    def health_note(self, class_id: str | None) -> str:
        """Return what a sheet says beside its Health heading."""
        return ""

    def damage_text(self, attack: WeaponAttack) -> str:
        if attack.pooled:
            return f"{dice_pool_text(attack)} pool"
        plus = attack.plus + attack.per_die * dice(attack.dice).counted
        return f"{attack.dice}{signed(plus) if plus else ''}"

    def stat_cells(self, foe: Encounter) -> tuple[str, ...]:
        """Return a creature's stat line: names and values in turn."""
        block = self.stat_block(foe)
        attacks = ", ".join(map(_attack_text, block.attacks))
        if block.fixed_damage:
            attacks += f" ({block.fixed_damage})"
        return ("HD", str(block.hd), *armor_of(self.rules).stat_cells(block), "", attacks)

    def counters(self, foe: Encounter, number: int) -> tuple[str, Marks]:
        """Return a label, and a panel for each of so many creatures in which to track its health."""
        labels = (*map(str, foe.hp[:number]), *[""] * (number - len(foe.hp)))
        armor = armor_of(self.rules).boxes_per_creature(self.stat_block(foe))
        return "", Marks("counters", labels, min(armor, _MAX_BOXES_PER_CREATURE))

    def group_health_text(self, foe: Encounter) -> str:
        """Return a group's health in a few words, where there is no room for counters."""
        return f"HP {', '.join(map(str, foe.hp))}" if foe.hp else ""

    def _blocks_by_hd(self) -> list[StatBlock]:
        return [self.stat_block(Encounter(name="", hd=hd)) for hd in range(1, _HIGHEST_HD_IN_GUIDE + 1)]

    def creature_guide(self) -> CreatureGuide:
        rows = tuple(
            (str(each.hd), each.attacks[0].damage, str(each.fixed_damage), str(each.armor_points))
            for each in self._blocks_by_hd()
        )
        text = f"Roll a {self.rules.foes.hit_die} of hit points for each HD."
        return CreatureGuide(text, ("HD", "Damage", "or fixed", "AP"), rows)

    # In a fight

    def for_fight(self, stream: Stream) -> Self:
        self.armor = armor_of(self.rules).for_fight(stream)
        self.criticals_double = self.rules.combat.criticals == "double"
        self.criticals_pierce = self.rules.combat.criticals == "no-armor"
        return super().for_fight(stream)

    @abstractmethod
    def fighting_health(self, values: Values) -> FightingHealth: ...

    def creature_health(self, block: StatBlock) -> tuple[str, int]:
        """Return the roll for a creature's health, and the sides of its BODY dice."""
        return block.hit_dice, 0

    def healing(self, roll: str) -> DiceRoller:
        """Return what a healing roll restores: one step, die or Wound for each of its dice."""
        number = max(1, dice(roll).number)
        return lambda: number

    def average_damage(self, attack: WeaponAttack, stopped: int) -> float:
        """Return about what a hit deals when so much comes off it, for choosing a weapon."""
        rolled = dice(attack.dice)
        added = attack.plus + attack.per_die * rolled.counted - stopped
        low, high = rolled.low + added, rolled.high + added
        return (max(low, 1) + high) / 2 * max(0, high - max(low, 1) + 1) / (high - low + 1)

    def _roll_damage(self, blow: DamageRoll, number: int) -> int:
        if blow.roll:
            return blow.roll() + blow.plus
        return sum(map(self.die, [blow.sides] * number)) + blow.per_die * number + blow.plus

    def hit(self, blow: DamageRoll, number: int, target: Fighter, critical: bool, twice: bool = False) -> int:
        """Return what a hit with so many dice deals, after armor. `twice` keeps the better of two rolls."""
        damage = self._roll_damage(blow, number)
        if twice:
            damage = max(damage, self._roll_damage(blow, number))
        if critical and self.criticals_double:
            damage *= 2
        if target.resistance:
            damage -= target.resistance[blow.stat]
        return max(0, damage) if critical and self.criticals_pierce else self.past_armor(damage, target)

    def past_armor(self, damage: int, target: Fighter) -> int:
        return max(0, damage - self.armor.stop(target.armor_left, damage)) if damage > 0 else 0

    def loss(self, hero: CharacterFighter, dealt: int) -> int:
        """Return what a hit that got past armor takes from a character."""
        return dealt


def boxed_track(label: str, value: int | str | None, number: int | None, field: str) -> Track:
    """Return a track with a box for each point or die."""
    return Track(label, value, boxes(_BOXES_ON_A_BLANK_SHEET if number is None else number), field)


def boxed_counters(number: int, boxes_each: int) -> Marks:
    """Return counters with a box for each die or Wound, or with their number if the boxes are too many."""
    if boxes_each > _MAX_BOXES_PER_CREATURE:
        return Marks("counters", (str(boxes_each),) * number)
    return Marks("counters", ("",) * number, boxes_each)


def dice_pool_text(attack: WeaponAttack) -> str:
    """Return damage dice that are read one by one, so that a bonus to each can't be summed."""
    plus = signed(attack.plus) if attack.plus else ""
    per_die = f", +{attack.per_die} a die" if attack.per_die else ""
    return f"{attack.dice}{plus}{per_die}"


def _attack_text(attack: Attack) -> str:
    damage = "(no damage)" if attack.damage == "0" else attack.damage
    if attack.count > 1:
        return f"{attack.count} {attack.name} {damage}"
    return f"{attack.name} {damage}"
