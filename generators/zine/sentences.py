"""Fitting a table's row into the sentence around it."""

import re
from collections.abc import Sequence
from functools import cache

from markdown_it.token import Token

from ..rules.layers import BUILT_IN_FOLDER
from ..words import upper_first
from .language import Language
from .markup.tokens import plain_text

_WORD = re.compile(r"[^\W\d_]+")
_SENTENCE_START = re.compile(r"(?:^|[.!?…][\s\"'”’»)]*\s|[“„«]\s?)[\s\"'“‘„«(]*$")
_AFTER_LABEL = re.compile(r"(?::|\s[-–—]|^[\W\d]+)\s*$")
_SENTENCE_GOES_ON = re.compile(r"\s*[.,;:!?…]|[)”»\"\s]*[.,;:!?]|\s*[–—(]|\)?\s+(?P<letter>\w)")
_ABBREVIATION = re.compile(r"(?:\.\.|\b\w\.\w\.|\b(?:etc|Jr|Sr|St|Co)\.)$")
_INFLECTED = re.compile(r"([A-Z][a-z]+(?:s|ed|ing|ly|ful|ish|(?=-[a-z])))\b,?(?:-| [a-z](?!s |as |ants ))")
_ORDINARY_SHARE = 0.7
_NAME_AND_EPITHET = re.compile(r"\w+(?:['’]s\b|,? the \w+\.?$|, (?:an?|who) )")


@cache
def _common_words() -> frozenset[str]:
    """Return the English words that our own tables write in lower case."""
    paths = [path for path in (BUILT_IN_FOLDER / "common").rglob("*") if path.suffix in (".md", ".toml")]
    texts = (path.read_text(encoding="utf-8") for path in paths)
    runs = {run for text in texts for run in text.split()}  # Few differ, and splitting is the faster.
    return frozenset(word for word in _WORD.findall(" ".join(runs)) if word.islower())


def lowerable_word(result: str, siblings: Sequence[str], language: Language, prose: str) -> str:
    """Return a result's first word if only its place gives it a capital. In doubt it is taken for a name.

    `siblings` are some of the other rows of its table, and `prose` is the zine's text.
    """
    if word := _plainly_common(result, language, prose):
        return word
    # In a table of ordinary phrases, a word that we don't know is ordinary if it is formed like one.
    opening = _INFLECTED.match(result)
    if not opening or _NAME_AND_EPITHET.match(result) or not language.tag.lower().startswith("en"):
        return ""
    is_named = re.search(rf"[a-z,] {opening[1]}\b", " ".join([prose, *siblings]))
    ordinary = sum(bool(_plainly_common(each, language, "")) for each in siblings)
    return opening[1] if not is_named and ordinary >= max(4, _ORDINARY_SHARE * len(siblings)) else ""


def _plainly_common(result: str, language: Language, prose: str) -> str:
    words = _WORD.findall(result)
    if len(words) < 2 or not result.startswith(words[0]) or not words[0].istitle():
        return ""
    first = words[0].lower()
    is_english = language.tag.lower().startswith("en")
    is_title = not any(word.islower() and len(word) > 3 for word in words) and words[-1][0].isupper()
    if first in language.small_words.split():
        # "The Bailiff" is a name, and "A Goblin" is not. Where all nouns have capitals, they tell nothing.
        is_name = is_english and is_title and not re.match(r"An? |.*\.$", result)
        return "" if is_name else words[0]
    if words[1][0].isupper() or is_title or _NAME_AND_EPITHET.match(result):
        return ""
    is_common = re.search(rf"\b{first}\b", prose) or (
        is_english
        and {first, *(first.removesuffix(ending) for ending in ("s", "es", "ed", "d", "ing"))}
        & _common_words()
    )
    return words[0] if is_common else ""


def fit_into_sentence(line: Sequence[Token], index: int, lowerable: str) -> str:
    """Return the result at this index of a line, with the capital and the full stop that its place needs."""
    result = line[index].content
    start = max((i for i in range(index) if line[i].type == "hardbreak"), default=0)
    end = next((i for i in range(index, len(line)) if line[i].type == "hardbreak"), len(line))
    before, after = plain_text(line[start:index])[-200:], plain_text(line[index + 1 : end])
    if _SENTENCE_START.search(before):
        if before.strip() or after.strip():
            result = upper_first(result)
    elif lowerable and result.startswith(lowerable) and not _AFTER_LABEL.search(before):
        result = result[0].lower() + result[1:]
    goes_on = _SENTENCE_GOES_ON.match(after)
    if not goes_on or (goes_on["letter"] and not goes_on["letter"].islower()):
        return result
    if after.startswith(".") and result.endswith(("!", "?", "…", ".”", "!”", "?”")):
        # The row's own mark ends the sentence, so the author's full stop goes.
        following = next(token for token in line[index + 1 :] if token.content)
        following.content = following.content.removeprefix(".")
    elif after.startswith(".") or not _ABBREVIATION.search(result):
        result = result.removesuffix(".")
    return result
