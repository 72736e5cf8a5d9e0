"""What a town sells, at the variant's prices, and what it is short of."""

from collections.abc import Collection

from ...chance import Stream, dice
from ...model.saved_rules import Gear
from ...model.town import Price
from ...rules import Rules

# How many of each kind of goods a town lists.
_LISTED = {"food": 2, "light": 2, "gear": 4, "weapons": 3, "armor": 2}
_SOLD_EVERYWHERE = ("food", "light", "gear")


def goods_of(gear: Gear) -> str:
    if gear.kind != "gear":
        return "weapons" if gear.kind == "weapon" else "armor"
    return {"light": "light", "fire": "light", "food": "food"}.get(gear.role, "gear")


def goods_for_sale(rules: Rules, size: str, sold: Collection[str]) -> dict[str, list[Gear]]:
    """Return the gear by its kind of goods. A village has arms only if one of its places sells them."""
    found: dict[str, list[Gear]] = {}
    for goods in _LISTED:
        if size != "village" or goods in (*_SOLD_EVERYWHERE, *sold):
            found[goods] = [
                each for each in rules.rulebook.gear.values() if each.for_sale and goods_of(each) == goods
            ]
    return {goods: some for goods, some in found.items() if some}


def roll_prices(for_sale: dict[str, list[Gear]], scarce: str, stream: Stream) -> tuple[Price, ...]:
    """Return a few prices of each kind. Scarce goods cost double."""
    prices = []
    for goods, some in for_sale.items():
        for gear in sorted(stream.shuffled(some)[: _LISTED[goods]], key=lambda each: each.name):
            cost = max(0, dice(gear.price).roll(stream)) if gear.price else gear.cost
            prices.append(
                Price(name=gear.name, cost=cost * 2 if goods == scarce else cost, scarce=goods == scarce)
            )
    return tuple(prices)
