"""What a GM's evening needs beside the rules."""

from ..chance import Stream
from ..model.encounter import Hireling
from ..model.rulebook import Creature
from ..rules import Rules
from ..validation import DiceText
from .details import UsedResults, roll_name
from .draw import draw_row
from .loot import number_in
from .scene import Scene

WANDERING_COUNT = 8
HOARD_COUNT = 3
_NAMES = 10
_HIRELINGS = 4


def roll_spare_names(rules: Rules, stream: Stream, used: UsedResults) -> tuple[str, ...]:
    return tuple(roll_name(rules, stream, used) for _ in range(_NAMES))


def roll_hirelings(rules: Rules, stream: Stream, used: UsedResults) -> tuple[Hireling, ...]:
    commoner, hired = Scene(rules, Creature(name="", hd=DiceText("1")), 1, 1, ""), []
    for _ in range(_HIRELINGS):
        row = draw_row(rules.tables.find("hirelings"), stream, used=used["hirelings"])
        hired.append(
            Hireling(
                name=roll_name(rules, stream, used),
                trade=rules.expand_text(row.text, stream),
                wage=number_in(row.cell("Wage"), 1),
                hp=next(iter(commoner.hit_points(1, stream)), None),
                quirk=rules.expand_text(row.cell("Quirk"), stream),
            )
        )
    return tuple(hired)
