"""The dice in a bestiary's cells, as old-school books print them: 3-18, 1d4/1d4/1d8, 2d4 (4d6)."""

import re
import unicodedata
from itertools import groupby, pairwise
from typing import Any, NamedTuple

from ..chance import DiceError, dice, dice_for_range
from ..reader.rolls import range_from_date
from ..words import plural_of

_RANGE = r"(\d{1,4})\s*(?:-|to)\s*(\d{1,4})(?![\dd])"
_POOL = r"\d{0,4}d(?:\d{1,5}|%)(?:k[hl]?\d{0,3})?"
_DICE = rf"{_POOL}(?:\s*[-+]\s*(?:{_POOL}|\d{{1,4}}(?!\d|\s*-\s*\d)))*"
_ROLLED = rf"(?:{_DICE}|\d{{1,4}}\s*(?:-|to)\s*\d{{1,4}}(?:\s*\+\s*\d{{1,3}}(?![-\dd]))?)(?![\dd])"
_AMOUNT = rf"(?<![\w.+-])(?:{_ROLLED}(?:\s*[x*]\s*10+\b)?|\d{{1,6}}(?:\.0+)?(?![\dd%]|[.,]\d))"
_HIT_POINTS = r"\s*(?:hp|hit ?points?|h\.p\.)"
_NAME = r"[^\W\d_]{2,}(?:[ '-][^\W\d_]{2,})?"
_ATTACK = (
    rf"(?:(?P<count>\d{{1,2}})(?:\s*x\s*|\s+(?=[^\W\d]{{2}})))?(?P<before>{_NAME})?\s*(?:\(?x\s*(?P<times>\d)\b\)?)?[\s:(]*"
    rf"(?P<amount>{_ROLLED}|\d{{1,3}}(?![\dd]))\)?\s*(?:\(?[x*]\s*(?P<repeats>\d)\b\)?)?"
    rf"\s*(?:\(?(?P<after>{_NAME})\)?)?"
)
_NO_NAME = (
    r"\b(?:if|when|per|on|vs|save|plus|after|each|by|or|for|and|in|at|to|with|see|rounds?|turns?|special)\b"
)
_RIDER = r"\b(?:poison|venom|acid|fire|cold|disease|drain|charg\w+)\b"  # Harm that comes with an attack.
_UNITS = r"points?|hp|damage|dmg"
_BOOK_SIDES = (6, 4, 8, 10, 12, 20, 3, 100)


class Reading(NamedTuple):
    """What a cell gives, or None, and whether that is all that it says."""

    value: Any
    is_whole: bool


def plain_cell(cell: str) -> str:
    """Return a cell in lower case, with ASCII for its dashes, signs and fractions."""
    text = unicodedata.normalize("NFKC", re.sub(r"(?<=\d)(?=[½¼¾])", " ", cell[:400])).lower()
    return " ".join(re.sub("[‐‑‒–—−]", "-", text).translate({0xD7: "x", 0x2044: "/"}).strip("'_` ").split())


def undo_date(cell: str) -> str | None:
    """Return the range that a spreadsheet took for this date, or None if it is no date."""
    spans = range_from_date(cell, first_row=not re.search(r"\b19\d\d\b", cell))
    return f"{spans[0][0]}-{spans[0][1]}" if spans else None


def book_dice(low: int, high: int) -> str:
    """Return the dice that a book means by a range: 3-18 is 3d6, 2-7 is d6+1 and 4-14 is 2d6+2."""
    if low >= high:
        return str(low)
    for number in (low, 1, 2, 3, 4):
        sides, left_over = divmod(high - low + number, max(number, 1))
        if number and not left_over and sides in _BOOK_SIDES:
            return f"{number if number > 1 else ''}d{sides}{low - number:+d}".removesuffix("+0")
    return dice_for_range(low, high)


def _positive_dice(amount: str, *, lowest: int = 1) -> str | None:
    """Return a number, range or dice as dice, or None if it can't come to 1 or more."""
    if span := re.match(_RANGE, amount):
        if int(span[1]) > int(span[2]) or not int(span[2]):
            return None
        amount = book_dice(max(lowest, int(span[1])), int(span[2])) + amount[span.end() :]
    amount = re.sub(r"\.0+$|\s*([-+x*/])\s*", r"\1", amount)
    try:
        return amount if dice(amount).high > 0 else None
    except DiceError:
        return None


def read_amount(text: str) -> Reading:
    """Read a number appearing or hit points: the first dice that can be positive, as in "0 (2d4)"."""
    text = re.sub(rf"{_HIT_POINTS}$", "", text)
    if text in ("solitary", "unique", "one"):
        return Reading("1", True)
    if "d" in text and (rolled := _positive_dice(text)) and not re.search(_RANGE, text.partition("d")[0]):
        return Reading(rolled, True)
    text = re.sub(r"(?<=\d),(?=\d{3}\b)", "", text)
    for found in re.finditer(_AMOUNT, text):
        if rolled := _positive_dice(found[0]):
            return Reading(rolled, found[0] == text)
    return Reading(None, False)


def are_hit_point_dice(text: str) -> bool:
    """Return whether an HD cell is like 3d8+3, which counts the Hit Dice rather than rolling how many."""
    return bool(re.match(r"\d+d(?:8|10|12)\b", text))


def read_hit_dice(text: str, as_hit_points: bool) -> Reading:
    """Read an HD cell as the keys `hd` and, if it gives them, `hp`. Less than one Hit Die counts as one."""
    text = re.sub(r"\s*\bhd\b\s*|(?<=\d)hd\b|\*+", "", text).strip()
    if points := re.match(rf"({_AMOUNT}){_HIT_POINTS}", text):
        hp = _positive_dice(points[1])
        hd = max(1, round(dice(hp or "1").middle / 4.5))
        return Reading({"hd": str(hd), "hp": hp} if hp else None, points[0] == text and hd == 1 and bool(hp))
    if fraction := re.match(r"1/[2348](?![\d/])|3/4|0?[.,]\d+|half|< ?1\b", text):
        points = re.search(rf"({_AMOUNT}){_HIT_POINTS}", text[fraction.end() :])
        hp = _positive_dice(points[1]) if points else None
        return Reading({"hd": "1", "hp": hp} if hp else {"hd": "1"}, fraction[0] == text)
    if as_hit_points and (counted := re.match(rf"(?=([1-9]\d*)d){_DICE}", text)):
        hp = _positive_dice(counted[0])
        return Reading({"hd": counted[1], "hp": hp} if hp else None, counted[0] == text and bool(hp))
    if span := re.match(r"(\d{1,4})(?:\+\d+)? ?(?:-|to) ?(\d{1,4})(?:\+\d+)?(?![\dd])", text):
        low, high = max(1, int(span[1])), int(span[2])
        # Older games' "3-1" is 3 HD.
        return Reading({"hd": dice_for_range(low, high) if low < high else str(low)}, span[0] == text)
    if rolled := re.match(_DICE, text):
        hd_dice = _positive_dice(rolled[0])
        return Reading({"hd": hd_dice} if hd_dice else None, rolled[0] == text and bool(hd_dice))
    if number := re.match(r"(\d{1,6})(?:[.,]0+)?(?:\s*\+\s*\d+(?![-\dd]))?", text):  # And "3+1" is 3 HD.
        return Reading({"hd": str(max(1, int(number[1])))}, number[0] == text and int(number[1]) > 0)
    return Reading(None, False)


def _split_attacks(text: str) -> list[str]:
    """Return the parts of a cell between slashes, commas and "and", but not those within brackets."""
    masked = re.sub(r"\([^()]*\)", lambda inside: "_" * len(inside[0]), text)
    cuts = [
        (0, 0),
        *(cut.span() for cut in re.finditer(r"\s*(?:[/,;&]|\band\b|(?<=_) \+(?! ?\d*d\d))\s*", masked)),
        (len(text), 0),
    ]
    return [text[start:end] for (_, start), (end, _) in pairwise(cuts)]


def _alternatives(text: str) -> list[str]:
    return re.split(r",? or (?![^()]*\))", text)


def read_attacks(text: str, counts_text: str = "") -> Reading:
    """Read a damage cell as attacks. `counts_text` is another cell, such as "2 claws, 1 bite"."""
    if text in ("0", "none", "nil"):
        return Reading([{"name": "damage", "count": 1, "damage": "0"}], False)
    if "*" in text and "/" not in text and (product := _positive_dice(text)):
        return Reading([{"name": "damage", "count": 1, "damage": product}], True)
    text = re.sub(r"[\[\]]", "", text)
    # The counts may stand first: "claw/claw/bite 1d3/1d3/1d6", or "2 attacks, 1d6 each".
    if counted := re.fullmatch(
        rf"((?:\d? ?[a-z]+/)+\d? ?[a-z]+|\d [a-z]+(?=,))[,:]? \(?((?:{_ROLLED}/?)+)(?:\)| each)?", text
    ):
        counts_text, text = counted.groups()
    for alternative in _alternatives(text):
        parts = [
            Reading(None, False)
            if index and re.match(rf"(?:{_ROLLED} )?{_RIDER}", part)
            else _read_attack(part)
            for index, part in enumerate(_split_attacks(alternative))
        ]
        # Past the first, dice amid other words are more likely poison or a charge than another attack.
        first = next((part for part in parts if part.value), None)
        attacks = [
            part.value
            for part in parts
            if part.value and (part is first or part.is_whole or _lists_attacks(alternative))
        ]
        if attacks:
            _apply_counts(attacks, counts_text)
            is_halved = re.fullmatch(rf"{_DICE}\s*/\s*\d+", text)  # It may be meant as a division.
            is_whole = alternative == text and all(part.is_whole for part in parts) and not is_halved
            return Reading(_merge_alike(attacks), is_whole)
    return Reading(None, False)


def _lists_attacks(text: str) -> bool:
    """Return whether slashes alone part the dice, or each part has its count, as in "2 x claw (1d4)"."""
    parts = _split_attacks(text)
    return len(parts) == text.count("/") + 1 or all(re.match(rf"\d+ ?x? {_NAME}", part) for part in parts)


def _read_attack(text: str) -> Reading:
    found = re.match(_ATTACK, text)
    if not found or not re.search(r"[-d]|to", found["amount"]):
        # A plain number is damage only by itself or after a name: "2 claws" is a count.
        is_plain = found and found[0] == text and re.fullmatch(f"(?:{_UNITS})?", found["after"] or "")
        if not is_plain:
            found = re.search(rf"(?<![\w+]){_ATTACK}", text) if re.search(_ROLLED, text) else None
            if not found or not re.fullmatch(_ROLLED, found["amount"]):
                rolled = re.search(rf"(?<![\w+]){_ROLLED}", text)
                damage = _positive_dice(rolled[0], lowest=0) if rolled else None
                return Reading({"name": "", "count": 1, "damage": damage} if damage else None, False)
    assert found
    damage = _positive_dice(found["amount"], lowest=0)
    if not damage:
        return Reading(None, False)
    words = [each for each in (found["before"], found["after"]) if each and not re.fullmatch(_UNITS, each)]
    names = [each for each in words if not re.search(_NO_NAME, each)]
    count = max(1, int(found["count"] or found["times"] or found["repeats"] or 1))
    attack = {"name": names[0] if names else "", "count": count, "damage": damage}
    return Reading(attack, found[0] == text and names[:1] == words)


def _apply_counts(attacks: list[dict[str, Any]], text: str) -> None:
    """Give attacks the counts and names of a column such as No. of Attacks, if the two go together."""
    parts = _split_attacks(_alternatives(text)[0])
    found = [re.fullmatch(rf"([1-9]\d?)?\s*x?\s*({_NAME})?", part) for part in parts if part]
    counted = [(int(each[1] or 1), each[2] or "") for each in found if each]
    if len(counted) < len(found) or any(attack["count"] > 1 for attack in attacks):
        return
    if len(counted) != len(attacks):
        counted = [(1, name) for count, name in counted for _ in range(count)]
    for attack, (count, name) in zip(attacks, counted if len(counted) == len(attacks) else [], strict=False):
        attack.update(count=count, name=attack["name"] or name)


def _merge_alike(attacks: list[dict[str, Any]]) -> list[dict[str, Any]]:
    merged = []
    for (name, damage), alike in groupby(attacks, key=lambda attack: (attack["name"], attack["damage"])):
        count = sum(attack["count"] for attack in alike)
        if not name:
            name = "damage" if len(attacks) == 1 and count == 1 else "attack"
        merged.append({"name": plural_of(name) if count > 1 else name, "count": count, "damage": damage})
    return merged
