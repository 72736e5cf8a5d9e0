"""Spending a purse as a sensible player would, and not the same way each time."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from ..chance import Stream
from ..mechanics import armor_of
from ..mechanics.gear import carrying_capacity, gear_of, load_of
from ..mechanics.training import is_trained, specialty_rule
from ..model.character import Character, Item
from ..model.saved_rules import Gear, allows_gear
from ..rules import Rules

Offer = tuple[str, Gear]

_RICH = 2  # Times the price.
_SLOTS_FOR_LOOT = 2
_SLOTS_FOR_ARMS = 3  # A suit, a shield and a second weapon.


@lru_cache(maxsize=64)
def _stalls(rules: Rules, class_id: str | None) -> dict[str, list[Offer]]:
    """What a class may buy, by kind or role."""
    stalls: dict[str, list[Offer]] = {}
    for key, gear in rules.rulebook.gear.items():
        if is_trained(rules.rulebook.classes.get(class_id or ""), key, gear):
            stall = gear.role if gear.kind == "gear" else "missile" if gear.missile else gear.kind
            stalls.setdefault(stall, []).append((key, gear))
    return stalls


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


class Shopper:
    def __init__(self, rules: Rules, character: Character, kept: Sequence[Item], coins: int) -> None:
        self.rulebook = rulebook = rules.rulebook
        self.stats = character.stats
        self.stalls = _stalls(rules, character.class_)
        self.specialties = [specialty_rule(rulebook, each) for each in character.specialties]
        character_class = rulebook.classes.get(character.class_ or "")
        tools = [
            *(character_class.tools if character_class else ()),
            *(key for each in self.specialties for key in each.tools),
        ]
        self.tools = [(key, rulebook.gear[key]) for key in tools if key in rulebook.gear]
        self.tools = [offer for offer in self.tools if is_trained(character_class, *offer)]
        self.items = list(kept)
        self.owned = [gear_of(rulebook, item) for item in kept]
        self.coins = coins
        self.room = carrying_capacity(rulebook, self.stats, kept) - load_of(rulebook, kept)

    def outfit(self, streams: Sequence[Stream]) -> None:
        """Each step has its own stream, so that other armor leaves the other choices alone."""
        needs, arms, oddments = streams
        self.free_weapon(needs)
        self.necessities(needs)
        self.equip(needs)
        self.arms(arms)
        self.oddments(oddments)

    def price(self, gear: Gear) -> int:
        return gear.cost + (self.rulebook.gear[gear.comes_with].cost if gear.comes_with else 0)

    def slots(self, gear: Gear) -> int:
        return gear.slots + (self.rulebook.gear[gear.comes_with].slots if gear.comes_with else 0)

    def within(self, offers: Iterable[Offer], coins: int = 0, slots: int = 0) -> list[Offer]:
        """The offers that leave so many coins and slots over."""
        coins, slots = self.coins - coins, self.room - slots
        return [
            (key, gear)
            for key, gear in offers
            if gear.cost <= coins and gear.slots <= slots
            if not gear.comes_with or (self.price(gear) <= coins and self.slots(gear) <= slots)
        ]

    def take(self, offer: Offer, *, free: bool = False) -> None:
        key, gear = offer
        for each in (
            (offer, (gear.comes_with, self.rulebook.gear[gear.comes_with])) if gear.comes_with else (offer,)
        ):
            paid = 0 if free and each[0] == key else each[1].cost
            self.items.append(as_item(*each, paid))
            self.owned.append(each[1])
            self.coins -= paid
            self.room += each[1].carry - each[1].slots

    def buy(self, offers: list[Offer], stream: Stream, *, free: bool = False) -> None:
        if offers:
            self.take(stream.weighted(offers, [gear.popularity for _, gear in offers]), free=free)

    def has(self, key: str) -> bool:
        return key in [item.id for item in self.items]

    def free_weapon(self, stream: Stream) -> None:
        if any(gear.kind == "weapon" and not gear.missile for gear in self.owned) or self.room < 1:
            return
        melee = [
            offer
            for offer in self.stalls.get("weapon", ())
            if offer[1].hands <= self.rulebook.making.free_hands and offer[1].slots <= self.room
            if not offer[1].comes_with or self.within([offer], -offer[1].cost)
        ]
        liked = [_among(melee, each.weapons) for each in self.specialties]
        plain = [offer for offer in melee if offer[1].hands == 1 and not offer[1].comes_with]
        self.buy(next(filter(None, liked), plain or melee), stream, free=True)

    def necessities(self, stream: Stream) -> None:
        """Light, fire and food, cheap enough to leave the price of the rest and of the class's tools."""
        had = {gear.role for gear in self.owned}
        roles = [role for role in ("light", "fire", "food") if role in self.stalls and role not in had]
        least = [min(self.price(gear) for _, gear in self.stalls[role]) for role in roles]
        tools = sum(self.price(gear) for _, gear in self.tools)
        later = len(self.tools) + _SLOTS_FOR_ARMS
        if self.room <= len(roles) + later:
            self.pack(stream, sum(least))
        for place, role in enumerate(roles, 1):
            rest, slots = sum(least[place:]), len(roles) - place
            offers = self.within(self.stalls[role], rest + tools, slots + later)
            self.buy(offers or self.cheapest(role), stream)

    def cheapest(self, role: str) -> list[Offer]:
        return sorted(self.within(self.stalls[role]), key=lambda offer: self.price(offer[1]))[:1]

    def pack(self, stream: Stream, keep: int = 0) -> None:
        """Something that gives more slots, if it leaves so many coins."""
        if not any(gear.carry for gear in self.owned):
            packs = self.within(self.stalls.get("pack", ()), keep, min(0, self.room))
            self.buy([offer for offer in packs if offer[1].carry], stream)

    def equip(self, stream: Stream) -> None:
        """The tools of the class, and the weapons that specialties call for."""
        for offer in self.tools:
            if not self.has(offer[0]) and self.within([offer]):
                self.take(offer)
        for specialty in self.specialties:
            if specialty.weapons:
                held = _among(
                    [(item.id, gear) for item, gear in zip(self.items, self.owned, strict=True)],
                    specialty.weapons,
                )
                if len(held) < (2 if specialty.paired else 1):
                    weapons = [*self.stalls.get("weapon", ()), *self.stalls.get("missile", ())]
                    offers = [offer for offer in _among(weapons, specialty.weapons) if not self.has(offer[0])]
                    self.buy(self.within(offers), stream)

    def arms(self, stream: Stream) -> None:
        melee, missile = self.stats[self.rulebook.combat.melee], self.stats[self.rulebook.combat.missile]
        shoots = stream.chance(80 if missile > melee else 35)
        heavy = not shoots and melee > missile and stream.chance(35)
        wants_shield, wants_second = stream.chance(75), stream.chance(80)
        self.protect("armor", stream.random())
        hands_full = any(gear.hands == 2 and not gear.missile for gear in self.owned)
        # With coins to spare, nobody goes without.
        is_rich = self.coins > _RICH * max(
            (gear.cost for _, gear in self.stalls.get("shield", ())), default=0
        )
        if (wants_shield or is_rich) and not (
            heavy or hands_full or any(each.paired for each in self.specialties)
        ):
            self.protect("shield", 1)
        if wants_second and sum(gear.kind == "weapon" for gear in self.owned) < 2:
            hands = 2 if heavy and not any(gear.kind == "shield" for gear in self.owned) else 1
            spare = [offer for offer in self.stalls.get("weapon", ()) if offer[1].hands == hands]
            # A second weapon should do something that the first can't: no two swords.
            held = [gear.tags for gear in self.owned if gear.kind == "weapon"]
            spare = [offer for offer in spare if offer[1].tags not in held or not offer[1].tags]
            missiles = self.stalls.get("missile", [])
            choices = (missiles, spare) if shoots else (spare, missiles)
            offers = [[offer for offer in self.within(each) if not self.has(offer[0])] for each in choices]
            self.buy(offers[0] or offers[1], stream)

    def protect(self, kind: str, whim: float) -> None:
        """Mostly the best that the purse allows; of two equal protections, the cheaper."""
        if any(gear.kind == kind for gear in self.owned):
            return
        offers = self.within(self.stalls.get(kind, ()))
        if kind == "armor":
            # A defense specialty needs its own armor, so it comes before a mere liking.
            likes = [each for each in self.specialties if each.armor is not None]
            if likes := sorted(likes, key=lambda each: each.stat != self.rulebook.health.wounds_stat):
                offers = _among(offers, likes[0].armor or ()) or (offers if likes[0].armor else [])
        by_worth: dict[float, Offer] = {}
        for offer in sorted(offers, key=lambda offer: -offer[1].cost):
            by_worth[armor_of(self.rulebook).protection(offer[1]).worth] = offer
        if ranked := sorted(by_worth, reverse=True):
            is_dear = self.coins < _RICH * by_worth[ranked[0]][1].cost
            self.take(by_worth[ranked[1 if whim < 0.15 and is_dear and len(ranked) > 1 else 0]])

    def oddments(self, stream: Stream) -> None:
        wanted, stall = stream.between(2, 5), self.stalls.get("oddment", ())
        order = sorted(stall, key=lambda offer: stream.random() / (offer[1].popularity or 1e-9))
        if stream.chance(85) and not any(gear.role == "pack" for gear in self.owned):
            self.buy(self.within(self.stalls.get("pack", ())), stream)
        tags = {tag for gear in self.owned for tag in gear.tags}
        for offer in order:
            if wanted <= 0 or self.room <= _SLOTS_FOR_LOOT:
                break
            key, gear = offer
            if gear.popularity and tags.isdisjoint(gear.tags) and not self.has(key) and self.within([offer]):
                self.take(offer)
                tags.update(gear.tags)
                wanted -= 1


def _among(offers: Iterable[Offer], allowed: tuple[str, ...]) -> list[Offer]:
    return [(key, gear) for key, gear in offers if allows_gear(key, gear.tags, allowed)] if allowed else []


def in_sheet_order(items: Iterable[Item]) -> tuple[Item, ...]:
    order = ("weapon", "armor", "shield", "gear")
    return tuple(sorted(items, key=lambda item: order.index(item.kind)))
