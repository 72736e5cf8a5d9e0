"""What creatures carry, and the hoards in their lairs."""

import re
import sys
from collections.abc import Collection

from msgspec.structs import replace

from ..chance import Stream, dice
from ..model.encounter import Hoard, Loot, LootItem
from ..model.entry import Streams
from ..model.saved_rules import Gear
from ..reader import Row
from ..rules import Rules
from .details import UsedResults
from .draw import draw_row
from .scene import Scene

_DEFAULT_VALUE = 25
_MAX_TRADE_VALUE = 50
_MIN_TRADE_VALUE = 5
_EXTRA_VALUABLE_LEVELS = (4, 8)  # A hoard has one more valuable from each of these levels on.


def first_number(cell: str, default: int) -> int:
    """Return the first number in a cell, or `default`: a GM's own table may lack the column."""
    number = re.search(r"[0-9]{1,9}", cell.replace(",", ""))
    return int(number[0]) if number else default


def _price(row: Row) -> int:
    return first_number(row.cell("Value"), _DEFAULT_VALUE)


def roll_valuable(
    rules: Rules,
    stream: Stream,
    max_value: int,
    used: UsedResults,
    *,
    min_value: int = 0,
    portable: bool = False,
) -> LootItem | None:
    """Return None if the rules have no valuables. A `portable` one comes without its look and secret."""
    if "valuables" not in rules.tables:
        return None

    def suits(row: Row) -> bool:
        return min_value <= _price(row) <= max_value and not (portable and "bulky" in row.cell("Fits"))

    row = draw_row(rules.tables.find("valuables"), stream, suits, used["valuables"])
    item = valuable_in(rules, row, stream)
    return replace(item, looks="", secret="") if portable else item


def valuable_in(rules: Rules, row: Row, stream: Stream) -> LootItem:
    name, looks, secret = (
        rules.expand_text(text, stream) for text in (row.text, row.cell("Looks"), row.cell("Secret"))
    )
    return LootItem(name=name, value=_price(row), looks=looks, secret=secret)


def roll_magic_item(rules: Rules, stream: Stream, used: UsedResults) -> LootItem | None:
    """Return None if the rules have no magic items."""
    if "magic-items" not in rules.tables:
        return None
    row = draw_row(rules.tables.find("magic-items"), stream, used=used["magic-items"])
    return magic_item_in(rules, row, stream)


def magic_item_in(rules: Rules, row: Row, stream: Stream) -> LootItem:
    cells = (row.text, row.cell("Seen as"), row.cell("Looks"), row.cell("Effect"))
    name, seen_as, looks, effect = (rules.expand_text(text, stream) for text in cells)
    return LootItem(name=name, magic=True, seen_as=seen_as, looks=looks, text=effect)


def gear_as_loot(gear: Gear, quantity: int = 1) -> LootItem:
    value = gear.cost * quantity
    return LootItem(name=gear.name, value=value, quantity=quantity, usage_die=gear.usage_die, uses=gear.uses)


def roll_useful_gear(
    rules: Rules, stream: Stream, max_value: int, excluded: Collection[str] = (), min_value: int = 1
) -> LootItem | None:
    """Roll something from the price list that is not `excluded`. Return None if nothing has such a price."""
    offers = [
        gear
        for gear in rules.rulebook.gear.values()
        if gear.for_sale
        and gear.role != "service"
        and min_value <= gear.cost <= max_value
        and gear.name not in excluded
    ]
    # There are many weapons, and they should not crowd out the rope and oil.
    weights = [1 if gear.kind == "weapon" else 4 for gear in offers]
    return gear_as_loot(stream.weighted(offers, weights)) if offers else None


def roll_trade_goods(rules: Rules, stream: Stream, used: UsedResults) -> LootItem | None:
    """Roll something that a creature would sell, if the rules have anything."""
    # Many of those who trade are starving.
    food = [each.name for each in rules.rulebook.gear.values() if each.role == "food"]
    gear = roll_useful_gear(rules, stream, _MAX_TRADE_VALUE, food, min_value=_MIN_TRADE_VALUE)
    goods = gear or roll_valuable(rules, stream, _MAX_TRADE_VALUE, used)
    return goods or roll_useful_gear(rules, stream, sys.maxsize)


def roll_carried_loot(scene: Scene, stream: Stream, used: UsedResults) -> Loot:
    """Roll every member's coins, the leader's one find, and one piece of what any of them wears."""
    rules, creature, hd, members = scene.rules, scene.creature, scene.hd, (scene, *scene.allies)
    treasure = rules.rulebook.loot
    purse = dice(treasure.coins_each or treasure.coins_per_hd)
    rolls = sum(
        each.number * (1 if treasure.coins_each else each.hd) for each in members if each.creature.money
    )
    coins = sum(max(0, purse.roll(stream)) for _ in range(rolls))
    item: LootItem | None
    if creature.loot:
        find = stream.pick(
            [each for each in creature.loot if each.tone in (rules.tone, None)] or creature.loot
        )
        item = LootItem(
            name=rules.expand_text(find.name, stream),
            value=find.value,
            text=rules.expand_text(find.text, stream),
        )
    else:
        item = roll_valuable(rules, stream, 15 * hd, used, portable=True)
    gear = rules.rulebook.gear
    worn = [(gear[key], each.number) for each in members for key in each.creature.wears if key in gear]
    piece = gear_as_loot(stream.pick(worn)[0]) if worn else None
    if piece and sum(number for _, number in worn) > 1:
        piece = replace(piece, text=rules.rulebook.words.rest_worthless)
    return Loot(coins=coins, items=tuple(filter(None, (item, piece))))


def roll_hoard(rules: Rules, streams: Streams, level: int, used: UsedResults) -> Hoard:
    """Roll a hoard. Its worth is rolled first and then shared out, so the mean is exactly the rule's."""
    rules = rules.in_one_tone(streams.seed)
    treasure = rules.rulebook.loot
    stream = streams("loot")
    worth = max(0, dice(treasure.hoard_per_level).roll(stream)) * level
    coins_left = worth
    items: list[LootItem] = []
    extra_valuables = sum(level >= threshold for threshold in _EXTRA_VALUABLE_LEVELS)
    for _ in range(stream.between(1, 2) + extra_valuables):
        max_value = coins_left * 3 // 5
        item = roll_valuable(rules, stream, max_value, used, min_value=min(max_value // 5, 90))
        if item and (item.value or 0) <= coins_left and item.name not in [each.name for each in items]:
            items.append(item)
            coins_left -= item.value or 0
    for _ in range(stream.between(1, 2)):
        max_value = min(coins_left // 2, worth // 3)
        found = roll_useful_gear(rules, stream, max_value, [item.name for item in items])
        if found:
            items.append(found)
            coins_left -= found.value or 0
    if stream.chance(treasure.magic + treasure.magic_per_level * level):
        items += filter(None, [roll_magic_item(rules, stream, used)])
    return Hoard(
        seed=streams.seed,
        rerolls=streams.rerolls,
        level=level,
        coins=coins_left,
        items=tuple(items),
        tone=rules.one_tone,
    )
