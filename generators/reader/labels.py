"""The roll at the start of a line of text, and lines that were wrapped."""

import re
from typing import NamedTuple

from .rolls import DASHES, ROLL_PATTERN, Spans, parse_spans

BULLET = r"(\s*)(?:[-*+–]\s+|[•◦▪●‣·]\s*)"
ALONE = "alone"  # The style of a roll with no text on its line.

_MARK = rf"[.):\]]{{1,2}}(?!\d)|\s*[=|→]|\s+[{DASHES}:]{{1,2}}(?=\s)|[{DASHES}](?=\s)|[–—](?=\D)|[,;](?=\s)"
_AFTER = rf"(?P<closed>[*_`]{{0,2}})(?:(?P<mark>{_MARK})(?P<late>[*_`]{{0,2}})\s*|(?P<space>\s+|$))"
_BEFORE = r"\s*(?P<bullet>[-*+•◦▪●‣·]\s+)?(?P<opened>[*_`]{0,2})[(\[#]?"
_LABELLED = rf"{_BEFORE}(?P<roll>{ROLL_PATTERN}|[⚀-⚅]){_AFTER}"
_FIRST_NUMBER = rf"{_BEFORE}(?P<roll>\d+){_AFTER}"
_INSIDE = rf"(?<=\s)[(\[]?(?P<roll>{ROLL_PATTERN})(?:[.):\]]\s*|\s+)(?=\S)"
_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "\u00ad": None})


class RollLabel(NamedTuple):
    """The roll that starts a line. `style` sets it off from the text, and `column` is where it ends."""

    spans: Spans
    text: str
    style: str
    column: int
    alternative: "RollLabel | None" = None  # "1 - 2 goblins" may be a roll of 1.

    @property
    def low(self) -> int:
        return self.spans[0][0]

    @property
    def high(self) -> int:
        return self.spans[-1][1]


def parse_label(line: str, pattern: str = _LABELLED) -> RollLabel | None:
    found = re.match(pattern, line[:200], re.I)
    if not found:
        return None
    spans = parse_spans(found["roll"])
    if not spans:
        return None
    text = line[found.end() :]
    mark = (found["mark"] or "").strip()
    if found["opened"] and not (found["closed"] or found["late"]):
        text = found["opened"] + text  # **1. Winded** keeps its emphasis whole.
    elif found["late"] and (found["closed"] or not found["opened"]):
        text = line[found.start("late") :]
    style = mark[:1] or ("\t" if "\t" in found["space"] else " ")
    if style in DASHES:
        style = "-"
    if found["bullet"]:
        style = "•" + style
    loose = pattern is _LABELLED and re.match(rf"\d+ ?[{DASHES},] ", found["roll"])
    alternative = parse_label(line, _FIRST_NUMBER) if loose else None
    return RollLabel(spans, text, style if text.strip() else ALONE, found.end("roll"), alternative)


def find_inner_labels(text: str) -> list[tuple[Spans, int, int]]:
    """Return each roll in the middle of a line, with where it starts and where its text does."""
    return [
        (spans, found.start(), found.end())
        for found in re.finditer(_INSIDE, text)
        if (spans := parse_spans(found["roll"]))
    ]


def join_lines(lines: list[str]) -> str:
    """Return wrapped lines as one. A hyphen at a line's end stays, since it may belong to the word."""
    parts = [line.strip() for line in lines if line.strip()]
    ends = ["" if part[-1] in "-\u00ad" and part[-2:-1].isalnum() else " " for part in parts]
    text = "".join(part + end for part, end in zip(parts, ends, strict=True)).rstrip()
    return text if text.isascii() else text.translate(_LIGATURES)
