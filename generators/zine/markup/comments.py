"""The author's comments, which are taken out before anything else reads the text."""

import re
from typing import NamedTuple

from ...errors import Location, Problem
from .located import LocatedText, line_before, prefix_of

_GAP = "\0"  # Where a comment was. Markdown has no way to write a NUL.
_COMMENT = (
    # The doubled sign of "100%% sure" or "roll d%%" opens nothing, unless its line has one to spare.
    r"(?P<percent>(?:(?<=\d)|(?<=\bd))%%(?=[ .,;:)])(?=(?:(?!%%).|%%(?:(?!%%).)*%%)*+$))"
    r"|%%[\s\S]*?(?:%%|(?P<open>\Z))"
    r"|<!--(?:-?>|[\s\S]*?(?:--!?>|(?P<open_html>\Z)))"
    r"|\{>>[\s\S]*?<<\}"
    r"|\{%-?\s*comment\s*-?%\}[\s\S]*?\{%-?\s*endcomment\s*-?%\}"
    r"|^[ \t>]*\[(?://|comment)\]:(?:[ \t]*(?:#|<>)[ \t]*\((?:(?!\n[ \t]*\n)[\s\S])*?\)[ \t]*$|[^\n]*)"
    r"|^[ \t>]*\[[^\]\n]*\]:[ \t]*(?:#|<>)(?:[ \t][^\n]*)?$"
    r"|^(?P<raw>`{3,})[ \t]*\{?=?comment\}?[ \t]*\n[\s\S]*?^(?P=raw)"
)


class Comment(NamedTuple):
    text: str
    location: Location
    before: str  # What is printed before it on its line.


def without_comments(source: LocatedText, notes: list[Problem]) -> tuple[LocatedText, list[Comment]]:
    """Return the text without its comments, and the comments."""
    comments = []

    def take_out(found: re.Match[str], location: Location) -> str:
        if found["percent"]:
            return found[0]
        if found["open"] is not None or found["open_html"] is not None:
            ending = "%%" if found["open"] is not None else "-->"
            cause = "this comment is never closed, so all that follows it is left out."
            notes.append(Problem(cause, f"End it with {ending}.", location=location))
        comments.append(Comment(found[0], location, re.sub(r"%%.*?%%|<!--.*?-->", "", line_before(found))))
        return _GAP

    source = source._replace(text=source.text.replace(_GAP, "\N{REPLACEMENT CHARACTER}"))
    lines = []
    for line, location in source.rewrite(_COMMENT, take_out).lines():
        if _GAP not in line:
            lines.append((line, location))
        # A line of comment alone leaves no empty line, which would end a table or a paragraph.
        elif line.strip(f" \t>{_GAP}") and not re.fullmatch(f"[ \t>]*[-*+] [ {_GAP}]*", line):
            prefix = prefix_of(line)
            rest = line.removeprefix(prefix).lstrip(f" \t{_GAP}")
            rest = re.sub(rf"[ \t]*{_GAP}(?![\w{_GAP}])", "", rest).replace(_GAP, "")
            lines.append((prefix + rest, location))
    return LocatedText.of_lines(lines), comments


def uncommented(text: str) -> str:
    """Return a short text, such as a title, without its comments."""
    return without_comments(LocatedText(text, [Location()] * (text.count("\n") + 1)), [])[0].text.strip()
