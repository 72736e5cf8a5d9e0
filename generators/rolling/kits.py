"""A new character's purse, and the gear that they start with and don't buy."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from ..chance import Stream, dice
from ..chance.formula import filled
from ..mechanics.gear import KEEPSAKE_ID, gear_of
from ..mechanics.training import is_trained
from ..mechanics.values import numbers_of
from ..model.character import Character, Item
from ..model.entry import Streams
from ..model.rulebook import TABLE_PREFIX, Kit, Rulebook, kit_options
from ..model.saved_rules import Origin, is_any_of
from ..names import exact_matches
from ..rules import Rules
from ..words import slug
from .basket import as_item
from .details import no_used_results, roll_text
from .items import carried_item, named_gear
from .loot import roll_magic_item
from .needs import needs_of, needs_of_features
from .shopping import Shopper

_ATTEMPTS = 100
_NOTHING = ("", "nothing", "none")


class Start(NamedTuple):
    items: tuple[Item, ...]
    purse: int


def open_kits(rulebook: Rulebook, class_id: str | None, origin: str | None) -> dict[str, Kit]:
    """Return the kits of a class and an origin. An origin of None stands for any."""
    return {
        key: kit
        for key, kit in rulebook.kits.items()
        if (not kit.classes or class_id in kit.classes)
        and (not kit.origins or origin in (None, *kit.origins))
    }


def has_starting_gear(rulebook: Rulebook) -> bool:
    by_class = any(each.gear for each in (rulebook.everyone, *rulebook.classes.values()))
    return bool(rulebook.kits) or by_class or any(each.gear for each in rulebook.origins.values())


def _listed(rulebook: Rulebook, key: str) -> list[Item]:
    keys = [key, *filter(None, [rulebook.gear[key].comes_with])]
    return [as_item(each, rulebook.gear[each], 0) for each in keys]


@lru_cache(maxsize=1024)
def _gear_named(rules: Rules, name: str) -> str:
    return next((each.value for each in exact_matches(name, named_gear(rules.rulebook))), "")


def _usable_magic_item(rules: Rules, character: Character, stream: Stream) -> list[Item]:
    rulebook, used = rules.rulebook, no_used_results()
    for _ in rules.tables.rows("magic-items"):
        if found := roll_magic_item(rules, stream, used):
            item = carried_item(rules, found)
            if is_trained(rulebook.class_of(character.class_), item.id, gear_of(rulebook, item)):
                return [item]
    return []


def _items_of(rules: Rules, character: Character, entry: str, stream: Stream) -> list[Item]:
    rulebook, option = rules.rulebook, stream.pick(kit_options(entry))
    table = option.removeprefix(TABLE_PREFIX).strip()
    if option.startswith(TABLE_PREFIX) and table == "magic-items":
        return _usable_magic_item(rules, character, stream)
    if option.startswith(TABLE_PREFIX):
        text = roll_text(rules, table, stream, no_used_results())
        if key := _gear_named(rules, text):
            return _listed(rulebook, key)
        return [] if slug(text) in _NOTHING else [Item(id=KEEPSAKE_ID, name=text)]
    if option in rulebook.gear:
        return _listed(rulebook, option)
    character_class = rulebook.class_of(character.class_)
    tagged = [
        key
        for key, gear in rulebook.gear.items()
        if is_any_of(key, gear, (option,)) and is_trained(character_class, key, gear)
    ]
    return _listed(rulebook, stream.pick(tagged)) if tagged else []


def roll_entries(
    rules: Rules, character: Character, entries: Iterable[str], stream: Stream
) -> tuple[Item, ...]:
    """Return the items that a kit's entries give. Two of one thing are one item."""
    items: dict[tuple[str, str], Item] = {}
    for entry in entries:
        for item in _items_of(rules, character, entry, stream):
            same = items.get((item.id, item.name))
            items[item.id, item.name] = replace(same, quantity=same.quantity + 1) if same else item
    return tuple(items.values())


def _starts(rules: Rules, character: Character, streams: Streams, kit_id: str) -> Iterator[Start]:
    """Yield one roll after another. The last has the highest purse that the dice allow."""
    rulebook, making = rules.rulebook, rules.rulebook.making
    character_class = rulebook.class_of(character.class_)
    origin = rulebook.origins.get(character.origin, Origin(name=""))
    kits = (
        [rulebook.kits[kit_id]]
        if kit_id
        else list(open_kits(rulebook, character.class_, character.origin).values())
    )
    numbers, purse_stream = numbers_of(character.stats, character.level), streams("purse")
    stream = streams("gear", "kit") if kits or character_class.gear or origin.gear else None
    for attempts_left in reversed(range(_ATTEMPTS)):
        kit = stream.pick(kits) if stream and kits else Kit(name="")
        first = kit.purse or character_class.purse or origin.purse or making.purse
        purses = [
            dice(filled(each, numbers))
            for each in (first, *[making.later_purse or first] * (character.level - 1))
        ]
        entries = (*kit.gear, *character_class.gear, *origin.gear)
        items = roll_entries(rules, character, entries, stream) if stream else ()
        yield Start(
            items, sum(max(0, each.roll(purse_stream) if attempts_left else each.high) for each in purses)
        )


def shops(rulebook: Rulebook, character: Character) -> bool:
    return 0 < rulebook.making.shops_from_level <= character.level


def roll_start(rules: Rules, character: Character, streams: Streams, kit_id: str = "") -> Start:
    """Roll the kit and purse, and roll them again while they can't cover what the character is built on."""
    rulebook = rules.rulebook
    buys_outfit = shops(rulebook, character) and not rulebook.making.buys
    needs = needs_of(rulebook, character) if buys_outfit else needs_of_features(rulebook, character)
    outlays: dict[tuple[Item, ...], int] = {}

    def is_enough(start: Start) -> bool:
        if not buys_outfit:
            owned = [(item, gear_of(rulebook, item)) for item in start.items]
            return not any(need.lacking(owned) for need in needs)
        if start.items not in outlays:
            outlays[start.items] = Shopper(rules, character, start.items, 0).least_outlay()
        return outlays[start.items] <= start.purse

    starts = _starts(rules, character, streams, kit_id)
    first = next(starts)
    return first if not needs or is_enough(first) else next(filter(is_enough, starts), first)


def can_ever_afford(rules: Rules, character: Character) -> bool:
    """Return whether the best starting purse would pay for what a character is built on."""
    rulebook = rules.rulebook
    if not shops(rulebook, character) or has_starting_gear(rulebook):
        return True
    purse = filled(
        rulebook.class_of(character.class_).purse or rulebook.making.purse, numbers_of(character.stats, 1)
    )
    return Shopper(rules, character, (), 0).least_outlay() <= dice(purse).high
