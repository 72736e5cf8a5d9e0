"""Replacing a library's names for a while."""

import contextlib
from collections.abc import Iterator, Sequence
from typing import NamedTuple


class StandIn(NamedTuple):
    owner: object  # A module or a class.
    name: str
    value: object


@contextlib.contextmanager
def in_place(stand_ins: Sequence[StandIn]) -> Iterator[None]:
    originals = [each._replace(value=getattr(each.owner, each.name)) for each in stand_ins]
    try:
        for each in stand_ins:
            setattr(*each)
        yield
    finally:
        for each in originals:
            setattr(*each)
