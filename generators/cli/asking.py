"""Offering a player their choices on the terminal."""

import sys

import click

from ..errors import OptionError, mention
from ..names import Named, find_named
from ..rolling.offers import Question
from ..views.parts import shortened


def ask(who: str, question: Question) -> list[str]:
    """List the alternatives, and ask until the answer is clear. An empty one leaves it to the dice."""
    how_many = f" (up to {question.most}, with commas between)" if question.most > 1 else ""
    click.echo(f"\n{who}: {question.prompt}{how_many}", err=True)
    for number, each in enumerate(question.alternatives, 1):
        click.echo(shortened(f"{number:>3}. {each.name}{each.text and ': '}{each.text}", 110), err=True)
    while True:
        click.echo("Number or name, or Enter to roll: ", nl=False, err=True)
        if not (line := sys.stdin.readline()):
            click.echo(err=True)
            raise OptionError(
                f"{mention('ask')} got no answer, so nothing is changed.",
                hint=f"In a script, use {mention('choose')}.",
            )
        try:
            return _answers(line, question)
        except OptionError as error:
            click.echo(str(error), err=True)


def _answers(line: str, question: Question) -> list[str]:
    named = [
        Named(each.choose, each.choose.partition(":")[2], (str(number),))
        for number, each in enumerate(question.alternatives, 1)
    ]
    words = [word.strip() for word in line.split(",") if word.strip()]
    if len(words) > question.most:
        raise OptionError(f"Give at most {question.most}.")
    return [find_named("choice", word, named) for word in words]
