"""The ladder that Usage Dice, armor dice and Vitality Dice step along."""

import re

from .chance import dice

LADDER = (4, 6, 8, 10, 12, 20)


def count_and_sides(text: str) -> tuple[int, int]:
    """Return the number and sides of dice such as 2d8."""
    pool = dice(text).pools[0]
    return pool.number, pool.sides


def steps_down(sides: int) -> list[int]:
    """Return the sides of this die and of each smaller one."""
    return [sides, *(step for step in reversed(LADDER) if step < sides)]


def stepped(text: str, steps: int) -> str:
    """Return dice such as 2d6+1 with their first die some sizes up or down. Nothing is below a d4."""

    def resized(found: re.Match[str]) -> str:
        sides = int(found[1])
        smaller = steps_down(sides)
        return f"d{step_up(sides, steps) if steps > 0 else smaller[min(-steps, len(smaller) - 1)]}"

    return re.sub(r"[dD](\d+)", resized, text, count=1) if steps else text


def step_up(sides: int, steps: int) -> int:
    """Return the sides of the die that is some sizes up. Nothing is above a d20."""
    above = [sides, *(step for step in LADDER if step > sides)]
    return above[min(steps, len(above) - 1)]
