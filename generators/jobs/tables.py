"""Listing, printing and checking random tables."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from ..errors import HackpressError, OptionError, Problem
from ..kinds.tables import SHOW_TABLES
from ..model.document import Tables
from ..reader import Table, check_references, problems_of
from ..rules import Rules, load_rules
from ..rules.bestiary import check_bestiary
from ..rules.layers import Layer
from ..rules.table_files import found_tables, is_bestiary, path_of, table_files, table_finder, tables_named
from ..rules.table_registry import BESTIARY
from ..words import count_noun
from .delivery import Product
from .exporting import ExportSettings, export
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
        export=lambda file_format, single, progress: export(
            document, file_format, ExportSettings(request.look, request.given.get("dpi"), single), progress
        ),
    )
    return document, product


def check_tables(names: Sequence[str], rules: Rules) -> Iterator[tuple[str, str]]:
    """Yield each sound file or table, with what it holds. Then raise the problems of all the others."""
    problems: list[Problem] = []
    for given in names or rules.tables.in_force():
        in_force = rules
        folder_problems: tuple[Problem, ...] = ()
        if names and os.path.isdir(given):
            try:
                in_force = _with_folder(rules, Path(given))
            except HackpressError as error:
                folder_problems = error.details
        problems += folder_problems
        for name in table_files([given], [*rules.tables.names(), BESTIARY]) if names else [given]:
            if folder_problems and is_bestiary(name):
                continue  # Its problems are among the folder's.
            try:
                yield name, _check(name, in_force)
            except OptionError:
                raise
            except HackpressError as error:
                problems += error.details
    if not names:
        problems += rules.tables.faults()
    if problems:
        raise HackpressError(*dict.fromkeys(problems))


def _with_folder(rules: Rules, folder: Path) -> Rules:
    """Return the rules as they are when a folder is used. One that holds only tables changes nothing."""
    layer = Layer(folder, own=True)
    if not (layer.files or layer.problems or any(map(is_bestiary, layer.paths))):
        return rules
    if layer.info.extends:
        return load_rules(folder)
    variant, *modules = (rules.folders.get(key, key) for key in (rules.variant, *rules.modules))
    return load_rules(variant, [*modules, folder])


def _check(name: str, rules: Rules) -> str:
    if is_bestiary(name):
        return count_noun(check_bestiary(Path(name), rules.rulebook, rules.tables), "creature")
    found, find = found_tables(name, rules), table_finder(name, rules)
    problems = problems_of(found)
    problems += [
        problem for each in found if isinstance(each, Table) for problem in check_references(each, find)
    ]
    if problems:
        raise HackpressError(*problems)
    return count_noun(len(found), "table")
