"""Buying a character's starting gear as a sensible player would, with some variety."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from ..chance import Stream, dice
from ..mechanics import armor_of
from ..mechanics.gear import load_of
from ..mechanics.training import specialty_rule
from ..model.character import Character, Item
from ..model.entry import Streams
from ..model.saved_rules import PROTECTIVE_KINDS, allows_gear
from ..rules import Rules
from .basket import Basket, Offer, as_item, gear_category, offers_that_are
from .needs import Need, needs_of

_RICH_PRICE_MULTIPLE = 2  # A shopper with this many times an item's price can easily afford it.
_THRIFT_CHANCE = 0.15  # Of taking the second best armor when the best is expensive.
_SLOTS_FOR_LOOT = 2
_SLOTS_TO_GO_WITHOUT_PACK = 9
_SLOTS_FOR_ARMS = 3  # A suit, a shield and a second weapon.


class Shopper(Basket):
    def __init__(self, rules: Rules, character: Character, kept: Sequence[Item], coins: int) -> None:
        super().__init__(rules, character, kept, coins)
        rulebook = rules.rulebook
        self.specialties = [specialty_rule(rulebook, each) for each in character.specialties]
        self.needs = needs_of(rulebook, character)
        self.has_kit = bool(rulebook.kits or rulebook.class_of(character.class_).gear)

    def outfit(self, streams: Streams) -> None:
        """Buy a whole kit. Each step has its own stream, so that other armor leaves other choices alone."""
        needs = streams("gear", "needs")
        if self.rulebook.making.buys:
            self.buy_listed(needs)
            return
        if not (self.has_kit and any(gear.kind == "weapon" for gear in self.owned)):
            self.take_free_weapon(needs)
        self.buy_necessities(needs)
        self.buy_tools(needs)
        self.buy_arms(streams("gear", "arms"))
        self.buy_oddments(streams("gear", "oddments"))

    def buy_listed(self, stream: Stream) -> None:
        """Buy each thing that the rules have a pregen buy, at its rolled price, if the purse allows."""
        for word in self.rulebook.making.buys:
            offers = [
                Offer(key, replace(gear, cost=max(0, dice(gear.price).roll(stream))) if gear.price else gear)
                for key, gear in offers_that_are(self.rules, self.class_id, (word,))
            ]
            if Need((word,)).lacking(zip(self.items, self.owned, strict=True)):
                self.buy(self.affordable(offers), stream)

    def unmet_needs(self) -> list[list[Offer]]:
        """Return, for each thing that is still needed and can be bought, the offers that would do."""
        if not self.needs:
            return []
        owned = list(zip(self.items, self.owned, strict=True))
        offers = [
            offers_that_are(self.rules, self.class_id, need.words)
            for need in self.needs
            for _ in range(need.lacking(owned))
        ]
        return [each for each in offers if each]

    def _least_price(self, needs: Iterable[list[Offer]]) -> int:
        return sum(min(self.price(gear) for _, gear in offers) for offers in needs)

    def _missing_roles(self) -> list[str]:
        owned_roles = {gear.role for gear in self.owned}
        return [
            role for role in ("light", "fire", "food") if role in self.for_sale and role not in owned_roles
        ]

    def least_outlay(self) -> int:
        """Return the least price of necessities, a pack, and all that is needed but the free weapon."""
        needs = self.unmet_needs()
        free = next((each for each in needs if any(map(self._may_be_free, each))), None)
        if free and not self.has_kit:
            needs.remove(free)
        roles = [
            *self._missing_roles(),
            *(["pack"] if "pack" in self.for_sale and self.free_slots < _SLOTS_TO_GO_WITHOUT_PACK else []),
        ]
        return self._least_price([*needs, *(self.for_sale[role] for role in roles)])

    def _may_be_free(self, offer: Offer) -> bool:
        return gear_category(offer.gear) == "weapon" and offer.gear.hands <= self.rulebook.making.free_hands

    def take_free_weapon(self, stream: Stream) -> None:
        if any(gear.kind == "weapon" and not gear.missile for gear in self.owned) or self.free_slots < 1:
            return
        melee = [
            offer
            for offer in self.for_sale.get("weapon", ())
            if self._may_be_free(offer) and offer.gear.slots <= self.free_slots
            if not offer.gear.comes_with or self.affordable([offer], -offer.gear.cost)
        ]
        liked = [[offer for offer in melee if offer in offers] for offers in self.unmet_needs()]
        plain = [offer for offer in melee if offer.gear.hands == 1 and not offer.gear.comes_with]
        self.buy(next(filter(None, liked), plain or melee), stream, free=True)

    def buy_necessities(self, stream: Stream) -> None:
        """Buy light, fire and food, each cheap enough to leave the price of the rest and of the tools."""
        roles, needs = self._missing_roles(), self.unmet_needs()
        min_prices = [min(self.price(gear) for _, gear in self.for_sale[role]) for role in roles]
        tools_price = self._least_price(needs)
        slots_for_later = (
            sum(self.slots(offers[0].gear) for offers in needs if not _protects(offers)) + _SLOTS_FOR_ARMS
        )
        if self.free_slots <= len(roles) + slots_for_later:
            self.buy_pack(
                stream,
                sum(min_prices)
                + (
                    tools_price
                    if self.free_slots >= len(roles) + slots_for_later - _SLOTS_FOR_ARMS + len(needs)
                    else 0
                ),
            )
        for position, role in enumerate(roles, 1):
            keep_coins = sum(min_prices[position:]) + tools_price
            keep_slots = len(roles) - position + slots_for_later
            offers = self.affordable(self.for_sale[role], keep_coins, keep_slots)
            self.buy(offers or self.cheapest(role), stream)

    def cheapest(self, role: str) -> list[Offer]:
        return sorted(self.affordable(self.for_sale[role]), key=lambda offer: self.price(offer.gear))[:1]

    def buy_pack(self, stream: Stream, keep_coins: int = 0) -> None:
        """Buy something that gives more slots, if it leaves this many coins."""
        if not any(gear.carry for gear in self.owned):
            packs = self.affordable(self.for_sale.get("pack", ()), keep_coins, min(0, self.free_slots))
            self.buy([offer for offer in packs if offer.gear.carry], stream)

    def buy_tools(self, stream: Stream) -> None:
        """Buy the tools and weapons that are needed. Each leaves the price of the rest, if it can."""
        for _ in self.unmet_needs():
            needs = self.unmet_needs()
            offers = next((each for each in needs if not _protects(each) and self.affordable(each)), None)
            if offers is None:
                return
            needs.remove(offers)
            offers = [offer for offer in offers if not self.has(offer.id)] or offers
            self.buy(self.affordable(offers, self._least_price(needs)) or self.affordable(offers), stream)

    def buy_arms(self, stream: Stream) -> None:
        """Buy armor, and perhaps a shield and a second weapon."""
        melee = self.stats[self.rulebook.combat.melee]
        missile = self.stats[self.rulebook.combat.missile]
        shoots = stream.chance(80 if missile > melee else 35)
        wants_two_hander = not shoots and melee > missile and stream.chance(35)
        wants_shield = stream.chance(75)
        wants_second = stream.chance(80)
        self.buy_protection("armor", thrifty=stream.random() < _THRIFT_CHANCE)
        if any(offers[0].gear.kind == "shield" for offers in self.unmet_needs()):
            self.buy_protection("shield")
        hands_full = any(gear.hands == 2 and not gear.missile for gear in self.owned)
        # With coins to spare, nobody goes without.
        shield_price = max((gear.cost for _, gear in self.for_sale.get("shield", ())), default=0)
        is_rich = self.coins > _RICH_PRICE_MULTIPLE * shield_price
        if (wants_shield or is_rich) and not (
            wants_two_hander or hands_full or any(each.paired for each in self.specialties)
        ):
            self.buy_protection("shield")
        self.buy_protection("helm")
        if wants_second and sum(gear.kind == "weapon" for gear in self.owned) < 2:
            hands = 2 if wants_two_hander else 1
            spare = [offer for offer in self.for_sale.get("weapon", ()) if offer.gear.hands == hands]
            # A second weapon should do something that the first can't: no two swords.
            held = [gear.tags for gear in self.owned if gear.kind == "weapon"]
            spare = [offer for offer in spare if offer.gear.tags not in held or not offer.gear.tags]
            missiles = self.for_sale.get("missile", [])
            choices = (missiles, spare) if shoots else (spare, missiles)
            offers = [
                [offer for offer in self.affordable(each) if not self.has(offer.id)] for each in choices
            ]
            self.buy(offers[0] or offers[1], stream)

    def buy_protection(self, kind: str, *, thrifty: bool = False) -> None:
        """Buy the best "armor" or "shield" that the purse allows, and the cheaper of two equals.

        A `thrifty` shopper takes the second best if the best is expensive.
        """
        worn = next(
            (item for item, gear in zip(self.items, self.owned, strict=True) if gear.kind == kind), None
        )
        # Only a piece from a kit is given up for a better one.
        if worn and not (
            self.has_kit
            and worn.id in self.rulebook.gear
            and worn == as_item(worn.id, self.rulebook.gear[worn.id], 0)
        ):
            return
        others = [each for each in self.unmet_needs() if _protects(each) and each[0].gear.kind != kind]
        room = -load_of(self.rulebook, [worn]) if worn else min(len(others), max(0, self.free_slots - 1))
        offers = self.affordable(self.for_sale.get(kind, ()), self._least_price(others), room)
        if kind == "armor":
            offers = self._suited_to_specialties(offers)
        by_worth: dict[float, Offer] = {}
        for offer in sorted(offers, key=lambda offer: -offer.gear.cost):
            by_worth[armor_of(self.rulebook).protection(offer.gear).worth] = offer
        ranked = [by_worth[worth] for worth in sorted(by_worth, reverse=True)]
        if not ranked:
            return
        is_expensive = self.coins < _RICH_PRICE_MULTIPLE * ranked[0].gear.cost
        offer = ranked[1] if thrifty and is_expensive and len(ranked) > 1 else ranked[0]
        if worn:
            place, armor = self.items.index(worn), armor_of(self.rulebook)
            if armor.protection(offer.gear).worth <= armor.protection(self.owned[place]).worth:
                return
            self.free_slots += self.owned.pop(place).slots
            del self.items[place]
        self.take(offer)

    def _suited_to_specialties(self, suits: list[Offer]) -> list[Offer]:
        """Return the suits that a specialty calls for, or all of them if none of those is on offer."""
        specialties = [
            each for each in self.specialties if each.armor is not None and "shield" not in each.armor
        ]
        if not specialties:
            return suits
        # A defense specialty needs its own armor, so it comes before a mere preference.
        first = min(specialties, key=lambda each: each.stat != self.rulebook.health.wounds_stat)
        if not first.armor:
            return []  # It calls for no armor at all.
        return [each for each in suits if allows_gear(each.id, each.gear.tags, first.armor)] or suits

    def buy_oddments(self, stream: Stream) -> None:
        wanted = stream.between(2, 5)
        oddments = self.for_sale.get("oddment", ())
        order = sorted(oddments, key=lambda offer: stream.random() / (offer.gear.popularity or 1e-9))
        if stream.chance(85) and not any(gear.role == "pack" for gear in self.owned):
            self.buy(self.affordable(self.for_sale.get("pack", ())), stream)
        tags = {tag for gear in self.owned for tag in gear.tags}
        for offer in order:
            if wanted <= 0 or self.free_slots <= _SLOTS_FOR_LOOT:
                break
            key, gear = offer
            if (
                gear.popularity
                and tags.isdisjoint(gear.tags)
                and not self.has(key)
                and self.affordable([offer])
            ):
                self.take(offer)
                tags.update(gear.tags)
                wanted -= 1


def _protects(offers: list[Offer]) -> bool:
    return offers[0].gear.kind in PROTECTIVE_KINDS
