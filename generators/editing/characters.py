"""Editing a character."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from .. import limits
from ..chance import dice
from ..errors import OptionError, mention, warn
from ..mechanics import advancement_of
from ..mechanics.gear import carrying_capacity, gear_of, load_of
from ..mechanics.training import is_trained
from ..mechanics.values import added_by_features, following
from ..model.character import Character, Feature, Item, Specialty, Spell, Values
from ..model.encounter import LootItem
from ..model.rulebook import Rulebook
from ..names import Named, best_matches, find_named
from ..rolling.abilities import make_feature, make_spell
from ..rolling.advancement import streams_of
from ..rolling.basket import in_sheet_order
from ..rolling.bonds import identity, with_typed_bond
from ..rolling.choices import legal_choices, split_category
from ..rolling.items import carried_item
from ..rolling.party import find_class
from ..rolling.picks import with_changed_features
from ..rules import Rules
from ..words import find_id, join_words, slug, with_article
from .edit import Edit, Gift, own_name
from .fields import set_field, settable_keys, split_path
from .gifts import coins_in, find_gift, split_quantity

Learned = Spell | Feature | Specialty
_LISTS = {"gear": "gear", "spell": "spells", "talent": "features", "specialty": "specialties"}


def edit_character(rules: Rules, old: Character, edit: Edit, party: Sequence[Character]) -> Character:
    character = old
    for name in edit.remove:
        character = _remove(rules, character, name)
    for gift in edit.give:
        character = _give(rules, character, gift)
    for name in edit.learn:
        character = _learn(rules, character, name)
    for key, value in edit.set:
        character = _set(rules, character, key, value, party)
    if character.name != old.name:
        character = replace(character, seed=identity(old))  # Bonds and rerolls must not hang on the name.
    note_overload(rules.rulebook, character, old)
    return character


def note_overload(rulebook: Rulebook, character: Character, old: Character) -> None:
    def excess(each: Character) -> int:
        return load_of(rulebook, each.gear) - carrying_capacity(rulebook, each.stats, each.gear)

    if excess(character) > max(0, excess(old)):
        capacity = carrying_capacity(rulebook, character.stats, character.gear)
        warn(
            f"{character.name} is overloaded, with {load_of(rulebook, character.gear):,} of "
            f"{capacity:,} slots."
        )


def _who(rulebook: Rulebook, character: Character) -> str:
    character_class = rulebook.classes.get(character.class_ or "")
    return with_article(character_class.name) if character_class else "this character"


def _remove(rules: Rules, character: Character, text: str) -> Character:
    if (coins := coins_in(rules, text)) is not None:
        return set_field(character, ["coins-"], coins)[0]
    category, name = split_category(text, tuple(_LISTS))
    held = [
        Named((field, place), each.name, (getattr(each, "id", ""),))
        for kind, field in _LISTS.items()
        if category in ("", kind)
        for place, each in enumerate(getattr(character, field))
    ]
    name, number = (name, None) if best_matches(name, held) else split_quantity(name)
    if number is not None:
        limits.check_range(f"The number in {mention('remove')}", number, 1, limits.MAX_COUNT)
    fields = {each.value[0] for each in best_matches(name, held)}
    _refuse_ambiguity(name, {kind for kind, field in _LISTS.items() if field in fields})
    field, place = find_named(f"gear, spell or feature of {character.name} named", name, held)
    items = getattr(character, field)
    kept = []
    if field == "gear" and number and number < items[place].quantity:
        kept = [replace(items[place], quantity=items[place].quantity - number)]
    return _with_list(rules, character, field, (*items[:place], *kept, *items[place + 1 :]))


def _with_list(rules: Rules, character: Character, field: str, things: tuple[Any, ...]) -> Character:
    """Return the character with a list changed. A feature takes its numbers and its grants with it."""
    if field == "features":
        return with_changed_features(
            rules.rulebook, character, things, streams_of(character)("class", "edit")
        )
    return replace(character, **{field: things})


def _refuse_ambiguity(name: str, categories: set[str]) -> None:
    if len(categories) > 1:
        spelled = join_words((f"'{category}:{name}'" for category in sorted(categories)), "or")
        raise OptionError(f"'{name}' could be {spelled}.", hint="Write one of those.")


def _give(rules: Rules, character: Character, gift: Gift) -> Character:
    rulebook, thing = rules.rulebook, find_gift(rules, gift)
    if isinstance(thing, int):
        return set_field(character, ["coins+"], thing)[0]
    item = carried_item(rules, thing) if isinstance(thing, LootItem) else replace(thing, given=True, paid=0)
    character_class = rulebook.classes.get(character.class_ or "")
    if item.id in rulebook.gear and not is_trained(character_class, item.id, gear_of(rulebook, item)):
        warn(f"{character.name} has {item.name}, but {_who(rulebook, character)} is not trained in it.")
    gear: tuple[Item, ...] = (*character.gear, item)
    # A list that the GM has put in an order of their own keeps it.
    return replace(
        character, gear=in_sheet_order(gear) if in_sheet_order(character.gear) == character.gear else gear
    )


def learnable(rulebook: Rulebook, character: Character) -> list[Named[Learned]]:
    """Return every spell, feature and specialty. A spell that is on two lists is first as the character's."""
    casting = rulebook.class_of(character.class_).casting
    own_list = casting.spells if casting else ""
    lists = sorted(rulebook.spells, key=lambda key: key != own_list)
    spells = [rule for key in lists for rule in rulebook.spells[key].values()]
    return [
        *(Named[Learned](make_spell(rule), rule.name) for rule in spells),
        *(
            Named[Learned](make_feature(key, rule), rule.name, (key,))
            for key, rule in rulebook.features.items()
        ),
        *(
            Named[Learned](Specialty(name=rule.name, stat=rule.stat), rule.name, (key,))
            for key, rule in rulebook.specialties.items()
        ),
    ]


def category_of(thing: Learned) -> str:
    return {Spell: "spell", Feature: "talent", Specialty: "specialty"}[type(thing)]


def _find_learned(rules: Rules, character: Character, text: str) -> Learned:
    category, name = split_category(text, ("spell", "talent", "specialty"))
    if own := own_name(name):
        if category == "specialty":
            return Specialty(name=own, stat=next(iter(rules.rulebook.stats)))
        return Spell(name=own) if category == "spell" else Feature(name=own)
    candidates = [
        each for each in learnable(rules.rulebook, character) if category in ("", category_of(each.value))
    ]
    _refuse_ambiguity(name, {category_of(each.value) for each in best_matches(name, candidates)})
    hint = f"For one of your own, write 'new:{name[:80]}' or 'spell:new:{name[:80]}'."
    return find_named(category or "spell, talent or specialty", name, candidates, hint)


def _learn(rules: Rules, character: Character, text: str) -> Character:
    rulebook, thing = rules.rulebook, _find_learned(rules, character, text)
    field = _LISTS[category_of(thing)]
    had = getattr(character, field)
    place = next((place for place, each in enumerate(had) if slug(each.name) == slug(thing.name)), None)
    if place is not None:
        if isinstance(thing, Specialty):
            again = replace(had[place], level=had[place].level + 1)
            warn(f"{character.name} has {thing.name} already, so it rises to {again.level}.")
        elif (
            isinstance(thing, Feature)
            and thing.id in rulebook.features
            and rulebook.features[thing.id].repeatable
        ):
            again = replace(had[place], times=had[place].times + 1)
        else:
            warn(f"{character.name} has {thing.name} already.")
            return character
        return _with_list(rules, character, field, (*had[:place], again, *had[place + 1 :]))
    legal = [
        each.name
        for each in legal_choices(rules, character.class_, character.level)
        if each.category == category_of(thing)
    ]
    if isinstance(thing, Specialty) and len(had) >= rulebook.training.start:
        warn(
            f"{character.name} has {thing.name}, though the rules give only "
            f"{rulebook.training.start} specialties."
        )
    elif not isinstance(thing, Specialty) and thing.text and thing.name not in legal:
        warn(
            f"{character.name} has {thing.name}, though the rules don't give it to "
            f"{_who(rulebook, character)} of their level."
        )
    return _with_list(rules, character, field, (*had, thing))


def _full_path(character: Character, key: str) -> list[str]:
    """A stat or a value may be named alone: `STR` for `stats.STR`, and `hp` for `values.hp`."""
    steps = split_path(key)
    first = slug(steps[0])
    if first in map(slug, settable_keys(Character)):
        return steps
    if first in map(slug, character.stats):
        return ["stats", *steps]
    for group in ("numbers", "usage_dice"):
        if first in map(slug, getattr(character.values, group)):
            return ["values", group, *steps]
    return ["values", *steps] if first in map(slug, settable_keys(Values)) else steps


def _set(rules: Rules, old: Character, key: str, value: object, party: Sequence[Character]) -> Character:
    rulebook = rules.rulebook
    character, path = set_field(old, _full_path(old, key), value)
    if path[0] == "stats" and character.stats.keys() >= rulebook.stats.keys():
        character = following(rulebook, character, old)
        _note_stats(rulebook, character, old)
    elif path == ("bond",):
        character = with_typed_bond(character, party)
    elif path == ("class",) and character.class_ and rulebook.classes:
        character = replace(character, class_=find_class(rules, character.class_))
        if character.class_ != old.class_:
            hint = f"`reroll` with the part class and {mention('class')} changes those too."
            warn(f"{character.name} keeps the old class's health, features and spells.", hint=hint)
    elif path == ("origin",) and character.origin and rulebook.origins:
        character = replace(character, origin=find_id("origin", character.origin, rulebook.origins))
        if character.origin != old.origin:
            warn(f"{character.name} keeps the old origin's features, gear and purse.")
    elif path == ("level",) and character.level != old.level:
        warn(
            f"{character.name} keeps the health, stats and spells of the old level.",
            hint="`level-up` rolls those.",
        )
    return character


def _note_stats(rulebook: Rulebook, character: Character, old: Character) -> None:
    rolled = dice(rulebook.making.stats)
    gained = advancement_of(rulebook).most_gained(character.level)
    for stat, value in character.stats.items():
        highest = rolled.high + gained + added_by_features(rulebook, character, stat)
        if value != old.stats.get(stat) and not rolled.low <= value <= highest:
            warn(
                f"{character.name} has {stat} {value:,}, "
                f"though the rules give {rolled.low} to {highest} at their level."
            )
