"""Matching a name as a user typed it: whatever its case and punctuation, or by some of its words."""

from collections.abc import Iterable, Sequence
from typing import Generic, NamedTuple, TypeVar

from .errors import OptionError, Problem, suggest
from .words import join_words, slug

T = TypeVar("T")

NO_MATCH = "no-match"  # The code of a problem.
_ARTICLES = ("the", "a", "an")
_MAX_LISTED = 40


class Named(NamedTuple, Generic[T]):
    """Something that a user can name."""

    value: T
    name: str
    also: tuple[str, ...] = ()  # Other spellings, such as its id.


def _words(name: str) -> list[str]:
    """Return a name's words, without articles or plural endings."""
    words = slug(name[:200]).split("-")
    return [word.removesuffix("s") or word for word in words if word not in _ARTICLES] or words


def exact_matches(name: str, candidates: Iterable[Named[T]]) -> list[Named[T]]:
    """Return the candidates that have this whole name: a name beats another spelling, and that a plural."""
    spellings = [(each, [text for text in (each.name, *each.also) if text]) for each in candidates]
    same = [each for each, _ in spellings if slug(name) == slug(each.name)] or [
        each for each, texts in spellings if slug(name) in map(slug, texts)
    ]
    typed = "".join(_words(name))
    return same or [
        each for each, texts in spellings if any("".join(_words(text)) == typed for text in texts)
    ]


def best_matches(name: str, candidates: Sequence[Named[T]]) -> list[Named[T]]:
    """Return the candidates that have this whole name, or else those that have all its words."""
    if not slug(name):
        return [each for each in candidates if each.name == name]
    typed = set(_words(name))
    return exact_matches(name, candidates) or [each for each in candidates if typed <= set(_words(each.name))]


def find_named(what: str, name: str, candidates: Sequence[Named[T]], hint: str = "") -> T:
    """Return the one candidate that a name means. Of several with the same name, it is the first."""
    found = best_matches(name, candidates)
    if not found:
        nearest = suggest(name, dict.fromkeys(each.name for each in candidates))
        raise OptionError(
            Problem(
                f"There is no {what} '{name[:80]}'.",
                f"{nearest} {hint}".strip(),
                code=NO_MATCH,
                names=(name,),
            )
        )
    names = list(dict.fromkeys(each.name for each in found))
    if len(names) > 1:
        raise OptionError(
            f"'{name}' could be {join_words(names[:_MAX_LISTED], 'or')}.", hint="Give more of the name."
        )
    return found[0].value


def choose_from(names: Iterable[str]) -> str:
    """Return the hint that lists the legal choices."""
    listed = list(dict.fromkeys(names))
    if not listed:
        return "There is nothing of that kind to choose here."
    more = f", and {len(listed) - _MAX_LISTED:,} more" if len(listed) > _MAX_LISTED else ""
    return f"Choose from: {'; '.join(listed[:_MAX_LISTED])}{more}."


def as_tuple(names: Iterable[str]) -> tuple[str, ...]:
    """Return the names. A single string is one name."""
    return (names,) if isinstance(names, str) else tuple(names)
