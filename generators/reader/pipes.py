"""The cells of a line in a pipe table."""

import re

_KEPT_WHOLE = r"\\\||\[\[[^\[\]]*\]\]|\{[^{}]*\}|`[^`]*`|\|"


def is_rule(line: str) -> bool:
    """Return whether a line is the one under a header, or the border of a drawn table."""
    return not line.strip("|+-:= \t─━═┼├┤┌┐└┘┬┴│–—") and bool(line.strip("|+: \t│"))


def split_cells(line: str, width: int = 0) -> list[str]:
    """Return a line's cells. A pipe does not end one if it is escaped, or inside a link, braces or code."""
    line = line.strip()
    cells = _trim_cells(line.split("|"))
    if "\\|" in line or (len(cells) != width and ("[[" in line or "{" in line or "`" in line)):
        cuts = [found.start() for found in re.finditer(_KEPT_WHOLE, line) if found[0] == "|"]
        parts = [line[start + 1 : end] for start, end in zip([-1, *cuts], [*cuts, len(line)], strict=True)]
        cells = _trim_cells([part.replace("\\|", "|") for part in parts])
    return cells


def _trim_cells(parts: list[str]) -> list[str]:
    """Return the cells stripped, without the empty parts outside a line's outer pipes."""
    start = 0 if parts[0] else 1
    end = len(parts) if parts[-1] else len(parts) - 1
    return [part.strip() for part in parts[start:end]]
