"""The `hackpress` command, and how every run ends: with a message, never a traceback."""

import contextlib
import io
import os
import signal
import sys
import threading
import warnings
from collections.abc import Iterator, Sequence

import click

from ..errors import HackpressError, HackpressWarning
from ..files import error_reason
from ..kinds import all_commands
from ..version import VERSION
from . import homebrew, saved, serve, tables, threat, zine
from .building import document_command
from .encoding import NEAREST_LETTER

_HELP = """Characters, encounter decks and zines for The Black Hack and its hacks, ready to print.

\b
Example:
  hackpress party --variant boring-hack --level 2
"""


def build_group() -> click.Group:
    """Return the `hackpress` command, with a subcommand for each command in the registry of kinds."""
    commands = [document_command(command) for command in all_commands().values() if command.in_terminal]
    for module in (serve, zine, saved, tables, threat, homebrew):
        commands += module.commands()
    settings = {"help_option_names": ["-h", "--help"], "max_content_width": 100}
    group = click.Group("hackpress", commands, help=_HELP, context_settings=settings)
    return click.version_option(VERSION, message="hackpress %(version)s")(group)


@contextlib.contextmanager
def _console() -> Iterator[None]:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=NEAREST_LETTER)
    if threading.current_thread() is threading.main_thread():
        signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that drafts and workers are cleared.
    shown_notes: set[str] = set()

    def show(message: Warning | str, category: type[Warning], *_: object) -> None:
        if issubclass(category, HackpressWarning) and str(message) not in shown_notes:
            shown_notes.add(str(message))
            click.echo(f"Note: {message}", err=True)

    with warnings.catch_warnings():
        warnings.simplefilter("always", HackpressWarning)
        warnings.showwarning = show  # type: ignore[assignment]
        yield


def _fail(code: int, *problems: str) -> int:
    with contextlib.suppress(OSError):
        click.echo("\n".join(f"Error: {problem}" for problem in problems), err=True)
    return code


def run(arguments: Sequence[str] | None = None) -> int:
    """Return the exit code. Only when it reads the arguments itself does click expand * and ~ on Windows."""
    try:
        with _console():
            code = build_group().main(arguments, "hackpress", standalone_mode=False)
            sys.stdout.flush()
    except click.ClickException as error:
        error.show()
        return error.exit_code
    except (click.Abort, KeyboardInterrupt):
        return _fail(130, "Stopped.")
    except HackpressError as error:
        return _fail(error.exit_code, *error.problems)
    except MemoryError:
        return _fail(1, "There is not enough memory for this job. Ask for fewer results at a time.")
    except OSError as error:
        with contextlib.suppress(OSError, ValueError):
            # Python flushes standard output once more on exit, and would complain again.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        where = error.filename or "Standard output or the temporary folder"
        return 1 if isinstance(error, BrokenPipeError) else _fail(1, f"{where}: {error_reason(error)}.")
    return code if isinstance(code, int) else 0
