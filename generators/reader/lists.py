"""Finding the tables in a run of text: numbered lines, bullets, or bare lines."""

import re
from itertools import pairwise, takewhile

from ..words import slug
from .bare_lists import NO_DIE, bare_drafts, titled_bare_lists
from .blocks import CellGrid
from .draft import Draft, DraftEntry, Preamble, Report, TextLine, quote
from .grids import drafts_in_grid
from .headers import dice_in_title, strip_dice, strip_emphasis
from .labels import ALONE, BULLET, join_lines, parse_label
from .numbered import find_numbered_lists
from .preamble import extend_preamble
from .rolls import is_dash, parse_spans
from .table_dice import dice_from_title, mentioned_dice, possible_totals

_DEEPEST_INDENT = 40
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
    lines = rest = _without_numbered_sections(lines, preamble, report)
    titled = titled_bare_lists(lines, markdown)
    taken = {number for each in titled for number, _ in each}
    others = [(number, "" if number in taken else text) for number, text in lines] if taken else lines
    for before, numbered in find_numbered_lists(others, preamble, markdown, report):
        found, rest = _bulleted_drafts(
            before, preamble._replace(title_is_shared=preamble.title_is_shared or bool(drafts)), markdown
        )
        drafts += found + numbered
    if drafts:
        drafts += [draft for each in titled for draft in bare_drafts(each, Preamble(), report, markdown)]
        return sorted(drafts, key=lambda draft: draft.line), rest
    if trailing := _drafts_with_rolls_last(lines, preamble, report):
        return trailing, []
    bare = bare_drafts(lines, preamble, report, markdown)
    if bare and not bare[0].skip_reason:
        return bare, []
    return bare, lines


def _without_numbered_sections(lines: list[TextLine], preamble: Preamble, report: Report) -> list[TextLine]:
    """Return the lines without bullet lists that are each headed by a lone number, as spell levels are.

    Under a die, the numbers are rolls after all, and each one's bullets are indented to stay with it.
    """
    nonblank = [index for index, (_, text) in enumerate(lines) if text.strip()]
    starts = [
        (index, below)
        for index, below in pairwise(nonblank)
        if re.match(BULLET, lines[below][1])
        and (label := parse_label(lines[index][1]))
        and label.style == ALONE
    ]
    if len(starts) < 2:
        return lines
    own_preamble = extend_preamble(lines[: starts[0][0]], preamble, markdown=True)
    has_die = bool(mentioned_dice(Draft(0, own_preamble, [])))
    kept = list(lines)
    for start, first_bullet in starts:
        _, end = read_bullets(lines, first_bullet, _DEEPEST_INDENT)
        for index in range(first_bullet if has_die else start, end):
            number, text = lines[index]
            kept[index] = number, f"    {text}" if has_die else ""
    if not has_die:
        cause = "its numbers head lists, as levels do, and no die is named."
        report.add_skipped(lines[starts[0][0]][0], own_preamble.title, cause, "To roll on it, name its die.")
    return kept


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
    drafts = bare_drafts(spaced, preamble, report, markdown=False, wrapped=False)
    if drafts and drafts[0].entries[0].line == lines[0][0] and not _has_die(drafts[0]):
        drafts[0].skip_reason = NO_DIE
        report.add_note(
            lines[0][0], f"{quote(lines[0][1])} is read as an entry.", "If it is a header, add a colon."
        )
    return drafts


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
        items, index = read_bullets(lines, index, len(bullet[1]))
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
            draft.skip_reason = NO_DIE
        drafts.append(draft)
        preamble = Preamble(preamble.title, (), title_is_shared=True)
        above = []
    return drafts, above


def read_bullets(lines: list[TextLine], index: int, indent: int) -> tuple[list[DraftEntry], int]:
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
