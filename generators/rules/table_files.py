"""Finding the table that a user names: a built-in one, FILE, or FILE#name."""

import os
from collections.abc import Callable, Container, Iterable
from dataclasses import replace
from functools import cache
from pathlib import Path

from ..errors import HackpressError, OptionError, suggest, warn
from ..files import is_inside
from ..reader import (
    SUFFIXES,
    FoundTable,
    NoTableError,
    Table,
    match_tables,
    may_hold_tables,
    problems_of,
    read_tables,
    sound_table,
)
from ..reader.neighbors import pick_table, qualify_references, refers_to_file, table_named
from ..words import slug
from . import Rules
from .layers import Layer
from .table_registry import BESTIARY, EXTENSION_PREFIX
from .terms import fill_terms, in_currency


def _split(name: str | os.PathLike[str]) -> tuple[Path, str]:
    text = os.fspath(name)
    if os.path.exists(text) or "#" not in text:
        return Path(text), ""
    cuts = [at for at, letter in enumerate(text) if letter == "#"]
    at = next((at for at in cuts if os.path.exists(text[:at])), cuts[-1])
    return Path(text[:at]), text[at + 1 :]


def path_of(name: str | os.PathLike[str]) -> Path:
    return _split(name)[0]


def table_files(names: Iterable[str], needed: Container[str] = ()) -> list[str]:
    """The names as given, with each folder's table files in its place. Those `needed` are never skipped."""
    found = []
    for name in names:
        paths = Layer(Path(name), own=True).paths if os.path.isdir(name) else []
        inside = [
            str(path)
            for path in paths
            if may_hold_tables(path)
            and (
                slug(path.stem).removeprefix(EXTENSION_PREFIX) in needed
                or not (is_bestiary(path) or _is_stray(path))
            )
        ]
        if os.path.isdir(name) and not inside:
            raise HackpressError(f"{name}: there is no roll table in this folder.")
        found += inside or [name]
    return found


def is_bestiary(name: str | os.PathLike[str]) -> bool:
    return slug(Path(name).stem) == BESTIARY and is_file(name)


def _is_stray(path: Path) -> bool:
    try:
        read_tables(path)
    except NoTableError:
        warn(f"{path}: skipped: there is no roll table in this file.")
        return True
    except HackpressError:
        pass  # Its fault is reported when it is read for use.
    return False


def is_file(name: str | os.PathLike[str]) -> bool:
    """Whether a name is meant as a file, though there may be none."""
    path = path_of(name)
    return path.suffix.lower() in SUFFIXES or os.path.isfile(path)


def full_name(name: str | os.PathLike[str]) -> str:
    """A name that finds the same table from any folder."""
    path, part = _split(name)
    return f"{path.resolve()}{part and '#'}{part}" if is_file(name) else os.fspath(name)


def found_tables(name: str | os.PathLike[str], rules: Rules) -> list[FoundTable]:
    """Return the tables that a name means, with those that are at fault."""
    if not is_file(name):
        try:
            return [rules.tables.find(os.fspath(name))]
        except HackpressError as error:
            raise (error if os.fspath(name) in rules.tables else OptionError(*error.problems)) from None
    path, part = _split(name)
    reading = read_tables(path)
    for note in reading.notes:
        warn(note)
    tables = list(reading.found)
    if not part:
        return tables
    if not (chosen := match_tables(tables, part)):
        raise OptionError(f"{path} has no table '{part}'. {suggest(part, [each.name for each in tables])}")
    return chosen


def tables_named(name: str | os.PathLike[str], rules: Rules) -> list[Table]:
    """Return the sound tables that a name means, with a note for each of the others. Raise if none is."""
    found = found_tables(name, rules)
    if not (tables := [each for each in found if isinstance(each, Table)]):
        raise HackpressError(*problems_of(found))
    for each in found:
        for problem in problems_of([each])[:1]:
            warn(replace(problem, cause=f"skipped '{each.name}': {problem.cause}"))
    return tables


def one_table(name: str | os.PathLike[str], rules: Rules) -> Table:
    tables = found_tables(name, rules)
    if len(tables) > 1:
        path, names = path_of(name), ", ".join(each.name for each in tables[:20])
        raise OptionError(
            f"{path} holds {len(tables)} tables: {names}. "
            f"Pick one, as in '{path}#{tables[0].name}' or '{path}#2'."
        )
    return sound_table(tables[0])


def table_wording(rules: Rules) -> Callable[[str], str]:
    """A table in force speaks the variant's terms, and gives prices in its money."""
    return lambda text: in_currency(fill_terms(text, rules.terms), rules.rulebook.words.coins)


def table_finder(name: str | os.PathLike[str], rules: Rules) -> Callable[[str], Table]:
    """What {table:name} means in a file: one in that file, a file of that name beside it, or one in force."""
    if not is_file(name):
        return rules.tables.find
    path = path_of(name)

    @cache
    def tables_in(file: Path) -> list[FoundTable]:
        return found_tables(file, rules)

    @cache
    def find(wanted: str) -> Table:
        if found := table_named(tables_in(path), wanted):
            return sound_table(found)
        stem, _, part = wanted.partition("#")
        beside = (
            each
            for each in (path, *sorted(path.parent.iterdir()))
            if refers_to_file(stem, each)
            and (each == path or (may_hold_tables(each) and is_inside(each, path.parent)))
        )
        if (file := next(beside, None)) is None:
            return rules.tables.find(wanted).map_text(table_wording(rules))
        tables = tables_in(file)
        table = pick_table(tables, part, file) if part else table_named(tables, file.stem)
        if table is None and len(tables) > 1 and file != path:
            raise HackpressError(
                f"{file} holds {len(tables)} tables. Pick one, as in {{table:{stem}#{tables[0].name}}}."
            )
        return qualify_references(table or tables[0], tables, file)

    return find
