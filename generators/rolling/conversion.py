"""Converting a saved character to rules that it was not rolled for."""

from msgspec.structs import replace

from .. import limits
from ..errors import HackpressError
from ..mechanics.training import specialty_rule
from ..mechanics.values import values_at_level
from ..model.character import Character, Feature, Values
from ..model.saved_rules import FeatureRule
from ..rules import Rules, SavedRules
from .abilities import class_features
from .advancement import streams_of

_SET_BY_CLASS = ("damage", "unarmed", "vitality_die")
_GROWN_BY_LEVEL = ("hp", "body_dice", "head_dice")
_VALUE_NAMES = (*_SET_BY_CLASS, *_GROWN_BY_LEVEL, "wounds", "magic_points")


def convert_character(character: Character, old: SavedRules, rules: Rules) -> Character:
    """Return the character under new rules. Only what they change is touched, so hand edits stay."""
    character = replace(
        character,
        values=_convert_values(character, old, rules.rulebook),
        features=_convert_features(character, old, rules),
    )
    return _drop_extra_specialties(character, old, rules)


def _convert_values(character: Character, old: SavedRules, new: SavedRules) -> Values:
    streams = streams_of(character)
    stats = dict.fromkeys((*old.stats, *new.stats), 0) | character.stats
    first = replace(character, stats=stats, level=1)
    old_values, new_values = (
        values_at_level(each, first, lambda _: streams("class", "health")) for each in (old, new)
    )
    missing = [
        name for name in _GROWN_BY_LEVEL if getattr(new_values, name) and not getattr(character.values, name)
    ]
    if missing:
        if character.level >= limits.MAX_DICE:
            cause = f"'{missing[0]}' is missing from its values, and level {character.level:,} is too high"
            raise HackpressError(f"{character.name}: {cause} to roll it for.", hint="Add it.")
        new_values = values_at_level(
            new,
            replace(first, level=character.level),
            lambda level: streams("class", "health", level) if level > 1 else streams("class", "health"),
        )
    changes = {}
    for name in _VALUE_NAMES:
        own, before, after = (getattr(each, name) for each in (character.values, old_values, new_values))
        is_dropped = before is not None and after is None
        if own is None or is_dropped or (name in _SET_BY_CLASS and own == before):
            changes[name] = after
    changes |= {
        name: getattr(new_values, name) | getattr(character.values, name)
        for name in ("numbers", "usage_dice")
    }
    return replace(character.values, **changes)


def _is_given_to(rule: FeatureRule | None, class_id: str | None) -> bool:
    return rule is not None and (class_id in rule.classes or not (rule.classes or rule.group))


def _convert_features(character: Character, old: SavedRules, rules: Rules) -> tuple[Feature, ...]:
    new = rules.rulebook
    class_id = character.class_
    # Saved rules leave out features without a mechanic, so those are new only if a new module names them.
    added_modules = [
        layer for layer in rules.layers if layer.id in rules.modules and layer.id not in old.modules
    ]
    named_by_modules = {
        key for layer in added_modules for file in layer.files for key in file.data.get("features", ())
    }
    gained = [
        each
        for each in class_features(new, class_id)
        if each.id in named_by_modules and not _is_given_to(old.features.get(each.id), class_id)
    ]
    lost = {key for each in gained for key in new.features[each.id].replaces}
    lost |= {
        key
        for key, rule in old.features.items()
        if added_modules
        and _is_given_to(rule, class_id)
        and not _is_given_to(new.features.get(key), class_id)
    }
    kept = []
    for each in character.features:
        if each.id not in lost or each.group:
            kept.append(each)
        elif each.times > 1 and each.id in new.features:
            # Only the class's free one goes, and not those taken as talents.
            kept.append(replace(each, times=each.times - 1, group=new.features[each.id].group))
    kept_ids = {each.id for each in kept}
    return (*kept, *(each for each in gained if each.id not in kept_ids))


def _drop_extra_specialties(character: Character, old: SavedRules, rules: Rules) -> Character:
    """Drop the last chosen and their effects, unless the GM has changed how many there are."""
    rulebook = rules.rulebook
    start = rulebook.training.start
    if not start < old.training.start == len(character.specialties):
        return character
    kept, dropped = character.specialties[:start], character.specialties[start:]
    dropped_lists = {specialty_rule(rulebook, each).spells for each in dropped}
    dropped_lists -= {specialty_rule(rulebook, each).spells for each in kept}
    lost = {spell.name for key in dropped_lists for spell in rulebook.spells.get(key, {}).values()}
    spells = tuple(spell for spell in character.spells if spell.name not in lost)
    return replace(character, specialties=kept, spells=spells)
