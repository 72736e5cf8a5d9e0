"""BODY and HEAD dice: the attacker's unwounded dice are rolled against the defender's."""

from msgspec.structs import replace

from ...chance import Stream
from ...dice_ladder import count_and_sides, step_up
from ...model.character import Character, Values
from ...model.encounter import Encounter
from ...model.saved_rules import FeatureRule, Gear
from ...slots import fill
from ...validation import PoolText
from ..armor import armor_of, foe_armor_of
from ..combat_stats import StatBlock, WeaponAttack
from ..fighters import DamageRoll, Fighter
from ..marks import Marks, Track, boxed_counters, boxed_track
from .base import FightingHealth, Health, Stats
from .creatures import CreatureGuide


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
    class_keys = ("body_die", "head_die")
    used_class_keys = (*class_keys, "body_chance")
    used_keys = ("hit_die", "two_handed_steps")
    foe_keys = ("hit_die",)
    creatures_have_hit_points = False
    has_damage_dice = False
    body_is_damage = True
    two_hands_hinder_defense = True

    def terms(self) -> dict[str, str]:
        body = self.words.body
        return super().terms() | {
            "damage": "a $pool hit",
            "heal": f"$count {body} $[die|dice]",
            "mend": f"$count {body} $[die|dice]",
            "half": "every second wound ignored",
            "down": f"With no {body} dice left you are out. Once safe, roll a d6; if you live, you have one.",
            "daily-rest": f"one {body} die",
            "harm-dealt": "the dice that each side wounded",
        }

    def rule_texts(self) -> dict[str, str]:
        body, armor = self.words.body, armor_of(self.rules)
        return {
            "armor": f"The attacker rolls unwounded {body} dice. {armor.pool_rule_text()} "
            f"Then the target rolls {body}: each die left wounds one that shows less."
        }

    def level_gain_text(self) -> str:
        return f"Add a {self.words.body} or a {self.words.head} die."

    def starting_values(self, class_id: str | None, stats: Stats, stream: Stream) -> Values:
        character_class = self.rules.class_of(class_id)
        body = count_and_sides(character_class.body_die or "d6")[1]
        head = count_and_sides(character_class.head_die or "d6")[1]
        return Values(body_dice=PoolText(f"1d{body}"), head_dice=PoolText(f"1d{head}"))

    def gain_level(
        self, class_id: str | None, values: Values, stats: Stats, stream: Stream
    ) -> tuple[Values, str]:
        name = "body" if stream.chance(self.rules.class_of(class_id).body_chance) else "head"
        number, sides = count_and_sides(getattr(values, f"{name}_dice") or "d6")
        grown = PoolText(f"{number + 1}d{sides}")
        gain = f"{getattr(self.words, name)} {number}d{sides} to {grown}"
        return replace(values, **{f"{name}_dice": grown}), gain

    def with_damage(
        self, attack: WeaponAttack, character: Character, weapon: Gear, pool: FeatureRule | None
    ) -> WeaponAttack:
        number, sides = count_and_sides(character.values.body_dice or "1d6")
        if weapon.hands == 2:
            sides = step_up(sides, self.rules.combat.two_handed_steps)
        return attack._replace(dice=f"{number}d{sides}")

    def stat_block(self, foe: Encounter) -> StatBlock:
        return self._block(foe)._replace(hit_dice=self._hit_dice(foe.hd or 1))

    def tracks(self, values: Values) -> list[Track]:
        return [
            boxed_track(label, pool, count_and_sides(pool)[0] if pool else None, field)
            for label, pool, field in (
                (self.words.body, values.body_dice, "body"),
                (self.words.head, values.head_dice, "head"),
            )
        ]

    def _dice_text(self, attack: WeaponAttack) -> str:
        return self._pool_text(attack)

    def stat_cells(self, foe: Encounter) -> tuple[str, ...]:
        block = self.stat_block(foe)
        head = (self.words.head, block.hit_dice) if foe.mind == "speaking" else ()
        return (
            self.words.body,
            block.hit_dice,
            *head,
            *self._attribute_cells(block),
            *foe_armor_of(self.rules).stat_cells(block),
        )

    def counters(self, foe: Encounter, number: int) -> tuple[str, Marks]:
        return "", boxed_counters(number, foe.hd or 1)

    def creature_guide(self) -> CreatureGuide:
        words, die = self.words, self.rules.foes.hit_die or ""
        return CreatureGuide(fill(words.guide_pools, hd=words.hd, die=die, body=words.body, head=words.head))

    def fighting_health(self, values: Values) -> FightingHealth:
        return FightingHealth(*count_and_sides(values.body_dice or "d6"))

    def creature_health(self, block: StatBlock) -> tuple[str, int]:
        number, sides = count_and_sides(block.hit_dice)
        return str(number), sides

    def _roll_dice(self, blow: DamageRoll, number: int) -> list[int]:
        rolled = []
        for _ in range(number):
            rolled.append(self.die(blow.sides) + blow.per_die)
        rolled.sort()
        rolled[-1] += blow.plus + blow.extra() if blow.extra else blow.plus
        return rolled

    def hit(self, blow: DamageRoll, number: int, target: Fighter, critical: bool, luck: int = 0) -> int:
        defenses = target.defenses
        effect = defenses.criticals if critical else ""
        damage = self._roll_dice(blow, number * 2 if effect == "double" else number)
        if luck:
            damage = (max if luck > 0 else min)(damage, self._roll_dice(blow, len(damage)), key=sum)
        if effect == "maximum":
            damage += [blow.sides] * number
        armor = 0
        if effect != "no-armor":
            is_cancelled = defenses.armor.cancels(target.armor_left)
            armor = defenses.armor.stop(target.armor_left, damage[-1])
            if is_cancelled or max(damage) < armor:
                return 0
        body = []
        for _ in range(target.health_left):
            body.append(self.die(defenses.sides))
        return wounded(damage, armor, body)
