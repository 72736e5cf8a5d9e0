"""Starting workers before the arguments are parsed, so that they load WeasyPrint while we roll."""

import contextlib
import os
import re
import signal
from collections.abc import Sequence
from itertools import pairwise

# Any other command prints a PDF unless it is told otherwise.
_SELDOM_LAY_OUT = ("impose", "new", "roll", "serve", "tables", "threat", "variants")
_OFTEN_LONG = ("deck", "party", "region", "zine")
_MANY = re.compile(r"[3-9]|\d\d+")


def _asks_for_many(words: Sequence[str]) -> bool:
    return any(flag == "--count" and _MANY.fullmatch(value) for flag, value in pairwise(words))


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
    return 2 if words[0] in _OFTEN_LONG or _asks_for_many(words) else 1


def head_start(arguments: Sequence[str]) -> contextlib.AbstractContextManager[None]:
    """Return a context within which the workers that these arguments will need are waiting."""
    count = workers_wanted(arguments)
    if not count:
        return contextlib.nullcontext()
    from ..publish.worker import early_workers  # noqa: PLC0415 (subprocess)

    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that they are stopped, from the start.
    return early_workers(count)
