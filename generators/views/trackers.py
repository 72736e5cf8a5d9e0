"""How each kind of health and armor is tracked with a pencil."""

from collections.abc import Callable

from ..results.character import Values
from ..rules.book import Book, Tracker
from ..steps import pool_of
from .kit import Protection
from .parts import Line, Marks, boxes, steps

_BLANK_BOXES = 10


def _track(lead: str, value: object, marks: Marks | None, field: str) -> Line:
    return Line("track", lead, value="" if value is None else str(value), marks=marks, field=field)


def _counted(lead: str, value: object, number: int | None, field: str) -> Line:
    return _track(lead, value, boxes(_BLANK_BOXES if number is None else number), field)


def _hit_points(book: Book, values: Values) -> list[Line]:
    return [_track("Hit points", values.hp, Marks("blank", ("now",)), "hp")]


def _vitality_die(book: Book, values: Values) -> list[Line]:
    die = values.vitality_die
    marks = steps(die or "d12") if book.health.on_excess == "step" else Marks("ticks", ("Out of Action",))
    return [_track("Vitality Die", die, marks, "vitality")]


def _dice_pools(book: Book, values: Values) -> list[Line]:
    pools = (("BODY", values.body_dice), ("HEAD", values.head_dice))
    return [_counted(name, pool, pool_of(pool)[0] if pool else None, name.lower()) for name, pool in pools]


def _wounds(book: Book, values: Values) -> list[Line]:
    lines = [_counted("Wounds", values.wounds, values.wounds, "wounds")]
    magic = _counted("Magic points", values.magic_points, values.magic_points, "magic-points")
    return [*lines, magic] if book.health.magic_stat else lines


_HEALTH: dict[str, Callable[[Book, Values], list[Line]]] = {
    "hit-points": _hit_points,
    "vitality-die": _vitality_die,
    "dice-pools": _dice_pools,
    "wounds": _wounds,
}


def health_lines(book: Book, values: Values) -> list[Line]:
    return _HEALTH[book.health.kind](book, values)


def tracker_line(key: str, tracker: Tracker) -> Line:
    marks = Marks("ticks", tracker.labels) if tracker.labels else boxes(tracker.boxes)
    return Line("text", tracker.name and f"{tracker.name}.", marks=marks, field=key)


def armor_text(protection: Protection) -> str:
    if protection.save:
        return f"{protection.points} AP, save {protection.save}+"
    if protection.points:
        return f"{protection.points} AP"
    if protection.sides:
        return f"armor die d{protection.sides}"
    return f"armor {protection.rating}" if protection.rating else ""


def armor_marks(protection: Protection) -> Marks | None:
    return steps(f"d{protection.sides}") if protection.sides else boxes(protection.points)


def blank_armor_marks(book: Book) -> Marks | None:
    sample = {"points": Protection(points=8), "saves": Protection(points=5), "die": Protection(sides=10)}
    return armor_marks(sample.get(book.armor.kind, Protection()))
