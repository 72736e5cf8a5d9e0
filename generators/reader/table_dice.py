"""Choosing the dice that a table is rolled with: those that it names, or those that its rows imply."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import lru_cache

from .. import limits
from ..chance import Dice, dice_for_range, die
from ..chance import dice as parse_dice
from ..chance.odds import count_outcomes
from .draft import Draft, Report
from .headers import dice_in, dice_in_title, has_no_gaps, without_damage
from .rolls import OPEN_END, Spans

_USUAL_SIDES = (4, 6, 8, 10, 12, 20, 100)
_IF_WRONG = "If that is wrong, put the die in the header."


@lru_cache(maxsize=64)
def possible_totals(dice: Dice) -> Sequence[int]:
    """Return every total that can come up, lowest first."""
    if has_no_gaps(dice):
        return range(dice.low, dice.high + 1)
    return list(count_outcomes(dice))


def header_dice(draft: Draft) -> Dice | None:
    """Return the dice in the header of the rolls, which bind the table."""
    return draft.dice or next(iter(dice_in(draft.roll_header)), None)


def dice_from_title(draft: Draft) -> Dice | None:
    return None if draft.preamble.title_is_shared else next(iter(dice_in_title(draft.preamble.title)), None)


def declared_dice(draft: Draft) -> Dice | None:
    """Return the dice in the header, or else those in the title."""
    return header_dice(draft) or dice_from_title(draft)


def mentioned_dice(draft: Draft) -> list[Dice]:
    """Return the dice named near a table. They may be about something else, so count only if they fit."""
    near = (*draft.columns[:1], draft.preamble.title, *reversed(draft.preamble.prose))
    return [found for text in near if dice_in(text) for found in dice_in(without_damage(text))]


def has_modifier(draft: Draft) -> bool:
    """Return whether the words above a table say that something is added to the roll."""
    if draft.takes_modifier:
        return True
    words = " ".join(text[:400] for text in (draft.roll_header, draft.preamble.title, *draft.preamble.prose))
    return bool(re.search(r"[+±] ?[^\W\d]|[+-] ?@|\b(?:add|adding|plus|modifi\w+|bonus)\b", words, re.I))


def dice_for_count(draft: Draft, report: Report) -> Dice | None:
    """Return the dice of a list without numbers, or None if it does not fit the die that it names."""
    count = len(draft.entries)
    declared = declared_dice(draft)
    candidates = [declared, *dice_in_title(draft.preamble.title)] if declared else mentioned_dice(draft)
    for dice in candidates:
        if len(possible_totals(dice)) == count:
            return dice
    # "2d4 Goblins" above a list says how many there are, not how to pick one.
    if declared and declared.number == 1 and not (declared.text == "d66" and count == 66):
        report.add_problem(
            draft.line,
            f"a {declared} needs {len(possible_totals(declared)):,} entries, but this list has {count:,}.",
            "Number the entries, or change the die.",
        )
        return None
    if declared and declared.number > 1:
        report.add_note(
            draft.line, f"the {count:,} entries do not fit {declared}, so each has the same chance."
        )
    return die(count)


def dice_for_rolls(draft: Draft, spans: Spans, report: Report) -> Dice | None:
    """Return the dice of a table with these sorted spans, or None if an open end leaves them unknown."""
    if draft.dice:
        return draft.dice
    ends = [end for span in spans for end in span if abs(end) != OPEN_END]
    low, high = min(ends, default=1), max(ends, default=1)
    open_low, open_high = spans[0][0] == -OPEN_END, spans[-1][1] == OPEN_END

    def fit(dice: Dice) -> Dice | None:
        if (open_low or low == dice.low) and (open_high or high == dice.high):
            return dice if high >= dice.low and low <= dice.high else None
        if dice.number == 1 and dice.low in (1, 11, 111):
            if (low, high) == (0, dice.high - 1) and not (open_low or open_high):
                return _flat_dice(low, high)  # A d100 read from 00 to 99.
            if dice.low > 1 and (low, high) == (1, dice.high):
                return die(high)
        return None

    from_header, from_title = header_dice(draft), dice_from_title(draft)
    digit_dice = _digit_dice(low, high, ends)
    if from_header:
        read_as_digits = digit_dice and from_header.high in (high, high // 10, high // 10 + high % 10)
        return fit(from_header) or (digit_dice if read_as_digits else from_header)
    mentioned = mentioned_dice(draft)
    candidates = [from_title, *mentioned] if from_title else mentioned
    for dice in candidates:
        if found := fit(dice):
            return found
    if from_title and digit_dice and from_title.high == high:
        return digit_dice
    if from_title and (from_title.number == 1 or low == from_title.low):
        return from_title
    if digit_dice:
        return digit_dice
    if mentioned and has_modifier(draft) and low <= mentioned[0].low and mentioned[0].high <= high:
        return mentioned[0]
    implied = _implied_dice(low, high, open_low, open_high)
    is_unusual = not implied or (implied.number == 1 and implied.high not in (2, 3, *_USUAL_SIDES))
    if (
        is_unusual
        and mentioned
        and (low == mentioned[0].low or high == mentioned[0].high)
        and high <= mentioned[0].high
    ):
        return mentioned[0]  # Rows to 19 under "Roll d20" lack one.
    if implied and mentioned:
        report.add_note(
            draft.line,
            f"the rows do not fit the {mentioned[0]} named above them, so they are rolled with {implied}.",
            _IF_WRONG,
        )
    elif implied and (low != 1 or open_high or (high not in _USUAL_SIDES and high > len(spans) and high > 3)):
        report.add_note(
            draft.line,
            f"no die is named, so the rows are rolled with {implied}.",
            _IF_WRONG,
        )
    return implied


def _implied_dice(low: int, high: int, open_low: bool, open_high: bool) -> Dice | None:
    if 2 <= low <= 6 and high % low == 0 and high // low in _USUAL_SIDES:
        return parse_dice(f"{low}d{high // low}")
    if (open_low and low > 1) or (open_high and high not in _USUAL_SIDES):
        return None
    return die(high) if low >= 1 or (open_low and high in _USUAL_SIDES) else _flat_dice(low, high)


def _flat_dice(low: int, high: int) -> Dice | None:
    return parse_dice(dice_for_range(low, high)) if high - low < limits.MAX_SIDES else None


def _digit_dice(low: int, high: int, ends: list[int]) -> Dice | None:
    """Return the dice that are read as digits, as a d66 or d88 is, if the rolls fit any."""
    if (low, high) == (111, 666):
        return parse_dice("d666")
    if low != 11 or not 22 <= high <= 99 or not all(1 <= end % 10 <= high % 10 for end in ends):
        return None
    return two_digit_dice(high // 10, high % 10)


def two_digit_dice(tens: int, units: int) -> Dice:
    return parse_dice("d66" if tens == units == 6 else f"d{tens}*10+d{units}")


def totals_between(totals: Sequence[int], low: int, high: int) -> tuple[int, int] | None:
    """Return the first and last of the totals from `low` to `high`, or None if there are none."""
    first, last = bisect_left(totals, low), bisect_right(totals, high) - 1
    return (totals[first], totals[last]) if first <= last else None
