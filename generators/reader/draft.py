"""A table as found in a file, before its rolls are checked, and the report on that file."""

from __future__ import annotations

from typing import NamedTuple

from ..chance import Dice
from .rolls import Spans

Cells = tuple[int, list[str]]  # A grid's row and its line.
Line = tuple[int, str]

_MOST_MESSAGES = 100


class Entry(NamedTuple):
    """A row. Its spans are empty if the table is a bare list."""

    spans: Spans
    text: str
    extra: dict[str, str]
    line: int


class Lead(NamedTuple):
    """What stands above a table. A `shared` title was first another table's."""

    title: str = ""
    prose: tuple[str, ...] = ()
    shared: bool = False


class Draft:
    def __init__(
        self, line: int, lead: Lead, entries: list[Entry], key: str = "", columns: tuple[str, ...] = ()
    ) -> None:
        self.line = line
        self.lead = lead
        self.entries = entries
        self.key = key  # The header of the rolls.
        self.columns = columns
        self.dice: Dice | None = None  # Set where the layout alone settles it.
        self.place = ""  # The terrain, where one grid holds a table for each.
        self.block_id = ""
        self.sheet = ""
        self.beside = False  # Whether it stands to the right of the draft before it.
        self.doubt = ""  # Why it counts only in a file that has no other table.
        self.faults: list[Line] = []  # Errors, if it turns out to be a roll table.


class Report:
    """One file's problems and notes, each with its line."""

    def __init__(self, file: str) -> None:
        self.file = file
        self.sheet = ""
        self.problems: list[tuple[str, int, str]] = []
        self.notes: list[tuple[str, int, str]] = []

    def problem(self, line: int, message: str) -> None:
        self.problems.append((self.sheet, line, message))

    def note(self, line: int, message: str) -> None:
        self.notes.append((self.sheet, line, message))

    def skip(self, line: int, title: str, cause: str) -> None:
        self.note(line, f"skipped {quoted(title) if title else 'a table'}: {cause}")

    def worded(self, messages: list[tuple[str, int, str]]) -> tuple[str, ...]:
        ordered = sorted(dict.fromkeys(messages), key=lambda message: message[:2])
        lines = [
            f"{self.file}{'#' if sheet else ''}{sheet}: line {line}: {message}"
            for sheet, line, message in ordered[:_MOST_MESSAGES]
        ]
        if len(ordered) > _MOST_MESSAGES:
            lines.append(f"{self.file}: and {len(ordered) - _MOST_MESSAGES:,} more.")
        return tuple(lines)


def quoted(text: str) -> str:
    shown = " ".join(text[:200].split())
    return f"'{shown if len(shown) <= 40 else shown[:37] + '...'}'"
