"""What gear amounts to: its rules, its load and its protection. Sheets, shoppers and fights all ask here."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from msgspec.structs import replace

from ..results.character import Item
from ..rules.book import Book, Gear
from ..steps import pool_of, stepped

_OWN_FIELDS = ("hands", "usage_die", "uses", "missile", "rating", "points", "armor_die")


def gear_of(book: Book, item: Item) -> Gear:
    """The price list's entry, under whatever the item says of itself."""
    listed = book.gear.get(item.id) or Gear(name=item.name, cost=0)
    own = {name: value for name in _OWN_FIELDS if (value := getattr(item, name)) is not None}
    kind = listed.kind if item.kind == "gear" else item.kind
    gear = replace(listed, name=item.name, kind=kind, note=item.note or listed.note, **own)
    if kind == "weapon" and not gear.missile and (item.id not in book.gear or gear.hands != listed.hands):
        gear = replace(gear, tags=("two-handed" if gear.hands == 2 else "one-handed",))
    return gear


def magic_bonus(item: Item) -> int:
    return item.bonus or int(item.magic)


def load_of(book: Book, items: Iterable[Item]) -> int:
    return sum(item.quantity * (book.gear[item.id].slots if item.id in book.gear else 1) for item in items)


def capacity(book: Book, stats: dict[str, int], items: Iterable[Item]) -> int:
    pack = max((book.gear[item.id].carry for item in items if item.id in book.gear), default=0)
    return stats.get(book.load.stat, 0) + book.load.items + pack


class Protection(NamedTuple):
    """Only the fields of the armor kind in force are set."""

    points: int = 0
    save: int = 0
    sides: int = 0
    rating: int = 0

    @property
    def worth(self) -> float:
        return self.points + self.sides + self.rating - self.save / 10


def _points(book: Book, gear: Gear, magic: bool) -> Protection:
    return Protection(points=(gear.points or 0) * (2 if magic else 1))


def _saves(book: Book, gear: Gear, magic: bool) -> Protection:
    suits = sorted((each for each in book.armor.weights.values() if each.up_to), key=lambda each: each.up_to)
    weight = book.armor.weights.get("shield") if gear.kind == "shield" else None
    weight = weight or next(
        (each for each in suits if each.up_to >= (gear.points or 0)), suits[-1] if suits else None
    )
    if weight is None or not gear.points:
        return Protection()
    return Protection(points=weight.points * (2 if magic else 1), save=weight.save)


def _die(book: Book, gear: Gear, magic: bool) -> Protection:
    die = gear.usage_die or gear.armor_die
    return Protection(sides=stepped(pool_of(die)[1], magic) if die else 0)


def _rating(book: Book, gear: Gear, magic: bool) -> Protection:
    return Protection(rating=(gear.rating or 0) + magic)


_KINDS: dict[str, Callable[[Book, Gear, bool], Protection]] = {
    "points": _points,
    "saves": _saves,
    "die": _die,
    "rating": _rating,
}


def protection(book: Book, gear: Gear, magic: bool = False) -> Protection:
    return _KINDS[book.armor.kind](book, gear, magic)
