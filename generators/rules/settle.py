"""Validated rules made ready for use: terms filled in, stats named, features dealt to classes."""

from typing import Any

from msgspec.structs import replace

from .. import shapes
from ..words import span
from .book import Book, FeatureRule
from .checks import stat_names
from .schema import Rulebook
from .shelf import Shelf
from .terms import fill

_STAT_KEYS = {"melee", "missile", "initiative", "stat", "key", "favored", "wounds_stat", "magic_stat"}


def terms_of(book: Rulebook) -> dict[str, str]:
    """A variant's terms may use its stats and its other terms."""
    terms = book.terms | stat_names(book)
    return {name: fill(wording, terms) for name, wording in terms.items()}


def settle(book: Rulebook, terms: dict[str, str], shelf: Shelf) -> Rulebook:
    stats = stat_names(book)

    def spoken(value: Any, key: str = "") -> Any:
        if isinstance(value, dict):
            return {inner: spoken(each, inner) for inner, each in value.items()}
        if isinstance(value, tuple | list):
            return [spoken(each, key) for each in value]
        if isinstance(value, str):
            return stats[value] if key in _STAT_KEYS and value in stats else fill(value, terms)
        return value

    book = replace(
        book,
        terms={},
        stats={key: replace(stat, stands_for=()) for key, stat in book.stats.items()},
        features=_dealt(book),
        reference={
            key: replace(rule, rows=_rows(shelf, rule.table)) if rule.table else rule
            for key, rule in book.reference.items()
        },
        gear={
            key: replace(gear, usage_die=None, uses=book.counted_uses[gear.usage_die])
            if gear.usage_die and gear.usage_die in book.counted_uses
            else gear
            for key, gear in book.gear.items()
        },
    )
    settled: Rulebook = shapes.convert(spoken(shapes.plain(book)), Rulebook)
    return settled


def _rows(shelf: Shelf, name: str) -> dict[str, str]:
    rows = shelf.find(name).rows
    return {span(row.low, row.high): row.text for row in rows}


def _dealt(book: Rulebook) -> dict[str, FeatureRule]:
    """Each feature with the classes that still have it, once others have taken its place."""
    lost = {(old, owner) for new in book.features.values() for old in new.replaces for owner in new.classes}
    dealt = {}
    for key, feature in book.features.items():
        owners = tuple(
            owner for owner in feature.classes if owner in book.classes and (key, owner) not in lost
        )
        if owners or not feature.classes or feature.group:
            dealt[key] = replace(feature, classes=owners)
    return dealt


def saved_part(book: Rulebook) -> Book:
    """A character carries its features' text, so only those with a mechanic or a tracker are kept."""
    fields = {name: getattr(book, name) for name in Book.__struct_fields__}
    fields["features"] = {
        key: replace(each, replaces=()) for key, each in book.features.items() if each.effect or each.uses
    }
    return Book(**fields)
