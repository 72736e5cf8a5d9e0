"""Errors and notes as data. A `Problem` becomes text only where it is shown."""

from __future__ import annotations

import contextlib
import difflib
import os
import re
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextvars import ContextVar
from dataclasses import KW_ONLY, dataclass, replace
from typing import NamedTuple

# The way to a value in TOML or JSON, such as ("characters", 0, "name").
KeyPath = tuple[str | int, ...]

_NOTES: ContextVar[list[Problem] | None] = ContextVar("notes", default=None)
_MENTION = re.compile("⟦([a-z-]+)⟧")


def mention(option: str) -> str:
    """Stand for an option in a cause or hint. The command line shows its flag, and a form its label."""
    return f"⟦{option}⟧"


def as_flag(option: str) -> str:
    return "-" + option[0] if option in ("output", "format") else f"--{option}"


def name_options(text: str, name_option: Callable[[str], str] = as_flag) -> str:
    """Return text with each option that it mentions named by `name_option`."""
    return _MENTION.sub(lambda found: name_option(found[1]), text)


def dotted(keys: KeyPath) -> str:
    """Return a key path as it is written in messages: characters[0].name."""
    return "".join(f"[{key}]" if isinstance(key, int) else f".{key}" for key in keys).lstrip(".")


class Location(NamedTuple):
    """A place in a file. Any part of it may be unknown."""

    file: str | os.PathLike[str] = ""
    line: int | None = None
    keys: KeyPath = ()
    column: int | None = None
    inherited: bool = False  # The keys are not in the file, but in one that it builds on.

    def __str__(self) -> str:
        line = "" if self.line is None else f"line {self.line}"
        if self.column is not None:
            line += f", column {self.column}"
        text = ": ".join(filter(None, (os.fspath(self.file), line, dotted(self.keys))))
        return f"{text} (inherited)" if self.inherited else text


NOWHERE = Location()


@dataclass(frozen=True)
class Problem:
    """One thing that is wrong: its cause, what to do about it, and where it is."""

    cause: str
    hint: str = ""
    _: KW_ONLY
    location: Location = NOWHERE
    via: tuple[Location, ...] = ()  # What led to the location, outermost first: a zine's block, say.
    code: str = ""  # For a caller that treats some problems differently, such as "unknown-key".
    names: tuple[str, ...] = ()  # The ids or keys that the cause is about.
    blamed: str = ""  # The option at fault, where the cause does not mention it.

    @property
    def file(self) -> str:
        return os.fspath(self.location.file)

    @property
    def line(self) -> int | None:
        return self.location.line

    @property
    def key(self) -> str:
        return dotted(self.location.keys)

    @property
    def outermost(self) -> Location:
        """Where the user should start looking."""
        return self.via[0] if self.via else self.location

    @property
    def option(self) -> str:
        """The option at fault, or else the one that the hint says to change. Empty if there is none."""
        found = _MENTION.search(self.cause) or _MENTION.search(self.hint)
        return self.blamed or (found[1] if found else "")

    def at(self, location: Location) -> Problem:
        """Return the problem at this location. If it has one already, this one is what led there."""
        if self.location == NOWHERE:
            return replace(self, location=location)
        return replace(self, via=(location, *self.via))

    def in_file(self, file: str | os.PathLike[str], line: int | None = None) -> Problem:
        """Return the problem with its keys placed in a file."""
        return replace(self, location=self.location._replace(file=file, line=line))

    def under(self, *keys: str | int) -> Problem:
        """Return the problem with these keys before its own."""
        return replace(self, location=self.location._replace(keys=(*keys, *self.location.keys)))

    def text(self, name_option: Callable[[str], str] = as_flag) -> str:
        """Return the problem as one line, with each option named by `name_option`."""
        message = name_options(" ".join(filter(None, (self.cause, self.hint))), name_option)
        return ": ".join(filter(None, (*map(str, self.via), str(self.location), message)))

    def __str__(self) -> str:
        return self.text()


def _as_problem(given: str | Problem, hint: str, at: Location | str | os.PathLike[str]) -> Problem:
    if isinstance(given, Problem):
        return given
    return Problem(given, hint, location=at if isinstance(at, Location) else Location(at))


class HackpressError(Exception):
    """A bad file or rule. `details` has each problem as data, and `problems` has each as text.

    Give it `Problem`s, or one cause with its `hint` and the file or location that it is `at`.
    """

    exit_code = 1

    def __init__(
        self, *problems: str | Problem, hint: str = "", at: Location | str | os.PathLike[str] = NOWHERE
    ) -> None:
        self.details = tuple(_as_problem(each, hint, at) for each in problems)
        self.problems = tuple(map(str, self.details))
        super().__init__(*self.problems)

    def __str__(self) -> str:
        return "\n".join(self.problems)

    def details_at(self, location: Location) -> list[Problem]:
        """Return the problems as those of a place in a file that led to them."""
        return [problem.at(location) for problem in self.details]


class OptionError(HackpressError):
    """A bad option or argument."""

    exit_code = 2


class HackpressWarning(UserWarning):
    """Something that the user should know, though the job goes on. `detail` has it as data."""

    def __init__(self, note: str | Problem = "", *args: object) -> None:
        self.detail = _as_problem(note, "", NOWHERE)
        super().__init__(str(note), *args)


def warn(note: str | Problem, *, hint: str = "", at: Location | str | os.PathLike[str] = NOWHERE) -> None:
    if (notes := _NOTES.get()) is not None:
        notes.append(_as_problem(note, hint, at))
    else:
        warnings.warn(HackpressWarning(_as_problem(note, hint, at)), stacklevel=2)


@contextlib.contextmanager
def collecting_notes() -> Iterator[list[Problem]]:
    """Gather this thread's notes in a list. `warnings.catch_warnings` would take every thread's."""
    notes: list[Problem] = []
    before = _NOTES.set(notes)
    try:
        yield notes
    finally:
        _NOTES.reset(before)


def nearest(name: str, known: Iterable[str]) -> str | None:
    """Return the known name that a misspelled one probably means, if any is near enough."""
    by_folded = {choice.casefold(): choice for choice in known}
    near = difflib.get_close_matches(name[:80].casefold(), by_folded, n=1, cutoff=0.6)
    return by_folded[near[0]] if near else None


def suggest(name: str, known: Iterable[str]) -> str:
    """Return the hint for an unknown name: the nearest valid one, and the choices if they are few."""
    choices = list(known)
    if not choices:
        return "There are none to choose from."
    choose = f"Choose from: {', '.join(choices[:24])}{', ...' if len(choices) > 24 else '.'}"
    if (near := nearest(name, choices)) is None:
        return choose
    question = f"Did you mean '{near}'?"
    return question if len(choices) > 12 else f"{question} {choose}"


def check_choice(subject: str, value: str, choices: Iterable[str]) -> None:
    """Refuse a value that is not one of the choices. `subject` opens the message."""
    known = list(choices)
    if value not in known:
        raise OptionError(f"{subject} can't be '{value}'.", hint=suggest(value, known))
