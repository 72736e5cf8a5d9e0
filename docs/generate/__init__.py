"""The pages of the manual that are made from the product, whole or in part."""

import re
from collections.abc import Callable
from pathlib import Path

from .api import function_list
from .commands import commands_page, kind_table
from .limits import limit_tables
from .tables import table_list
from .variants import variant_pages
from .words import label_tables

DOCS = Path(__file__).parents[1]
# The pages that are written by hand but for one part, which stands between two comments.
_PARTS: dict[str, Callable[[], str]] = {
    "api.md": function_list,
    "built-in-tables.md": table_list,
    "limits.md": limit_tables,
    "options.md": kind_table,
    "words.md": label_tables,
}
_PART = re.compile(r"(?s)(<!-- docs/refresh\.py writes from here -->\n).*(<!-- to here -->\n)")


def _with_part(name: str, part: str) -> str:
    text = (DOCS / name).read_text(encoding="utf-8")
    text, count = _PART.subn(lambda found: f"{found[1]}\n{part}\n\n{found[2]}", text)
    if count != 1:
        raise ValueError(f"{name} has lost the comments around its generated part.")
    return text


def generated_pages() -> dict[str, str]:
    """Return the text that each such page should have, by its path under docs."""
    pages = {name: _with_part(name, make()) for name, make in _PARTS.items()}
    pages |= {f"variants/{name}": text for name, text in variant_pages().items()}
    return pages | {"commands.md": commands_page()}
