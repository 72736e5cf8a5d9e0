"""Planning a character's pages: a whole sheet, or half of one."""

from collections.abc import Iterator, Sequence
from itertools import chain, product
from typing import Any, NamedTuple

from msgspec.structs import replace

from ..press.sizes import Rect, Size
from ..views.parts import Line, Section, paragraphs, ruled, shortened
from ..views.reference import as_one
from ..views.sheet import Sheet
from . import measure
from .faces import Face, Frame, balanced, columns, pour, trust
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
_LONGEST_NAME = 70
_LONGEST_ROLE = 90
_LONGEST_PLAYER = 26


class Cut(NamedTuple):
    """The measures of one layout, in mm and points. sheet.css places the head by these."""

    name: str
    side: float
    top: float
    name_size: float
    head: float
    stats: float
    sizes: tuple[float, ...]


WHOLE = Cut("whole", 13, 10, 29, 22, 23, (10, 9.5, 9, 8.5, _LEAST))
HALF = Cut("half", 10, 7, 19, 14.5, 12.5, (9, 8.5, _LEAST))


def _headed(sheet: Sheet, cut: Cut, size: Size, foot: float) -> tuple[dict[str, Any], Rect, list[Section]]:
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
    top = cut.top + cut.head + cut.stats + (6.5 if cut is WHOLE else 4.5)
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


def _rules_frames(rules: Sequence[Section], area: Rect) -> list[Frame]:
    """The rules, at the foot of the area under a heading of their own."""
    frames = columns(area, 3, 5, _LEAST)
    height = balanced([(each,) for each in rules], frames) + 1.5
    heading = Frame(
        area.x, area.bottom - height - 5.5, area.width, 5.5, 9, [Section("rules", "At the table", ())]
    )
    return [heading, *(replace(frame, y=area.bottom - height, height=height + 1) for frame in frames)]


def _with_notes(frames: list[Frame], area: Rect, top: float, bottom: float) -> None:
    """Ruled lines in whatever room is left: across the page, and under a short column."""
    size = frames[0].size
    em = size * MM_PER_POINT
    pitch = measure.line_height(Line("item"), 30) * em
    across = int((bottom - top - 4 * em) / pitch)
    if across >= 2:
        notes = Section("lines", "Notes", tuple(ruled(across, "notes")))
        frames.append(Frame(area.x, top + 1.2 * em, area.width, bottom - top, size, [notes]))
        for frame in frames[:2]:
            frame.height = top + 1.2 * em - frame.y
        return
    short = min(frames, key=lambda each: each.filled)
    if (under := int((top - area.y - short.filled - 3 * em) / pitch)) >= 2:
        short.sections.append(Section("lines", "Notes", tuple(ruled(under, "notes"))))


def whole_sheet(sheet: Sheet, paper: Size, foot: float, attempt: int) -> list[Face]:
    about, area, notes = _headed(sheet, WHOLE, paper, foot)
    here = [*sheet.sections, *notes]
    rules = _rules_frames(sheet.reference, area) if sheet.reference and attempt < 2 else []
    # The rules leave the first page before anything of the character's own does, but for a long spell list.
    options = [
        (rules, ()),
        (rules, ("spells",)),
        ([], ()),
        *(([], _GIVES_WAY[:at]) for at in range(1, len(_GIVES_WAY) + 1)),
    ]
    for foot_frames, moved in options:
        bottom = foot_frames[0].y - 2 if foot_frames else area.bottom
        kept = [each for each in here if each.id not in moved]
        for size in WHOLE.sizes:
            frames = columns(area._replace(height=bottom - area.y), 2, 7, size)
            height = _two_columns(kept, frames)
            if height + (0 if size < 9.5 else 16) <= (bottom - area.y) * trust(attempt) - 1:
                break
        else:
            if kept:
                continue
        later = [each for each in here if each.id in moved]
        later += [] if foot_frames else as_one(sheet.reference)
        _with_notes(frames, area, area.y + height / trust(attempt), bottom)
        first = Face("sheet", *paper, [*frames, *foot_frames], about)
        return [first, *_further(later, about, paper, foot, attempt)]
    raise AssertionError("With every section moved on, the first page is empty and must fit.")


def half_sheet(sheet: Sheet, paper: Size, foot: float, attempt: int) -> list[Face]:
    half = Size(paper.width, paper.height / 2)
    about, area, notes = _headed(sheet, HALF, half, foot)
    own = [*sheet.sections, *notes]
    # The core rules are for the room that is left: a half sheet is for playing beside a GM who has them.
    rules = as_one(sheet.reference)
    for size, kept in [
        *((size, len(rules)) for size in HALF.sizes),
        *((_LEAST, kept) for kept in reversed(range(len(rules)))),
    ]:
        frames = chain(columns(area, 3, 4.5, size), _frames(half, HALF, foot, 3, size))
        used = pour([(each,) for each in (*own, *rules[:kept])], frames, trust(attempt), tight=True)
        if len(used) <= 3:
            break
    return [Face("sheet", *half, used[:3], about), *_faces(used[3:], about, half, 3)]


def _frames(size: Size, cut: Cut, foot: float, number: int, points: float) -> Iterator[Frame]:
    """The columns of the faces after the first, without end."""
    top = cut.top + 13
    while True:
        yield from columns(
            Rect(cut.side, top, size.width - 2 * cut.side, size.height - top - foot), number, 7, points
        )


def _faces(frames: list[Frame], about: dict[str, Any], size: Size, number: int) -> list[Face]:
    later = about | {"first": False, "name_size": min(15.0, about["name_size"])}
    return [Face("sheet", *size, frames[at : at + number], later) for at in range(0, len(frames), number)]


def _further(
    sections: list[Section], about: dict[str, Any], paper: Size, foot: float, attempt: int
) -> list[Face]:
    """The second page and any after it. A column left over is ruled for what the character learns next."""
    if not sections:
        return []
    frames = _frames(paper, WHOLE, foot, 2, WHOLE.sizes[0])
    used = pour([(each,) for each in sections], frames, trust(attempt), tight=True)
    if len(used) % 2:
        spare = next(frames)
        pitch = measure.line_height(Line("item"), 30) * spare.size * MM_PER_POINT
        lines = ruled(int(spare.height * trust(attempt) / pitch) - 2, "more-notes")
        used.append(replace(spare, sections=[Section("lines", "Notes", tuple(lines))]))
    return _faces(used, about, paper, 2)
