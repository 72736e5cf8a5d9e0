"""Answers that go to the terminal, unless -o or -f asks for a file or another format."""

import json
import sys
from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import Any

import click

from ..model.document import FORMAT
from .deliver import Product, deliver
from .request import Request

_BAR = 40
_LINES_AT_ONCE = 1000


def is_for_terminal(request: Request) -> bool:
    return not request.pick("outputs", "formats")


def answer(request: Request, product: Product) -> None:
    """With -f and no -o, text goes to standard output, as the plain answer would."""
    formats = request.given["formats"]
    if not request.given["outputs"] and len(formats) == 1 and formats[0] != "pdf":
        request.given["outputs"] = ("-",)
    deliver(request, product)


def as_json(kind: str, facts: dict[str, Any], form: str) -> bytes:
    if form != "json":
        raise click.UsageError(f"This answer comes as md or json, not as {form}.")
    return (
        json.dumps({"format": FORMAT, "kind": kind, **facts}, indent=2, ensure_ascii=False) + "\n"
    ).encode()


def report(
    request: Request, kind: str, facts: Callable[[], dict[str, Any]], lines: Callable[[], Iterable[str]]
) -> None:
    if is_for_terminal(request):
        show(lines())
        return

    def make(form: str, _: object) -> bytes:
        if form != "md":
            return as_json(kind, facts(), form)
        # Indented, it is a block of plain text whatever it holds.
        return "".join(f"    {part}\n" for line in lines() for part in line.split("\n")).encode()

    answer(request, Product(kind, make, ("json",)))


def show(lines: Iterable[str]) -> None:
    waiting = iter(lines)
    while some := list(islice(waiting, _LINES_AT_ONCE)):
        click.echo("\n".join(some).replace("\x1b", ""))


def aligned(rows: Sequence[Sequence[str]], right: Sequence[int] = ()) -> list[str]:
    """Columns with two spaces between. A very long cell does not widen its column."""
    widths = [min(40, max(map(len, column))) for column in zip(*rows, strict=True)]
    return [
        "  ".join(
            cell.rjust(width) if at in right else cell.ljust(width)
            for at, (cell, width) in enumerate(zip(row, widths, strict=True))
        ).rstrip()
        for row in rows
    ]


def bar(share: float) -> str:
    block = "█" if "utf" in (sys.stdout.encoding or "").lower() else "#"
    return block * round(share * _BAR)
