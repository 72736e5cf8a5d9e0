"""What a player chose for a character in place of a roll, checked against the rules."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ..errors import OptionError, Problem, mention
from ..mechanics import advancement_of
from ..mechanics.casting import casting_of
from ..mechanics.training import is_trained
from ..model.rulebook import Rulebook, SpellRule, pickable_groups
from ..names import Named, best_matches, choose_from, find_named
from ..reader import Row
from ..rules import Rules
from ..words import join_words, slug, with_article
from .details import background_rows
from .kits import open_kits

_ANY_LEVEL = 1000
CATEGORIES = ("spell", "talent", "specialty", "background", "gear", "stat", "origin", "kit")
_SYNONYMS = {
    "effect": "spell",
    "stunt": "talent",
    "skill": "talent",
    "career": "background",
    "item": "gear",
    "feature": "talent",
}


class Choice(NamedTuple):
    category: str
    name: str
    value: Any  # A spell's rule, a background's row, or else an id.


@dataclass
class Choices:
    """Each is taken out of its list when it is met. Whatever is left at the end found no room."""

    spells: list[SpellRule] = field(default_factory=list)
    talents: list[str] = field(default_factory=list)
    specialties: list[str] = field(default_factory=list)
    stats: list[str] = field(default_factory=list)
    gear: list[str] = field(default_factory=list)
    background: Row | None = None
    origin: str = ""
    kit: str = ""

    def copy(self) -> "Choices":
        return Choices(
            [*self.spells],
            [*self.talents],
            [*self.specialties],
            [*self.stats],
            [*self.gear],
            self.background,
            self.origin,
            self.kit,
        )


def _spells(rulebook: Rulebook, class_id: str | None, level: int) -> list[SpellRule]:
    limits = {each.spells: min(level, rulebook.training.most) for each in rulebook.specialties.values()}
    if kind := casting_of(rulebook, class_id):
        limits[kind.casting.spells] = kind.highest_spell_level(level)
    return [
        spell
        for key, highest in limits.items()
        for spell in rulebook.spells.get(key, {}).values()
        if (spell.level or 0) <= highest
    ]


def legal_choices(rules: Rules, class_id: str | None, level: int) -> list[Choice]:
    """Return all that a character of this class may choose at this level, whatever the dice and the purse."""
    rulebook, character_class = rules.rulebook, rules.rulebook.class_of(class_id)
    legal = {
        "spell": _spells(rulebook, class_id, level),
        "stat": advancement_of(rulebook).choosable_stats(class_id),
        "kit": list(open_kits(rulebook, class_id, None)),
        "talent": [
            key
            for key, rule in rulebook.features.items()
            if not rule.only_classes or class_id in rule.only_classes
        ],
    }
    return [
        each
        for each in _all_choices(rules)
        if (each.category not in legal or each.value in legal[each.category])
        and (each.category != "gear" or is_trained(character_class, each.value, rulebook.gear[each.value]))
    ]


def _all_choices(rules: Rules) -> list[Choice]:
    rulebook = rules.rulebook
    groups = pickable_groups(rulebook)
    talents = {key: rule for key, rule in rulebook.features.items() if rule.group in groups}
    return [
        *(
            Choice("spell", rule.name, rule)
            for spells in rulebook.spells.values()
            for rule in spells.values()
        ),
        *(Choice("talent", rule.name, key) for key, rule in talents.items()),
        *(Choice("specialty", rule.name, key) for key, rule in rulebook.specialties.items()),
        *(Choice("background", row.text, row) for _, row in background_rows(rules)),
        *(Choice("origin", origin.name, key) for key, origin in rulebook.origins.items()),
        *(Choice("kit", kit.name, key) for key, kit in rulebook.kits.items()),
        *(Choice("gear", gear.name, key) for key, gear in rulebook.gear.items() if gear.for_sale),
        *(Choice("stat", key, key) for key in rulebook.stats),
    ]


def split_category(text: str, categories: Sequence[str] = CATEGORIES) -> tuple[str, str]:
    """Return the category and the name of `spell:Light`. A name alone has no category."""
    head, colon, name = text.partition(":")
    category = _SYNONYMS.get(slug(head), slug(head))
    return (category, name.strip()) if colon and category in categories else ("", text.strip())


def _find_choice(rules: Rules, text: str, class_id: str | None, level: int) -> Choice:
    features = rules.rulebook.features
    category, name = split_category(text, (*CATEGORIES, *pickable_groups(rules.rulebook)))
    legal = legal_choices(rules, class_id, level)
    candidates = [
        Named(each, each.name, _other_spellings(rules.rulebook, each))
        for each in _all_choices(rules)
        if category in ("", each.category)
        or (each.category == "talent" and category == features[each.value].group)
    ]
    found = best_matches(name, candidates)
    if not found:
        find_named(category or "choice", name, candidates)  # It says what is nearest.
    allowed = [each for each in found if each.value in legal]
    if not allowed:
        raise _forbidden(rules.rulebook, found[0].value, class_id, level, legal)
    if len({each.value.category for each in allowed}) > 1:
        spelled = dict.fromkeys(f"'{each.value.category}:{each.name}'" for each in allowed[:12])
        raise OptionError(
            f"{mention('choose')} '{name}' could be {join_words(spelled, 'or')}.", hint="Write one of those."
        )
    return find_named("choice", name, allowed)


def _other_spellings(rulebook: Rulebook, choice: Choice) -> tuple[str, ...]:
    if choice.category == "stat":
        return (rulebook.stats[choice.value].name,)
    return (choice.value,) if isinstance(choice.value, str) else ()


def _forbidden(
    rulebook: Rulebook, choice: Choice, class_id: str | None, level: int, legal: list[Choice]
) -> OptionError:
    character_class = rulebook.classes.get(class_id or "")
    who = with_article(character_class.name) if character_class else "a character"
    if choice.category == "gear":
        kind = rulebook.gear[choice.value].kind
        legal = [each for each in legal if each.category == "gear" and rulebook.gear[each.value].kind == kind]
        reason = f"{who} is not trained in it"
    elif choice.category == "stat":
        reason = f"the rules don't let {who} favor it"
    elif choice.category in ("kit", "talent"):
        reason = f"it is not for {who}"
    elif not (spells := _spells(rulebook, class_id, _ANY_LEVEL)):
        reason = f"{who} has no spells"
    elif same := [spell for spell in spells if spell.name == choice.name]:
        stage = advancement_of(rulebook).character_progress(level)
        reason = f"it is of level {same[0].level}, which is too high for {who} at {stage}"
    else:
        reason = f"it is not on the list of {who}"
    return refusal(choice.name, reason, [each.name for each in legal if each.category == choice.category])


def refusal(name: str, reason: str, legal: Sequence[str]) -> OptionError:
    """Return the error for a choice that the rules forbid."""
    return OptionError(f"{mention('choose')} can't take {name}: {reason}.", hint=choose_from(legal))


def find_choices(rules: Rules, names: Sequence[str], class_id: str | None, level: int) -> Choices:
    """Return what these names mean for a character of this class, or refuse one with the reason."""
    choices = Choices()
    lists: dict[str, list[Any]] = {
        "spell": choices.spells,
        "talent": choices.talents,
        "specialty": choices.specialties,
        "stat": choices.stats,
        "gear": choices.gear,
    }
    for name in names:
        choice = _find_choice(rules, name, class_id, level)
        if choice.category == "background":
            if choices.background not in (None, choice.value):
                raise OptionError(f"{mention('choose')} names two backgrounds, and a character has one.")
            choices.background = choice.value
        elif choice.category in ("origin", "kit"):
            if getattr(choices, choice.category) not in ("", choice.value):
                raise OptionError(
                    f"{mention('choose')} names two {choice.category}s, and a character has one."
                )
            setattr(choices, choice.category, choice.value)
        elif choice.category in ("gear", "talent") or choice.value not in lists[choice.category]:
            lists[choice.category].append(choice.value)
    _settle_origin(rules, choices)
    return choices


def _settle_origin(rules: Rules, choices: Choices) -> None:
    """A background or a kit that belongs to an origin chooses that origin too."""
    owners = (
        [[origin] for origin, row in background_rows(rules) if origin and row == choices.background]
        if choices.background
        else []
    )
    if choices.kit and (origins := rules.rulebook.kits[choices.kit].origins):
        owners.append(list(origins))
    for allowed in owners:
        if choices.origin not in ("", *allowed):
            raise OptionError(
                f"{mention('choose')} names things of different origins, and a character has one."
            )
        choices.origin = choices.origin or allowed[0]


def classes_that_may_choose(rules: Rules, names: Sequence[str], level: int) -> list[str]:
    """Return the classes to which all these choices are open. If there are none, say why for each."""
    allowed: list[str] = []
    problems: list[Problem] = []
    for class_id in rules.rulebook.classes:
        try:
            find_choices(rules, names, class_id, level)
            allowed.append(class_id)
        except OptionError as error:
            problems += error.details
    if problems and not allowed:
        raise OptionError(*dict.fromkeys(problems))
    return allowed
