"""Faults that types can't show: names that point nowhere, and mechanics that don't go together."""

from collections.abc import Callable, Iterator

from .. import limits
from ..chance import Stream, dice
from ..errors import HackpressError, KeyPath, Location, Problem, suggest
from ..mechanics.compatibility import NEEDED_STATS, all_classes, mechanics_problems, named_stats
from ..mechanics.rules_text import mechanics_terms
from ..model.plots import MysteryRule
from ..model.reactions import reaction_dice, reaction_spans
from ..model.rulebook import Creature, MixedGroup, Rulebook, World
from ..reader import expand
from ..validation import DiceText, problem_at, to_builtins, unknown_names
from .making_checks import formula_problems, gear_words, value_problems
from .table_registry import TableRegistry
from .terms import SHARED_TERMS, terms_in

# The stats that shared text names.
SHARED_STATS = ("STR", "DEX", "CON", "INT", "WIS", "CHA")


def stat_names(rulebook: Rulebook) -> dict[str, str]:
    """Return each stat's id, by that id and by each name that the stat stands for."""
    aliases = {alias: key for key, stat in rulebook.stats.items() for alias in stat.stands_for}
    return aliases | {key: key for key in rulebook.stats}


def playability_problems(rulebook: Rulebook) -> Iterator[Problem]:
    """Yield what would keep a character or an encounter from being rolled at all."""
    yield from mechanics_problems(rulebook)
    if all(reaction.again for reaction in rulebook.encounters.reactions):
        yield problem_at(("encounters", "reactions"), "every reaction rolls again.", "Let one of them stand.")
    spans, rolled = reaction_spans(rulebook.encounters), reaction_dice(rulebook.encounters)
    if not all(rolls for rolls, _ in spans):
        yield problem_at(("encounters", "reactions"), "each 'up_to' must be above the one before it.")
    elif spans[-1][0][-1] != rolled.high:
        cause = f"they end at {spans[-1][0][-1]}, and {rolled} goes up to {rolled.high}."
        yield problem_at(
            ("encounters", "reaction_dice"), f"the reactions don't fit: {cause}", "Give each its 'up_to'."
        )


def reference_problems(
    rulebook: Rulebook, tables: TableRegistry, *, resolved: bool = False, has_shared_text: bool = True
) -> Iterator[Problem]:
    """Yield the names of stats, spell lists, gear and tables that point nowhere.

    Once a rulebook is `resolved`, its stats no longer say what they stand for.
    """
    stats = stat_names(rulebook)
    if missing := [stat for stat in SHARED_STATS if stat not in stats and has_shared_text and not resolved]:
        hint = f'Add stands_for = ["{missing[0]}"] to the nearest stat; one may stand for several.'
        yield problem_at(
            ("stats",), f"creatures and items test {', '.join(missing)}, which no stat stands for.", hint
        )
    stats |= dict.fromkeys(missing, "")
    required: dict[KeyPath, str] = {
        ("specialties", key, "stat"): specialty.stat for key, specialty in rulebook.specialties.items()
    }
    required |= {("combat", key): getattr(rulebook.combat, key) for key in NEEDED_STATS}
    required["making", "backgrounds"] = rulebook.making.backgrounds
    yield from (
        problem_at(key_path, "it is empty.", "Give it a value.")
        for key_path, name in required.items()
        if not name
    )
    for key_path, stat in named_stats(rulebook).items():
        yield from unknown_names(key_path, "stat", [stat], stats)
    yield from formula_problems(rulebook, list(rulebook.stats) if resolved else list(stats))
    yield from value_problems(rulebook, list(stats))
    for key, feature in rulebook.features.items():
        yield from unknown_names(("features", key, "stat"), "stat", [feature.stat], stats)
    for owner, character_class in all_classes(rulebook):
        yield from unknown_names((*owner, "key"), "stat", [character_class.key], stats)
        yield from unknown_names((*owner, "favored"), "stat", character_class.favored, stats)
        yield from unknown_names((*owner, "may_favor"), "stat", character_class.may_favor, stats)
        if casting := character_class.casting:
            yield from unknown_names((*owner, "casting", "stat"), "stat", [casting.stat], stats)
            yield from unknown_names(
                (*owner, "casting", "spells"), "spell list", [casting.spells], rulebook.spells
            )
    for key, specialty in rulebook.specialties.items():
        yield from unknown_names(("specialties", key, "stat"), "stat", [specialty.stat], stats)
        yield from unknown_names(
            ("specialties", key, "spells"), "spell list", [specialty.spells], rulebook.spells
        )
    for key, gear in rulebook.gear.items():
        yield from unknown_names(("gear", key, "comes_with"), "gear", [gear.comes_with], rulebook.gear)
    table_names: list[tuple[KeyPath, str]] = [(("making", "backgrounds"), rulebook.making.backgrounds)]
    table_names += [(("reference", key, "table"), rule.table) for key, rule in rulebook.reference.items()]
    if rulebook.encounters.distraction_one_in:
        table_names.append((("encounters", "distraction_one_in"), "distractions"))
    for key_path, name in table_names:
        is_printed = key_path[0] == "reference"
        if name and name not in tables and (is_printed or not tables.is_removed(name)):
            hint = f"Add a file such as {name}.md. {suggest(name, tables.names())}"
            if tables.is_removed(name):
                hint = f'This rule prints it. Add {name}.md, or remove "reference.{key_path[1]}" too.'
            yield problem_at(key_path, f"there is no table '{name}'.", hint, names=(name,))


def _texts_with_braces(value: object, key_path: KeyPath = ()) -> Iterator[tuple[KeyPath, str]]:
    """Yield each text in the value that has braces, with its key path."""
    if isinstance(value, dict):
        for key, each in value.items():
            yield from _texts_with_braces(each, (*key_path, key))
    elif isinstance(value, list | tuple):
        for each in value:
            yield from _texts_with_braces(each, key_path)
    elif isinstance(value, str) and "{" in value:
        yield key_path, value


def missing_term_problems(rulebook: Rulebook, is_built_in: Callable[[KeyPath], bool]) -> Iterator[Problem]:
    """Yield a problem if built-in text uses terms that the rules lack. In a user's, braces may be meant."""
    used = {
        term
        for key_path, text in _texts_with_braces(to_builtins(rulebook))
        if is_built_in(key_path)
        for term in terms_in(text)
    }
    known = {*rulebook.terms, *mechanics_terms(rulebook), *stat_names(rulebook), *SHARED_STATS}
    if missing := sorted({*SHARED_TERMS, *used} - known):
        hint = f'Add each to [terms], as in {missing[0]} = "...", or to a stat’s stands_for.'
        yield problem_at(("terms",), f"the built-in text needs words for {', '.join(missing)}.", hint)


def text_roll_problems(
    world: World, tables: TableRegistry, is_built_in: Callable[[KeyPath], bool]
) -> Iterator[Problem]:
    """Yield the rolls in braces, in the user's creatures and themes, that can't be made."""
    for key_path, text in _texts_with_braces(to_builtins(world)):
        if not is_built_in(key_path):
            try:
                expand(text, Stream(), tables.find)
            except HackpressError as error:
                yield from error.details_at(Location(keys=key_path))


def size_problems(creature: Creature) -> Iterator[Problem]:
    for name, rolled, maximum in (
        ("hd", creature.hd, limits.MAX_HD),
        ("number", creature.number, limits.MAX_DICE),
    ):
        if not 1 <= dice(rolled).high <= maximum:
            yield problem_at((name,), f"'{rolled}' must come to between 1 and {maximum:,}.")


def _member_problems(group: MixedGroup) -> Iterator[Problem]:
    for place, each in enumerate(group.members):
        if not each.creature:
            yield problem_at((place, "creature"), "it is empty.", "Give it a value.")
        if each.mount and not place:
            yield problem_at((place, "mount"), "the first member has no rider.", "List the rider first.")
        if each.mount and each.number:
            yield problem_at((place, "number"), "there is one mount for each rider.", "Leave it out.")
        sized = Creature(name="ally", hd=each.hd or DiceText("1"), number=each.number or DiceText("1"))
        yield from (problem.under(place) for problem in size_problems(sized))


def never_positive_dice(world: World) -> Iterator[Problem]:
    """Yield the damage and hit points that can't come to 1, as "1-6" can't. A plain 0 damage is meant."""
    for key, creature in world.creatures.items():
        rolls = [("attacks", attack.damage) for attack in creature.attacks if attack.damage != "0"]
        for name, rolled in [*rolls, ("hp", creature.hp or "1")]:
            if dice(rolled).high < 1:
                cause = f"'{rolled}' never comes to more than {dice(rolled).high}."
                yield problem_at(("creatures", key, name), cause, "Write a range as dice: 1-6 is d6.")


def homebrew_reference_problems(rulebook: Rulebook, world: World) -> Iterator[Problem]:
    """Yield names that point nowhere. In a user's file they are typos.

    In a built-in file they are allowed, because a hack may remove what they name.
    """
    gear = {"unarmed", *gear_words(rulebook)}
    for name in ("weapons", "armor", "tools"):
        yield from unknown_names(
            ("everyone", name), "gear or tag", getattr(rulebook.everyone, name) or (), sorted(gear)
        )
    for section, rules in (("classes", rulebook.classes), ("specialties", rulebook.specialties)):
        for key, rule in rules.items():
            yield from unknown_names(
                (section, key, "weapons"), "gear or tag", rule.weapons or (), sorted(gear)
            )
            yield from unknown_names((section, key, "armor"), "gear or tag", rule.armor or (), sorted(gear))
            yield from unknown_names((section, key, "tools"), "gear or tag", rule.tools, sorted(gear))
    for key, feature in rulebook.features.items():
        yield from unknown_names(("features", key, "classes"), "class", feature.classes, rulebook.classes)
        yield from unknown_names(
            ("features", key, "replaces"), "feature", feature.replaces, rulebook.features
        )
    habitats = rulebook.encounters.habitats
    for key, creature in world.creatures.items():
        key_path = ("creatures", key)
        yield from unknown_names((*key_path, "habitats"), "habitat", creature.habitats, habitats)
        yield from unknown_names((*key_path, "wears"), "gear", creature.wears, rulebook.gear)
        yield from unknown_names((*key_path, "stats"), "stat", creature.stats, stat_names(rulebook))
        saves = [special.save for special in creature.specials]
        yield from unknown_names((*key_path, "specials"), "stat", saves, stat_names(rulebook))
        yield from (problem.under(*key_path) for problem in size_problems(creature))
    for key, group in world.groups.items():
        at = ("groups", key, "members")
        yield from unknown_names(("groups", key, "habitats"), "habitat", group.habitats, habitats)
        yield from unknown_names(at, "creature", [each.creature for each in group.members], world.creatures)
        yield from (problem.under(*at) for problem in _member_problems(group))
    tags = {tag for each in world.creatures.values() for tag in each.tags}
    for key, mostly in rulebook.encounters.mostly.items():
        yield from unknown_names(("encounters", "mostly", key), "habitat", [key], habitats)
        yield from unknown_names(("encounters", "mostly", key, "tag"), "tag", [mostly.tag], sorted(tags))
    for key, theme in world.themes.items():
        yield from unknown_names(("themes", key, "habitats"), "habitat", theme.habitats, habitats)
        yield from unknown_names(("themes", key, "creatures"), "creature", theme.creatures, world.creatures)
    for key, faction in world.factions.items():
        for keys, name in (
            (("members",), faction.members),
            (("leader", "creature"), faction.leader.creature),
        ):
            yield from unknown_names(("factions", key, *keys), "creature", [name], world.creatures)
    for key, mystery in world.mysteries.items():
        yield from (problem.under("mysteries", key) for problem in clue_problems(mystery))


def clue_problems(mystery: MysteryRule) -> Iterator[Problem]:
    for question in ("who", "why", "where"):
        for place, clue in enumerate(getattr(mystery, question).clues):
            if clue.kind == "testimony" and clue.at not in ("town", "away"):
                cause = "a testimony needs a witness, and people live only in the towns."
                yield problem_at((question, "clues", place, "at"), cause, 'Write "town" or "away".')
            elif clue.kind != "testimony" and "{witness}" in clue.text + clue.shows:
                yield problem_at(
                    (question, "clues", place), "only a testimony has a {witness}.", "Change its kind."
                )
