"""English wording, and ids made from names."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from typing import TypeVar

from .errors import OptionError, Problem, suggest

T = TypeVar("T")

_TAKES_AN = re.compile(r"(?!uni[^nm]|us[aeu]|ut[ei]|eu|ewe|one\b|one-)[aeiou]|hour|heir|honest|honor", re.I)
# Two capitals are read as letters (an SS test), and a number as its name (an 18).
_READ_ALOUD = re.compile(r"(?:([AEFHILMNORSX][A-Z]\b|8|1[18]\b)|[A-Z]{2}\b)")


def slug(text: str) -> str:
    """Return the id for a name, whatever its case, spaces and punctuation."""
    plain = unicodedata.normalize("NFC", text).casefold().replace("’", "").replace("'", "")
    return re.sub(r"[\W_]+", "-", plain).strip("-")


def find_id(what: str, name: str, known: Mapping[str, T] | Iterable[str]) -> str:
    """Return the known id that a name means, or raise an `OptionError` that suggests the nearest."""
    by_slug = {slug(key): key for key in known}
    if slug(name) not in by_slug:
        hint = suggest(name, by_slug.values())
        raise OptionError(Problem(f"There is no {what} '{name}'.", hint, names=(name,)))
    return by_slug[slug(name)]


def with_article(noun: str) -> str:
    """Return the noun after "a" or "an"."""
    letters_or_number = _READ_ALOUD.match(noun)
    takes_an = letters_or_number[1] if letters_or_number else _TAKES_AN.match(noun)
    return f"an {noun}" if takes_an else f"a {noun}"


def lower_title(name: str) -> str:
    """Return a title in lower case, but for words such as AI or McCoy."""
    return re.sub(r"\w+", lambda word: word[0].lower() if word[0].istitle() else word[0], name)


def lower_first(text: str) -> str:
    return text if text[:2].isupper() and text[1:2].isalpha() else text[:1].lower() + text[1:]


def upper_first(text: str) -> str:
    return text[:1].upper() + text[1:]


def plural_of(noun: str) -> str:
    """Guess a plural, for a user's creature that gives none."""
    head, of, tail = noun.partition(" of ")
    for ending, plural in (
        (r"(?<![Hh]u)(?<![Ss]ha)(?<![Cc]a[iy])([Mm])an$", r"\1en"),
        (r"([Ee]l|[ao]l|ar|[Tt]hie)f$", r"\1ves"),
        (r"([Mm]|\b[Ll])ouse$", r"\1ice"),
        (r"\b([Gg])oose$", r"\1eese"),
        (r"\b([Oo]x)$", r"\1en"),
        (r"([Cc]hild)$", r"\1ren"),
        (r"([^aeiou])y$", r"\1ies"),
        (r"(ss|us|x|z|ch|sh)$", r"\1es"),
        (r"(s|folk|men)$", r"\1"),
    ):
        if re.search(ending, head):
            return re.sub(ending, plural, head) + of + tail
    return f"{head}s{of}{tail}"


def count_noun(number: int, one: str, many: str | None = None) -> str:
    return f"{number:,} {one if number == 1 else many or plural_of(one)}"


def join_words(items: Iterable[str], last: str = "and") -> str:
    *first, final = list(items) or [""]
    return f"{', '.join(first)} {last} {final}" if first else final


def range_text(low: int, high: int) -> str:
    first, last = (str(number).replace("-", "−") for number in (low, high))
    return first if low == high else f"{first}{' to ' if low < 0 else '–'}{last}"


def signed(number: int) -> str:
    return f"{number:+d}".replace("-", "−")


def with_indefinite(thing: str) -> str:
    """Return an item as it stands in a sentence: a lantern, but iron spikes and chain mail."""
    head, comma, size = thing.partition(", ")
    if comma and size[:1].isdigit():
        return with_article(f"{size} {head}")
    if re.match(r"(?i)(?:an?|the|some|one|two|three|[0-9]+) ", thing):
        return thing
    is_mass = re.search(
        r"(?:[^su]s|armor|mail|water| and \w+)$", head.partition(" of ")[0].partition(" with ")[0]
    )
    return thing if is_mass else with_article(thing)


def as_sentence(text: str) -> str:
    return text if not text or text.rstrip("”’\"')*")[-1:] in ".!?…" else f"{text}."
