"""Drawing a row that fits the scene and has not come up yet."""

import re
from collections.abc import Callable, Collection, Sequence
from functools import lru_cache
from typing import TypeVar

from ..chance import Stream
from ..model.entry import Streams
from ..reader import Row, Table
from ..rules import Rules
from ..words import slug

T = TypeVar("T")

_MAX_DRAWS = 12
_MAX_REROLLS = 40
_BRACES = re.compile(r"\{[^{}]*\}")


@lru_cache(maxsize=4096)
def _parse_conditions(cell: str) -> tuple[tuple[bool, frozenset[str]], ...]:
    """Return each condition of a Fits cell: whether its words are wanted or ruled out, and the words."""
    parts = [part.strip().casefold() for part in cell.split(",") if part.strip()]
    return tuple(
        (not part.startswith("not "), frozenset(map(slug, part.removeprefix("not ").split(" or "))))
        for part in parts
    )


def row_fits(row: Row, words: Collection[str]) -> bool:
    """Return whether a Fits cell such as `speaking, not undead, cave or dungeon` holds for these words."""
    return all(wanted != choices.isdisjoint(words) for wanted, choices in _parse_conditions(row.cell("Fits")))


def words_in(cell: str) -> set[str]:
    """Return the words of a cell such as `avoid, wait` or `avoid or wait`."""
    return {slug(word) for word in re.split(r",| or ", cell.casefold())} - {""}


def is_made_from(text: str, source: str) -> bool:
    """Return whether a saved text has the words that `source` has outside braces, in order."""
    pieces, place = _BRACES.split(source), 0
    for piece in pieces:
        if (place := text.find(piece, place)) < 0:
            return False
        place += len(piece)
    return any(pieces) and text.startswith(pieces[0]) and text.endswith(pieces[-1])


def row_that_gave(rules: Rules, table: str, text: str) -> Row | None:
    """Return the row that a saved text was made from."""
    rows = rules.tables.find_whole(table).rows if table in rules.tables else ()
    return next((row for row in rows if is_made_from(text, row.text)), None)


def draw_row(
    table: Table, stream: Stream, suits: Callable[[Row], bool] = lambda _: True, used: set[str] | None = None
) -> Row:
    """Draw a row by the table's own odds and add it to `used`. Rows repeat once all that suit are used."""
    used = set() if used is None else used
    for _ in range(_MAX_DRAWS):
        row = table.roll(stream)[1]
        if row.text not in used and suits(row):
            break
    else:
        weighted = list(zip(table.rows, table.weights(), strict=True))
        suited = [(row, weight) for row, weight in weighted if suits(row)] or weighted
        unused = [(row, weight) for row, weight in suited if row.text not in used]
        if not unused:
            used.difference_update(row.text for row, _ in suited)
        rows, weights = zip(*(unused or suited), strict=True)
        row = stream.weighted(rows, weights)
    used.add(row.text)
    return row


def pick_unused(choices: Sequence[T], stream: Stream, used: set[T]) -> T:
    """Pick a choice and add it to `used`. Choices repeat once all are used."""
    unused = [choice for choice in choices if choice not in used]
    if not unused:
        used.difference_update(choices)
    choice = stream.pick(unused or choices)
    used.add(choice)
    return choice


def reroll_until_different(
    old: T, streams: Streams, parts: tuple[str, ...], roll: Callable[[Streams], T], key: Callable[[T], object]
) -> T:
    """Reroll `parts` until the result's `key` changes. Return `old` if it never does."""
    for _ in range(_MAX_REROLLS):
        streams = streams.again(*parts)
        new = roll(streams)
        if key(new) != key(old):
            return new
    return old
