"""Pastes that put several entries on one line: a page's two columns, or a list run together."""

from itertools import pairwise
from typing import NamedTuple

from .draft import Draft, Report
from .labels import RollLabel, find_inner_labels
from .rolls import Spans, follows
from .table_dice import declared_dice

_MAX_COLUMNS = 6


class ListItem(NamedTuple):
    """An entry of a numbered list, with its text still in lines."""

    spans: Spans
    parts: list[str]
    line: int
    style: str


def holds_whole_list(label: RollLabel) -> bool:
    """Return whether one line holds a whole list."""
    return len(_split_run_on(ListItem(label.spans, [label.text], 0, label.style), None)) > 2


def split_items(items: list[ListItem], draft: Draft, report: Report) -> list[ListItem]:
    """Return the items with any that were run together or pasted side by side taken apart."""
    declared = declared_dice(draft)
    if (
        any(not follows(before.spans[-1][1], after.spans[0][0]) for before, after in pairwise(items))
        or len(items) == 1
    ):
        next_lows = [*(item.spans[0][0] for item in items[1:]), None]
        runs = [_split_run_on(item, low) for item, low in zip(items, next_lows, strict=True)]
        whole = [item for run in runs for item in run]
        if len(whole) >= len(items) + 2 and all(
            follows(before.spans[-1][1], after.spans[0][0]) for before, after in pairwise(whole)
        ):
            report.add_note(items[0].line, f"these lines are read as {len(whole):,} entries run together.")
            return whole
    columns = [items]
    while len(columns) < _MAX_COLUMNS and not (declared and columns[-1][-1].spans[-1][1] >= declared.high):
        halves = _split_columns(columns[-1])
        if not halves:
            break
        columns[-1:] = halves
    if len(columns) > 1:
        wrapped = next((item for item in items if len(item.parts) > 1), None)
        if wrapped:
            cause = "two columns are pasted side by side, and a wrapped line could belong to either."
            draft.add_fault(wrapped.line, cause, "Paste one column at a time.")
        elif not declared:
            report.add_note(items[0].line, f"these lines are read as {len(columns)} columns side by side.")
    return [item for column in columns for item in column]


def _split_run_on(item: ListItem, until: int | None) -> list[ListItem]:
    """Return an item cut wherever the next roll stands inside it, except at the roll `until`."""
    text = " ".join(item.parts)
    run = []
    spans = item.spans
    start = 0
    for inside, roll_start, text_start in find_inner_labels(text):
        if follows(spans[-1][1], inside[0][0]) and inside[0][0] != until and text[start:roll_start].strip():
            run.append(item._replace(spans=spans, parts=[text[start:roll_start].rstrip(" ,;")]))
            spans = inside
            start = text_start
    return [*run, item._replace(spans=spans, parts=[text[start:]])] if run else [item]


def _split_columns(items: list[ListItem]) -> list[list[ListItem]]:
    """Return the left and right column, if the lines hold the rolls that follow the last of them."""
    left, right = [], []
    high = items[-1].spans[-1][1]
    for item in items:
        text = item.parts[0]
        found = [
            (spans, roll_start, text_start)
            for spans, roll_start, text_start in find_inner_labels(text)
            if follows(high, spans[0][0]) and _is_styled_like_item(item, roll_start, text_start)
        ]
        if not found:
            break
        # Of "3 rats   3 Bats", the roll is the number after the wide gap or before the capital.
        spans, roll_start, text_start = max(
            found, key=lambda each: (text[max(each[1] - 2, 0) : each[1]].isspace(), text[each[2]].isupper())
        )
        left.append(item._replace(parts=[text[:roll_start], *item.parts[1:]]))
        right.append(ListItem(spans, [text[text_start:]], item.line, item.style))
        high = spans[-1][1]
    if len(right) < max(2, (len(items) + 1) // 2):
        return []
    return [left + items[len(left) :], right]


def _is_styled_like_item(item: ListItem, roll_start: int, text_start: int) -> bool:
    """Return whether a roll inside an entry is set like the entry's own, unlike "Pack of 4 wolves"."""
    text = item.parts[0]
    if not text[:roll_start].strip() or (
        item.style in ".):" and item.style not in text[roll_start:text_start]
    ):
        return False
    wide_gap = text[roll_start - 1] == "\t" or text[max(roll_start - 2, 0) : roll_start].isspace()
    return wide_gap or not (text[0].isupper() and text[text_start].islower())
