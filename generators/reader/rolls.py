"""The rolls that a row stands for, however they are written: 3, 01–40, 1 or 2, 11+.

Patterns here and elsewhere in the reader are compiled on first use, since a clean table needs few of them.
"""

import re
import unicodedata
from functools import lru_cache

Spans = tuple[tuple[int, int], ...]  # The lowest and highest roll of each run.

OPEN_END = 10**15  # The far end of "11+" or "2 or less".
DASHES = "-‐‑‒–—―−﹘－"
_MAX_ROLL_LENGTH = 80
_TO_ASCII = str.maketrans(
    dict.fromkeys(DASHES + "~", "-")
    | dict.fromkeys("*_`\\\u200b\u00ad")
    | {"≤": "<=", "≥": ">=", "⩽": "<=", "⩾": ">="}
    | {face: str(number) for number, face in enumerate("⚀⚁⚂⚃⚄⚅", 1)}
)
_INTEGER = r"([-+]?[0-9]{1,12})(?:\.0+)?%?"
_UP = r"(?:more|higher|above|over|greater|up|better)"
_DOWN = r"(?:less|lower|below|under|fewer|down|worse)"
_RANGE = rf"(?:from )?{_INTEGER}(?: ?(?:-|to|through|thru|\.\.\.?) ?{_INTEGER}(\+)?)?"
# Each is a pattern, the direction in which it is open, and the step from its number to its first roll.
_OPEN_ENDS = (
    (rf"{_INTEGER} ?(?:\+|plus|(?:or|and|&) {_UP})|(?:>=|at least) ?{_INTEGER}", 1, 0),
    (rf"(?:>|over|above|(?:more|greater|higher) than) ?{_INTEGER}", 1, 1),
    (rf"{_INTEGER} ?(?:-|(?:or|and|&) {_DOWN})|(?:<=|up to|at most) ?{_INTEGER}", -1, 0),
    (rf"(?:<|under|below|(?:less|lower) than) ?{_INTEGER}", -1, -1),
)
_LEADING_WORDS = ("from", "at ", "over", "above", "more", "greater", "higher", "up ", "under", "below", "l")
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")

# A roll at the start of a line. A loose dash belongs to it only if a number follows.
_NUMBER = r"(?:[-−–+](?=\d))?\d{1,12}(?!\d)"
ROLL_PATTERN = (
    rf"(?:(?:[<>]=?|[≤≥]|up to) ?)?{_NUMBER}"
    rf"(?:(?: ?(?:[{DASHES}~]|--|\.\.\.?|…|[,/&]) ?|,? (?:to|through|thru|or|and) ){_NUMBER}){{0,12}}"
    rf"(?: ?\+(?!\d)|[{DASHES}](?=:)| (?:or|and|&) (?:{_UP}|{_DOWN})\b|%)?"
)


def parse_spans(cell: str) -> Spans | None:
    """Return each run of rolls that a cell names, or None if it names no roll."""
    if cell.isdigit() and cell.isascii() and len(cell) <= 12:
        number = int(cell)
        return ((number, number),)
    if len(cell) > _MAX_ROLL_LENGTH or cell.replace(" ", "").isalpha() or not re.search(r"[\d⚀-⚅]", cell):
        return None
    # Prose is turned away here, before any of the longer patterns is compiled.
    if cell[0].isalpha() and not cell.lower().startswith(_LEADING_WORDS):
        return None
    return _parse_written_spans(cell)


@lru_cache(maxsize=4096)
def _parse_written_spans(cell: str) -> Spans | None:
    text = " ".join(unicodedata.normalize("NFKC", cell).translate(_TO_ASCII).lower().split())
    text = text.replace("&ndash;", "-").replace("&lt;", "<").replace("&gt;", ">")
    text = text.lstrip("#'=\"([ ").rstrip('.):"] ')
    text = re.sub(r"(?<![\d,])(?!99,100)([1-9]\d?|\d{3}(?=,000)),(\d{3})(?![\d,])", r"\1\2", text)
    text = re.sub(r"^(\d+) ?-- ?", r"\1-", text)
    if whole := _parse_span(text):
        return (whole,)
    spans: list[tuple[int, int]] = []
    for part in re.split(r",? (?:or|and) | ?[,;/&] ?", text):
        span = _parse_span(part)
        if not span:
            return None
        if spans and (span[0] == spans[-1][1] + 1 or (span == (0, 0) and spans[-1][1] in (9, 99))):
            spans[-1] = (spans[-1][0], span[1] or spans[-1][1] + 1)
        else:
            spans.append(span)
    return tuple(spans)


def _parse_span(text: str) -> tuple[int, int] | None:
    if found := re.fullmatch(_RANGE, text):
        low, high = int(found[1]), int(found[2] or found[1])
        if high == 0 < low:  # 97-00 ends at 100, and 9-0 at 10.
            high = 10 ** max(len(str(low)), len(found[2]))
        return min(low, high), OPEN_END if found[3] else max(low, high)
    for pattern, direction, step in _OPEN_ENDS:
        if found := re.fullmatch(pattern, text):
            end = int(found[found.lastindex or 1]) + step
            return (end, OPEN_END) if direction > 0 else (-OPEN_END, end)
    return None


def range_from_date(cell: str, first_row: bool = True) -> Spans | None:
    """Return the range that a spreadsheet took for a date (02-Jan was 1-2), or None if it is no date."""
    if not 5 <= len(cell) <= 20 or not (cell[-1].isdigit() or cell[0].isdigit()):
        return None
    parts = re.split(r"[-/., ]+", cell.lower().removesuffix(" 00:00:00").rstrip("."))
    months = [_MONTHS.index(part[:3]) + 1 for part in parts if part[:3] in _MONTHS and len(part) <= 4]
    numbers = [int(part) for part in parts if part.isascii() and part.isdigit()]
    if len(months) > 1 or len(months) + len(numbers) != len(parts) or len(parts) not in (2, 3):
        return None
    if len(parts) == 2:
        pair = [*months, numbers[0] % 100] if months else []
    else:
        year = numbers.pop(0 if numbers[0] > 1900 else -1)
        pair = [*months, *numbers]
        if not (months or 1900 < year < 2100) or max(pair) > 31 or min(pair) > 12:
            return None
        if min(pair) == 1 and (max(pair) == 1 or not first_row):  # 11-40 became the 1st of November 1940.
            pair = [max(pair), year % 100]
    return ((min(pair), max(pair)),) if pair and min(pair) > 0 else None


def is_roll(cell: str) -> bool:
    return bool(cell and (parse_spans(cell) or range_from_date(cell)))


def is_amount(cell: str) -> bool:
    """Return whether a cell says only how many, as 3, 2d4, 15 gp and a dash do."""
    return len(cell) < 20 and bool(
        re.fullmatch(rf"[{DASHES}+*\s]*(?:\d*d?[\d,.]+(?: ?(?:[cesgp]p|%|lbs?|ft))?)?\**", cell)
    )


def is_dash(cell: str) -> bool:
    """Return whether a cell says that its row has no roll in this column."""
    return bool(cell) and (not cell.strip(DASHES + " .·") or cell.lower() == "n/a")


def follows(high: int, low: int) -> bool:
    """Return whether one row starts where another ends, also on a d66 or with 00 for 100."""
    return (
        low == high + 1
        or (low == 0 and high in (9, 99, 999))
        or (high > 10 and high % 10 == 6 and low == high + (45 if high % 100 == 66 else 5))
    )


def format_span(low: int, high: int) -> str:
    if high == OPEN_END:
        return f"{low} or more"
    if low == -OPEN_END:
        return f"{high} or less"
    if low == high:
        return str(low)
    return f"{low}-{high}" if low >= 0 else f"{low} to {high}"
