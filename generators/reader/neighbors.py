"""Tables that name one another across files: {table:FILE} and {table:FILE#name}."""

from collections.abc import Sequence
from pathlib import PurePath

from ..errors import HackpressError, suggest
from ..words import slug
from .nesting import rename_references
from .table import FoundTable, Table, match_tables, sound_table


def table_named(tables: Sequence[FoundTable], name: str) -> FoundTable | None:
    """Return the table with exactly this name, heading or block id, if there is one."""
    key = slug(name)
    by_name = (each for each in tables if slug(each.name) == key)
    by_alias = (each for each in tables if key in map(slug, each.aliases))
    return next(by_name, None) or next(by_alias, None)


def refers_to_file(name: str, path: PurePath) -> bool:
    return slug(name) in (slug(path.stem), slug(path.name))


def pick_table(tables: Sequence[FoundTable], part: str, path: PurePath) -> FoundTable:
    chosen = match_tables(tables, part)
    if not chosen:
        hint = suggest(part, [each.name for each in tables])
        raise HackpressError(f"{path} has no table '{part}'.", hint=hint)
    return chosen[0]


def qualify_references(found: FoundTable, tables: Sequence[FoundTable], path: PurePath) -> Table:
    """Return the table with its file's name in references to that file's tables, so they work anywhere.

    Raise its problems if it is at fault.
    """
    table = sound_table(found)
    file = slug(path.name)
    names = {slug(name) for each in tables for name in (each.name, *each.aliases)}

    def qualify(name: str) -> str:
        return f"{file}#{name}" if slug(name) in names else name

    return table.map_text(lambda text: rename_references(text, qualify)) if len(tables) > 1 else table
