"""`character` and `party`."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

import click

from .. import limits
from ..errors import OptionError
from . import options
from .rolls import rolls

if TYPE_CHECKING:
    from ..model.document import Document
    from .request import Request

_classes = click.option(
    "--class", "classes", metavar="NAME[:N]", multiple=True, help="A class, or thief:3 for three. Repeatable."
)
_layouts = options.together(options.layout("sheet", "half", "card"), options.fillable, options.card)


def _numbers(text: str) -> list[int]:
    parts = re.split(r"[\s,;]+", text.strip())
    if not all(re.fullmatch(r"-?[0-9]{1,9}", part) for part in parts):
        raise OptionError(
            f"--stats takes whole numbers with commas between, as in 9,16,11,13,12,7; not '{text}'."
        )
    return [int(part) for part in parts]


@rolls(
    options.count("1, or as many as --class names"),
    _classes,
    click.option("--name", metavar="TEXT", help="Use this name."),
    click.option("--stats", metavar="N,N,...", help="A player's own rolled stats, in order, with no swap."),
    click.option(
        "--add-to",
        metavar="FILE.json",
        callback=options.not_empty,
        help="Join a saved party, at its rules and level; keeps a .bak.",
    ),
    click.option("--blank", is_flag=True, help="An empty sheet for these rules."),
    _layouts,
    options.rolling,
)
def character(request: Request) -> Document:
    """Roll complete characters, a page each.

    \b
    Examples:
      hackpress character --class thief --level 3
      hackpress character --class warrior:2 --class cleric --layout half
    """
    from ..jobs import roll
    from ..jobs.documents import load_party

    wishes = request.pick("seed", "count", "level", "classes", "name", "stats")
    if "stats" in wishes:
        wishes["stats"] = _numbers(wishes["stats"])
    if request.given["blank"]:
        if request.pick("classes", "name", "stats", "add_to"):
            raise OptionError("A --blank sheet is empty. Leave out --class, --name, --stats and --add-to.")
        limits.check_range("--level", wishes.get("level", 1), 1, limits.LEVEL)
        return roll.blank_sheets(request.rules, **request.pick("count"))
    if (path := request.given["add_to"]) is not None:
        saved = load_party(path)
        return roll.add_characters(saved, request.same_rules(saved, path), **wishes)
    return roll.roll_characters(request.rules, **wishes)


@rolls(options.count("4"), _classes, _layouts, options.rolling)
def party(request: Request) -> Document:
    """Roll a party, with a roster page for the GM.

    Names are distinct, and every class comes up before any repeats.

    \b
    Example:
      hackpress party --count 5 --variant hammer-hack
    """
    from ..jobs.roll import roll_party

    return roll_party(request.rules, **request.pick("seed", "count", "level", "classes"))


COMMANDS = (character, party)
