"""Problems and notes as a page shows them."""

import dataclasses
from collections.abc import Iterable
from typing import Any

from ..errors import NOWHERE, Problem
from ..words import upper_first
from .forms import label_of


def _worded(problem: Problem) -> str:
    """A key alone is left out, since the message stands beside that key's field."""
    shown = problem if problem.file or problem.via else dataclasses.replace(problem, location=NOWHERE)
    shown = dataclasses.replace(shown, hint=shown.hint.replace("`", ""))
    text = shown.text(lambda option: f"“{label_of(option)}”")
    return text if problem.file or problem.via else upper_first(text)


def messages(problems: Iterable[Problem]) -> list[dict[str, Any]]:
    """Return each problem once. `field` is the spelling of the option at fault; `line` is in `file`."""
    return [
        {
            "text": _worded(problem),
            "field": problem.option,
            "key": ".".join(map(str, problem.location.keys)),
            "code": problem.code,
            "file": str(problem.outermost.file),
            "line": problem.outermost.line,
        }
        for problem in dict.fromkeys(problems)
    ]
