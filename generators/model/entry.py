"""The base of all that is rolled and saved."""

from typing import Any, ClassVar, TypeVar

from msgspec import Struct, field

from ..chance import Stream
from ..validation import NonNegative

T = TypeVar("T")

UNKNOWN_KEYS = "$unknown"


def saved_default(default: T) -> T:
    """Return a default that is saved even when it is unchanged, because scripts count on the key."""
    return field(default_factory=lambda: default)  # type: ignore[no-any-return, unused-ignore]


class Fact(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """The base of every saved struct that a GM may add keys to."""

    # Fields that came after the first release. A GM's older key of such a name may hold anything.
    LATER_KEYS: ClassVar[tuple[str, ...]] = ()

    # Keys that a GM added by hand. They are put back where they were on saving.
    unknown: dict[str, Any] | None = field(default=None, name=UNKNOWN_KEYS)

    @classmethod
    def is_own_value(cls, key: str, raw: object, *, is_valid: bool) -> bool:
        """Return whether what a file has under one of the `LATER_KEYS` is that field, and not a GM's own."""
        return is_valid


class SeededEntry(Fact, frozen=True, kw_only=True):
    """One result of a document. It has its own seed, so that it can be moved or deleted."""

    seed: str = ""
    rerolls: dict[str, NonNegative] = field(default_factory=lambda: {})
    locked_parts: tuple[str, ...] = ()


class Streams:
    """The streams of one entry: one for each part, made anew by each reroll of that part."""

    __slots__ = ("rerolls", "seed")

    def __init__(self, seed: str, rerolls: dict[str, int] | None = None) -> None:
        self.seed = seed
        self.rerolls = rerolls or {}

    def __call__(self, part: str, *path: object) -> Stream:
        return Stream(self.seed, part, self.rerolls.get(part, 0), *path)

    def again(self, *parts: str) -> "Streams":
        """Return the streams after one more reroll of these parts."""
        return Streams(self.seed, self.rerolls | {part: self.rerolls.get(part, 0) + 1 for part in parts})


def entry_seed(seed: str, number: int) -> str:
    """Return the seed of a document's entry, counted from 1."""
    return f"{seed}/{number}"
