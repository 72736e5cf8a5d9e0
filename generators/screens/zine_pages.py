"""A zine's pages and its mistakes, as the editor shows them."""

import os
from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from ..errors import NOWHERE, HackpressError, Problem, collecting_notes
from ..publish.engine import PangoMissing, load_weasyprint
from ..publish.settings import Progress
from ..zine.build import Zine
from ..zine.folders import ZineFolders
from ..zine.proofs import Proof, Proofer
from .actions import Json, action
from .folder import Folder
from .messages import messages
from .workspace import Workspace
from .zine_files import zine_path


class ServedFolders(ZineFolders):
    """As anywhere, a zine reads its own folder and the named ones; and like a page, no hidden file."""

    def __init__(self, folder: Folder, path: Path) -> None:
        super().__init__(path.parent, folder.named)
        self._folder = folder

    def _use(self, path: Path, name: str) -> Path:
        try:
            self._folder.readable(os.fspath(path))
            return super()._use(path, name)
        except HackpressError:
            cause = f"'{name[:200]}' is hidden, or lies outside the zine's folder."
            raise HackpressError(cause, hint="Put a copy of it beside the zine.") from None


class _Build(NamedTuple):
    problems: tuple[Problem, ...] = ()
    proof: Proof | None = None
    html: bytes = b""  # In place of a proof, where there is no Pango.
    to_install: str = ""


@cache
def _proofer() -> Proofer:
    """Return the one that lasts as long as this process."""
    return Proofer()


@cache
def _to_install() -> str:
    try:
        load_weasyprint()
    except PangoMissing as error:
        return str(error)
    return ""


def build_pages(progress: Progress, folder: Folder, path: Path) -> tuple[_Build, list[Problem]]:
    with collecting_notes() as notes:
        try:
            if not folder.read(os.fspath(path)).strip():
                raise HackpressError("Nothing is written yet.")
            zine = Zine(path, {}, ServedFolders(folder, path))
            if _to_install():
                return _Build(html=zine.make("html"), to_install=_to_install()), notes
            return _Build(proof=_proofer().prove(zine.manuscript, progress)), notes
        except HackpressError as error:
            return _Build(error.details), notes


def _at_lines(problems: Iterable[Problem], path: Path) -> list[dict[str, Any]]:
    """Return messages whose `line`, if any, is in the zine's own file and is not repeated in their text."""
    listed = []
    for problem in dict.fromkeys(problems):
        start = problem.outermost
        if Path(start.file) != path:
            listed.append({"text": messages([problem])[0]["text"], "line": None})
            continue
        rest = replace(problem, via=problem.via[1:]) if problem.via else replace(problem, location=NOWHERE)
        text = messages([rest])[0]["text"]
        listed.append({"text": f"{start.keys[0]}: {text}" if start.keys else text, "line": start.line})
    return listed


@action("zine.pages")
def zine_pages(workspace: Workspace, file: str) -> Json:
    """Build a zine as it is saved. The result has `errors`, or else `pages`, or without Pango `html`."""
    path = zine_path(workspace.folder, file)

    def finish(outcome: tuple[_Build, list[Problem]]) -> Json:
        build, notes = outcome
        result: Json = {"errors": _at_lines(build.problems, path), "notes": _at_lines(notes, path)}
        if build.proof:
            result["pages"] = [workspace.made.add("page.png", page) for page in build.proof.pages]
            result["places"] = build.proof.places
        elif build.html:
            result |= {"html": workspace.made.add("zine.html", build.html), "install": build.to_install}
        return result

    return workspace.background.start("zine-pages", build_pages, workspace.folder, path, finish=finish)
