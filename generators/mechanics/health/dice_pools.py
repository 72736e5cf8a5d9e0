"""BODY and HEAD dice: the attacker's unwounded dice are rolled against the defender's."""

from msgspec.structs import replace

from ...chance import Stream
from ...dice_ladder import count_and_sides, step_up
from ...model.character import Character, Values
from ...model.encounter import Encounter
from ...model.saved_rules import FeatureRule, Gear
from ...validation import PoolText
from ..armor import armor_of
from ..combat_stats import StatBlock, WeaponAttack
from ..fighters import DamageRoll, Fighter
from ..marks import Marks, Track
from .base import CreatureGuide, FightingHealth, Health, Stats, boxed_counters, boxed_track, dice_pool_text


def wounded(damage: list[int], armor: int, body: list[int]) -> int:
    """Return how many BODY dice the damage dice wound, paired to wound the most."""
    body, wounds = sorted(body), 0
    for rolled in sorted(damage):
        if rolled >= armor and wounds < len(body) and body[wounds] < rolled:
            wounds += 1
    return wounds


class DicePools(Health):
    value_key = "body_dice"
    rolled_keys = ("body_dice", "head_dice")
    armor_kinds = ("die",)
    class_keys = ("body_die", "head_die")
    foe_keys = ("hit_die",)
    creatures_have_hit_points = False
    body_is_damage = True
    two_hands_hinder_defense = True

    def starting_values(self, class_id: str | None, stats: Stats, stream: Stream) -> Values:
        character_class = self._class(class_id)
        body = count_and_sides(character_class.body_die or "d6")[1]
        head = count_and_sides(character_class.head_die or "d6")[1]
        return Values(body_dice=PoolText(f"1d{body}"), head_dice=PoolText(f"1d{head}"))

    def gain_level(self, class_id: str | None, values: Values, stream: Stream) -> tuple[Values, str]:
        name = "body" if stream.chance(self._class(class_id).body_chance) else "head"
        number, sides = count_and_sides(getattr(values, f"{name}_dice") or "d6")
        grown = PoolText(f"{number + 1}d{sides}")
        return replace(values, **{f"{name}_dice": grown}), f"{name.upper()} {number}d{sides} to {grown}"

    def with_damage(
        self, attack: WeaponAttack, character: Character, weapon: Gear, pool: FeatureRule | None
    ) -> WeaponAttack:
        number, sides = count_and_sides(character.values.body_dice or "1d6")
        if weapon.hands == 2:
            sides = step_up(sides, self.rules.combat.two_handed_steps)
        return attack._replace(dice=f"{number}d{sides}")

    def stat_block(self, foe: Encounter) -> StatBlock:
        hd = foe.hd or 1
        return StatBlock(hd, self._hit_dice(hd), pieces=armor_of(self.rules).creature_pieces(foe))

    def tracks(self, values: Values) -> list[Track]:
        return [
            boxed_track(label, pool, count_and_sides(pool)[0] if pool else None, label.lower())
            for label, pool in (("BODY", values.body_dice), ("HEAD", values.head_dice))
        ]

    def damage_text(self, attack: WeaponAttack) -> str:
        return dice_pool_text(attack)

    def stat_cells(self, foe: Encounter) -> tuple[str, ...]:
        block = self.stat_block(foe)
        head = ("HEAD", block.hit_dice) if foe.mind == "speaking" else ()
        return ("BODY", block.hit_dice, *head, *armor_of(self.rules).stat_cells(block))

    def counters(self, foe: Encounter, number: int) -> tuple[str, Marks]:
        return "", boxed_counters(number, foe.hd or 1)

    def creature_guide(self) -> CreatureGuide:
        die = self.rules.foes.hit_die
        return CreatureGuide(
            f"A creature’s HD are {die}s. They are its BODY dice and, if it speaks, its HEAD dice too."
        )

    def fighting_health(self, values: Values) -> FightingHealth:
        return FightingHealth(*count_and_sides(values.body_dice or "d6"))

    def creature_health(self, block: StatBlock) -> tuple[str, int]:
        number, sides = count_and_sides(block.hit_dice)
        return str(number), sides

    def _roll_dice(self, blow: DamageRoll, number: int) -> list[int]:
        die, sides, bonus = self.die, blow.sides, blow.per_die
        rolled = sorted([die(sides) + bonus for _ in range(number)])
        rolled[-1] += blow.plus
        return rolled

    def hit(self, blow: DamageRoll, number: int, target: Fighter, critical: bool, twice: bool = False) -> int:
        if critical and self.criticals_double:
            number *= 2
        damage = self._roll_dice(blow, number)
        if twice:
            damage = max(damage, self._roll_dice(blow, number), key=sum)
        armor = 0 if critical and self.criticals_pierce else self.armor.stop(target.armor_left, damage[-1])
        if damage[-1] < armor:
            return 0
        return wounded(damage, armor, list(map(self.die, [target.sides] * target.health_left)))
