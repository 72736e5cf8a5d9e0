"""Drawing a row that fits the scene and has not come up yet."""

from collections.abc import Callable, Collection, Sequence
from functools import lru_cache
from typing import TypeVar

from ..chance import Stream
from ..model.entry import Streams
from ..reader import Row, Table
from ..words import slug

T = TypeVar("T")

_TRIES = 12
_REROLLS = 40


@lru_cache(maxsize=4096)
def _conditions(cell: str) -> tuple[tuple[bool, frozenset[str]], ...]:
    parts = [part.strip().casefold() for part in cell.split(",") if part.strip()]
    return tuple(
        (not part.startswith("not "), frozenset(map(slug, part.removeprefix("not ").split(" or "))))
        for part in parts
    )


def row_fits(row: Row, words: Collection[str]) -> bool:
    """Whether a Fits cell such as `speaking, not undead, cave or dungeon` holds."""
    return all(wanted != choices.isdisjoint(words) for wanted, choices in _conditions(row.cell("Fits")))


def draw_row(
    table: Table, stream: Stream, suits: Callable[[Row], bool] = lambda _: True, used: set[str] | None = None
) -> Row:
    """A row by the table's own odds. Once all that suit are `used`, they come up anew."""
    used = set() if used is None else used
    for _ in range(_TRIES):
        row = table.roll(stream)[1]
        if row.text not in used and suits(row):
            break
    else:
        weighted = list(zip(table.rows, table.weights(), strict=True))
        suited = [(row, weight) for row, weight in weighted if suits(row)] or weighted
        if not (fresh := [(row, weight) for row, weight in suited if row.text not in used]):
            used.difference_update(row.text for row, _ in suited)
        rows, weights = zip(*(fresh or suited), strict=True)
        row = stream.weighted(rows, weights)
    used.add(row.text)
    return row


def pick_unused(choices: Sequence[T], stream: Stream, used: set[T]) -> T:
    """The same for a plain list."""
    if not (fresh := [choice for choice in choices if choice not in used]):
        used.difference_update(choices)
    choice = stream.pick(fresh or choices)
    used.add(choice)
    return choice


def reroll_until_different(
    old: T, streams: Streams, parts: tuple[str, ...], roll: Callable[[Streams], T], key: Callable[[T], object]
) -> T:
    """Roll until the part differs. If it never does, there is nothing else that it could be."""
    for _ in range(_REROLLS):
        streams = streams.again(*parts)
        if key(new := roll(streams)) != key(old):
            return new
    return old
