"""The commands that start from a saved file."""

import dataclasses
import textwrap
from functools import partial

import click

from ..jobs.editing import EDIT_OPTIONS
from ..jobs.options import IN_PLACE, INDEX, PRINTING, SAVED_FILE, render_options, reroll_options
from ..jobs.publishing import drop_from_file, edit_file, level_up_file, render_file, reroll_file
from ..kinds import KINDS, Option
from ..kinds.characters.commands import CHOOSE
from ..kinds.options import GAME
from ..words import join_words
from .building import make_command
from .terminal import TERMINAL

_MEMBERS_HELP = (
    "One thing of a list is a part too: STR, gear.lantern, spells.sleep, talents.hamstring, loot.ring."
)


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
    return "\b\nPART is, for\n" + "\n".join(lines) + f"\n\n{_MEMBERS_HELP}"


def commands() -> list[click.Command]:
    changing = (IN_PLACE, *GAME, *PRINTING)
    part = Option("part", str, positional=True, required=True)
    choose = dataclasses.replace(CHOOSE, help=CHOOSE.help.replace("background, ", ""))
    ask = Option("ask", bool, "Offer each player their choices, one by one.")
    which = dataclasses.replace(INDEX, help="Which entry, by its number. Repeatable.", required=True)
    return [
        make_command(
            "edit",
            partial(edit_file, reporter=TERMINAL),
            (SAVED_FILE, INDEX, *EDIT_OPTIONS, *changing),
            ["party.json --index 1 --set name=Oda --give 'chain mail' --lock name --in-place"],
            help_text="Change a saved file by the GM's word, and print what changed.\n\n"
            "A change that breaks a rule is made all the same, with a note.",
        ),
        make_command(
            "drop",
            partial(drop_from_file, reporter=TERMINAL),
            (SAVED_FILE, which, *changing),
            ["party.json --index 2 --in-place"],
            help_text="Take entries out of a saved file. The rest keep their numbers.\n\n"
            "A character is retired, and stays in the file. A dropped creature is not rolled into it again.",
        ),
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
            (SAVED_FILE, INDEX, choose, ask, *changing),
            ["party.json --in-place"],
            help_text="Take saved characters one level on, and say what they gained.",
        ),
    ]
