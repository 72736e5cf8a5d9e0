"""Places on a printed page where players and the GM keep count with a pencil."""

from typing import Literal, NamedTuple

from msgspec import Struct

from ..dice_ladder import count_and_sides, steps_down

_MAX_BOXES = 20


class Marks(Struct, frozen=True):
    """Something to tick, cross off or fill in.

    boxes: one to tick for each label (all empty). steps: dice to cross off. ticks: named boxes.
    blank: room for a number, under its label. counters: one panel for each creature.
    """

    kind: Literal["boxes", "steps", "ticks", "blank", "counters"]
    labels: tuple[str, ...]
    inner: int = 0  # Boxes within each counter.


class Track(NamedTuple):
    """A maximum, such as hit points, and the marks that follow it in play."""

    label: str
    value: int | str | None  # None on a blank sheet.
    marks: Marks | None
    field: str  # Its name on a fillable sheet.


def boxes(number: int) -> Marks | None:
    """Return so many boxes to tick, or a blank for a number if they would be too many."""
    if number > _MAX_BOXES:
        return Marks("blank", (f"of {number:,}",))
    return Marks("boxes", ("",) * number) if number > 0 else None


def die_steps(die: str) -> Marks:
    """Return a die and each smaller one, to cross off as it steps down."""
    return Marks("steps", tuple(f"d{sides}" for sides in steps_down(count_and_sides(die)[1])))
