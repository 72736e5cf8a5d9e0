"""What a hand-edited file must still hold for its results to be printed and fought."""

from collections.abc import Iterator

from ..shapes import Problem
from .document import Document
from .dungeon import Dungeon, dungeon_faults


def faults(document: Document) -> Iterator[Problem]:
    book = document.rules
    named = {
        ("combat", "melee"): book.combat.melee,
        ("combat", "missile"): book.combat.missile,
        ("combat", "initiative"): book.combat.initiative,
        ("load", "stat"): book.load.stat,
        ("health", "wounds_stat"): book.health.wounds_stat,
        ("health", "magic_stat"): book.health.magic_stat,
    }
    for place, stat in named.items():
        if stat not in book.stats and (stat or place[0] == "combat"):
            yield ("rules", *place), f"there is no stat '{stat}'. Choose from: {', '.join(book.stats)}."
    for key in ("characters", "party"):
        for index, character in enumerate(getattr(document, key, ())):
            for stat in book.stats:
                if stat not in character.stats:
                    yield (key, index, "stats"), f"'{stat}' is missing. Add it."
    for index, encounter in enumerate(getattr(document, "encounters", ())):
        if encounter.kind == "creature" and encounter.hd is None:
            yield ("encounters", index), "'hd' is missing. Add it, or make the kind 'text'."
    if isinstance(document, Dungeon):
        yield from dungeon_faults(document)
    if getattr(document, document.KIND, None) == () and not document.options.blank:
        yield (document.KIND,), "the list is empty, so there is nothing to print."
