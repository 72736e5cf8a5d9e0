"""Wounds: the tens digit of one attribute. That of the attribute which an attack uses resists its damage."""

from collections.abc import Iterator

from msgspec.structs import replace

from ...chance import Stream
from ...errors import Location, Problem
from ...model.character import Character, Values
from ...model.encounter import Encounter
from ...model.saved_rules import FeatureRule, Gear, by_rank
from ..armor import armor_of
from ..combat_stats import StatBlock, WeaponAttack
from ..marks import Marks, Track
from .base import CreatureGuide, FightingHealth, Health, Stats, boxed_counters, boxed_track


class Wounds(Health):
    value_key = "wounds"
    test_kind = "percentile"
    armor_kinds = ("rating",)
    class_keys = ()
    foe_keys = ("attribute", "rating")
    weapon_keys = ("rating",)
    creatures_have_hit_points = False

    def rules_problems(self) -> Iterator[Problem]:
        if not (self.rules.health.wounds_stat and self.rules.combat.damage_die):
            cause = "wounds need health.wounds_stat and combat.damage_die."
            yield Problem(cause, "Add them.", location=Location(keys=("health", "kind")))

    def starting_values(self, class_id: str | None, stats: Stats, stream: Stream) -> Values:
        return self.follow_stats(Values(), dict.fromkeys(stats, 0), stats)

    def follow_stats(self, values: Values, before: Stats, after: Stats) -> Values:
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
            ("Wounds", before.wounds, after.wounds),
            ("Magic points", before.magic_points, after.magic_points),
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
            dice=combat.damage_die or "0",
            per_die=0,
            plus=rating + attack.magic,
        )

    def stat_block(self, foe: Encounter) -> StatBlock:
        foes, hd = self.rules.foes, foe.hd or 1
        attribute = by_rank(foes.attribute, hd, 0)
        return StatBlock(
            hd,
            pieces=armor_of(self.rules).creature_pieces(foe),
            attribute=attribute,
            wounds=attribute // 10,
            rating=by_rank(foes.rating, hd, 0),
        )

    def tracks(self, values: Values) -> list[Track]:
        tracks = [boxed_track("Wounds", values.wounds, values.wounds, "wounds")]
        if self.rules.health.magic_stat:
            points = values.magic_points
            tracks.append(boxed_track("Magic points", points, points, "magic-points"))
        return tracks

    def damage_text(self, attack: WeaponAttack) -> str:
        return f"{attack.plus} + {attack.dice}"

    def stat_cells(self, foe: Encounter) -> tuple[str, ...]:
        block = self.stat_block(foe)
        return (
            *("Attributes", f"{block.attribute} (resist {block.attribute // 10})"),
            *armor_of(self.rules).stat_cells(block),
            *("Hit", f"{block.rating} + {self.rules.combat.damage_die}"),
        )

    def counters(self, foe: Encounter, number: int) -> tuple[str, Marks]:
        wounds = self.stat_block(foe).wounds
        return ("Wounds", boxed_counters(number, wounds)) if wounds else super().counters(foe, number)

    def group_health_text(self, foe: Encounter) -> str:
        wounds = self.stat_block(foe).wounds
        return f"Wounds {wounds}" if wounds else super().group_health_text(foe)

    def creature_guide(self) -> CreatureGuide:
        rows = [
            (each.attribute, each.wounds, sum(piece.rating for piece in each.pieces), each.rating)
            for each in self._blocks_by_hd()
        ]
        return CreatureGuide(
            "Pick a row. All attributes are the same.",
            ("Attributes", "Wounds", "Armor", "Rating"),
            tuple(tuple(map(str, row)) for row in rows),
        )

    def fighting_health(self, values: Values) -> FightingHealth:
        return FightingHealth(values.wounds or 0)

    def creature_health(self, block: StatBlock) -> tuple[str, int]:
        return str(block.wounds), 0
