"""Keeping creatures and other results out of a roll: --without and --avoid."""

from collections.abc import Iterable

from ..model.character import Character
from ..model.document import Document
from ..model.encounter import Encounter, LootItem
from ..model.walk import find_all
from ..names import as_tuple
from ..rolling.creatures import find_creature
from ..rules import Rules
from .options import Option

WITHOUT = Option(
    "without",
    str,
    "Never this creature. Repeatable.",
    metavar="ID",
    repeatable=True,
    offers=lambda rules: rules.world.creatures,
)
AVOID = Option(
    "avoid",
    str,
    "None of what this saved file holds, while others fit. Repeatable.",
    metavar="FILE.json",
    repeatable=True,
    not_empty=True,
    reads="documents",
    form_help="Repeat nothing from this earlier roll, as far as can be.",
)

Avoid = Document | Iterable[Document]


def as_documents(avoid: Avoid) -> tuple[Document, ...]:
    return (avoid,) if isinstance(avoid, Document) else tuple(avoid)


def creature_ids(rules: Rules, names: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(find_creature(rules, name) for name in as_tuple(names)))


def encounter_names(documents: tuple[Document, ...]) -> tuple[str, ...]:
    """Return the id of each creature, and the title of each other encounter, in these documents."""
    return tuple(dict.fromkeys(name for each in find_all(documents, Encounter) for name in each.names))


def loot_names(documents: tuple[Document, ...]) -> set[str]:
    return {each.name for each in find_all(documents, LootItem)}


def characters_in(documents: tuple[Document, ...]) -> tuple[Character, ...]:
    return tuple(find_all(documents, Character))
