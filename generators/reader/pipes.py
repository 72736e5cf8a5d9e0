"""The cells of a line in a pipe table."""

import re

_KEPT_WHOLE = r"\\\||\[\[[^\[\]]*\]\]|\{[^{}]*\}|`[^`]*`|\|"


def is_rule(line: str) -> bool:
    """Whether a line is the one under a header, or the border of a drawn table."""
    return not line.strip("|+-:= \t─━═┼├┤┌┐└┘┬┴│–—") and bool(line.strip("|+: \t│"))


def cells_of(line: str, width: int = 0) -> list[str]:
    """A pipe does not end a cell if it is escaped, or inside a link, braces or code."""
    line = line.strip()
    cells = _trimmed(line.split("|"))
    if "\\|" in line or (len(cells) != width and ("[[" in line or "{" in line or "`" in line)):
        cuts = [found.start() for found in re.finditer(_KEPT_WHOLE, line) if found[0] == "|"]
        parts = [line[start + 1 : end] for start, end in zip([-1, *cuts], [*cuts, len(line)], strict=True)]
        cells = _trimmed([part.replace("\\|", "|") for part in parts])
    return cells


def _trimmed(parts: list[str]) -> list[str]:
    return [part.strip() for part in parts[not parts[0] : len(parts) - (not parts[-1])]]
