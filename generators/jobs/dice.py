"""Rolling dice by themselves."""

from .. import limits
from ..chance import Stream, dice
from ..rolling.seeds import resolve_seed


def roll_dice(expression: str, *, seed: str | int | None = None, count: int = 1) -> list[int]:
    """The totals of an expression such as "4d6kh3 + 1"."""
    rolled, seed = dice(expression), resolve_seed(seed)
    limits.check_range("--count", count, 1, limits.COUNT)
    return [rolled.roll(Stream(seed, "roll", place)) for place in range(1, count + 1)]
