"""What creatures carry, and the hoards in their lairs."""

import re
from collections.abc import Collection

from msgspec.structs import replace

from ..chance import Stream, dice
from ..reader import Row
from ..results.encounter import Hoard, Loot, LootItem
from ..results.fact import Streams
from ..rules import Rules
from ..rules.book import Gear
from ..rules.schema import Creature
from .details import Used
from .draw import draw

_UNPRICED = 25
_CHEAP_GEAR = 50
_WORTH_HAGGLING = 5


def number_in(cell: str, default: int) -> int:
    """The first number in a column that a GM's own table may lack."""
    number = re.search(r"[0-9]{1,9}", cell.replace(",", ""))
    return int(number[0]) if number else default


def _price(row: Row) -> int:
    return number_in(row.cell("Value"), _UNPRICED)


def valuable(
    rules: Rules, stream: Stream, most: int, used: Used, *, least: int = 0, handy: bool = False
) -> LootItem:
    def suits(row: Row) -> bool:
        return least <= _price(row) <= most and not (handy and "bulky" in row.cell("Fits"))

    row = draw(rules.shelf.find("valuables"), stream, suits, used["valuables"])
    name, looks, secret = (
        rules.say(text, stream) for text in (row.text, row.cell("Looks"), row.cell("Secret"))
    )
    return LootItem(name=name, value=_price(row), looks=looks, secret=secret)


def magic_item(rules: Rules, stream: Stream, used: Used) -> LootItem:
    row = draw(rules.shelf.find("magic-items"), stream, used=used["magic-items"])
    cells = (row.text, row.cell("Seen as"), row.cell("Looks"), row.cell("Effect"))
    name, seen_as, looks, effect = (rules.say(text, stream) for text in cells)
    return LootItem(name=name, magic=True, seen_as=seen_as, looks=looks, text=effect)


def _as_loot(gear: Gear, quantity: int = 1) -> LootItem:
    value = gear.cost * quantity
    return LootItem(name=gear.name, value=value, quantity=quantity, usage_die=gear.usage_die, uses=gear.uses)


def useful_gear(
    rules: Rules, stream: Stream, most: int, had: Collection[str] = (), least: int = 1
) -> LootItem | None:
    offers = [
        gear for gear in rules.book.gear.values() if least <= gear.cost <= most and gear.name not in had
    ]
    # There are many weapons, and they should not crowd out the rope and oil.
    weights = [1 if gear.kind == "weapon" else 4 for gear in offers]
    return _as_loot(stream.weighted(offers, weights)) if offers else None


def goods(rules: Rules, stream: Stream, used: Used) -> LootItem:
    """Something that a creature would sell."""
    gear = useful_gear(rules, stream, _CHEAP_GEAR, least=_WORTH_HAGGLING)
    return gear or valuable(rules, stream, _CHEAP_GEAR, used)


def carried(rules: Rules, creature: Creature, hd: int, number: int, stream: Stream, used: Used) -> Loot:
    purse = dice(rules.book.loot.coins_per_hd)
    coins = sum(max(0, purse.roll(stream)) for _ in range(hd * number)) if creature.money else 0
    if creature.loot:
        find = stream.pick(creature.loot)
        item = LootItem(
            name=rules.say(find.name, stream), value=find.value, text=rules.say(find.text, stream)
        )
    else:
        item = replace(valuable(rules, stream, 15 * hd, used, handy=True), looks="", secret="")
    worn = [_as_loot(rules.book.gear[key], number) for key in creature.wears if key in rules.book.gear]
    return Loot(coins=coins, items=(item, *worn))


def roll_hoard(rules: Rules, streams: Streams, level: int, used: Used) -> Hoard:
    """Its worth is rolled first and then shared out, so that the mean is exactly the rule's."""
    treasure, stream = rules.book.loot, streams("loot")
    left = worth = max(0, dice(treasure.hoard_per_level).roll(stream)) * level
    items: list[LootItem] = []
    for _ in range(stream.between(1, 2) + (level >= 4) + (level >= 8)):
        most = left * 3 // 5
        item = valuable(rules, stream, most, used, least=min(most // 5, 90))
        if (item.value or 0) <= left and item.name not in [each.name for each in items]:
            items.append(item)
            left -= item.value or 0
    for _ in range(stream.between(1, 2)):
        if found := useful_gear(rules, stream, min(left // 2, worth // 3), [item.name for item in items]):
            items.append(found)
            left -= found.value or 0
    if stream.chance(treasure.magic + treasure.magic_per_level * level):
        items.append(magic_item(rules, stream, used))
    return Hoard(seed=streams.seed, rerolls=streams.rerolls, level=level, coins=left, items=tuple(items))
