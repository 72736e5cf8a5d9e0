"""`dungeon`."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from . import options
from .rolls import rolls

if TYPE_CHECKING:
    from ..model.document import Document
    from .request import Request


@rolls(
    click.option("--rooms", type=int, metavar="N", help="From 3 to 100. [default: 12]"),
    options.habitat,
    options.party,
    options.flag("--player-map", "Print the map alone, without its secrets. The JSON is still the GM's."),
    options.rolling,
)
def dungeon(request: Request) -> Document:
    """Roll a mapped and stocked site.

    Twelve rooms take two pages, with the map, a hook, rumors and a wandering table.

    \b
    Examples:
      hackpress dungeon --habitat coast --level 3
      hackpress dungeon --rooms 30 -o barrow.pdf -o barrow.json
    """
    from ..jobs.dungeon import roll_dungeon

    return roll_dungeon(
        request.rules, party=request.party, **request.pick("seed", "rooms", "level", "habitat")
    )


COMMANDS = (dungeon,)
