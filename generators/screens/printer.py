"""What belongs to this computer and its printer, and not to any roll."""

import tomlkit

from ..errors import HackpressError
from ..files import decode
from ..jobs.user_config import CONFIG_NAME
from ..kinds.options import BACK_OFFSET
from ..publish.engine import load_weasyprint
from ..publish.settings import Progress
from .actions import Json, action
from .folder import revision_of
from .forms import read_form
from .workspace import Workspace


def _why_no_pdf(_: Progress) -> Json:
    try:
        load_weasyprint()
    except HackpressError as error:
        return {"pdf": False, "cause": error.details[0].cause, "hint": error.details[0].hint}
    return {"pdf": True}


@action("printer.check")
def check_pdf(workspace: Workspace) -> Json:
    """Say whether PDFs can be made, or else what to install. It also readies the process that makes them."""
    return workspace.background.start("print", _why_no_pdf, finish=dict)


@action("printer.remember")
def remember_offset(workspace: Workspace, back_offset: str) -> Json:
    """Keep the back offset in hackpress.toml, where the command line finds it too. An empty one is none."""
    request = workspace.request(read_form([BACK_OFFSET], {"back_offset": back_offset}))
    offset = request.layout.get("back_offset", (0, 0))
    if offset == (request.config.back_offset or (0, 0)):
        return {}
    path = workspace.folder.path(CONFIG_NAME)
    old = workspace.folder.read(CONFIG_NAME) if path.exists() else b""
    config = tomlkit.parse(decode(old, path))
    config["back-offset" if "back-offset" in config else "back_offset"] = list(offset)
    workspace.folder.write(CONFIG_NAME, tomlkit.dumps(config).encode(), revision_of(old))
    return {}
