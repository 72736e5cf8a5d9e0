"""A GM's own creatures, from a grid with a Name and an HD column."""

import re
import unicodedata
from pathlib import Path
from typing import Any

from .. import validation
from ..chance import dice_for_range
from ..errors import HackpressError, Location, Problem, warn
from ..model.rulebook import Creature
from ..reader import read_records
from ..words import slug
from .layers import RulesFile

_HEADERS_BY_KEY = {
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
_NAMED_SPECIAL = re.compile(r"([^\W\d][\w '’-]{1,29}): +([A-Z].+)", re.DOTALL)  # Such as "Poison: Test CON."
_KEYS_BY_HEADER = {header: key for key, headers in _HEADERS_BY_KEY.items() for header in headers}


def read_bestiary(path: Path, habitats: list[str]) -> RulesFile:
    """Return the grid's creatures as if they had been written under [creatures] in TOML."""
    records = read_records(path)
    headers = list(dict.fromkeys(header for _, cells in records for header in cells))
    keys = {_KEYS_BY_HEADER.get(slug(header)) for header in headers}
    if missing := [key for key in ("name", "hd") if key not in keys]:
        columns = " or ".join("HD" if key == "hd" else "Name" for key in missing)
        raise HackpressError(f"there is no {columns} column.", hint="A bestiary needs Name and HD.", at=path)
    if others := [header for header in headers if slug(header) not in _KEYS_BY_HEADER]:
        warn(f"these columns are printed as specials: {', '.join(others)}.", at=path)
    creatures: dict[str, Any] = {}
    problems = []
    for line, cells in records:
        entry = _read_row(cells)
        if "name" not in entry and "hd" not in entry:
            warn("a row with no Name and no HD is passed over.", at=Location(path, line))
            continue
        if slug(entry.get("name", "")) in ("total", "totals", "sum"):
            warn("a row of totals is passed over.", at=Location(path, line))
            continue
        row_problems = validation.find_problems(entry, Creature)
        row_problems += [
            validation.problem_at(
                ("habitats",), f"there is no habitat '{habitat}'.", f"Choose from: {', '.join(habitats)}."
            )
            for habitat in entry.get("habitats", ())
            if habitat not in habitats
        ]
        creature_id = slug(entry.get("name", ""))
        if creature_id and creature_id in creatures:
            row_problems.append(Problem(f"'{entry['name']}' is listed twice.", "Rename one."))
        problems += [problem.in_file(path, line) for problem in row_problems]
        creatures[creature_id] = entry
    if problems:
        raise HackpressError(*problems)
    return RulesFile(path, {"creatures": creatures}, own=True)


def _read_row(cells: dict[str, str]) -> dict[str, Any]:
    entry: dict[str, Any] = {}
    for header, cell in cells.items():
        key = _KEYS_BY_HEADER.get(slug(header))
        cell = cell.strip()
        if not cell.strip("-–—"):
            continue
        if key == "specials" and (named := _NAMED_SPECIAL.fullmatch(cell)):
            entry.setdefault("specials", []).append({"name": named[1], "text": named[2]})
        elif key in (None, "specials"):
            entry.setdefault("specials", []).append({"name": "" if key else header, "text": cell})
        elif key:
            entry[key] = _read_cell(key, cell)
    return entry


def _read_cell(key: str, cell: str) -> object:
    if key in ("habitats", "tags", "wears"):
        return [slug(word) for word in re.split(r"[,;/]", cell) if slug(word) not in ("", "any", "all")]
    if key in ("signs", "doing"):
        return [cell]
    if key in ("hd", "number"):
        return _read_amount(re.sub(r"(?i)\s*hd\s*", "", unicodedata.normalize("NFKC", cell)))
    if key in ("name", "plural"):
        return " ".join(cell.split())
    if key == "money":
        return slug(cell) not in ("no", "n", "false", "0")
    if key == "loot":
        return [{"name": cell}]
    if key == "attacks":
        return [{"name": "damage", "damage": cell}]
    return slug(cell) if key in ("mind", "weight") else cell


def _read_amount(cell: str) -> str:
    """Return a cell as dice. Here 2-5 is a range, not a subtraction, and half a Hit Die counts as one."""
    if span := re.fullmatch(r"([0-9]{1,3})\s*(?:[-–—]|to)\s*([0-9]{1,3})", cell):
        low = max(1, int(span[1]))
        high = int(span[2])
        return dice_for_range(low, high) if low < high else str(low)  # Older games' "3-1" is 3 HD.
    if bonus := re.fullmatch(r"([0-9]+)(?:[.,]0+)?\s*(?:\+\s*[0-9]+)?\**", cell):
        return bonus[1]  # Older games' "3+1*" is 3 HD.
    return "1" if cell in ("1⁄2", "1/2", "0.5", "0,5") else cell
