"""Inspiration Pad's tables: `Table: name`, then entries such as `3:Cold [@Fish]`."""

import re
from itertools import pairwise

from .draft import Draft, DraftEntry, Report, TextLine, quote
from .labels import BULLET, parse_label
from .named_list import NamedList, as_reference, as_roll
from .rolls import follows, parse_spans

_COMMAND = (
    r"(?i)(table|endtable|type|roll|default|set|define|shuffle|use|prompt|"
    r"header|footer|title|maxreps|formatting)\s*:(.*)|(endtable)"
)
_NUMBERED = r"(\d+(?:\.\d+)?(?:\s*-\s*\d+)?)\s*:(.*)"
_MARKUP = r"\\.|\[(?:[^\[\]]|\[[^\[\]]*\])*\]|\{(?:[^{}]|\{[^{}]*\})*\}"
_ESCAPES = {"\\n": " ", "\\t": " ", "\\_": " ", "\\z": "", "\\a": None}


def drafts_in_inspiration_pad(lines: list[TextLine], report: Report) -> list[Draft]:
    lines = [(line, text.strip()) for line, text in lines if not text.lstrip().startswith((";", "#", "//"))]
    if not lines or not re.fullmatch(_COMMAND, lines[0][1]):
        return []
    is_certain = report.file.lower().endswith(".ipt") or any(
        re.search(r"(?i)\[[@!]|^type:\s*lookup|^endtable", text) for _, text in lines
    )
    if not is_certain and any(_is_laid_out(text) for _, text in lines):
        return []  # "Table:" is also a caption.
    tables: list[tuple[NamedList, list[TextLine]]] = []
    outside: list[TextLine] = []
    body = outside
    for line, text in _join_continued(lines):
        word, value = _command_in(text)
        if word == "table":
            body = []
            tables.append((NamedList("Inspiration Pad", value, line, report), body))
        elif word == "endtable":
            body = outside
        else:
            body.append((line, text))
    for line, text in outside if tables else ():
        report.add_note(line, f"{quote(text)} is in no table, so it is left out.")
    return [_read_table(table, body, is_certain) for table, body in tables]


def _is_laid_out(text: str) -> bool:
    """Return whether a line is a row of a grid, or of a list with bullets or with numbers like "1."."""
    label = parse_label(text)
    has_cells = "\t" in text or ("|" in text and "[" not in text)
    return bool(has_cells or re.match(BULLET, text) or (label and label.style != ":" and label.low == 1))


def _join_continued(lines: list[TextLine]) -> list[TextLine]:
    """Return the lines with each that ends in & joined to the next."""
    groups: list[list[TextLine]] = []
    for line in lines:
        if groups and groups[-1][-1][1].endswith("&"):
            groups[-1].append(line)
        else:
            groups.append([line])
    return [(group[0][0], "".join(text.removesuffix("&") for _, text in group)) for group in groups]


def _command_in(text: str) -> tuple[str, str]:
    found = re.fullmatch(_COMMAND, text)
    return ((found[1] or found[3]).lower(), (found[2] or "").strip()) if found else ("", "")


def _read_table(table: NamedList, body: list[TextLine], is_certain: bool) -> Draft:
    entries: list[tuple[int, str, str]] = []  # Each has its line, its weight or rolls, and its text.
    is_lookup = False
    for line, text in body:
        word, value = _command_in(text)
        if not word:
            numbered = re.fullmatch(_NUMBERED, text)
            number, result = numbered.groups() if numbered else ("", text)
            entries.append((line, number, table.convert(line, result, _MARKUP, _rewrite)))
        elif word == "roll" and as_roll(value.strip("{}")):
            table.draft.roll_header = value.strip("{}")
            is_lookup = True
        elif word == "type" and value.lower() in ("lookup", "weighted"):
            is_lookup = is_lookup or value.lower() == "lookup"
        elif word in ("type", "roll", "set", "define", "shuffle"):
            table.refuse(line, text)
        else:
            table.report.add_note(line, f"{quote(text)} is a setting, so it is left out.")
    spans = [parse_spans(number) or () for _, number, _ in entries]
    if not is_lookup and any(span and span[0][0] < span[0][1] for span in spans):
        is_lookup = True
    elif not (is_lookup or is_certain) and len(spans) > 1 and all(spans) and spans[0] == ((1, 1),):
        is_lookup = all(follows(before[-1][1], after[0][0]) for before, after in pairwise(spans))
        if is_lookup:
            hint = "If they are Inspiration Pad's weights, end the file's name in .ipt."
            table.report.add_note(entries[0][0], "the numbers run on, so they are read as rolls.", hint)
    for (line, number, text), span in zip(entries, spans, strict=True):
        if not is_lookup or not any(spans):
            table.add(line, text, number)
        elif span:
            table.draft.entries.append(DraftEntry(span, text, {}, line))
        else:
            table.draft.add_fault(line, f"{quote(text)} has no roll.", "Start the line like 1-3:.")
    return table.finish()


def _rewrite(markup: str) -> str | None:
    if markup[0] == "\\":
        return _ESCAPES.get(markup, markup[1])
    if markup[0] == "{":
        return as_roll(markup[1:-1].removeprefix("!"))
    call = re.fullmatch(r"\[@\s*(?:1 )?(?!\d+ )([^\[\]{}=>|]+)\]", markup)
    return as_reference(call[1]) if call and " with " not in call[1] else None
