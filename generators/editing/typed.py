"""Completing what a GM typed: terms such as {WIS}, and spells or items that have only a name."""

import re
from collections.abc import Callable
from typing import TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from ..chance import Stream
from ..model.character import Character, Feature, Item, Spell
from ..model.walk import map_text
from ..names import exact_matches
from ..rolling.items import carried_item, named_gear, named_rows
from ..rolling.loot import gear_as_loot, magic_item_in
from ..rules import Rules
from ..rules.terms import fill_terms
from .characters import learnable

S = TypeVar("S", bound=Struct)
# Loading rules takes time and may fail, so it waits until something needs them.
FindRules = Callable[[], Rules | None]

_TERM = re.compile(rb"\{[A-Za-z][\w-]*[:}]")


def with_terms(value: S, find_rules: FindRules) -> S:
    """Return a struct with the terms in its text put into the variant's words."""
    if not _TERM.search(msgspec.json.encode(value, enc_hook=str)) or (rules := find_rules()) is None:
        return value
    filled: S = map_text(value, lambda text: fill_terms(text, rules.terms))
    return filled


def _is_bare(thing: Spell | Feature | Item) -> bool:
    if isinstance(thing, Item):
        return not thing.id and not thing.given
    return not thing.text and not getattr(thing, "id", "")


def with_rules_text(character: Character, find_rules: FindRules) -> Character:
    """Return the character with what the rules say of each thing that was written in by its name."""
    things: list[Spell | Feature | Item] = [*character.spells, *character.features, *character.gear]
    if not any(map(_is_bare, things)):
        return character
    if (rules := find_rules()) is None:
        return character
    known = learnable(rules.rulebook, character)

    def completed(thing: S) -> S:
        assert isinstance(thing, Spell | Feature | Item)
        if not _is_bare(thing):
            return thing
        if isinstance(thing, Item):
            return _filled_in(thing, _listed_item(rules, thing.name))
        found = [
            each.value
            for each in exact_matches(thing.name, [one for one in known if type(one.value) is type(thing)])
        ]
        return _filled_in(thing, found[0] if found else None)

    return replace(
        character,
        spells=tuple(map(completed, character.spells)),
        features=tuple(map(completed, character.features)),
        gear=tuple(map(completed, character.gear)),
    )


def _listed_item(rules: Rules, name: str) -> Item | None:
    if rows := exact_matches(name, named_rows(rules, "magic-items")):
        return carried_item(rules, magic_item_in(rules, rows[0].value, Stream("gift", name)))
    if listed := exact_matches(name, named_gear(rules.rulebook)):
        return carried_item(rules, gear_as_loot(rules.rulebook.gear[listed[0].value]))
    return None


def _filled_in(thing: S, listed: Struct | None) -> S:
    """Return the thing with the rules' value for each field that the GM left out."""
    if listed is None:
        return thing
    blank = type(thing)(name="")
    left_out = [name for name in thing.__struct_fields__ if getattr(thing, name) == getattr(blank, name)]
    return replace(thing, **{name: getattr(listed, name) for name in left_out})
