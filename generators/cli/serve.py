"""`serve`."""

from pathlib import Path

import click

from ..jobs.request import Request
from ..kinds import Option
from .building import make_command

_OPTIONS = (
    Option("folder", str, metavar="[FOLDER]", positional=True, not_empty=True),
    Option("port", int, "0 takes any free one. [default: 8620, or a free one]", metavar="N"),
    Option("no_open", bool, "Show the address, and don't open a browser."),
    Option(
        "homebrew",
        str,
        "A folder of your tables or rules from elsewhere, to offer too. Repeatable.",
        spelled="with",
        metavar="FOLDER",
        repeatable=True,
        not_empty=True,
    ),
)


def _serve(request: Request) -> None:
    """Open hackpress in your browser.

    Your work is saved as you go in FOLDER, or else in the working folder. Only this computer can reach it.
    """
    from ..web.server import serve  # noqa: PLC0415 (Flask)

    given = request.given

    def ready(address: str) -> None:
        click.echo(address)
        click.echo(f"Your work is saved in {Path.cwd()}. Keep this window open; Ctrl-C stops it.", err=True)

    folder, homebrew = Path(given.get("folder", ".")), map(Path, given.get("homebrew", ()))
    serve(folder, homebrew, given.get("port"), open_it=not given.get("no_open"), ready=ready)


def commands() -> list[click.Command]:
    return [make_command("serve", _serve, _OPTIONS, ["my-campaign"])]
