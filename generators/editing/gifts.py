"""Finding what the GM gives: gear, a magic item, a valuable, coins, or a thing of their own."""

import re

from msgspec.structs import replace

from .. import limits
from ..chance import Stream
from ..errors import mention
from ..model.character import Item
from ..model.encounter import LootItem
from ..names import Named, best_matches, exact_matches, find_named
from ..rolling.items import named_gear, named_rows
from ..rolling.loot import gear_as_loot, magic_item_in, valuable_in
from ..rules import Rules
from .edit import Gift, own_name

_TIMES = re.compile(r"(?i)(?P<name>.+?)\s+[x×]\s*(?P<number>[0-9]{1,9})")
_SO_MANY = re.compile(r"(?i)(?P<number>[0-9][0-9,]{0,11})\s*[x×]?\s+(?P<name>.+)")


def split_quantity(text: str) -> tuple[str, int | None]:
    """Return the name and the number in "torches x3" or "3 torches"."""
    if found := _TIMES.fullmatch(text.strip()) or _SO_MANY.fullmatch(text.strip()):
        return found["name"], int(found["number"].replace(",", ""))
    return text.strip(), None


def coins_in(rules: Rules, text: str) -> int | None:
    """Return the number in "40 coins", or None if the text is not money."""
    name, number = split_quantity(text)
    return number if exact_matches(name, [Named(True, rules.rulebook.words.coins, ("coins",))]) else None


def giftable(rules: Rules, seed: str) -> dict[str, list[Named[LootItem]]]:
    """Return the things of the rules under their headings. The seed settles whatever they leave to dice."""
    stream, gear = Stream("gift", seed), rules.rulebook.gear
    return {
        "Gear": [
            Named(gear_as_loot(gear[each.value]), each.name, each.also) for each in named_gear(rules.rulebook)
        ],
        "Magic items": [
            Named(magic_item_in(rules, each.value, stream), each.name, each.also)
            for each in named_rows(rules, "magic-items")
        ],
        "Valuables": [
            Named(valuable_in(rules, each.value, stream), each.name, each.also)
            for each in named_rows(rules, "valuables")
        ],
    }


def find_gift(rules: Rules, gift: Gift) -> int | LootItem | Item:
    """Return a number of coins, or the thing that a name stands for."""
    if not isinstance(gift, str):
        return gift
    if (coins := coins_in(rules, gift)) is not None:
        return coins
    if name := own_name(gift):
        return Item(name=name, given=True)
    things = [each for some in giftable(rules, gift).values() for each in some]
    name, number = (gift, None) if _is_known(gift, things) else split_quantity(gift)
    hint = f"For a thing of your own, write 'new:{name[:80]}'."
    thing: LootItem = find_named("gear, magic item or valuable", name, things, hint)
    if number is None:
        return thing
    limits.check_range(f"The number in {mention('give')}", number, 1, limits.MAX_COUNT)
    return replace(thing, quantity=number, value=thing.value and thing.value * number)


def _is_known(name: str, things: list[Named[LootItem]]) -> bool:
    """A name may open with a number of its own, as "10 ft pole" does."""
    return bool(best_matches(name, things))


def as_loot(thing: LootItem | Item) -> LootItem:
    if isinstance(thing, LootItem):
        return thing
    return LootItem(**{name: getattr(thing, name) for name in LootItem.__struct_fields__})
