"""`roll` and `tables`."""

from typing import Any

import click

from ..jobs.delivery import deliver_answer, wants_plain_answer
from ..jobs.options import printing_options
from ..jobs.request import Request
from ..jobs.rolls import ROLL_OPTIONS, odds_of, roll_dice_or_table
from ..jobs.tables import check_tables, list_tables, tables_to_show
from ..kinds import Option, kind_made_by
from ..kinds.options import GAME
from ..kinds.tables import SHOW_TABLES
from ..model.labels import Words
from ..views.parts import shortened
from ..views.table import rolls_text
from ..words import count_noun, range_text
from .building import make_command
from .terminal import TERMINAL, aligned, answer, bar, show


def _roll(request: Request) -> None:
    """Roll dice, a built-in table, or a table in a file.

    Dice are NdS, d66, d% and dF, with kh and kl to keep the highest or lowest, + - * / and brackets.
    FILE#name picks one of a file's several tables.
    """
    # Unknown options are let through, so that dice may open with a minus.
    if unknown := next((word for word in request.given["what"] if word.startswith("--")), None):
        raise click.NoSuchOption(
            unknown, possibilities=[f"--{option.spelling}" for option in ROLL_OPTIONS[1:]]
        )
    name = " ".join(request.given["what"])
    if request.given.get("odds"):
        _chart(name, request)
        return
    seed, rolls = roll_dice_or_table(name, request)
    answer(
        request, "rolls", lambda: {"what": name, "seed": seed, "rolls": rolls}, lambda: map(_roll_line, rolls)
    )
    if "seed" not in request.given:
        TERMINAL.tell(f"seed {seed}")


def _roll_line(roll: dict[str, Any]) -> str:
    extras = [f"{header}: {cell}" for header, cell in roll.get("extra", {}).items() if header != "Fits"]
    return " · ".join([str(roll.get("text", roll["roll"])), *extras])


def _chart(name: str, request: Request) -> None:
    rows = odds_of(name, request)
    highest = max(row.chance for row in rows)
    cells = [
        (
            range_text(row.low, row.high),
            f"{row.chance:.2%}",
            bar(row.chance / highest),
            shortened(row.text, 60),
        )
        for row in rows
    ]
    answer(
        request,
        "odds",
        lambda: {"what": name, "odds": [row._asdict() for row in rows]},
        lambda: aligned(cells, right=(0, 1)),
    )


def _list(request: Request) -> None:
    """List the tables in force, or those in your files."""
    if request.given.get("creatures"):
        creatures = sorted(request.rules.world.creatures.items())
        show(
            aligned(
                [(key, each.hd, each.mind, ", ".join(each.habitats) or "anywhere") for key, each in creatures]
            )
        )
    else:
        tables = list_tables(request.given.get("files", ()), request.rules)
        show(
            aligned(
                [
                    (name, table.dice.text, count_noun(len(table.printed_rows()), "row"))
                    for name, table in tables
                ]
            )
        )


def _show(request: Request) -> None:
    document, product = tables_to_show(request)
    if not wants_plain_answer(request):
        deliver_answer(request, product, TERMINAL)
        return
    for table in document.tables:
        rows = [
            (rolls_text(Words(), row), " · ".join([row.text, *map(": ".join, row.extra.items())]))
            for row in table.rows
        ]
        show([f"{table.name} ({table.dice})", *aligned(rows, right=(0,)), ""])


def _check(request: Request) -> None:
    """Report gaps, overlaps and endless tables in your files, or in all the tables in force."""
    for name, contents in check_tables(request.given.get("names", ()), request.rules):
        click.echo(f"{name}: {contents}, no problems")


def commands() -> list[click.Command]:
    files = Option("files", str, metavar="[FILE]...", positional=True, repeatable=True)
    creatures = Option("creatures", bool, "List the bestiary instead.")
    names = Option("names", str, metavar="[FILE|FOLDER]...", positional=True, repeatable=True)
    subcommands = [
        make_command(
            "tables list", _list, (files, creatures, *GAME), ["--variant hammer-hack", "--creatures"]
        ),
        make_command(
            SHOW_TABLES.name,
            _show,
            (*SHOW_TABLES.options, *printing_options(*kind_made_by(SHOW_TABLES).formats())),
            SHOW_TABLES.examples,
            help_text=SHOW_TABLES.help,
        ),
        make_command("tables check", _check, (names, *GAME), ["--variant grimmer-hack"]),
    ]
    tables_help = (
        "List, show and check random tables: ours and yours.\n\n"
        "\b\nExample:\n  hackpress tables show trinkets -o trinkets.pdf"
    )
    examples = ["4d6kh3 --count 6", "trinkets --count 3 --unique", "2d6 --odds"]
    return [
        make_command(
            "roll", _roll, ROLL_OPTIONS, examples, context_settings={"ignore_unknown_options": True}
        ),
        click.Group("tables", subcommands, help=tables_help),
    ]
