"""The Vitality Die: a hit is added to a roll of the die, and harms only if the sum is above its sides."""

from msgspec.structs import replace

from ...chance import Stream, dice
from ...chance.formula import filled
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
    changed_values = ("vitality_die", "damage", "unarmed")
    used_class_keys = (*Health.used_class_keys, "vitality_die", "hit_die")
    used_keys = (*Health.used_keys, "on_excess", "dice")
    starts_from_hit_die = True

    @property
    def _steps_down(self) -> bool:
        return self.rules.health.on_excess == "step"

    def terms(self) -> dict[str, str]:
        die = self.words.vitality_die
        if self._steps_down:
            return super().terms() | {
                "heal": f"$count $[step|steps] of your {die}",
                "daily-rest": f"one step of your {die}",
                "down": "Below d4 you are out. Once safe, roll a d6; if you live, your die is a d4.",
            }
        return super().terms() | {
            "heal": "the power to act, if {out}",
            "daily-rest": "anyone who is {out}",
            "down": f"The excess over your {die}, 6 at most, is your result. With no such roll, roll a d6.",
        }

    def rule_texts(self) -> dict[str, str]:
        outcome = "the die steps down" if self._steps_down else "you are {out} at once"
        return {
            "vitality": (
                f"When damage gets past armor, roll your {self.words.vitality_die} and "
                "add the damage. "
                f"Above the die’s highest face, {outcome}."
            )
        }

    def starting_values(self, class_id: str | None, stats: Stats, stream: Stream) -> Values:
        character_class = self.rules.class_of(class_id)
        named = character_class.vitality_die or self.rules.health.dice.get(class_id or "")
        die = named or DieText(f"d{step_up(dice(filled(character_class.hit_die or 'd6', stats)).high, 1)}")
        return replace(super().starting_values(class_id, stats, stream), vitality_die=die)

    def tracks(self, values: Values) -> list[Track]:
        die = values.vitality_die
        marks = die_steps(die or "d12") if self._steps_down else Marks("ticks", (self.words.out,))
        return [Track(self.words.vitality_die, die, marks, "vitality")]

    def fighting_health(self, values: Values) -> FightingHealth:
        sides = count_and_sides(values.vitality_die or "d4")[1]
        ladder = steps_down(sides)[::-1] if self._steps_down else [sides]
        return FightingHealth(len(ladder), ladder=tuple(ladder))

    def loss(self, hero: CharacterFighter, dealt: int) -> int:
        sides = hero.ladder[hero.health_left - 1]
        return 1 if excess(sides, self.die(sides), dealt) else 0
