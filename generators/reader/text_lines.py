"""A document's lines, without its comments, its front matter and the marks of its quotations."""

import re

from .draft import Preamble, TextLine


def text_lines(text: str, markdown: bool) -> tuple[Preamble, list[TextLine]]:
    """Return what the front matter says, and the lines after it. Each keeps its number."""
    if markdown and ("<!--" in text or "%%" in text):
        text = _strip_comments(text)
    lines = text.replace("│", "|").split("\n")
    preamble, start = _read_front_matter(lines)
    return preamble, [
        (number, _strip_blockquote(line)) for number, line in enumerate(lines[start:], start + 1)
    ]


def _strip_comments(text: str) -> str:
    """Return the text without HTML and Obsidian comments. Lines keep their numbers."""
    for opening, closing in (("<!--", "-->"), ("%%", "%%")):
        kept = []
        offset = 0
        while (start := text.find(opening, offset)) >= 0:
            end = text.find(closing, start + 2)
            if end < 0:
                break
            end += len(closing)
            line_breaks = text.count("\n", start, end)
            # A %% in the middle of a line that closes on another is more likely two stray signs.
            if opening == "%%" and line_breaks and text[start - 1 : start].strip():
                kept.append(text[offset : start + 2])
                offset = start + 2
            else:
                kept += [text[offset:start], "\n" * line_breaks]
                offset = end
        text = "".join([*kept, text[offset:]])
    return text


def _read_front_matter(lines: list[str]) -> tuple[Preamble, int]:
    """Return the title and dice of any front matter, and the index of the line after it."""
    preamble = Preamble()
    if lines[0].strip() != "---" or len(lines) < 3 or not re.match(r"[^\W\d][\w -]*:", lines[1]):
        return preamble, 0
    end = next((index for index in range(1, len(lines)) if lines[index].strip() in ("---", "...")), -1)
    for line in lines[1 : max(end, 0)]:
        key, _, value = line.partition(":")
        if key.lower() == "title":
            preamble = preamble._replace(title=value.strip(" \"'"))
        elif key.lower() in ("dice", "die", "roll"):
            preamble = preamble._replace(prose=(value,))
    return preamble, end + 1


def _strip_blockquote(line: str) -> str:
    if (line.lstrip().startswith(">") and not line.lstrip("> =")[:1].isdigit()) or line.startswith("> "):
        return re.sub(r"^\s*(?:> ?)+", "", line)
    return line
