"""Showing jobs and their answers on a terminal."""

import contextlib
import io
import json
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

import click

from ..errors import HackpressError, name_options
from ..jobs.delivery import Product, deliver_answer, wants_plain_answer
from ..jobs.reporter import Reporter
from ..jobs.request import Request
from ..model.character import Character
from ..model.document import FORMAT
from ..publish.settings import Progress
from ..rolling.offers import Question
from .asking import ask

_BAR_WIDTH = 40
_MAX_COLUMN_WIDTH = 40
_LINES_AT_ONCE = 1000


class Terminal(Reporter):
    """Remarks go to standard error, so that a document can go to standard output."""

    def tell(self, *lines: str) -> None:
        for line in filter(None, lines):
            click.echo(name_options(line), err=True)

    def failed(self, error: HackpressError) -> None:
        click.echo("\n".join(f"Error: {problem}" for problem in error.problems), err=True)

    @contextlib.contextmanager
    def working(self, label: str, *, is_long: bool = True) -> Iterator[Progress | None]:
        # Without Pango, WeasyPrint prints a notice to standard output, where the document may be going.
        with contextlib.redirect_stdout(io.StringIO()):
            if not (is_long and sys.stderr.isatty()):
                yield None
                return
            from rich.console import Console  # noqa: PLC0415
            from rich.progress import Progress as ProgressBar  # noqa: PLC0415

            with ProgressBar(console=Console(stderr=True), transient=True, redirect_stdout=False) as progress:
                task = progress.add_task(label, total=None)
                yield lambda done, total: progress.update(task, completed=done, total=total)

    def ask(self, character: Character, question: Question) -> list[str]:
        return ask(character.name, question)

    def output(self, data: bytes) -> None:
        click.echo(data, nl=False)

    def wrote(self, paths: list[Path], *, beside_output: bool) -> None:
        for path in paths:
            click.echo(f"Wrote {path}", err=beside_output)

    def open(self, path: Path) -> None:
        click.launch(str(path.resolve()))


TERMINAL = Terminal()


def json_answer(kind: str, facts: dict[str, Any], file_format: str) -> bytes:
    if file_format != "json":
        raise click.UsageError(f"This answer comes as md or json, not as {file_format}.")
    return (
        json.dumps({"format": FORMAT, "kind": kind, **facts}, indent=2, ensure_ascii=False) + "\n"
    ).encode()


def answer(
    request: Request, kind: str, facts: Callable[[], dict[str, Any]], lines: Callable[[], Iterable[str]]
) -> None:
    """Show the `lines`, or deliver them as Markdown, or the `facts` as JSON."""
    if wants_plain_answer(request):
        show(lines())
        return

    def make(file_format: str, _: object) -> bytes:
        if file_format != "md":
            return json_answer(kind, facts(), file_format)
        # Indented, it is a block of plain text whatever it holds.
        return "".join(f"    {part}\n" for line in lines() for part in line.split("\n")).encode()

    deliver_answer(request, Product(kind, make, ("json",)), TERMINAL)


def show(lines: Iterable[str]) -> None:
    """Print lines to standard output, without any escape code that a user's table may hold."""
    waiting = iter(lines)
    while batch := list(islice(waiting, _LINES_AT_ONCE)):
        click.echo("\n".join(batch).replace("\x1b", ""))


def aligned(rows: Sequence[Sequence[str]], right: Sequence[int] = ()) -> list[str]:
    """Return rows as columns with two spaces between. A very long cell does not widen its column."""
    widths = [min(_MAX_COLUMN_WIDTH, max(map(len, column))) for column in zip(*rows, strict=True)]
    return [
        "  ".join(
            cell.rjust(width) if column in right else cell.ljust(width)
            for column, (cell, width) in enumerate(zip(row, widths, strict=True))
        ).rstrip()
        for row in rows
    ]


def bar(share: float) -> str:
    block = "█" if "utf" in (sys.stdout.encoding or "").lower() else "#"
    return block * round(share * _BAR_WIDTH)
