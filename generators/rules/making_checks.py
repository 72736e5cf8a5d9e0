"""Names that point nowhere in the rules for making characters: formulas, origins, picks, kits and values."""

import re
from collections.abc import Collection, Iterator, Mapping

from ..chance import dice
from ..chance.formula import filled, names_in
from ..errors import HackpressError, KeyPath, Problem
from ..mechanics.compatibility import all_classes
from ..mechanics.values import COUNTED_VALUES, DIE_VALUES, GEAR_VALUES
from ..model.rulebook import TABLE_PREFIX, Rulebook, kit_options
from ..validation import problem_at, unknown_name, unknown_names
from ..words import join_words
from .table_registry import TableRegistry

_DIVIDES_BY_A_SUM = re.compile(r"/\s*\(")
_ONE_DIE = re.compile(r"(?i)(1|level)?\s*d\d+")
_HIGHEST_TRIED = 40


def _formulas(rulebook: Rulebook) -> Iterator[tuple[KeyPath, str | None]]:
    yield ("making", "purse"), rulebook.making.purse
    yield ("making", "later_purse"), rulebook.making.later_purse
    for keys, each in all_classes(rulebook):
        yield from (((*keys, name), getattr(each, name)) for name in ("hp", "hit_die", "purse"))
    for section, name in (("origins", "purse"), ("kits", "purse"), ("values", "start"), ("features", "dice")):
        yield from (
            ((section, key, name), getattr(each, name)) for key, each in getattr(rulebook, section).items()
        )
    for list_id, spells in rulebook.spells.items():
        yield from (
            (("spells", list_id, key, "effect"), each.effect.dice)
            for key, each in spells.items()
            if each.effect
        )


def formula_problems(rulebook: Rulebook, stats: Collection[str]) -> Iterator[Problem]:
    formulas = [(keys, formula, [*stats, "level"]) for keys, formula in _formulas(rulebook)]
    for keys, formula, known in [*formulas, (("foes", "hp"), rulebook.foes.hp, ["hd"])]:
        for name in names_in(formula or ""):
            if name.casefold() not in map(str.casefold, known):
                hint = f"Write dice like 2d6+1. A formula may also name {', '.join(known)}."
                yield problem_at(keys, f"'{formula}' is not a roll: '{name}' is not a number or die.", hint)
        if formula and {*map(str.casefold, names_in(formula))} <= {*map(str.casefold, known)}:
            yield from _division_problems(keys, formula, known)


def _division_problems(keys: KeyPath, formula: str, names: list[str]) -> Iterator[Problem]:
    """Yield a problem if a formula divides by zero at some level, HD or stat."""
    for number in range(1, _HIGHEST_TRIED + 1) if _DIVIDES_BY_A_SUM.search(formula) else ():
        try:
            dice(filled(formula, dict.fromkeys(names, number)))
        except HackpressError:
            cause = f"'{formula}' can't be worked out for {join_words(names_in(formula))} of {number}."
            yield problem_at(keys, cause, "Divide by a plain number.")
            return


def half_read_pools(rulebook: Rulebook) -> Iterator[Problem]:
    """Yield the dice of damage pools that say more than the size of a die."""
    for key, rule in rulebook.features.items():
        if rule.effect == "damage-pool" and rule.dice and not _ONE_DIE.fullmatch(rule.dice.strip()):
            cause = f"a pool is one die a level, so of '{rule.dice}' only a die's size counts."
            yield problem_at(("features", key, "dice"), cause, "Write one die, such as d6.")


def value_problems(rulebook: Rulebook, stats: Collection[str]) -> Iterator[Problem]:
    for key, value in rulebook.values.items():
        if (value.start is None) == (value.usage_die is None):
            yield problem_at(("values", key), "it needs either 'start' or 'usage_die'.", "Give one of them.")
        if key in (*stats, *COUNTED_VALUES, *GEAR_VALUES, *DIE_VALUES):
            yield problem_at(("values", key), f"'{key}' means something else already.", "Give it another id.")
    usage_dice = [key for key, each in rulebook.values.items() if each.usage_die]
    yield from unknown_names(
        ("combat", "push_die"), "Usage Die among the values", [rulebook.combat.push_die], usage_dice
    )
    numbers = [
        *stats,
        *COUNTED_VALUES,
        *GEAR_VALUES,
        *(key for key in rulebook.values if key not in usage_dice),
    ]
    changes: list[tuple[KeyPath, Mapping[str, int], Mapping[str, int]]] = [
        *((("features", key), each.adds, each.steps) for key, each in rulebook.features.items()),
        *(
            (("advancing", "table", place), each.adds, each.steps)
            for place, each in enumerate(rulebook.advancing.table)
        ),
    ]
    for keys, adds, steps in changes:
        yield from unknown_names((*keys, "adds"), "stat or number", adds, numbers)
        yield from unknown_names((*keys, "steps"), "die", steps, [*DIE_VALUES, *usage_dice])
        if keys[0] == "advancing" and not adds.keys().isdisjoint(GEAR_VALUES):
            yield problem_at(
                (*keys, "adds"), "only a feature can add to damage or armor.", "Give one with a pick."
            )


def gear_words(rulebook: Rulebook) -> list[str]:
    """Return all that a list of gear may name: ids, tags and kinds."""
    words = {
        word
        for each in rulebook.gear.values()
        for word in (*each.tags, "missile" if each.missile else each.kind)
    }
    return sorted({*words, *rulebook.gear})


def kit_entries(rulebook: Rulebook) -> Iterator[tuple[KeyPath, str]]:
    """Yield each gear id, tag or table that starting gear names."""
    lists = [
        ((*keys, name), getattr(each, name))
        for keys, each in all_classes(rulebook)
        for name in ("gear", "gear_at_lowest_hp")
    ]
    lists += [
        ((section, key, "gear"), each.gear)
        for section in ("kits", "origins")
        for key, each in getattr(rulebook, section).items()
    ]
    yield from (
        (keys, option) for keys, entries in lists for entry in entries for option in kit_options(entry)
    )


def rolled_tables(rulebook: Rulebook) -> Iterator[tuple[KeyPath, str]]:
    yield from (
        (("origins", key, "backgrounds"), each.backgrounds)
        for key, each in rulebook.origins.items()
        if each.backgrounds
    )
    for keys, option in kit_entries(rulebook):
        if option.startswith(TABLE_PREFIX):
            yield keys, option.removeprefix(TABLE_PREFIX).strip()


def pick_problems(rulebook: Rulebook, tables: TableRegistry) -> Iterator[Problem]:
    """Yield what is wrong in a user's file. In a built-in one, a hack may have removed what is named."""
    gear, features = gear_words(rulebook), rulebook.features
    groups = sorted({each.group for each in features.values() if each.group})
    for keys, option in kit_entries(rulebook):
        if not option.startswith(TABLE_PREFIX):
            yield from unknown_names(keys, "gear or tag", [option], gear)
    for keys, name in rolled_tables(rulebook):
        if name not in tables:
            yield unknown_name(keys, "table", name, tables.names())
    yield from unknown_names(("making", "buys"), "gear or tag", rulebook.making.buys, gear)
    for section in ("kits", "picks"):
        for key, each in getattr(rulebook, section).items():
            yield from unknown_names((section, key, "classes"), "class", each.classes, rulebook.classes)
            yield from unknown_names((section, key, "origins"), "origin", each.origins, rulebook.origins)
    for key, origin in rulebook.origins.items():
        yield from unknown_names(("origins", key, "features"), "feature", origin.features, features)
    for key, pick in rulebook.picks.items():
        listed = [each for each in features.values() if each.group == key]
        if not listed:
            yield problem_at(
                ("picks", key), f"no feature has the group '{key}'.", f'Give some of them group = "{key}".'
            )
        elif pick.from_origin > pick.count:
            yield problem_at(("picks", key, "from_origin"), f"it is more than the count, {pick.count}.")
        elif len(listed) < pick.count and not any(each.repeatable for each in listed):
            yield problem_at(("picks", key, "count"), f"the group has only {len(listed)} to pick from.")
        for origin_id in (pick.origins or rulebook.origins or [""]) if listed else ():
            if sum(origin_id in each.origins for each in listed) < min(pick.from_origin, pick.count):
                cause = (
                    f"too few of the group belong to the origin '{origin_id}'."
                    if origin_id
                    else "there are no origins."
                )
                yield problem_at(
                    ("picks", key, "from_origin"), cause, "Give features their origins, or lower it."
                )
    has_casting = any(each.casting for _, each in all_classes(rulebook))
    for key, rule in features.items():
        keys = ("features", key)
        yield from unknown_names((*keys, "only_classes"), "class", rule.only_classes, rulebook.classes)
        yield from unknown_names((*keys, "origins"), "origin", rule.origins, rulebook.origins)
        yield from unknown_names((*keys, "requires"), "feature", rule.requires, features)
        yield from unknown_names((*keys, "grants"), "group", rule.grants, groups)
        yield from unknown_names((*keys, "gear"), "gear or tag", rule.gear, gear)
        if rule.spells and not has_casting:
            yield problem_at(
                (*keys, "spells"), "nobody casts.", "Add [everyone.casting], or casting to a class."
            )
        if rule.effect == "finesse" and not (rule.stat and rule.gear):
            yield problem_at(
                (*keys, "effect"), "finesse needs a 'stat', and the 'gear' that it is for.", "Add them."
            )
    for keys, each in all_classes(rulebook):
        if each.casting and each.casting.spells in rulebook.spells:
            yield from unknown_names(
                (*keys, "casting", "first"), "spell", each.casting.first, rulebook.spells[each.casting.spells]
            )
