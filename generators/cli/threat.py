"""`threat`."""

from typing import Any

import click

from . import options

_GROUP_SIZES = (1, 2, 3, 4, 6, 8, 12)


@click.command()
@click.argument("party", metavar="PARTY.json", callback=options.not_empty)
@click.option("--creature", metavar="ID", required=True, help="The foe; see `tables list --creatures`.")
@click.option("--number", type=int, metavar="N", help="How many. Without it, a chart over group sizes.")
@click.option(
    "--fights", type=int, metavar="N", default=2000, show_default=True, help="How often to play each fight."
)
@options.together(options.game, options.seed, options.writing("md", "json"))
def threat(creature: str, number: int | None, fights: int, **given: Any) -> None:
    """Play a fight many times, and tell how dangerous it is for this party.

    --with tries a module on the same party.

    \b
    Example:
      hackpress threat party.json --creature wolf --number 4 --with armor-saves
    """
    from .. import validation
    from ..jobs.party import rate_threat
    from ..rolling.encounter import find_creature
    from ..words import count_noun
    from .deliver import progress
    from .report import aligned, bar, report
    from .request import Request

    request = Request(given)
    assert request.party
    party, rules, sizes = request.party, request.rules, _GROUP_SIZES if number is None else (number,)
    creature = find_creature(rules, creature)
    foe, out = rules.world.creatures[creature], rules.terms.get("out", "out")
    with progress("Fighting"):
        ratings = {
            size: rate_threat(party, rules, creature, size, fights=fights, seed=given["seed"])
            for size in sizes
        }
    first = ratings[sizes[0]]

    def facts() -> dict[str, Any]:
        groups = [{"number": size, **validation.to_builtins(rating)} for size, rating in ratings.items()]
        about = {"variant": rules.variant, "modules": rules.modules, "creature": creature}
        return about | (
            groups[0] if number else {"fights": fights, "not_counted": first.not_counted, "groups": groups}
        )

    def lines() -> list[str]:
        rows = [
            (
                count_noun(size, foe.name, foe.plural or None),
                each.word,
                f"{each.win:.1%} ± {each.margin:.1%}",
                f"{each.out_of_action:.0%}",
                f"{each.rounds:.1f}",
                bar(each.win / 2),
            )
            for size, each in ratings.items()
        ]
        header = (
            "Foes",
            "Threat",
            "Party wins",
            f"Someone {out}",
            rules.terms.get("rounds", "rounds").capitalize(),
            "",
        )
        game = " + ".join((rules.rulebook.name, *rules.rulebook.modules.values()))
        left_out = f"Not counted: {', '.join(first.not_counted) or 'nothing'}."
        return [
            f"{game}, {count_noun(min(each.fights for each in ratings.values()), 'fight')} each",
            *aligned([header, *rows], right=(2, 3, 4)),
            left_out,
        ]

    report(request, "threat", facts, lines)


COMMANDS = (threat,)
