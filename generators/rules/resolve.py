"""Making validated rules ready for use: terms filled in, stats named, features given to classes."""

from collections import Counter
from typing import Any

from msgspec.structs import replace

from .. import validation
from ..chance.formula import names_in, renamed
from ..mechanics.rules_text import mechanics_terms, rule_texts
from ..model.labels import Words
from ..model.reactions import reaction_dice, reaction_spans
from ..model.rulebook import Rulebook
from ..model.saved_rules import Everyone, FeatureRule, ReferenceRule, SavedRules
from ..reader.rolls import OPEN_END, format_span
from ..slots import slots_in
from ..words import range_text, with_article
from .checks import stat_names
from .table_registry import TableRegistry
from .terms import fill_terms

_STAT_KEYS = {
    "melee",
    "missile",
    "initiative",
    "stat",
    "key",
    "favored",
    "may_favor",
    "wounds_stat",
    "magic_stat",
    "dodge",
    "parry",
}
_FORMULA_KEYS = {"hp", "hit_die", "purse", "later_purse", "start", "dice"}


def terms_of(rulebook: Rulebook) -> dict[str, str]:
    """Return the wording of each term. A variant's terms may use its stats and its other terms."""
    by_mechanics = mechanics_terms(rulebook)
    own = {name: text for name, text in rulebook.terms.items() if text or name not in by_mechanics}
    terms = by_mechanics | own | stat_names(rulebook)
    return {name: fill_terms(wording, terms) for name, wording in terms.items()}


def resolve_rulebook(rulebook: Rulebook, terms: dict[str, str], tables: TableRegistry) -> Rulebook:
    stats = stat_names(rulebook)

    def resolve_value(value: Any, key: str = "") -> Any:
        if isinstance(value, dict) and key == "adds":
            adds: Counter[str] = Counter()
            for name, number in value.items():
                adds[stats.get(name) or name] += number
            return dict(adds)
        if isinstance(value, dict):
            return {child_key: resolve_value(each, child_key) for child_key, each in value.items()}
        if isinstance(value, tuple | list):
            return [resolve_value(each, key) for each in value]
        if (
            isinstance(value, str)
            and key in _FORMULA_KEYS
            and "{" not in value
            and set(names_in(value)) <= {*stats, "level"}
        ):
            return renamed(value, stats)
        if isinstance(value, str):
            return stats[value] if key in _STAT_KEYS and value in stats else fill_terms(value, terms)
        return value

    rulebook = replace(
        rulebook,
        terms={},
        stats={key: replace(stat, stands_for=()) for key, stat in rulebook.stats.items()},
        features=_features_after_replacements(rulebook),
        reference={
            key: replace(rule, rows=_rows_by_range(tables, rule.table)) if rule.table else rule
            for key, rule in rulebook.reference.items()
        },
        gear={
            key: replace(gear, usage_die=None, uses=rulebook.counted_uses[gear.usage_die])
            if gear.usage_die and gear.usage_die in rulebook.counted_uses
            else gear
            for key, gear in rulebook.gear.items()
        },
    )
    resolved: Rulebook = validation.convert(resolve_value(validation.to_builtins(rulebook)), Rulebook)
    effects = {
        each.name: each.effect
        for spells in resolved.spells.values()
        for each in spells.values()
        if each.effect
    }
    resolved = replace(
        resolved, icons=rulebook.icons, words=_resolve_words(rulebook.words, terms), spell_effects=effects
    )
    return replace(resolved, reference=_worded_reference(resolved, terms))


def _worded_reference(rulebook: Rulebook, terms: dict[str, str]) -> dict[str, ReferenceRule]:
    """Return the rules that are in force. The mechanics word each one that has no text of its own."""
    texts = rule_texts(rulebook, rulebook.making.talents)
    rolled = str(reaction_dice(rulebook.encounters))
    texts["reactions"] = f"Roll {with_article(rolled) if rolled.startswith('d') else rolled}."
    worded = {}
    for key, rule in rulebook.reference.items():
        text = rule.text or fill_terms(texts.get(key, ""), terms)
        if rule.reader != "none" and (text or key not in texts):
            worded[key] = replace(rule, text=f"{text} {rule.more}".strip(), more="")
    return worded


def with_reactions_by_name(rulebook: Rulebook) -> Rulebook:
    """Return the rules with the reactions listed from their own names, and not from a table."""
    if (rule := rulebook.reference.get("reactions")) is None or rule.table != "reactions":
        return rulebook
    rows = {
        range_text(rolls[0], rolls[-1]): f"{each.name}, {rulebook.words.roll_again}"
        if each.again
        else each.name
        for rolls, each in reaction_spans(rulebook.encounters)
    }
    return replace(rulebook, reference=rulebook.reference | {"reactions": replace(rule, table="", rows=rows)})


def with_class_defaults(rulebook: Rulebook) -> Rulebook:
    """Return the rules with what everyone has in each class that does not say otherwise. Gear adds up."""
    everyone, usual = rulebook.everyone, Everyone()
    shared = [key for key in Everyone.__struct_fields__ if getattr(everyone, key) != getattr(usual, key)]
    classes = {}
    for class_id, each in rulebook.classes.items():
        unset = {key: getattr(everyone, key) for key in shared if getattr(each, key) == getattr(usual, key)}
        classes[class_id] = replace(each, **unset | {"gear": (*each.gear, *everyone.gear)})
    return replace(rulebook, classes=classes)


def _resolve_words(words: Words, terms: dict[str, str]) -> Words:
    """Return the labels with their terms filled in. A slot wins over a term of the same name."""
    usual, filled = Words(), {}
    for key in Words.__struct_fields__:
        if (label := getattr(words, key)) != getattr(usual, key):
            slots = slots_in(getattr(usual, key))
            filled[key] = fill_terms(label, {name: each for name, each in terms.items() if name not in slots})
    return replace(words, **filled) if filled else words  # The usual ones are not saved.


def _rows_by_range(tables: TableRegistry, name: str) -> dict[str, str]:
    return {
        format_span(row.low, row.high)
        if OPEN_END in (-row.low, row.high)
        else range_text(row.low, row.high): row.text
        for row in tables.find(name).printed_rows()
    }


def _features_after_replacements(rulebook: Rulebook) -> dict[str, FeatureRule]:
    """Return each feature with the classes that still have it, once others have replaced it."""
    lost = {
        (old, owner) for new in rulebook.features.values() for old in new.replaces for owner in new.classes
    }
    features = {}
    for key, feature in rulebook.features.items():
        owners = tuple(
            owner for owner in feature.classes if owner in rulebook.classes and (key, owner) not in lost
        )
        if owners or not feature.classes or feature.group:
            features[key] = replace(feature, classes=owners)
    return features


def saved_part(rulebook: Rulebook) -> SavedRules:
    """Return the rules that a saved file holds.

    A character carries its features' text, so only features with a mechanic or a tracker are kept.
    """
    fields = {name: getattr(rulebook, name) for name in SavedRules.__struct_fields__}
    fields["features"] = {
        key: replace(each, replaces=())
        for key, each in rulebook.features.items()
        if each.effect or each.uses or each.adds or each.steps
    }
    # Only advancing needs this, and that has the rules in force at hand.
    fields["classes"] = {key: replace(each, may_favor=()) for key, each in rulebook.classes.items()}
    return SavedRules(**fields)
