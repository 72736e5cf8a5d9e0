"""RollTables exported from Foundry VTT."""

import html
import json
import re
from fractions import Fraction
from typing import Any

from ..errors import HackpressError, Location
from .draft import Draft, DraftEntry, Preamble, Report, quote
from .headers import dice_in
from .rolls import Spans, parse_spans
from .table import NoTableError
from .weights import assign_spans, parse_weight

_TAGS = r"</?(?:a|b|i|u|s|em|strong|span|code|sub|sup|small|mark|font|img)\b[^<>]*>"
_BREAKS = r"</?(?:p|br|hr|div|li|ul|ol|h[1-6]|table|thead|tbody|tr|td|th|section|blockquote)\b[^<>]*>"
_LINK = r"[@&]\w{1,30}\[([^\[\]]*)\](?:\{([^{}]*)\})?"
_ROLL = r"\[\[(/\w+ )?([^\[\]]*)\]\](?:\{([^{}]*)\})?"


class _JsonObject(dict[str, Any]):
    """A JSON object with its keys in lower case, and the line on which it opens."""

    line = 1


def drafts_in_foundry(text: str, report: Report) -> list[Draft]:
    top = _parse_json(text, report)
    if isinstance(top, dict) and "results" not in top:
        top = top.get("tables") or top.get("items") or top.get("entries")
    candidates = top if isinstance(top, list) else [top]
    tables = [each for each in candidates if isinstance(each, _JsonObject)]
    if not any(isinstance(table.get("results"), list) for table in tables):
        raise NoTableError(
            "this JSON is no Foundry RollTable, since it has no list of 'results'.",
            hint="In Foundry, right-click the table and choose Export Data.",
            at=Location(report.file, 1),
        )
    return [draft for table in tables if (draft := _table_draft(table, report))]


def _parse_json(text: str, report: Report) -> object:
    """Return the parsed JSON, with each object as a `_JsonObject`."""
    open_lines = []
    closed_lines = []  # In the order in which the objects close, which is how the parser hands them over.
    line = 1
    offset = 0
    for token in re.finditer(r'"(?:[^"\\]++|\\.)*+"?|[{}]', text):
        if token[0] == "{":
            line += text.count("\n", offset, token.start())
            offset = token.start()
            open_lines.append(line)
        elif token[0] == "}" and open_lines:
            closed_lines.append(open_lines.pop())
    lines = iter(closed_lines)

    def make_object(pairs: list[tuple[str, Any]]) -> _JsonObject:
        found = _JsonObject((key.lower(), value) for key, value in pairs)
        found.line = next(lines, 1)
        return found

    try:
        return json.loads(text, object_pairs_hook=make_object, strict=False)
    except json.JSONDecodeError as error:
        line = error.lineno
        cause = f"this is not JSON ({error.msg.lower()})."
    except (RecursionError, ValueError):
        line = 1
        cause = "this JSON is nested too deep, or a number in it is too long."
    raise HackpressError(cause, hint="Export the table again.", at=Location(report.file, line))


def _table_draft(table: _JsonObject, report: Report) -> Draft | None:
    name = _visible_text(table.get("name"))
    results = table.get("results")
    if not isinstance(results, list) or not results:
        report.add_skipped(table.line, name, "it has no results.")
        return None
    if not all(isinstance(result, _JsonObject) for result in results):
        report.add_problem(
            table.line, "the results are not written out.", "Export the table with Export Data."
        )
        return None
    formula = str(table.get("formula") or "").strip()
    entries = [_result_entry(result, report) for result in results]
    columns = ("Result", "Description") if any(entry.extra for entry in entries) else ()
    draft = Draft(table.line, Preamble(name, title_is_shared=True), [], formula or "Roll", columns)
    ranges = {entry.spans for entry in entries}
    # Results that were never given ranges all have none, or all the same one.
    if ranges == {()} or (len(entries) > 1 and ranges in ({((1, 1),)}, {((0, 0),)})):
        weighted: list[tuple[Fraction | int, DraftEntry]] = []
        for result, entry in zip(results, entries, strict=True):
            weight = 1 if result.get("weight") is None else parse_weight(str(result["weight"]))
            if weight is None:
                report.add_problem(
                    entry.line, f"{quote(str(result['weight']))} is not a weight.", "Write a number."
                )
            elif weight:
                weighted.append((weight, entry))
            else:
                report.add_note(entry.line, f"{quote(entry.text)} has a weight of 0, so it is left out.")
        return draft if assign_spans(draft, weighted, report) else None
    if formula and not dice_in(formula):
        report.add_problem(
            table.line, f"the formula {quote(formula)} is not dice.", "Write it like 1d20 or 2d6."
        )
    elif formula and not re.fullmatch(r"[-+*/\d\sd%khl]*(?:@[\w.]+)?", formula[:200].lower()):
        report.add_note(table.line, f"the formula {quote(formula)} is read as {dice_in(formula)[0]}.")
    draft.entries = [entry for entry in entries if entry.spans]
    for entry in entries:
        if not entry.spans:
            draft.add_fault(entry.line, f"{quote(entry.text)} has no range.", "Give it one, like [1, 3].")
    return draft


def _result_entry(result: _JsonObject, report: Report) -> DraftEntry:
    words = [text for key in ("text", "name", "description") if (text := _visible_text(result.get(key)))]
    text, *more = dict.fromkeys(words or [""])
    if not text:
        report.add_problem(result.line, "this result has no text, name or description.", "Write one.")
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


def _visible_text(value: object) -> str:
    """Return what a player would see of a result: no HTML, and each link or roll by its label."""
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        return ""
    text = str(value).encode("utf-8", "replace").decode()
    if "<" in text:
        text = re.sub(_BREAKS, " ", re.sub(_TAGS, "", text, flags=re.I), flags=re.I)
    if "&" in text:
        text = html.unescape(re.sub(r"&#\d{9,}", "\ufffd", text))
    if "[" in text:
        text = re.sub(_LINK, lambda link: link[2] or link[1].rpartition(".")[2], text)
        text = re.sub(_ROLL, _convert_inline_roll, text)
    return " ".join(text.split())


def _convert_inline_roll(found: re.Match[str]) -> str:
    formula = found[2].partition("#")[0].strip()
    if found[1]:  # [[/r 2d6]] is a button, left for the GM.
        return found[3] or formula
    return f"{{{formula}}}" if dice_in(formula) else found[0]
