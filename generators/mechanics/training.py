"""The rules of a specialty, and which gear a class is trained to use."""

from ..model.character import Specialty
from ..model.saved_rules import CharacterClass, Gear, SavedRules, SpecialtyRule, allows_gear
from ..words import slug


def specialty_rule(rules: SavedRules, specialty: Specialty) -> SpecialtyRule:
    """Return a specialty's rule. One that a GM made up has its bonus and nothing else."""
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
