"""Listing what the rules offer. With `class_ids`, it is only what one of those classes may take."""

from collections.abc import Collection, Iterator

from msgspec.structs import replace

from ...chance import Stream, dice
from ...mechanics.training import is_trained
from ...model.catalog import CatalogEntry
from ...model.rulebook import Creature
from ...model.saved_rules import FeatureRule, Gear, SpecialtyRule
from ...reader.nesting import unrolled
from ...rolling.abilities import named_features
from ...rolling.creatures import hd_gap, lives_in
from ...rolling.details import background_rows
from ...rolling.items import base_gear
from ...rolling.scene import Scene
from ...rules import Rules
from ...slots import fill
from ...views.handout import price_groups, price_order
from ...words import plural_of, upper_first


def _worded(rules: Rules, text: str) -> str:
    """Return a table's cell in the variant's terms. Its dice are left for the reader to roll."""
    return rules.expand_text(unrolled(text), Stream())


def _title(key: str) -> str:
    return upper_first(key.replace("-", " "))


def spells(rules: Rules, class_ids: Collection[str] = ()) -> Iterator[CatalogEntry]:
    rulebook = rules.rulebook
    for list_id, spell_list in rulebook.spells.items():
        casters = {
            key: each.name
            for key, each in rulebook.classes.items()
            if each.casting and each.casting.spells == list_id
        }
        specialties = [each.name for each in rulebook.specialties.values() if each.spells == list_id]
        if class_ids and not specialties and casters.keys().isdisjoint(class_ids):
            continue
        group = _title(list_id)
        stats = {
            each.casting.stat for key, each in rulebook.classes.items() if each.casting and key in casters
        }
        stat = stats.pop() if len(stats) == 1 else ""
        users = tuple(name for name in (*casters.values(), *specialties) if name != group)
        for key, spell in sorted(spell_list.items(), key=lambda pair: (pair[1].level or 0, pair[1].name)):
            yield CatalogEntry(
                name=spell.name,
                id=key,
                group=group,
                users=users,
                level=spell.level,
                text=spell.text,
                stat=stat,
            )


def _feature(key: str, rule: FeatureRule, group: str) -> CatalogEntry:
    return CatalogEntry(name=rule.name, id=key, group=group, text=rule.text, uses=rule.uses)


def specialty_text(rules: Rules, rule: SpecialtyRule) -> str:
    words = rules.rulebook.words
    text = fill(words.bonus_per_level, bonus=f"{rule.stat} +{rules.rulebook.training.bonus}")
    return f"{fill(words.specialty_covers, bonus=text, covers=rule.text) if rule.text else text}."


def talents(rules: Rules, class_ids: Collection[str] = ()) -> Iterator[CatalogEntry]:
    """Yield what comes with a class, then what anyone may take."""
    rulebook = rules.rulebook
    features = rulebook.features.items()
    yield from (
        _feature(key, rule, rulebook.words.everyone)
        for key, rule in features
        if not (rule.classes or rule.group)
    )
    for class_id, owner in rulebook.classes.items():
        if not class_ids or class_id in class_ids:
            yield from (_feature(key, rule, owner.name) for key, rule in features if class_id in rule.classes)
    by_name = sorted(features, key=lambda pair: pair[1].name.casefold())
    for group in dict.fromkeys(
        (*rulebook.making.talents, *(rule.group for _, rule in features if rule.group))
    ):
        for key, rule in by_name:
            if rule.group == group and (group in rulebook.making.talents or not rule.classes):
                yield _feature(
                    key,
                    rule,
                    rulebook.picks[group].name if group in rulebook.picks else plural_of(_title(group)),
                )
    for stat, about in rulebook.stats.items():
        for key, specialty in rulebook.specialties.items():
            if specialty.stat == stat:
                text = specialty_text(rules, specialty)
                if rivals := [
                    rulebook.specialties[each].name
                    for each in specialty.excludes
                    if each in rulebook.specialties
                ]:
                    text += " " + fill(rulebook.words.not_with, names=", ".join(rivals))
                group = fill(rulebook.words.stat_specialties, stat=about.name or stat)
                yield CatalogEntry(name=specialty.name, id=key, group=group, stat=stat, text=text)


def backgrounds(rules: Rules, class_ids: Collection[str] = ()) -> Iterator[CatalogEntry]:
    """Every class may take any of them. Those that are picked from a list come before those of a table."""
    rulebook = rules.rulebook
    for key, rule in rulebook.features.items():
        if rule.group == "background":
            origins = [rulebook.origins[each].name for each in rule.origins if each in rulebook.origins]
            yield _feature(key, rule, ", ".join(origins))
    entries = [
        CatalogEntry(
            name=_worded(rules, row.text),
            skills=tuple(each.name for each in named_features(rules.rulebook, row.cell("Skills"))),
            trapping=_worded(rules, row.cell("Trapping")),
        )
        for _, row in background_rows(rules)
    ]
    yield from sorted(dict.fromkeys(entries), key=lambda entry: entry.name.casefold())


def _may_use(rules: Rules, class_ids: Collection[str], key: str, gear: Gear) -> bool:
    return not class_ids or any(is_trained(rules.rulebook.classes[each], key, gear) for each in class_ids)


def gear(rules: Rules, class_ids: Collection[str] = ()) -> Iterator[CatalogEntry]:
    classes = rules.rulebook.classes
    price_list = sorted(rules.rulebook.gear.items(), key=lambda pair: price_order(pair[1]))
    for group, kinds in price_groups(rules.rulebook.words):
        for key, each in price_list:
            if each.kind in kinds and _may_use(rules, class_ids, key, each):
                trained = tuple(owner.name for owner in classes.values() if is_trained(owner, key, each))
                users = (
                    ()
                    if class_ids or len(trained) == len(classes)
                    else trained or (rules.rulebook.words.no_class,)
                )
                yield CatalogEntry(name=each.name, id=key, group=group, users=users, gear=each)


def items(rules: Rules, class_ids: Collection[str] = ()) -> Iterator[CatalogEntry]:
    entries = []
    for row in rules.tables.rows("magic-items"):
        base = base_gear(rules.rulebook, row)
        if base is None or _may_use(rules, class_ids, base, rules.rulebook.gear[base]):
            cells = (row.text, row.cell("Seen as"), row.cell("Looks"), row.cell("Effect"))
            name, seen_as, looks, effect = (_worded(rules, cell) for cell in cells)
            entries.append(CatalogEntry(name=name, seen_as=seen_as, looks=looks, text=effect))
    yield from sorted(dict.fromkeys(entries), key=lambda entry: entry.name.casefold().removeprefix("the "))


def _creature(rules: Rules, key: str, creature: Creature) -> CatalogEntry:
    specials = tuple(replace(each, text=unrolled(each.text)) for each in creature.specials)
    scene = Scene(rules.in_tone(), replace(creature, specials=specials), max(1, dice(creature.hd).low), 1, "")
    look, wants = (
        scene.expand_text(unrolled(texts[0]), Stream()) if texts else ""
        for texts in (scene.texts.looks, scene.texts.wants)
    )
    return CatalogEntry(
        name=creature.name,
        id=key,
        creature=replace(scene.bare_encounter(key, Stream()), look=look, wants=wants),
        hd=creature.hd,
        number=creature.number,
        habitats=creature.habitats,
    )


def creatures(
    rules: Rules, habitat: str | None = None, hd_range: range | None = None
) -> Iterator[CatalogEntry]:
    """Yield the bestiary from the weakest up."""
    bestiary = rules.world.creatures.items()
    for key, each in sorted(bestiary, key=lambda pair: (dice(pair[1].hd).low, pair[1].name.casefold())):
        if (habitat is None or lives_in(each, habitat)) and (hd_range is None or not hd_gap(each, hd_range)):
            yield _creature(rules, key, each)
