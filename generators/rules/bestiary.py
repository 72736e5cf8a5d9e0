"""A GM's own creatures, from a grid with a Name and an HD column."""

import re
import unicodedata
from pathlib import Path
from typing import Any

from .. import validation
from ..chance import dice_for_range
from ..errors import HackpressError, Problem, warn
from ..model.rulebook import Creature
from ..reader import read_records
from ..words import slug
from .layers import RulesFile

_HEADERS = {
    "name": ("name", "creature", "monster"),
    "hd": ("hd", "hit-dice", "hit-die"),
    "plural": ("plural",),
    "mind": ("mind",),
    "habitats": ("habitats", "habitat", "terrain"),
    "tags": ("tags",),
    "number": ("number", "number-appearing", "no-appearing", "appearing"),
    "money": ("money",),
    "hp": ("hp", "hit-points"),
    "weight": ("weight",),
    "wears": ("wears",),
    "look": ("look", "looks", "description"),
    "wants": ("wants", "want"),
    "signs": ("signs", "sign"),
    "doing": ("doing", "activity"),
    "loot": ("loot", "treasure"),
    "attacks": ("damage",),
    "specials": ("specials", "special", "notes"),
}
_NAMED = re.compile(r"([^\W\d][\w '’-]{1,29}): +([A-Z].+)", re.DOTALL)  # Such as "Poison: Test CON."
_KEYS = {header: key for key, headers in _HEADERS.items() for header in headers}


def read_bestiary(path: Path, habitats: list[str]) -> RulesFile:
    records = read_records(path)
    headers = list(dict.fromkeys(header for _, cells in records for header in cells))
    if lacking := [key for key in ("name", "hd") if key not in {_KEYS.get(slug(each)) for each in headers}]:
        columns = " or ".join("HD" if key == "hd" else "Name" for key in lacking)
        raise HackpressError(f"{path}: there is no {columns} column. A bestiary needs Name and HD.")
    if others := [header for header in headers if slug(header) not in _KEYS]:
        warn(f"{path}: these columns are printed as specials: {', '.join(others)}.")
    creatures: dict[str, Any] = {}
    problems = []
    for line, cells in records:
        if not (entry := _entry(cells)).keys() & {"name", "hd"}:
            warn(f"{path}: line {line}: a row with no Name and no HD is passed over.")
            continue
        if slug(entry.get("name", "")) in ("total", "totals", "sum"):
            warn(f"{path}: line {line}: a row of totals is passed over.")
            continue
        faults = validation.find_problems(entry, Creature)
        faults += [
            validation.problem_at(
                ("habitats",), f"there is no habitat '{habitat}'.", f"Choose from: {', '.join(habitats)}."
            )
            for habitat in entry.get("habitats", ())
            if habitat not in habitats
        ]
        creature_id = slug(entry.get("name", ""))
        if creature_id and creature_id in creatures:
            faults.append(Problem(f"'{entry['name']}' is listed twice.", "Rename one."))
        problems += [fault.in_file(path, line) for fault in faults]
        creatures[creature_id] = entry
    if problems:
        raise HackpressError(*problems)
    return RulesFile(path, {"creatures": creatures}, own=True)


def _entry(cells: dict[str, str]) -> dict[str, Any]:
    entry: dict[str, Any] = {}
    for header, cell in cells.items():
        key, cell = _KEYS.get(slug(header)), cell.strip()
        if not cell.strip("-–—"):
            continue
        if key == "specials" and (named := _NAMED.fullmatch(cell)):
            entry.setdefault("specials", []).append({"name": named[1], "text": named[2]})
        elif key in (None, "specials"):
            entry.setdefault("specials", []).append({"name": "" if key else header, "text": cell})
        elif key:
            entry[key] = _value(key, cell)
    return entry


def _value(key: str, cell: str) -> object:
    if key in ("habitats", "tags", "wears"):
        return [slug(word) for word in re.split(r"[,;/]", cell) if slug(word) not in ("", "any", "all")]
    if key in ("signs", "doing"):
        return [cell]
    if key in ("hd", "number"):
        return _amount(re.sub(r"(?i)\s*hd\s*", "", unicodedata.normalize("NFKC", cell)))
    if key in ("name", "plural"):
        return " ".join(cell.split())
    if key == "money":
        return slug(cell) not in ("no", "n", "false", "0")
    if key == "loot":
        return [{"name": cell}]
    if key == "attacks":
        return [{"name": "damage", "damage": cell}]
    return slug(cell) if key in ("mind", "weight") else cell


def _amount(cell: str) -> str:
    """In a stat column, 2-5 is a range and not a subtraction, and half a Hit Die counts as one."""
    if span := re.fullmatch(r"([0-9]{1,3})\s*(?:[-–—]|to)\s*([0-9]{1,3})", cell):
        low, high = max(1, int(span[1])), int(span[2])
        return dice_for_range(low, high) if low < high else str(low)  # Older games' "3-1" is 3 HD.
    if bonus := re.fullmatch(r"([0-9]+)(?:[.,]0+)?\s*(?:\+\s*[0-9]+)?\**", cell):
        return bonus[1]  # Older games' "3+1*" is 3 HD.
    return "1" if cell in ("1⁄2", "1/2", "0.5", "0,5") else cell
