"""How long an item lasts: its usage die, or its counted uses."""

from ..mechanics.marks import Marks, boxes, die_steps
from ..model.encounter import LootItem
from ..model.labels import Words
from ..model.saved_rules import Gear
from ..slots import counted


def usage_text(words: Words, item: Gear | LootItem) -> str:
    """Return "d6" or "3 uses", or nothing for an item that is not used up."""
    if item.usage_die:
        return item.usage_die
    return counted(words.uses, item.uses) if item.uses else ""


def usage_marks(item: Gear | LootItem, quantity: int = 1) -> Marks | None:
    """Return the marks with which a player tracks what is left."""
    return die_steps(item.usage_die) if item.usage_die else boxes((item.uses or 0) * quantity)
