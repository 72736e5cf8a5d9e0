"""Tables that name one another across files: {table:FILE} and {table:FILE#name}."""

from collections.abc import Sequence
from pathlib import PurePath

from ..errors import HackpressError, suggest
from ..words import slug
from .nesting import renamed
from .table import Table, picked


def table_named(tables: Sequence[Table], name: str) -> Table | None:
    """The table with just this name, heading or block id."""
    key = slug(name)
    by_name = (each for each in tables if slug(each.name) == key)
    by_alias = (each for each in tables if key in map(slug, each.aliases))
    return next(by_name, None) or next(by_alias, None)


def names_file(name: str, path: PurePath) -> bool:
    return slug(name) in (slug(path.stem), slug(path.name))


def pick_table(tables: Sequence[Table], part: str, path: PurePath) -> Table:
    if not (chosen := picked(tables, part)):
        raise HackpressError(f"{path} has no table '{part}'. {suggest(part, [each.name for each in tables])}")
    return chosen[0]


def qualify_references(table: Table, tables: Sequence[Table], path: PurePath) -> Table:
    """A table that goes on meaning those of its own file when it is rolled from another."""
    file = slug(path.name)
    names = {slug(name) for each in tables for name in (each.name, *each.aliases)}

    def in_full(name: str) -> str:
        return f"{file}#{name}" if slug(name) in names else name

    return table.reworded(lambda text: renamed(text, in_full)) if len(tables) > 1 else table
