"""A form for a zine's front matter, for those who know no YAML."""

from pathlib import Path
from typing import Any, get_args

from ..errors import collecting_notes
from ..kinds import Option
from ..kinds.options import TONE
from ..rules import DEFAULT_VARIANT
from ..rules.layers import built_in_ids
from ..zine.front_matter import parse_source
from ..zine.options import SizeName, ZineTheme
from .actions import Json, action
from .forms import form_fields, read_form
from .workspace import Workspace
from .zine_yaml import with_values

_THEMES = "Chapbook is an old book, punk a photocopy and survey a report. [default: chapbook]"
_SIZES = "A5 and half-letter fold from one sheet; mini is eight pages on one side. [default: half a sheet]"


def _current(text: str) -> dict[str, str]:
    with collecting_notes():  # They are listed with the pages.
        source = parse_source(Path(), text)
    names = ("title", "subtitle", "author", "theme", "size", "blurb", "colophon", "variant", "tone", "seed")
    return {
        name: (getattr(source.front_matter, name) or "") if name in source.key_lines else "" for name in names
    }


def _options(variant: str) -> tuple[Option, ...]:
    variants = tuple(dict.fromkeys(filter(None, (*built_in_ids("variants"), variant))))
    return (
        Option("title", str, main=True),
        Option("subtitle", str, main=True),
        Option("author", str, main=True),
        Option("theme", str, _THEMES, choices=get_args(ZineTheme), main=True),
        Option("size", str, _SIZES, choices=get_args(SizeName), main=True),
        Option("blurb", str, "For the back cover."),
        Option("colophon", str, "Your own small print."),
        Option("variant", str, f"[default: {DEFAULT_VARIANT}]", choices=variants, label="Game"),
        TONE,
        Option("seed", str, "Any words. Other words roll everything anew."),
    )


@action("zine.settings")
def settings_form(workspace: Workspace, text: str) -> Json:
    values = _current(text)
    fields = form_fields(_options(values["variant"]))
    for field in fields:
        if field["name"] in ("blurb", "colophon"):
            field["control"] = "lines"
    return {"fields": fields, "values": values}


@action("zine.set")
def change_settings(workspace: Workspace, text: str, values: dict[str, Any]) -> Json:
    """Return the text with those of these values that differ written in it."""
    current = _current(text)
    given = read_form(_options(current["variant"]), values)
    changed = {
        name: new for name in current if name in values and (new := given.get(name, "")) != current[name]
    }
    with collecting_notes():
        return {"text": with_values(text, changed) if changed else text}
