"""Several characters at once: pregens, a party, or newcomers to a saved one."""

import itertools
from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from .. import limits
from ..chance import Stream
from ..errors import OptionError, mention
from ..mechanics import advancement_of
from ..model.character import Character
from ..model.entry import Streams, entry_seed
from ..rules import Rules
from ..words import find_id
from .character import roll_character
from .choices import classes_that_may_choose
from .details import used_by
from .seeds import valid_text

_PARTY_SIZE = 4
# This many pregens in a row share no name or detail.
_PREGENS_WITHOUT_REPEATS = 24


def find_class(rules: Rules, name: str) -> str:
    """Return the id of the class with this name, id or alias."""
    classes = rules.rulebook.classes
    if not classes:
        hint = f"Leave out {mention('class')}."
        if origins := rules.rulebook.origins:
            hint += f" {mention('choose')} takes an origin: {', '.join(origins)}."
        raise OptionError(f"{rules.rulebook.name} has no classes.", hint=hint)
    ids_by_alias = {alias: key for key, each in classes.items() for alias in each.also}
    ids_by_alias |= {key: key for key in classes}
    ids_by_name = {each.name.casefold(): key for key, each in classes.items()}
    return ids_by_name.get(name.casefold()) or ids_by_alias[find_id("class", name, ids_by_alias)]


def expand_class_counts(rules: Rules, requests: Sequence[str]) -> list[str]:
    """Return a class id for each character asked for: `thief:3` is three thieves."""
    class_ids: list[str] = []
    for request in requests:
        subject = f"{mention('class')} {request}"
        name, colon, number = request.partition(":")
        if colon and not (number.strip().isdecimal() and len(number) < 10):
            raise OptionError(f"{subject}: after the colon goes a number, as in {name}:3.")
        count = int(number or 1)
        limits.check_range(f"The number in {subject}", count, 1, limits.MAX_COUNT - len(class_ids))
        class_ids += [find_class(rules, name.strip())] * count
    return class_ids


def stats_from_numbers(rules: Rules, numbers: Sequence[int] | None) -> dict[str, int] | None:
    if not numbers:
        return None
    stats = rules.rulebook.stats
    option = mention("stats")
    if len(numbers) != len(stats):
        raise OptionError(f"{option} needs {len(stats)} numbers ({','.join(stats)}), not {len(numbers)}.")
    return {
        stat: limits.check_range(f"{stat} in {option}", number, 1, 999)
        for stat, number in zip(stats, numbers, strict=True)
    }


def _unused_seeds(seed: str, taken: Collection[str]) -> Iterator[str]:
    """Yield the seeds of a document's entries in order, but for those that are taken."""
    for position in itertools.count(1):
        candidate = entry_seed(seed, position)
        if candidate not in taken:
            yield candidate


def roll_members(
    rules: Rules,
    seed: str,
    *,
    count: int | None,
    level: int,
    classes: Sequence[str],
    party: bool,
    name: str | None = None,
    stats: Sequence[int] | None = None,
    joining: Sequence[Character] = (),
    retired: Sequence[Character] = (),
    avoided: Sequence[Character] = (),
    choose: Sequence[str] = (),
) -> tuple[Character, ...]:
    """Roll characters. A party fills up with its rarest classes, and pregens cycle through `classes`."""
    class_ids = expand_class_counts(rules, classes)
    own_stats = stats_from_numbers(rules, stats)
    if count is None:
        count = max(len(class_ids), _PARTY_SIZE if party and not (joining or retired) else 1)
    limits.check_range(mention("count"), count, 1, limits.MAX_COUNT)
    last_level = advancement_of(rules.rulebook).last_level
    if last_level == 1 != level:
        raise OptionError(f"{rules.rulebook.name} has no levels.", hint=f"Leave out {mention('level')}.")
    limits.check_range(mention("level"), level, 1, last_level)
    if count < len(class_ids):
        raise OptionError(
            f"{mention('class')} asks for {len(class_ids):,} characters, "
            f"but {mention('count')} is {count:,}.",
            hint="Leave it out.",
        )
    if name is not None:
        if not name.strip():
            raise OptionError(
                f"{mention('name')} is empty.", hint="Give a name, or leave it out to have one rolled."
            )
        name = valid_text(mention("name"), name)

    used = used_by(rules, (*joining, *retired, *avoided))
    class_counts = Counter(member.class_ for member in joining)
    seeds = _unused_seeds(seed, {member.seed for member in (*joining, *retired)})
    open_classes = list(rules.rulebook.classes)
    if choose and (not class_ids or (party and count > len(class_ids))):
        open_classes = classes_that_may_choose(rules, choose, level)
    characters = []
    for index in range(count):
        own_seed = next(seeds)
        choices = open_classes
        if index < len(class_ids) or (class_ids and not party):
            choices = [class_ids[index % len(class_ids)]]
        elif party and choices:
            fewest = min(class_counts[choice] for choice in choices)
            choices = [choice for choice in choices if class_counts[choice] == fewest]
        class_id = Stream(own_seed, "class").pick(choices) if choices else None
        class_counts[class_id] += 1
        if not party and index % _PREGENS_WITHOUT_REPEATS == 0:
            used = used_by(rules, avoided)
        character = roll_character(
            rules,
            Streams(own_seed),
            level=level,
            class_id=class_id,
            used=used,
            name=name,
            own_stats=own_stats,
            choose=choose,
        )
        characters.append(character)
    return tuple(characters)
