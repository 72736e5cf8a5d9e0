"""Several characters at once: pregens, a party, or newcomers to a saved one."""

from collections import Counter
from collections.abc import Sequence

from .. import limits
from ..chance import Stream
from ..errors import OptionError
from ..model.character import Character
from ..model.entry import Streams, entry_seed
from ..rules import Rules
from ..words import find_id
from .character import roll_character
from .details import no_used_results, used_by
from .seeds import valid_text

# So many pregens in a row share no name or detail.
_PREGENS_APART = 24


def find_class(rules: Rules, name: str) -> str:
    classes = rules.rulebook.classes
    if not classes:
        raise OptionError(f"{rules.rulebook.name} has no classes. Leave out --class.")
    known = {alias: key for key, each in classes.items() for alias in each.also} | {
        key: key for key in classes
    }
    by_name = {each.name.casefold(): key for key, each in classes.items()}
    return by_name.get(name.casefold()) or known[find_id("class", name, known)]


def expand_class_counts(rules: Rules, wishes: Sequence[str]) -> list[str]:
    """`thief:3` is three thieves."""
    mix: list[str] = []
    for wish in wishes:
        name, colon, number = wish.partition(":")
        if colon and not (number.strip().isdecimal() and len(number) < 10):
            raise OptionError(f"--class {wish}: after the colon goes a number, as in {name}:3.")
        times = limits.check_range(
            f"The number in --class {wish}", int(number or 1), 1, limits.COUNT - len(mix)
        )
        mix += [find_class(rules, name.strip())] * times
    return mix


def stats_from_numbers(rules: Rules, numbers: Sequence[int] | None) -> dict[str, int] | None:
    if not numbers:
        return None
    if len(numbers) != len(rules.rulebook.stats):
        order = ",".join(rules.rulebook.stats)
        raise OptionError(f"--stats needs {len(rules.rulebook.stats)} numbers ({order}), not {len(numbers)}.")
    stats = dict(zip(rules.rulebook.stats, numbers, strict=True))
    return {stat: limits.check_range(f"{stat} in --stats", number, 1, 999) for stat, number in stats.items()}


def roll_group(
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
) -> tuple[Character, ...]:
    """A party fills up with the classes that it has fewest of; pregens go round the classes named."""
    mix, given = expand_class_counts(rules, classes), stats_from_numbers(rules, stats)
    count = max(len(mix), 4 if party and not joining else 1) if count is None else count
    limits.check_range("--count", count, 1, limits.COUNT)
    limits.check_range("--level", level, 1, limits.LEVEL)
    if count < len(mix):
        raise OptionError(
            f"--class asks for {len(mix):,} characters, but --count is {count:,}. Leave it out."
        )
    if name is not None and not name.strip():
        raise OptionError("--name is empty. Give a name, or leave it out to have one rolled.")
    name = None if name is None else valid_text("--name", name)
    used, had = used_by(rules, joining), Counter(each.class_ for each in joining)
    seeds, rolled, place = {each.seed for each in joining}, [], 0
    for at in range(count):
        while (own_seed := entry_seed(seed, place := place + 1)) in seeds:
            pass
        choices = list(rules.rulebook.classes)
        if at < len(mix) or (mix and not party):
            choices = [mix[at % len(mix)]]
        elif party and choices:
            fewest = min(had[each] for each in choices)
            choices = [each for each in choices if had[each] == fewest]
        chosen = Stream(own_seed, "class").pick(choices) if choices else None
        had[chosen] += 1
        if not party and at % _PREGENS_APART == 0:
            used = no_used_results()
        rolled.append(
            roll_character(
                rules, Streams(own_seed), level=level, class_id=chosen, used=used, name=name, own_stats=given
            )
        )
    return tuple(rolled)
