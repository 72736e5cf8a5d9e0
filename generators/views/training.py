"""What a class or a specialty has to do with a piece of gear."""

from ..results.character import Specialty
from ..rules.book import Book, CharacterClass, Gear, SpecialtyRule, matches
from ..words import slug


def rule_for(book: Book, specialty: Specialty) -> SpecialtyRule:
    """A specialty that a GM made up has its bonus and nothing else."""
    for rule in book.specialties.values():
        if rule.name == specialty.name:
            return rule
    return book.specialties.get(slug(specialty.name), SpecialtyRule(name=specialty.name, stat=specialty.stat))


def is_trained(trade: CharacterClass | None, gear_id: str, gear: Gear) -> bool:
    if trade is None or gear.kind == "gear":
        return True
    return matches(gear_id, gear.tags, trade.weapons if gear.kind == "weapon" else trade.armor)
