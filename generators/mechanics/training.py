"""What a class or a specialty has to do with a piece of gear."""

from ..model.character import Specialty
from ..model.saved_rules import CharacterClass, Gear, SavedRules, SpecialtyRule, allows_gear
from ..words import slug


def specialty_rule(rules: SavedRules, specialty: Specialty) -> SpecialtyRule:
    """A specialty that a GM made up has its bonus and nothing else."""
    for rule in rules.specialties.values():
        if rule.name == specialty.name:
            return rule
    return rules.specialties.get(
        slug(specialty.name), SpecialtyRule(name=specialty.name, stat=specialty.stat)
    )


def is_trained(character_class: CharacterClass | None, gear_id: str, gear: Gear) -> bool:
    if character_class is None or gear.kind == "gear":
        return True
    return allows_gear(
        gear_id, gear.tags, character_class.weapons if gear.kind == "weapon" else character_class.armor
    )
