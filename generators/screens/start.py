"""The start screen: a party that is not yet saved, and a picture of each kind of document."""

from typing import Any

from ..errors import HackpressError, collecting_notes
from ..kinds import Command, all_commands
from ..rules import Rules
from ..words import upper_first
from .actions import Json, action
from .files import files_for_forms
from .forms import form_fields
from .roll_view import pages_json, roll_options
from .rolling import Game, find_command, roll_new
from .workspace import Workspace

_PICTURED = 4  # Entries, which fill a page.


@action("start.party")
def sample_party(workspace: Workspace, game: Game, seed: str | None = None) -> Json:
    """Return a party's pages, and the seed with which `document.create` makes the same."""
    party = roll_new(None, workspace.folder, "party", game.given() | {"seed": seed})
    return {
        "seed": party.seed,
        "pages": pages_json(workspace.previewer.pages(party, workspace.request().look)),
    }


@action("start.kinds")
def kinds_of_document(workspace: Workspace, game: Game) -> Json:
    rules, files = workspace.request(game.given()).rules, files_for_forms(workspace.folder)
    commands = [command for command in all_commands().values() if command.in_terminal]
    return {"kinds": [_describe(workspace, command, game, rules, files) for command in commands]}


@action("start.picture")
def slow_picture(workspace: Workspace, game: Game, command: str) -> Json:
    """Return a picture that `start.kinds` left for later."""
    return {"page": _picture(workspace, find_command(command), game, {})}


def _picture(workspace: Workspace, command: Command, game: Game, given: Json) -> Json | None:
    if any(each.name == "count" for each in command.options):
        given = given | {"count": _PICTURED}
    given = game.given() | given | dict(command.pictured) | {"seed": command.name}
    try:
        with collecting_notes():
            example = roll_new(None, workspace.folder, command.name, given)
            pages = workspace.previewer.pages(example, workspace.request().look)
    except HackpressError:
        pages = []
    return next(iter(pages_json(pages[:1])), None)


def _describe(workspace: Workspace, command: Command, game: Game, rules: Rules, files: Any) -> Json:
    """A command that needs an option is asked for it, and pictured with that option's first choice."""
    fields = form_fields(roll_options(command), rules, files)
    given = {each["name"]: each["choices"][0] for each in fields if each["required"] and each["choices"]}
    return {
        "command": command.name,
        "title": command.title or upper_first(command.name),
        "about": command.help.partition("\n")[0],
        "fields": fields if any(each["required"] for each in fields) else [],
        "page": None if command.is_slow else _picture(workspace, command, game, given),
        "is_slow": command.is_slow,
    }
