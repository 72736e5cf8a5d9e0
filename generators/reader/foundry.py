"""RollTables exported from Foundry VTT."""

import re
from functools import partial

from ..chance import dice_for_range
from ..errors import Location
from .draft import Draft, DraftEntry, Preamble, Report, quote
from .foundry_text import visible_text
from .headers import dice_in, is_roll_header
from .json_objects import JsonObject, parse_json
from .rolls import Spans, format_span, parse_spans
from .table import NoTableError
from .weights import Weighted, add_weighted, assign_spans


def drafts_in_foundry(text: str, report: Report) -> list[Draft]:
    top = parse_json(text, report)
    if isinstance(top, dict) and "results" not in top:
        top = top.get("tables") or top.get("items") or top.get("entries")
    candidates = top if isinstance(top, list) else [top]
    tables = [each for each in candidates if isinstance(each, JsonObject)]
    if not any(isinstance(table.get("results"), list) for table in tables):
        raise NoTableError(
            "this JSON is no Foundry RollTable, since it has no list of 'results'.",
            hint="In Foundry, right-click the table and choose Export Data.",
            at=Location(report.file, 1),
        )
    return [draft for table in tables if (draft := _table_draft(table, report))]


def _table_draft(table: JsonObject, report: Report) -> Draft | None:
    name = visible_text(table.get("name"), partial(report.add_note, table.line))
    results = table.get("results")
    if not isinstance(results, list) or not results:
        report.add_skipped(table.line, name, "it has no results.")
        return None
    draft = Draft(table.line, Preamble(name, title_is_shared=True), [], "Roll")
    if not all(isinstance(result, JsonObject) for result in results):
        draft.add_fault(table.line, "the results are not written out.", "Export the table with Export Data.")
        return draft
    entries = [_result_entry(result, report) for result in results]
    draft.columns = ("Result", "Description") if any(entry.extra for entry in entries) else ()
    for entry in entries:
        if not entry.text:
            draft.add_fault(entry.line, "this result has no text, name or description.", "Write one.")
    ranges = {entry.spans for entry in entries}
    # Results that were never given ranges all have none, or all the same one.
    if ranges == {()} or (len(entries) > 1 and ranges in ({((1, 1),)}, {((0, 0),)})):
        weighted: Weighted = []
        for result, entry in zip(results, entries, strict=True):
            weight = "1" if result.get("weight") is None else str(result["weight"])
            add_weighted(draft, weighted, entry, weight, report)
        assign_spans(draft, weighted)
        return draft
    draft.entries = [entry for entry in entries if entry.spans]
    if formula := str(table.get("formula") or "").strip():
        _apply_formula(draft, formula, report)
    for entry in entries:
        if not entry.spans:
            draft.add_fault(entry.line, f"{quote(entry.text)} has no range.", "Give it one, like [1, 3].")
    return draft


def _apply_formula(draft: Draft, formula: str, report: Report) -> None:
    if not dice_in(formula):
        draft.add_fault(
            draft.line, f"the formula {quote(formula)} is not dice.", "Write it like 1d20 or 2d6."
        )
        return
    dice = dice_in(formula)[0]
    if not re.fullmatch(r"[-+*/\d\sdf%khl]*(?:@[\w.]+)?", formula[:200].lower()):
        report.add_note(draft.line, f"the formula {quote(formula)} is read as {dice}.")
    draft.roll_header = formula if is_roll_header(formula) else dice.text
    draft.takes_modifier = True
    low = min(entry.spans[0][0] for entry in draft.entries)
    high = max(entry.spans[0][1] for entry in draft.entries)
    is_flat = dice.number == 1 and dice.high - dice.low + 1 == dice.pools[0].sides
    # Foundry rolls again when no result has the total, which comes to the same as a smaller die.
    if is_flat and dice.low <= low and high <= dice.high and (low, high) != (dice.low, dice.high):
        draft.roll_header = dice_for_range(low, high)
        cause = f"the results cover only {format_span(low, high)} of {dice}, "
        cause += f"so they are rolled with {draft.roll_header}."
        report.add_note(draft.line, cause, "If one is missing, add it.")


def _result_entry(result: JsonObject, report: Report) -> DraftEntry:
    note = partial(report.add_note, result.line)
    words = [text for key in ("text", "name", "description") if (text := visible_text(result.get(key), note))]
    text, *more = dict.fromkeys(words or [""])
    link = "".join(str(result.get(key)) for key in ("documentcollection", "collection", "documentuuid"))
    if "RollTable" in link:
        report.add_note(
            result.line, f"{quote(text)} is another table.", "To roll on it, write {table:its name}."
        )
    return DraftEntry(
        _parse_range(result.get("range")), text, {"Description": " ".join(more)} if more else {}, result.line
    )


def _parse_range(ends: object) -> Spans:
    if not isinstance(ends, list) or len(ends) != 2:
        return ()
    low, high = (parse_spans(str(end).strip()) for end in ends)
    return ((low[0][0], high[0][1]),) if low and high and low[0][0] <= high[0][1] else ()
