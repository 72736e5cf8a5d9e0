"""A new character's purse, and the gear that they start with and don't buy."""

from collections.abc import Iterable, Iterator, Sequence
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
from .details import no_used_results, roll_text
from .items import carried_item, named_gear
from .loot import roll_magic_item
from .needs import Need, needs_of
from .shopping import Shopper, as_item

_ATTEMPTS = 200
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
        if listed := exact_matches(text, named_gear(rulebook)):
            return _listed(rulebook, listed[0].value)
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
    while True:
        kit = stream.pick(kits) if stream and kits else Kit(name="")
        first = kit.purse or character_class.purse or origin.purse or making.purse
        purses = [first, *[making.later_purse or first] * (character.level - 1)]
        items = (
            roll_entries(rules, character, (*kit.gear, *character_class.gear, *origin.gear), stream)
            if stream
            else ()
        )
        yield Start(items, sum(max(0, dice(filled(each, numbers)).roll(purse_stream)) for each in purses))


def shops(rulebook: Rulebook, character: Character) -> bool:
    return 0 < rulebook.making.shops_from_level <= character.level


def _shortfall(rules: Rules, character: Character, start: Start, needs: Sequence[Need]) -> int:
    """Return 0 if a start covers all needs, and otherwise more the worse it does."""
    rulebook = rules.rulebook
    if shops(rulebook, character) and not rulebook.making.buys:
        return max(0, Shopper(rules, character, start.items, start.purse).least_outlay() - start.purse)
    owned = [(item, gear_of(rulebook, item)) for item in start.items]
    return sum(need.lacking(owned) for need in needs)


def roll_start(rules: Rules, character: Character, streams: Streams, kit_id: str = "") -> Start:
    """Roll the kit and purse, and roll them again while they can't cover what the character is built on."""
    starts, needs = _starts(rules, character, streams, kit_id), needs_of(rules.rulebook, character)
    best = next(starts)
    least = _shortfall(rules, character, best, needs) if needs else 0
    for _ in range(_ATTEMPTS):
        if not least:
            break
        start = next(starts)
        if (shortfall := _shortfall(rules, character, start, needs)) < least:
            best, least = start, shortfall
    return best
