"""The exact odds of a dice expression."""

from collections import Counter
from itertools import accumulate
from math import comb

from .dice import Dice, DiceError, Node, Pool, apply_operator

_MAX_STEPS = 6_000_000


def count_outcomes(rolled: Dice) -> dict[int, int]:
    """Return for each total, lowest first, how many equally likely throws give it."""
    return dict(sorted(_OutcomeCounter(rolled).count(rolled.root).items()))


class _OutcomeCounter:
    """Counts the ways to roll each total, and gives up after `_MAX_STEPS`."""

    def __init__(self, rolled: Dice) -> None:
        self.rolled = rolled
        self.steps = 0

    def spend(self, steps: int) -> None:
        self.steps += steps
        if self.steps > _MAX_STEPS:
            raise DiceError(
                f"'{self.rolled.text[:60]}' has too many outcomes to count.", hint="Try fewer dice."
            )

    def count(self, node: Node) -> dict[int, int]:
        if isinstance(node, int):
            return {node: 1}
        if isinstance(node, Pool):
            return self.count_kept(node) if node.keep else self.count_sum(node)
        totals = self.count(node.first)
        for operator, term in node.rest:
            totals = self.combine(operator, totals, self.count(term))
        return totals

    def combine(self, operator: str, left: dict[int, int], right: dict[int, int]) -> dict[int, int]:
        self.spend(3 * len(left) * len(right))
        joined: Counter[int] = Counter()
        for one, one_ways in left.items():
            for other, other_ways in right.items():
                joined[apply_operator(operator, one, other)] += one_ways * other_ways
        return joined

    def count_sum(self, pool: Pool) -> dict[int, int]:
        if pool.digits > 1 or pool.number == 1:
            totals = faces = dict.fromkeys(pool.faces(), 1)
            for _ in range(pool.number - 1):
                totals = self.combine("+", totals, faces)
            return totals
        self.spend(pool.number**2 * pool.sides // 2)
        row = [1]
        for _ in range(pool.number):
            # Adding a die is a sliding sum over the last `sides` totals.
            running = [0] * pool.sides + list(accumulate(row + [0] * (pool.sides - 1)))
            row = [upper - lower for upper, lower in zip(running[pool.sides :], running, strict=False)]
        return dict(enumerate(row, pool.number))

    def count_kept(self, pool: Pool) -> dict[int, int]:
        """Count a pool that keeps some dice, by dealing them out face by face, best first."""
        keep = abs(pool.keep)
        faces = sorted(pool.faces(), reverse=pool.keep > 0)
        totals: Counter[int] = Counter()
        dealt: dict[tuple[int, int], int] = {(0, 0): 1}  # Ways, by dice dealt and their total.
        for rank, face in enumerate(faces, 1):
            self.spend(len(dealt) * keep * (4 + pool.number // 20))
            worse_faces = len(faces) - rank
            next_dealt: Counter[tuple[int, int]] = Counter()
            for (dice_used, total), ways in dealt.items():
                dice_left = pool.number - dice_used
                finishing = (worse_faces + 1) ** dice_left
                for showing in range(keep - dice_used):
                    next_dealt[dice_used + showing, total + showing * face] += ways * comb(dice_left, showing)
                    finishing -= comb(dice_left, showing) * worse_faces ** (dice_left - showing)
                totals[total + (keep - dice_used) * face] += ways * finishing
            dealt = next_dealt
        return totals
