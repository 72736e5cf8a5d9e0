"""`render`, `reroll` and `level-up`: the commands that start from a saved file."""

from typing import Any

import click

from . import options

_file = click.argument("file", metavar="FILE.json", callback=options.not_empty)
_any_layout = options.together(
    click.option(
        "--layout",
        metavar="NAME",
        callback=options.not_empty,
        help="Characters: sheet, half, card. Encounters: sheet, duplex, fold, single. Loot: sheet, card.",
    ),
    click.option("--fillable/--no-fillable", default=None, help="Form fields, for characters."),
    options.card,
    options.two_sided,
    click.option(
        "--player-map/--no-player-map", default=None, help="A dungeon's map alone, without its secrets."
    ),
)


@click.command()
@options.together(_file, _any_layout, options.printing)
def render(file: str, **given: Any) -> None:
    """Print a saved roll again, in any format or layout.

    \b
    Example:
      hackpress render party.json --layout half --paper letter
    """
    from ..jobs.documents import load
    from .deliver import publish
    from .request import Request

    publish(Request(given), load(file), source=file, rolled=False)


@click.command()
@_file
@click.argument("part")
@options.index
@click.option("--class", "to_class", metavar="NAME", help="The new class, for `class` or `all`.")
@options.together(options.in_place, options.game, options.printing)
def reroll(file: str, part: str, **given: Any) -> None:
    """Roll one part of a saved file anew, and keep the rest.

    \b
    PART is, for
      characters  name, stats, class, gear, spells, details or all
      encounters  creature, reaction, loot or all
      loot        loot
      a handout   those of encounters, or hoards, names or hirelings
      a dungeon   room or stocking

    \b
    Example:
      hackpress reroll party.json name --index 2 --in-place
    """
    from ..jobs import amend
    from ..jobs.documents import load
    from .deliver import publish
    from .request import Request

    request, saved = Request(given), load(file)
    changed = amend.reroll(
        saved, part, rules=request.same_rules(saved, file), **request.pick("indexes", "to_class")
    )
    publish(request, changed, source=file, in_place=given["in_place"])


@click.command("level-up")
@options.together(_file, options.index, options.in_place, options.game, options.printing)
def level_up(file: str, **given: Any) -> None:
    """Take saved characters one level on, and say what they gained.

    \b
    Example:
      hackpress level-up party.json --in-place
    """
    from ..jobs import amend
    from ..jobs.documents import load_party
    from .deliver import publish, tell
    from .request import Request

    request, saved = Request(given), load_party(file)
    changed, report = amend.level_up(saved, indexes=given["indexes"], rules=request.same_rules(saved, file))
    publish(request, changed, source=file, in_place=given["in_place"])
    tell(*report)


COMMANDS = (render, reroll, level_up)
