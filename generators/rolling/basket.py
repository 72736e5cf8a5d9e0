"""What is for sale to a character, and what they have coins and slots for."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from ..chance import Stream
from ..mechanics.gear import carrying_capacity, gear_of, load_of
from ..mechanics.training import is_trained
from ..model.character import Character, Item
from ..model.saved_rules import Gear, is_any_of
from ..rules import Rules


class Offer(NamedTuple):
    """An entry of the price list."""

    id: str
    gear: Gear


@lru_cache(maxsize=64)
def _offers_by_category(rules: Rules, class_id: str | None) -> dict[str, list[Offer]]:
    """Return what a class may buy, by category."""
    character_class = rules.rulebook.class_of(class_id)
    offers: dict[str, list[Offer]] = {}
    for key, gear in rules.rulebook.gear.items():
        if gear.for_sale and is_trained(character_class, key, gear):
            offers.setdefault(gear_category(gear), []).append(Offer(key, gear))
    return offers


@lru_cache(maxsize=512)
def offers_that_are(rules: Rules, class_id: str | None, words: tuple[str, ...]) -> list[Offer]:
    for_sale = _offers_by_category(rules, class_id).values()
    return [offer for offers in for_sale for offer in offers if is_any_of(*offer, words)]


def gear_category(gear: Gear) -> str:
    """Return "weapon", "missile", "armor", "shield" or "helm", or the role of other gear."""
    if gear.kind == "gear":
        return gear.role
    return "missile" if gear.missile else gear.kind


def as_item(key: str, gear: Gear, paid: int) -> Item:
    is_weapon = gear.kind == "weapon"
    return Item(
        id=key,
        name=gear.name,
        kind=gear.kind,
        hands=gear.hands if is_weapon else None,
        paid=paid,
        usage_die=gear.usage_die,
        uses=gear.uses,
        rating=gear.rating,
    )


class Basket:
    """Adds gear to `items` while `coins` and `free_slots` last."""

    def __init__(self, rules: Rules, character: Character, kept: Sequence[Item], coins: int) -> None:
        rulebook = rules.rulebook
        self.rules = rules
        self.rulebook = rulebook
        self.class_id = character.class_
        self.stats = character.stats
        self.for_sale = _offers_by_category(rules, character.class_)
        self.items = list(kept)
        self.owned = [gear_of(rulebook, item) for item in kept]
        self.coins = coins
        self.free_slots = carrying_capacity(rulebook, self.stats, kept) - load_of(rulebook, kept)

    def price(self, gear: Gear) -> int:
        return gear.cost + (self.rulebook.gear[gear.comes_with].cost if gear.comes_with else 0)

    def slots(self, gear: Gear) -> int:
        return gear.slots + (self.rulebook.gear[gear.comes_with].slots if gear.comes_with else 0)

    def affordable(self, offers: Iterable[Offer], keep_coins: int = 0, keep_slots: int = 0) -> list[Offer]:
        """Return the offers that leave this many coins and slots over."""
        coins = self.coins - keep_coins
        slots = self.free_slots - keep_slots
        return [
            offer
            for offer in offers
            if offer.gear.cost <= coins and offer.gear.slots <= slots
            if not offer.gear.comes_with
            or (self.price(offer.gear) <= coins and self.slots(offer.gear) <= slots)
        ]

    def take(self, offer: Offer, *, free: bool = False) -> None:
        """Add the gear and whatever it comes with. Only the gear itself can be `free`."""
        bundle = [offer]
        if offer.gear.comes_with:
            bundle.append(Offer(offer.gear.comes_with, self.rulebook.gear[offer.gear.comes_with]))
        for key, gear in bundle:
            paid = 0 if free and key == offer.id else gear.cost
            self.items.append(as_item(key, gear, paid))
            self.owned.append(gear)
            self.coins -= paid
            self.free_slots += gear.carry - gear.slots

    def buy(self, offers: list[Offer], stream: Stream, *, free: bool = False) -> None:
        """Take one of the offers, if there are any. Popular gear is likelier."""
        if offers:
            self.take(stream.weighted(offers, [gear.popularity for _, gear in offers]), free=free)

    def has(self, key: str) -> bool:
        return key in [item.id for item in self.items]


def in_sheet_order(items: Iterable[Item]) -> tuple[Item, ...]:
    order = ("weapon", "armor", "shield", "helm", "gear")
    return tuple(sorted(items, key=lambda item: order.index(item.kind)))
