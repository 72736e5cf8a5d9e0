"""Keeping a character's locked parts through a reroll of another part."""

from collections.abc import Sequence
from typing import TypeVar

from msgspec.structs import replace

from ..mechanics import health_of
from ..model.character import Character, Feature, Item, Spell
from ..rules import Rules
from .details import DETAIL_TABLES
from .parts import locked_members

T = TypeVar("T", bound=Item | Spell | Feature)

# A lock on the second covers the first.
WITHIN = dict.fromkeys(("background", *DETAIL_TABLES), "details")
_FIELDS = {
    "name": ("name",),
    "stats": ("stats", "rolled", "own_stats"),
    "gear": ("gear", "coins", "purse"),
    "spells": ("spells",),
    **{part: (part,) for part in WITHIN},
}


def locked_stats(character: Character) -> dict[str, int]:
    locks = character.locked_parts
    return {
        stat: value for stat, value in character.stats.items() if "stats" in locks or f"stats.{stat}" in locks
    }


def with_locked_gear_marked(character: Character) -> Character:
    """Return the character with each locked item marked as given, so that no reroll sells it."""
    names = locked_members(character.locked_parts, "gear")
    return replace(
        character,
        gear=tuple(replace(item, given=True) if item.name in names else item for item in character.gear),
    )


def with_locked_spells(rolled: Sequence[Spell], old: Character) -> list[Spell]:
    """Return newly rolled spells, with room made for each locked one among those of its level."""
    spells, names = list(rolled), locked_members(old.locked_parts, "spells")
    for spell in old.spells:
        if spell.name in names and spell.name not in [each.name for each in spells]:
            free = [each for each in spells if each.name not in names]
            if spare := [each for each in free if each.level == spell.level] or free:
                spells.remove(spare[-1])
    return spells


def _with_members(new: Sequence[T], old: Sequence[T], names: Sequence[str]) -> tuple[T, ...]:
    """Return the new list with the named members just as the old one had them."""
    waiting = [each for each in old if each.name in names]
    members: list[T] = []
    for each in new:
        if each.name not in names:
            members.append(each)
        elif same := next((one for one in waiting if one.name == each.name), None):
            members.append(same)
            waiting.remove(same)
    return (*members, *waiting)


def with_locked_parts(rules: Rules, new: Character, old: Character) -> Character:
    """Return the rerolled character with whatever was locked put back."""
    locks = old.locked_parts
    if not locks:
        return new
    new = replace(
        new,
        locked_parts=locks,
        gear=_with_members(new.gear, old.gear, locked_members(locks, "gear")),
        spells=_with_members(new.spells, old.spells, locked_members(locks, "spells")),
        features=_with_members(new.features, old.features, locked_members(locks, "talents")),
    )
    if "hp" in locks:
        health = health_of(rules.rulebook)
        keys = {health.value_key, *health.rolled_keys}
        new = replace(new, values=replace(new.values, **{key: getattr(old.values, key) for key in keys}))
    return replace(new, **{name: getattr(old, name) for part in locks for name in _FIELDS.get(part, ())})
