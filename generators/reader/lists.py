"""The tables in a run of text: numbered lines, bullets, or bare lines."""

import re
from itertools import pairwise, takewhile
from pathlib import PurePath

from ..words import slug
from .blocks import Grid
from .draft import Draft, Entry, Lead, Line, Report, quoted
from .fitting import mentioned_dice, titled_dice, totals_of
from .grids import drafts_in
from .headers import heads_a_list, name_in, names_rolls, plain, title_dice
from .labels import BULLET, joined, label_of
from .numbered import numbered_drafts
from .rolls import is_dash, spans_of
from .sheet import lead_from

_NO_DIE = "it is a list without numbers or a die. To roll on it, name a die above it."
_NO_TABLES = ("notes", "note", "see-also", "links", "todo", "to-do", "credits", "sources", "contents", "tags")


def drafts_in_text(
    lines: list[Line], lead: Lead, markdown: bool, report: Report
) -> tuple[list[Draft], list[Line]]:
    """A run's tables, and the lines after the last of them."""
    drafts: list[Draft] = []
    rest = lines
    for before, numbered in numbered_drafts(lines, lead, markdown, report):
        found, rest = _bulleted(before, lead._replace(shared=lead.shared or bool(drafts)), markdown)
        drafts += found + numbered
    if drafts:
        return drafts, rest
    if trailing := _with_rolls_last(lines, lead, report):
        return trailing, []
    bare = _bare(lines, lead, report, markdown)
    return bare, [] if bare and not bare[0].doubt else lines


def drafts_in_column(lines: list[Line], lead: Lead, report: Report, headed: bool = False) -> list[Draft]:
    """The tables in a grid of one column, where no cell is the rest of the one above."""
    drafts = [draft for _, found in numbered_drafts(lines, lead, True, report) for draft in found]
    if drafts:
        return drafts
    if headed:
        header = plain(lines[0][1])
        entries = [Entry((), text, {}, number) for number, text in lines[1:]]
        return [Draft(lines[0][0], lead, entries, header, (name_in(header) or "Result",))] if entries else []
    spaced: list[Line] = []
    for number, text in lines:
        if spaced and number > spaced[-1][0] + 1 + spaced[-1][1].count("\n"):
            spaced.append((number - 1, ""))
        spaced.append((number, text))
    drafts = _bare(spaced, lead, report, markdown=False, wrapped=False)
    if drafts and drafts[0].entries[0].line == lines[0][0] and not _has_die(drafts[0]):
        drafts[0].doubt = _NO_DIE
        report.note(
            lines[0][0], f"{quoted(lines[0][1])} is read as an entry. If it is a header, add a colon."
        )
    return drafts


def lone_entry(runs: list[tuple[Lead, list[Line]]], markdown: bool) -> list[Draft]:
    """A list of one, for a file that holds no longer one: its only bullet, or its only line."""
    written = [(lead, run, at) for lead, run in runs for at, (_, text) in enumerate(run) if text.strip()]
    marked = [(lead, run, at) for lead, run, at in written if _unmarked(run[at][1]) is not None]
    if len(marked) == 1:
        lead, run, at = marked[0]
        items, _ = _items([(run[at][0], f"- {_unmarked(run[at][1])}"), *run[at + 1 :]], 0, 0)
        return [Draft(run[at][0], lead_from(run[:at], lead, markdown), items)] if items else []
    *above, last = [run[at] for _, run, at in written] or [(0, "")]
    titled = all(text.rstrip().endswith(":") for _, text in above) and len(above) < 2
    text = last[1].strip()
    if markdown or not titled or not text or text.endswith(":") or heads_a_list(text) or names_rolls(text):
        return []
    return [Draft(last[0], lead_from(above, written[0][0], False), [Entry((), text, {}, last[0])])]


def _unmarked(line: str) -> str | None:
    """What follows a bullet or a first number, if the line has one."""
    if bullet := re.match(BULLET, line):
        return line[bullet.end() :]
    label = label_of(line)
    return label.text if label and label.spans == ((1, 1),) and label.style.strip() else None


def _with_rolls_last(lines: list[Line], lead: Lead, report: Report) -> list[Draft]:
    """A pasted grid whose lines end in their rolls, as in "Giant leech 01-10 —"."""
    written = [(number, text.split()) for number, text in lines if text.strip()]
    counts = [
        sum(1 for _ in takewhile(lambda word: spans_of(word) or is_dash(word), words[:0:-1]))
        for _, words in written
    ]
    start = next((at for at, count in enumerate(counts[:4]) if count), len(counts))
    width = min(counts[start:], default=0)
    if not width or len(counts) - start < 2:
        return []
    headed = start > 0 and len(written[start - 1][1]) > width
    rows = [(number, [" ".join(words[:-width]).rstrip(" .:"), *words[-width:]]) for number, words in written]
    above = [(number, " ".join(words)) for number, words in written[: start - headed]]
    header = rows[start - 1][1] if headed else []
    grid = Grid(rows[start - headed][0], lead_from(above, lead, False), header, rows[start:])
    trial = Report(report.file)
    drafts = drafts_in(grid, trial)
    if drafts:
        report.notes += trial.notes
        report.problems += trial.problems
    return drafts


def _bulleted(lines: list[Line], lead: Lead, markdown: bool) -> tuple[list[Draft], list[Line]]:
    drafts: list[Draft] = []
    above: list[Line] = []
    at = 0
    while at < len(lines):
        if not (bullet := re.match(BULLET, lines[at][1])):
            above.append(lines[at])
            at += 1
            continue
        items, at = _items(lines, at, len(bullet[1]))
        if len(items) < 2:
            continue
        own = lead_from(above, lead, markdown)
        draft = Draft(items[0].line, own, items)
        written = [text for _, text in above if text.strip()]
        introduced = bool(written) and not written[-1].startswith(("**", "__"))
        chores = slug(own.title) in _NO_TABLES or items[0].text.startswith(("[ ]", "[x]"))
        if not _has_die(draft) and (introduced or chores or own.shared or not own.title):
            draft.doubt = _NO_DIE
        drafts.append(draft)
        lead, above = Lead(lead.title, (), shared=True), []
    return drafts, above


def _items(lines: list[Line], at: int, indent: int) -> tuple[list[Entry], int]:
    """The items of the bullet list that starts at a line, and the index of the line after it."""
    items: list[tuple[int, list[str]]] = []
    blank = False
    while at < len(lines):
        number, text = lines[at]
        bullet = re.match(BULLET, text)
        if bullet and len(bullet[1]) <= indent + 1:
            items.append((number, [text[bullet.end() :]]))
        elif text.strip():
            wraps = text[0].islower() or (at + 1 < len(lines) and re.match(BULLET, lines[at + 1][1]))
            heads = text.rstrip("* ").endswith(":") or text.startswith("**") or title_dice(text)
            if not text[0].isspace() and (blank or heads or not wraps):
                break
            items[-1][1].append(text)
        blank = not text.strip()
        at += 1
    return [Entry((), text, {}, number) for number, parts in items if (text := joined(parts))], at


def _has_die(draft: Draft) -> bool:
    count = len(draft.entries)
    return bool(titled_dice(draft)) or any(len(totals_of(each)) == count for each in mentioned_dice(draft))


def _bare(lines: list[Line], lead: Lead, report: Report, markdown: bool, wrapped: bool = True) -> list[Draft]:
    """Lists with neither numbers nor bullets: an entry to a line, or to a paragraph."""
    stem = slug(PurePath(report.file).stem).removesuffix("s")
    paragraphs: list[list[Line]] = [[]]
    for line in lines:
        if line[1].strip():
            paragraphs[-1].append(line)
        elif paragraphs[-1]:
            paragraphs.append([])
    paragraphs = [paragraph for paragraph in paragraphs if paragraph]
    sections: list[tuple[Lead, int, list[list[Line]]]] = []
    for index, paragraph in enumerate(paragraphs):
        number, top = paragraph[0][0], plain(paragraph[0][1])
        above_a_list = len(paragraph) == 1 and index + 1 < len(paragraphs) and len(paragraphs[index + 1]) > 1
        dice = title_dice(top)
        titled = len(top) <= 60 and (
            top.endswith(":") or bool(dice and _names_own_die(top, paragraphs, index))
        )
        if index == 0 and not lead.title:
            titled |= slug(top).removesuffix("s") == stem or (above_a_list and top[-1:] not in ".!?")
        if index == 0 or (sections and not sections[-1][2]):
            titled |= heads_a_list(top)
        if titled and sections and not sections[-1][2]:
            sections[-1] = (sections[-1][0]._replace(prose=(top,)), *sections[-1][1:])
        elif titled or not sections:
            sections.append((Lead(top, (lead.title,)) if titled else lead, number, []))
        if paragraph[titled:]:
            sections[-1][2].append(paragraph[titled:])
    drafts = []
    for own, number, body in sections:
        draft = Draft(number, own, [])
        readings = _readings(body) if wrapped else [[[line] for paragraph in body for line in paragraph]]
        counts = [len(totals_of(each)) for each in mentioned_dice(draft)]
        groups = next((each for each in readings if len(each) in counts), readings[0])
        draft.entries = [Entry((), joined([text for _, text in each]), {}, each[0][0]) for each in groups]
        if markdown and not (titled_dice(draft) and len(groups) in counts):
            short = all(len(entry.text) <= 60 and entry.text[-1:] not in ".:" for entry in draft.entries)
            if not short or len(groups) < 3:
                continue
            draft.doubt = _NO_DIE
        if len(groups) < 2:
            if groups and len(sections) > 1:
                report.note(groups[0][0][0], f"{quoted(groups[0][0][1])} is in no list, so it is left out.")
            continue
        wraps = [each[1][0] for each in groups if len(each) > 1]
        if wraps and len(groups) not in counts and not markdown:
            report.note(
                wraps[0],
                f"wrapped lines are joined into {len(groups):,} entries. If that is wrong, number them.",
            )
        drafts.append(draft)
    return drafts


def _names_own_die(top: str, paragraphs: list[list[Line]], index: int) -> bool:
    """Whether a line is a title like "d6 Smells", not an entry like "2d4 goblins"."""
    rolled, below = title_dice(top)[0], len(paragraphs[index]) - 1
    if len(totals_of(rolled)) == (below or len(paragraphs[min(index + 1, len(paragraphs) - 1)])):
        return True
    if rolled.number > 1 or (index and not below and len(paragraphs[index - 1]) == 1):
        return not name_in(top)
    others = [text for _, text in paragraphs[index][1:20]]
    return (not name_in(top)[:1].islower() and not any(map(title_dice, others))) or rolled.high >= 20


def _readings(body: list[list[Line]]) -> list[list[list[Line]]]:
    """The ways to group lines into entries, the likeliest first."""
    lines = [line for paragraph in body for line in paragraph]
    by_line = [[line] for line in lines]
    width = max((len(text) for _, text in lines), default=0)
    by_wrap: list[list[Line]] = []
    sentences = sum(paragraph[-1][1].rstrip()[-1] in ".!?" for paragraph in body) == len(body)
    for paragraph in body:
        by_wrap.append([paragraph[0]])
        for (_, before), line in pairwise(paragraph):
            start = by_wrap[-1][0][1]
            full = len(before) >= max(25, width * 0.6) and before.rstrip()[-1] not in ".!?"
            goes_on = line[1][0].islower() or (sentences and not line[1][0].isspace())
            if (line[1][0].isspace() and not start[0].isspace()) or (
                full and goes_on and not start[0].islower()
            ):
                by_wrap[-1].append(line)
            else:
                by_wrap.append([line])
    flowing = all(len(text) >= max(25, width * 0.6) for paragraph in body for _, text in paragraph[:-1])
    if len(body) > 2 and flowing and len(by_wrap) < len(lines):
        return [body, by_wrap, by_line]
    return [by_wrap, by_line, body]
