"""How the things of a town or region refer to each other.

A field holds an id, and prose holds the plain name, so that a saved file can be read and typed in.
`names_in_text` keeps each name as the prose has it, which shows a rename however it was made.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import count
from typing import TypeVar, cast

from msgspec.structs import replace

from ..errors import KeyPath, warn
from .npc import Npc, Npcs
from .region import Faction, Region, Site
from .town import Place, TownRumor
from .walk import find_all, map_text

Thing = Npc | Site | Place | Faction
T = TypeVar("T", Npc, Site, Place, Faction)
Linked = TypeVar("Linked", Npcs, Region)

_SENTENCE_START = re.compile(r"(?:^|[.!?:][”’\"]? |[“\"])$")


def things_in(document: Npcs | Region) -> Iterator[tuple[KeyPath, Thing]]:
    """Yield all that has an id and a name, each with its keys in the document."""
    yield from ((("npcs", at), each) for at, each in enumerate(document.npcs))
    if isinstance(document, Region):
        yield from ((("factions", at), each) for at, each in enumerate(document.factions))
        for at, site in enumerate(document.sites):
            yield ("sites", at), site
            yield from ((("sites", at, "places", number), each) for number, each in enumerate(site.places))


def things_by_id(document: Npcs | Region) -> dict[str, Thing]:
    return {thing.id: thing for _, thing in things_in(document)}


def name_after(before: str, name: str) -> str:
    """Return a name as it stands after this text: "the Hanging Oak", unless a sentence starts there."""
    if not name.startswith(("The ", "the ")):
        return name
    return ("The" if _SENTENCE_START.search(before[-4:]) else "the") + name[3:]


def name_key(name: str) -> str:
    return name_after("a", name.strip())


class NameFinder:
    """Finds whole names in prose. Where one name holds another, the longer counts."""

    def __init__(self, names: Mapping[str, str]) -> None:
        self._ids = {name_key(name): key for key, name in names.items() if name.strip()}
        self._pattern = _pattern_of(tuple(self._ids))

    def find(self, text: str) -> Iterator[tuple[re.Match[str], str]]:
        """Yield each mention, with the id that it names."""
        if self._ids:
            yield from ((found, self._ids[name_key(found[0])]) for found in self._pattern.finditer(text))

    def named_in(self, value: object) -> list[str]:
        """Return the ids that are named anywhere in a struct's prose."""
        return list(
            dict.fromkeys(key for _, key in self.find("\n".join(filter(_is_prose, find_all(value, str)))))
        )


@lru_cache(maxsize=8)
def _pattern_of(names: tuple[str, ...]) -> re.Pattern[str]:
    longest_first = sorted(names, key=len, reverse=True)
    spellings = (re.sub("^the(?=\\\\ )", "[Tt]he", re.escape(name)) for name in longest_first)
    return re.compile(rf"(?<!\w)(?:{'|'.join(spellings)})(?!\w)")


def _is_prose(text: str) -> bool:
    """An id, or a word that the code reads, has no space."""
    return " " in text


def with_names_followed(document: Linked) -> Linked:
    """Return the document with each changed name changed in all its prose."""
    old = document.names_in_text
    new = {key: thing.name.strip() for key, thing in things_by_id(document).items()}
    renamed = {key for key in old.keys() & new.keys() if old[key] != new[key]}
    if not renamed:
        return document if old == new else replace(document, names_in_text=new)
    finder = NameFinder(old)

    def followed(text: str) -> str:
        for found, key in reversed(list(finder.find(text))) if _is_prose(text) else ():
            if key in renamed:
                before = text[: found.start()]
                text = before + name_after(before, new[key]) + text[found.end() :]
        return text

    reworded: Linked = map_text(document, followed)
    return replace(reworded, names_in_text=new)


def note_common_names(document: Npcs | Region) -> None:
    """Warn of a new name that is a word of the prose already, which the next rename would change too."""
    old = document.names_in_text
    words = {
        f"new {key}": thing.name
        for key, thing in things_by_id(document).items()
        if key in old and not _is_prose(thing.name.strip()) and thing.name.strip() not in old.values()
    }
    if not words:
        return
    prose = replace(document, names_in_text={})
    for key in NameFinder(old | words).named_in(prose):
        if key in words:
            cause = f"'{words[key]}' already stands in the text, and now counts there as this name."
            warn(cause, hint="A longer name keeps them apart.")


def with_things(region: Region, *things: Thing) -> Region:
    """Return the region with each of these in place of the one that has its id."""
    new = {each.id: each for each in things}

    def swapped(old: tuple[T, ...]) -> tuple[T, ...]:
        return tuple(cast(T, new.get(each.id, each)) for each in old)

    sites = (replace(site, places=swapped(site.places)) for site in swapped(region.sites))
    return replace(region, sites=tuple(sites), npcs=swapped(region.npcs), factions=swapped(region.factions))


def unused_ids(letter: str, things: Iterable[Thing | TownRumor]) -> Iterator[str]:
    """Yield ids such as n7, from above the highest of these things'."""
    numbers = [int(each.id[1:]) for each in things if re.fullmatch(rf"{letter}[0-9]{{1,9}}", each.id)]
    return (f"{letter}{number}" for number in count(max(numbers, default=0) + 1))
