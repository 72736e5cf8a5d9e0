"""RollTables exported from Foundry VTT."""

import html
import json
import re
from fractions import Fraction
from typing import Any

from ..errors import HackpressError
from .draft import Draft, Entry, Lead, Report, quoted
from .headers import dice_in
from .rolls import Spans, spans_of
from .table import NoTable
from .weights import spread, weight_of

_TAGS = r"</?(?:a|b|i|u|s|em|strong|span|code|sub|sup|small|mark|font|img)\b[^<>]*>"
_BREAKS = r"</?(?:p|br|hr|div|li|ul|ol|h[1-6]|table|thead|tbody|tr|td|th|section|blockquote)\b[^<>]*>"
_LINK = r"[@&]\w{1,30}\[([^\[\]]*)\](?:\{([^{}]*)\})?"
_ROLL = r"\[\[(/\w+ )?([^\[\]]*)\]\](?:\{([^{}]*)\})?"


class _Object(dict[str, Any]):
    line = 1


def drafts_in_foundry(text: str, report: Report) -> list[Draft]:
    top = _parsed(text, report)
    if isinstance(top, dict) and "results" not in top:
        top = top.get("tables") or top.get("items") or top.get("entries")
    tables = [each for each in (top if isinstance(top, list) else [top]) if isinstance(each, _Object)]
    if not any(isinstance(table.get("results"), list) for table in tables):
        raise NoTable(
            f"{report.file}: line 1: this JSON is no Foundry RollTable, since it has no list of 'results'. "
            "In Foundry, right-click the table and choose Export Data."
        )
    return [draft for table in tables if (draft := _draft(table, report))]


def _parsed(text: str, report: Report) -> object:
    """The JSON, with the line on which each object opens."""
    closing, opened, line, at = [], [], 1, 0
    for token in re.finditer(r'"(?:[^"\\]++|\\.)*+"?|[{}]', text):
        if token[0] == "{":
            line, at = line + text.count("\n", at, token.start()), token.start()
            opened.append(line)
        elif token[0] == "}" and opened:
            closing.append(opened.pop())
    lines = iter(closing)

    def located(pairs: list[tuple[str, Any]]) -> _Object:
        found = _Object((key.lower(), value) for key, value in pairs)
        found.line = next(lines, 1)
        return found

    try:
        return json.loads(text, object_pairs_hook=located, strict=False)
    except json.JSONDecodeError as error:
        cause = f"line {error.lineno}: this is not JSON ({error.msg.lower()})"
    except (RecursionError, ValueError):
        cause = "line 1: this JSON is nested too deep, or a number in it is too long"
    raise HackpressError(f"{report.file}: {cause}. Export the table again.")


def _draft(table: _Object, report: Report) -> Draft | None:
    name, results = _words(table.get("name")), table.get("results")
    if not isinstance(results, list) or not results:
        report.skip(table.line, name, "it has no results.")
        return None
    if not all(isinstance(result, _Object) for result in results):
        report.problem(table.line, "the results are not written out. Export the table with Export Data.")
        return None
    formula = str(table.get("formula") or "").strip()
    entries = [_entry(result, report) for result in results]
    columns = ("Result", "Description") if any(entry.extra for entry in entries) else ()
    draft = Draft(table.line, Lead(name, shared=True), [], formula or "Roll", columns)
    ranges = {entry.spans for entry in entries}
    # Results that were never given ranges all have none, or all the same one.
    if ranges == {()} or (len(entries) > 1 and ranges in ({((1, 1),)}, {((0, 0),)})):
        weighed: list[tuple[Fraction | int, Entry]] = []
        for result, entry in zip(results, entries, strict=True):
            weight = 1 if result.get("weight") is None else weight_of(str(result["weight"]))
            if weight is None:
                report.problem(
                    entry.line, f"{quoted(str(result['weight']))} is not a weight. Write a number."
                )
            elif weight:
                weighed.append((weight, entry))
            else:
                report.note(entry.line, f"{quoted(entry.text)} has a weight of 0, so it is left out.")
        return draft if spread(draft, weighed, report) else None
    if formula and not dice_in(formula):
        report.problem(table.line, f"the formula {quoted(formula)} is not dice. Write it like 1d20 or 2d6.")
    elif formula and not re.fullmatch(r"[-+*/\d\sd%khl]*(?:@[\w.]+)?", formula[:200].lower()):
        report.note(table.line, f"the formula {quoted(formula)} is read as {dice_in(formula)[0]}.")
    draft.entries = [entry for entry in entries if entry.spans]
    draft.faults = [
        (entry.line, f"{quoted(entry.text)} has no range. Give it one, like [1, 3].")
        for entry in entries
        if not entry.spans
    ]
    return draft


def _entry(result: _Object, report: Report) -> Entry:
    words = [text for key in ("text", "name", "description") if (text := _words(result.get(key)))]
    text, *more = dict.fromkeys(words or [""])
    if not text:
        report.problem(result.line, "this result has no text, name or description. Write one.")
    if (
        "RollTable"
        in f"{result.get('documentcollection')}{result.get('collection')}{result.get('documentuuid')}"
    ):
        report.note(result.line, f"{quoted(text)} is another table. To roll on it, write {{table:its name}}.")
    return Entry(
        _range(result.get("range")), text, {"Description": " ".join(more)} if more else {}, result.line
    )


def _range(ends: object) -> Spans:
    if not isinstance(ends, list) or len(ends) != 2:
        return ()
    low, high = (spans_of(str(end).strip()) for end in ends)
    return ((low[0][0], high[0][1]),) if low and high and low[0][0] <= high[0][1] else ()


def _words(value: object) -> str:
    """What a player would see of a result: no HTML, and each link or roll by its label."""
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        return ""
    text = str(value).encode("utf-8", "replace").decode()
    if "<" in text:
        text = re.sub(_BREAKS, " ", re.sub(_TAGS, "", text, flags=re.I), flags=re.I)
    if "&" in text:
        text = html.unescape(re.sub(r"&#\d{9,}", "\ufffd", text))
    if "[" in text:
        text = re.sub(_LINK, lambda link: link[2] or link[1].rpartition(".")[2], text)
        text = re.sub(_ROLL, _inline_roll, text)
    return " ".join(text.split())


def _inline_roll(found: re.Match[str]) -> str:
    formula = found[2].partition("#")[0].strip()
    if found[1]:  # [[/r 2d6]] is a button, left for the GM.
        return found[3] or formula
    return f"{{{formula}}}" if dice_in(formula) else found[0]
