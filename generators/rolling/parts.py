"""The parts of an entry that can be rerolled or locked, and their names."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from ..errors import OptionError, Problem, nearest
from ..names import NO_MATCH, Named, best_matches, exact_matches, find_named
from ..words import slug

_SYNONYMS = {
    "hit-points": "hp",
    "health": "hp",
    "activity": "doing",
    "career": "background",
    "specialties": "class",
    "item": "gear loot",
    "items": "gear loot",
    "hoard": "loot",
}


class Part(NamedTuple):
    """A whole part such as `gear`, or one `member` of it, such as `gear.Lantern`."""

    name: str
    member: str = ""

    def __str__(self) -> str:
        return f"{self.name}.{self.member}" if self.member else self.name


def find_part(
    what: str, text: str, parts: Sequence[str], members: Mapping[str, Sequence[Named[str]]]
) -> Part:
    """Return the part that a user means: `look`, `gear.lantern`, `spell:sleep`, or `STR` alone."""
    if whole := _whole_part(text, parts):
        return Part(whole)
    head, *rest = re.split(r"[.:= ]", text.strip(), maxsplit=1)
    if rest and (name := _whole_part(head, members)):
        return Part(name, find_named(f"{name} entry", rest[0], members[name]))
    every = [
        Named(Part(name, each.value), each.name, each.also) for name, some in members.items() for each in some
    ]
    if best_matches(text, every):
        return find_named("part", text, every)
    finer = [f"{name}.NAME" for name in members]
    raise OptionError(
        Problem(
            f"There is no part of {what} named '{text[:80]}'.",
            _hint(text, parts, finer, every),
            code=NO_MATCH,
        )
    )


def _hint(text: str, parts: Sequence[str], finer: Sequence[str], members: Sequence[Named[Part]]) -> str:
    near = nearest(text, [*parts, *(each.name for each in members)])
    question = f"Did you mean '{near}'? " if near else ""
    return f"{question}Choose from: {', '.join([*parts, *finer])}."


def _whole_part(text: str, parts: Iterable[str]) -> str:
    candidates = [Named(name, name) for name in parts]
    for spelling in (text, *_SYNONYMS.get(slug(text), "").split()):
        if found := exact_matches(spelling, candidates):
            return found[0].value
    return ""


def is_locked(locks: Sequence[str], part: Part, within: Mapping[str, str]) -> bool:
    """Return whether a part is locked, by itself or with the larger one that it is `within`."""
    return not {"all", str(part), part.name, within.get(part.name, "")}.isdisjoint(locks)


def locked_members(locks: Sequence[str], name: str) -> list[str]:
    """Return the members of a part that have a lock of their own."""
    return [lock.removeprefix(f"{name}.") for lock in locks if lock.startswith(f"{name}.")]
