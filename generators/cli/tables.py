"""`roll` and `tables`."""

from __future__ import annotations

import re
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from .. import limits
from ..errors import HackpressError, OptionError, Problem
from . import options

if TYPE_CHECKING:
    from .request import Request

# Anything made only of these is meant as dice, so that `3d` is told what it lacks.
_LIKE_DICE = re.compile(r"(?i)[\d\sdkhlx%+*/×÷−–()\[\].,-]*")


@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("what", nargs=-1, required=True, metavar="WHAT")
@click.option("--odds", is_flag=True, help="Chart the exact odds instead of rolling.")
@options.together(options.count("1"), options.game, options.seed, options.writing("md", "json"))
def roll(what: tuple[str, ...], odds: bool, **given: Any) -> None:
    """Roll dice, a built-in table, or a table in a file.

    Dice are NdS, d66 and d%, with kh and kl to keep the highest or lowest, + - * / and brackets.
    FILE#name picks one of a file's several tables.

    \b
    Examples:
      hackpress roll 4d6kh3 --count 6
      hackpress roll trinkets
      hackpress roll 2d6 --odds
    """
    from ..jobs.tables import is_file
    from .request import Request

    if unknown := next((word for word in what if word.startswith("--")), None):
        raise click.NoSuchOption(unknown, possibilities=["--count", "--odds", "--seed"])
    name, request = " ".join(what), Request(given)
    is_dice = not is_file(name) and (_LIKE_DICE.fullmatch(name) or re.match(r"(?i)[\d(]*d[\d%]", name))
    (_chart if odds else _throw)(request, name, bool(is_dice))


def _throw(request: Request, name: str, is_dice: bool) -> None:
    from ..jobs.dice import roll_dice
    from ..jobs.tables import roll_table
    from ..rolling.seeds import resolve_seed
    from .deliver import tell
    from .report import report

    seed, count = resolve_seed(request.given["seed"]), request.pick("count").get("count", 1)
    limits.check_range("--count", count, 1, limits.COUNT)
    rolls: list[dict[str, Any]]
    if is_dice:
        rolls = [{"roll": total} for total in roll_dice(name, seed=seed, count=count)]
    else:
        rolls = [
            {"roll": total, "text": text, "extra": extra}
            for total, text, extra in roll_table(name, request.rules, seed, count)
        ]

    def line(each: dict[str, Any]) -> str:
        extras = [f"{header}: {cell}" for header, cell in each.get("extra", {}).items() if header != "Fits"]
        return " · ".join([str(each.get("text", each["roll"])), *extras])

    report(request, "rolls", lambda: {"what": name, "seed": seed, "rolls": rolls}, lambda: map(line, rolls))
    tell(f"seed {seed}" if request.given["seed"] is None else "")


def _chart(request: Request, name: str, is_dice: bool) -> None:
    from ..chance import dice
    from ..chance.odds import count_outcomes
    from ..jobs.tables import one_table
    from ..views.parts import shortened
    from ..words import range_text
    from .report import aligned, bar, report

    if is_dice:
        rows = [(total, total, "", count) for total, count in count_outcomes(dice(name)).items()]
    else:
        table = one_table(name, request.rules)
        rows = [
            (row.low, row.high, row.text, count)
            for row, count in zip(table.rows, table.weights(), strict=True)
        ]
    whole, most = sum(row[3] for row in rows), max(row[3] for row in rows)

    def facts() -> dict[str, Any]:
        return {
            "what": name,
            "odds": [
                {"low": low, "high": high, "text": text, "chance": count / whole}
                for low, high, text, count in rows
            ],
        }

    def lines() -> list[str]:
        cells = [
            (range_text(low, high), f"{count / whole:.2%}", bar(count / most), shortened(text, 60))
            for low, high, text, count in rows
        ]
        return aligned(cells, right=(0, 1))

    report(request, "odds", facts, lines)


@click.group()
def tables() -> None:
    """List, show and check random tables: ours and yours.

    \b
    Example:
      hackpress tables show trinkets -o trinkets.pdf
    """


@tables.command("list")
@click.argument("files", nargs=-1, metavar="[FILE]...")
@click.option("--creatures", is_flag=True, help="List the bestiary instead.")
@options.game
def list_tables(files: tuple[str, ...], creatures: bool, **given: Any) -> None:
    """List the tables in force, or those in your files.

    \b
    Examples:
      hackpress tables list --variant hammer-hack
      hackpress tables list --creatures
    """
    from ..jobs.tables import table_files, tables_named
    from ..words import count_noun
    from .report import aligned, show
    from .request import Request

    rules = Request(given).rules
    if creatures:
        every = sorted(rules.world.creatures.items())
        show(
            aligned(
                [(key, each.hd, each.mind, ", ".join(each.habitats) or "anywhere") for key, each in every]
            )
        )
        return
    named = [
        (f"{file}#{table.name}", table) for file in table_files(files) for table in tables_named(file, rules)
    ]
    named = named if files else [(name, rules.tables.find(name)) for name in rules.tables.in_force()]
    show(aligned([(name, table.dice.text, count_noun(len(table.rows), "row")) for name, table in named]))


@tables.command("show")
@click.argument("names", nargs=-1, required=True, metavar="NAME|FILE...")
@options.together(options.game, options.printing)
def show_tables(names: tuple[str, ...], **given: Any) -> None:
    """Show tables as they were read, or print them.

    \b
    Example:
      hackpress tables show wants habits -o details.html
    """
    from ..jobs.output import file_stem
    from ..jobs.tables import path_of, table_files, tables_document
    from ..publish.render import render
    from ..words import range_text
    from .deliver import Product
    from .report import aligned, answer, is_for_terminal, show
    from .request import Request

    request, files = Request(given), table_files(names)
    document = request.saved_form(tables_document(files, request.rules))
    if is_for_terminal(request):
        for table in document.tables:
            rows = [
                (range_text(row.low, row.high), " · ".join([row.text, *map(": ".join, row.extra.items())]))
                for row in table.rows
            ]
            show([f"{table.name} ({table.dice})", *aligned(rows, right=(0,)), ""])
        return
    stem, sources = file_stem("table", document.tables[0].name), tuple(map(path_of, files))
    answer(
        request, Product(stem, lambda form, told: render(document, form, request.look, told), sources=sources)
    )


@tables.command("check")
@click.argument("names", nargs=-1, metavar="[FILE|FOLDER]...")
@options.game
def check_tables(names: tuple[str, ...], **given: Any) -> None:
    """Report gaps, overlaps and endless tables in your files, or in all the tables in force.

    \b
    Example:
      hackpress tables check --variant grimmer-hack
    """
    from ..jobs.tables import is_bestiary, table_files, table_finder, tables_named
    from ..reader import check_references
    from ..rules.bestiary import read_bestiary
    from ..rules.table_registry import BESTIARY
    from ..words import count_noun
    from .request import Request

    rules, problems = Request(given).rules, list[Problem]()
    for name in table_files(names, [*rules.tables.names(), BESTIARY]) if names else rules.tables.in_force():
        try:
            if is_bestiary(name):
                creatures = read_bestiary(Path(name), list(rules.rulebook.encounters.habitats)).data[
                    "creatures"
                ]
                click.echo(f"{name}: {count_noun(len(creatures), 'creature')}, no problems")
                continue
            found, find = tables_named(name, rules), table_finder(name, rules)
            faults = [fault for table in found for fault in check_references(table, find)]
        except OptionError:
            raise
        except HackpressError as error:
            faults = list(error.details)
        problems += faults
        if not faults:
            click.echo(f"{name}: {count_noun(len(found), 'table')}, no problems")
    if problems:
        raise HackpressError(*dict.fromkeys(problems))


COMMANDS = (roll, tables)
