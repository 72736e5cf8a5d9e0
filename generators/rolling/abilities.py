"""Features, talents, specialties and spells."""

from collections import Counter
from collections.abc import Collection, Iterable

from msgspec.structs import replace

from ..chance import Stream, dice
from ..mechanics.training import specialty_rule
from ..model.character import Feature, Specialty, Spell
from ..model.rulebook import Rulebook, SpellRule
from ..model.saved_rules import Casting, FeatureRule, by_rank
from ..words import slug


def make_feature(key: str, rule: FeatureRule, *, free: bool = False) -> Feature:
    return Feature(id=key, name=rule.name, text=rule.text, group="" if free else rule.group)


def class_features(rulebook: Rulebook, class_id: str | None) -> tuple[Feature, ...]:
    """A feature that names no class and no group is everyone's."""
    return tuple(
        make_feature(key, rule, free=True)
        for key, rule in rulebook.features.items()
        if class_id in rule.classes or not (rule.classes or rule.group)
    )


def named_features(rulebook: Rulebook, names: str) -> tuple[Feature, ...]:
    """The skills in a career's cell. One that the rules don't know is kept as a name."""
    found = []
    for name in filter(None, map(str.strip, names.split(","))):
        key = name if name in rulebook.features else slug(name)
        if key not in rulebook.features:
            key = next((each for each, rule in rulebook.features.items() if slug(rule.name) == key), key)
        rule = rulebook.features.get(key, FeatureRule(name=name, text=""))
        found.append(replace(make_feature(key, rule), group="career"))
    return tuple(found)


def take_talent(
    rulebook: Rulebook, had: tuple[Feature, ...], stream: Stream
) -> tuple[tuple[Feature, ...], str]:
    """One more stunt or skill, and its name."""
    if not rulebook.making.talents:
        return had, ""
    known = {each.id for each in had}
    # The whole list is shuffled, so that what a character has changes the pick only if it is the pick.
    group = stream.pick(rulebook.making.talents)
    order = stream.shuffled(
        key for key, rule in rulebook.features.items() if rule.group in rulebook.making.talents
    )
    for key in sorted(order, key=lambda key: rulebook.features[key].group != group):
        rule = rulebook.features[key]
        if key not in known:
            return (*had, make_feature(key, rule)), rule.name
        if rule.repeatable:
            return tuple(replace(each, times=each.times + (each.id == key)) for each in had), rule.name
    return had, ""


def choose_specialties(rulebook: Rulebook, stats: dict[str, int], stream: Stream) -> tuple[Specialty, ...]:
    """They lean to the best attributes, and none rules out another."""
    ranked = sorted(stats, key=lambda stat: -stats[stat])
    lean = {stat: 0.5**place for place, stat in enumerate(ranked)}
    left = dict(rulebook.specialties)
    chosen: list[Specialty] = []
    while left and len(chosen) < rulebook.training.start:
        counts = Counter(rule.stat for rule in left.values())
        key = stream.weighted(list(left), [lean[rule.stat] / counts[rule.stat] for rule in left.values()])
        rule = left.pop(key)
        chosen.append(Specialty(name=rule.name, stat=rule.stat))
        lean[rule.stat] /= 4
        left = {
            other: each
            for other, each in left.items()
            if other not in rule.excludes and key not in each.excludes
        }
    return tuple(chosen)


def choose_calling(
    rulebook: Rulebook, specialties: tuple[Specialty, ...], stream: Stream, used: set[str]
) -> str:
    """One that matches the first specialty, unless the party has those already."""
    callings = [
        calling
        for each in specialties
        for calling in stream.shuffled(specialty_rule(rulebook, each).callings)
    ]
    calling = next((each for each in callings if each not in used), callings[0] if callings else "")
    used.add(calling)
    return calling


def _learn(
    rules: Iterable[SpellRule], known: list[Spell], levels: Collection[int], stream: Stream, number: int = 1
) -> None:
    """Add unknown spells of these levels. Spells without a level are open to all."""
    have = {(spell.name, spell.level) for spell in known}
    choices = [
        rule
        for rule in rules
        if (rule.level is None or rule.level in levels) and (rule.name, rule.level) not in have
    ]
    known += [
        Spell(name=each.name, level=each.level, text=each.text) for each in stream.shuffled(choices)[:number]
    ]


def _in_order(spells: list[Spell]) -> tuple[Spell, ...]:
    return tuple(sorted(spells, key=lambda spell: spell.level or 0))


def starting_spells(rulebook: Rulebook, casting: Casting | None, stream: Stream) -> tuple[Spell, ...]:
    if casting is None:
        return ()
    spells, size = rulebook.spells.get(casting.spells, {}).values(), dice(casting.book).roll(stream)
    known: list[Spell] = []
    _learn(spells, known, [1], stream, max(0, min(1, size)))
    _learn(spells, known, range(1, casting.book_levels + 1), stream, max(0, size - len(known)))
    return _in_order(known)


def spells_at_level(
    rulebook: Rulebook, casting: Casting | None, had: tuple[Spell, ...], level: int, stream: Stream
) -> tuple[Spell, ...]:
    """A spell more, and one of every spell level that now has a slot."""
    if casting is None:
        return had
    spells, known = rulebook.spells.get(casting.spells, {}).values(), list(had)
    castable = [rank for rank, slots in enumerate(by_rank(casting.slots, level, ()), 1) if slots]
    for rank in castable:
        if not any(spell.level in (rank, None) for spell in known):
            _learn(spells, known, [rank], stream)
    wanted = casting.per_level - (len(known) - len(had))
    for levels in (castable[-2:], range(1, max([casting.book_levels, *castable]) + 1)):
        before = len(known)
        _learn(spells, known, levels, stream, max(0, wanted))
        wanted -= len(known) - before
    return _in_order(known)


def specialty_spells(
    rulebook: Rulebook, specialties: tuple[Specialty, ...], had: tuple[Spell, ...], stream: Stream
) -> tuple[Spell, ...]:
    """An effect for each level of each specialty that grants them."""
    known = list(had)
    for specialty in specialties:
        effects = rulebook.spells.get(specialty_rule(rulebook, specialty).spells, {}).values()
        names = {effect.name for effect in effects}
        for level in range(1, min(specialty.level, rulebook.training.most) + 1):
            if names and not any(spell.level == level and spell.name in names for spell in known):
                _learn(effects, known, [level], stream)
    return _in_order(known)
