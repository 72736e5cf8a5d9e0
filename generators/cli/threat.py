"""`threat`."""

import click

from ..jobs.request import Request
from ..jobs.threat import THREAT_OPTIONS, ThreatChart, threat_chart
from ..words import count_noun
from .building import make_command
from .terminal import TERMINAL, aligned, answer, bar


def _threat(request: Request) -> None:
    """Play a fight many times, and tell how dangerous it is for this party.

    --with tries a module on the same party.
    """
    with TERMINAL.working("Fighting"):
        chart = threat_chart(request)
    lines = _lines(chart)
    answer(request, "threat", chart.as_json, lambda: lines)


def _lines(chart: ThreatChart) -> list[str]:
    rules = chart.rules
    out, rounds = rules.terms.get("out", "out"), rules.terms.get("rounds", "rounds")
    header = ("Foes", "Threat", "Party wins", f"Someone {out}", rounds.capitalize(), "")
    rows = [
        (
            chart.foes_text(lineup),
            rating.word,
            f"{rating.win:.1%} ± {rating.margin:.1%}",
            f"{rating.out_of_action:.0%}",
            f"{rating.rounds:.1f}",
            bar(rating.win / 2),
        )
        for lineup, rating in chart.ratings.items()
    ]
    game = " + ".join((rules.rulebook.name, *rules.rulebook.modules.values()))
    played = min(rating.fights for rating in chart.ratings.values())
    return [
        f"{game}, {count_noun(played, 'fight')} each",
        *aligned([header, *rows], right=(2, 3, 4)),
        f"Not counted: {', '.join(chart.not_counted) or 'nothing'}.",
    ]


def commands() -> list[click.Command]:
    return [
        make_command(
            "threat",
            _threat,
            THREAT_OPTIONS,
            ["party.json --creature wolf --number 4 --with armor-saves", "party.json --group wolf-riders"],
        )
    ]
