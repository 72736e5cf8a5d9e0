"""Notes on what WeasyPrint passes over in the user's own style sheets."""

import re
from collections.abc import Iterable
from pathlib import Path

from ..errors import Location, warn
from ..files import read_text
from . import engine
from .assets import inlined_css
from .jinja import BUILT_IN_TEMPLATES, templates_in
from .settings import CustomLook

_QUOTED = re.compile(r"[`'\"]([^`'\"]+)")
_MAX_NOTES = 20  # For each file.


def warn_of_ignored_css(look: CustomLook, names: Iterable[str]) -> None:
    """Check the user's style sheet, and those of these names that the user's templates replace."""
    paths = map(templates_in(look.templates).loader.find, names)
    sheets = [(path, look.templates) for path in paths if not path.is_relative_to(BUILT_IN_TEMPLATES)]
    for path, folder in [*sheets, (look.css, None)] if look.css else sheets:
        messages = list(dict.fromkeys(engine.check_css(inlined_css(path, folder))))
        for message in messages[:_MAX_NOTES]:
            warn(f"in the PDF: {message}", at=Location(path, _line_of(message, path)))
        if len(messages) > _MAX_NOTES:
            warn(f"the PDF passes over {len(messages) - _MAX_NOTES:,} more of its rules.", at=path)


def _line_of(message: str, path: Path) -> int | None:
    """Return the first line that has what a message quotes. WeasyPrint's own lines count the imports in."""
    quoted = _QUOTED.search(message)
    wanted = "".join(quoted[1].split()) if quoted else ""
    lines = ["".join(line.split()) for line in read_text(path).split("\n")]
    return next((number for number, line in enumerate(lines, 1) if wanted and wanted in line), None)
