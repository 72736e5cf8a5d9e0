"""Changing a saved document. Each function returns a new one, and refuses the rules of another game."""

import os
from collections.abc import Iterable, Sequence
from typing import Any, TypeVar, cast

from ..errors import NOWHERE, HackpressError, Location, OptionError, mention, warn
from ..kinds import KINDS, Command, all_commands, kind_made_by, kind_of
from ..kinds.avoiding import Avoid
from ..kinds.base import Seed
from ..kinds.parties import Party
from ..model.document import Characters, Document, Encounters, Hoards
from ..model.npc import Npcs
from ..rules import Rules
from ..words import join_words
from .document_rules import rules_for_changing, with_new_homebrew
from .options import reroll_options

D = TypeVar("D", bound=Document)


def check_addable(command: Command, document: Document, source: Location = NOWHERE) -> None:
    """Refuse a document of another kind than the command makes."""
    if command not in kind_of(document).commands:
        wanted = kind_made_by(command)
        saver = "party" if wanted.document_type is Characters else command.name
        raise HackpressError(
            f"this file holds {document.holds()}, not {wanted.name}.",
            hint=f"Name one that `{saver}` saved.",
            at=source,
        )


def add_entries(command: Command, document: D, rules: Rules | None, **options: Any) -> D:
    """Return the document with what a command rolls added to it."""
    assert command.add
    check_addable(command, document)
    rules = rules_for_changing(document, rules)
    return changed_document(cast(D, command.add(document, rules, **options)), document, rules)


def changed_document(changed: D, old: D, rules: Rules) -> D:
    """Return a changed document, ready to be saved. If nothing changed, that is the old one itself."""
    return old if changed == old else with_new_homebrew(changed, rules)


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
    choose: Iterable[str] = (),
    avoid: Avoid = (),
    tone: str | None = None,
) -> Characters:
    """Return the document with newcomers, of its mean level and of the classes that it lacks."""
    options = {"seed": seed, "count": count, "level": level, "classes": classes, "name": name, "stats": stats}
    return add_entries(
        all_commands()["character"], document, rules, **options, choose=choose, avoid=avoid, tone=tone
    )


def add_encounters(
    document: Encounters,
    rules: Rules | None = None,
    *,
    seed: Seed = None,
    count: int = 1,
    level: int | None = None,
    habitat: str | None = None,
    creature: str | None = None,
    table: str | os.PathLike[str] | None = None,
    party: Party = None,
    threat: str | None = None,
    without: Iterable[str] = (),
    avoid: Avoid = (),
    name: str | None = None,
    text: str | None = None,
    hd: int | None = None,
    number: int | None = None,
    group: str | None = None,
    tone: str | None = None,
) -> Encounters:
    """Return the document with more encounters: rolled as its own were, or with a `name` one of your own."""
    what = {
        "level": level,
        "habitat": habitat,
        "creature": creature,
        "table": table,
        "group": group,
        "party": party,
        "threat": threat,
    }
    own = {"name": name, "text": text, "hd": hd, "number": number}
    return add_entries(
        all_commands()["deck"],
        document,
        rules,
        seed=seed,
        count=count,
        without=without,
        avoid=avoid,
        tone=tone,
        **what,
        **own,
    )


def add_loot(
    document: Hoards,
    rules: Rules | None = None,
    *,
    seed: Seed = None,
    count: int = 1,
    level: int | None = None,
    avoid: Avoid = (),
    tone: str | None = None,
) -> Hoards:
    """Return the document with more hoards, of its own level by default."""
    return add_entries(
        all_commands()["loot"], document, rules, seed=seed, count=count, level=level, avoid=avoid, tone=tone
    )


def add_npcs(
    document: Npcs,
    rules: Rules | None = None,
    *,
    seed: Seed = None,
    count: int = 1,
    trade: str | None = None,
    tone: str | None = None,
) -> Npcs:
    """Return the document with more people."""
    return add_entries(all_commands()["npc"], document, rules, seed=seed, count=count, trade=trade, tone=tone)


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
    return changed_document(rerolled, document, rules)


def drop(document: D, *, indexes: Iterable[int], rules: Rules | None = None) -> D:
    """Return the document without these entries. Characters are retired, and the rest keep their numbers."""
    kind, indexes = kind_of(document), tuple(indexes)
    if not indexes:
        raise OptionError(f"Say which to drop with {mention('index')}.")
    rules = rules_for_changing(document, rules)
    dropped = kind.drop(document, rules, kind.places(document, indexes))
    if not kind.entries(dropped) and any(kind.problems(dropped)):
        raise OptionError(
            "That would drop every entry, and leave nothing to print.", hint="Keep one, or delete the file."
        )
    return changed_document(dropped, document, rules)
