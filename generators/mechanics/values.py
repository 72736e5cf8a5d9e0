"""A character's numbers as stats, levels and features change them."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping

from msgspec.structs import replace

from .. import limits
from ..chance import Stream, dice
from ..chance.formula import change_in, filled
from ..dice_ladder import LADDER, count_and_sides, stepped
from ..model.character import Character, Feature, Values
from ..model.saved_rules import SavedRules
from ..validation import DieText
from .health import health_of
from .marks import Track, boxed_track, die_steps

# What `adds` and `steps` may name, besides stats and the game's own values.
COUNTED_VALUES = ("hp", "wounds", "magic_points")
GEAR_VALUES = ("damage", "armor")  # These are added when attacks and armor are worked out.
DIE_VALUES = ("damage", "unarmed", "vitality_die")


def numbers_of(stats: Mapping[str, int], level: int) -> dict[str, int]:
    """Return what the names in a formula stand for."""
    return {"level": level, **stats}


def starting_values(
    rules: SavedRules, class_id: str | None, stats: Mapping[str, int], stream: Stream
) -> Values:
    """Return the values at level 1, before any feature changes them."""
    numbers = numbers_of(stats, 1)
    values = health_of(rules).starting_values(class_id, numbers, stream)
    if not rules.values:
        return values
    return replace(
        values,
        numbers={
            key: dice(filled(each.start, numbers)).roll(stream)
            for key, each in rules.values.items()
            if each.start
        },
        usage_dice={key: each.usage_die for key, each in rules.values.items() if each.usage_die},
    )


def following(rules: SavedRules, new: Character, old: Character) -> Character:
    """Return `new` with its values moved as far as its stats and level have, so a GM's adjustment stays."""
    before, after = numbers_of(new.stats | old.stats, old.level), numbers_of(old.stats | new.stats, new.level)
    values = health_of(rules).follow_stats(new.class_, new.values, before, after)
    if values.numbers:
        starts = {key: each.start for key, each in rules.values.items() if each.start}
        numbers = {
            key: number + change_in(starts.get(key, "0"), before, after)
            for key, number in values.numbers.items()
        }
        values = replace(values, numbers=numbers)
    return replace(new, values=values)


def changed(
    rules: SavedRules, old: Character, adds: Mapping[str, int], steps: Mapping[str, int]
) -> Character:
    """Return the character with numbers added to and dice made larger. What they lack is passed over."""
    if not (adds or steps):
        return old
    stats = {stat: max(0, value + adds.get(stat, 0)) for stat, value in old.stats.items()}
    new = following(rules, replace(old, stats=stats), old)
    values = new.values
    own: dict[str, object] = {
        name: max(1, number + adds[name])
        for name in COUNTED_VALUES
        if name in adds and (number := getattr(values, name)) is not None
    }
    own |= {
        name: type(die)(stepped(die, steps[name]))
        for name in DIE_VALUES
        if name in steps and (die := getattr(values, name))
    }
    own["numbers"] = {key: number + adds.get(key, 0) for key, number in values.numbers.items()}
    own["usage_dice"] = {
        key: DieText(stepped(die, steps.get(key, 0))) for key, die in values.usage_dice.items()
    }
    return replace(new, values=replace(values, **own))


def with_features(rules: SavedRules, old: Character, features: Iterable[Feature]) -> Character:
    """Return the character with these features in place of the old, and with the numbers that they give."""
    new = replace(old, features=tuple(features))
    if not any(
        (rule := rules.features.get(each.id)) and (rule.adds or rule.steps)
        for each in (*new.features, *old.features)
    ):
        return new
    (adds, steps), (old_adds, old_steps) = (_given_by_features(rules, each) for each in (new, old))
    adds.subtract(old_adds)
    moves = {
        name: _sizes_moved(rules, old, name, old_steps[name], steps[name]) for name in {*steps, *old_steps}
    }
    return changed(
        rules, new, *({key: number for key, number in each.items() if number} for each in (adds, moves))
    )


def _given_by_features(rules: SavedRules, character: Character) -> tuple[Counter[str], Counter[str]]:
    """Return what a character's features add, and their steps, in all."""
    adds: Counter[str] = Counter()
    steps: Counter[str] = Counter()
    for feature in character.features:
        if rule := rules.features.get(feature.id):
            adds.update({key: feature.times * number for key, number in rule.adds.items()})
            steps.update({key: feature.times * number for key, number in rule.steps.items()})
    return adds, steps


def _sizes_moved(rules: SavedRules, character: Character, name: str, before: int, after: int) -> int:
    """Return how far a die moves as its steps change. A step past the ladder's end is not given back."""
    first = (
        rules.values[name].usage_die
        if name in rules.values
        else getattr(rules.class_of(character.class_), name, None)
    )
    if not (name in (*rules.values, *DIE_VALUES) and first and dice(first).pools):
        return after - before
    if (sides := count_and_sides(first)[1]) not in LADDER:
        return after - before
    by_level = sum(row.steps.get(name, 0) for row in rules.advancing.table[: character.level - 1])
    was, now = (
        min(max(LADDER.index(sides) + by_level + each, 0), len(LADDER) - 1) for each in (before, after)
    )
    return now - was


def added_by_features(rules: SavedRules, character: Character, name: str) -> int:
    return sum(
        rules.features[each.id].adds.get(name, 0) * each.times
        for each in character.features
        if each.id in rules.features
    )


def values_at_level(rules: SavedRules, character: Character, stream_at: Callable[[int], Stream]) -> Values:
    """Roll a character's values anew for the stats, level and features that they have now."""
    health, stats, table = health_of(rules), character.stats, rules.advancing.table
    new = replace(
        character, level=1, features=(), values=starting_values(rules, character.class_, stats, stream_at(1))
    )
    for level in range(2, min(character.level, limits.MAX_DICE) + 1):
        values = health.gain_level(new.class_, new.values, numbers_of(stats, level), stream_at(level))[0]
        new = following(rules, replace(new, level=level, values=values), new)
        for row in table[level - 2 : level - 1]:
            new = changed(rules, new, row.adds, row.steps)
    new = with_features(rules, new, character.features)
    return following(rules, replace(new, stats=stats), new).values  # The stats have their gains already.


def describe_changes(rules: SavedRules, old: Values, new: Values) -> list[str]:
    """Return in words how the values differ."""
    named: list[tuple[str, object, object]] = [
        (rules.words.damage, old.damage, new.damage),
        (rules.words.unarmed, old.unarmed, new.unarmed),
    ]
    before, after = ({**each.numbers, **each.usage_dice} for each in (old, new))
    named += [(rule.name, before.get(key), after.get(key)) for key, rule in rules.values.items()]
    own = [f"{name} {was} to {now}" for name, was, now in named if was != now]
    return health_of(rules).describe_changes(old, new) + own


def own_tracks(rules: SavedRules, values: Values) -> list[tuple[str, Track]]:
    """Return the sheet's lines for the game's own values, each with its path in the character."""
    tracks = []
    for key, rule in rules.values.items():
        if rule.usage_die:
            die = values.usage_dice.get(key)
            track = Track(rule.name, die, die_steps(die or stepped(rule.usage_die, 1)), f"value-{key}")
        else:
            number = values.numbers.get(key)
            track = boxed_track(rule.name, number, number, f"value-{key}")
            if not rule.tracked:
                track = track._replace(marks=None)
        tracks.append((f"values.{'usage_dice' if rule.usage_die else 'numbers'}.{key}", track))
    return tracks
