"""Which dice a table is rolled with: those that it names, or those that its rows imply."""

import re
from collections.abc import Sequence
from functools import lru_cache

from ..chance import Dice, dice, die
from .draft import Draft, Report
from .headers import dice_in, is_unbroken, title_dice
from .rolls import OPEN, Spans

_USUAL = (4, 6, 8, 10, 12, 20, 100)


@lru_cache(maxsize=64)
def totals_of(rolled: Dice) -> Sequence[int]:
    """Every total that can come up, lowest first."""
    if is_unbroken(rolled):
        return range(rolled.low, rolled.high + 1)
    from ..chance.odds import count_outcomes

    return list(count_outcomes(rolled))


def own_dice(draft: Draft) -> Dice | None:
    """The dice in the header of the rolls, which bind the table."""
    return draft.dice or next(iter(dice_in(draft.key)), None)


def titled_dice(draft: Draft) -> Dice | None:
    return None if draft.lead.shared else next(iter(title_dice(draft.lead.title)), None)


def mentioned_dice(draft: Draft) -> list[Dice]:
    """Dice near a table, which may be about something else and so count only if they fit."""
    near = (*draft.columns[:1], draft.lead.title, *reversed(draft.lead.prose))
    return [found for text in near for found in dice_in(text)]


def has_modifier(draft: Draft) -> bool:
    words = " ".join(text[:400] for text in (draft.key, draft.lead.title, *draft.lead.prose))
    return bool(re.search(r"[+±] ?[^\W\d]|[+-] ?@|\b(?:add|adding|plus|modifi\w+|bonus)\b", words, re.I))


def dice_for_count(draft: Draft, report: Report) -> Dice | None:
    """The dice of a list without numbers."""
    count = len(draft.entries)
    named = own_dice(draft) or titled_dice(draft)
    for rolled in [named, *title_dice(draft.lead.title)] if named else mentioned_dice(draft):
        if len(totals_of(rolled)) == count:
            return rolled
    # "2d4 Goblins" above a list says how many there are, not how to pick one.
    if named and named.number == 1 and not (named.text == "d66" and count == 66):
        report.problem(
            draft.line,
            f"a {named} needs {len(totals_of(named)):,} entries, but this list has {count:,}. "
            "Number the entries, or change the die.",
        )
        return None
    if named and named.number > 1:
        report.note(draft.line, f"the {count:,} entries do not fit {named}, so each has the same chance.")
    return die(count)


def dice_for_rolls(draft: Draft, spans: Spans, report: Report) -> Dice | None:
    """The dice of a table with these spans, sorted. None if an open end leaves them unknown."""
    if draft.dice:
        return draft.dice
    ends = [end for span in spans for end in span if abs(end) != OPEN]
    low, high = min(ends, default=1), max(ends, default=1)
    open_low, open_high = spans[0][0] == -OPEN, spans[-1][1] == OPEN

    def fitted(rolled: Dice) -> Dice | None:
        if (open_low or low == rolled.low) and (open_high or high == rolled.high):
            return rolled if high >= rolled.low and low <= rolled.high else None
        if rolled.number == 1 and rolled.low in (1, 11, 111):
            if (low, high) == (0, rolled.high - 1) and not (open_low or open_high):
                return _flat(low, high)  # A d100 read from 00 to 99.
            if rolled.low > 1 and (low, high) == (1, rolled.high):
                return die(high)
        return None

    own, titled = own_dice(draft), titled_dice(draft)
    digits = _digit_dice(low, high, ends)
    if own:
        read_as_digits = digits and own.high in (high, high // 10, high // 10 + high % 10)
        return fitted(own) or (digits if read_as_digits else own)
    mentioned = mentioned_dice(draft)
    for rolled in [titled, *mentioned] if titled else mentioned:
        if found := fitted(rolled):
            return found
    if titled and digits and titled.high == high:
        return digits
    if titled and (titled.number == 1 or low == titled.low):
        return titled
    if digits:
        return digits
    if mentioned and has_modifier(draft) and low <= mentioned[0].low and mentioned[0].high <= high:
        return mentioned[0]
    implied = _implied(low, high, open_low, open_high)
    odd = not implied or (implied.number == 1 and implied.high not in (2, 3, *_USUAL))
    if (
        odd
        and mentioned
        and (low == mentioned[0].low or high == mentioned[0].high)
        and high <= mentioned[0].high
    ):
        return mentioned[0]  # Rows to 19 under "Roll d20" lack one.
    if implied and mentioned:
        report.note(
            draft.line,
            f"the rows do not fit the {mentioned[0]} named above them, so they are rolled with {implied}. "
            "If that is wrong, put the die in the header.",
        )
    elif implied and (low != 1 or open_high or (high not in _USUAL and high > len(spans) and high > 3)):
        report.note(
            draft.line,
            f"no die is named, so the rows are rolled with {implied}. "
            "If that is wrong, put the die in the header.",
        )
    return implied


def _implied(low: int, high: int, open_low: bool, open_high: bool) -> Dice | None:
    if 2 <= low <= 6 and high % low == 0 and high // low in _USUAL:
        return dice(f"{low}d{high // low}")
    if (open_low and low > 1) or (open_high and high not in _USUAL):
        return None
    return die(high) if low >= 1 or (open_low and high in _USUAL) else _flat(low, high)


def _flat(low: int, high: int) -> Dice | None:
    sides = high - low + 1
    return dice(f"{die(sides)}{low - 1:+d}") if sides <= 10_000 else None


def _digit_dice(low: int, high: int, ends: list[int]) -> Dice | None:
    """Dice read as digits, as a d66 or d88 is."""
    if (low, high) == (111, 666):
        return dice("d666")
    if low != 11 or not 22 <= high <= 99 or not all(1 <= end % 10 <= high % 10 for end in ends):
        return None
    return digit_pair(high // 10, high % 10)


def digit_pair(tens: int, units: int) -> Dice:
    return dice("d66" if tens == units == 6 else f"d{tens}*10+d{units}")
