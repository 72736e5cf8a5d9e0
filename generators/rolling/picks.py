"""Origins, and the features that are picked from lists: talents, backgrounds, gifts and the like."""

from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from ..chance import Stream
from ..mechanics.gear import gear_of
from ..mechanics.training import is_trained
from ..mechanics.values import with_features
from ..model.character import Character, Feature
from ..model.rulebook import Rulebook
from ..model.saved_rules import FeatureRule, Pick, is_any_of
from .abilities import granted_spells, make_feature

_MAX_GRANTS = 200  # Repeatable features could grant each other for ever.


def roll_origin(rulebook: Rulebook, stream: Stream, chosen: Sequence[str] = ()) -> str:
    """Return an origin, and the one that most of the `chosen` features belong to."""
    counts = Counter(origin for key in chosen for origin in rulebook.features[key].origins)
    most = max((counts[key] for key in rulebook.origins), default=0)
    return stream.pick([key for key in rulebook.origins if counts[key] == most] or [""])


def picks_at(rulebook: Rulebook, character: Character, level: int) -> dict[str, Pick]:
    """Return the picks that a character makes at a level, by their group."""
    return {
        group: pick
        for group, pick in rulebook.picks.items()
        if pick.count and level in pick.levels
        if (not pick.classes or character.class_ in pick.classes)
        and (not pick.origins or character.origin in pick.origins)
    }


def _could_use(rulebook: Rulebook, character: Character, rule: FeatureRule) -> bool:
    """A character who is being made has no gear yet, and will get what their features need."""
    if character.gear:
        return any(is_any_of(item.id, gear_of(rulebook, item), rule.gear) for item in character.gear)
    character_class = rulebook.class_of(character.class_)
    return any(
        is_any_of(key, gear, rule.gear) and is_trained(character_class, key, gear)
        for key, gear in rulebook.gear.items()
    )


def is_open(rulebook: Rulebook, character: Character, key: str, *, by_choice: bool = False) -> bool:
    """Return whether the character may take a feature. A player may choose one without its gear."""
    rule, held = rulebook.features[key], [each.id for each in character.features]
    if (key in held and not rule.repeatable) or (
        rule.only_classes and character.class_ not in rule.only_classes
    ):
        return False
    if rule.requires and set(rule.requires).isdisjoint(held):
        return False
    pick = rulebook.picks.get(rule.group, Pick(name=""))
    of_group = [
        rulebook.features[each]
        for each in held
        if each in rulebook.features and rulebook.features[each].group == rule.group
    ]
    if rule.unique and sum(each.unique for each in of_group) >= pick.most_unique:
        return False
    if rule.origins and character.origin not in rule.origins and not pick.from_origin:
        return False
    return by_choice or not rule.gear or _could_use(rulebook, character, rule)


def _with_feature(rulebook: Rulebook, character: Character, key: str) -> Character:
    features = character.features
    if key in [each.id for each in features]:
        features = tuple(replace(each, times=each.times + 1) if each.id == key else each for each in features)
    else:
        features = (*features, make_feature(key, rulebook.features[key]))
    return with_features(rulebook, character, features)


def _take_one(
    rulebook: Rulebook, character: Character, keys: list[str], chosen: list[str]
) -> tuple[Character, str]:
    """Take the first of `keys` that is open. What is `chosen` comes first, and leaves its list."""
    key = next(
        (key for key in chosen if key in keys and is_open(rulebook, character, key, by_choice=True)), ""
    )
    if key:
        chosen.remove(key)
    key = key or next((key for key in keys if is_open(rulebook, character, key)), "")
    return (_with_feature(rulebook, character, key), key) if key else (character, "")


def _shuffled(rulebook: Rulebook, groups: Iterable[str], stream: Stream) -> list[str]:
    """The whole list is shuffled, so that what a character has changes the pick only if it is the pick."""
    return stream.shuffled(key for key, rule in rulebook.features.items() if rule.group in groups)


def take_talent(rulebook: Rulebook, character: Character, stream: Stream, chosen: list[str]) -> Character:
    """Return the character with one more feature of any group in `making.talents`."""
    groups, held = rulebook.making.talents, {each.id for each in character.features}
    preferred_group = stream.pick(groups)
    keys = sorted(
        _shuffled(rulebook, groups, stream), key=lambda key: rulebook.features[key].group != preferred_group
    )
    # A career may have given what was chosen.
    chosen[:] = [
        key for key in chosen if key not in keys or key not in held or rulebook.features[key].repeatable
    ]
    return _take_one(rulebook, character, keys, chosen)[0]


def take_pick(
    rulebook: Rulebook, character: Character, group: str, stream: Stream, chosen: list[str]
) -> Character:
    """Return the character with a pick's features: first the origin's share, then any."""
    pick = rulebook.picks[group]
    for place in range(pick.count):
        keys = _shuffled(rulebook, [group], stream)
        if place < pick.from_origin:
            keys = [key for key in keys if character.origin in rulebook.features[key].origins]
        # A roll must not use up the one unique feature while a chosen one waits.
        if any(rulebook.features[key].unique and rulebook.features[key].group == group for key in chosen):
            keys = [key for key in keys if key in chosen or not rulebook.features[key].unique]
        character = _take_one(rulebook, character, keys, chosen)[0]
    return character


def _grants(rulebook: Rulebook, features: Iterable[Feature]) -> tuple[Counter[str], int]:
    """Return how many features of each group, and how many spells, these features give."""
    groups: Counter[str] = Counter()
    spells = 0
    for feature in features:
        if rule := rulebook.features.get(feature.id):
            spells += rule.spells * feature.times
            if rule.grants:
                groups.update({group: count * feature.times for group, count in rule.grants.items()})
    return groups, spells


def with_grants(
    rulebook: Rulebook,
    new: Character,
    before: Sequence[Feature],
    stream: Stream,
    chosen: list[str] | None = None,
) -> Character:
    """Return the character with the features that their new ones grant, and without those of lost ones."""
    settled = _grants(rulebook, before)[0]
    for _ in range(_MAX_GRANTS):
        owed = _grants(rulebook, new.features)[0]
        group = next((group for group in (*owed, *settled) if owed[group] != settled[group]), None)
        if group is None:
            break
        if owed[group] > settled[group]:
            settled[group] += 1
            new = _take_one(rulebook, new, _shuffled(rulebook, [group], stream), chosen or [])[0]
        else:
            settled[group] -= 1
            last = [each for each in new.features if each.group == group][-1:]
            new = with_features(rulebook, new, [each for each in new.features if each not in last])
    return new


def spells_owed(rulebook: Rulebook, features: Iterable[Feature]) -> int:
    return _grants(rulebook, features)[1]


def with_changed_features(
    rulebook: Rulebook, old: Character, features: Iterable[Feature], stream: Stream
) -> Character:
    """Return the character with other features, and with the numbers, features and spells that follow."""
    new = with_grants(rulebook, with_features(rulebook, old, features), old.features, stream)
    more = spells_owed(rulebook, new.features) - spells_owed(rulebook, old.features)
    return replace(new, spells=granted_spells(rulebook, new, more, stream))
