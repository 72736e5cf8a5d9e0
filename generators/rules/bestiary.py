"""A GM's own creatures, from a grid or JSON list with a Name and an HD for each."""

import re
from collections.abc import Collection
from functools import lru_cache
from pathlib import Path
from typing import Any, get_args

from .. import validation
from ..art.glyphs import is_unknown_icon
from ..art.own_pictures import is_picture_file
from ..errors import HackpressError, Location, Problem, collecting_notes, nearest, warn
from ..model.rulebook import Creature, Mind, Rulebook, World
from ..reader import read_records
from ..reader.draft import quote
from ..reader.headers import strip_emphasis
from ..words import count_noun, slug
from . import checks
from .bestiary_cells import (
    Reading,
    are_hit_point_dice,
    plain_cell,
    read_amount,
    read_attacks,
    read_hit_dice,
    undo_date,
)
from .layers import RulesFile
from .table_registry import TableRegistry

# Headers are compared without their case, spaces and punctuation.
_HEADERS_BY_KEY = {
    "name": "name creature monster creaturename monstername",
    "hd": "hd hitdice hitdie",
    "plural": "plural",
    "icon": "icon",
    "mind": "mind",
    "habitats": "habitats habitat terrain terrains environment",
    "tags": "tags",
    "number": "number numberappearing noappearing numappearing appearing noapp app na noenc",
    "money": "money",
    "hp": "hp hitpoints",
    "weight": "weight",
    "wears": "wears",
    "look": "look looks description",
    "wants": "wants want",
    "signs": "signs sign",
    "doing": "doing activity",
    "loot": "loot treasure",
    "damage": "damage dmg dam damageattack damageperattack",
    "attacks": "attacks attack att atk noattacks noofattacks numberofattacks",
    "specials": "specials special notes",
}
_KEYS_BY_HEADER = {header: key for key, headers in _HEADERS_BY_KEY.items() for header in headers.split()}
_NAMED_SPECIAL = re.compile(r"([^\W\d][\w '’-]{1,29}): +([A-Z].+)", re.DOTALL)  # Such as "Poison: Test CON."
_TREASURE_TYPE = r"(?:[Tt]ype|[A-Z]\b|[x×] ?\d+|[\s,;()+*]|in lair|each|or|and|[Ss]pecial)+"
_NOTHING = ("", "none", "nil", "n-a")
_DENIALS = ("no", "not", "non", "none", "nowhere", "never")

# What a column's note says of its cells, by what became of them.
_PARTLY_USED = "used in part, and printed whole as a special"
_NOT_USED = "printed as a special, since it names no {what}"
_WANTED = {
    "habitats": "known habitat",
    "wears": "known gear",
    "icon": "icon that `hackpress catalog icons` shows",
    "mind": "mind",
    "loot": "thing",
    "weight": "class",
}
_NO_HIT_DICE = "not a number of Hit Dice, so the creature is left out"
_WAS_A_DATE = "a range that a spreadsheet turned into a date, and read back"
_COUNTS_HIT_DICE = "read as so many Hit Dice, and rolled for hit points"


@lru_cache(maxsize=1024)
def _key_of(header: str) -> str | None:
    plain = slug(header).replace("-", "")
    return _KEYS_BY_HEADER.get(plain) or _KEYS_BY_HEADER.get(slug(header.partition("(")[0]).replace("-", ""))


def _is_header(cells: Collection[str]) -> bool:
    return {"name", "hd"} <= {_key_of(cell) for cell in cells if len(cell) < 30}


def holds_creatures(path: Path) -> bool:
    """Return whether a file has a Name and an HD for anything, whatever it is called."""
    with collecting_notes():
        try:
            return bool(read_records(path, _is_header))
        except HackpressError:
            return False


def read_bestiary(path: Path, habitats: Collection[str], gear: Collection[str]) -> RulesFile:
    """Return the file's creatures as if they had been written under [creatures] in TOML."""
    records = read_records(path, _is_header)
    if not records:
        hint = "A bestiary needs Name and HD: as headers above one row for each creature, or as keys in JSON."
        raise HackpressError("there is no creature with a Name and an HD.", hint=hint, at=path)
    hd_cells = (cell for _, cells in records for header, cell in cells.items() if _key_of(header) == "hd")
    reader = _RowReader(habitats, gear, any(are_hit_point_dice(plain_cell(cell)) for cell in hd_cells))
    creatures: dict[str, Any] = {}
    problems = []
    for line, cells in records:
        entry = reader.read(line, cells)
        creature_id = slug(entry.get("name", ""))
        if creature_id in ("total", "totals", "sum"):
            warn("a row of totals is passed over.", at=Location(path, line))
        elif "hd" in entry:
            row_problems = validation.find_problems(entry, Creature)
            if not row_problems:
                row_problems += checks.size_problems(validation.convert(entry, Creature))
            if creature_id and creature_id in creatures:
                row_problems.append(Problem(f"'{entry['name']}' is listed twice.", "Rename one."))
            problems += [problem.in_file(path, line) for problem in row_problems]
            creatures[creature_id] = entry
    reader.warn_of_columns(path)
    if problems:
        raise HackpressError(*problems)
    if not creatures:
        raise HackpressError("no creature has a number for its HD.", hint="Write it like 3 or 2-4.", at=path)
    return RulesFile(path, {"creatures": creatures}, own=True)


def check_bestiary(path: Path, rulebook: Rulebook, tables: TableRegistry) -> int:
    """Return how many creatures a bestiary has, or raise what loading it into these rules would."""
    bestiary = read_bestiary(path, rulebook.encounters.habitats, rulebook.gear)
    world: World = validation.convert(bestiary.data, World)
    if problems := list(checks.text_roll_problems(world, tables, is_built_in=lambda _: False)):
        raise HackpressError(*(problem.at(Location(path)) for problem in problems))
    return len(world.creatures)


class _RowReader:
    """Reads rows as creatures, and gathers what there is to say of each column."""

    def __init__(self, habitats: Collection[str], gear: Collection[str], counts_hit_dice: bool) -> None:
        self.choices = {"habitats": habitats, "wears": gear}
        self.counts_hit_dice = counts_hit_dice
        self.line = 0
        self.other_headers: dict[str, None] = {}
        # By header, then by what became of them: the line and text of each such cell.
        self.remarks: dict[str, dict[str, list[tuple[int, str]]]] = {}

    def remark(self, header: str, outcome: str, cell: str) -> None:
        self.remarks.setdefault(header, {}).setdefault(outcome, []).append((self.line, cell))

    def warn_of_columns(self, path: Path) -> None:
        if self.other_headers:
            warn(f"these columns are printed as specials: {', '.join(self.other_headers)}.", at=path)
        for header, outcomes in self.remarks.items():
            said = []
            for outcome, cells in outcomes.items():
                more = f", like {count_noun(len(cells) - 1, 'other cell')}," if len(cells) > 1 else ""
                said.append(f"{quote(cells[0][1])}{more} is {outcome}")
            hint = "Format that column as text." if _WAS_A_DATE in outcomes else ""
            if _key_of(header) == "habitats":
                hint = f"The habitats are {', '.join(self.choices['habitats'])}; none means all."
            line = min(cells[0][0] for cells in outcomes.values())
            warn(f"under {header}, {'; '.join(said)}.", hint=hint, at=Location(path, line))

    def read(self, line: int, cells: dict[str, str]) -> dict[str, Any]:
        self.line = line
        headers: dict[str, str] = {}  # By key. A second column of one kind is printed as a special.
        for header in cells:
            headers.setdefault(_key_of(header) or "", header)
        counts = plain_cell(cells.get(headers.get("attacks", ""), ""))
        entry: dict[str, Any] = {}
        specials = []
        for header, cell in cells.items():
            key, cell = _key_of(header), cell.strip()
            if key == "hd" and headers[key] == header and not slug(cell):
                self.remark(header, _NO_HIT_DICE, f"{cells[headers['name']]}: {cell or 'nothing'}")
            if slug(cell) in _NOTHING and not (key in ("name", "hd", "damage", "money") and slug(cell)):
                continue
            if key == "attacks" and not slug(cells.get(headers.get("damage", ""), "")):
                key = "damage" if re.search(r"d\d|\d-\d|\(\d", counts) else key
                headers[key] = header
            if key == "specials":
                specials += _specials_in(cell)
            elif key is None or key == "attacks" or headers[key] != header:
                self.other_headers[header] = None
                specials.append({"name": header, "text": cell})
            elif not self.use(entry, key, header, cell, counts if header != headers.get("attacks") else ""):
                specials.append({"name": header, "text": cell})
        return entry | {"specials": specials} if specials else entry

    def use(self, entry: dict[str, Any], key: str, header: str, cell: str, counts: str) -> bool:
        """Put what a cell gives into the entry. Return whether that is all that it says."""
        if key not in ("hd", "number", "hp", "damage"):
            value, is_whole = self.read_words(key, cell)
        else:
            text = plain_cell(cell)
            if restored := undo_date(cell):
                self.remark(header, _WAS_A_DATE, f"{cell} ({restored})")
                text = restored
            if key == "hd":
                value, is_whole = read_hit_dice(text, self.counts_hit_dice)
                if value and self.counts_hit_dice and re.match(r"\d+d\d", text):
                    self.remark(header, _COUNTS_HIT_DICE, cell)
            else:
                value, is_whole = read_attacks(text, counts) if key == "damage" else read_amount(text)
        if value is None and key == "hd":
            self.remark(header, _NO_HIT_DICE, cell)
        elif value is None:
            self.remark(header, _NOT_USED.format(what=_WANTED.get(key, "dice that come to 1 or more")), cell)
        elif not is_whole:
            self.remark(header, _PARTLY_USED, cell)
        if value is not None and key == "hd":
            entry.update(value | entry)
        elif value is not None:
            entry["attacks" if key == "damage" else key] = value
        return is_whole

    def read_words(self, key: str, cell: str) -> Reading:
        if key in ("habitats", "tags", "wears"):
            parts = re.split(r"[,;/\n]" if key == "tags" else r"[,;/\n&]| and | or ", cell)
            words = [slug(part) for part in parts if slug(part) not in ("", "any", "all", "anywhere")]
            return _choose(words, self.choices[key]) if key != "tags" else Reading(words, True)
        if key == "icon" and ("://" in cell or (not is_picture_file(cell) and is_unknown_icon(cell))):
            return Reading(None, False)
        if key == "mind":
            # A near miss is a typo, which is better refused than printed.
            is_mind = nearest(slug(cell), get_args(Mind))
            return Reading(slug(cell), True) if is_mind else Reading(None, False)
        if key == "weight" and re.search(r"\d", cell):
            return Reading(None, False)  # Ours is a class of armor, not so many pounds.
        if key == "loot":
            return (
                Reading(None, False)
                if re.fullmatch(_TREASURE_TYPE, cell)
                else Reading([{"name": cell}], True)
            )
        values = {
            "signs": [cell],
            "doing": [cell],
            "name": " ".join(strip_emphasis(cell).split()),
            "plural": " ".join(cell.split()),
            "money": slug(cell) not in ("no", "n", "false", "0", *_NOTHING),
            "weight": slug(cell),
        }
        return Reading(values.get(key, cell), True)


def _choose(words: list[str], known: Collection[str]) -> Reading:
    """Return the known ids that words name, also in the plural. "Coastal cliffs" names the coast."""
    chosen = []
    is_whole = True
    for word in words:
        exact = [each for each in known if word in (each, f"{each}s", f"{each}es", each.removesuffix("s"))]
        is_denied = word.partition("-")[0] in _DENIALS
        chosen += exact or [each for each in known if f"-{each}" in f"-{word}" and not is_denied]
        is_whole = is_whole and bool(exact)
    return Reading(list(dict.fromkeys(chosen)) if chosen or is_whole else None, is_whole)


def _specials_in(cell: str) -> list[dict[str, str]]:
    """Return a cell as one special, or as several if each of its lines has a name."""
    lines = [line for line in cell.split("\n") if line.strip()]
    named = [found for line in lines if (found := _NAMED_SPECIAL.fullmatch(line))]
    if len(named) < len(lines):
        named = [found] if (found := _NAMED_SPECIAL.fullmatch(cell)) else []
    return [{"name": each[1], "text": each[2]} for each in named] or [{"name": "", "text": cell}]
