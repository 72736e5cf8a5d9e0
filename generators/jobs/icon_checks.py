"""Checking the icons that a GM sets on single results, with `edit` or in a saved file."""

from collections.abc import Iterator

from msgspec import Struct

from ..art import glyphs
from ..art.own_pictures import is_picture_file
from ..editing.edit import Edit
from ..editing.fields import split_path
from ..errors import OptionError, Problem, warn
from ..model.document import Document
from ..model.saved_rules import SavedRules
from ..views.icons import usable_icon
from ..words import slug


def _problem(rules: SavedRules, icon: str) -> Problem | None:
    if not icon.strip() or usable_icon(rules, icon):
        return None
    if is_picture_file(icon):
        hint = "Check its name. `edit` with icon=FILE puts a picture into the file."
        return Problem(f"This file holds no picture '{icon[:80]}'.", hint)
    return Problem(f"There is no icon '{icon[:80]}'.", glyphs.icon_hint(icon))


def check_set_icons(rules: SavedRules, edit: Edit) -> None:
    for key, value in edit.set:
        is_icon = slug(split_path(key)[-1]) == "icon" and isinstance(value, str)
        if is_icon and (problem := _problem(rules, str(value))):
            raise OptionError(problem)


def _own_icons(value: object) -> Iterator[str]:
    if isinstance(value, Struct) and not isinstance(value, SavedRules):
        for name in value.__struct_fields__:
            child = getattr(value, name)
            if name == "icon" and child:
                yield child
            elif child and not isinstance(child, str | int):
                yield from _own_icons(child)
    elif isinstance(value, tuple):
        for each in value:
            yield from _own_icons(each)


def warn_of_unknown_icons(document: Document) -> None:
    """Warn of each, and go on: an older file may have used the key for something else."""
    for icon in dict.fromkeys(_own_icons(document)):
        if problem := _problem(document.rules, icon):
            warn(problem)
