"""Sparing WeasyPrint work that it repeats, for which it has no setting. The PDF's bytes stay the same.

Each stand-in leaves the hard cases to WeasyPrint, and is in place only while we use WeasyPrint.
They know its insides, so any release but the one that they were checked against runs as it is.
"""

from contextlib import AbstractContextManager, nullcontext
from functools import cache
from typing import Any

from . import lines, parsing, styles
from .stand_ins import StandIn, in_place

# Before adding one, read what each stand-in stands for, and run tests/publish/test_tuning.py.
CHECKED_RELEASES = ("70.0",)


@cache
def _stand_ins(weasyprint: Any) -> list[StandIn]:
    return [each for module in (lines, parsing, styles) for each in module.stand_ins(weasyprint)]


def tuned(weasyprint: Any) -> AbstractContextManager[None]:
    """Return a context within which WeasyPrint is faster."""
    return in_place(_stand_ins(weasyprint)) if weasyprint.__version__ in CHECKED_RELEASES else nullcontext()
