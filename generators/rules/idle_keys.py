"""Keys that are valid, but do nothing under the rules in force."""

from collections.abc import Iterator

from ..errors import KeyPath
from ..mechanics import advancement_of, armor_of, foe_armor_of, health_of, stat_test_of
from ..mechanics.compatibility import all_classes
from ..mechanics.effects import why_idle
from ..mechanics.gear import counts_load
from ..mechanics.values import COUNTED_VALUES, DIE_VALUES, GEAR_VALUES
from ..model.rulebook import Rulebook, World, pickable_groups
from ..model.saved_rules import PROTECTIVE_KINDS
from ..words import join_words

IdleKey = tuple[KeyPath, str]  # With the reason.

_HEALTH_KEYS_OF_A_CLASS = (
    "hp",
    "hit_die",
    "damage",
    "unarmed",
    "vitality_die",
    "body_die",
    "head_die",
    "body_chance",
    "gear_at_lowest_hp",
)
_HEALTH_KEYS: tuple[KeyPath, ...] = (
    *(("health", key) for key in ("on_excess", "dice", "wounds_stat", "magic_stat")),
    *(("combat", key) for key in ("two_handed_steps", "unarmed_rating", "damage_die")),
    *(("foes", key) for key in ("hit_die", "hp", "armor_hp", "damage", "rating")),
)
_WEAPON_KEYS = ("damage", "extra", "advantage", "hands", "missile")
_ARMOR_KEYS_OF_GEAR = ("points", "armor_die", "rating", "av")
_ADVANCEMENT_KEYS = ("test", "gain", "most", "stats_per_adventure", "last_level", "table")
_EFFECTS_UP_TO = ("keen", "shield-bash", "tough-skin")
_ROLL_KEYS = ("criticals", "defense_criticals", "two_handed_roll", "hard_shots", "tide")


def _unless(is_used: object, reason: str, parent: KeyPath, *keys: str) -> Iterator[IdleKey]:
    if not is_used:
        yield from (((*parent, key), reason) for key in keys)


def idle_keys(rulebook: Rulebook, world: World) -> Iterator[IdleKey]:
    """Yield each key that would do nothing, whether or not a file sets it."""
    yield from _of_health(rulebook, world)
    yield from _of_armor(rulebook)
    yield from _of_tests(rulebook)
    yield from _of_making(rulebook)
    yield from _of_features(rulebook)
    yield from _of_changes(rulebook)
    advancement, reason = advancement_of(rulebook), f"advancing is of kind '{rulebook.advancing.kind}'"
    yield from ((("advancing", key), reason) for key in _ADVANCEMENT_KEYS if key not in advancement.used_keys)
    for keys, _ in all_classes(rulebook):
        yield from _unless(advancement.favors_stats, reason, keys, "favored", "may_favor")
        yield from _unless(
            advancement.last_level > 1 or health_of(rulebook).starts_from_hit_die, reason, keys, "hit_die"
        )
    for key, rule in rulebook.reference.items():
        yield from _unless(rule.reader != "none", "its reader is 'none'", ("reference", key), "text", "more")


def _of_health(rulebook: Rulebook, world: World) -> Iterator[IdleKey]:
    health, reason = health_of(rulebook), f"health is of kind '{rulebook.health.kind}'"
    yield from ((keys, reason) for keys in _HEALTH_KEYS if keys[-1] not in health.used_keys)
    yield from _unless(
        not rulebook.foes.hp or not health.creatures_have_hit_points,
        "foes.hp takes its place",
        ("foes",),
        "hit_die",
    )
    for keys, _ in all_classes(rulebook):
        yield from (
            ((*keys, key), reason) for key in _HEALTH_KEYS_OF_A_CLASS if key not in health.used_class_keys
        )
    for key, gear in rulebook.gear.items():
        if gear.kind == "weapon":
            yield from _unless("rating" in health.weapon_keys, reason, ("gear", key), "rating")
            yield from _unless(not health.body_is_damage, reason, ("gear", key), "damage")
        else:
            yield from ((("gear", key, name), "it is not of kind 'weapon'") for name in _WEAPON_KEYS)
    yield from _unless(health.creatures_have_hit_points, reason, ("foes",), "fixed_damage")
    for key in world.creatures:
        yield from _unless(health.creatures_have_hit_points, reason, ("creatures", key), "hp", "attacks")


def _of_armor(rulebook: Rulebook) -> Iterator[IdleKey]:
    kinds, reason = (armor_of(rulebook), foe_armor_of(rulebook)), f"armor is of kind '{rulebook.armor.kind}'"
    for key, gear in rulebook.gear.items():
        if gear.kind in PROTECTIVE_KINDS:
            used = {each.gear_key for each in kinds} | ({"points"} if rulebook.foes.armor_hp else set())
            yield from ((("gear", key, name), reason) for name in _ARMOR_KEYS_OF_GEAR if name not in used)
        elif gear.kind == "gear":
            yield from ((("gear", key, name), "it is of kind 'gear'") for name in _ARMOR_KEYS_OF_GEAR)
    yield from _unless(any("weights" in each.foe_keys for each in kinds), reason, ("armor",), "weights")
    yield from (
        (("foes", key), reason) for key in ("armor", "most_armor", "weights") if key not in kinds[1].foe_keys
    )


def _of_tests(rulebook: Rulebook) -> Iterator[IdleKey]:
    test, combat = stat_test_of(rulebook), rulebook.combat
    yield from _unless(
        combat.roll_to_hit,
        "nobody rolls to hit",
        ("combat",),
        *(key for key in _ROLL_KEYS if getattr(combat, key) not in (False, "none")),
    )
    yield from _unless(test.sides == 20, "a percentile roll passes when equal anyway", ("tests",), "or_equal")
    keys = [key for key in ("initiative_each_round", "dodge", "shield_advantage") if getattr(combat, key)]
    yield from _unless(test.players_defend, "foes roll, and players don't defend", ("combat",), *keys)
    foes_test = not test.players_defend or combat.parry
    yield from _unless(foes_test, "foes make no rolls", ("foes",), "attribute")
    yield from _unless(
        rulebook.specialties,
        "there are no specialties",
        ("training",),
        "start",
        "most",
        "bonus",
        "attacks_at",
    )


def _of_making(rulebook: Rulebook) -> Iterator[IdleKey]:
    making = rulebook.making
    has_key = any(each.key for _, each in all_classes(rulebook))
    yield from _unless(has_key or not making.swap, "no class has a key stat", ("making",), "swap")
    yield from _unless(making.shops_from_level, "nobody shops", ("making",), "buys", "free_hands")
    for keys, each in all_classes(rulebook):
        if each.casting and each.casting.kind != "slots":
            yield from _unless(
                not each.casting.slots, "it has slots, and casts by them", (*keys, "casting"), "kind"
            )
    last_level = advancement_of(rulebook).last_level
    yield from _unless(last_level > 1, "there are no levels", ("making",), "later_purse")
    if rulebook.advancing.table and (rulebook.advancing.last_level or 0) > last_level:
        yield ("advancing", "last_level"), f"the table ends at level {last_level}"
    for key, pick in rulebook.picks.items():
        is_reached = any(level <= last_level for level in pick.levels)
        yield from _unless(is_reached, f"the last level is {last_level}", ("picks", key), "levels")
    for key, value in rulebook.values.items():
        if value.usage_die and value.tracked:
            yield ("values", key, "tracked"), "a Usage Die always has its steps to cross off"
    if not counts_load(rulebook):
        for key in (key for key, gear in rulebook.gear.items() if gear.carry):
            yield ("gear", key, "carry"), "[load] sets no limit"


def _of_features(rulebook: Rulebook) -> Iterator[IdleKey]:
    offered = pickable_groups(rulebook)
    for key, rule in rulebook.features.items():
        keys = ("features", key)
        reason = "no pick, talent or grant offers its group"
        yield from _unless(
            rule.group in offered, reason, keys, "only_classes", "origins", "unique", "requires"
        )
        yield from _unless(
            rule.effect in ("self-heal", "damage-pool"), "its effect rolls no dice", keys, "dice"
        )
        yield from _unless(rule.effect == "finesse", "its effect is not 'finesse'", keys, "stat")
        if rule.effect not in _EFFECTS_UP_TO:
            yield (*keys, "up_to"), f"its effect is not {join_words(_EFFECTS_UP_TO, 'or')}"
        if reason := why_idle(rulebook, rule.effect):
            yield (*keys, "effect"), reason
        elif rule.effect in _EFFECTS_UP_TO and not rule.up_to:
            yield (*keys, "effect"), "it has no 'up_to'"


def _of_changes(rulebook: Rulebook) -> Iterator[IdleKey]:
    """Yield what features add to, or step, that nobody has under this kind of health."""
    lacking = {*COUNTED_VALUES, *DIE_VALUES} - set(health_of(rulebook).changed_values)
    for key, rule in rulebook.features.items():
        for section, names in (("adds", {*rule.adds} - {*GEAR_VALUES}), ("steps", {*rule.steps})):
            for name in sorted(names & lacking):
                yield ("features", key, section, name), f"health is of kind '{rulebook.health.kind}'"
