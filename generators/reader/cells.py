"""What all readers of lines and cells share: a bound on size, and finding the title above a table."""

import unicodedata

from ..errors import HackpressError
from .draft import Cells, Lead, Line, Report
from .headers import names_rolls, plain, title_dice

MOST_CELLS = 4_000_000
_LONGEST_TITLE = 60


def check_size(rows: list[Cells], report: Report) -> None:
    if rows and len(rows) * max(len(cells) for _, cells in rows) > MOST_CELLS:
        raise too_many_cells(report.file)


def too_many_cells(file: str) -> HackpressError:
    return HackpressError(
        f"{file}: its rows and columns span over {MOST_CELLS:,} cells. Delete stray cells, or split it."
    )


def tidied(text: str) -> str:
    """Text without the unseen differences that web pages and editors bring to it."""
    if text.isascii():
        return text
    text = unicodedata.normalize("NFC", text).replace("\ufeff", "").replace("\u200b", "")
    return text.replace("\u00a0", " ").replace("\u202f", " ")


def lead_from(lines: list[Line], lead: Lead, markdown: bool) -> Lead:
    """A lead with the last few lines above a table added, of which one may be its title."""
    written = [text.strip() for _, text in lines if text.strip()][-4:]
    if not written:
        return lead
    titles = [text for text in written if _is_title(text, markdown and bool(lead.title) and not lead.shared)]
    if not titles:
        return lead._replace(prose=(*lead.prose, *written)[-4:])
    prose = (*lead.prose, *([] if lead.shared else [lead.title]), *written)
    return Lead(plain(plain(titles[-1]).removeprefix("Table:")), prose[-5:])


def _is_title(line: str, under_heading: bool) -> bool:
    text = plain(line)
    if len(text) > _LONGEST_TITLE or not any(map(str.isalpha, text)):
        return False
    if text.lower().startswith(("roll ", "page ")) or (names_rolls(text) and " " not in text):
        return False
    if (line.startswith(("**", "__")) and line.rstrip(":").endswith(("**", "__"))) or line.startswith(
        "Table:"
    ):
        return True
    if under_heading or text[-1] in ".,;!":
        return False
    if title_dice(text):
        return ", roll " not in text.lower()
    return not text[0].islower() and (len(text.split()) <= 5 or not text.endswith(":"))
