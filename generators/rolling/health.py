"""Each kind of health: what a character starts with, and gains on advancing."""

from collections.abc import Callable

from msgspec.structs import replace

from ..chance import Stream, dice
from ..results.character import Values
from ..rules.book import Book, CharacterClass
from ..shapes import Die, Pool
from ..steps import pool_of, stepped

_NO_CLASS = CharacterClass(name="")
Stats = dict[str, int]


class Health:
    """The kinds below override what they have."""

    def __init__(self, book: Book, class_id: str | None) -> None:
        self.book = book
        self.class_id = class_id or ""
        self.trade = book.classes.get(self.class_id, _NO_CLASS)

    def start(self, stats: Stats, stream: Stream) -> Values:
        return Values(damage=self.trade.damage, unarmed=self.trade.unarmed)

    def gain(self, values: Values, stream: Stream) -> tuple[Values, str]:
        """The values one level on, and that gain in words."""
        return values, ""

    def follow(self, values: Values, before: Stats, after: Stats) -> Values:
        """The values once stats have changed."""
        return values


class HitPoints(Health):
    def start(self, stats: Stats, stream: Stream) -> Values:
        return replace(super().start(stats, stream), hp=max(1, dice(self.trade.hp or "1").roll(stream)))

    def gain(self, values: Values, stream: Stream) -> tuple[Values, str]:
        if not self.trade.hit_die:
            return values, "HP: the rules have no Hit Die for this class, so add a roll by hand"
        before, rolled = values.hp or 0, max(0, dice(self.trade.hit_die).roll(stream))
        hp = max(1, before + rolled)
        return replace(values, hp=hp), f"HP {before} to {hp} ({self.trade.hit_die} rolled {rolled})"


class VitalityDie(Health):
    def start(self, stats: Stats, stream: Stream) -> Values:
        named = self.trade.vitality_die or self.book.health.dice.get(self.class_id)
        die = named or Die(f"d{stepped(dice(self.trade.hit_die or 'd6').high, 1)}")
        return replace(super().start(stats, stream), vitality_die=die)


class DicePools(Health):
    def start(self, stats: Stats, stream: Stream) -> Values:
        body, head = (pool_of(die or "d6")[1] for die in (self.trade.body_die, self.trade.head_die))
        return Values(body_dice=Pool(f"1d{body}"), head_dice=Pool(f"1d{head}"))

    def gain(self, values: Values, stream: Stream) -> tuple[Values, str]:
        name = "body" if stream.chance(self.trade.body_chance) else "head"
        number, sides = pool_of(getattr(values, f"{name}_dice") or "d6")
        grown = Pool(f"{number + 1}d{sides}")
        return replace(values, **{f"{name}_dice": grown}), f"{name.upper()} {number}d{sides} to {grown}"


class Wounds(Health):
    def start(self, stats: Stats, stream: Stream) -> Values:
        return self.follow(Values(), dict.fromkeys(stats, 0), stats)

    def follow(self, values: Values, before: Stats, after: Stats) -> Values:
        """By the change in the tens digit, so that a GM's own adjustment stays."""

        def moved(value: int | None, stat: str) -> int | None:
            return max(0, (value or 0) + after[stat] // 10 - before[stat] // 10) if stat else value

        return replace(
            values,
            wounds=moved(values.wounds, self.book.health.wounds_stat),
            magic_points=moved(values.magic_points, self.book.health.magic_stat),
        )


_KINDS: dict[str, Callable[[Book, str | None], Health]] = {
    "hit-points": HitPoints,
    "vitality-die": VitalityDie,
    "dice-pools": DicePools,
    "wounds": Wounds,
}


def health_of(book: Book, class_id: str | None) -> Health:
    return _KINDS[book.health.kind](book, class_id)
