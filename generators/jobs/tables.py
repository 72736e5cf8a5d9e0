"""Listing, printing and checking random tables."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from ..errors import HackpressError, OptionError, Problem
from ..kinds.tables import SHOW_TABLES
from ..model.document import Tables
from ..reader import Table, check_references
from ..rules import Rules
from ..rules.bestiary import read_bestiary
from ..rules.table_files import is_bestiary, path_of, table_files, table_finder, tables_named
from ..rules.table_registry import BESTIARY
from ..words import count_noun
from .delivery import Product
from .output import file_stem
from .rendering import render_bytes
from .request import Request


def list_tables(files: Sequence[str], rules: Rules) -> list[tuple[str, Table]]:
    """Return the tables in these files or folders, or else those in force, each with a name that finds it."""
    if not files:
        return [(name, rules.tables.find(name)) for name in rules.tables.in_force()]
    return [
        (f"{file}#{table.name}", table) for file in table_files(files) for table in tables_named(file, rules)
    ]


def tables_to_show(request: Request) -> tuple[Tables, Product]:
    """Return the tables that were asked for, as a document and as something to deliver."""
    options = request.roll_options(SHOW_TABLES)
    document = request.to_save(SHOW_TABLES.make(request.rules, **options))
    assert isinstance(document, Tables)
    product = Product(
        file_stem("table", document.tables[0].name),
        lambda file_format, progress: render_bytes(document, file_format, request.look, progress),
        sources=tuple(map(path_of, options["names"])),
    )
    return document, product


def check_tables(names: Sequence[str], rules: Rules) -> Iterator[tuple[str, str]]:
    """Yield each sound file or table, with what it holds. Then raise the problems of all the others."""
    problems: list[Problem] = []
    for name in table_files(names, [*rules.tables.names(), BESTIARY]) if names else rules.tables.in_force():
        try:
            yield name, _check(name, rules)
        except OptionError:
            raise
        except HackpressError as error:
            problems += error.details
    if problems:
        raise HackpressError(*dict.fromkeys(problems))


def _check(name: str, rules: Rules) -> str:
    if is_bestiary(name):
        bestiary = read_bestiary(Path(name), list(rules.rulebook.encounters.habitats))
        return count_noun(len(bestiary.data["creatures"]), "creature")
    tables, find = tables_named(name, rules), table_finder(name, rules)
    if problems := [problem for table in tables for problem in check_references(table, find)]:
        raise HackpressError(*problems)
    return count_noun(len(tables), "table")
