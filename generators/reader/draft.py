"""A table as found in a file, before its rolls are checked, and the report on that file."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from ..chance import Dice
from ..errors import HackpressError, Location, Problem
from .rolls import Spans

CellRow = tuple[int, list[str]]  # A line number, and the cells on that line.
TextLine = tuple[int, str]  # A line number, and the text on that line.

_MAX_MESSAGES = 100


class DraftEntry(NamedTuple):
    """A row of a draft. Its spans are empty if the table is a list without numbers."""

    spans: Spans
    text: str
    extra: dict[str, str]
    line: int


class Preamble(NamedTuple):
    """The title and the last lines of prose above a table."""

    title: str = ""
    prose: tuple[str, ...] = ()
    title_is_shared: bool = False  # The title was first another table's.


class Draft:
    def __init__(
        self,
        line: int,
        preamble: Preamble,
        entries: list[DraftEntry],
        roll_header: str = "",
        columns: tuple[str, ...] = (),
    ) -> None:
        self.line = line
        self.preamble = preamble
        self.entries = entries
        self.roll_header = roll_header
        self.columns = columns
        self.dice: Dice | None = None  # Set where the layout alone settles it.
        self.terrain = ""  # Set where one grid holds a table for each terrain.
        self.block_id = ""
        self.sheet = ""
        self.beside = False  # Whether it stands to the right of the draft before it.
        self.takes_modifier = False  # Set where rows past the die's range are usual.
        self.skip_reason: Problem | None = None  # If set, it counts only in a file with no other table.
        self.faults: list[Problem] = []  # Reported only if it turns out to be a roll table.

    def add_fault(self, line: int, cause: str, hint: str) -> None:
        self.faults.append(Problem(cause, hint, location=Location(line=line)))


class Report:
    """One file's problems and notes. Each is placed in the sheet that is current when it is added."""

    def __init__(self, file: str) -> None:
        self.file = file
        self.sheet = ""
        self.problems: list[Problem] = []
        self.notes: list[Problem] = []

    @property
    def _source(self) -> str:
        return f"{self.file}#{self.sheet}" if self.sheet else self.file

    def add_problem(self, line: int, cause: str, hint: str = "") -> None:
        self.problems.append(Problem(cause, hint, location=Location(self._source, line)))

    def add_faults(self, draft: Draft) -> None:
        self.problems += [fault.in_file(self._source, fault.line) for fault in draft.faults]

    def add_note(self, line: int, cause: str, hint: str = "") -> None:
        self.notes.append(Problem(cause, hint, location=Location(self._source, line)))

    def take_problems(self) -> list[Problem]:
        """Return the problems so far, and forget them."""
        taken, self.problems = self.problems, []
        return taken

    def add_skipped(self, line: int, title: str, cause: str, hint: str = "") -> None:
        self.add_note(line, f"skipped {quote(title) if title else 'a table'}: {cause}", hint)

    def sorted_notes(self) -> tuple[Problem, ...]:
        return self.sort_and_limit(self.notes)

    def raise_if_problems(self) -> None:
        if self.problems:
            raise HackpressError(*self.sort_and_limit(self.problems))

    def sort_and_limit(self, problems: Iterable[Problem]) -> tuple[Problem, ...]:
        """Return each problem once, by sheet and line. Those past the limit are only counted."""
        ordered = sorted(dict.fromkeys(problems), key=lambda problem: (problem.file, problem.line))
        if len(ordered) <= _MAX_MESSAGES:
            return tuple(ordered)
        rest = Problem(f"and {len(ordered) - _MAX_MESSAGES:,} more.", location=Location(self.file))
        return (*ordered[:_MAX_MESSAGES], rest)


def quote(text: str) -> str:
    """Return a user's text for a message: on one line, shortened, and in quotation marks."""
    shown = " ".join(text[:200].split())
    if len(shown) > 40:
        shown = shown[:37] + "..."
    return f"'{shown}'"
