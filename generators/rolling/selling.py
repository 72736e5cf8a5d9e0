"""Selling back a character's least needed gear, when a reroll leaves them overloaded."""

from enum import IntEnum, auto

from msgspec.structs import replace

from ..mechanics.gear import KEEPSAKE_ID, carrying_capacity, gear_of, load_of
from ..model.character import Character, Item
from ..model.saved_rules import CharacterClass, Gear
from ..rules import Rules
from .advancement import streams_of
from .basket import in_sheet_order
from .shopping import Shopper


class _Need(IntEnum):
    """How much a character needs an item. The least needed is sold first."""

    ODDMENT = auto()
    WEAPON = auto()
    SHIELD = auto()
    ARMOR = auto()
    CLASS_TOOL = auto()
    FUELED_NECESSITY = auto()  # Such as a lantern, which comes with oil.
    NECESSITY = auto()
    FREE_ARMS = auto()


def is_custom(rules: Rules, item: Item) -> bool:
    """Return whether an item was found, written in or edited, rather than bought from the price list."""
    listed = Gear(name=item.name, cost=0) if item.id == KEEPSAKE_ID else rules.rulebook.gear.get(item.id)
    additions = (item.magic, item.bonus, item.silver, item.note, item.given, item.text, item.unknown)
    return listed is None or item.name != listed.name or any(additions)


def _need_for(item: Item, gear: Gear, character_class: CharacterClass | None) -> _Need:
    if gear.kind != "gear":
        if not item.paid:
            return _Need.FREE_ARMS
        return {"weapon": _Need.WEAPON, "armor": _Need.ARMOR}.get(gear.kind, _Need.SHIELD)
    if gear.role in ("oddment", "supply"):
        return _Need.CLASS_TOOL if character_class and item.id in character_class.tools else _Need.ODDMENT
    return _Need.FUELED_NECESSITY if gear.comes_with else _Need.NECESSITY


def lighten_load(rules: Rules, character: Character, old: Character) -> Character:
    """Buy a pack, or sell back the least needed gear, until the load is no worse than that of `old`."""
    rulebook = rules.rulebook
    old_overload = max(0, load_of(rulebook, old.gear) - carrying_capacity(rulebook, old.stats, old.gear))
    shopper = _make_shopper(rules, character)
    if shopper.free_slots + old_overload >= 0:
        return character
    stream = streams_of(character)("gear", "lighter")
    character_class = rulebook.classes.get(character.class_ or "")

    def need(item: Item) -> _Need:
        return _need_for(item, gear_of(rulebook, item), character_class)

    supplies = {gear_of(rulebook, item).comes_with for item in character.gear}
    sellable = [
        item for item in character.gear[::-1] if not is_custom(rules, item) and item.id not in supplies
    ]
    for item in sorted([item for item in sellable if load_of(rulebook, [item])], key=need):
        shopper.buy_pack(stream)
        if shopper.free_slots + old_overload >= 0:
            break
        sold = [each for each in shopper.items if each is item or _came_with(rules, each, item)]
        kept = tuple(each for each in shopper.items if not any(each is one for one in sold))
        coins = shopper.coins + sum(each.paid for each in sold)
        shopper = _make_shopper(rules, replace(character, gear=kept, coins=coins))
    if any(need(item) == _Need.FUELED_NECESSITY and item not in shopper.items for item in sellable):
        shopper.buy_necessities(stream)  # Torches take less room than a lantern and its oil.
    return replace(character, gear=in_sheet_order(shopper.items), coins=shopper.coins)


def _make_shopper(rules: Rules, character: Character) -> Shopper:
    return Shopper(rules, character, character.gear, character.coins)


def _came_with(rules: Rules, supply: Item, item: Item) -> bool:
    """Return whether `supply` was bought along with `item`, as oil is with a lantern."""
    return supply.id == gear_of(rules.rulebook, item).comes_with and not is_custom(rules, supply)
