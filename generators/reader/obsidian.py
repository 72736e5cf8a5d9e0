"""The rolls of Obsidian's Dice Roller plugin inside a cell."""

import re
from functools import partial
from pathlib import PurePath

from ..chance import dice_for_range
from ..words import slug
from .draft import Draft
from .links import WIKILINK, strip_links
from .named_list import as_reference, as_roll, refuse_script

_ROLLER = r"`dice(?:-mod|[-+])?:([^`]*)`"
_DISPLAY_FLAGS = r"\s*\|\s*(?:no(?:dice|form|render|paren)|form|render|paren|text\([^()]*\))(?=\s*(?:\||$))"
_MAX_REPEATS = 20


def convert_obsidian_markup(drafts: list[Draft], file: str) -> None:
    """Rewrite each `dice:` and [[2d6]] as dice or a table in braces."""
    rolled: set[str] = set()
    result_headers = {draft.block_id: draft.columns[0] for draft in drafts if draft.columns}
    for draft in drafts:
        for index, entry in enumerate(draft.entries):
            convert = partial(_convert_cell, draft, entry.line, PurePath(file).stem, result_headers)
            extra = {_header_text(header): convert(cell) for header, cell in entry.extra.items()}
            draft.entries[index] = entry._replace(text=convert(entry.text), extra=extra)
            rolled.update(re.findall(r"\{table:([^{}]*)\}", draft.entries[index].text))
        draft.columns = tuple(map(_header_text, draft.columns))
    for draft in drafts:
        if draft.block_id in rolled:
            draft.skip_reason = None  # A list that another rolls needs no die of its own.


def _header_text(header: str) -> str:
    """Return a header as words. A button that rolls the table says nothing of its column."""
    return "Result" if re.match(r"dice:\s*\[\[", header) else strip_links(header)


def _convert_cell(draft: Draft, line: int, stem: str, result_headers: dict[str, str], cell: str) -> str:
    def convert(roller: re.Match[str]) -> str:
        formula = re.sub(_DISPLAY_FLAGS, "", roller[1].replace("\\|", "|")).strip()
        picked = re.fullmatch(r"(.*\^([\w-]+)\]\])\|(.*)", formula)
        if picked and result_headers.get(picked[2]) == picked[3].strip():
            formula = picked[1]  # It asks for the column that we give anyway.
        ours = _rewrite(formula, stem)
        if ours is None:
            refuse_script(draft, line, roller[0].strip("`"), "Dice Roller")
        return ours or roller[0]

    return re.sub(WIKILINK, lambda link: as_roll(link[1]) or link[0], re.sub(_ROLLER, convert, cell))


def _rewrite(formula: str, stem: str) -> str | None:
    if span := re.fullmatch(r"1?d\[(\d{1,4})\s*-\s*(\d{1,4})\]", formula):
        return as_roll(dice_for_range(*sorted(map(int, span.groups()))))
    link = re.fullmatch(r"(\d{0,2})\s*d?\[\[([^\[\]#^|]*)[#^]+([^\[\]|]+)(?:\|[^\[\]]*)?\]\]", formula)
    if not link:
        return as_roll(formula)
    note = link[2].rpartition("/")[2].removesuffix(".md")
    name = link[3] if slug(note) in ("", slug(stem)) else f"{note}#{link[3]}"
    times = int(link[1] or 1)
    return ", ".join([as_reference(name)] * times) if times <= _MAX_REPEATS else None
