"""The gear that a character's class, specialties and features are of no use without."""

from collections.abc import Iterable
from typing import NamedTuple

from ..mechanics.training import specialty_rule
from ..model.character import Character, Item
from ..model.rulebook import Rulebook
from ..model.saved_rules import Gear, is_any_of


class Need(NamedTuple):
    words: tuple[str, ...]  # Ids, tags or kinds, of which any will do.
    number: int = 1

    def lacking(self, owned: Iterable[tuple[Item, Gear]]) -> int:
        return max(
            0,
            self.number - sum(item.quantity for item, gear in owned if is_any_of(item.id, gear, self.words)),
        )


def needs_of_features(rulebook: Rulebook, character: Character) -> list[Need]:
    features = (rulebook.features.get(each.id) for each in character.features)
    return [Need(rule.gear) for rule in features if rule and rule.gear]


def needs_of(rulebook: Rulebook, character: Character) -> list[Need]:
    specialties = [specialty_rule(rulebook, each) for each in character.specialties]
    tools = [*rulebook.class_of(character.class_).tools, *(key for each in specialties for key in each.tools)]
    needs = [
        *(Need((key,)) for key in tools),
        *(Need(each.weapons, 2 if each.paired else 1) for each in specialties if each.weapons),
        # Only a specialty in defense needs its armor. To any other, that is a preference.
        *(
            Need(each.armor)
            for each in specialties
            if each.armor and each.stat == rulebook.health.wounds_stat
        ),
        *needs_of_features(rulebook, character),
    ]
    return list(dict.fromkeys(needs))
