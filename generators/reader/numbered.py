"""Numbered lists, as typed or as pasted from a page, where a wrapped line may start with a number too."""

import re
from bisect import bisect_right
from collections.abc import Iterator

from .draft import Draft, DraftEntry, Preamble, Report, TextLine, quote
from .headers import (
    dice_in,
    dice_in_title,
    is_counter_header,
    is_measure_header,
    is_roll_header,
    strip_dice,
    strip_emphasis,
)
from .labels import ALONE, BULLET, RollLabel, join_lines, parse_label
from .preamble import extend_preamble
from .rolls import follows
from .side_by_side import ListItem, holds_whole_list, split_items
from .table_dice import declared_dice
from .wrapping import WrappedText

_LOOK_AHEAD = 4
_MAX_ENTRY_LINES = 200


def find_numbered_lists(
    lines: list[TextLine], preamble: Preamble, markdown: bool, report: Report
) -> Iterator[tuple[list[TextLine], list[Draft]]]:
    """Yield each list's draft with the lines above it, and last the lines below them all, with no draft."""
    text = _NumberedText(lines, markdown, report)
    index = 0
    done = 0  # The index of the line after the last list.
    last: ListItem | None = None
    while index < len(lines):
        label = text.labels.get(index)
        resumes = is_stray = False
        if label and last and label.style == last.style != ALONE:
            resumes = follows(last.spans[-1][1], label.low) and label.style != " "
            is_stray = label.style != " " or label.text[:1].isupper()
        if resumes or text.starts_a_list(index, done, preamble):
            draft = _start_draft(lines[max(done, index - 10) : index], preamble, lines[index][0], markdown)
            note_count = len(report.notes)
            items, end = text.read_items(index, draft)
            if text.are_quantities(items, done, draft):
                del report.notes[note_count:]
            else:
                draft.entries = _entries_from_items(split_items(items, draft, report), draft)
                yield lines[done:index], [draft]
                preamble = Preamble(preamble.title, (), title_is_shared=True)
                done = end
                last = items[-1]
            index = end
        else:
            if is_stray:
                number, stray = lines[index]
                report.add_note(number, f"{quote(stray)} is in no list, so it is left out.")
            index += 1
    yield lines[done:], []


def _start_draft(above: list[TextLine], preamble: Preamble, line: int, markdown: bool) -> Draft:
    """Return an empty draft, with any header line such as "d4 Thing" taken apart."""
    nonblank = [each for each in above if each[1].strip() and not re.match(BULLET, each[1])]
    last = strip_emphasis(nonblank[-1][1].strip()) if nonblank else ""
    roll_header, _, column = last.replace("\t", " ").partition(" ")
    second_last = strip_emphasis(nonblank[-2][1].strip()) if len(nonblank) > 1 else ""
    if is_roll_header(second_last) and " " not in second_last:  # A web page's header, a cell to a line.
        roll_header, column = second_last, last
        nonblank.pop()
    elif roll_header.lower() == "roll" and len(re.findall(r"\b(?:roll|then)\b.+?d\d", last[:200], re.I)) > 1:
        roll_header = ""  # Of the dice in "Roll d6. On a 6, roll d8", the rows will say which is theirs.
    elif is_roll_header(roll_header) and (dice := dice_in_title(last)):
        roll_header, column = dice[0].text, strip_dice(last)
    elif roll_header.lower() == "roll" and (dice_in(last) or len(last.split()) > 3 or last[-1:] in ".:"):
        roll_header = ""
    known = is_roll_header(roll_header) or (
        (is_counter_header(roll_header) or is_measure_header(roll_header)) and "\t" in last
    )
    if (
        not known
        or len(last) > 60
        or last.endswith(".")
        or (roll_header[0].isdigit() and not _is_dice_just_above(roll_header, above, line))
    ):
        return Draft(line, extend_preamble(nonblank, preamble, markdown), [])
    column = re.split(r"\s+\d*d[\d%]+\s", column.strip(" \t|:"))[0]
    return Draft(
        nonblank[-1][0],
        extend_preamble(nonblank[:-1], preamble, markdown),
        [],
        roll_header,
        (column,) if column else (),
    )


def _is_dice_just_above(roll_header: str, above: list[TextLine], line: int) -> bool:
    return bool(dice_in(roll_header)) and line - above[-1][0] <= 2


def _entries_from_items(items: list[ListItem], draft: Draft) -> list[DraftEntry]:
    if len(items) > 1 and all(item.spans == ((1, 1),) for item in items):  # Markdown counts 1. 1. 1. itself.
        items = [item._replace(spans=((number, number),)) for number, item in enumerate(items, 1)]
    entries = [DraftEntry(item.spans, join_lines(item.parts), {}, item.line) for item in items]
    if entries and (block_id := re.search(r" \^([\w-]+)$", entries[-1].text[-80:])):
        draft.block_id = block_id[1]
        entries[-1] = entries[-1]._replace(text=entries[-1].text.removesuffix(block_id[0]))
    for entry in entries:
        if not entry.text:
            draft.add_fault(entry.line, "this roll has no result.", "Write one, or a dash for nothing.")
    return entries


class _NumberedText(WrappedText):
    """A run of text, with the roll label of each line that has one, by the line's index."""

    def __init__(self, lines: list[TextLine], markdown: bool, report: Report) -> None:
        super().__init__(lines, markdown, report)
        self.labels = {
            index: label for index, (_, text) in enumerate(lines) if text and (label := parse_label(text))
        }
        # Where most rolls are set off by a spaced dash, "1 - 2 goblins" is no range.
        dashed = sum(label.style[-1] in "-," for label in self.labels.values())
        loose = {
            index: label.alternative
            for index, label in self.labels.items()
            if label.alternative and label.style[-1] == " "
        }
        counted = len(loose) > 1 and all(
            label.low == number for number, label in enumerate(loose.values(), 1)
        )
        if (dashed or counted) and (dashed + len(loose)) * 4 > len(self.labels) * 3:
            self.labels |= loose
        self.order = list(self.labels)

    def next_labels(self, index: int) -> list[RollLabel]:
        start = bisect_right(self.order, index)
        return [self.labels[other] for other in self.order[start : start + _LOOK_AHEAD]]

    def starts_a_list(self, index: int, done: int, preamble: Preamble) -> bool:
        label = self.labels.get(index)
        if not label:
            return False
        next_labels = self.next_labels(index)
        same_style = [each for each in next_labels if (each.style == ALONE) == (label.style == ALONE)]
        if next_labels and next_labels[0].low <= min(label.low, 1) and next_labels[0].style != label.style:
            return False
        if label.low <= 1 and (same_style or holds_whole_list(label)):
            return True
        if same_style and (follows(label.high, same_style[0].low) or follows(same_style[0].high, label.low)):
            return not (
                len(same_style) > 1
                and same_style[0].low == 1
                and follows(same_style[0].high, same_style[1].low)
            )
        above = [text for _, text in self.lines[max(done, index - 3) : index]]
        declared = [found for text in (preamble.title, *above) for found in dice_in_title(text)]
        rising = bool(same_style) and label.high < same_style[0].low and label.text[:1].isupper()
        return any(
            rising or (found.low == label.low and (same_style or found.high == label.high))
            for found in declared
        )

    def are_quantities(self, items: list[ListItem], done: int, draft: Draft) -> bool:
        """Return whether the numbers are quantities, as in a bare list's "1 wolf" and "2 goblins"."""
        if any(item.style.strip("•") != " " or item.spans[0][0] != item.spans[0][1] for item in items[:50]):
            return False
        declared = declared_dice(draft)
        if declared and items[-1].spans[-1][1] == declared.high:
            return False
        lows = [item.spans[0][0] for item in items]
        jumbled = lows not in (sorted(lows), sorted(lows)[::-1]) and len(set(lows)) < max(lows) - 1
        if jumbled and not declared and all(item.parts[0][:1].islower() for item in items):
            return True
        near = [
            index for index in range(done, min(len(self.lines), done + 60)) if self.lines[index][1].strip()
        ]
        others = [self.lines[index][1] for index in near if index not in self.labels]
        if items[0].style[0] == "•":
            return any(re.match(BULLET, text) and not text[0].isspace() for text in others)
        capitals = sum(text[0].isupper() or bool(dice_in_title(text)) for text in others[1:])
        return (
            not self.markdown
            and capitals >= 2
            and all(item.parts[0][:1].islower() for item in items[:50])
            and capitals * 2 >= len(items)
        )

    def read_items(self, start: int, draft: Draft) -> tuple[list[ListItem], int]:
        """Return the items of the list that starts at a line, and the index of the line after it."""
        first = last = self.labels[start]
        declared = declared_dice(draft)
        items = [ListItem(first.spans, [first.text], self.lines[start][0], first.style)]
        index = last_index = start
        for index in range(start + 1, len(self.lines) + 1):
            if index - last_index > _MAX_ENTRY_LINES:
                break
            label = self.labels.get(index)
            if not label:
                continue
            between = [other for other in range(last_index + 1, index) if self.lines[other][1].strip()]
            complete = bool(declared and last.high >= declared.high)
            if self.is_not_a_roll(index, label, first, last, bool(between), complete):
                continue
            if not follows(last.high, label.low) and self.starts_new_list(
                index, label, first, last, between, len(items)
            ):
                break
            if self.markdown and any(self.is_prose(other) for other in between):
                break
            self.add_wrapped_lines(items[-1], last_index, index, draft)
            items.append(ListItem(label.spans, [label.text], self.lines[index][0], label.style))
            last = label
            last_index = index
        return items, self.finish_last_item(items[-1], last_index, index)

    def is_prose(self, index: int) -> bool:
        return not self.lines[index][1][0].isspace() and not self.lines[index - 1][1].strip()

    def is_not_a_roll(
        self, index: int, label: RollLabel, first: RollLabel, last: RollLabel, between: bool, complete: bool
    ) -> bool:
        """Return whether a line that starts with a number is part of an entry, or a page number.

        `first` and `last` are the list's labels so far, `between` says that there is text since the last,
        and `complete` that the list has reached the top of its die.
        """
        text = self.lines[index][1]
        is_next = follows(last.high, label.low)
        indent = len(text.expandtabs(4)) - len(text.expandtabs(4).lstrip())
        max_indent = last.column - 1 if last.style[0] == "•" else last.column
        if indent > max_indent:
            return not (
                is_next
                and label.style == last.style == " "
                and not self.markdown
                and not between
                and label.text[:1].isupper()
            )
        if is_next and label.style == first.style and label.text[:1].isupper() and not complete:
            return False
        next_labels = self.next_labels(index)
        next_follows_last = bool(next_labels) and follows(last.high, next_labels[0].low)
        if first.style == ALONE:
            return label.style != ALONE or not between or (not is_next and next_follows_last)
        if label.style == ALONE:
            return (
                not is_next
                or next_follows_last
                or complete
                or index + 1 in self.labels
                or index + 1 == len(self.lines)
            )
        if is_next and not (next_follows_last or complete):
            return False
        other_style = label.style[-1] in " ," and first.style[-1] != label.style[-1]
        lower = label.text[:1].islower() and not first.text[:1].islower()
        resumed = any(follows(last.high, each.low) for each in next_labels)
        if not self.lines[index - 1][1].strip():
            return other_style and not is_next and label.low > 1
        if other_style and (resumed or complete or self.is_full_width(index - 1)):
            return True
        if (
            label.low == first.low
            and next_labels
            and follows(label.high, next_labels[0].low)
            and not next_follows_last
            and not lower
        ):
            return False
        if (
            self.ends_mid_sentence(index - 1)
            and (resumed or complete)
            and (lower or label.low > last.high + 1)
        ):
            return not any(follows(each.high, label.low) for each in next_labels) or lower
        if lower and self.ends_mid_sentence(index - 1) and not next_labels:
            self.report.add_note(
                self.lines[index][0], f"{quote(text)} is read as the rest of the entry above."
            )
            return True
        return False

    def starts_new_list(
        self, index: int, label: RollLabel, first: RollLabel, last: RollLabel, between: list[int], count: int
    ) -> bool:
        if between and (title := dice_in_title(self.lines[between[-1]][1])) and title[0].low == label.low:
            return True
        next_labels = self.next_labels(index)
        runs_on = bool(next_labels) and follows(label.high, next_labels[0].low)
        if count < 2:
            return bool(between) and runs_on and label.low <= first.low
        if label.low <= first.low <= last.low:
            return runs_on or bool(between and self.is_prose(between[0]))
        return bool(between) and runs_on and label.low <= last.low and self.is_prose(between[0])
