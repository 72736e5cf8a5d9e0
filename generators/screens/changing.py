"""Changing an open roll. Each action saves the file, and returns the document as it now looks."""

from collections.abc import Callable
from pathlib import Path, PurePosixPath

from msgspec.structs import replace

from .. import limits
from ..art.own_pictures import data_as_url
from ..errors import OptionError, mention
from ..jobs import arranging, changes
from ..jobs.editing import apply_edit, read_edit
from ..jobs.output import file_stem
from ..jobs.rendering import with_layout
from ..kinds import kind_of
from ..model.document import Document, Options
from ..publish.settings import resolve_print_settings
from .actions import Json, action
from .forms import read_form
from .open_rolls import OpenRoll
from .roll_view import Showing, layout_options, view_of
from .workspace import Workspace

# These are about one printer or one pass through it, and are not saved with a roll.
_OF_THE_PRINTER = ("back_offset", "sides", "reverse")


def change(workspace: Workspace, showing: Showing, make: Callable[[OpenRoll], Document]) -> Json:
    with workspace.rolls.holding(showing.file, showing.revision) as roll:
        roll.change(make(roll))
        return view_of(workspace, roll, showing)


@action("document.reroll")
def reroll(
    workspace: Workspace,
    showing: Showing,
    part: str,
    indexes: tuple[int, ...] = (),
    values: Json | None = None,
) -> Json:
    def make(roll: OpenRoll) -> Document:
        document, kind = roll.document, kind_of(roll.document)
        workspace.request().find_table(document.options.table or "")
        options = read_form(kind.reroll_options, values or {})
        chosen = indexes
        if part == "all" and not indexes and kind.entries(document):
            numbered = zip(kind.numbers(document), kind.entries(document), strict=True)
            free = tuple(number for number, entry in numbered if "all" not in entry.locked_parts)
            if not free:
                raise OptionError("Everything is locked.", hint="Unlock something first.")
            # Naming none means all, which also rerolls what belongs to no one entry.
            chosen = () if len(free) == len(kind.entries(document)) else free
        return changes.reroll(document, part, indexes=chosen, rules=roll.rules, **options)

    return change(workspace, showing, make)


@action("document.edit")
def edit(
    workspace: Workspace,
    showing: Showing,
    indexes: tuple[int, ...] = (),
    set: dict[str, str] | None = None,
    give: tuple[str, ...] = (),
    learn: tuple[str, ...] = (),
    remove: tuple[str, ...] = (),
    lock: tuple[str, ...] = (),
    unlock: tuple[str, ...] = (),
) -> Json:
    asked = read_edit(workspace.request(), set or {}, give, learn, remove, lock, unlock)
    return change(workspace, showing, lambda roll: apply_edit(roll.document, indexes, roll.rules, asked))


@action("document.portrait")
def portrait(workspace: Workspace, showing: Showing, index: int, name: str, data: bytes) -> Json:
    """Put a picture that was chosen in the browser into a character's frame."""
    return edit(workspace, showing, (index,), {"icon": data_as_url(Path(name), data)})


@action("document.drop")
def drop(workspace: Workspace, showing: Showing, index: int) -> Json:
    return change(
        workspace, showing, lambda roll: changes.drop(roll.document, indexes=[index], rules=roll.rules)
    )


@action("document.duplicate")
def duplicate(workspace: Workspace, showing: Showing, index: int) -> Json:
    return change(workspace, showing, lambda roll: arranging.duplicate(roll.document, index, roll.rules))


@action("document.move")
def move(workspace: Workspace, showing: Showing, index: int, places: int) -> Json:
    return change(workspace, showing, lambda roll: arranging.move(roll.document, index, places))


@action("document.layout")
def set_layout(workspace: Workspace, showing: Showing, values: Json) -> Json:
    """Save the layout options that are named. One that is empty goes back to the usual."""

    def make(roll: OpenRoll) -> Document:
        document, kind = roll.document, kind_of(roll.document)
        named = [each for each in layout_options(kind) if each.name in values.keys() - _OF_THE_PRINTER]
        given = workspace.request(read_form(named, values)).values(named)
        given = {name: value for name, value in given.items() if value or document.options.get(name)}
        emptied = {each.name: None for each in named if each.name not in given}
        cleared = {name: None for name in emptied if name in Options.__struct_fields__}
        new = with_layout(replace(document, options=replace(document.options, **cleared)), given)
        resolve_print_settings(new.options, kind.layouts, kind.card)
        return new

    return change(workspace, showing, make)


@action("document.undo")
def undo(workspace: Workspace, showing: Showing) -> Json:
    with workspace.rolls.holding(showing.file, showing.revision) as roll:
        roll.undo()
        return view_of(workspace, roll, showing)


@action("document.redo")
def redo(workspace: Workspace, showing: Showing) -> Json:
    with workspace.rolls.holding(showing.file, showing.revision) as roll:
        roll.redo()
        return view_of(workspace, roll, showing)


@action("document.rename")
def rename(workspace: Workspace, showing: Showing, name: str) -> Json:
    if not (stem := file_stem(name.strip().removesuffix(".json"))):
        raise OptionError(f"{mention('name')} needs a letter or a digit.")
    folder, wanted = workspace.folder, str(PurePosixPath(showing.file).with_name(f"{stem}.json"))
    if wanted == showing.file:
        return {"file": wanted}
    if folder.path(wanted).exists():
        raise OptionError(f"That {mention('name')} is taken by {wanted}.", hint="Choose another.")
    with workspace.rolls.holding(showing.file, showing.revision) as roll:
        old = folder.path(showing.file)
        file = folder.create(wanted, folder.read(showing.file, limits.MAX_SAVED_BYTES))
        old.unlink()
        workspace.rolls.renamed(roll, file)
    return {"file": file}
