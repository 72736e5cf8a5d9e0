"""The ladder that Usage Dice, armor dice and Vitality Dice step along."""

from .chance import dice

LADDER = (4, 6, 8, 10, 12, 20)


def count_and_sides(text: str) -> tuple[int, int]:
    """Return the number and sides of dice such as 2d8."""
    pool = dice(text).pools[0]
    return pool.number, pool.sides


def steps_down(sides: int) -> list[int]:
    """Return the sides of this die and of each smaller one."""
    return [sides, *(step for step in reversed(LADDER) if step < sides)]


def step_up(sides: int, steps: int) -> int:
    """Return the sides of the die that is some sizes up. Nothing is above a d20."""
    above = [sides, *(step for step in LADDER if step > sides)]
    return above[min(steps, len(above) - 1)]
