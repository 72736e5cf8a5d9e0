"""Filling a label's slots, such as {name}. A label is a user's text, so nothing in it is evaluated."""

import re

_SLOT = re.compile(r"\{([\w-]+)\}")


def slots_in(label: str) -> list[str]:
    return list(dict.fromkeys(_SLOT.findall(label)))


def filled_pieces(label: str, /, **slots: str | int) -> list[str]:
    """Return the label's own words and its slots' values, in order. Other braces stay as they are."""
    pieces = _SLOT.split(label)
    for place in range(1, len(pieces), 2):
        value = slots.get(pieces[place], f"{{{pieces[place]}}}")
        pieces[place] = value if isinstance(value, str) else str(value)
    return pieces


def fill(label: str, /, **slots: str | int) -> str:
    return "".join(filled_pieces(label, **slots))


def form_for(label: str, count: int) -> str:
    """Return the singular or the plural of a label such as "slot|slots". One without a bar serves as both."""
    one, bar, many = label.partition("|")
    return many if bar and count != 1 else one


def counted(label: str, count: int, /, **slots: str | int) -> str:
    """Return a label such as "{count} slot|{count} slots" for this count."""
    return fill(form_for(label, count), count=f"{count:,}", **slots)
