"""Moving and copying a document's entries. Each function returns a new document."""

from itertools import count
from typing import TypeVar

from msgspec.structs import replace

from .. import limits
from ..errors import OptionError
from ..kinds import Kind, kind_of
from ..model.document import Document
from ..model.entry import SeededEntry, entry_seed
from ..model.walk import find_all
from ..rules import Rules
from .changes import changed_document
from .document_rules import rules_for_changing

D = TypeVar("D", bound=Document)


def _rearrangeable_kind(document: D, done: str) -> Kind[D]:
    kind = kind_of(document)
    if not kind.can_rearrange:
        raise OptionError(f"This file holds {kind.label}, whose entries can't be {done}.")
    return kind


def move(document: D, index: int, places: int) -> D:
    """Return the document with an entry so many places later, or earlier if negative, up to either end.

    The numbers stay with the places, so the entries that move take new ones.
    """
    kind = _rearrangeable_kind(document, "moved")
    if type(places) is not int:
        raise OptionError(f"An entry moves by a whole number of places, not {places!r}.")
    (start,) = kind.places(document, [index])
    order = list(range(len(kind.entries(document))))
    end = max(0, min(start + places, len(order) - 1))
    order.insert(end, order.pop(start))
    return document if end == start else kind.reordered(document, order)


def duplicate(document: D, index: int, rules: Rules | None = None) -> D:
    """Return the document with a copy of an entry at its end. The copy has a seed of its own."""
    kind = _rearrangeable_kind(document, "copied")
    (place,) = kind.places(document, [index])
    entries, rules = kind.entries(document), rules_for_changing(document, rules)
    if len(entries) >= limits.MAX_COUNT:
        raise OptionError(f"A file holds {limits.MAX_COUNT:,} entries at most.", hint="Drop one first.")
    copy = entries[place]
    if isinstance(copy, SeededEntry):
        taken = {each.seed for each in find_all(document, SeededEntry)}
        seeds = (
            entry_seed(document.seed, each) for each in count(document.entry_numbers(len(entries) + 1)[-1])
        )
        copy = replace(copy, seed=next(seed for seed in seeds if seed not in taken), rerolls={})
    return changed_document(kind.with_entries(document, (*entries, copy)), document, rules)
