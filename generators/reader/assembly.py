"""A file's drafts to its tables: halves joined, each one checked and given a name of its own."""

from collections import Counter
from pathlib import PurePath

from ..errors import HackpressError
from .checking import checked
from .draft import Draft, Report
from .fitting import own_dice, titled_dice
from .headers import is_generic, name_in, names_rolls
from .rolls import follows
from .table import NoTable, Reading, Table


def assembled(drafts: list[Draft], report: Report) -> Reading:
    drafts = _joined(drafts, report)
    found = _tables([draft for draft in drafts if not draft.doubt], report)
    doubtful = [draft for draft in drafts if draft.doubt]
    if found or report.problems:
        for draft in doubtful:
            report.sheet = draft.sheet
            report.skip(draft.line, "" if draft.lead.shared else draft.lead.title, draft.doubt)
    else:
        found = _tables(doubtful, report)
    if report.problems:
        raise HackpressError(*report.worded(report.problems))
    if not found:
        raise NoTable(
            f"{report.file}: there is no roll table in this file. "
            "Write one row to a line, each with its roll and its result, like '1-2 Fog'.",
            *report.worded(report.notes),
        )
    return Reading(_named(found, PurePath(report.file).stem), report.worded(report.notes))


def _tables(drafts: list[Draft], report: Report) -> list[tuple[Draft, Table]]:
    found = []
    for draft in drafts:
        report.sheet = draft.sheet
        if outcome := checked(draft, report):
            found.append((draft, Table("", *outcome, draft.columns or ("Result",), report.file)))
    return found


def _joined(drafts: list[Draft], report: Report) -> list[Draft]:
    """Parts of one table, side by side or one below the other, made whole."""
    whole: list[Draft] = []
    latest: dict[tuple[str, str], tuple[Draft, int, int]] = {}
    for draft in drafts:
        spans = [span for entry in draft.entries for span in entry.spans]
        if not spans or draft.dice:
            whole.append(draft)
            continue
        if len(spans) > 1 and spans[-1] == (0, 0):
            spans.pop()
        low, high = min(spans)[0], max(spans)[1]
        slot = (draft.sheet, draft.place)
        if slot in latest and _continues(*latest[slot], draft, low):
            first, first_low, first_high = latest[slot]
            if draft.lead.title != first.lead.title and not (draft.beside or draft.lead.shared):
                report.sheet = draft.sheet
                report.note(
                    draft.line, f"the rolls run on, so these rows join the table on line {first.line}."
                )
            _append(first, draft)
            latest[slot] = first, first_low, max(high, first_high)
        else:
            whole.append(draft)
            latest[slot] = draft, low, high
    return whole


def _continues(first: Draft, first_low: int, first_high: int, draft: Draft, low: int) -> bool:
    if first_low >= low and not (low == 0 and follows(first_high, low) and len(draft.entries) == 1):
        return False
    first_dice = own_dice(first) or titled_dice(first)
    later_dice = own_dice(draft) or titled_dice(draft)
    if (later_dice and later_dice != first_dice) or first.doubt != draft.doubt:
        return False
    if draft.key and first.key and not later_dice and draft.key.casefold() != first.key.casefold():
        return False
    same_title = draft.lead.shared or draft.lead.title in ("", first.lead.title)
    unfinished = first_dice is not None and first_high < first_dice.high
    if follows(first_high, low):
        return unfinished or not first_dice or same_title
    return (draft.beside and low > 1 and unfinished == bool(first_dice)) or (unfinished and same_title)


def _append(first: Draft, draft: Draft) -> None:
    spelled = {header.casefold(): header for header in first.columns[1:]}
    for index, header in enumerate(draft.columns[1:], 1):
        if is_generic(header) and index < len(first.columns):
            spelled.setdefault(header.casefold(), first.columns[index])
        elif header.casefold() not in spelled:
            first.columns = (*(first.columns or ("Result",)), header)
    first.entries += [
        entry._replace(extra={spelled.get(key.casefold(), key): cell for key, cell in entry.extra.items()})
        for entry in draft.entries
    ]
    first.faults += draft.faults
    first.block_id = first.block_id or draft.block_id


def _named(found: list[tuple[Draft, Table]], stem: str) -> tuple[Table, ...]:
    titles = Counter(draft.lead.title for draft, _ in found)
    taken: Counter[str] = Counter()
    tables = []
    for draft, table in found:
        title = name_in(draft.lead.title)
        header = "" if is_generic(table.columns[0]) else name_in(table.columns[0])
        if not header and names_rolls(draft.key):
            header = name_in(draft.key) if name_in(draft.key) != draft.key else ""
        own = [draft.block_id, header]
        choices = [draft.place, *([title, *own] if titles[draft.lead.title] == 1 else [*own, title]), stem]
        name = next((choice for choice in choices if choice), "Table")
        if draft.place and taken[name.casefold()] and title:
            name = f"{title}: {name}"
        base = name
        while taken[name.casefold()]:
            taken[base.casefold()] += 1
            name = f"{base} {taken[base.casefold()]}"
        taken[name.casefold()] += 1
        others = dict.fromkeys([draft.block_id, title, draft.lead.title, header])
        tables.append(
            table._replace(name=name, aliases=tuple(each for each in others if each and each != name))
        )
    return tuple(tables)
