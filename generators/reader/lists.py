"""Finding the tables in a run of text: numbered lines, bullets, or bare lines."""

import re
from itertools import groupby, pairwise, takewhile
from pathlib import PurePath
from typing import NamedTuple

from ..errors import Problem
from ..words import slug
from .blocks import CellGrid
from .draft import Draft, DraftEntry, Preamble, Report, TextLine, quote
from .grids import drafts_in_grid
from .headers import dice_in_title, is_list_header, is_roll_header, strip_dice, strip_emphasis
from .labels import BULLET, join_lines, parse_label
from .numbered import find_numbered_lists
from .preamble import extend_preamble
from .rolls import is_dash, parse_spans
from .table_dice import dice_from_title, mentioned_dice, possible_totals

_NO_DIE = Problem("it is a list without numbers or a die.", "To roll on it, name a die above it.")
_NON_TABLE_TITLES = (
    "notes",
    "note",
    "see-also",
    "links",
    "todo",
    "to-do",
    "credits",
    "sources",
    "contents",
    "tags",
)


def drafts_in_text(
    lines: list[TextLine], preamble: Preamble, markdown: bool, report: Report
) -> tuple[list[Draft], list[TextLine]]:
    """Return the drafts in a run of text, and the lines after the last of them."""
    drafts: list[Draft] = []
    rest = lines
    for before, numbered in find_numbered_lists(lines, preamble, markdown, report):
        found, rest = _bulleted_drafts(
            before, preamble._replace(title_is_shared=preamble.title_is_shared or bool(drafts)), markdown
        )
        drafts += found + numbered
    if drafts:
        return drafts, rest
    if trailing := _drafts_with_rolls_last(lines, preamble, report):
        return trailing, []
    bare = _bare_drafts(lines, preamble, report, markdown)
    if bare and not bare[0].skip_reason:
        return bare, []
    return bare, lines


def drafts_in_column(
    lines: list[TextLine], preamble: Preamble, report: Report, headed: bool = False
) -> list[Draft]:
    """Return the drafts in a grid of one column, where no cell is the rest of the one above."""
    drafts = [draft for _, found in find_numbered_lists(lines, preamble, True, report) for draft in found]
    if drafts:
        return drafts
    if headed:
        header = strip_emphasis(lines[0][1])
        entries = [DraftEntry((), text, {}, number) for number, text in lines[1:]]
        return (
            [Draft(lines[0][0], preamble, entries, header, (strip_dice(header) or "Result",))]
            if entries
            else []
        )
    spaced: list[TextLine] = []
    for number, text in lines:
        if spaced and number > spaced[-1][0] + 1 + spaced[-1][1].count("\n"):
            spaced.append((number - 1, ""))
        spaced.append((number, text))
    drafts = _bare_drafts(spaced, preamble, report, markdown=False, wrapped=False)
    if drafts and drafts[0].entries[0].line == lines[0][0] and not _has_die(drafts[0]):
        drafts[0].skip_reason = _NO_DIE
        report.add_note(
            lines[0][0], f"{quote(lines[0][1])} is read as an entry.", "If it is a header, add a colon."
        )
    return drafts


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
        items, _ = _read_bullets(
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


def _drafts_with_rolls_last(lines: list[TextLine], preamble: Preamble, report: Report) -> list[Draft]:
    """Return the drafts of a pasted grid whose lines end in their rolls, as in "Giant leech 01-10 —"."""
    nonblank = [(number, text.split()) for number, text in lines if text.strip()]
    counts = [
        sum(1 for _ in takewhile(lambda word: parse_spans(word) or is_dash(word), words[:0:-1]))
        for _, words in nonblank
    ]
    start = next((index for index, count in enumerate(counts[:4]) if count), len(counts))
    width = min(counts[start:], default=0)
    if not width or len(counts) - start < 2:
        return []
    headed = start > 0 and len(nonblank[start - 1][1]) > width
    top = start - 1 if headed else start
    rows = [(number, [" ".join(words[:-width]).rstrip(" .:"), *words[-width:]]) for number, words in nonblank]
    above = [(number, " ".join(words)) for number, words in nonblank[:top]]
    header = rows[start - 1][1] if headed else []
    grid = CellGrid(rows[top][0], extend_preamble(above, preamble, False), header, rows[start:])
    trial = Report(report.file)
    drafts = drafts_in_grid(grid, trial)
    if drafts:
        report.notes += trial.notes
        report.problems += trial.problems
    return drafts


def _bulleted_drafts(
    lines: list[TextLine], preamble: Preamble, markdown: bool
) -> tuple[list[Draft], list[TextLine]]:
    """Return the drafts of bullet lists, and the lines after the last of them."""
    drafts: list[Draft] = []
    above: list[TextLine] = []
    index = 0
    while index < len(lines):
        bullet = re.match(BULLET, lines[index][1])
        if not bullet:
            above.append(lines[index])
            index += 1
            continue
        items, index = _read_bullets(lines, index, len(bullet[1]))
        if len(items) < 2:
            continue
        own_preamble = extend_preamble(above, preamble, markdown)
        draft = Draft(items[0].line, own_preamble, items)
        nonblank = [text for _, text in above if text.strip()]
        introduced = bool(nonblank) and not nonblank[-1].startswith(("**", "__"))
        is_other_list = slug(own_preamble.title) in _NON_TABLE_TITLES or items[0].text.startswith(
            ("[ ]", "[x]")
        )
        if not _has_die(draft) and (
            introduced or is_other_list or own_preamble.title_is_shared or not own_preamble.title
        ):
            draft.skip_reason = _NO_DIE
        drafts.append(draft)
        preamble = Preamble(preamble.title, (), title_is_shared=True)
        above = []
    return drafts, above


def _read_bullets(lines: list[TextLine], index: int, indent: int) -> tuple[list[DraftEntry], int]:
    """Return the items of the bullet list that starts at `index`, and the index of the line after it."""
    items: list[tuple[int, list[str]]] = []
    blank = False
    while index < len(lines):
        number, text = lines[index]
        bullet = re.match(BULLET, text)
        if bullet and len(bullet[1]) <= indent + 1:
            items.append((number, [text[bullet.end() :]]))
        elif text.strip():
            wraps = text[0].islower() or (index + 1 < len(lines) and re.match(BULLET, lines[index + 1][1]))
            is_title = text.rstrip("* ").endswith(":") or text.startswith("**") or dice_in_title(text)
            if not text[0].isspace() and (blank or is_title or not wraps):
                break
            items[-1][1].append(text)
        blank = not text.strip()
        index += 1
    return [DraftEntry((), text, {}, number) for number, parts in items if (text := join_lines(parts))], index


def _has_die(draft: Draft) -> bool:
    count = len(draft.entries)
    return bool(dice_from_title(draft)) or any(
        len(possible_totals(each)) == count for each in mentioned_dice(draft)
    )


class _BareList(NamedTuple):
    preamble: Preamble
    line: int
    paragraphs: list[list[TextLine]]


def _bare_drafts(
    lines: list[TextLine], preamble: Preamble, report: Report, markdown: bool, wrapped: bool = True
) -> list[Draft]:
    """Return the drafts of lists with neither numbers nor bullets: an entry to a line, or to a paragraph."""
    bare_lists = _split_at_titles(_split_paragraphs(lines), preamble, report.file)
    drafts = []
    for own_preamble, number, body in bare_lists:
        draft = Draft(number, own_preamble, [])
        if wrapped:
            groupings = _possible_groupings(body)
        else:
            groupings = [[[line] for paragraph in body for line in paragraph]]
        counts = [len(possible_totals(dice)) for dice in mentioned_dice(draft)]
        groups = next((grouping for grouping in groupings if len(grouping) in counts), groupings[0])
        draft.entries = [
            DraftEntry((), join_lines([text for _, text in group]), {}, group[0][0]) for group in groups
        ]
        if markdown and not (dice_from_title(draft) and len(groups) in counts):
            short = all(len(entry.text) <= 60 and entry.text[-1:] not in ".:" for entry in draft.entries)
            if not short or len(groups) < 3:
                continue
            draft.skip_reason = _NO_DIE
        if len(groups) < 2:
            if groups and len(bare_lists) > 1:
                stray_line, text = groups[0][0]
                report.add_note(stray_line, f"{quote(text)} is in no list, so it is left out.")
            continue
        wrapped_lines = [group[1][0] for group in groups if len(group) > 1]
        if wrapped_lines and len(groups) not in counts and not markdown:
            cause = f"wrapped lines are joined into {len(groups):,} entries."
            report.add_note(wrapped_lines[0], cause, "If that is wrong, number them.")
        drafts.append(draft)
    return drafts


def _split_paragraphs(lines: list[TextLine]) -> list[list[TextLine]]:
    return [list(run) for has_text, run in groupby(lines, key=lambda line: bool(line[1].strip())) if has_text]


def _split_at_titles(paragraphs: list[list[TextLine]], preamble: Preamble, file: str) -> list[_BareList]:
    """Return the lists that paragraphs make. Each paragraph that starts with a title starts a new one."""
    stem = slug(PurePath(file).stem).removesuffix("s")
    lists: list[_BareList] = []
    for index, paragraph in enumerate(paragraphs):
        number = paragraph[0][0]
        top = strip_emphasis(paragraph[0][1])
        above_a_list = len(paragraph) == 1 and index + 1 < len(paragraphs) and len(paragraphs[index + 1]) > 1
        after_title = bool(lists) and not lists[-1].paragraphs
        titled = len(top) <= 60 and (
            top.endswith(":") or bool(dice_in_title(top) and _is_title_with_dice(top, paragraphs, index))
        )
        if index == 0 and not preamble.title:
            titled |= slug(top).removesuffix("s") == stem or (above_a_list and top[-1:] not in ".!?")
        if index == 0 or after_title:
            titled |= is_list_header(top)
        if titled and after_title:
            lists[-1] = lists[-1]._replace(preamble=lists[-1].preamble._replace(prose=(top,)))
        elif titled:
            lists.append(_BareList(Preamble(top, (preamble.title,)), number, []))
        elif not lists:
            lists.append(_BareList(preamble, number, []))
        body = paragraph[1:] if titled else paragraph
        if body:
            lists[-1].paragraphs.append(body)
    return lists


def _is_title_with_dice(top: str, paragraphs: list[list[TextLine]], index: int) -> bool:
    """Return whether a line is a title like "d6 Smells", not an entry like "2d4 goblins"."""
    dice = dice_in_title(top)[0]
    below = len(paragraphs[index]) - 1
    if len(possible_totals(dice)) == (below or len(paragraphs[min(index + 1, len(paragraphs) - 1)])):
        return True
    if dice.number > 1 or (index and not below and len(paragraphs[index - 1]) == 1):
        return not strip_dice(top)
    others = [text for _, text in paragraphs[index][1:20]]
    return (not strip_dice(top)[:1].islower() and not any(map(dice_in_title, others))) or dice.high >= 20


def _possible_groupings(body: list[list[TextLine]]) -> list[list[list[TextLine]]]:
    """Return the ways to group lines into entries, the likeliest first."""
    lines = [line for paragraph in body for line in paragraph]
    by_line = [[line] for line in lines]
    width = max((len(text) for _, text in lines), default=0)
    by_wrap: list[list[TextLine]] = []
    sentences = sum(paragraph[-1][1].rstrip()[-1] in ".!?" for paragraph in body) == len(body)
    for paragraph in body:
        by_wrap.append([paragraph[0]])
        for (_, before), line in pairwise(paragraph):
            start = by_wrap[-1][0][1]
            full = len(before) >= max(25, width * 0.6) and before.rstrip()[-1] not in ".!?"
            continues = line[1][0].islower() or (sentences and not line[1][0].isspace())
            if (line[1][0].isspace() and not start[0].isspace()) or (
                full and continues and not start[0].islower()
            ):
                by_wrap[-1].append(line)
            else:
                by_wrap.append([line])
    flowing = all(len(text) >= max(25, width * 0.6) for paragraph in body for _, text in paragraph[:-1])
    if len(body) > 2 and flowing and len(by_wrap) < len(lines):
        return [body, by_wrap, by_line]
    return [by_wrap, by_line, body]
