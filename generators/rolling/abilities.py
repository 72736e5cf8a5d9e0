"""Features, talents, specialties and spells."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence

from msgspec.structs import replace

from ..chance import Stream, dice
from ..mechanics.casting import CastingKind, casting_of
from ..mechanics.training import specialty_rule
from ..model.character import Character, Feature, Specialty, Spell
from ..model.mechanics_rules import Casting
from ..model.rulebook import Rulebook, SpellRule
from ..model.saved_rules import FeatureRule
from ..words import slug


def make_feature(key: str, rule: FeatureRule, *, free: bool = False) -> Feature:
    """Return a character's copy of a feature. A `free` one comes with the class and has no group."""
    return Feature(id=key, name=rule.name, text=rule.text, group="" if free else rule.group)


def make_spell(rule: SpellRule) -> Spell:
    return Spell(name=rule.name, level=rule.level, text=rule.text)


def origin_features(rulebook: Rulebook, origin: str) -> tuple[Feature, ...]:
    keys = rulebook.origins[origin].features if origin in rulebook.origins else ()
    return tuple(make_feature(key, rulebook.features[key]) for key in keys if key in rulebook.features)


def class_features(rulebook: Rulebook, class_id: str | None) -> tuple[Feature, ...]:
    """Return the features that a class gives. One that no class, group or origin claims is everyone's."""
    by_origin = {key for each in rulebook.origins.values() for key in each.features}
    return tuple(
        make_feature(key, rule, free=True)
        for key, rule in rulebook.features.items()
        if class_id in rule.classes or not (rule.classes or rule.group or key in by_origin)
    )


def named_features(rulebook: Rulebook, names: str) -> tuple[Feature, ...]:
    """Return the skills in a career's cell. One that the rules don't know is kept as a name."""
    skills = []
    for name in filter(None, map(str.strip, names.split(","))):
        key = name if name in rulebook.features else slug(name)
        if key not in rulebook.features:
            key = next((other for other, rule in rulebook.features.items() if slug(rule.name) == key), key)
        rule = rulebook.features.get(key, FeatureRule(name=name, text=""))
        skills.append(replace(make_feature(key, rule), group="career"))
    return tuple(skills)


def choose_specialties(
    rulebook: Rulebook,
    stats: dict[str, int],
    stream: Stream,
    wanted: Sequence[str] = (),
    is_affordable: Callable[[tuple[Specialty, ...]], bool] = bool,
) -> tuple[Specialty, ...]:
    """Return starting specialties that favor the best stats. None of them excludes another."""
    ranked = sorted(stats, key=lambda stat: -stats[stat])
    stat_weights = {stat: 0.5**rank for rank, stat in enumerate(ranked)}
    available = dict(rulebook.specialties)
    chosen: list[Specialty] = []
    while available and len(chosen) < rulebook.training.start:
        counts = Counter(rule.stat for rule in available.values())
        weights = [stat_weights[rule.stat] / counts[rule.stat] for rule in available.values()]
        key = wanted[len(chosen)] if len(chosen) < len(wanted) else stream.weighted(list(available), weights)
        rule = available.pop(key)
        specialty = Specialty(name=rule.name, stat=rule.stat)
        if chosen and len(chosen) >= len(wanted) and not is_affordable((*chosen, specialty)):
            continue
        chosen.append(specialty)
        stat_weights[rule.stat] /= 4
        available = {
            other: each
            for other, each in available.items()
            if other not in rule.excludes and key not in each.excludes
        }
    return tuple(chosen)


def choose_calling(
    rulebook: Rulebook, specialties: tuple[Specialty, ...], stream: Stream, used: set[str]
) -> str:
    """Return a calling of the first specialty, or of a later one if the party has `used` those."""
    callings = [
        calling
        for each in specialties
        for calling in stream.shuffled(specialty_rule(rulebook, each).callings)
    ]
    calling = next((each for each in callings if each not in used), callings[0] if callings else "")
    used.add(calling)
    return calling


def _learn_spells(
    rules: Iterable[SpellRule], known: list[Spell], levels: Collection[int], stream: Stream, number: int = 1
) -> None:
    """Add `number` new spells of these levels to `known`. A spell without a level suits any."""
    already_known = {(spell.name, spell.level) for spell in known}
    choices = [
        rule
        for rule in rules
        if (rule.level is None or rule.level in levels) and (rule.name, rule.level) not in already_known
    ]
    known += map(make_spell, stream.shuffled(choices)[:number])


def _learn_chosen(
    rules: Collection[SpellRule],
    known: list[Spell],
    levels: Collection[int],
    chosen: list[SpellRule] | None,
    number: int,
) -> None:
    """Move up to `number` of the chosen spells, of this list and these levels, into `known`."""
    if not chosen:
        return
    fitting = [each for each in chosen if each in rules and (each.level is None or each.level in levels)]
    for rule in fitting[: max(0, number)]:
        known.append(make_spell(rule))
        chosen.remove(rule)


def _sorted_by_level(spells: list[Spell]) -> tuple[Spell, ...]:
    return tuple(sorted(spells, key=lambda spell: spell.level or 0))


def starting_spells(
    rulebook: Rulebook, casting: Casting | None, stream: Stream, chosen: list[SpellRule] | None = None
) -> tuple[Spell, ...]:
    if casting is None:
        return ()
    listed = rulebook.spells.get(casting.spells, {})
    spells = [listed[key] for key in casting.first if key in listed] or listed.values()
    size = dice(casting.book).roll(stream)
    known: list[Spell] = []
    _learn_chosen(spells, known, range(1, casting.book_levels + 1), chosen, size)
    if not any(spell.level == 1 for spell in known):
        _learn_spells(spells, known, [1], stream, max(0, min(1, size - len(known))))
    _learn_spells(spells, known, range(1, casting.book_levels + 1), stream, max(0, size - len(known)))
    return _sorted_by_level(known)


def spells_at_level(
    rulebook: Rulebook,
    kind: CastingKind | None,
    old_spells: tuple[Spell, ...],
    level: int,
    stream: Stream,
    chosen: list[SpellRule] | None = None,
) -> tuple[Spell, ...]:
    """Return the spells with this level's new ones, and one of every spell level that can be cast."""
    if kind is None or not (kind.casting.per_level or kind.casting.slots):
        return old_spells
    casting = kind.casting
    spells = rulebook.spells.get(casting.spells, {}).values()
    known = list(old_spells)
    castable = [
        rank for rank in kind.spell_levels(level) if any(rule.level in (rank, None) for rule in spells)
    ]
    lacking = [rank for rank in castable if not any(spell.level in (rank, None) for spell in known)]
    room = max(casting.per_level, len(lacking))
    _learn_chosen(spells, known, range(1, max([casting.book_levels, *castable]) + 1), chosen, room)
    for spell_level in lacking:
        if len(known) - len(old_spells) < room and not any(
            spell.level in (spell_level, None) for spell in known
        ):
            _learn_spells(spells, known, [spell_level], stream)
    wanted = casting.per_level - (len(known) - len(old_spells))
    for levels in (castable[-2:], range(1, max([casting.book_levels, *castable]) + 1)):
        before = len(known)
        _learn_spells(spells, known, levels, stream, max(0, wanted))
        wanted -= len(known) - before
    return _sorted_by_level(known)


def granted_spells(
    rulebook: Rulebook,
    character: Character,
    number: int,
    stream: Stream,
    chosen: list[SpellRule] | None = None,
) -> tuple[Spell, ...]:
    """Return the spells with so many more that a feature gives, or without so many."""
    kind = casting_of(rulebook, character.class_)
    if number <= 0 or kind is None:
        return character.spells[:number] if number < 0 else character.spells
    spells, known = rulebook.spells.get(kind.casting.spells, {}).values(), list(character.spells)
    levels = range(1, kind.highest_spell_level(character.level) + 1)
    _learn_chosen(spells, known, levels, chosen, number)
    _learn_spells(spells, known, levels, stream, number - (len(known) - len(character.spells)))
    return _sorted_by_level(known)


def specialty_spells(
    rulebook: Rulebook,
    specialties: tuple[Specialty, ...],
    old_spells: tuple[Spell, ...],
    stream: Stream,
    chosen: list[SpellRule] | None = None,
) -> tuple[Spell, ...]:
    """Return the spells with an effect for each level of each specialty that grants them."""
    known = list(old_spells)
    for specialty in specialties:
        effects = rulebook.spells.get(specialty_rule(rulebook, specialty).spells, {}).values()
        names = {effect.name for effect in effects}
        for level in range(1, min(specialty.level, rulebook.training.most) + 1):
            if names and not any(spell.level == level and spell.name in names for spell in known):
                before = len(known)
                _learn_chosen(effects, known, [level], chosen, 1)
                _learn_spells(effects, known, [level], stream, 1 - (len(known) - before))
    return _sorted_by_level(known)
