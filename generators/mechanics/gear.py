"""The rules of an item, and what a character carries and can carry."""

from collections.abc import Iterable

from msgspec.structs import replace

from ..model.character import Item
from ..model.saved_rules import Gear, SavedRules

KEEPSAKE_ID = "keepsake"  # Of what a kit's table gives that is not in the price list. It takes no slot.
_NO_LIMIT = 10**18
_OVERRIDABLE_FIELDS = (
    "hands",
    "usage_die",
    "uses",
    "missile",
    "rating",
    "points",
    "armor_die",
    "av",
    "damage",
)


def gear_of(rules: SavedRules, item: Item) -> Gear:
    """Return an item's entry in the price list, overridden by whatever the item says of itself."""
    listed = rules.gear.get(item.id) or Gear(name=item.name, cost=0)
    overrides = {name: value for name in _OVERRIDABLE_FIELDS if (value := getattr(item, name)) is not None}
    kind = listed.kind if item.kind == "gear" else item.kind
    gear = replace(listed, name=item.name, kind=kind, note=item.note or listed.note, **overrides)
    if kind == "weapon" and not gear.missile and (item.id not in rules.gear or gear.hands != listed.hands):
        gear = replace(gear, tags=("two-handed" if gear.hands == 2 else "one-handed",))
    return gear


def magic_bonus(item: Item) -> int:
    return item.bonus or int(item.magic)


def load_of(rules: SavedRules, items: Iterable[Item]) -> int:
    """Return how many slots the items fill."""
    carried = (item for item in items if item.id != KEEPSAKE_ID)
    return sum(
        item.quantity * (rules.gear[item.id].slots if item.id in rules.gear else 1) for item in carried
    )


def counts_load(rules: SavedRules) -> bool:
    return bool(rules.load.stat or rules.load.items)


def carrying_capacity(rules: SavedRules, stats: dict[str, int], items: Iterable[Item]) -> int:
    """Return how many slots a character has, with the best pack among the items."""
    if not counts_load(rules):
        return _NO_LIMIT
    pack = max((rules.gear[item.id].carry for item in items if item.id in rules.gear), default=0)
    return stats.get(rules.load.stat, 0) + rules.load.items + pack
