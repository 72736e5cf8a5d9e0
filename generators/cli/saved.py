"""The commands that start from a saved file."""

import textwrap
from functools import partial

import click

from ..jobs.options import IN_PLACE, INDEX, PRINTING, SAVED_FILE, render_options, reroll_options
from ..jobs.publishing import level_up_file, render_file, reroll_file
from ..kinds import KINDS, Option
from ..kinds.options import GAME
from ..words import join_words
from .building import make_command
from .terminal import TERMINAL


def _parts_help() -> str:
    kinds = [kind for kind in KINDS.values() if kind.parts]
    width = max(len(kind.label) for kind in kinds) + 4
    lines = (
        textwrap.fill(
            join_words(kind.parts, "or"),
            76,
            initial_indent=f"  {kind.label}".ljust(width),
            subsequent_indent=" " * width,
        )
        for kind in kinds
    )
    return "\b\nPART is, for\n" + "\n".join(lines)


def commands() -> list[click.Command]:
    changing = (IN_PLACE, *GAME, *PRINTING)
    part = Option("part", str, positional=True, required=True)
    return [
        make_command(
            "render",
            partial(render_file, reporter=TERMINAL),
            render_options(),
            ["party.json --layout half --paper letter"],
            help_text="Print a saved roll again, in any format or layout.",
        ),
        make_command(
            "reroll",
            partial(reroll_file, reporter=TERMINAL),
            (SAVED_FILE, part, INDEX, *reroll_options().values(), *changing),
            ["party.json name --index 2 --in-place"],
            help_text=f"Roll one part of a saved file anew, and keep the rest.\n\n{_parts_help()}",
        ),
        make_command(
            "level-up",
            partial(level_up_file, reporter=TERMINAL),
            (SAVED_FILE, INDEX, *changing),
            ["party.json --in-place"],
            help_text="Take saved characters one level on, and say what they gained.",
        ),
    ]
