"""Finding the title and prose above a table."""

from .draft import Preamble, TextLine
from .headers import dice_in_title, is_roll_header, is_stat_line, strip_emphasis

_MAX_TITLE_LENGTH = 60


def extend_preamble(lines: list[TextLine], preamble: Preamble, markdown: bool) -> Preamble:
    """Return the preamble with the last few of these lines added. One of them may become its title."""
    nonblank = [text.strip() for _, text in lines if text.strip()][-4:]
    if not nonblank:
        return preamble
    under_heading = markdown and bool(preamble.title) and not preamble.title_is_shared
    titles = [text for text in nonblank if _is_title(text, under_heading)]
    if not titles:
        return preamble._replace(prose=(*preamble.prose, *nonblank)[-4:])
    prose = list(preamble.prose)
    if not preamble.title_is_shared:
        prose.append(preamble.title)
    title = strip_emphasis(strip_emphasis(titles[-1]).removeprefix("Table:"))
    return Preamble(title, (*prose, *nonblank)[-5:])


def _is_title(line: str, under_heading: bool) -> bool:
    text = strip_emphasis(line)
    if len(text) > _MAX_TITLE_LENGTH or not any(map(str.isalpha, text)) or is_stat_line(text):
        return False
    if text.lower().startswith(("roll ", "page ")) or (is_roll_header(text) and " " not in text):
        return False
    is_bold = line.startswith(("**", "__")) and line.rstrip(":").endswith(("**", "__"))
    if is_bold or line.startswith("Table:"):
        return True
    if under_heading or text[-1] in ".,;!":
        return False
    if dice_in_title(text):
        return ", roll " not in text.lower()
    return not text[0].islower() and (len(text.split()) <= 5 or not text.endswith(":"))
