"""Editing an encounter, and a list of loot."""

import re
from collections.abc import Collection
from typing import TypeVar

from msgspec.structs import replace

from .. import limits
from ..errors import OptionError, mention, warn
from ..mechanics import health_of
from ..model.encounter import Encounter, Hoard, Loot, ally_problems
from ..model.entry import Streams
from ..model.rulebook import Special
from ..names import Named, exact_matches, find_named
from ..rolling.creatures import find_creature
from ..rolling.encounter import EncounterRoller
from ..rules import Rules
from ..rules.tones import only_tone
from ..words import slug
from .allies import named_allies, with_ally_renewed
from .edit import Edit, Gift, own_name
from .fields import set_field, split_path
from .gifts import as_loot, coins_in, find_gift

L = TypeVar("L", bound=Loot | Hoard)

# A change to any of these changes how a fight goes.
_FIGHTING_FIELDS = (
    *("kind", "hd", "number", "hp_dice", "mind", "armor", "stats"),
    *("weight", "wears", "attacks", "specials", "allies"),
)


def give_loot(rules: Rules, loot: L, gift: Gift) -> L:
    thing = find_gift(rules, gift)
    if isinstance(thing, int):
        return set_field(loot, ["coins+"], thing)[0]
    return replace(loot, items=(*loot.items, as_loot(thing)))


def named_items(loot: Loot | Hoard | None) -> list[Named[int]]:
    return [Named(place, item.name, (item.seen_as,)) for place, item in enumerate(loot.items if loot else ())]


def remove_loot(rules: Rules, loot: L, name: str) -> L:
    if (coins := coins_in(rules, name)) is not None:
        return set_field(loot, ["coins-"], coins)[0]
    place = find_named("item", name, named_items(loot))
    return replace(loot, items=(*loot.items[:place], *loot.items[place + 1 :]))


def edit_hoard(rules: Rules, hoard: Hoard, edit: Edit) -> Hoard:
    edit.refuse("a hoard", "learn")
    for name in edit.remove:
        hoard = remove_loot(rules, hoard, name)
    for gift in edit.give:
        hoard = give_loot(rules, hoard, gift)
    for key, value in edit.set:
        hoard = set_field(hoard, split_path(key), value)[0]
    return hoard


def edit_encounter(rules: Rules, old: Encounter, edit: Edit) -> Encounter:
    encounter, set_by_hand = old, set()
    for name in edit.remove:
        encounter = _remove(rules, encounter, name)
    for gift in edit.give:
        encounter = replace(encounter, loot=give_loot(rules, encounter.loot or Loot(), gift))
    for name in edit.learn:
        encounter = replace(encounter, specials=(*encounter.specials, _find_special(rules, name)))
    # The creature goes first, since it brings new values for the other fields.
    for key, value in sorted(edit.set, key=lambda pair: _order(pair[0])):
        if slug(key) == "allies" and isinstance(value, str) and re.match(r"\s*(?!none$|null$)\w", value):
            encounter = replace(encounter, allies=named_allies(rules, encounter, value))
            continue
        before = encounter
        encounter, path = set_field(encounter, split_path(key), value)
        set_by_hand.add(path[0])
        if path == ("creature",) and encounter.creature:
            old = encounter = _become(rules, encounter)
        elif path[0] == "allies" and len(path) > 2:
            encounter = _follow_ally(rules, encounter, before, int(path[1]), path[2])
    if problems := list(ally_problems(encounter)):
        raise OptionError(*problems)
    if old.allies and old.names != encounter.names and encounter.look == old.look and old.look:
        hint = f"{mention('set')} look=TEXT gives it another."
        warn(f"The look of {encounter.name} was written for other company.", hint=hint)
    return follow_changes(rules, encounter, old, set_by_hand)


def _order(key: str) -> int:
    steps = [slug(step) for step in split_path(key)]
    return 0 if steps == ["creature"] else 1 if steps == ["allies"] else 2 if steps[-1] == "creature" else 3


def _follow_ally(rules: Rules, new: Encounter, old: Encounter, place: int, field: str | int) -> Encounter:
    """Return the group after one field of one ally was set."""
    if field == "creature" and new.allies[place].creature:
        return with_ally_renewed(rules, new, place)
    ally = _with_hit_points(rules, new.allies[place], old.allies[place], (field,))
    return replace(new, allies=(*new.allies[:place], ally, *new.allies[place + 1 :]))


def follow_changes(
    rules: Rules, encounter: Encounter, old: Encounter, set_by_hand: Collection[str | int] = ()
) -> Encounter:
    """Return the encounter with the hit points that its new numbers call for, and without a stale rating."""
    if encounter.hd and encounter.kind != "creature" and "hd" in set_by_hand and "kind" not in set_by_hand:
        encounter = replace(encounter, kind="creature", number=encounter.number or 1)
    if encounter.kind == "creature":
        encounter = _with_hit_points(rules, encounter, old, set_by_hand)
    if "threat" not in set_by_hand and any(
        getattr(encounter, name) != getattr(old, name) for name in _FIGHTING_FIELDS
    ):
        encounter = replace(encounter, threat=None)
    return encounter


def _remove(rules: Rules, encounter: Encounter, name: str) -> Encounter:
    held = [
        *(Named(("specials", place), each.name) for place, each in enumerate(encounter.specials)),
        *(Named(("attacks", place), each.name) for place, each in enumerate(encounter.attacks)),
        *(
            Named(("allies", place), each.name, (each.creature,))
            for place, each in enumerate(encounter.allies)
        ),
    ]
    loot = encounter.loot or Loot()
    is_own = bool(exact_matches(name, held)) or bool(exact_matches(name, named_items(loot)))
    for place, ally in enumerate(() if is_own else encounter.allies):
        own = [Named(0, each.name) for each in ally.specials] + [Named(0, each.name) for each in ally.attacks]
        if exact_matches(name, own):
            allies = (*encounter.allies[:place], _remove(rules, ally, name), *encounter.allies[place + 1 :])
            return replace(encounter, allies=allies)
    if name.strip().lower() == "loot":
        return replace(encounter, loot=None)
    if name.strip().lower() == "reaction":
        return replace(encounter, reaction=())
    if coins_in(rules, name) is not None:
        return replace(encounter, loot=remove_loot(rules, loot, name))
    held += [Named(("loot", each.value), each.name, each.also) for each in named_items(loot)]
    field, place = find_named(f"special, attack or loot of {encounter.name} named", name, held)
    if field == "loot":
        return replace(encounter, loot=remove_loot(rules, loot, name))
    items = getattr(encounter, field)
    return replace(encounter, **{field: (*items[:place], *items[place + 1 :])})


def _find_special(rules: Rules, name: str) -> Special:
    """Return the GM's own special, written as `new:Name: text`."""
    if own := own_name(name):
        title, colon, text = own.partition(":")
        return Special(name=title.strip(), text=text.strip()) if colon else Special(text=own)
    hint = "Write it as 'new:Howl: All who hear it test {WIS} or flee.'"
    raise OptionError(f"A creature can {mention('learn')} only a special of your own.", hint=hint)


def _become(rules: Rules, encounter: Encounter) -> Encounter:
    """Return a group of the creature that the encounter now names."""
    key, streams = (
        find_creature(rules, encounter.creature),
        Streams(encounter.seed or encounter.name, encounter.rerolls),
    )
    tone = only_tone(rules.world.creatures[key]) if rules.tone == "mixed" else None
    rules = rules.in_tone(tone or encounter.tone)
    habitat = encounter.habitat if encounter.habitat in rules.rulebook.encounters.habitats else None
    group = EncounterRoller(rules, min(encounter.level, limits.MAX_LEVEL), habitat, key).roll(streams)
    return replace(
        group, notes=encounter.notes, locked_parts=encounter.locked_parts, unknown=encounter.unknown
    )


def _with_hit_points(
    rules: Rules, new: Encounter, old: Encounter, set_by_hand: Collection[str | int]
) -> Encounter:
    if "hp" in set_by_hand and "number" not in set_by_hand and new.hp:
        new = replace(new, number=len(new.hp))
    if new.hd is None or (new.hd, new.number, new.hp_dice) == (old.hd, old.number, old.hp_dice):
        return new
    hd = limits.check_range("hd", new.hd, 1, limits.MAX_HD)
    number = limits.check_range("number", new.number or 1, 1, limits.MAX_DICE)
    if hd != old.hd and "hp_dice" not in set_by_hand:
        new = replace(new, hp_dice=None)  # Its own dice were those of the old HD.
    stream = Streams(new.seed or new.name, new.rerolls)("hp", hd, number)
    rolled = health_of(rules.rulebook).roll_creature_hp(hd, new.hp_dice, number, stream, new.wears)
    same_dice = (hd, new.hp_dice) == (old.hd, old.hp_dice)
    kept = new.hp if same_dice or "hp" in set_by_hand or "hp" in new.locked_parts else ()
    if old.number and (number == 1) != (old.number == 1) and (new.reaction or new.doing):
        hint = "`reroll` with the part reaction or doing gives words that fit."
        warn(f"The text of {new.name} was written for {'one' if old.number == 1 else 'several'}.", hint=hint)
    return _with_worn_loot(rules, replace(new, hp=(*kept, *rolled[len(kept) :])[:number]), old.number)


def _with_worn_loot(rules: Rules, encounter: Encounter, old_number: int | None) -> Encounter:
    """Where an older file's loot has a worn thing for each creature, keep it so."""
    gear, number = rules.rulebook.gear, encounter.number or 1
    prices = {gear[key].name: gear[key].cost for key in encounter.wears if key in gear}
    if not (encounter.loot and prices) or "loot" in encounter.locked_parts:
        return encounter
    items = tuple(
        replace(item, quantity=number, value=prices[item.name] * number)
        if item.name in prices and 1 < item.quantity == old_number
        else item
        for item in encounter.loot.items
    )
    return replace(encounter, loot=replace(encounter.loot, items=items))
