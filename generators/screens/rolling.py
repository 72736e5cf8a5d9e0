"""Rolling a new document, or more entries for an open one. A large or slow roll is a long job."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct

from .. import limits
from ..errors import OptionError, check_choice, mention
from ..jobs import changes
from ..jobs.output import file_stem
from ..jobs.saved_files import to_json
from ..jobs.user_config import NO_MODULES
from ..kinds import Command, all_commands, kind_of
from ..model.document import Document
from ..publish.settings import Progress
from .actions import Json, action
from .folder import Folder
from .folder_request import FolderRequest
from .forms import blaming, read_form
from .roll_view import Showing, adding_command, layout_options, roll_options, view_of
from .workspace import Workspace

_LONG_ROLL = 100  # Results.


class Game(Struct, frozen=True):
    """What is left out comes from hackpress.toml, or is the usual."""

    variant: str = ""
    modules: list[str] | None = None

    def given(self) -> dict[str, Any]:
        modules = None if self.modules is None else tuple(self.modules or [NO_MODULES])
        return {"variant": self.variant or None, "modules": modules}


def find_command(name: str) -> Command:
    check_choice("The kind of document", name, all_commands())
    return all_commands()[name]


def roll_new(progress: Progress | None, folder: Folder, command: str, given: dict[str, Any]) -> Document:
    request, found = FolderRequest(folder, given), find_command(command)
    with blaming(found.options, given):
        return request.to_save(request.make(found))


def _roll_more(progress: Progress | None, folder: Folder, file: str, given: dict[str, Any]) -> Document:
    request = FolderRequest(folder, given)
    document = request.load(file)
    if (command := adding_command(document)) is None:
        raise OptionError(f"Nothing can be added to {kind_of(document).label}.")
    request.find_table(document.options.table or "")
    rules = request.rules_for_changing(document, file)
    with blaming(command.options, given):
        return changes.add_entries(command, document, rules, **request.roll_options(command))


def _run(
    workspace: Workspace,
    command: Command,
    roll: Callable[[Progress | None, Folder, str, dict[str, Any]], Document],
    name: str,
    given: dict[str, Any],
    finish: Callable[[Document], Json],
) -> Json:
    size = command.size(given)
    if size > limits.MAX_PDF_COUNT:
        raise OptionError(f"{mention('count')} can be {limits.MAX_PDF_COUNT:,} at most, which fills a PDF.")
    if size >= _LONG_ROLL or "party" in given:
        return workspace.background.start("roll", roll, workspace.folder, name, given, finish=finish)
    return finish(roll(None, workspace.folder, name, given))


def _read(command: Command, game: Game, values: Json) -> dict[str, Any]:
    given = read_form((each for each in command.options if each.role == "roll" or each.is_layout), values)
    given = {name: value for name, value in given.items() if value is not False}
    return given if "party" in given else given | game.given()  # A party brings its own rules.


def _save_new(workspace: Workspace, document: Document) -> Json:
    kind = kind_of(document)
    stem = file_stem(*kind.file_name(document, None)) or kind.name
    return {"file": workspace.folder.create(f"{stem}.json", to_json(document))}


@action("document.create")
def create(workspace: Workspace, command: str, game: Game, values: Json | None = None) -> Json:
    found = find_command(command)
    given = _read(found, game, values or {})
    return _run(workspace, found, roll_new, command, given, lambda new: _save_new(workspace, new))


@action("document.roll_again")
def roll_again(workspace: Workspace, showing: Showing, command: str, game: Game, values: Json) -> Json:
    """Roll with other options. It takes the file's place only if that is the same seed's untouched roll."""
    found = find_command(command)
    with workspace.rolls.holding(showing.file, showing.revision) as roll:
        old = roll.document
    layout = {each.name: old.options.get(each.name) for each in layout_options(kind_of(old))}

    def finish(new: Document) -> Json:
        if not (old.is_untouched() and (new.KIND, new.seed) == (old.KIND, old.seed)):
            return _save_new(workspace, new)
        with workspace.rolls.holding(showing.file, showing.revision) as roll:
            roll.change(new)
            return view_of(workspace, roll, showing)

    return _run(workspace, found, roll_new, command, layout | _read(found, game, values), finish)


@action("document.add")
def add(workspace: Workspace, showing: Showing, values: Json) -> Json:
    with workspace.rolls.holding(showing.file, showing.revision) as roll:
        command = adding_command(roll.document) or kind_of(roll.document).commands[0]

    def finish(new: Document) -> Json:
        with workspace.rolls.holding(showing.file, showing.revision) as roll:
            roll.change(new)
            at_the_end = Showing(showing.file, pages=showing.pages, start=limits.MAX_COUNT)
            return view_of(workspace, roll, at_the_end)

    given = {
        name: value for name, value in read_form(roll_options(command), values).items() if value is not False
    }
    return _run(workspace, command, _roll_more, showing.file, given, finish)
