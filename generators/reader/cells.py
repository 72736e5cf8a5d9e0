"""What all readers of cells share: the limit on their number, and normalizing their text."""

import html
import re
import unicodedata

from ..errors import HackpressError
from .draft import CellRow, Report

MAX_CELLS = 4_000_000
_TAGS = r"</?(?:a|b|i|u|s|em|strong|span|code|sub|sup|small|mark|font|img|abbr|dfn)\b[^<>]*>"
_BREAKS = r"</?(?:p|br|hr|div|li|ul|ol|h[1-6]|table|thead|tbody|tr|td|th|section|blockquote)\b[^<>]*>"


def check_size(rows: list[CellRow], report: Report) -> None:
    if rows and len(rows) * max(len(cells) for _, cells in rows) > MAX_CELLS:
        raise too_many_cells_error(report.file)


def too_many_cells_error(file: str) -> HackpressError:
    return HackpressError(
        f"its rows and columns span over {MAX_CELLS:,} cells.",
        hint="Delete stray cells, or split it.",
        at=file,
    )


def strip_html(text: str) -> str:
    if "<" in text:
        text = re.sub(_BREAKS, " ", re.sub(_TAGS, "", text, flags=re.I), flags=re.I)
    return html.unescape(re.sub(r"&#\d{9,}", "\ufffd", text)) if "&" in text else text


def normalize_text(text: str) -> str:
    """Return the text without the invisible differences that web pages and editors bring to it."""
    if text.isascii():
        return text
    text = unicodedata.normalize("NFC", text).replace("\ufeff", "").replace("\u200b", "")
    return text.replace("\u00a0", " ").replace("\u202f", " ")
