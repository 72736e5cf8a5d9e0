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


def _loaded(variant: str, module: str) -> Rules | None:
    try:
        return load_rules(variant, [module])
    except OptionError:
        return None


def _rulings(rules: Rules) -> list[str]:
    prose = [f"{rule.name}: {rule.text}" for rule in rules.rulebook.reference.values() if rule.house]
    return [*rules.rulebook.house.values(), *prose]


def _variant(name: str) -> VariantInfo:
    rules = load_rules(name)
    rulebook, built = (
        rules.rulebook,
        [key for key in built_in_ids("modules") if key in [layer.id for layer in rules.layers]],
    )
    fitting = [key for key in built_in_ids("modules") if key not in built and _loaded(name, key)]
    lists = {
        "Stats": list(rulebook.stats),
        "Classes": list(rulebook.classes),
        "Specialties": [each.name.lower() for each in rulebook.specialties.values()],
        "Modules built in": built,
        "Modules that fit": fitting,
    }
    facts = [f"{label}: {join_words(names)}." for label, names in lists.items() if names]
    about = rules.layers[-1].about.about
    return VariantInfo(
        rules.variant,
        "variant",
        rulebook.name,
        rulebook.credit,
        about,
        built + fitting,
        facts,
        _rulings(rules),
    )


def _module(layer: Layer, name: str) -> VariantInfo:
    hosts, faults = dict[str, Rules](), list[HackpressError]()
    for variant in built_in_ids("variants"):
        try:
            hosts[variant] = load_rules(variant, [name])
        except HackpressError as error:
            # A class with hit points is a fault only in a game that has none.
            faults += [] if isinstance(error, OptionError) else [error]
    if faults and not hosts:
        raise faults[0]
    own = [key for file in layer.files for key in file.data.get("house", {})]
    said = [rules.rulebook.house[key] for key in own for rules in hosts.values()]
    said += [
        text for rules in hosts.values() if layer.own for text in _rulings(rules)[len(rules.rulebook.house) :]
    ]
    about, facts = layer.about, [f"Fits: {join_words(hosts)}."]
    facts += [f"Can't be used with {join_words(about.conflicts)}."] * bool(about.conflicts)
    return VariantInfo(
        layer.id,
        "module",
        about.name,
        about.credit,
        about.about,
        list(hosts),
        facts,
        list(dict.fromkeys(said)),
    )


def variant_info(name: str) -> VariantInfo:
    if slug(name) in built_in_ids("modules"):
        return _module(find_layer("modules", name), name)
    try:
        layer = find_layer("variants", name)
    except OptionError:
        find_id("variant, module or folder", name, built_in_ids("variants") + built_in_ids("modules"))
        raise
    is_whole = layer.about.extends or any("tests" in file.data for file in layer.files) or layer.problems
    return _variant(name) if is_whole else _module(layer, name)


def all_variant_info() -> list[VariantInfo]:
    variants = sorted(built_in_ids("variants"), key=lambda name: name != DEFAULT_VARIANT)
    return [variant_info(name) for name in (*variants, *built_in_ids("modules"))]
