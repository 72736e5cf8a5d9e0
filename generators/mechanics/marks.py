"""Places on a printed page where players and the GM keep count with a pencil."""

from typing import Literal, NamedTuple

from msgspec import Struct

from ..dice_ladder import count_and_sides, steps_down

_MAX_BOXES = 20
_BOXES_ON_A_BLANK_SHEET = 10
MAX_BOXES_PER_CREATURE = 14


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


def boxed_track(label: str, value: int | str | None, number: int | None, field: str) -> Track:
    """Return a track with a box for each point or die."""
    return Track(label, value, boxes(_BOXES_ON_A_BLANK_SHEET if number is None else number), field)


def boxed_counters(number: int, boxes_each: int) -> Marks:
    """Return counters with a box for each die or Wound, or with their number if the boxes are too many."""
    if boxes_each > MAX_BOXES_PER_CREATURE:
        return Marks("counters", (str(boxes_each),) * number)
    return Marks("counters", ("",) * number, boxes_each)
