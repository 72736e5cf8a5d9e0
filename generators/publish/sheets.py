"""Planning a character's pages: a whole sheet, or half of one."""

from collections.abc import Iterator, Sequence
from itertools import chain, product
from typing import Any, NamedTuple

from msgspec.structs import replace

from ..press.sizes import Rect, Size
from ..views.parts import Block, Section, paragraphs, shortened
from ..views.reference import under_one_heading, with_table_inline
from ..views.roster import compact_section
from ..views.sheet import CharacterSheet
from . import measure
from .faces import Face, Frame, balance_columns, column_frames, fill_frames, ruled_notes, usable_fraction
from .measure import MM_PER_POINT, stack_height

_LEAST = 8.0
_LEFT, _RIGHT = ("health", "attacks", "armor"), ("gear",)
# What moves to a second page first, when one can't hold it all.
_GIVES_WAY = (
    "spells",
    "notes",
    "talents",
    "person",
    "features",
    "specialties",
    "gear",
    "attacks",
    "armor",
    "health",
)
_FEW_SPELLS = 8
_LONG_TABLE = 8
_LONGEST_NAME = 70
_LONGEST_ROLE = 90
_LONGEST_PLAYER = 26


class SheetMetrics(NamedTuple):
    """The measures of one layout, in mm and points. faces.css places the head by these."""

    name: str
    side: float
    top: float
    name_size: float
    head: float
    stats: float
    sizes: tuple[float, ...]


WHOLE = SheetMetrics("whole", 13, 10, 29, 22, 23, (10, 9.5, 9, 8.5, _LEAST))
HALF = SheetMetrics("half", 10, 7, 19, 14.5, 12.5, (9, 8.5, _LEAST))


def _headed(
    sheet: CharacterSheet, cut: SheetMetrics, size: Size, foot: float
) -> tuple[dict[str, Any], Rect, list[Section]]:
    """The head's data, the room below it, and a section for any text too long to stand in it."""
    room = size.width - 2 * cut.side
    name, role = (
        shortened(sheet.name, _LONGEST_NAME),
        " · ".join(filter(None, (sheet.role, sheet.background))),
    )
    name_size = min(cut.name_size, (room - 52) / MM_PER_POINT / (measure.width(name, "title") * 1.06 or 1))
    spilled = [*paragraphs(sheet.name, "Name")] * (name != sheet.name)
    if len(role) > _LONGEST_ROLE:
        spilled += paragraphs(role, "Background")
        sheet = replace(sheet, role=shortened(sheet.role, _LONGEST_ROLE), background="")
    if len(sheet.player) > _LONGEST_PLAYER:
        spilled += paragraphs(sheet.player, "Player")
        sheet = replace(sheet, player=shortened(sheet.player, _LONGEST_PLAYER))
    about = {
        "sheet": sheet,
        "name": name,
        "name_size": max(6.0, name_size),
        "cut": cut._asdict(),
        "first": True,
    }
    top = cut.top + cut.head + cut.stats + (8 if cut is WHOLE else 4.5)
    notes = (*spilled, *sheet.notes)
    return (
        about,
        Rect(cut.side, top, room, size.height - top - foot),
        [Section("notes", "Notes", notes)] * bool(notes),
    )


def _two_columns(sections: Sequence[Section], frames: list[Frame]) -> float:
    """Fighting on the left and gear on the right; the rest goes where it evens them out."""
    width, size = frames[0].width, frames[0].size
    heights = [
        stack_height([each], width, size) + measure.SECTION_GAP * size * MM_PER_POINT for each in sections
    ]
    choices = [(0,) if each.id in _LEFT else (1,) if each.id in _RIGHT else (0, 1) for each in sections]
    home = [int(each.id in (*_RIGHT, "person", "notes")) for each in sections]

    def cost(sides: tuple[int, ...]) -> float:
        tallest = max(
            sum(height for height, side in zip(heights, sides, strict=True) if side == one) for one in (0, 1)
        )
        return tallest + 3 * sum(side != at_home for side, at_home in zip(sides, home, strict=True))

    best = min(product(*choices), key=cost)
    for one, frame in enumerate(frames):
        mine = [each for each, side in zip(sections, best, strict=True) if side == one]
        frame.sections = sorted(mine, key=lambda each: each.id not in (*_LEFT, *_RIGHT))
    return max(frame.filled for frame in frames)


def _rules_frames(rules: Sequence[Section], area: Rect, share: float) -> list[Frame]:
    """The rules, at the foot of the area under a heading of their own. A long table may change columns."""
    frames, blocks = column_frames(area, 3, 5, _LEAST), list[Block]()
    for rule in rules:
        middle = len(rule.lines) // 2 if len(rule.lines) > _LONG_TABLE else len(rule.lines)
        blocks += [
            (replace(rule, lines=part),) for part in (rule.lines[:middle], rule.lines[middle:]) if part
        ]
    height = balance_columns(blocks, frames) / share + 0.5
    top = area.bottom - height
    heading = Frame(area.x, top - 5.5, area.width, 5.5, 9, [Section("rules", "At the table", ())])
    return [heading, *(replace(frame, y=top, height=height + 1) for frame in frames)]


def _with_notes(frames: list[Frame], area: Rect, share: float) -> list[Frame]:
    """Ruled lines in whatever room is left: across the page, or else under the shorter column."""
    size, (short, tall) = frames[0].size, sorted(frames, key=lambda each: each.filled)
    top = area.y + tall.filled / share + 3
    if tall.filled - short.filled < 32 and (across := ruled_notes(area.bottom - top + 3, size, "notes")):
        above = [replace(frame, height=top - frame.y) for frame in frames]
        return [*above, Frame(area.x, top, area.width, area.bottom - top + 1, size, across)]
    for field, frame in (("notes", short), ("more-notes", tall)):
        frame.sections += ruled_notes(area.height * share - frame.filled, size, field)
    return frames


def _fitted(sections: Sequence[Section], area: Rect, share: float) -> list[Frame] | None:
    """At the largest size that fits. The larger sizes must leave room for notes too."""
    for size in WHOLE.sizes:
        frames = column_frames(area, 2, 7, size)
        if (
            _two_columns(sections, frames) + (24 if size > 9 else 0) <= area.height * share - 0.5
            or not sections
        ):
            return _with_notes(frames, area, share)
    return None


def _plans(
    sheet: CharacterSheet, brief: CharacterSheet
) -> Iterator[tuple[CharacterSheet, tuple[Section, ...], tuple[str, ...]]]:
    """What to try, best first: a sheet, the rules for its foot, and the sections that move on a page."""
    tight = tuple(map(with_table_inline, sheet.reference))
    spellbook = [(sheet, sheet.reference, _GIVES_WAY[:1]), (brief, tight, _GIVES_WAY[:1])]
    if long_book := bool(sheet.character and len(sheet.character.spells) > _FEW_SPELLS):
        yield from [(sheet, sheet.reference, ()), *spellbook]
    yield from [
        (sheet, sheet.reference, ()),
        (sheet, tight, ()),
        (brief, tight, ()),
        (brief, brief.reference, ()),
    ]
    yield from spellbook * (not long_book)
    yield from ((sheet, (), _GIVES_WAY[:moved]) for moved in range(len(_GIVES_WAY) + 1))


def whole_sheet(
    sheet: CharacterSheet, brief: CharacterSheet, paper: Size, foot: float, attempt: int
) -> list[Face]:
    about, area, notes = _headed(sheet, WHOLE, paper, foot)
    for chosen, rules, moved in _plans(sheet, brief):
        sections = [*chosen.sections, *notes]
        below = _rules_frames(rules, area, usable_fraction(attempt)) if rules else []
        room = area._replace(height=below[0].y - 2.5 - area.y) if below else area
        if frames := _fitted(
            [each for each in sections if each.id not in moved], room, usable_fraction(attempt)
        ):
            break
    later = [each for each in sections if each.id in moved]
    if later or not rules:
        later += under_one_heading(
            [each for each in sheet.reference if each.id not in [shown.id for shown in rules]]
        )
    first = Face("sheet", *paper, [*(frames or ()), *below], about)
    return [first, *_further(later, about, paper, foot, attempt)]


def half_sheet(sheet: CharacterSheet, paper: Size, foot: float, attempt: int) -> list[Face]:
    """The core rules get the room that is left: a half sheet is played beside a GM who has them all."""
    half = Size(paper.width, paper.height / 2)
    about, area, notes = _headed(sheet, HALF, half, foot)
    own = [(each,) for each in (*sheet.sections, *notes)]
    rules = [(each,) for each in under_one_heading(sheet.reference)]
    fewer = [(_LEAST, kept) for kept in range(len(rules) - 1, len(rules) // 2, -1)]
    for size, kept in [*((size, len(rules)) for size in HALF.sizes), *fewer]:
        frames = column_frames(area, 3, 4.5, size)
        if balance_columns(own + rules[:kept], frames) <= area.height * usable_fraction(attempt):
            return [Face("sheet", *half, frames, about)]
    plans = [
        each + rules[:kept]
        for each in (own, [(part,) for part in (compact_section(sheet), *notes)])
        for kept in reversed(range(len(rules) + 1))
    ]
    # If nothing keeps it to one half, the second has room for every rule.
    for blocks in (*plans, own + rules):
        more = chain(column_frames(area, 3, 4.5, _LEAST), _frames(half, HALF, foot, 3, _LEAST))
        if len(frames := fill_frames(blocks, more, usable_fraction(attempt), tight=True)) <= 3:
            break
    return [Face("sheet", *half, frames[:3], about), *_faces(frames[3:], about, half, 3)]


def _frames(size: Size, cut: SheetMetrics, foot: float, number: int, points: float) -> Iterator[Frame]:
    """The columns of the faces after the first, without end."""
    top = cut.top + 13
    while True:
        yield from column_frames(
            Rect(cut.side, top, size.width - 2 * cut.side, size.height - top - foot), number, 7, points
        )


def _faces(frames: list[Frame], about: dict[str, Any], size: Size, number: int) -> list[Face]:
    later = about | {"first": False, "name_size": min(15.0, about["name_size"])}
    return [Face("sheet", *size, frames[at : at + number], later) for at in range(0, len(frames), number)]


def _further(
    sections: list[Section], about: dict[str, Any], paper: Size, foot: float, attempt: int
) -> list[Face]:
    """The second page and any after it. What room is left is ruled for what the character learns next."""
    if not sections:
        return []
    frames = _frames(paper, WHOLE, foot, 2, WHOLE.sizes[0])
    used = fill_frames([(each,) for each in sections], frames, usable_fraction(attempt), tight=True)
    if len(used) % 2:
        used.append(next(frames))
    for place, frame in enumerate(used[-2:]):
        # In a long column of spells, one may wrap where it was measured to fit.
        spare = measure.LEADING * frame.size * MM_PER_POINT
        room = frame.height * usable_fraction(attempt) - frame.filled - spare
        frame.sections += ruled_notes(room, frame.size, f"later-notes-{place}")
    return _faces(used, about, paper, 2)
