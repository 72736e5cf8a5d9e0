"""Whether a set of rules names mechanics that exist, that go together, and that have all they need."""

from collections.abc import Collection, Iterator

from ..errors import KeyPath, Location, Problem, suggest
from ..model.saved_rules import SavedRules
from ..validation import describe_value, missing_key
from .advancement import ADVANCEMENT_KINDS, advancement_of
from .armor import ARMOR_KINDS, armor_of
from .health import HEALTH_KINDS, health_of
from .stat_tests import TEST_KINDS, stat_test_of


def unknown_kinds(rules: SavedRules) -> Iterator[Problem]:
    """Yield a problem for each `kind` that names no mechanic. Such rules can't even be printed."""
    sections: dict[str, tuple[str, Collection[str]]] = {
        "tests": (rules.tests.kind, TEST_KINDS),
        "health": (rules.health.kind, HEALTH_KINDS),
        "armor": (rules.armor.kind, ARMOR_KINDS),
        "advancing": (rules.advancing.kind, ADVANCEMENT_KINDS),
    }
    for section, (kind, known) in sections.items():
        if kind not in known:
            cause, location = f"{describe_value(kind)} is not allowed.", Location(keys=(section, "kind"))
            yield Problem(cause, suggest(kind, known), location=location)


def mismatched_kinds(rules: SavedRules) -> Iterator[Problem]:
    """Yield a problem for tests or armor that don't go with the kind of health."""
    health, needs = health_of(rules), f"health of kind '{rules.health.kind}' needs"
    if rules.tests.kind != health.test_kind:
        location = Location(keys=("tests", "kind"))
        yield Problem(f"{needs} tests of kind '{health.test_kind}'.", location=location)
    if rules.armor.kind not in health.armor_kinds and rules.health.kind not in armor_of(rules).also_suits:
        location = Location(keys=("armor", "kind"))
        yield Problem(f"{needs} armor of kind '{health.armor_kinds[0]}'.", location=location)


def mechanics_problems(rules: SavedRules) -> Iterator[Problem]:
    """Yield all that keeps characters and creatures from being rolled under these mechanics."""
    if unknown := list(unknown_kinds(rules)):
        yield from unknown
        return
    health, armor = health_of(rules), armor_of(rules)
    yield from mismatched_kinds(rules)
    yield from armor.rules_problems()
    if health.class_keys and not rules.classes:
        cause = f"health of kind '{rules.health.kind}' needs at least one class."
        yield Problem(cause, "Add one.", location=Location(keys=("classes",)), code="empty")
    for mechanic in (health, stat_test_of(rules), advancement_of(rules)):
        yield from mechanic.rules_problems()
    needed: list[tuple[KeyPath, object, tuple[str, ...]]] = [(("foes",), rules.foes, health.foe_keys)]
    needed += [(("classes", key), each, health.class_keys) for key, each in rules.classes.items()]
    for key, gear in rules.gear.items():
        if gear.kind in ("armor", "shield"):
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
