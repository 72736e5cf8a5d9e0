"""What a GM's evening needs beside the rules."""

from ..chance import Stream
from ..results.encounter import Hireling
from ..rules import Rules
from ..rules.schema import Creature
from ..shapes import Roll
from .details import Used, roll_name
from .draw import draw
from .loot import number_in
from .scene import Scene

WANDERING = 8
HOARDS = 3
_NAMES = 10
_HIRELINGS = 4


def spare_names(rules: Rules, stream: Stream, used: Used) -> tuple[str, ...]:
    return tuple(roll_name(rules, stream, used) for _ in range(_NAMES))


def hirelings(rules: Rules, stream: Stream, used: Used) -> tuple[Hireling, ...]:
    commoner, hired = Scene(rules, Creature(name="", hd=Roll("1")), 1, 1, ""), []
    for _ in range(_HIRELINGS):
        row = draw(rules.shelf.find("hirelings"), stream, used=used["hirelings"])
        hired.append(
            Hireling(
                name=roll_name(rules, stream, used),
                trade=rules.say(row.text, stream),
                wage=number_in(row.cell("Wage"), 1),
                hp=next(iter(commoner.hit_points(1, stream)), None),
                quirk=rules.say(row.cell("Quirk"), stream),
            )
        )
    return tuple(hired)
