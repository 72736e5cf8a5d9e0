"""The random tables in force. Each is read when first rolled."""

import contextlib
import difflib
from collections.abc import Collection, Iterable
from copy import copy
from functools import cache
from pathlib import Path

from ..chance import dice
from ..errors import HackpressError, Problem, suggest, warn
from ..reader import (
    FoundTable,
    NoTableError,
    Row,
    Table,
    check_references,
    may_hold_tables,
    problems_of,
    read_tables,
)
from ..reader.neighbors import pick_table, qualify_references, refers_to_file, table_named
from ..words import slug
from .layers import Layer
from .tones import table_in_tone

EXTENSION_PREFIX = "more-"
BESTIARY = "bestiary"
_SANDBOX_PREFIXES = ("npc-", "town-", "region-")
_BLANK = Table("", dice("1"), (Row(1, 1, "", {}, 0),), (), "")
_read_built_in_tables = cache(read_tables)


class TableRegistry:
    def __init__(self, layers: Iterable[Layer], printed: Collection[str] = ()) -> None:
        """The `printed` tables are part of a rule, so they go only when they are removed by name."""
        self._printed = printed
        self._paths: dict[str, list[Path]] = {}
        self._tables: dict[str, Table] = {}
        self._tables_in_tones: dict[tuple[str, str], Table] = {}
        self._tone = ""
        self._tables_by_path: dict[Path, tuple[FoundTable, ...]] = {}
        self._built_in_paths: dict[str, Path] = {}
        self._removed: set[str] = set()
        self._user_files: list[tuple[str, Path]] = []
        self.problems: list[Problem] = []
        for layer in layers:
            self._add(layer)

    def _add(self, layer: Layer) -> None:
        extending = {slug(name) for name in layer.info.extend_tables}
        for name in sorted(extending - self._paths.keys()):
            hint = suggest(name, self._paths)
            self.problems.append(
                Problem(f"there is no table '{name}'.", hint, location=layer.locate("extend_tables"))
            )
        self._remove(layer)
        paths = [path for path in layer.paths if may_hold_tables(path)]
        for path in sorted(paths, key=lambda path: slug(path.stem).startswith(EXTENSION_PREFIX)):
            name = slug(path.stem)
            if name == BESTIARY:
                continue
            extended = name.removeprefix(EXTENSION_PREFIX)
            if extended != name and (extended in self._paths or extended in self._removed):
                name = extended
                self._paths.setdefault(name, []).append(path)
            elif name in extending:
                self._paths.setdefault(name, []).append(path)
            else:
                self._paths[name] = [path]
            if layer.own:
                self._user_files.append((name, path))
            else:
                self._built_in_paths.setdefault(name, path)

    def _remove(self, layer: Layer) -> None:
        before = set(self._paths)
        for path in layer.info.remove:
            section, _, name = path.partition(".")
            if path == "tables":
                self._paths = {key: paths for key, paths in self._paths.items() if key in self._printed}
            elif section == "tables" and slug(name) in before:
                self._paths.pop(slug(name), None)
            elif section == "tables":
                hint = suggest(name, before)
                self.problems.append(
                    Problem(f"there is no table '{name}'.", hint, location=layer.locate("remove"))
                )
        self._removed |= before - self._paths.keys()

    def is_removed(self, name: str) -> bool:
        """Return whether a folder took this table out, and nothing has taken its place."""
        return slug(name) in self._removed and name not in self

    def find_or_blank(self, name: str) -> Table:
        """Return a table that a folder may have removed. One that is gone gives only empty text."""
        return _BLANK if self.is_removed(name) else self.find(name)

    def rows(self, name: str) -> tuple[Row, ...]:
        """Return a table's rows of every tone, or none if a folder removed it."""
        return () if self.is_removed(name) else self.find_whole(name).rows

    def names(self) -> list[str]:
        return sorted(self._paths)

    def is_built_in(self, name: str) -> bool:
        return name in self._built_in_paths

    def has_users_file(self, name: str) -> bool:
        return any(slug(name) == each for each, _ in self._user_files)

    def is_users(self, name: str) -> bool:
        """Return whether a user's folder replaces, extends or removes this table."""
        return self.is_removed(name) or self.has_users_file(name)

    def in_force(self) -> list[str]:
        """Return the names, without those of the user's files that hold no table."""
        not_tables = set()
        for name, path in self._user_files:
            try:
                self._tables_in(path)
            except NoTableError:
                warn("skipped: there is no roll table in this file.", at=path)
                if self._paths.get(name) == [path]:
                    not_tables.add(name)
            except HackpressError:
                continue  # Whoever asks for the table is told.
        return [name for name in self.names() if name not in not_tables]

    def faults(self) -> list[Problem]:
        """Return the problems of the user's tables that stand beside sound ones in the files read so far."""
        return [problem for found in self._tables_by_path.values() for problem in problems_of(found)]

    def own_parts(self, name: str) -> list[tuple[Path, Table]]:
        """Return the users' files that make up a table, each with its part. A faulty one is left out."""
        parts = []
        for path in self._paths.get(name, ()):
            if (name, path) in self._user_files:
                with contextlib.suppress(HackpressError):  # Checking the tables reports it.
                    if isinstance(table := self._main_table(path, name), Table):
                        parts.append((path, table))
        return parts

    def __contains__(self, name: str) -> bool:
        return slug(name) in self._paths

    def in_tone(self, tone: str) -> "TableRegistry":
        """Return a registry whose `find` gives only the rows of this tone. They share what is read."""
        toned = copy(self)
        toned._tone = tone
        return toned

    def find(self, name: str) -> Table:
        """Return a table to roll on."""
        key = (name, self._tone)
        if key not in self._tables_in_tones:
            self._tables_in_tones[key] = table_in_tone(self.find_whole(name), self._tone)
        return self._tables_in_tones[key]

    def find_whole(self, name: str) -> Table:
        """Return a table with the rows of every tone, to look something up in."""
        if name not in self._tables:
            self._tables[name] = self._find(slug(name), name)
        return self._tables[name]

    def _find(self, key: str, name: str) -> Table:
        if key in self._paths:
            first, *more = (self._part_of(key, path) for path in self._paths[key])
            for table in more:
                first = first.extended(table)
            return first
        file, _, part = name.partition("#")
        if paths := [path for _, path in reversed(self._user_files) if refers_to_file(file, path)]:
            # Two folders may each have a file of this name.
            path = next((each for each in paths if table_named(self._tables_in(each), part)), paths[0])
            tables = self._tables_in(path)
            picked = pick_table(tables, part, path) if part else self._main_table(path, slug(path.stem))
            return qualify_references(picked, tables, path)
        # A user's file may hold several tables, each known by its heading.
        for _, path in reversed(self._user_files):
            try:
                tables = self._tables_in(path)
            except HackpressError:
                continue
            if found := table_named(tables, name):
                return qualify_references(found, tables, path)
        if self.is_removed(name):
            raise HackpressError(f"The table '{name}' was removed.", hint=f"Add a file such as {key}.md.")
        raise HackpressError(f"There is no table '{name}'.", hint=suggest(name, self._paths))

    def _part_of(self, key: str, path: Path) -> Table:
        """Return one file's rows of a table. A user may have put our columns in another order."""
        table = qualify_references(self._main_table(path, key), self._tables_in(path), path)
        if len(table.columns) > 1 and (key, path) in self._user_files and key in self._built_in_paths:
            ours = self._main_table(self._built_in_paths[key], key)
            if isinstance(ours, Table) and ours.columns:
                return table.led_by(ours.columns[0])
        return table

    def _tables_in(self, path: Path) -> tuple[FoundTable, ...]:
        if path not in self._tables_by_path:
            is_own = any(path == own for _, own in self._user_files)
            reading = read_tables(path) if is_own else _read_built_in_tables(path)
            for note in reading.notes:
                warn(note)
            self._tables_by_path[path] = reading.found
        return self._tables_by_path[path]

    def _main_table(self, path: Path, key: str) -> FoundTable:
        tables = self._tables_in(path)
        named = next((table for table in tables if slug(table.name) in (key, slug(path.stem))), None)
        if named is None and len(tables) > 1:
            warn(f"{path} holds {len(tables)} tables and none is named '{key}', so the first is used.")
        return named or tables[0]

    def check_user_tables(self, wanted: Iterable[str]) -> list[Problem]:
        """Read the user's tables that will be rolled, so that their problems are reported with the rest."""
        problems = list(self.problems)
        used = self._built_in_paths.keys() | {slug(name) for name in wanted}
        for name, path in self._user_files:
            if name in used and name in self._paths:
                try:
                    problems += check_references(self.find(name), self.find)
                except HackpressError as error:
                    problems += error.details
            elif similar := self._similar_built_in_name(name):
                warn(
                    f"{path} replaces no built-in table.", hint=f"To replace '{similar}', give it that name."
                )
        return problems

    def _similar_built_in_name(self, name: str) -> str | None:
        names = sorted(self._built_in_paths)
        if close := difflib.get_close_matches(name, names, n=1, cutoff=0.85):
            return close[0]
        # These tables have a first word so that a GM's own rumors or weather are not taken for them.
        names = [each for each in names if not each.startswith(_SANDBOX_PREFIXES)]
        return next((each for each in names if each.endswith(f"-{name}")), None)
