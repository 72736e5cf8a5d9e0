"""A saved character under rules that it was not rolled for."""

from msgspec.structs import replace

from .. import limits
from ..errors import HackpressError
from ..mechanics import health_of
from ..mechanics.training import specialty_rule
from ..model.character import Character, Feature, Values
from ..model.saved_rules import FeatureRule
from ..rules import Rules, SavedRules
from .abilities import class_features
from .advancement import streams_of

_SET_BY_CLASS = ("damage", "unarmed", "vitality_die")
_GROWN = ("hp", "body_dice", "head_dice")
_NAMES = (*_SET_BY_CLASS, *_GROWN, "wounds", "magic_points")


def convert_character(character: Character, old: SavedRules, rules: Rules) -> Character:
    """Only what the change of rules is about changes, so hand edits stay."""
    character = replace(
        character, values=_values(character, old, rules.rulebook), features=_features(character, old, rules)
    )
    return _with_fewer_specialties(character, old, rules)


def _values(character: Character, old: SavedRules, new: SavedRules) -> Values:
    streams, health = streams_of(character), health_of(new)
    stats = dict.fromkeys((*old.stats, *new.stats), 0) | character.stats
    was = health_of(old).starting_values(character.class_, stats, streams("class", "health"))
    now = health.starting_values(character.class_, stats, streams("class", "health"))
    if lacking := [name for name in _GROWN if getattr(now, name) and not getattr(character.values, name)]:
        if character.level >= limits.DICE:
            cause = f"'{lacking[0]}' is missing from its values, and level {character.level:,} is too high"
            raise HackpressError(f"{character.name}: {cause} to roll it for. Add it.")
        for level in range(2, character.level + 1):
            now = health.gain_level(character.class_, now, streams("class", "health", level))[0]
    changes = {}
    for name in _NAMES:
        own, before, after = (getattr(each, name) for each in (character.values, was, now))
        is_dropped = before is not None and after is None
        if own is None or is_dropped or (name in _SET_BY_CLASS and own == before):
            changes[name] = after
    return replace(character.values, **changes)


def _gives(rule: FeatureRule | None, class_id: str | None) -> bool:
    return rule is not None and (class_id in rule.classes or not (rule.classes or rule.group))


def _features(character: Character, old: SavedRules, rules: Rules) -> tuple[Feature, ...]:
    new, class_id = rules.rulebook, character.class_
    # A saved book leaves out features without a mechanic, so those are new only if a new module names them.
    added = [layer for layer in rules.layers if layer.id in rules.modules and layer.id not in old.modules]
    named = {key for layer in added for file in layer.files for key in file.data.get("features", ())}
    gained = [
        each
        for each in class_features(new, class_id)
        if each.id in named and not _gives(old.features.get(each.id), class_id)
    ]
    lost = {key for each in gained for key in new.features[each.id].replaces} | {
        key
        for key, rule in old.features.items()
        if added and _gives(rule, class_id) and not _gives(new.features.get(key), class_id)
    }
    kept = []
    for each in character.features:
        if each.id not in lost or each.group:
            kept.append(each)
        elif each.times > 1 and each.id in new.features:
            # Only the class's free one goes, and not those taken as talents.
            kept.append(replace(each, times=each.times - 1, group=new.features[each.id].group))
    had = {each.id for each in kept}
    return (*kept, *(each for each in gained if each.id not in had))


def _with_fewer_specialties(character: Character, old: SavedRules, rules: Rules) -> Character:
    """The last chosen go, with their effects, unless the GM has changed how many there are."""
    rulebook, start = rules.rulebook, rules.rulebook.training.start
    if not start < old.training.start == len(character.specialties):
        return character
    kept, dropped = character.specialties[:start], character.specialties[start:]
    lists = {specialty_rule(rulebook, each).spells for each in dropped} - {
        specialty_rule(rulebook, each).spells for each in kept
    }
    lost = {spell.name for key in lists for spell in rulebook.spells.get(key, {}).values()}
    spells = tuple(spell for spell in character.spells if spell.name not in lost)
    return replace(character, specialties=kept, spells=spells)
