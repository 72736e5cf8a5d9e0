"""Changing a saved document: rerolls and new levels."""

import dataclasses
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

from msgspec.structs import replace

from .. import limits
from ..errors import HackpressError, OptionError, warn
from ..model.document import Characters, Document, Encounters, Handout, Hoards
from ..model.dungeon import Dungeon
from ..model.encounter import Encounter, Hoard
from ..model.entry import Streams
from ..rolling import handout
from ..rolling.advancement import advance
from ..rolling.details import no_used_results, used_by
from ..rolling.party import find_class
from ..rolling.reroll_character import CHARACTER_PARTS, reroll_character
from ..rolling.reroll_encounter import ENCOUNTER_PARTS, reroll_encounter, reroll_hoard
from ..rules import Rules
from ..views.sheet import role_of
from ..words import find_id, join_words
from .document_rules import as_saved, rules_of, with_rules
from .dungeon import reroll_dungeon
from .party import encounter_roller, rate_all

D = TypeVar("D", bound=Document)
T = TypeVar("T")


def chosen(entries: Sequence[object], indexes: Iterable[int]) -> list[int]:
    """Places from 0, for indexes from 1. None given means all."""
    if not entries:
        raise HackpressError("The file has no entries to change. Name one that holds a roll.")
    wanted = [limits.check_range("--index", index, 1, len(entries)) - 1 for index in indexes]
    return sorted(set(wanted)) or list(range(len(entries)))


def amended(entries: Sequence[T], indexes: Iterable[int], change: Callable[[T], T]) -> tuple[T, ...]:
    changed = list(entries)
    for place in chosen(entries, indexes) if entries or indexes else ():
        changed[place] = change(entries[place])
    return tuple(changed)


def _characters(
    document: Characters, rules: Rules, part: str, indexes: Sequence[int], wish: str | None
) -> Characters:
    part, used = (
        find_id("part of a character named", part, CHARACTER_PARTS),
        used_by(rules, document.characters),
    )
    chosen(document.characters, indexes)
    if wish is not None and part not in ("class", "all"):
        raise OptionError(f"--class goes with a reroll of 'class' or 'all', not of '{part}'.")
    wanted = None if wish is None else find_class(rules, wish)
    changed = amended(
        document.characters, indexes, lambda each: reroll_character(rules, each, part, used, wanted)
    )
    return replace(document, characters=changed)


def _met_again(
    document: Encounters | Handout, rules: Rules, part: str, indexes: Sequence[int]
) -> tuple[Encounter, ...]:
    options = (
        document.options
        if part in ("creature", "all")
        else replace(document.options, table=None, creature=None)
    )
    first = encounter_roller(rules, options, 1, document.party)
    first.used["creatures"].update(each.creature for each in document.encounters)
    first.used["distractions"].update(each.name for each in document.encounters)
    rollers = {(1, ""): first}

    def change(old: Encounter) -> Encounter:
        level = min(old.level, limits.LEVEL)
        if (level, old.habitat) not in rollers:
            rollers[level, old.habitat] = dataclasses.replace(
                first, level=level, habitat=old.habitat or options.habitat
            )
        new = reroll_encounter(rollers[level, old.habitat], old, part)
        return new if new.threat else rate_all(document.rules, document.party, [new])[0]

    return amended(document.encounters, indexes, change)


def _encounters(document: Encounters, rules: Rules, part: str, indexes: Sequence[int]) -> Encounters:
    part = find_id("part of an encounter named", part, ENCOUNTER_PARTS)
    return replace(document, encounters=_met_again(document, rules, part, indexes))


def _hoarded_again(hoards: Sequence[Hoard], rules: Rules, indexes: Sequence[int]) -> tuple[Hoard, ...]:
    used = no_used_results()
    used["valuables"] = used["magic-items"] = {item.name for hoard in hoards for item in hoard.items}
    return amended(hoards, indexes, lambda each: reroll_hoard(rules, each, used))


def _hoards(document: Hoards, rules: Rules, part: str, indexes: Sequence[int]) -> Hoards:
    find_id("part of a hoard named", part, ("loot", "all"))
    return replace(document, hoards=_hoarded_again(document.hoards, rules, indexes))


def _handout(document: Handout, rules: Rules, part: str, indexes: Sequence[int]) -> Handout:
    """With an index, `all` is all of that wandering encounter."""
    part = find_id("part of a handout named", part, (*ENCOUNTER_PARTS, "hoards", "names", "hirelings"))
    if indexes and part in ("names", "hirelings"):
        raise OptionError(f"The {part} are rerolled together. Leave out --index.")
    parts = ("all", "hoards", "names", "hirelings") if part == "all" and not indexes else (part,)
    streams = Streams(document.seed, document.rerolls).again(
        *(each for each in parts if each in ("names", "hirelings"))
    )
    used, changes = used_by(rules, document.party), dict[str, Any](rerolls=streams.rerolls)
    if part in ENCOUNTER_PARTS:
        changes["encounters"] = _met_again(document, rules, part, indexes)
    if "hoards" in parts:
        changes["hoards"] = _hoarded_again(document.hoards, rules, indexes)
    if "names" in parts:
        changes["names"] = handout.roll_spare_names(rules, streams("names"), used)
    if "hirelings" in parts:
        changes["hirelings"] = handout.roll_hirelings(rules, streams("hirelings"), used)
    return replace(document, **changes)


_REROLLS: dict[type[Document], Callable[[Any, Rules, str, Sequence[int]], Any]] = {
    Encounters: _encounters,
    Hoards: _hoards,
    Handout: _handout,
    Dungeon: reroll_dungeon,
}


def reroll(
    document: D,
    part: str,
    *,
    indexes: Iterable[int] = (),
    to_class: str | None = None,
    rules: Rules | None = None,
) -> D:
    """One part of each chosen entry (counted from 1; all by default) rolled anew."""
    rules = as_saved(document, rules or rules_of(document))
    new: Any
    if isinstance(document, Characters):
        new = _characters(document, rules, part, tuple(indexes), to_class)
    elif to_class is not None or type(document) not in _REROLLS:
        what = "--class goes with characters" if type(document) in _REROLLS else "There is nothing to reroll"
        raise OptionError(f"{what}: this file holds {document.KIND}.")
    else:
        new = _REROLLS[type(document)](document, rules, part, tuple(indexes))
    if new == document:
        warn(f"Nothing changed: there is no other {part} to roll here.")
    rerolled: D = with_rules(new, rules)
    return rerolled


def level_up(
    document: Characters, *, indexes: Iterable[int] = (), rules: Rules | None = None
) -> tuple[Characters, list[str]]:
    """The chosen characters one level on, and a report of what each rolled and gained."""
    rules = as_saved(document, rules or rules_of(document))
    characters, report = list(document.characters), []
    places = chosen(characters, indexes)
    if topped := [characters[place].name for place in places if characters[place].level >= limits.LEVEL]:
        cause = f"{join_words(topped[:10])} can't advance: level {limits.LEVEL} is the last."
        if len(topped) == len(places):
            raise HackpressError(cause)
        warn(cause)
    for place in places:
        if characters[place].level < limits.LEVEL:
            characters[place], said = advance(rules.rulebook, characters[place])
            heading = f"{characters[place].name}, now {role_of(rules.rulebook, characters[place])}:"
            report.append("\n  ".join((heading, *said)))
    return with_rules(replace(document, characters=tuple(characters)), rules), report
