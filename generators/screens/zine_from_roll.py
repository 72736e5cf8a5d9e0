"""Making a zine of the roll that is open."""

from ..jobs.starters import write_new_files
from ..kinds import kind_of
from ..zine.from_roll.folder import SOURCE, zine_files
from .actions import Json, action
from .workspace import Workspace
from .zine_files import free_folder, safe_stem


@action("zine.from_roll")
def zine_from_roll(workspace: Workspace, file: str) -> Json:
    """Write a saved roll out as a zine, in a new folder of its own."""
    folder = workspace.folder
    with workspace.rolls.holding(file) as roll:
        document = roll.document
    files = zine_files(document, folder.readable(file).resolve().parent, folder.may_read)
    home = free_folder(folder, safe_stem(kind_of(document).title(document), "zine"))
    write_new_files(folder.path(home), files)
    return {"file": f"{home}/{SOURCE}"}
