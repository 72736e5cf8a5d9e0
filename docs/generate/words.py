"""Every label, with its usual words."""

import inspect
import re

from hackpress.model.labels import Words
from hackpress.model.sandbox_labels import SandboxWords

from .markdown import table


def label_tables() -> str:
    """Return a table for each group of labels. The comments in `Words` are their headings."""
    source, usual = inspect.getsource(Words) + inspect.getsource(SandboxWords), Words()
    rows: list[tuple[str, str]] = []
    groups = {"Money and magic": rows}
    for comment, key in re.findall(r"^    (?:# (.*)\.$|(\w+): str)", source, re.M):
        if comment:
            rows = groups.setdefault(comment, [])
        else:
            rows.append((f"`{key}`", f"`{getattr(usual, key)}`"))
    return "\n\n".join(
        f"## {heading}\n\n{table(('Label', 'Usually'), rows)}" for heading, rows in groups.items() if rows
    )
