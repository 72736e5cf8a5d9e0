"""What creatures carry, and the hoards in their lairs."""

import re
from collections.abc import Collection

from msgspec.structs import replace

from ..chance import Stream, dice
from ..model.encounter import Hoard, Loot, LootItem
from ..model.entry import Streams
from ..model.rulebook import Creature
from ..model.saved_rules import Gear
from ..reader import Row
from ..rules import Rules
from .details import UsedResults
from .draw import draw_row

_UNPRICED = 25
_CHEAP_GEAR = 50
_WORTH_HAGGLING = 5


def number_in(cell: str, default: int) -> int:
    """The first number in a column that a GM's own table may lack."""
    number = re.search(r"[0-9]{1,9}", cell.replace(",", ""))
    return int(number[0]) if number else default


def _price(row: Row) -> int:
    return number_in(row.cell("Value"), _UNPRICED)


def roll_valuable(
    rules: Rules, stream: Stream, most: int, used: UsedResults, *, least: int = 0, handy: bool = False
) -> LootItem:
    def suits(row: Row) -> bool:
        return least <= _price(row) <= most and not (handy and "bulky" in row.cell("Fits"))

    row = draw_row(rules.tables.find("valuables"), stream, suits, used["valuables"])
    name, looks, secret = (
        rules.expand_text(text, stream) for text in (row.text, row.cell("Looks"), row.cell("Secret"))
    )
    return LootItem(name=name, value=_price(row), looks=looks, secret=secret)


def roll_magic_item(rules: Rules, stream: Stream, used: UsedResults) -> LootItem:
    row = draw_row(rules.tables.find("magic-items"), stream, used=used["magic-items"])
    cells = (row.text, row.cell("Seen as"), row.cell("Looks"), row.cell("Effect"))
    name, seen_as, looks, effect = (rules.expand_text(text, stream) for text in cells)
    return LootItem(name=name, magic=True, seen_as=seen_as, looks=looks, text=effect)


def _as_loot(gear: Gear, quantity: int = 1) -> LootItem:
    value = gear.cost * quantity
    return LootItem(name=gear.name, value=value, quantity=quantity, usage_die=gear.usage_die, uses=gear.uses)


def roll_useful_gear(
    rules: Rules, stream: Stream, most: int, had: Collection[str] = (), least: int = 1
) -> LootItem | None:
    offers = [
        gear for gear in rules.rulebook.gear.values() if least <= gear.cost <= most and gear.name not in had
    ]
    # There are many weapons, and they should not crowd out the rope and oil.
    weights = [1 if gear.kind == "weapon" else 4 for gear in offers]
    return _as_loot(stream.weighted(offers, weights)) if offers else None


def roll_trade_goods(rules: Rules, stream: Stream, used: UsedResults) -> LootItem:
    """Something that a creature would sell."""
    gear = roll_useful_gear(rules, stream, _CHEAP_GEAR, least=_WORTH_HAGGLING)
    return gear or roll_valuable(rules, stream, _CHEAP_GEAR, used)


def roll_carried_loot(
    rules: Rules, creature: Creature, hd: int, number: int, stream: Stream, used: UsedResults
) -> Loot:
    purse = dice(rules.rulebook.loot.coins_per_hd)
    coins = sum(max(0, purse.roll(stream)) for _ in range(hd * number)) if creature.money else 0
    if creature.loot:
        find = stream.pick(creature.loot)
        item = LootItem(
            name=rules.expand_text(find.name, stream),
            value=find.value,
            text=rules.expand_text(find.text, stream),
        )
    else:
        item = replace(roll_valuable(rules, stream, 15 * hd, used, handy=True), looks="", secret="")
    worn = [
        _as_loot(rules.rulebook.gear[key], number) for key in creature.wears if key in rules.rulebook.gear
    ]
    return Loot(coins=coins, items=(item, *worn))


def roll_hoard(rules: Rules, streams: Streams, level: int, used: UsedResults) -> Hoard:
    """Its worth is rolled first and then shared out, so that the mean is exactly the rule's."""
    treasure, stream = rules.rulebook.loot, streams("loot")
    left = worth = max(0, dice(treasure.hoard_per_level).roll(stream)) * level
    items: list[LootItem] = []
    for _ in range(stream.between(1, 2) + (level >= 4) + (level >= 8)):
        most = left * 3 // 5
        item = roll_valuable(rules, stream, most, used, least=min(most // 5, 90))
        if (item.value or 0) <= left and item.name not in [each.name for each in items]:
            items.append(item)
            left -= item.value or 0
    for _ in range(stream.between(1, 2)):
        if found := roll_useful_gear(
            rules, stream, min(left // 2, worth // 3), [item.name for item in items]
        ):
            items.append(found)
            left -= found.value or 0
    if stream.chance(treasure.magic + treasure.magic_per_level * level):
        items.append(roll_magic_item(rules, stream, used))
    return Hoard(seed=streams.seed, rerolls=streams.rerolls, level=level, coins=left, items=tuple(items))
