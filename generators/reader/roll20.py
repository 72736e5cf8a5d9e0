"""Roll20's rollable tables, as the commands that its TableExport script writes."""

import re

from .draft import Draft, Report, TextLine, quote
from .named_list import NamedList, as_reference, as_roll

_COMMAND = "!import-table"
_INLINE_ROLL = r"\[\[(?:[^\[\]]|\[[^\[\]]*\])*\]\]|[@?%]\{[^{}]*\}|\[\[|\]\]"
_MAX_REPEATS = 20


def drafts_in_roll20(lines: list[TextLine], report: Report) -> list[Draft]:
    if not any(_is_command(text) for _, text in lines):
        return []
    lists: dict[str, NamedList] = {}
    for line, text in lines:
        command, *fields = re.split(r"\s--", text.strip())
        if not _is_command(text) or not fields:
            if not text.lstrip().startswith(("//", "#")):
                report.add_note(line, f"{quote(text)} is no Roll20 table or item, so it is left out.")
            continue
        name, item, weight = (_unescape(field).strip() for field in [*fields, "", ""][:3])
        if name not in lists:
            lists[name] = NamedList("Roll20", name, line, report)
        if command.strip().endswith("-item"):
            lists[name].add(line, lists[name].convert(line, item, _INLINE_ROLL, _rewrite), weight)
    return [each.finish() for each in lists.values()]


def split_off_roll20(text: str, report: Report) -> tuple[str, list[Draft]]:
    """Return a document with its Roll20 commands blanked, and their drafts."""
    if _COMMAND not in text:
        return text, []
    lines = text.split("\n")
    commands = [(number, line) for number, line in enumerate(lines, 1) if _is_command(line)]
    return "\n".join("" if _is_command(line) else line for line in lines), drafts_in_roll20(commands, report)


def _is_command(text: str) -> bool:
    return text.lstrip().startswith(_COMMAND)


def _unescape(field: str) -> str:
    """Return a field with the brackets and dashes that the script writes as <%%91%%>."""
    return re.sub(r"<%%(\d{2,3})%%>", lambda code: chr(int(code[1])), field)


def _rewrite(roll: str) -> str | None:
    if not roll.startswith("[["):
        return None
    if table := re.fullmatch(r"\s*(\d{0,2})t\[([^\[\]]+)\]\s*", roll[2:-2]):
        times = int(table[1] or 1)
        return ", ".join([as_reference(table[2])] * times) if times <= _MAX_REPEATS else None
    return as_roll(roll[2:-2])
