"""What the readers of other programs' lists share: weights, dice, and refusing their scripts."""

import re
from collections.abc import Callable

from ..chance import DiceError
from .cells import strip_html
from .draft import Draft, DraftEntry, Preamble, Report, quote
from .nesting import dice_in_braces
from .weights import Weighted, add_weighted, assign_spans

_HINT = "Only plain entries, weights, dice and the names of other lists are read."


def refuse_script(draft: Draft, line: int, script: str, program: str) -> None:
    draft.add_fault(line, f"{quote(script)} is {program} scripting, which can't be run here.", _HINT)


def as_roll(formula: str) -> str | None:
    """Return dice as they are written in a cell, or None if the formula is more than dice."""
    try:
        return f"{{{formula.strip()}}}" if dice_in_braces(formula) else None
    except DiceError:
        return f"{{{formula.strip()}}}"  # It is over a limit, which is reported with the table's other rolls.


def as_reference(name: str) -> str:
    return f"{{table:{name.strip()}}}"


class NamedList:
    """One list of another program, gathered entry by entry."""

    def __init__(self, program: str, name: str, line: int, report: Report) -> None:
        self.program = program
        self.report = report
        self.draft = Draft(line, Preamble(name.strip(), title_is_shared=True), [], "Roll")
        self.weighted: Weighted = []

    def refuse(self, line: int, script: str) -> None:
        refuse_script(self.draft, line, script, self.program)

    def convert(self, line: int, text: str, pattern: str, rewrite: Callable[[str], str | None]) -> str:
        """Return an entry with each match of `pattern` rewritten. One that gives None is refused."""

        def convert_one(found: re.Match[str]) -> str:
            ours = rewrite(found[0])
            if ours is None:
                self.refuse(line, found[0])
            return ours or ""

        return " ".join(strip_html(re.sub(pattern, convert_one, text)).split())

    def add(self, line: int, text: str, weight_text: str = "") -> None:
        entry = DraftEntry((), text, {}, line)
        add_weighted(self.draft, self.weighted, entry, weight_text.strip() or "1", self.report)

    def finish(self) -> Draft:
        assign_spans(self.draft, self.weighted)
        return self.draft
