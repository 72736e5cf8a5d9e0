"""Text that can be rewritten before it is parsed, and still knows where each line came from."""

import re
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ...errors import Location

# Nothing is rewritten within these. A fence of language ad-... is a box of prose, not code.
_CODE = (
    r"(?P<code>"
    r"^[ \t]*(?:(?:[-*+]|\d+[.)])[ \t]+)?(?P<fence>`{3,}+|~{3,}+)(?!ad-)[^`\n]*\n"
    r"(?:[^\n]*\n)*?[ \t]*(?P=fence)[`~]*[ \t]*$"
    r"|^[ \t]*>[ \t>]*(?P<quoted>`{3,}+|~{3,}+)(?!ad-)[^`\n]*\n"
    r"(?:[ \t]*>[^\n]*\n)*?[ \t]*>[ \t>]*(?P=quoted)[`~]*[ \t]*$"
    r"|(?<!`)(?P<ticks>`++)[^\n]+?(?<!`)(?P=ticks)(?!`)"
    r"|\\[\\`%<{!])"
)


class LocatedText(NamedTuple):
    text: str
    locations: list[Location]  # One for each line.

    @classmethod
    def of_file(cls, path: Path, text: str) -> "LocatedText":
        return cls(text, [Location(path, line) for line in range(1, text.count("\n") + 2)])

    @classmethod
    def of_lines(cls, lines: list[tuple[str, Location]]) -> "LocatedText":
        return cls("\n".join(line for line, _ in lines), [at for _, at in lines] or [Location()])

    def lines(self) -> list[tuple[str, Location]]:
        return list(zip(self.text.split("\n"), self.locations, strict=True))

    def locate(self, line: int) -> Location:
        """Return where a line of this text, counted from 1, was written."""
        return self.locations[min(line, len(self.locations)) - 1]

    def rewrite(
        self, pattern: str, replace: Callable[[re.Match[str], Location], "str | LocatedText"]
    ) -> "LocatedText":
        """Return the text with each match outside code replaced. Groups of the pattern must be named."""
        lines: list[tuple[str, Location]] = [("", self.locations[0])]

        def append(text: str, locations: list[Location]) -> None:
            first, *others = zip(text.split("\n"), locations, strict=True)
            start, start_location = lines[-1]
            lines[-1] = (start + first[0], start_location if start.strip() else first[1])
            lines.extend(others)

        position = line = 0
        for found in _outside_code(pattern).finditer(self.text):
            if found["code"]:
                continue
            kept = self.text[position : found.start()]
            append(kept, self.locations[line : line + kept.count("\n") + 1])
            line += kept.count("\n")
            new = replace(found, self.locations[line])
            if not isinstance(new, str):
                append(*new)
            elif new.count("\n") == found[0].count("\n"):
                append(new, self.locations[line : line + new.count("\n") + 1])
            else:
                append(new, [self.locations[line]] * (new.count("\n") + 1))
            line += found[0].count("\n")
            position = found.end()
        append(self.text[position:], self.locations[line:])
        return LocatedText.of_lines(lines)


@cache
def _outside_code(pattern: str) -> re.Pattern[str]:
    return re.compile(f"(?:{pattern})|{_CODE}", re.M | re.I)


def line_before(found: re.Match[str]) -> str:
    """Return what stands before a match on its line."""
    return found.string[found.string.rfind("\n", 0, found.start()) + 1 : found.start()]


def line_after(found: re.Match[str]) -> str:
    end = found.string.find("\n", found.end())
    return found.string[found.end() : end if end >= 0 else None]


def prefix_of(line: str) -> str:
    return line[: len(line) - len(line.lstrip(" \t>"))]
