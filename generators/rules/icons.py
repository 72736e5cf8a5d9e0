"""Gathering the icons that users' folders name, checking them, and reading their own pictures."""

import os
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from ..art import glyphs
from ..art.choosing import built_in_icons, icon_by_words
from ..art.own_pictures import is_picture_file, picture_url
from ..errors import HackpressError, KeyPath, Location, warn
from ..files import is_inside
from ..model.rulebook import Rulebook, World
from ..model.saved_rules import Icons
from ..words import slug
from .layers import Layer
from .merge import MergedRules
from .table_registry import TableRegistry

_GROUPS = tuple(name for name in Icons.__struct_fields__ if name != "pictures")
_ITEM_TABLES = ("magic-items", "valuables")


class _Choice(NamedTuple):
    group: str
    key: str
    icon: str  # As it was written.
    locate: Callable[[], Location]


def gather_icons(
    merged: MergedRules, rulebook: Rulebook, world: World, tables: TableRegistry, own: Sequence[Layer]
) -> Icons:
    """Return every icon that was named, under `[icons]` or beside its thing. Problems go to `merged`."""
    groups: dict[str, dict[str, str]] = {name: {} for name in _GROUPS}
    pictures: dict[str, str] = {}
    for choice in (*_in_rules(merged, rulebook, world), *_in_tables(tables)):
        try:
            groups[choice.group][choice.key] = _checked(choice, own, pictures)
        except HackpressError as error:
            location = choice.locate()
            for problem in error.details_at(location):
                # A grid may have a column of this name for another program's sake, and must still load.
                if Path(location.file).suffix.lower() == ".toml":
                    merged.problems.append(problem)
                else:
                    warn(problem)
    # An encounter does not keep its creature's tags, so what they suggest is settled here.
    for key, creature in world.creatures.items():
        is_known = key in groups["creatures"] or key in built_in_icons()["creatures"]
        if not is_known and not icon_by_words("creatures", creature.name):
            by_tags = icon_by_words("creatures", " ".join(reversed(creature.tags)))
            groups["creatures"] |= {key: by_tags} if by_tags else {}
    icons = Icons(**groups, pictures=pictures)
    return rulebook.icons if icons == rulebook.icons else icons  # So that none are saved as none.


def _in_rules(merged: MergedRules, rulebook: Rulebook, world: World) -> Iterator[_Choice]:
    def choice(group: str, key: str, icon: str, keys: KeyPath) -> _Choice:
        return _Choice(group, slug(key), icon, lambda: merged.source_of(keys).locate(keys))

    for group in _GROUPS:
        for key, icon in getattr(rulebook.icons, group).items():
            yield choice(group, key, icon, ("icons", group, key))
    by_id = {"creatures": world.creatures} | {
        group: getattr(rulebook, group) for group in ("classes", "origins", "gear", "features", "specialties")
    }
    for group, entries in by_id.items():
        for key, entry in entries.items():
            if entry.icon:
                # A character keeps only the name of a specialty.
                known_as = entry.name if group == "specialties" else key
                yield choice(group, known_as, entry.icon, (group, key, "icon"))
    for list_id, spells in rulebook.spells.items():
        for key, spell in spells.items():
            if spell.icon:
                yield choice("spells", spell.name, spell.icon, ("spells", list_id, key, "icon"))


def _in_tables(tables: TableRegistry) -> Iterator[_Choice]:
    for name in _ITEM_TABLES:
        for path, table in tables.own_parts(name):
            for row in table.rows:
                if icon := row.cell("Icon").strip():
                    yield _Choice("items", slug(row.text), icon, partial(Location, path, row.line))


def _checked(choice: _Choice, own: Sequence[Layer], pictures: dict[str, str]) -> str:
    """Return the name under which a print finds the icon. A picture is added to `pictures`."""
    name = choice.icon.strip()
    if not is_picture_file(name):
        if glyphs.is_unknown_icon(name):
            raise HackpressError(f"there is no icon '{name[:80]}'.", hint=glyphs.icon_hint(name))
        return slug(name)
    source = Path(choice.locate().file)
    folder = next((layer.folder for layer in own if is_inside(source, layer.folder)), source.parent)
    name = name.replace("\\", "/")
    path = next(
        (base / name for base in (source.parent, folder) if os.path.isfile(base / name)), folder / name
    )
    if not is_inside(path, folder):
        raise HackpressError(f"'{name}' lies outside the folder {folder.resolve().name}.", hint="Copy it in.")
    if not os.path.isfile(path):
        raise HackpressError(f"there is no picture '{name}' in {folder}.", hint="Check its name.")
    url = picture_url(path)
    while pictures.setdefault(name, url) != url:  # Another folder has a picture of this name.
        name = f"+{name}"
    return name
