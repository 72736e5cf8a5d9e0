"""Faults in a folder's `[words]`."""

import unicodedata
from collections.abc import Collection, Iterator

from ..errors import Problem
from ..model.labels import Words
from ..slots import slots_in
from ..validation import problem_at
from ..words import join_words

_MAX_EXTRA_LETTERS = 60  # Beyond the usual label's. Headings and legends have no room for more.
_ANY_TEXT = ("coins", "magic")  # Folders could set these to any text before there were other labels.


def label_problems(words: Words, terms: Collection[str]) -> Iterator[Problem]:
    usual = Words()
    for key in Words.__struct_fields__:
        label, default = getattr(words, key), getattr(usual, key)
        if label == default or key in _ANY_TEXT:
            continue
        slots, keys = slots_in(default), ("words", key)
        if unknown := [f"{{{name}}}" for name in slots_in(label) if name not in slots and name not in terms]:
            has = join_words(f"{{{name}}}" for name in slots) or "none"
            yield problem_at(keys, f"this label has no slot {join_words(unknown, 'or')}.", f"It has {has}.")
        if label.count("|") > 1 or ("|" in label and not has_plural(default)):
            hint = 'Write it as "one|many".' if has_plural(default) else "This one has no plural."
            yield problem_at(keys, "a | parts a label's singular from its plural.", hint)
        if len(label) > (most := len(default) + _MAX_EXTRA_LETTERS):
            yield problem_at(keys, f"it has {len(label):,} letters.", f"Keep it to {most}.")
        if any(unicodedata.category(letter) == "Cc" for letter in label):
            yield problem_at(keys, "it has a line break or a tab.", "Write it on one line.")


def has_plural(default: str) -> bool:
    return "|" in default or "count" in slots_in(default)
