"""The exact odds of a dice expression."""

from collections import Counter
from itertools import accumulate
from math import comb

from .dice import Dice, DiceError, Node, Pool, apply

_MOST_STEPS = 6_000_000


def count_outcomes(rolled: Dice) -> dict[int, int]:
    """For each total, lowest first, how many equally likely throws give it."""
    return dict(sorted(_Counting(rolled).ways(rolled.root).items()))


class _Counting:
    def __init__(self, rolled: Dice) -> None:
        self.rolled = rolled
        self.steps = 0

    def spend(self, steps: int) -> None:
        self.steps += steps
        if self.steps > _MOST_STEPS:
            raise DiceError(f"'{self.rolled.text[:60]}' has too many outcomes to count. Try fewer dice.")

    def ways(self, node: Node) -> dict[int, int]:
        if isinstance(node, int):
            return {node: 1}
        if isinstance(node, Pool):
            return self.kept(node) if node.keep else self.summed(node)
        totals = self.ways(node.first)
        for operator, term in node.rest:
            totals = self.join(operator, totals, self.ways(term))
        return totals

    def join(self, operator: str, left: dict[int, int], right: dict[int, int]) -> dict[int, int]:
        self.spend(3 * len(left) * len(right))
        joined: Counter[int] = Counter()
        for one, one_ways in left.items():
            for other, other_ways in right.items():
                joined[apply(operator, one, other)] += one_ways * other_ways
        return joined

    def summed(self, pool: Pool) -> dict[int, int]:
        if pool.digits > 1 or pool.number == 1:
            totals = faces = dict.fromkeys(pool.faces(), 1)
            for _ in range(pool.number - 1):
                totals = self.join("+", totals, faces)
            return totals
        self.spend(pool.number**2 * pool.sides // 2)
        row = [1]
        for _ in range(pool.number):
            # Adding a die is a sliding sum over the last `sides` totals.
            running = [0] * pool.sides + list(accumulate(row + [0] * (pool.sides - 1)))
            row = [upper - lower for upper, lower in zip(running[pool.sides :], running, strict=False)]
        return dict(enumerate(row, pool.number))

    def kept(self, pool: Pool) -> dict[int, int]:
        """Deal the dice out face by face, best first, until enough are kept."""
        keep, faces = abs(pool.keep), sorted(pool.faces(), reverse=pool.keep > 0)
        totals: Counter[int] = Counter()
        dealt: dict[tuple[int, int], int] = {(0, 0): 1}
        for place, face in enumerate(faces, 1):
            self.spend(len(dealt) * keep * (4 + pool.number // 20))
            worse = len(faces) - place
            following: Counter[tuple[int, int]] = Counter()
            for (used, total), count in dealt.items():
                left = pool.number - used
                finishing = (worse + 1) ** left
                for showing in range(keep - used):
                    following[used + showing, total + showing * face] += count * comb(left, showing)
                    finishing -= comb(left, showing) * worse ** (left - showing)
                totals[total + (keep - used) * face] += count * finishing
            dealt = following
        return totals
