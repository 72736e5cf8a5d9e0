"""Turning a file's drafts into tables: joining their parts, checking them and naming them."""

from collections import Counter
from pathlib import PurePath

from ..errors import HackpressError, Location, Problem
from .checking import check_draft
from .draft import Draft, Report
from .headers import is_generic_header, is_roll_header, strip_dice
from .rolls import follows
from .table import FaultyTable, FoundTable, NoTableError, TableFile, problems_of
from .table_dice import declared_dice


def assemble_tables(drafts: list[Draft], report: Report) -> TableFile:
    """Return the tables that a file's drafts make. Raise if all are at fault, or if there are none."""
    file_problems = report.take_problems()
    drafts = _join_parts(drafts, report)
    found = _check_drafts([draft for draft in drafts if not draft.skip_reason], report)
    if found or file_problems:
        for draft in drafts:
            if reason := draft.skip_reason:
                title = "" if draft.preamble.title_is_shared else draft.preamble.title
                report.sheet = draft.sheet
                report.add_skipped(draft.line, title, reason.cause, reason.hint)
    else:
        found = _check_drafts([draft for draft in drafts if draft.skip_reason], report)
    tables = [table for _, table in found]
    if file_problems or (tables and all(isinstance(table, FaultyTable) for table in tables)):
        raise HackpressError(*report.sort_and_limit([*file_problems, *problems_of(tables)]))
    if not found:
        no_table = Problem(
            "there is no roll table in this file.",
            "Write one row to a line, each with its roll and its result, like '1-2 Fog'.",
            location=Location(report.file),
        )
        raise NoTableError(no_table, *report.sorted_notes())
    return TableFile(_name_tables(found, PurePath(report.file).stem), report.sorted_notes())


def _check_drafts(drafts: list[Draft], report: Report) -> list[tuple[Draft, FoundTable]]:
    found: list[tuple[Draft, FoundTable]] = []
    for draft in drafts:
        report.sheet = draft.sheet
        table = check_draft(draft, report)
        if problems := report.take_problems():
            found.append((draft, FaultyTable("", (), report.sort_and_limit(problems))))
        elif table:
            found.append((draft, table))
    return found


def _join_parts(drafts: list[Draft], report: Report) -> list[Draft]:
    """Return the drafts with the parts of each table joined, be they side by side or one below the other."""
    joined: list[Draft] = []
    # By sheet and terrain: the last table, with its lowest and highest roll.
    latest: dict[tuple[str, str], tuple[Draft, int, int]] = {}
    for draft in drafts:
        spans = [span for entry in draft.entries for span in entry.spans]
        if not spans or draft.dice:
            joined.append(draft)
            continue
        if len(spans) > 1 and spans[-1] == (0, 0):
            spans.pop()
        low, high = min(spans)[0], max(spans)[1]
        slot = (draft.sheet, draft.terrain)
        if slot in latest and _continues(*latest[slot], draft, low):
            first, first_low, first_high = latest[slot]
            if draft.preamble.title != first.preamble.title and not (
                draft.beside or draft.preamble.title_is_shared
            ):
                report.sheet = draft.sheet
                report.add_note(
                    draft.line, f"the rolls run on, so these rows join the table on line {first.line}."
                )
            _append_draft(first, draft)
            latest[slot] = first, first_low, max(high, first_high)
        else:
            joined.append(draft)
            latest[slot] = draft, low, high
    return joined


def _continues(first: Draft, first_low: int, first_high: int, draft: Draft, low: int) -> bool:
    """Return whether `draft`, whose rolls start at `low`, is a further part of `first`."""
    if first_low >= low and not (low == 0 and follows(first_high, low) and len(draft.entries) == 1):
        return False
    first_dice = declared_dice(first)
    later_dice = declared_dice(draft)
    if (later_dice and later_dice != first_dice) or first.skip_reason != draft.skip_reason:
        return False
    if (
        draft.roll_header
        and first.roll_header
        and not later_dice
        and draft.roll_header.casefold() != first.roll_header.casefold()
    ):
        return False
    same_title = draft.preamble.title_is_shared or draft.preamble.title in ("", first.preamble.title)
    unfinished = first_dice is not None and first_high < first_dice.high
    if follows(first_high, low):
        return unfinished or not first_dice or same_title
    return (draft.beside and low > 1 and unfinished == bool(first_dice)) or (unfinished and same_title)


def _append_draft(first: Draft, draft: Draft) -> None:
    header_spellings = {header.casefold(): header for header in first.columns[1:]}
    for index, header in enumerate(draft.columns[1:], 1):
        if is_generic_header(header) and index < len(first.columns):
            header_spellings.setdefault(header.casefold(), first.columns[index])
        elif header.casefold() not in header_spellings:
            first.columns = (*(first.columns or ("Result",)), header)
    first.entries += [
        entry._replace(
            extra={header_spellings.get(key.casefold(), key): cell for key, cell in entry.extra.items()}
        )
        for entry in draft.entries
    ]
    first.faults += draft.faults
    first.block_id = first.block_id or draft.block_id


def _name_tables(found: list[tuple[Draft, FoundTable]], stem: str) -> tuple[FoundTable, ...]:
    """Return the tables, each with a name that no other has, and its other names as aliases."""
    title_counts = Counter(draft.preamble.title for draft, _ in found)
    taken: Counter[str] = Counter()
    tables = []
    for draft, table in found:
        title = strip_dice(draft.preamble.title)
        header = _name_from_headers(draft)
        if title_counts[draft.preamble.title] == 1:
            choices = [draft.terrain, title, draft.block_id, header, stem]
        else:
            choices = [draft.terrain, draft.block_id, header, title, stem]
        name = next((choice for choice in choices if choice), "Table")
        if draft.terrain and taken[name.casefold()] and title:
            name = f"{title}: {name}"
        base = name
        while taken[name.casefold()]:
            taken[base.casefold()] += 1
            name = f"{base} {taken[base.casefold()]}"
        taken[name.casefold()] += 1
        others = dict.fromkeys([draft.block_id, title, draft.preamble.title, header])
        aliases = tuple(other for other in others if other and other != name)
        tables.append(table._replace(name=name, aliases=aliases))
    return tuple(tables)


def _name_from_headers(draft: Draft) -> str:
    """Return the name in the header of the results, or else beside the die in that of the rolls."""
    name = "" if not draft.columns or is_generic_header(draft.columns[0]) else strip_dice(draft.columns[0])
    if not name and is_roll_header(draft.roll_header) and strip_dice(draft.roll_header) != draft.roll_header:
        return strip_dice(draft.roll_header)
    return name
