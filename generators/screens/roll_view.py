"""A saved roll as the document screen shows it: its pages, its entries and its forms."""

import dataclasses
from collections.abc import Iterable
from typing import Any

from msgspec import Struct, to_builtins

from ..jobs.previews import Page
from ..jobs.rendering import excerpt
from ..kinds import Command, Kind, Option, kind_of
from ..kinds.options import NO_ART, PAPER
from ..model.document import Characters, Document
from ..publish.settings import local_paper
from .actions import Json, action
from .files import files_for_forms
from .forms import form_fields, form_values
from .open_rolls import OpenRoll
from .workspace import Workspace

ENTRIES_AT_ONCE = 60

_MAX_PAGES = 400


class Showing(Struct, frozen=True):
    """What a page has on screen, which it sends with each action."""

    file: str
    revision: str = ""
    pages: list[str] = []  # The keys of those that it need not be sent again.
    start: int = 0  # The place of the first entry, in a long document.


def pages_json(pages: Iterable[Page], known: Iterable[str] = ()) -> list[Json]:
    had = set(known)
    return [page._asdict() | ({"html": None} if page.key in had else {}) for page in pages]


def _stand_alone(kind: Kind[Any]) -> bool:
    """Return whether some of its entries can be shown and printed without the rest."""
    return kind.can_rearrange or (kind.prints_entries_alone and bool(kind.parts))


def view_of(workspace: Workspace, roll: OpenRoll, showing: Showing) -> Json:
    document, kind = roll.document, kind_of(roll.document)
    numbered = list(zip(kind.numbers(document), kind.entries(document), strict=True))
    shown, start, total = document, 0, len(numbered)
    if total > ENTRIES_AT_ONCE and _stand_alone(kind):
        start = max(0, min(showing.start, total - 1)) // ENTRIES_AT_ONCE * ENTRIES_AT_ONCE
        numbered = numbered[start : start + ENTRIES_AT_ONCE]
        shown = excerpt(document, (number for number, _ in numbered))
    command = command_of(document)
    rolled_with = form_values(roll_options(command) if command else (), document.options.given())
    pages = workspace.previewer.pages(shown, workspace.request().look)
    return {
        "file": roll.file,
        "revision": roll.revision,
        "title": kind.title(document),
        "pages": pages_json(pages[:_MAX_PAGES], showing.pages),
        "more_pages": max(0, len(pages) - _MAX_PAGES),
        "entries": [
            {
                "number": number,
                "label": kind.describe_entry(document, entry) or getattr(entry, "name", ""),
                "locks": getattr(entry, "locked_parts", ()),
            }
            for number, entry in numbered
        ],
        "start": start,
        "total": total,
        "at_once": ENTRIES_AT_ONCE,
        "locks": document.locked_parts,
        "parts": to_builtins(dict(kind.named_parts(document))),
        "layout": form_values(layout_options(kind), document.options.given()),
        "rolled_with": repr((document.variant, document.modules, document.seed, rolled_with)),
        "can_undo": bool(roll.earlier),
        "can_redo": bool(roll.later),
    }


def layout_options(kind: Kind[Any]) -> list[Option]:
    """Return the options that change how a kind is shown, with every layout that it has."""
    found = {each.name: each for command in kind.commands for each in command.options if each.is_layout}
    if "layout" in found:
        found["layout"] = dataclasses.replace(found["layout"], choices=kind.layouts, help="")
    return [*found.values(), PAPER, NO_ART]


def roll_options(command: Command) -> list[Option]:
    return [option for option in command.options if option.role == "roll"]


def command_of(document: Document) -> Command | None:
    return next((each for each in kind_of(document).commands if each.name == document.command), None)


def adding_command(document: Document) -> Command | None:
    commands = (command_of(document), *kind_of(document).commands)
    return next((each for each in commands if each and each.add), None)


@action("document.open")
def open_document(workspace: Workspace, showing: Showing) -> Json:
    """Return the document as it is on disk, and what its kind lets the GM do."""
    with workspace.rolls.holding(showing.file) as roll:
        kind = kind_of(roll.document)
        about = {
            "parts": kind.parts,
            "within": dict(kind.part_within),
            "can_rearrange": kind.can_rearrange,
            "can_print_alone": _stand_alone(kind),
            "takes_gifts": kind.takes_gifts,
            "can_drop": kind.can_drop,
            "can_add": adding_command(roll.document) is not None,
            "has_characters": isinstance(roll.document, Characters),
        }
        return view_of(workspace, roll, showing) | {"kind": about}


@action("document.forms")
def document_forms(workspace: Workspace, file: str) -> Json:
    """Return the forms of a document's options. Unlike its pages, these need its homebrew to be there."""
    with workspace.rolls.holding(file) as roll:
        document, rules = roll.document, roll.rules
    kind, files = kind_of(document), files_for_forms(workspace.folder)
    command, adding = command_of(document), adding_command(document)
    rolling = roll_options(command) if command else []
    # An option such as a catalog's subject is saved as a field of the document.
    own = {each.name: getattr(document, each.name, None) for each in rolling if each.required}
    saved = own | document.options.given() | {"seed": document.seed}
    shown = [each for each in layout_options(kind) if each.role == "view" or each.name in ("layout", "paper")]
    homebrew = {key: workspace.folder.shown(path) for key, path in rules.folders.items()}
    return {
        "command": command.name if command else "",
        "game": {
            "variant": homebrew.get(rules.variant, rules.variant),
            "modules": [homebrew.get(key, key) for key in rules.modules],
        },
        "roll": form_fields(rolling, rules, files),
        "values": form_values(rolling, saved),
        "layout": form_fields(shown),
        "usual_layout": {
            "layout": kind.layouts[0],
            "paper": workspace.request().config.paper or local_paper(),
        },
        "add": form_fields(roll_options(adding) if adding else (), rules, files),
        "reroll": form_fields(kind.reroll_options, rules),
    }
