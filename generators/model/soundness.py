"""What a hand-edited file must still hold for its results to be printed and fought."""

from collections.abc import Iterator

from ..errors import Problem
from ..validation import missing_key, problem_at
from .document import Document
from .dungeon import Dungeon, dungeon_problems
from .encounter import missing_hd


def faults(document: Document) -> Iterator[Problem]:
    rules = document.rules
    named = {
        ("combat", "melee"): rules.combat.melee,
        ("combat", "missile"): rules.combat.missile,
        ("combat", "initiative"): rules.combat.initiative,
        ("load", "stat"): rules.load.stat,
        ("health", "wounds_stat"): rules.health.wounds_stat,
        ("health", "magic_stat"): rules.health.magic_stat,
    }
    for place, stat in named.items():
        if stat not in rules.stats and (stat or place[0] == "combat"):
            yield problem_at(
                ("rules", *place), f"there is no stat '{stat}'.", f"Choose from: {', '.join(rules.stats)}."
            )
    for key in ("characters", "party"):
        for index, character in enumerate(getattr(document, key, ())):
            for stat in rules.stats:
                if stat not in character.stats:
                    yield missing_key((key, index, "stats"), stat)
    for index, encounter in enumerate(getattr(document, "encounters", ())):
        yield from missing_hd(encounter, ("encounters", index))
    if isinstance(document, Dungeon):
        yield from dungeon_problems(document)
    if getattr(document, document.KIND, None) == () and not document.options.blank:
        yield problem_at((document.KIND,), "the list is empty, so there is nothing to print.")
