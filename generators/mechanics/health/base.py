"""What every kind of health provides. By default, weapons roll damage and creatures have hit points."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import ClassVar, NamedTuple

from ...chance import Stream, dice
from ...chance.formula import filled
from ...dice_ladder import count_and_sides
from ...errors import Problem
from ...model.character import Character, Values
from ...model.encounter import Encounter
from ...model.labels import Words
from ...model.rulebook import Attack
from ...model.saved_rules import FeatureRule, Gear, by_rank
from ...slots import fill
from ...validation import DiceText, missing_key
from ...words import lower_title, signed
from ..armor import foe_armor_of
from ..base import Mechanic
from ..combat_stats import StatBlock, WeaponAttack
from ..fighters import CharacterFighter, DamageRoll, DiceRoller, Fighter
from ..marks import Marks, Track, boxes

Stats = dict[str, int]  # With the `level` too, where a formula may need it.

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
    test_kind: ClassVar[str] = ""  # If only one will do.
    class_keys: ClassVar[tuple[str, ...]] = ("damage",)
    foe_keys: ClassVar[tuple[str, ...]] = ("damage",)
    # The keys that only some kinds read, and this one does: of a class, and of other sections.
    used_class_keys: ClassVar[tuple[str, ...]] = ("damage", "unarmed")
    used_keys: ClassVar[tuple[str, ...]] = ("hit_die", "hp", "armor_hp", "damage")
    weapon_keys: ClassVar[tuple[str, ...]] = ()
    changed_values: ClassVar[tuple[str, ...]] = ()  # Those that a feature's `adds` and `steps` can reach.

    creatures_have_hit_points: ClassVar[bool] = True
    has_damage_dice: ClassVar[bool] = True  # Whether a class has them, so that a pool can take their place.
    body_is_damage: ClassVar[bool] = False  # Whether a fighter deals as many dice as it has left.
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
            named = dice(
                filled(pool.dice or "d6", {"level": 1, **character.stats})
            ).pools  # A plain number names no die.
            pooled = f"{min(character.level, 1000)}d{named[0].sides if named else 6}"
            return attack._replace(dice=pooled, pooled=True, attacks=1)
        own = character.values.damage if attack.armed else character.values.unarmed
        return attack._replace(dice=weapon.damage or own or "1")

    # A creature's numbers

    def _hit_dice(self, hd: int) -> str:
        return f"{hd}d{count_and_sides(self.rules.foes.hit_die or 'd8')[1]}"

    def _hp_dice(self, foe: Encounter) -> str:
        """Return a creature's own hit points, or those of its HD and of the suit that it wears."""
        foes, hd = self.rules.foes, foe.hd or 1
        if foe.hp_dice:
            return foe.hp_dice
        rolled = filled(foes.hp, {"hd": hd}) if foes.hp else self._hit_dice(hd)
        suits = [gear for key in foe.wears if (gear := self.rules.gear.get(key)) and gear.kind == "armor"]
        if suits and suits[0].points and foes.armor_hp:
            rolled += f"+{by_rank(foes.armor_hp, suits[0].points, 0)}"
        return rolled if dice(rolled).pools else str(dice(rolled).low)

    def _block(self, foe: Encounter) -> StatBlock:
        """Return what a creature's numbers have under every kind of health."""
        hd = foe.hd or 1
        return StatBlock(
            hd,
            pieces=foe_armor_of(self.rules).creature_pieces(foe),
            attribute=by_rank(self.rules.foes.attribute, hd, 0),
            stats=tuple((stat, value) for stat, value in foe.stats.items() if stat in self.rules.stats),
        )

    def stat_block(self, foe: Encounter) -> StatBlock:
        hd = foe.hd or 1
        damage = by_rank(self.rules.foes.damage, hd, DiceText("0"))
        offers_fixed = self.rules.foes.fixed_damage and dice(damage).pools and not foe.attacks
        return self._block(foe)._replace(
            hit_dice=self._hp_dice(foe),
            attacks=foe.attacks or (Attack(name=lower_title(self.words.damage), damage=damage),),
            fixed_damage=hd + 1 if offers_fixed else 0,
        )

    def roll_creature_hp(
        self, hd: int, own_dice: DiceText | None, number: int, stream: Stream, wears: tuple[str, ...] = ()
    ) -> tuple[int, ...]:
        """Return the hit points of so many creatures, or nothing where creatures have none."""
        if not self.creatures_have_hit_points:
            return ()
        rolled = dice(self._hp_dice(Encounter(name="", hd=hd, hp_dice=own_dice, wears=wears)))
        return tuple(max(1, rolled.roll(stream)) for _ in range(number))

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

    def _attribute_cells(self, block: StatBlock) -> tuple[str, ...]:
        """Return a creature's stats, where it has any to roll against."""
        own = tuple(cell for stat, value in block.stats for cell in (stat, str(value)))
        has_others = block.attribute and len(block.stats) < len(self.rules.stats)
        return (self.words.attributes, str(block.attribute), *own) if has_others else own

    def stat_cells(self, foe: Encounter) -> tuple[str, ...]:
        """Return a creature's stat line: names and values in turn."""
        block = self.stat_block(foe)
        attacks = ", ".join(_attack_text(self.words, attack) for attack in block.attacks)
        if block.fixed_damage:
            attacks += f" ({block.fixed_damage})"
        armor = foe_armor_of(self.rules).stat_cells(block)
        return (self.words.hd, str(block.hd), *self._attribute_cells(block), *armor, "", attacks)

    def counters(self, foe: Encounter, number: int) -> tuple[str, Marks]:
        """Return a label, and a panel for each of so many creatures in which to track its health."""
        labels = (*map(str, foe.hp[:number]), *[""] * (number - len(foe.hp)))
        armor = foe_armor_of(self.rules).boxes_per_creature(self.stat_block(foe))
        return "", Marks("counters", labels, min(armor, _MAX_BOXES_PER_CREATURE))

    def group_health_text(self, foe: Encounter) -> str:
        """Return a group's health in a few words, where there is no room for counters."""
        return f"{self.words.hp} {', '.join(map(str, foe.hp))}" if foe.hp else ""

    def _blocks_by_hd(self) -> list[StatBlock]:
        highest = min(_HIGHEST_HD_IN_GUIDE, self.rules.foes.most_hd or _HIGHEST_HD_IN_GUIDE)
        return [self.stat_block(Encounter(name="", hd=hd)) for hd in range(1, highest + 1)]

    def creature_guide(self) -> CreatureGuide:
        words, foes, blocks = self.words, self.rules.foes, self._blocks_by_hd()
        armor = [foe_armor_of(self.rules).summary(each) for each in blocks]
        columns: list[tuple[str, Sequence[object]]] = [
            (words.hd, [each.hd for each in blocks]),
            (words.hp, [each.hit_dice if foes.hp else "" for each in blocks]),
            (words.attributes, [each.attribute for each in blocks]),
            (words.damage, [each.attacks[0].damage for each in blocks]),
            (words.or_fixed, [each.fixed_damage for each in blocks]),
            (armor[0][0], [number for _, number in armor]),
        ]
        header, cells = zip(*((name, map(str, cells)) for name, cells in columns if any(cells)), strict=True)
        text = fill(
            words.guide_hit_dice,
            die=foes.hit_die or "",
            hit_points=lower_title(words.hit_points),
            hd=words.hd,
        )
        return CreatureGuide(words.guide_rows if foes.hp else text, header, tuple(zip(*cells, strict=True)))

    # In a fight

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


def boxed_track(label: str, value: int | str | None, number: int | None, field: str) -> Track:
    """Return a track with a box for each point or die."""
    return Track(label, value, boxes(_BOXES_ON_A_BLANK_SHEET if number is None else number), field)


def boxed_counters(number: int, boxes_each: int) -> Marks:
    """Return counters with a box for each die or Wound, or with their number if the boxes are too many."""
    if boxes_each > _MAX_BOXES_PER_CREATURE:
        return Marks("counters", (str(boxes_each),) * number)
    return Marks("counters", ("",) * number, boxes_each)


def _attack_text(words: Words, attack: Attack) -> str:
    damage = f"({words.no_damage})" if attack.damage == "0" else attack.damage
    return f"{attack.count} {attack.name} {damage}" if attack.count > 1 else f"{attack.name} {damage}"
