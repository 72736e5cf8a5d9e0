"""Hit points: damage is a number that comes off a total."""

from msgspec.structs import replace

from ...chance import Stream, dice
from ...chance.formula import change_in, filled
from ...model.character import Values
from ..fighters import DiceRoller, dice_roller
from ..marks import Marks, Track
from .base import FightingHealth, Health, Stats


class HitPoints(Health):
    value_key = "hp"
    changed_values = ("hp", "damage", "unarmed")
    rolled_keys = ("hp",)
    class_keys = ("hp", "damage")
    used_class_keys = (*Health.used_class_keys, "hp", "hit_die", "gear_at_lowest_hp")

    @property
    def _has_hit_dice(self) -> bool:
        return any(each.hit_die for each in (self.rules.everyone, *self.rules.classes.values()))

    def terms(self) -> dict[str, str]:
        hp = self.words.hp
        return super().terms() | {
            "heal": f"$1 {hp}",
            "down": f"At 0 {hp} you are out. Once safe, roll a d6; if you live, you have d4 {hp}.",
            "daily-rest": f"one {self.words.hit_die} of {hp}" if self._has_hit_dice else f"d6 {hp}",
        }

    def level_gain_text(self) -> str:
        if self._has_hit_dice:
            return f"Add a roll of your {self.words.hit_die} to your {self.words.hp}."
        return ""

    def starting_values(self, class_id: str | None, stats: Stats, stream: Stream) -> Values:
        hp = max(1, dice(filled(self.rules.class_of(class_id).hp or "1", stats)).roll(stream))
        return replace(super().starting_values(class_id, stats, stream), hp=hp)

    def gain_level(
        self, class_id: str | None, values: Values, stats: Stats, stream: Stream
    ) -> tuple[Values, str]:
        label = self.words.hp
        if not (hit_die := self.rules.class_of(class_id).hit_die):
            is_unknown = class_id and class_id not in self.rules.classes
            by_hand = f"{label}: the rules have no {self.words.hit_die} for this class, so add a roll by hand"
            return values, by_hand if is_unknown else ""
        before, rolled = values.hp or 0, max(0, dice(filled(hit_die, stats)).roll(stream))
        hp = max(1, before + rolled)
        return replace(values, hp=hp), f"{label} {before} to {hp} ({hit_die} rolled {rolled})"

    def follow_stats(self, class_id: str | None, values: Values, before: Stats, after: Stats) -> Values:
        change = change_in(self.rules.class_of(class_id).hp or "0", before, after)
        return replace(values, hp=max(1, values.hp + change)) if change and values.hp else values

    def describe_changes(self, before: Values, after: Values) -> list[str]:
        return [f"{self.words.hp} {before.hp} to {after.hp}"] if before.hp != after.hp else []

    def tracks(self, values: Values) -> list[Track]:
        return [Track(self.words.hit_points, values.hp, Marks("blank", (self.words.now,)), "hp")]

    def health_note(self, class_id: str | None) -> str:
        hit_die = self.rules.class_of(class_id).hit_die
        return f"{self.words.hit_die} {hit_die}" if hit_die else ""

    def fighting_health(self, values: Values) -> FightingHealth:
        return FightingHealth(values.hp or 0)

    def healing(self, roll: str) -> DiceRoller:
        return dice_roller(roll, self.stream)
