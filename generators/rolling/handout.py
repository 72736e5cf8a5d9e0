"""Spare names and hirelings for the GM's handout."""

from ..chance import Stream
from ..model.encounter import Hireling
from ..model.rulebook import Creature
from ..rules import Rules
from ..validation import DiceText
from .details import NAME_TABLES, UsedResults, roll_name
from .draw import draw_row
from .loot import first_number
from .scene import Scene

WANDERING_COUNT = 8
HOARD_COUNT = 3
_NAME_COUNT = 10
_HIRELING_COUNT = 4


def roll_spare_names(rules: Rules, stream: Stream, used: UsedResults) -> tuple[str, ...]:
    if not any(table in rules.tables for table in NAME_TABLES):
        return ()
    return tuple(roll_name(rules, stream, used) for _ in range(_NAME_COUNT))


def roll_hirelings(rules: Rules, stream: Stream, used: UsedResults) -> tuple[Hireling, ...]:
    if "hirelings" not in rules.tables:
        return ()
    commoner = Scene(rules, Creature(name="", hd=DiceText("1")), hd=1, number=1, habitat="")
    hirelings = []
    for _ in range(_HIRELING_COUNT):
        row = draw_row(rules.tables.find("hirelings"), stream, used=used["hirelings"])
        hirelings.append(
            Hireling(
                name=roll_name(rules, stream, used),
                trade=rules.expand_text(row.text, stream),
                wage=first_number(row.cell("Wage"), 1),
                hp=next(iter(commoner.roll_hit_points(1, stream)), None),
                quirk=rules.expand_text(row.cell("Quirk"), stream),
            )
        )
    return tuple(hirelings)
