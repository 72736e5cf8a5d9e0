"""Users' words on a map: cleaned, measured without a font, broken and shortened."""

import unicodedata
from collections.abc import Iterator
from functools import lru_cache

_MAX_LETTERS = 60
# In ems, for Alegreya Sans Bold. No letter is much wider than its group says.
_WIDTHS = {
    letter: width
    for letters, width in (
        (" ", 0.18),
        (".,:;'’‘!|ijl", 0.26),
        ("frtIJ-()", 0.35),
        ("cszL", 0.41),
        ("aevxyF", 0.47),
        ("bdghknopqu0123456789CESTø", 0.52),
        ("ABGKPRVXYZ", 0.6),
        ("DHNOQU…", 0.67),
        ("mwMæœ", 0.79),
    )
    for letter in letters
}


@lru_cache(maxsize=1024)
def _letter_width(letter: str) -> float:
    base = unicodedata.normalize("NFD", letter)[0]
    if base in _WIDTHS:
        return _WIDTHS[base]
    if unicodedata.category(letter) == "Mn":
        return 0
    if unicodedata.east_asian_width(letter) in "WF" or unicodedata.category(letter) == "So":
        return 1.25
    return 0.75 if letter.islower() else 0.98


def text_width(text: str) -> float:
    """Return about how many ems wide a line is, erring on the wide side."""
    return sum(map(_letter_width, text))


def one_line(text: str) -> str:
    """Return a text without its line breaks, and without what XML may not hold."""
    spaced = " ".join(unicodedata.normalize("NFC", text[: 20 * _MAX_LETTERS]).split())
    kept = "".join(
        c for c in spaced if unicodedata.category(c) not in ("Cc", "Cs") and c not in "\ufffe\uffff"
    )
    return kept if len(kept) <= _MAX_LETTERS else kept[:_MAX_LETTERS].rstrip() + "…"


def shortened(text: str, ems: float) -> str:
    """Return as much of a text as fits a width."""
    if text_width(text) <= ems:
        return text
    while len(text) > 1 and text_width(text + "…") > ems:
        text = text[:-1]
    return text.rstrip(" ,…") + "…"


def settings(text: str, ems: float) -> Iterator[tuple[str, ...]]:
    """Yield the ways to set a whole text within a width: on one line, and evenly on two and on three."""
    words = text.split(" ")
    cuts = range(1, len(words))
    twos = [(words[:a], words[a:]) for a in cuts]
    threes = [(words[:a], words[a:b], words[b:]) for a in cuts for b in cuts if a < b]
    for choices in ([(words,)], twos, threes):
        ways = [tuple(" ".join(line) for line in choice) for choice in choices]
        best = min(ways, key=lambda lines: max(map(text_width, lines)), default=None)
        if best and max(map(text_width, best)) <= ems:
            yield best


def cut_short(text: str, ems: float) -> tuple[str, ...]:
    """Return the start of a text on one or two lines of a width."""
    first = shortened(text, ems).removesuffix("…")
    first = first.rpartition(" ")[0] if " " in first and first != text else first
    rest = text[len(first) :].strip()
    if not rest:
        return (first,)
    is_mid_word = text[len(first)] != " " and first[-1].isalpha() and _letter_width(first[-1]) < 1
    return first + "-" if is_mid_word else first, shortened(rest, ems)
