"""What there is to play: each variant and module with its credit and house rulings, from the data."""

from typing import Literal

from msgspec import Struct

from ..errors import HackpressError, OptionError
from ..rules import DEFAULT_VARIANT, Rules, load_rules
from ..rules.layers import Layer, built_in_ids, find_layer
from ..words import find_id, join_words, slug


class VariantInfo(Struct, frozen=True):
    id: str
    kind: Literal["variant", "module"]
    name: str
    credit: str
    about: str
    goes_with: list[str]
    facts: list[str]
    house: list[str]


def _module_fits(module: str, variant: str) -> bool:
    try:
        load_rules(variant, [module])
    except OptionError:
        return False
    return True


def _house_reference(rules: Rules) -> list[str]:
    """Return the entries of the rules reference that are house rulings."""
    return [f"{rule.name}: {rule.text}" for rule in rules.rulebook.reference.values() if rule.house]


def _describe_variant(name: str) -> VariantInfo:
    rules = load_rules(name)
    rulebook = rules.rulebook
    layer_ids = {layer.id for layer in rules.layers}
    included = [key for key in built_in_ids("modules") if key in layer_ids]
    fitting = [key for key in built_in_ids("modules") if key not in layer_ids and _module_fits(key, name)]
    names_by_label = {
        "Stats": list(rulebook.stats),
        "Classes": list(rulebook.classes),
        "Specialties": [specialty.name.lower() for specialty in rulebook.specialties.values()],
        "Modules built in": included,
        "Modules that fit": fitting,
    }
    return VariantInfo(
        id=rules.variant,
        kind="variant",
        name=rulebook.name,
        credit=rulebook.credit,
        about=rules.layers[-1].info.about,
        goes_with=included + fitting,
        facts=[f"{label}: {join_words(names)}." for label, names in names_by_label.items() if names],
        house=[*rulebook.house.values(), *_house_reference(rules)],
    )


def _load_with_each_variant(module: str) -> dict[str, Rules]:
    """Return the rules of each built-in variant that takes the module, by its id."""
    loaded = {}
    errors = []
    for variant in built_in_ids("variants"):
        try:
            loaded[variant] = load_rules(variant, [module])
        except OptionError:
            continue
        except HackpressError as error:
            errors.append(error)
    # Only an error in every game counts: a class with hit points is a fault only in a game that has none.
    if errors and not loaded:
        raise errors[0]
    return loaded


def _describe_module(layer: Layer, name: str) -> VariantInfo:
    games = _load_with_each_variant(name)
    house_keys = [key for file in layer.files for key in file.data.get("house", {})]
    rulings = [rules.rulebook.house[key] for key in house_keys for rules in games.values()]
    if layer.own:
        rulings += [text for rules in games.values() for text in _house_reference(rules)]
    about = layer.info
    facts = [f"Fits: {join_words(games)}."]
    if about.conflicts:
        facts.append(f"Can't be used with {join_words(about.conflicts)}.")
    return VariantInfo(
        id=layer.id,
        kind="module",
        name=about.name,
        credit=about.credit,
        about=about.about,
        goes_with=list(games),
        facts=facts,
        house=list(dict.fromkeys(rulings)),
    )


def is_variant(layer: Layer) -> bool:
    """Return whether a folder is a game of its own, and not something to add to one."""
    return bool(layer.info.extends) or any("tests" in file.data for file in layer.files)


def variant_info(name: str) -> VariantInfo:
    """Return the description of a built-in variant or module, or of a folder that is either."""
    if slug(name) in built_in_ids("modules"):
        return _describe_module(find_layer("modules", name), name)
    try:
        layer = find_layer("variants", name)
    except OptionError:
        # This raises an error that suggests modules too.
        find_id("variant, module or folder", name, built_in_ids("variants") + built_in_ids("modules"))
        raise
    return _describe_variant(name) if is_variant(layer) or layer.problems else _describe_module(layer, name)


def all_variant_info() -> list[VariantInfo]:
    """Return the description of each built-in variant, the default first, and then of each module."""
    variants = sorted(built_in_ids("variants"), key=lambda name: name != DEFAULT_VARIANT)
    return [variant_info(name) for name in (*variants, *built_in_ids("modules"))]
