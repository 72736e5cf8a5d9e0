"""Hit points: damage is a number that comes off a total."""

from msgspec.structs import replace

from ...chance import Stream, dice
from ...model.character import Values
from ..fighters import DiceRoller, dice_roller
from ..marks import Marks, Track
from .base import FightingHealth, Health, Stats


class HitPoints(Health):
    value_key = "hp"
    rolled_keys = ("hp",)
    class_keys = ("hp", "hit_die", "damage")

    def starting_values(self, class_id: str | None, stats: Stats, stream: Stream) -> Values:
        hp = max(1, dice(self._class(class_id).hp or "1").roll(stream))
        return replace(super().starting_values(class_id, stats, stream), hp=hp)

    def gain_level(self, class_id: str | None, values: Values, stream: Stream) -> tuple[Values, str]:
        if not (hit_die := self._class(class_id).hit_die):
            return values, "HP: the rules have no Hit Die for this class, so add a roll by hand"
        before, rolled = values.hp or 0, max(0, dice(hit_die).roll(stream))
        hp = max(1, before + rolled)
        return replace(values, hp=hp), f"HP {before} to {hp} ({hit_die} rolled {rolled})"

    def tracks(self, values: Values) -> list[Track]:
        return [Track("Hit points", values.hp, Marks("blank", ("now",)), "hp")]

    def health_note(self, class_id: str | None) -> str:
        hit_die = self._class(class_id).hit_die
        return f"Hit Die {hit_die}" if hit_die else ""

    def fighting_health(self, values: Values) -> FightingHealth:
        return FightingHealth(values.hp or 0)

    def healing(self, roll: str) -> DiceRoller:
        return dice_roller(roll, self.stream)
