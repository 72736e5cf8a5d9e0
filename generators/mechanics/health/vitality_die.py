"""The Vitality Die: a hit is added to a roll of the die, and harms only if the sum is above its sides."""

from msgspec.structs import replace

from ...chance import Stream, dice
from ...dice_ladder import count_and_sides, step_up, steps_down
from ...model.character import Values
from ...validation import DieText
from ..fighters import CharacterFighter
from ..marks import Marks, Track, die_steps
from .base import FightingHealth, Health, Stats

_WORST_RESULT = 6


def excess(sides: int, rolled: int, damage: int) -> int:
    """Return how far a Vitality roll is above the die's sides, as a result of the Out of Action table."""
    return min(max(0, rolled + damage - sides), _WORST_RESULT)


class VitalityDie(Health):
    """A character has as many steps as the die has sizes, or one where any excess puts them out."""

    value_key = "vitality_die"

    @property
    def _steps_down(self) -> bool:
        return self.rules.health.on_excess == "step"

    def starting_values(self, class_id: str | None, stats: Stats, stream: Stream) -> Values:
        character_class = self._class(class_id)
        named = character_class.vitality_die or self.rules.health.dice.get(class_id or "")
        die = named or DieText(f"d{step_up(dice(character_class.hit_die or 'd6').high, 1)}")
        return replace(super().starting_values(class_id, stats, stream), vitality_die=die)

    def tracks(self, values: Values) -> list[Track]:
        die = values.vitality_die
        marks = die_steps(die or "d12") if self._steps_down else Marks("ticks", ("Out of Action",))
        return [Track("Vitality Die", die, marks, "vitality")]

    def fighting_health(self, values: Values) -> FightingHealth:
        sides = count_and_sides(values.vitality_die or "d4")[1]
        ladder = steps_down(sides)[::-1] if self._steps_down else [sides]
        return FightingHealth(len(ladder), ladder=tuple(ladder))

    def loss(self, hero: CharacterFighter, dealt: int) -> int:
        sides = hero.ladder[hero.health_left - 1]
        return 1 if excess(sides, self.die(sides), dealt) else 0
