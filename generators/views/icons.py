"""Which icon shows a thing. Each function returns what a template's `icon` takes, and always has one.

The first that is found counts: the thing's own `icon`, the one that its rules name, ours for its id
or name, one that the words of its name suggest, and the usual one for its kind.
"""

from ..art import glyphs
from ..art.choosing import built_in_icons, icon_by_words
from ..art.own_pictures import DATA_URL
from ..model.character import Character, Item
from ..model.encounter import Encounter, LootItem
from ..model.saved_rules import SavedRules
from ..words import slug


def is_own_picture(icon: str) -> bool:
    return icon.startswith("data:")


def usable_icon(rules: SavedRules, icon: str) -> str:
    """Return an icon's name in the set or a picture's data URL, or nothing if it is neither."""
    icon = rules.icons.pictures.get(icon, icon)
    if is_own_picture(icon):
        return icon if DATA_URL.fullmatch(icon) else ""
    return "" if glyphs.is_unknown_icon(icon) else slug(icon)


def _listed(rules: SavedRules, group: str, *names: str) -> str:
    keys = [slug(name) for name in names if name]
    for table in (getattr(rules.icons, group), built_in_icons()[group]):
        for key in keys:
            if key in table and (icon := usable_icon(rules, table[key])):
                return icon
    return ""


def _usual(*kinds: str) -> str:
    usual = built_in_icons()["usual"]
    return next(usual[kind] for kind in kinds if kind in usual)


def named_icon(rules: SavedRules, group: str, name: str, key: str = "", own: str = "") -> str:
    """Return the icon of one of the "classes", "spells", "features", "specialties" or "habitats"."""
    return (
        usable_icon(rules, own)
        or _listed(rules, group, key, name)
        or icon_by_words(group, name)
        or _usual(group)
    )


def creature_icon(rules: SavedRules, foe: Encounter) -> str:
    """Return the icon of an encounter of any kind."""
    return (
        usable_icon(rules, foe.icon)
        or _listed(rules, "creatures", foe.creature, foe.name)
        or (built_in_icons()["distractions"].get(slug(foe.name), "") if foe.kind != "creature" else "")
        or icon_by_words("creatures", foe.name)
        or (icon_by_words("items", foe.name) if foe.kind != "creature" else "")
        or _usual(foe.mind or "", foe.kind)
    )


def gear_icon(rules: SavedRules, name: str, key: str = "", kind: str = "gear") -> str:
    """Return the icon of a piece of gear, a magic item or a valuable. `key` is its id in the price list."""
    key = key or next((key for key, gear in rules.gear.items() if gear.name == name), "")
    return (
        _listed(rules, "items", name)
        or _listed(rules, "gear", key, name)
        or icon_by_words("gear", name)
        or _usual(rules.gear[key].kind if key in rules.gear else kind, "gear")
    )


def item_icon(rules: SavedRules, item: Item | LootItem) -> str:
    """Return the icon of what is carried or found. It shows what the thing looks like, and no secret."""
    if icon := usable_icon(rules, item.icon) or _listed(rules, "items", item.name):
        return icon
    if isinstance(item, Item):
        return gear_icon(rules, item.seen_as or item.name, item.id, item.kind)
    if item.magic:
        return icon_by_words("items", item.seen_as) or _usual("magic")
    return gear_icon(rules, item.name, kind="valuable")


def background_icon(name: str, trapping: str) -> str:
    return icon_by_words("gear", trapping) or icon_by_words("classes", name) or _usual("backgrounds")


def character_icon(rules: SavedRules, character: Character) -> str:
    """Return a character's own picture, or the icon of their class, specialty, origin or weapon."""
    if icon := usable_icon(rules, character.icon):
        return icon
    if character.class_:
        known = rules.classes.get(character.class_)
        return named_icon(rules, "classes", known.name if known else character.class_, character.class_)
    if character.specialties:
        return named_icon(rules, "specialties", character.specialties[0].name)
    weapons = (item_icon(rules, item) for item in character.gear if item.kind == "weapon")
    return _listed(rules, "origins", character.origin) or next(weapons, "") or _usual("classes")
