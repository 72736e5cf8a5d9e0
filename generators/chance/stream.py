"""Random draws that depend only on a seed and a path."""

from collections.abc import Iterable, Sequence
from hashlib import blake2b
from math import floor
from random import Random
from typing import TypeVar

T = TypeVar("T")


class Stream:
    """Seeded draws. Each derives from `Random.random()`, the one method that Python keeps stable."""

    __slots__ = ("random",)

    def __init__(self, *path: object) -> None:
        key = "\x1f".join(map(str, path)).encode("utf-8", "surrogatepass")
        self.random = Random(int.from_bytes(blake2b(key, digest_size=16).digest())).random

    def die(self, sides: int) -> int:
        return floor(self.random() * sides) + 1  # It is faster than `int`, and fights throw millions.

    def between(self, low: int, high: int) -> int:
        return low + int(self.random() * (high - low + 1))

    def uniform(self, low: float, high: float) -> float:
        return low + (high - low) * self.random()

    def chance(self, percent: float) -> bool:
        return self.random() * 100 < percent

    def pick(self, choices: Sequence[T]) -> T:
        return choices[int(self.random() * len(choices))]

    def weighted(self, choices: Sequence[T], weights: Sequence[float]) -> T:
        remaining = self.random() * sum(weights)
        for choice, weight in zip(choices, weights, strict=True):
            remaining -= weight
            if remaining < 0:
                return choice
        return choices[-1]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        random = self.random
        return sorted(items, key=lambda _: random())
