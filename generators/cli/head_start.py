"""Starting workers before the arguments are parsed, since they need most of a second to load WeasyPrint."""

import contextlib
import os
import signal
from collections.abc import Sequence
from itertools import pairwise

# Any other command prints a PDF unless it is told otherwise.
_SELDOM_LAY_OUT = ("impose", "new", "roll", "serve", "tables", "threat", "variants")


def workers_wanted(arguments: Sequence[str]) -> int:
    """Return a guess. A wrong one costs only time: a worker is stopped unused, or started later."""
    words = [part for each in arguments for part in (each.split("=", 1) if each[:2] == "--" else [each])]
    if not words or words[0].startswith("-") or words[0] in _SELDOM_LAY_OUT or {"-h", "--help"} & {*words}:
        return 0
    formats = {value for flag, value in pairwise(words) if flag in ("-f", "--format")}
    for flag, value in pairwise(words):
        if flag in ("-o", "--output"):
            formats.add("md" if value == "-" else os.path.splitext(value)[1][1:].lower())
    formats.discard("")  # A folder's.
    if formats and not formats & {"pdf", "png"}:
        return 0
    return 2 if words[0] == "zine" else 1


def head_start(arguments: Sequence[str]) -> contextlib.AbstractContextManager[None]:
    """Return a context within which the workers that these arguments will need are waiting."""
    count = workers_wanted(arguments)
    if not count:
        return contextlib.nullcontext()
    from ..publish.worker import early_workers  # noqa: PLC0415 (subprocess)

    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that they are stopped, from the start.
    return early_workers(count)
