"""Whether a set of rules names mechanics that exist, that go together, and that have all they need."""

from collections.abc import Collection, Iterator

from ..errors import KeyPath, Location, Problem, suggest
from ..model.saved_rules import PROTECTIVE_KINDS, CharacterClass, SavedRules
from ..validation import describe_value, missing_key, problem_at
from ..words import join_words
from .advancement import ADVANCEMENT_KINDS, advancement_of
from .armor import ARMOR_KINDS, armor_of, foe_armor_of
from .casting import CASTING_KINDS
from .health import HEALTH_KINDS, health_of
from .stat_tests import TEST_KINDS, stat_test_of

NEEDED_STATS = ("melee", "missile", "initiative")  # The keys of `combat` that must name one.


def all_classes(rules: SavedRules) -> list[tuple[KeyPath, CharacterClass]]:
    """Return what everyone has, and then each class, with its keys in a rules file."""
    return [
        (("everyone",), rules.everyone),
        *((("classes", key), each) for key, each in rules.classes.items()),
    ]


def named_stats(rules: SavedRules) -> dict[KeyPath, str]:
    """Return each stat that the mechanics go by, under its keys in a rules file. Some may be empty."""
    keys = {
        "combat": (*NEEDED_STATS, "dodge", "parry"),
        "health": ("wounds_stat", "magic_stat"),
        "load": ("stat",),
    }
    return {
        (section, key): getattr(getattr(rules, section), key) for section in keys for key in keys[section]
    }


def unknown_kinds(rules: SavedRules) -> Iterator[Problem]:
    """Yield a problem for each `kind` that names no mechanic. Such rules can't even be printed."""
    sections: dict[str, tuple[str, Collection[str]]] = {
        "tests": (rules.tests.kind, TEST_KINDS),
        "health": (rules.health.kind, HEALTH_KINDS),
        "armor": (rules.armor.kind, ARMOR_KINDS),
        "advancing": (rules.advancing.kind, ADVANCEMENT_KINDS),
    }
    named: list[tuple[KeyPath, str, Collection[str]]] = [
        ((section, "kind"), *found) for section, found in sections.items()
    ]
    named.append(
        (("foes", "armor_kind"), rules.foes.armor_kind or rules.armor.kind, [*ARMOR_KINDS, rules.armor.kind])
    )
    named += [
        ((*keys, "casting", "kind"), each.casting.kind, CASTING_KINDS)
        for keys, each in all_classes(rules)
        if each.casting
    ]
    for keys, kind, known in named:
        if kind not in known:
            cause, location = f"{describe_value(kind)} is not allowed.", Location(keys=keys)
            yield Problem(cause, suggest(kind, known), location=location)


def mismatched_kinds(rules: SavedRules) -> Iterator[Problem]:
    """Yield a problem for tests or armor that don't go with the kind of health."""
    health, needs = health_of(rules), f"health of kind '{rules.health.kind}' needs"
    if health.test_kind not in ("", rules.tests.kind):
        location = Location(keys=("tests", "kind"))
        yield Problem(
            f"{needs} tests of kind '{health.test_kind}'.",
            "It counts the stats' tens digits.",
            location=location,
        )
    for keys, armor in ((("armor", "kind"), armor_of(rules)), (("foes", "armor_kind"), foe_armor_of(rules))):
        if health.body_is_damage and armor.soaks:
            others = [kind for kind, each in ARMOR_KINDS.items() if not each.soaks]
            yield problem_at(
                keys,
                f"{needs} armor that does not soak up a number of points.",
                f"Choose from: {', '.join(others)}.",
            )
            return


def mechanics_problems(rules: SavedRules) -> Iterator[Problem]:
    """Yield all that keeps characters and creatures from being rolled under these mechanics."""
    if unknown := list(unknown_kinds(rules)):
        yield from unknown
        return
    health, armor = health_of(rules), armor_of(rules)
    yield from mismatched_kinds(rules)
    yield from armor.rules_problems()
    if rules.foes.armor_kind:
        yield from foe_armor_of(rules).rules_problems()
    if (
        not rules.classes
        and not any(getattr(rules.everyone, key) for key in health.class_keys)
        and health.class_keys
    ):
        cause = f"health of kind '{rules.health.kind}' needs at least one class."
        yield Problem(
            cause,
            f"Add one, or give {join_words(health.class_keys)} under [everyone].",
            location=Location(keys=("classes",)),
            code="empty",
        )
    for mechanic in (health, stat_test_of(rules), advancement_of(rules)):
        yield from mechanic.rules_problems()
    needed: list[tuple[KeyPath, object, tuple[str, ...]]] = [(("foes",), rules.foes, health.foe_keys)]
    needed += [(("classes", key), each, health.class_keys) for key, each in rules.classes.items()]
    if not rules.classes and any(getattr(rules.everyone, key) for key in health.class_keys):
        needed.append((("everyone",), rules.everyone, health.class_keys))
    if not rules.combat.roll_to_hit and (
        rules.combat.push_die or rules.combat.shield_advantage or rules.combat.dodge
    ):
        cause = "with no roll to hit, there is no defense test or repeated attack roll."
        yield problem_at(("combat", "roll_to_hit"), cause, "Take out dodge, shield_advantage and push_die.")
    for key, gear in rules.gear.items():
        if gear.kind in PROTECTIVE_KINDS:
            needed.append((("gear", key), gear, (armor.gear_key,)))
        elif gear.kind == "weapon":
            needed.append((("gear", key), gear, health.weapon_keys))
    for keys, rule, names in needed:
        yield from (missing_key(keys, name) for name in names if getattr(rule, name) in (None, ()))


def provided_by(health_kind: str, armor_kind: str) -> set[str]:
    """Return the words by which a module may say that it `needs` these kinds."""
    provided = {health_kind}
    if armor_kind in ARMOR_KINDS:
        provided.add(ARMOR_KINDS[armor_kind].provides)
    if health_kind in HEALTH_KINDS and HEALTH_KINDS[health_kind].creatures_have_hit_points:
        provided.add("hit-points")
    return provided
