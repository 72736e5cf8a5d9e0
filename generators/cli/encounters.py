"""`encounter`, `deck`, `loot` and `handout`."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from . import options
from .rolls import rolls

if TYPE_CHECKING:
    from ..model.document import Document
    from .request import Request

_meeting = options.together(
    options.habitat,
    click.option(
        "--creature", metavar="ID", help="This creature, whatever the level; see `tables list --creatures`."
    ),
    click.option(
        "--table",
        metavar="FILE",
        callback=options.not_empty,
        help="Roll on your own table; FILE#name picks one of several.",
    ),
    options.party,
    click.option(
        "--threat", type=options.choice("easy", "risky", "deadly"), help="Size each group for the --party."
    ),
)


def _met(request: Request, *, deck: bool) -> Document:
    from ..jobs.roll import roll_encounters

    wishes = request.pick("seed", "count", "level", "habitat", "creature", "table", "threat")
    return roll_encounters(request.rules, party=request.party, deck=deck, **wishes)


@rolls(options.count("1"), _meeting, options.rolling)
def encounter(request: Request) -> Document:
    """Roll encounters, each with its reaction and loot.

    \b
    Example:
      hackpress encounter --habitat swamp --level 2 --count 4
    """
    return _met(request, deck=False)


@rolls(
    options.count("18"),
    _meeting,
    options.card,
    options.layout("duplex", "fold", "single"),
    options.two_sided,
    click.option(
        "--calibrate", is_flag=True, help="Print the one sheet from which you read your --back-offset."
    ),
    options.rolling,
)
def deck(request: Request) -> Document:
    """Roll a deck of encounter cards.

    The front is the GM's. The back has the sign that the party notices first.

    \b
    Examples:
      hackpress deck --habitat forest --level 3
      hackpress deck --count 6 --layout fold --card tarot
    """
    return _met(request, deck=True)


@rolls(options.count("1"), options.layout("sheet", "card"), options.card, options.bleed, options.rolling)
def loot(request: Request) -> Document:
    """Roll lair hoards, as a list or as cards to hand out.

    \b
    Example:
      hackpress loot --count 3 --level 4 --layout card
    """
    from ..jobs.roll import roll_loot

    return roll_loot(request.rules, **request.pick("seed", "count", "level"))


@rolls(options.habitat, options.party, options.rolling)
def handout(request: Request) -> Document:
    """Make the GM's pages for one evening.

    The rules, tracks, names, hirelings, hoards, a wandering table and the price list.

    \b
    Example:
      hackpress handout --habitat cave --with tide-of-battle
    """
    from ..jobs.roll import roll_handout

    return roll_handout(request.rules, party=request.party, **request.pick("seed", "level", "habitat"))


COMMANDS = (encounter, deck, loot, handout)
