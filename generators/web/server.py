"""Listening on this computer alone, until the user stops it."""

import contextlib
import logging
import os
import secrets
import socket
import threading
import webbrowser
from collections.abc import Callable, Iterable
from pathlib import Path

import waitress

from .. import limits
from ..errors import HackpressError, mention
from ..files import error_reason
from ..screens import Workspace
from .app import create_app

# The same port from run to run lets an open tab carry on, with what was typed in it.
USUAL_PORT = 8620


def _listen(port: int | None) -> socket.socket:
    if port is None:
        with contextlib.suppress(OSError):
            return socket.create_server(("127.0.0.1", USUAL_PORT))
    try:
        return socket.create_server(("127.0.0.1", limits.check_range(mention("port"), port or 0, 0, 65535)))
    except OSError as error:
        cause = f"Port {port} can't be used: {os.strerror(error.errno or 0).lower()}."
        raise HackpressError(cause, hint=f"Leave out {mention('port')}, and a free one is found.") from None


def serve(
    folder: Path, homebrew: Iterable[Path], port: int | None, *, open_it: bool, ready: Callable[[str], None]
) -> None:
    """Serve the app for a folder, which is made if need be. `ready` is told the address."""
    named = [each.resolve() for each in homebrew]
    if missing := [each for each in named if not each.is_dir()]:
        raise HackpressError("there is no such folder.", at=missing[0])
    with _listen(port) as listener:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            os.chdir(folder)
        except OSError as error:
            reason = "it is a file" if folder.is_file() else error_reason(error)
            raise HackpressError(f"can't be used as a folder: {reason}.", at=folder) from None
        token, workspace = secrets.token_urlsafe(24), Workspace(named)
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        server = waitress.create_server(
            create_app(workspace, token),
            sockets=[listener],
            threads=8,
            max_request_body_size=limits.MAX_SOURCE_BYTES * 10,
        )
        address = f"http://127.0.0.1:{listener.getsockname()[1]}/?token={token}"
        ready(address)
        if open_it:
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        try:
            server.run()
        finally:
            workspace.close()
