"""Making a click command of declared options and a function that takes the request."""

import inspect
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

import click

from ..jobs.arguments import click_parameters
from ..jobs.options import printing_options
from ..jobs.publishing import run_command
from ..jobs.request import Request
from ..kinds import Command, Option, kind_made_by
from .terminal import TERMINAL


def make_command(
    name: str,
    run: Callable[[Request], None],
    options: Iterable[Option],
    examples: Sequence[str] = (),
    *,
    help_text: str = "",
    **settings: Any,
) -> click.Command:
    """`name` may be that of a subcommand, such as "tables list". The help is `run`'s docstring by default."""
    help_text = help_text or inspect.getdoc(run) or ""
    if examples:
        lines = [
            each if each.startswith("hackpress ") else f"hackpress {name} {each}".strip() for each in examples
        ]
        help_text += f"\n\n\b\n{'Example' if len(lines) == 1 else 'Examples'}:\n  " + "\n  ".join(lines)

    def callback(**given: Any) -> None:
        run(Request(given))

    return click.Command(
        name.split()[-1], callback=callback, params=click_parameters(options), help=help_text, **settings
    )


def document_command(command: Command) -> click.Command:
    """Return the terminal's form of a command from the registry of kinds."""
    run = partial(run_command, command, reporter=TERMINAL)
    options = (*command.options, *printing_options(*kind_made_by(command).formats()))
    return make_command(command.name, run, options, command.examples, help_text=command.help)
