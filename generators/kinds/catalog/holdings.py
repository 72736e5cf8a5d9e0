"""Listing what one member of a party has, in the saved file's own words."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from ...mechanics.gear import gear_of, magic_bonus
from ...mechanics.training import specialty_rule
from ...model.catalog import CatalogEntry
from ...model.character import Character
from ...rules import Rules
from ...words import slug, upper_first
from . import offers


def _by_name(entries: Iterable[CatalogEntry]) -> dict[str, CatalogEntry]:
    return {slug(entry.name): entry for entry in entries}


def spells(rules: Rules, member: Character) -> Iterator[CatalogEntry]:
    texts = {slug(entry.name): entry.text for entry in offers.spells(rules)}
    known = rules.rulebook.classes.get(member.class_ or "")
    stat = known.casting.stat if known and known.casting else ""
    for spell in member.spells:
        yield CatalogEntry(
            name=spell.name,
            level=spell.level,
            text=spell.text or texts.get(slug(spell.name), ""),
            stat=stat,
            icon=spell.icon,
        )


def talents(rules: Rules, member: Character) -> Iterator[CatalogEntry]:
    for feature in member.features:
        rule = rules.rulebook.features.get(feature.id)
        text = feature.text or (rule.text if rule else "")
        yield CatalogEntry(
            name=feature.name, id=feature.id, text=text, uses=rule.uses * feature.times if rule else 0
        )
    for specialty in member.specialties:
        text = offers.specialty_text(
            rules, replace(specialty_rule(rules.rulebook, specialty), stat=specialty.stat)
        )
        yield CatalogEntry(name=specialty.name, stat=specialty.stat, level=specialty.level, text=text)


def backgrounds(rules: Rules, member: Character) -> Iterator[CatalogEntry]:
    if member.background:
        listed = _by_name(offers.backgrounds(rules))
        yield listed.get(slug(member.background), CatalogEntry(name=member.background))


def gear(rules: Rules, member: Character) -> Iterator[CatalogEntry]:
    for item in member.gear:
        remarks = [f"×{item.quantity:,}"] if item.quantity > 1 else []
        if bonus := magic_bonus(item):
            remarks.append(f"{rules.rulebook.words.enchanted} +{bonus}")
        if item.silver:
            remarks.append(rules.rulebook.words.silver)
        yield CatalogEntry(
            name=item.name,
            id=item.id,
            gear=gear_of(rules.rulebook, item),
            text=", ".join(remarks),
            icon=item.icon,
        )


def items(rules: Rules, member: Character) -> Iterator[CatalogEntry]:
    listed = _by_name(offers.items(rules))
    for item in member.gear:
        if item.text and item.magic:
            yield CatalogEntry(
                name=item.name, seen_as=item.seen_as, looks=item.looks, text=item.text, icon=item.icon
            )
        elif slug(item.name) in listed:
            yield listed[slug(item.name)]
        elif bonus := magic_bonus(item):
            yield CatalogEntry(
                name=item.name,
                text=f"{upper_first(rules.rulebook.words.enchanted)} +{bonus}. {item.note}".strip(),
            )
