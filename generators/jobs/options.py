"""The options of jobs that belong to no one kind of document: where files go, and which entries change."""

import dataclasses

from ..kinds import KINDS, Option, all_formats, layout_options
from ..kinds.options import NO_ART, PAPER
from ..words import upper_first

SAVED_FILE = Option("file", str, metavar="FILE.json", positional=True, required=True, not_empty=True)
INDEX = Option(
    "indexes",
    int,
    "Which entry, by its number. Repeatable. [default: all]",
    spelled="index",
    metavar="N",
    repeatable=True,
)
IN_PLACE = Option("in_place", bool, "Change the file itself, and keep a .bak.", role="output")
DPI = Option(
    "dpi",
    int,
    "Pixels to the inch in a PNG. A dungeon's map alone has 100, to the square. [default: 300]",
    role="output",
    metavar="N",
    label="Pixels to the inch (dpi)",
    form_help="For pictures only.",
)
CUSTOM_LOOK = (
    Option(
        "templates",
        str,
        "Your templates, searched before ours.",
        role="output",
        metavar="FOLDER",
        not_empty=True,
    ),
    Option("css", str, "Your style sheet, applied last.", role="output", metavar="FILE", not_empty=True),
)


def output_options(*formats: str) -> tuple[Option, ...]:
    return (
        Option(
            "outputs",
            str,
            "A file, a folder, or - for standard output. Repeatable.",
            role="output",
            spelled="output",
            short="o",
            metavar="PATH",
            repeatable=True,
            not_empty=True,
        ),
        Option(
            "formats",
            str,
            "The format, where -o does not tell it. Repeatable.",
            role="output",
            spelled="format",
            short="f",
            choices=formats,
            repeatable=True,
        ),
        Option("force", bool, "Replace a saved JSON that differs.", role="output"),
        Option("open_it", bool, "Open the result.", role="output", spelled="open"),
    )


def printing_options(*formats: str) -> tuple[Option, ...]:
    """Return the options of every command that prints a document."""
    return (*output_options(*formats), DPI, PAPER, NO_ART, *CUSTOM_LOOK)


PRINTING = printing_options(*all_formats())  # For a document that may be of any kind.


def render_options() -> tuple[Option, ...]:
    """Return the options for printing a saved file, which may be of any kind."""
    kinds = [kind for kind in KINDS.values() if len(kind.layouts) > 1]
    layouts = " ".join(f"{upper_first(kind.label)}: {', '.join(kind.layouts)}." for kind in kinds)
    options = layout_options()
    options["layout"] = dataclasses.replace(
        options["layout"], help=layouts, choices=(), metavar="NAME", not_empty=True
    )
    index = dataclasses.replace(INDEX, help="Print only the entry with this number. Repeatable.")
    return (SAVED_FILE, index, *(each for each in options.values() if each not in PRINTING), *PRINTING)


def reroll_options() -> dict[str, Option]:
    """Return, by name, the options that some kind takes with a reroll."""
    return {option.name: option for kind in KINDS.values() for option in kind.reroll_options}
