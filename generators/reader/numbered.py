"""Numbered lists, as typed or as pasted from a page, where a wrapped line may start with a number too."""

import re
from bisect import bisect_right
from collections.abc import Iterator

from .draft import Draft, Entry, Lead, Line, Report, quoted
from .fitting import own_dice, titled_dice
from .headers import dice_in, name_in, names_counter, names_measure, names_rolls, plain, title_dice
from .labels import ALONE, BULLET, Label, joined, label_of
from .rolls import follows
from .sheet import lead_from
from .side_by_side import Item, runs_on_in, unfolded
from .wrapping import Wrapping

_LOOK_AHEAD = 4
_LONGEST_ENTRY = 200  # In lines.


def numbered_drafts(
    lines: list[Line], lead: Lead, markdown: bool, report: Report
) -> Iterator[tuple[list[Line], list[Draft]]]:
    """Each list with the lines above it, and last the lines below them all."""
    text, at, done = _Text(lines, markdown, report), 0, 0
    last: Item | None = None
    while at < len(lines):
        label = text.labels.get(at)
        alike = label and last and label.style == last.style != ALONE
        resumes = alike and label and last and follows(last.spans[-1][1], label.low) and label.style != " "
        if resumes or text.starts_a_list(at, done, lead):
            draft = _draft(lines[max(done, at - 10) : at], lead, lines[at][0], markdown)
            notes = len(report.notes)
            items, end = text.items(at, draft)
            if text.counts_things(items, done, draft):
                del report.notes[notes:]
            else:
                draft.entries = _entries(unfolded(items, draft, report), draft)
                yield lines[done:at], [draft]
                lead, done = Lead(lead.title, (), shared=True), end
                last = items[-1]
            at = end
        else:
            if alike and label and (label.style != " " or label.text[:1].isupper()):
                report.note(lines[at][0], f"{quoted(lines[at][1])} is in no list, so it is left out.")
            at += 1
    yield lines[done:], []


def _draft(above: list[Line], lead: Lead, line: int, markdown: bool) -> Draft:
    """An empty draft, with any header line such as "d4 Thing" taken apart."""
    written = [each for each in above if each[1].strip() and not re.match(BULLET, each[1])]
    last = plain(written[-1][1].strip()) if written else ""
    key, _, column = last.replace("\t", " ").partition(" ")
    if len(written) > 1 and names_rolls(alone := plain(written[-2][1].strip())) and " " not in alone:
        key, column, written = alone, last, written[:-1]  # A web page's header, a cell to a line.
    elif names_rolls(key) and (dice := title_dice(last)):
        key, column = dice[0].text, name_in(last)
    elif key.lower() == "roll" and (dice_in(last) or len(last.split()) > 3 or last[-1:] in ".:"):
        key = ""
    known = names_rolls(key) or ((names_counter(key) or names_measure(key)) and "\t" in last)
    if (
        not known
        or len(last) > 60
        or last.endswith(".")
        or (key[0].isdigit() and not _is_for(key, above, line))
    ):
        return Draft(line, lead_from(written, lead, markdown), [])
    column = re.split(r"\s+\d*d[\d%]+\s", column.strip(" \t|:"))[0]
    return Draft(
        written[-1][0], lead_from(written[:-1], lead, markdown), [], key, (column,) if column else ()
    )


def _is_for(key: str, above: list[Line], line: int) -> bool:
    return bool(dice_in(key)) and line - above[-1][0] <= 2


def _entries(items: list[Item], draft: Draft) -> list[Entry]:
    if len(items) > 1 and all(item.spans == ((1, 1),) for item in items):  # Markdown counts 1. 1. 1. itself.
        items = [item._replace(spans=((number, number),)) for number, item in enumerate(items, 1)]
    entries = [Entry(item.spans, joined(item.parts), {}, item.line) for item in items]
    if entries and (block_id := re.search(r" \^([\w-]+)$", entries[-1].text[-80:])):
        draft.block_id = block_id[1]
        entries[-1] = entries[-1]._replace(text=entries[-1].text.removesuffix(block_id[0]))
    draft.faults += [
        (entry.line, "this roll has no result. Write one, or a dash for nothing.")
        for entry in entries
        if not entry.text
    ]
    return entries


class _Text(Wrapping):
    def __init__(self, lines: list[Line], markdown: bool, report: Report) -> None:
        super().__init__(lines, markdown, report)
        self.labels = {at: label for at, (_, text) in enumerate(lines) if text and (label := label_of(text))}
        # Where most rolls are set off by a spaced dash, "1 - 2 goblins" is no range.
        dashed = sum(label.style[-1] in "-," for label in self.labels.values())
        loose = {
            at: label.otherwise
            for at, label in self.labels.items()
            if label.otherwise and label.style[-1] == " "
        }
        counted = len(loose) > 1 and all(
            label.low == number for number, label in enumerate(loose.values(), 1)
        )
        if (dashed or counted) and (dashed + len(loose)) * 4 > len(self.labels) * 3:
            self.labels |= loose
        self.order = list(self.labels)

    def coming(self, at: int) -> list[Label]:
        start = bisect_right(self.order, at)
        return [self.labels[index] for index in self.order[start : start + _LOOK_AHEAD]]

    def starts_a_list(self, at: int, done: int, lead: Lead) -> bool:
        if not (label := self.labels.get(at)):
            return False
        coming = self.coming(at)
        alike = [each for each in coming if (each.style == ALONE) == (label.style == ALONE)]
        if coming and coming[0].low <= min(label.low, 1) and coming[0].style != label.style:
            return False
        if label.low <= 1 and (alike or runs_on_in(label)):
            return True
        if alike and (follows(label.high, alike[0].low) or follows(alike[0].high, label.low)):
            return not (len(alike) > 1 and alike[0].low == 1 and follows(alike[0].high, alike[1].low))
        above = [text for _, text in self.lines[max(done, at - 3) : at]]
        named = [found for text in (lead.title, *above) for found in title_dice(text)]
        rising = bool(alike) and label.high < alike[0].low and label.text[:1].isupper()
        return any(
            rising or (found.low == label.low and (alike or found.high == label.high)) for found in named
        )

    def counts_things(self, items: list[Item], done: int, draft: Draft) -> bool:
        """Whether the numbers are those of a bare list's "1 wolf" and "2 goblins"."""
        if any(item.style.strip("•") != " " or item.spans[0][0] != item.spans[0][1] for item in items[:50]):
            return False
        if (named := own_dice(draft) or titled_dice(draft)) and items[-1].spans[-1][1] == named.high:
            return False
        lows = [item.spans[0][0] for item in items]
        jumbled = lows not in (sorted(lows), sorted(lows)[::-1]) and len(set(lows)) < max(lows) - 1
        if jumbled and not named and all(item.parts[0][:1].islower() for item in items):
            return True
        near = [at for at in range(done, min(len(self.lines), done + 60)) if self.lines[at][1].strip()]
        others = [self.lines[at][1] for at in near if at not in self.labels]
        if items[0].style[0] == "•":
            return any(re.match(BULLET, text) and not text[0].isspace() for text in others)
        capitals = sum(text[0].isupper() or bool(title_dice(text)) for text in others[1:])
        return (
            not self.markdown
            and capitals >= 2
            and all(item.parts[0][:1].islower() for item in items[:50])
            and capitals * 2 >= len(items)
        )

    def items(self, start: int, draft: Draft) -> tuple[list[Item], int]:
        """The list that starts at a line, and the index of the line after it."""
        first = last = self.labels[start]
        named = own_dice(draft) or titled_dice(draft)
        items, last_at = [Item(first.spans, [first.text], self.lines[start][0], first.style)], start
        at = start
        for at in range(start + 1, len(self.lines) + 1):
            if at - last_at > _LONGEST_ENTRY:
                break
            if not (label := self.labels.get(at)):
                continue
            between = [index for index in range(last_at + 1, at) if self.lines[index][1].strip()]
            if self.is_text(at, label, first, last, bool(between), bool(named and last.high >= named.high)):
                continue
            if not follows(last.high, label.low) and self.starts_anew(
                at, label, first, last, between, len(items)
            ):
                break
            if self.markdown and any(self.is_prose(index) for index in between):
                break
            self.fill(items[-1], last_at, at, draft)
            items.append(Item(label.spans, [label.text], self.lines[at][0], label.style))
            last, last_at = label, at
        return items, self.finish(items[-1], last_at, at)

    def is_prose(self, at: int) -> bool:
        return not self.lines[at][1][0].isspace() and not self.lines[at - 1][1].strip()

    def is_text(
        self, at: int, label: Label, first: Label, last: Label, between: bool, complete: bool
    ) -> bool:
        """Whether a line that starts with a number is part of an entry, or a page number."""
        text, due = self.lines[at][1], follows(last.high, label.low)
        if len(text.expandtabs(4)) - len(text.expandtabs(4).lstrip()) > last.column - (last.style[0] == "•"):
            return not (
                due
                and label.style == last.style == " "
                and not self.markdown
                and not between
                and label.text[:1].isupper()
            )
        if due and label.style == first.style and label.text[:1].isupper() and not complete:
            return False
        coming = self.coming(at)
        again = bool(coming) and follows(last.high, coming[0].low)
        if first.style == ALONE:
            return label.style != ALONE or not between or (not due and again)
        if label.style == ALONE:
            return not due or again or complete or at + 1 in self.labels or at + 1 == len(self.lines)
        if due and not (again or complete):
            return False
        other_style = label.style[-1] in " ," and first.style[-1] != label.style[-1]
        lower = label.text[:1].islower() and not first.text[:1].islower()
        resumed = any(follows(last.high, each.low) for each in coming)
        if not self.lines[at - 1][1].strip():
            return other_style and not due and label.low > 1
        if other_style and (resumed or complete or self.is_full(at - 1)):
            return True
        if (
            label.low == first.low
            and coming
            and follows(label.high, coming[0].low)
            and not again
            and not lower
        ):
            return False
        if self.breaks_off(at - 1) and (resumed or complete) and (lower or label.low > last.high + 1):
            return not any(follows(each.high, label.low) for each in coming) or lower
        if lower and self.breaks_off(at - 1) and not coming:
            self.report.note(self.lines[at][0], f"{quoted(text)} is read as the rest of the entry above.")
            return True
        return False

    def starts_anew(
        self, at: int, label: Label, first: Label, last: Label, between: list[int], count: int
    ) -> bool:
        if between and (title := title_dice(self.lines[between[-1]][1])) and title[0].low == label.low:
            return True
        coming = self.coming(at)
        runs_on = bool(coming) and follows(label.high, coming[0].low)
        if count < 2:
            return bool(between) and runs_on and label.low <= first.low
        if label.low <= first.low <= last.low:
            return runs_on or bool(between and self.is_prose(between[0]))
        return bool(between) and runs_on and label.low <= last.low and self.is_prose(between[0])
