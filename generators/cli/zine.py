"""`zine` and `impose`."""

import click

from ..jobs.imposing import IMPOSE_OPTIONS, impose_file
from ..jobs.request import Request
from ..zine.options import ZINE_OPTIONS
from .building import make_command
from .terminal import TERMINAL


def _zine(request: Request) -> None:
    """Make a booklet from a Markdown file.

    A fenced block of language `hackpress` holds a command, such as `encounter --count 4`, and {2d6} or
    {table:name} rolls in place. `hackpress new zine FOLDER` writes one to start from.
    """
    from ..zine.job import run_zine  # noqa: PLC0415 (markdown-it, PyYAML)

    run_zine(request, TERMINAL)


def _impose(request: Request) -> None:
    """Lay out any PDF as a booklet or a mini-zine.

    Blank pages fill it up before the last page, which stays the back cover.
    """
    impose_file(request, TERMINAL)


def commands() -> list[click.Command]:
    zine_examples = [
        "hackpress new zine my-zine",
        "my-zine/zine.md",
        "my-zine/zine.md --impose booklet --theme punk -o to-print.pdf",
    ]
    impose_examples = ["hackpress handout -o rules.pdf", "rules.pdf --sides fronts -o fronts.pdf"]
    return [
        make_command("zine", _zine, ZINE_OPTIONS, zine_examples),
        make_command("impose", _impose, IMPOSE_OPTIONS, impose_examples),
    ]
