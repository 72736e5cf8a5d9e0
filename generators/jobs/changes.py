"""Changing a saved document. Each function returns a new one, and refuses the rules of another game."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

from msgspec.structs import replace

from .. import limits
from ..errors import HackpressError, OptionError, mention, warn
from ..kinds import KINDS, Command, all_commands, kind_of
from ..kinds.base import Seed, chosen_places
from ..kinds.parties import as_party
from ..model.document import Characters, Document
from ..rolling.advancement import advance
from ..rules import Rules
from ..views.sheet import role_of
from ..words import join_words
from .document_rules import rules_for_changing, with_new_homebrew
from .options import reroll_options

D = TypeVar("D", bound=Document)


def add_entries(command: Command, document: D, rules: Rules | None, **options: Any) -> D:
    """Return the document with what a command rolls added to it."""
    assert command.add
    rules = rules_for_changing(document, rules)
    added: Any = command.add(document, rules, **options)
    with_additions: D = with_new_homebrew(added, rules)
    return with_additions


def add_characters(
    document: Characters,
    rules: Rules,
    *,
    seed: Seed = None,
    count: int | None = None,
    level: int | None = None,
    classes: Iterable[str] = (),
    name: str | None = None,
    stats: Sequence[int] | None = None,
) -> Characters:
    """Return the document with newcomers, of its mean level and of the classes that it lacks."""
    options = {"seed": seed, "count": count, "level": level, "classes": classes, "name": name, "stats": stats}
    return add_entries(all_commands()["character"], as_party(document), rules, **options)


def reroll(
    document: D,
    part: str,
    *,
    indexes: Iterable[int] = (),
    to_class: str | None = None,
    rules: Rules | None = None,
    **options: Any,
) -> D:
    """Return the document with one part of each chosen entry (from 1; all by default) rolled anew."""
    kind, rules = kind_of(document), rules_for_changing(document, rules)
    options = {name: value for name, value in {"to_class": to_class, **options}.items() if value is not None}
    for name in options:
        if (option := reroll_options().get(name)) is None:
            raise TypeError(f"unexpected keyword argument '{name}'")
        if kind.parts and option not in kind.reroll_options:
            takers = join_words(
                (each.label for each in KINDS.values() if option in each.reroll_options), "or"
            )
            raise OptionError(f"{mention(option.spelling)} goes with {takers}: this file holds {kind.name}.")
    rerolled = kind.reroll(document, rules, part, tuple(indexes), **options)
    if rerolled == document:
        warn(f"Nothing changed: there is no other {part} to roll here.")
    return with_new_homebrew(rerolled, rules)


def level_up(
    document: Characters, *, indexes: Iterable[int] = (), rules: Rules | None = None
) -> tuple[Characters, list[str]]:
    """Return the document with the chosen characters one level on, and a report of what each gained."""
    rules = rules_for_changing(as_party(document), rules)
    characters, report = list(document.characters), []
    places = chosen_places(characters, indexes)
    if at_the_top := [
        characters[place].name for place in places if characters[place].level >= limits.MAX_LEVEL
    ]:
        cause = f"{join_words(at_the_top[:10])} can't advance: level {limits.MAX_LEVEL} is the last."
        if len(at_the_top) == len(places):
            raise HackpressError(cause)
        warn(cause)
    for place in places:
        if characters[place].level < limits.MAX_LEVEL:
            characters[place], gains = advance(rules.rulebook, characters[place])
            heading = f"{characters[place].name}, now {role_of(rules.rulebook, characters[place])}:"
            report.append("\n  ".join((heading, *gains)))
    return with_new_homebrew(replace(document, characters=tuple(characters)), rules), report
