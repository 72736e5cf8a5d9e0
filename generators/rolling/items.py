"""Loot as something that a character carries: a magic dagger is a dagger, with its bonus and its effect."""

import re

from msgspec.structs import replace

from ..model.character import Item
from ..model.encounter import LootItem
from ..model.saved_rules import SavedRules
from ..names import Named, exact_matches
from ..reader import Row
from ..rules import Rules
from ..validation import DieText
from ..words import slug
from .basket import as_item

_WEAPON_BONUS = re.compile(r"\{weapon:([0-9]{1,3})\}")
_USES = re.compile(r"\{uses:(d[1-9][0-9]?)\}")


def named_gear(rules: SavedRules) -> list[Named[str]]:
    return [Named(key, gear.name, (key,)) for key, gear in rules.gear.items()]


def named_rows(rules: Rules, table: str) -> list[Named[Row]]:
    return [Named(row, row.text) for row in rules.tables.rows(table)]


def carried_item(rules: Rules, loot: LootItem) -> Item:
    """Return the item with all that the price list or the table of magic items says of its name."""
    rulebook = rules.rulebook
    if loot.magic and (rows := exact_matches(loot.name, named_rows(rules, "magic-items"))):
        item = _magic_item(rules, rows[0].value)
    elif listed := exact_matches(loot.name, named_gear(rulebook)):
        item = as_item(listed[0].value, rulebook.gear[listed[0].value], 0)
    else:
        item = Item(name=loot.name, value=loot.value)
    return replace(
        item,
        name=loot.name,
        given=True,
        magic=loot.magic,
        quantity=loot.quantity,
        usage_die=loot.usage_die or item.usage_die,
        uses=loot.uses or item.uses,
        text=loot.text,
        seen_as=loot.seen_as,
        looks=loot.looks,
        secret=loot.secret,
        icon=loot.icon,
        unknown=loot.unknown,
    )


def base_gear(rules: SavedRules, row: Row) -> str | None:
    """Return what a magic item counts as: of the ids in its Gear cell, the first that the rules have."""
    return next((key for key in map(slug, row.cell("Gear").split(" or ")) if key in rules.gear), None)


def _magic_item(rules: Rules, row: Row) -> Item:
    rulebook, effect = rules.rulebook, row.cell("Effect")
    base = base_gear(rulebook, row)
    item = as_item(base, rulebook.gear[base], 0) if base else Item(name=row.text)
    if bonus := _WEAPON_BONUS.search(effect):
        item = replace(item, kind="weapon", bonus=int(bonus[1]))
    if die := _USES.search(effect):
        uses = rulebook.counted_uses.get(die[1])
        item = replace(item, uses=uses, usage_die=None if uses else DieText(die[1]))
    return item
