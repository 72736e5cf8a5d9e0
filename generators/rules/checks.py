"""Faults that types can't show: names that point nowhere, and mechanics that don't go together."""

from collections.abc import Callable, Collection, Iterator

from ..chance import Stream, dice
from ..errors import HackpressError, KeyPath, Location, Problem, suggest
from ..mechanics.compatibility import mechanics_problems
from ..model.rulebook import Rulebook, World
from ..reader import expand
from ..validation import problem_at, to_builtins, unknown_name
from .table_registry import TableRegistry
from .terms import SHARED_TERMS, terms_in

# The stats that shared text speaks of.
SHARED_STATS = ("STR", "DEX", "CON", "INT", "WIS", "CHA")
_MOST_HD = 100
_MOST_APPEARING = 1_000


def stat_names(rulebook: Rulebook) -> dict[str, str]:
    """Each name that a stat answers to."""
    aliases = {alias: key for key, stat in rulebook.stats.items() for alias in stat.stands_for}
    return aliases | {key: key for key in rulebook.stats}


def _unknown(place: KeyPath, what: str, names: Collection[str], known: Collection[str]) -> Iterator[Problem]:
    for name in names:
        if name and name not in known:
            yield unknown_name(place, what, name, known)


def playability_problems(rulebook: Rulebook) -> Iterator[Problem]:
    """Yield what would keep a character or an encounter from being rolled at all."""
    yield from mechanics_problems(rulebook)
    if all(reaction.again for reaction in rulebook.encounters.reactions):
        yield problem_at(("encounters", "reactions"), "every reaction rolls again.", "Let one of them stand.")


def reference_problems(
    rulebook: Rulebook, tables: TableRegistry, *, resolved: bool = False
) -> Iterator[Problem]:
    """Once a rulebook is `resolved`, its stats no longer say what they stand for."""
    stats = stat_names(rulebook)
    if lacking := [stat for stat in SHARED_STATS if stat not in stats and not resolved]:
        hint = f'Add stands_for = ["{lacking[0]}"] to the nearest stat; one may stand for several.'
        yield problem_at(
            ("stats",), f"creatures and items test {', '.join(lacking)}, which no stat stands for.", hint
        )
    stats |= dict.fromkeys(lacking, "")
    required: dict[KeyPath, str] = {
        ("specialties", key, "stat"): each.stat for key, each in rulebook.specialties.items()
    }
    required |= {("combat", key): getattr(rulebook.combat, key) for key in ("melee", "missile", "initiative")}
    required["making", "backgrounds"] = rulebook.making.backgrounds
    yield from (
        problem_at(place, "it is empty.", "Give it a value.") for place, name in required.items() if not name
    )
    for section, keys in (
        ("combat", ("melee", "missile", "initiative")),
        ("health", ("wounds_stat", "magic_stat")),
        ("load", ("stat",)),
    ):
        for key in keys:
            yield from _unknown((section, key), "stat", [getattr(getattr(rulebook, section), key)], stats)
    for key, each in rulebook.classes.items():
        yield from _unknown(("classes", key, "key"), "stat", [each.key], stats)
        yield from _unknown(("classes", key, "favored"), "stat", each.favored, stats)
        if casting := each.casting:
            yield from _unknown(("classes", key, "casting", "stat"), "stat", [casting.stat], stats)
            yield from _unknown(
                ("classes", key, "casting", "spells"), "spell list", [casting.spells], rulebook.spells
            )
    for key, specialty in rulebook.specialties.items():
        yield from _unknown(("specialties", key, "stat"), "stat", [specialty.stat], stats)
        yield from _unknown(("specialties", key, "spells"), "spell list", [specialty.spells], rulebook.spells)
    for key, gear in rulebook.gear.items():
        yield from _unknown(("gear", key, "comes_with"), "gear", [gear.comes_with], rulebook.gear)
    table_names: list[tuple[KeyPath, str]] = [(("making", "backgrounds"), rulebook.making.backgrounds)]
    table_names += [(("reference", key, "table"), rule.table) for key, rule in rulebook.reference.items()]
    if rulebook.encounters.distraction_one_in:
        table_names.append((("encounters", "distraction_one_in"), "distractions"))
    for place, name in table_names:
        if name and name not in tables:
            hint = f"Add a file such as {name}.md. {suggest(name, tables.names())}"
            yield problem_at(place, f"there is no table '{name}'.", hint, names=(name,))


def _texts(value: object, place: KeyPath = ()) -> Iterator[tuple[KeyPath, str]]:
    """Each text that has braces."""
    if isinstance(value, dict):
        for key, each in value.items():
            yield from _texts(each, (*place, key))
    elif isinstance(value, list | tuple):
        for each in value:
            yield from _texts(each, place)
    elif isinstance(value, str) and "{" in value:
        yield place, value


def missing_term_problems(rulebook: Rulebook, is_ours: Callable[[KeyPath], bool]) -> Iterator[Problem]:
    """Our text would be printed with braces in it. In the user's, braces may be meant."""
    used = {
        term for place, text in _texts(to_builtins(rulebook)) if is_ours(place) for term in terms_in(text)
    }
    known = {*rulebook.terms, *stat_names(rulebook), *SHARED_STATS}
    if lacking := sorted({*SHARED_TERMS, *used} - known):
        hint = f'Add each to [terms], as in {lacking[0]} = "...", or to a stat’s stands_for.'
        yield problem_at(("terms",), f"the built-in text needs words for {', '.join(lacking)}.", hint)


def text_roll_problems(
    world: World, tables: TableRegistry, is_ours: Callable[[KeyPath], bool]
) -> Iterator[Problem]:
    for place, text in _texts(to_builtins(world)):
        if not is_ours(place):
            try:
                expand(text, Stream(), tables.find)
            except HackpressError as error:
                yield from (problem.at(Location(keys=place)) for problem in error.details)


def homebrew_reference_problems(rulebook: Rulebook, world: World) -> Iterator[Problem]:
    """Names that may dangle in our files, once a hack removes what they name, but are typos in a user's."""
    gear = {"unarmed", *rulebook.gear, *(tag for each in rulebook.gear.values() for tag in each.tags)}
    for section, rules in (("classes", rulebook.classes), ("specialties", rulebook.specialties)):
        for key, rule in rules.items():
            yield from _unknown((section, key, "weapons"), "gear or tag", rule.weapons or (), sorted(gear))
            yield from _unknown((section, key, "armor"), "gear or tag", rule.armor or (), sorted(gear))
            yield from _unknown((section, key, "tools"), "gear", rule.tools, rulebook.gear)
    for key, feature in rulebook.features.items():
        yield from _unknown(("features", key, "classes"), "class", feature.classes, rulebook.classes)
        yield from _unknown(("features", key, "replaces"), "feature", feature.replaces, rulebook.features)
    habitats = rulebook.encounters.habitats
    for key, creature in world.creatures.items():
        place = ("creatures", key)
        yield from _unknown((*place, "habitats"), "habitat", creature.habitats, habitats)
        yield from _unknown((*place, "wears"), "gear", creature.wears, rulebook.gear)
        saves = [special.save for special in creature.specials]
        yield from _unknown((*place, "specials"), "stat", saves, stat_names(rulebook))
        for name, rolled, most in (
            ("hd", creature.hd, _MOST_HD),
            ("number", creature.number, _MOST_APPEARING),
        ):
            if dice(rolled).high < 1 or dice(rolled).high > most:
                yield problem_at((*place, name), f"'{rolled}' must come to between 1 and {most:,}.")
    for key, theme in world.themes.items():
        yield from _unknown(("themes", key, "habitats"), "habitat", theme.habitats, habitats)
        yield from _unknown(("themes", key, "creatures"), "creature", theme.creatures, world.creatures)
