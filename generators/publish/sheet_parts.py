"""What whole and half sheets share: the head, further faces, and the choice of rules."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from ..errors import mention
from ..press.sizes import Rect, Size
from ..views.parts import Section, join_nonempty, paragraphs, shortened
from ..views.reference import rule_name
from ..views.sheet import CharacterSheet
from . import measure
from .faces import (
    Face,
    Frame,
    LeftOut,
    column_frames,
    inset,
)
from .measure import MM_PER_POINT

WHOLE_SHEET_HINT = f"{mention('layout')} sheet has more room."
MIN_FONT_SIZE = 8.0
_MAX_OPTIONAL_RULES = 16  # The most that are tried, where not all of them fit.
_MAX_NAME_LENGTH = 70
_MAX_ROLE_LENGTH = 90
_MAX_PLAYER_LENGTH = 26


class SheetMetrics(NamedTuple):
    """The measures of one layout, in mm and points. faces.css places the head by these."""

    name: str
    side: float
    top: float
    name_size: float
    head: float
    stats: float
    sizes: tuple[float, ...]


WHOLE = SheetMetrics(
    "whole", side=13, top=10, name_size=29, head=22, stats=23, sizes=(10, 9.5, 9, 8.5, MIN_FONT_SIZE)
)
HALF = SheetMetrics(
    "half", side=10, top=7, name_size=19, head=14.5, stats=12.5, sizes=(9, 8.5, MIN_FONT_SIZE)
)


def plan_head(
    sheet: CharacterSheet, metrics: SheetMetrics, face_size: Size, footer: float
) -> tuple[dict[str, Any], Rect, list[Section]]:
    """Return the head's data, the area below it, and the notes, with any text too long for the head."""
    top = metrics.top + metrics.head + metrics.stats + (8 if metrics is WHOLE else 4.5)
    area = inset(face_size, metrics.side, top, footer)
    name = shortened(sheet.name, _MAX_NAME_LENGTH)
    name_width = measure.text_width(name, "title") * 1.06 or 1
    name_size = min(metrics.name_size, (area.width - 52) / MM_PER_POINT / name_width)
    notes = paragraphs(sheet.name, sheet.words.name, part="name", key="name") if name != sheet.name else []
    role = join_nonempty(" · ", sheet.role, sheet.background)
    if len(role) > _MAX_ROLE_LENGTH:
        notes += paragraphs(
            role, sheet.words.background, part="background", key="background" if sheet.background else ""
        )
        sheet = replace(sheet, role=shortened(sheet.role, _MAX_ROLE_LENGTH), background="")
    if len(sheet.player) > _MAX_PLAYER_LENGTH:
        notes += paragraphs(sheet.player, sheet.words.player, key="player")
        sheet = replace(sheet, player=shortened(sheet.player, _MAX_PLAYER_LENGTH))
    notes += sheet.notes
    about = {
        "sheet": sheet,
        "name": name,
        "name_size": max(6.0, name_size),
        "cut": metrics._asdict(),
        "first": True,
    }
    return about, area, [Section("notes", sheet.words.notes, tuple(notes))] if notes else []


def ever_fewer(rules: Sequence[Section], always: Collection[str] = ()) -> Iterator[tuple[Section, ...]]:
    """Yield all the rules, then fewer and fewer, down to the essential ones and those `always` kept."""
    yield tuple(rules)
    optional = [rule.id for rule in rules if not rule.essential and rule.id not in always]
    for kept in reversed(range(min(len(optional), _MAX_OPTIONAL_RULES))):
        dropped = set(optional[kept:])
        yield tuple(rule for rule in rules if rule.id not in dropped)


def rules_not_in(shown: Sequence[Section], sheet: CharacterSheet) -> list[Section]:
    ids = {rule.id for rule in shown}
    return [rule for rule in sheet.reference if rule.id not in ids]


def left_out_of(sheet: CharacterSheet, shown: Sequence[Section], hint: str) -> LeftOut | None:
    names = tuple(map(rule_name, rules_not_in(shown, sheet)))
    owner = shortened(sheet.name, _MAX_NAME_LENGTH) or "the blank sheet"
    return LeftOut(owner, names, hint) if names else None


def later_face_columns(
    face_size: Size, metrics: SheetMetrics, footer: float, columns: int, font_size: float
) -> Iterator[Frame]:
    """Yield the columns of the faces after the first, without end."""
    area = inset(face_size, metrics.side, metrics.top + 13, footer)
    while True:
        yield from column_frames(area, columns, 7, font_size)


def later_faces(frames: list[Frame], about: dict[str, Any], face_size: Size, columns: int) -> list[Face]:
    about = about | {"first": False, "name_size": min(15.0, about["name_size"])}
    starts = range(0, len(frames), columns)
    return [Face("sheet", *face_size, frames[start : start + columns], about) for start in starts]
