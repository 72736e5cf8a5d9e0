"""Wounds: the tens digit of one attribute. That of the attribute which an attack uses resists its damage."""

from collections.abc import Iterator

from msgspec.structs import replace

from ...chance import Stream
from ...errors import Location, Problem
from ...model.character import Character, Values
from ...model.encounter import Encounter
from ...model.saved_rules import FeatureRule, Gear, by_rank
from ...slots import counted
from ...words import upper_first, with_article
from ..armor import foe_armor_of
from ..combat_stats import StatBlock, WeaponAttack
from ..marks import Marks, Track, boxed_counters, boxed_track
from .base import FightingHealth, Health, Stats
from .creatures import CreatureGuide


class Wounds(Health):
    value_key = "wounds"
    test_kind = "percentile"
    class_keys = ()
    changed_values = ("wounds", "magic_points", "damage")
    used_class_keys = ()
    used_keys = ("wounds_stat", "magic_stat", "unarmed_rating", "damage_die", "rating")
    foe_keys = ("attribute", "rating")
    weapon_keys = ("rating",)
    creatures_have_hit_points = False
    has_damage_dice = False

    def rules_problems(self) -> Iterator[Problem]:
        if not (self.rules.health.wounds_stat and self.rules.combat.damage_die):
            cause = "wounds need health.wounds_stat and combat.damage_die."
            yield Problem(cause, "Add them.", location=Location(keys=("health", "kind")))

    def terms(self) -> dict[str, str]:
        wounds = self.words.wounds
        healed = f"$count $[{wounds.removesuffix('s')}|{wounds}]"
        return {
            "damage": "a rating $(count + 2) hit",
            "heal": healed,
            "mend": healed,
            "half": "+2 armor",
            "weapon": "+$1 rating",
            "harm-dealt": f"the {wounds} that each side dealt",
            "down": f"At 0 {wounds} you are out.",
            "daily-rest": f"one {wounds.removesuffix('s')}",
        }

    def rule_texts(self) -> dict[str, str]:
        stat = self.words.stat
        text = (
            f"{upper_first(with_article(stat))}’s tens digit. It counts against attacks made with that "
            f"same {stat}."
        )
        return (
            {"resistance": text, "armor": ""} if self.rules.armor.kind == "rating" else {"resistance": text}
        )

    def hit_rule_text(self) -> str:
        die = self.rules.combat.damage_die
        return f"A hit deals rating + {die}, less the target’s resistance and armor, in {self.words.wounds}."

    def starting_values(self, class_id: str | None, stats: Stats, stream: Stream) -> Values:
        return self.follow_stats(class_id, Values(), dict.fromkeys(stats, 0), stats)

    def follow_stats(self, class_id: str | None, values: Values, before: Stats, after: Stats) -> Values:
        """Move each value by the change in its stat's tens digit, so that a GM's own adjustment stays."""

        def moved(value: int | None, stat: str) -> int | None:
            return max(0, (value or 0) + after[stat] // 10 - before[stat] // 10) if stat else value

        return replace(
            values,
            wounds=moved(values.wounds, self.rules.health.wounds_stat),
            magic_points=moved(values.magic_points, self.rules.health.magic_stat),
        )

    def describe_changes(self, before: Values, after: Values) -> list[str]:
        changes = (
            (self.words.wounds, before.wounds, after.wounds),
            (self.words.magic_points, before.magic_points, after.magic_points),
        )
        return [f"{label} {old} to {new}" for label, old, new in changes if old != new]

    def resistance(self, stats: Stats) -> dict[str, int]:
        return {stat: value // 10 for stat, value in stats.items()}

    def with_damage(
        self, attack: WeaponAttack, character: Character, weapon: Gear, pool: FeatureRule | None
    ) -> WeaponAttack:
        """A magic weapon adds to its rating, and not to the test."""
        combat = self.rules.combat
        rating = combat.unarmed_rating if weapon.rating is None else weapon.rating
        return attack._replace(
            target=character.stats[attack.stat],
            dice=weapon.damage or combat.damage_die or "0",
            per_die=0,
            plus=rating + attack.magic + attack.plus,
        )

    def stat_block(self, foe: Encounter) -> StatBlock:
        block = self._block(foe)
        wounds = block.stat(self.rules.health.wounds_stat) // 10
        return block._replace(wounds=wounds, rating=by_rank(self.rules.foes.rating, block.hd, 0))

    def tracks(self, values: Values) -> list[Track]:
        tracks = [boxed_track(self.words.wounds, values.wounds, values.wounds, "wounds")]
        if self.rules.health.magic_stat:
            points = values.magic_points
            tracks.append(boxed_track(self.words.magic_points, points, points, "magic-points"))
        return tracks

    def _dice_text(self, attack: WeaponAttack) -> str:
        return f"{attack.plus} + {attack.dice}"

    def stat_cells(self, foe: Encounter) -> tuple[str, ...]:
        block = self.stat_block(foe)
        cells = list(self._attribute_cells(block))
        for place in range(1, len(cells), 2):
            cells[place] += f" ({counted(self.words.resisting, int(cells[place]) // 10)})"
        hit = f"{block.rating} + {self.rules.combat.damage_die}"
        return (*cells, *foe_armor_of(self.rules).stat_cells(block), self.words.hit, hit)

    def counters(self, foe: Encounter, number: int) -> tuple[str, Marks]:
        wounds = self.stat_block(foe).wounds
        return (
            (self.words.wounds, boxed_counters(number, wounds)) if wounds else super().counters(foe, number)
        )

    def group_health_text(self, foe: Encounter) -> str:
        wounds = self.stat_block(foe).wounds
        return f"{self.words.wounds} {wounds}" if wounds else super().group_health_text(foe)

    def creature_guide(self) -> CreatureGuide:
        rows = [
            (each.attribute, each.wounds, foe_armor_of(self.rules).summary(each)[1], each.rating)
            for each in self._blocks_by_hd()
        ]
        return CreatureGuide(
            self.words.guide_attributes,
            (self.words.attributes, self.words.wounds, self.words.armor, self.words.rating),
            tuple(tuple(map(str, row)) for row in rows),
        )

    def fighting_health(self, values: Values) -> FightingHealth:
        return FightingHealth(values.wounds or 0)

    def creature_health(self, block: StatBlock) -> tuple[str, int]:
        return str(block.wounds), 0
