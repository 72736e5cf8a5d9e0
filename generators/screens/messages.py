"""Problems and notes as a page shows them."""

from collections.abc import Iterable
from typing import Any

from ..errors import Problem
from .forms import label_of


def messages(problems: Iterable[Problem]) -> list[dict[str, Any]]:
    """Return each problem once. `field` is the spelling of the option at fault; `line` is in `file`."""
    return [
        {
            "text": problem.text(lambda option: f"“{label_of(option)}”"),
            "field": problem.option,
            "key": ".".join(map(str, problem.location.keys)),
            "code": problem.code,
            "file": str(problem.outermost.file),
            "line": problem.outermost.line,
        }
        for problem in dict.fromkeys(problems)
    ]
