"""Pastes that put several entries on one line: a page's two columns, or a list run together."""

from itertools import pairwise
from typing import NamedTuple

from .draft import Draft, Report
from .fitting import own_dice, titled_dice
from .labels import Label, labels_inside
from .rolls import Spans, follows

_MOST_COLUMNS = 6


class Item(NamedTuple):
    """An entry of a numbered list, with its text still in lines."""

    spans: Spans
    parts: list[str]
    line: int
    style: str


def runs_on_in(label: Label) -> bool:
    """Whether a line holds a whole list."""
    return len(_run(Item(label.spans, [label.text], 0, label.style), None)) > 2


def unfolded(items: list[Item], draft: Draft, report: Report) -> list[Item]:
    named = own_dice(draft) or titled_dice(draft)
    if (
        any(not follows(before.spans[-1][1], after.spans[0][0]) for before, after in pairwise(items))
        or len(items) == 1
    ):
        nexts = [*(item.spans[0][0] for item in items[1:]), None]
        runs = [_run(item, low) for item, low in zip(items, nexts, strict=True)]
        whole = [item for run in runs for item in run]
        if len(whole) >= len(items) + 2 and all(
            follows(a.spans[-1][1], b.spans[0][0]) for a, b in pairwise(whole)
        ):
            report.note(items[0].line, f"these lines are read as {len(whole):,} entries run together.")
            return whole
    columns = [items]
    while len(columns) < _MOST_COLUMNS and not (named and columns[-1][-1].spans[-1][1] >= named.high):
        if not (halves := _halves(columns[-1])):
            break
        columns[-1:] = halves
    if len(columns) > 1:
        wrapped = next((item for item in items if len(item.parts) > 1), None)
        if wrapped:
            cause = "two columns are pasted side by side, and a wrapped line could belong to either"
            report.problem(wrapped.line, f"{cause}. Paste one column at a time.")
        elif not named:
            report.note(items[0].line, f"these lines are read as {len(columns)} columns side by side.")
    return [item for column in columns for item in column]


def _run(item: Item, until: int | None) -> list[Item]:
    """An item cut wherever the next roll stands inside it."""
    text = " ".join(item.parts)
    run, spans, start = [], item.spans, 0
    for inside, begins, ends in labels_inside(text):
        if follows(spans[-1][1], inside[0][0]) and inside[0][0] != until and text[start:begins].strip():
            run.append(item._replace(spans=spans, parts=[text[start:begins].rstrip(" ,;")]))
            spans, start = inside, ends
    return [*run, item._replace(spans=spans, parts=[text[start:]])] if run else [item]


def _halves(items: list[Item]) -> list[list[Item]]:
    """The left and right column, if the lines hold the rolls that follow the last of them."""
    left, right, high = [], [], items[-1].spans[-1][1]
    for item in items:
        text = item.parts[0]
        found = [
            (spans, begins, ends)
            for spans, begins, ends in labels_inside(text)
            if follows(high, spans[0][0]) and _looks_like(item, begins, ends)
        ]
        if not found:
            break
        # Of "3 rats   3 Bats", the roll is the number after the wide gap or before the capital.
        spans, begins, ends = max(
            found, key=lambda each: (text[max(each[1] - 2, 0) : each[1]].isspace(), text[each[2]].isupper())
        )
        left.append(item._replace(parts=[text[:begins], *item.parts[1:]]))
        right.append(Item(spans, [text[ends:]], item.line, item.style))
        high = spans[-1][1]
    if len(right) < max(2, (len(items) + 1) // 2):
        return []
    return [left + items[len(left) :], right]


def _looks_like(item: Item, begins: int, ends: int) -> bool:
    """Whether a roll inside an entry is set like the entry's own, as the 4 in "Pack of 4 wolves" is not."""
    text = item.parts[0]
    if not text[:begins].strip() or (item.style in ".):" and item.style not in text[begins:ends]):
        return False
    wide_gap = text[begins - 1] == "\t" or text[max(begins - 2, 0) : begins].isspace()
    return wide_gap or not (text[0].isupper() and text[ends].islower())
