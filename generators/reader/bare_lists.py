"""Lists with neither numbers nor bullets, and the titles that part several of them."""

import re
from collections.abc import Callable, Container
from itertools import groupby, pairwise
from pathlib import PurePath
from typing import NamedTuple

from ..errors import Problem
from ..words import slug
from .draft import Draft, DraftEntry, Preamble, Report, TextLine, quote
from .headers import dice_in, dice_in_title, is_list_header, strip_dice, strip_emphasis
from .labels import BULLET, join_lines, parse_label
from .table_dice import dice_from_title, mentioned_dice, possible_totals

NO_DIE = Problem("it is a list without numbers or a die.", "To roll on it, name a die above it.")


class _BareList(NamedTuple):
    preamble: Preamble
    line: int
    paragraphs: list[list[TextLine]]


def bare_drafts(
    lines: list[TextLine], preamble: Preamble, report: Report, markdown: bool, wrapped: bool = True
) -> list[Draft]:
    """Return the drafts of lists with neither numbers nor bullets: an entry to a line, or to a paragraph."""
    titles = _certain_titles(lines)
    bare_lists = _split_at_titles(_split_paragraphs(lines, titles), titles, preamble, report.file)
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
            draft.skip_reason = NO_DIE
        if len(groups) < 2:
            if groups and len(bare_lists) > 1:
                stray_line, text = groups[0][0]
                report.add_note(stray_line, f"{quote(text)} is in no list, so it is left out.")
            continue
        wrapped_lines = [group[1][0] for group in groups if len(group) > 1]
        if wrapped_lines and len(groups) not in counts and not markdown:
            cause = f"wrapped lines are joined into {len(groups):,} entries."
            report.add_note(wrapped_lines[0], cause, "If that is wrong, number them.")
        elif wrapped and not markdown and len(groups) not in counts and _look_like_lists(body):
            cause = f"the {len(body):,} groups of lines are read as one list."
            report.add_note(body[1][0][0], cause, "If each is a table, end its title with a colon.")
        if (
            body[0][0][0] == number + 1
            and dice_from_title(draft)
            and _mostly_name_dice(body[0][:19], len(groups))
        ):
            cause = f"{quote(own_preamble.title)} is read as the title."
            report.add_note(number, cause, "If it is an entry, put a title above it.")
        drafts.append(draft)
    return drafts


def titled_bare_lists(lines: list[TextLine], markdown: bool) -> list[list[TextLine]]:
    """Return the lines of each bare list that its title sets apart from numbered ones and bullets near it."""
    paragraphs = _split_paragraphs(lines)
    found: list[list[TextLine]] = []
    for paragraph, below in zip(paragraphs, [*paragraphs[1:], []], strict=False):
        (_, title), *entries = whole = paragraph if len(paragraph) > 1 else paragraph + below
        if len(entries) < 2 or any(re.match(BULLET, text) or parse_label(text) for _, text in whole):
            continue
        fits = any(len(possible_totals(dice)) == len(entries) for dice in dice_in_title(title))
        is_short = all(len(text) <= 60 and not text.rstrip().endswith(":") for _, text in entries)
        is_new = not found or found[-1][-1][0] < whole[0][0]
        if is_new and (fits or (title.rstrip().endswith(":") and is_short and not markdown)):
            found.append(whole)
    return found


def _look_like_lists(paragraphs: list[list[TextLine]]) -> bool:
    return len(paragraphs) > 1 and all(len(paragraph) > 2 for paragraph in paragraphs)


def _certain_titles(lines: list[TextLine]) -> set[int]:
    """Return the numbers of the lines that the layout shows to be titles of lists."""
    nonblank = [line for line in lines if line[1].strip()]
    paragraphs = _split_paragraphs(lines)
    tops = [paragraph[0] for paragraph in paragraphs]
    if titles := _counted_titles(nonblank) or _counted_titles(tops):
        return titles
    # Titles and entries may differ in indent, in capitals, in a colon, or in standing alone.
    alone = {paragraph[0] for paragraph in paragraphs if len(paragraph) == 1}
    tests: list[Callable[[TextLine], bool]] = [
        lambda line: line[1].rstrip().endswith(":"),
        lambda line: not line[1][0].isspace() and len(line[1]) < 40,
        lambda line: line[1].isupper(),
        lambda line: line in alone,
    ]
    for is_title in tests:
        runs = [list(run) for _, run in groupby(nonblank, key=is_title)]
        if len(runs) < 4 or len(runs) % 2 or not is_title(nonblank[0]):
            continue
        heads = [runs[0][-1:], *runs[2::2]]  # The file's own title may stand above the first.
        are_titles = all(len(run) == 1 and _could_be_title(run[0][1]) for run in heads)
        if are_titles and len(runs[0]) < 3 and all(len(run) > 1 for run in runs[1::2]):
            return {run[0][0] for run in heads}
    return set()


def _could_be_title(text: str) -> bool:
    return len(text) <= 60 and (text.rstrip()[-1] not in ".,!" or text.rstrip().endswith("..."))


def _counted_titles(lines: list[TextLine]) -> set[int]:
    """Return the lines that name a die, if one has just as many entries as that die before the next."""
    sizes = {
        index: len(possible_totals(dice[0]))
        for index, (_, text) in enumerate(lines)
        if (dice := dice_in_title(text.strip()))
    }
    titles: set[int] = set()
    any_fits = False
    end = 0  # Of the last list that fits. Until there, "d6 rats" is an entry.
    for index, size in sizes.items():
        if index < end or (index > 2 and not titles):
            continue
        titles.add(lines[index][0])
        if index + size + 1 in sizes or index + size + 1 == len(lines):
            any_fits = True
            end = index + size + 1
    return titles if any_fits and len(titles) > 1 else set()


def _split_paragraphs(lines: list[TextLine], titles: Container[int] = ()) -> list[list[TextLine]]:
    """Return the runs of lines between blank ones. A title always starts one."""
    paragraphs: list[list[TextLine]] = [[]]
    for number, text in lines:
        if number in titles or not text.strip():
            paragraphs.append([])
        if text.strip():
            paragraphs[-1].append((number, text))
    return [paragraph for paragraph in paragraphs if paragraph]


def _split_at_titles(
    paragraphs: list[list[TextLine]], titles: set[int], preamble: Preamble, file: str
) -> list[_BareList]:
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
        if titles and (lists or number in titles or len(paragraph) == 1):
            titled = number in titles or not lists or top.endswith(":")
        if titled and after_title and number not in titles:
            lists[-1] = lists[-1]._replace(preamble=lists[-1].preamble._replace(prose=(top,)))
        elif titled:
            lists.append(_BareList(Preamble(top, (preamble.title,)), number, []))
        elif not lists:
            lists.append(_BareList(preamble, number, []))
        body = paragraph[1:] if titled else paragraph
        if body:
            lists[-1].paragraphs.append(body)
    return lists


def _mostly_name_dice(lines: list[TextLine], count: int) -> bool:
    return sum(bool(dice_in(text)) for _, text in lines) * 2 > min(count, 19)


def _is_title_with_dice(top: str, paragraphs: list[list[TextLine]], index: int) -> bool:
    """Return whether a line is a title like "d6 Smells", not an entry like "2d4 goblins"."""
    dice = dice_in_title(top)[0]
    below = len(paragraphs[index]) - 1
    if top.endswith(")") and _mostly_name_dice(
        [line for line in paragraphs[index][1:20] if line[1].endswith(")")], below
    ):
        return False  # It is one of a list of weapons.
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
