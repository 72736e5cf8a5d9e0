"""A parsed dice expression, and rolling it."""

from __future__ import annotations

from typing import NamedTuple

from ..errors import OptionError
from .stream import Stream


class DiceError(OptionError):
    """An expression that is not dice, or that can't be rolled."""


class Pool(NamedTuple):
    """Dice of one size. `keep` is positive for the highest and negative for the lowest."""

    number: int
    sides: int
    keep: int = 0
    digits: int = 1  # A d66 is two six-sided dice read as digits.

    def faces(self) -> range | list[int]:
        if self.digits == 1:
            return range(1, self.sides + 1)
        faces = [0]
        for _ in range(self.digits):
            faces = [face * 10 + digit for face in faces for digit in range(1, self.sides + 1)]
        return faces

    def throw(self, stream: Stream) -> list[int]:
        """Return what each die shows."""
        random, sides = stream.random, self.sides
        rolls = [int(random() * sides) + 1 for _ in range(self.number)]
        for _ in range(self.digits - 1):
            rolls = [face * 10 + stream.die(sides) for face in rolls]
        return rolls

    def total(self, rolls: list[int]) -> int:
        if self.keep:
            return sum(sorted(rolls, reverse=self.keep > 0)[: abs(self.keep)])
        return sum(rolls)


class Chain(NamedTuple):
    """Terms joined left to right by operators of one precedence."""

    first: Node
    rest: tuple[tuple[str, Node], ...]


Node = int | Pool | Chain


def apply_operator(operator: str, left: int, right: int) -> int:
    if operator == "+":
        return left + right
    if operator == "-":
        return left - right
    return left * right if operator == "*" else left // right


class Dice(NamedTuple):
    """Dice arithmetic. Division rounds down. No roll is below `low` or above `high`."""

    text: str
    root: Node
    pools: tuple[Pool, ...]
    low: int
    high: int

    def __str__(self) -> str:
        return self.text

    def roll(self, stream: Stream) -> int:
        root = self.root
        if type(root) is Pool and root.number == root.digits == 1:
            return stream.die(root.sides)  # Most rolls are of one die.
        return _roll(root, stream)

    @property
    def number(self) -> int:
        """How many dice are thrown."""
        return sum(pool.number for pool in self.pools)

    @property
    def is_one_die(self) -> bool:
        """Whether it is one plain die, whose every face is as likely as any other."""
        return isinstance(self.root, Pool) and self.root.number == self.root.digits == 1

    @property
    def counted(self) -> int:
        """How many times a bonus for each die applies: to those kept, and once to a plain number."""
        return max(1, sum(abs(pool.keep) or pool.number for pool in self.pools))

    @property
    def middle(self) -> float:
        """Halfway between the lowest and the highest total: the mean of any plain sum of dice."""
        return (self.low + self.high) / 2


def _roll(node: Node, stream: Stream) -> int:
    if isinstance(node, int):
        return node
    if isinstance(node, Pool):
        return node.total(node.throw(stream))
    total = _roll(node.first, stream)
    for operator, term in node.rest:
        total = apply_operator(operator, total, _roll(term, stream))
    return total
