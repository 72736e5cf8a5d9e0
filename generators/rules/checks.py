"""Faults that types can't show: names that point nowhere, and mechanics that don't go together."""

from collections.abc import Callable, Collection, Iterator

from ..chance import Stream, dice
from ..errors import HackpressError, suggest
from ..reader import expand
from ..shapes import Place, Problem, plain
from .schema import Rulebook, World
from .shelf import Shelf
from .terms import SHARED_TERMS, terms_in

# The stats that shared text speaks of.
SHARED_STATS = ("STR", "DEX", "CON", "INT", "WIS", "CHA")
_MOST_HD = 100
_MOST_APPEARING = 1_000
# For each kind of health: its test, its kinds of armor, and the keys it needs of a class and of [foes].
_FAMILIES = {
    "hit-points": ("d20-under", ("points", "saves"), ("hp", "hit_die", "damage"), ("hit_die", "damage")),
    "vitality-die": ("d20-under", ("points", "saves"), ("damage",), ("hit_die", "damage")),
    "dice-pools": ("d20-under", ("die",), ("body_die", "head_die"), ("hit_die",)),
    "wounds": ("percentile", ("rating",), (), ("attribute", "rating")),
}
_ARMOR_KEYS = {"points": "points", "saves": "points", "die": "armor_die", "rating": "rating"}


def stat_names(book: Rulebook) -> dict[str, str]:
    """Each name that a stat answers to."""
    aliases = {alias: key for key, stat in book.stats.items() for alias in stat.stands_for}
    return aliases | {key: key for key in book.stats}


def _unknown(place: Place, what: str, names: Collection[str], known: Collection[str]) -> Iterator[Problem]:
    for name in names:
        if name and name not in known:
            yield place, f"there is no {what} '{name}'. {suggest(name, known)}"


def mechanics(book: Rulebook) -> Iterator[Problem]:
    health = book.health.kind
    test, armors, class_keys, foe_keys = _FAMILIES[health]
    if book.tests.kind != test:
        yield ("tests", "kind"), f"health of kind '{health}' needs tests of kind '{test}'."
    if book.armor.kind not in armors:
        yield ("armor", "kind"), f"health of kind '{health}' needs armor of kind '{armors[0]}'."
    if book.armor.kind == "saves" and not book.armor.weights:
        yield ("armor", "kind"), "this kind needs [armor.weights]. Add them."
    if class_keys and not book.classes:
        yield ("classes",), f"health of kind '{health}' needs at least one class. Add one."
    if health == "wounds" and not (book.health.wounds_stat and book.combat.damage_die):
        yield ("health", "kind"), "wounds need health.wounds_stat and combat.damage_die. Add them."
    needed: list[tuple[Place, object, tuple[str, ...]]] = [(("foes",), book.foes, foe_keys)]
    needed += [(("classes", key), each, class_keys) for key, each in book.classes.items()]
    for key, gear in book.gear.items():
        if gear.kind in ("armor", "shield"):
            needed.append((("gear", key), gear, (_ARMOR_KEYS[book.armor.kind],)))
        elif gear.kind == "weapon" and health == "wounds":
            needed.append((("gear", key), gear, ("rating",)))
    for place, rule, keys in needed:
        yield from (
            (place, f"'{key}' is missing. Add it.") for key in keys if getattr(rule, key) in (None, ())
        )
    if all(reaction.again for reaction in book.encounters.reactions):
        yield ("encounters", "reactions"), "every reaction rolls again. Let one of them stand."


def references(book: Rulebook, shelf: Shelf, *, settled: bool = False) -> Iterator[Problem]:
    """Once a book is `settled`, its stats no longer say what they stand for."""
    stats = stat_names(book)
    if lacking := [stat for stat in SHARED_STATS if stat not in stats and not settled]:
        mend = f'Add stands_for = ["{lacking[0]}"] to the nearest stat; one may stand for several.'
        yield ("stats",), f"creatures and items test {', '.join(lacking)}, which no stat stands for. {mend}"
    stats |= dict.fromkeys(lacking, "")
    required: dict[Place, str] = {
        ("specialties", key, "stat"): each.stat for key, each in book.specialties.items()
    }
    required |= {("combat", key): getattr(book.combat, key) for key in ("melee", "missile", "initiative")}
    required["making", "backgrounds"] = book.making.backgrounds
    yield from ((place, "it is empty. Give it a value.") for place, name in required.items() if not name)
    for section, keys in (
        ("combat", ("melee", "missile", "initiative")),
        ("health", ("wounds_stat", "magic_stat")),
        ("load", ("stat",)),
    ):
        for key in keys:
            yield from _unknown((section, key), "stat", [getattr(getattr(book, section), key)], stats)
    for key, each in book.classes.items():
        yield from _unknown(("classes", key, "key"), "stat", [each.key], stats)
        yield from _unknown(("classes", key, "favored"), "stat", each.favored, stats)
        if casting := each.casting:
            yield from _unknown(("classes", key, "casting", "stat"), "stat", [casting.stat], stats)
            yield from _unknown(
                ("classes", key, "casting", "spells"), "spell list", [casting.spells], book.spells
            )
    for key, specialty in book.specialties.items():
        yield from _unknown(("specialties", key, "stat"), "stat", [specialty.stat], stats)
        yield from _unknown(("specialties", key, "spells"), "spell list", [specialty.spells], book.spells)
    for key, gear in book.gear.items():
        yield from _unknown(("gear", key, "comes_with"), "gear", [gear.comes_with], book.gear)
    tables: list[tuple[Place, str]] = [(("making", "backgrounds"), book.making.backgrounds)]
    tables += [(("reference", key, "table"), rule.table) for key, rule in book.reference.items()]
    if book.encounters.distraction_one_in:
        tables.append((("encounters", "distraction_one_in"), "distractions"))
    for place, name in tables:
        if name and name not in shelf:
            yield (
                place,
                f"there is no table '{name}'. Add a file such as {name}.md. {suggest(name, shelf.names())}",
            )


def _texts(value: object, place: Place = ()) -> Iterator[tuple[Place, str]]:
    """Each text that has braces."""
    if isinstance(value, dict):
        for key, each in value.items():
            yield from _texts(each, (*place, key))
    elif isinstance(value, list | tuple):
        for each in value:
            yield from _texts(each, place)
    elif isinstance(value, str) and "{" in value:
        yield place, value


def lacking_terms(book: Rulebook, is_ours: Callable[[Place], bool]) -> Iterator[Problem]:
    """Our text would be printed with braces in it. In the user's, braces may be meant."""
    used = {term for place, text in _texts(plain(book)) if is_ours(place) for term in terms_in(text)}
    known = {*book.terms, *stat_names(book), *SHARED_STATS}
    if lacking := sorted({*SHARED_TERMS, *used} - known):
        mend = f'Add each to [terms], as in {lacking[0]} = "...", or to a stat’s stands_for.'
        yield ("terms",), f"the built-in text needs words for {', '.join(lacking)}. {mend}"


def rolls_in_text(world: World, shelf: Shelf, is_ours: Callable[[Place], bool]) -> Iterator[Problem]:
    for place, text in _texts(plain(world)):
        if not is_ours(place):
            try:
                expand(text, Stream(), shelf.find)
            except HackpressError as error:
                yield place, str(error)


def loose_references(book: Rulebook, world: World) -> Iterator[Problem]:
    """Names that may dangle in our files, once a hack removes what they name, but are typos in a user's."""
    gear = {"unarmed", *book.gear, *(tag for each in book.gear.values() for tag in each.tags)}
    for section, rules in (("classes", book.classes), ("specialties", book.specialties)):
        for key, rule in rules.items():
            yield from _unknown((section, key, "weapons"), "gear or tag", rule.weapons or (), sorted(gear))
            yield from _unknown((section, key, "armor"), "gear or tag", rule.armor or (), sorted(gear))
            yield from _unknown((section, key, "tools"), "gear", rule.tools, book.gear)
    for key, feature in book.features.items():
        yield from _unknown(("features", key, "classes"), "class", feature.classes, book.classes)
        yield from _unknown(("features", key, "replaces"), "feature", feature.replaces, book.features)
    habitats = book.encounters.habitats
    for key, creature in world.creatures.items():
        place = ("creatures", key)
        yield from _unknown((*place, "habitats"), "habitat", creature.habitats, habitats)
        yield from _unknown((*place, "wears"), "gear", creature.wears, book.gear)
        saves = [special.save for special in creature.specials]
        yield from _unknown((*place, "specials"), "stat", saves, stat_names(book))
        for name, rolled, most in (
            ("hd", creature.hd, _MOST_HD),
            ("number", creature.number, _MOST_APPEARING),
        ):
            if dice(rolled).high < 1 or dice(rolled).high > most:
                yield (*place, name), f"'{rolled}' must come to between 1 and {most:,}."
    for key, theme in world.themes.items():
        yield from _unknown(("themes", key, "habitats"), "habitat", theme.habitats, habitats)
        yield from _unknown(("themes", key, "creatures"), "creature", theme.creatures, world.creatures)
