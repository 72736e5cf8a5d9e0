"""The words of a Foundry result, without its HTML and with its links and rolls rewritten."""

import re
from collections.abc import Callable

from .cells import strip_html
from .draft import quote
from .named_list import as_roll

Note = Callable[[str, str], None]  # Given a cause and a hint.

_LINK = r"[@&](\w{1,30})\[([^\[\]]*)\](?:\{([^{}]*)\})?"
_ROLL = r"\[\[(/\w+ )?((?:[^\[\]]|\[[^\[\]]*\])*)\]\](?:\{([^{}]*)\})?"
_FLAVOR = r"\[([^\[\]]*)\]"
_ROUNDED = r"(ceil|round)\(\s*(\w+|\([^()]*\))\s*/\s*([1-9]\d{0,5})\s*\)"
_ID = r"(?=.*\d|.+[A-Z].*[A-Z])[A-Za-z0-9]{16}"


def visible_text(value: object, note: Note) -> str:
    """Return what a player would see of a result: no HTML, and each link or roll by its label."""
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        return ""
    text = strip_html(str(value).encode("utf-8", "replace").decode())
    if "[" in text:
        text = re.sub(_ROLL, lambda roll: _roll_text(roll, note), text)
        text = re.sub(_LINK, lambda link: link[3] or _link_name(link, note), text)
    return " ".join(text.split())


def _link_name(link: re.Match[str], note: Note) -> str:
    *path, name = link[2].partition("#")[0].split(".")
    if not re.fullmatch(_ID, name.partition(" ")[0]):
        return name
    note(f"the link to {quote(link[2][-35:])} has no name.", "In Foundry, give it one: @UUID[...]{Name}.")
    return f"(unnamed {path[-1] if path and link[1] in ('UUID', 'Embed') else link[1]})"


def _roll_text(roll: re.Match[str], note: Note) -> str:
    formula = roll[2].partition("#")[0].strip()
    if roll[1]:  # [[/r 2d6]] is a button, left for the GM.
        return roll[3] or re.sub(_FLAVOR, r" \1", formula)
    plain = re.sub(_ROUNDED, _rounded_down, re.sub(_FLAVOR, "", formula)).replace("floor(", "(")
    # Foundry's x explodes a die, where ours multiplies.
    if "x" not in plain and (ours := as_roll(plain)):
        return " ".join([ours, *re.findall(_FLAVOR, formula)])
    if not formula.isdigit():
        note(f"{quote(formula)} is more than dice, so it is printed and not rolled.", "")
    return formula


def _rounded_down(call: re.Match[str]) -> str:
    """Return a division that rounds up or to the nearest as one that rounds down, as ours do."""
    divisor = int(call[3])
    return f"(({call[2]}+{divisor - 1 if call[1] == 'ceil' else divisor // 2})/{divisor})"
