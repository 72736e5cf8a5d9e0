"""The options that several commands share."""

from collections.abc import Callable
from typing import Any

import click
from click.shell_completion import CompletionItem

Decorator = Callable[[Any], Any]


def together(*decorators: Decorator) -> Decorator:
    def decorate(command: Any) -> Any:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


def not_empty(context: click.Context, parameter: click.Parameter, value: Any) -> Any:
    """A script's unset variable must not pass for the working folder, or for no option at all."""
    if "" in (value if isinstance(value, tuple) else (value,)):
        raise click.BadParameter("it is empty.")
    return value


def choice(*words: str) -> click.Choice[str]:
    return click.Choice(words, case_sensitive=False)


def completing(*kinds: str) -> Callable[[click.Context, click.Parameter, str], list[CompletionItem]]:
    def complete(context: click.Context, parameter: click.Parameter, begun: str) -> list[CompletionItem]:
        from ..rules.layers import built_in_ids

        ids = [
            CompletionItem(name)
            for kind in kinds
            for name in built_in_ids(kind)
            if name.startswith(begun.lower())
        ]
        return ids or [CompletionItem(begun, type="dir")]

    return complete


def count(default: str) -> Decorator:
    return click.option("--count", type=int, metavar="N", help=f"How many. [default: {default}]")


def layout(*names: str) -> Decorator:
    return click.option("--layout", type=choice(*names), help=f"[default: {names[0]}]")


def flip(default: str) -> Decorator:
    return click.option(
        "--flip",
        type=choice("long", "short"),
        help=f"The edge that the printer flips on. [default: {default}]",
    )


def flag(name: str, text: str) -> Decorator:
    """Unset rather than false when absent, so that a saved file's own choice can stand."""
    return click.option(name, is_flag=True, default=None, help=text)


game = together(
    click.option(
        "--variant",
        metavar="ID|FOLDER",
        shell_complete=completing("variants"),
        help="The game; see `hackpress variants`. [default: black-hack]",
    ),
    click.option(
        "--with",
        "modules",
        metavar="ID|FOLDER",
        multiple=True,
        shell_complete=completing("modules"),
        help="A module, or a folder of your tables and rules. Repeatable.",
    ),
)
level = click.option("--level", type=int, metavar="N", help="From 1 to 10. [default: 1]")
seed = click.option("--seed", metavar="TEXT", help="The same seed gives the same roll.")
rolling = together(game, level, seed)
habitat = click.option(
    "--habitat",
    metavar="NAME",
    help="dungeon (the default), cave, forest, swamp, mountain, coast, road or town.",
)
party = click.option(
    "--party",
    metavar="FILE.json",
    callback=not_empty,
    help="A saved party: brings its rules and level, and rates each fight.",
)
index = click.option(
    "--index",
    "indexes",
    type=int,
    metavar="N",
    multiple=True,
    help="Which entry, from 1. Repeatable. [default: all]",
)
in_place = click.option("--in-place", is_flag=True, help="Change the file itself, and keep a .bak.")
fillable = flag("--fillable", "Give the PDF form fields for all that changes in play.")
card = click.option(
    "--card", metavar="SIZE", callback=not_empty, help="poker, bridge, tarot, index, or mm as in 60x90."
)
bleed = click.option(
    "--bleed", type=float, metavar="MM", help="Extra margin to be trimmed off, for a print shop."
)
feeding = together(
    click.option(
        "--sides",
        type=choice("both", "fronts", "backs"),
        help="One side at a time, for a printer without duplex.",
    ),
    flag("--reverse", "Reverse the order of sheets, for feeding by hand."),
)
two_sided = together(
    flip("long"),
    click.option(
        "--back-offset", metavar="X,Y", help="Move the backs right and down, in mm; see `deck --calibrate`."
    ),
    bleed,
    feeding,
)
paper = click.option(
    "--paper", type=choice("a4", "letter"), help="[default: letter in the US and Canada, else a4]"
)
look = together(
    click.option(
        "--templates", metavar="FOLDER", callback=not_empty, help="Your templates, searched before ours."
    ),
    click.option("--css", metavar="FILE", callback=not_empty, help="Your style sheet, applied last."),
)


def writing(*formats: str) -> Decorator:
    return together(
        click.option(
            "-o",
            "--output",
            "outputs",
            metavar="PATH",
            callback=not_empty,
            multiple=True,
            help="A file, a folder, or - for standard output. Repeatable.",
        ),
        click.option(
            "-f",
            "--format",
            "formats",
            type=choice(*formats),
            multiple=True,
            help="The format, where -o does not tell it. Repeatable.",
        ),
        click.option("--force", is_flag=True, help="Replace a saved JSON that differs."),
        click.option("--open", "open_it", is_flag=True, help="Open the result."),
    )


printing = together(writing("md", "html", "pdf", "json"), paper, look)
