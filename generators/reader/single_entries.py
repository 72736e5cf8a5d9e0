"""Lists of one entry, which are easily taken for prose."""

import re

from .draft import Draft, DraftEntry, Preamble, Report, TextLine
from .headers import is_list_header, is_roll_header
from .labels import BULLET, parse_label
from .lists import read_bullets
from .preamble import extend_preamble


def single_entry_drafts(runs: list[tuple[Preamble, list[TextLine]]], markdown: bool) -> list[Draft]:
    """Return a list of one entry, for a file that holds no longer list: its only bullet, or its only line."""
    nonblank = [
        (preamble, run, index)
        for preamble, run in runs
        for index, (_, text) in enumerate(run)
        if text.strip()
    ]
    marked = [
        (preamble, run, index)
        for preamble, run, index in nonblank
        if _strip_list_marker(run[index][1]) is not None
    ]
    if len(marked) == 1:
        preamble, run, index = marked[0]
        items, _ = read_bullets(
            [(run[index][0], f"- {_strip_list_marker(run[index][1])}"), *run[index + 1 :]], 0, 0
        )
        return (
            [Draft(run[index][0], extend_preamble(run[:index], preamble, markdown), items)] if items else []
        )
    *above, last = [run[index] for _, run, index in nonblank] or [(0, "")]
    titled = all(text.rstrip().endswith(":") for _, text in above) and len(above) < 2
    text = last[1].strip()
    if (
        markdown
        or not titled
        or not text
        or text.endswith(":")
        or is_list_header(text)
        or is_roll_header(text)
    ):
        return []
    return [
        Draft(last[0], extend_preamble(above, nonblank[0][0], False), [DraftEntry((), text, {}, last[0])])
    ]


def _strip_list_marker(line: str) -> str | None:
    """Return what follows a bullet or the number 1, or None if the line starts with neither."""
    if bullet := re.match(BULLET, line):
        return line[bullet.end() :]
    label = parse_label(line)
    return label.text if label and label.spans == ((1, 1),) and label.style.strip() else None


def one_entry_list(preamble: Preamble, run: list[TextLine], report: Report) -> list[Draft]:
    """Return a lone "1." among a file's other tables, as a draft. A lone bullet under a heading is noted."""
    for draft in single_entry_drafts([(preamble, run)], markdown=True):
        line, first = next(each for each in run if each[1].strip())
        has_own_title = bool(draft.preamble.title) and not draft.preamble.title_is_shared
        if not re.match(BULLET, dict(run)[draft.line]):
            draft.entries = [draft.entries[0]._replace(spans=((1, 1),))]
            if has_own_title and (line == draft.line or draft.preamble.title in first):
                draft.roll_header = "Roll"  # Without it, so short a list is skipped with a note.
            return [draft]
        if has_own_title and line == draft.line:
            hint = "To roll on it, number it."
            report.add_skipped(line, draft.preamble.title, "it is a list of one entry.", hint)
    return []
