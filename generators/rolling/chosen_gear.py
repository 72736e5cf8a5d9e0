"""Buying the gear that a player chose."""

from collections.abc import Sequence

from msgspec.structs import replace

from ..mechanics.money import coins_text
from ..model.character import Character
from ..rules import Rules
from ..words import count_noun
from .basket import Offer, in_sheet_order
from .choices import refusal
from .shopping import Shopper


def buy_chosen(
    rules: Rules, character: Character, gear_ids: Sequence[str], *, is_new: bool = False
) -> Character:
    """Return the character with this gear paid for. A new character's one weapon is free."""
    rulebook, shopper = rules.rulebook, Shopper(rules, character, character.gear, character.coins)
    offers = [Offer(key, rulebook.gear[key]) for key in gear_ids]
    may_be_free = [
        each
        for each in offers
        if each.gear.kind == "weapon"
        and not each.gear.missile
        and each.gear.hands <= rulebook.making.free_hands
    ]
    free = max(may_be_free, key=lambda each: each.gear.cost, default=None) if is_new else None
    for offer in sorted(offers, key=lambda each: not each.gear.carry):  # A pack makes room for the rest.
        price = shopper.price(offer.gear) - (offer.gear.cost if offer is free else 0)
        slots = shopper.slots(offer.gear)
        if price > shopper.coins:
            reason = (
                f"it costs {coins_text(rulebook, price)}, and {character.name} has {shopper.coins:,} left"
            )
        elif slots > max(0, shopper.free_slots):
            reason = (
                f"it takes {count_noun(slots, 'slot')}, "
                f"and {character.name} has {max(0, shopper.free_slots)} free"
            )
        else:
            shopper.take(offer, free=offer is free)
            continue
        within_reach = shopper.affordable(each for some in shopper.for_sale.values() for each in some)
        alike = [each for each in within_reach if each.gear.kind == offer.gear.kind]
        raise refusal(offer.gear.name, reason, [each.gear.name for each in alike or within_reach])
    return replace(character, gear=in_sheet_order(shopper.items), coins=shopper.coins)
