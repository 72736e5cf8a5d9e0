"""Choosing the reader for a text that another program's users wrote in that program's own form."""

from .draft import Draft, Report
from .hex_describe import drafts_in_hex_describe
from .inspiration_pad import drafts_in_inspiration_pad
from .nesting import rename_references
from .perchance import drafts_in_perchance
from .roll20 import drafts_in_roll20

_READERS = (drafts_in_roll20, drafts_in_hex_describe, drafts_in_inspiration_pad, drafts_in_perchance)


def drafts_from_program(text: str, report: Report, first_line: int = 1) -> list[Draft]:
    """Return the drafts of the first reader that knows the text as its program's. Most texts have none."""
    lines = [
        (number, line.rstrip()) for number, line in enumerate(text.split("\n"), first_line) if line.strip()
    ]
    return next((drafts for read in _READERS if (drafts := read(lines, report))), [])


def keep_names_apart(drafts: list[Draft], earlier: list[Draft], prefix: str) -> None:
    """Rename the lists of one code block that an earlier one has too, and the references to them."""
    taken = {draft.preamble.title for draft in earlier} & {draft.preamble.title for draft in drafts}

    def rename(name: str) -> str:
        return f"{prefix}: {name}" if name in taken else name

    for draft in drafts if taken else ():
        draft.preamble = draft.preamble._replace(title=rename(draft.preamble.title))
        draft.entries = [
            entry._replace(text=rename_references(entry.text, rename)) for entry in draft.entries
        ]
